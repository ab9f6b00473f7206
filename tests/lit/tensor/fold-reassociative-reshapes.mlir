// RUN: tensoropt %s --fold-reassociative-reshapes | FileCheck %s
// RUN: tensoropt %s --fold-reassociative-reshapes --explain-missed 2>&1 | FileCheck %s --check-prefix=MISSED

// CHECK-LABEL: @expand_of_extract(
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[1, 2, 0] [3, 1, 4] [1, 1, 2] : tensor<4x6x8xf32> to tensor<3x1x4xf32>
//  CHECK-NEXT:   return %extracted_slice :
func.func @expand_of_extract(%x: tensor<4x6x8xf32>) -> tensor<3x1x4xf32> {
  %0 = tensor.extract_slice %x[1, 2, 0] [3, 1, 4] [1, 1, 2] : tensor<4x6x8xf32> to tensor<3x4xf32>
  %1 = tensor.expand_shape %0 [[0, 1], [2]] output_shape [3, 1, 4] : tensor<3x4xf32> into tensor<3x1x4xf32>
  return %1 : tensor<3x1x4xf32>
}

// It does not matter which group the unit dim joins, nor whether the slice has other users.
// CHECK-LABEL: @expand_of_dynamic_extract(
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[0, %arg1, 0] [%arg2, 1, %arg3] [1, 1, 1] : tensor<?x?x?xf32> to tensor<?x?xf32>
//  CHECK-NEXT:   %extracted_slice_0 = tensor.extract_slice %arg0[0, %arg1, 0] [%arg2, 1, %arg3] [1, 1, 1] : tensor<?x?x?xf32> to tensor<?x1x?xf32>
//  CHECK-NEXT:   return %extracted_slice, %extracted_slice_0 :
func.func @expand_of_dynamic_extract(%x: tensor<?x?x?xf32>, %i: index, %n: index, %m: index) -> (tensor<?x?xf32>, tensor<?x1x?xf32>) {
  %0 = tensor.extract_slice %x[0, %i, 0] [%n, 1, %m] [1, 1, 1] : tensor<?x?x?xf32> to tensor<?x?xf32>
  %1 = tensor.expand_shape %0 [[0], [1, 2]] output_shape [%n, 1, %m] : tensor<?x?xf32> into tensor<?x1x?xf32>
  return %0, %1 : tensor<?x?xf32>, tensor<?x1x?xf32>
}

// CHECK-LABEL: @expand_of_scalar_extract(
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[1, 2] [1, 1] [1, 1] : tensor<4x6xf32> to tensor<1x1xf32>
//  CHECK-NEXT:   return %extracted_slice :
func.func @expand_of_scalar_extract(%x: tensor<4x6xf32>) -> tensor<1x1xf32> {
  %0 = tensor.extract_slice %x[1, 2] [1, 1] [1, 1] : tensor<4x6xf32> to tensor<f32>
  %1 = tensor.expand_shape %0 [] output_shape [1, 1] : tensor<f32> into tensor<1x1xf32>
  return %1 : tensor<1x1xf32>
}

// CHECK-LABEL: @expand_puts_unit_dim_elsewhere(
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[1, 0] [1, 6] [1, 1] : tensor<4x6xf32> to tensor<6xf32>
//  CHECK-NEXT:   %expanded = tensor.expand_shape %extracted_slice {{\[\[}}0, 1]] output_shape [6, 1] : tensor<6xf32> into tensor<6x1xf32>
//  CHECK-NEXT:   return %expanded :
func.func @expand_puts_unit_dim_elsewhere(%x: tensor<4x6xf32>) -> tensor<6x1xf32> {
  %0 = tensor.extract_slice %x[1, 0] [1, 6] [1, 1] : tensor<4x6xf32> to tensor<6xf32>
  // MISSED: expand_of_rank_reducing_extract did not fire: the expand gives shape [6, 1], but the slice at line {{[0-9]+}} has sizes [1, 6]
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [6, 1] : tensor<6xf32> into tensor<6x1xf32>
  return %1 : tensor<6x1xf32>
}

// CHECK-LABEL: @expand_splits_dynamic_dim(
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[0, 0] [1, %arg1] [1, 1] : tensor<?x?xf32> to tensor<?xf32>
//  CHECK-NEXT:   %expanded = tensor.expand_shape %extracted_slice {{\[\[}}0, 1]] output_shape [%arg2, %arg3] : tensor<?xf32> into tensor<?x?xf32>
//  CHECK-NEXT:   return %expanded :
func.func @expand_splits_dynamic_dim(%x: tensor<?x?xf32>, %n: index, %a: index, %b: index) -> tensor<?x?xf32> {
  %0 = tensor.extract_slice %x[0, 0] [1, %n] [1, 1] : tensor<?x?xf32> to tensor<?xf32>
  // MISSED: expand_of_rank_reducing_extract did not fire: the expand gives shape [?, ?], but the slice at line {{[0-9]+}} has sizes [1, ?]
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [%a, %b] : tensor<?xf32> into tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}

