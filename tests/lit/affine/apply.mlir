// RUN: tensoropt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @one_input(
// CHECK-NEXT:    return %arg1
func.func @one_input(%a: index, %b: index) -> index {
  %0 = affine.apply affine_map<(i)[n] -> (n)>(%a)[%b]
  return %0 : index
}

// CHECK-LABEL: func @constants(
// CHECK-NEXT:    %c-1 = arith.constant -1
// CHECK-NEXT:    return %c-1
func.func @constants() -> index {
  %c7 = arith.constant 7 : index
  %0 = affine.apply affine_map<(i) -> (-i floordiv 2 + i mod 4)>(%c7)
  return %0 : index
}

// CHECK-LABEL: func @division_by_zero(
// CHECK-NEXT:    ub.poison : index
func.func @division_by_zero() -> index {
  %c0 = arith.constant 0 : index
  %0 = affine.apply affine_map<()[n] -> (5 floordiv n)>()[%c0]
  return %0 : index
}

// CHECK-LABEL: func @quotient_that_overflows(
// CHECK-NEXT:    affine.apply affine_map<() -> ((-9223372036854775807 - 1) floordiv -1)>()
func.func @quotient_that_overflows() -> index {
  %least = arith.constant -9223372036854775808 : index
  %0 = affine.apply affine_map<()[n] -> (n floordiv -1)>()[%least]
  return %0 : index
}

// CHECK-LABEL: func @operands(
// CHECK-NEXT:    affine.apply affine_map<()[s0] -> (s0 * 5)>()[%arg0]
func.func @operands(%a: index, %b: index) -> index {
  %c3 = arith.constant 3 : index
  %0 = affine.apply affine_map<(i, j, unused)[n, m] -> (i + j * n + m)>(%a, %a, %b)[%c3, %a]
  return %0 : index
}

// CHECK-LABEL: func @chain(
// CHECK-NEXT:    affine.apply affine_map<()[s0, s1] -> (s0 * 8 + s1 + 2)>()[%arg0, %arg1]
// CHECK-NEXT:    return
func.func @chain(%a: index, %b: index) -> index {
  %0 = affine.apply affine_map<(i) -> (i * 4 + 1)>(%a)
  %1 = affine.apply affine_map<(i, j) -> (i * 2 + j)>(%0, %b)
  return %1 : index
}

// CHECK-LABEL: func @already_simple(
// CHECK-NEXT:    -> (s0 * 2 + s1 floordiv 3)>
func.func @already_simple(%a: index, %b: index) -> index {
  %0 = affine.apply affine_map<()[s0, s1] -> (s0 * 2 + s1 floordiv 3)>()[%a, %b]
  return %0 : index
}

// CHECK-LABEL: func @like_terms(
// CHECK-NEXT:    -> (s0 * 3 + 1)>
func.func @like_terms(%a: index, %b: index) -> index {
  %0 = affine.apply affine_map<()[s0, s1] -> (s1 + s0 * 2 + 1 - s1 + s0)>()[%a, %b]
  return %0 : index
}

// CHECK-LABEL: func @common_factor(
// CHECK-NEXT:    -> ((s0 * 3 + s1 * 2) ceildiv 4)>
func.func @common_factor(%a: index, %b: index) -> index {
  %0 = affine.apply affine_map<()[s0, s1] -> ((s0 * 6 + s1 * 4) ceildiv 8)>()[%a, %b]
  return %0 : index
}

// CHECK-LABEL: func @quotient_of_remainder(
// CHECK-NEXT:    arith.constant 0
func.func @quotient_of_remainder(%a: index) -> index {
  %0 = affine.apply affine_map<()[s0] -> ((s0 mod 4) floordiv 4)>()[%a]
  return %0 : index
}

// CHECK-LABEL: func @quotient_of_larger_remainder(
// CHECK-NEXT:    -> ((s0 mod 5) floordiv 4)>
func.func @quotient_of_larger_remainder(%a: index) -> index {
  %0 = affine.apply affine_map<()[s0] -> ((s0 mod 5) floordiv 4)>()[%a]
  return %0 : index
}

// CHECK-LABEL: func @remainder_of_small_value(
// CHECK-NEXT:    -> ((s0 mod 8) floordiv 2)>
func.func @remainder_of_small_value(%a: index) -> index {
  %0 = affine.apply affine_map<()[s0] -> (((s0 mod 8) floordiv 2) mod 5)>()[%a]
  return %0 : index
}

