// RUN: tensoropt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @extract_with_constants(
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[2, 0] [2, %arg1] [1, 2] : tensor<8x8xf32> to tensor<2x?xf32>
//  CHECK-NEXT:   %cast = tensor.cast %extracted_slice : tensor<2x?xf32> to tensor<?x?xf32>
//  CHECK-NEXT:   return %cast :
func.func @extract_with_constants(%x: tensor<8x8xf32>, %n: index) -> tensor<?x?xf32> {
  %c2 = arith.constant 2 : index
  %0 = tensor.extract_slice %x[%c2, 0] [%c2, %n] [1, %c2] : tensor<8x8xf32> to tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// CHECK-LABEL: @constants_that_cannot_be_static(
//  CHECK-NEXT:   %c-1 = arith.constant -1 : index
//  CHECK-NEXT:   %c7 = arith.constant 7 : index
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[%c7] [2] [1] : tensor<4xf32> to tensor<2xf32>
//  CHECK-NEXT:   %extracted_slice_0 = tensor.extract_slice %arg0[0] [%c-1] [1] : tensor<4xf32> to tensor<?xf32>
//  CHECK-NEXT:   %inserted_slice = tensor.insert_slice %arg1 into %arg0[0] [%c7] [1] : tensor<?xf32> into tensor<4xf32>
//  CHECK-NEXT:   return %extracted_slice, %extracted_slice_0, %inserted_slice :
func.func @constants_that_cannot_be_static(%x: tensor<4xf32>, %y: tensor<?xf32>) -> (tensor<2xf32>, tensor<?xf32>, tensor<4xf32>) {
  %cm1 = arith.constant -1 : index
  %c7 = arith.constant 7 : index
  %0 = tensor.extract_slice %x[%c7] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %1 = tensor.extract_slice %x[0] [%cm1] [1] : tensor<4xf32> to tensor<?xf32>
  %2 = tensor.insert_slice %y into %x[0] [%c7] [1] : tensor<?xf32> into tensor<4xf32>
  return %0, %1, %2 : tensor<2xf32>, tensor<?xf32>, tensor<4xf32>
}

// The last dim is the dropped one, although the first is 1 as well.
// CHECK-LABEL: @extract_keeps_its_dropped_dim(
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[3, 0, 0] [1, 5, 1] [1, 1, 1] : tensor<4x5x6xf32> to tensor<1x5xf32>
//  CHECK-NEXT:   return %extracted_slice :
func.func @extract_keeps_its_dropped_dim(%x: tensor<4x5x6xf32>) -> tensor<1x5xf32> {
  %c3 = arith.constant 3 : index
  %0 = tensor.extract_slice %x[%c3, 0, 0] [1, 5, 1] [1, 1, 1] : tensor<4x5x6xf32> to tensor<1x5xf32>
  return %0 : tensor<1x5xf32>
}

// CHECK-LABEL: @size_that_becomes_one_is_kept(
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[0, 0, 0] [1, %arg1, 1] [1, 1, 1] : tensor<4x5x6xf32> to tensor<1x?xf32>
//  CHECK-NEXT:   %cast = tensor.cast %extracted_slice : tensor<1x?xf32> to tensor<?x?xf32>
//  CHECK-NEXT:   return %cast :
func.func @size_that_becomes_one_is_kept(%x: tensor<4x5x6xf32>, %n: index) -> tensor<?x?xf32> {
  %c1 = arith.constant 1 : index
  %0 = tensor.extract_slice %x[0, 0, 0] [%c1, %n, 1] [1, 1, 1] : tensor<4x5x6xf32> to tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// CHECK-LABEL: @insert_keeps_its_dropped_dim(
//  CHECK-NEXT:   %cast = tensor.cast %arg0 : tensor<?x?xf32> to tensor<1x?xf32>
//  CHECK-NEXT:   %inserted_slice = tensor.insert_slice %cast into %arg1[0, 0, 0] [1, %arg2, 1] [1, 1, 1] : tensor<1x?xf32> into tensor<4x5x6xf32>
//  CHECK-NEXT:   return %inserted_slice :
func.func @insert_keeps_its_dropped_dim(%x: tensor<?x?xf32>, %d: tensor<4x5x6xf32>, %n: index) -> tensor<4x5x6xf32> {
  %c1 = arith.constant 1 : index
  %0 = tensor.insert_slice %x into %d[0, 0, 0] [%c1, %n, 1] [1, 1, 1] : tensor<?x?xf32> into tensor<4x5x6xf32>
  return %0 : tensor<4x5x6xf32>
}

// CHECK-LABEL: @refined_types_keep_their_encoding(
//  CHECK-NEXT:   %cast = tensor.cast %arg0 : tensor<?xf32, "e"> to tensor<2xf32, "e">
//  CHECK-NEXT:   %inserted_slice = tensor.insert_slice %cast into %arg2[0] [2] [1] : tensor<2xf32, "e"> into tensor<8xf32>
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg1[0, 0] [1, 2] [1, 1] : tensor<4x8xf32, "e"> to tensor<2xf32, "e">
//  CHECK-NEXT:   %cast_0 = tensor.cast %extracted_slice : tensor<2xf32, "e"> to tensor<?xf32, "e">
//  CHECK-NEXT:   return %inserted_slice, %cast_0 :
func.func @refined_types_keep_their_encoding(%x: tensor<?xf32, "e">, %y: tensor<4x8xf32, "e">, %d: tensor<8xf32>) -> (tensor<8xf32>, tensor<?xf32, "e">) {
  %c2 = arith.constant 2 : index
  %0 = tensor.insert_slice %x into %d[0] [%c2] [1] : tensor<?xf32, "e"> into tensor<8xf32>
  %1 = tensor.extract_slice %y[0, 0] [1, %c2] [1, 1] : tensor<4x8xf32, "e"> to tensor<?xf32, "e">
  return %0, %1 : tensor<8xf32>, tensor<?xf32, "e">
}

// CHECK-LABEL: @parallel_insert_with_constants(
//  CHECK-NEXT:   %0 = scf.forall (%arg2) in (4) shared_outs(%arg3 = %arg1) -> (tensor<4x8xf32>) {
//  CHECK-NEXT:     %cast = tensor.cast %arg0 : tensor<?xf32> to tensor<2xf32>
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %cast into %arg3[%arg2, 2] [1, 2] [1, 1] : tensor<2xf32> into tensor<4x8xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %0 :
func.func @parallel_insert_with_constants(%x: tensor<?xf32>, %d: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %c2 = arith.constant 2 : index
  %0 = scf.forall (%i) in (4) shared_outs(%o = %d) -> tensor<4x8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %o[%i, %c2] [1, %c2] [1, 1] : tensor<?xf32> into tensor<4x8xf32>
    }
  }
  return %0 : tensor<4x8xf32>
}

