// RUN: tensoropt %s --linalg-propagate-layout --mlir-print-local-scope | FileCheck %s
// RUN: tensoropt %s --linalg-propagate-layout --explain-missed 2>&1 | FileCheck %s --check-prefix=MISSED

// CHECK-LABEL: @pack_above_shared_pad
// CHECK: %pack = linalg.pack %arg0 outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2]
// CHECK-NEXT: %padded = tensor.pad %pack low[0, 1, 0] high[0, 2, 0]
// CHECK: %unpack = linalg.unpack %padded
// CHECK-NEXT: return %padded, %unpack
func.func @pack_above_shared_pad(%x: tensor<2x4xi32>, %v: i32) -> (tensor<2x5x2xi32>, tensor<5x4xi32>) {
  %p = tensor.pad %x low[1, 0] high[2, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : i32
  } : tensor<2x4xi32> to tensor<5x4xi32>
  %dest = tensor.empty() : tensor<2x5x2xi32>
  %r = linalg.pack %p outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %dest : tensor<5x4xi32> -> tensor<2x5x2xi32>
  return %r, %p : tensor<2x5x2xi32>, tensor<5x4xi32>
}

// CHECK-LABEL: @unpack_below_dynamic_pad
// CHECK: %padded = tensor.pad %arg0 low[%arg3, 0, 0] high[0, 0, 0]
// CHECK: %[[DEST:.*]] = tensor.empty(%{{.*}}) : tensor<?x3xi32>
// CHECK-NEXT: linalg.unpack %padded inner_dims_pos = [1] inner_tiles = [2] into %[[DEST]]
func.func @unpack_below_dynamic_pad(%x: tensor<2x2x2xi32>, %dest: tensor<2x3xi32>, %v: i32, %n: index) -> tensor<?x3xi32> {
  %u = linalg.unpack %x inner_dims_pos = [1] inner_tiles = [2] into %dest : tensor<2x2x2xi32> -> tensor<2x3xi32>
  %p = tensor.pad %u low[%n, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : i32
  } : tensor<2x3xi32> to tensor<?x3xi32>
  return %p : tensor<?x3xi32>
}

// CHECK-LABEL: @pads_that_stay
// CHECK-COUNT-3: tensor.pad %arg0
// MISSED: lift_pack_through_pad did not fire: the pad on line {{[0-9]+}} may pad dim 0, which is tiled
// MISSED: lift_pack_through_pad did not fire: the destination is not a tensor.empty
// MISSED: lift_pack_through_pad did not fire: the pad on line {{[0-9]+}} has no one padding value
func.func @pads_that_stay(%x: tensor<2x4xindex>, %v: index, %dest: tensor<4x2x2xindex>) -> (tensor<2x4x2xindex>, tensor<4x2x2xindex>, tensor<4x2x2xindex>) {
  %p = tensor.pad %x low[1, 0] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : index
  } : tensor<2x4xindex> to tensor<4x4xindex>
  %q = tensor.pad %x low[2, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : index
  } : tensor<2x4xindex> to tensor<4x4xindex>
  %varying = tensor.pad %x low[2, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %j : index
  } : tensor<2x4xindex> to tensor<4x4xindex>
  %empty = tensor.empty() : tensor<2x4x2xindex>
  %a = linalg.pack %p inner_dims_pos = [0] inner_tiles = [2] into %empty : tensor<4x4xindex> -> tensor<2x4x2xindex>
  %b = linalg.pack %q inner_dims_pos = [1] inner_tiles = [2] into %dest : tensor<4x4xindex> -> tensor<4x2x2xindex>
  %c = linalg.pack %varying inner_dims_pos = [1] inner_tiles = [2] into %dest : tensor<4x4xindex> -> tensor<4x2x2xindex>
  return %a, %b, %c : tensor<2x4x2xindex>, tensor<4x2x2xindex>, tensor<4x2x2xindex>
}

