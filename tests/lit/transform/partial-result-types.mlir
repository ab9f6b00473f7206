// RUN: tensoropt %s --split-input-file --transform-interpreter --check-rewrites | FileCheck %s

// The partial results have the sizes of the loops, and a reduce needs those of its init.

// CHECK-LABEL: func @init_is_more_dynamic
// CHECK:         %[[PARTIAL:.*]] = tensor.cast %{{.*}} : tensor<4x2xi32> to tensor<?x2xi32>
// CHECK-NEXT:    linalg.reduce ins(%[[PARTIAL]] : tensor<?x2xi32>) outs(%arg2 : tensor<?xi32>)
func.func @init_is_more_dynamic(%a: tensor<4x5xi32>, %x: tensor<5xi32>, %init: tensor<?xi32>) -> tensor<?xi32> {
  %0 = linalg.matvec ins(%a, %x : tensor<4x5xi32>, tensor<5xi32>) outs(%init : tensor<?xi32>) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matvec"]} in %root : (!transform.any_op) -> !transform.any_op
    %made:4 = transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 2]
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @init_is_more_static
// CHECK:         %[[PARTIAL:.*]] = tensor.cast %{{.*}} : tensor<?x3xi32> to tensor<4x3xi32>
// CHECK-NEXT:    linalg.reduce ins(%[[PARTIAL]] : tensor<4x3xi32>) outs(%arg2 : tensor<4xi32>)
func.func @init_is_more_static(%a: tensor<?x5xi32>, %x: tensor<5xi32>, %init: tensor<4xi32>) -> tensor<4xi32> {
  %0 = linalg.matvec ins(%a, %x : tensor<?x5xi32>, tensor<5xi32>) outs(%init : tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matvec"]} in %root : (!transform.any_op) -> !transform.any_op
    %made:4 = transform.structured.tile_reduction_using_forall %op by num_threads = [0, 3]
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
