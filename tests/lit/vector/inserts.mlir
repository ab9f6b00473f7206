// RUN: tensoropt %s --split-input-file --mlir-print-local-scope --canonicalize | FileCheck %s

// CHECK-LABEL: func @whole_vector(
// CHECK-NEXT:    return %arg0
func.func @whole_vector(%a: vector<4xi32>, %v: vector<4xi32>) -> vector<4xi32> {
  %r = vector.insert %a, %v[] : vector<4xi32> into vector<4xi32>
  return %r : vector<4xi32>
}

// -----

// CHECK-LABEL: func @same_position(
// CHECK-NEXT:    %0 = vector.insert %arg2, %arg0 [%arg3] : i32 into vector<4xi32>
// CHECK-NEXT:    return %0
func.func @same_position(%v: vector<4xi32>, %a: i32, %b: i32, %i: index) -> vector<4xi32> {
  %0 = vector.insert %a, %v[%i] : i32 into vector<4xi32>
  %r = vector.insert %b, %0[%i] : i32 into vector<4xi32>
  return %r : vector<4xi32>
}

// -----

// CHECK-LABEL: func @into_constant(
// CHECK-NEXT:    %cst = arith.constant dense<{{\[}}[0, 0], [1, 2]]> : vector<2x2xi32>
// CHECK-NEXT:    return %cst
func.func @into_constant() -> vector<2x2xi32> {
  %c1 = arith.constant 1 : index
  %k = arith.constant dense<0> : vector<2x2xi32>
  %a = arith.constant dense<[1, 2]> : vector<2xi32>
  %r = vector.insert %a, %k[%c1] : vector<2xi32> into vector<2x2xi32>
  return %r : vector<2x2xi32>
}

// -----

// CHECK-LABEL: func @into_huge_splat(
// CHECK:         vector.insert %c1_i32, %cst [1] :
func.func @into_huge_splat() -> vector<4000000xi32> {
  %k = arith.constant dense<0> : vector<4000000xi32>
  %a = arith.constant 1 : i32
  %r = vector.insert %a, %k[1] : i32 into vector<4000000xi32>
  return %r : vector<4000000xi32>
}

// -----

// CHECK-LABEL: func @only_row(
// CHECK-NEXT:    %0 = vector.broadcast %arg0 : vector<4xi32> to vector<1x4xi32>
// CHECK-NEXT:    return %0
func.func @only_row(%a: vector<4xi32>, %v: vector<1x4xi32>) -> vector<1x4xi32> {
  %r = vector.insert %a, %v[0] : vector<4xi32> into vector<1x4xi32>
  return %r : vector<1x4xi32>
}

// -----

// CHECK-LABEL: func @one_of_vscale_rows(
// CHECK:         vector.insert %arg0, %arg1 [0] :
func.func @one_of_vscale_rows(%a: vector<4xi32>, %v: vector<[1]x4xi32>) -> vector<[1]x4xi32> {
  %r = vector.insert %a, %v[0] : vector<4xi32> into vector<[1]x4xi32>
  return %r : vector<[1]x4xi32>
}

// -----

// CHECK-LABEL: func @same_splat(
// CHECK-NEXT:    %0 = vector.broadcast %arg0 : i32 to vector<2x4xi32>
// CHECK-NEXT:    return %0
func.func @same_splat(%s: i32) -> vector<2x4xi32> {
  %0 = vector.broadcast %s : i32 to vector<4xi32>
  %1 = vector.broadcast %s : i32 to vector<2x4xi32>
  %r = vector.insert %0, %1[1] : vector<4xi32> into vector<2x4xi32>
  return %r : vector<2x4xi32>
}

// -----

// CHECK-LABEL: func @all_elements(
// CHECK-NEXT:    %0:2 = vector.to_elements %arg1 : vector<2xi32>
// CHECK-NEXT:    %1 = vector.from_elements %arg3, %arg2, %0#0, %0#1 : vector<2x2xi32>
// CHECK-NEXT:    return %1
func.func @all_elements(%v: vector<2x2xi32>, %a: vector<2xi32>, %s: i32, %t: i32) -> vector<2x2xi32> {
  %0 = vector.insert %a, %v[1] : vector<2xi32> into vector<2x2xi32>
  %1 = vector.insert %s, %0[0, 1] : i32 into vector<2x2xi32>
  %r = vector.insert %t, %1[0, 0] : i32 into vector<2x2xi32>
  return %r : vector<2x2xi32>
}

// -----

// CHECK-LABEL: func @dynamic_link(
// CHECK:         vector.insert %arg1, %arg0 [%arg2] :
// CHECK:         vector.insert %arg1, %0 [0] :
func.func @dynamic_link(%v: vector<2xi32>, %s: i32, %i: index) -> vector<2xi32> {
  %0 = vector.insert %s, %v[%i] : i32 into vector<2xi32>
  %r = vector.insert %s, %0[0] : i32 into vector<2xi32>
  return %r : vector<2xi32>
}
