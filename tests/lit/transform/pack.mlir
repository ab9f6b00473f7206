// RUN: tensoropt %s --split-input-file --transform-interpreter --verify-diagnostics --check-rewrites | FileCheck %s

// CHECK-LABEL: func @full_blocks
// CHECK:       linalg.pack %arg0 inner_dims_pos = [0, 1] inner_tiles = [2, 3]
// CHECK:       linalg.pack %arg1 inner_dims_pos = [0] inner_tiles = [3]
// CHECK:       linalg.pack %arg2 inner_dims_pos = [0] inner_tiles = [2]
// CHECK:       ["parallel", "parallel", "reduction", "parallel", "reduction"]
// CHECK:       linalg.unpack {{.*}} into %arg2
func.func @full_blocks(%a: tensor<4x6xi32>, %b: tensor<6x5xi32>, %c: tensor<4x5xi32>) -> tensor<4x5xi32> {
  %0 = linalg.matmul ins(%a, %b : tensor<4x6xi32>, tensor<6x5xi32>) outs(%c : tensor<4x5xi32>) -> tensor<4x5xi32>
  return %0 : tensor<4x5xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %packed = transform.structured.pack %ops packed_sizes = [2, 0, 3] : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @partial_blocks
// CHECK:       arith.constant 0.000000e+00
// CHECK-NEXT:  linalg.pack %arg0 padding_value
// CHECK-NOT:   -0.0
func.func @partial_blocks(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %packed = transform.structured.pack %ops packed_sizes = [2, 4, 3] : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @packed_product
// CHECK:       %[[ONE:.*]] = arith.constant 1 : i32
// CHECK-NEXT:  linalg.pack %arg0 padding_value(%[[ONE]]
func.func @packed_product(%a: tensor<3x7xi32>, %c: tensor<3xi32>) -> tensor<3xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x7xi32>) outs(%c : tensor<3xi32>) {
  ^bb0(%x: i32, %acc: i32):
    %y = arith.muli %acc, %x : i32
    linalg.yield %y : i32
  } -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %packed = transform.structured.pack %ops packed_sizes = [0, 4] : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @packed_division
// CHECK:       linalg.pack %arg0
// CHECK:       %[[DIVISOR:.*]] = arith.constant 1 : i32
// CHECK-NEXT:  linalg.pack %arg1 padding_value(%[[DIVISOR]]
func.func @packed_division(%a: tensor<5xi32>, %b: tensor<5xi32>, %c: tensor<5xi32>) -> tensor<5xi32> {
  %0 = linalg.div ins(%a, %b : tensor<5xi32>, tensor<5xi32>) outs(%c : tensor<5xi32>) -> tensor<5xi32>
  return %0 : tensor<5xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.div"]} in %root : (!op) -> !op
    %packed = transform.structured.pack %ops packed_sizes = [4] : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @index_of_a_packed_loop
// CHECK:       %[[OUTER:.*]] = linalg.index 1
// CHECK-NEXT:  %[[INNER:.*]] = linalg.index 2
// CHECK-NEXT:  affine.apply {{.*}}%[[OUTER]], %[[INNER]]
func.func @index_of_a_packed_loop(%a: tensor<3x7xi32>, %c: tensor<3x7xi32>) -> tensor<3x7xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<3x7xi32>) outs(%c : tensor<3x7xi32>) {
  ^bb0(%x: i32, %acc: i32):
    %j = linalg.index 1 : index
    %column = arith.index_cast %j : index to i32
    %y = arith.addi %x, %column : i32
    linalg.yield %y : i32
  } -> tensor<3x7xi32>
  return %0 : tensor<3x7xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %packed = transform.structured.pack %ops packed_sizes = [0, 4] : (!op) -> !op
    transform.yield
  }
}

// -----

func.func @last_term_wins(%a: tensor<3x7xi32>, %c: tensor<3xi32>) -> tensor<3xi32> {
  // expected-note @below {{target op}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x7xi32>) outs(%c : tensor<3xi32>) {
  ^bb0(%x: i32, %acc: i32):
    %y = arith.addi %x, %x : i32
    linalg.yield %y : i32
  } -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{data tiling failed: padding loop 1 with zeros may change the reduction}}
    %packed = transform.structured.pack %ops packed_sizes = [0, 4] : (!op) -> !op
    transform.yield
  }
}

// -----

func.func @blocks_change_the_order(%a: tensor<4x6xi32>, %c: tensor<i32>) -> tensor<i32> {
  // expected-note @below {{target op}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
      ins(%a : tensor<4x6xi32>) outs(%c : tensor<i32>) {
  ^bb0(%x: i32, %acc: i32):
    %twice = arith.addi %acc, %acc : i32
    %y = arith.addi %twice, %x : i32
    linalg.yield %y : i32
  } -> tensor<i32>
  return %0 : tensor<i32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{may depend on the order of its iterations}}
    %packed = transform.structured.pack %ops packed_sizes = [2, 0] : (!op) -> !op
    transform.yield
  }
}

