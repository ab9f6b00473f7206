// RUN: tensoropt %s --split-input-file --transform-interpreter --canonicalize --cse --mlir-print-local-scope \
// RUN:   | FileCheck %s

!op = !transform.any_op

// The loop counts tiles, not elements.
// CHECK-LABEL: func @tile_sizes
// CHECK:      scf.forall (%[[I:.*]], %[[J:.*]]) in (2, 2) shared_outs(%[[OUT:.*]] = %arg2)
// CHECK-NEXT:   %[[ROW:.*]] = affine.apply affine_map<(d0) -> (d0 * 2)>(%[[I]])
// CHECK-NEXT:   %[[COLUMN:.*]] = affine.apply affine_map<(d0) -> (d0 * 3)>(%[[J]])
// CHECK:        tensor.parallel_insert_slice %{{.*}} into %[[OUT]][%[[ROW]], %[[COLUMN]]]
// CHECK:      } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
func.func @tile_sizes(%a: tensor<4x3xi32>, %b: tensor<3x5xi32>, %c: tensor<4x5xi32>) -> tensor<4x5xi32> {
  %0 = linalg.matmul ins(%a, %b : tensor<4x3xi32>, tensor<3x5xi32>) outs(%c : tensor<4x5xi32>) -> tensor<4x5xi32>
  return %0 : tensor<4x5xi32>
}

// CHECK-LABEL: func @buffers
// CHECK: affine.apply affine_map<()[s0] -> (s0 ceildiv 2)>
// CHECK: scf.forall
// CHECK:   memref.subview %arg2
func.func @buffers(%a: memref<?x3xi32>, %b: memref<3x6xi32>, %c: memref<?x6xi32>) {
  linalg.matmul ins(%a, %b : memref<?x3xi32>, memref<3x6xi32>) outs(%c : memref<?x6xi32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tiled:2 = transform.structured.tile_using_forall %op tile_sizes [2, 3] (mapping = [#gpu.thread<y>, #gpu.thread<x>])
      : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

// CHECK-LABEL: func @even_threads
// CHECK-NOT: affine.min
// CHECK:     tensor.extract_slice %arg0[%{{.*}}] [4] [1]
func.func @even_threads(%x: tensor<10xi32>, %w: tensor<3xi32>, %init: tensor<8xi32>) -> tensor<8xi32> {
  %0 = linalg.conv_1d ins(%x, %w : tensor<10xi32>, tensor<3xi32>) outs(%init : tensor<8xi32>) -> tensor<8xi32>
  return %0 : tensor<8xi32>
}

// The last thread starts at 6, and gets a size of 0, not of -1.
// CHECK-LABEL: func @idle_thread
// CHECK:      %[[REST:.*]] = affine.min affine_map<(d0) -> (d0 * -2 + 5, 2)>
// CHECK-NEXT: affine.max affine_map<(d0) -> (0, d0)>(%[[REST]])
func.func @idle_thread(%x: tensor<5xi32>, %init: tensor<5xi32>) -> tensor<5xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<5xi32>) outs(%init : tensor<5xi32>) {
  ^bb0(%a: i32, %out: i32):
    %sum = arith.addi %a, %out : i32
    linalg.yield %sum : i32
  } -> tensor<5xi32>
  return %0 : tensor<5xi32>
}

// Its window would be the elements 6 and 7 of 7.
// CHECK-LABEL: func @window_of_an_idle_thread
// CHECK:      affine.min affine_map<(d0)[s0] -> (-s0 + 7, d0 + 2)>
// CHECK-NEXT: %[[SIZE:.*]] = affine.max
// CHECK:      tensor.extract_slice %arg0[%{{.*}}] [%[[SIZE]]] [1]
func.func @window_of_an_idle_thread(%x: tensor<7xi32>, %w: tensor<3xi32>, %init: tensor<5xi32>) -> tensor<5xi32> {
  %0 = linalg.conv_1d ins(%x, %w : tensor<7xi32>, tensor<3xi32>) outs(%init : tensor<5xi32>) -> tensor<5xi32>
  return %0 : tensor<5xi32>
}

// CHECK-LABEL: func @window_of_one_element
// CHECK:     affine.max
// CHECK-NOT: affine.max
// CHECK:     linalg.conv_1d
func.func @window_of_one_element(%x: tensor<5xi32>, %w: tensor<1xi32>, %init: tensor<5xi32>) -> tensor<5xi32> {
  %0 = linalg.conv_1d ins(%x, %w : tensor<5xi32>, tensor<1xi32>) outs(%init : tensor<5xi32>) -> tensor<5xi32>
  return %0 : tensor<5xi32>
}

// CHECK-LABEL: func @idle_along_another_loop
// CHECK: tensor.extract_slice %arg0[%{{.*}}, 0] [%{{.*}}, 4]
func.func @idle_along_another_loop(%x: tensor<2x4xi32>, %init: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j + 1)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x4xi32>) outs(%init : tensor<2x3xi32>) {
  ^bb0(%a: i32, %out: i32):
    linalg.yield %a : i32
  } -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}

