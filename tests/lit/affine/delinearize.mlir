// RUN: tensoropt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @constant_size(
// CHECK-NEXT:    affine.delinearize_index %arg0 into (4, 8)
func.func @constant_size(%a: index) -> (index, index) {
  %c8 = arith.constant 8 : index
  %0:2 = affine.delinearize_index %a into (4, %c8) : index, index
  return %0#0, %0#1 : index, index
}

// CHECK-LABEL: func @size_that_is_not_positive(
// CHECK-NEXT:    arith.constant
// CHECK-NEXT:    affine.delinearize_index %c0 into (4, %c0)
func.func @size_that_is_not_positive() -> (index, index) {
  %c0 = arith.constant 0 : index
  %0:2 = affine.delinearize_index %c0 into (4, %c0) : index, index
  return %0#0, %0#1 : index, index
}

// CHECK-LABEL: func @one_result(
// CHECK-NEXT:    return %arg0
func.func @one_result(%a: index) -> index {
  %0 = affine.delinearize_index %a into (4) : index
  return %0 : index
}

// CHECK-LABEL: func @negative_constant(
// CHECK-NEXT:    arith.constant
// CHECK-NEXT:    arith.constant
// CHECK-NEXT:    arith.constant
// CHECK-NEXT:    return %c-2, %c1, %c3
func.func @negative_constant() -> (index, index, index) {
  %c = arith.constant -22 : index
  %0:3 = affine.delinearize_index %c into (3, 5) : index, index, index
  return %0#0, %0#1, %0#2 : index, index, index
}

// CHECK-LABEL: func @unit_size(
// CHECK-NEXT:    %c0 = arith.constant 0
// CHECK-NEXT:    %0:2 = affine.delinearize_index %arg0 into (8)
// CHECK-NEXT:    return %0#0, %c0, %0#1
func.func @unit_size(%a: index) -> (index, index, index) {
  %0:3 = affine.delinearize_index %a into (1, 8) : index, index, index
  return %0#0, %0#1, %0#2 : index, index, index
}

// CHECK-LABEL: func @same_basis(
// CHECK-NEXT:    return %arg0, %arg1
func.func @same_basis(%a: index, %b: index, %n: index) -> (index, index) {
  %0 = affine.linearize_index disjoint [%a, %b] by (4, %n) : index
  %1:2 = affine.delinearize_index %0 into (4, %n) : index, index
  return %1#0, %1#1 : index, index
}

// CHECK-LABEL: func @not_disjoint(
// CHECK-NEXT:    affine.linearize_index
// CHECK-NEXT:    affine.delinearize_index
func.func @not_disjoint(%a: index, %b: index) -> (index, index) {
  %0 = affine.linearize_index [%a, %b] by (4, 8) : index
  %1:2 = affine.delinearize_index %0 into (4, 8) : index, index
  return %1#0, %1#1 : index, index
}

// CHECK-LABEL: func @same_last_size(
// CHECK-NEXT:    %0 = affine.linearize_index disjoint [%arg0, %arg1] by (2, 6)
// CHECK-NEXT:    %1:2 = affine.delinearize_index %0 into (3, 4)
// CHECK-NEXT:    return %1#0, %1#1, %arg2
func.func @same_last_size(%a: index, %b: index, %c: index) -> (index, index, index) {
  %0 = affine.linearize_index disjoint [%a, %b, %c] by (2, 6, 8) : index
  %1:3 = affine.delinearize_index %0 into (3, 4, 8) : index, index, index
  return %1#0, %1#1, %1#2 : index, index, index
}

// CHECK-LABEL: func @last_size_is_split(
// CHECK-NEXT:    %0:2 = affine.delinearize_index %arg1 into (8, 4)
// CHECK-NEXT:    return %arg0, %0#0, %0#1
func.func @last_size_is_split(%a: index, %b: index) -> (index, index, index) {
  %0 = affine.linearize_index disjoint [%a, %b] by (3, 32) : index
  %1:3 = affine.delinearize_index %0 into (3, 8, 4) : index, index, index
  return %1#0, %1#1, %1#2 : index, index, index
}

// CHECK-LABEL: func @last_size_is_overshot(
// CHECK-NEXT:    affine.linearize_index
// CHECK-NEXT:    affine.delinearize_index %0 into (3, 8, 4)
func.func @last_size_is_overshot(%a: index, %b: index) -> (index, index, index) {
  %0 = affine.linearize_index disjoint [%a, %b] by (4, 24) : index
  %1:3 = affine.delinearize_index %0 into (3, 8, 4) : index, index, index
  return %1#0, %1#1, %1#2 : index, index, index
}
