// RUN: tensoropt %s --split-input-file --transform-interpreter --verify-diagnostics | FileCheck %s

// Each name selects its own patterns. The tests of the flags cover the patterns themselves.

// CHECK-LABEL: func @decompose_pack_unpack
// CHECK-NOT:     linalg.{{(un)?}}pack
// CHECK:         return
func.func @decompose_pack_unpack(%x: tensor<4xi32>, %d: tensor<1x4xi32>) -> tensor<4xi32> {
  %1 = linalg.pack %x inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<4xi32> -> tensor<1x4xi32>
  %2 = linalg.unpack %1 inner_dims_pos = [0] inner_tiles = [4] into %x : tensor<1x4xi32> -> tensor<4xi32>
  return %2 : tensor<4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.linalg.decompose_pack_unpack
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @decompose_pad
// CHECK:         linalg.fill
// CHECK-NEXT:    tensor.insert_slice
func.func @decompose_pad(%x: tensor<3xi32>, %v: i32) -> tensor<4xi32> {
  %0 = tensor.pad %x low[0] high[1] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<3xi32> to tensor<4xi32>
  return %0 : tensor<4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.linalg.decompose_pad
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @erase_unnecessary_inputs
// CHECK:         linalg.generic
// CHECK-SAME:    } outs(%arg0
func.func @erase_unnecessary_inputs(%x: tensor<4xi32>) -> tensor<4xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xi32>) outs(%x : tensor<4xi32>) {
  ^bb0(%in: i32, %out: i32):
    %1 = arith.muli %in, %out : i32
    linalg.yield %1 : i32
  } -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.linalg.erase_unnecessary_inputs
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @fold_add_into_dest
// CHECK-NEXT:    linalg.dot {{.*}} outs(%arg1
// CHECK-NEXT:    return
func.func @fold_add_into_dest(%x: tensor<4xi32>, %z: tensor<i32>) -> tensor<i32> {
  %zero = arith.constant dense<0> : tensor<i32>
  %0 = linalg.dot ins(%x, %x : tensor<4xi32>, tensor<4xi32>) outs(%zero : tensor<i32>) -> tensor<i32>
  %1 = linalg.add ins(%0, %z : tensor<i32>, tensor<i32>) outs(%z : tensor<i32>) -> tensor<i32>
  return %1 : tensor<i32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.linalg.fold_add_into_dest
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @fold_pack_unpack_into_empty
// CHECK-NEXT:    return %arg0
func.func @fold_pack_unpack_into_empty(%d: tensor<1x4xi32>) -> tensor<1x4xi32> {
  %0 = tensor.empty() : tensor<4xi32>
  %1 = linalg.pack %0 inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<4xi32> -> tensor<1x4xi32>
  return %1 : tensor<1x4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.linalg.fold_pack_unpack_into_empty
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @fold_unit_extent_dims_via_reshapes
// CHECK-NEXT:    tensor.collapse_shape
func.func @fold_unit_extent_dims_via_reshapes(%x: tensor<1x4xi32>) -> tensor<1x4xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%x : tensor<1x4xi32>) {
  ^bb0(%out: i32):
    %1 = arith.muli %out, %out : i32
    linalg.yield %1 : i32
  } -> tensor<1x4xi32>
  return %0 : tensor<1x4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.linalg.fold_unit_extent_dims_via_reshapes
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @fold_unit_extent_dims_via_slices
// CHECK-NEXT:    tensor.extract_slice
func.func @fold_unit_extent_dims_via_slices(%x: tensor<1x4xi32>) -> tensor<1x4xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%x : tensor<1x4xi32>) {
  ^bb0(%out: i32):
    %1 = arith.muli %out, %out : i32
    linalg.yield %1 : i32
  } -> tensor<1x4xi32>
  return %0 : tensor<1x4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.linalg.fold_unit_extent_dims_via_slices
    } : !transform.any_op
    transform.yield
  }
}

// -----

