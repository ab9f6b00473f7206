// RUN: tensoropt %s --split-input-file --transform-interpreter --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func @sets_work_together
// CHECK-NEXT:    tensor.extract_slice %arg0[3] [2] [1]
// CHECK-NEXT:    tensor.cast
func.func @sets_work_together(%x: tensor<8xi32>) -> tensor<?xi32> {
  %c2 = arith.constant 2 : index
  %0 = tensor.extract_slice %x[2] [4] [1] : tensor<8xi32> to tensor<4xi32>
  %1 = tensor.extract_slice %0[1] [%c2] [1] : tensor<4xi32> to tensor<?xi32>
  return %1 : tensor<?xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.merge_consecutive_insert_extract_slice
      transform.apply_patterns.canonicalization
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @set_named_by_its_flag
// CHECK-NEXT:    arith.constant 2
// CHECK-NEXT:    tensor.extract_slice %arg0[3] [%c2]
func.func @set_named_by_its_flag(%x: tensor<8xi32>) -> tensor<?xi32> {
  %c2 = arith.constant 2 : index
  %0 = tensor.extract_slice %x[2] [4] [1] : tensor<8xi32> to tensor<4xi32>
  %1 = tensor.extract_slice %0[1] [%c2] [1] : tensor<4xi32> to tensor<?xi32>
  return %1 : tensor<?xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.registered "merge-consecutive-insert-extract"
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @no_patterns_still_fold
// CHECK-NOT:     arith.addi
// CHECK:         arith.muli %arg0, %arg0
func.func @no_patterns_still_fold(%x: i32, %n: index) -> i32 {
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %outer = arith.addi %x, %zero : i32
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
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @only_inside_the_target
// CHECK:         %[[OUTER:.*]] = arith.addi
// CHECK-NEXT:    scf.for
// CHECK-NEXT:    arith.muli %[[OUTER]], %[[OUTER]]
func.func @only_inside_the_target(%x: i32, %n: index) -> i32 {
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %outer = arith.addi %x, %zero : i32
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
    transform.apply_patterns to %loop {
      transform.apply_patterns.canonicalization
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @cse_between_rounds
// CHECK-NEXT:    arith.constant 0
// CHECK-NEXT:    return
func.func @cse_between_rounds(%x: i32, %y: i32) -> i32 {
  %0 = arith.muli %x, %y : i32
  %1 = arith.muli %y, %x : i32
  %2 = arith.subi %0, %1 : i32
  return %2 : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.canonicalization
    } {apply_cse} : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @no_cse_by_default
// CHECK-NEXT:    arith.muli
// CHECK-NEXT:    arith.muli
func.func @no_cse_by_default(%x: i32, %y: i32) -> i32 {
  %0 = arith.muli %x, %y : i32
  %1 = arith.muli %y, %x : i32
  %2 = arith.subi %0, %1 : i32
  return %2 : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.canonicalization
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @no_iterations
// CHECK-NEXT:    arith.constant 0 : i32
// CHECK-NEXT:    arith.addi
func.func @no_iterations(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %0 = arith.addi %x, %zero : i32
  return %0 : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.canonicalization
    } {max_iterations = 0} : !transform.any_op
    transform.yield
  }
}

// -----

// expected-error @below {{greedy pattern application failed}}
func.func @too_few_iterations(%x: tensor<8xi32>) -> tensor<?xi32> {
  %c2 = arith.constant 2 : index
  %0 = tensor.extract_slice %x[2] [4] [1] : tensor<8xi32> to tensor<4xi32>
  %1 = tensor.extract_slice %0[1] [%c2] [1] : tensor<4xi32> to tensor<?xi32>
  return %1 : tensor<?xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.canonicalization
    } {max_iterations = 1} : !transform.any_op
    transform.yield
  }
}

// -----

func.func @too_few_rewrites(%x: i32, %n: index) -> i32 {
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %outer = arith.addi %x, %zero : i32
  // expected-error @below {{greedy pattern application failed}}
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
    transform.apply_patterns to %loop {
      transform.apply_patterns.canonicalization
    } {max_num_rewrites = 0} : !transform.any_op
    transform.yield
  }
}

// -----

func.func @set_that_we_lack() {
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      // expected-error @below {{cannot apply 'transform.apply_patterns.vector.lower_masks': tensoropt lacks these patterns}}
      transform.apply_patterns.vector.lower_masks
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @unknown_flag() {
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      // expected-error @below {{unknown pattern set 'decompose-concats' (did you mean 'decompose-concat'?)}}
      transform.apply_patterns.registered "decompose-concats"
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @flag_of_a_pass() {
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      // expected-error @below {{'inline' is more than a set of patterns}}
      transform.apply_patterns.registered "inline"
    } : !transform.any_op
    transform.yield
  }
}

// -----

// expected-note @below {{target payload op}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{cannot apply transform to itself (or one of its ancestors)}}
    transform.apply_patterns to %root {
      transform.apply_patterns.canonicalization
    } : !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{expected children ops to implement PatternDescriptorOpInterface}}
    transform.apply_patterns to %root {
      // expected-note @below {{op without interface}}
      transform.apply_cse to %root : !transform.any_op
    } : !transform.any_op
    transform.yield
  }
}
