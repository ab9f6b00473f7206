// RUN: tensoropt %s --canonicalize | FileCheck %s

!plain = tensor<8x6xf32>
!packed = tensor<2x6x4xf32>
!any = tensor<?x?xf32>
!any_packed = tensor<?x?x4xf32>

// CHECK-LABEL: @round_trips
// CHECK-NEXT: return %arg0, %arg1
func.func @round_trips(%x: !plain, %y: !packed, %a: !plain, %b: !packed) -> (!plain, !packed) {
  %p = linalg.pack %x outer_dims_perm = [0, 1] inner_dims_pos = [0] inner_tiles = [4] into %b : !plain -> !packed
  %u = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [4] into %a : !packed -> !plain
  %v = linalg.unpack %y inner_dims_pos = [0] inner_tiles = [4] into %a : !packed -> !plain
  %q = linalg.pack %v inner_dims_pos = [0] inner_tiles = [4] into %b : !plain -> !packed
  return %u, %q : !plain, !packed
}

// The tiled dim of each destination has the size of %x's. The other dim has to.
// CHECK-LABEL: @dynamic_round_trips
// CHECK-NEXT: return %arg0, %arg0, %arg0
func.func @dynamic_round_trips(%x: !any, %b: !any_packed, %n: index, %v: f32, %big: !any) -> (!any, !any, !any) {
  %c0 = arith.constant 0 : index
  %rows = tensor.dim %x, %c0 : !any
  %empty = tensor.empty(%rows, %n) : !any
  %filled = linalg.fill ins(%v : f32) outs(%empty : !any) -> !any
  %part = tensor.extract_slice %big[0, 0] [%rows, %n] [1, 1] : !any to !any
  %p = linalg.pack %x inner_dims_pos = [0] inner_tiles = [4] into %b : !any -> !any_packed
  %r = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [4] into %x : !any_packed -> !any
  %s = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [4] into %filled : !any_packed -> !any
  %t = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [4] into %part : !any_packed -> !any
  return %r, %s, %t : !any, !any, !any
}

// CHECK-LABEL: @destination_may_be_smaller
// CHECK: linalg.unpack %pack
func.func @destination_may_be_smaller(%x: !any, %a: !any, %b: !any_packed) -> !any {
  %p = linalg.pack %x inner_dims_pos = [0] inner_tiles = [4] into %b : !any -> !any_packed
  %u = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [4] into %a : !any_packed -> !any
  return %u : !any
}

!square = tensor<4x4xf32>
!tiles = tensor<2x2x?x?xf32>

// CHECK-LABEL: @layouts_differ
// CHECK-COUNT-3: linalg.unpack %pack
// CHECK-NEXT: return %arg0, %unpack,
func.func @layouts_differ(%x: !square, %b: !tiles, %s: index, %t: index) -> (!square, !square, !square, !square) {
  %p = linalg.pack %x inner_dims_pos = [0, 1] inner_tiles = [%s, %s] into %b : !square -> !tiles
  %same = linalg.unpack %p inner_dims_pos = [0, 1] inner_tiles = [%s, %s] into %x : !tiles -> !square
  %inner = linalg.unpack %p inner_dims_pos = [1, 0] inner_tiles = [%s, %s] into %x : !tiles -> !square
  %outer = linalg.unpack %p outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [%s, %s] into %x : !tiles -> !square
  %sizes = linalg.unpack %p inner_dims_pos = [0, 1] inner_tiles = [%s, %t] into %x : !tiles -> !square
  return %same, %inner, %outer, %sizes : !square, !square, !square, !square
}

// CHECK-LABEL: @padding
// CHECK-NEXT: %unpack = linalg.unpack
// CHECK-NEXT: linalg.pack %unpack padding_value(%arg3 : f32)
// CHECK-NEXT: linalg.pack %arg2 inner_dims_pos
func.func @padding(%y: !packed, %a: tensor<7x6xf32>, %x: !plain, %v: f32) -> (!packed, !packed) {
  %u = linalg.unpack %y inner_dims_pos = [0] inner_tiles = [4] into %a : !packed -> tensor<7x6xf32>
  %used = linalg.pack %u padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [4] into %y : tensor<7x6xf32> -> !packed
  %unused = linalg.pack %x padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [4] into %y : !plain -> !packed
  return %used, %unused : !packed, !packed
}

// CHECK-LABEL: @splats
// CHECK-DAG: %[[PACKED:.+]] = arith.constant dense<3.000000e+00> : tensor<2x6x4xf32>
// CHECK-DAG: %[[PLAIN:.+]] = arith.constant dense<3.000000e+00> : tensor<8x6xf32>
// CHECK: return %[[PACKED]], %pack, %pack_{{[0-9]+}}, %[[PLAIN]]
func.func @splats(%b: !packed, %a: !plain, %v: f32) -> (!packed, !packed, !packed, !plain) {
  %three = arith.constant 3.0 : f32
  %four = arith.constant 4.0 : f32
  %x = arith.constant dense<3.0> : tensor<7x6xf32>
  %same = linalg.pack %x padding_value(%three : f32) inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<7x6xf32> -> !packed
  %other = linalg.pack %x padding_value(%four : f32) inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<7x6xf32> -> !packed
  %unknown = linalg.pack %x padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<7x6xf32> -> !packed
  %u = linalg.unpack %same inner_dims_pos = [0] inner_tiles = [4] into %a : !packed -> !plain
  return %same, %other, %unknown, %u : !packed, !packed, !packed, !plain
}

