// RUN: tensoropt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func @compare_with_self(
// CHECK-NEXT:    %true = arith.constant true
// CHECK-NEXT:    %false = arith.constant false
// CHECK-NEXT:    %0 = arith.cmpf oeq, %arg1, %arg1 : f32
// CHECK-NEXT:    return %true, %false, %0 :
func.func @compare_with_self(%x: i32, %f: f32) -> (i1, i1, i1) {
  %true = arith.cmpi uge, %x, %x : i32
  %false = arith.cmpi slt, %x, %x : i32
  %may_be_nan = arith.cmpf oeq, %f, %f : f32
  return %true, %false, %may_be_nan : i1, i1, i1
}

// CHECK-LABEL: func @constant_moves_right(
// CHECK-NEXT:    %c2_i32 = arith.constant 2 : i32
// CHECK-NEXT:    %0 = arith.cmpi sge, %arg0, %c2_i32 : i32
// CHECK-NEXT:    %1 = arith.cmpi ult, %arg0, %c2_i32 : i32
// CHECK-NEXT:    return %0, %1 :
func.func @constant_moves_right(%x: i32) -> (i1, i1) {
  %two = arith.constant 2 : i32
  %0 = arith.cmpi sle, %two, %x : i32
  %1 = arith.cmpi ugt, %two, %x : i32
  return %0, %1 : i1, i1
}

// CHECK-LABEL: func @boolean_is_set(
// CHECK-NEXT:    %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT:    %true = arith.constant true
// CHECK-NEXT:    %0 = arith.extui %arg0 : i1 to i8
// CHECK-NEXT:    %1 = arith.cmpi eq, %0, %c0_i8 : i8
// CHECK-NEXT:    %2 = arith.cmpi ne, %arg0, %true : i1
// CHECK-NEXT:    return %arg0, %arg0, %1, %2 :
func.func @boolean_is_set(%b: i1) -> (i1, i1, i1, i1) {
  %zero = arith.constant 0 : i8
  %true = arith.constant true
  %wide = arith.extui %b : i1 to i8
  %0 = arith.cmpi ne, %wide, %zero : i8
  %1 = arith.cmpi eq, %b, %true : i1
  %clear = arith.cmpi eq, %wide, %zero : i8
  %negated = arith.cmpi ne, %b, %true : i1
  return %0, %1, %clear, %negated : i1, i1, i1, i1
}

// CHECK-LABEL: func @negated_comparison(
// CHECK-NEXT:    %0 = arith.cmpi ult, %arg0, %arg1 : i32
// CHECK-NEXT:    %1 = arith.cmpi uge, %arg0, %arg1 : i32
// CHECK-NEXT:    %2 = arith.xori %0, %arg2 : i1
// CHECK-NEXT:    return %1, %2 :
func.func @negated_comparison(%a: i32, %b: i32, %c: i1) -> (i1, i1) {
  %true = arith.constant true
  %less = arith.cmpi ult, %a, %b : i32
  %r = arith.xori %less, %true : i1
  %stays = arith.xori %less, %c : i1
  return %r, %stays : i1, i1
}

// CHECK-LABEL: func @converted_integer_against_whole_number(
// CHECK-NEXT:    %c4_i8 = arith.constant 4 : i8
// CHECK-NEXT:    %0 = arith.cmpi slt, %arg0, %c4_i8 : i8
// CHECK-NEXT:    %1 = arith.cmpi uge, %arg0, %c4_i8 : i8
// CHECK-NEXT:    return %0, %1 :
func.func @converted_integer_against_whole_number(%x: i8) -> (i1, i1) {
  %four = arith.constant 4.0 : f32
  %signed = arith.sitofp %x : i8 to f32
  %unsigned = arith.uitofp %x : i8 to f32
  %0 = arith.cmpf ult, %signed, %four : f32
  %1 = arith.cmpf oge, %unsigned, %four : f32
  return %0, %1 : i1, i1
}

