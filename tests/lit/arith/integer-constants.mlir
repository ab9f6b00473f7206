// RUN: tensoropt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func @wrapping(
// CHECK-NEXT:    %c-56_i8 = arith.constant -56 : i8
// CHECK-NEXT:    %c56_i8 = arith.constant 56 : i8
// CHECK-NEXT:    %c16_i8 = arith.constant 16 : i8
// CHECK-NEXT:    return %c-56_i8, %c56_i8, %c16_i8 :
func.func @wrapping() -> (i8, i8, i8) {
  %a = arith.constant 100 : i8
  %b = arith.constant -100 : i8
  %sum = arith.addi %a, %a : i8
  %difference = arith.subi %b, %a : i8
  %product = arith.muli %a, %a : i8
  return %sum, %difference, %product : i8, i8, i8
}

// CHECK-LABEL: func @wider_than_a_word(
// CHECK-NEXT:    %c36893488147419103233_i100 = arith.constant 36893488147419103233 : i100
// CHECK-NEXT:    return %c36893488147419103233_i100 :
func.func @wider_than_a_word() -> i100 {
  %a = arith.constant 18446744073709551617 : i100
  %square = arith.muli %a, %a : i100
  return %square : i100
}

// CHECK-LABEL: func @signed_division(
// CHECK-NEXT:    %c-3_i32 = arith.constant -3 : i32
// CHECK-NEXT:    %c-4_i32 = arith.constant -4 : i32
// CHECK-NEXT:    %c0_i32 = arith.constant 0 : i32
// CHECK-NEXT:    %c-1_i32 = arith.constant -1 : i32
// CHECK-NEXT:    return %c-3_i32, %c-4_i32, %c0_i32, %c-1_i32 :
func.func @signed_division() -> (i32, i32, i32, i32) {
  %a = arith.constant -7 : i32
  %b = arith.constant 2 : i32
  %truncated = arith.divsi %a, %b : i32
  %floor = arith.floordivsi %a, %b : i32
  %ceil = arith.ceildivsi %b, %a : i32
  %remainder = arith.remsi %a, %b : i32
  return %truncated, %floor, %ceil, %remainder : i32, i32, i32, i32
}

// CHECK-LABEL: func @unsigned_division(
// CHECK-NEXT:    %c62_i8 = arith.constant 62 : i8
// CHECK-NEXT:    %c63_i8 = arith.constant 63 : i8
// CHECK-NEXT:    %c1_i8 = arith.constant 1 : i8
// CHECK-NEXT:    return %c62_i8, %c63_i8, %c1_i8 :
func.func @unsigned_division() -> (i8, i8, i8) {
  %a = arith.constant -7 : i8
  %b = arith.constant 4 : i8
  %floor = arith.divui %a, %b : i8
  %ceil = arith.ceildivui %a, %b : i8
  %remainder = arith.remui %a, %b : i8
  return %floor, %ceil, %remainder : i8, i8, i8
}

// CHECK-LABEL: func @undefined_division_stays(
// CHECK-NEXT:    %c-128_i8 = arith.constant -128 : i8
// CHECK-NEXT:    %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT:    %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT:    %0 = arith.divsi %c-128_i8, %c-1_i8 : i8
// CHECK-NEXT:    %1 = arith.divui %c-128_i8, %c0_i8 : i8
// CHECK-NEXT:    %2 = arith.remsi %c-128_i8, %c0_i8 : i8
// CHECK-NEXT:    return %0, %1, %2 :
func.func @undefined_division_stays() -> (i8, i8, i8) {
  %least = arith.constant -128 : i8
  %minus_one = arith.constant -1 : i8
  %zero = arith.constant 0 : i8
  %overflow = arith.divsi %least, %minus_one : i8
  %quotient = arith.divui %least, %zero : i8
  %remainder = arith.remsi %least, %zero : i8
  return %overflow, %quotient, %remainder : i8, i8, i8
}

