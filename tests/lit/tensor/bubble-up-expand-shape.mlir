// RUN: tensoropt %s --bubble-up-expand-shape | FileCheck %s

// CHECK-LABEL: @other_dims(
//  CHECK-NEXT:   %c0 = arith.constant 0 : index
//  CHECK-NEXT:   %dim = tensor.dim %arg0, %c0 : tensor<?x3x?xf32>
//  CHECK-NEXT:   %expanded = tensor.expand_shape %arg0 {{\[\[}}0], [1], [2, 3]] output_shape [%dim, 3, %arg2, 4] : tensor<?x3x?xf32> into tensor<?x3x?x4xf32>
//  CHECK-NEXT:   %collapsed = tensor.collapse_shape %expanded {{\[\[}}0, 1], [2], [3]] : tensor<?x3x?x4xf32> into tensor<?x?x4xf32>
//  CHECK-NEXT:   return %collapsed :
func.func @other_dims(%x: tensor<?x3x?xf32>, %a: index, %b: index) -> tensor<?x?x4xf32> {
  %0 = tensor.collapse_shape %x [[0, 1], [2]] : tensor<?x3x?xf32> into tensor<?x?xf32>
  %1 = tensor.expand_shape %0 [[0], [1, 2]] output_shape [%a, %b, 4] : tensor<?x?xf32> into tensor<?x?x4xf32>
  return %1 : tensor<?x?x4xf32>
}

// CHECK-LABEL: @one_group_undone(
//  CHECK-NEXT:   %expanded = tensor.expand_shape %arg0 {{\[\[}}0], [1], [2, 3]] output_shape [2, 3, 4, 2] : tensor<2x3x8xf32> into tensor<2x3x4x2xf32>
//  CHECK-NEXT:   return %expanded :
func.func @one_group_undone(%x: tensor<2x3x8xf32>) -> tensor<2x3x4x2xf32> {
  %0 = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x3x8xf32> into tensor<6x8xf32>
  %1 = tensor.expand_shape %0 [[0, 1], [2, 3]] output_shape [2, 3, 4, 2] : tensor<6x8xf32> into tensor<2x3x4x2xf32>
  return %1 : tensor<2x3x4x2xf32>
}

// CHECK-LABEL: @same_dim_regrouped(
//  CHECK-NEXT:   %collapsed = tensor.collapse_shape %arg0 {{\[\[}}0, 1], [2]] : tensor<2x3x8xf32> into tensor<6x8xf32>
//  CHECK-NEXT:   %expanded = tensor.expand_shape %collapsed {{\[\[}}0, 1], [2, 3]] output_shape [3, 2, 4, 2] : tensor<6x8xf32> into tensor<3x2x4x2xf32>
//  CHECK-NEXT:   return %expanded :
func.func @same_dim_regrouped(%x: tensor<2x3x8xf32>) -> tensor<3x2x4x2xf32> {
  %0 = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x3x8xf32> into tensor<6x8xf32>
  %1 = tensor.expand_shape %0 [[0, 1], [2, 3]] output_shape [3, 2, 4, 2] : tensor<6x8xf32> into tensor<3x2x4x2xf32>
  return %1 : tensor<3x2x4x2xf32>
}

// Any size times 0 is 0, so the two dynamic sizes may differ.
// CHECK-LABEL: @dynamic_size_beside_zero(
//  CHECK-NEXT:   %collapsed = tensor.collapse_shape %arg0 {{\[\[}}0, 1], [2]] : tensor<?x0x8xf32> into tensor<?x8xf32>
//  CHECK-NEXT:   %expanded = tensor.expand_shape %collapsed {{\[\[}}0, 1], [2, 3]] output_shape [%arg1, 0, 4, 2] : tensor<?x8xf32> into tensor<?x0x4x2xf32>
//  CHECK-NEXT:   return %expanded :
func.func @dynamic_size_beside_zero(%x: tensor<?x0x8xf32>, %n: index) -> tensor<?x0x4x2xf32> {
  %0 = tensor.collapse_shape %x [[0, 1], [2]] : tensor<?x0x8xf32> into tensor<?x8xf32>
  %1 = tensor.expand_shape %0 [[0, 1], [2, 3]] output_shape [%n, 0, 4, 2] : tensor<?x8xf32> into tensor<?x0x4x2xf32>
  return %1 : tensor<?x0x4x2xf32>
}

// CHECK-LABEL: @through_rank_zero(
//       CHECK:   tensor.collapse_shape %arg0 []
//       CHECK:   tensor.expand_shape
func.func @through_rank_zero(%x: tensor<1x1xf32>) -> tensor<1x1x1xf32> {
  %0 = tensor.collapse_shape %x [] : tensor<1x1xf32> into tensor<f32>
  %1 = tensor.expand_shape %0 [] output_shape [1, 1, 1] : tensor<f32> into tensor<1x1x1xf32>
  return %1 : tensor<1x1x1xf32>
}
