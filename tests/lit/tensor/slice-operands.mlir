// RUN: tensoropt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @extract_with_constants(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<8x8xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: index) -> tensor<?x?xf32> {
// CHECK-NEXT:   %[[EXTRACTED_SLICE_2:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][2, 0] [2, %[[ARG_1]]] [1, 2] : tensor<8x8xf32> to tensor<2x?xf32>
// CHECK-NEXT:   %[[CAST_3:[-$._a-zA-Z0-9]+]] = tensor.cast %[[EXTRACTED_SLICE_2]] : tensor<2x?xf32> to tensor<?x?xf32>
// CHECK-NEXT:   return %[[CAST_3]] : tensor<?x?xf32>
// CHECK-NEXT: }
func.func @extract_with_constants(%x: tensor<8x8xf32>, %n: index) -> tensor<?x?xf32> {
  %c2 = arith.constant 2 : index
  %0 = tensor.extract_slice %x[%c2, 0] [%c2, %n] [1, %c2] : tensor<8x8xf32> to tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// CHECK-LABEL: func.func @constants_that_cannot_be_static(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<4xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<?xf32>) -> (tensor<2xf32>, tensor<?xf32>, tensor<4xf32>) {
// CHECK-NEXT:   %[[C_1_2:[-$._a-zA-Z0-9]+]] = arith.constant -1 : index
// CHECK-NEXT:   %[[C7_3:[-$._a-zA-Z0-9]+]] = arith.constant 7 : index
// CHECK-NEXT:   %[[EXTRACTED_SLICE_4:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][%[[C7_3]]] [2] [1] : tensor<4xf32> to tensor<2xf32>
// CHECK-NEXT:   %[[EXTRACTED_SLICE_5:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][0] [%[[C_1_2]]] [1] : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT:   %[[INSERTED_SLICE_6:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[ARG_1]] into %[[ARG_0]][0] [%[[C7_3]]] [1] : tensor<?xf32> into tensor<4xf32>
// CHECK-NEXT:   return %[[EXTRACTED_SLICE_4]], %[[EXTRACTED_SLICE_5]], %[[INSERTED_SLICE_6]] : tensor<2xf32>, tensor<?xf32>, tensor<4xf32>
// CHECK-NEXT: }
func.func @constants_that_cannot_be_static(%x: tensor<4xf32>, %y: tensor<?xf32>) -> (tensor<2xf32>, tensor<?xf32>, tensor<4xf32>) {
  %cm1 = arith.constant -1 : index
  %c7 = arith.constant 7 : index
  %0 = tensor.extract_slice %x[%c7] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %1 = tensor.extract_slice %x[0] [%cm1] [1] : tensor<4xf32> to tensor<?xf32>
  %2 = tensor.insert_slice %y into %x[0] [%c7] [1] : tensor<?xf32> into tensor<4xf32>
  return %0, %1, %2 : tensor<2xf32>, tensor<?xf32>, tensor<4xf32>
}

// The last dim is the dropped one, although the first is 1 as well.
// CHECK-LABEL: func.func @extract_keeps_its_dropped_dim(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<4x5x6xf32>) -> tensor<1x5xf32> {
// CHECK-NEXT:   %[[EXTRACTED_SLICE_1:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][3, 0, 0] [1, 5, 1] [1, 1, 1] : tensor<4x5x6xf32> to tensor<1x5xf32>
// CHECK-NEXT:   return %[[EXTRACTED_SLICE_1]] : tensor<1x5xf32>
// CHECK-NEXT: }
func.func @extract_keeps_its_dropped_dim(%x: tensor<4x5x6xf32>) -> tensor<1x5xf32> {
  %c3 = arith.constant 3 : index
  %0 = tensor.extract_slice %x[%c3, 0, 0] [1, 5, 1] [1, 1, 1] : tensor<4x5x6xf32> to tensor<1x5xf32>
  return %0 : tensor<1x5xf32>
}

// CHECK-LABEL: func.func @size_that_becomes_one_is_kept(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<4x5x6xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: index) -> tensor<?x?xf32> {
// CHECK-NEXT:   %[[EXTRACTED_SLICE_2:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][0, 0, 0] [1, %[[ARG_1]], 1] [1, 1, 1] : tensor<4x5x6xf32> to tensor<1x?xf32>
// CHECK-NEXT:   %[[CAST_3:[-$._a-zA-Z0-9]+]] = tensor.cast %[[EXTRACTED_SLICE_2]] : tensor<1x?xf32> to tensor<?x?xf32>
// CHECK-NEXT:   return %[[CAST_3]] : tensor<?x?xf32>
// CHECK-NEXT: }
func.func @size_that_becomes_one_is_kept(%x: tensor<4x5x6xf32>, %n: index) -> tensor<?x?xf32> {
  %c1 = arith.constant 1 : index
  %0 = tensor.extract_slice %x[0, 0, 0] [%c1, %n, 1] [1, 1, 1] : tensor<4x5x6xf32> to tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// CHECK-LABEL: func.func @insert_keeps_its_dropped_dim(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<?x?xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<4x5x6xf32>, %[[ARG_2:[-$._a-zA-Z0-9]+]]: index) -> tensor<4x5x6xf32> {
// CHECK-NEXT:   %[[CAST_3:[-$._a-zA-Z0-9]+]] = tensor.cast %[[ARG_0]] : tensor<?x?xf32> to tensor<1x?xf32>
// CHECK-NEXT:   %[[INSERTED_SLICE_4:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[CAST_3]] into %[[ARG_1]][0, 0, 0] [1, %[[ARG_2]], 1] [1, 1, 1] : tensor<1x?xf32> into tensor<4x5x6xf32>
// CHECK-NEXT:   return %[[INSERTED_SLICE_4]] : tensor<4x5x6xf32>
// CHECK-NEXT: }
func.func @insert_keeps_its_dropped_dim(%x: tensor<?x?xf32>, %d: tensor<4x5x6xf32>, %n: index) -> tensor<4x5x6xf32> {
  %c1 = arith.constant 1 : index
  %0 = tensor.insert_slice %x into %d[0, 0, 0] [%c1, %n, 1] [1, 1, 1] : tensor<?x?xf32> into tensor<4x5x6xf32>
  return %0 : tensor<4x5x6xf32>
}

// CHECK-LABEL: func.func @refined_types_keep_their_encoding(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<?xf32, "e">, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<4x8xf32, "e">, %[[ARG_2:[-$._a-zA-Z0-9]+]]: tensor<8xf32>) -> (tensor<8xf32>, tensor<?xf32, "e">) {
// CHECK-NEXT:   %[[CAST_3:[-$._a-zA-Z0-9]+]] = tensor.cast %[[ARG_0]] : tensor<?xf32, "e"> to tensor<2xf32, "e">
// CHECK-NEXT:   %[[INSERTED_SLICE_4:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[CAST_3]] into %[[ARG_2]][0] [2] [1] : tensor<2xf32, "e"> into tensor<8xf32>
// CHECK-NEXT:   %[[EXTRACTED_SLICE_5:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_1]][0, 0] [1, 2] [1, 1] : tensor<4x8xf32, "e"> to tensor<2xf32, "e">
// CHECK-NEXT:   %[[CAST_6:[-$._a-zA-Z0-9]+]] = tensor.cast %[[EXTRACTED_SLICE_5]] : tensor<2xf32, "e"> to tensor<?xf32, "e">
// CHECK-NEXT:   return %[[INSERTED_SLICE_4]], %[[CAST_6]] : tensor<8xf32>, tensor<?xf32, "e">
// CHECK-NEXT: }
func.func @refined_types_keep_their_encoding(%x: tensor<?xf32, "e">, %y: tensor<4x8xf32, "e">, %d: tensor<8xf32>) -> (tensor<8xf32>, tensor<?xf32, "e">) {
  %c2 = arith.constant 2 : index
  %0 = tensor.insert_slice %x into %d[0] [%c2] [1] : tensor<?xf32, "e"> into tensor<8xf32>
  %1 = tensor.extract_slice %y[0, 0] [1, %c2] [1, 1] : tensor<4x8xf32, "e"> to tensor<?xf32, "e">
  return %0, %1 : tensor<8xf32>, tensor<?xf32, "e">
}

// CHECK-LABEL: func.func @parallel_insert_with_constants(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<?xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<4x8xf32>) -> tensor<4x8xf32> {
// CHECK-NEXT:   %[[VAL_2:[-$._a-zA-Z0-9]+]] = scf.forall (%[[ARG_3:[-$._a-zA-Z0-9]+]]) in (4) shared_outs(%[[ARG_4:[-$._a-zA-Z0-9]+]] = %[[ARG_1]]) -> (tensor<4x8xf32>) {
// CHECK-NEXT:     %[[CAST_5:[-$._a-zA-Z0-9]+]] = tensor.cast %[[ARG_0]] : tensor<?xf32> to tensor<2xf32>
// CHECK-NEXT:     scf.forall.in_parallel {
// CHECK-NEXT:       tensor.parallel_insert_slice %[[CAST_5]] into %[[ARG_4]][%[[ARG_3]], 2] [1, 2] [1, 1] : tensor<2xf32> into tensor<4x8xf32>
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT:   return %[[VAL_2]] : tensor<4x8xf32>
// CHECK-NEXT: }
func.func @parallel_insert_with_constants(%x: tensor<?xf32>, %d: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %c2 = arith.constant 2 : index
  %0 = scf.forall (%i) in (4) shared_outs(%o = %d) -> tensor<4x8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %o[%i, %c2] [1, %c2] [1, 1] : tensor<?xf32> into tensor<4x8xf32>
    }
  }
  return %0 : tensor<4x8xf32>
}

