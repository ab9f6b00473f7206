// RUN: tensoropt %s --resolve-shaped-type-result-dims | FileCheck %s

// CHECK: #map = affine_map<()[s0] -> (s0 + 5)>
// CHECK-NEXT: #map1 = affine_map<()[s0, s1] -> (s0 + s1 + 2)>
// CHECK-LABEL: func.func @of_pad(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<4x?xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: f32, %[[ARG_2:[-$._a-zA-Z0-9]+]]: index) -> (index, index) {
// CHECK-NEXT:   %[[C1_3:[-$._a-zA-Z0-9]+]] = arith.constant 1 : index
// CHECK-NEXT:   %[[VAL_4:[-$._a-zA-Z0-9]+]] = affine.apply #map()[%[[ARG_2]]]
// CHECK-NEXT:   %[[DIM_5:[-$._a-zA-Z0-9]+]] = tensor.dim %[[ARG_0]], %[[C1_3]] : tensor<4x?xf32>
// CHECK-NEXT:   %[[VAL_6:[-$._a-zA-Z0-9]+]] = affine.apply #map1()[%[[DIM_5]], %[[ARG_2]]]
// CHECK-NEXT:   return %[[VAL_4]], %[[VAL_6]] : index, index
// CHECK-NEXT: }
func.func @of_pad(%x: tensor<4x?xf32>, %v: f32, %n: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = tensor.pad %x low[%n, 2] high[1, %n] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<4x?xf32> to tensor<?x?xf32>
  %1 = tensor.dim %0, %c0 : tensor<?x?xf32>
  %2 = tensor.dim %0, %c1 : tensor<?x?xf32>
  return %1, %2 : index, index
}

// CHECK-LABEL: func.func @of_insert(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<2xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<?xf32>) -> index {
// CHECK-NEXT:   %[[C0_2:[-$._a-zA-Z0-9]+]] = arith.constant 0 : index
// CHECK-NEXT:   %[[DIM_3:[-$._a-zA-Z0-9]+]] = tensor.dim %[[ARG_1]], %[[C0_2]] : tensor<?xf32>
// CHECK-NEXT:   return %[[DIM_3]] : index
// CHECK-NEXT: }
func.func @of_insert(%x: tensor<2xf32>, %d: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %0 = tensor.insert_slice %x into %d[0] [2] [1] : tensor<2xf32> into tensor<?xf32>
  %1 = tensor.dim %0, %c0 : tensor<?xf32>
  return %1 : index
}

// CHECK-LABEL: func.func @of_rank_reducing_extract(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<?x?x?xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: index, %[[ARG_2:[-$._a-zA-Z0-9]+]]: index) -> index {
// CHECK-NEXT:   return %[[ARG_2]] : index
// CHECK-NEXT: }
func.func @of_rank_reducing_extract(%x: tensor<?x?x?xf32>, %n: index, %m: index) -> index {
  %c1 = arith.constant 1 : index
  %0 = tensor.extract_slice %x[0, 0, 0] [%n, 1, %m] [1, 1, 1] : tensor<?x?x?xf32> to tensor<?x?xf32>
  %1 = tensor.dim %0, %c1 : tensor<?x?xf32>
  return %1 : index
}

// CHECK-LABEL: func.func @unknown_or_missing_dim(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<2xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<?xf32>, %[[ARG_2:[-$._a-zA-Z0-9]+]]: index) -> (index, index) {
// CHECK-NEXT:   %[[C3_3:[-$._a-zA-Z0-9]+]] = arith.constant 3 : index
// CHECK-NEXT:   %[[INSERTED_SLICE_4:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[ARG_0]] into %[[ARG_1]][0] [2] [1] : tensor<2xf32> into tensor<?xf32>
// CHECK-NEXT:   %[[DIM_5:[-$._a-zA-Z0-9]+]] = tensor.dim %[[INSERTED_SLICE_4]], %[[ARG_2]] : tensor<?xf32>
// CHECK-NEXT:   %[[DIM_6:[-$._a-zA-Z0-9]+]] = tensor.dim %[[INSERTED_SLICE_4]], %[[C3_3]] : tensor<?xf32>
// CHECK-NEXT:   return %[[DIM_5]], %[[DIM_6]] : index, index
// CHECK-NEXT: }
func.func @unknown_or_missing_dim(%x: tensor<2xf32>, %d: tensor<?xf32>, %i: index) -> (index, index) {
  %c3 = arith.constant 3 : index
  %0 = tensor.insert_slice %x into %d[0] [2] [1] : tensor<2xf32> into tensor<?xf32>
  %1 = tensor.dim %0, %i : tensor<?xf32>
  %2 = tensor.dim %0, %c3 : tensor<?xf32>
  return %1, %2 : index, index
}

// CHECK-LABEL: func.func @of_shared_output(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<?xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<4x?xf32>) -> tensor<4x?xf32> {
// CHECK-NEXT:   %[[C1_2:[-$._a-zA-Z0-9]+]] = arith.constant 1 : index
// CHECK-NEXT:   %[[VAL_3:[-$._a-zA-Z0-9]+]] = scf.forall (%[[ARG_4:[-$._a-zA-Z0-9]+]]) in (4) shared_outs(%[[ARG_5:[-$._a-zA-Z0-9]+]] = %[[ARG_1]]) -> (tensor<4x?xf32>) {
// CHECK-NEXT:     %[[DIM_6:[-$._a-zA-Z0-9]+]] = tensor.dim %[[ARG_1]], %[[C1_2]] : tensor<4x?xf32>
// CHECK-NEXT:     scf.forall.in_parallel {
// CHECK-NEXT:       tensor.parallel_insert_slice %[[ARG_0]] into %[[ARG_5]][%[[ARG_4]], 0] [1, %[[DIM_6]]] [1, 1] : tensor<?xf32> into tensor<4x?xf32>
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT:   return %[[VAL_3]] : tensor<4x?xf32>
// CHECK-NEXT: }
func.func @of_shared_output(%x: tensor<?xf32>, %d: tensor<4x?xf32>) -> tensor<4x?xf32> {
  %c1 = arith.constant 1 : index
  %0 = scf.forall (%i) in (4) shared_outs(%o = %d) -> tensor<4x?xf32> {
    %n = tensor.dim %o, %c1 : tensor<4x?xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %o[%i, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<4x?xf32>
    }
  }
  return %0 : tensor<4x?xf32>
}
