// RUN: tensoropt %s --canonicalize | FileCheck %s
// RUN: tensoropt %s --resolve-shaped-type-result-dims | FileCheck %s --check-prefix=DIMS

// CHECK-LABEL: func @no_change(
// CHECK-NEXT:    return %arg0
func.func @no_change(%m: memref<2x?xf32>, %n: index) -> memref<2x?xf32> {
  %0 = memref.collapse_shape %m [[0], [1]] : memref<2x?xf32> into memref<2x?xf32>
  %1 = memref.collapse_shape %0 [[0, 1]] : memref<2x?xf32> into memref<?xf32>
  %2 = memref.expand_shape %1 [[0, 1]] output_shape [2, %n] : memref<?xf32> into memref<2x?xf32>
  return %2 : memref<2x?xf32>
}

// CHECK-LABEL: func @merged(
// CHECK-NEXT:    memref.expand_shape %arg0 {{\[\[}}0], [1, 2]] output_shape [2, 3, 4]
// CHECK-NEXT:    return
func.func @merged(%m: memref<2x12xf32>) -> memref<2x3x4xf32> {
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x12xf32> into memref<24xf32>
  %1 = memref.expand_shape %0 [[0, 1, 2]] output_shape [2, 3, 4] : memref<24xf32> into memref<2x3x4xf32>
  return %1 : memref<2x3x4xf32>
}

// CHECK-LABEL: func @strided_stay_apart(
// CHECK-COUNT-2: memref.collapse_shape
func.func @strided_stay_apart(%m: memref<2x2x2xf32, strided<[8, 4, 2]>>) -> memref<8xf32, strided<[2]>> {
  %0 = memref.collapse_shape %m [[0, 1], [2]] : memref<2x2x2xf32, strided<[8, 4, 2]>> into memref<4x2xf32, strided<[4, 2]>>
  %1 = memref.collapse_shape %0 [[0, 1]] : memref<4x2xf32, strided<[4, 2]>> into memref<8xf32, strided<[2]>>
  return %1 : memref<8xf32, strided<[2]>>
}

// CHECK-LABEL: func @of_casts(
// CHECK:         memref.collapse_shape %arg0 {{.*}} into memref<24xf32>
// CHECK:         memref.expand_shape %arg0 {{.*}} into memref<2x2x6xf32>
func.func @of_casts(%m: memref<4x6xf32>) -> (memref<?xf32>, memref<?x2x6xf32>) {
  %c2 = arith.constant 2 : index
  %any = memref.cast %m : memref<4x6xf32> to memref<?x6xf32>
  %0 = memref.collapse_shape %any [[0, 1]] : memref<?x6xf32> into memref<?xf32>
  %1 = memref.expand_shape %any [[0, 1], [2]] output_shape [%c2, 2, 6] : memref<?x6xf32> into memref<?x2x6xf32>
  return %0, %1 : memref<?xf32>, memref<?x2x6xf32>
}

// CHECK-LABEL: func @of_casts_that_assert(
// CHECK:         memref.collapse_shape %cast
// CHECK:         memref.expand_shape %cast
func.func @of_casts_that_assert(%m: memref<?x6xf32>) -> (memref<24xf32>, memref<2x2x6xf32>) {
  %four = memref.cast %m : memref<?x6xf32> to memref<4x6xf32>
  %0 = memref.collapse_shape %four [[0, 1]] : memref<4x6xf32> into memref<24xf32>
  %1 = memref.expand_shape %four [[0, 1], [2]] output_shape [2, 2, 6] : memref<4x6xf32> into memref<2x2x6xf32>
  return %0, %1 : memref<24xf32>, memref<2x2x6xf32>
}

// CHECK-LABEL: func @cast_hides_a_misfit(
// CHECK:         memref.collapse_shape %cast
// CHECK:         memref.expand_shape %cast
!rows = memref<?x2xf32, strided<[?, 1]>>
func.func @cast_hides_a_misfit(%m: memref<4x2xf32, strided<[8, 1]>>) -> (memref<?xf32, strided<[1]>>, memref<?x2x2xf32, strided<[?, ?, 1]>>) {
  %c3 = arith.constant 3 : index
  %any = memref.cast %m : memref<4x2xf32, strided<[8, 1]>> to !rows
  %0 = memref.collapse_shape %any [[0, 1]] : !rows into memref<?xf32, strided<[1]>>
  %1 = memref.expand_shape %any [[0, 1], [2]] output_shape [%c3, 2, 2] : !rows into memref<?x2x2xf32, strided<[?, ?, 1]>>
  return %0, %1 : memref<?xf32, strided<[1]>>, memref<?x2x2xf32, strided<[?, ?, 1]>>
}

// DIMS-LABEL: func @result_dims(
// DIMS-NEXT:    return %arg1
func.func @result_dims(%m: memref<?xf32>, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %0 = memref.expand_shape %m [[0, 1]] output_shape [%n, 2] : memref<?xf32> into memref<?x2xf32>
  %1 = memref.assume_alignment %0, 4 : memref<?x2xf32>
  %size = memref.dim %1, %c0 : memref<?x2xf32>
  return %size : index
}

// The strides that a cast forgets reach the reshapes.
// CHECK-LABEL: func @reshapes_of_strided_cast(
// CHECK:         memref.collapse_shape %arg0 {{.*}} into memref<12xf32, strided<[2], offset: 5>>
// CHECK:         memref.expand_shape %arg1 {{.*}} into memref<3x4xf32, strided<[8, 2], offset: 5>>
func.func @reshapes_of_strided_cast(%m: memref<3x4xf32, strided<[8, 2], offset: 5>>, %v: memref<12xf32, strided<[2], offset: 5>>)
    -> (memref<12xf32, strided<[?], offset: ?>>, memref<3x4xf32, strided<[?, ?], offset: ?>>) {
  %a = memref.cast %m : memref<3x4xf32, strided<[8, 2], offset: 5>> to memref<3x4xf32, strided<[?, ?], offset: ?>>
  %b = memref.cast %v : memref<12xf32, strided<[2], offset: 5>> to memref<12xf32, strided<[?], offset: ?>>
  %flat = memref.collapse_shape %a [[0, 1]] : memref<3x4xf32, strided<[?, ?], offset: ?>> into memref<12xf32, strided<[?], offset: ?>>
  %wide = memref.expand_shape %b [[0, 1]] output_shape [3, 4] : memref<12xf32, strided<[?], offset: ?>> into memref<3x4xf32, strided<[?, ?], offset: ?>>
  return %flat, %wide : memref<12xf32, strided<[?], offset: ?>>, memref<3x4xf32, strided<[?, ?], offset: ?>>
}
