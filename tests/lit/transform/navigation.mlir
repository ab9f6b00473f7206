// RUN: tensoropt %s --split-input-file --transform-interpreter --verify-diagnostics

// expected-remark @below {{isolated}}
// expected-remark @below {{second}}
func.func @parents(%c: i1, %x: i32) {
  // expected-remark @below {{nearest}}
  scf.if %c {
    %a = arith.addi %x, %x : i32
    %b = arith.addi %a, %x : i32
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    %1 = transform.get_parent_op %0 : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %1, "nearest" : !transform.any_op
    %2 = transform.get_parent_op %0 {isolated_from_above, deduplicate} : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %2, "isolated" : !transform.any_op
    %3 = transform.get_parent_op %0 {nth_parent = 2, deduplicate} : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %3, "second" : !transform.any_op
    %4 = transform.get_parent_op %0 {op_name = "scf.for", allow_empty_results} : (!transform.any_op) -> !transform.any_op
    transform.match.operation_empty %4 : !transform.any_op
    transform.yield
  }
}

// -----

func.func @no_parent(%x: i32) -> i32 {
  // expected-note @below {{target op}}
  %a = arith.addi %x, %x : i32
  %b = arith.addi %a, %x : i32
  return %b : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{could not find a parent op that matches all requirements}}
    %1 = transform.get_parent_op %0 {op_name = "scf.for"} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @neighbours(%x: i32) -> i32 {
  // expected-remark @below {{producer}}
  // expected-remark @below {{defines}}
  // expected-note @below {{target op}}
  %a = arith.addi %x, %x : i32
  // expected-remark @below {{consumer}}
  %b = arith.addi %a, %x : i32
  return %b : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    %a, %b = transform.split_handle %0 : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %1 = transform.get_producer_of_operand %b[0] : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %1, "producer" : !transform.any_op
    %2 = transform.get_consumers_of_result %a[0] : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %2, "consumer" : !transform.any_op
    %v = transform.get_operand %b[except(-1)] : (!transform.any_op) -> !transform.any_value
    %3 = transform.get_defining_op %v : (!transform.any_value) -> !transform.any_op
    transform.debug.emit_remark_at %3, "defines" : !transform.any_op
    // expected-error @below {{could not find a producer for operand number: 1}}
    %4 = transform.get_producer_of_operand %a[1] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @types(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-remark @below {{result}}
  // expected-note @below {{value handle points to an op result #0}}
  // expected-note @below {{while considering positions of this payload operation}}
  %e = linalg.exp ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %e : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["linalg.exp"]} in %root : (!transform.any_op) -> !transform.any_op
    %v = transform.get_result %0[all] : (!transform.any_op) -> !transform.any_value
    transform.debug.emit_remark_at %v, "result" : !transform.any_value
    %whole = transform.get_type %v : (!transform.any_value) -> !transform.any_param
    // expected-remark @below {{tensor<4xf32>}}
    transform.debug.emit_param_as_remark %whole : !transform.any_param
    %element = transform.get_type elemental %v : (!transform.any_value) -> !transform.any_param
    // expected-remark @below {{of f32}}
    transform.debug.emit_param_as_remark %element, "of" : !transform.any_param
    // expected-error @below {{position overflow 2 (updated from 2) for maximum 2}}
    %w = transform.get_operand %0[2] : (!transform.any_op) -> !transform.any_value
    transform.yield
  }
}

// -----

func.func @splits(%x: i32) -> i32 {
  // expected-remark @below {{first}}
  %a = arith.addi %x, %x : i32
  // expected-remark @below {{rest}}
  %b = arith.addi %a, %x : i32
  // expected-remark @below {{rest}}
  return %b : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["arith.addi", "func.return"]} in %root : (!transform.any_op) -> !transform.any_op
    %1:2 = transform.split_handle %0 {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.debug.emit_remark_at %1#0, "first" : !transform.any_op
    transform.debug.emit_remark_at %1#1, "rest" : !transform.any_op
    %2:2 = transform.split_handle %1#0 {fail_on_payload_too_small = false} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.match.operation_empty %2#1 : !transform.any_op
    %3:2 = transform.split_handle %2#1 : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    // expected-error @below {{expected to contain 2 payloads but it contains 3 payloads}}
    %4:2 = transform.split_handle %0 : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @counts(%x: i32) -> i32 {
  %a = arith.addi %x, %x : i32
  %b = arith.addi %a, %x : i32
  return %b : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["arith.addi", "func.return"]} in %root : (!transform.any_op) -> !transform.any_op
    %sums = transform.select "arith.addi" in %0 : (!transform.any_op) -> !transform.any_op
    %all = transform.merge_handles %0, %sums : !transform.any_op
    %distinct = transform.merge_handles deduplicate %0, %sums : !transform.any_op
    %n = transform.num_associations %all : (!transform.any_op) -> !transform.any_param
    %m = transform.num_associations %distinct : (!transform.any_op) -> !transform.any_param
    %both = transform.merge_handles %n, %m : !transform.any_param
    %twice = transform.replicate num(%sums) %both : !transform.any_op, !transform.any_param
    // expected-remark @below {{5 : i64, 3 : i64, 5 : i64, 3 : i64}}
    transform.debug.emit_param_as_remark %twice : !transform.any_param
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{expected the type of the parameter attribute ('i32') to match the parameter type ('i64')}}
    %0 = transform.param.constant 2 : i32 -> !transform.param<i64>
    transform.yield
  }
}
