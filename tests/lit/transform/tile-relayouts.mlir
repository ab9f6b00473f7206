// RUN: tensoropt %s --split-input-file --transform-interpreter --verify-diagnostics --check-rewrites | FileCheck %s

// A tile that misses the source takes no slice of it.
// CHECK-LABEL: func @pad
// CHECK:       scf.for
// CHECK:       scf.if
// CHECK-NEXT:  tensor.generate
// CHECK:       else
// CHECK:       tensor.extract_slice %arg0
// CHECK-NEXT:  tensor.pad
func.func @pad(%x: tensor<3xi32>, %d: tensor<9xi32>, %v: i32) -> tensor<9xi32> {
  %0 = tensor.pad %x low[3] high[3] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<3xi32> to tensor<9xi32>
  return %0 : tensor<9xi32>
}

// CHECK-LABEL: func @dynamic_pad
// CHECK:       scf.for
// CHECK:       tensor.pad
func.func @dynamic_pad(%x: tensor<?xi32>, %d: tensor<?xi32>, %v: i32) -> tensor<?xi32> {
  %0 = tensor.pad %x low[1] high[4] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<?xi32> to tensor<?xi32>
  return %0 : tensor<?xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["tensor.pad"]} in %root : (!op) -> !op
    %tile, %loop = transform.structured.tile_using_for %ops tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @pack
// CHECK:       scf.for
// CHECK:       tensor.extract_slice %arg0{{.*}} [8] [1]
// CHECK:       linalg.pack {{.*}} tensor<8xi32> -> tensor<2x4xi32>
func.func @pack(%x: tensor<16xi32>, %d: tensor<4x4xi32>) -> tensor<4x4xi32> {
  %0 = linalg.pack %x inner_dims_pos = [0] inner_tiles = [4] into %d
    : tensor<16xi32> -> tensor<4x4xi32>
  return %0 : tensor<4x4xi32>
}

// CHECK-LABEL: func @padded_pack
// CHECK:       scf.for
// CHECK:       affine.min
// CHECK:       linalg.pack {{.*}} padding_value{{.*}} tensor<?xi32> -> tensor<2x4xi32>
func.func @padded_pack(%x: tensor<13xi32>, %d: tensor<4x4xi32>, %v: i32) -> tensor<4x4xi32> {
  %0 = linalg.pack %x padding_value(%v : i32) inner_dims_pos = [0] inner_tiles = [4] into %d
    : tensor<13xi32> -> tensor<4x4xi32>
  return %0 : tensor<4x4xi32>
}

