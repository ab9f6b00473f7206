// RUN: tensoropt %s --fold-extract-from-collapse-shape | FileCheck %s

// CHECK-LABEL: @static_source(
//  CHECK-NEXT:   %0:2 = affine.delinearize_index %arg1 into (2, 3) : index, index
//  CHECK-NEXT:   %extracted = tensor.extract %arg0[%0#0, %0#1, %arg2] : tensor<2x3x4xf32>
//  CHECK-NEXT:   return %extracted :
func.func @static_source(%x: tensor<2x3x4xf32>, %i: index, %j: index) -> f32 {
  %0 = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %1 = tensor.extract %0[%i, %j] : tensor<6x4xf32>
  return %1 : f32
}

// CHECK-LABEL: @rank_zero(
//  CHECK-NEXT:   %c0 = arith.constant 0 : index
//  CHECK-NEXT:   %extracted = tensor.extract %arg0[%c0, %c0] : tensor<1x1xf32>
//  CHECK-NEXT:   return %extracted :
func.func @rank_zero(%x: tensor<1x1xf32>) -> f32 {
  %0 = tensor.collapse_shape %x [] : tensor<1x1xf32> into tensor<f32>
  %1 = tensor.extract %0[] : tensor<f32>
  return %1 : f32
}

// CHECK-LABEL: @dynamic_source(
//  CHECK-NEXT:   %collapsed = tensor.collapse_shape %arg0 {{\[\[}}0, 1]] : tensor<2x?xf32> into tensor<?xf32>
//  CHECK-NEXT:   %extracted = tensor.extract %collapsed[%arg1] : tensor<?xf32>
//  CHECK-NEXT:   return %extracted :
func.func @dynamic_source(%x: tensor<2x?xf32>, %i: index) -> f32 {
  %0 = tensor.collapse_shape %x [[0, 1]] : tensor<2x?xf32> into tensor<?xf32>
  %1 = tensor.extract %0[%i] : tensor<?xf32>
  return %1 : f32
}

// CHECK-LABEL: @empty_source(
//  CHECK-NEXT:   %collapsed = tensor.collapse_shape %arg0 {{\[\[}}0, 1]] : tensor<2x0xf32> into tensor<0xf32>
//  CHECK-NEXT:   %extracted = tensor.extract %collapsed[%arg1] : tensor<0xf32>
//  CHECK-NEXT:   return %extracted :
func.func @empty_source(%x: tensor<2x0xf32>, %i: index) -> f32 {
  %0 = tensor.collapse_shape %x [[0, 1]] : tensor<2x0xf32> into tensor<0xf32>
  %1 = tensor.extract %0[%i] : tensor<0xf32>
  return %1 : f32
}
