// RUN: tensoropt %s --test-linalg-transform-patterns=test-simplify-pack-unpack-patterns --mlir-print-local-scope | FileCheck %s
// RUN: tensoropt %s --test-linalg-transform-patterns=test-simplify-pack-unpack-patterns --explain-missed 2>&1 | FileCheck %s --check-prefix=MISSED

// CHECK-LABEL: @last_dim_splits
// CHECK: tensor.expand_shape %arg0 {{\[}}[0], [1, 2]] output_shape [%dim, 3, 2]
func.func @last_dim_splits(%x: tensor<?x6xi32>, %dest: tensor<?x3x2xi32>) -> tensor<?x3x2xi32> {
  %p = linalg.pack %x inner_dims_pos = [1] inner_tiles = [2] into %dest : tensor<?x6xi32> -> tensor<?x3x2xi32>
  return %p : tensor<?x3x2xi32>
}

// CHECK-LABEL: @packs_that_are_no_reshapes
// CHECK-COUNT-3: linalg.pack
// MISSED: pack_as_expand did not fire: it has a padding value
// MISSED: pack_as_expand did not fire: it may change the order of the elements
// MISSED: pack_as_expand did not fire: the shapes do not show how their dims pair up
func.func @packs_that_are_no_reshapes(%x: tensor<2x4xi32>, %y: tensor<?xi32>, %v: i32, %n: index, %d0: tensor<2x2x3xi32>, %d1: tensor<1x4x2xi32>, %d2: tensor<?x?xi32>)
    -> (tensor<2x2x3xi32>, tensor<1x4x2xi32>, tensor<?x?xi32>) {
  %padded = linalg.pack %x padding_value(%v : i32) inner_dims_pos = [1] inner_tiles = [3] into %d0 : tensor<2x4xi32> -> tensor<2x2x3xi32>
  %columns = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %d1 : tensor<2x4xi32> -> tensor<1x4x2xi32>
  %open = linalg.pack %y inner_dims_pos = [0] inner_tiles = [%n] into %d2 : tensor<?xi32> -> tensor<?x?xi32>
  return %padded, %columns, %open : tensor<2x2x3xi32>, tensor<1x4x2xi32>, tensor<?x?xi32>
}

// Only the first destination is known to take all of the last tile. mlir-opt collapses both.
// CHECK-LABEL: @dynamic_unpack_may_trim
// CHECK-NEXT: tensor.collapse_shape %arg0 {{\[}}[0, 1]]
// CHECK-NEXT: linalg.unpack
// MISSED: unpack_as_collapse did not fire: it may drop the end of a tile
func.func @dynamic_unpack_may_trim(%x: tensor<?x4xi32>, %dest: tensor<?xi32>) -> (tensor<?xi32>, tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %tiles = tensor.dim %x, %c0 : tensor<?x4xi32>
  %size = affine.apply affine_map<()[n] -> (n * 4)>()[%tiles]
  %all = tensor.empty(%size) : tensor<?xi32>
  %a = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [4] into %all : tensor<?x4xi32> -> tensor<?xi32>
  %b = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [4] into %dest : tensor<?x4xi32> -> tensor<?xi32>
  return %a, %b : tensor<?xi32>, tensor<?xi32>
}
