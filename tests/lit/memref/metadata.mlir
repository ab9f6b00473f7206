// RUN: tensoropt %s --canonicalize | FileCheck %s

!any = memref<?xf32, strided<[?], offset: ?>>

// CHECK-LABEL: func @sizes(
// CHECK:         %dim = memref.dim %arg0, %c1 : memref<4x?xf32>
// CHECK-NEXT:    return %c2, %c4, %dim, %arg1, %arg1
func.func @sizes(%m: memref<4x?xf32>, %n: index) -> (index, index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %any = memref.cast %m : memref<4x?xf32> to memref<?x?xf32>
  %new = memref.alloc(%n) : memref<2x?xf32>
  %row = memref.subview %m[0, 0] [1, %n] [1, 1] : memref<4x?xf32> to memref<?xf32, strided<[1]>>
  %0 = memref.rank %any : memref<?x?xf32>
  %1 = memref.dim %any, %c0 : memref<?x?xf32>
  %2 = memref.dim %any, %c1 : memref<?x?xf32>
  %3 = memref.dim %new, %c1 : memref<2x?xf32>
  %4 = memref.dim %row, %c0 : memref<?xf32, strided<[1]>>
  return %0, %1, %2, %3, %4 : index, index, index, index, index
}

// CHECK-LABEL: func @size_is_read_before_the_store(
// CHECK:         %0 = memref.load %arg1[%c1]
// CHECK-NEXT:    %1 = arith.index_cast %0
// CHECK-NEXT:    memref.store
func.func @size_is_read_before_the_store(%m: memref<?xf32>, %shape: memref<2xi32>, %x: i32) -> index {
  %c1 = arith.constant 1 : index
  %r = memref.reshape %m(%shape) : (memref<?xf32>, memref<2xi32>) -> memref<?x?xf32>
  memref.store %x, %shape[%c1] : memref<2xi32>
  %n = memref.dim %r, %c1 : memref<?x?xf32>
  return %n : index
}

// CHECK-LABEL: func @dim_index_comes_later(
// CHECK:         memref.dim %reshape
func.func @dim_index_comes_later(%m: memref<?xf32>, %shape: memref<2xindex>, %i: index) -> index {
  %r = memref.reshape %m(%shape) : (memref<?xf32>, memref<2xindex>) -> memref<?x?xf32>
  %j = arith.muli %i, %i : index
  %n = memref.dim %r, %j : memref<?x?xf32>
  return %n : index
}

// CHECK-LABEL: func @dim_index_is_guarded(
// CHECK:         scf.if
// CHECK-NEXT:      memref.dim %reshape
func.func @dim_index_is_guarded(%m: memref<?xf32>, %shape: memref<2xindex>, %i: index, %c: i1, %out: memref<index>) {
  %r = memref.reshape %m(%shape) : (memref<?xf32>, memref<2xindex>) -> memref<?x?xf32>
  scf.if %c {
    %n = memref.dim %r, %i : memref<?x?xf32>
    memref.store %n, %out[] : memref<index>
  }
  return
}

// CHECK-LABEL: func @metadata_of_cast(
// CHECK:         memref.extract_strided_metadata %arg0
// CHECK-NEXT:    return %c3, %sizes, %c2
func.func @metadata_of_cast(%m: memref<?xf32, strided<[2], offset: 3>>) -> (index, index, index) {
  %any = memref.cast %m : memref<?xf32, strided<[2], offset: 3>> to !any
  %base, %offset, %size, %stride = memref.extract_strided_metadata %any : !any -> memref<f32>, index, index, index
  return %offset, %size, %stride : index, index, index
}

// CHECK-LABEL: func @rebuilt_from_metadata(
// CHECK:         %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [%offset], sizes: [1]
// CHECK:         return %arg0, %reinterpret_cast
func.func @rebuilt_from_metadata(%m: !any) -> (!any, !any) {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m : !any -> memref<f32>, index, index, index
  %0 = memref.reinterpret_cast %base to offset: [%offset], sizes: [%size], strides: [%stride] : memref<f32> to !any
  %1 = memref.reinterpret_cast %base to offset: [%offset], sizes: [1], strides: [%stride] : memref<f32> to !any
  return %0, %1 : !any, !any
}

// CHECK-LABEL: func @reinterpreted_subviews(
// CHECK-NEXT:    %subview = memref.subview %arg0[2]
// CHECK-NEXT:    memref.reinterpret_cast %subview
// CHECK-NEXT:    return %arg0,
func.func @reinterpreted_subviews(%m: memref<8xf32>) -> (memref<8xf32>, memref<8xf32>) {
  %head = memref.subview %m[0] [2] [1] : memref<8xf32> to memref<2xf32, strided<[1]>>
  %tail = memref.subview %m[2] [6] [1] : memref<8xf32> to memref<6xf32, strided<[1], offset: 2>>
  %0 = memref.reinterpret_cast %head to offset: [0], sizes: [8], strides: [1] : memref<2xf32, strided<[1]>> to memref<8xf32>
  %1 = memref.reinterpret_cast %tail to offset: [0], sizes: [8], strides: [1] : memref<6xf32, strided<[1], offset: 2>> to memref<8xf32>
  return %0, %1 : memref<8xf32>, memref<8xf32>
}

// CHECK-LABEL: func @same_type_with_another_stride(
// CHECK-NEXT:    memref.reinterpret_cast
func.func @same_type_with_another_stride(%m: memref<2xf32, strided<[?]>>) -> memref<2xf32, strided<[?]>> {
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [2], strides: [0] : memref<2xf32, strided<[?]>> to memref<2xf32, strided<[?]>>
  return %0 : memref<2xf32, strided<[?]>>
}

// CHECK-LABEL: func @reinterpret_with_constants(
// CHECK:         offset: [2], sizes: [2], strides: [-1] : memref<4xf32> to memref<2xf32, strided<[-1], offset: 2>>
// CHECK:         offset: [0], sizes: [%c-1], strides: [1]
func.func @reinterpret_with_constants(%m: memref<4xf32>) -> (!any, memref<?xf32>) {
  %back = arith.constant -1 : index
  %c2 = arith.constant 2 : index
  %0 = memref.reinterpret_cast %m to offset: [%c2], sizes: [%c2], strides: [%back] : memref<4xf32> to !any
  %1 = memref.reinterpret_cast %m to offset: [0], sizes: [%back], strides: [1] : memref<4xf32> to memref<?xf32>
  return %0, %1 : !any, memref<?xf32>
}
