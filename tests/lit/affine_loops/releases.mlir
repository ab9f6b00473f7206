// RUN: tensoropt %s --split-input-file --target-release=22 --mlir-print-local-scope | FileCheck %s
// RUN: tensoropt %s --split-input-file --target-release=16 --mlir-print-local-scope | FileCheck %s --check-prefix=OLD
// RUN: tensoropt %s --split-input-file --target-release=16 --mlir-print-local-scope --mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC

// CHECK-LABEL: func @from_16
// CHECK:      affine.for %arg3 = 0 to %arg0 step 2 iter_args(%arg4 = %arg1) -> (f32) {
// CHECK-NEXT:   affine.apply affine_map<(d0) -> (d0 + 1)>(%arg3)
// CHECK:        reduce ("maximumf", "mins") -> (f32, si8) {
// CHECK:        builtin.unrealized_conversion_cast %{{.*}}#1 : si8 to i8
// OLD: reduce ("maxf", "mins")
// GENERIC: reductions = [3, 7]
// GENERIC: {lower_bound = affine_map<() -> (0)>, step = 2 : index, upper_bound = affine_map<()[s0] -> (s0)>}
func.func @from_16(%n: index, %x: f32, %k: i8) {
  %0 = "affine.for"(%n, %x) ({
  ^bb0(%i: index, %carried: f32):
    %next = "affine.apply"(%i) {map = affine_map<()[s0] -> (s0 + 1)>} : (index) -> index
    %1:2 = "affine.parallel"() ({
    ^bb0(%j: index):
      "affine.yield"(%carried, %k) : (f32, i8) -> ()
    }) {lowerBoundsGroups = dense<1> : tensor<1xi32>, lowerBoundsMap = affine_map<() -> (0)>, reductions = [3, 7], steps = [1], upperBoundsGroups = dense<1> : tensor<1xi32>, upperBoundsMap = affine_map<() -> (4)>} : () -> (f32, i8)
    "affine.yield"(%1#0) : (f32) -> ()
  }) {lower_bound = affine_map<() -> (0)>, step = 2 : index, upper_bound = affine_map<()[s0] -> (s0)>} : (index, f32) -> f32
  return
}

// -----

// CHECK-LABEL: func @short_name
// CHECK: reduce ("minimumf")
// OLD: reduce ("minf")
func.func @short_name(%x: f32) {
  %0 = affine.parallel (%i) = (0) to (4) reduce ("minf") -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----

// Only the former numbering makes 9 a reduction that floats have.
// CHECK-LABEL: func @numbered_otherwise
// CHECK: reduce ("mulf")
func.func @numbered_otherwise(%x: f32) {
  %0 = "affine.parallel"() <{lowerBoundsGroups = dense<> : tensor<0xi32>, lowerBoundsMap = affine_map<() -> ()>, reductions = [9], steps = [], upperBoundsGroups = dense<> : tensor<0xi32>, upperBoundsMap = affine_map<() -> ()>}> ({
    "affine.yield"(%x) : (f32) -> ()
  }) : () -> f32
  return
}
