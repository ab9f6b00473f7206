// RUN: tensoropt %s --fold-constant-extract-slice | FileCheck %s

// CHECK-LABEL: @strided_and_reversed(
//  CHECK-NEXT:   %cst = arith.constant dense<{{\[\[}}4, 3, 2], [12, 11, 10]]> : tensor<2x3xi8>
//  CHECK-NEXT:   return %cst :
func.func @strided_and_reversed() -> tensor<2x3xi8> {
  %c = arith.constant dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]> : tensor<3x4xi8>
  %0 = tensor.extract_slice %c[0, 3] [2, 3] [2, -1] : tensor<3x4xi8> to tensor<2x3xi8>
  return %0 : tensor<2x3xi8>
}

// CHECK-LABEL: @rank_reducing(
//  CHECK-NEXT:   %cst = arith.constant dense<[2.500000e+00, 4.500000e+00]> : tensor<2xf32>
//  CHECK-NEXT:   return %cst :
func.func @rank_reducing() -> tensor<2xf32> {
  %c = arith.constant dense<[[1.5, 2.5], [3.5, 4.5]]> : tensor<2x2xf32>
  %0 = tensor.extract_slice %c[0, 1] [2, 1] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @shared_constant(
//  CHECK-NEXT:   %cst = arith.constant dense<[1, 2, 3]> : tensor<3xi8>
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %cst[1] [2] [1] : tensor<3xi8> to tensor<2xi8>
//  CHECK-NEXT:   return %cst, %extracted_slice :
func.func @shared_constant() -> (tensor<3xi8>, tensor<2xi8>) {
  %c = arith.constant dense<[1, 2, 3]> : tensor<3xi8>
  %0 = tensor.extract_slice %c[1] [2] [1] : tensor<3xi8> to tensor<2xi8>
  return %c, %0 : tensor<3xi8>, tensor<2xi8>
}

// CHECK-LABEL: @dynamic_offset(
//  CHECK-NEXT:   %cst = arith.constant dense<[1, 2, 3]> : tensor<3xi8>
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %cst[%arg0] [2] [1] : tensor<3xi8> to tensor<2xi8>
//  CHECK-NEXT:   return %extracted_slice :
func.func @dynamic_offset(%i: index) -> tensor<2xi8> {
  %c = arith.constant dense<[1, 2, 3]> : tensor<3xi8>
  %0 = tensor.extract_slice %c[%i] [2] [1] : tensor<3xi8> to tensor<2xi8>
  return %0 : tensor<2xi8>
}

// The verifier lets a negative stride run past the start.
// CHECK-LABEL: @before_the_start(
//  CHECK-NEXT:   %cst = arith.constant dense<[1, 2, 3]> : tensor<3xi8>
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %cst[0] [2] [-1] : tensor<3xi8> to tensor<2xi8>
//  CHECK-NEXT:   return %extracted_slice :
func.func @before_the_start() -> tensor<2xi8> {
  %c = arith.constant dense<[1, 2, 3]> : tensor<3xi8>
  %0 = tensor.extract_slice %c[0] [2] [-1] : tensor<3xi8> to tensor<2xi8>
  return %0 : tensor<2xi8>
}

// The stride of 0 gets one element more than the limit out of a short constant.
// CHECK-LABEL: @too_many_elements(
//       CHECK:   tensor.extract_slice
func.func @too_many_elements() -> tensor<1025xf32> {
  %0 = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %1 = tensor.extract_slice %0[0] [1025] [0] : tensor<2xf32> to tensor<1025xf32>
  return %1 : tensor<1025xf32>
}
