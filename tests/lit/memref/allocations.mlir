// RUN: tensoropt %s --allow-unregistered-dialect --canonicalize | FileCheck %s

// CHECK-LABEL: func @constant_sizes(
// CHECK-NEXT:    %alloc = memref.alloc(%arg0) {alignment = 64 : i64} : memref<3x?xf32>
// CHECK-NEXT:    memref.cast %alloc : memref<3x?xf32> to memref<?x?xf32>
func.func @constant_sizes(%n: index) -> memref<?x?xf32> {
  %c3 = arith.constant 3 : index
  %m = memref.alloc(%c3, %n) {alignment = 64} : memref<?x?xf32>
  return %m : memref<?x?xf32>
}

// CHECK-LABEL: func @view_of_constant_size(
// CHECK:         memref.view %arg0[%arg1][] : memref<64xi8> to memref<3xf32>
func.func @view_of_constant_size(%bytes: memref<64xi8>, %shift: index) -> memref<?xf32> {
  %c3 = arith.constant 3 : index
  %m = memref.view %bytes[%shift][%c3] : memref<64xi8> to memref<?xf32>
  return %m : memref<?xf32>
}

// CHECK-LABEL: func @negative_size_stays(
// CHECK:         memref.alloc(%c-2) : memref<?xf32>
func.func @negative_size_stays() -> memref<?xf32> {
  %c = arith.constant -2 : index
  %m = memref.alloc(%c) : memref<?xf32>
  return %m : memref<?xf32>
}

// CHECK-LABEL: func @never_read(
// CHECK-NEXT:    return
func.func @never_read(%x: f32) {
  %m = memref.alloc() : memref<f32>
  memref.store %x, %m[] : memref<f32>
  memref.dealloc %m : memref<f32>
  return
}

// CHECK-LABEL: func @stored_elsewhere(
// CHECK-NEXT:    memref.alloc
func.func @stored_elsewhere(%slot: memref<memref<f32>>) {
  %m = memref.alloc() : memref<f32>
  memref.store %m, %slot[] : memref<memref<f32>>
  return
}

// CHECK-LABEL: func @scope_without_allocas(
// CHECK-NEXT:    %0 = memref.load %arg0[]
// CHECK-NEXT:    memref.store %0, %arg1[]
func.func @scope_without_allocas(%a: memref<f32>, %b: memref<f32>) {
  %x = memref.alloca_scope -> f32 {
    %y = memref.load %a[] : memref<f32>
    memref.alloca_scope.return %y : f32
  }
  memref.store %x, %b[] : memref<f32>
  return
}

// CHECK-LABEL: func @scope_that_ends_early(
// CHECK-NEXT:    memref.alloca_scope
// CHECK-NEXT:      memref.alloca
func.func @scope_that_ends_early(%a: memref<f32>, %x: f32) {
  memref.alloca_scope {
    %m = memref.alloca() : memref<f32>
    memref.copy %a, %m : memref<f32> to memref<f32>
  }
  memref.store %x, %a[] : memref<f32>
  return
}

// CHECK-LABEL: func @alloca_leaves_its_branch(
// CHECK-NEXT:    memref.alloca()
// CHECK-NEXT:    scf.if
// CHECK-NEXT:      memref.copy
func.func @alloca_leaves_its_branch(%a: memref<f32>, %c: i1) {
  scf.if %c {
    memref.alloca_scope {
      %m = memref.alloca() : memref<f32>
      memref.copy %a, %m : memref<f32> to memref<f32>
    }
  }
  return
}

// CHECK-LABEL: func @alloca_of_guarded_size(
// CHECK:         scf.if
// CHECK:           memref.alloca(%arg1)
func.func @alloca_of_guarded_size(%a: memref<?xf32>, %n: index, %c: i1) {
  scf.if %c {
    memref.alloca_scope {
      %m = memref.alloca(%n) : memref<?xf32>
      memref.copy %a, %m : memref<?xf32> to memref<?xf32>
    }
  }
  return
}

// CHECK-LABEL: func @alloca_of_parallel_trip(
// CHECK:         scf.forall
// CHECK-NEXT:      memref.alloca()
func.func @alloca_of_parallel_trip(%c: i1) {
  scf.if %c {
    memref.alloca_scope {
      "test.effect"() : () -> ()
      scf.forall (%i) in (4) {
        %m = memref.alloca() : memref<f32>
        "test.use"(%m) : (memref<f32>) -> ()
      }
    }
  }
  return
}