// CHECK-LABEL: @collapse_of_extract(
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[1, 0, 2] [1, %arg1, 1] [1, 1, 1] : tensor<4x?x8xf32> to tensor<?xf32>
//  CHECK-NEXT:   return %extracted_slice :
func.func @collapse_of_extract(%x: tensor<4x?x8xf32>, %n: index) -> tensor<?xf32> {
  %0 = tensor.extract_slice %x[1, 0, 2] [1, %n, 1] [1, 1, 1] : tensor<4x?x8xf32> to tensor<1x?x1xf32>
  %1 = tensor.collapse_shape %0 [[0, 1, 2]] : tensor<1x?x1xf32> into tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: @collapse_of_shared_extract(
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[1, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<1x8xf32>
//  CHECK-NEXT:   %collapsed = tensor.collapse_shape %extracted_slice {{\[\[}}0, 1]] : tensor<1x8xf32> into tensor<8xf32>
//  CHECK-NEXT:   return %extracted_slice, %collapsed :
func.func @collapse_of_shared_extract(%x: tensor<4x8xf32>) -> (tensor<1x8xf32>, tensor<8xf32>) {
  %0 = tensor.extract_slice %x[1, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<1x8xf32>
  // MISSED: unit_collapse_of_extract did not fire: the slice at line {{[0-9]+}} has other users, so it would be read twice
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<1x8xf32> into tensor<8xf32>
  return %0, %1 : tensor<1x8xf32>, tensor<8xf32>
}

// CHECK-LABEL: @collapse_merges_dims(
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[0, 0] [%arg1, 2] [1, 1] : tensor<?x8xf32> to tensor<?x2xf32>
//  CHECK-NEXT:   %collapsed = tensor.collapse_shape %extracted_slice {{\[\[}}0, 1]] : tensor<?x2xf32> into tensor<?xf32>
//  CHECK-NEXT:   return %collapsed :
func.func @collapse_merges_dims(%x: tensor<?x8xf32>, %n: index) -> tensor<?xf32> {
  %0 = tensor.extract_slice %x[0, 0] [%n, 2] [1, 1] : tensor<?x8xf32> to tensor<?x2xf32>
  // MISSED: unit_collapse_of_extract did not fire: the collapse merges dims whose static size is not 1
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<?x2xf32> into tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: @insert_of_collapse(
//  CHECK-NEXT:   %inserted_slice = tensor.insert_slice %arg0 into %arg1[1, 2] [3, 1] [2, 1] : tensor<3x1xf32> into tensor<8x8xf32>
//  CHECK-NEXT:   return %inserted_slice :
func.func @insert_of_collapse(%x: tensor<3x1xf32>, %d: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %0 = tensor.collapse_shape %x [[0, 1]] : tensor<3x1xf32> into tensor<3xf32>
  %1 = tensor.insert_slice %0 into %d[1, 2] [3, 1] [2, 1] : tensor<3xf32> into tensor<8x8xf32>
  return %1 : tensor<8x8xf32>
}

// CHECK-LABEL: @parallel_insert_of_dynamic_collapse(
//  CHECK-NEXT:   %0 = scf.forall (%arg3) in (4) shared_outs(%arg4 = %arg1) -> (tensor<4x?xf32>) {
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %arg0 into %arg4[%arg3, 0] [1, %arg2] [1, 1] : tensor<1x?xf32> into tensor<4x?xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %0 :
func.func @parallel_insert_of_dynamic_collapse(%x: tensor<1x?xf32>, %d: tensor<4x?xf32>, %n: index) -> tensor<4x?xf32> {
  %0 = tensor.collapse_shape %x [[0, 1]] : tensor<1x?xf32> into tensor<?xf32>
  %1 = scf.forall (%i) in (4) shared_outs(%o = %d) -> tensor<4x?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %0 into %o[%i, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<4x?xf32>
    }
  }
  return %1 : tensor<4x?xf32>
}

// CHECK-LABEL: @insert_restores_another_dim(
//  CHECK-NEXT:   %collapsed = tensor.collapse_shape %arg0 {{\[\[}}0, 1]] : tensor<3x1xf32> into tensor<3xf32>
//  CHECK-NEXT:   %inserted_slice = tensor.insert_slice %collapsed into %arg1[1, 2] [1, 3] [1, 1] : tensor<3xf32> into tensor<8x8xf32>
//  CHECK-NEXT:   return %inserted_slice :
func.func @insert_restores_another_dim(%x: tensor<3x1xf32>, %d: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %0 = tensor.collapse_shape %x [[0, 1]] : tensor<3x1xf32> into tensor<3xf32>
  // MISSED: rank_expanding_insert_of_collapse did not fire: the slice has sizes [1, 3], but the collapse at line {{[0-9]+}} starts from shape [3, 1]
  %1 = tensor.insert_slice %0 into %d[1, 2] [1, 3] [1, 1] : tensor<3xf32> into tensor<8x8xf32>
  return %1 : tensor<8x8xf32>
}

// CHECK-LABEL: @insert_of_collapse_that_merges_dims(
//  CHECK-NEXT:   %collapsed = tensor.collapse_shape %arg0 {{\[\[}}0, 1]] : tensor<?x?xf32> into tensor<?xf32>
//  CHECK-NEXT:   %inserted_slice = tensor.insert_slice %collapsed into %arg1[0, 0] [1, %arg2] [1, 1] : tensor<?xf32> into tensor<?x?xf32>
//  CHECK-NEXT:   return %inserted_slice :
func.func @insert_of_collapse_that_merges_dims(%x: tensor<?x?xf32>, %d: tensor<?x?xf32>, %n: index) -> tensor<?x?xf32> {
  %0 = tensor.collapse_shape %x [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  // MISSED: rank_expanding_insert_of_collapse did not fire: the slice has sizes [1, ?], but the collapse at line {{[0-9]+}} starts from shape [?, ?]
  %1 = tensor.insert_slice %0 into %d[0, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}

// CHECK-LABEL: @insert_of_expand(
//  CHECK-NEXT:   %inserted_slice = tensor.insert_slice %arg0 into %arg1[0, 2] [%arg2, 1] [1, 1] : tensor<?xf32> into tensor<8x8xf32>
//  CHECK-NEXT:   return %inserted_slice :
func.func @insert_of_expand(%x: tensor<?xf32>, %d: tensor<8x8xf32>, %n: index) -> tensor<8x8xf32> {
  %0 = tensor.expand_shape %x [[0, 1]] output_shape [%n, 1] : tensor<?xf32> into tensor<?x1xf32>
  %1 = tensor.insert_slice %0 into %d[0, 2] [%n, 1] [1, 1] : tensor<?x1xf32> into tensor<8x8xf32>
  return %1 : tensor<8x8xf32>
}

// CHECK-LABEL: @parallel_insert_of_expand(
//  CHECK-NEXT:   %0 = scf.forall (%arg2) in (4) shared_outs(%arg3 = %arg1) -> (tensor<4x8xf32>) {
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %arg0 into %arg3[%arg2, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<4x8xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %0 :
func.func @parallel_insert_of_expand(%x: tensor<8xf32>, %d: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %0 = tensor.expand_shape %x [[0, 1]] output_shape [1, 8] : tensor<8xf32> into tensor<1x8xf32>
  %1 = scf.forall (%i) in (4) shared_outs(%o = %d) -> tensor<4x8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %0 into %o[%i, 0] [1, 8] [1, 1] : tensor<1x8xf32> into tensor<4x8xf32>
    }
  }
  return %1 : tensor<4x8xf32>
}

// CHECK-LABEL: @insert_of_expand_that_splits(
//  CHECK-NEXT:   %expanded = tensor.expand_shape %arg0 {{\[\[}}0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
//  CHECK-NEXT:   %inserted_slice = tensor.insert_slice %expanded into %arg1[0, 0] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<8x8xf32>
//  CHECK-NEXT:   return %inserted_slice :
func.func @insert_of_expand_that_splits(%x: tensor<6xf32>, %d: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %0 = tensor.expand_shape %x [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  // MISSED: insert_of_unit_expand did not fire: the expand at line {{[0-9]+}} splits a dim into several whose static size is not 1
  %1 = tensor.insert_slice %0 into %d[0, 0] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<8x8xf32>
  return %1 : tensor<8x8xf32>
}

// CHECK-LABEL: @slice_of_another_encoding_stays(
//       CHECK:   %[[R:.*]] = tensor.extract_slice
//       CHECK:   tensor.expand_shape %[[R]]
func.func @slice_of_another_encoding_stays(%x: tensor<2x8xf32, "a">) -> tensor<1x4xf32> {
  %0 = tensor.extract_slice %x[0, 0] [1, 4] [1, 1] : tensor<2x8xf32, "a"> to tensor<4xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [1, 4] : tensor<4xf32> into tensor<1x4xf32>
  return %1 : tensor<1x4xf32>
}

// CHECK-LABEL: @collapse_of_an_encoding_stays(
//       CHECK:   %[[R:.*]] = tensor.collapse_shape
//       CHECK:   tensor.insert_slice %[[R]]
func.func @collapse_of_an_encoding_stays(%x: tensor<1x4xf32, "a">, %dest: tensor<2x8xf32>) -> tensor<2x8xf32> {
  %0 = tensor.collapse_shape %x [[0, 1]] : tensor<1x4xf32, "a"> into tensor<4xf32>
  %1 = tensor.insert_slice %0 into %dest[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<2x8xf32>
  return %1 : tensor<2x8xf32>
}
