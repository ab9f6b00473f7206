// RUN: tensoropt %s --merge-consecutive-insert-extract --mlir-print-local-scope | FileCheck %s
// RUN: tensoropt %s --merge-consecutive-insert-extract --explain-missed 2>&1 | FileCheck %s --check-prefix=MISSED

// The offset is 2 + 1 * 3, and the stride 3 * 2.
// CHECK-LABEL: @strided_extracts(
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[5] [4] [6] : tensor<40xf32> to tensor<4xf32>
//  CHECK-NEXT:   return %extracted_slice :
func.func @strided_extracts(%x: tensor<40xf32>) -> tensor<4xf32> {
  %0 = tensor.extract_slice %x[2] [10] [3] : tensor<40xf32> to tensor<10xf32>
  %1 = tensor.extract_slice %0[1] [4] [2] : tensor<10xf32> to tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: @reversed_twice(
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[3] [2] [2] : tensor<8xf32> to tensor<2xf32>
//  CHECK-NEXT:   return %extracted_slice :
func.func @reversed_twice(%x: tensor<8xf32>) -> tensor<2xf32> {
  %0 = tensor.extract_slice %x[6] [5] [-1] : tensor<8xf32> to tensor<5xf32>
  %1 = tensor.extract_slice %0[3] [2] [-2] : tensor<5xf32> to tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @dropped_dims_carry_through(
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[3, 2, 3, 4] [1, 1, 2, 1] [1, 1, 1, 1] : tensor<4x5x6x7xf32> to tensor<2x1xf32>
//  CHECK-NEXT:   return %extracted_slice :
func.func @dropped_dims_carry_through(%x: tensor<4x5x6x7xf32>) -> tensor<2x1xf32> {
  %0 = tensor.extract_slice %x[1, 2, 3, 0] [3, 1, 2, 7] [1, 1, 1, 1] : tensor<4x5x6x7xf32> to tensor<3x2x7xf32>
  %1 = tensor.extract_slice %0[2, 0, 4] [1, 2, 1] [1, 1, 1] : tensor<3x2x7xf32> to tensor<2x1xf32>
  return %1 : tensor<2x1xf32>
}

// CHECK-LABEL: @dynamic_extracts(
//  CHECK-NEXT:   %0 = affine.apply affine_map<()[s0, s1, s2] -> (s0 * s1 + s2)>()[%arg2, %arg5, %arg1]
//  CHECK-NEXT:   %1 = affine.apply affine_map<()[s0, s1] -> (s0 * s1)>()[%arg6, %arg5]
//  CHECK-NEXT:   %2 = affine.apply affine_map<()[s0] -> (s0 * 2 + 4)>()[%arg2]
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[%0, %2] [%arg4, 3] [%1, 2] : tensor<?x?xf32> to tensor<?x3xf32>
//  CHECK-NEXT:   return %extracted_slice :
func.func @dynamic_extracts(%x: tensor<?x?xf32>, %i: index, %j: index, %n: index, %m: index, %s: index, %t: index) -> tensor<?x3xf32> {
  %0 = tensor.extract_slice %x[%i, 4] [%n, %n] [%s, 2] : tensor<?x?xf32> to tensor<?x?xf32>
  %1 = tensor.extract_slice %0[%j, %j] [%m, 3] [%t, 1] : tensor<?x?xf32> to tensor<?x3xf32>
  return %1 : tensor<?x3xf32>
}

// CHECK-LABEL: @chain_with_shared_link(
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[3] [20] [1] : tensor<40xf32> to tensor<20xf32>
//  CHECK-NEXT:   %extracted_slice_0 = tensor.extract_slice %arg0[6] [10] [1] : tensor<40xf32> to tensor<10xf32>
//  CHECK-NEXT:   return %extracted_slice, %extracted_slice_0 :
func.func @chain_with_shared_link(%x: tensor<40xf32>) -> (tensor<20xf32>, tensor<10xf32>) {
  %0 = tensor.extract_slice %x[1] [30] [1] : tensor<40xf32> to tensor<30xf32>
  %1 = tensor.extract_slice %0[2] [20] [1] : tensor<30xf32> to tensor<20xf32>
  %2 = tensor.extract_slice %1[3] [10] [1] : tensor<20xf32> to tensor<10xf32>
  return %1, %2 : tensor<20xf32>, tensor<10xf32>
}

// This may be code that never runs, but it has to stay valid.
// CHECK-LABEL: @merged_extract_out_of_bounds(
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[2] [%arg1] [1] : tensor<6xf32> to tensor<?xf32>
//  CHECK-NEXT:   %extracted_slice_0 = tensor.extract_slice %extracted_slice[4] [1] [1] : tensor<?xf32> to tensor<1xf32>
//  CHECK-NEXT:   return %extracted_slice_0 :
func.func @merged_extract_out_of_bounds(%x: tensor<6xf32>, %n: index) -> tensor<1xf32> {
  %0 = tensor.extract_slice %x[2] [%n] [1] : tensor<6xf32> to tensor<?xf32>
  // MISSED: merge_extract_slices did not fire: merged with the slice at line {{[0-9]+}}, it would be out of bounds
  %1 = tensor.extract_slice %0[4] [1] [1] : tensor<?xf32> to tensor<1xf32>
  return %1 : tensor<1xf32>
}

// CHECK-LABEL: @offsets_cancel_out_of_bounds(
//  CHECK-NEXT:   %c9 = arith.constant 9 : index
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[%c9] [1] [1] : tensor<6xf32> to tensor<1xf32>
//  CHECK-NEXT:   return %extracted_slice :
func.func @offsets_cancel_out_of_bounds(%x: tensor<6xf32>, %i: index, %n: index) -> tensor<1xf32> {
  %j = affine.apply affine_map<()[s0] -> (9 - s0)>()[%i]
  %0 = tensor.extract_slice %x[%i] [%n] [1] : tensor<6xf32> to tensor<?xf32>
  %1 = tensor.extract_slice %0[%j] [1] [1] : tensor<?xf32> to tensor<1xf32>
  return %1 : tensor<1xf32>
}

// CHECK-LABEL: @inserts(
//  CHECK-NEXT:   %inserted_slice = tensor.insert_slice %arg0 into %arg2[%arg3, 2] [3, 1] [1, 1] : tensor<3xf32> into tensor<?x?xf32>
//  CHECK-NEXT:   return %inserted_slice :
func.func @inserts(%x: tensor<3xf32>, %m: tensor<3x1xf32>, %d: tensor<?x?xf32>, %i: index) -> tensor<?x?xf32> {
  %0 = tensor.insert_slice %x into %m[0, 0] [3, 1] [1, 1] : tensor<3xf32> into tensor<3x1xf32>
  %1 = tensor.insert_slice %0 into %d[%i, 2] [3, 1] [1, 1] : tensor<3x1xf32> into tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}

// CHECK-LABEL: @parallel_insert(
//  CHECK-NEXT:   %0 = scf.forall (%arg3) in (4) shared_outs(%arg4 = %arg2) -> (tensor<4x8xf32>) {
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %arg0 into %arg4[%arg3, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<4x8xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %0 :
func.func @parallel_insert(%x: tensor<8xf32>, %m: tensor<1x8xf32>, %d: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %0 = tensor.insert_slice %x into %m[0, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<1x8xf32>
  %1 = scf.forall (%i) in (4) shared_outs(%o = %d) -> tensor<4x8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %0 into %o[%i, 0] [1, 8] [1, 1] : tensor<1x8xf32> into tensor<4x8xf32>
    }
  }
  return %1 : tensor<4x8xf32>
}

// CHECK-LABEL: @partial_insert(
//  CHECK-NEXT:   %inserted_slice = tensor.insert_slice %arg0 into %arg1[0, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<2x3xf32>
//  CHECK-NEXT:   %inserted_slice_0 = tensor.insert_slice %inserted_slice into %arg2[0, 0] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<8x8xf32>
//  CHECK-NEXT:   return %inserted_slice_0 :
func.func @partial_insert(%x: tensor<3xf32>, %m: tensor<2x3xf32>, %d: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %0 = tensor.insert_slice %x into %m[0, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<2x3xf32>
  // MISSED: merge_insert_slices did not fire: the insert at line {{[0-9]+}} leaves part of its destination visible
  %1 = tensor.insert_slice %0 into %d[0, 0] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<8x8xf32>
  return %1 : tensor<8x8xf32>
}

// CHECK-LABEL: @dynamic_insert(
//  CHECK-NEXT:   %inserted_slice = tensor.insert_slice %arg0 into %arg1[0, 0] [1, %arg3] [1, 1] : tensor<?xf32> into tensor<1x?xf32>
//  CHECK-NEXT:   %inserted_slice_0 = tensor.insert_slice %inserted_slice into %arg2[0, 0] [1, %arg4] [1, 1] : tensor<1x?xf32> into tensor<8x8xf32>
//  CHECK-NEXT:   return %inserted_slice_0 :
func.func @dynamic_insert(%x: tensor<?xf32>, %m: tensor<1x?xf32>, %d: tensor<8x8xf32>, %n: index, %k: index) -> tensor<8x8xf32> {
  %0 = tensor.insert_slice %x into %m[0, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<1x?xf32>
  // MISSED: merge_insert_slices did not fire: the insert at line {{[0-9]+}} has dynamic sizes, so it may leave part of its destination visible
  %1 = tensor.insert_slice %0 into %d[0, 0] [1, %k] [1, 1] : tensor<1x?xf32> into tensor<8x8xf32>
  return %1 : tensor<8x8xf32>
}

// CHECK-LABEL: @reversing_insert(
//  CHECK-NEXT:   %inserted_slice = tensor.insert_slice %arg0 into %arg1[0, 2] [1, 3] [1, -1] : tensor<3xf32> into tensor<1x3xf32>
//  CHECK-NEXT:   %inserted_slice_0 = tensor.insert_slice %inserted_slice into %arg2[0, 0] [1, 3] [1, 1] : tensor<1x3xf32> into tensor<8x8xf32>
//  CHECK-NEXT:   return %inserted_slice_0 :
func.func @reversing_insert(%x: tensor<3xf32>, %m: tensor<1x3xf32>, %d: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %0 = tensor.insert_slice %x into %m[0, 2] [1, 3] [1, -1] : tensor<3xf32> into tensor<1x3xf32>
  // MISSED: merge_insert_slices did not fire: the insert at line {{[0-9]+}} has a stride that is not known to be 1
  %1 = tensor.insert_slice %0 into %d[0, 0] [1, 3] [1, 1] : tensor<1x3xf32> into tensor<8x8xf32>
  return %1 : tensor<8x8xf32>
}

// CHECK-LABEL: @strided_outer_insert_stays(
//       CHECK:   %[[R:.*]] = tensor.insert_slice
//       CHECK:   tensor.insert_slice %[[R]]
func.func @strided_outer_insert_stays(%x: tensor<4xf32>, %middle: tensor<1x4xf32>, %dest: tensor<2x8xf32>) -> tensor<2x8xf32> {
  %0 = tensor.insert_slice %x into %middle[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<1x4xf32>
  %1 = tensor.insert_slice %0 into %dest[0, 0] [1, 4] [1, 2] : tensor<1x4xf32> into tensor<2x8xf32>
  return %1 : tensor<2x8xf32>
}