// CHECK-LABEL: func @permuted_pack
// CHECK:       linalg.pack {{.*}} -> tensor<2x2x3x4xi32>
func.func @permuted_pack(%x: tensor<7x11xi32>, %d: tensor<4x2x3x4xi32>, %v: i32) -> tensor<4x2x3x4xi32> {
  %0 = linalg.pack %x padding_value(%v : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [3, 4] into %d
    : tensor<7x11xi32> -> tensor<4x2x3x4xi32>
  return %0 : tensor<4x2x3x4xi32>
}

// CHECK-LABEL: func @dynamic_pack
// CHECK:       scf.for
// CHECK:       linalg.pack
func.func @dynamic_pack(%x: tensor<?xi32>, %d: tensor<?x?xi32>, %v: i32, %n: index) -> tensor<?x?xi32> {
  %0 = linalg.pack %x padding_value(%v : i32) inner_dims_pos = [0] inner_tiles = [%n] into %d
    : tensor<?xi32> -> tensor<?x?xi32>
  return %0 : tensor<?x?xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !op
    %tile, %loop = transform.structured.tile_using_for %ops tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @idle_thread_of_a_pack
// CHECK:       scf.forall
// CHECK:       affine.max
// CHECK:       affine.max
// CHECK:       linalg.pack
func.func @idle_thread_of_a_pack(%x: tensor<13xi32>, %d: tensor<4x4xi32>, %v: i32) -> tensor<4x4xi32> {
  %0 = linalg.pack %x padding_value(%v : i32) inner_dims_pos = [0] inner_tiles = [4] into %d
    : tensor<13xi32> -> tensor<4x4xi32>
  return %0 : tensor<4x4xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !op
    %tile, %loop = transform.structured.tile_using_forall %ops num_threads [3] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @aligned_unpack
// CHECK:       scf.for
// CHECK-NOT:   tensor.empty
// CHECK:       linalg.unpack {{.*}} tensor<2x4xi32> -> tensor<8xi32>
func.func @aligned_unpack(%x: tensor<4x4xi32>, %d: tensor<16xi32>) -> tensor<16xi32> {
  %0 = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [4] into %d
    : tensor<4x4xi32> -> tensor<16xi32>
  return %0 : tensor<16xi32>
}

// CHECK-LABEL: func @shorter_than_its_tile
// CHECK-NOT:   tensor.empty
// CHECK:       linalg.unpack
func.func @shorter_than_its_tile(%x: tensor<2x4xi32>, %d: tensor<7xi32>) -> tensor<7xi32> {
  %0 = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [4] into %d
    : tensor<2x4xi32> -> tensor<7xi32>
  return %0 : tensor<7xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.unpack"]} in %root : (!op) -> !op
    %tile, %loop = transform.structured.tile_using_for %ops tile_sizes [8] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @unaligned_unpack
// CHECK:       scf.for
// CHECK:       tensor.empty
// CHECK-NEXT:  %[[WHOLE:.*]] = linalg.unpack
// CHECK-NEXT:  tensor.extract_slice %[[WHOLE]]
func.func @unaligned_unpack(%x: tensor<4x2x3x4xi32>, %d: tensor<7x11xi32>) -> tensor<7x11xi32> {
  %0 = linalg.unpack %x outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [3, 4] into %d
    : tensor<4x2x3x4xi32> -> tensor<7x11xi32>
  return %0 : tensor<7x11xi32>
}

// CHECK-LABEL: func @dynamic_unpack
// CHECK:       scf.for
// CHECK:       linalg.unpack
func.func @dynamic_unpack(%x: tensor<?x?xi32>, %d: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %0 = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [%n] into %d
    : tensor<?x?xi32> -> tensor<?xi32>
  return %0 : tensor<?xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.unpack"]} in %root : (!op) -> !op
    %tile, %loop = transform.structured.tile_using_for %ops tile_sizes [3] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @idle_thread_of_an_unpack
// CHECK:       affine.max
// CHECK:       %[[COUNT:.*]] = affine.min
// CHECK:       arith.muli %[[COUNT]]
// CHECK:       linalg.unpack
func.func @idle_thread_of_an_unpack(%x: tensor<3x4xi32>, %d: tensor<9xi32>) -> tensor<9xi32> {
  %0 = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [4] into %d
    : tensor<3x4xi32> -> tensor<9xi32>
  return %0 : tensor<9xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.unpack"]} in %root : (!op) -> !op
    %tile, %loop = transform.structured.tile_using_forall %ops num_threads [8] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @fused_pad
// CHECK:       scf.for
// CHECK:       tensor.pad
// CHECK:       linalg.add
func.func @fused_pad(%x: tensor<3xi32>, %d: tensor<9xi32>, %v: i32) -> tensor<9xi32> {
  %0 = tensor.pad %x low[3] high[3] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<3xi32> to tensor<9xi32>
  %1 = linalg.add ins(%0, %0 : tensor<9xi32>, tensor<9xi32>) outs(%d : tensor<9xi32>) -> tensor<9xi32>
  return %1 : tensor<9xi32>
}

// CHECK-LABEL: func @padding_by_position_stays
// CHECK:       %[[WHOLE:.*]] = tensor.pad
// CHECK:       scf.for
// CHECK:       tensor.extract_slice %[[WHOLE]][
func.func @padding_by_position_stays(%x: tensor<3xi32>, %d: tensor<9xi32>) -> tensor<9xi32> {
  %0 = tensor.pad %x low[3] high[3] {
  ^bb0(%i: index):
    %v = arith.index_cast %i : index to i32
    tensor.yield %v : i32
  } : tensor<3xi32> to tensor<9xi32>
  %1 = linalg.add ins(%0, %0 : tensor<9xi32>, tensor<9xi32>) outs(%d : tensor<9xi32>) -> tensor<9xi32>
  return %1 : tensor<9xi32>
}

// CHECK-LABEL: func @fused_pack
// CHECK:       scf.for
// CHECK:       linalg.pack
// CHECK:       linalg.add
func.func @fused_pack(%x: tensor<13xi32>, %d: tensor<4x4xi32>, %v: i32) -> tensor<4x4xi32> {
  %0 = linalg.pack %x padding_value(%v : i32) inner_dims_pos = [0] inner_tiles = [4] into %d
    : tensor<13xi32> -> tensor<4x4xi32>
  %1 = linalg.add ins(%0, %0 : tensor<4x4xi32>, tensor<4x4xi32>) outs(%d : tensor<4x4xi32>) -> tensor<4x4xi32>
  return %1 : tensor<4x4xi32>
}

// CHECK-LABEL: func @fused_unpack
// CHECK:       scf.for
// CHECK:       linalg.unpack
// CHECK:       linalg.add
func.func @fused_unpack(%x: tensor<4x4xi32>, %d: tensor<13xi32>) -> tensor<13xi32> {
  %0 = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [4] into %d
    : tensor<4x4xi32> -> tensor<13xi32>
  %1 = linalg.add ins(%0, %0 : tensor<13xi32>, tensor<13xi32>) outs(%d : tensor<13xi32>) -> tensor<13xi32>
  return %1 : tensor<13xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.add"]} in %root : (!op) -> !op
    %tile, %loop = transform.structured.fuse %ops tile_sizes [3] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @cut_inner_tile_stays
// CHECK:       %[[WHOLE:.*]] = linalg.pack
// CHECK:       scf.for
// CHECK:       tensor.extract_slice %[[WHOLE]][
func.func @cut_inner_tile_stays(%x: tensor<16xi32>, %d: tensor<4x4xi32>) -> tensor<4x4xi32> {
  %0 = linalg.pack %x inner_dims_pos = [0] inner_tiles = [4] into %d
    : tensor<16xi32> -> tensor<4x4xi32>
  %1 = linalg.add ins(%0, %0 : tensor<4x4xi32>, tensor<4x4xi32>) outs(%d : tensor<4x4xi32>) -> tensor<4x4xi32>
  return %1 : tensor<4x4xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.add"]} in %root : (!op) -> !op
    %tile, %loop = transform.structured.fuse %ops tile_sizes [0, 2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// A slice as long as an inner tile need not start where one does.
// CHECK-LABEL: func @unpack_at_any_offset
// CHECK:       scf.forall
// CHECK:       %[[WHOLE:.*]] = linalg.unpack
// CHECK-NEXT:  tensor.extract_slice %[[WHOLE]]
func.func @unpack_at_any_offset(%x: tensor<3x4xi32>, %d: tensor<12xi32>, %out: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %0 = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<3x4xi32> -> tensor<12xi32>
  %1 = scf.forall (%i) in (2) shared_outs(%o = %out) -> tensor<2x4xi32> {
    %window = tensor.extract_slice %0[%i] [4] [1] : tensor<12xi32> to tensor<4xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %window into %o[%i, 0] [1, 4] [1, 1] : tensor<4xi32> into tensor<2x4xi32>
    }
  }
  return %1 : tensor<2x4xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.unpack"]} in %root : (!op) -> !op
    %loop = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    %fused, %same = transform.structured.fuse_into_containing_op %ops into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}
