// RUN: tensoropt %s --test-linalg-data-layout-propagation --mlir-print-local-scope | FileCheck %s
// RUN: tensoropt %s --test-linalg-data-layout-propagation --explain-missed 2>&1 | FileCheck %s --check-prefix=MISSED

#id = affine_map<(i) -> (i)>
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
#column = affine_map<(i, j) -> (j)>

// CHECK-LABEL: @pack_above_broadcast
// CHECK: %pack = linalg.pack %arg0 padding_value(%0 : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2]
// CHECK: %pack_0 = linalg.pack %arg1 padding_value(%0 : i32) outer_dims_perm = [0] inner_dims_pos = [0] inner_tiles = [2]
// CHECK: (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d2)>, {{.*}} ins(%pack, %pack_0 : {{.*}} outs(%arg3 :
// CHECK-NOT: linalg.pack
func.func @pack_above_broadcast(%x: tensor<3x4xi32>, %y: tensor<4xi32>, %init: tensor<3x4xi32>, %dest: tensor<2x3x2xi32>) -> tensor<2x3x2xi32> {
  %g = linalg.generic {indexing_maps = [#all, #column, #all], iterator_types = ["parallel", "parallel"]}
      ins(%x, %y : tensor<3x4xi32>, tensor<4xi32>) outs(%init : tensor<3x4xi32>) {
  ^bb0(%a: i32, %b: i32, %o: i32):
    %s = arith.subi %a, %b : i32
    linalg.yield %s : i32
  } -> tensor<3x4xi32>
  %p = linalg.pack %g outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %dest : tensor<3x4xi32> -> tensor<2x3x2xi32>
  return %p : tensor<2x3x2xi32>
}

// The body ignores the init, which is still the result if there are no columns. mlir-opt puts %dest in its place.
// CHECK-LABEL: @init_may_show_through
// CHECK: %pack = linalg.pack %arg1
// CHECK: linalg.generic {{.*}} outs(%pack :
func.func @init_may_show_through(%x: tensor<4x?xi32>, %init: tensor<4xi32>, %dest: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %g = linalg.generic {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x?xi32>) outs(%init : tensor<4xi32>) {
  ^bb0(%a: i32, %o: i32):
    linalg.yield %a : i32
  } -> tensor<4xi32>
  %p = linalg.pack %g inner_dims_pos = [0] inner_tiles = [2] into %dest : tensor<4xi32> -> tensor<2x2xi32>
  return %p : tensor<2x2xi32>
}

// CHECK-LABEL: @packs_that_stay
// CHECK-NOT: ub.poison
// MISSED: lift_pack_through_generic did not fire: it has a padding value, which the op on line {{[0-9]+}} may change
// MISSED: lift_pack_through_generic did not fire: the generic on line {{[0-9]+}}, or the destination, has other uses
// MISSED: lift_pack_through_generic did not fire: a tile size or the destination is defined after
// MISSED: lift_pack_through_generic did not fire: the generic on line {{[0-9]+}} has several results
func.func @packs_that_stay(%x: tensor<4xi32>, %v: i32, %n: index) -> (tensor<2x2xi32>, tensor<2x2xi32>, tensor<4xi32>, tensor<?x?xi32>, tensor<2x2xi32>) {
  %d0 = tensor.empty() : tensor<2x2xi32>
  %g0 = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]}
      outs(%x : tensor<4xi32>) {
  ^bb0(%o: i32):
    linalg.yield %v : i32
  } -> tensor<4xi32>
  %padded = linalg.pack %g0 padding_value(%v : i32) inner_dims_pos = [0] inner_tiles = [2] into %d0 : tensor<4xi32> -> tensor<2x2xi32>
  %g1 = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]}
      outs(%x : tensor<4xi32>) {
  ^bb0(%o: i32):
    linalg.yield %v : i32
  } -> tensor<4xi32>
  %shared = linalg.pack %g1 inner_dims_pos = [0] inner_tiles = [2] into %d0 : tensor<4xi32> -> tensor<2x2xi32>
  %g2 = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]}
      outs(%x : tensor<4xi32>) {
  ^bb0(%o: i32):
    linalg.yield %v : i32
  } -> tensor<4xi32>
  %tile = arith.addi %n, %n : index
  %d1 = tensor.empty(%n, %tile) : tensor<?x?xi32>
  %late = linalg.pack %g2 inner_dims_pos = [0] inner_tiles = [%tile] into %d1 : tensor<4xi32> -> tensor<?x?xi32>
  %g3:2 = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      outs(%x, %x : tensor<4xi32>, tensor<4xi32>) {
  ^bb0(%o: i32, %q: i32):
    linalg.yield %v, %o : i32, i32
  } -> (tensor<4xi32>, tensor<4xi32>)
  %pair = linalg.pack %g3#0 inner_dims_pos = [0] inner_tiles = [2] into %d0 : tensor<4xi32> -> tensor<2x2xi32>
  return %padded, %shared, %g1, %late, %pair : tensor<2x2xi32>, tensor<2x2xi32>, tensor<4xi32>, tensor<?x?xi32>, tensor<2x2xi32>
}

