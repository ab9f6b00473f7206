// RUN: tensoropt %s --fold-extract-from-collapse-shape | FileCheck %s

// CHECK-LABEL: func.func @static_source(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<2x3x4xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: index, %[[ARG_2:[-$._a-zA-Z0-9]+]]: index) -> f32 {
// CHECK-NEXT:   %[[VAL_3:[-$._a-zA-Z0-9]+]]:2 = affine.delinearize_index %[[ARG_1]] into (2, 3) : index, index
// CHECK-NEXT:   %[[EXTRACTED_4:[-$._a-zA-Z0-9]+]] = tensor.extract %[[ARG_0]][%[[VAL_3]]#0, %[[VAL_3]]#1, %[[ARG_2]]] : tensor<2x3x4xf32>
// CHECK-NEXT:   return %[[EXTRACTED_4]] : f32
// CHECK-NEXT: }
func.func @static_source(%x: tensor<2x3x4xf32>, %i: index, %j: index) -> f32 {
  %0 = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %1 = tensor.extract %0[%i, %j] : tensor<6x4xf32>
  return %1 : f32
}

// CHECK-LABEL: func.func @rank_zero(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<1x1xf32>) -> f32 {
// CHECK-NEXT:   %[[C0_1:[-$._a-zA-Z0-9]+]] = arith.constant 0 : index
// CHECK-NEXT:   %[[EXTRACTED_2:[-$._a-zA-Z0-9]+]] = tensor.extract %[[ARG_0]][%[[C0_1]], %[[C0_1]]] : tensor<1x1xf32>
// CHECK-NEXT:   return %[[EXTRACTED_2]] : f32
// CHECK-NEXT: }
func.func @rank_zero(%x: tensor<1x1xf32>) -> f32 {
  %0 = tensor.collapse_shape %x [] : tensor<1x1xf32> into tensor<f32>
  %1 = tensor.extract %0[] : tensor<f32>
  return %1 : f32
}

// CHECK-LABEL: func.func @dynamic_source(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<2x?xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: index) -> f32 {
// CHECK-NEXT:   %[[COLLAPSED_2:[-$._a-zA-Z0-9]+]] = tensor.collapse_shape %[[ARG_0]] {{\[\[}}0, 1]] : tensor<2x?xf32> into tensor<?xf32>
// CHECK-NEXT:   %[[EXTRACTED_3:[-$._a-zA-Z0-9]+]] = tensor.extract %[[COLLAPSED_2]][%[[ARG_1]]] : tensor<?xf32>
// CHECK-NEXT:   return %[[EXTRACTED_3]] : f32
// CHECK-NEXT: }
func.func @dynamic_source(%x: tensor<2x?xf32>, %i: index) -> f32 {
  %0 = tensor.collapse_shape %x [[0, 1]] : tensor<2x?xf32> into tensor<?xf32>
  %1 = tensor.extract %0[%i] : tensor<?xf32>
  return %1 : f32
}

// CHECK-LABEL: func.func @empty_source(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<2x0xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: index) -> f32 {
// CHECK-NEXT:   %[[COLLAPSED_2:[-$._a-zA-Z0-9]+]] = tensor.collapse_shape %[[ARG_0]] {{\[\[}}0, 1]] : tensor<2x0xf32> into tensor<0xf32>
// CHECK-NEXT:   %[[EXTRACTED_3:[-$._a-zA-Z0-9]+]] = tensor.extract %[[COLLAPSED_2]][%[[ARG_1]]] : tensor<0xf32>
// CHECK-NEXT:   return %[[EXTRACTED_3]] : f32
// CHECK-NEXT: }
func.func @empty_source(%x: tensor<2x0xf32>, %i: index) -> f32 {
  %0 = tensor.collapse_shape %x [[0, 1]] : tensor<2x0xf32> into tensor<0xf32>
  %1 = tensor.extract %0[%i] : tensor<0xf32>
  return %1 : f32
}
