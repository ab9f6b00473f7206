// RUN: tensoropt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func @bit_counts(
// CHECK-NEXT:    %cst = arith.constant dense<[0, 12, -128]> : vector<3xi8>
// CHECK-NEXT:    %cst_0 = arith.constant dense<[8, 4, 0]> : vector<3xi8>
// CHECK-NEXT:    %cst_1 = arith.constant dense<[8, 2, 7]> : vector<3xi8>
// CHECK-NEXT:    %cst_2 = arith.constant dense<[0, 2, 1]> : vector<3xi8>
// CHECK-NEXT:    return %cst, %cst_0, %cst_1, %cst_2 :
func.func @bit_counts() -> (vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>) {
  %a = arith.constant dense<[0, 12, -128]> : vector<3xi8>
  %absolute = math.absi %a : vector<3xi8>
  %leading = math.ctlz %a : vector<3xi8>
  %trailing = math.cttz %a : vector<3xi8>
  %ones = math.ctpop %a : vector<3xi8>
  return %absolute, %leading, %trailing, %ones : vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>
}

// CHECK-LABEL: func @integer_powers(
// CHECK-NEXT:    %cst = arith.constant dense<[-13, -1, 0, 1]> : vector<4xi8>
// CHECK-NEXT:    return %cst :
func.func @integer_powers() -> vector<4xi8> {
  %base = arith.constant dense<[3, -1, 2, 0]> : vector<4xi8>
  %exponent = arith.constant dense<[5, -3, -1, 0]> : vector<4xi8>
  %r = math.ipowi %base, %exponent : vector<4xi8>
  return %r : vector<4xi8>
}

// CHECK-LABEL: func @zero_to_a_negative_power_stays(
// CHECK-NEXT:    %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT:    %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT:    %0 = math.ipowi %c0_i8, %c-1_i8 : i8
// CHECK-NEXT:    return %0 :
func.func @zero_to_a_negative_power_stays() -> i8 {
  %zero = arith.constant 0 : i8
  %minus_one = arith.constant -1 : i8
  %r = math.ipowi %zero, %minus_one : i8
  return %r : i8
}

// CHECK-LABEL: func @signs(
// CHECK-NEXT:    %cst = arith.constant 0x7E01 : f16
// CHECK-NEXT:    %cst_0 = arith.constant -2.000000e+00 : f16
// CHECK-NEXT:    return %cst, %cst_0 :
func.func @signs() -> (f16, f16) {
  %nan = arith.constant 0xFE01 : f16
  %two = arith.constant 2.0 : f16
  %absolute = math.absf %nan : f16
  %signed = math.copysign %two, %nan : f16
  return %absolute, %signed : f16, f16
}

// CHECK-LABEL: func @rounding(
// CHECK-NEXT:    %cst = arith.constant dense<[-0.000000e+00, 3.000000e+00]> : vector<2xf32>
// CHECK-NEXT:    %cst_0 = arith.constant dense<[-1.000000e+00, 2.000000e+00]> : vector<2xf32>
// CHECK-NEXT:    %cst_1 = arith.constant dense<[-1.000000e+00, 3.000000e+00]> : vector<2xf32>
// CHECK-NEXT:    %cst_2 = arith.constant dense<[-0.000000e+00, 2.000000e+00]> : vector<2xf32>
// CHECK-NEXT:    return %cst, %cst_0, %cst_1, %cst_2, %cst_2 :
func.func @rounding() -> (vector<2xf32>, vector<2xf32>, vector<2xf32>, vector<2xf32>, vector<2xf32>) {
  %a = arith.constant dense<[-0.5, 2.5]> : vector<2xf32>
  %ceil = math.ceil %a : vector<2xf32>
  %floor = math.floor %a : vector<2xf32>
  %away = math.round %a : vector<2xf32>
  %even = math.roundeven %a : vector<2xf32>
  %trunc = math.trunc %a : vector<2xf32>
  return %ceil, %floor, %away, %even, %trunc : vector<2xf32>, vector<2xf32>, vector<2xf32>, vector<2xf32>, vector<2xf32>
}

