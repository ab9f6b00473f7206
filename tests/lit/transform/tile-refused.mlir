// RUN: tensoropt %s --split-input-file --transform-interpreter --verify-diagnostics

// Each of these tilings would change the result, or leave invalid IR.

!op = !transform.any_op

func.func @reversed_input(%x: tensor<4xi32>, %init: tensor<4xi32>) -> tensor<4xi32> {
  // expected-note @below {{operand #0 is indexed by `-d0 + 3`, which has another pattern in each tile}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (3 - i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<4xi32>) outs(%init : tensor<4xi32>) {
  ^bb0(%a: i32, %out: i32):
    linalg.yield %a : i32
  } -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{transform.structured.tile_using_for failed to apply}}
    %tiled:2 = transform.structured.tile_using_for %op tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

func.func @quotient_of_odd_tiles(%x: tensor<3xi32>, %init: tensor<6xi32>) -> tensor<6xi32> {
  // expected-note @below {{is indexed by `d0 floordiv 2`}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 2)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<3xi32>) outs(%init : tensor<6xi32>) {
  ^bb0(%a: i32, %out: i32):
    linalg.yield %a : i32
  } -> tensor<6xi32>
  return %0 : tensor<6xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{transform.structured.tile_using_for failed to apply}}
    %tiled:2 = transform.structured.tile_using_for %op tile_sizes [3] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

func.func @remainder_of_odd_tiles(%x: tensor<2xi32>, %init: tensor<6xi32>) -> tensor<6xi32> {
  // expected-note @below {{is indexed by `d0 mod 2`}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i mod 2)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xi32>) outs(%init : tensor<6xi32>) {
  ^bb0(%a: i32, %out: i32):
    linalg.yield %a : i32
  } -> tensor<6xi32>
  return %0 : tensor<6xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{transform.structured.tile_using_for failed to apply}}
    %tiled:2 = transform.structured.tile_using_for %op tile_sizes [3] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

func.func @order_of_a_recurrence(%x: tensor<4x4xi32>, %init: tensor<i32>) -> tensor<i32> {
  // expected-note @below {{what it leaves in operand #1 may depend on the order of its iterations}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>],
      iterator_types = ["reduction", "reduction"]}
      ins(%x : tensor<4x4xi32>) outs(%init : tensor<i32>) {
  ^bb0(%a: i32, %out: i32):
    %twice = arith.addi %out, %out : i32
    %next = arith.addi %twice, %a : i32
    linalg.yield %next : i32
  } -> tensor<i32>
  return %0 : tensor<i32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{transform.structured.tile_using_for failed to apply}}
    %tiled:3 = transform.structured.tile_using_for %op tile_sizes [2, 2] : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

func.func @order_of_calls(%x: tensor<4x4xi32>, %init: tensor<4x4xi32>) -> tensor<4x4xi32> {
  // expected-note @below {{its body has side effects, whose order would change}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x4xi32>) outs(%init : tensor<4x4xi32>) {
  ^bb0(%a: i32, %out: i32):
    func.call @log(%a) : (i32) -> ()
    linalg.yield %a : i32
  } -> tensor<4x4xi32>
  return %0 : tensor<4x4xi32>
}
func.func private @log(i32)

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{transform.structured.tile_using_for failed to apply}}
    %tiled:3 = transform.structured.tile_using_for %op tile_sizes [2, 2] : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

func.func @transpose_in_place(%x: memref<4x4xi32>) {
  // expected-note @below {{operand #0 may share elements with operand #1, which it writes}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : memref<4x4xi32>) outs(%x : memref<4x4xi32>) {
  ^bb0(%a: i32, %out: i32):
    linalg.yield %a : i32
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{transform.structured.tile_using_for failed to apply}}
    %tiled:3 = transform.structured.tile_using_for %op tile_sizes [2, 2] interchange = [1, 0] : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

func.func @body_loads_its_output(%x: memref<4xi32>, %init: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  // expected-note @below {{its body reads the memref that operand #1 writes}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : memref<4xi32>) outs(%init : memref<4xi32>) {
  ^bb0(%a: i32, %out: i32):
    %first = memref.load %init[%c0] : memref<4xi32>
    %sum = arith.addi %a, %first : i32
    linalg.yield %sum : i32
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{transform.structured.tile_using_forall failed to apply}}
    %tiled:2 = transform.structured.tile_using_forall %op tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

