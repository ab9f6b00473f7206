// RUN: tensoropt %s | FileCheck %s
// RUN: tensoropt %s --mlir-print-op-generic | tensoropt | FileCheck %s
// RUN: tensoropt %s --mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC

// CHECK: #map = affine_map<(d0)[s0] -> (d0 + s0)>
#sum = affine_map<(i)[n] -> (i + n)>

// CHECK-LABEL: func @maps
// CHECK-NEXT:    affine.apply #map(%arg0)[%arg1] {tag}
// CHECK-NEXT:    affine.apply #map1(){{$}}
// CHECK-NEXT:    affine.min #map2(%arg0){{$}}
// CHECK-NEXT:    affine.max #map3()[%arg0, %arg1]
func.func @maps(%a: index, %b: index) {
  %0 = affine.apply #sum(%a)[%b] {tag}
  %1 = affine.apply affine_map<() -> (3)>()[]
  %2 = affine.min affine_map<(i) -> (i, 4)>(%a)
  %3 = affine.max affine_map<()[n, m] -> (n, m)>()[%a, %b]
  return
}

// CHECK-LABEL: func @bases
// CHECK-NEXT:    %0:2 = affine.delinearize_index %arg0 into (4, %arg1) : index, index
// CHECK-NEXT:    %1:2 = affine.delinearize_index %arg0 into (8) {tag} : index, index
// CHECK-NEXT:    affine.linearize_index disjoint [%0#0, %0#1] by (4, %arg1) : index
// CHECK-NEXT:    affine.linearize_index [%1#0, %1#1] by (8) : index
// CHECK-NEXT:    affine.linearize_index [] by () : index
// GENERIC: <{disjoint, operandSegmentSizes = array<i32: 2, 1>, static_basis = array<i64: 4, -9223372036854775808>}>
// GENERIC: <{disjoint = false, operandSegmentSizes = array<i32: 2, 0>, static_basis = array<i64: 8>}>
func.func @bases(%a: index, %b: index) {
  %0:2 = affine.delinearize_index %a into (4, %b) : index, index
  %1:2 = affine.delinearize_index %a into (8) {tag} : index, index
  %2 = affine.linearize_index disjoint [%0#0, %0#1] by (4, %b) : index
  %3 = affine.linearize_index [%1#0, %1#1] by (8) : index
  %4 = affine.linearize_index [] by () : index
  return
}
