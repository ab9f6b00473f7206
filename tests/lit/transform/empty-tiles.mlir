// RUN: tensoropt %s --split-input-file --transform-interpreter --check-rewrites | FileCheck %s

// The last threads have no iterations, and no input. A tile of their tile must not take a part of a window.

// CHECK-LABEL: func @tile_of_an_idle_thread
// CHECK:         scf.forall
// CHECK:           scf.for
// CHECK:             %[[START:.*]] = affine.max
// CHECK:             %[[SIZE:.*]] = affine.max
// CHECK:             tensor.extract_slice %{{.*}}[%[[START]]] [%[[SIZE]]]
func.func @tile_of_an_idle_thread(%x: tensor<6xi32>, %w: tensor<3xi32>, %init: tensor<4xi32>) -> tensor<4xi32> {
  %0 = linalg.conv_1d ins(%x, %w : tensor<6xi32>, tensor<3xi32>) outs(%init : tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.conv_1d"]} in %root : (!transform.any_op) -> !transform.any_op
    %share, %forall = transform.structured.tile_using_forall %op num_threads [8]
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %tile, %for = transform.structured.tile_using_for %share tile_sizes [0, 2]
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// Where the result has no rows, a tile must not take 2 * 0 - 1 rows of the input.

// CHECK-LABEL: func @whole_loop_may_have_no_trips
// CHECK:         %[[ROWS:.*]] = affine.max
// CHECK:         tensor.extract_slice %{{.*}}[0, %{{.*}}] [%[[ROWS]], 1]
func.func @whole_loop_may_have_no_trips(%x: tensor<?x2xi32>, %n: index, %zero: i32) -> tensor<?x2xi32> {
  %empty = tensor.empty(%n) : tensor<?x2xi32>
  %init = linalg.fill ins(%zero : i32) outs(%empty : tensor<?x2xi32>) -> tensor<?x2xi32>
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i * 2, j)>, affine_map<(i, j) -> (i, j)>],
                       iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<?x2xi32>) outs(%init : tensor<?x2xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<?x2xi32>
  return %0 : tensor<?x2xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %for = transform.structured.tile_using_for %op tile_sizes [0, 1]
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// A window that slides along a cut loop spans no fewer than 0 elements, so it needs no care.

// CHECK-LABEL: func @window_of_any_size
// CHECK-NOT:     affine.max
// CHECK:         linalg.conv_1d
func.func @window_of_any_size(%x: tensor<8xi32>, %w: tensor<?xi32>, %init: tensor<5xi32>) -> tensor<5xi32> {
  %0 = linalg.conv_1d ins(%x, %w : tensor<8xi32>, tensor<?xi32>) outs(%init : tensor<5xi32>) -> tensor<5xi32>
  return %0 : tensor<5xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.conv_1d"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %for = transform.structured.tile_using_for %op tile_sizes [2]
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// No static offset is valid in a dim of size 0.

// CHECK-LABEL: func @fused_slice_drops_a_dim
// CHECK:         %[[TILE:.*]] = linalg.fill {{.*}} -> tensor<0x1xi32>
// CHECK:         tensor.extract_slice %[[TILE]][%c0{{.*}}] [0, 1] [1, 1] : tensor<0x1xi32> to tensor<0xi32>
func.func @fused_slice_drops_a_dim(%init: tensor<0x2xi32>, %value: i32) -> tensor<0x2xi32> {
  %c0 = arith.constant 0 : index
  %filled = linalg.fill ins(%value : i32) outs(%init : tensor<0x2xi32>) -> tensor<0x2xi32>
  %0 = scf.forall (%j) in (2) shared_outs(%out = %init) -> tensor<0x2xi32> {
    %column = tensor.extract_slice %filled[%c0, %j] [0, 1] [1, 1] : tensor<0x2xi32> to tensor<0xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %column into %out[%c0, %j] [0, 1] [1, 1] : tensor<0xi32> into tensor<0x2xi32>
    }
  }
  return %0 : tensor<0x2xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
    %loop = transform.structured.match ops{["scf.forall"]} in %root : (!transform.any_op) -> !transform.any_op
    %fused, %new = transform.structured.fuse_into_containing_op %fill into %loop
      : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
