// RUN: tensoropt %s --linalg-morph-ops=named-to-category --mlir-print-local-scope | FileCheck %s --check-prefix=CATEGORY
// RUN: tensoropt %s --linalg-morph-ops=named-to-generic | FileCheck %s --check-prefix=GENERIC
// RUN: tensoropt %s --linalg-morph-ops=category-to-generic | FileCheck %s --check-prefix=GENERIC
// RUN: tensoropt %s --linalg-morph-ops=named-to-generic --linalg-morph-ops=generic-to-named | FileCheck %s --check-prefix=NAMED
// RUN: not tensoropt %s --linalg-morph-ops="named-to-generic generic-to-named" 2>&1 | FileCheck %s --check-prefix=BOTH

// CATEGORY: linalg.elementwise kind=#linalg.elementwise_kind<mul> indexing_maps = [{{.*}}, affine_map<(d0) -> ()>, {{.*}}] ins(%arg0, %arg1
// CATEGORY-NEXT: linalg.max
// CATEGORY-NEXT: linalg.elementwise kind=#linalg.elementwise_kind<exp> ins

// GENERIC-COUNT-3: linalg.generic

// NAMED-COUNT-2: linalg.generic
// NAMED: linalg.exp

// BOTH: error: rewriting does not end: 'generalize_named_op' and 'specialize_generic_op'
func.func @pointwise(%x: tensor<4xf32>, %s: f32) -> tensor<4xf32> {
  %a = linalg.mul ins(%x, %s : tensor<4xf32>, f32) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %b = linalg.max ins(%a, %x : tensor<4xf32>, tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %c = linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%b : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %c : tensor<4xf32>
}
