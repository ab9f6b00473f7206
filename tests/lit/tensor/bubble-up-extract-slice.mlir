// RUN: tensoropt %s --bubble-up-extract-slice | FileCheck %s

// CHECK-LABEL: @rows_of_expand(
//  CHECK-NEXT:   %c0 = arith.constant 0 : index
//  CHECK-NEXT:   %0 = affine.linearize_index disjoint [%arg1, %c0] by (4, 6) : index
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[%0] [12] [1] : tensor<24xf32> to tensor<12xf32>
//  CHECK-NEXT:   %expanded = tensor.expand_shape %extracted_slice {{\[\[}}0, 1]] output_shape [2, 6] : tensor<12xf32> into tensor<2x6xf32>
//  CHECK-NEXT:   return %expanded :
func.func @rows_of_expand(%x: tensor<24xf32>, %i: index) -> tensor<2x6xf32> {
  %0 = tensor.expand_shape %x [[0, 1]] output_shape [4, 6] : tensor<24xf32> into tensor<4x6xf32>
  %1 = tensor.extract_slice %0[%i, 0] [2, 6] [1, 1] : tensor<4x6xf32> to tensor<2x6xf32>
  return %1 : tensor<2x6xf32>
}

// CHECK-LABEL: @constant_size_operand(
//  CHECK-NEXT:   %c2 = arith.constant 2 : index
//  CHECK-NEXT:   %c12 = arith.constant 12 : index
//  CHECK-NEXT:   %c6 = arith.constant 6 : index
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[%c6] [%c12] [1] : tensor<24xf32> to tensor<?xf32>
//  CHECK-NEXT:   %expanded = tensor.expand_shape %extracted_slice {{\[\[}}0, 1]] output_shape [%c2, 6] : tensor<?xf32> into tensor<?x6xf32>
//  CHECK-NEXT:   return %expanded :
func.func @constant_size_operand(%x: tensor<24xf32>) -> tensor<?x6xf32> {
  %c2 = arith.constant 2 : index
  %0 = tensor.expand_shape %x [[0, 1]] output_shape [4, 6] : tensor<24xf32> into tensor<4x6xf32>
  %1 = tensor.extract_slice %0[1, 0] [%c2, 6] [1, 1] : tensor<4x6xf32> to tensor<?x6xf32>
  return %1 : tensor<?x6xf32>
}

// CHECK-LABEL: @columns_of_expand(
//  CHECK-NEXT:   %expanded = tensor.expand_shape %arg0 {{\[\[}}0, 1]] output_shape [4, 6] : tensor<24xf32> into tensor<4x6xf32>
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %expanded[0, 0] [4, 2] [1, 1] : tensor<4x6xf32> to tensor<4x2xf32>
//  CHECK-NEXT:   return %extracted_slice :
func.func @columns_of_expand(%x: tensor<24xf32>) -> tensor<4x2xf32> {
  %0 = tensor.expand_shape %x [[0, 1]] output_shape [4, 6] : tensor<24xf32> into tensor<4x6xf32>
  %1 = tensor.extract_slice %0[0, 0] [4, 2] [1, 1] : tensor<4x6xf32> to tensor<4x2xf32>
  return %1 : tensor<4x2xf32>
}

// CHECK-LABEL: @box_of_collapse(
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[1, 1, 0, 0, %arg1] [1, 2, 5, 1, %arg2] [1, 1, 1, 1, 1] : tensor<2x4x5x1x?xf32> to tensor<1x2x5x1x?xf32>
//  CHECK-NEXT:   %collapsed = tensor.collapse_shape %extracted_slice {{\[\[}}0, 1, 2], [3, 4]] : tensor<1x2x5x1x?xf32> into tensor<10x?xf32>
//  CHECK-NEXT:   return %collapsed :
func.func @box_of_collapse(%x: tensor<2x4x5x1x?xf32>, %i: index, %n: index) -> tensor<10x?xf32> {
  %0 = tensor.collapse_shape %x [[0, 1, 2], [3, 4]] : tensor<2x4x5x1x?xf32> into tensor<40x?xf32>
  %1 = tensor.extract_slice %0[25, %i] [10, %n] [1, 1] : tensor<40x?xf32> to tensor<10x?xf32>
  return %1 : tensor<10x?xf32>
}

// CHECK-LABEL: @range_across_rows(
//  CHECK-NEXT:   %collapsed = tensor.collapse_shape %arg0 {{\[\[}}0, 1]] : tensor<4x5xf32> into tensor<20xf32>
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %collapsed[3] [5] [1] : tensor<20xf32> to tensor<5xf32>
//  CHECK-NEXT:   return %extracted_slice :
func.func @range_across_rows(%x: tensor<4x5xf32>) -> tensor<5xf32> {
  %0 = tensor.collapse_shape %x [[0, 1]] : tensor<4x5xf32> into tensor<20xf32>
  %1 = tensor.extract_slice %0[3] [5] [1] : tensor<20xf32> to tensor<5xf32>
  return %1 : tensor<5xf32>
}

// CHECK-LABEL: @range_in_dynamic_rows(
//  CHECK-NEXT:   %collapsed = tensor.collapse_shape %arg0 {{\[\[}}0, 1]] : tensor<4x?xf32> into tensor<?xf32>
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %collapsed[3] [2] [1] : tensor<?xf32> to tensor<2xf32>
//  CHECK-NEXT:   return %extracted_slice :
func.func @range_in_dynamic_rows(%x: tensor<4x?xf32>) -> tensor<2xf32> {
  %0 = tensor.collapse_shape %x [[0, 1]] : tensor<4x?xf32> into tensor<?xf32>
  %1 = tensor.extract_slice %0[3] [2] [1] : tensor<?xf32> to tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @strided_slice_stays(
//       CHECK:   %[[R:.*]] = tensor.collapse_shape
//       CHECK:   tensor.extract_slice %[[R]]
func.func @strided_slice_stays(%x: tensor<2x4xf32>) -> tensor<4xf32> {
  %0 = tensor.collapse_shape %x [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
  %1 = tensor.extract_slice %0[0] [4] [2] : tensor<8xf32> to tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: @rank_reducing_slice_stays(
//       CHECK:   %[[R:.*]] = tensor.expand_shape
//       CHECK:   tensor.extract_slice %[[R]]
func.func @rank_reducing_slice_stays(%x: tensor<8xf32>) -> tensor<4xf32> {
  %0 = tensor.expand_shape %x [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
  %1 = tensor.extract_slice %0[1, 0] [1, 4] [1, 1] : tensor<2x4xf32> to tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: @part_of_rank_zero_stays(
//       CHECK:   %[[R:.*]] = tensor.expand_shape
//       CHECK:   tensor.extract_slice %[[R]]
func.func @part_of_rank_zero_stays(%x: tensor<f32>, %n: index) -> tensor<?xf32> {
  %0 = tensor.expand_shape %x [] output_shape [1] : tensor<f32> into tensor<1xf32>
  %1 = tensor.extract_slice %0[0] [%n] [1] : tensor<1xf32> to tensor<?xf32>
  return %1 : tensor<?xf32>
}
