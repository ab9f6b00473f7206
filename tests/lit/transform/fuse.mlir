// RUN: tensoropt %s --split-input-file --transform-interpreter --canonicalize --cse --mlir-print-local-scope \
// RUN:   | FileCheck %s

!op = !transform.any_op

// CHECK-LABEL: func @fill_of_each_tile
// CHECK-NOT: linalg.fill
// CHECK:     scf.for {{.*}} = %arg2)
// CHECK:       %[[FILLED:.*]] = linalg.fill
// CHECK:       linalg.matmul {{.*}} outs(%[[FILLED]] :
func.func @fill_of_each_tile(%a: tensor<?x3xi32>, %b: tensor<3x4xi32>, %c: tensor<?x4xi32>) -> tensor<?x4xi32> {
  %five = arith.constant 5 : i32
  %filled = linalg.fill ins(%five : i32) outs(%c : tensor<?x4xi32>) -> tensor<?x4xi32>
  %0 = linalg.matmul ins(%a, %b : tensor<?x3xi32>, tensor<3x4xi32>) outs(%filled : tensor<?x4xi32>) -> tensor<?x4xi32>
  return %0 : tensor<?x4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tiled:3 = transform.structured.fuse %op tile_sizes [2, 2] interchange [1, 0] : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

// In the loop, the fill would restart the sum in each tile.
// CHECK-LABEL: func @fill_of_a_tiled_sum
// CHECK:     %[[FILLED:.*]] = linalg.fill
// CHECK:     scf.for {{.*}} = %[[FILLED]])
// CHECK-NOT: linalg.fill
// CHECK:     return
func.func @fill_of_a_tiled_sum(%a: tensor<2x4xi32>, %b: tensor<4x2xi32>, %c: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %five = arith.constant 5 : i32
  %filled = linalg.fill ins(%five : i32) outs(%c : tensor<2x2xi32>) -> tensor<2x2xi32>
  %0 = linalg.matmul ins(%a, %b : tensor<2x4xi32>, tensor<4x2xi32>) outs(%filled : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tiled:2 = transform.structured.fuse %op tile_sizes [0, 0, 2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

// CHECK-LABEL: func @into_a_forall
// CHECK: scf.forall {{.*}} shared_outs(%{{.*}} = %arg2)
// CHECK:   linalg.fill
func.func @into_a_forall(%a: tensor<4x3xi32>, %b: tensor<3x4xi32>, %c: tensor<4x4xi32>) -> tensor<4x4xi32> {
  %five = arith.constant 5 : i32
  %filled = linalg.fill ins(%five : i32) outs(%c : tensor<4x4xi32>) -> tensor<4x4xi32>
  %0 = linalg.matmul ins(%a, %b : tensor<4x3xi32>, tensor<3x4xi32>) outs(%filled : tensor<4x4xi32>) -> tensor<4x4xi32>
  return %0 : tensor<4x4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tiled:2 = transform.structured.fuse %op tile_sizes [2, 2] {use_forall} : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

// CHECK-LABEL: func @chain
// CHECK-NOT:     linalg.add
// CHECK:         scf.for
// CHECK-COUNT-2:   linalg.add
func.func @chain(%x: tensor<4xi32>, %init: tensor<4xi32>) -> tensor<4xi32> {
  %double = linalg.add ins(%x, %x : tensor<4xi32>, tensor<4xi32>) outs(%init : tensor<4xi32>) -> tensor<4xi32>
  %triple = linalg.add ins(%double, %x : tensor<4xi32>, tensor<4xi32>) outs(%init : tensor<4xi32>) -> tensor<4xi32>
  %0 = linalg.copy ins(%triple : tensor<4xi32>) outs(%init : tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: func @producer_with_another_user
// CHECK: %[[WHOLE:.*]] = linalg.add
// CHECK: scf.for
// CHECK:   linalg.add
// CHECK: return %{{.*}}, %[[WHOLE]]
func.func @producer_with_another_user(%x: tensor<4xi32>, %init: tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>) {
  %double = linalg.add ins(%x, %x : tensor<4xi32>, tensor<4xi32>) outs(%init : tensor<4xi32>) -> tensor<4xi32>
  %0 = linalg.copy ins(%double : tensor<4xi32>) outs(%init : tensor<4xi32>) -> tensor<4xi32>
  return %0, %double : tensor<4xi32>, tensor<4xi32>
}

// CHECK-LABEL: func @reversing_producer_stays
// CHECK:     linalg.generic
// CHECK:     scf.for
// CHECK-NOT: linalg.generic
func.func @reversing_producer_stays(%x: tensor<4xi32>, %init: tensor<4xi32>) -> tensor<4xi32> {
  %reversed = linalg.generic {indexing_maps = [affine_map<(i) -> (3 - i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<4xi32>) outs(%init : tensor<4xi32>) {
  ^bb0(%a: i32, %out: i32):
    linalg.yield %a : i32
  } -> tensor<4xi32>
  %0 = linalg.copy ins(%reversed : tensor<4xi32>) outs(%init : tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: func @scattering_producer_stays
// CHECK:     linalg.generic
// CHECK:     scf.for
// CHECK-NOT: linalg.generic
func.func @scattering_producer_stays(%x: tensor<2xi32>, %init: tensor<4xi32>) -> tensor<4xi32> {
  %spread = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i * 2)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xi32>) outs(%init : tensor<4xi32>) {
  ^bb0(%a: i32, %out: i32):
    linalg.yield %a : i32
  } -> tensor<4xi32>
  %0 = linalg.copy ins(%spread : tensor<4xi32>) outs(%init : tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: func @loading_producer_stays
// CHECK:     memref.load
// CHECK:     memref.store
// CHECK-NOT: memref.load
func.func @loading_producer_stays(%m: memref<i32>, %one: i32, %x: tensor<4xi32>, %init: tensor<4xi32>)
    -> tensor<4xi32> {
  %loaded = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<4xi32>) outs(%init : tensor<4xi32>) {
  ^bb0(%a: i32, %out: i32):
    %old = memref.load %m[] : memref<i32>
    linalg.yield %old : i32
  } -> tensor<4xi32>
  memref.store %one, %m[] : memref<i32>
  %0 = linalg.copy ins(%loaded : tensor<4xi32>) outs(%init : tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: func @producer_with_a_running_total_stays
// CHECK:     linalg.generic
// CHECK:     scf.for
// CHECK-NOT: linalg.generic
func.func @producer_with_a_running_total_stays(%total: tensor<i32>, %x: tensor<4xi32>, %init: tensor<4xi32>)
    -> tensor<4xi32> {
  %sums:2 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%x : tensor<4xi32>) outs(%init, %total : tensor<4xi32>, tensor<i32>) {
  ^bb0(%a: i32, %out: i32, %before: i32):
    %sum = arith.addi %a, %before : i32
    linalg.yield %sum, %sum : i32, i32
  } -> (tensor<4xi32>, tensor<i32>)
  %0 = linalg.copy ins(%sums#0 : tensor<4xi32>) outs(%init : tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: func @softmax_stays
// CHECK:     linalg.softmax
// CHECK:     scf.for
// CHECK-NOT: linalg.softmax
func.func @softmax_stays(%x: tensor<4xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  %shares = linalg.softmax dimension(0) ins(%x : tensor<4xf32>) outs(%init : tensor<4xf32>) -> tensor<4xf32>
  %0 = linalg.copy ins(%shares : tensor<4xf32>) outs(%init : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @slice_stops_fusion
// CHECK: linalg.add
// CHECK: scf.for
func.func @slice_stops_fusion(%x: tensor<6xi32>, %init: tensor<4xi32>) -> tensor<4xi32> {
  %double = linalg.add ins(%x, %x : tensor<6xi32>, tensor<6xi32>) outs(%x : tensor<6xi32>) -> tensor<6xi32>
  %part = tensor.extract_slice %double[1] [4] [1] : tensor<6xi32> to tensor<4xi32>
  %0 = linalg.copy ins(%part : tensor<4xi32>) outs(%init : tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.copy"]} in %root : (!op) -> !op
    %tiled:2 = transform.structured.fuse %op tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

// CHECK-LABEL: func @cleanup_looks_through_a_slice
// CHECK-NOT: linalg.add
// CHECK:     scf.for
// CHECK:       linalg.add
func.func @cleanup_looks_through_a_slice(%x: tensor<6xi32>, %init: tensor<4xi32>) -> tensor<4xi32> {
  %double = linalg.add ins(%x, %x : tensor<6xi32>, tensor<6xi32>) outs(%x : tensor<6xi32>) -> tensor<6xi32>
  %part = tensor.extract_slice %double[1] [4] [1] : tensor<6xi32> to tensor<4xi32>
  %0 = linalg.copy ins(%part : tensor<4xi32>) outs(%init : tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: func @cleanup_looks_through_an_expand
// CHECK-NOT: linalg.add
// CHECK:     scf.for
// CHECK:       linalg.add
// CHECK:       tensor.expand_shape
func.func @cleanup_looks_through_an_expand(%x: tensor<8xi32>, %init: tensor<4x2xi32>) -> tensor<4x2xi32> {
  %double = linalg.add ins(%x, %x : tensor<8xi32>, tensor<8xi32>) outs(%x : tensor<8xi32>) -> tensor<8xi32>
  %rows = tensor.expand_shape %double [[0, 1]] output_shape [4, 2] : tensor<8xi32> into tensor<4x2xi32>
  %0 = linalg.copy ins(%rows : tensor<4x2xi32>) outs(%init : tensor<4x2xi32>) -> tensor<4x2xi32>
  return %0 : tensor<4x2xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.copy"]} in %root : (!op) -> !op
    %tiled:2 = transform.structured.fuse %op tile_sizes [2] {apply_cleanup} : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

// There is nothing to fuse, but the op is tiled.
// CHECK-LABEL: func @buffers
// CHECK: scf.for
func.func @buffers(%a: memref<4x3xi32>, %b: memref<3x4xi32>, %c: memref<4x4xi32>) {
  linalg.matmul ins(%a, %b : memref<4x3xi32>, memref<3x4xi32>) outs(%c : memref<4x4xi32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tiled:2 = transform.structured.fuse %op tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}
