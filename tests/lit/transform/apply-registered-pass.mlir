// RUN: tensoropt %s --split-input-file --transform-interpreter --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func @result_is_the_target
// CHECK-NEXT:    arith.constant 0
// CHECK-NEXT:    return
func.func @result_is_the_target(%x: i32, %y: i32) -> i32 {
  %0 = arith.muli %x, %y : i32
  %1 = arith.muli %y, %x : i32
  %2 = arith.subi %0, %1 : i32
  return %2 : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.apply_registered_pass "cse" to %f : (!transform.any_op) -> !transform.any_op
    %newer = transform.apply_registered_pass "canonicalize" to %new : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @pipeline_text
// CHECK-NEXT:    arith.constant 0
// CHECK-NEXT:    return
func.func @pipeline_text(%x: i32, %y: i32) -> i32 {
  %0 = arith.muli %x, %y : i32
  %1 = arith.muli %y, %x : i32
  %2 = arith.subi %0, %1 : i32
  return %2 : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.apply_registered_pass "cse,canonicalize{top-down=false}" to %f : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @options_as_attributes
// CHECK-NEXT:    arith.constant 2
// CHECK:         with options = {"disable-patterns" = "extract_slice_with_constants", "top-down" = false} to
func.func @options_as_attributes(%x: tensor<8xi32>) -> tensor<?xi32> {
  %c2 = arith.constant 2 : index
  %0 = tensor.extract_slice %x[2] [4] [1] : tensor<8xi32> to tensor<4xi32>
  %1 = tensor.extract_slice %0[1] [%c2] [1] : tensor<4xi32> to tensor<?xi32>
  return %1 : tensor<?xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.apply_registered_pass "canonicalize" with options = {"top-down" = false, "disable-patterns" = "extract_slice_with_constants"} to %f
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @list_with_a_parameter
// CHECK-NEXT:    into tensor<24xi32>
// CHECK:         with options = {"dimensions" = [0 : i64, %1]} to
func.func @list_with_a_parameter(%x: tensor<2x3x4xi32>, %y: tensor<2x3x4xi32>) -> tensor<2x3x4xi32> {
  %0 = linalg.copy ins(%x : tensor<2x3x4xi32>) outs(%y : tensor<2x3x4xi32>) -> tensor<2x3x4xi32>
  return %0 : tensor<2x3x4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %inner = transform.param.constant [1, 2] -> !transform.any_param
    %new = transform.apply_registered_pass "linalg-collapse-dimensions" with options = {dimensions = [0, %inner]} to %f
      : (!transform.any_op, !transform.any_param) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @parameter_with_several_values
// CHECK-NEXT:    into tensor<2x12xi32>
func.func @parameter_with_several_values(%x: tensor<2x3x4xi32>, %y: tensor<2x3x4xi32>) -> tensor<2x3x4xi32> {
  %0 = linalg.copy ins(%x : tensor<2x3x4xi32>) outs(%y : tensor<2x3x4xi32>) -> tensor<2x3x4xi32>
  return %0 : tensor<2x3x4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %a = transform.param.constant 1 : i32 -> !transform.any_param
    %b = transform.param.constant 2 : index -> !transform.any_param
    %both = transform.merge_handles %a, %b : !transform.any_param
    %new = transform.apply_registered_pass "linalg-collapse-dimensions" with options = {dimensions = %both} to %f
      : (!transform.any_op, !transform.any_param) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    // expected-error @below {{unknown pass or pass pipeline: canonicalise (did you mean 'canonicalize'?)}}
    %new = transform.apply_registered_pass "canonicalise" to %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @unknown_option() {
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{failed to add pass or pass pipeline to pipeline: cse: pass 'cse' has no option 'fast'}}
    %new = transform.apply_registered_pass "cse" with options = {fast = true} to %f
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @pass_on_a_loop(%x: i32, %n: index) -> i32 {
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %outer = arith.addi %x, %zero : i32
  // expected-note @+2 {{target op}}
  // expected-error @below {{trying to schedule a pass on an operation not marked as 'IsolatedFromAbove'}}
  %0 = scf.for %i = %c1 to %n step %c1 iter_args(%sum = %x) -> i32 {
    %inner = arith.addi %outer, %zero : i32
    %square = arith.muli %inner, %inner : i32
    %next = arith.xori %sum, %square : i32
    scf.yield %next : i32
  }
  return %0 : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{pass pipeline failed}}
    %new = transform.apply_registered_pass "cse" to %loop : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// expected-note @below {{target payload op}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    // expected-error @below {{cannot apply transform to itself (or one of its ancestors)}}
    %new = transform.apply_registered_pass "cse" to %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    // expected-error @below {{duplicate keys found in options dictionary}}
    %new = transform.apply_registered_pass "cse" with options = {a = 1, "a" = 2} to %root
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    // expected-error @below {{the param_operand attribute is a marker reserved}}
    %new = transform.apply_registered_pass "cse" with options = {a = #transform.param_operand<index = 0>} to %root
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    %p = transform.param.constant 1 -> !transform.any_param
    // expected-error @below {{dynamic option index 1 is out of bounds for the number of dynamic options: 1}}
    %new = "transform.apply_registered_pass"(%root, %p) <{pass_name = "cse", options = {a = #transform.param_operand<index = 1>}}>
      : (!transform.any_op, !transform.any_param) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    %p = transform.param.constant 1 -> !transform.any_param
    // expected-error @below {{dynamic option index 0 is already used in options}}
    %new = "transform.apply_registered_pass"(%root, %p, %p) <{pass_name = "cse", options = {a = [#transform.param_operand<index = 0>, #transform.param_operand<index = 0>]}}>
      : (!transform.any_op, !transform.any_param, !transform.any_param) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    %p = transform.param.constant 1 -> !transform.any_param
    // expected-error @below {{a param operand does not have a corresponding param_operand attr in the options dict}}
    %new = "transform.apply_registered_pass"(%root, %p) <{pass_name = "cse", options = {}}>
      : (!transform.any_op, !transform.any_param) -> !transform.any_op
    transform.yield
  }
}