// CHECK-LABEL: @destination_from_second_result
// CHECK-NEXT: linalg.unpack %arg0 {{.*}} into %arg2 :
// CHECK-NEXT: return
func.func @destination_from_second_result(%y: !any_packed, %a: !any, %b: !any, %v: f32) -> !any {
  %f = linalg.fill ins(%v : f32) outs(%b : !any) -> !any
  %g:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>], iterator_types = ["parallel", "parallel"]} outs(%a, %f : !any, !any) {
  ^bb0(%p: f32, %q: f32):
    linalg.yield %q, %p : f32, f32
  } -> (!any, !any)
  %u = linalg.unpack %y inner_dims_pos = [0] inner_tiles = [4] into %g#1 : !any_packed -> !any
  return %u : !any
}

// CHECK-LABEL: @slice_trims_last_tile
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg1[0, 0] [5, 6] [1, 1]
// CHECK-NEXT: %unpack = linalg.unpack %arg0 {{.*}} into %extracted_slice
// CHECK-NEXT: return %unpack
func.func @slice_trims_last_tile(%y: !packed, %a: !plain) -> tensor<5x6xf32> {
  %u = linalg.unpack %y inner_dims_pos = [0] inner_tiles = [4] into %a : !packed -> !plain
  %s = tensor.extract_slice %u[0, 0] [5, 6] [1, 1] : !plain to tensor<5x6xf32>
  return %s : tensor<5x6xf32>
}

// CHECK-LABEL: @slices_that_stay
// CHECK-COUNT-4: tensor.extract_slice %unpack
func.func @slices_that_stay(%y: !packed, %a: !plain) -> (tensor<4x6xf32>, tensor<5x2xf32>, tensor<5x6xf32>, tensor<5x6xf32>, !plain) {
  %0 = linalg.unpack %y inner_dims_pos = [0] inner_tiles = [4] into %a : !packed -> !plain
  %whole_tile = tensor.extract_slice %0[0, 0] [4, 6] [1, 1] : !plain to tensor<4x6xf32>
  %1 = linalg.unpack %y inner_dims_pos = [0] inner_tiles = [4] into %a : !packed -> !plain
  %untiled = tensor.extract_slice %1[0, 0] [5, 2] [1, 1] : !plain to tensor<5x2xf32>
  %2 = linalg.unpack %y inner_dims_pos = [0] inner_tiles = [4] into %a : !packed -> !plain
  %offset = tensor.extract_slice %2[1, 0] [5, 6] [1, 1] : !plain to tensor<5x6xf32>
  %3 = linalg.unpack %y inner_dims_pos = [0] inner_tiles = [4] into %a : !packed -> !plain
  %shared = tensor.extract_slice %3[0, 0] [5, 6] [1, 1] : !plain to tensor<5x6xf32>
  return %whole_tile, %untiled, %offset, %shared, %3 : tensor<4x6xf32>, tensor<5x2xf32>, tensor<5x6xf32>, tensor<5x6xf32>, !plain
}

// CHECK-LABEL: @slice_size_defined_later
// CHECK: tensor.extract_slice %unpack
func.func @slice_size_defined_later(%y: tensor<2x?x4xf32>, %a: tensor<8x?xf32>) -> tensor<5x?xf32> {
  %c1 = arith.constant 1 : index
  %u = linalg.unpack %y inner_dims_pos = [0] inner_tiles = [4] into %a : tensor<2x?x4xf32> -> tensor<8x?xf32>
  %n = tensor.dim %a, %c1 : tensor<8x?xf32>
  %s = tensor.extract_slice %u[0, 0] [5, %n] [1, 1] : tensor<8x?xf32> to tensor<5x?xf32>
  return %s : tensor<5x?xf32>
}

// CHECK-LABEL: @cast_gives_tile_size
// CHECK-NEXT: %pack = linalg.pack %arg0 inner_dims_pos = [0] inner_tiles = [4] into %arg1 {tag} : tensor<?xf32> -> tensor<2x4xf32>
// CHECK-NEXT: tensor.cast %pack
// CHECK-NEXT: linalg.unpack %arg1 inner_dims_pos = [0] inner_tiles = [4] into %arg0
func.func @cast_gives_tile_size(%x: tensor<?xf32>, %y: tensor<2x4xf32>) -> (!any, tensor<?xf32>) {
  %c4 = arith.constant 4 : index
  %c = tensor.cast %y : tensor<2x4xf32> to !any
  %p = linalg.pack %x inner_dims_pos = [0] inner_tiles = [%c4] into %c {tag} : tensor<?xf32> -> !any
  %u = linalg.unpack %c inner_dims_pos = [0] inner_tiles = [%c4] into %x : !any -> tensor<?xf32>
  return %p, %u : !any, tensor<?xf32>
}

