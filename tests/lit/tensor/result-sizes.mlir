// RUN: tensoropt %s --split-input-file --resolve-shaped-type-result-dims --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @sizes_of_splat_and_expand(
// CHECK-NEXT:    return %arg2, %arg3
func.func @sizes_of_splat_and_expand(%v: f32, %x: tensor<?xf32>, %m: index, %n: index) -> (index, index) {
  %c1 = arith.constant 1 : index
  %s = tensor.splat %v[%m] : tensor<2x?xf32>
  %e = tensor.expand_shape %x [[0, 1]] output_shape [%m, %n] : tensor<?xf32> into tensor<?x?xf32>
  %a = tensor.dim %s, %c1 : tensor<2x?xf32>
  %b = tensor.dim %e, %c1 : tensor<?x?xf32>
  return %a, %b : index, index
}

// -----

// CHECK-LABEL: func @size_of_collapse(
// CHECK-NEXT:    %c2 = arith.constant 2 : index
// CHECK-NEXT:    %c0 = arith.constant 0 : index
// CHECK-NEXT:    %dim = tensor.dim %arg0, %c0 : tensor<?x3x?xf32>
// CHECK-NEXT:    %dim_0 = tensor.dim %arg0, %c2 : tensor<?x3x?xf32>
// CHECK-NEXT:    %0 = affine.apply affine_map<()[s0, s1] -> ((s0 * s1) * 3)>()[%dim, %dim_0]
// CHECK-NEXT:    return %0
func.func @size_of_collapse(%x: tensor<?x3x?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %c = tensor.collapse_shape %x [[0, 1, 2]] : tensor<?x3x?xf32> into tensor<?xf32>
  %dim = tensor.dim %c, %c0 : tensor<?xf32>
  return %dim : index
}

// -----

// CHECK-LABEL: func @sizes_of_concat(
// CHECK-NEXT:    %c2 = arith.constant 2 : index
// CHECK-NEXT:    %c5 = arith.constant 5 : index
// CHECK-NEXT:    %c0 = arith.constant 0 : index
// CHECK-NEXT:    %dim = tensor.dim %arg0, %c0 : tensor<?x?x?xf32>
// CHECK-NEXT:    %0 = affine.apply affine_map<()[s0] -> (s0 + 2)>()[%dim]
// CHECK-NEXT:    %dim_0 = tensor.dim %arg0, %c2 : tensor<?x?x?xf32>
// CHECK-NEXT:    return %0, %c5, %dim_0
func.func @sizes_of_concat(%x: tensor<?x?x?xf32>, %y: tensor<2x5x?xf32>) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = tensor.concat dim(0) %x, %y : (tensor<?x?x?xf32>, tensor<2x5x?xf32>) -> tensor<?x?x?xf32>
  %a = tensor.dim %r, %c0 : tensor<?x?x?xf32>
  %b = tensor.dim %r, %c1 : tensor<?x?x?xf32>
  %c = tensor.dim %r, %c2 : tensor<?x?x?xf32>
  return %a, %b, %c : index, index, index
}
