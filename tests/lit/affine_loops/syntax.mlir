// RUN: tensoropt %s --mlir-print-local-scope --allow-unregistered-dialect | FileCheck %s
// RUN: tensoropt %s --mlir-print-op-generic --allow-unregistered-dialect | tensoropt --mlir-print-local-scope --allow-unregistered-dialect | FileCheck %s
// RUN: tensoropt %s --mlir-print-op-generic --mlir-print-local-scope --allow-unregistered-dialect | FileCheck %s --check-prefix=GENERIC

// CHECK-LABEL: func @bounds
func.func @bounds(%n: index, %x: f32) -> f32 {
  // CHECK: affine.for %arg2 = -2 to %arg0 {
  affine.for %i = affine_map<() -> (-2)>() to affine_map<()[s0] -> (s0)>()[%n] step 1 {
    // CHECK: affine.for %arg3 = max affine_map<(d0) -> (d0, 0)>(%arg2) to affine_map<(d0) -> (d0)>(%arg0) step 3 {
    // CHECK-NEXT: } {unroll}
    affine.for %j = max affine_map<(i) -> (i, 0)>(%i) to min affine_map<(i) -> (i)>(%n) step 3 {
    } {unroll}
  }
  // CHECK: iter_args(%arg3 = %arg1) -> (f32) {
  // CHECK-NEXT: affine.yield %arg3 : f32
  %0 = affine.for %i = 0 to 4 iter_args(%sum = %x) -> f32 {
    affine.yield %sum : f32
  }
  return %0 : f32
}

// CHECK-LABEL: func @conditions
func.func @conditions(%n: index, %x: f32) -> f32 {
  // CHECK: affine.if affine_set<(d0)[s0] : (-d0 + s0 >= 0)>(%arg0)[%arg0] {
  // CHECK-NEXT: }{{$}}
  affine.if affine_set<(i)[n] : (i <= n)>(%n)[%n] {
  }
  // CHECK: (%arg0) -> f32 {
  // CHECK: } else {
  %0 = affine.if affine_set<(i) : (i == 3)>(%n) -> (f32) {
    affine.yield %x : f32
  } else {
    affine.yield %x : f32
  }
  return %0 : f32
}

// CHECK-LABEL: func @bands
// CHECK: (%arg2, %arg3) = (max(%arg0, 0), symbol(%arg0)) to (8, min(%arg0 + 1, %arg0 * 2)) step (1, 4) reduce ("mulf") -> (f32)
// GENERIC: "affine.parallel"(%arg{{.*}}lowerBoundsMap = affine_map<(d0)[s0] -> (d0, 0, s0)>, reductions = [12], steps = [1, 4]
func.func @bands(%n: index, %x: f32) -> f32 {
  %0 = affine.parallel (%i, %j) = (max(%n, 0), symbol(%n)) to (min(8), min(%n + 1, 2 * %n)) step (1, 2 + 2) reduce ("mulf") -> f32 {
    affine.yield %x : f32
  }
  return %0 : f32
}

// Lines that differ in their names alone may have different maps.
// GENERIC: "affine.load"({{.*}}affine_map<(d0, d1) -> (d0, d1 - d0)>
// GENERIC: "affine.load"({{.*}}affine_map<(d0) -> (d0, 0)>
// GENERIC: "affine.load"({{.*}}affine_map<(d0, d1) -> (d0, 0)>
// GENERIC: "affine.load"({{.*}}affine_map<(d0, d1) -> (d0, d1 - d0)>
// CHECK-LABEL: func @repeated_names
// CHECK: [%arg2, %arg1 - %arg2]
func.func @repeated_names(%m: memref<8x8xf32>, %i: index, %j: index) {
  %0 = affine.load %m[%i, %j - %i] : memref<8x8xf32>
  %1 = affine.load %m[%i, %i - %i] : memref<8x8xf32>
  %2 = affine.load %m[%i, %j - %j] : memref<8x8xf32>
  %3 = affine.load %m[%j, %i - %j] : memref<8x8xf32>
  return
}

// CHECK-LABEL: func @accesses
func.func @accesses(%m: memref<?xf32>, %tag: memref<1xi32>, %n: index, %x: f32) {
  affine.for %i = 0 to 8 {
    // CHECK: affine.store %arg3, %arg0[(-%arg4) mod 3 + symbol(%arg2) floordiv 2] {hint} : memref<?xf32>
    affine.store %x, %m[-%i mod 3 + symbol(%n) floordiv 2] {hint} : memref<?xf32>
    // CHECK: %0 = affine.vector_load %arg0[%arg4 * 4] : memref<?xf32>, vector<4xf32>
    %0 = affine.vector_load %m[4 * %i] : memref<?xf32>, vector<4xf32>
    // CHECK: affine.vector_store %0, %arg0[0] : memref<?xf32>, vector<4xf32>
    affine.vector_store %0, %m[0] : memref<?xf32>, vector<4xf32>
    // CHECK: affine.prefetch %arg0[%arg4 + 8], write, locality<3>, instr : memref<?xf32>
    affine.prefetch %m[%i + 8], write, locality<3>, instr : memref<?xf32>
    // CHECK: affine.dma_start %arg0[%arg4 * 2], %arg0[symbol(%arg2)], %arg1[0], %arg2, %arg4, %arg2 : memref<?xf32>, memref<?xf32>, memref<1xi32>
    affine.dma_start %m[%i + %i], %m[symbol(%n)], %tag[0], %n, %i, %n : memref<?xf32>, memref<?xf32>, memref<1xi32>
    // CHECK: affine.dma_wait %arg1[0], %arg2 : memref<1xi32>
    affine.dma_wait %tag[0], %n : memref<1xi32>
  }
  return
}

// An op that we do not know may have a top level of its own, or be pure.
// CHECK-LABEL: func @unknown_ops
func.func @unknown_ops(%m: memref<?xf32>) {
  "gpu.launch"() ({
  ^bb0(%thread: index):
    %0 = affine.load %m[symbol(%thread)] : memref<?xf32>
  }) : () -> ()
  affine.for %i = 0 to 8 {
    %lane = "gpu.lane_id"() : () -> index
    %0 = affine.load %m[symbol(%lane)] : memref<?xf32>
  }
  return
}