// CHECK-LABEL: func @small_addend(
// CHECK-NEXT:    -> (s0 floordiv 2)>
func.func @small_addend(%a: index) -> index {
  %0 = affine.apply affine_map<()[s0] -> ((s0 * 4 + 3) floordiv 8)>()[%a]
  return %0 : index
}

// CHECK-LABEL: func @large_addend(
// CHECK-NEXT:    -> ((s0 * 4 + 5) floordiv 8)>
func.func @large_addend(%a: index) -> index {
  %0 = affine.apply affine_map<()[s0] -> ((s0 * 4 + 5) floordiv 8)>()[%a]
  return %0 : index
}

// CHECK-LABEL: func @symbol_cancels(
// CHECK-NEXT:    -> (s0 + 2)>
func.func @symbol_cancels(%a: index, %b: index) -> index {
  %0 = affine.apply affine_map<()[s0, s1] -> ((s0 * s1 + s1 * 2) floordiv s1)>()[%a, %b]
  return %0 : index
}

// CHECK-LABEL: func @symbol_divides(
// CHECK-NEXT:    arith.constant 0
func.func @symbol_divides(%a: index, %b: index) -> index {
  %0 = affine.apply affine_map<()[s0, s1] -> ((s0 * s1) mod s1)>()[%a, %b]
  return %0 : index
}

// CHECK-LABEL: func @peeled_bound(
// CHECK-NEXT:    arith.constant 0
func.func @peeled_bound(%a: index, %b: index) -> index {
  %0 = affine.apply affine_map<()[s0, s1] -> ((s0 - s0 mod s1) mod s1)>()[%a, %b]
  return %0 : index
}

// CHECK-LABEL: func @peeled_trip_count(
// CHECK-NEXT:    -> ((s0 - s0 mod s1) floordiv s1)>
func.func @peeled_trip_count(%a: index, %b: index) -> index {
  %0 = affine.apply affine_map<()[s0, s1] -> ((s0 - s0 mod s1) floordiv s1)>()[%a, %b]
  return %0 : index
}

// CHECK-LABEL: func @two_rounded_terms(
// CHECK-NEXT:    -> (((s0 * 3) floordiv 2 + (s0 * 5) floordiv 2) floordiv s0)>
func.func @two_rounded_terms(%a: index) -> index {
  %0 = affine.apply affine_map<()[s0] -> (((s0 * 3) floordiv 2 + (s0 * 5) floordiv 2) floordiv s0)>()[%a]
  return %0 : index
}

// CHECK-LABEL: func @rounded_factor(
// CHECK-NEXT:    -> (s0 floordiv 2)>
func.func @rounded_factor(%a: index) -> index {
  %0 = affine.apply affine_map<()[s0] -> (((s0 floordiv 2) * s0) floordiv s0)>()[%a]
  return %0 : index
}

// CHECK-LABEL: func @coefficient_that_overflows(
// CHECK-NEXT:    -> (((s0 * 4611686018427387904 + s1) * 4) floordiv 8)>
func.func @coefficient_that_overflows(%a: index, %b: index) -> index {
  %0 = affine.apply affine_map<()[s0, s1] -> (((s0 * 4611686018427387904 + s1) * 4) floordiv 8)>()[%a, %b]
  return %0 : index
}

// CHECK-LABEL: func @undo_delinearize(
// CHECK-NEXT:    affine.apply affine_map<()[s0, s1] -> (s0 * 2 + s1)>()[%arg1, %arg0]
func.func @undo_delinearize(%a: index, %b: index) -> index {
  %0:2 = affine.delinearize_index %a into (3, 5) : index, index
  %1 = affine.apply affine_map<(i, j, k) -> (i * 5 + k * 2 + j)>(%0#0, %0#1, %b)
  return %1 : index
}

// CHECK-LABEL: func @other_strides_than_delinearize(
// CHECK-NEXT:    affine.delinearize_index
// CHECK-NEXT:    -> (s0 * 3 + s1)>()[%0#0, %0#1]
func.func @other_strides_than_delinearize(%a: index) -> index {
  %0:2 = affine.delinearize_index %a into (3, 5) : index, index
  %1 = affine.apply affine_map<()[i, j] -> (i * 3 + j)>()[%0#0, %0#1]
  return %1 : index
}
