// RUN: tensoropt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func @poison_spreads(
// CHECK-NEXT:    %0 = ub.poison : f16
// CHECK-NEXT:    return %0 :
func.func @poison_spreads(%x: i32) -> f16 {
  %poison = ub.poison : i32
  %sum = arith.addi %poison, %x : i32
  %float = arith.sitofp %sum : i32 to f16
  %r = math.exp %float : f16
  return %r : f16
}

// CHECK-LABEL: func @poison_times_zero(
// CHECK-NEXT:    %c0_i32 = arith.constant 0 : i32
// CHECK-NEXT:    return %c0_i32 :
func.func @poison_times_zero() -> i32 {
  %poison = ub.poison : i32
  %zero = arith.constant 0 : i32
  %r = arith.muli %poison, %zero : i32
  return %r : i32
}

// CHECK-LABEL: func @select_avoids_poison(
// CHECK-NEXT:    return %arg1, %arg2 :
func.func @select_avoids_poison(%c: i1, %x: i32, %y: i32) -> (i32, i32) {
  %poison = ub.poison : i32
  %0 = arith.select %c, %poison, %x : i32
  %1 = arith.select %c, %y, %poison : i32
  return %0, %1 : i32, i32
}

// CHECK-LABEL: func @poison_condition_stays(
// CHECK-NEXT:    %0 = ub.poison : i1
// CHECK-NEXT:    %1 = arith.select %0, %arg0, %arg1 : i32
// CHECK-NEXT:    return %1 :
func.func @poison_condition_stays(%x: i32, %y: i32) -> i32 {
  %poison = ub.poison : i1
  %r = arith.select %poison, %x, %y : i32
  return %r : i32
}

// CHECK-LABEL: func @one_poison_of_each_type(
// CHECK-NEXT:    %0 = ub.poison : i32
// CHECK-NEXT:    %1 = ub.poison : tensor<?xf32>
// CHECK-NEXT:    return %0, %0, %1 :
func.func @one_poison_of_each_type() -> (i32, i32, tensor<?xf32>) {
  %a = ub.poison : i32
  %b = ub.poison : i32
  %c = ub.poison : tensor<?xf32>
  return %a, %b, %c : i32, i32, tensor<?xf32>
}