// The tile passes over the unit dim.
// CHECK-LABEL: @pack_above_collapse
// CHECK: %pack = linalg.pack %arg0 outer_dims_perm = [3, 0, 1, 2] inner_dims_pos = [1] inner_tiles = [2]
// CHECK-NEXT: tensor.collapse_shape %pack {{\[}}[0], [1, 2, 3], [4]]
func.func @pack_above_collapse(%x: tensor<?x4x1x3xi32>, %dest: tensor<3x?x2xi32>) -> tensor<3x?x2xi32> {
  %c = tensor.collapse_shape %x [[0, 1, 2], [3]] : tensor<?x4x1x3xi32> into tensor<?x3xi32>
  %p = linalg.pack %c outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [2] into %dest : tensor<?x3xi32> -> tensor<3x?x2xi32>
  return %p : tensor<3x?x2xi32>
}

// CHECK-LABEL: @collapses_that_stay
// CHECK-NOT: linalg.pack %arg0
// MISSED: lift_pack_through_collapse did not fire: a tile may not divide the innermost dim of its group
// MISSED: lift_pack_through_collapse did not fire: a tile size is dynamic
// MISSED: lift_pack_through_collapse did not fire: the result of the op on line {{[0-9]+}} has other uses
func.func @collapses_that_stay(%x: tensor<2x3xi32>, %pairs: tensor<3x2xi32>, %any: tensor<?x?xi32>, %n: index) -> (tensor<3x2xi32>, tensor<?x?xi32>, tensor<2x3xi32>, tensor<6xi32>) {
  %c0 = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xi32> into tensor<6xi32>
  %uneven = linalg.pack %c0 inner_dims_pos = [0] inner_tiles = [2] into %pairs : tensor<6xi32> -> tensor<3x2xi32>
  %c1 = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xi32> into tensor<6xi32>
  %dynamic = linalg.pack %c1 inner_dims_pos = [0] inner_tiles = [%n] into %any : tensor<6xi32> -> tensor<?x?xi32>
  %c2 = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xi32> into tensor<6xi32>
  %shared = linalg.pack %c2 inner_dims_pos = [0] inner_tiles = [3] into %x : tensor<6xi32> -> tensor<2x3xi32>
  return %uneven, %dynamic, %shared, %c2 : tensor<3x2xi32>, tensor<?x?xi32>, tensor<2x3xi32>, tensor<6xi32>
}

// CHECK-LABEL: @pack_above_expand
// CHECK: %pack = linalg.pack %arg0 inner_dims_pos = [0] inner_tiles = [2] {{.*}} -> tensor<6x2xi32>
// CHECK-NEXT: tensor.expand_shape %pack {{\[}}[0, 1], [2]] output_shape [3, 2, 2]
func.func @pack_above_expand(%x: tensor<12xi32>, %dest: tensor<3x2x2xi32>) -> tensor<3x2x2xi32> {
  %e = tensor.expand_shape %x [[0, 1]] output_shape [3, 4] : tensor<12xi32> into tensor<3x4xi32>
  %p = linalg.pack %e inner_dims_pos = [1] inner_tiles = [2] into %dest : tensor<3x4xi32> -> tensor<3x2x2xi32>
  return %p : tensor<3x2x2xi32>
}

// Four tiles hold two rows of 7, and also one row of 14. mlir-opt takes the one for the other.
// CHECK-LABEL: @padding_between_rows
// CHECK-NOT: linalg.pack %arg0
// MISSED: lift_pack_through_expand did not fire: it may pad dim 1, which would put padding between the rows
func.func @padding_between_rows(%x: tensor<14xi32>, %v: i32, %dest: tensor<2x2x4xi32>) -> tensor<2x2x4xi32> {
  %e = tensor.expand_shape %x [[0, 1]] output_shape [2, 7] : tensor<14xi32> into tensor<2x7xi32>
  %p = linalg.pack %e padding_value(%v : i32) inner_dims_pos = [1] inner_tiles = [4] into %dest : tensor<2x7xi32> -> tensor<2x2x4xi32>
  return %p : tensor<2x2x4xi32>
}

