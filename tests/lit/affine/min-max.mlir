// RUN: tensoropt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @constants(
// CHECK-NEXT:    arith.constant
// CHECK-NEXT:    arith.constant
// CHECK-NEXT:    return %c4, %c7
func.func @constants() -> (index, index) {
  %c7 = arith.constant 7 : index
  %0 = affine.min affine_map<(i) -> (i, 4)>(%c7)
  %1 = affine.max affine_map<(i) -> (i, 4)>(%c7)
  return %0, %1 : index, index
}

// CHECK-LABEL: func @some_constants(
// CHECK-NEXT:    affine.min affine_map<()[s0] -> (14, s0)>()[%arg0]
func.func @some_constants(%a: index) -> index {
  %c7 = arith.constant 7 : index
  %0 = affine.min affine_map<(i, j) -> (i * 2, j)>(%c7, %a)
  return %0 : index
}

// CHECK-LABEL: func @one_symbol(
// CHECK-NEXT:    return %arg0
func.func @one_symbol(%a: index) -> index {
  %0 = affine.max affine_map<()[n] -> (n)>()[%a]
  return %0 : index
}

// CHECK-LABEL: func @one_result(
// CHECK-NEXT:    affine.apply affine_map<()[s0] -> (s0 + 1)>()[%arg0]
func.func @one_result(%a: index) -> index {
  %0 = affine.min affine_map<()[n] -> (n + 1)>()[%a]
  return %0 : index
}

// CHECK-LABEL: func @repeated_results(
// CHECK-NEXT:    affine.max affine_map<()[s0] -> (0, s0)>()[%arg0]
func.func @repeated_results(%a: index) -> index {
  %0 = affine.max affine_map<()[n] -> (0, n, 0)>()[%a]
  return %0 : index
}

// CHECK-LABEL: func @min_of_min(
// CHECK-NEXT:    affine.min affine_map<()[s0, s1] -> (8, s1, s0)>()[%arg1, %arg0]
// CHECK-NEXT:    return
func.func @min_of_min(%a: index, %b: index) -> index {
  %0 = affine.min affine_map<()[n] -> (8, n)>()[%a]
  %1 = affine.min affine_map<()[n, m] -> (n, m)>()[%0, %b]
  return %1 : index
}

// CHECK-LABEL: func @min_of_max(
// CHECK-NEXT:    affine.max
// CHECK-NEXT:    affine.min affine_map<()[s0] -> (8, s0)>()[%0]
func.func @min_of_max(%a: index) -> index {
  %0 = affine.max affine_map<()[n] -> (0, n)>()[%a]
  %1 = affine.min affine_map<()[n] -> (8, n)>()[%0]
  return %1 : index
}

// CHECK-LABEL: func @min_of_negated_min(
// CHECK-NEXT:    affine.min
// CHECK-NEXT:    affine.min affine_map<()[s0] -> (-s0, 8)>()[%0]
func.func @min_of_negated_min(%a: index) -> index {
  %0 = affine.min affine_map<()[n] -> (0, n)>()[%a]
  %1 = affine.min affine_map<()[n] -> (-n, 8)>()[%0]
  return %1 : index
}

// CHECK-LABEL: func @min_of_apply(
// CHECK-NEXT:    affine.min affine_map<()[s0] -> (s0 * -4 + 30, 4)>()[%arg0]
// CHECK-NEXT:    return
func.func @min_of_apply(%a: index) -> index {
  %0 = affine.apply affine_map<()[n] -> (n * 4)>()[%a]
  %1 = affine.min affine_map<()[n] -> (4, 30 - n)>()[%0]
  return %1 : index
}

// CHECK-LABEL: func @quotients_keep_their_order(
// CHECK-NEXT:    -> (s0 floordiv 2, 4)>
func.func @quotients_keep_their_order(%a: index) -> index {
  %0 = affine.min affine_map<()[n] -> (n floordiv 2, 4)>()[%a]
  return %0 : index
}
