// RUN: tensoropt %s --cse | FileCheck %s

// CHECK-LABEL: func @reads_merge_up_to_a_write(
// CHECK-NEXT:    %0 = vector.load
// CHECK-NEXT:    %1 = vector.transfer_read %arg1
// CHECK-NEXT:    vector.mask %arg4 { vector.transfer_write %0, %arg0
// CHECK-NEXT:    %2 = vector.load
// CHECK-NEXT:    vector.print %2
// CHECK-NEXT:    vector.print %0
// CHECK-NEXT:    return %1, %1
func.func @reads_merge_up_to_a_write(%b: memref<8xf32>, %t: tensor<8xf32>, %i: index, %s: f32, %m: vector<4xi1>)
    -> (vector<4xf32>, vector<4xf32>) {
  %first = vector.load %b[%i] : memref<8xf32>, vector<4xf32>
  %again = vector.load %b[%i] : memref<8xf32>, vector<4xf32>
  %unused = vector.transfer_read %b[%i], %s : memref<8xf32>, vector<4xf32>
  %before = vector.transfer_read %t[%i], %s : tensor<8xf32>, vector<4xf32>
  vector.mask %m { vector.transfer_write %again, %b[%i] : vector<4xf32>, memref<8xf32> } : vector<4xi1>
  %after = vector.transfer_read %t[%i], %s : tensor<8xf32>, vector<4xf32>
  %later = vector.load %b[%i] : memref<8xf32>, vector<4xf32>
  vector.print %later : vector<4xf32>
  vector.print %first : vector<4xf32>
  return %before, %after : vector<4xf32>, vector<4xf32>
}
