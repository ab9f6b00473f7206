// RUN: tensoropt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @bounds
// CHECK-NEXT: affine.for %arg3 = 3 to affine_map<()[s0] -> (s0 * 2)>()[%arg1] {
func.func @bounds(%m: memref<?xf32>, %n: index, %x: f32) {
  %c3 = arith.constant 3 : index
  %twice = affine.apply affine_map<(d0) -> (d0 * 2)>(%n)
  affine.for %i = max affine_map<(d0) -> (d0, 1)>(%c3) to min affine_map<()[s0] -> (s0, s0)>()[%twice] {
    affine.store %x, %m[%i] : memref<?xf32>
  }
  return
}

// Only whole tiles of 16 fit into 32, but not into 30.
// CHECK-LABEL: func @tiles
// CHECK: = affine_map<(d0) -> (d0)>(%arg2) to affine_map<(d0) -> (d0 + 16)>(%arg2) {
// CHECK: to min affine_map<(d0) -> (d0 + 16, 30)>(%arg2) {
func.func @tiles(%m: memref<32xf32>, %x: f32) {
  affine.for %i = 0 to 32 step 16 {
    affine.for %j = max affine_map<(d0) -> (d0, 0)>(%i) to min affine_map<(d0) -> (d0 + 16, 32)>(%i) {
      affine.store %x, %m[%j] : memref<32xf32>
    }
    affine.for %j = 0 to min affine_map<(d0) -> (d0 + 16, 30)>(%i) {
      affine.store %x, %m[%j] : memref<32xf32>
    }
  }
  return
}

// CHECK-LABEL: func @trivial_loops
// CHECK-NEXT: return %arg1, %arg1, %arg2, %arg2, %arg1
func.func @trivial_loops(%n: index, %x: f32, %y: f32) -> (f32, f32, f32, f32, f32) {
  %0 = affine.for %i = 4 to 4 iter_args(%a = %x) -> f32 {
    %sum = arith.addf %a, %a : f32
    affine.yield %sum : f32
  }
  %1 = affine.for %i = 0 to %n iter_args(%a = %x) -> f32 {
    affine.yield %a : f32
  }
  %2 = affine.for %i = 0 to 9 iter_args(%a = %x) -> f32 {
    affine.yield %y : f32
  }
  %3:2 = affine.for %i = 0 to 2 step 2 iter_args(%a = %x, %b = %y) -> (f32, f32) {
    affine.yield %b, %a : f32, f32
  }
  return %0, %1, %2, %3#0, %3#1 : f32, f32, f32, f32, f32
}

// CHECK-LABEL: func @trips_matter
// CHECK-COUNT-3: affine.for
func.func @trips_matter(%n: index, %x: f32, %y: f32) -> (f32, f32, index) {
  %0 = affine.for %i = 0 to %n iter_args(%a = %x) -> f32 {
    affine.yield %y : f32
  }
  %1:2 = affine.for %i = 0 to 2 iter_args(%a = %x, %b = %y) -> (f32, f32) {
    affine.yield %b, %a : f32, f32
  }
  %2 = affine.for %i = 0 to 2 iter_args(%a = %n) -> index {
    affine.yield %i : index
  }
  return %0, %1#0, %2 : f32, f32, index
}

// CHECK-LABEL: func @band
// CHECK-NEXT: affine.parallel (%arg3) = (2) to (symbol(%arg1) + 1) {
func.func @band(%m: memref<?xf32>, %n: index, %x: f32) {
  %c2 = arith.constant 2 : index
  %end = affine.apply affine_map<(d0) -> (d0 + 1)>(%n)
  affine.parallel (%i) = (%c2) to (%end) {
    affine.store %x, %m[%i] : memref<?xf32>
  }
  return
}

// CHECK-LABEL: func @variable_becomes_a_symbol
// CHECK: affine.apply affine_map<(d0) -> (d0 + 1)>(%arg1)
// CHECK: affine.min affine_map<()[s0] -> (s0 * s0)>()[%arg1]
func.func @variable_becomes_a_symbol(%start: index) -> index {
  %c0 = arith.constant 0 : index
  %0 = affine.for %i = 0 to 4 iter_args(%sum = %start) -> index {
    %same = arith.addi %i, %c0 : index
    %next = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%same]
    %square = affine.apply affine_map<()[s0] -> (s0 * s0)>()[%same]
    %both = arith.addi %next, %square : index
    %new = arith.addi %sum, %both : index
    affine.yield %new : index
  }
  return %0 : index
}

// CHECK-LABEL: func @condition
// CHECK-NEXT: affine.if affine_set<()[s0] : (s0 - 5 >= 0)>()[%arg1] {
// CHECK-NOT: else
func.func @condition(%m: memref<f32>, %n: index, %x: f32) {
  %less = affine.apply affine_map<(d0) -> (d0 - 5)>(%n)
  affine.if affine_set<(d0, d1) : (d0 >= 0)>(%less, %n) {
    affine.store %x, %m[] : memref<f32>
  } else {
  }
  return
}

// CHECK-LABEL: func @trivial_conditions
// CHECK-NEXT: return %arg1, %arg2
func.func @trivial_conditions(%m: memref<f32>, %x: f32, %y: f32) -> (f32, f32) {
  %c1 = arith.constant 1 : index
  affine.if affine_set<(d0) : (d0 == 0)>(%c1) {
    affine.store %x, %m[] : memref<f32>
  }
  %0 = affine.if affine_set<(d0) : (d0 == 1)>(%c1) -> f32 {
    affine.yield %x : f32
  } else {
    affine.yield %y : f32
  }
  %1 = affine.if affine_set<() : (1 == 0)>() -> f32 {
    affine.yield %x : f32
  } else {
    affine.yield %y : f32
  }
  return %0, %1 : f32, f32
}

// mlir-opt finds each bound redundant beside the other, and drops both.
// CHECK-LABEL: func @inside_a_loop_without_trips
// CHECK: affine.for %arg3 = 0 to affine_map
func.func @inside_a_loop_without_trips(%m: memref<?xf32>, %x: f32) {
  affine.for %i = 8 to 0 {
    affine.for %j = 0 to min affine_map<(d0) -> (d0, d0 + 1)>(%i) {
      affine.store %x, %m[%j] : memref<?xf32>
    }
  }
  return
}

// The bound is 0 and then 1. mlir-opt makes it 1.
// CHECK-LABEL: func @remainder_of_negated_variable
// CHECK: to affine_map<(d0) -> ((-d0) mod 2)>
func.func @remainder_of_negated_variable(%m: memref<2xf32>, %x: f32) {
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to affine_map<(d0) -> (-d0 mod 2)>(%i) {
      affine.store %x, %m[%i] : memref<2xf32>
    }
  }
  return
}
