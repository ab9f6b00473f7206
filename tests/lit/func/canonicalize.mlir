// RUN: tensoropt %s --split-input-file --canonicalize | FileCheck %s

func.func private @callee(i32) -> i32

// CHECK-LABEL: func @call_of_constant
// CHECK-NEXT:    %0 = call @callee(%arg0) : (i32) -> i32
// CHECK-NEXT:    return %0
func.func @call_of_constant(%x: i32) -> i32 {
  %f = constant @callee : (i32) -> i32
  %y = call_indirect %f(%x) : (i32) -> i32
  return %y : i32
}

// -----

// CHECK-LABEL: func @call_of_argument_stays
// CHECK-NEXT:    call_indirect %arg0(%arg1)
func.func @call_of_argument_stays(%f: (i32) -> i32, %x: i32) -> i32 {
  %y = call_indirect %f(%x) : (i32) -> i32
  return %y : i32
}
