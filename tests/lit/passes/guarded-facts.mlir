// RUN: tensoropt %s --canonicalize | FileCheck %s

// A cast or a slice promises something about a size only when it runs. The op that gives its operand may take the
// promise over only if it never runs alone.

func.func private @may_abort()

// CHECK-LABEL: func @cast_in_if(
// CHECK:         } : tensor<2xi32> to tensor<?xi32>
func.func @cast_in_if(%x: tensor<2xi32>, %n: index, %v: i32, %other: tensor<4xi32>, %fits: i1) -> tensor<4xi32> {
  %padded = tensor.pad %x low[0] high[%n] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<2xi32> to tensor<?xi32>
  %r = scf.if %fits -> tensor<4xi32> {
    %cast = tensor.cast %padded : tensor<?xi32> to tensor<4xi32>
    scf.yield %cast : tensor<4xi32>
  } else {
    scf.yield %other : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}

// CHECK-LABEL: func @cast_in_loop_that_may_not_run(
// CHECK:         } : tensor<2xi32> to tensor<?xi32>
func.func @cast_in_loop_that_may_not_run(%x: tensor<2xi32>, %n: index, %v: i32, %other: tensor<4xi32>, %trips: index) -> tensor<4xi32> {
  %padded = tensor.pad %x low[0] high[%n] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<2xi32> to tensor<?xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %trips step %c1 iter_args(%sum = %other) -> tensor<4xi32> {
    %cast = tensor.cast %padded : tensor<?xi32> to tensor<4xi32>
    %next = arith.addi %sum, %cast : tensor<4xi32>
    scf.yield %next : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}

// CHECK-LABEL: func @cast_in_loop_that_runs(
// CHECK:         } : tensor<2xi32> to tensor<4xi32>
func.func @cast_in_loop_that_runs(%x: tensor<2xi32>, %n: index, %v: i32, %other: tensor<4xi32>) -> tensor<4xi32> {
  %padded = tensor.pad %x low[0] high[%n] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<2xi32> to tensor<?xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%sum = %other) -> tensor<4xi32> {
    %cast = tensor.cast %padded : tensor<?xi32> to tensor<4xi32>
    %next = arith.addi %sum, %cast : tensor<4xi32>
    scf.yield %next : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}

// CHECK-LABEL: func @cast_in_later_block(
// CHECK:         } : tensor<2xi32> to tensor<?xi32>
func.func @cast_in_later_block(%x: tensor<2xi32>, %n: index, %v: i32, %other: tensor<4xi32>, %fits: i1) -> tensor<4xi32> {
  %padded = tensor.pad %x low[0] high[%n] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<2xi32> to tensor<?xi32>
  cf.cond_br %fits, ^yes, ^no
^yes:
  %cast = tensor.cast %padded : tensor<?xi32> to tensor<4xi32>
  return %cast : tensor<4xi32>
^no:
  return %other : tensor<4xi32>
}

// CHECK-LABEL: func @cast_after_assert(
// CHECK:         } : tensor<2xi32> to tensor<?xi32>
func.func @cast_after_assert(%x: tensor<2xi32>, %n: index, %v: i32, %other: tensor<4xi32>, %fits: i1) -> tensor<4xi32> {
  %padded = tensor.pad %x low[0] high[%n] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<2xi32> to tensor<?xi32>
  cf.assert %fits, "wrong size"
  %cast = tensor.cast %padded : tensor<?xi32> to tensor<4xi32>
  return %cast : tensor<4xi32>
}

// CHECK-LABEL: func @cast_after_assert_that_folds(
// CHECK:         } : tensor<2xi32> to tensor<4xi32>
func.func @cast_after_assert_that_folds(%x: tensor<2xi32>, %n: index, %v: i32, %other: tensor<4xi32>) -> tensor<4xi32> {
  %padded = tensor.pad %x low[0] high[%n] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<2xi32> to tensor<?xi32>
  %true = arith.constant true
  cf.assert %true, "never"
  %cast = tensor.cast %padded : tensor<?xi32> to tensor<4xi32>
  return %cast : tensor<4xi32>
}

// CHECK-LABEL: func @cast_after_nested_call(
// CHECK:         } : tensor<2xi32> to tensor<?xi32>
func.func @cast_after_nested_call(%x: tensor<2xi32>, %n: index, %v: i32, %other: tensor<4xi32>, %wrong: i1) -> tensor<4xi32> {
  %padded = tensor.pad %x low[0] high[%n] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<2xi32> to tensor<?xi32>
  scf.if %wrong {
    func.call @may_abort() : () -> ()
  }
  %cast = tensor.cast %padded : tensor<?xi32> to tensor<4xi32>
  return %cast : tensor<4xi32>
}

// CHECK-LABEL: func @cast_of_fill_after_assert(
// CHECK-NEXT:    linalg.fill {{.*}} -> tensor<?xi32>
// CHECK-NEXT:    cf.assert
// CHECK-NEXT:    tensor.cast
func.func @cast_of_fill_after_assert(%init: tensor<?xi32>, %v: i32, %fits: i1) -> tensor<4xi32> {
  %filled = linalg.fill ins(%v : i32) outs(%init : tensor<?xi32>) -> tensor<?xi32>
  cf.assert %fits, "wrong size"
  %cast = tensor.cast %filled : tensor<?xi32> to tensor<4xi32>
  return %cast : tensor<4xi32>
}

// CHECK-LABEL: func @slice_of_unpack_in_if(
// CHECK-NEXT:    linalg.unpack {{.*}} -> tensor<?xi8>
// CHECK-NEXT:    scf.if
// CHECK-NEXT:      tensor.extract_slice
func.func @slice_of_unpack_in_if(%x: tensor<3x2xi8>, %dest: tensor<?xi8>, %fits: i1, %other: tensor<6xi8>) -> tensor<6xi8> {
  %plain = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [2] into %dest : tensor<3x2xi8> -> tensor<?xi8>
  %r = scf.if %fits -> tensor<6xi8> {
    %part = tensor.extract_slice %plain[0] [6] [1] : tensor<?xi8> to tensor<6xi8>
    scf.yield %part : tensor<6xi8>
  } else {
    scf.yield %other : tensor<6xi8>
  }
  return %r : tensor<6xi8>
}
