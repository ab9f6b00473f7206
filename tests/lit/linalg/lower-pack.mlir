// RUN: tensoropt %s --linalg-decompose-pack --linalg-decompose-unpack | FileCheck %s
// RUN: tensoropt %s --linalg-lower-pack-and-unpack | FileCheck %s --check-prefix=LOWER

// CHECK-LABEL: @one_transposed_tile
// CHECK: %padded = tensor.pad %arg0 low[0, 0, 0] high[0, 1, 0]
// CHECK: linalg.transpose ins(%padded : tensor<?x4x2xi32>) {{.*}} permutation = [0, 2, 1]
// CHECK-NEXT: tensor.insert_slice %transposed into %arg2[0, 0, 0, 0, 0] [%dim, 1, 1, 2, 4]
// LOWER-LABEL: @one_transposed_tile
// LOWER: tensor.expand_shape %padded {{\[}}[0], [1, 2], [3, 4]]
// LOWER-NEXT: linalg.transpose {{.*}} permutation = [0, 1, 3, 4, 2]
func.func @one_transposed_tile(%x: tensor<?x3x2xi32>, %v: i32, %dest: tensor<?x1x1x2x4xi32>) -> tensor<?x1x1x2x4xi32> {
  %p = linalg.pack %x padding_value(%v : i32) inner_dims_pos = [2, 1] inner_tiles = [2, 4] into %dest : tensor<?x3x2xi32> -> tensor<?x1x1x2x4xi32>
  return %p : tensor<?x1x1x2x4xi32>
}

// LOWER-LABEL: @only_pads_and_trims
// LOWER-NEXT: tensor.pad %arg0 low[0] high[1]
// LOWER: tensor.insert_slice %padded into %arg2[0, 0] [1, 4] [1, 1]
// LOWER-NEXT: tensor.extract_slice %arg2[0, 0] [1, 3] [1, 1]
func.func @only_pads_and_trims(%x: tensor<3xi32>, %v: i32, %y: tensor<1x4xi32>) -> (tensor<1x4xi32>, tensor<3xi32>) {
  %p = linalg.pack %x padding_value(%v : i32) inner_dims_pos = [0] inner_tiles = [4] into %y : tensor<3xi32> -> tensor<1x4xi32>
  %u = linalg.unpack %y inner_dims_pos = [0] inner_tiles = [4] into %x : tensor<1x4xi32> -> tensor<3xi32>
  return %p, %u : tensor<1x4xi32>, tensor<3xi32>
}

// The tiled dim's outer one is the second. mlir-opt looks for it in first place.
// CHECK-LABEL: @unpack_with_permuted_outer_dims
// CHECK-NEXT: tensor.extract_slice %arg0[0, 0, 0] [5, 1, 4] [1, 1, 1] : tensor<5x1x4xi32> to tensor<5x4xi32>
// CHECK: linalg.transpose {{.*}} permutation = [1, 0]
// CHECK-NEXT: tensor.extract_slice %transposed[0, 0] [3, 5] [1, 1]
// LOWER-LABEL: @unpack_with_permuted_outer_dims
// LOWER: linalg.transpose {{.*}} permutation = [1, 2, 0]
// LOWER-NEXT: tensor.collapse_shape %transposed {{\[}}[0, 1], [2]]
// LOWER-NEXT: tensor.extract_slice %collapsed[0, 0] [3, 5] [1, 1]
// LOWER-NEXT: linalg.copy
func.func @unpack_with_permuted_outer_dims(%x: tensor<5x1x4xi32>, %dest: tensor<3x5xi32>) -> tensor<3x5xi32> {
  %u = linalg.unpack %x outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [4] into %dest : tensor<5x1x4xi32> -> tensor<3x5xi32>
  return %u : tensor<3x5xi32>
}

// CHECK-LABEL: @several_tiles
// CHECK: linalg.pack
// LOWER-LABEL: @several_tiles
// LOWER: tensor.expand_shape {{.*}} : tensor<?xi32> into tensor<?x?xi32>
// LOWER-NOT: linalg.pack
func.func @several_tiles(%x: tensor<?xi32>, %n: index, %dest: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %p = linalg.pack %x inner_dims_pos = [0] inner_tiles = [%n] into %dest : tensor<?xi32> -> tensor<?x?xi32>
  return %p : tensor<?x?xi32>
}

// CHECK-LABEL: @untiled_dims_are_permuted
// CHECK-NEXT: linalg.pack
func.func @untiled_dims_are_permuted(%x: tensor<2x3x4xi32>, %dest: tensor<3x2x1x4xi32>) -> tensor<3x2x1x4xi32> {
  %p = linalg.pack %x outer_dims_perm = [1, 0, 2] inner_dims_pos = [2] inner_tiles = [4] into %dest : tensor<2x3x4xi32> -> tensor<3x2x1x4xi32>
  return %p : tensor<3x2x1x4xi32>
}

// CHECK-LABEL: @element_type_changes
// CHECK-NEXT: linalg.unpack
// LOWER-LABEL: @element_type_changes
// LOWER-NEXT: linalg.unpack
func.func @element_type_changes(%x: tensor<1x4xi32>, %dest: tensor<4xf32>) -> tensor<4xf32> {
  %u = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [4] into %dest : tensor<1x4xi32> -> tensor<4xf32>
  return %u : tensor<4xf32>
}