// CHECK-LABEL: @extract_of_cast(
//  CHECK-NEXT:   %cast = tensor.cast %arg0 : tensor<8xf32> to tensor<?xf32>
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[%arg1] [2] [1] : tensor<8xf32> to tensor<2xf32>
//  CHECK-NEXT:   %extracted_slice_0 = tensor.extract_slice %cast[7] [2] [1] : tensor<?xf32> to tensor<2xf32>
//  CHECK-NEXT:   return %extracted_slice, %extracted_slice_0 :
func.func @extract_of_cast(%x: tensor<8xf32>, %i: index) -> (tensor<2xf32>, tensor<2xf32>) {
  %0 = tensor.cast %x : tensor<8xf32> to tensor<?xf32>
  %1 = tensor.extract_slice %0[%i] [2] [1] : tensor<?xf32> to tensor<2xf32>
  %2 = tensor.extract_slice %0[7] [2] [1] : tensor<?xf32> to tensor<2xf32>
  return %1, %2 : tensor<2xf32>, tensor<2xf32>
}

// CHECK-LABEL: @extract_of_cast_that_adds_sizes(
//  CHECK-NEXT:   %cast = tensor.cast %arg0 : tensor<?xf32> to tensor<8xf32>
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %cast[1] [2] [1] : tensor<8xf32> to tensor<2xf32>
//  CHECK-NEXT:   return %extracted_slice :
func.func @extract_of_cast_that_adds_sizes(%x: tensor<?xf32>) -> tensor<2xf32> {
  %0 = tensor.cast %x : tensor<?xf32> to tensor<8xf32>
  %1 = tensor.extract_slice %0[1] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @insert_of_casts(
//  CHECK-NEXT:   %inserted_slice = tensor.insert_slice %arg0 into %arg1[1, 3] [1, 2] [1, 1] : tensor<2xf32> into tensor<4x8xf32>
//  CHECK-NEXT:   %cast = tensor.cast %inserted_slice : tensor<4x8xf32> to tensor<?x?xf32>
//  CHECK-NEXT:   return %cast :
func.func @insert_of_casts(%x: tensor<2xf32>, %d: tensor<4x8xf32>, %n: index) -> tensor<?x?xf32> {
  %0 = tensor.cast %x : tensor<2xf32> to tensor<?xf32>
  %1 = tensor.cast %d : tensor<4x8xf32> to tensor<?x?xf32>
  %2 = tensor.insert_slice %0 into %1[1, 3] [1, %n] [1, 1] : tensor<?xf32> into tensor<?x?xf32>
  return %2 : tensor<?x?xf32>
}

// CHECK-LABEL: @insert_of_cast_out_of_bounds(
//  CHECK-NEXT:   %cast = tensor.cast %arg0 : tensor<6xf32> to tensor<?xf32>
//  CHECK-NEXT:   %inserted_slice = tensor.insert_slice %cast into %arg1[3] [%arg2] [1] : tensor<?xf32> into tensor<8xf32>
//  CHECK-NEXT:   return %inserted_slice :
func.func @insert_of_cast_out_of_bounds(%x: tensor<6xf32>, %d: tensor<8xf32>, %n: index) -> tensor<8xf32> {
  %0 = tensor.cast %x : tensor<6xf32> to tensor<?xf32>
  %1 = tensor.insert_slice %0 into %d[3] [%n] [1] : tensor<?xf32> into tensor<8xf32>
  return %1 : tensor<8xf32>
}

// The 4 is the size of dim 2, not of dim 1.
// CHECK-LABEL: @insert_of_cast_to_unit_size(
//  CHECK-NEXT:   %inserted_slice = tensor.insert_slice %arg0 into %arg1[0, 0, 0, 0] [1, 1, 4, 1] [1, 1, 1, 1] : tensor<1x4x1xf32> into tensor<8x8x8x8xf32>
//  CHECK-NEXT:   return %inserted_slice :
func.func @insert_of_cast_to_unit_size(%x: tensor<1x4x1xf32>, %d: tensor<8x8x8x8xf32>, %n: index, %m: index) -> tensor<8x8x8x8xf32> {
  %0 = tensor.cast %x : tensor<1x4x1xf32> to tensor<?x?x1xf32>
  %1 = tensor.insert_slice %0 into %d[0, 0, 0, 0] [1, %n, %m, 1] [1, 1, 1, 1] : tensor<?x?x1xf32> into tensor<8x8x8x8xf32>
  return %1 : tensor<8x8x8x8xf32>
}

// CHECK-LABEL: @parallel_insert_of_cast(
//  CHECK-NEXT:   %0 = scf.forall (%arg3) in (4) shared_outs(%arg4 = %arg1) -> (tensor<4x8xf32>) {
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %arg0 into %arg4[%arg3, 0] [1, 2] [1, 1] : tensor<2xf32> into tensor<4x8xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %0 :
func.func @parallel_insert_of_cast(%x: tensor<2xf32>, %d: tensor<4x8xf32>, %n: index) -> tensor<4x8xf32> {
  %0 = tensor.cast %x : tensor<2xf32> to tensor<?xf32>
  %1 = scf.forall (%i) in (4) shared_outs(%o = %d) -> tensor<4x8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %0 into %o[%i, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<4x8xf32>
    }
  }
  return %1 : tensor<4x8xf32>
}

// CHECK-LABEL: @extract_with_unfit_constant_keeps_its_cast(
//       CHECK:   %[[R:.*]] = tensor.cast
//       CHECK:   tensor.extract_slice %[[R]]
func.func @extract_with_unfit_constant_keeps_its_cast(%x: tensor<8xf32>) -> tensor<2xf32> {
  %negative = arith.constant -1 : index
  %0 = tensor.cast %x : tensor<8xf32> to tensor<?xf32>
  %1 = tensor.extract_slice %0[%negative] [2] [1] : tensor<?xf32> to tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @insert_with_unfit_constant_keeps_its_cast(
//       CHECK:   %[[R:.*]] = tensor.cast
//       CHECK:   tensor.insert_slice %arg0 into %[[R]]
func.func @insert_with_unfit_constant_keeps_its_cast(%x: tensor<2xf32>, %dest: tensor<8xf32>) -> tensor<?xf32> {
  %negative = arith.constant -1 : index
  %0 = tensor.cast %dest : tensor<8xf32> to tensor<?xf32>
  %1 = tensor.insert_slice %x into %0[%negative] [2] [1] : tensor<2xf32> into tensor<?xf32>
  return %1 : tensor<?xf32>
}

// Without the cast, the source's one dim could be either dim of the slice.
// CHECK-LABEL: @cast_that_hides_a_unit_dim_stays(
//       CHECK:   %[[R:.*]] = tensor.cast
//       CHECK:   tensor.insert_slice %[[R]]
func.func @cast_that_hides_a_unit_dim_stays(%x: tensor<1xf32>, %dest: tensor<8x8xf32>, %n: index) -> tensor<8x8xf32> {
  %0 = tensor.cast %x : tensor<1xf32> to tensor<?xf32>
  %1 = tensor.insert_slice %0 into %dest[0, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<8x8xf32>
  return %1 : tensor<8x8xf32>
}

// CHECK-LABEL: @cast_of_a_later_size_stays(
//       CHECK:   %[[R:.*]] = tensor.cast
//       CHECK:   tensor.insert_slice %[[R]]
func.func @cast_of_a_later_size_stays(%x: tensor<?x4xf32>, %dest: tensor<8x8xf32>, %m: index, %n: index) -> tensor<8x8xf32> {
  %0 = tensor.cast %x : tensor<?x4xf32> to tensor<?x?xf32>
  %1 = tensor.insert_slice %0 into %dest[0, 0] [%m, %n] [1, 1] : tensor<?x?xf32> into tensor<8x8xf32>
  return %1 : tensor<8x8xf32>
}