// CHECK-LABEL: func.func @extract_of_cast(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<8xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: index) -> (tensor<2xf32>, tensor<2xf32>) {
// CHECK-NEXT:   %[[CAST_2:[-$._a-zA-Z0-9]+]] = tensor.cast %[[ARG_0]] : tensor<8xf32> to tensor<?xf32>
// CHECK-NEXT:   %[[EXTRACTED_SLICE_3:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][%[[ARG_1]]] [2] [1] : tensor<8xf32> to tensor<2xf32>
// CHECK-NEXT:   %[[EXTRACTED_SLICE_4:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[CAST_2]][7] [2] [1] : tensor<?xf32> to tensor<2xf32>
// CHECK-NEXT:   return %[[EXTRACTED_SLICE_3]], %[[EXTRACTED_SLICE_4]] : tensor<2xf32>, tensor<2xf32>
// CHECK-NEXT: }
func.func @extract_of_cast(%x: tensor<8xf32>, %i: index) -> (tensor<2xf32>, tensor<2xf32>) {
  %0 = tensor.cast %x : tensor<8xf32> to tensor<?xf32>
  %1 = tensor.extract_slice %0[%i] [2] [1] : tensor<?xf32> to tensor<2xf32>
  %2 = tensor.extract_slice %0[7] [2] [1] : tensor<?xf32> to tensor<2xf32>
  return %1, %2 : tensor<2xf32>, tensor<2xf32>
}