// %dest need only fit where the pack runs.
// CHECK-LABEL: @guarded_pack_stays
// CHECK: scf.if
// CHECK-NEXT: linalg.pack
// MISSED: lift_pack_through_generic did not fire: it may not run whenever
func.func @guarded_pack_stays(%x: tensor<?xi32>, %v: i32, %dest: tensor<?x2xi32>, %other: tensor<?x2xi32>, %fits: i1) -> tensor<?x2xi32> {
  %g = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]}
      outs(%x : tensor<?xi32>) {
  ^bb0(%o: i32):
    linalg.yield %v : i32
  } -> tensor<?xi32>
  %r = scf.if %fits -> tensor<?x2xi32> {
    %p = linalg.pack %g inner_dims_pos = [0] inner_tiles = [2] into %dest : tensor<?xi32> -> tensor<?x2xi32>
    scf.yield %p : tensor<?x2xi32>
  } else {
    scf.yield %other : tensor<?x2xi32>
  }
  return %r : tensor<?x2xi32>
}

// CHECK-LABEL: @unpack_below_partial_tile
// CHECK: %pack = linalg.pack %arg1 padding_value(%0 : i32)
// CHECK: %[[G:.*]] = linalg.generic {{.*}} ins(%arg0 : tensor<2x2xi32>) outs(%pack :
// CHECK: linalg.unpack %[[G]] inner_dims_pos = [0] inner_tiles = [2] into %arg1
func.func @unpack_below_partial_tile(%x: tensor<2x2xi32>, %y: tensor<3xi32>) -> tensor<3xi32> {
  %u = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [2] into %y : tensor<2x2xi32> -> tensor<3xi32>
  %g = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%u : tensor<3xi32>) outs(%y : tensor<3xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.subi %a, %o : i32
    linalg.yield %s : i32
  } -> tensor<3xi32>
  return %g : tensor<3xi32>
}

// Only the first has no padding to divide by.
// CHECK-LABEL: @remainder_by_padding
// CHECK: linalg.generic {{.*}} ins(%arg0 :
// CHECK: linalg.generic {{.*}} ins(%unpack{{.*}} : tensor<3xi32>)
// MISSED: sink_unpack_through_generic did not fire: on the padding, the op on line {{[0-9]+}} may be undefined
func.func @remainder_by_padding(%x: tensor<2x2xi32>, %full: tensor<4xi32>, %short: tensor<3xi32>, %v: i32) -> (tensor<4xi32>, tensor<3xi32>) {
  %u0 = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [2] into %full : tensor<2x2xi32> -> tensor<4xi32>
  %g0 = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%u0 : tensor<4xi32>) outs(%full : tensor<4xi32>) {
  ^bb0(%a: i32, %o: i32):
    %r = arith.remui %v, %a : i32
    linalg.yield %r : i32
  } -> tensor<4xi32>
  %u1 = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [2] into %short : tensor<2x2xi32> -> tensor<3xi32>
  %g1 = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%u1 : tensor<3xi32>) outs(%short : tensor<3xi32>) {
  ^bb0(%a: i32, %o: i32):
    %r = arith.remui %v, %a : i32
    linalg.yield %r : i32
  } -> tensor<3xi32>
  return %g0, %g1 : tensor<4xi32>, tensor<3xi32>
}

