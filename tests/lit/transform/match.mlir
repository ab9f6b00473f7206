// RUN: tensoropt %s --split-input-file --transform-interpreter --verify-diagnostics

func.func @filters(%x: tensor<4xf32>, %n: index) -> tensor<4xf32> {
  // expected-remark @below {{by attribute}}
  // expected-remark @below {{by result type}}
  %c0 = arith.constant 0 : index
  // expected-remark @below {{by result type}}
  %c1 = arith.constant 1 : index
  // expected-remark @below {{a loop}}
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%t = %x) -> tensor<4xf32> {
    // expected-remark @below {{structured}}
    // expected-remark @below {{tileable}}
    // expected-remark @below {{by operand types}}
    %e = linalg.exp ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
    scf.yield %e : tensor<4xf32>
  }
  // expected-remark @below {{tileable}}
  %p = tensor.pad %r low[0] high[0] {
  ^bb0(%i: index):
    %zero = arith.constant 0.0 : f32
    tensor.yield %zero : f32
  } : tensor<4xf32> to tensor<4xf32>
  return %p : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %0, "structured" : !transform.any_op
    %1 = transform.structured.match interface{TilingInterface} in %root : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %1, "tileable" : !transform.any_op
    %2 = transform.structured.match interface{LoopLikeInterface} in %root : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %2, "a loop" : !transform.any_op
    %3 = transform.structured.match attributes {value = 0 : index} in %root : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %3, "by attribute" : !transform.any_op
    %4 = transform.structured.match filter_result_type = index in %root : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %4, "by result type" : !transform.any_op
    %5 = transform.structured.match ops{["linalg.exp", "scf.for"]} filter_operand_types = [tensor<4xf32>] in %root : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %5, "by operand types" : !transform.any_op
    transform.yield
  }
}

// -----

func.func @too_many_operand_types(%x: i32) -> i32 {
  %a = arith.addi %x, %x : i32
  %b = arith.addi %a, %x : i32
  return %b : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{it must contain as much types as the number of operands}}
    %0 = transform.structured.match ops{["arith.addi"]} filter_operand_types = [i32, i32, i32] in %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @two_scopes(%x: i32) -> i32 {
  %a = arith.addi %x, %x : i32
  %b = arith.addi %a, %x : i32
  return %b : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{requires exactly one target handle}}
    %1 = transform.structured.match in %0 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @typed_handle(%x: i32) -> i32 {
  %a = arith.addi %x, %x : i32
  %b = arith.addi %a, %x : i32
  // expected-note @below {{payload operation}}
  return %b : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.op<"arith.addi">
    // expected-error @below {{incompatible payload operation name expected arith.addi vs func.return}}
    %1 = transform.structured.match ops{["func.return"]} in %root : (!transform.any_op) -> !transform.op<"arith.addi">
    transform.yield
  }
}

// -----

func.func @matchers(%x: i32) -> i32 {
  // expected-remark @below {{collected}}
  // expected-remark @below {{acted on}}
  %a = arith.addi %x, %x : i32
  // expected-remark @below {{collected}}
  // expected-remark @below {{acted on}}
  %b = arith.addi %a, %x : i32
  // expected-remark @below {{acted on}}
  return %b : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.collect_matching @sum in %root : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %0, "collected" : !transform.any_op
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %1 = transform.foreach_match in %f @sum -> @act, @end -> @act : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
  transform.named_sequence @sum(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_name %op ["arith.addi"] : !transform.any_op
    transform.yield %op : !transform.any_op
  }
  transform.named_sequence @end(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_name %op ["func.return", "func.func"] : !transform.any_op
    transform.yield %op : !transform.any_op
  }
  transform.named_sequence @act(%op: !transform.any_op {transform.readonly}) {
    transform.debug.emit_remark_at %op, "acted on" : !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-note @below {{associated with the parameter defined here}}
    %two = transform.param.constant 2 : i64 -> !transform.param<i64>
    %three = transform.param.constant 3 : i64 -> !transform.param<i64>
    transform.match.param.cmpi lt %two, %three : !transform.param<i64>
    // expected-error @below {{expected parameter to be greater than or equal to 3, got 2}}
    transform.match.param.cmpi ge %two, %three : !transform.param<i64>
    transform.yield
  }
}

// -----

// A matcher that would call itself without end.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.collect_matching @again in %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
  // expected-note @below {{this sequence is still running}}
  transform.named_sequence @again(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    // expected-error @below {{recursion not allowed in named sequences}}
    %0 = transform.collect_matching @again in %op : (!transform.any_op) -> !transform.any_op
    transform.yield %0 : !transform.any_op
  }
}

// -----

// An action that would end, but whose inner run would take the handles of the outer.
func.func @nested(%c: i1) {
  scf.if %c {
    scf.if %c {
    }
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %0 = transform.foreach_match in %f @branch -> @descend : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
  transform.named_sequence @branch(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_name %op ["scf.if"] : !transform.any_op
    transform.yield %op : !transform.any_op
  }
  // expected-note @below {{this sequence is still running}}
  transform.named_sequence @descend(%op: !transform.any_op {transform.consumed}) {
    // expected-error @below {{recursion not allowed in named sequences}}
    %0 = transform.foreach_match in %op @branch -> @descend : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
