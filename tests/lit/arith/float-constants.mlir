// RUN: tensoropt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func @rounds_to_even_in_each_type(
// CHECK-NEXT:    %cst = arith.constant 2.048000e+03 : f16
// CHECK-NEXT:    %cst_0 = arith.constant 3.339840e-01 : bf16
// CHECK-NEXT:    %cst_1 = arith.constant 2.250000e+00 : f8E4M3FN
// CHECK-NEXT:    return %cst, %cst_0, %cst_1 :
func.func @rounds_to_even_in_each_type() -> (f16, bf16, f8E4M3FN) {
  %a = arith.constant 2048.0 : f16
  %one = arith.constant 1.0 : f16
  %tie = arith.addf %a, %one : f16
  %b = arith.constant 1.0 : bf16
  %three = arith.constant 3.0 : bf16
  %third = arith.divf %b, %three : bf16
  %c = arith.constant 1.5 : f8E4M3FN
  %square = arith.mulf %c, %c : f8E4M3FN
  return %tie, %third, %square : f16, bf16, f8E4M3FN
}

// CHECK-LABEL: func @signed_zeros(
// CHECK-NEXT:    %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT:    %cst_0 = arith.constant -0.000000e+00 : f32
// CHECK-NEXT:    %cst_1 = arith.constant 0xFF800000 : f32
// CHECK-NEXT:    return %cst, %cst_0, %cst_1, %cst, %cst_0 :
func.func @signed_zeros() -> (f32, f32, f32, f32, f32) {
  %zero = arith.constant 0.0 : f32
  %minus = arith.negf %zero : f32
  %two = arith.constant 2.0 : f32
  %difference = arith.subf %two, %two : f32
  %product = arith.mulf %minus, %two : f32
  %quotient = arith.divf %two, %minus : f32
  %greater = arith.maximumf %minus, %zero : f32
  %lesser = arith.minnumf %zero, %minus : f32
  return %difference, %product, %quotient, %greater, %lesser : f32, f32, f32, f32, f32
}

// A NaN keeps its sign and payload, and becomes quiet.
// CHECK-LABEL: func @nan_payloads(
// CHECK-NEXT:    %cst = arith.constant 0xFFC00123 : f32
// CHECK-NEXT:    %cst_0 = arith.constant 0x7FC00000 : f32
// CHECK-NEXT:    return %cst, %cst_0 :
func.func @nan_payloads() -> (f32, f32) {
  %signaling = arith.constant 0xFF800123 : f32
  %infinity = arith.constant 0x7F800000 : f32
  %two = arith.constant 2.0 : f32
  %passed = arith.subf %two, %signaling : f32
  %invalid = arith.subf %infinity, %infinity : f32
  return %passed, %invalid : f32, f32
}

// CHECK-LABEL: func @extrema_of_nan(
// CHECK-NEXT:    %cst = arith.constant 0x7FC00001 : f32
// CHECK-NEXT:    %cst_0 = arith.constant 2.000000e+00 : f32
// CHECK-NEXT:    return %cst, %cst_0 :
func.func @extrema_of_nan() -> (f32, f32) {
  %nan = arith.constant 0x7FC00001 : f32
  %two = arith.constant 2.0 : f32
  %nan_wins = arith.minimumf %nan, %two : f32
  %number_wins = arith.maxnumf %nan, %two : f32
  return %nan_wins, %number_wins : f32, f32
}

// CHECK-LABEL: func @remainder_has_the_sign_of_the_dividend(
// CHECK-NEXT:    %cst = arith.constant dense<[-1.500000e+00, 1.500000e+00, -0.000000e+00]> : vector<3xf64>
// CHECK-NEXT:    return %cst :
func.func @remainder_has_the_sign_of_the_dividend() -> vector<3xf64> {
  %a = arith.constant dense<[-7.5, 7.5, -4.0]> : vector<3xf64>
  %b = arith.constant dense<[2.0, -2.0, 2.0]> : vector<3xf64>
  %r = arith.remf %a, %b : vector<3xf64>
  return %r : vector<3xf64>
}

