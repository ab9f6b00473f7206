// RUN: tensoropt %s --split-input-file --transform-interpreter --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func.func @suppressed
// CHECK:       arith.addi %arg0, %arg0 {next_step, ran}
func.func @suppressed(%x: i32) -> i32 {
  %a = arith.addi %x, %x : i32
  %b = arith.addi %a, %x : i32
  return %b : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    %1 = transform.sequence %0 : !transform.any_op -> !transform.any_op failures(suppress) {
    ^bb0(%ops: !transform.any_op):
      %one = transform.split_handle %ops : (!transform.any_op) -> !transform.any_op
      transform.annotate %ops "next_step" : !transform.any_op
      transform.yield %one : !transform.any_op
    }
    transform.match.operation_empty %1 : !transform.any_op
    transform.annotate %0 "ran" : !transform.any_op
    transform.yield
  }
}

// -----

func.func @propagated(%x: i32) -> i32 {
  %a = arith.addi %x, %x : i32
  %b = arith.addi %a, %x : i32
  return %b : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.include @one failures(suppress) (%0) : (!transform.any_op) -> ()
    transform.include @one failures(propagate) (%0) : (!transform.any_op) -> ()
    transform.debug.emit_remark_at %0, "not reached" : !transform.any_op
    transform.yield
  }
  transform.named_sequence @one(%ops: !transform.any_op {transform.readonly}) {
    // expected-error @below {{expected to contain 1 payloads but it contains 2 payloads}}
    %one = transform.split_handle %ops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @definite_failure(%x: i32) -> i32 {
  %a = arith.addi %x, %x : i32
  %b = arith.addi %a, %x : i32
  return %b : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %0 : !transform.any_op failures(suppress) {
    ^bb0(%ops: !transform.any_op):
      // expected-error @below {{handle must be mapped to exactly one payload op}}
      %1 = transform.get_consumers_of_result %ops[0] : (!transform.any_op) -> !transform.any_op
    }
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @zipped
// CHECK-NEXT:  arith.addi {{.*}} {number = 7 : i64}
// CHECK-NEXT:  arith.addi {{.*}} {number = 8 : i64}
// CHECK-NEXT:  return %1
func.func @zipped(%x: i32) -> i32 {
  %a = arith.addi %x, %x : i32
  // expected-remark @below {{gathered}}
  %b = arith.addi %a, %x : i32
  // expected-remark @below {{gathered}}
  return %b : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["arith.addi", "func.return"]} in %root : (!transform.any_op) -> !transform.any_op
    %seven = transform.param.constant 7 -> !transform.any_param
    %eight = transform.param.constant 8 -> !transform.any_param
    %numbers = transform.merge_handles %seven, %eight : !transform.any_param
    %users = transform.foreach %0, %numbers with_zip_shortest : !transform.any_op, !transform.any_param -> !transform.any_op {
    ^bb0(%op: !transform.any_op, %number: !transform.any_param):
      transform.annotate %op "number" = %number : !transform.any_op, !transform.any_param
      %user = transform.get_consumers_of_result %op[0] : (!transform.any_op) -> !transform.any_op
      transform.yield %user : !transform.any_op
    }
    transform.debug.emit_remark_at %users, "gathered" : !transform.any_op
    transform.yield
  }
}

// -----

func.func @uneven(%x: i32) -> i32 {
  %a = arith.addi %x, %x : i32
  %b = arith.addi %a, %x : i32
  return %b : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{prior targets' payload size (2) differs from payload size (1)}}
    transform.foreach %0, %root : !transform.any_op, !transform.any_op {
    ^bb0(%op: !transform.any_op, %top: !transform.any_op):
    }
    transform.yield
  }
}

// -----

// A step goes on to its other targets, and gives their results.
// CHECK-LABEL: func.func @partly
// CHECK:       linalg.generic {{.*}} attrs = {made}
func.func @partly(%x: tensor<4xf32>) -> tensor<4xf32> {
  %e = linalg.exp ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %e : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["linalg.exp", "func.return"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %0 : !transform.any_op failures(suppress) {
    ^bb0(%ops: !transform.any_op):
      %1 = transform.structured.generalize %ops : (!transform.any_op) -> !transform.any_op
      transform.annotate %1 "made" : !transform.any_op
    }
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{unresolved external named sequence}}
    transform.include @elsewhere failures(propagate) (%root) : (!transform.any_op) -> ()
    transform.yield
  }
  transform.named_sequence @elsewhere(!transform.any_op {transform.readonly})
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{cannot run 'transform.structured.vectorize', which tensoropt does not implement}}
    transform.structured.vectorize %0 : !transform.any_op
    transform.yield
  }
}

// -----

// expected-error @below {{could not find a nested named sequence with name: __transform_main}}
module {
}
