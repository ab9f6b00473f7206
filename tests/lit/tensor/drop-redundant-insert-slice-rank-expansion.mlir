// RUN: tensoropt %s --drop-redundant-insert-slice-rank-expansion | FileCheck %s
// RUN: tensoropt %s --drop-redundant-insert-slice-rank-expansion --explain-missed 2>&1 | FileCheck %s --check-prefix=MISSED

// CHECK-LABEL: @extract_of_expansion(
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[%arg2, 1] [2, 3] [1, 2] : tensor<6x8xf32> to tensor<2x3xf32>
//  CHECK-NEXT:   return %extracted_slice :
func.func @extract_of_expansion(%x: tensor<6x8xf32>, %d: tensor<6x1x8xf32>, %i: index) -> tensor<2x3xf32> {
  %0 = tensor.insert_slice %x into %d[0, 0, 0] [6, 1, 8] [1, 1, 1] : tensor<6x8xf32> into tensor<6x1x8xf32>
  %1 = tensor.extract_slice %0[%i, 0, 1] [2, 1, 3] [1, 1, 2] : tensor<6x1x8xf32> to tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: @extract_of_dynamic_expansion(
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[2] [%arg1] [1] : tensor<?xf32> to tensor<?xf32>
//  CHECK-NEXT:   return %extracted_slice :
func.func @extract_of_dynamic_expansion(%x: tensor<?xf32>, %m: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %d = tensor.empty(%n) : tensor<1x?xf32>
  %0 = tensor.insert_slice %x into %d[0, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<1x?xf32>
  %1 = tensor.extract_slice %0[0, 2] [1, %m] [1, 1] : tensor<1x?xf32> to tensor<?xf32>
  return %1 : tensor<?xf32>
}

// The sizes are equal only once the arithmetic is followed.
// CHECK-LABEL: @extract_of_padded_expansion(
//  CHECK-NEXT:   %padded = tensor.pad %arg0 low[%arg2] high[%arg2] {
//  CHECK-NEXT:   ^bb0(%arg3: index):
//  CHECK-NEXT:     tensor.yield %arg1 : f32
//  CHECK-NEXT:   } : tensor<?xf32> to tensor<?xf32>
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %padded[2] [3] [1] : tensor<?xf32> to tensor<3xf32>
//  CHECK-NEXT:   return %extracted_slice :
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

// CHECK-LABEL: @equal_dynamic_types_may_differ(
//  CHECK-NEXT:   %inserted_slice = tensor.insert_slice %arg0 into %arg1[0, 0] [1, %arg2] [1, 1] : tensor<?xf32> into tensor<1x?xf32>
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %inserted_slice[0, 2] [1, 3] [1, 1] : tensor<1x?xf32> to tensor<3xf32>
//  CHECK-NEXT:   return %extracted_slice :
func.func @equal_dynamic_types_may_differ(%x: tensor<?xf32>, %d: tensor<1x?xf32>, %n: index) -> tensor<3xf32> {
  %0 = tensor.insert_slice %x into %d[0, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<1x?xf32>
  // MISSED: extract_of_rank_expansion did not fire: the insert at line {{[0-9]+}} is not known to fill dim 1 of its destination
  %1 = tensor.extract_slice %0[0, 2] [1, 3] [1, 1] : tensor<1x?xf32> to tensor<3xf32>
  return %1 : tensor<3xf32>
}

// CHECK-LABEL: @expansion_into_larger(
//  CHECK-NEXT:   %inserted_slice = tensor.insert_slice %arg0 into %arg1[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<3x4xf32>
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %inserted_slice[%arg2, 1] [1, 2] [1, 1] : tensor<3x4xf32> to tensor<2xf32>
//  CHECK-NEXT:   return %extracted_slice :
func.func @expansion_into_larger(%x: tensor<4xf32>, %d: tensor<3x4xf32>, %i: index) -> tensor<2xf32> {
  %0 = tensor.insert_slice %x into %d[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<3x4xf32>
  // MISSED: extract_of_rank_expansion did not fire: dim 0 of the destination of the insert at line {{[0-9]+}} is not statically 1
  %1 = tensor.extract_slice %0[%i, 1] [1, 2] [1, 1] : tensor<3x4xf32> to tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @expansion_that_reverses(
//  CHECK-NEXT:   %inserted_slice = tensor.insert_slice %arg0 into %arg1[3, 0] [4, 1] [-1, 1] : tensor<4xf32> into tensor<4x1xf32>
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %inserted_slice[1, 0] [2, 1] [1, 1] : tensor<4x1xf32> to tensor<2xf32>
//  CHECK-NEXT:   return %extracted_slice :
func.func @expansion_that_reverses(%x: tensor<4xf32>, %d: tensor<4x1xf32>) -> tensor<2xf32> {
  %0 = tensor.insert_slice %x into %d[3, 0] [4, 1] [-1, 1] : tensor<4xf32> into tensor<4x1xf32>
  // MISSED: extract_of_rank_expansion did not fire: the insert at line {{[0-9]+}} has a stride that is not known to be 1
  %1 = tensor.extract_slice %0[1, 0] [2, 1] [1, 1] : tensor<4x1xf32> to tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @expansion_with_other_user(
//  CHECK-NEXT:   %inserted_slice = tensor.insert_slice %arg0 into %arg1[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<1x4xf32>
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %inserted_slice[0, 1] [1, 2] [1, 1] : tensor<1x4xf32> to tensor<2xf32>
//  CHECK-NEXT:   return %inserted_slice, %extracted_slice :
func.func @expansion_with_other_user(%x: tensor<4xf32>, %d: tensor<1x4xf32>) -> (tensor<1x4xf32>, tensor<2xf32>) {
  %0 = tensor.insert_slice %x into %d[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<1x4xf32>
  // MISSED: extract_of_rank_expansion did not fire: the insert at line {{[0-9]+}} has other users
  %1 = tensor.extract_slice %0[0, 1] [1, 2] [1, 1] : tensor<1x4xf32> to tensor<2xf32>
  return %0, %1 : tensor<1x4xf32>, tensor<2xf32>
}

// CHECK-LABEL: @extract_drops_another_dim(
//  CHECK-NEXT:   %inserted_slice = tensor.insert_slice %arg0 into %arg1[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<1x4xf32>
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %inserted_slice[0, 1] [1, 1] [1, 1] : tensor<1x4xf32> to tensor<f32>
//  CHECK-NEXT:   return %extracted_slice :
func.func @extract_drops_another_dim(%x: tensor<4xf32>, %d: tensor<1x4xf32>) -> tensor<f32> {
  %0 = tensor.insert_slice %x into %d[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<1x4xf32>
  // MISSED: extract_of_rank_expansion did not fire: it drops dims [0, 1], but the insert at line {{[0-9]+}} adds dims [0]
  %1 = tensor.extract_slice %0[0, 1] [1, 1] [1, 1] : tensor<1x4xf32> to tensor<f32>
  return %1 : tensor<f32>
}

// CHECK-LABEL: @expansion_of_extract(
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[2, 0, 3] [1, 5, 1] [1, 1, 1] : tensor<4x5x6xf32> to tensor<5x1xf32>
//  CHECK-NEXT:   return %extracted_slice :
func.func @expansion_of_extract(%x: tensor<4x5x6xf32>, %d: tensor<5x1xf32>) -> tensor<5x1xf32> {
  %0 = tensor.extract_slice %x[2, 0, 3] [1, 5, 1] [1, 1, 1] : tensor<4x5x6xf32> to tensor<5xf32>
  %1 = tensor.insert_slice %0 into %d[0, 0] [5, 1] [1, 1] : tensor<5xf32> into tensor<5x1xf32>
  return %1 : tensor<5x1xf32>
}

// CHECK-LABEL: @expansion_of_dynamic_extract(
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[2, 0] [1, %arg1] [1, 1] : tensor<4x?xf32> to tensor<1x?xf32>
//  CHECK-NEXT:   return %extracted_slice :
func.func @expansion_of_dynamic_extract(%x: tensor<4x?xf32>, %n: index) -> tensor<1x?xf32> {
  %0 = tensor.extract_slice %x[2, 0] [1, %n] [1, 1] : tensor<4x?xf32> to tensor<?xf32>
  %d = tensor.empty(%n) : tensor<1x?xf32>
  %1 = tensor.insert_slice %0 into %d[0, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<1x?xf32>
  return %1 : tensor<1x?xf32>
}

// A slice's type follows its sizes, so the static size needs a cast.
// CHECK-LABEL: @expansion_to_static_size(
//  CHECK-NEXT:   %c3 = arith.constant 3 : index
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[2, 0] [1, %c3] [1, 1] : tensor<4x8xf32> to tensor<1x?xf32>
//  CHECK-NEXT:   %cast = tensor.cast %extracted_slice : tensor<1x?xf32> to tensor<1x3xf32>
//  CHECK-NEXT:   return %cast :
func.func @expansion_to_static_size(%x: tensor<4x8xf32>, %d: tensor<1x3xf32>, %n: index) -> tensor<1x3xf32> {
  %c3 = arith.constant 3 : index
  %0 = tensor.extract_slice %x[2, 0] [1, %c3] [1, 1] : tensor<4x8xf32> to tensor<?xf32>
  // MISSED: extract_slice_with_constants would fire under --canonicalize, which was not selected
  // MISSED: cast_of_cast would fire under --canonicalize, which was not selected
  %1 = tensor.insert_slice %0 into %d[0, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<1x3xf32>
  return %1 : tensor<1x3xf32>
}

// CHECK-LABEL: @expansion_adds_another_dim(
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[2, 0] [1, 5] [1, 1] : tensor<4x5xf32> to tensor<5xf32>
//  CHECK-NEXT:   %inserted_slice = tensor.insert_slice %extracted_slice into %arg1[0, 0] [5, 1] [1, 1] : tensor<5xf32> into tensor<5x1xf32>
//  CHECK-NEXT:   return %inserted_slice :
func.func @expansion_adds_another_dim(%x: tensor<4x5xf32>, %d: tensor<5x1xf32>) -> tensor<5x1xf32> {
  %0 = tensor.extract_slice %x[2, 0] [1, 5] [1, 1] : tensor<4x5xf32> to tensor<5xf32>
  // MISSED: rank_expansion_of_extract did not fire: it adds unit dims where the extract at line {{[0-9]+}} drops none
  %1 = tensor.insert_slice %0 into %d[0, 0] [5, 1] [1, 1] : tensor<5xf32> into tensor<5x1xf32>
  return %1 : tensor<5x1xf32>
}

// CHECK-LABEL: @expansion_of_extract_that_reverses(
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[2, 0] [1, 5] [1, 1] : tensor<4x5xf32> to tensor<5xf32>
//  CHECK-NEXT:   %inserted_slice = tensor.insert_slice %extracted_slice into %arg1[0, 4] [1, 5] [1, -1] : tensor<5xf32> into tensor<1x5xf32>
//  CHECK-NEXT:   return %inserted_slice :
func.func @expansion_of_extract_that_reverses(%x: tensor<4x5xf32>, %d: tensor<1x5xf32>) -> tensor<1x5xf32> {
  %0 = tensor.extract_slice %x[2, 0] [1, 5] [1, 1] : tensor<4x5xf32> to tensor<5xf32>
  // MISSED: rank_expansion_of_extract did not fire: the insert at line {{[0-9]+}} has a stride that is not known to be 1
  %1 = tensor.insert_slice %0 into %d[0, 4] [1, 5] [1, -1] : tensor<5xf32> into tensor<1x5xf32>
  return %1 : tensor<1x5xf32>
}

// Only the destination's dynamic size keeps the slice valid.
// CHECK-LABEL: @slice_beyond_the_source_stays(
//       CHECK:   %[[R:.*]] = tensor.insert_slice
//       CHECK:   tensor.extract_slice %[[R]]
func.func @slice_beyond_the_source_stays(%x: tensor<4xf32>) -> tensor<8xf32> {
  %c4 = arith.constant 4 : index
  %dest = tensor.empty(%c4) : tensor<1x?xf32>
  %0 = tensor.insert_slice %x into %dest[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<1x?xf32>
  %1 = tensor.extract_slice %0[0, 0] [1, 8] [1, 1] : tensor<1x?xf32> to tensor<8xf32>
  return %1 : tensor<8xf32>
}

// CHECK-LABEL: @extract_with_another_user_stays(
//       CHECK:   %[[R:.*]] = tensor.extract_slice
//       CHECK:   tensor.insert_slice %[[R]]
func.func @extract_with_another_user_stays(%x: tensor<2x8xf32>, %dest: tensor<1x4xf32>) -> (tensor<4xf32>, tensor<1x4xf32>) {
  %0 = tensor.extract_slice %x[0, 0] [1, 4] [1, 1] : tensor<2x8xf32> to tensor<4xf32>
  %1 = tensor.insert_slice %0 into %dest[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<1x4xf32>
  return %0, %1 : tensor<4xf32>, tensor<1x4xf32>
}
