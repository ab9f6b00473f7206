// RUN: tensoropt %s --split-input-file --transform-interpreter --verify-diagnostics --check-rewrites | FileCheck %s

// CHECK-LABEL: func @generalized
// CHECK:       linalg.generic
// CHECK-SAME:  ["parallel", "parallel", "reduction"]
// CHECK:       arith.muli
func.func @generalized(%a: tensor<2x3xi32>, %b: tensor<3x4xi32>, %c: tensor<2x4xi32>) -> tensor<2x4xi32> {
  // expected-remark @below {{first}}
  // expected-remark @below {{again}}
  %0 = linalg.matmul ins(%a, %b : tensor<2x3xi32>, tensor<3x4xi32>) outs(%c : tensor<2x4xi32>) -> tensor<2x4xi32>
  return %0 : tensor<2x4xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %generic = transform.structured.generalize %ops : (!op) -> !op
    transform.debug.emit_remark_at %generic, "first" : !op
    %same = transform.structured.generalize %generic : (!op) -> !op
    transform.debug.emit_remark_at %same, "again" : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @specialized
// CHECK-NEXT:  linalg.matmul
func.func @specialized(%a: tensor<2x3xi32>, %b: tensor<3x4xi32>, %c: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %0 = linalg.matmul ins(%a, %b : tensor<2x3xi32>, tensor<3x4xi32>) outs(%c : tensor<2x4xi32>) -> tensor<2x4xi32>
  return %0 : tensor<2x4xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %generic = transform.structured.generalize %ops : (!op) -> !op
    %named = transform.structured.specialize %generic : (!op) -> !transform.op<"linalg.matmul">
    transform.yield
  }
}

// -----

func.func @no_named_op(%a: tensor<3x7xi32>, %c: tensor<3xi32>) -> tensor<3xi32> {
  // expected-note @below {{when applied to this op}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x7xi32>) outs(%c : tensor<3xi32>) {
  ^bb0(%x: i32, %acc: i32):
    %y = arith.addi %acc, %x : i32
    linalg.yield %y : i32
  } -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{transform.structured.specialize failed to apply}}
    %named = transform.structured.specialize %ops : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-DAG: affine_map<(d0, d1, d2) -> (d1, d0)>
// CHECK-DAG: affine_map<(d0, d1, d2) -> (d0, d2)>
// CHECK-LABEL: func @reduction_first
// CHECK:       ["reduction", "parallel", "parallel"]
func.func @reduction_first(%a: tensor<2x3xi32>, %b: tensor<3x4xi32>, %c: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %0 = linalg.matmul ins(%a, %b : tensor<2x3xi32>, tensor<3x4xi32>) outs(%c : tensor<2x4xi32>) -> tensor<2x4xi32>
  return %0 : tensor<2x4xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %generic = transform.structured.generalize %ops : (!op) -> !op
    %new = transform.structured.interchange %generic iterator_interchange = [2, 0, 1] : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK: #[[FIRST:.*]] = affine_map<(d0, d1) -> (d0)>
// CHECK-LABEL: func @index_follows_its_loop
// CHECK:       %[[J:.*]] = linalg.index 0
// CHECK:       affine.apply #[[FIRST]](%[[J]], 
func.func @index_follows_its_loop(%a: tensor<3x7xi32>, %c: tensor<3x7xi32>) -> tensor<3x7xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<3x7xi32>) outs(%c : tensor<3x7xi32>) {
  ^bb0(%x: i32, %acc: i32):
    %j = linalg.index 1 : index
    %column = arith.index_cast %j : index to i32
    %y = arith.addi %x, %column : i32
    linalg.yield %y : i32
  } -> tensor<3x7xi32>
  return %0 : tensor<3x7xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %new = transform.structured.interchange %ops iterator_interchange = [1, 0] : (!op) -> !op
    transform.yield
  }
}

// -----

func.func @order_matters(%a: tensor<4x6xi32>, %c: tensor<i32>) -> tensor<i32> {
  // expected-note @below {{may depend on the order of its iterations}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
      ins(%a : tensor<4x6xi32>) outs(%c : tensor<i32>) {
  ^bb0(%x: i32, %acc: i32):
    %twice = arith.addi %acc, %acc : i32
    %y = arith.addi %twice, %x : i32
    linalg.yield %y : i32
  } -> tensor<i32>
  return %0 : tensor<i32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{transform.structured.interchange failed to apply}}
    %new = transform.structured.interchange %ops iterator_interchange = [1, 0] : (!op) -> !op
    transform.yield
  }
}

// -----

func.func @too_few_loops(%a: tensor<3x7xi32>, %c: tensor<3xi32>) -> tensor<3xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x7xi32>) outs(%c : tensor<3xi32>) {
  ^bb0(%x: i32, %acc: i32):
    %y = arith.addi %acc, %x : i32
    linalg.yield %y : i32
  } -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{has length (3) different from the number of loops in the target operation (2)}}
    %new = transform.structured.interchange %ops iterator_interchange = [1, 0, 2] : (!op) -> !op
    transform.yield
  }
}

// -----

func.func @named_op(%a: tensor<2x3xi32>, %b: tensor<3x4xi32>, %c: tensor<2x4xi32>) -> tensor<2x4xi32> {
  // expected-note @below {{when applied to this op}}
  %0 = linalg.matmul ins(%a, %b : tensor<2x3xi32>, tensor<3x4xi32>) outs(%c : tensor<2x4xi32>) -> tensor<2x4xi32>
  return %0 : tensor<2x4xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    // expected-error @below {{transform applied to the wrong op kind}}
    %new = transform.structured.interchange %ops iterator_interchange = [1, 0, 2] : (!op) -> !op
    transform.yield
  }
}
