// RUN: tensoropt %s --resolve-shaped-type-result-dims | FileCheck %s

// CHECK-LABEL: func @sizes
// CHECK: %dim = tensor.dim %arg2, %c1
// CHECK: return %arg0, %dim
func.func @sizes(%n: index, %t: tensor<4x?xf32>, %dest: tensor<4x?xf32>) -> (index, index) {
  %c1 = arith.constant 1 : index
  %0 = bufferization.alloc_tensor(%n) : tensor<4x?xf32>
  %1 = bufferization.materialize_in_destination %t in %dest : (tensor<4x?xf32>, tensor<4x?xf32>) -> tensor<4x?xf32>
  %2 = tensor.dim %0, %c1 : tensor<4x?xf32>
  %3 = tensor.dim %1, %c1 : tensor<4x?xf32>
  return %2, %3 : index, index
}
