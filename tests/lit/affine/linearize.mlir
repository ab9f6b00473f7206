// RUN: tensoropt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @constant_size(
// CHECK-NEXT:    affine.linearize_index [%arg0, %arg1] by (8)
func.func @constant_size(%a: index, %b: index) -> index {
  %c8 = arith.constant 8 : index
  %0 = affine.linearize_index [%a, %b] by (%c8) : index
  return %0 : index
}

// CHECK-LABEL: func @size_that_means_dynamic(
// CHECK-NEXT:    arith.constant
// CHECK-NEXT:    affine.linearize_index [%arg0, %arg1] by (%c-9223372036854775808)
func.func @size_that_means_dynamic(%a: index, %b: index) -> index {
  %least = arith.constant -9223372036854775808 : index
  %0 = affine.linearize_index [%a, %b] by (%least) : index
  return %0 : index
}

// CHECK-LABEL: func @constants(
// CHECK-NEXT:    arith.constant 42
func.func @constants() -> index {
  %c2 = arith.constant 2 : index
  %0 = affine.linearize_index [%c2, %c2, %c2] by (3, 5) : index
  return %0 : index
}

// CHECK-LABEL: func @one_input(
// CHECK-NEXT:    return %arg0
func.func @one_input(%a: index) -> index {
  %0 = affine.linearize_index [%a] by (4) : index
  return %0 : index
}

// CHECK-LABEL: func @leading_zero(
// CHECK-NEXT:    affine.linearize_index [%arg0, %arg1] by (3, 5)
func.func @leading_zero(%a: index, %b: index) -> index {
  %c0 = arith.constant 0 : index
  %0 = affine.linearize_index [%c0, %a, %b] by (2, 3, 5) : index
  return %0 : index
}

// CHECK-LABEL: func @inner_zero(
// CHECK-NEXT:    arith.constant
// CHECK-NEXT:    affine.linearize_index [%arg0, %c0, %arg1] by (2, 3, 5)
func.func @inner_zero(%a: index, %b: index) -> index {
  %c0 = arith.constant 0 : index
  %0 = affine.linearize_index [%a, %c0, %b] by (2, 3, 5) : index
  return %0 : index
}

// CHECK-LABEL: func @disjoint_unit_size(
// CHECK-NEXT:    affine.linearize_index disjoint [%arg0, %arg2] by (2, 5)
func.func @disjoint_unit_size(%a: index, %b: index, %c: index) -> index {
  %0 = affine.linearize_index disjoint [%a, %b, %c] by (2, 1, 5) : index
  return %0 : index
}

// CHECK-LABEL: func @overlapping_unit_size(
// CHECK-NEXT:    affine.linearize_index [%arg0, %arg1, %arg2] by (2, 1, 5)
func.func @overlapping_unit_size(%a: index, %b: index, %c: index) -> index {
  %0 = affine.linearize_index [%a, %b, %c] by (2, 1, 5) : index
  return %0 : index
}