// CHECK-LABEL: @expands_that_stay_above
// CHECK-NOT: linalg.pack %arg0
// MISSED: lift_pack_through_expand did not fire: it permutes its outer dims, or tiles a dim that is not the last
// MISSED: lift_pack_through_expand did not fire: the shapes leave open how to expand
func.func @expands_that_stay_above(%x: tensor<?xi32>, %m: index, %n: index, %d0: tensor<1x?x2xi32>, %d1: tensor<?x?x2xi32>) -> (tensor<1x?x2xi32>, tensor<?x?x2xi32>) {
  %e0 = tensor.expand_shape %x [[0, 1]] output_shape [2, %n] : tensor<?xi32> into tensor<2x?xi32>
  %first = linalg.pack %e0 inner_dims_pos = [0] inner_tiles = [2] into %d0 : tensor<2x?xi32> -> tensor<1x?x2xi32>
  %e1 = tensor.expand_shape %x [[0, 1]] output_shape [%m, %n] : tensor<?xi32> into tensor<?x?xi32>
  %open = linalg.pack %e1 inner_dims_pos = [1] inner_tiles = [2] into %d1 : tensor<?x?xi32> -> tensor<?x?x2xi32>
  return %first, %open : tensor<1x?x2xi32>, tensor<?x?x2xi32>
}

// CHECK-LABEL: @unpack_below_expand
// CHECK: %[[ROWS:.*]] = arith.divsi %dim, %c3
// CHECK-NEXT: %expanded = tensor.expand_shape %arg0 {{\[}}[0, 1], [2]] output_shape [%[[ROWS]], 3, 2]
// CHECK: linalg.unpack %expanded inner_dims_pos = [1] inner_tiles = [2]
func.func @unpack_below_expand(%x: tensor<?x2xi32>, %dest: tensor<?xi32>, %n: index) -> tensor<?x6xi32> {
  %u = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [2] into %dest : tensor<?x2xi32> -> tensor<?xi32>
  %e = tensor.expand_shape %u [[0, 1]] output_shape [%n, 6] : tensor<?xi32> into tensor<?x6xi32>
  return %e : tensor<?x6xi32>
}

// CHECK-LABEL: @expands_that_stay_below
// CHECK-NOT: tensor.expand_shape %arg0
// MISSED: sink_unpack_through_expand did not fire: a tile may not divide
// MISSED: sink_unpack_through_expand did not fire: the source does not determine the dynamic sizes
// MISSED: sink_unpack_through_expand did not fire: the expand on line {{[0-9]+}} may not run whenever
func.func @expands_that_stay_below(%x: tensor<?x2xi32>, %dest: tensor<?xi32>, %m: index, %n: index, %other: tensor<?x4xi32>, %fits: i1)
    -> (tensor<?x3xi32>, tensor<?x?x2xi32>, tensor<?x4xi32>) {
  %u0 = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [2] into %dest : tensor<?x2xi32> -> tensor<?xi32>
  %uneven = tensor.expand_shape %u0 [[0, 1]] output_shape [%m, 3] : tensor<?xi32> into tensor<?x3xi32>
  %u1 = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [2] into %dest : tensor<?x2xi32> -> tensor<?xi32>
  %open = tensor.expand_shape %u1 [[0, 1, 2]] output_shape [%m, %n, 2] : tensor<?xi32> into tensor<?x?x2xi32>
  %u2 = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [2] into %dest : tensor<?x2xi32> -> tensor<?xi32>
  %guarded = scf.if %fits -> tensor<?x4xi32> {
    %e = tensor.expand_shape %u2 [[0, 1]] output_shape [%n, 4] : tensor<?xi32> into tensor<?x4xi32>
    scf.yield %e : tensor<?x4xi32>
  } else {
    scf.yield %other : tensor<?x4xi32>
  }
  return %uneven, %open, %guarded : tensor<?x3xi32>, tensor<?x?x2xi32>, tensor<?x4xi32>
}