// CHECK-LABEL: func @strided_output
// CHECK: tensor.parallel_insert_slice {{.*}} [2] [1]
func.func @strided_output(%x: tensor<4x2xi32>, %init: tensor<8xi32>) -> tensor<8xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i * 2 + j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x2xi32>) outs(%init : tensor<8xi32>) {
  ^bb0(%a: i32, %out: i32):
    %sum = arith.addi %a, %out : i32
    linalg.yield %sum : i32
  } -> tensor<8xi32>
  return %0 : tensor<8xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.conv_1d", "linalg.generic"]} in %root : (!op) -> !op
    %tiled:2 = transform.structured.tile_using_forall %op num_threads [4] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

// CHECK-LABEL: func @reduction_in_one_tile
// CHECK: scf.forall (%{{.*}}) in (2)
func.func @reduction_in_one_tile(%a: tensor<4x3xi32>, %b: tensor<3x5xi32>, %c: tensor<4x5xi32>) -> tensor<4x5xi32> {
  %0 = linalg.matmul ins(%a, %b : tensor<4x3xi32>, tensor<3x5xi32>) outs(%c : tensor<4x5xi32>) -> tensor<4x5xi32>
  return %0 : tensor<4x5xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tiled:2 = transform.structured.tile_using_forall %op tile_sizes [2, 0, 3] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

// CHECK-LABEL: func @packed_parameters
// CHECK: scf.forall (%{{.*}}, %{{.*}}) in (2, 3)
func.func @packed_parameters(%a: tensor<4x3xi32>, %b: tensor<3x6xi32>, %c: tensor<4x6xi32>) -> tensor<4x6xi32> {
  %0 = linalg.matmul ins(%a, %b : tensor<4x3xi32>, tensor<3x6xi32>) outs(%c : tensor<4x6xi32>) -> tensor<4x6xi32>
  return %0 : tensor<4x6xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %two = transform.param.constant 2 : i64 -> !transform.any_param
    %three = transform.param.constant 3 : i64 -> !transform.any_param
    %both = transform.merge_handles %two, %three : !transform.any_param
    %tiled:2 = transform.structured.tile_using_forall %op num_threads *(%both)
      : (!op, !transform.any_param) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

// CHECK-LABEL: func @packed_handles
// CHECK: scf.forall (%{{.*}}, %{{.*}}) in (2, 2)
func.func @packed_handles(%a: tensor<4x3xi32>, %b: tensor<3x6xi32>, %c: tensor<4x6xi32>) -> tensor<4x6xi32> {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %0 = linalg.matmul ins(%a, %b : tensor<4x3xi32>, tensor<3x6xi32>) outs(%c : tensor<4x6xi32>) -> tensor<4x6xi32>
  return %0 : tensor<4x6xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %sizes = transform.structured.match ops{["arith.constant"]} in %root : (!op) -> !op
    %tiled:2 = transform.structured.tile_using_forall %op tile_sizes *(%sizes) : (!op, !op) -> (!op, !op)
    transform.yield
  }
}