// CHECK-LABEL: func @converted_integer_against_fraction(
// CHECK-NEXT:    %false = arith.constant false
// CHECK-NEXT:    %c-4_i8 = arith.constant -4 : i8
// CHECK-NEXT:    %c4_i8 = arith.constant 4 : i8
// CHECK-NEXT:    %0 = arith.cmpi sle, %arg0, %c4_i8 : i8
// CHECK-NEXT:    %1 = arith.cmpi sgt, %arg0, %c4_i8 : i8
// CHECK-NEXT:    %2 = arith.cmpi slt, %arg0, %c-4_i8 : i8
// CHECK-NEXT:    %3 = arith.cmpi sge, %arg0, %c-4_i8 : i8
// CHECK-NEXT:    return %0, %1, %2, %3, %false :
func.func @converted_integer_against_fraction(%x: i8) -> (i1, i1, i1, i1, i1) {
  %above = arith.constant 4.5 : f32
  %below = arith.constant -4.5 : f32
  %f = arith.sitofp %x : i8 to f32
  %0 = arith.cmpf olt, %f, %above : f32
  %1 = arith.cmpf oge, %f, %above : f32
  %2 = arith.cmpf ole, %f, %below : f32
  %3 = arith.cmpf ogt, %f, %below : f32
  %never = arith.cmpf oeq, %f, %above : f32
  return %0, %1, %2, %3, %never : i1, i1, i1, i1, i1
}

// CHECK-LABEL: func @converted_integer_out_of_range(
// CHECK-NEXT:    %true = arith.constant true
// CHECK-NEXT:    %false = arith.constant false
// CHECK-NEXT:    return %true, %false, %true :
func.func @converted_integer_out_of_range(%x: i8) -> (i1, i1, i1) {
  %large = arith.constant 256.0 : f32
  %negative = arith.constant -0.5 : f32
  %f = arith.uitofp %x : i8 to f32
  %always = arith.cmpf olt, %f, %large : f32
  %never = arith.cmpf ole, %f, %negative : f32
  %ordered = arith.cmpf ord, %f, %large : f32
  return %always, %never, %ordered : i1, i1, i1
}

// CHECK-LABEL: func @converted_integer_near_rounding_stays(
// CHECK-NEXT:    %cst = arith.constant 0x4B800000 : f32
// CHECK-NEXT:    %0 = arith.sitofp %arg0 : i32 to f32
// CHECK-NEXT:    %1 = arith.cmpf oeq, %0, %cst : f32
// CHECK-NEXT:    return %1 :
func.func @converted_integer_near_rounding_stays(%x: i32) -> i1 {
  %bound = arith.constant 16777216.0 : f32
  %f = arith.sitofp %x : i32 to f32
  %r = arith.cmpf oeq, %f, %bound : f32
  return %r : i1
}

// CHECK-LABEL: func @converted_integer_that_may_be_nan_stays(
// CHECK-NEXT:    %cst = arith.constant 1.000000e+00 : f8E4M3FN
// CHECK-NEXT:    %0 = arith.sitofp %arg0 : i32 to f8E4M3FN
// CHECK-NEXT:    %1 = arith.cmpf ogt, %0, %cst : f8E4M3FN
// CHECK-NEXT:    return %1 :
func.func @converted_integer_that_may_be_nan_stays(%x: i32) -> i1 {
  %one = arith.constant 1.0 : f8E4M3FN
  %f = arith.sitofp %x : i32 to f8E4M3FN
  %r = arith.cmpf ogt, %f, %one : f8E4M3FN
  return %r : i1
}

// CHECK-LABEL: func @trivial_selects(
// CHECK-NEXT:    %0 = arith.select %arg0, %arg1, %arg2 : f32
// CHECK-NEXT:    return %arg1, %arg1, %arg2, %arg0, %0 :
func.func @trivial_selects(%c: i1, %x: f32, %y: f32) -> (f32, f32, f32, i1, f32) {
  %true = arith.constant true
  %false = arith.constant false
  %same = arith.select %c, %x, %x : f32
  %first = arith.select %true, %x, %y : f32
  %second = arith.select %false, %x, %y : f32
  %condition = arith.select %c, %true, %false : i1
  %stays = arith.select %c, %x, %y : f32
  return %same, %first, %second, %condition, %stays : f32, f32, f32, i1, f32
}

// CHECK-LABEL: func @select_on_equality(
// CHECK-NEXT:    %0 = arith.cmpi slt, %arg0, %arg1 : i32
// CHECK-NEXT:    %1 = arith.select %0, %arg0, %arg1 : i32
// CHECK-NEXT:    return %arg1, %arg0, %1 :
func.func @select_on_equality(%x: i32, %y: i32) -> (i32, i32, i32) {
  %equal = arith.cmpi eq, %x, %y : i32
  %unequal = arith.cmpi ne, %y, %x : i32
  %less = arith.cmpi slt, %x, %y : i32
  %0 = arith.select %equal, %x, %y : i32
  %1 = arith.select %unequal, %x, %y : i32
  %stays = arith.select %less, %x, %y : i32
  return %0, %1, %stays : i32, i32, i32
}