// CHECK-LABEL: func @all_results(
// CHECK-NEXT:    %0 = affine.apply affine_map<()[s0] -> (s0 * 4)>()[%arg2]
// CHECK-NEXT:    affine.linearize_index [%arg1, %arg0] by (%0)
func.func @all_results(%a: index, %b: index, %n: index) -> index {
  %0:2 = affine.delinearize_index %a into (4, %n) : index, index
  %1 = affine.linearize_index [%b, %0#0, %0#1] by (4, %n) : index
  return %1 : index
}

// CHECK-LABEL: func @some_results(
// CHECK-NEXT:    %0:2 = affine.delinearize_index %arg0 into (2, 15)
// CHECK-NEXT:    %1:2 = affine.delinearize_index %0#1 into (3, 5)
// CHECK-NEXT:    return %0#0, %1#1, %0#1
func.func @some_results(%a: index) -> (index, index, index) {
  %0:3 = affine.delinearize_index %a into (2, 3, 5) : index, index, index
  %1 = affine.linearize_index [%0#1, %0#2] by (3, 5) : index
  return %0#0, %0#2, %1 : index, index, index
}

// CHECK-LABEL: func @swapped_results(
// CHECK-NEXT:    affine.delinearize_index
// CHECK-NEXT:    affine.linearize_index [%0#1, %0#0]
func.func @swapped_results(%a: index) -> index {
  %0:2 = affine.delinearize_index %a into (4, 4) : index, index
  %1 = affine.linearize_index [%0#1, %0#0] by (4, 4) : index
  return %1 : index
}

// CHECK-LABEL: func @bound_defined_later(
// CHECK-NEXT:    affine.delinearize_index %arg0 into (3, 5)
// CHECK-NEXT:    arith.muli
// CHECK-NEXT:    affine.linearize_index [%0#0, %0#1] by (%1, 3)
func.func @bound_defined_later(%a: index, %b: index) -> index {
  %0:3 = affine.delinearize_index %a into (3, 5) : index, index, index
  %n = arith.muli %b, %b : index
  %1 = affine.linearize_index [%0#0, %0#1] by (%n, 3) : index
  return %1 : index
}

// CHECK-LABEL: func @unit_bound_that_is_no_promise(
// CHECK-NEXT:    %0:2 = affine.delinearize_index %arg0 into (5)
// CHECK-NEXT:    %1:2 = affine.delinearize_index %0#0 into (3)
// CHECK-NEXT:    return %1#0, %0#0
func.func @unit_bound_that_is_no_promise(%a: index) -> (index, index) {
  %0:3 = affine.delinearize_index %a into (3, 5) : index, index, index
  %1 = affine.linearize_index [%0#0, %0#1] by (1, 3) : index
  return %0#0, %1 : index, index
}

// mlir-opt delinearizes by %n, which may be 0.
// CHECK-LABEL: func @advice_is_no_basis(
// CHECK:         %[[COARSE:.*]]:2 = affine.delinearize_index %arg0 into (5)
// CHECK-NEXT:    affine.delinearize_index %[[COARSE]]#0 into (3)
func.func @advice_is_no_basis(%a: index, %b: index, %n: index) -> (index, index) {
  %0:3 = affine.delinearize_index %a into (3, 5) : index, index, index
  %1 = affine.linearize_index [%0#0, %0#1, %b] by (%n, 3, 7) : index
  return %0#0, %1 : index, index
}

// CHECK-LABEL: func @advice_that_the_source_implies(
// CHECK-NEXT:    affine.delinearize_index %arg0 into (27, 5)
func.func @advice_that_the_source_implies(%a: index, %b: index) -> index {
  %0:3 = affine.delinearize_index %a into (2, 3, 5) : index, index, index
  %1 = affine.linearize_index [%0#0, %0#1, %b] by (9, 3, 7) : index
  return %1 : index
}

// CHECK-LABEL: func @promise_that_reaches_no_other_op(
// CHECK-NEXT:    affine.delinearize_index %arg0 into (6, 5)
func.func @promise_that_reaches_no_other_op(%a: index, %b: index) -> index {
  %0:3 = affine.delinearize_index %a into (3, 5) : index, index, index
  %1 = affine.linearize_index disjoint [%b, %0#0, %0#1] by (4, 2, 3) : index
  return %1 : index
}

// Where the promise is broken, the select discards the poison. mlir-opt takes %0#0 to be 0.
// CHECK-LABEL: func @promise_stays_with_its_op(
// CHECK:         %[[COARSE:.*]]:2 = affine.delinearize_index %arg0 into (5)
// CHECK-NEXT:    %[[FINE:.*]]:2 = affine.delinearize_index %[[COARSE]]#0 into (3)
// CHECK:         arith.cmpi eq, %[[FINE]]#0
func.func @promise_stays_with_its_op(%a: index, %b: index) -> index {
  %c0 = arith.constant 0 : index
  %0:3 = affine.delinearize_index %a into (3, 5) : index, index, index
  %1 = affine.linearize_index disjoint [%b, %0#0, %0#1] by (4, 1, 3) : index
  %fits = arith.cmpi eq, %0#0, %c0 : index
  %2 = arith.select %fits, %1, %c0 : index
  return %2 : index
}

// mlir-opt returns %b, which is wrong for %a = -1.
// CHECK-LABEL: func @first_input_may_be_negative(
// CHECK-NEXT:    affine.linearize_index disjoint [%arg0, %arg1] by (1, 5)
func.func @first_input_may_be_negative(%a: index, %b: index) -> index {
  %0 = affine.linearize_index disjoint [%a, %b] by (1, 5) : index
  return %0 : index
}

// CHECK-LABEL: func @first_input_is_a_size(
// CHECK-NEXT:    return %arg1
func.func @first_input_is_a_size(%t: tensor<?xf32>, %b: index) -> index {
  %c0 = arith.constant 0 : index
  %a = tensor.dim %t, %c0 : tensor<?xf32>
  %0 = affine.linearize_index disjoint [%a, %b] by (1, 5) : index
  return %0 : index
}

// CHECK-LABEL: func @first_input_counts_up(
// CHECK-NOT:     affine.linearize_index
// CHECK:         return
func.func @first_input_counts_up(%n: index, %b: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %c0) -> index {
    %0 = affine.linearize_index disjoint [%i, %b] by (1, 5) : index
    %1 = arith.addi %sum, %0 : index
    scf.yield %1 : index
  }
  return %r : index
}

// mlir-opt returns 0 and %a, which is wrong for %a = -1.
// CHECK-LABEL: func @negative_input_borrows(
// CHECK-NEXT:    %0:2 = affine.delinearize_index %arg0 into (4)
// CHECK-NEXT:    return %0#0, %0#1, %arg1
func.func @negative_input_borrows(%a: index, %b: index) -> (index, index, index) {
  %0 = affine.linearize_index disjoint [%a, %b] by (4, 5) : index
  %1:3 = affine.delinearize_index %0 into (4, 5) : index, index, index
  return %1#0, %1#1, %1#2 : index, index, index
}
