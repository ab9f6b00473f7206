// RUN: tensoropt %s | FileCheck %s
// RUN: tensoropt %s --mlir-print-op-generic | tensoropt - | FileCheck %s

// CHECK-LABEL: @pack_and_unpack
// CHECK-NEXT: %pack = linalg.pack %arg0 padding_value(%arg2 : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [%arg3, 4] into %arg1 {tag} : tensor<7x?xf32> -> tensor<?x2x?x4xf32>
// CHECK-NEXT: %unpack = linalg.unpack %pack outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [%arg3, 4] into %arg0 : tensor<?x2x?x4xf32> -> tensor<7x?xf32>
// CHECK-NEXT: %pack_0 = linalg.pack %arg0 inner_dims_pos = [] inner_tiles = [] into %unpack : tensor<7x?xf32> -> tensor<7x?xf32>
func.func @pack_and_unpack(%x: tensor<7x?xf32>, %d: tensor<?x2x?x4xf32>, %v: f32, %t: index) {
  %p = linalg.pack %x padding_value(%v : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [%t, 4] into %d {tag} : tensor<7x?xf32> -> tensor<?x2x?x4xf32>
  %u = linalg.unpack %p outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [%t, 4] into %x : tensor<?x2x?x4xf32> -> tensor<7x?xf32>
  %q = linalg.pack %x outer_dims_perm = [] inner_dims_pos = [] inner_tiles = [] into %u : tensor<7x?xf32> -> tensor<7x?xf32>
  return
}

// CHECK-LABEL: @softmax
// CHECK-NEXT: %0 = linalg.softmax {tag} dimension(1) ins(%arg0 : tensor<2x?xf32>) outs(%arg0 : tensor<2x?xf32>) -> tensor<2x?xf32>
// CHECK-NEXT: linalg.softmax dimension(0) ins(%arg1 : memref<4xf32>) outs(%arg1 : memref<4xf32>){{$}}
func.func @softmax(%x: tensor<2x?xf32>, %m: memref<4xf32>) {
  %s = linalg.softmax {tag} dimension(1) ins(%x : tensor<2x?xf32>) outs(%x : tensor<2x?xf32>) -> tensor<2x?xf32>
  linalg.softmax dimension(0) ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  return
}

!filter = tensor<6x1x7x8xf32>
!tiles = tensor<4x4x3x2x1x7xf32>

// CHECK-LABEL: @winograd
// CHECK-NEXT: linalg.winograd_filter_transform fmr(F_2_5) ins(%arg0 : tensor<8x5x1x7xf32>) outs(%arg1 : tensor<6x1x7x8xf32>) -> tensor<6x1x7x8xf32>
// CHECK-NEXT: linalg.winograd_input_transform fmr(F_2_3) ins(%arg2 : tensor<1x8x6x7xf32>)
// CHECK-NEXT: linalg.winograd_output_transform fmr(F_2_3) ins(%1 : tensor<4x4x3x2x1x7xf32>)
func.func @winograd(%f: tensor<8x5x1x7xf32>, %g: !filter, %x: tensor<1x8x6x7xf32>, %t: !tiles, %y: tensor<1x6x4x7xf32>) {
  %a = linalg.winograd_filter_transform fmr(F_2_5) ins(%f : tensor<8x5x1x7xf32>) outs(%g : !filter) -> !filter
  %b = linalg.winograd_input_transform fmr("F_2_3") ins(%x : tensor<1x8x6x7xf32>) outs(%t : !tiles) -> !tiles
  %c = linalg.winograd_output_transform fmr(F_2_3) ins(%b : !tiles) outs(%y : tensor<1x6x4x7xf32>) -> tensor<1x6x4x7xf32>
  return
}
