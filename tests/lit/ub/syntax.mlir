// RUN: tensoropt %s --verify-roundtrip | FileCheck %s

// CHECK-LABEL: func @poison(
func.func @poison() {
  // CHECK-NEXT: = ub.poison {note} : tensor<?xf32>
  %r0 = ub.poison {note} : tensor<?xf32>
  // CHECK-NEXT: = ub.poison : i8
  %r1 = ub.poison <#ub.poison> : i8
  return
}

// CHECK-LABEL: func @unreachable(
func.func @unreachable() -> i32 {
  // CHECK-NEXT: ub.unreachable
  ub.unreachable
}
