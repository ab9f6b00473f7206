// RUN: tensoropt %s --split-input-file --mlir-print-local-scope --canonicalize | FileCheck %s

// CHECK-LABEL: func @apart_again(
// CHECK-NEXT:    %0 = arith.subi %arg1, %arg0 : i32
// CHECK-NEXT:    return %0
func.func @apart_again(%a: i32, %b: i32) -> i32 {
  %0 = vector.from_elements %a, %b : vector<2xi32>
  %1:2 = vector.to_elements %0 : vector<2xi32>
  %r = arith.subi %1#1, %1#0 : i32
  return %r : i32
}

// -----

// CHECK-LABEL: func @elements_of_splat(
// CHECK-NEXT:    %0 = arith.muli %arg0, %arg0 : i32
// CHECK-NEXT:    return %0
func.func @elements_of_splat(%a: i32) -> i32 {
  %0 = vector.broadcast %a : i32 to vector<2xi32>
  %1:2 = vector.to_elements %0 : vector<2xi32>
  %r = arith.muli %1#1, %1#0 : i32
  return %r : i32
}

// -----

// CHECK-LABEL: func @elements_of_broadcast(
// CHECK-NEXT:    %0:2 = vector.to_elements %arg0 : vector<2x1xi32>
// CHECK-NEXT:    %1 = arith.subi %0#0, %0#1 : i32
// CHECK-NEXT:    return %1
func.func @elements_of_broadcast(%v: vector<2x1xi32>) -> i32 {
  %0 = vector.broadcast %v : vector<2x1xi32> to vector<2x2xi32>
  %1:4 = vector.to_elements %0 : vector<2x2xi32>
  %r = arith.subi %1#1, %1#2 : i32
  return %r : i32
}

// -----

// CHECK-LABEL: func @elements_of_shape_cast(
// CHECK:         vector.shape_cast %arg0 :
// CHECK:         vector.to_elements %0 :
// CHECK:         arith.subi %1#1, %1#0 :
func.func @elements_of_shape_cast(%v: vector<2x1xi32>) -> i32 {
  %0 = vector.shape_cast %v : vector<2x1xi32> to vector<2xi32>
  %1:2 = vector.to_elements %0 : vector<2xi32>
  %r = arith.subi %1#1, %1#0 : i32
  return %r : i32
}

// -----

// CHECK-LABEL: func @together_again(
// CHECK-NEXT:    return %arg0
func.func @together_again(%v: vector<2xi32>) -> vector<2xi32> {
  %0:2 = vector.to_elements %v : vector<2xi32>
  %r = vector.from_elements %0#0, %0#1 : vector<2xi32>
  return %r : vector<2xi32>
}

// -----

// CHECK-LABEL: func @in_another_order(
// CHECK:         vector.to_elements %arg0 :
// CHECK:         vector.from_elements %0#1, %0#0 :
func.func @in_another_order(%v: vector<2xi32>) -> vector<2xi32> {
  %0:2 = vector.to_elements %v : vector<2xi32>
  %r = vector.from_elements %0#1, %0#0 : vector<2xi32>
  return %r : vector<2xi32>
}

// -----

// CHECK-LABEL: func @constants(
// CHECK-NEXT:    %cst = arith.constant dense<[1, 3]> : vector<2xindex>
// CHECK-NEXT:    return %cst
func.func @constants() -> vector<2xindex> {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = vector.from_elements %c1, %c3 : vector<2xindex>
  return %r : vector<2xindex>
}

// -----

// CHECK-LABEL: func @one_scalar(
// CHECK-NEXT:    %0 = vector.broadcast %arg0 : i32 to vector<2xi32>
// CHECK-NEXT:    return %0
func.func @one_scalar(%a: i32) -> vector<2xi32> {
  %r = vector.from_elements %a, %a : vector<2xi32>
  return %r : vector<2xi32>
}

// -----

// CHECK-LABEL: func @one_row(
// CHECK-NEXT:    %0 = vector.extract %arg0[1] : vector<2xi32> from vector<2x2xi32>
// CHECK-NEXT:    %1 = vector.shape_cast %0 : vector<2xi32> to vector<2x1xi32>
// CHECK-NEXT:    return %1
func.func @one_row(%v: vector<2x2xi32>) -> vector<2x1xi32> {
  %0 = vector.extract %v[1, 0] : i32 from vector<2x2xi32>
  %1 = vector.extract %v[1, 1] : i32 from vector<2x2xi32>
  %r = vector.from_elements %0, %1 : vector<2x1xi32>
  return %r : vector<2x1xi32>
}

// -----

// CHECK-LABEL: func @across_rows(
// CHECK:         vector.extract %arg0[0, 1] :
// CHECK:         vector.extract %arg0[1, 0] :
// CHECK:         vector.from_elements %0, %1 :
func.func @across_rows(%v: vector<2x2xi32>) -> vector<2xi32> {
  %0 = vector.extract %v[0, 1] : i32 from vector<2x2xi32>
  %1 = vector.extract %v[1, 0] : i32 from vector<2x2xi32>
  %r = vector.from_elements %0, %1 : vector<2xi32>
  return %r : vector<2xi32>
}

// -----

// CHECK-LABEL: func @of_two_dynamic_rows(
// CHECK:         vector.extract %arg0[%arg1, 0] :
// CHECK:         vector.extract %arg0[%arg2, 1] :
// CHECK:         vector.from_elements %0, %1 :
func.func @of_two_dynamic_rows(%v: vector<2x2xi32>, %i: index, %j: index) -> vector<2xi32> {
  %0 = vector.extract %v[%i, 0] : i32 from vector<2x2xi32>
  %1 = vector.extract %v[%j, 1] : i32 from vector<2x2xi32>
  %r = vector.from_elements %0, %1 : vector<2xi32>
  return %r : vector<2xi32>
}

// -----

// CHECK-LABEL: func @steps_below_bound(
// CHECK-NEXT:    %cst = arith.constant dense<true> : vector<4xi1>
// CHECK-NEXT:    return %cst
func.func @steps_below_bound() -> vector<4xi1> {
  %0 = vector.step : vector<4xindex>
  %k = arith.constant dense<3> : vector<4xindex>
  %r = arith.cmpi ule, %0, %k : vector<4xindex>
  return %r : vector<4xi1>
}

// -----

// CHECK-LABEL: func @last_step_at_bound(
// CHECK:         vector.step :
// CHECK:         arith.cmpi ult, %0, %cst :
func.func @last_step_at_bound() -> vector<4xi1> {
  %0 = vector.step : vector<4xindex>
  %k = arith.constant dense<3> : vector<4xindex>
  %r = arith.cmpi ult, %0, %k : vector<4xindex>
  return %r : vector<4xi1>
}

// -----

// CHECK-LABEL: func @scalable_steps(
// CHECK:         vector.step :
// CHECK:         arith.cmpi ult, %0, %cst :
func.func @scalable_steps() -> vector<[4]xi1> {
  %0 = vector.step : vector<[4]xindex>
  %k = arith.constant dense<4> : vector<[4]xindex>
  %r = arith.cmpi ult, %0, %k : vector<[4]xindex>
  return %r : vector<[4]xi1>
}
