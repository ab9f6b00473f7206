// RUN: tensoropt %s --fold-reassociative-reshapes | FileCheck %s

// CHECK-LABEL: func.func @expand_of_extract(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<4x6x8xf32>) -> tensor<3x1x4xf32> {
// CHECK-NEXT:   %[[EXTRACTED_SLICE_1:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][1, 2, 0] [3, 1, 4] [1, 1, 2] : tensor<4x6x8xf32> to tensor<3x1x4xf32>
// CHECK-NEXT:   return %[[EXTRACTED_SLICE_1]] : tensor<3x1x4xf32>
// CHECK-NEXT: }
func.func @expand_of_extract(%x: tensor<4x6x8xf32>) -> tensor<3x1x4xf32> {
  %0 = tensor.extract_slice %x[1, 2, 0] [3, 1, 4] [1, 1, 2] : tensor<4x6x8xf32> to tensor<3x4xf32>
  %1 = tensor.expand_shape %0 [[0, 1], [2]] output_shape [3, 1, 4] : tensor<3x4xf32> into tensor<3x1x4xf32>
  return %1 : tensor<3x1x4xf32>
}

// It does not matter which group the unit dim joins, nor whether the slice has other users.
// CHECK-LABEL: func.func @expand_of_dynamic_extract(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<?x?x?xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: index, %[[ARG_2:[-$._a-zA-Z0-9]+]]: index, %[[ARG_3:[-$._a-zA-Z0-9]+]]: index) -> (tensor<?x?xf32>, tensor<?x1x?xf32>) {
// CHECK-NEXT:   %[[EXTRACTED_SLICE_4:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][0, %[[ARG_1]], 0] [%[[ARG_2]], 1, %[[ARG_3]]] [1, 1, 1] : tensor<?x?x?xf32> to tensor<?x?xf32>
// CHECK-NEXT:   %[[EXTRACTED_SLICE_5:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][0, %[[ARG_1]], 0] [%[[ARG_2]], 1, %[[ARG_3]]] [1, 1, 1] : tensor<?x?x?xf32> to tensor<?x1x?xf32>
// CHECK-NEXT:   return %[[EXTRACTED_SLICE_4]], %[[EXTRACTED_SLICE_5]] : tensor<?x?xf32>, tensor<?x1x?xf32>
// CHECK-NEXT: }
func.func @expand_of_dynamic_extract(%x: tensor<?x?x?xf32>, %i: index, %n: index, %m: index) -> (tensor<?x?xf32>, tensor<?x1x?xf32>) {
  %0 = tensor.extract_slice %x[0, %i, 0] [%n, 1, %m] [1, 1, 1] : tensor<?x?x?xf32> to tensor<?x?xf32>
  %1 = tensor.expand_shape %0 [[0], [1, 2]] output_shape [%n, 1, %m] : tensor<?x?xf32> into tensor<?x1x?xf32>
  return %0, %1 : tensor<?x?xf32>, tensor<?x1x?xf32>
}

// CHECK-LABEL: func.func @expand_of_scalar_extract(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<4x6xf32>) -> tensor<1x1xf32> {
// CHECK-NEXT:   %[[EXTRACTED_SLICE_1:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][1, 2] [1, 1] [1, 1] : tensor<4x6xf32> to tensor<1x1xf32>
// CHECK-NEXT:   return %[[EXTRACTED_SLICE_1]] : tensor<1x1xf32>
// CHECK-NEXT: }
func.func @expand_of_scalar_extract(%x: tensor<4x6xf32>) -> tensor<1x1xf32> {
  %0 = tensor.extract_slice %x[1, 2] [1, 1] [1, 1] : tensor<4x6xf32> to tensor<f32>
  %1 = tensor.expand_shape %0 [] output_shape [1, 1] : tensor<f32> into tensor<1x1xf32>
  return %1 : tensor<1x1xf32>
}

