// RUN: tensoropt %s --mlir-print-local-scope | FileCheck %s
// RUN: tensoropt %s --mlir-print-op-generic | tensoropt --mlir-print-local-scope | FileCheck %s

// CHECK: memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]> {alignment = 16 : i64}
// CHECK: memref.global @scratch : memref<4xf32> = uninitialized
// CHECK: memref.global @elsewhere : memref<f32>
// CHECK: memref.global @few : memref<4xi8> = sparse<1, 7>
// CHECK: memref.global @weights : memref<4xf32> = dense_resource<__elided__>
memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]> {alignment = 16}
memref.global @scratch : memref<4xf32> = uninitialized
memref.global @elsewhere : memref<f32>
memref.global @few : memref<4xi8> = sparse<[[1]], [7]>
memref.global @weights : memref<4xf32> = dense_resource<__elided__>

// CHECK-LABEL: func @allocations(
// CHECK-NEXT:    %alloc = memref.alloc(%arg0)[%arg0] : memref<?xf32, strided<[1], offset: ?>>
// CHECK-NEXT:    %0 = memref.realloc %arg1(%arg0) {alignment = 8 : i64} : memref<2xf32> to memref<?xf32>
// CHECK-NEXT:    %1 = memref.alloca_scope  -> (memref<2xi32>) {
// CHECK-NEXT:      %2 = memref.get_global @table : memref<2xi32>
// CHECK-NEXT:      memref.alloca_scope.return %2 : memref<2xi32>
func.func @allocations(%n: index, %m: memref<2xf32>) {
  %0 = memref.alloc(%n)[%n] : memref<?xf32, strided<[1], offset: ?>>
  %1 = memref.realloc %m(%n) {alignment = 8} : memref<2xf32> to memref<?xf32>
  %2 = memref.alloca_scope -> memref<2xi32> {
    %3 = memref.get_global @table : memref<2xi32>
    memref.alloca_scope.return %3 : memref<2xi32>
  }
  return
}

// CHECK-LABEL: func @accesses(
// CHECK-NEXT:    %0 = memref.load %arg0[%arg1] {nontemporal = true} : memref<4xf32>
// CHECK-NEXT:    memref.store %0, %arg0[%arg1] : memref<4xf32>
// CHECK-NEXT:    memref.atomic_rmw maxnumf %0, %arg0[%arg1] : (f32, memref<4xf32>) -> f32
// CHECK-NEXT:    memref.generic_atomic_rmw %arg0[%arg1] : memref<4xf32> {
// CHECK-NEXT:    ^bb0(%arg3: f32):
// CHECK-NEXT:      memref.atomic_yield %arg3 : f32
// CHECK-NEXT:    }
// CHECK-NEXT:    memref.prefetch %arg0[%arg1], write, locality<2>, instr : memref<4xf32>
// CHECK-NEXT:    memref.dma_start %arg0[%arg1], %arg0[%arg1], %arg1, %arg2[], %arg1, %arg1 : memref<4xf32>, memref<4xf32>, memref<i32>
// CHECK-NEXT:    memref.dma_wait %arg2[], %arg1 : memref<i32>
func.func @accesses(%m: memref<4xf32>, %i: index, %tag: memref<i32>) {
  %x = memref.load %m[%i] {nontemporal = true} : memref<4xf32>
  memref.store %x, %m[%i] {nontemporal = false} : memref<4xf32>
  %0 = memref.atomic_rmw maxnumf %x, %m[%i] : (f32, memref<4xf32>) -> f32
  %1 = memref.generic_atomic_rmw %m[%i] : memref<4xf32> {
  ^bb0(%old: f32):
    memref.atomic_yield %old : f32
  }
  memref.prefetch %m[%i], write, locality<2>, instr : memref<4xf32>
  memref.dma_start %m[%i], %m[%i], %i, %tag[], %i, %i : memref<4xf32>, memref<4xf32>, memref<i32>
  memref.dma_wait %tag[], %i : memref<i32>
  return
}

// CHECK-LABEL: func @metadata(
// CHECK-NEXT:    %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0 : memref<2x?xf32> -> memref<f32>, index, index, index, index, index
// CHECK-NEXT:    %base_buffer_0, %offset_1 = memref.extract_strided_metadata %base_buffer : memref<f32> -> memref<f32>, index
// CHECK-NEXT:    %intptr = memref.extract_aligned_pointer_as_index %arg0 : memref<2x?xf32> -> index
// CHECK-NEXT:    %0:2 = memref.distinct_objects %arg0, %arg1 : memref<2x?xf32>, memref<i8>
// CHECK-NEXT:    memref.transpose %arg0 (d0, d1) -> (d1, d0) : memref<2x?xf32> to memref<?x2xf32, affine_map<(d0, d1)[s0] -> (d1 * s0 + d0)>>
func.func @metadata(%m: memref<2x?xf32>, %other: memref<i8>) {
  %0:6 = memref.extract_strided_metadata %m : memref<2x?xf32> -> memref<f32>, index, index, index, index, index
  %1:2 = memref.extract_strided_metadata %0#0 : memref<f32> -> memref<f32>, index
  %2 = memref.extract_aligned_pointer_as_index %m : memref<2x?xf32> -> index
  %3:2 = memref.distinct_objects %m, %other : memref<2x?xf32>, memref<i8>
  %4 = memref.transpose %m (i, j) -> (j, i) : memref<2x?xf32> to memref<?x2xf32, affine_map<(d0, d1)[s0] -> (d1 * s0 + d0)>>
  return
}
