// RUN: tensoropt %s --linalg-fold-into-pack-and-unpack --mlir-print-local-scope | FileCheck %s
// RUN: tensoropt %s --linalg-fold-into-pack-and-unpack --explain-missed 2>&1 | FileCheck %s --check-prefix=MISSED
// RUN: tensoropt %s --test-linalg-transform-patterns=test-fold-into-pack-and-unpack-control | FileCheck %s --check-prefix=UNSHARED

// CHECK-LABEL: @pad_fills_last_tile
// CHECK-NEXT: linalg.pack %arg0 padding_value(%arg1 : i32)
func.func @pad_fills_last_tile(%x: tensor<5xi32>, %v: i32, %dest: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %p = tensor.pad %x low[0] high[3] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<5xi32> to tensor<8xi32>
  %r = linalg.pack %p inner_dims_pos = [0] inner_tiles = [4] into %dest : tensor<8xi32> -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}

// CHECK-LABEL: @pads_that_do_more
// CHECK-NOT: linalg.pack %arg0
// MISSED: fold_pad_into_pack did not fire: the pad on line {{[0-9]+}} is nofold, has low padding
// MISSED: fold_pad_into_pack did not fire: the pad on line {{[0-9]+}} may have another padding value
// MISSED: fold_pad_into_pack did not fire: the pad on line {{[0-9]+}} may add a whole tile to dim 0
// MISSED: fold_pad_into_pack did not fire: the pad on line {{[0-9]+}} may add a whole tile to dim 0
func.func @pads_that_do_more(%x: tensor<5xi32>, %v: i32, %w: i32, %fours: tensor<2x4xi32>, %twos: tensor<4x2xi32>, %flat: tensor<8xi32>)
    -> (tensor<2x4xi32>, tensor<2x4xi32>, tensor<4x2xi32>, tensor<8xi32>) {
  %low = tensor.pad %x low[3] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<5xi32> to tensor<8xi32>
  %high = tensor.pad %x low[0] high[3] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<5xi32> to tensor<8xi32>
  %a = linalg.pack %low inner_dims_pos = [0] inner_tiles = [4] into %fours : tensor<8xi32> -> tensor<2x4xi32>
  %b = linalg.pack %high padding_value(%w : i32) inner_dims_pos = [0] inner_tiles = [4] into %fours : tensor<8xi32> -> tensor<2x4xi32>
  %c = linalg.pack %high inner_dims_pos = [0] inner_tiles = [2] into %twos : tensor<8xi32> -> tensor<4x2xi32>
  %untiled = linalg.pack %high inner_dims_pos = [] inner_tiles = [] into %flat : tensor<8xi32> -> tensor<8xi32>
  return %a, %b, %c, %untiled : tensor<2x4xi32>, tensor<2x4xi32>, tensor<4x2xi32>, tensor<8xi32>
}

// CHECK-LABEL: @slices_of_an_unpack
// CHECK: %[[WHOLE:.*]] = linalg.unpack %arg0 {{.*}} -> tensor<8xi32>
// CHECK: linalg.unpack %arg0 {{.*}} -> tensor<5xi32>
// CHECK-NEXT: tensor.extract_slice %[[WHOLE]][0] [4] [1]
func.func @slices_of_an_unpack(%x: tensor<2x4xi32>, %dest: tensor<8xi32>) -> (tensor<5xi32>, tensor<4xi32>) {
  %u = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [4] into %dest : tensor<2x4xi32> -> tensor<8xi32>
  %trimmed = tensor.extract_slice %u[0] [5] [1] : tensor<8xi32> to tensor<5xi32>
  %one_tile = tensor.extract_slice %u[0] [4] [1] : tensor<8xi32> to tensor<4xi32>
  return %trimmed, %one_tile : tensor<5xi32>, tensor<4xi32>
}