// CHECK-LABEL: func.func @expand_puts_unit_dim_elsewhere(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<4x6xf32>) -> tensor<6x1xf32> {
// CHECK-NEXT:   %[[EXTRACTED_SLICE_1:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][1, 0] [1, 6] [1, 1] : tensor<4x6xf32> to tensor<6xf32>
// CHECK-NEXT:   %[[EXPANDED_2:[-$._a-zA-Z0-9]+]] = tensor.expand_shape %[[EXTRACTED_SLICE_1]] {{\[\[}}0, 1]] output_shape [6, 1] : tensor<6xf32> into tensor<6x1xf32>
// CHECK-NEXT:   return %[[EXPANDED_2]] : tensor<6x1xf32>
// CHECK-NEXT: }
func.func @expand_puts_unit_dim_elsewhere(%x: tensor<4x6xf32>) -> tensor<6x1xf32> {
  %0 = tensor.extract_slice %x[1, 0] [1, 6] [1, 1] : tensor<4x6xf32> to tensor<6xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [6, 1] : tensor<6xf32> into tensor<6x1xf32>
  return %1 : tensor<6x1xf32>
}

// CHECK-LABEL: func.func @expand_splits_dynamic_dim(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<?x?xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: index, %[[ARG_2:[-$._a-zA-Z0-9]+]]: index, %[[ARG_3:[-$._a-zA-Z0-9]+]]: index) -> tensor<?x?xf32> {
// CHECK-NEXT:   %[[EXTRACTED_SLICE_4:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][0, 0] [1, %[[ARG_1]]] [1, 1] : tensor<?x?xf32> to tensor<?xf32>
// CHECK-NEXT:   %[[EXPANDED_5:[-$._a-zA-Z0-9]+]] = tensor.expand_shape %[[EXTRACTED_SLICE_4]] {{\[\[}}0, 1]] output_shape [%[[ARG_2]], %[[ARG_3]]] : tensor<?xf32> into tensor<?x?xf32>
// CHECK-NEXT:   return %[[EXPANDED_5]] : tensor<?x?xf32>
// CHECK-NEXT: }
func.func @expand_splits_dynamic_dim(%x: tensor<?x?xf32>, %n: index, %a: index, %b: index) -> tensor<?x?xf32> {
  %0 = tensor.extract_slice %x[0, 0] [1, %n] [1, 1] : tensor<?x?xf32> to tensor<?xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [%a, %b] : tensor<?xf32> into tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}

