// RUN: tensoropt %s --cse | FileCheck %s

// CHECK-LABEL: func @loads_around_a_store(
// CHECK-NEXT:    %0 = memref.load
// CHECK-NEXT:    memref.store
// CHECK-NEXT:    %1 = memref.load
// CHECK-NEXT:    return %0, %0, %1
func.func @loads_around_a_store(%m: memref<f32>, %x: f32) -> (f32, f32, f32) {
  %0 = memref.load %m[] : memref<f32>
  %1 = memref.load %m[] : memref<f32>
  %unused = memref.load %m[] : memref<f32>
  memref.store %x, %m[] : memref<f32>
  %2 = memref.load %m[] : memref<f32>
  return %0, %1, %2 : f32, f32, f32
}

// CHECK-LABEL: func @allocations_stay_apart(
// CHECK-COUNT-2: memref.alloc()
// CHECK-NEXT:    memref.dealloc
func.func @allocations_stay_apart() -> memref<f32> {
  %0 = memref.alloc() : memref<f32>
  %1 = memref.alloc() : memref<f32>
  %unused = memref.alloc() : memref<f32>
  memref.dealloc %1 : memref<f32>
  return %0 : memref<f32>
}
