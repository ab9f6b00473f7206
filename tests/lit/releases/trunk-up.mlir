// RUN: tensoropt %s --split-input-file --verify-diagnostics --target-release=22 | FileCheck %s
// RUN: tensoropt %s --split-input-file --verify-diagnostics --canonicalize | FileCheck %s --check-prefix=KEPT
// RUN: tensoropt %s --split-input-file --verify-diagnostics --mlir-print-op-generic \
// RUN:   | tensoropt --split-input-file --target-release=22 | FileCheck %s

// CHECK-LABEL: @kinds
// CHECK-NEXT:    linalg.elementwise kind=#linalg.elementwise_kind<exp> ins
// CHECK-NEXT:    linalg.elementwise kind=#linalg.elementwise_kind<mul> indexing_maps
// CHECK-NEXT:    linalg.generic
// CHECK:           math.log1p
// KEPT-LABEL:  @kinds
// KEPT-NEXT:     linalg.elementwise <exp> ins
// KEPT-NEXT:     linalg.elementwise <mul> indexing_maps
// KEPT-NEXT:     linalg.elementwise <log1p> ins
!t = tensor<4xf32>
#each = affine_map<(i) -> (i)>
func.func @kinds(%x: !t, %scale: f32) -> !t {
  %a = linalg.elementwise <exp> ins(%x : !t) outs(%x : !t) -> !t
  %b = linalg.elementwise #linalg.elementwise_kind<mul> indexing_maps = [#each, affine_map<(i) -> ()>, #each]
      ins(%a, %scale : !t, f32) outs(%x : !t) -> !t
  %c = linalg.elementwise <log1p> ins(%b : !t) outs(%x : !t) -> !t
  return %c : !t
}

// -----

// CHECK-LABEL: @masks
// CHECK-NEXT:    dense<[true, false, true]>
// CHECK-NEXT:    dense<true> : tensor<8xi1>
func.func @masks() -> (tensor<3xi1>, tensor<8xi1>) {
  %bytes = arith.constant dense<"0x010002"> : tensor<3xi1>
  %splat = arith.constant dense<"0x01"> : tensor<8xi1>
  return %bytes, %splat : tensor<3xi1>, tensor<8xi1>
}

// -----

// CHECK-LABEL: @one_byte_alone
// CHECK-NEXT:    dense<[true, false, false]>
func.func @one_byte_alone() -> tensor<3xi1> {
  %bits = arith.constant dense<"0x01"> : tensor<3xi1>
  return %bits : tensor<3xi1>
}

// -----

// CHECK-LABEL: @non_negative
// CHECK-NEXT:    arith.extui %arg0 : i8 to i32
func.func @non_negative(%x: i8) -> i32 {
  %y = arith.extui %x nneg : i8 to i32
  return %y : i32
}

// -----

func.func @mixed(%x: tensor<f32>) {
  // expected-warning @+1 {{'linalg.exp' is of LLVM 17 to 22, but 'linalg.elementwise <exp>' is of LLVM 24}}
  %a = linalg.exp ins(%x : tensor<f32>) outs(%x : tensor<f32>) -> tensor<f32>
  // expected-note @+1 {{the newer spelling is here}}
  %b = linalg.elementwise <exp> ins(%x : tensor<f32>) outs(%x : tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @unknown_kind(%x: tensor<f32>) {
  // expected-error @+1 {{expected #linalg.elementwise_kind to be one of: exp, log}}
  %y = linalg.elementwise <expo> ins(%x : tensor<f32>) outs(%x : tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @later_op(%x: f32) {
  // expected-error @+1 {{'arith.maximumnumf' is of LLVM 24, and has no equal in LLVM 22}}
  %y = arith.maximumnumf %x, %x : f32
  return
}

// -----

func.func @later_property(%x: f32) {
  // expected-error @+1 {{'roundingmode' on 'arith.addf' is of LLVM 24, and has no equal in LLVM 22}}
  %y = "arith.addf"(%x, %x) <{roundingmode = 2 : i32}> : (f32, f32) -> f32
  return
}
