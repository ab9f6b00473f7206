// RUN: tensoropt %s | FileCheck %s
// RUN: tensoropt %s --mlir-print-op-generic | tensoropt | FileCheck %s

// CHECK-LABEL: func @ops
// CHECK-NEXT:    %0 = bufferization.alloc_tensor(%arg0) size_hint=%arg0 {memory_space = 1 : i64, tag} : tensor<?xf32>
// CHECK-NEXT:    %1 = bufferization.alloc_tensor() copy(%0) : tensor<?xf32>
// CHECK-NEXT:    %2 = bufferization.to_buffer %1 read_only : tensor<?xf32> to memref<?xf32>
// CHECK-NEXT:    %3 = bufferization.to_tensor %2 restrict writable : memref<?xf32> to tensor<?xf32>
// CHECK-NEXT:    %4 = bufferization.materialize_in_destination %3 in %0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
// CHECK-NEXT:    bufferization.materialize_in_destination %4 in restrict writable %arg1 : (tensor<?xf32>, memref<4xf32>) -> ()
func.func @ops(%n: index, %m: memref<4xf32>) {
  %0 = bufferization.alloc_tensor(%n) size_hint = %n {tag, memory_space = 1} : tensor<?xf32>
  %1 = bufferization.alloc_tensor() copy(%0) : tensor<?xf32>
  %2 = bufferization.to_buffer %1 read_only : tensor<?xf32> to memref<?xf32>
  %3 = bufferization.to_tensor %2 restrict writable : memref<?xf32> to tensor<?xf32>
  %4 = bufferization.materialize_in_destination %3 in %0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  bufferization.materialize_in_destination %4 in restrict writable %m : (tensor<?xf32>, memref<4xf32>) -> ()
  return
}
