// RUN: tensoropt %s --fold-tensor-subset-ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @dynamic_inserts(
//  CHECK-NEXT:   %0 = affine.apply affine_map<()[s0, s1] -> (s0 + s1)>()[%arg3, %arg4]
//  CHECK-NEXT:   %inserted_slice = tensor.insert_slice %arg0 into %arg2[3, %0] [1, %arg5] [1, 1] : tensor<?xf32> into tensor<8x?xf32>
//  CHECK-NEXT:   return %inserted_slice :
func.func @dynamic_inserts(%x: tensor<?xf32>, %m: tensor<?xf32>, %d: tensor<8x?xf32>, %i: index, %j: index, %n: index) -> tensor<8x?xf32> {
  %0 = tensor.insert_slice %x into %m[%j] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  %1 = tensor.insert_slice %0 into %d[3, %i] [1, %n] [1, 1] : tensor<?xf32> into tensor<8x?xf32>
  return %1 : tensor<8x?xf32>
}

// CHECK-LABEL: @parallel_insert(
//  CHECK-NEXT:   %0 = scf.forall (%arg4) in (4) shared_outs(%arg5 = %arg2) -> (tensor<4x8xf32>) {
//  CHECK-NEXT:     %1 = affine.apply affine_map<()[s0] -> (s0 + 3)>()[%arg3]
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %arg0 into %arg5[%arg4, %1] [1, 2] [1, 1] : tensor<2xf32> into tensor<4x8xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %0 :
func.func @parallel_insert(%x: tensor<2xf32>, %m: tensor<1x2xf32>, %d: tensor<4x8xf32>, %j: index) -> tensor<4x8xf32> {
  %0 = tensor.insert_slice %x into %m[0, %j] [1, 2] [1, 1] : tensor<2xf32> into tensor<1x2xf32>
  %1 = scf.forall (%i) in (4) shared_outs(%o = %d) -> tensor<4x8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %0 into %o[%i, 3] [1, 2] [1, 1] : tensor<1x2xf32> into tensor<4x8xf32>
    }
  }
  return %1 : tensor<4x8xf32>
}

// CHECK-LABEL: @other_sizes(
//  CHECK-NEXT:   %inserted_slice = tensor.insert_slice %arg0 into %arg1[0] [%arg3] [1] : tensor<?xf32> into tensor<?xf32>
//  CHECK-NEXT:   %inserted_slice_0 = tensor.insert_slice %inserted_slice into %arg2[1] [%arg4] [1] : tensor<?xf32> into tensor<?xf32>
//  CHECK-NEXT:   return %inserted_slice_0 :
func.func @other_sizes(%x: tensor<?xf32>, %m: tensor<?xf32>, %d: tensor<?xf32>, %n: index, %k: index) -> tensor<?xf32> {
  %0 = tensor.insert_slice %x into %m[0] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  %1 = tensor.insert_slice %0 into %d[1] [%k] [1] : tensor<?xf32> into tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: @constant_offset_out_of_bounds(
//  CHECK-NEXT:   %c0 = arith.constant 0 : index
//  CHECK-NEXT:   %c7 = arith.constant 7 : index
//  CHECK-NEXT:   %inserted_slice = tensor.insert_slice %arg0 into %arg2[%c0, %c7] [1, 2] [1, 1] : tensor<2xf32> into tensor<4x8xf32>
//  CHECK-NEXT:   return %inserted_slice :
func.func @constant_offset_out_of_bounds(%x: tensor<2xf32>, %m: tensor<1x2xf32>, %d: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %c7 = arith.constant 7 : index
  %0 = tensor.insert_slice %x into %m[0, 0] [1, 2] [1, 1] : tensor<2xf32> into tensor<1x2xf32>
  %1 = tensor.insert_slice %0 into %d[0, %c7] [1, 2] [1, 1] : tensor<1x2xf32> into tensor<4x8xf32>
  return %1 : tensor<4x8xf32>
}

// CHECK-LABEL: @reversing_inner_insert_stays(
//       CHECK:   %[[R:.*]] = tensor.insert_slice
//       CHECK:   tensor.insert_slice %[[R]]
func.func @reversing_inner_insert_stays(%x: tensor<4xf32>, %middle: tensor<4xf32>, %dest: tensor<8xf32>) -> tensor<8xf32> {
  %0 = tensor.insert_slice %x into %middle[3] [4] [-1] : tensor<4xf32> into tensor<4xf32>
  %1 = tensor.insert_slice %0 into %dest[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %1 : tensor<8xf32>
}