// CHECK-LABEL: func.func @collapse_of_extract(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<4x?x8xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: index) -> tensor<?xf32> {
// CHECK-NEXT:   %[[EXTRACTED_SLICE_2:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][1, 0, 2] [1, %[[ARG_1]], 1] [1, 1, 1] : tensor<4x?x8xf32> to tensor<?xf32>
// CHECK-NEXT:   return %[[EXTRACTED_SLICE_2]] : tensor<?xf32>
// CHECK-NEXT: }
func.func @collapse_of_extract(%x: tensor<4x?x8xf32>, %n: index) -> tensor<?xf32> {
  %0 = tensor.extract_slice %x[1, 0, 2] [1, %n, 1] [1, 1, 1] : tensor<4x?x8xf32> to tensor<1x?x1xf32>
  %1 = tensor.collapse_shape %0 [[0, 1, 2]] : tensor<1x?x1xf32> into tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: func.func @collapse_of_shared_extract(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<4x8xf32>) -> (tensor<1x8xf32>, tensor<8xf32>) {
// CHECK-NEXT:   %[[EXTRACTED_SLICE_1:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][1, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<1x8xf32>
// CHECK-NEXT:   %[[COLLAPSED_2:[-$._a-zA-Z0-9]+]] = tensor.collapse_shape %[[EXTRACTED_SLICE_1]] {{\[\[}}0, 1]] : tensor<1x8xf32> into tensor<8xf32>
// CHECK-NEXT:   return %[[EXTRACTED_SLICE_1]], %[[COLLAPSED_2]] : tensor<1x8xf32>, tensor<8xf32>
// CHECK-NEXT: }
func.func @collapse_of_shared_extract(%x: tensor<4x8xf32>) -> (tensor<1x8xf32>, tensor<8xf32>) {
  %0 = tensor.extract_slice %x[1, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<1x8xf32>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<1x8xf32> into tensor<8xf32>
  return %0, %1 : tensor<1x8xf32>, tensor<8xf32>
}

// CHECK-LABEL: func.func @collapse_merges_dims(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<?x8xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: index) -> tensor<?xf32> {
// CHECK-NEXT:   %[[EXTRACTED_SLICE_2:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][0, 0] [%[[ARG_1]], 2] [1, 1] : tensor<?x8xf32> to tensor<?x2xf32>
// CHECK-NEXT:   %[[COLLAPSED_3:[-$._a-zA-Z0-9]+]] = tensor.collapse_shape %[[EXTRACTED_SLICE_2]] {{\[\[}}0, 1]] : tensor<?x2xf32> into tensor<?xf32>
// CHECK-NEXT:   return %[[COLLAPSED_3]] : tensor<?xf32>
// CHECK-NEXT: }
func.func @collapse_merges_dims(%x: tensor<?x8xf32>, %n: index) -> tensor<?xf32> {
  %0 = tensor.extract_slice %x[0, 0] [%n, 2] [1, 1] : tensor<?x8xf32> to tensor<?x2xf32>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<?x2xf32> into tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: func.func @insert_of_collapse(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<3x1xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<8x8xf32>) -> tensor<8x8xf32> {
// CHECK-NEXT:   %[[INSERTED_SLICE_2:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[ARG_0]] into %[[ARG_1]][1, 2] [3, 1] [2, 1] : tensor<3x1xf32> into tensor<8x8xf32>
// CHECK-NEXT:   return %[[INSERTED_SLICE_2]] : tensor<8x8xf32>
// CHECK-NEXT: }
func.func @insert_of_collapse(%x: tensor<3x1xf32>, %d: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %0 = tensor.collapse_shape %x [[0, 1]] : tensor<3x1xf32> into tensor<3xf32>
  %1 = tensor.insert_slice %0 into %d[1, 2] [3, 1] [2, 1] : tensor<3xf32> into tensor<8x8xf32>
  return %1 : tensor<8x8xf32>
}

// CHECK-LABEL: func.func @parallel_insert_of_dynamic_collapse(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<1x?xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<4x?xf32>, %[[ARG_2:[-$._a-zA-Z0-9]+]]: index) -> tensor<4x?xf32> {
// CHECK-NEXT:   %[[VAL_3:[-$._a-zA-Z0-9]+]] = scf.forall (%[[ARG_4:[-$._a-zA-Z0-9]+]]) in (4) shared_outs(%[[ARG_5:[-$._a-zA-Z0-9]+]] = %[[ARG_1]]) -> (tensor<4x?xf32>) {
// CHECK-NEXT:     scf.forall.in_parallel {
// CHECK-NEXT:       tensor.parallel_insert_slice %[[ARG_0]] into %[[ARG_5]][%[[ARG_4]], 0] [1, %[[ARG_2]]] [1, 1] : tensor<1x?xf32> into tensor<4x?xf32>
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT:   return %[[VAL_3]] : tensor<4x?xf32>
// CHECK-NEXT: }
func.func @parallel_insert_of_dynamic_collapse(%x: tensor<1x?xf32>, %d: tensor<4x?xf32>, %n: index) -> tensor<4x?xf32> {
  %0 = tensor.collapse_shape %x [[0, 1]] : tensor<1x?xf32> into tensor<?xf32>
  %1 = scf.forall (%i) in (4) shared_outs(%o = %d) -> tensor<4x?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %0 into %o[%i, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<4x?xf32>
    }
  }
  return %1 : tensor<4x?xf32>
}

// CHECK-LABEL: func.func @insert_restores_another_dim(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<3x1xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<8x8xf32>) -> tensor<8x8xf32> {
// CHECK-NEXT:   %[[COLLAPSED_2:[-$._a-zA-Z0-9]+]] = tensor.collapse_shape %[[ARG_0]] {{\[\[}}0, 1]] : tensor<3x1xf32> into tensor<3xf32>
// CHECK-NEXT:   %[[INSERTED_SLICE_3:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[COLLAPSED_2]] into %[[ARG_1]][1, 2] [1, 3] [1, 1] : tensor<3xf32> into tensor<8x8xf32>
// CHECK-NEXT:   return %[[INSERTED_SLICE_3]] : tensor<8x8xf32>
// CHECK-NEXT: }
func.func @insert_restores_another_dim(%x: tensor<3x1xf32>, %d: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %0 = tensor.collapse_shape %x [[0, 1]] : tensor<3x1xf32> into tensor<3xf32>
  %1 = tensor.insert_slice %0 into %d[1, 2] [1, 3] [1, 1] : tensor<3xf32> into tensor<8x8xf32>
  return %1 : tensor<8x8xf32>
}

// CHECK-LABEL: func.func @insert_of_collapse_that_merges_dims(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<?x?xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<?x?xf32>, %[[ARG_2:[-$._a-zA-Z0-9]+]]: index) -> tensor<?x?xf32> {
// CHECK-NEXT:   %[[COLLAPSED_3:[-$._a-zA-Z0-9]+]] = tensor.collapse_shape %[[ARG_0]] {{\[\[}}0, 1]] : tensor<?x?xf32> into tensor<?xf32>
// CHECK-NEXT:   %[[INSERTED_SLICE_4:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[COLLAPSED_3]] into %[[ARG_1]][0, 0] [1, %[[ARG_2]]] [1, 1] : tensor<?xf32> into tensor<?x?xf32>
// CHECK-NEXT:   return %[[INSERTED_SLICE_4]] : tensor<?x?xf32>
// CHECK-NEXT: }
func.func @insert_of_collapse_that_merges_dims(%x: tensor<?x?xf32>, %d: tensor<?x?xf32>, %n: index) -> tensor<?x?xf32> {
  %0 = tensor.collapse_shape %x [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %1 = tensor.insert_slice %0 into %d[0, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}

// CHECK-LABEL: func.func @insert_of_expand(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<?xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<8x8xf32>, %[[ARG_2:[-$._a-zA-Z0-9]+]]: index) -> tensor<8x8xf32> {
// CHECK-NEXT:   %[[INSERTED_SLICE_3:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[ARG_0]] into %[[ARG_1]][0, 2] [%[[ARG_2]], 1] [1, 1] : tensor<?xf32> into tensor<8x8xf32>
// CHECK-NEXT:   return %[[INSERTED_SLICE_3]] : tensor<8x8xf32>
// CHECK-NEXT: }
func.func @insert_of_expand(%x: tensor<?xf32>, %d: tensor<8x8xf32>, %n: index) -> tensor<8x8xf32> {
  %0 = tensor.expand_shape %x [[0, 1]] output_shape [%n, 1] : tensor<?xf32> into tensor<?x1xf32>
  %1 = tensor.insert_slice %0 into %d[0, 2] [%n, 1] [1, 1] : tensor<?x1xf32> into tensor<8x8xf32>
  return %1 : tensor<8x8xf32>
}

// CHECK-LABEL: func.func @parallel_insert_of_expand(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<8xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<4x8xf32>) -> tensor<4x8xf32> {
// CHECK-NEXT:   %[[VAL_2:[-$._a-zA-Z0-9]+]] = scf.forall (%[[ARG_3:[-$._a-zA-Z0-9]+]]) in (4) shared_outs(%[[ARG_4:[-$._a-zA-Z0-9]+]] = %[[ARG_1]]) -> (tensor<4x8xf32>) {
// CHECK-NEXT:     scf.forall.in_parallel {
// CHECK-NEXT:       tensor.parallel_insert_slice %[[ARG_0]] into %[[ARG_4]][%[[ARG_3]], 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<4x8xf32>
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT:   return %[[VAL_2]] : tensor<4x8xf32>
// CHECK-NEXT: }
func.func @parallel_insert_of_expand(%x: tensor<8xf32>, %d: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %0 = tensor.expand_shape %x [[0, 1]] output_shape [1, 8] : tensor<8xf32> into tensor<1x8xf32>
  %1 = scf.forall (%i) in (4) shared_outs(%o = %d) -> tensor<4x8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %0 into %o[%i, 0] [1, 8] [1, 1] : tensor<1x8xf32> into tensor<4x8xf32>
    }
  }
  return %1 : tensor<4x8xf32>
}

// CHECK-LABEL: func.func @insert_of_expand_that_splits(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<6xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<8x8xf32>) -> tensor<8x8xf32> {
// CHECK-NEXT:   %[[EXPANDED_2:[-$._a-zA-Z0-9]+]] = tensor.expand_shape %[[ARG_0]] {{\[\[}}0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
// CHECK-NEXT:   %[[INSERTED_SLICE_3:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[EXPANDED_2]] into %[[ARG_1]][0, 0] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<8x8xf32>
// CHECK-NEXT:   return %[[INSERTED_SLICE_3]] : tensor<8x8xf32>
// CHECK-NEXT: }
func.func @insert_of_expand_that_splits(%x: tensor<6xf32>, %d: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %0 = tensor.expand_shape %x [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %1 = tensor.insert_slice %0 into %d[0, 0] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<8x8xf32>
  return %1 : tensor<8x8xf32>
}
