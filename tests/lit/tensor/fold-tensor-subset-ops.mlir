// RUN: tensoropt %s --fold-tensor-subset-ops | FileCheck %s

// CHECK: #map = affine_map<()[s0, s1] -> (s0 + s1)>
// CHECK-NEXT: #map1 = affine_map<()[s0] -> (s0 + 3)>
// CHECK-LABEL: func.func @dynamic_inserts(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<?xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<?xf32>, %[[ARG_2:[-$._a-zA-Z0-9]+]]: tensor<8x?xf32>, %[[ARG_3:[-$._a-zA-Z0-9]+]]: index, %[[ARG_4:[-$._a-zA-Z0-9]+]]: index, %[[ARG_5:[-$._a-zA-Z0-9]+]]: index) -> tensor<8x?xf32> {
// CHECK-NEXT:   %[[VAL_6:[-$._a-zA-Z0-9]+]] = affine.apply #map()[%[[ARG_3]], %[[ARG_4]]]
// CHECK-NEXT:   %[[INSERTED_SLICE_7:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[ARG_0]] into %[[ARG_2]][3, %[[VAL_6]]] [1, %[[ARG_5]]] [1, 1] : tensor<?xf32> into tensor<8x?xf32>
// CHECK-NEXT:   return %[[INSERTED_SLICE_7]] : tensor<8x?xf32>
// CHECK-NEXT: }
func.func @dynamic_inserts(%x: tensor<?xf32>, %m: tensor<?xf32>, %d: tensor<8x?xf32>, %i: index, %j: index, %n: index) -> tensor<8x?xf32> {
  %0 = tensor.insert_slice %x into %m[%j] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  %1 = tensor.insert_slice %0 into %d[3, %i] [1, %n] [1, 1] : tensor<?xf32> into tensor<8x?xf32>
  return %1 : tensor<8x?xf32>
}

// CHECK-LABEL: func.func @parallel_insert(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<2xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<1x2xf32>, %[[ARG_2:[-$._a-zA-Z0-9]+]]: tensor<4x8xf32>, %[[ARG_3:[-$._a-zA-Z0-9]+]]: index) -> tensor<4x8xf32> {
// CHECK-NEXT:   %[[VAL_4:[-$._a-zA-Z0-9]+]] = scf.forall (%[[ARG_5:[-$._a-zA-Z0-9]+]]) in (4) shared_outs(%[[ARG_6:[-$._a-zA-Z0-9]+]] = %[[ARG_2]]) -> (tensor<4x8xf32>) {
// CHECK-NEXT:     %[[VAL_7:[-$._a-zA-Z0-9]+]] = affine.apply #map1()[%[[ARG_3]]]
// CHECK-NEXT:     scf.forall.in_parallel {
// CHECK-NEXT:       tensor.parallel_insert_slice %[[ARG_0]] into %[[ARG_6]][%[[ARG_5]], %[[VAL_7]]] [1, 2] [1, 1] : tensor<2xf32> into tensor<4x8xf32>
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT:   return %[[VAL_4]] : tensor<4x8xf32>
// CHECK-NEXT: }
func.func @parallel_insert(%x: tensor<2xf32>, %m: tensor<1x2xf32>, %d: tensor<4x8xf32>, %j: index) -> tensor<4x8xf32> {
  %0 = tensor.insert_slice %x into %m[0, %j] [1, 2] [1, 1] : tensor<2xf32> into tensor<1x2xf32>
  %1 = scf.forall (%i) in (4) shared_outs(%o = %d) -> tensor<4x8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %0 into %o[%i, 3] [1, 2] [1, 1] : tensor<1x2xf32> into tensor<4x8xf32>
    }
  }
  return %1 : tensor<4x8xf32>
}

// CHECK-LABEL: func.func @other_sizes(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<?xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<?xf32>, %[[ARG_2:[-$._a-zA-Z0-9]+]]: tensor<?xf32>, %[[ARG_3:[-$._a-zA-Z0-9]+]]: index, %[[ARG_4:[-$._a-zA-Z0-9]+]]: index) -> tensor<?xf32> {
// CHECK-NEXT:   %[[INSERTED_SLICE_5:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[ARG_0]] into %[[ARG_1]][0] [%[[ARG_3]]] [1] : tensor<?xf32> into tensor<?xf32>
// CHECK-NEXT:   %[[INSERTED_SLICE_6:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[INSERTED_SLICE_5]] into %[[ARG_2]][1] [%[[ARG_4]]] [1] : tensor<?xf32> into tensor<?xf32>
// CHECK-NEXT:   return %[[INSERTED_SLICE_6]] : tensor<?xf32>
// CHECK-NEXT: }
func.func @other_sizes(%x: tensor<?xf32>, %m: tensor<?xf32>, %d: tensor<?xf32>, %n: index, %k: index) -> tensor<?xf32> {
  %0 = tensor.insert_slice %x into %m[0] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  %1 = tensor.insert_slice %0 into %d[1] [%k] [1] : tensor<?xf32> into tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: func.func @constant_offset_out_of_bounds(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<2xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: tensor<1x2xf32>, %[[ARG_2:[-$._a-zA-Z0-9]+]]: tensor<4x8xf32>) -> tensor<4x8xf32> {
// CHECK-NEXT:   %[[C0_3:[-$._a-zA-Z0-9]+]] = arith.constant 0 : index
// CHECK-NEXT:   %[[C7_4:[-$._a-zA-Z0-9]+]] = arith.constant 7 : index
// CHECK-NEXT:   %[[INSERTED_SLICE_5:[-$._a-zA-Z0-9]+]] = tensor.insert_slice %[[ARG_0]] into %[[ARG_2]][%[[C0_3]], %[[C7_4]]] [1, 2] [1, 1] : tensor<2xf32> into tensor<4x8xf32>
// CHECK-NEXT:   return %[[INSERTED_SLICE_5]] : tensor<4x8xf32>
// CHECK-NEXT: }
func.func @constant_offset_out_of_bounds(%x: tensor<2xf32>, %m: tensor<1x2xf32>, %d: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %c7 = arith.constant 7 : index
  %0 = tensor.insert_slice %x into %m[0, 0] [1, 2] [1, 1] : tensor<2xf32> into tensor<1x2xf32>
  %1 = tensor.insert_slice %0 into %d[0, %c7] [1, 2] [1, 1] : tensor<1x2xf32> into tensor<4x8xf32>
  return %1 : tensor<4x8xf32>
}
