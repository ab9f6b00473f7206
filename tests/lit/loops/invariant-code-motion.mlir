// RUN: tensoropt %s --split-input-file --loop-invariant-code-motion | FileCheck %s

// An op leaves each loop that does not compute its operands.
// CHECK-LABEL: func @nest
// CHECK-NEXT:    arith.muli %arg0, %arg0
// CHECK-NEXT:    affine.for
// CHECK-NEXT:      arith.addi
// CHECK-NEXT:      scf.for
// CHECK-NEXT:        arith.xori
func.func @nest(%x: index, %n: index, %step: index) -> index {
  %r = affine.for %i = 0 to 3 iter_args(%a = %x) -> index {
    %s = scf.for %j = %x to %n step %step iter_args(%b = %a) -> index {
      %square = arith.muli %x, %x : index
      %sum = arith.addi %square, %i : index
      %next = arith.xori %b, %sum : index
      scf.yield %next : index
    }
    affine.yield %s : index
  }
  return %r : index
}

// -----

// A region op goes as a whole, unless it uses a value of the trip.
// CHECK-LABEL: func @regions
// CHECK-NEXT:    scf.if
// CHECK:         scf.for
// CHECK-NEXT:      scf.if
func.func @regions(%c: i1, %x: index, %n: index, %step: index) -> index {
  %r = scf.for %i = %x to %n step %step iter_args(%a = %x) -> index {
    %same = scf.if %c -> index { scf.yield %x : index } else { scf.yield %n : index }
    %next = scf.if %c -> index { scf.yield %same : index } else { scf.yield %i : index }
    scf.yield %next : index
  }
  return %r : index
}

// -----

// CHECK-LABEL: func @effects
// CHECK:         scf.for
// CHECK-NEXT:      memref.load
// CHECK-NEXT:      arith.divsi
func.func @effects(%m: memref<i32>, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %c3 step %c1 {
    %old = memref.load %m[] : memref<i32>
    %quotient = arith.divsi %x, %y : i32
    %new = arith.addi %old, %quotient : i32
    memref.store %new, %m[] : memref<i32>
  }
  return
}

// -----

// Each of these is undefined on some operands, and the loop may have no trips.
// CHECK-LABEL: func @may_not_run
// CHECK:         scf.for
// CHECK-NEXT:      arith.remui
// CHECK-NEXT:      math.ipowi
// CHECK-NEXT:      affine.delinearize_index
// CHECK-NEXT:      tensor.extract %
// CHECK-NEXT:      tensor.extract_slice
// CHECK-NEXT:      tensor.insert_slice
// CHECK-NEXT:      tensor.cast
// CHECK-NEXT:      tensor.empty
// CHECK-NEXT:      arith.addi
// CHECK-NEXT:      linalg.copy
// CHECK-NEXT:      tensor.expand_shape
// CHECK-NEXT:      memref.subview
// CHECK-NEXT:      vector.transfer_read
// CHECK-NEXT:      tensor.pad
// CHECK:           tensor.generate
func.func @may_not_run(%t: tensor<?xi32>, %u: tensor<?xi32>, %w: tensor<4xi32>, %m: memref<4xi32>, %x: i32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %0 = arith.remui %c1, %n : index
    %1 = math.ipowi %x, %x : i32
    %2:2 = affine.delinearize_index %c1 into (%n) : index, index
    %3 = tensor.extract %t[%c0] : tensor<?xi32>
    %4 = tensor.extract_slice %w[%n] [1] [1] : tensor<4xi32> to tensor<1xi32>
    %5 = tensor.insert_slice %t into %w[0] [%c1] [1] : tensor<?xi32> into tensor<4xi32>
    %6 = tensor.cast %t : tensor<?xi32> to tensor<4xi32>
    %7 = tensor.empty(%n) : tensor<?xi32>
    %8 = arith.addi %t, %u : tensor<?xi32>
    %9 = linalg.copy ins(%t : tensor<?xi32>) outs(%u : tensor<?xi32>) -> tensor<?xi32>
    %10 = tensor.expand_shape %t [[0, 1]] output_shape [%n, 2] : tensor<?xi32> into tensor<?x2xi32>
    %11 = memref.subview %m[%n] [1] [1] : memref<4xi32> to memref<1xi32, strided<[1], offset: ?>>
    %v = vector.transfer_read %w[%n], %x : tensor<4xi32>, vector<2xi32>
    %12 = tensor.pad %w low[%n] high[0] {
    ^bb0(%j: index):
      tensor.yield %x : i32
    } : tensor<4xi32> to tensor<?xi32>
    %13 = tensor.generate {
    ^bb0(%j: index):
      %e = tensor.extract %t[%j] : tensor<?xi32>
      tensor.yield %e : i32
    } : tensor<2xi32>
  }
  return
}

// -----

// These are defined whether or not the loop runs.
// CHECK-LABEL: func @always_defined
// CHECK:         scf.for
// CHECK-NEXT:    }
func.func @always_defined(%t: tensor<?xi32>, %w: tensor<8xi32>, %m: memref<8xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  affine.for %o = 0 to 8 step 2 {
    scf.for %i = %c0 to %n step %c1 {
      %size = tensor.dim %t, %c0 : tensor<?xi32>
      %divisor = arith.addi %o, %c1 : index
      %0 = arith.remui %n, %divisor : index
      %1 = tensor.extract %w[%divisor] : tensor<8xi32>
      %2 = tensor.extract_slice %w[%o] [2] [1] : tensor<8xi32> to tensor<2xi32>
      %3 = tensor.cast %2 : tensor<2xi32> to tensor<?xi32>
      %4 = memref.subview %m[%o] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: ?>>
      %5 = tensor.empty(%size) : tensor<?xi32>
      %6 = linalg.fill ins(%1 : i32) outs(%5 : tensor<?xi32>) -> tensor<?xi32>
      %7 = linalg.copy ins(%t : tensor<?xi32>) outs(%6 : tensor<?xi32>) -> tensor<?xi32>
    }
  }
  return
}

// -----

// The inner loop has a trip whenever the outer one does. But an assertion may stop it before the second extract.
// CHECK-LABEL: func @sure_to_run
// CHECK:         scf.for
// CHECK-NEXT:      tensor.extract %arg0[%arg1]
// CHECK-NEXT:      scf.for
// CHECK-NEXT:        cf.assert
// CHECK-NEXT:        tensor.extract %arg0[%arg2]
func.func @sure_to_run(%t: tensor<?xi32>, %j: index, %k: index, %n: index, %ok: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %o = %c0 to %n step %c1 {
    scf.for %i = %c0 to %n step %c1 {
      %0 = tensor.extract %t[%j] : tensor<?xi32>
      cf.assert %ok, "k is in range"
      %1 = tensor.extract %t[%k] : tensor<?xi32>
    }
  }
  return
}