// CHECK-LABEL: func @overflow_without_infinity(
// CHECK-NEXT:    %cst = arith.constant 0x7F : f8E4M3FN
// CHECK-NEXT:    %cst_0 = arith.constant 6.000000e+00 : f4E2M1FN
// CHECK-NEXT:    return %cst, %cst_0 :
func.func @overflow_without_infinity() -> (f8E4M3FN, f4E2M1FN) {
  %a = arith.constant 448.0 : f8E4M3FN
  %nan = arith.addf %a, %a : f8E4M3FN
  %b = arith.constant 6.0 : f4E2M1FN
  %saturated = arith.addf %b, %b : f4E2M1FN
  return %nan, %saturated : f8E4M3FN, f4E2M1FN
}

// CHECK-LABEL: func @powers_of_two_have_no_sign(
// CHECK-NEXT:    %cst = arith.constant 1.000000e+00 : f8E8M0FNU
// CHECK-NEXT:    %cst_0 = arith.constant 2.000000e+00 : f8E8M0FNU
// CHECK-NEXT:    %0 = arith.subf %cst, %cst_0 : f8E8M0FNU
// CHECK-NEXT:    %1 = arith.negf %cst : f8E8M0FNU
// CHECK-NEXT:    return %cst, %0, %1 :
func.func @powers_of_two_have_no_sign() -> (f8E8M0FNU, f8E8M0FNU, f8E8M0FNU) {
  %one = arith.constant 1.0 : f8E8M0FNU
  %two = arith.constant 2.0 : f8E8M0FNU
  %positive = arith.subf %two, %one : f8E8M0FNU
  %negative = arith.subf %one, %two : f8E8M0FNU
  %negated = arith.negf %one : f8E8M0FNU
  return %positive, %negative, %negated : f8E8M0FNU, f8E8M0FNU, f8E8M0FNU
}

// CHECK-LABEL: func @zero_becomes_the_least_power_of_two(
// CHECK-NEXT:    %cst = arith.constant 5.877470e-39 : f8E8M0FNU
// CHECK-NEXT:    return %cst :
func.func @zero_becomes_the_least_power_of_two() -> f8E8M0FNU {
  %zero = arith.constant 0.0 : f32
  %r = arith.truncf %zero : f32 to f8E8M0FNU
  return %r : f8E8M0FNU
}

// CHECK-LABEL: func @finite_only_type_has_no_result(
// CHECK-NEXT:    %cst = arith.constant 0x7F800000 : f32
// CHECK-NEXT:    %cst_0 = arith.constant 0.000000e+00 : f4E2M1FN
// CHECK-NEXT:    %0 = arith.divf %cst_0, %cst_0 : f4E2M1FN
// CHECK-NEXT:    %1 = arith.truncf %cst : f32 to f4E2M1FN
// CHECK-NEXT:    return %0, %1 :
func.func @finite_only_type_has_no_result() -> (f4E2M1FN, f4E2M1FN) {
  %zero = arith.constant 0.0 : f4E2M1FN
  %quotient = arith.divf %zero, %zero : f4E2M1FN
  %infinity = arith.constant 0x7F800000 : f32
  %narrow = arith.truncf %infinity : f32 to f4E2M1FN
  return %quotient, %narrow : f4E2M1FN, f4E2M1FN
}

// CHECK-LABEL: func @exact_conversions(
// CHECK-NEXT:    %cst = arith.constant 1.500000e+00 : f8E5M2
// CHECK-NEXT:    %cst_0 = arith.constant 0x7FC02000 : f32
// CHECK-NEXT:    return %cst, %cst_0 :
func.func @exact_conversions() -> (f8E5M2, f32) {
  %a = arith.constant 1.5 : f32
  %nan = arith.constant 0x7E01 : f16
  %narrow = arith.truncf %a downward : f32 to f8E5M2
  %wide = arith.extf %nan : f16 to f32
  return %narrow, %wide : f8E5M2, f32
}