// CHECK-LABEL: func @one_zero_divisor_stays(
// CHECK-NEXT:    %cst = arith.constant dense<6> : vector<2xi8>
// CHECK-NEXT:    %cst_0 = arith.constant dense<[0, 3]> : vector<2xi8>
// CHECK-NEXT:    %0 = arith.floordivsi %cst, %cst_0 : vector<2xi8>
// CHECK-NEXT:    return %0 :
func.func @one_zero_divisor_stays() -> vector<2xi8> {
  %a = arith.constant dense<6> : vector<2xi8>
  %b = arith.constant dense<[0, 3]> : vector<2xi8>
  %r = arith.floordivsi %a, %b : vector<2xi8>
  return %r : vector<2xi8>
}

// CHECK-LABEL: func @bitwise_and_extrema(
// CHECK-NEXT:    %c4_i8 = arith.constant 4 : i8
// CHECK-NEXT:    %c-2_i8 = arith.constant -2 : i8
// CHECK-NEXT:    %c-6_i8 = arith.constant -6 : i8
// CHECK-NEXT:    %c6_i8 = arith.constant 6 : i8
// CHECK-NEXT:    %c-4_i8 = arith.constant -4 : i8
// CHECK-NEXT:    return %c4_i8, %c-2_i8, %c-6_i8, %c6_i8, %c-4_i8, %c-4_i8, %c6_i8 :
func.func @bitwise_and_extrema() -> (i8, i8, i8, i8, i8, i8, i8) {
  %a = arith.constant -4 : i8
  %b = arith.constant 6 : i8
  %and = arith.andi %a, %b : i8
  %or = arith.ori %a, %b : i8
  %xor = arith.xori %a, %b : i8
  %maxs = arith.maxsi %a, %b : i8
  %maxu = arith.maxui %a, %b : i8
  %mins = arith.minsi %a, %b : i8
  %minu = arith.minui %a, %b : i8
  return %and, %or, %xor, %maxs, %maxu, %mins, %minu : i8, i8, i8, i8, i8, i8, i8
}

// CHECK-LABEL: func @shifts(
// CHECK-NEXT:    %c-100_i8 = arith.constant -100 : i8
// CHECK-NEXT:    %c8_i8 = arith.constant 8 : i8
// CHECK-NEXT:    %c112_i8 = arith.constant 112 : i8
// CHECK-NEXT:    %c39_i8 = arith.constant 39 : i8
// CHECK-NEXT:    %c-25_i8 = arith.constant -25 : i8
// CHECK-NEXT:    %0 = arith.shli %c-100_i8, %c8_i8 : i8
// CHECK-NEXT:    return %c112_i8, %c39_i8, %c-25_i8, %0 :
func.func @shifts() -> (i8, i8, i8, i8) {
  %a = arith.constant -100 : i8
  %two = arith.constant 2 : i8
  %width = arith.constant 8 : i8
  %left = arith.shli %a, %two : i8
  %logical = arith.shrui %a, %two : i8
  %arithmetic = arith.shrsi %a, %two : i8
  %too_far = arith.shli %a, %width : i8
  return %left, %logical, %arithmetic, %too_far : i8, i8, i8, i8
}

// CHECK-LABEL: func @extended(
// CHECK-NEXT:    %c20_i8 = arith.constant 20 : i8
// CHECK-NEXT:    %true = arith.constant true
// CHECK-NEXT:    %c32_i8 = arith.constant 32 : i8
// CHECK-NEXT:    %c-47_i8 = arith.constant -47 : i8
// CHECK-NEXT:    %c73_i8 = arith.constant 73 : i8
// CHECK-NEXT:    return %c20_i8, %true, %c32_i8, %c-47_i8, %c73_i8 :
func.func @extended() -> (i8, i1, i8, i8, i8) {
  %a = arith.constant -100 : i8
  %b = arith.constant 120 : i8
  %sum, %carry = arith.addui_extended %a, %b : i8, i1
  %low, %signed = arith.mulsi_extended %a, %b : i8
  %same, %unsigned = arith.mului_extended %a, %b : i8
  return %sum, %carry, %low, %signed, %unsigned : i8, i1, i8, i8, i8
}

