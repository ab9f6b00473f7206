// RUN: tensoropt %s --decompose-concat | FileCheck %s

// CHECK-LABEL: func @static_inputs_follow_each_other
// CHECK-NEXT:    %[[EMPTY:.*]] = tensor.empty() : tensor<2x7xi32>
// CHECK-NEXT:    %[[A:.*]] = tensor.insert_slice %arg0 into %[[EMPTY]][0, 0] [2, 3] [1, 1]
// CHECK-NEXT:    %[[B:.*]] = tensor.insert_slice %arg1 into %[[A]][0, 3] [2, 1] [1, 1]
// CHECK-NEXT:    %[[C:.*]] = tensor.insert_slice %arg0 into %[[B]][0, 4] [2, 3] [1, 1]
// CHECK-NEXT:    return %[[C]]
func.func @static_inputs_follow_each_other(%x: tensor<2x3xi32>, %y: tensor<2x1xi32>) -> tensor<2x7xi32> {
  %0 = tensor.concat dim(1) %x, %y, %x : (tensor<2x3xi32>, tensor<2x1xi32>, tensor<2x3xi32>) -> tensor<2x7xi32>
  return %0 : tensor<2x7xi32>
}

// CHECK-LABEL: func @dynamic_inputs_give_the_sizes
// CHECK:         %[[ROWS:.*]] = tensor.dim %arg0, %c0
// CHECK:         %[[COLUMNS:.*]] = tensor.dim %arg0, %c1
// CHECK:         %[[TOTAL:.*]] = affine.apply #{{.*}}()[%[[ROWS]]]
// CHECK:         tensor.empty(%[[TOTAL]], %[[COLUMNS]])
// CHECK:         tensor.insert_slice %arg1 into %{{.*}}[%[[ROWS]], 0] [2, 3] [1, 1]
// CHECK:         tensor.cast %{{.*}} : tensor<?x?xi32> to tensor<?x3xi32>
func.func @dynamic_inputs_give_the_sizes(%x: tensor<?x?xi32>, %y: tensor<2x3xi32>) -> tensor<?x3xi32> {
  %0 = tensor.concat dim(0) %x, %y : (tensor<?x?xi32>, tensor<2x3xi32>) -> tensor<?x3xi32>
  return %0 : tensor<?x3xi32>
}

// The sizes add up to 5, so this cannot run. mlir-opt casts between the two static types.
// CHECK-LABEL: func @constant_sizes_contradict_the_result
// CHECK:         tensor.cast %{{.*}} : tensor<5xi32> to tensor<?xi32>
func.func @constant_sizes_contradict_the_result(%x: tensor<?xi32>, %y: tensor<2xi32>) -> tensor<4xi32> {
  %c3 = arith.constant 3 : index
  %part = tensor.extract_slice %x[0] [%c3] [1] : tensor<?xi32> to tensor<?xi32>
  %0 = tensor.concat dim(0) %part, %y : (tensor<?xi32>, tensor<2xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}
