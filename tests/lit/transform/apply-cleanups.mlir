// RUN: tensoropt %s --split-input-file --transform-interpreter --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func @cse
// CHECK-NEXT:    %[[PRODUCT:.*]] = arith.muli
// CHECK-NEXT:    arith.subi %[[PRODUCT]], %[[PRODUCT]]
func.func @cse(%x: i32, %y: i32) -> i32 {
  %0 = arith.muli %x, %y : i32
  %1 = arith.muli %y, %x : i32
  %2 = arith.subi %0, %1 : i32
  return %2 : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_cse to %f : !transform.any_op
    transform.yield
  }
}

// -----

// It does not fold, and a second run finds nothing.
// CHECK-LABEL: func @dce
// CHECK-NEXT:    arith.constant 0
// CHECK-NEXT:    memref.store
// CHECK-NEXT:    arith.addi
// CHECK-NEXT:    return
func.func @dce(%x: i32, %m: memref<i32>, %c: i1) -> i32 {
  %zero = arith.constant 0 : i32
  %read = memref.load %m[] : memref<i32>
  %choice = scf.if %c -> i32 {
    scf.yield %read : i32
  } else {
    scf.yield %x : i32
  }
  memref.store %x, %m[] : memref<i32>
  %0 = arith.addi %x, %zero : i32
  return %0 : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_dce to %f : !transform.any_op
    transform.apply_dce to %f : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @dce_only_inside_the_target
// CHECK-NEXT:    arith.muli
// CHECK-NEXT:    scf.if
// CHECK-NOT:     arith.addi
// CHECK:         return
func.func @dce_only_inside_the_target(%x: i32, %c: i1) {
  %outer = arith.muli %x, %x : i32
  scf.if %c {
    %inner = arith.addi %outer, %x : i32
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %branch = transform.structured.match ops{["scf.if"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_dce to %branch : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @licm
// CHECK:         arith.muli
// CHECK-NEXT:    scf.for
// CHECK-NEXT:    arith.xori
func.func @licm(%x: i32, %n: index) -> i32 {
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
    transform.apply_licm to %loop : !transform.any_op
    transform.yield
  }
}

// -----

// expected-note @below {{when applied to this op}}
func.func @licm_of_no_loop() {
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{transform applied to the wrong op kind}}
    transform.apply_licm to %f : !transform.any_op
    transform.yield
  }
}

// -----

// expected-note @below {{target payload op}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{cannot apply transform to itself (or one of its ancestors)}}
    transform.apply_cse to %root : !transform.any_op
    transform.yield
  }
}
