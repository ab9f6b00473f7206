// RUN: tensoropt %s --split-input-file --mlir-print-local-scope --canonicalize | FileCheck %s

// CHECK-LABEL: func @full_constant_mask(
// CHECK-NEXT:    %cst = arith.constant dense<true> : vector<2x[4]xi1>
// CHECK-NEXT:    return %cst
func.func @full_constant_mask() -> vector<2x[4]xi1> {
  %r = vector.constant_mask [2, 4] : vector<2x[4]xi1>
  return %r : vector<2x[4]xi1>
}

// -----

// CHECK-LABEL: func @constant_sizes(
// CHECK-NEXT:    %0 = vector.constant_mask [1, 2] : vector<2x2xi1>
// CHECK-NEXT:    return %0
func.func @constant_sizes() -> vector<2x2xi1> {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = vector.create_mask %c1, %c3 : vector<2x2xi1>
  return %r : vector<2x2xi1>
}

// -----

// CHECK-LABEL: func @multiple_of_vscale(
// CHECK-NEXT:    %0 = vector.constant_mask [1, 2] : vector<2x[2]xi1>
// CHECK-NEXT:    return %0
func.func @multiple_of_vscale() -> vector<2x[2]xi1> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = vector.vscale
  %1 = arith.muli %0, %c2 : index
  %r = vector.create_mask %c1, %1 : vector<2x[2]xi1>
  return %r : vector<2x[2]xi1>
}

// -----

// CHECK-LABEL: func @part_of_scalable_dim(
// CHECK:         vector.create_mask %c2 :
func.func @part_of_scalable_dim() -> vector<[2]xi1> {
  %c2 = arith.constant 2 : index
  %r = vector.create_mask %c2 : vector<[2]xi1>
  return %r : vector<[2]xi1>
}

// -----

// CHECK-LABEL: func @empty(
// CHECK-NEXT:    return %arg1
func.func @empty(%m: vector<4xi1>, %v: vector<4xi32>) -> vector<4xi32> {
  %r = vector.mask %m { vector.yield %v : vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  return %r : vector<4xi32>
}

// -----

// CHECK-LABEL: func @empty_with_passthru(
// CHECK-NEXT:    %0 = arith.select %arg0, %arg1, %arg2 : vector<4xi1>, vector<4xi32>
// CHECK-NEXT:    return %0
func.func @empty_with_passthru(%m: vector<4xi1>, %v: vector<4xi32>, %p: vector<4xi32>) -> vector<4xi32> {
  %r = vector.mask %m, %p { vector.yield %v : vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  return %r : vector<4xi32>
}

// -----

// CHECK-LABEL: func @empty_with_another_shape(
// CHECK:         vector.mask %arg0, %arg2 { vector.yield %arg1 :
func.func @empty_with_another_shape(%m: vector<2xi1>, %v: vector<4xi32>, %p: vector<4xi32>) -> vector<4xi32> {
  %r = vector.mask %m, %p { vector.yield %v : vector<4xi32> } : vector<2xi1> -> vector<4xi32>
  return %r : vector<4xi32>
}

// -----

// CHECK-LABEL: func @all_true(
// CHECK-NEXT:    %0 = vector.reduction <add>, %arg0 : vector<4xi32> into i32
// CHECK-NEXT:    return %0
func.func @all_true(%v: vector<4xi32>) -> i32 {
  %m = vector.constant_mask [4] : vector<4xi1>
  %r = vector.mask %m { vector.reduction <add>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  return %r : i32
}