// CHECK-LABEL: func @rounding_in_a_type_of_small_range(
// CHECK-NEXT:    %cst = arith.constant 2.000000e+00 : f8E3M4
// CHECK-NEXT:    return %cst :
func.func @rounding_in_a_type_of_small_range() -> f8E3M4 {
  %a = arith.constant 1.5 : f8E3M4
  %r = math.ceil %a : f8E3M4
  return %r : f8E3M4
}

// CHECK-LABEL: func @classes(
// CHECK-NEXT:    %true = arith.constant true
// CHECK-NEXT:    %false = arith.constant false
// CHECK-NEXT:    %0 = math.isnan %arg0 : f32
// CHECK-NEXT:    return %true, %false, %false, %false, %0 :
func.func @classes(%x: f32) -> (i1, i1, i1, i1, i1) {
  %subnormal = arith.constant 0x00000001 : f32
  %finite = math.isfinite %subnormal : f32
  %normal = math.isnormal %subnormal : f32
  %nan = math.isnan %subnormal : f32
  %infinite = math.isinf %subnormal : f32
  %stays = math.isnan %x : f32
  return %finite, %normal, %nan, %infinite, %stays : i1, i1, i1, i1, i1
}

// CHECK-LABEL: func @library_functions(
// CHECK-NEXT:    %cst = arith.constant 1.41421354 : f32
// CHECK-NEXT:    %cst_0 = arith.constant 7.3890562 : f32
// CHECK-NEXT:    %cst_1 = arith.constant 1.000000e+10 : f64
// CHECK-NEXT:    %cst_2 = arith.constant 1.000000e+01 : f64
// CHECK-NEXT:    return %cst, %cst_0, %cst_1, %cst_2 :
func.func @library_functions() -> (f32, f32, f64, f64) {
  %two = arith.constant 2.0 : f32
  %ten = arith.constant 10.0 : f64
  %root = math.sqrt %two : f32
  %exp = math.exp %two : f32
  %power = math.powf %ten, %ten : f64
  %log = math.log10 %power : f64
  return %root, %exp, %power, %log : f32, f32, f64, f64
}

// CHECK-LABEL: func @angle_of_the_origin(
// CHECK-NEXT:    %cst = arith.constant 3.14159274 : f32
// CHECK-NEXT:    return %cst :
func.func @angle_of_the_origin() -> f32 {
  %zero = arith.constant 0.0 : f32
  %minus_zero = arith.constant -0.0 : f32
  %r = math.atan2 %zero, %minus_zero : f32
  return %r : f32
}

// CHECK-LABEL: func @edge_of_the_domain(
// CHECK-NEXT:    %cst = arith.constant -1.000000e+00 : f32
// CHECK-NEXT:    %cst_0 = arith.constant -2.000000e+00 : f32
// CHECK-NEXT:    %cst_1 = arith.constant 0xFF800000 : f32
// CHECK-NEXT:    %0 = math.sqrt %cst : f32
// CHECK-NEXT:    %1 = math.log1p %cst_0 : f32
// CHECK-NEXT:    return %cst_1, %cst_1, %0, %1 :
func.func @edge_of_the_domain() -> (f32, f32, f32, f32) {
  %zero = arith.constant 0.0 : f32
  %minus_one = arith.constant -1.0 : f32
  %minus_two = arith.constant -2.0 : f32
  %log = math.log %zero : f32
  %log1p = math.log1p %minus_one : f32
  %root_stays = math.sqrt %minus_one : f32
  %log1p_stays = math.log1p %minus_two : f32
  return %log, %log1p, %root_stays, %log1p_stays : f32, f32, f32, f32
}

// CHECK-LABEL: func @other_types_stay(
// CHECK-NEXT:    %cst = arith.constant 2.000000e+00 : bf16
// CHECK-NEXT:    %0 = math.exp %cst : bf16
// CHECK-NEXT:    return %0 :
func.func @other_types_stay() -> bf16 {
  %two = arith.constant 2.0 : bf16
  %r = math.exp %two : bf16
  return %r : bf16
}
