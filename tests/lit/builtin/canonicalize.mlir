// RUN: tensoropt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func @identity_conversion_cast
// CHECK-NEXT:    return %arg0
func.func @identity_conversion_cast(%x: i32) -> i32 {
  %y = builtin.unrealized_conversion_cast %x : i32 to i32
  return %y : i32
}

// CHECK-LABEL: func @conversion_cast_round_trip
// CHECK-NEXT:    return %arg0
func.func @conversion_cast_round_trip(%x: i64) -> i64 {
  %low, %high = builtin.unrealized_conversion_cast %x : i64 to i32, i32
  %y = builtin.unrealized_conversion_cast %low, %high : i32, i32 to i64
  return %y : i64
}

// CHECK-LABEL: func @swapped_halves_stay
// CHECK-NEXT:    %0:2 = builtin.unrealized_conversion_cast %arg0
// CHECK-NEXT:    %1 = builtin.unrealized_conversion_cast %0#1, %0#0
func.func @swapped_halves_stay(%x: i64) -> i64 {
  %halves:2 = builtin.unrealized_conversion_cast %x : i64 to i32, i32
  %y = builtin.unrealized_conversion_cast %halves#1, %halves#0 : i32, i32 to i64
  return %y : i64
}