// CHECK-LABEL: func @comparisons(
// CHECK-NEXT:    %cst = arith.constant dense<[true, true, false]> : tensor<3xi1>
// CHECK-NEXT:    %cst_0 = arith.constant dense<[false, true, false]> : tensor<3xi1>
// CHECK-NEXT:    return %cst, %cst_0 :
func.func @comparisons() -> (tensor<3xi1>, tensor<3xi1>) {
  %a = arith.constant dense<[-1, 1, 2]> : tensor<3xindex>
  %b = arith.constant dense<1> : tensor<3xindex>
  %signed = arith.cmpi sle, %a, %b : tensor<3xindex>
  %unsigned = arith.cmpi ule, %a, %b : tensor<3xindex>
  return %signed, %unsigned : tensor<3xi1>, tensor<3xi1>
}

// CHECK-LABEL: func @casts(
// CHECK-NEXT:    %c-2_i16 = arith.constant -2 : i16
// CHECK-NEXT:    %c254_i16 = arith.constant 254 : i16
// CHECK-NEXT:    %false = arith.constant false
// CHECK-NEXT:    %c44_i8 = arith.constant 44 : i8
// CHECK-NEXT:    %c254 = arith.constant 254 : index
// CHECK-NEXT:    return %c-2_i16, %c254_i16, %false, %c44_i8, %c254 :
func.func @casts() -> (i16, i16, i1, i8, index) {
  %a = arith.constant -2 : i8
  %big = arith.constant 300 : index
  %signed = arith.extsi %a : i8 to i16
  %unsigned = arith.extui %a : i8 to i16
  %bit = arith.trunci %a : i8 to i1
  %narrow = arith.index_cast %big : index to i8
  %index = arith.index_castui %a : i8 to index
  return %signed, %unsigned, %bit, %narrow, %index : i16, i16, i1, i8, index
}

// CHECK-LABEL: func @huge_splat_is_not_expanded(
// CHECK-NEXT:    %cst = arith.constant dense<9.000000e+00> : tensor<1000000x1000000xf32>
// CHECK-NEXT:    return %cst :
func.func @huge_splat_is_not_expanded() -> tensor<1000000x1000000xf32> {
  %a = arith.constant dense<3> : tensor<1000000x1000000xi32>
  %square = arith.muli %a, %a : tensor<1000000x1000000xi32>
  %r = arith.sitofp %square : tensor<1000000x1000000xi32> to tensor<1000000x1000000xf32>
  return %r : tensor<1000000x1000000xf32>
}

// CHECK-LABEL: func @empty_tensor(
// CHECK-NEXT:    %cst = arith.constant dense<> : tensor<0xi64>
// CHECK-NEXT:    return %cst :
func.func @empty_tensor() -> tensor<0xi64> {
  %a = arith.constant dense<> : tensor<0xi32>
  %r = arith.extsi %a : tensor<0xi32> to tensor<0xi64>
  return %r : tensor<0xi64>
}

// CHECK-LABEL: func @sparse_becomes_dense(
// CHECK-NEXT:    %cst = arith.constant dense<[14, 0, 10]> : tensor<3xi32>
// CHECK-NEXT:    return %cst :
func.func @sparse_becomes_dense() -> tensor<3xi32> {
  %a = arith.constant sparse<[[2], [0]], [5, 7]> : tensor<3xi32>
  %r = arith.addi %a, %a : tensor<3xi32>
  return %r : tensor<3xi32>
}

// CHECK-LABEL: func @resource_stays(
// CHECK-NEXT:    %cst = arith.constant dense_resource<weights> : tensor<2xi32>
// CHECK-NEXT:    %0 = arith.addi %cst, %cst : tensor<2xi32>
// CHECK-NEXT:    return %0 :
func.func @resource_stays() -> tensor<2xi32> {
  %a = arith.constant dense_resource<weights> : tensor<2xi32>
  %r = arith.addi %a, %a : tensor<2xi32>
  return %r : tensor<2xi32>
}