// CHECK-LABEL: func @inexact_conversions_stay(
// CHECK-NEXT:    %cst = arith.constant 1.000000e-01 : f32
// CHECK-NEXT:    %cst_0 = arith.constant -0.000000e+00 : f32
// CHECK-NEXT:    %0 = arith.truncf %cst : f32 to f16
// CHECK-NEXT:    %1 = arith.truncf %cst_0 : f32 to f8E4M3FNUZ
// CHECK-NEXT:    return %0, %1 :
func.func @inexact_conversions_stay() -> (f16, f8E4M3FNUZ) {
  %a = arith.constant 0.1 : f32
  %minus_zero = arith.constant -0.0 : f32
  %rounded = arith.truncf %a : f32 to f16
  %unsigned = arith.truncf %minus_zero : f32 to f8E4M3FNUZ
  return %rounded, %unsigned : f16, f8E4M3FNUZ
}

// Going through f64 would round the first one twice.
// CHECK-LABEL: func @integers_to_floats(
// CHECK-NEXT:    %c1509949441_i32 = arith.constant 1509949441 : i32
// CHECK-NEXT:    %cst = arith.constant 2.550000e+02 : f16
// CHECK-NEXT:    return %c1509949441_i32, %cst :
func.func @integers_to_floats() -> (i32, f16) {
  %a = arith.constant 9007199791611905 : i64
  %b = arith.constant -1 : i8
  %once = arith.sitofp %a : i64 to f32
  %bits = arith.bitcast %once : f32 to i32
  %unsigned = arith.uitofp %b : i8 to f16
  return %bits, %unsigned : i32, f16
}

// CHECK-LABEL: func @floats_to_integers(
// CHECK-NEXT:    %cst = arith.constant -1.289000e+02 : f32
// CHECK-NEXT:    %c-128_i8 = arith.constant -128 : i8
// CHECK-NEXT:    %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT:    %0 = arith.fptoui %cst : f32 to i8
// CHECK-NEXT:    return %c-128_i8, %c0_i8, %0 :
func.func @floats_to_integers() -> (i8, i8, i8) {
  %a = arith.constant -128.9 : f32
  %b = arith.constant -0.9 : f32
  %signed = arith.fptosi %a : f32 to i8
  %unsigned = arith.fptoui %b : f32 to i8
  %out_of_range = arith.fptoui %a : f32 to i8
  return %signed, %unsigned, %out_of_range : i8, i8, i8
}

// CHECK-LABEL: func @dense_bitcast(
// CHECK-NEXT:    %cst = arith.constant dense<[15360, -16384]> : tensor<2xi16>
// CHECK-NEXT:    return %cst :
func.func @dense_bitcast() -> tensor<2xi16> {
  %a = arith.constant dense<[1.0, -2.0]> : tensor<2xf16>
  %r = arith.bitcast %a : tensor<2xf16> to tensor<2xi16>
  return %r : tensor<2xi16>
}

// CHECK-LABEL: func @comparisons(
// CHECK-NEXT:    %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT:    %true = arith.constant true
// CHECK-NEXT:    %false = arith.constant false
// CHECK-NEXT:    %0 = arith.cmpf oeq, %arg0, %cst : f32
// CHECK-NEXT:    return %true, %false, %true, %0 :
func.func @comparisons(%x: f32) -> (i1, i1, i1, i1) {
  %zero = arith.constant 0.0 : f32
  %minus_zero = arith.constant -0.0 : f32
  %nan = arith.constant 0x7FC00000 : f32
  %equal = arith.cmpf oeq, %zero, %minus_zero : f32
  %ordered = arith.cmpf one, %x, %nan : f32
  %unordered = arith.cmpf ult, %nan, %x : f32
  %unknown = arith.cmpf oeq, %x, %zero : f32
  return %equal, %ordered, %unordered, %unknown : i1, i1, i1, i1
}
