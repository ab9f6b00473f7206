// RUN: tensoropt %s --bubble-up-expand-shape | FileCheck %s

// CHECK-LABEL: func.func @other_dims(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<?x3x?xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: index, %[[ARG_2:[-$._a-zA-Z0-9]+]]: index) -> tensor<?x?x4xf32> {
// CHECK-NEXT:   %[[C0_3:[-$._a-zA-Z0-9]+]] = arith.constant 0 : index
// CHECK-NEXT:   %[[DIM_4:[-$._a-zA-Z0-9]+]] = tensor.dim %[[ARG_0]], %[[C0_3]] : tensor<?x3x?xf32>
// CHECK-NEXT:   %[[EXPANDED_5:[-$._a-zA-Z0-9]+]] = tensor.expand_shape %[[ARG_0]] {{\[\[}}0], [1], [2, 3]] output_shape [%[[DIM_4]], 3, %[[ARG_2]], 4] : tensor<?x3x?xf32> into tensor<?x3x?x4xf32>
// CHECK-NEXT:   %[[COLLAPSED_6:[-$._a-zA-Z0-9]+]] = tensor.collapse_shape %[[EXPANDED_5]] {{\[\[}}0, 1], [2], [3]] : tensor<?x3x?x4xf32> into tensor<?x?x4xf32>
// CHECK-NEXT:   return %[[COLLAPSED_6]] : tensor<?x?x4xf32>
// CHECK-NEXT: }
func.func @other_dims(%x: tensor<?x3x?xf32>, %a: index, %b: index) -> tensor<?x?x4xf32> {
  %0 = tensor.collapse_shape %x [[0, 1], [2]] : tensor<?x3x?xf32> into tensor<?x?xf32>
  %1 = tensor.expand_shape %0 [[0], [1, 2]] output_shape [%a, %b, 4] : tensor<?x?xf32> into tensor<?x?x4xf32>
  return %1 : tensor<?x?x4xf32>
}

// CHECK-LABEL: func.func @one_group_undone(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<2x3x8xf32>) -> tensor<2x3x4x2xf32> {
// CHECK-NEXT:   %[[EXPANDED_1:[-$._a-zA-Z0-9]+]] = tensor.expand_shape %[[ARG_0]] {{\[\[}}0], [1], [2, 3]] output_shape [2, 3, 4, 2] : tensor<2x3x8xf32> into tensor<2x3x4x2xf32>
// CHECK-NEXT:   return %[[EXPANDED_1]] : tensor<2x3x4x2xf32>
// CHECK-NEXT: }
func.func @one_group_undone(%x: tensor<2x3x8xf32>) -> tensor<2x3x4x2xf32> {
  %0 = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x3x8xf32> into tensor<6x8xf32>
  %1 = tensor.expand_shape %0 [[0, 1], [2, 3]] output_shape [2, 3, 4, 2] : tensor<6x8xf32> into tensor<2x3x4x2xf32>
  return %1 : tensor<2x3x4x2xf32>
}

// CHECK-LABEL: func.func @same_dim_regrouped(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<2x3x8xf32>) -> tensor<3x2x4x2xf32> {
// CHECK-NEXT:   %[[COLLAPSED_1:[-$._a-zA-Z0-9]+]] = tensor.collapse_shape %[[ARG_0]] {{\[\[}}0, 1], [2]] : tensor<2x3x8xf32> into tensor<6x8xf32>
// CHECK-NEXT:   %[[EXPANDED_2:[-$._a-zA-Z0-9]+]] = tensor.expand_shape %[[COLLAPSED_1]] {{\[\[}}0, 1], [2, 3]] output_shape [3, 2, 4, 2] : tensor<6x8xf32> into tensor<3x2x4x2xf32>
// CHECK-NEXT:   return %[[EXPANDED_2]] : tensor<3x2x4x2xf32>
// CHECK-NEXT: }
func.func @same_dim_regrouped(%x: tensor<2x3x8xf32>) -> tensor<3x2x4x2xf32> {
  %0 = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x3x8xf32> into tensor<6x8xf32>
  %1 = tensor.expand_shape %0 [[0, 1], [2, 3]] output_shape [3, 2, 4, 2] : tensor<6x8xf32> into tensor<3x2x4x2xf32>
  return %1 : tensor<3x2x4x2xf32>
}

// Any size times 0 is 0, so the two dynamic sizes may differ.
// CHECK-LABEL: func.func @dynamic_size_beside_zero(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<?x0x8xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: index) -> tensor<?x0x4x2xf32> {
// CHECK-NEXT:   %[[COLLAPSED_2:[-$._a-zA-Z0-9]+]] = tensor.collapse_shape %[[ARG_0]] {{\[\[}}0, 1], [2]] : tensor<?x0x8xf32> into tensor<?x8xf32>
// CHECK-NEXT:   %[[EXPANDED_3:[-$._a-zA-Z0-9]+]] = tensor.expand_shape %[[COLLAPSED_2]] {{\[\[}}0, 1], [2, 3]] output_shape [%[[ARG_1]], 0, 4, 2] : tensor<?x8xf32> into tensor<?x0x4x2xf32>
// CHECK-NEXT:   return %[[EXPANDED_3]] : tensor<?x0x4x2xf32>
// CHECK-NEXT: }
func.func @dynamic_size_beside_zero(%x: tensor<?x0x8xf32>, %n: index) -> tensor<?x0x4x2xf32> {
  %0 = tensor.collapse_shape %x [[0, 1], [2]] : tensor<?x0x8xf32> into tensor<?x8xf32>
  %1 = tensor.expand_shape %0 [[0, 1], [2, 3]] output_shape [%n, 0, 4, 2] : tensor<?x8xf32> into tensor<?x0x4x2xf32>
  return %1 : tensor<?x0x4x2xf32>
}
