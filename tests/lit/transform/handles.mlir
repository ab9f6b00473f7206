// RUN: tensoropt %s --split-input-file --transform-interpreter --verify-diagnostics

func.func @consumed(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-note @below {{ancestor payload op}}
  // expected-note @below {{nested payload op}}
  %e = linalg.exp ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %e : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-note @below {{handle to invalidated ops}}
    %0 = transform.structured.match ops{["linalg.exp"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-note @below {{invalidated by this transform op that consumes its operand #0}}
    %1 = transform.structured.generalize %0 : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{op uses a handle invalidated by a previously executed transform op}}
    transform.debug.emit_remark_at %0, "stale" : !transform.any_op
    transform.yield
  }
}

// -----

// expected-note @below {{ancestor payload op}}
func.func @nested(%x: i32) -> i32 {
  %a = arith.addi %x, %x : i32
  %b = arith.addi %a, %x : i32
  // expected-note @below {{nested payload op}}
  return %b : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-note @below {{handle to invalidated ops}}
    %end = transform.structured.match ops{["func.return"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-note @below {{invalidated by this transform op that consumes its operand #0}}
    %1 = transform.apply_registered_pass "cse" to %f : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{op uses a handle invalidated by a previously executed transform op}}
    transform.debug.emit_remark_at %end, "stale" : !transform.any_op
    transform.yield
  }
}

// -----

func.func @value(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-note @below {{ancestor op associated with the consumed handle}}
  // expected-note @below {{op defining the value as result #0}}
  // expected-note @below {{payload value}}
  %e = linalg.exp ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %e : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["linalg.exp"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-note @below {{invalidated handle}}
    %v = transform.get_result %0[0] : (!transform.any_op) -> !transform.any_value
    // expected-note @below {{invalidated by this transform op that consumes its operand #0}}
    %1 = transform.structured.generalize %0 : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{op uses a handle invalidated by a previously executed transform op}}
    transform.debug.emit_remark_at %v, "stale" : !transform.any_value
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["linalg.exp"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-note @below {{invalidated by this transform op that consumes its operand #0}}
    %1 = transform.structured.generalize %0 : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{op uses a handle associated with empty payload and invalidated}}
    transform.debug.emit_remark_at %0, "stale" : !transform.any_op
    transform.yield
  }
}

// -----

func.func @consumed_by_call(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-note @below {{ancestor payload op}}
  // expected-note @below {{nested payload op}}
  %e = linalg.exp ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %e : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-note @below {{handle to invalidated ops}}
    %0 = transform.structured.match ops{["linalg.exp"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-note @below {{invalidated by this transform op that consumes its operand #0}}
    transform.include @generalize failures(propagate) (%0) : (!transform.any_op) -> ()
    // expected-error @below {{op uses a handle invalidated by a previously executed transform op}}
    transform.debug.emit_remark_at %0, "stale" : !transform.any_op
    transform.yield
  }
  transform.named_sequence @generalize(%op: !transform.any_op {transform.consumed}) {
    %1 = transform.structured.generalize %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @passed_twice(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-note @below {{ancestor payload op}}
  // expected-note @below {{nested payload op}}
  %e = linalg.exp ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %e : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-note @below {{handle to invalidated ops}}
    %0 = transform.structured.match ops{["linalg.exp"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-note @below {{invalidated by this transform op that consumes its operand #0}}
    // expected-error @below {{op uses a handle invalidated by a previously executed transform op}}
    transform.include @second failures(propagate) (%0, %0) : (!transform.any_op, !transform.any_op) -> ()
    transform.yield
  }
  transform.named_sequence @second(%kept: !transform.any_op {transform.readonly}, %op: !transform.any_op {transform.consumed}) {
    %1 = transform.structured.generalize %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @repeated(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-note @below {{repeated target op}}
  %e = linalg.exp ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %e : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["linalg.exp"]} in %root : (!transform.any_op) -> !transform.any_op
    %1 = transform.merge_handles %0, %0 : !transform.any_op
    // expected-error @below {{points to a payload entity more than once}}
    %2 = transform.structured.generalize %1 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// Each trip has a handle of its own, and a handle to the op around them stays.
func.func @first_trip(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-remark @below {{made}}
  %e = linalg.exp ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %e : tensor<4xf32>
}

// expected-remark @below {{around}}
func.func @second_trip(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-remark @below {{made}}
  %e = linalg.exp ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %e : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["linalg.exp"]} in %root : (!transform.any_op) -> !transform.any_op
    %f = transform.structured.match attributes {sym_name = "second_trip"} in %root : (!transform.any_op) -> !transform.any_op
    %made = transform.foreach %0 : !transform.any_op -> !transform.any_op {
    ^bb0(%op: !transform.any_op):
      %1 = transform.structured.generalize %op : (!transform.any_op) -> !transform.any_op
      transform.yield %1 : !transform.any_op
    }
    transform.debug.emit_remark_at %made, "made" : !transform.any_op
    transform.debug.emit_remark_at %f, "around" : !transform.any_op
    transform.yield
  }
}

// -----

func.func @followed(%x: i32) -> (i32, i32, i32) {
  %two = arith.constant 2 : i32
  %sum = arith.addi %two, %two : i32
  // expected-remark @below {{kept}}
  %square = arith.muli %x, %x : i32
  %again = arith.muli %x, %x : i32
  %dead = arith.muli %x, %two : i32
  return %sum, %square, %again : i32, i32, i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %sum = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    %products = transform.structured.match ops{["arith.muli"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.canonicalization
    } {apply_cse} : !transform.any_op
    transform.match.operation_name %sum ["arith.constant"] : !transform.any_op
    transform.debug.emit_remark_at %products, "kept" : !transform.any_op
    %count = transform.num_associations %products : (!transform.any_op) -> !transform.any_param
    // expected-remark @below {{2 : i64}}
    transform.debug.emit_param_as_remark %count : !transform.any_param
    transform.yield
  }
}

// -----

// expected-note @below {{[0] replacement value 0}}
func.func @lost(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  // expected-note @below {{[0] replaced op}}
  %sum = arith.addi %x, %zero : i32
  return %sum : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-note @below {{replacement is required because this handle must be updated}}
    %sum = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{tracking listener failed to find replacement op}}
    // expected-note @below {{replacement values belong to different ops}}
    transform.apply_patterns to %f {
      transform.apply_patterns.canonicalization
    } : !transform.any_op
    transform.debug.emit_remark_at %sum, "lost" : !transform.any_op
    transform.yield
  }
}
