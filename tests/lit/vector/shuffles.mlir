// RUN: tensoropt %s --split-input-file --mlir-print-local-scope --canonicalize | FileCheck %s

// CHECK-LABEL: func @second_operand(
// CHECK-NEXT:    return %arg1
func.func @second_operand(%a: vector<1xi32>, %b: vector<2xi32>) -> vector<2xi32> {
  %r = vector.shuffle %a, %b [1, 2] : vector<1xi32>, vector<2xi32>
  return %r : vector<2xi32>
}

// -----

// CHECK-LABEL: func @constants(
// CHECK-NEXT:    %cst = arith.constant dense<[8, 5, 6]> : vector<3xi32>
// CHECK-NEXT:    return %cst
func.func @constants() -> vector<3xi32> {
  %a = arith.constant dense<[5, 6]> : vector<2xi32>
  %b = arith.constant dense<[7, 8]> : vector<2xi32>
  %r = vector.shuffle %a, %b [3, -1, 1] : vector<2xi32>, vector<2xi32>
  return %r : vector<3xi32>
}

// -----

// CHECK-LABEL: func @same_splat(
// CHECK-NEXT:    %0 = vector.broadcast %arg0 : i32 to vector<3xi32>
// CHECK-NEXT:    return %0
func.func @same_splat(%s: i32) -> vector<3xi32> {
  %0 = vector.broadcast %s : i32 to vector<2xi32>
  %r = vector.shuffle %0, %0 [3, 0, 1] : vector<2xi32>, vector<2xi32>
  return %r : vector<3xi32>
}

// -----

// CHECK-LABEL: func @interleaving(
// CHECK-NEXT:    %0 = vector.interleave %arg0, %arg1 : vector<2xi32> -> vector<4xi32>
// CHECK-NEXT:    return %0
func.func @interleaving(%a: vector<2xi32>, %b: vector<2xi32>) -> vector<4xi32> {
  %r = vector.shuffle %a, %b [0, 2, 1, 3] : vector<2xi32>, vector<2xi32>
  return %r : vector<4xi32>
}

// -----

// CHECK-LABEL: func @rank_zero(
// CHECK-NEXT:    %0 = vector.broadcast %arg1 : vector<i32> to vector<1xi32>
// CHECK-NEXT:    return %0
func.func @rank_zero(%a: vector<i32>, %b: vector<i32>) -> vector<1xi32> {
  %r = vector.shuffle %a, %b [1] : vector<i32>, vector<i32>
  return %r : vector<1xi32>
}
