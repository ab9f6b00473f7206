// RUN: tensoropt %s --split-input-file --allow-unregistered-dialect --canonicalize=test-convergence | FileCheck %s

// A module's region is a graph, so an op there may be its own operand. No rewrite may go round in circles.
// CHECK:      %0 = arith.addi %0, %c0_i32 : i32
// CHECK-NEXT: %1 = arith.xori %1, %true : i1
// CHECK-NEXT: %2 = arith.select %1, %2, %0 : i32
// CHECK-NEXT: %3 = arith.bitcast %3 : f32 to f32
// CHECK-NEXT: %4 = arith.negf %4 : f32
// CHECK-NEXT: %5 = arith.mulf %4, %4 : f32
%zero = arith.constant 0 : i32
%true = arith.constant true
%sum = arith.addi %sum, %zero : i32
%not = arith.xori %not, %true : i1
%choice = arith.select %not, %choice, %sum : i32
%bits = arith.bitcast %bits : f32 to f32
%negated = arith.negf %negated : f32
%square = arith.mulf %negated, %negated : f32
"test.use"(%choice, %bits, %square) : (i32, f32, f32) -> ()

// -----

// The operand that x * 0 would fold to is not of the result's type.
// CHECK-LABEL: func @operands_of_two_types
// CHECK:         "arith.muli"(%arg0, %cst)
func.func @operands_of_two_types(%x: tensor<?xi8>) -> tensor<?xi8> {
  %zero = arith.constant dense<0> : tensor<2xi8>
  %r = "arith.muli"(%x, %zero) : (tensor<?xi8>, tensor<2xi8>) -> tensor<?xi8>
  return %r : tensor<?xi8>
}

// -----

// CHECK-LABEL: func @huge_sparse_constant_stays
// CHECK:         arith.negf
func.func @huge_sparse_constant_stays() -> tensor<1000000x1000000xf32> {
  %a = arith.constant sparse<[[1, 2]], [3.0]> : tensor<1000000x1000000xf32>
  %r = arith.negf %a : tensor<1000000x1000000xf32>
  return %r : tensor<1000000x1000000xf32>
}

// -----

// CHECK-LABEL: func @no_bits
// CHECK:         return %c0_i0, %c0_i8, %true :
func.func @no_bits() -> (i0, i8, i1) {
  %a = arith.constant 0 : i0
  %product = arith.muli %a, %a : i0
  %wide = arith.extsi %product : i0 to i8
  %equal = arith.cmpi sle, %a, %product : i0
  return %product, %wide, %equal : i0, i8, i1
}
