// RUN: tensoropt %s --cse | FileCheck %s
// RUN: tensoropt %s --canonicalize | FileCheck %s --check-prefix=DEAD

// CHECK-LABEL: func @loads_merge_up_to_a_write
// CHECK:         %[[FIRST:.*]] = memref.load
// CHECK-NEXT:    memref.dealloc
// CHECK-NEXT:    memref.store
// CHECK-NEXT:    %[[LAST:.*]] = memref.load
// CHECK-NEXT:    return %[[FIRST]], %[[FIRST]], %[[LAST]]
func.func @loads_merge_up_to_a_write(%a: memref<f32>, %b: memref<f32>, %c: memref<f32>, %x: f32) -> (f32, f32, f32) {
  %0 = memref.load %a[] : memref<f32>
  memref.dealloc %b : memref<f32>
  %1 = memref.load %a[] : memref<f32>
  memref.store %x, %c[] : memref<f32>
  %2 = memref.load %a[] : memref<f32>
  return %0, %1, %2 : f32, f32, f32
}

// CHECK-LABEL: func @allocations_stay_apart
// CHECK-COUNT-2: memref.alloc
func.func @allocations_stay_apart() -> (memref<f32>, memref<f32>) {
  %0 = memref.alloc() : memref<f32>
  %1 = memref.alloc() : memref<f32>
  return %0, %1 : memref<f32>, memref<f32>
}

// DEAD-LABEL: func @only_reads_and_allocations_are_dead
// DEAD-NEXT:    scf.if
// DEAD-NEXT:    memref.dealloc
// DEAD-NEXT:    }
// DEAD-NEXT:    return
func.func @only_reads_and_allocations_are_dead(%a: memref<f32>, %p: i1) {
  %0 = memref.load %a[] : memref<f32>
  %1 = memref.alloca() : memref<f32>
  scf.if %p {
    memref.dealloc %a : memref<f32>
  }
  return
}