// CHECK-LABEL: func @select_by_mask(
// CHECK-NEXT:    %cst = arith.constant dense<[true, false]> : vector<2xi1>
// CHECK-NEXT:    %cst_0 = arith.constant dense<9.000000e+00> : vector<2xf32>
// CHECK-NEXT:    %cst_1 = arith.constant dense<[1.000000e+00, 9.000000e+00]> : vector<2xf32>
// CHECK-NEXT:    %0 = arith.select %cst, %arg0, %cst_0 : vector<2xi1>, vector<2xf32>
// CHECK-NEXT:    return %cst_1, %0 :
func.func @select_by_mask(%x: vector<2xf32>) -> (vector<2xf32>, vector<2xf32>) {
  %mask = arith.constant dense<[true, false]> : vector<2xi1>
  %a = arith.constant dense<[1.0, 2.0]> : vector<2xf32>
  %b = arith.constant dense<9.0> : vector<2xf32>
  %r = arith.select %mask, %a, %b : vector<2xi1>, vector<2xf32>
  %stays = arith.select %mask, %x, %b : vector<2xi1>, vector<2xf32>
  return %r, %stays : vector<2xf32>, vector<2xf32>
}

// CHECK-LABEL: func @nested_selects(
// CHECK-NEXT:    %0 = arith.select %arg0, %arg2, %arg3 : i32
// CHECK-NEXT:    %1 = arith.select %arg0, %arg2, %arg4 : i32
// CHECK-NEXT:    %2 = arith.select %arg0, %arg4, %arg3 : i32
// CHECK-NEXT:    %3 = arith.select %arg1, %0, %arg4 : i32
// CHECK-NEXT:    return %1, %2, %3 :
func.func @nested_selects(%c: i1, %d: i1, %x: i32, %y: i32, %z: i32) -> (i32, i32, i32) {
  %inner = arith.select %c, %x, %y : i32
  %0 = arith.select %c, %inner, %z : i32
  %1 = arith.select %c, %z, %inner : i32
  %stays = arith.select %d, %inner, %z : i32
  return %0, %1, %stays : i32, i32, i32
}

// CHECK-LABEL: func @select_on_negation(
// CHECK-NEXT:    %0 = arith.xori %arg0, %arg1 : i1
// CHECK-NEXT:    %1 = arith.select %arg0, %arg3, %arg2 : i32
// CHECK-NEXT:    %2 = arith.select %0, %arg2, %arg3 : i32
// CHECK-NEXT:    return %1, %2 :
func.func @select_on_negation(%c: i1, %d: i1, %x: i32, %y: i32) -> (i32, i32) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  %xor = arith.xori %c, %d : i1
  %r = arith.select %not, %x, %y : i32
  %stays = arith.select %xor, %x, %y : i32
  return %r, %stays : i32, i32
}

// CHECK-LABEL: func @select_zero_or_one(
// CHECK-NEXT:    %c0_i32 = arith.constant 0 : i32
// CHECK-NEXT:    %c2_i32 = arith.constant 2 : i32
// CHECK-NEXT:    %true = arith.constant true
// CHECK-NEXT:    %0 = arith.xori %arg0, %true : i1
// CHECK-NEXT:    %1 = arith.extui %arg0 : i1 to i32
// CHECK-NEXT:    %2 = arith.xori %arg0, %true : i1
// CHECK-NEXT:    %3 = arith.extui %2 : i1 to i32
// CHECK-NEXT:    %4 = arith.select %arg0, %c2_i32, %c0_i32 : i32
// CHECK-NEXT:    return %0, %1, %3, %4 :
func.func @select_zero_or_one(%c: i1) -> (i1, i32, i32, i32) {
  %true = arith.constant true
  %false = arith.constant false
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %not = arith.select %c, %false, %true : i1
  %0 = arith.select %c, %one, %zero : i32
  %1 = arith.select %c, %zero, %one : i32
  %stays = arith.select %c, %two, %zero : i32
  return %not, %0, %1, %stays : i1, i32, i32, i32
}