// A concat's own patterns are not among them.
// CHECK-LABEL: func @tiling_canonicalization
// CHECK-NEXT:    tensor.empty() : tensor<4xi32>
// CHECK-NEXT:    tensor.cast
// CHECK:         tensor.concat
func.func @tiling_canonicalization(%v: i32, %x: tensor<?xi32>) -> (tensor<?xi32>, tensor<4xi32>) {
  %c4 = arith.constant 4 : index
  %0 = tensor.empty(%c4) : tensor<?xi32>
  %1 = linalg.fill ins(%v : i32) outs(%0 : tensor<?xi32>) -> tensor<?xi32>
  %2 = tensor.concat dim(0) %x : (tensor<?xi32>) -> tensor<4xi32>
  return %1, %2 : tensor<?xi32>, tensor<4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.linalg.tiling_canonicalization
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @resolve_ranked_shaped_type_result_dims
// CHECK-NEXT:    return %arg0
func.func @resolve_ranked_shaped_type_result_dims(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %0 = tensor.empty(%n) : tensor<?xi32>
  %1 = tensor.dim %0, %c0 : tensor<?xi32>
  return %1 : index
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.memref.resolve_ranked_shaped_type_result_dims
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @for_loop_canonicalization
// CHECK-NOT:     affine.min
// CHECK:         return
func.func @for_loop_canonicalization(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %0 = scf.for %i = %c0 to %c8 step %c4 iter_args(%sum = %n) -> index {
    %size = affine.min affine_map<(i) -> (4, 8 - i)>(%i)
    %next = arith.addi %sum, %size : index
    scf.yield %next : index
  }
  return %0 : index
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.scf.for_loop_canonicalization
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @bubble_up_extract_slice
// CHECK-NEXT:    tensor.extract_slice %arg0[1, 0] [1, 2]
// CHECK-NEXT:    tensor.collapse_shape
func.func @bubble_up_extract_slice(%x: tensor<2x4xi32>) -> tensor<2xi32> {
  %0 = tensor.collapse_shape %x [[0, 1]] : tensor<2x4xi32> into tensor<8xi32>
  %1 = tensor.extract_slice %0[4] [2] [1] : tensor<8xi32> to tensor<2xi32>
  return %1 : tensor<2xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.bubble_up_extract_slice
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @decompose_concat
// CHECK-COUNT-2: tensor.insert_slice
func.func @decompose_concat(%x: tensor<2xi32>) -> tensor<4xi32> {
  %0 = tensor.concat dim(0) %x, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.decompose_concat
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @drop_redundant_insert_slice_rank_expansion
// CHECK-NEXT:    tensor.extract_slice %arg0[1] [2] [1]
func.func @drop_redundant_insert_slice_rank_expansion(%x: tensor<4xi32>, %d: tensor<1x4xi32>) -> tensor<2xi32> {
  %0 = tensor.insert_slice %x into %d[0, 0] [1, 4] [1, 1] : tensor<4xi32> into tensor<1x4xi32>
  %1 = tensor.extract_slice %0[0, 1] [1, 2] [1, 1] : tensor<1x4xi32> to tensor<2xi32>
  return %1 : tensor<2xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.drop_redundant_insert_slice_rank_expansion
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @fold_into_pack_and_unpack
// CHECK-NEXT:    linalg.pack %arg0 padding_value(%arg1
func.func @fold_into_pack_and_unpack(%x: tensor<3xi32>, %v: i32, %d: tensor<1x4xi32>) -> tensor<1x4xi32> {
  %0 = tensor.pad %x low[0] high[1] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<3xi32> to tensor<4xi32>
  %1 = linalg.pack %0 inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<4xi32> -> tensor<1x4xi32>
  return %1 : tensor<1x4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.fold_into_pack_and_unpack
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @fold_tensor_empty
// CHECK-NEXT:    tensor.empty() : tensor<4xi32>
// CHECK-NEXT:    tensor.extract_slice
func.func @fold_tensor_empty() -> tensor<4xi32> {
  %0 = tensor.empty() : tensor<2x2xi32>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<2x2xi32> into tensor<4xi32>
  %2 = tensor.extract_slice %1[0] [2] [1] : tensor<4xi32> to tensor<2xi32>
  %3 = tensor.insert_slice %2 into %1[1] [2] [1] : tensor<2xi32> into tensor<4xi32>
  return %3 : tensor<4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.fold_tensor_empty {fold_single_use_only = true}
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @fold_tensor_subset_ops
// CHECK:         vector.transfer_read %arg0[%c3]
// CHECK-COUNT-1: tensor.insert_slice
// CHECK-NEXT:    tensor.collapse_shape
func.func @fold_tensor_subset_ops(%x: tensor<8xi32>, %y: tensor<4xi32>, %v: i32) -> (vector<2xi32>, tensor<8xi32>) {
  %c1 = arith.constant 1 : index
  %part = tensor.extract_slice %x[2] [4] [1] : tensor<8xi32> to tensor<4xi32>
  %read = vector.transfer_read %part[%c1], %v {in_bounds = [true]} : tensor<4xi32>, vector<2xi32>
  %row = tensor.empty() : tensor<1x4xi32>
  %middle = tensor.insert_slice %y into %row[0, 0] [1, 4] [1, 1] : tensor<4xi32> into tensor<1x4xi32>
  %rows = tensor.empty() : tensor<2x4xi32>
  %whole = tensor.insert_slice %middle into %rows[1, 0] [1, 4] [1, 1] : tensor<1x4xi32> into tensor<2x4xi32>
  %flat = tensor.collapse_shape %whole [[0, 1]] : tensor<2x4xi32> into tensor<8xi32>
  return %read, %flat : vector<2xi32>, tensor<8xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.fold_tensor_subset_ops
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @fold_tensor_subset_ops_into_vector_transfers
// CHECK:         vector.transfer_read %arg0[%c3]
// CHECK-COUNT-2: tensor.insert_slice
func.func @fold_tensor_subset_ops_into_vector_transfers(%x: tensor<8xi32>, %y: tensor<4xi32>, %v: i32) -> (vector<2xi32>, tensor<8xi32>) {
  %c1 = arith.constant 1 : index
  %part = tensor.extract_slice %x[2] [4] [1] : tensor<8xi32> to tensor<4xi32>
  %read = vector.transfer_read %part[%c1], %v {in_bounds = [true]} : tensor<4xi32>, vector<2xi32>
  %row = tensor.empty() : tensor<1x4xi32>
  %middle = tensor.insert_slice %y into %row[0, 0] [1, 4] [1, 1] : tensor<4xi32> into tensor<1x4xi32>
  %rows = tensor.empty() : tensor<2x4xi32>
  %whole = tensor.insert_slice %middle into %rows[1, 0] [1, 4] [1, 1] : tensor<1x4xi32> into tensor<2x4xi32>
  %flat = tensor.collapse_shape %whole [[0, 1]] : tensor<2x4xi32> into tensor<8xi32>
  return %read, %flat : vector<2xi32>, tensor<8xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.fold_tensor_subset_ops_into_vector_transfers
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @merge_consecutive_insert_extract_slice
// CHECK-NEXT:    tensor.extract_slice %arg0[3] [2] [1]
func.func @merge_consecutive_insert_extract_slice(%x: tensor<8xi32>) -> tensor<2xi32> {
  %0 = tensor.extract_slice %x[2] [4] [1] : tensor<8xi32> to tensor<4xi32>
  %1 = tensor.extract_slice %0[1] [2] [1] : tensor<4xi32> to tensor<2xi32>
  return %1 : tensor<2xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.merge_consecutive_insert_extract_slice
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @reassociative_reshape_folding
// CHECK-NEXT:    tensor.extract_slice {{.*}} to tensor<4xi32>
// CHECK-NEXT:    return
func.func @reassociative_reshape_folding(%x: tensor<2x4xi32>) -> tensor<4xi32> {
  %0 = tensor.extract_slice %x[1, 0] [1, 4] [1, 1] : tensor<2x4xi32> to tensor<1x4xi32>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<1x4xi32> into tensor<4xi32>
  return %1 : tensor<4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.reassociative_reshape_folding
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @rewrite_as_constant
// CHECK:         arith.constant dense<[1, 2, 3, 0]>
func.func @rewrite_as_constant() -> tensor<7xi32> {
  %x = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %v = arith.constant 0 : i32
  %0 = tensor.pad %x low[0] high[1] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<3xi32> to tensor<4xi32>
  %1 = tensor.concat dim(0) %0, %x : (tensor<4xi32>, tensor<3xi32>) -> tensor<7xi32>
  return %1 : tensor<7xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.rewrite_as_constant aggressive
    } : !transform.any_op
    transform.yield
  }
}
