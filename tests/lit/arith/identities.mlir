// RUN: tensoropt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func @neutral_integers(
// CHECK-NEXT:    return %arg0 :
func.func @neutral_integers(%x: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %ones = arith.constant -1 : i8
  %least = arith.constant -128 : i8
  %0 = arith.addi %zero, %x : i8
  %1 = arith.muli %0, %one : i8
  %2 = arith.floordivsi %1, %one : i8
  %3 = arith.andi %2, %ones : i8
  %4 = arith.shrsi %3, %zero : i8
  %5 = arith.maxsi %4, %least : i8
  return %5 : i8
}

// CHECK-LABEL: func @neutral_on_the_left_stays(
// CHECK-NEXT:    %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT:    %0 = arith.subi %c0_i8, %arg0 : i8
// CHECK-NEXT:    return %0 :
func.func @neutral_on_the_left_stays(%x: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %r = arith.subi %zero, %x : i8
  return %r : i8
}

// CHECK-LABEL: func @absorbing_integers(
// CHECK-NEXT:    %cst = arith.constant dense<0> : vector<2xi8>
// CHECK-NEXT:    %cst_0 = arith.constant dense<-1> : vector<2xi8>
// CHECK-NEXT:    %0 = arith.maxsi %arg0, %cst_0 : vector<2xi8>
// CHECK-NEXT:    return %cst, %cst_0, %0 :
func.func @absorbing_integers(%x: vector<2xi8>) -> (vector<2xi8>, vector<2xi8>, vector<2xi8>) {
  %zero = arith.constant dense<0> : vector<2xi8>
  %ones = arith.constant dense<-1> : vector<2xi8>
  %product = arith.muli %x, %zero : vector<2xi8>
  %or = arith.ori %x, %ones : vector<2xi8>
  %signed_stays = arith.maxsi %x, %ones : vector<2xi8>
  return %product, %or, %signed_stays : vector<2xi8>, vector<2xi8>, vector<2xi8>
}

// CHECK-LABEL: func @remainder_by_one(
// CHECK-NEXT:    %c2_i32 = arith.constant 2 : i32
// CHECK-NEXT:    %c0_i32 = arith.constant 0 : i32
// CHECK-NEXT:    %0 = arith.remui %arg0, %c2_i32 : i32
// CHECK-NEXT:    return %c0_i32, %0 :
func.func @remainder_by_one(%x: i32) -> (i32, i32) {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %zero = arith.remsi %x, %one : i32
  %stays = arith.remui %x, %two : i32
  return %zero, %stays : i32, i32
}

// CHECK-LABEL: func @same_operand_twice(
// CHECK-NEXT:    %c0_i32 = arith.constant 0 : i32
// CHECK-NEXT:    %0 = arith.subf %arg1, %arg1 : f32
// CHECK-NEXT:    return %c0_i32, %c0_i32, %arg0, %arg0, %arg1, %0 :
func.func @same_operand_twice(%x: i32, %f: f32) -> (i32, i32, i32, i32, f32, f32) {
  %difference = arith.subi %x, %x : i32
  %xor = arith.xori %x, %x : i32
  %or = arith.ori %x, %x : i32
  %min = arith.minui %x, %x : i32
  %max = arith.maxnumf %f, %f : f32
  %stays = arith.subf %f, %f : f32
  return %difference, %xor, %or, %min, %max, %stays : i32, i32, i32, i32, f32, f32
}

// CHECK-LABEL: func @no_constant_of_dynamic_shape(
// CHECK-NEXT:    %0 = arith.subi %arg0, %arg0 : tensor<?xi32>
// CHECK-NEXT:    %1 = arith.xori %arg0, %arg0 : tensor<?xi32>
// CHECK-NEXT:    %2 = arith.cmpi eq, %arg0, %arg0 : tensor<?xi32>
// CHECK-NEXT:    %3 = arith.subi %0, %arg0 : tensor<?xi32>
// CHECK-NEXT:    return %1, %2, %3 :
func.func @no_constant_of_dynamic_shape(%x: tensor<?xi32>) -> (tensor<?xi32>, tensor<?xi1>, tensor<?xi32>) {
  %difference = arith.subi %x, %x : tensor<?xi32>
  %xor = arith.xori %x, %x : tensor<?xi32>
  %equal = arith.cmpi eq, %x, %x : tensor<?xi32>
  %negated = arith.subi %difference, %x : tensor<?xi32>
  return %xor, %equal, %negated : tensor<?xi32>, tensor<?xi1>, tensor<?xi32>
}

// CHECK-LABEL: func @inverse_operations(
// CHECK-NEXT:    %0 = arith.subi %arg0, %arg1 : i32
// CHECK-NEXT:    %1 = arith.addi %0, %arg0 : i32
// CHECK-NEXT:    return %arg0, %arg1, %arg0, %1 :
func.func @inverse_operations(%a: i32, %b: i32) -> (i32, i32, i32, i32) {
  %difference = arith.subi %a, %b : i32
  %sum = arith.addi %a, %b : i32
  %xor = arith.xori %a, %b : i32
  %first = arith.addi %b, %difference : i32
  %second = arith.subi %sum, %a : i32
  %third = arith.xori %b, %xor : i32
  %stays = arith.addi %difference, %a : i32
  return %first, %second, %third, %stays : i32, i32, i32, i32
}

