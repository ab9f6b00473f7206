// RUN: tensoropt %s --split-input-file --scf-for-loop-peeling=peel-front | FileCheck %s

// CHECK-LABEL: func @static
// CHECK:         %0 = scf.for %arg0 = %c1 to %c5 step %c4
// CHECK:         scf.for %arg0 = %c5 to %c10 step %c4 iter_args(%arg1 = %0)
func.func @static() -> index {
  %lo = arith.constant 1 : index
  %hi = arith.constant 10 : index
  %step = arith.constant 4 : index
  %r = scf.for %i = %lo to %hi step %step iter_args(%sum = %lo) -> index {
    %size = affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%hi]
    %next = arith.addi %sum, %size : index
    scf.yield %next : index
  }
  return %r : index
}

// -----

// A loop without trips has no first one.
// CHECK-LABEL: func @any_bounds
// CHECK:         affine.max
// CHECK-NEXT:    affine.min
// CHECK-NEXT:    %2 = affine.apply
// CHECK-NEXT:    scf.for %arg3 = %arg0 to %2
// CHECK:         scf.for %arg3 = %2 to %arg1
func.func @any_bounds(%lo: index, %hi: index, %step: index) -> index {
  %r = scf.for %i = %lo to %hi step %step iter_args(%sum = %lo) -> index {
    %size = arith.muli %i, %i : index
    %next = arith.addi %sum, %size : index
    scf.yield %next : index
  }
  return %r : index
}

// -----

// CHECK-LABEL: func @one_trip
// CHECK:         scf.for
// CHECK-NOT:     scf.for
func.func @one_trip() -> index {
  %lo = arith.constant 0 : index
  %hi = arith.constant 3 : index
  %step = arith.constant 4 : index
  %r = scf.for %i = %lo to %hi step %step iter_args(%sum = %lo) -> index {
    %size = affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%hi]
    %next = arith.addi %sum, %size : index
    scf.yield %next : index
  }
  return %r : index
}
