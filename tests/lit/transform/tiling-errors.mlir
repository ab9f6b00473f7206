// RUN: tensoropt %s --split-input-file --transform-interpreter --verify-diagnostics

!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.consumed}) {
    // expected-error @below {{expected number of loops to tile (1) to match number of `loops` results (2)}}
    %tiled:3 = transform.structured.tile_using_for %root tile_sizes [2, 0] : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.consumed}) {
    // expected-error @below {{either (packed_)num_threads or (packed_)tile_sizes must be specified}}
    %tiled:2 = transform.structured.tile_using_forall %root : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.consumed}) {
    // expected-error @below {{expects 2 loop results}}
    %tiled:2 = transform.structured.fuse %root tile_sizes [2, 2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.consumed}) {
    // expected-error @below {{expects 1 loop results}}
    %tiled:3 = transform.structured.fuse %root tile_sizes [2, 2] {use_forall} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.consumed}) {
    // expected-error @below {{found duplicate interchange value: 1}}
    %tiled:2 = transform.structured.fuse %root tile_sizes [2, 0] interchange [1, 1] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.consumed}) {
    // expected-error @below {{expects interchange values to be in range [0, 1), found: 1}}
    %tiled:2 = transform.structured.fuse %root tile_sizes [2] interchange [1] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.consumed}) {
    // expected-error @below {{interchange length exceeds iteration space dimensions (1), found 0, 1}}
    %tiled:2 = transform.structured.fuse %root tile_sizes [2] interchange [0, 1] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

func.func @no_tiles() {
  // expected-note @below {{target op}}
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["func.return"]} in %root : (!op) -> !op
    // expected-error @below {{only ops implementing TilingInterface are supported}}
    %tiled:2 = transform.structured.tile_using_for %op tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

func.func @too_many_sizes(%a: tensor<4x6xi32>, %b: tensor<6x5xi32>, %c: tensor<4x5xi32>) -> tensor<4x5xi32> {
  // expected-note @below {{target op}}
  %0 = linalg.matmul ins(%a, %b : tensor<4x6xi32>, tensor<6x5xi32>) outs(%c : tensor<4x5xi32>) -> tensor<4x5xi32>
  return %0 : tensor<4x5xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    // expected-error @below {{too many tiles provided, expected at most 3 found 4}}
    %tiled:2 = transform.structured.tile_using_for %op tile_sizes [0, 0, 0, 2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

func.func @no_size_for_the_target(%a: tensor<4x6xi32>, %b: tensor<6x5xi32>, %c: tensor<4x5xi32>) -> tensor<4x5xi32> {
  %0 = linalg.matmul ins(%a, %b : tensor<4x6xi32>, tensor<6x5xi32>) outs(%c : tensor<4x5xi32>) -> tensor<4x5xi32>
  return %0 : tensor<4x5xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    // expected-note @below {{for this handle}}
    %size = transform.structured.match ops{["arith.constant"]} in %root : (!op) -> !op
    // expected-error @below {{expected as many dynamic size-producing operations (0) as target ops (1)}}
    %tiled:2 = transform.structured.tile_using_for %op tile_sizes [%size] : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

func.func @size_is_no_index(%a: tensor<4x6xi32>, %b: tensor<6x5xi32>, %c: tensor<4x5xi32>) -> tensor<4x5xi32> {
  // expected-note @below {{has 1 results}}
  %two = arith.constant 2 : i32
  %0 = linalg.matmul ins(%a, %b : tensor<4x6xi32>, tensor<6x5xi32>) outs(%c : tensor<4x5xi32>) -> tensor<4x5xi32>
  return %0 : tensor<4x5xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %size = transform.structured.match ops{["arith.constant"]} in %root : (!op) -> !op
    // expected-error @below {{payload op must have exactly 1 index result}}
    %tiled:2 = transform.structured.tile_using_forall %op tile_sizes [%size] : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

func.func @fuse_needs_constant_sizes(%a: tensor<?x6xi32>, %b: tensor<6x5xi32>, %c: tensor<?x5xi32>) -> tensor<?x5xi32> {
  %c0 = arith.constant 0 : index
  %rows = tensor.dim %a, %c0 : tensor<?x6xi32>
  %0 = linalg.matmul ins(%a, %b : tensor<?x6xi32>, tensor<6x5xi32>) outs(%c : tensor<?x5xi32>) -> tensor<?x5xi32>
  return %0 : tensor<?x5xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %size = transform.structured.match ops{["tensor.dim"]} in %root : (!op) -> !op
    // expected-error @below {{requires param or handle to be the result of a constant like op}}
    %tiled:2 = transform.structured.fuse %op tile_sizes [%size] : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

func.func @parallel_loop_has_no_partial_results(%a: tensor<4x6xi32>, %b: tensor<6x5xi32>, %c: tensor<4x5xi32>)
    -> tensor<4x5xi32> {
  %0 = linalg.matmul ins(%a, %b : tensor<4x6xi32>, tensor<6x5xi32>) outs(%c : tensor<4x5xi32>) -> tensor<4x5xi32>
  return %0 : tensor<4x5xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    // expected-error @below {{failed to tile using partial reduction: tiling parallel dimensions is not supported}}
    %tiled:4 = transform.structured.tile_reduction_using_for %op by tile_sizes = [2] : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

func.func @recurrence_has_no_partial_results(%x: tensor<4xi32>, %init: tensor<i32>) -> tensor<i32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%x : tensor<4xi32>) outs(%init : tensor<i32>) {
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
    // expected-error @below {{failed to tile using partial reduction: operand #1 is not updated by one associative op}}
    %tiled:4 = transform.structured.tile_reduction_using_for %op by tile_sizes = [2] : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

func.func @partial_sums_may_overflow(%x: tensor<4xi32>, %init: tensor<i32>) -> tensor<i32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%x : tensor<4xi32>) outs(%init : tensor<i32>) {
  ^bb0(%a: i32, %out: i32):
    %sum = arith.addi %a, %out overflow<nsw> : i32
    linalg.yield %sum : i32
  } -> tensor<i32>
  return %0 : tensor<i32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{operand #1 is not updated by one associative op}}
    %tiled:4 = transform.structured.tile_reduction_using_for %op by tile_sizes = [2] : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

func.func @buffers_have_no_partial_results(%a: memref<4x6xi32>, %b: memref<6x5xi32>, %c: memref<4x5xi32>) {
  linalg.matmul ins(%a, %b : memref<4x6xi32>, memref<6x5xi32>) outs(%c : memref<4x5xi32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    // expected-error @below {{failed to tile using partial reduction: it is no structured op on tensors}}
    %tiled:4 = transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 0, 2]
      : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

func.func @loop_is_no_reduction_dim(%a: tensor<4x6xi32>, %b: tensor<6x5xi32>, %c: tensor<4x5xi32>) -> tensor<4x5xi32> {
  %0 = linalg.matmul ins(%a, %b : tensor<4x6xi32>, tensor<6x5xi32>) outs(%c : tensor<4x5xi32>) -> tensor<4x5xi32>
  return %0 : tensor<4x5xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    // expected-error @below {{failed to tile using partial reduction: a tiled loop is not among the reduction dims}}
    %tiled:4 = transform.structured.tile_reduction_using_for %op reduction_dims = [0] by tile_sizes = [0, 0, 2]
      : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

func.func @no_loop_for_partial_results(%a: tensor<4x6xi32>, %b: tensor<6x5xi32>, %c: tensor<4x5xi32>)
    -> tensor<4x5xi32> {
  %0 = linalg.matmul ins(%a, %b : tensor<4x6xi32>, tensor<6x5xi32>) outs(%c : tensor<4x5xi32>) -> tensor<4x5xi32>
  return %0 : tensor<4x5xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    // expected-error @below {{failed to tile using partial reduction: no loop is tiled}}
    %tiled:4 = transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 0, 0]
      : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

func.func @partial_results_of_a_window(%x: tensor<4x2xi32>, %init: tensor<5xi32>) -> tensor<5xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i + j)>],
      iterator_types = ["parallel", "reduction"]}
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
    // expected-error @below {{operand #1 is not indexed by just some of the loops that stay whole}}
    %tiled:4 = transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 1] : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

func.func @partial_results_with_a_call(%x: tensor<4xi32>, %init: tensor<i32>) -> tensor<i32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%x : tensor<4xi32>) outs(%init : tensor<i32>) {
  ^bb0(%a: i32, %out: i32):
    func.call @log(%a) : (i32) -> ()
    %sum = arith.addi %a, %out : i32
    linalg.yield %sum : i32
  } -> tensor<i32>
  return %0 : tensor<i32>
}
func.func private @log(i32)

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{failed to tile using partial reduction: its body has side effects}}
    %tiled:4 = transform.structured.tile_reduction_using_for %op by tile_sizes = [2] : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

func.func @init_of_a_sequential_loop(%a: tensor<4x6xi32>, %b: tensor<6x5xi32>, %c: tensor<4x5xi32>) -> tensor<4x5xi32> {
  %five = arith.constant 5 : i32
  // expected-note @below {{producer}}
  %filled = linalg.fill ins(%five : i32) outs(%c : tensor<4x5xi32>) -> tensor<4x5xi32>
  // expected-note @below {{containing op}}
  %0 = linalg.matmul ins(%a, %b : tensor<4x6xi32>, tensor<6x5xi32>) outs(%filled : tensor<4x5xi32>) -> tensor<4x5xi32>
  return %0 : tensor<4x5xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tiled:2 = transform.structured.tile_using_for %op tile_sizes [2] : (!op) -> (!op, !op)
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    // expected-error @below {{and no slice of a shared output}}
    %fused:2 = transform.structured.fuse_into_containing_op %fill into %tiled#1 : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

func.func @no_container(%a: tensor<4x6xi32>, %b: tensor<6x5xi32>, %c: tensor<4x5xi32>) -> tensor<4x5xi32> {
  %0 = linalg.matmul ins(%a, %b : tensor<4x6xi32>, tensor<6x5xi32>) outs(%c : tensor<4x5xi32>) -> tensor<4x5xi32>
  return %0 : tensor<4x5xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %loop = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    // expected-error @below {{requires exactly one containing_op handle (got 0)}}
    %fused:2 = transform.structured.fuse_into_containing_op %op into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

func.func @producer_is_not_used(%x: tensor<4xi32>, %init: tensor<4xi32>) -> tensor<4xi32> {
  %sum = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<4xi32>) outs(%init : tensor<4xi32>) {
  ^bb0(%a: i32, %out: i32):
    %sum = arith.addi %a, %out : i32
    linalg.yield %sum : i32
  } -> tensor<4xi32>
  // expected-note @below {{containing op}}
  %0 = scf.forall (%i) in (4) shared_outs(%out = %init) -> tensor<4xi32> {
    %tile = tensor.extract_slice %x[%i] [1] [1] : tensor<4xi32> to tensor<1xi32>
    %square = arith.muli %tile, %tile : tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %square into %out[%i] [1] [1] : tensor<1xi32> into tensor<4xi32>
    }
  }
  return %0 : tensor<4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %loop = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    // expected-error @below {{could not find next producer to fuse into container}}
    %fused:2 = transform.structured.fuse_into_containing_op %op into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

func.func @call_is_not_repeated(%init: tensor<4xi32>) -> tensor<4xi32> {
  // expected-note @below {{producer}}
  %next = func.call @read() : () -> tensor<4xi32>
  // expected-note @below {{containing op}}
  %0 = scf.forall (%i) in (4) shared_outs(%out = %init) -> tensor<4xi32> {
    %tile = tensor.extract_slice %next[%i] [1] [1] : tensor<4xi32> to tensor<1xi32>
    %square = arith.muli %tile, %tile : tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %square into %out[%i] [1] [1] : tensor<1xi32> into tensor<4xi32>
    }
  }
  return %0 : tensor<4xi32>
}
func.func private @read() -> tensor<4xi32>

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["func.call"]} in %root : (!op) -> !op
    %loop = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    // expected-error @below {{could not fuse 'func.call' into 'scf.forall': it has side effects}}
    %fused:2 = transform.structured.fuse_into_containing_op %op into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}
