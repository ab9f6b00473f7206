// RUN: tensoropt %s --merge-consecutive-insert-extract | FileCheck %s

// The offset is 2 + 1 * 3, and the stride 3 * 2.
// CHECK: #map = affine_map<()[s0, s1, s2] -> (s0 * s1 + s2)>
// CHECK-NEXT: #map1 = affine_map<()[s0, s1] -> (s0 * s1)>
// CHECK-NEXT: #map2 = affine_map<()[s0] -> (s0 * 2 + 4)>
// CHECK-LABEL: func.func @strided_extracts(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<40xf32>) -> tensor<4xf32> {
// CHECK-NEXT:   %[[EXTRACTED_SLICE_1:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][5] [4] [6] : tensor<40xf32> to tensor<4xf32>
// CHECK-NEXT:   return %[[EXTRACTED_SLICE_1]] : tensor<4xf32>
// CHECK-NEXT: }
func.func @strided_extracts(%x: tensor<40xf32>) -> tensor<4xf32> {
  %0 = tensor.extract_slice %x[2] [10] [3] : tensor<40xf32> to tensor<10xf32>
  %1 = tensor.extract_slice %0[1] [4] [2] : tensor<10xf32> to tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @reversed_twice(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<8xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[EXTRACTED_SLICE_1:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][3] [2] [2] : tensor<8xf32> to tensor<2xf32>
// CHECK-NEXT:   return %[[EXTRACTED_SLICE_1]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @reversed_twice(%x: tensor<8xf32>) -> tensor<2xf32> {
  %0 = tensor.extract_slice %x[6] [5] [-1] : tensor<8xf32> to tensor<5xf32>
  %1 = tensor.extract_slice %0[3] [2] [-2] : tensor<5xf32> to tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @dropped_dims_carry_through(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<4x5x6x7xf32>) -> tensor<2x1xf32> {
// CHECK-NEXT:   %[[EXTRACTED_SLICE_1:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][3, 2, 3, 4] [1, 1, 2, 1] [1, 1, 1, 1] : tensor<4x5x6x7xf32> to tensor<2x1xf32>
// CHECK-NEXT:   return %[[EXTRACTED_SLICE_1]] : tensor<2x1xf32>
// CHECK-NEXT: }
func.func @dropped_dims_carry_through(%x: tensor<4x5x6x7xf32>) -> tensor<2x1xf32> {
  %0 = tensor.extract_slice %x[1, 2, 3, 0] [3, 1, 2, 7] [1, 1, 1, 1] : tensor<4x5x6x7xf32> to tensor<3x2x7xf32>
  %1 = tensor.extract_slice %0[2, 0, 4] [1, 2, 1] [1, 1, 1] : tensor<3x2x7xf32> to tensor<2x1xf32>
  return %1 : tensor<2x1xf32>
}

// CHECK-LABEL: func.func @dynamic_extracts(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<?x?xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: index, %[[ARG_2:[-$._a-zA-Z0-9]+]]: index, %[[ARG_3:[-$._a-zA-Z0-9]+]]: index, %[[ARG_4:[-$._a-zA-Z0-9]+]]: index, %[[ARG_5:[-$._a-zA-Z0-9]+]]: index, %[[ARG_6:[-$._a-zA-Z0-9]+]]: index) -> tensor<?x3xf32> {
// CHECK-NEXT:   %[[VAL_7:[-$._a-zA-Z0-9]+]] = affine.apply #map()[%[[ARG_2]], %[[ARG_5]], %[[ARG_1]]]
// CHECK-NEXT:   %[[VAL_8:[-$._a-zA-Z0-9]+]] = affine.apply #map1()[%[[ARG_6]], %[[ARG_5]]]
// CHECK-NEXT:   %[[VAL_9:[-$._a-zA-Z0-9]+]] = affine.apply #map2()[%[[ARG_2]]]
// CHECK-NEXT:   %[[EXTRACTED_SLICE_10:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][%[[VAL_7]], %[[VAL_9]]] [%[[ARG_4]], 3] [%[[VAL_8]], 2] : tensor<?x?xf32> to tensor<?x3xf32>
// CHECK-NEXT:   return %[[EXTRACTED_SLICE_10]] : tensor<?x3xf32>
// CHECK-NEXT: }
func.func @dynamic_extracts(%x: tensor<?x?xf32>, %i: index, %j: index, %n: index, %m: index, %s: index, %t: index) -> tensor<?x3xf32> {
  %0 = tensor.extract_slice %x[%i, 4] [%n, %n] [%s, 2] : tensor<?x?xf32> to tensor<?x?xf32>
  %1 = tensor.extract_slice %0[%j, %j] [%m, 3] [%t, 1] : tensor<?x?xf32> to tensor<?x3xf32>
  return %1 : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @chain_with_shared_link(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<40xf32>) -> (tensor<20xf32>, tensor<10xf32>) {
// CHECK-NEXT:   %[[EXTRACTED_SLICE_1:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][3] [20] [1] : tensor<40xf32> to tensor<20xf32>
// CHECK-NEXT:   %[[EXTRACTED_SLICE_2:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][6] [10] [1] : tensor<40xf32> to tensor<10xf32>
// CHECK-NEXT:   return %[[EXTRACTED_SLICE_1]], %[[EXTRACTED_SLICE_2]] : tensor<20xf32>, tensor<10xf32>
// CHECK-NEXT: }
func.func @chain_with_shared_link(%x: tensor<40xf32>) -> (tensor<20xf32>, tensor<10xf32>) {
  %0 = tensor.extract_slice %x[1] [30] [1] : tensor<40xf32> to tensor<30xf32>
  %1 = tensor.extract_slice %0[2] [20] [1] : tensor<30xf32> to tensor<20xf32>
  %2 = tensor.extract_slice %1[3] [10] [1] : tensor<20xf32> to tensor<10xf32>
  return %1, %2 : tensor<20xf32>, tensor<10xf32>
}

// This may be code that never runs, but it has to stay valid.
// CHECK-LABEL: func.func @merged_extract_out_of_bounds(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<6xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: index) -> tensor<1xf32> {
// CHECK-NEXT:   %[[EXTRACTED_SLICE_2:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][2] [%[[ARG_1]]] [1] : tensor<6xf32> to tensor<?xf32>
// CHECK-NEXT:   %[[EXTRACTED_SLICE_3:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[EXTRACTED_SLICE_2]][4] [1] [1] : tensor<?xf32> to tensor<1xf32>
// CHECK-NEXT:   return %[[EXTRACTED_SLICE_3]] : tensor<1xf32>
// CHECK-NEXT: }
func.func @merged_extract_out_of_bounds(%x: tensor<6xf32>, %n: index) -> tensor<1xf32> {
  %0 = tensor.extract_slice %x[2] [%n] [1] : tensor<6xf32> to tensor<?xf32>
  %1 = tensor.extract_slice %0[4] [1] [1] : tensor<?xf32> to tensor<1xf32>
  return %1 : tensor<1xf32>
}

// CHECK-LABEL: func.func @offsets_cancel_out_of_bounds(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<6xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: index, %[[ARG_2:[-$._a-zA-Z0-9]+]]: index) -> tensor<1xf32> {
// CHECK-NEXT:   %[[C9_3:[-$._a-zA-Z0-9]+]] = arith.constant 9 : index
// CHECK-NEXT:   %[[EXTRACTED_SLICE_4:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][%[[C9_3]]] [1] [1] : tensor<6xf32> to tensor<1xf32>
// CHECK-NEXT:   return %[[EXTRACTED_SLICE_4]] : tensor<1xf32>
// CHECK-NEXT: }
func.func @offsets_cancel_out_of_bounds(%x: tensor<6xf32>, %i: index, %n: index) -> tensor<1xf32> {
  %j = affine.apply affine_map<()[s0] -> (9 - s0)>()[%i]
  %0 = tensor.extract_slice %x[%i] [%n] [1] : tensor<6xf32> to tensor<?xf32>
  %1 = tensor.extract_slice %0[%j] [1] [1] : tensor<?xf32> to tensor<1xf32>
  return %1 : tensor<1xf32>
}

// CHECK-LABEL: func.func @inserts(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<3xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<3x1xf32>, %[[ARG_2:[-$._a-zA-Z0-9]+]]: tensor<?x?xf32>, %[[ARG_3:[-$._a-zA-Z0-9]+]]: index) -> tensor<?x?xf32> {
// CHECK-NEXT:   %[[INSERTED_SLICE_4:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[ARG_0]] into %[[ARG_2]][%[[ARG_3]], 2] [3, 1] [1, 1] : tensor<3xf32> into tensor<?x?xf32>
// CHECK-NEXT:   return %[[INSERTED_SLICE_4]] : tensor<?x?xf32>
// CHECK-NEXT: }
func.func @inserts(%x: tensor<3xf32>, %m: tensor<3x1xf32>, %d: tensor<?x?xf32>, %i: index) -> tensor<?x?xf32> {
  %0 = tensor.insert_slice %x into %m[0, 0] [3, 1] [1, 1] : tensor<3xf32> into tensor<3x1xf32>
  %1 = tensor.insert_slice %0 into %d[%i, 2] [3, 1] [1, 1] : tensor<3x1xf32> into tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}

// CHECK-LABEL: func.func @parallel_insert(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<8xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<1x8xf32>, %[[ARG_2:[-$._a-zA-Z0-9]+]]: tensor<4x8xf32>) -> tensor<4x8xf32> {
// CHECK-NEXT:   %[[VAL_3:[-$._a-zA-Z0-9]+]] = scf.forall (%[[ARG_4:[-$._a-zA-Z0-9]+]]) in (4) shared_outs(%[[ARG_5:[-$._a-zA-Z0-9]+]] = %[[ARG_2]]) -> (tensor<4x8xf32>) {
// CHECK-NEXT:     scf.forall.in_parallel {
// CHECK-NEXT:       tensor.parallel_insert_slice %[[ARG_0]] into %[[ARG_5]][%[[ARG_4]], 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<4x8xf32>
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT:   return %[[VAL_3]] : tensor<4x8xf32>
// CHECK-NEXT: }
func.func @parallel_insert(%x: tensor<8xf32>, %m: tensor<1x8xf32>, %d: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %0 = tensor.insert_slice %x into %m[0, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<1x8xf32>
  %1 = scf.forall (%i) in (4) shared_outs(%o = %d) -> tensor<4x8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %0 into %o[%i, 0] [1, 8] [1, 1] : tensor<1x8xf32> into tensor<4x8xf32>
    }
  }
  return %1 : tensor<4x8xf32>
}

// CHECK-LABEL: func.func @partial_insert(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<3xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<2x3xf32>, %[[ARG_2:[-$._a-zA-Z0-9]+]]: tensor<8x8xf32>) -> tensor<8x8xf32> {
// CHECK-NEXT:   %[[INSERTED_SLICE_3:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[ARG_0]] into %[[ARG_1]][0, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<2x3xf32>
// CHECK-NEXT:   %[[INSERTED_SLICE_4:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[INSERTED_SLICE_3]] into %[[ARG_2]][0, 0] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<8x8xf32>
// CHECK-NEXT:   return %[[INSERTED_SLICE_4]] : tensor<8x8xf32>
// CHECK-NEXT: }
func.func @partial_insert(%x: tensor<3xf32>, %m: tensor<2x3xf32>, %d: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %0 = tensor.insert_slice %x into %m[0, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<2x3xf32>
  %1 = tensor.insert_slice %0 into %d[0, 0] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<8x8xf32>
  return %1 : tensor<8x8xf32>
}

// CHECK-LABEL: func.func @dynamic_insert(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<?xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<1x?xf32>, %[[ARG_2:[-$._a-zA-Z0-9]+]]: tensor<8x8xf32>, %[[ARG_3:[-$._a-zA-Z0-9]+]]: index, %[[ARG_4:[-$._a-zA-Z0-9]+]]: index) -> tensor<8x8xf32> {
// CHECK-NEXT:   %[[INSERTED_SLICE_5:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[ARG_0]] into %[[ARG_1]][0, 0] [1, %[[ARG_3]]] [1, 1] : tensor<?xf32> into tensor<1x?xf32>
// CHECK-NEXT:   %[[INSERTED_SLICE_6:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[INSERTED_SLICE_5]] into %[[ARG_2]][0, 0] [1, %[[ARG_4]]] [1, 1] : tensor<1x?xf32> into tensor<8x8xf32>
// CHECK-NEXT:   return %[[INSERTED_SLICE_6]] : tensor<8x8xf32>
// CHECK-NEXT: }
func.func @dynamic_insert(%x: tensor<?xf32>, %m: tensor<1x?xf32>, %d: tensor<8x8xf32>, %n: index, %k: index) -> tensor<8x8xf32> {
  %0 = tensor.insert_slice %x into %m[0, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<1x?xf32>
  %1 = tensor.insert_slice %0 into %d[0, 0] [1, %k] [1, 1] : tensor<1x?xf32> into tensor<8x8xf32>
  return %1 : tensor<8x8xf32>
}

// CHECK-LABEL: func.func @reversing_insert(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<3xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<1x3xf32>, %[[ARG_2:[-$._a-zA-Z0-9]+]]: tensor<8x8xf32>) -> tensor<8x8xf32> {
// CHECK-NEXT:   %[[INSERTED_SLICE_3:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[ARG_0]] into %[[ARG_1]][0, 2] [1, 3] [1, -1] : tensor<3xf32> into tensor<1x3xf32>
// CHECK-NEXT:   %[[INSERTED_SLICE_4:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[INSERTED_SLICE_3]] into %[[ARG_2]][0, 0] [1, 3] [1, 1] : tensor<1x3xf32> into tensor<8x8xf32>
// CHECK-NEXT:   return %[[INSERTED_SLICE_4]] : tensor<8x8xf32>
// CHECK-NEXT: }
func.func @reversing_insert(%x: tensor<3xf32>, %m: tensor<1x3xf32>, %d: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %0 = tensor.insert_slice %x into %m[0, 2] [1, 3] [1, -1] : tensor<3xf32> into tensor<1x3xf32>
  %1 = tensor.insert_slice %0 into %d[0, 0] [1, 3] [1, 1] : tensor<1x3xf32> into tensor<8x8xf32>
  return %1 : tensor<8x8xf32>
}
