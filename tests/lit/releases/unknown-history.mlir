// RUN: tensoropt %s --split-input-file --allow-unregistered-dialect --target-release=15 --canonicalize \
// RUN:   --verify-diagnostics | FileCheck %s

func.func @custom(%x: f32) -> vector<2xf32> {
  // expected-error @+1 {{'vector.broadcast' op cannot be printed for LLVM 15: its spelling there is not known}}
  %v = vector.broadcast %x : f32 to vector<2xf32>
  return %v : vector<2xf32>
}

// -----

// In generic form they pass through, whether or not LLVM 22 would take them.
// CHECK-LABEL: @generic
// CHECK-NEXT:    "vector.broadcast"(%arg0)
// CHECK-NEXT:    "vector.splat"(%arg0)
// CHECK-NEXT:    "vector.extract"(%1) {position = [1]}
func.func @generic(%x: f32) -> f32 {
  %unused = "vector.broadcast"(%x) : (f32) -> vector<2xf32>
  %v = "vector.splat"(%x) : (f32) -> vector<2xf32>
  %y = "vector.extract"(%v) {position = [1]} : (vector<2xf32>) -> f32
  return %y : f32
}

// -----

// The release has no such dialect.
// CHECK-LABEL: @later_dialect
// CHECK-NEXT:    "index.mul"(%arg0, %arg0)
func.func @later_dialect(%n: index) -> index {
  %square = "index.mul"(%n, %n) : (index, index) -> index
  return %square : index
}
