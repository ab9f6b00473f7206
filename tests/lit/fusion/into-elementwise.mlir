// RUN: tensoropt %s --linalg-fold-into-elementwise --mlir-print-local-scope | FileCheck %s

#ij = affine_map<(i, j) -> (i, j)>
#ji = affine_map<(i, j) -> (j, i)>

// CHECK-LABEL: @transposed_input
// CHECK-NEXT: indexing_maps = [affine_map<(d0, d1, d2) -> (d1, d2, d0)>, {{.*}} ins(%arg0, %arg1 :
func.func @transposed_input(%x: tensor<2x3x4xi32>, %y: tensor<4x2x3xi32>) -> tensor<4x2x3xi32> {
  %t = linalg.transpose ins(%x : tensor<2x3x4xi32>) outs(%y : tensor<4x2x3xi32>) permutation = [2, 0, 1]
  %r = linalg.elementwise kind=#linalg.elementwise_kind<sub> ins(%t, %y : tensor<4x2x3xi32>, tensor<4x2x3xi32>)
      outs(%y : tensor<4x2x3xi32>) -> tensor<4x2x3xi32>
  return %r : tensor<4x2x3xi32>
}

// CHECK-LABEL: @input_with_a_map_stays
// CHECK: ins(%transposed, %arg0 :
func.func @input_with_a_map_stays(%x: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %t = linalg.transpose ins(%x : tensor<2x2xi32>) outs(%x : tensor<2x2xi32>) permutation = [1, 0]
  %r = linalg.elementwise kind=#linalg.elementwise_kind<sub> indexing_maps = [#ji, #ij, #ij]
      ins(%t, %x : tensor<2x2xi32>, tensor<2x2xi32>) outs(%x : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
