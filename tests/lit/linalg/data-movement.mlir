// RUN: tensoropt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @copies
// CHECK-NEXT: linalg.copy ins(%arg1 : memref<4xf32>) outs(%arg2 :
// CHECK-NEXT: return %arg0
func.func @copies(%x: tensor<4xf32>, %m: memref<4xf32>, %n: memref<4xf32>) -> tensor<4xf32> {
  linalg.copy ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  linalg.copy ins(%m : memref<4xf32>) outs(%n : memref<4xf32>)
  %c = linalg.copy ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %c : tensor<4xf32>
}

!plain = tensor<2x?xf32>
!encoded = tensor<2x?xf32, "blocked">

// CHECK-LABEL: @identity_transposes
// CHECK-NEXT: linalg.transpose ins(%arg3 : memref<4xf32>)
// CHECK-NEXT: %transposed = linalg.transpose
// CHECK-NEXT: return %arg0, %transposed
func.func @identity_transposes(%x: !plain, %a: !plain, %b: !encoded, %m: memref<4xf32>, %n: memref<4xf32>) -> (!plain, !encoded) {
  linalg.transpose ins(%m : memref<4xf32>) outs(%n : memref<4xf32>) permutation = [0]
  %s = linalg.transpose ins(%x : !plain) outs(%a : !plain) permutation = [0, 1]
  %t = linalg.transpose ins(%x : !plain) outs(%b : !encoded) permutation = [0, 1]
  return %s, %t : !plain, !encoded
}

// CHECK-LABEL: @two_transposes
// CHECK-NEXT: linalg.transpose ins(%arg0 : tensor<2x3x4xf32>) outs(%arg2 : tensor<4x3x2xf32>) permutation = [2, 1, 0]
// CHECK-NEXT: return
func.func @two_transposes(%x: tensor<2x3x4xf32>, %a: tensor<3x4x2xf32>, %b: tensor<4x3x2xf32>) -> tensor<4x3x2xf32> {
  %s = linalg.transpose ins(%x : tensor<2x3x4xf32>) outs(%a : tensor<3x4x2xf32>) permutation = [1, 2, 0]
  %t = linalg.transpose ins(%s : tensor<3x4x2xf32>) outs(%b : tensor<4x3x2xf32>) permutation = [1, 0, 2]
  return %t : tensor<4x3x2xf32>
}

!wide = tensor<2x5x?xf32>
!turned = tensor<?x2x5xf32>

// CHECK-LABEL: @transpose_of_broadcast
// CHECK: %dim = tensor.dim %arg0, %c1
// CHECK-NEXT: %0 = tensor.empty(%dim) : tensor<?x2xf32>
// CHECK-NEXT: %transposed = linalg.transpose ins(%arg0 : {{.*}} permutation = [1, 0]
// CHECK-NEXT: linalg.broadcast ins(%transposed : tensor<?x2xf32>) outs(%arg2 : tensor<?x2x5xf32>) dimensions = [2]
func.func @transpose_of_broadcast(%x: !plain, %a: !wide, %b: !turned) -> !turned {
  %w = linalg.broadcast ins(%x : !plain) outs(%a : !wide) dimensions = [1]
  %t = linalg.transpose ins(%w : !wide) outs(%b : !turned) permutation = [2, 0, 1]
  return %t : !turned
}

// CHECK-LABEL: @transpose_of_shared_broadcast
// CHECK-NEXT: linalg.broadcast
// CHECK-NEXT: linalg.transpose ins(%broadcasted
func.func @transpose_of_shared_broadcast(%x: !plain, %a: !wide, %b: !turned) -> (!wide, !turned) {
  %w = linalg.broadcast ins(%x : !plain) outs(%a : !wide) dimensions = [1]
  %t = linalg.transpose ins(%w : !wide) outs(%b : !turned) permutation = [2, 0, 1]
  return %w, %t : !wide, !turned
}

// CHECK-LABEL: @broadcasts_without_dimensions
// CHECK-NEXT: linalg.broadcast ins(%arg2 : memref<4xf32>) outs(%arg3 :
// CHECK-NEXT: return %arg0
func.func @broadcasts_without_dimensions(%x: !plain, %a: !plain, %m: memref<4xf32>, %n: memref<4xf32>) -> !plain {
  linalg.broadcast ins(%m : memref<4xf32>) outs(%m : memref<4xf32>) dimensions = []
  linalg.broadcast ins(%m : memref<4xf32>) outs(%n : memref<4xf32>) dimensions = []
  %b = linalg.broadcast ins(%x : !plain) outs(%a : !plain) dimensions = []
  return %b : !plain
}

// CHECK-LABEL: @two_broadcasts
// CHECK-NEXT: linalg.broadcast ins(%arg0 : tensor<2x?xf32>) outs(%arg2 : {{.*}}) dimensions = [0, 2, 3]
// CHECK-NEXT: return
func.func @two_broadcasts(%x: !plain, %a: !wide, %b: tensor<7x2x5x8x?xf32>) -> tensor<7x2x5x8x?xf32> {
  %s = linalg.broadcast ins(%x : !plain) outs(%a : !wide) dimensions = [1]
  %t = linalg.broadcast ins(%s : !wide) outs(%b : tensor<7x2x5x8x?xf32>) dimensions = [3, 0]
  return %t : tensor<7x2x5x8x?xf32>
}
