// RUN: tensoropt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func @there_and_back(
// CHECK-NEXT:    return %arg0, %arg0
func.func @there_and_back(%m: memref<4xf32>) -> (memref<4xf32>, memref<4xf32>) {
  %0 = memref.cast %m : memref<4xf32> to memref<*xf32>
  %1 = memref.cast %0 : memref<*xf32> to memref<4xf32>
  %2 = memref.memory_space_cast %m : memref<4xf32> to memref<4xf32, 1>
  %3 = memref.memory_space_cast %2 : memref<4xf32, 1> to memref<4xf32>
  return %1, %3 : memref<4xf32>, memref<4xf32>
}

// CHECK-LABEL: func @casts_that_contradict(
// CHECK-COUNT-2: memref.cast
func.func @casts_that_contradict(%m: memref<4xf32>) -> memref<5xf32> {
  %0 = memref.cast %m : memref<4xf32> to memref<?xf32>
  %1 = memref.cast %0 : memref<?xf32> to memref<5xf32>
  return %1 : memref<5xf32>
}

// CHECK-LABEL: func @alignments(
// CHECK-NEXT:    %assume_align = memref.assume_alignment %arg0, 16
// CHECK-NEXT:    memref.assume_alignment %assume_align, 64
func.func @alignments(%m: memref<4xf32>) -> memref<4xf32> {
  %0 = memref.assume_alignment %m, 16 : memref<4xf32>
  %1 = memref.assume_alignment %0, 16 : memref<4xf32>
  %2 = memref.assume_alignment %1, 64 : memref<4xf32>
  return %2 : memref<4xf32>
}

// CHECK-LABEL: func @accesses(
// CHECK-NOT:     memref.cast
// CHECK:         return
func.func @accesses(%m: memref<4xi32>, %i: index) -> i32 {
  %any = memref.cast %m : memref<4xi32> to memref<?xi32>
  %x = memref.load %any[%i] : memref<?xi32>
  %y = memref.atomic_rmw addi %x, %any[%i] : (i32, memref<?xi32>) -> i32
  memref.store %y, %any[%i] : memref<?xi32>
  return %y : i32
}

// CHECK-LABEL: func @cast_that_is_stored(
// CHECK:         memref.store %cast,
func.func @cast_that_is_stored(%m: memref<4xi32>, %slot: memref<memref<?xi32>>) {
  %any = memref.cast %m : memref<4xi32> to memref<?xi32>
  memref.store %any, %slot[] : memref<memref<?xi32>>
  return
}

// CHECK-LABEL: func @copies(
// CHECK:         memref.copy %arg0, %arg1 : memref<4xf32> to memref<?xf32>
// CHECK-NEXT:    memref.copy %cast, %arg0 : memref<4xf32> to memref<4xf32>
// CHECK-NEXT:    return
func.func @copies(%a: memref<4xf32>, %b: memref<?xf32>, %c: memref<?xf32>, %none: memref<0xf32>, %d: memref<?xf32>) {
  %any = memref.cast %a : memref<4xf32> to memref<?xf32>
  %four = memref.cast %c : memref<?xf32> to memref<4xf32>
  memref.copy %any, %b : memref<?xf32> to memref<?xf32>
  memref.copy %four, %a : memref<4xf32> to memref<4xf32>
  memref.copy %b, %b : memref<?xf32> to memref<?xf32>
  memref.copy %none, %d : memref<0xf32> to memref<?xf32>
  return
}

// CHECK-LABEL: func @copy_between_other_sizes(
// CHECK:         memref.copy %cast, %arg1
func.func @copy_between_other_sizes(%a: memref<4xf32>, %b: memref<5xf32>) {
  %any = memref.cast %a : memref<4xf32> to memref<?xf32>
  memref.copy %any, %b : memref<?xf32> to memref<5xf32>
  return
}

// CHECK-LABEL: func @into_linalg(
// CHECK-NEXT:    linalg.fill ins(%arg2 : f32) outs(%arg0 : memref<4xf32>)
// CHECK-NEXT:    linalg.softmax dimension(0) ins(%arg0 : memref<4xf32>)
func.func @into_linalg(%a: memref<4xf32>, %b: memref<?xf32>, %x: f32) {
  %any = memref.cast %a : memref<4xf32> to memref<?xf32>
  linalg.fill ins(%x : f32) outs(%any : memref<?xf32>)
  linalg.softmax dimension(0) ins(%any : memref<?xf32>) outs(%b : memref<?xf32>)
  return
}

// CHECK-LABEL: func @linalg_between_other_sizes(
// CHECK:         linalg.copy ins(%cast :
func.func @linalg_between_other_sizes(%a: memref<4xf32>, %b: memref<5xf32>) {
  %any = memref.cast %a : memref<4xf32> to memref<?xf32>
  linalg.copy ins(%any : memref<?xf32>) outs(%b : memref<5xf32>)
  return
}