// CHECK-LABEL: func @divide_by_factor(
// CHECK-NEXT:    %0 = arith.muli %arg0, %arg1 overflow<nsw> : i32
// CHECK-NEXT:    %1 = arith.divui %0, %arg1 : i32
// CHECK-NEXT:    return %arg0, %1 :
func.func @divide_by_factor(%a: i32, %b: i32) -> (i32, i32) {
  %product = arith.muli %a, %b overflow<nsw> : i32
  %signed = arith.divsi %product, %b : i32
  %unsigned_stays = arith.divui %product, %b : i32
  return %signed, %unsigned_stays : i32, i32
}

// CHECK-LABEL: func @complement(
// CHECK-NEXT:    %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT:    %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT:    %0 = arith.xori %arg0, %c-1_i8 : i8
// CHECK-NEXT:    %1 = arith.andi %arg1, %0 : i8
// CHECK-NEXT:    return %c0_i8, %c-1_i8, %1 :
func.func @complement(%x: i8, %y: i8) -> (i8, i8, i8) {
  %ones = arith.constant -1 : i8
  %not = arith.xori %x, %ones : i8
  %and = arith.andi %x, %not : i8
  %or = arith.ori %not, %x : i8
  %stays = arith.andi %y, %not : i8
  return %and, %or, %stays : i8, i8, i8
}

// CHECK-LABEL: func @and_again(
// CHECK-NEXT:    %0 = arith.andi %arg0, %arg1 : i8
// CHECK-NEXT:    %1 = arith.andi %0, %arg2 : i8
// CHECK-NEXT:    return %0, %1 :
func.func @and_again(%a: i8, %b: i8, %c: i8) -> (i8, i8) {
  %and = arith.andi %a, %b : i8
  %again = arith.andi %b, %and : i8
  %stays = arith.andi %and, %c : i8
  return %again, %stays : i8, i8
}

// CHECK-LABEL: func @extended_identities(
// CHECK-NEXT:    %false = arith.constant false
// CHECK-NEXT:    %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT:    return %arg0, %false, %arg0, %c0_i8, %c0_i8, %c0_i8 :
func.func @extended_identities(%x: i8) -> (i8, i1, i8, i8, i8, i8) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %sum, %carry = arith.addui_extended %zero, %x : i8, i1
  %low, %high = arith.mului_extended %x, %one : i8
  %none, %nothing = arith.mulsi_extended %x, %zero : i8
  return %sum, %carry, %low, %high, %none, %nothing : i8, i1, i8, i8, i8, i8
}

// CHECK-LABEL: func @neutral_floats(
// CHECK-NEXT:    return %arg0 :
func.func @neutral_floats(%x: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %minus_zero = arith.constant -0.0 : f32
  %one = arith.constant 1.0 : f32
  %infinity = arith.constant 0x7F800000 : f32
  %nan = arith.constant 0x7FC00000 : f32
  %0 = arith.addf %x, %minus_zero : f32
  %1 = arith.subf %0, %zero : f32
  %2 = arith.mulf %one, %1 : f32
  %3 = arith.divf %2, %one : f32
  %4 = arith.minimumf %3, %infinity : f32
  %5 = arith.maxnumf %4, %nan : f32
  %6 = arith.negf %5 : f32
  %7 = arith.negf %6 : f32
  return %7 : f32
}

// x may be -0 in the first, and NaN in the second.
// CHECK-LABEL: func @not_neutral_for_every_float(
// CHECK-NEXT:    %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT:    %cst_0 = arith.constant 0x7F800000 : f32
// CHECK-NEXT:    %0 = arith.addf %arg0, %cst : f32
// CHECK-NEXT:    %1 = arith.minnumf %arg0, %cst_0 : f32
// CHECK-NEXT:    return %0, %1 :
func.func @not_neutral_for_every_float(%x: f32) -> (f32, f32) {
  %zero = arith.constant 0.0 : f32
  %infinity = arith.constant 0x7F800000 : f32
  %sum = arith.addf %x, %zero : f32
  %min = arith.minnumf %x, %infinity : f32
  return %sum, %min : f32, f32
}

// CHECK-LABEL: func @float_times_zero(
// CHECK-NEXT:    %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT:    %0 = arith.mulf %arg0, %cst fastmath<nnan> : f32
// CHECK-NEXT:    return %cst, %0 :
func.func @float_times_zero(%x: f32) -> (f32, f32) {
  %zero = arith.constant 0.0 : f32
  %folds = arith.mulf %x, %zero fastmath<nnan,nsz> : f32
  %stays = arith.mulf %x, %zero fastmath<nnan> : f32
  return %folds, %stays : f32, f32
}
