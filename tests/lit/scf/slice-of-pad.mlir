// RUN: tensoropt %s --test-linalg-transform-patterns=test-swap-subtensor-padtensor --canonicalize | FileCheck %s

// CHECK-LABEL: @static_windows
// CHECK-NEXT: tensor.extract_slice %arg0[0] [2] [1]
// CHECK-NEXT: tensor.pad %extracted_slice low[1] high[0]
// CHECK: tensor.generate
// CHECK-NOT: tensor.pad
func.func @static_windows(%x: tensor<4xi32>, %v: i32) -> (tensor<3xi32>, tensor<i32>) {
  %p = tensor.pad %x low[2] high[3] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<4xi32> to tensor<9xi32>
  %across = tensor.extract_slice %p[1] [3] [1] : tensor<9xi32> to tensor<3xi32>
  %beyond = tensor.extract_slice %p[7] [1] [1] : tensor<9xi32> to tensor<i32>
  return %across, %beyond : tensor<3xi32>, tensor<i32>
}

// CHECK-LABEL: @window_may_miss_the_source
// CHECK: %[[MISSES:.*]] = arith.cmpi eq, %[[SIZE:.*]], %c0
// CHECK: scf.if %[[MISSES]]
// CHECK-NEXT: tensor.generate %arg3
// CHECK: } else {
// CHECK-NEXT: tensor.extract_slice %arg0[%{{.*}}] [%[[SIZE]]] [1]
func.func @window_may_miss_the_source(%x: tensor<?xi32>, %v: i32, %at: index, %n: index) -> tensor<?xi32> {
  %p = tensor.pad %x low[2] high[3] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<?xi32> to tensor<?xi32>
  %part = tensor.extract_slice %p[%at] [%n] [1] : tensor<?xi32> to tensor<?xi32>
  return %part : tensor<?xi32>
}

// CHECK-LABEL: @stride_or_varying_padding
// CHECK-COUNT-2: tensor.extract_slice %padded
func.func @stride_or_varying_padding(%x: tensor<4xindex>, %v: index) -> (tensor<3xindex>, tensor<3xindex>) {
  %p = tensor.pad %x low[2] high[3] {
  ^bb0(%i: index):
    tensor.yield %v : index
  } : tensor<4xindex> to tensor<9xindex>
  %varying = tensor.pad %x low[2] high[3] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<4xindex> to tensor<9xindex>
  %a = tensor.extract_slice %p[1] [3] [2] : tensor<9xindex> to tensor<3xindex>
  %b = tensor.extract_slice %varying[1] [3] [1] : tensor<9xindex> to tensor<3xindex>
  return %a, %b : tensor<3xindex>, tensor<3xindex>
}

// The new pad is followed by a slice that drops the unit dim. mlir-opt swaps those too, without end.
// CHECK-LABEL: @pad_adds_nothing
// CHECK: tensor.extract_slice %arg0[2, 0] [1, %arg2] [1, 1]
// CHECK-NEXT: tensor.pad %extracted_slice nofold
func.func @pad_adds_nothing(%x: tensor<4x?xi32>, %v: i32, %n: index) -> tensor<?xi32> {
  %p = tensor.pad %x nofold low[0, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : i32
  } : tensor<4x?xi32> to tensor<4x?xi32>
  %row = tensor.extract_slice %p[2, 0] [1, %n] [1, 1] : tensor<4x?xi32> to tensor<?xi32>
  return %row : tensor<?xi32>
}
