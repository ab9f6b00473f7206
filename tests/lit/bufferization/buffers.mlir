// RUN: tensoropt %s --canonicalize | FileCheck %s

!any = memref<?xf32, strided<[?], offset: ?>>

// CHECK-LABEL: func @dims_and_loads(
// CHECK:         %dim = memref.dim %arg0, %c0
// CHECK-NEXT:    %dim_0 = tensor.dim %arg1, %c0
// CHECK-NEXT:    %extracted = tensor.extract %arg1[%c0]
func.func @dims_and_loads(%m: memref<?xf32>, %x: tensor<?xf32>) -> (index, index, f32) {
  %c0 = arith.constant 0 : index
  %t = bufferization.to_tensor %m : memref<?xf32> to tensor<?xf32>
  %b = bufferization.to_buffer %x : tensor<?xf32> to memref<?xf32>
  %0 = tensor.dim %t, %c0 : tensor<?xf32>
  %1 = memref.dim %b, %c0 : memref<?xf32>
  %2 = memref.load %b[%c0] : memref<?xf32>
  return %0, %1, %2 : index, index, f32
}

// CHECK-LABEL: func @load_after_store_to_buffer(
// CHECK:         memref.load
func.func @load_after_store_to_buffer(%x: tensor<4xf32>, %y: f32, %i: index) -> f32 {
  %b = bufferization.to_buffer %x : tensor<4xf32> to memref<4xf32>
  %tail = memref.subview %b[2] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1], offset: 2>>
  memref.store %y, %tail[%i] : memref<2xf32, strided<[1], offset: 2>>
  %0 = memref.load %b[%i] : memref<4xf32>
  return %0 : f32
}

// CHECK-LABEL: func @buffer_of_cast(
// CHECK-NEXT:    bufferization.to_buffer %arg0 read_only : tensor<4xf32> to memref<4xf32, 1>
// CHECK-NEXT:    memref.cast
// CHECK-NEXT:    tensor.cast %arg1
func.func @buffer_of_cast(%x: tensor<4xf32>, %y: tensor<*xf32>) -> (memref<?xf32, 1>, memref<?xf32>) {
  %0 = tensor.cast %x : tensor<4xf32> to tensor<?xf32>
  %1 = bufferization.to_buffer %0 read_only : tensor<?xf32> to memref<?xf32, 1>
  %2 = tensor.cast %y : tensor<*xf32> to tensor<?xf32>
  %3 = bufferization.to_buffer %2 : tensor<?xf32> to memref<?xf32>
  return %1, %3 : memref<?xf32, 1>, memref<?xf32>
}

// CHECK-LABEL: func @other_layouts(
// CHECK:         %cast = memref.cast %arg0
// CHECK:         %alloc = memref.alloc(%dim) : memref<?xf32>
// CHECK-NEXT:    memref.copy %arg1, %alloc
// CHECK-NEXT:    bufferization.to_buffer
func.func @other_layouts(%m: memref<?xf32>, %any: !any) -> (!any, memref<?xf32>, memref<?xf32, strided<[?]>>) {
  %0 = bufferization.to_tensor %m : memref<?xf32> to tensor<?xf32>
  %1 = bufferization.to_buffer %0 : tensor<?xf32> to !any
  %2 = bufferization.to_tensor %any : !any to tensor<?xf32>
  %3 = bufferization.to_buffer %2 : tensor<?xf32> to memref<?xf32>
  %4 = bufferization.to_buffer %2 : tensor<?xf32> to memref<?xf32, strided<[?]>>
  return %1, %3, %4 : !any, memref<?xf32>, memref<?xf32, strided<[?]>>
}

// CHECK-LABEL: func @clone_that_is_freed(
// CHECK-NEXT:    %0 = memref.load %arg0[%arg1]
// CHECK-NEXT:    return %0
func.func @clone_that_is_freed(%m: memref<4xf32>, %i: index) -> f32 {
  %any = memref.cast %m : memref<4xf32> to memref<?xf32>
  %unused = bufferization.clone %m : memref<4xf32> to memref<4xf32>
  %c = bufferization.clone %any : memref<?xf32> to memref<?xf32>
  %0 = memref.load %c[%i] : memref<?xf32>
  memref.dealloc %c : memref<?xf32>
  return %0 : f32
}

// CHECK-LABEL: func @clone_to_another_layout(
// CHECK-NEXT:    bufferization.clone
func.func @clone_to_another_layout(%m: !any) -> tensor<?xf32> {
  %c = bufferization.clone %m : !any to memref<?xf32>
  %0 = bufferization.to_tensor %c : memref<?xf32> to tensor<?xf32>
  memref.dealloc %c : memref<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @clone_outlives_its_source(
// CHECK-NEXT:    bufferization.clone
func.func @clone_outlives_its_source(%m: memref<f32>) -> f32 {
  %c = bufferization.clone %m : memref<f32> to memref<f32>
  memref.dealloc %m : memref<f32>
  %0 = memref.load %c[] : memref<f32>
  memref.dealloc %c : memref<f32>
  return %0 : f32
}

// CHECK-LABEL: func @source_freed_in_a_branch(
// CHECK-NEXT:    bufferization.clone
func.func @source_freed_in_a_branch(%m: memref<f32>, %free: i1) -> f32 {
  %c = bufferization.clone %m : memref<f32> to memref<f32>
  scf.if %free {
    memref.dealloc %m : memref<f32>
  }
  %0 = memref.load %c[] : memref<f32>
  memref.dealloc %c : memref<f32>
  return %0 : f32
}

// CHECK-LABEL: func @repeated_operands(
// CHECK-NEXT:    %0 = arith.ori %arg2, %arg3
// CHECK-NEXT:    %1 = bufferization.dealloc (%arg0 : memref<f32>) if (%0) retain (%arg1 : memref<f32>)
// CHECK-NEXT:    return %1, %1
func.func @repeated_operands(%m: memref<f32>, %n: memref<f32>, %a: i1, %b: i1) -> (i1, i1) {
  %0:2 = bufferization.dealloc (%m, %m : memref<f32>, memref<f32>) if (%a, %b) retain (%n, %n : memref<f32>, memref<f32>)
  return %0#0, %0#1 : i1, i1
}

// CHECK-LABEL: func @nothing_to_free(
// CHECK-NEXT:    arith.constant false
// CHECK-NEXT:    return %false
func.func @nothing_to_free(%m: memref<f32>, %a: i1) -> i1 {
  %false = arith.constant false
  %new = memref.alloc() : memref<2xf32>
  %base:4 = memref.extract_strided_metadata %new : memref<2xf32> -> memref<f32>, index, index, index
  %0 = bufferization.dealloc (%m, %base#0 : memref<f32>, memref<f32>) if (%false, %a) retain (%m : memref<f32>)
  return %0 : i1
}
