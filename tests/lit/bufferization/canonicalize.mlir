// RUN: tensoropt %s --canonicalize --mlir-print-local-scope | FileCheck %s
// RUN: tensoropt %s --canonicalize --explain-missed 2>&1 | FileCheck %s --check-prefix=MISSED

// CHECK-LABEL: func @constant_size(
// CHECK-NEXT:    %0 = bufferization.alloc_tensor(%arg0) {memory_space = 1 : i64} : tensor<5x?xf32>
// CHECK-NEXT:    tensor.cast %0
func.func @constant_size(%n: index) -> tensor<?x?xf32> {
  %c5 = arith.constant 5 : index
  %0 = bufferization.alloc_tensor(%c5, %n) {memory_space = 1} : tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// CHECK-LABEL: func @negative_size(
// CHECK-NEXT:    arith.constant
// CHECK-NEXT:    bufferization.alloc_tensor(%c-5) : tensor<?xf32>
func.func @negative_size() -> tensor<?xf32> {
  %c = arith.constant -5 : index
  %0 = bufferization.alloc_tensor(%c) : tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @dim_of_alloc(
// CHECK-NEXT:    bufferization.alloc_tensor
// CHECK-NEXT:    return %arg1
func.func @dim_of_alloc(%n: index, %m: index) -> index {
  %c2 = arith.constant 2 : index
  %0 = bufferization.alloc_tensor(%n, %m) : tensor<?x4x?xf32>
  %1 = tensor.dim %0, %c2 : tensor<?x4x?xf32>
  return %1 : index
}

// CHECK-LABEL: func @dim_of_copy(
// CHECK-NEXT:    arith.constant
// CHECK-NEXT:    bufferization.alloc_tensor
// CHECK-NEXT:    tensor.dim %arg0, %c0
func.func @dim_of_copy(%t: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %0 = bufferization.alloc_tensor() copy(%t) : tensor<?xf32>
  %1 = tensor.dim %0, %c0 : tensor<?xf32>
  return %1 : index
}

// CHECK-LABEL: func @unknown_dim(
// CHECK-NEXT:    bufferization.alloc_tensor
// CHECK-NEXT:    tensor.dim %0, %arg0
func.func @unknown_dim(%n: index) -> index {
  %0 = bufferization.alloc_tensor(%n) : tensor<?xf32>
  %1 = tensor.dim %0, %n : tensor<?xf32>
  return %1 : index
}

// CHECK-LABEL: func @tensor_round_trip(
// CHECK-NEXT:    return %arg0
func.func @tensor_round_trip(%t: tensor<?xf32>) -> tensor<?xf32> {
  %0 = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32>
  %1 = bufferization.to_tensor %0 : memref<?xf32> to tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: func @write_in_between(
// CHECK-NEXT:    bufferization.to_buffer
// CHECK-NEXT:    bufferization.materialize_in_destination
// CHECK-NEXT:    %1 = bufferization.to_tensor %0
// CHECK-NEXT:    return %1
func.func @write_in_between(%t: tensor<?xf32>, %u: tensor<?xf32>) -> tensor<?xf32> {
  %0 = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32>
  bufferization.materialize_in_destination %u in writable %0 : (tensor<?xf32>, memref<?xf32>) -> ()
  %1 = bufferization.to_tensor %0 : memref<?xf32> to tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: func @buffer_round_trip(
// CHECK-NEXT:    return %arg0
func.func @buffer_round_trip(%m: memref<?xf32>) -> memref<?xf32> {
  %0 = bufferization.to_tensor %m : memref<?xf32> to tensor<?xf32>
  %1 = bufferization.to_buffer %0 : tensor<?xf32> to memref<?xf32>
  return %1 : memref<?xf32>
}

// CHECK-LABEL: func @other_layout(
// CHECK:         memref.copy %arg0, %alloc
func.func @other_layout(%m: memref<?xf32, strided<[2]>>) -> memref<?xf32> {
  %0 = bufferization.to_tensor %m : memref<?xf32, strided<[2]>> to tensor<?xf32>
  %1 = bufferization.to_buffer %0 : tensor<?xf32> to memref<?xf32>
  return %1 : memref<?xf32>
}

// CHECK-LABEL: func @unused_copy_into_tensor(
// CHECK-NEXT:    return %arg0
func.func @unused_copy_into_tensor(%t: tensor<?xf32>) -> tensor<?xf32> {
  %0 = bufferization.materialize_in_destination %t in %t : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %t : tensor<?xf32>
}

// CHECK-LABEL: @round_trip_to_another_encoding(
//       CHECK:   %[[T:.*]] = bufferization.to_tensor
//       CHECK:   return %[[T]]
//      MISSED: to_tensor_of_to_buffer did not fire: the two tensor types differ
func.func @round_trip_to_another_encoding(%t: tensor<4xf32, "a">) -> tensor<4xf32> {
  %0 = bufferization.to_buffer %t : tensor<4xf32, "a"> to memref<4xf32>
  %1 = bufferization.to_tensor %0 : memref<4xf32> to tensor<4xf32>
  return %1 : tensor<4xf32>
}
