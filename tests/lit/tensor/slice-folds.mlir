// RUN: tensoropt %s --canonicalize | FileCheck %s
// RUN: tensoropt %s --canonicalize --explain-missed 2>&1 | FileCheck %s --check-prefix=MISSED

// CHECK-LABEL: @slice_of_huge_splat(
//  CHECK-NEXT:   %cst = arith.constant dense<1.000000e+00> : tensor<500000xf32>
//  CHECK-NEXT:   return %cst :
func.func @slice_of_huge_splat(%n: index) -> tensor<500000xf32> {
  %c = arith.constant dense<1.0> : tensor<1000000x1000000xf32>
  %0 = tensor.extract_slice %c[%n, 0] [1, 500000] [1, 2] : tensor<1000000x1000000xf32> to tensor<500000xf32>
  return %0 : tensor<500000xf32>
}

// A constant cannot have a dynamic shape.
// CHECK-LABEL: @dynamic_slice_of_splat(
//  CHECK-NEXT:   %cst = arith.constant dense<1.000000e+00> : tensor<8xf32>
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %cst[0] [%arg0] [1] : tensor<8xf32> to tensor<?xf32>
//  CHECK-NEXT:   return %extracted_slice :
func.func @dynamic_slice_of_splat(%n: index) -> tensor<?xf32> {
  %c = arith.constant dense<1.0> : tensor<8xf32>
  %0 = tensor.extract_slice %c[0] [%n] [1] : tensor<8xf32> to tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: @whole_tensor(
//  CHECK-NEXT:   return %arg0 :
func.func @whole_tensor(%x: tensor<2x3xf32>, %d: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = tensor.extract_slice %x[0, 0] [2, 3] [1, 1] : tensor<2x3xf32> to tensor<2x3xf32>
  %1 = tensor.insert_slice %0 into %d[0, 0] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: @whole_tensor_reversed(
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[2] [3] [-1] : tensor<3xf32> to tensor<3xf32>
//  CHECK-NEXT:   %inserted_slice = tensor.insert_slice %arg0 into %arg1[2] [3] [-1] : tensor<3xf32> into tensor<3xf32>
//  CHECK-NEXT:   return %extracted_slice, %inserted_slice :
func.func @whole_tensor_reversed(%x: tensor<3xf32>, %d: tensor<3xf32>) -> (tensor<3xf32>, tensor<3xf32>) {
  %0 = tensor.extract_slice %x[2] [3] [-1] : tensor<3xf32> to tensor<3xf32>
  %1 = tensor.insert_slice %x into %d[2] [3] [-1] : tensor<3xf32> into tensor<3xf32>
  return %0, %1 : tensor<3xf32>, tensor<3xf32>
}

// CHECK-LABEL: @equal_dynamic_types_are_not_the_whole(
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[0] [%arg1] [1] : tensor<?xf32> to tensor<?xf32>
//  CHECK-NEXT:   return %extracted_slice :
func.func @equal_dynamic_types_are_not_the_whole(%x: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %0 = tensor.extract_slice %x[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: @extract_of_same_insert(
//  CHECK-NEXT:   %inserted_slice = tensor.insert_slice %arg0 into %arg1[%arg2] [%arg3] [2] : tensor<?xf32> into tensor<8xf32>
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %inserted_slice[%arg2] [%arg3] [1] : tensor<8xf32> to tensor<?xf32>
//  CHECK-NEXT:   return %arg0, %extracted_slice :
func.func @extract_of_same_insert(%x: tensor<?xf32>, %d: tensor<8xf32>, %i: index, %n: index) -> (tensor<?xf32>, tensor<?xf32>) {
  %0 = tensor.insert_slice %x into %d[%i] [%n] [2] : tensor<?xf32> into tensor<8xf32>
  %1 = tensor.extract_slice %0[%i] [%n] [2] : tensor<8xf32> to tensor<?xf32>
  %2 = tensor.extract_slice %0[%i] [%n] [1] : tensor<8xf32> to tensor<?xf32>
  return %1, %2 : tensor<?xf32>, tensor<?xf32>
}

// Both elements are written to one place, so the extract cannot give both back.
// CHECK-LABEL: @extract_of_insert_with_stride_zero(
//  CHECK-NEXT:   %inserted_slice = tensor.insert_slice %arg0 into %arg1[1] [2] [0] : tensor<2xf32> into tensor<8xf32>
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %inserted_slice[1] [2] [0] : tensor<8xf32> to tensor<2xf32>
//  CHECK-NEXT:   return %extracted_slice :
func.func @extract_of_insert_with_stride_zero(%x: tensor<2xf32>, %d: tensor<8xf32>) -> tensor<2xf32> {
  %0 = tensor.insert_slice %x into %d[1] [2] [0] : tensor<2xf32> into tensor<8xf32>
  %1 = tensor.extract_slice %0[1] [2] [0] : tensor<8xf32> to tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @insert_over_same_insert(
//  CHECK-NEXT:   %inserted_slice = tensor.insert_slice %arg1 into %arg2[%arg3] [2] [1] : tensor<2xf32> into tensor<8xf32>
//  CHECK-NEXT:   %inserted_slice_0 = tensor.insert_slice %arg0 into %inserted_slice[%arg4] [2] [1] : tensor<2xf32> into tensor<8xf32>
//  CHECK-NEXT:   return %inserted_slice_0 :
func.func @insert_over_same_insert(%x: tensor<2xf32>, %y: tensor<2xf32>, %d: tensor<8xf32>, %i: index, %j: index) -> tensor<8xf32> {
  %0 = tensor.insert_slice %x into %d[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %1 = tensor.insert_slice %y into %0[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %2 = tensor.insert_slice %x into %1[%j] [2] [1] : tensor<2xf32> into tensor<8xf32>
  return %2 : tensor<8xf32>
}

// CHECK-LABEL: @insert_of_same_extract(
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[%arg1, 0] [1, 4] [1, 2] : tensor<4x8xf32> to tensor<4xf32>
//  CHECK-NEXT:   %inserted_slice = tensor.insert_slice %extracted_slice into %arg0[%arg1, 1] [1, 4] [1, 2] : tensor<4xf32> into tensor<4x8xf32>
//  CHECK-NEXT:   return %arg0, %inserted_slice :
func.func @insert_of_same_extract(%x: tensor<4x8xf32>, %i: index) -> (tensor<4x8xf32>, tensor<4x8xf32>) {
  %0 = tensor.extract_slice %x[%i, 0] [1, 4] [1, 2] : tensor<4x8xf32> to tensor<4xf32>
  %1 = tensor.insert_slice %0 into %x[%i, 0] [1, 4] [1, 2] : tensor<4xf32> into tensor<4x8xf32>
  %2 = tensor.insert_slice %0 into %x[%i, 1] [1, 4] [1, 2] : tensor<4xf32> into tensor<4x8xf32>
  return %1, %2 : tensor<4x8xf32>, tensor<4x8xf32>
}

// CHECK-LABEL: @insert_of_empty_slice(
//  CHECK-NEXT:   return %arg2 :
func.func @insert_of_empty_slice(%x: tensor<0xf32>, %y: tensor<?xf32>, %d: tensor<8xf32>) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %0 = tensor.insert_slice %x into %d[3] [0] [1] : tensor<0xf32> into tensor<8xf32>
  %1 = tensor.insert_slice %y into %0[3] [%c0] [1] : tensor<?xf32> into tensor<8xf32>
  return %1 : tensor<8xf32>
}

// CHECK-LABEL: @extract_of_insert_of_another_rank(
//       CHECK:   %[[R:.*]] = tensor.insert_slice
//       CHECK:   tensor.extract_slice %[[R]]
//      MISSED: extract_slice_of_same_insert did not fire: the insert at line {{[0-9]+}} takes a tensor of another type
func.func @extract_of_insert_of_another_rank(%x: tensor<4xf32>, %dest: tensor<2x8xf32>) -> tensor<1x4xf32> {
  %0 = tensor.insert_slice %x into %dest[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<2x8xf32>
  %1 = tensor.extract_slice %0[0, 0] [1, 4] [1, 1] : tensor<2x8xf32> to tensor<1x4xf32>
  return %1 : tensor<1x4xf32>
}

// CHECK-LABEL: @insert_over_insert_of_another_rank(
//       CHECK:   %[[R:.*]] = tensor.insert_slice %arg0
//       CHECK:   tensor.insert_slice %arg1 into %[[R]]
func.func @insert_over_insert_of_another_rank(%x: tensor<4xf32>, %y: tensor<1x4xf32>, %dest: tensor<2x8xf32>) -> tensor<2x8xf32> {
  %0 = tensor.insert_slice %x into %dest[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<2x8xf32>
  %1 = tensor.insert_slice %y into %0[0, 0] [1, 4] [1, 1] : tensor<1x4xf32> into tensor<2x8xf32>
  return %1 : tensor<2x8xf32>
}
