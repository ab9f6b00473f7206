// RUN: tensoropt %s --transform-interpreter --test-transform-dialect-erase-schedule | FileCheck %s

// CHECK:      {{\[\[\[}} IR printer: sums ]]]
// CHECK-NEXT: %1 = arith.addi %arg0, %c1_i32 : i32
// CHECK-NEXT: {{\[\[\[}} IR printer: ]]]
// CHECK-NEXT: %0 = scf.if %arg1 -> (i32) {...} else {...}
// CHECK-NEXT: {{\[\[\[}} IR printer: top-level ]]]
// CHECK:      transform.named_sequence

// CHECK:      func.func @printed
// CHECK:      module attributes {transform.with_named_sequence} {
// CHECK-NEXT: }
func.func @printed(%x: i32, %c: i1) -> i32 {
  %one = arith.constant 1 : i32
  %r = scf.if %c -> i32 {
    %sum = arith.addi %x, %one : i32
    scf.yield %sum : i32
  } else {
    scf.yield %x : i32
  }
  return %r : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.print %0 {name = "sums"} : !transform.any_op
    %1 = transform.get_parent_op %0 : (!transform.any_op) -> !transform.any_op
    transform.print %1 {skip_regions} : !transform.any_op
    transform.print
    transform.yield
  }
}
