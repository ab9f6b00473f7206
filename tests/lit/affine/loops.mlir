// RUN: tensoropt %s --canonicalize --mlir-print-local-scope --allow-unregistered-dialect | FileCheck %s

// A value inside a loop is a symbol only if it could be computed outside.
// CHECK-LABEL: func @dims_and_symbols
// CHECK: affine_map<(d0, d1)[s0, s1] -> (d0 + d1 * 3 + s0 * 2 + s1 * 4)>(%arg3, %1)[%0, %dim]
func.func @dims_and_symbols(%a: index, %b: index, %t: tensor<?xf32>) {
  scf.for %i = %a to %b step %a {
    %sum = arith.addi %a, %b : index
    %quotient = arith.divsi %a, %b : index
    %size = tensor.dim %t, %i : tensor<?xf32>
    %0 = affine.apply affine_map<(i, j, k, l) -> (i + j * 2 + k * 3 + l * 4)>(%i, %sum, %quotient, %size)
    "test.use"(%0) : (index) -> ()
  }
  return
}

// CHECK-LABEL: func @terms_of_one_dim_and_symbol
// CHECK: -> (d0 + d0 * s0 + d0 floordiv s0 + 1)>
func.func @terms_of_one_dim_and_symbol(%a: index, %b: index) {
  scf.for %i = %a to %b step %a {
    %0 = affine.apply affine_map<(i)[n] -> (i * n + i floordiv n + 1 + i)>(%i)[%b]
    "test.use"(%0) : (index) -> ()
  }
  return
}

// No map may multiply two dims. The ops after the product still compose with it.
// CHECK-LABEL: func @product_of_dims
// CHECK:      %0 = affine.apply affine_map<(d0) -> (d0 + 1)>(%arg2)
// CHECK-NEXT: affine.apply affine_map<(d0)[s0] -> (d0 * s0 + 2)>(%arg2)[%0]
func.func @product_of_dims(%a: index, %b: index) {
  scf.for %i = %a to %b step %a {
    %0 = affine.apply affine_map<(i) -> (i + 1)>(%i)
    %1 = affine.apply affine_map<(i)[n] -> (i * n)>(%i)[%0]
    %2 = affine.apply affine_map<(i) -> (i + 2)>(%1)
    "test.use"(%2) : (index) -> ()
  }
  return
}

// A graph region allows cycles, which must not be unrolled for ever.
// CHECK-LABEL: module @cycles
// CHECK: affine.apply
// CHECK: affine.min
// CHECK: affine.delinearize_index
// CHECK: "test.use"
module @cycles {
  %0 = affine.apply affine_map<()[n] -> (n + 1)>()[%1]
  %1 = affine.apply affine_map<()[n] -> (n * 2)>()[%0]
  %2 = affine.min affine_map<()[n] -> (4, n)>()[%3]
  %3 = affine.min affine_map<()[n] -> (8, n)>()[%2]
  %4:2 = affine.delinearize_index %5 into (2, 3) : index, index
  %5 = affine.linearize_index disjoint [%4#0, %4#1] by (2, 3) : index
  "test.use"(%1, %3, %5) : (index, index, index) -> ()
}
