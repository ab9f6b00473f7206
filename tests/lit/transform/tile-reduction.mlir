// RUN: tensoropt %s --split-input-file --transform-interpreter --canonicalize --cse --mlir-print-local-scope \
// RUN:   | FileCheck %s

!op = !transform.any_op

// CHECK-LABEL: func @partial_sums
// CHECK:      %[[ZEROS:.*]] = linalg.fill ins(%c0_i32 : i32) {{.*}} -> tensor<?x3xi32>
// CHECK-NEXT: %[[PARTIAL:.*]] = scf.for {{.*}} = %[[ZEROS]])
// CHECK:        iterator_types = ["parallel", "parallel"]
// CHECK:      linalg.reduce {{.*}}ins(%[[PARTIAL]] : tensor<?x3xi32>) outs(%arg1 : tensor<?xi32>) dimensions = [1]
func.func @partial_sums(%x: tensor<?x?xi32>, %init: tensor<?xi32>) -> tensor<?xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<?x?xi32>) outs(%init : tensor<?xi32>) {
  ^bb0(%a: i32, %out: i32):
    %sum = arith.addi %a, %out : i32
    linalg.yield %sum : i32
  } -> tensor<?xi32>
  return %0 : tensor<?xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %tiled:4 = transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 3] : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

// CHECK-LABEL: func @index_in_a_partial_sum
// CHECK:      linalg.index 0
// CHECK-NEXT: affine.apply affine_map<(d0)[s0] -> (d0 + s0)>
func.func @index_in_a_partial_sum(%x: tensor<4xi32>, %init: tensor<i32>) -> tensor<i32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%x : tensor<4xi32>) outs(%init : tensor<i32>) {
  ^bb0(%a: i32, %out: i32):
    %i = linalg.index 0 : index
    %weight = arith.index_cast %i : index to i32
    %term = arith.muli %a, %weight : i32
    %sum = arith.addi %term, %out : i32
    linalg.yield %sum : i32
  } -> tensor<i32>
  return %0 : tensor<i32>
}

// CHECK-LABEL: func @product
// CHECK: arith.constant 1 : i32
func.func @product(%x: tensor<5xi32>, %init: tensor<i32>) -> tensor<i32> {
  %0 = linalg.reduce { arith.muli } ins(%x : tensor<5xi32>) outs(%init : tensor<i32>) dimensions = [0]
  return %0 : tensor<i32>
}

// CHECK-LABEL: func @signed_maximum
// CHECK: arith.constant -128 : i8
func.func @signed_maximum(%x: tensor<5xi8>, %init: tensor<i8>) -> tensor<i8> {
  %0 = linalg.reduce { arith.maxsi } ins(%x : tensor<5xi8>) outs(%init : tensor<i8>) dimensions = [0]
  return %0 : tensor<i8>
}

// CHECK-LABEL: func @unsigned_minimum
// CHECK: arith.constant -1 : i8
func.func @unsigned_minimum(%x: tensor<5xi8>, %init: tensor<i8>) -> tensor<i8> {
  %0 = linalg.reduce { arith.minui } ins(%x : tensor<5xi8>) outs(%init : tensor<i8>) dimensions = [0]
  return %0 : tensor<i8>
}

// CHECK-LABEL: func @float_maximum
// CHECK: arith.constant 0xFF800000 : f32
func.func @float_maximum(%x: tensor<5xf32>, %init: tensor<f32>) -> tensor<f32> {
  %0 = linalg.reduce { arith.maximumf } ins(%x : tensor<5xf32>) outs(%init : tensor<f32>) dimensions = [0]
  return %0 : tensor<f32>
}

// CHECK-LABEL: func @float_sum
// CHECK: arith.constant 0.000000e+00 : f32
func.func @float_sum(%x: tensor<5xf32>, %init: tensor<f32>) -> tensor<f32> {
  %0 = linalg.reduce { arith.addf } ins(%x : tensor<5xf32>) outs(%init : tensor<f32>) dimensions = [0]
  return %0 : tensor<f32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic", "linalg.reduce"]} in %root : (!op) -> !op
    %tiled:4 = transform.structured.tile_reduction_using_for %op by tile_sizes = [2] : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

// CHECK-LABEL: func @one_sum_for_each_thread
// CHECK: scf.forall (%{{.*}}) in (3) {{.*}} -> (tensor<2x2x3xi32>)
// CHECK:   linalg.matmul
// CHECK: linalg.reduce
func.func @one_sum_for_each_thread(%a: tensor<2x7xi32>, %b: tensor<7x2xi32>, %c: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %0 = linalg.matmul ins(%a, %b : tensor<2x7xi32>, tensor<7x2xi32>) outs(%c : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tiled:4 = transform.structured.tile_reduction_using_forall %op by num_threads = [0, 0, 3]
      : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

// CHECK-LABEL: func @one_sum_for_each_tile
// CHECK: scf.forall (%{{.*}}) = (0) to (7) step (2) {{.*}} -> (tensor<2x2x4xi32>)
func.func @one_sum_for_each_tile(%a: tensor<2x7xi32>, %b: tensor<7x2xi32>, %c: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %0 = linalg.matmul ins(%a, %b : tensor<2x7xi32>, tensor<7x2xi32>) outs(%c : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tiled:4 = transform.structured.tile_reduction_using_forall %op by tile_sizes = [0, 0, 2]
      : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

// CHECK-LABEL: func @order_of_partial_dims
// CHECK: scf.for {{.*}} -> (tensor<3x2xi32>)
func.func @order_of_partial_dims(%x: tensor<4x6xi32>, %init: tensor<i32>) -> tensor<i32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>],
      iterator_types = ["reduction", "reduction"]}
      ins(%x : tensor<4x6xi32>) outs(%init : tensor<i32>) {
  ^bb0(%a: i32, %out: i32):
    %sum = arith.addi %a, %out : i32
    linalg.yield %sum : i32
  } -> tensor<i32>
  return %0 : tensor<i32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %tiled:4 = transform.structured.tile_reduction_using_for %op reduction_dims = [1, 0] by tile_sizes = [2, 3]
      : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

// CHECK-LABEL: func @one_of_two_reductions
// CHECK: scf.for {{.*}} -> (tensor<3xi32>)
// CHECK:   iterator_types = ["reduction", "parallel"]
func.func @one_of_two_reductions(%x: tensor<4x6xi32>, %init: tensor<i32>) -> tensor<i32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>],
      iterator_types = ["reduction", "reduction"]}
      ins(%x : tensor<4x6xi32>) outs(%init : tensor<i32>) {
  ^bb0(%a: i32, %out: i32):
    %sum = arith.addi %a, %out : i32
    linalg.yield %sum : i32
  } -> tensor<i32>
  return %0 : tensor<i32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %tiled:4 = transform.structured.tile_reduction_using_for %op reduction_dims = [1] by tile_sizes = [0, 3]
      : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}