// CHECK-LABEL: func.func @extract_of_cast_that_adds_sizes(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<?xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[CAST_1:[-$._a-zA-Z0-9]+]] = tensor.cast %[[ARG_0]] : tensor<?xf32> to tensor<8xf32>
// CHECK-NEXT:   %[[EXTRACTED_SLICE_2:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[CAST_1]][1] [2] [1] : tensor<8xf32> to tensor<2xf32>
// CHECK-NEXT:   return %[[EXTRACTED_SLICE_2]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @extract_of_cast_that_adds_sizes(%x: tensor<?xf32>) -> tensor<2xf32> {
  %0 = tensor.cast %x : tensor<?xf32> to tensor<8xf32>
  %1 = tensor.extract_slice %0[1] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @insert_of_casts(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<2xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<4x8xf32>, %[[ARG_2:[-$._a-zA-Z0-9]+]]: index) -> tensor<?x?xf32> {
// CHECK-NEXT:   %[[INSERTED_SLICE_3:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[ARG_0]] into %[[ARG_1]][1, 3] [1, 2] [1, 1] : tensor<2xf32> into tensor<4x8xf32>
// CHECK-NEXT:   %[[CAST_4:[-$._a-zA-Z0-9]+]] = tensor.cast %[[INSERTED_SLICE_3]] : tensor<4x8xf32> to tensor<?x?xf32>
// CHECK-NEXT:   return %[[CAST_4]] : tensor<?x?xf32>
// CHECK-NEXT: }
func.func @insert_of_casts(%x: tensor<2xf32>, %d: tensor<4x8xf32>, %n: index) -> tensor<?x?xf32> {
  %0 = tensor.cast %x : tensor<2xf32> to tensor<?xf32>
  %1 = tensor.cast %d : tensor<4x8xf32> to tensor<?x?xf32>
  %2 = tensor.insert_slice %0 into %1[1, 3] [1, %n] [1, 1] : tensor<?xf32> into tensor<?x?xf32>
  return %2 : tensor<?x?xf32>
}

// CHECK-LABEL: func.func @insert_of_cast_out_of_bounds(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<6xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<8xf32>, %[[ARG_2:[-$._a-zA-Z0-9]+]]: index) -> tensor<8xf32> {
// CHECK-NEXT:   %[[CAST_3:[-$._a-zA-Z0-9]+]] = tensor.cast %[[ARG_0]] : tensor<6xf32> to tensor<?xf32>
// CHECK-NEXT:   %[[INSERTED_SLICE_4:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[CAST_3]] into %[[ARG_1]][3] [%[[ARG_2]]] [1] : tensor<?xf32> into tensor<8xf32>
// CHECK-NEXT:   return %[[INSERTED_SLICE_4]] : tensor<8xf32>
// CHECK-NEXT: }
func.func @insert_of_cast_out_of_bounds(%x: tensor<6xf32>, %d: tensor<8xf32>, %n: index) -> tensor<8xf32> {
  %0 = tensor.cast %x : tensor<6xf32> to tensor<?xf32>
  %1 = tensor.insert_slice %0 into %d[3] [%n] [1] : tensor<?xf32> into tensor<8xf32>
  return %1 : tensor<8xf32>
}

// The 4 is the size of dim 2, not of dim 1.
// CHECK-LABEL: func.func @insert_of_cast_to_unit_size(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<1x4x1xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<8x8x8x8xf32>, %[[ARG_2:[-$._a-zA-Z0-9]+]]: index, %[[ARG_3:[-$._a-zA-Z0-9]+]]: index) -> tensor<8x8x8x8xf32> {
// CHECK-NEXT:   %[[INSERTED_SLICE_4:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[ARG_0]] into %[[ARG_1]][0, 0, 0, 0] [1, 1, 4, 1] [1, 1, 1, 1] : tensor<1x4x1xf32> into tensor<8x8x8x8xf32>
// CHECK-NEXT:   return %[[INSERTED_SLICE_4]] : tensor<8x8x8x8xf32>
// CHECK-NEXT: }
func.func @insert_of_cast_to_unit_size(%x: tensor<1x4x1xf32>, %d: tensor<8x8x8x8xf32>, %n: index, %m: index) -> tensor<8x8x8x8xf32> {
  %0 = tensor.cast %x : tensor<1x4x1xf32> to tensor<?x?x1xf32>
  %1 = tensor.insert_slice %0 into %d[0, 0, 0, 0] [1, %n, %m, 1] [1, 1, 1, 1] : tensor<?x?x1xf32> into tensor<8x8x8x8xf32>
  return %1 : tensor<8x8x8x8xf32>
}

// CHECK-LABEL: func.func @parallel_insert_of_cast(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<2xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<4x8xf32>, %[[ARG_2:[-$._a-zA-Z0-9]+]]: index) -> tensor<4x8xf32> {
// CHECK-NEXT:   %[[VAL_3:[-$._a-zA-Z0-9]+]] = scf.forall (%[[ARG_4:[-$._a-zA-Z0-9]+]]) in (4) shared_outs(%[[ARG_5:[-$._a-zA-Z0-9]+]] = %[[ARG_1]]) -> (tensor<4x8xf32>) {
// CHECK-NEXT:     scf.forall.in_parallel {
// CHECK-NEXT:       tensor.parallel_insert_slice %[[ARG_0]] into %[[ARG_5]][%[[ARG_4]], 0] [1, 2] [1, 1] : tensor<2xf32> into tensor<4x8xf32>
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT:   return %[[VAL_3]] : tensor<4x8xf32>
// CHECK-NEXT: }
func.func @parallel_insert_of_cast(%x: tensor<2xf32>, %d: tensor<4x8xf32>, %n: index) -> tensor<4x8xf32> {
  %0 = tensor.cast %x : tensor<2xf32> to tensor<?xf32>
  %1 = scf.forall (%i) in (4) shared_outs(%o = %d) -> tensor<4x8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %0 into %o[%i, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<4x8xf32>
    }
  }
  return %1 : tensor<4x8xf32>
}
