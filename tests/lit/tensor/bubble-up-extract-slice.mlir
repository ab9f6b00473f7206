// RUN: tensoropt %s --bubble-up-extract-slice | FileCheck %s

// CHECK-LABEL: func.func @rows_of_expand(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<24xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: index) -> tensor<2x6xf32> {
// CHECK-NEXT:   %[[C0_2:[-$._a-zA-Z0-9]+]] = arith.constant 0 : index
// CHECK-NEXT:   %[[VAL_3:[-$._a-zA-Z0-9]+]] = affine.linearize_index disjoint [%[[ARG_1]], %[[C0_2]]] by (4, 6) : index
// CHECK-NEXT:   %[[EXTRACTED_SLICE_4:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][%[[VAL_3]]] [12] [1] : tensor<24xf32> to tensor<12xf32>
// CHECK-NEXT:   %[[EXPANDED_5:[-$._a-zA-Z0-9]+]] = tensor.expand_shape %[[EXTRACTED_SLICE_4]] {{\[\[}}0, 1]] output_shape [2, 6] : tensor<12xf32> into tensor<2x6xf32>
// CHECK-NEXT:   return %[[EXPANDED_5]] : tensor<2x6xf32>
// CHECK-NEXT: }
func.func @rows_of_expand(%x: tensor<24xf32>, %i: index) -> tensor<2x6xf32> {
  %0 = tensor.expand_shape %x [[0, 1]] output_shape [4, 6] : tensor<24xf32> into tensor<4x6xf32>
  %1 = tensor.extract_slice %0[%i, 0] [2, 6] [1, 1] : tensor<4x6xf32> to tensor<2x6xf32>
  return %1 : tensor<2x6xf32>
}

// CHECK-LABEL: func.func @constant_size_operand(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<24xf32>) -> tensor<?x6xf32> {
// CHECK-NEXT:   %[[C2_1:[-$._a-zA-Z0-9]+]] = arith.constant 2 : index
// CHECK-NEXT:   %[[C12_2:[-$._a-zA-Z0-9]+]] = arith.constant 12 : index
// CHECK-NEXT:   %[[C6_3:[-$._a-zA-Z0-9]+]] = arith.constant 6 : index
// CHECK-NEXT:   %[[EXTRACTED_SLICE_4:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][%[[C6_3]]] [%[[C12_2]]] [1] : tensor<24xf32> to tensor<?xf32>
// CHECK-NEXT:   %[[EXPANDED_5:[-$._a-zA-Z0-9]+]] = tensor.expand_shape %[[EXTRACTED_SLICE_4]] {{\[\[}}0, 1]] output_shape [%[[C2_1]], 6] : tensor<?xf32> into tensor<?x6xf32>
// CHECK-NEXT:   return %[[EXPANDED_5]] : tensor<?x6xf32>
// CHECK-NEXT: }
func.func @constant_size_operand(%x: tensor<24xf32>) -> tensor<?x6xf32> {
  %c2 = arith.constant 2 : index
  %0 = tensor.expand_shape %x [[0, 1]] output_shape [4, 6] : tensor<24xf32> into tensor<4x6xf32>
  %1 = tensor.extract_slice %0[1, 0] [%c2, 6] [1, 1] : tensor<4x6xf32> to tensor<?x6xf32>
  return %1 : tensor<?x6xf32>
}

// CHECK-LABEL: func.func @columns_of_expand(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<24xf32>) -> tensor<4x2xf32> {
// CHECK-NEXT:   %[[EXPANDED_1:[-$._a-zA-Z0-9]+]] = tensor.expand_shape %[[ARG_0]] {{\[\[}}0, 1]] output_shape [4, 6] : tensor<24xf32> into tensor<4x6xf32>
// CHECK-NEXT:   %[[EXTRACTED_SLICE_2:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[EXPANDED_1]][0, 0] [4, 2] [1, 1] : tensor<4x6xf32> to tensor<4x2xf32>
// CHECK-NEXT:   return %[[EXTRACTED_SLICE_2]] : tensor<4x2xf32>
// CHECK-NEXT: }
func.func @columns_of_expand(%x: tensor<24xf32>) -> tensor<4x2xf32> {
  %0 = tensor.expand_shape %x [[0, 1]] output_shape [4, 6] : tensor<24xf32> into tensor<4x6xf32>
  %1 = tensor.extract_slice %0[0, 0] [4, 2] [1, 1] : tensor<4x6xf32> to tensor<4x2xf32>
  return %1 : tensor<4x2xf32>
}

