// RUN: tensoropt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @slice_of_huge_splat(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: index) -> tensor<500000xf32> {
// CHECK-NEXT:   %[[CST_1:[-$._a-zA-Z0-9]+]] = arith.constant dense<1.000000e+00> : tensor<500000xf32>
// CHECK-NEXT:   return %[[CST_1]] : tensor<500000xf32>
// CHECK-NEXT: }
func.func @slice_of_huge_splat(%n: index) -> tensor<500000xf32> {
  %c = arith.constant dense<1.0> : tensor<1000000x1000000xf32>
  %0 = tensor.extract_slice %c[%n, 0] [1, 500000] [1, 2] : tensor<1000000x1000000xf32> to tensor<500000xf32>
  return %0 : tensor<500000xf32>
}

// A constant cannot have a dynamic shape.
// CHECK-LABEL: func.func @dynamic_slice_of_splat(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: index) -> tensor<?xf32> {
// CHECK-NEXT:   %[[CST_1:[-$._a-zA-Z0-9]+]] = arith.constant dense<1.000000e+00> : tensor<8xf32>
// CHECK-NEXT:   %[[EXTRACTED_SLICE_2:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[CST_1]][0] [%[[ARG_0]]] [1] : tensor<8xf32> to tensor<?xf32>
// CHECK-NEXT:   return %[[EXTRACTED_SLICE_2]] : tensor<?xf32>
// CHECK-NEXT: }
func.func @dynamic_slice_of_splat(%n: index) -> tensor<?xf32> {
  %c = arith.constant dense<1.0> : tensor<8xf32>
  %0 = tensor.extract_slice %c[0] [%n] [1] : tensor<8xf32> to tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func.func @whole_tensor(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<2x3xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<2x3xf32>) -> tensor<2x3xf32> {
// CHECK-NEXT:   return %[[ARG_0]] : tensor<2x3xf32>
// CHECK-NEXT: }
func.func @whole_tensor(%x: tensor<2x3xf32>, %d: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = tensor.extract_slice %x[0, 0] [2, 3] [1, 1] : tensor<2x3xf32> to tensor<2x3xf32>
  %1 = tensor.insert_slice %0 into %d[0, 0] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @whole_tensor_reversed(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<3xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<3xf32>) -> (tensor<3xf32>, tensor<3xf32>) {
// CHECK-NEXT:   %[[EXTRACTED_SLICE_2:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][2] [3] [-1] : tensor<3xf32> to tensor<3xf32>
// CHECK-NEXT:   %[[INSERTED_SLICE_3:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[ARG_0]] into %[[ARG_1]][2] [3] [-1] : tensor<3xf32> into tensor<3xf32>
// CHECK-NEXT:   return %[[EXTRACTED_SLICE_2]], %[[INSERTED_SLICE_3]] : tensor<3xf32>, tensor<3xf32>
// CHECK-NEXT: }
func.func @whole_tensor_reversed(%x: tensor<3xf32>, %d: tensor<3xf32>) -> (tensor<3xf32>, tensor<3xf32>) {
  %0 = tensor.extract_slice %x[2] [3] [-1] : tensor<3xf32> to tensor<3xf32>
  %1 = tensor.insert_slice %x into %d[2] [3] [-1] : tensor<3xf32> into tensor<3xf32>
  return %0, %1 : tensor<3xf32>, tensor<3xf32>
}

// CHECK-LABEL: func.func @equal_dynamic_types_are_not_the_whole(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<?xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: index) -> tensor<?xf32> {
// CHECK-NEXT:   %[[EXTRACTED_SLICE_2:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][0] [%[[ARG_1]]] [1] : tensor<?xf32> to tensor<?xf32>
// CHECK-NEXT:   return %[[EXTRACTED_SLICE_2]] : tensor<?xf32>
// CHECK-NEXT: }
func.func @equal_dynamic_types_are_not_the_whole(%x: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %0 = tensor.extract_slice %x[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func.func @extract_of_same_insert(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<?xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<8xf32>, %[[ARG_2:[-$._a-zA-Z0-9]+]]: index, %[[ARG_3:[-$._a-zA-Z0-9]+]]: index) -> (tensor<?xf32>, tensor<?xf32>) {
// CHECK-NEXT:   %[[INSERTED_SLICE_4:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[ARG_0]] into %[[ARG_1]][%[[ARG_2]]] [%[[ARG_3]]] [2] : tensor<?xf32> into tensor<8xf32>
// CHECK-NEXT:   %[[EXTRACTED_SLICE_5:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[INSERTED_SLICE_4]][%[[ARG_2]]] [%[[ARG_3]]] [1] : tensor<8xf32> to tensor<?xf32>
// CHECK-NEXT:   return %[[ARG_0]], %[[EXTRACTED_SLICE_5]] : tensor<?xf32>, tensor<?xf32>
// CHECK-NEXT: }
func.func @extract_of_same_insert(%x: tensor<?xf32>, %d: tensor<8xf32>, %i: index, %n: index) -> (tensor<?xf32>, tensor<?xf32>) {
  %0 = tensor.insert_slice %x into %d[%i] [%n] [2] : tensor<?xf32> into tensor<8xf32>
  %1 = tensor.extract_slice %0[%i] [%n] [2] : tensor<8xf32> to tensor<?xf32>
  %2 = tensor.extract_slice %0[%i] [%n] [1] : tensor<8xf32> to tensor<?xf32>
  return %1, %2 : tensor<?xf32>, tensor<?xf32>
}

// Both elements are written to one place, so the extract cannot give both back.
// CHECK-LABEL: func.func @extract_of_insert_with_stride_zero(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<2xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<8xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[INSERTED_SLICE_2:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[ARG_0]] into %[[ARG_1]][1] [2] [0] : tensor<2xf32> into tensor<8xf32>
// CHECK-NEXT:   %[[EXTRACTED_SLICE_3:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[INSERTED_SLICE_2]][1] [2] [0] : tensor<8xf32> to tensor<2xf32>
// CHECK-NEXT:   return %[[EXTRACTED_SLICE_3]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @extract_of_insert_with_stride_zero(%x: tensor<2xf32>, %d: tensor<8xf32>) -> tensor<2xf32> {
  %0 = tensor.insert_slice %x into %d[1] [2] [0] : tensor<2xf32> into tensor<8xf32>
  %1 = tensor.extract_slice %0[1] [2] [0] : tensor<8xf32> to tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @insert_over_same_insert(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<2xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<2xf32>, %[[ARG_2:[-$._a-zA-Z0-9]+]]: tensor<8xf32>, %[[ARG_3:[-$._a-zA-Z0-9]+]]: index, %[[ARG_4:[-$._a-zA-Z0-9]+]]: index) -> tensor<8xf32> {
// CHECK-NEXT:   %[[INSERTED_SLICE_5:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[ARG_1]] into %[[ARG_2]][%[[ARG_3]]] [2] [1] : tensor<2xf32> into tensor<8xf32>
// CHECK-NEXT:   %[[INSERTED_SLICE_6:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[ARG_0]] into %[[INSERTED_SLICE_5]][%[[ARG_4]]] [2] [1] : tensor<2xf32> into tensor<8xf32>
// CHECK-NEXT:   return %[[INSERTED_SLICE_6]] : tensor<8xf32>
// CHECK-NEXT: }
func.func @insert_over_same_insert(%x: tensor<2xf32>, %y: tensor<2xf32>, %d: tensor<8xf32>, %i: index, %j: index) -> tensor<8xf32> {
  %0 = tensor.insert_slice %x into %d[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %1 = tensor.insert_slice %y into %0[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %2 = tensor.insert_slice %x into %1[%j] [2] [1] : tensor<2xf32> into tensor<8xf32>
  return %2 : tensor<8xf32>
}

// CHECK-LABEL: func.func @insert_of_same_extract(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<4x8xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: index) -> (tensor<4x8xf32>, tensor<4x8xf32>) {
// CHECK-NEXT:   %[[EXTRACTED_SLICE_2:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][%[[ARG_1]], 0] [1, 4] [1, 2] : tensor<4x8xf32> to tensor<4xf32>
// CHECK-NEXT:   %[[INSERTED_SLICE_3:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[EXTRACTED_SLICE_2]] into %[[ARG_0]][%[[ARG_1]], 1] [1, 4] [1, 2] : tensor<4xf32> into tensor<4x8xf32>
// CHECK-NEXT:   return %[[ARG_0]], %[[INSERTED_SLICE_3]] : tensor<4x8xf32>, tensor<4x8xf32>
// CHECK-NEXT: }
func.func @insert_of_same_extract(%x: tensor<4x8xf32>, %i: index) -> (tensor<4x8xf32>, tensor<4x8xf32>) {
  %0 = tensor.extract_slice %x[%i, 0] [1, 4] [1, 2] : tensor<4x8xf32> to tensor<4xf32>
  %1 = tensor.insert_slice %0 into %x[%i, 0] [1, 4] [1, 2] : tensor<4xf32> into tensor<4x8xf32>
  %2 = tensor.insert_slice %0 into %x[%i, 1] [1, 4] [1, 2] : tensor<4xf32> into tensor<4x8xf32>
  return %1, %2 : tensor<4x8xf32>, tensor<4x8xf32>
}

// CHECK-LABEL: func.func @insert_of_empty_slice(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<0xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<?xf32>, %[[ARG_2:[-$._a-zA-Z0-9]+]]: tensor<8xf32>) -> tensor<8xf32> {
// CHECK-NEXT:   return %[[ARG_2]] : tensor<8xf32>
// CHECK-NEXT: }
func.func @insert_of_empty_slice(%x: tensor<0xf32>, %y: tensor<?xf32>, %d: tensor<8xf32>) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %0 = tensor.insert_slice %x into %d[3] [0] [1] : tensor<0xf32> into tensor<8xf32>
  %1 = tensor.insert_slice %y into %0[3] [%c0] [1] : tensor<?xf32> into tensor<8xf32>
  return %1 : tensor<8xf32>
}