// mlir-opt permutes the loops and not their kinds.
// CHECK-LABEL: @reduction_moves_with_its_loop
// CHECK: affine_map<(d0, d1) -> (d1)>], iterator_types = ["reduction", "parallel"]} ins(%arg0 :
func.func @reduction_moves_with_its_loop(%x: tensor<3x2xi32>, %dest: tensor<2x3xi32>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %u = linalg.unpack %x outer_dims_perm = [1, 0] inner_dims_pos = [] inner_tiles = [] into %dest : tensor<3x2xi32> -> tensor<2x3xi32>
  %g = linalg.generic {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]}
      ins(%u : tensor<2x3xi32>) outs(%init : tensor<2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.addi %a, %o : i32
    linalg.yield %s : i32
  } -> tensor<2xi32>
  return %g : tensor<2xi32>
}

// CHECK-LABEL: @sum_keeps_its_order
// CHECK: indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>, {{.*}} ins(%arg0 :
func.func @sum_keeps_its_order(%x: tensor<3x2xf32>, %dest: tensor<2x3xf32>, %init: tensor<f32>) -> tensor<f32> {
  %u = linalg.unpack %x outer_dims_perm = [1, 0] inner_dims_pos = [] inner_tiles = [] into %dest : tensor<3x2xf32> -> tensor<2x3xf32>
  %g = linalg.generic {indexing_maps = [#all, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
      ins(%u : tensor<2x3xf32>) outs(%init : tensor<f32>) {
  ^bb0(%a: f32, %o: f32):
    %s = arith.addf %a, %o : f32
    linalg.yield %s : f32
  } -> tensor<f32>
  return %g : tensor<f32>
}

// CHECK-LABEL: @unpacks_that_stay
// CHECK-NEXT: linalg.unpack
// CHECK-NOT: linalg.{{(un)?}}pack
// MISSED: sink_unpack_through_generic did not fire: several operands are unpacked
// MISSED: sink_unpack_through_generic did not fire: loop 0 of the generic on line {{[0-9]+}} is a reduction
// MISSED: sink_unpack_through_generic did not fire: the op on line {{[0-9]+}} reads a loop's index
// MISSED: sink_unpack_through_generic did not fire: loop 0 of the op on line {{[0-9]+}} has no dim to itself in operand 1
// MISSED: sink_unpack_through_generic did not fire: the op on line {{[0-9]+}} tiles or moves a dim that no loop of its own
func.func @unpacks_that_stay(%x: tensor<2x2xindex>, %y: tensor<4xindex>, %sum: tensor<index>, %square: tensor<4x4xindex>, %half: tensor<2xindex>)
    -> (tensor<4xindex>, tensor<index>, tensor<4xindex>, tensor<4xindex>, tensor<2xindex>) {
  %u = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [2] into %y : tensor<2x2xindex> -> tensor<4xindex>
  %twice = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%u : tensor<4xindex>) outs(%u : tensor<4xindex>) {
  ^bb0(%a: index, %o: index):
    linalg.yield %a : index
  } -> tensor<4xindex>
  %last = linalg.generic {indexing_maps = [#id, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%u : tensor<4xindex>) outs(%sum : tensor<index>) {
  ^bb0(%a: index, %o: index):
    linalg.yield %a : index
  } -> tensor<index>
  %counted = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%u : tensor<4xindex>) outs(%y : tensor<4xindex>) {
  ^bb0(%a: index, %o: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  } -> tensor<4xindex>
  %diagonal = linalg.generic {indexing_maps = [#id, affine_map<(i) -> (i, i)>, #id], iterator_types = ["parallel"]}
      ins(%u, %square : tensor<4xindex>, tensor<4x4xindex>) outs(%y : tensor<4xindex>) {
  ^bb0(%a: index, %b: index, %o: index):
    linalg.yield %b : index
  } -> tensor<4xindex>
  %even = linalg.generic {indexing_maps = [affine_map<(i) -> (i * 2)>, #id], iterator_types = ["parallel"]}
      ins(%u : tensor<4xindex>) outs(%half : tensor<2xindex>) {
  ^bb0(%a: index, %o: index):
    linalg.yield %a : index
  } -> tensor<2xindex>
  return %twice, %last, %counted, %diagonal, %even : tensor<4xindex>, tensor<index>, tensor<4xindex>, tensor<4xindex>, tensor<2xindex>
}

// The source's size is read at run time. mlir-opt computes with the number that stands for `?`.
// CHECK-LABEL: @slice_of_dynamic_source
// CHECK: %[[HIGH:.*]] = affine.apply affine_map<()[s0] -> (s0 - 4)>()[%dim]
// CHECK: %padded = tensor.pad %arg1 low[1] high[%[[HIGH]]]
// CHECK: %[[G:.*]] = linalg.generic {{.*}} ins(%arg0 : tensor<?xi32>) outs(%padded :
// CHECK: tensor.extract_slice %[[G]][1] [3] [1]
func.func @slice_of_dynamic_source(%x: tensor<?xi32>, %y: tensor<3xi32>) -> tensor<3xi32> {
  %part = tensor.extract_slice %x[1] [3] [1] : tensor<?xi32> to tensor<3xi32>
  %g = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%part : tensor<3xi32>) outs(%y : tensor<3xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.subi %a, %o : i32
    linalg.yield %s : i32
  } -> tensor<3xi32>
  return %g : tensor<3xi32>
}

// CHECK-LABEL: @slices_that_stay_above
// CHECK-NOT: ins(%arg0
// MISSED: sink_slice_through_generic did not fire: loop 0 of the generic on line {{[0-9]+}} is a reduction
// MISSED: sink_slice_through_generic did not fire: on the padding, the op on line {{[0-9]+}} may be undefined
// MISSED: sink_slice_through_generic did not fire: the slice on line {{[0-9]+}} shortens dim 0, which no loop
// MISSED: sink_slice_through_generic did not fire: the slice on line {{[0-9]+}} drops a dim or has a stride
// MISSED: sink_slice_through_generic did not fire: the slice on line {{[0-9]+}} may be empty, and lie outside dim 0
// MISSED: sink_slice_through_generic did not fire: the op on line {{[0-9]+}} is in another block
func.func @slices_that_stay_above(%x: tensor<8xi32>, %y: tensor<3xi32>, %sum: tensor<i32>, %at: index, %n: index)
    -> (tensor<i32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>, tensor<?xi32>, tensor<3xi32>) {
  %part = tensor.extract_slice %x[1] [3] [1] : tensor<8xi32> to tensor<3xi32>
  %total = linalg.generic {indexing_maps = [#id, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%part : tensor<3xi32>) outs(%sum : tensor<i32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.addi %a, %o : i32
    linalg.yield %s : i32
  } -> tensor<i32>
  %quotient = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%part : tensor<3xi32>) outs(%y : tensor<3xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.divui %o, %a : i32
    linalg.yield %s : i32
  } -> tensor<3xi32>
  %reversed = linalg.generic {indexing_maps = [affine_map<(i) -> (2 - i)>, #id], iterator_types = ["parallel"]}
      ins(%part : tensor<3xi32>) outs(%y : tensor<3xi32>) {
  ^bb0(%a: i32, %o: i32):
    linalg.yield %a : i32
  } -> tensor<3xi32>
  %even = tensor.extract_slice %x[0] [3] [2] : tensor<8xi32> to tensor<3xi32>
  %strided = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%even : tensor<3xi32>) outs(%y : tensor<3xi32>) {
  ^bb0(%a: i32, %o: i32):
    linalg.yield %a : i32
  } -> tensor<3xi32>
  %any = tensor.extract_slice %x[%at] [%n] [1] : tensor<8xi32> to tensor<?xi32>
  %anywhere = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%any : tensor<?xi32>) outs(%any : tensor<?xi32>) {
  ^bb0(%a: i32, %o: i32):
    linalg.yield %a : i32
  } -> tensor<?xi32>
  %nested = scf.execute_region -> tensor<3xi32> {
    %g = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
        ins(%part : tensor<3xi32>) outs(%y : tensor<3xi32>) {
    ^bb0(%a: i32, %o: i32):
      linalg.yield %a : i32
    } -> tensor<3xi32>
    scf.yield %g : tensor<3xi32>
  }
  return %total, %quotient, %reversed, %strided, %anywhere, %nested : tensor<i32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>, tensor<?xi32>, tensor<3xi32>
}
