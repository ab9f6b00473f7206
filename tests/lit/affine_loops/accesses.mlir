// RUN: tensoropt %s --canonicalize --mlir-print-local-scope | FileCheck %s
// RUN: tensoropt %s --cse | FileCheck %s --check-prefix=CSE

memref.global "private" constant @table : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>
memref.global "private" constant @sevens : memref<4xi32> = dense<7>
memref.global "private" @counter : memref<i32> = dense<0>

// CHECK-LABEL: func @subscripts
// CHECK: affine.store %arg2, %arg0[%arg3 floordiv 4, %arg4]
// CHECK: affine.store %arg2, %arg0[0, symbol(%arg1) + 1]
// CHECK: affine.store %arg2, %arg0[%arg4 floordiv 3, %arg3 mod 8]
func.func @subscripts(%m: memref<4x8xf32>, %n: index, %x: f32) {
  affine.for %i = 0 to 16 step 4 {
    affine.for %j = 0 to 4 {
      %flat = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%i, %j)
      affine.store %x, %m[%flat floordiv 4, %flat mod 4] : memref<4x8xf32>
      affine.store %x, %m[%j floordiv 4 + %i mod 2, %n + 1] : memref<4x8xf32>
      affine.store %x, %m[%j floordiv 3, %i mod 8] : memref<4x8xf32>
    }
  }
  return
}

// CHECK-LABEL: func @through_casts
// CHECK-NEXT: affine.load %arg0[1] : memref<4xf32>
// CHECK-NEXT: affine.store %0, %arg0[0] : memref<4xf32>
func.func @through_casts(%m: memref<4xf32>) {
  %any = memref.cast %m : memref<4xf32> to memref<?xf32>
  %0 = affine.load %any[1] : memref<?xf32>
  affine.store %0, %any[0] : memref<?xf32>
  return
}

// CHECK-LABEL: func @dma_through_cast
// CHECK-NEXT: affine.dma_wait %arg0[0], %arg1 : memref<1xi32>
// CHECK-NEXT: memref.cast
func.func @dma_through_cast(%tag: memref<1xi32>, %n: index, %unranked: memref<*xi32>) {
  %any = memref.cast %tag : memref<1xi32> to memref<?xi32>
  affine.dma_wait %any[0], %n : memref<?xi32>
  %ranked = memref.cast %unranked : memref<*xi32> to memref<?xi32>
  affine.dma_wait %ranked[0], %n : memref<?xi32>
  return
}

// CHECK-LABEL: func @globals
// CHECK: return %c3_i32, %c7_i32, %{{[0-9]+}}, %{{[0-9]+}}
func.func @globals(%i: index) -> (i32, i32, i32, i32) {
  %table = memref.get_global @table : memref<2x2xi32>
  %sevens = memref.get_global @sevens : memref<4xi32>
  %counter = memref.get_global @counter : memref<i32>
  %0 = affine.load %table[1, 0] : memref<2x2xi32>
  %1 = affine.load %sevens[%i] : memref<4xi32>
  %2 = affine.load %table[%i, 0] : memref<2x2xi32>
  %3 = affine.load %counter[] : memref<i32>
  return %0, %1, %2, %3 : i32, i32, i32, i32
}

// CSE-LABEL: func @effects
// CSE: return %0, %0, %1
// CHECK-LABEL: func @effects
// CHECK-NOT: affine.for
func.func @effects(%m: memref<4xf32>, %x: f32) -> (f32, f32, f32) {
  %0 = affine.load %m[0] : memref<4xf32>
  affine.for %i = 0 to 4 {
    %unused = affine.load %m[%i] : memref<4xf32>
  }
  %1 = affine.load %m[0] : memref<4xf32>
  affine.store %x, %m[0] : memref<4xf32>
  %2 = affine.load %m[0] : memref<4xf32>
  return %0, %1, %2 : f32, f32, f32
}