func.func @layout_without_strides(%one: i32, %x: memref<4xi32, affine_map<(i) -> (i floordiv 2)>>) {
  // expected-note @below {{which is not strided}}
  linalg.fill ins(%one : i32) outs(%x : memref<4xi32, affine_map<(i) -> (i floordiv 2)>>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    // expected-error @below {{transform.structured.tile_using_for failed to apply}}
    %tiled:2 = transform.structured.tile_using_for %op tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

func.func @softmax_along_its_dimension(%x: tensor<?x4xf32>, %init: tensor<?x4xf32>) -> tensor<?x4xf32> {
  // expected-note @below {{each element of its result depends on all of loop 1, which the tiles would cut}}
  %0 = linalg.softmax dimension(1) ins(%x : tensor<?x4xf32>) outs(%init : tensor<?x4xf32>) -> tensor<?x4xf32>
  return %0 : tensor<?x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.softmax"]} in %root : (!op) -> !op
    // expected-error @below {{transform.structured.tile_using_for failed to apply}}
    %tiled:2 = transform.structured.tile_using_for %op tile_sizes [0, 2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

func.func @softmax_of_a_vector(%x: vector<2x4xf32>, %init: tensor<2x4xf32>) -> tensor<2x4xf32> {
  // expected-note @below {{its input is a vector}}
  %0 = linalg.softmax dimension(1) ins(%x : vector<2x4xf32>) outs(%init : tensor<2x4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.softmax"]} in %root : (!op) -> !op
    // expected-error @below {{transform.structured.tile_using_for failed to apply}}
    %tiled:2 = transform.structured.tile_using_for %op tile_sizes [1] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

!rows = memref<2x4xf32, strided<[4, 1], offset: 4>>
func.func @softmax_into_later_rows(%m: memref<3x4xf32>) {
  %x = memref.subview %m[0, 0] [2, 4] [1, 1] : memref<3x4xf32> to memref<2x4xf32, strided<[4, 1]>>
  %out = memref.subview %m[1, 0] [2, 4] [1, 1] : memref<3x4xf32> to !rows
  // expected-note @below {{its input may share elements with its output}}
  linalg.softmax dimension(1) ins(%x : memref<2x4xf32, strided<[4, 1]>>) outs(%out : !rows)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.softmax"]} in %root : (!op) -> !op
    // expected-error @below {{transform.structured.tile_using_for failed to apply}}
    %tiled:2 = transform.structured.tile_using_for %op tile_sizes [1] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

func.func @threads_share_a_sum(%x: tensor<4xi32>, %init: tensor<i32>) -> tensor<i32> {
  // expected-note @below {{the tiles along loop 0 may write the same elements of operand #1}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%x : tensor<4xi32>) outs(%init : tensor<i32>) {
  ^bb0(%a: i32, %out: i32):
    %sum = arith.addi %a, %out : i32
    linalg.yield %sum : i32
  } -> tensor<i32>
  return %0 : tensor<i32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{transform.structured.tile_using_forall failed to apply}}
    %tiled:2 = transform.structured.tile_using_forall %op num_threads [2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

// The iterator types say nothing about it.
func.func @threads_share_a_window(%x: tensor<4x2xi32>, %init: tensor<5xi32>) -> tensor<5xi32> {
  // expected-note @below {{the tiles along loop 0 may write the same elements of operand #1}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i + j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x2xi32>) outs(%init : tensor<5xi32>) {
  ^bb0(%a: i32, %out: i32):
    %sum = arith.addi %a, %out : i32
    linalg.yield %sum : i32
  } -> tensor<5xi32>
  return %0 : tensor<5xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{transform.structured.tile_using_forall failed to apply}}
    %tiled:2 = transform.structured.tile_using_forall %op tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

func.func @size_comes_too_late(%a: tensor<4x6xi32>, %b: tensor<6x5xi32>, %c: tensor<4x5xi32>) -> tensor<4x5xi32> {
  // expected-note @below {{a size is computed after it, or where it cannot be seen}}
  %0 = linalg.matmul ins(%a, %b : tensor<4x6xi32>, tensor<6x5xi32>) outs(%c : tensor<4x5xi32>) -> tensor<4x5xi32>
  %late = arith.constant 2 : index
  return %0 : tensor<4x5xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %size = transform.structured.match ops{["arith.constant"]} in %root : (!op) -> !op
    // expected-error @below {{transform.structured.tile_using_for failed to apply}}
    %tiled:2 = transform.structured.tile_using_for %op tile_sizes [%size] : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

func.func @negative_size(%a: tensor<4x6xi32>, %b: tensor<6x5xi32>, %c: tensor<4x5xi32>) -> tensor<4x5xi32> {
  // expected-note @below {{a tile size is -2}}
  %0 = linalg.matmul ins(%a, %b : tensor<4x6xi32>, tensor<6x5xi32>) outs(%c : tensor<4x5xi32>) -> tensor<4x5xi32>
  return %0 : tensor<4x5xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    // expected-error @below {{transform.structured.tile_using_for failed to apply}}
    %tiled:2 = transform.structured.tile_using_for %op tile_sizes [-2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

func.func @repeated_loop(%a: tensor<4x6xi32>, %b: tensor<6x5xi32>, %c: tensor<4x5xi32>) -> tensor<4x5xi32> {
  // expected-note @below {{the interchange [1, 1] is not a permutation of its 3 loops}}
  %0 = linalg.matmul ins(%a, %b : tensor<4x6xi32>, tensor<6x5xi32>) outs(%c : tensor<4x5xi32>) -> tensor<4x5xi32>
  return %0 : tensor<4x5xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    // expected-error @below {{transform.structured.tile_using_for failed to apply}}
    %tiled:3 = transform.structured.tile_using_for %op tile_sizes [2, 2] interchange = [1, 1] : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

func.func @short_mapping(%a: tensor<4x6xi32>, %b: tensor<6x5xi32>, %c: tensor<4x5xi32>) -> tensor<4x5xi32> {
  // expected-note @below {{the mapping has 1 entries for 2 tiled loops}}
  %0 = linalg.matmul ins(%a, %b : tensor<4x6xi32>, tensor<6x5xi32>) outs(%c : tensor<4x5xi32>) -> tensor<4x5xi32>
  return %0 : tensor<4x5xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    // expected-error @below {{transform.structured.tile_using_forall failed to apply}}
    %tiled:2 = transform.structured.tile_using_forall %op num_threads [2, 2] (mapping = [#gpu.thread<x>])
      : (!op) -> (!op, !op)
    transform.yield
  }
}