// -----

func.func @window(%a: tensor<9xi32>, %b: tensor<3xi32>, %c: tensor<7xi32>) -> tensor<7xi32> {
  // expected-note @below {{target op}}
  %0 = linalg.conv_1d ins(%a, %b : tensor<9xi32>, tensor<3xi32>) outs(%c : tensor<7xi32>) -> tensor<7xi32>
  return %0 : tensor<7xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.conv_1d"]} in %root : (!op) -> !op
    // expected-error @below {{has no dim to itself in operand 0}}
    %packed = transform.structured.pack %ops packed_sizes = [2, 0] : (!op) -> !op
    transform.yield
  }
}

// -----

func.func @buffers(%a: memref<5xi32>, %b: memref<5xi32>) {
  // expected-note @below {{target op}}
  linalg.copy ins(%a : memref<5xi32>) outs(%b : memref<5xi32>)
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.copy"]} in %root : (!op) -> !op
    // expected-error @below {{data tiling failed: it is not on tensors}}
    %packed = transform.structured.pack %ops packed_sizes = [4] : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @size_from_the_payload
// CHECK:       %[[SIZE:.*]] = arith.maxsi
// CHECK:       linalg.pack %arg0 {{.*}} inner_tiles = [%[[SIZE]]]
func.func @size_from_the_payload(%a: tensor<3x7xi32>, %c: tensor<3xi32>, %n: index) -> tensor<3xi32> {
  %two = arith.constant 2 : index
  %eight = arith.constant 8 : index
  %small = arith.minsi %n, %eight : index
  %size = arith.maxsi %small, %two : index
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x7xi32>) outs(%c : tensor<3xi32>) {
  ^bb0(%x: i32, %acc: i32):
    %y = arith.addi %acc, %x : i32
    linalg.yield %y : i32
  } -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %size = transform.structured.match ops{["arith.maxsi"]} in %root : (!op) -> !op
    %packed = transform.structured.pack %ops packed_sizes = [%size, 0] : (!op, !op) -> !op
    transform.yield
  }
}

// -----

func.func @size_defined_later(%a: tensor<3x7xi32>, %c: tensor<3xi32>, %n: index) -> tensor<3xi32> {
  // expected-note @below {{target op}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x7xi32>) outs(%c : tensor<3xi32>) {
  ^bb0(%x: i32, %acc: i32):
    %y = arith.addi %acc, %x : i32
    linalg.yield %y : i32
  } -> tensor<3xi32>
  %two = arith.constant 2 : index
  %eight = arith.constant 8 : index
  %small = arith.minsi %n, %eight : index
  %size = arith.maxsi %small, %two : index
  return %0 : tensor<3xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %size = transform.structured.match ops{["arith.maxsi"]} in %root : (!op) -> !op
    // expected-error @below {{the tile size of loop 0 is not available}}
    %packed = transform.structured.pack %ops packed_sizes = [%size, 0] : (!op, !op) -> !op
    transform.yield
  }
}

// -----

func.func @negative_size(%a: tensor<3x7xi32>, %c: tensor<3xi32>) -> tensor<3xi32> {
  // expected-note @below {{target op}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x7xi32>) outs(%c : tensor<3xi32>) {
  ^bb0(%x: i32, %acc: i32):
    %y = arith.addi %acc, %x : i32
    linalg.yield %y : i32
  } -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{a tile has size -2}}
    %packed = transform.structured.pack %ops packed_sizes = [-2, 0] : (!op) -> !op
    transform.yield
  }
}

// -----

func.func @too_few_sizes(%a: tensor<3x7xi32>, %c: tensor<3xi32>) -> tensor<3xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x7xi32>) outs(%c : tensor<3xi32>) {
  ^bb0(%x: i32, %acc: i32):
    %y = arith.addi %acc, %x : i32
    linalg.yield %y : i32
  } -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{requires number of packed sizes match the number of loops (1 vs 2)}}
    %packed = transform.structured.pack %ops packed_sizes = [2] : (!op) -> !op
    transform.yield
  }
}

// -----

func.func @one(%a: tensor<3x7xi32>, %c: tensor<3xi32>) -> tensor<3xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x7xi32>) outs(%c : tensor<3xi32>) {
  ^bb0(%x: i32, %acc: i32):
    %y = arith.addi %acc, %x : i32
    linalg.yield %y : i32
  } -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

func.func @another(%a: tensor<3x7xi32>, %c: tensor<3xi32>) -> tensor<3xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x7xi32>) outs(%c : tensor<3xi32>) {
  ^bb0(%x: i32, %acc: i32):
    %y = arith.addi %acc, %x : i32
    linalg.yield %y : i32
  } -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{requires target to map to exactly 1 LinalgOp (got 2)}}
    %packed = transform.structured.pack %ops packed_sizes = [2, 0] : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @transposed_input
