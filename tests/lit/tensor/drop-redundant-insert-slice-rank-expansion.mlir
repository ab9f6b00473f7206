// RUN: tensoropt %s --drop-redundant-insert-slice-rank-expansion | FileCheck %s

// CHECK-LABEL: func.func @extract_of_expansion(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<6x8xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<6x1x8xf32>, %[[ARG_2:[-$._a-zA-Z0-9]+]]: index) -> tensor<2x3xf32> {
// CHECK-NEXT:   %[[EXTRACTED_SLICE_3:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][%[[ARG_2]], 1] [2, 3] [1, 2] : tensor<6x8xf32> to tensor<2x3xf32>
// CHECK-NEXT:   return %[[EXTRACTED_SLICE_3]] : tensor<2x3xf32>
// CHECK-NEXT: }
func.func @extract_of_expansion(%x: tensor<6x8xf32>, %d: tensor<6x1x8xf32>, %i: index) -> tensor<2x3xf32> {
  %0 = tensor.insert_slice %x into %d[0, 0, 0] [6, 1, 8] [1, 1, 1] : tensor<6x8xf32> into tensor<6x1x8xf32>
  %1 = tensor.extract_slice %0[%i, 0, 1] [2, 1, 3] [1, 1, 2] : tensor<6x1x8xf32> to tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @extract_of_dynamic_expansion(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<?xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: index) -> tensor<?xf32> {
// CHECK-NEXT:   %[[EXTRACTED_SLICE_2:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][2] [%[[ARG_1]]] [1] : tensor<?xf32> to tensor<?xf32>
// CHECK-NEXT:   return %[[EXTRACTED_SLICE_2]] : tensor<?xf32>
// CHECK-NEXT: }
func.func @extract_of_dynamic_expansion(%x: tensor<?xf32>, %m: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %d = tensor.empty(%n) : tensor<1x?xf32>
  %0 = tensor.insert_slice %x into %d[0, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<1x?xf32>
  %1 = tensor.extract_slice %0[0, 2] [1, %m] [1, 1] : tensor<1x?xf32> to tensor<?xf32>
  return %1 : tensor<?xf32>
}

// The sizes are equal only once the arithmetic is followed.
// CHECK-LABEL: func.func @extract_of_padded_expansion(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<?xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: f32, %[[ARG_2:[-$._a-zA-Z0-9]+]]: index) -> tensor<3xf32> {
// CHECK-NEXT:   %[[PADDED_3:[-$._a-zA-Z0-9]+]] = tensor.pad %[[ARG_0]] low[%[[ARG_2]]] high[%[[ARG_2]]] {
// CHECK-NEXT:   ^bb0(%[[ARG_4:[-$._a-zA-Z0-9]+]]: index):
// CHECK-NEXT:     tensor.yield %[[ARG_1]] : f32
// CHECK-NEXT:   } : tensor<?xf32> to tensor<?xf32>
// CHECK-NEXT:   %[[EXTRACTED_SLICE_5:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[PADDED_3]][2] [3] [1] : tensor<?xf32> to tensor<3xf32>
// CHECK-NEXT:   return %[[EXTRACTED_SLICE_5]] : tensor<3xf32>
// CHECK-NEXT: }
func.func @extract_of_padded_expansion(%x: tensor<?xf32>, %v: f32, %k: index) -> tensor<3xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %padded = tensor.pad %x low[%k] high[%k] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %both = arith.muli %k, %c2 : index
  %size = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%n)[%both]
  %d = tensor.empty(%size) : tensor<1x?xf32>
  %0 = tensor.insert_slice %padded into %d[0, 0] [1, %size] [1, 1] : tensor<?xf32> into tensor<1x?xf32>
  %1 = tensor.extract_slice %0[0, 2] [1, 3] [1, 1] : tensor<1x?xf32> to tensor<3xf32>
  return %1 : tensor<3xf32>
}

// CHECK-LABEL: func.func @equal_dynamic_types_may_differ(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<?xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<1x?xf32>, %[[ARG_2:[-$._a-zA-Z0-9]+]]: index) -> tensor<3xf32> {
// CHECK-NEXT:   %[[INSERTED_SLICE_3:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[ARG_0]] into %[[ARG_1]][0, 0] [1, %[[ARG_2]]] [1, 1] : tensor<?xf32> into tensor<1x?xf32>
// CHECK-NEXT:   %[[EXTRACTED_SLICE_4:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[INSERTED_SLICE_3]][0, 2] [1, 3] [1, 1] : tensor<1x?xf32> to tensor<3xf32>
// CHECK-NEXT:   return %[[EXTRACTED_SLICE_4]] : tensor<3xf32>
// CHECK-NEXT: }
func.func @equal_dynamic_types_may_differ(%x: tensor<?xf32>, %d: tensor<1x?xf32>, %n: index) -> tensor<3xf32> {
  %0 = tensor.insert_slice %x into %d[0, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<1x?xf32>
  %1 = tensor.extract_slice %0[0, 2] [1, 3] [1, 1] : tensor<1x?xf32> to tensor<3xf32>
  return %1 : tensor<3xf32>
}

// CHECK-LABEL: func.func @expansion_into_larger(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<4xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<3x4xf32>, %[[ARG_2:[-$._a-zA-Z0-9]+]]: index) -> tensor<2xf32> {
// CHECK-NEXT:   %[[INSERTED_SLICE_3:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[ARG_0]] into %[[ARG_1]][0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<3x4xf32>
// CHECK-NEXT:   %[[EXTRACTED_SLICE_4:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[INSERTED_SLICE_3]][%[[ARG_2]], 1] [1, 2] [1, 1] : tensor<3x4xf32> to tensor<2xf32>
// CHECK-NEXT:   return %[[EXTRACTED_SLICE_4]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @expansion_into_larger(%x: tensor<4xf32>, %d: tensor<3x4xf32>, %i: index) -> tensor<2xf32> {
  %0 = tensor.insert_slice %x into %d[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<3x4xf32>
  %1 = tensor.extract_slice %0[%i, 1] [1, 2] [1, 1] : tensor<3x4xf32> to tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @expansion_that_reverses(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<4xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<4x1xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[INSERTED_SLICE_2:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[ARG_0]] into %[[ARG_1]][3, 0] [4, 1] [-1, 1] : tensor<4xf32> into tensor<4x1xf32>
// CHECK-NEXT:   %[[EXTRACTED_SLICE_3:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[INSERTED_SLICE_2]][1, 0] [2, 1] [1, 1] : tensor<4x1xf32> to tensor<2xf32>
// CHECK-NEXT:   return %[[EXTRACTED_SLICE_3]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @expansion_that_reverses(%x: tensor<4xf32>, %d: tensor<4x1xf32>) -> tensor<2xf32> {
  %0 = tensor.insert_slice %x into %d[3, 0] [4, 1] [-1, 1] : tensor<4xf32> into tensor<4x1xf32>
  %1 = tensor.extract_slice %0[1, 0] [2, 1] [1, 1] : tensor<4x1xf32> to tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @expansion_with_other_user(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<4xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<1x4xf32>) -> (tensor<1x4xf32>, tensor<2xf32>) {
// CHECK-NEXT:   %[[INSERTED_SLICE_2:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[ARG_0]] into %[[ARG_1]][0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<1x4xf32>
// CHECK-NEXT:   %[[EXTRACTED_SLICE_3:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[INSERTED_SLICE_2]][0, 1] [1, 2] [1, 1] : tensor<1x4xf32> to tensor<2xf32>
// CHECK-NEXT:   return %[[INSERTED_SLICE_2]], %[[EXTRACTED_SLICE_3]] : tensor<1x4xf32>, tensor<2xf32>
// CHECK-NEXT: }
func.func @expansion_with_other_user(%x: tensor<4xf32>, %d: tensor<1x4xf32>) -> (tensor<1x4xf32>, tensor<2xf32>) {
  %0 = tensor.insert_slice %x into %d[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<1x4xf32>
  %1 = tensor.extract_slice %0[0, 1] [1, 2] [1, 1] : tensor<1x4xf32> to tensor<2xf32>
  return %0, %1 : tensor<1x4xf32>, tensor<2xf32>
}

// CHECK-LABEL: func.func @extract_drops_another_dim(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<4xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<1x4xf32>) -> tensor<f32> {
// CHECK-NEXT:   %[[INSERTED_SLICE_2:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[ARG_0]] into %[[ARG_1]][0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<1x4xf32>
// CHECK-NEXT:   %[[EXTRACTED_SLICE_3:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[INSERTED_SLICE_2]][0, 1] [1, 1] [1, 1] : tensor<1x4xf32> to tensor<f32>
// CHECK-NEXT:   return %[[EXTRACTED_SLICE_3]] : tensor<f32>
// CHECK-NEXT: }
func.func @extract_drops_another_dim(%x: tensor<4xf32>, %d: tensor<1x4xf32>) -> tensor<f32> {
  %0 = tensor.insert_slice %x into %d[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<1x4xf32>
  %1 = tensor.extract_slice %0[0, 1] [1, 1] [1, 1] : tensor<1x4xf32> to tensor<f32>
  return %1 : tensor<f32>
}

// CHECK-LABEL: func.func @expansion_of_extract(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<4x5x6xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<5x1xf32>) -> tensor<5x1xf32> {
// CHECK-NEXT:   %[[EXTRACTED_SLICE_2:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][2, 0, 3] [1, 5, 1] [1, 1, 1] : tensor<4x5x6xf32> to tensor<5x1xf32>
// CHECK-NEXT:   return %[[EXTRACTED_SLICE_2]] : tensor<5x1xf32>
// CHECK-NEXT: }
func.func @expansion_of_extract(%x: tensor<4x5x6xf32>, %d: tensor<5x1xf32>) -> tensor<5x1xf32> {
  %0 = tensor.extract_slice %x[2, 0, 3] [1, 5, 1] [1, 1, 1] : tensor<4x5x6xf32> to tensor<5xf32>
  %1 = tensor.insert_slice %0 into %d[0, 0] [5, 1] [1, 1] : tensor<5xf32> into tensor<5x1xf32>
  return %1 : tensor<5x1xf32>
}

// CHECK-LABEL: func.func @expansion_of_dynamic_extract(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<4x?xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: index) -> tensor<1x?xf32> {
// CHECK-NEXT:   %[[EXTRACTED_SLICE_2:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][2, 0] [1, %[[ARG_1]]] [1, 1] : tensor<4x?xf32> to tensor<1x?xf32>
// CHECK-NEXT:   return %[[EXTRACTED_SLICE_2]] : tensor<1x?xf32>
// CHECK-NEXT: }
func.func @expansion_of_dynamic_extract(%x: tensor<4x?xf32>, %n: index) -> tensor<1x?xf32> {
  %0 = tensor.extract_slice %x[2, 0] [1, %n] [1, 1] : tensor<4x?xf32> to tensor<?xf32>
  %d = tensor.empty(%n) : tensor<1x?xf32>
  %1 = tensor.insert_slice %0 into %d[0, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<1x?xf32>
  return %1 : tensor<1x?xf32>
}

// A slice's type follows its sizes, so the static size needs a cast.
// CHECK-LABEL: func.func @expansion_to_static_size(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<4x8xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<1x3xf32>, %[[ARG_2:[-$._a-zA-Z0-9]+]]: index) -> tensor<1x3xf32> {
// CHECK-NEXT:   %[[C3_3:[-$._a-zA-Z0-9]+]] = arith.constant 3 : index
// CHECK-NEXT:   %[[EXTRACTED_SLICE_4:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][2, 0] [1, %[[C3_3]]] [1, 1] : tensor<4x8xf32> to tensor<1x?xf32>
// CHECK-NEXT:   %[[CAST_5:[-$._a-zA-Z0-9]+]] = tensor.cast %[[EXTRACTED_SLICE_4]] : tensor<1x?xf32> to tensor<1x3xf32>
// CHECK-NEXT:   return %[[CAST_5]] : tensor<1x3xf32>
// CHECK-NEXT: }
func.func @expansion_to_static_size(%x: tensor<4x8xf32>, %d: tensor<1x3xf32>, %n: index) -> tensor<1x3xf32> {
  %c3 = arith.constant 3 : index
  %0 = tensor.extract_slice %x[2, 0] [1, %c3] [1, 1] : tensor<4x8xf32> to tensor<?xf32>
  %1 = tensor.insert_slice %0 into %d[0, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<1x3xf32>
  return %1 : tensor<1x3xf32>
}

// CHECK-LABEL: func.func @expansion_adds_another_dim(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<4x5xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<5x1xf32>) -> tensor<5x1xf32> {
// CHECK-NEXT:   %[[EXTRACTED_SLICE_2:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][2, 0] [1, 5] [1, 1] : tensor<4x5xf32> to tensor<5xf32>
// CHECK-NEXT:   %[[INSERTED_SLICE_3:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[EXTRACTED_SLICE_2]] into %[[ARG_1]][0, 0] [5, 1] [1, 1] : tensor<5xf32> into tensor<5x1xf32>
// CHECK-NEXT:   return %[[INSERTED_SLICE_3]] : tensor<5x1xf32>
// CHECK-NEXT: }
func.func @expansion_adds_another_dim(%x: tensor<4x5xf32>, %d: tensor<5x1xf32>) -> tensor<5x1xf32> {
  %0 = tensor.extract_slice %x[2, 0] [1, 5] [1, 1] : tensor<4x5xf32> to tensor<5xf32>
  %1 = tensor.insert_slice %0 into %d[0, 0] [5, 1] [1, 1] : tensor<5xf32> into tensor<5x1xf32>
  return %1 : tensor<5x1xf32>
}

// CHECK-LABEL: func.func @expansion_of_extract_that_reverses(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<4x5xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<1x5xf32>) -> tensor<1x5xf32> {
// CHECK-NEXT:   %[[EXTRACTED_SLICE_2:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][2, 0] [1, 5] [1, 1] : tensor<4x5xf32> to tensor<5xf32>
// CHECK-NEXT:   %[[INSERTED_SLICE_3:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[EXTRACTED_SLICE_2]] into %[[ARG_1]][0, 4] [1, 5] [1, -1] : tensor<5xf32> into tensor<1x5xf32>
// CHECK-NEXT:   return %[[INSERTED_SLICE_3]] : tensor<1x5xf32>
// CHECK-NEXT: }
func.func @expansion_of_extract_that_reverses(%x: tensor<4x5xf32>, %d: tensor<1x5xf32>) -> tensor<1x5xf32> {
  %0 = tensor.extract_slice %x[2, 0] [1, 5] [1, 1] : tensor<4x5xf32> to tensor<5xf32>
  %1 = tensor.insert_slice %0 into %d[0, 4] [1, 5] [1, -1] : tensor<5xf32> into tensor<1x5xf32>
  return %1 : tensor<1x5xf32>
}