// CHECK-LABEL: @cast_contradicts
// CHECK-COUNT-2: linalg.unpack %cast
func.func @cast_contradicts(%y: tensor<2x4xf32>, %a: tensor<?xf32>, %b: tensor<20xf32>, %t: index) -> (tensor<?xf32>, tensor<20xf32>) {
  %c3 = arith.constant 3 : index
  %c = tensor.cast %y : tensor<2x4xf32> to !any
  %tile = linalg.unpack %c inner_dims_pos = [0] inner_tiles = [%c3] into %a : !any -> tensor<?xf32>
  %count = linalg.unpack %c inner_dims_pos = [0] inner_tiles = [%t] into %b : !any -> tensor<20xf32>
  return %tile, %count : tensor<?xf32>, tensor<20xf32>
}

// Only the untiled dim becomes static.
// CHECK-LABEL: @static_sizes_spread
// CHECK-NEXT: %cast = tensor.cast %arg1 : tensor<?x?x4xf32> to tensor<6x?x4xf32>
// CHECK-NEXT: %pack = linalg.pack %arg0 {{.*}} into %cast
// CHECK-NEXT: tensor.cast %pack : tensor<6x?x4xf32> to tensor<?x?x4xf32>
// CHECK-NEXT: tensor.cast %arg3 : tensor<?x?xf32> to tensor<?x6xf32>
// CHECK-NEXT: %unpack = linalg.unpack %arg2 {{.*}} -> tensor<?x6xf32>
// CHECK-NEXT: tensor.cast %unpack : tensor<?x6xf32> to tensor<?x?xf32>
func.func @static_sizes_spread(%x: !plain, %b: !any_packed, %y: !packed, %a: !any) -> (!any_packed, !any) {
  %p = linalg.pack %x outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [4] into %b : !plain -> !any_packed
  %u = linalg.unpack %y inner_dims_pos = [0] inner_tiles = [4] into %a : !packed -> !any
  return %p, %u : !any_packed, !any
}

// CHECK-LABEL: @only_a_softmax_on_tensors_is_dead
// CHECK-NEXT: linalg.softmax dimension(0) ins(%arg1
// CHECK-NEXT: return
func.func @only_a_softmax_on_tensors_is_dead(%x: !plain, %m: memref<4xf32>) {
  %s = linalg.softmax dimension(0) ins(%x : !plain) outs(%x : !plain) -> !plain
  linalg.softmax dimension(0) ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  return
}

// CHECK-LABEL: @splat_to_dynamic_size(
//       CHECK:   %[[R:.*]] = linalg.unpack
//       CHECK:   return %[[R]]
func.func @splat_to_dynamic_size(%dest: tensor<?xf32>) -> tensor<?xf32> {
  %splat = arith.constant dense<1.0> : tensor<2x8xf32>
  %0 = linalg.unpack %splat inner_dims_pos = [0] inner_tiles = [8] into %dest : tensor<2x8xf32> -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: @splat_to_another_element_type(
//       CHECK:   %[[R:.*]] = linalg.unpack
//       CHECK:   return %[[R]]
func.func @splat_to_another_element_type(%dest: tensor<16xi32>) -> tensor<16xi32> {
  %splat = arith.constant dense<1.0> : tensor<2x8xf32>
  %0 = linalg.unpack %splat inner_dims_pos = [0] inner_tiles = [8] into %dest : tensor<2x8xf32> -> tensor<16xi32>
  return %0 : tensor<16xi32>
}

// CHECK-LABEL: @round_trip_to_another_type(
//       CHECK:   linalg.unpack
//       CHECK:   %[[R:.*]] = linalg.pack
//       CHECK:   return %[[R]]
func.func @round_trip_to_another_type(%x: tensor<?x8xf32>, %flat: tensor<?xf32>, %dest: tensor<2x8xf32>) -> tensor<2x8xf32> {
  %0 = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [8] into %flat : tensor<?x8xf32> -> tensor<?xf32>
  %1 = linalg.pack %0 inner_dims_pos = [0] inner_tiles = [8] into %dest : tensor<?xf32> -> tensor<2x8xf32>
  return %1 : tensor<2x8xf32>
}

// As in mlir-opt, a pair that does not cancel is left alone.
// CHECK-LABEL: @unpack_of_pack_keeps_its_destination(
//       CHECK:   %[[FILL:.*]] = linalg.fill
//       CHECK:   linalg.unpack {{.*}} into %[[FILL]]
func.func @unpack_of_pack_keeps_its_destination(%x: tensor<13xf32>, %v: f32, %tiles: tensor<2x8xf32>, %dest: tensor<13xf32>) -> tensor<13xf32> {
  %0 = linalg.pack %x padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [8] into %tiles : tensor<13xf32> -> tensor<2x8xf32>
  %1 = linalg.fill ins(%v : f32) outs(%dest : tensor<13xf32>) -> tensor<13xf32>
  %2 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [8] into %1 : tensor<2x8xf32> -> tensor<13xf32>
  return %2 : tensor<13xf32>
}