// CHECK:       linalg.pack %arg0 outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [3, 2]
func.func @transposed_input(%a: tensor<4x9xi32>, %b: tensor<9x8xi32>, %c: tensor<4x8xi32>) -> tensor<4x8xi32> {
  %0 = linalg.matmul ins(%a, %b : tensor<4x9xi32>, tensor<9x8xi32>) outs(%c : tensor<4x8xi32>) -> tensor<4x8xi32>
  return %0 : tensor<4x8xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %packed = transform.structured.pack %ops packed_sizes = [2, 4, 3] : (!op) -> !op
    %relayout = transform.get_producer_of_operand %packed[0] : (!op) -> !op
    %new, %pack, %unpack = transform.structured.pack_transpose %relayout with_compute_op(%packed)
      outer_perm = [1, 0] inner_perm = [1, 0] : (!op, !op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

// The unpack follows, though the script names the pack.
// CHECK-LABEL: func @transposed_init
// CHECK:       linalg.pack %arg2 {{.*}}inner_dims_pos = [1, 0] inner_tiles = [4, 2]
// CHECK:       linalg.unpack {{.*}} inner_dims_pos = [1, 0] inner_tiles = [4, 2]
func.func @transposed_init(%a: tensor<4x9xi32>, %b: tensor<9x8xi32>, %c: tensor<4x8xi32>) -> tensor<4x8xi32> {
  %0 = linalg.matmul ins(%a, %b : tensor<4x9xi32>, tensor<9x8xi32>) outs(%c : tensor<4x8xi32>) -> tensor<4x8xi32>
  return %0 : tensor<4x8xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %packed = transform.structured.pack %ops packed_sizes = [2, 4, 3] : (!op) -> !op
    %relayout = transform.get_producer_of_operand %packed[2] : (!op) -> !op
    %new, %pack, %unpack = transform.structured.pack_transpose %relayout with_compute_op(%packed)
      inner_perm = [1, 0] : (!op, !op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @transposed_result
// CHECK:       linalg.pack %arg2 outer_dims_perm = [1, 0]
// CHECK:       linalg.unpack {{.*}} outer_dims_perm = [1, 0]
func.func @transposed_result(%a: tensor<6x9xi32>, %b: tensor<9x8xi32>, %c: tensor<6x8xi32>) -> tensor<6x8xi32> {
  // expected-remark @below {{unpack}}
  %0 = linalg.matmul ins(%a, %b : tensor<6x9xi32>, tensor<9x8xi32>) outs(%c : tensor<6x8xi32>) -> tensor<6x8xi32>
  return %0 : tensor<6x8xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %packed = transform.structured.pack %ops packed_sizes = [2, 4, 3] : (!op) -> !op
    %relayout = transform.get_consumers_of_result %packed[0] : (!op) -> !op
    %new, %pack, %unpack = transform.structured.pack_transpose %relayout with_compute_op(%packed)
      outer_perm = [1, 0] : (!op, !op) -> (!op, !op, !op)
    transform.debug.emit_remark_at %unpack, "unpack" : !op
    transform.yield
  }
}

// -----

func.func @packed_result_is_returned(%x: tensor<4x6xi32>, %v: i32) -> tensor<2x6x2xi32> {
  %empty = tensor.empty() : tensor<2x6x2xi32>
  %init = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %empty : tensor<4x6xi32> -> tensor<2x6x2xi32>
  // expected-note @below {{needs the result in its present layout}}
  %0 = linalg.fill ins(%v : i32) outs(%init : tensor<2x6x2xi32>) -> tensor<2x6x2xi32>
  return %0 : tensor<2x6x2xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %relayout = transform.get_producer_of_operand %ops[1] : (!op) -> !op
    // expected-error @below {{pack_transpose failed to apply}}
    %new, %pack, %unpack = transform.structured.pack_transpose %relayout with_compute_op(%ops)
      outer_perm = [1, 0] : (!op, !op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

func.func @permutation_too_short(%a: tensor<4x9xi32>, %b: tensor<9x8xi32>, %c: tensor<4x8xi32>) -> tensor<4x8xi32> {
  %0 = linalg.matmul ins(%a, %b : tensor<4x9xi32>, tensor<9x8xi32>) outs(%c : tensor<4x8xi32>) -> tensor<4x8xi32>
  return %0 : tensor<4x8xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %packed = transform.structured.pack %ops packed_sizes = [2, 4, 3] : (!op) -> !op
    %relayout = transform.get_producer_of_operand %packed[0] : (!op) -> !op
    // expected-error @below {{invalid outer_perm}}
    %new, %pack, %unpack = transform.structured.pack_transpose %relayout with_compute_op(%packed)
      outer_perm = [0] : (!op, !op) -> (!op, !op, !op)
    transform.yield
  }
}
