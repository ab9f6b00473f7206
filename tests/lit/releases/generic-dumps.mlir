// RUN: tensoropt %s --split-input-file --allow-unregistered-dialect --verify-diagnostics | FileCheck %s
// RUN: not tensoropt %s --split-input-file --allow-unregistered-dialect --source-release=22 2>&1 \
// RUN:   | FileCheck %s --check-prefix=STRICT

// Some release printed this module, though nothing in it says which.
// CHECK:  "vector.splat"(%0) : (f32) -> vector<2xf32>
// STRICT: generic-dumps.mlir:10:8: error: unregistered operation 'vector.splat'
"builtin.module"() ({
  %x = "other.value"() : () -> f32
  %v = "vector.splat"(%x) : (f32) -> vector<2xf32>
}) : () -> ()

// -----

// CHECK-LABEL: @shown_to_be_old
// CHECK-NEXT:    math.abs
// CHECK-NEXT:    "vector.splat"
func.func @shown_to_be_old(%x: f32) {
  %y = math.abs %x : f32
  %v = "vector.splat"(%y) : (f32) -> vector<2xf32>
  return
}

// -----

func.func @slip(%x: f32) {
  // expected-error @+1 {{unregistered operation 'vector.splat' found in dialect ('vector')}}
  %v = "vector.splat"(%x) : (f32) -> vector<2xf32>
  return
}

// -----

// The trunk declares the map as a property.
// CHECK-LABEL: @trunk
// CHECK-NEXT:    affine.dma_wait %arg0[%arg1 + 1], %arg1
func.func @trunk(%tag: memref<4xi32>, %i: index) {
  "affine.dma_wait"(%tag, %i, %i) <{tag_map = affine_map<(i) -> (i + 1)>}> : (memref<4xi32>, index, index) -> ()
  return
}
