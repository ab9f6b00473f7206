// RUN: tensoropt %s --split-input-file --mlir-print-local-scope --canonicalize | FileCheck %s

// CHECK-LABEL: func @one_element(
// CHECK-NEXT:    %0 = vector.extract %arg0[0] : f32 from vector<1xf32>
// CHECK-NEXT:    %1 = arith.mulf %0, %arg1 fastmath<nnan> : f32
// CHECK-NEXT:    return %1
func.func @one_element(%v: vector<1xf32>, %acc: f32) -> f32 {
  %r = vector.reduction <mul>, %v, %acc fastmath<nnan> : vector<1xf32> into f32
  return %r : f32
}

// -----

// CHECK-LABEL: func @one_masked_element(
// CHECK-NEXT:    %0 = vector.extract %arg2[0] : i1 from vector<1xi1>
// CHECK-NEXT:    %1 = vector.extract %arg0[0] : i32 from vector<1xi32>
// CHECK-NEXT:    %2 = arith.addi %1, %arg1 : i32
// CHECK-NEXT:    %3 = arith.select %0, %2, %arg1 : i32
// CHECK-NEXT:    return %3
func.func @one_masked_element(%v: vector<1xi32>, %acc: i32, %m: vector<1xi1>) -> i32 {
  %r = vector.mask %m { vector.reduction <add>, %v, %acc : vector<1xi32> into i32 } : vector<1xi1> -> i32
  return %r : i32
}

// -----

// CHECK-LABEL: func @masked_without_accumulator(
// CHECK:         vector.mask %arg1 { vector.reduction <add>, %arg0 :
func.func @masked_without_accumulator(%v: vector<1xi32>, %m: vector<1xi1>) -> i32 {
  %r = vector.mask %m { vector.reduction <add>, %v : vector<1xi32> into i32 } : vector<1xi1> -> i32
  return %r : i32
}

// -----

// CHECK-LABEL: func @vscale_elements(
// CHECK:         vector.reduction <add>, %arg0 :
func.func @vscale_elements(%v: vector<[1]xi32>) -> i32 {
  %r = vector.reduction <add>, %v : vector<[1]xi32> into i32
  return %r : i32
}

// -----

// CHECK-LABEL: func @unsigned_elements(
// CHECK:         vector.reduction <add>, %arg0, %arg1 :
func.func @unsigned_elements(%v: vector<1xui8>, %acc: ui8) -> ui8 {
  %r = vector.reduction <add>, %v, %acc : vector<1xui8> into ui8
  return %r : ui8
}

// -----

// CHECK-LABEL: func @masked_lanes_keep_the_accumulator(
// CHECK-NEXT:    %0 = vector.shape_cast %arg2 : vector<4x1xi1> to vector<4xi1>
// CHECK-NEXT:    %1 = vector.shape_cast %arg0 : vector<4x1xi32> to vector<4xi32>
// CHECK-NEXT:    %2 = arith.muli %arg1, %1 : vector<4xi32>
// CHECK-NEXT:    %3 = arith.select %0, %2, %arg1 : vector<4xi1>, vector<4xi32>
// CHECK-NEXT:    return %3
func.func @masked_lanes_keep_the_accumulator(%v: vector<4x1xi32>, %acc: vector<4xi32>, %m: vector<4x1xi1>) -> vector<4xi32> {
  %r = vector.mask %m { vector.multi_reduction <mul>, %v, %acc [1] : vector<4x1xi32> to vector<4xi32> } : vector<4x1xi1> -> vector<4xi32>
  return %r : vector<4xi32>
}

// -----

// CHECK-LABEL: func @no_dims(
// CHECK-NEXT:    %0 = arith.addi %arg1, %arg0 : vector<4xi32>
// CHECK-NEXT:    return %0
func.func @no_dims(%v: vector<4xi32>, %acc: vector<4xi32>) -> vector<4xi32> {
  %r = vector.multi_reduction <add>, %v, %acc [] : vector<4xi32> to vector<4xi32>
  return %r : vector<4xi32>
}

// -----

// CHECK-LABEL: func @kind_for_floats(
// CHECK:         vector.multi_reduction <maxnumf>, %arg0, %arg1 [0] :
func.func @kind_for_floats(%v: vector<1xi32>, %acc: i32) -> i32 {
  %r = vector.multi_reduction <maxnumf>, %v, %acc [0] : vector<1xi32> to i32
  return %r : i32
}

// -----

// CHECK-LABEL: func @added_to_contraction(
// CHECK-NEXT:    %0 = vector.contract {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 : vector<4xi32>, vector<4xi32> into i32
// CHECK-NEXT:    return %0
func.func @added_to_contraction(%a: vector<4xi32>, %b: vector<4xi32>, %s: i32) -> i32 {
  %z = arith.constant 0 : i32
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %b, %z : vector<4xi32>, vector<4xi32> into i32
  %r = arith.addi %s, %0 : i32
  return %r : i32
}

// -----

// CHECK-LABEL: func @added_to_maximum(
// CHECK:         vector.contract {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<maxsi>} %arg0, %arg1, %c0_i32 :
// CHECK:         arith.addi %arg2, %0 :
func.func @added_to_maximum(%a: vector<4xi32>, %b: vector<4xi32>, %s: i32) -> i32 {
  %z = arith.constant 0 : i32
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<maxsi>} %a, %b, %z : vector<4xi32>, vector<4xi32> into i32
  %r = arith.addi %s, %0 : i32
  return %r : i32
}
