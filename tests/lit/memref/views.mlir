// RUN: tensoropt %s --canonicalize --mlir-print-local-scope | FileCheck %s

!any = memref<?xf32, strided<[?], offset: ?>>

// CHECK-LABEL: func @all_of_it(
// CHECK-NEXT:    %subview = memref.subview %arg1[%arg2] [%arg2] [1]
// CHECK-NEXT:    %cast = memref.cast %arg0
// CHECK-NEXT:    return %arg0, %subview, %cast
func.func @all_of_it(%m: memref<4xf32>, %any: !any, %n: index) -> (memref<4xf32>, !any, memref<4xf32, strided<[1]>>) {
  %0 = memref.subview %m[0] [4] [1] : memref<4xf32> to memref<4xf32>
  %1 = memref.subview %any[%n] [%n] [1] : !any to !any
  %2 = memref.subview %1[0] [%n] [1] : !any to !any
  %3 = memref.subview %m[0] [4] [1] : memref<4xf32> to memref<4xf32, strided<[1]>>
  return %0, %2, %3 : memref<4xf32>, !any, memref<4xf32, strided<[1]>>
}

// CHECK-LABEL: func @reversal_of_the_same_type(
// CHECK-NEXT:    memref.subview %arg0[3] [4] [-1]
!mapped = memref<4xf32, affine_map<(d0)[s0, s1] -> (d0 * s1 + s0)>>
func.func @reversal_of_the_same_type(%m: !mapped) -> !mapped {
  %0 = memref.subview %m[3] [4] [-1] : !mapped to !mapped
  return %0 : !mapped
}

// CHECK-LABEL: func @subview_with_constants(
// CHECK-NEXT:    memref.subview %arg0[2] [2] [2] : memref<8xf32> to memref<2xf32, strided<[2], offset: 2>>
// CHECK-NEXT:    memref.cast
func.func @subview_with_constants(%m: memref<8xf32>) -> !any {
  %c2 = arith.constant 2 : index
  %any = memref.cast %m : memref<8xf32> to !any
  %0 = memref.subview %any[%c2] [%c2] [%c2] : !any to !any
  return %0 : !any
}

// CHECK-LABEL: func @subviews_that_stay(
// CHECK:         memref.subview %arg0[%arg2] [%arg2] [%c0]
// CHECK:         memref.subview %cast[%c-1]
// CHECK:         memref.subview %cast_{{.*}}[1] [2] [1]
func.func @subviews_that_stay(%m: memref<8xf32>, %other: !any, %n: index) -> (!any, !any, memref<2xf32, strided<[1], offset: 1>>) {
  %c0 = arith.constant 0 : index
  %back = arith.constant -1 : index
  %0 = memref.subview %m[%n] [%n] [%c0] : memref<8xf32> to !any
  %any = memref.cast %m : memref<8xf32> to !any
  %1 = memref.subview %any[%back] [%n] [1] : !any to !any
  %four = memref.cast %other : !any to memref<4xf32>
  %2 = memref.subview %four[1] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1], offset: 1>>
  return %0, %1, %2 : !any, !any, memref<2xf32, strided<[1], offset: 1>>
}

// CHECK-LABEL: func @subview_beyond_the_cast(
// CHECK:         memref.subview %cast[4]
func.func @subview_beyond_the_cast(%m: memref<4xf32>) -> memref<2xf32, strided<[1], offset: 4>> {
  %any = memref.cast %m : memref<4xf32> to memref<?xf32>
  %0 = memref.subview %any[4] [2] [1] : memref<?xf32> to memref<2xf32, strided<[1], offset: 4>>
  return %0 : memref<2xf32, strided<[1], offset: 4>>
}

// CHECK-LABEL: func @dropped_dim_would_be_lost(
// CHECK:         memref.subview %arg0[0, 0, 0] [%c1, 4, 1]
func.func @dropped_dim_would_be_lost(%m: memref<2x4x2xf32, strided<[?, 8, ?]>>) -> memref<?x4xf32, strided<[?, 8]>> {
  %c1 = arith.constant 1 : index
  %0 = memref.subview %m[0, 0, 0] [%c1, 4, 1] [1, 1, 1] : memref<2x4x2xf32, strided<[?, 8, ?]>> to memref<?x4xf32, strided<[?, 8]>>
  return %0 : memref<?x4xf32, strided<[?, 8]>>
}

// The sizes become static before the strides. The last unit dim stays the one that is dropped.
// CHECK-LABEL: func @dropped_dim_stays_the_same(
// CHECK-NEXT:    memref.subview %arg0[0, 0, 0] [1, %arg1, 1] [1, 1, 2] {{.*}} to memref<1x?xf32,
!cube = memref<?x?x?xf32, strided<[?, ?, ?]>>
func.func @dropped_dim_stays_the_same(%m: !cube, %n: index) -> memref<?x?xf32, strided<[?, ?]>> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = memref.subview %m[0, 0, 0] [%c1, %n, 1] [1, 1, %c2] : !cube to memref<?x?xf32, strided<[?, ?]>>
  return %0 : memref<?x?xf32, strided<[?, ?]>>
}

// CHECK-LABEL: func @transposes(
// CHECK-NEXT:    memref.transpose %arg0 (d0, d1, d2) -> (d2, d1, d0)
// CHECK-NEXT:    return
func.func @transposes(%m: memref<2x3x4xf32>) -> memref<4x3x2xf32, strided<[1, 4, 12]>> {
  %0 = memref.transpose %m (i, j, k) -> (i, j, k) : memref<2x3x4xf32> to memref<2x3x4xf32>
  %1 = memref.transpose %0 (i, j, k) -> (j, k, i) : memref<2x3x4xf32> to memref<3x4x2xf32, strided<[4, 1, 12]>>
  %2 = memref.transpose %1 (i, j, k) -> (j, i, k) : memref<3x4x2xf32, strided<[4, 1, 12]>> to memref<4x3x2xf32, strided<[1, 4, 12]>>
  return %2 : memref<4x3x2xf32, strided<[1, 4, 12]>>
}

// CHECK-LABEL: func @views_of_bytes(
// CHECK:         %view = memref.view %arg0[%arg2][]
// CHECK:         memref.view %cast[%arg2][]
// CHECK-NEXT:    return %arg0, %view,
func.func @views_of_bytes(%m: memref<8xi8>, %unranked: memref<*xi8>, %n: index) -> (memref<8xi8>, memref<8xi8>, memref<i32>) {
  %c0 = arith.constant 0 : index
  %any = memref.cast %m : memref<8xi8> to memref<?xi8>
  %0 = memref.view %any[%c0][] : memref<?xi8> to memref<8xi8>
  %1 = memref.view %m[%n][] : memref<8xi8> to memref<8xi8>
  %ranked = memref.cast %unranked : memref<*xi8> to memref<?xi8>
  %2 = memref.view %ranked[%n][] : memref<?xi8> to memref<i32>
  return %0, %1, %2 : memref<8xi8>, memref<8xi8>, memref<i32>
}
