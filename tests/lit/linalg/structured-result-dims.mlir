// RUN: tensoropt %s --resolve-shaped-type-result-dims | FileCheck %s

// CHECK-LABEL: @from_an_input
// CHECK: %dim = tensor.dim %arg1, %c1
// CHECK-NEXT: return %dim
func.func @from_an_input(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> index {
  %c1 = arith.constant 1 : index
  %r = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  %d = tensor.dim %r, %c1 : tensor<?x?xf32>
  return %d : index
}

// The op writes every other element of an output that may be of any size from 2n - 1 up.
// CHECK-LABEL: @strided_output
// CHECK: %dim = tensor.dim %arg1, %c0
// CHECK-NEXT: return %dim
func.func @strided_output(%x: tensor<?xf32>, %y: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i * 2)>], iterator_types = ["parallel"]}
      ins(%x : tensor<?xf32>) outs(%y : tensor<?xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<?xf32>
  %d = tensor.dim %r, %c0 : tensor<?xf32>
  return %d : index
}
