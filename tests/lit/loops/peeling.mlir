// RUN: tensoropt %s --split-input-file --scf-for-loop-peeling | FileCheck %s
// RUN: tensoropt %s --split-input-file --scf-for-loop-peeling=skip-partial=false | FileCheck %s --check-prefix=ALL

// CHECK-LABEL: func @static
// CHECK:         %0 = scf.for %arg0 = %c0 to %c8 step %c4
// CHECK-NEXT:      arith.addi %arg1, %c4
// CHECK:         scf.for %arg0 = %c8 to %c10 step %c4 iter_args(%arg1 = %0)
// CHECK-NEXT:      affine.apply
func.func @static() -> index {
  %lo = arith.constant 0 : index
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

// CHECK-LABEL: func @size
// CHECK-NOT:     affine.max
// CHECK:         %0 = affine.apply {{.*}}[%c0, %dim, %c4]
// CHECK-NEXT:    scf.for %arg1 = %c0 to %0
func.func @size(%t: tensor<?xf32>) -> index {
  %lo = arith.constant 0 : index
  %step = arith.constant 4 : index
  %hi = tensor.dim %t, %lo : tensor<?xf32>
  %r = scf.for %i = %lo to %hi step %step iter_args(%sum = %lo) -> index {
    %size = affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%hi]
    %next = arith.addi %sum, %size : index
    scf.yield %next : index
  }
  return %r : index
}

// -----

// With the bounds in reverse, neither loop may make a trip.
// CHECK-LABEL: func @any_bounds
// CHECK:         %0 = affine.max {{.*}}[%arg0, %arg1]
// CHECK-NEXT:    %1 = affine.apply {{.*}}[%arg0, %0, %c4]
// CHECK:         scf.for %arg2 = %1 to %arg1
func.func @any_bounds(%lo: index, %hi: index) -> index {
  %step = arith.constant 4 : index
  %r = scf.for %i = %lo to %hi step %step iter_args(%sum = %lo) -> index {
    %size = affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%hi]
    %next = arith.addi %sum, %size : index
    scf.yield %next : index
  }
  return %r : index
}

// -----

// CHECK-LABEL: func @narrow
// CHECK:         arith.index_cast %arg0 : i8 to index
// CHECK:         %[[SPLIT:.*]] = arith.index_cast {{.*}} : index to i8
// CHECK-NEXT:    to %[[SPLIT]] step
func.func @narrow(%hi: i8) -> i8 {
  %lo = arith.constant -100 : i8
  %step = arith.constant 50 : i8
  %r = scf.for %i = %lo to %hi step %step iter_args(%sum = %lo) -> i8 : i8 {
    %size = arith.muli %i, %i : i8
    %next = arith.addi %sum, %size : i8
    scf.yield %next : i8
  }
  return %r : i8
}

// -----

// CHECK-LABEL: func @even
// CHECK:         scf.for
// CHECK-NOT:     scf.for
func.func @even() -> index {
  %lo = arith.constant 2 : index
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

// CHECK-LABEL: func @reversed
// CHECK:         scf.for
// CHECK-NOT:     scf.for
func.func @reversed() -> index {
  %lo = arith.constant 5 : index
  %hi = arith.constant 4 : index
  %step = arith.constant 3 : index
  %r = scf.for %i = %lo to %hi step %step iter_args(%sum = %lo) -> index {
    %size = affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%hi]
    %next = arith.addi %sum, %size : index
    scf.yield %next : index
  }
  return %r : index
}

// -----

// CHECK-LABEL: func @unsigned
// CHECK:         scf.for
// CHECK-NOT:     scf.for
func.func @unsigned() -> i8 {
  %lo = arith.constant 0 : i8
  %hi = arith.constant -56 : i8
  %step = arith.constant 30 : i8
  %r = scf.for unsigned %i = %lo to %hi step %step iter_args(%sum = %lo) -> i8 : i8 {
    %size = arith.muli %i, %i : i8
    %next = arith.addi %sum, %size : i8
    scf.yield %next : i8
  }
  return %r : i8
}

// -----

// A stray trip of this loop would change nothing.
// CHECK-LABEL: func @idle
// CHECK-NEXT:    affine.apply
func.func @idle(%lo: index, %hi: index, %step: index, %x: i32) -> i32 {
  %r = scf.for %i = %lo to %hi step %step iter_args(%a = %x) -> i32 {
    scf.yield %a : i32
  }
  return %r : i32
}

// -----

// CHECK-LABEL:   func @nest
// CHECK-COUNT-5:   scf.for
// CHECK-NOT:       scf.for
// ALL-LABEL:     func @nest
// ALL-COUNT-6:     scf.for
func.func @nest(%m: memref<5x5xindex>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  scf.for %i = %c0 to %c5 step %c2 {
    scf.for %j = %c0 to %c5 step %c2 {
      memref.store %i, %m[%i, %j] : memref<5x5xindex>
    }
  }
  return
}

// -----

// CHECK-LABEL: func @affine_step
// CHECK:         scf.for
// CHECK-NOT:     scf.for
func.func @affine_step(%m: memref<5xindex>) {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  affine.for %step = 1 to 4 {
    scf.for %i = %c0 to %c5 step %step {
      memref.store %step, %m[%i] : memref<5xindex>
    }
  }
  return
}
