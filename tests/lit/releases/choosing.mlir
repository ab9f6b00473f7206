// RUN: tensoropt %s --split-input-file --canonicalize --verify-diagnostics | FileCheck %s

// What a pass creates is printed for the input's release.
// CHECK-LABEL: {{^ *}}func @created_op
// CHECK-NEXT:    linalg.init_tensor [2] : tensor<2xf32>
func @created_op() -> tensor<?xf32> {
  %two = arith.constant 2 : index
  %e = linalg.init_tensor [%two] : tensor<?xf32>
  return %e : tensor<?xf32>
}

// -----

// CHECK-LABEL: {{^ *}}func @created_poison
// CHECK-NEXT:    arith.constant 1 : index
func @created_poison() -> index {
  %zero = arith.constant 0 : index
  %y = affine.apply affine_map<()[s0] -> (7 floordiv s0)>()[%zero]
  return %y : index
}

// -----

// Each chunk decides for itself.
// CHECK-LABEL: func.func @latest
// CHECK-NEXT:    tensor.empty
func.func @latest() -> tensor<2xf32> {
  %e = tensor.empty() : tensor<2xf32>
  return %e : tensor<2xf32>
}

// -----

// CHECK-LABEL: func.func @mixed
// CHECK-NEXT:    math.absf
// CHECK-NEXT:    math.acos
func.func @mixed(%x: f32) -> f32 {
  // expected-warning @+1 {{'math.abs' is of LLVM 14 to 15, but 'math.acos' is of LLVM 18 and later}}
  %y = math.abs %x : f32
  // expected-note @+1 {{the newer spelling is here}}
  %z = math.acos %y : f32
  return %z : f32
}
