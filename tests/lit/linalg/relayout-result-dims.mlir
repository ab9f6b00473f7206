// RUN: tensoropt %s --resolve-shaped-type-result-dims | FileCheck %s

// CHECK-LABEL: @pack_and_unpack
// CHECK: %[[PACKED:.+]] = tensor.dim %arg1, %c0
// CHECK: %[[PLAIN:.+]] = tensor.dim %arg2, %c0
// CHECK-NEXT: return %[[PACKED]], %[[PLAIN]]
func.func @pack_and_unpack(%x: tensor<?xf32>, %b: tensor<?x4xf32>, %a: tensor<?xf32>) -> (index, index) {
  %c0 = arith.constant 0 : index
  %p = linalg.pack %x inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<?xf32> -> tensor<?x4xf32>
  %u = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [4] into %a : tensor<?x4xf32> -> tensor<?xf32>
  %m = tensor.dim %p, %c0 : tensor<?x4xf32>
  %n = tensor.dim %u, %c0 : tensor<?xf32>
  return %m, %n : index, index
}

// CHECK-LABEL: @softmax
// CHECK: %dim = tensor.dim %arg0, %c0
// CHECK-NEXT: return %dim, %c5
func.func @softmax(%x: tensor<?x5xf32>, %d: tensor<?x?xf32>) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %s = linalg.softmax dimension(1) ins(%x : tensor<?x5xf32>) outs(%d : tensor<?x?xf32>) -> tensor<?x?xf32>
  %m = tensor.dim %s, %c0 : tensor<?x?xf32>
  %n = tensor.dim %s, %c1 : tensor<?x?xf32>
  return %m, %n : index, index
}