// CHECK-LABEL: @transposes_of_a_pack
// CHECK: %[[FIRST:.*]] = linalg.pack %arg0 inner_dims_pos = [0, 1]
// CHECK: linalg.pack %arg0 outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [3, 2]
// CHECK-NEXT: linalg.transpose ins(%[[FIRST]]
// MISSED: fold_transpose_of_pack did not fire: the transpose mixes outer dims with tiles
func.func @transposes_of_a_pack(%x: tensor<2x12xi32>, %dest: tensor<1x4x2x3xi32>, %a: tensor<4x1x3x2xi32>, %b: tensor<1x2x4x3xi32>) -> (tensor<4x1x3x2xi32>, tensor<1x2x4x3xi32>) {
  %p = linalg.pack %x inner_dims_pos = [0, 1] inner_tiles = [2, 3] into %dest : tensor<2x12xi32> -> tensor<1x4x2x3xi32>
  %apart = linalg.transpose ins(%p : tensor<1x4x2x3xi32>) outs(%a : tensor<4x1x3x2xi32>) permutation = [1, 0, 3, 2]
  %mixed = linalg.transpose ins(%p : tensor<1x4x2x3xi32>) outs(%b : tensor<1x2x4x3xi32>) permutation = [0, 2, 1, 3]
  return %apart, %mixed : tensor<4x1x3x2xi32>, tensor<1x2x4x3xi32>
}

// CHECK-LABEL: @pack_of_shared_transpose
// CHECK: linalg.pack %arg0 outer_dims_perm = [1, 2, 0] inner_dims_pos = [1] inner_tiles = [2]
// UNSHARED-LABEL: @pack_of_shared_transpose
// UNSHARED: linalg.pack %transposed
func.func @pack_of_shared_transpose(%x: tensor<3x4x5xi32>, %init: tensor<4x5x3xi32>, %dest: tensor<2x5x3x2xi32>) -> (tensor<2x5x3x2xi32>, tensor<4x5x3xi32>) {
  %t = linalg.transpose ins(%x : tensor<3x4x5xi32>) outs(%init : tensor<4x5x3xi32>) permutation = [1, 2, 0]
  %p = linalg.pack %t inner_dims_pos = [0] inner_tiles = [2] into %dest : tensor<4x5x3xi32> -> tensor<2x5x3x2xi32>
  return %p, %t : tensor<2x5x3x2xi32>, tensor<4x5x3xi32>
}

// The second yields its init. mlir-opt takes it for a transpose too.
// CHECK-LABEL: @generics_of_an_unpack
// CHECK: linalg.unpack %arg0 outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %arg2
// CHECK-NEXT: linalg.generic
// UNSHARED-LABEL: @generics_of_an_unpack
// UNSHARED: linalg.unpack %arg0 outer_dims_perm = [1, 0]
func.func @generics_of_an_unpack(%x: tensor<2x5x2xi32>, %dest: tensor<3x5xi32>, %init: tensor<5x3xi32>) -> (tensor<5x3xi32>, tensor<5x3xi32>) {
  %u = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [2] into %dest : tensor<2x5x2xi32> -> tensor<3x5xi32>
  %t = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%u : tensor<3x5xi32>) outs(%init : tensor<5x3xi32>) {
  ^bb0(%a: i32, %o: i32):
    linalg.yield %a : i32
  } -> tensor<5x3xi32>
  %kept = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%u : tensor<3x5xi32>) outs(%init : tensor<5x3xi32>) {
  ^bb0(%a: i32, %o: i32):
    linalg.yield %o : i32
  } -> tensor<5x3xi32>
  return %t, %kept : tensor<5x3xi32>, tensor<5x3xi32>
}

// CHECK-LABEL: @unpacks_of_transposes
// CHECK: linalg.unpack %arg0 outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [2]
// CHECK: linalg.unpack %transposed
// MISSED: fold_unpack_of_transpose did not fire: the transpose mixes outer dims with tiles
func.func @unpacks_of_transposes(%x: tensor<5x2x2xi32>, %init: tensor<2x5x2xi32>, %dest: tensor<3x5xi32>) -> (tensor<3x5xi32>, tensor<3x5xi32>) {
  %apart = linalg.transpose ins(%x : tensor<5x2x2xi32>) outs(%init : tensor<2x5x2xi32>) permutation = [1, 0, 2]
  %a = linalg.unpack %apart inner_dims_pos = [0] inner_tiles = [2] into %dest : tensor<2x5x2xi32> -> tensor<3x5xi32>
  %mixed = linalg.transpose ins(%x : tensor<5x2x2xi32>) outs(%init : tensor<2x5x2xi32>) permutation = [2, 0, 1]
  %b = linalg.unpack %mixed inner_dims_pos = [0] inner_tiles = [2] into %dest : tensor<2x5x2xi32> -> tensor<3x5xi32>
  return %a, %b : tensor<3x5xi32>, tensor<3x5xi32>
}