// CHECK-LABEL: func.func @box_of_collapse(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<2x4x5x1x?xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: index, %[[ARG_2:[-$._a-zA-Z0-9]+]]: index) -> tensor<10x?xf32> {
// CHECK-NEXT:   %[[EXTRACTED_SLICE_3:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][1, 1, 0, 0, %[[ARG_1]]] [1, 2, 5, 1, %[[ARG_2]]] [1, 1, 1, 1, 1] : tensor<2x4x5x1x?xf32> to tensor<1x2x5x1x?xf32>
// CHECK-NEXT:   %[[COLLAPSED_4:[-$._a-zA-Z0-9]+]] = tensor.collapse_shape %[[EXTRACTED_SLICE_3]] {{\[\[}}0, 1, 2], [3, 4]] : tensor<1x2x5x1x?xf32> into tensor<10x?xf32>
// CHECK-NEXT:   return %[[COLLAPSED_4]] : tensor<10x?xf32>
// CHECK-NEXT: }
func.func @box_of_collapse(%x: tensor<2x4x5x1x?xf32>, %i: index, %n: index) -> tensor<10x?xf32> {
  %0 = tensor.collapse_shape %x [[0, 1, 2], [3, 4]] : tensor<2x4x5x1x?xf32> into tensor<40x?xf32>
  %1 = tensor.extract_slice %0[25, %i] [10, %n] [1, 1] : tensor<40x?xf32> to tensor<10x?xf32>
  return %1 : tensor<10x?xf32>
}

// CHECK-LABEL: func.func @range_across_rows(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<4x5xf32>) -> tensor<5xf32> {
// CHECK-NEXT:   %[[COLLAPSED_1:[-$._a-zA-Z0-9]+]] = tensor.collapse_shape %[[ARG_0]] {{\[\[}}0, 1]] : tensor<4x5xf32> into tensor<20xf32>
// CHECK-NEXT:   %[[EXTRACTED_SLICE_2:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[COLLAPSED_1]][3] [5] [1] : tensor<20xf32> to tensor<5xf32>
// CHECK-NEXT:   return %[[EXTRACTED_SLICE_2]] : tensor<5xf32>
// CHECK-NEXT: }
func.func @range_across_rows(%x: tensor<4x5xf32>) -> tensor<5xf32> {
  %0 = tensor.collapse_shape %x [[0, 1]] : tensor<4x5xf32> into tensor<20xf32>
  %1 = tensor.extract_slice %0[3] [5] [1] : tensor<20xf32> to tensor<5xf32>
  return %1 : tensor<5xf32>
}

// CHECK-LABEL: func.func @range_in_dynamic_rows(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<4x?xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[COLLAPSED_1:[-$._a-zA-Z0-9]+]] = tensor.collapse_shape %[[ARG_0]] {{\[\[}}0, 1]] : tensor<4x?xf32> into tensor<?xf32>
// CHECK-NEXT:   %[[EXTRACTED_SLICE_2:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[COLLAPSED_1]][3] [2] [1] : tensor<?xf32> to tensor<2xf32>
// CHECK-NEXT:   return %[[EXTRACTED_SLICE_2]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @range_in_dynamic_rows(%x: tensor<4x?xf32>) -> tensor<2xf32> {
  %0 = tensor.collapse_shape %x [[0, 1]] : tensor<4x?xf32> into tensor<?xf32>
  %1 = tensor.extract_slice %0[3] [2] [1] : tensor<?xf32> to tensor<2xf32>
  return %1 : tensor<2xf32>
}
