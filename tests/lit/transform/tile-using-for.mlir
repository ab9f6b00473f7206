// RUN: tensoropt %s --split-input-file --transform-interpreter --canonicalize --cse --mlir-print-local-scope \
// RUN:   | FileCheck %s

!op = !transform.any_op

// Only the loop whose size is no multiple of the tile's needs a minimum.
// CHECK-LABEL: func @static
// CHECK:      scf.for %[[I:.*]] = %c0 to %c4 step %c2
// CHECK-NEXT:   scf.for %[[J:.*]] = %c0 to %c5 step %c3 iter_args(%[[OUT:.*]] = %{{.*}})
// CHECK-NEXT:     %[[N:.*]] = affine.min affine_map<(d0) -> (-d0 + 5, 3)>(%[[J]])
// CHECK-NEXT:     tensor.extract_slice %arg0[%[[I]], 0] [2, 3]
// CHECK-NEXT:     tensor.extract_slice %arg1[0, %[[J]]] [3, %[[N]]]
// CHECK-NEXT:     tensor.extract_slice %[[OUT]][%[[I]], %[[J]]] [2, %[[N]]]
// CHECK-NEXT:     %[[TILE:.*]] = linalg.matmul
// CHECK-NEXT:     tensor.insert_slice %[[TILE]] into %[[OUT]][%[[I]], %[[J]]] [2, %[[N]]]
func.func @static(%a: tensor<4x3xi32>, %b: tensor<3x5xi32>, %c: tensor<4x5xi32>) -> tensor<4x5xi32> {
  %0 = linalg.matmul ins(%a, %b : tensor<4x3xi32>, tensor<3x5xi32>) outs(%c : tensor<4x5xi32>) -> tensor<4x5xi32>
  return %0 : tensor<4x5xi32>
}

// CHECK-LABEL: func @dynamic
// CHECK: affine.min affine_map<(d0)[s0] -> (-d0 + s0, 2)>
// CHECK: affine.min affine_map<(d0)[s0] -> (-d0 + s0, 3)>
func.func @dynamic(%a: tensor<?x?xi32>, %b: tensor<?x?xi32>, %c: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %0 = linalg.matmul ins(%a, %b : tensor<?x?xi32>, tensor<?x?xi32>) outs(%c : tensor<?x?xi32>) -> tensor<?x?xi32>
  return %0 : tensor<?x?xi32>
}

// CHECK-LABEL: func @buffers
// CHECK:      %[[OUT:.*]] = memref.subview %arg2[%{{.*}}, %{{.*}}] [2, 3]
// CHECK-NEXT: linalg.matmul ins({{.*}}) outs(%[[OUT]] :
// CHECK-NEXT: }
func.func @buffers(%a: memref<4x3xi32>, %b: memref<3x6xi32>, %c: memref<4x6xi32>) {
  linalg.matmul ins(%a, %b : memref<4x3xi32>, memref<3x6xi32>) outs(%c : memref<4x6xi32>)
  return
}

// CHECK-LABEL: func @no_rows
// CHECK-NEXT: return %arg2
func.func @no_rows(%a: tensor<0x3xi32>, %b: tensor<3x6xi32>, %c: tensor<0x6xi32>) -> tensor<0x6xi32> {
  %0 = linalg.matmul ins(%a, %b : tensor<0x3xi32>, tensor<3x6xi32>) outs(%c : tensor<0x6xi32>) -> tensor<0x6xi32>
  return %0 : tensor<0x6xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tiled:3 = transform.structured.tile_using_for %op tile_sizes [2, 3] : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

// The handle to the tiled op can be tiled again.
// CHECK-LABEL: func @interchange
// CHECK: scf.for %{{.*}} = %c0 to %c6 step %c3
// CHECK:   scf.for %{{.*}} = %c0 to %c4 step %c2
// CHECK:     scf.for %{{.*}} = %c0 to %c5 step %c1
func.func @interchange(%a: tensor<4x6xi32>, %b: tensor<6x5xi32>, %c: tensor<4x5xi32>) -> tensor<4x5xi32> {
  %0 = linalg.matmul ins(%a, %b : tensor<4x6xi32>, tensor<6x5xi32>) outs(%c : tensor<4x5xi32>) -> tensor<4x5xi32>
  return %0 : tensor<4x5xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tiled:3 = transform.structured.tile_using_for %op tile_sizes [2, 0, 3] interchange = [2, 0, 1]
      : (!op) -> (!op, !op, !op)
    %again:2 = transform.structured.tile_using_for %tiled#0 tile_sizes [0, 1] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

// CHECK-LABEL: func @no_loops
// CHECK-NEXT: linalg.matmul ins(%arg0, %arg1
func.func @no_loops(%a: tensor<4x6xi32>, %b: tensor<6x5xi32>, %c: tensor<4x5xi32>) -> tensor<4x5xi32> {
  %0 = linalg.matmul ins(%a, %b : tensor<4x6xi32>, tensor<6x5xi32>) outs(%c : tensor<4x5xi32>) -> tensor<4x5xi32>
  return %0 : tensor<4x5xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tiled:1 = transform.structured.tile_using_for %op tile_sizes [0, 0] : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op

// CHECK-LABEL: func @sizes_from_handles
// CHECK: %[[STEP:.*]] = arith.addi
// CHECK: scf.for %{{.*}} = %c0 to %c4 step %[[STEP]]
// CHECK:   scf.for %{{.*}} = %c0 to %c5 step %c2
func.func @sizes_from_handles(%n: index, %a: tensor<4x6xi32>, %b: tensor<6x5xi32>, %c: tensor<4x5xi32>) -> tensor<4x5xi32> {
  %c1 = arith.constant 1 : index
  %bit = arith.andi %n, %c1 : index
  %step = arith.addi %bit, %c1 : index
  %0 = linalg.matmul ins(%a, %b : tensor<4x6xi32>, tensor<6x5xi32>) outs(%c : tensor<4x5xi32>) -> tensor<4x5xi32>
  return %0 : tensor<4x5xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %step = transform.structured.match ops{["arith.addi"]} filter_result_type = index in %root : (!op) -> !op
    %two = transform.param.constant 2 : i64 -> !transform.param<i64>
    %tiled:3 = transform.structured.tile_using_for %op tile_sizes [%step, %two]
      : (!op, !op, !transform.param<i64>) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

// CHECK-LABEL: func @window
// CHECK: tensor.extract_slice %arg0[%{{.*}}] [4] [1]
func.func @window(%x: tensor<8xi32>, %w: tensor<3xi32>, %init: tensor<6xi32>) -> tensor<6xi32> {
  %0 = linalg.conv_1d ins(%x, %w : tensor<8xi32>, tensor<3xi32>) outs(%init : tensor<6xi32>) -> tensor<6xi32>
  return %0 : tensor<6xi32>
}

// CHECK-LABEL: func @strided_pooling
// CHECK: %[[START:.*]] = affine.apply affine_map<(d0) -> (d0 * 2)>
// CHECK: tensor.extract_slice %arg0[0, %[[START]], 0] [1, 5, 1]
func.func @strided_pooling(%x: tensor<1x9x1xi32>, %w: tensor<2xi32>, %init: tensor<1x4x1xi32>) -> tensor<1x4x1xi32> {
  %0 = linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>}
      ins(%x, %w : tensor<1x9x1xi32>, tensor<2xi32>) outs(%init : tensor<1x4x1xi32>) -> tensor<1x4x1xi32>
  return %0 : tensor<1x4x1xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.conv_1d"]} in %root : (!op) -> !op
    %tiled:2 = transform.structured.tile_using_for %op tile_sizes [2] : (!op) -> (!op, !op)
    %pool = transform.structured.match ops{["linalg.pooling_nwc_max"]} in %root : (!op) -> !op
    %pooled:2 = transform.structured.tile_using_for %pool tile_sizes [0, 2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

// CHECK-LABEL: func @index_counts_from_the_start
// CHECK:      linalg.index 0
// CHECK-NEXT: affine.apply affine_map<(d0)[s0] -> (d0 + s0)>
func.func @index_counts_from_the_start(%x: tensor<4xi32>, %init: tensor<i32>) -> tensor<i32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%x : tensor<4xi32>) outs(%init : tensor<i32>) {
  ^bb0(%a: i32, %out: i32):
    %i = linalg.index 0 : index
    %weight = arith.index_cast %i : index to i32
    %term = arith.muli %a, %weight : i32
    %sum = arith.addi %term, %out : i32
    linalg.yield %sum : i32
  } -> tensor<i32>
  return %0 : tensor<i32>
}

// CHECK-LABEL: func @quotient_of_aligned_tiles
// CHECK: %[[START:.*]] = affine.apply affine_map<(d0) -> (d0 floordiv 2)>
// CHECK: tensor.extract_slice %arg0[%[[START]]] [1] [1]
func.func @quotient_of_aligned_tiles(%x: tensor<3xi32>, %init: tensor<6xi32>) -> tensor<6xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 2)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<3xi32>) outs(%init : tensor<6xi32>) {
  ^bb0(%a: i32, %out: i32):
    linalg.yield %a : i32
  } -> tensor<6xi32>
  return %0 : tensor<6xi32>
}

// CHECK-LABEL: func @remainder_of_aligned_tiles
// CHECK: tensor.extract_slice %arg0[%{{.*}}] [2] [1]
func.func @remainder_of_aligned_tiles(%x: tensor<2xi32>, %init: tensor<6xi32>) -> tensor<6xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i mod 2)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xi32>) outs(%init : tensor<6xi32>) {
  ^bb0(%a: i32, %out: i32):
    linalg.yield %a : i32
  } -> tensor<6xi32>
  return %0 : tensor<6xi32>
}

// The tile keeps the map, so its slice starts 2 early.
// CHECK-LABEL: func @shifted_input
// CHECK: scf.for %[[I:.*]] = %c0
// CHECK: tensor.extract_slice %arg0[%[[I]]] [4] [1]
func.func @shifted_input(%x: tensor<6xi32>, %init: tensor<4xi32>) -> tensor<4xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i + 2)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<6xi32>) outs(%init : tensor<4xi32>) {
  ^bb0(%a: i32, %out: i32):
    linalg.yield %a : i32
  } -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: func @whole_loop_may_run_backwards
// CHECK: tensor.extract_slice %arg0[%{{.*}}, 0] [2, 3]
func.func @whole_loop_may_run_backwards(%x: tensor<4x3xi32>, %init: tensor<4x3xi32>) -> tensor<4x3xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, 2 - j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x3xi32>) outs(%init : tensor<4x3xi32>) {
  ^bb0(%a: i32, %out: i32):
    linalg.yield %a : i32
  } -> tensor<4x3xi32>
  return %0 : tensor<4x3xi32>
}

// Cutting only the outermost loop keeps the order, which this body needs.
// CHECK-LABEL: func @order_is_kept
// CHECK: scf.for
func.func @order_is_kept(%x: tensor<4x3xi32>, %init: tensor<i32>) -> tensor<i32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>],
      iterator_types = ["reduction", "reduction"]}
      ins(%x : tensor<4x3xi32>) outs(%init : tensor<i32>) {
  ^bb0(%a: i32, %out: i32):
    %twice = arith.addi %out, %out : i32
    %next = arith.addi %twice, %a : i32
    linalg.yield %next : i32
  } -> tensor<i32>
  return %0 : tensor<i32>
}

// CHECK-LABEL: func @two_results
// CHECK: scf.for {{.*}} -> (tensor<4xi32>, tensor<3xi32>)
func.func @two_results(%x: tensor<4x3xi32>, %rows: tensor<4xi32>, %columns: tensor<3xi32>)
    -> (tensor<4xi32>, tensor<3xi32>) {
  %0:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>],
      iterator_types = ["reduction", "reduction"]}
      ins(%x : tensor<4x3xi32>) outs(%rows, %columns : tensor<4xi32>, tensor<3xi32>) {
  ^bb0(%a: i32, %row: i32, %column: i32):
    %sum = arith.addi %a, %row : i32
    %max = arith.maxsi %a, %column : i32
    linalg.yield %sum, %max : i32, i32
  } -> (tensor<4xi32>, tensor<3xi32>)
  return %0#0, %0#1 : tensor<4xi32>, tensor<3xi32>
}

// CHECK-LABEL: func @in_place
// CHECK: scf.for
func.func @in_place(%x: memref<4xi32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : memref<4xi32>) outs(%x : memref<4xi32>) {
  ^bb0(%a: i32, %out: i32):
    %sum = arith.addi %a, %out : i32
    linalg.yield %sum : i32
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %tiled:2 = transform.structured.tile_using_for %op tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

// CHECK-LABEL: func @rows_of_softmax
// CHECK: scf.for
// CHECK:   linalg.softmax dimension(1)
func.func @rows_of_softmax(%x: tensor<?x4xf32>, %init: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %0 = linalg.softmax dimension(1) ins(%x : tensor<?x4xf32>) outs(%init : tensor<?x4xf32>) -> tensor<?x4xf32>
  return %0 : tensor<?x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.softmax"]} in %root : (!op) -> !op
    %tiled:2 = transform.structured.tile_using_for %op tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

// CHECK-LABEL: func @winograd_input
// CHECK: tensor.extract_slice %arg0[0, %{{.*}}, 0, 0] [2, 4, 6, 1]
func.func @winograd_input(%x: tensor<2x6x6x1xf32>, %init: tensor<4x4x2x2x2x1xf32>) -> tensor<4x4x2x2x2x1xf32> {
  %0 = linalg.winograd_input_transform fmr(F_2_3) ins(%x : tensor<2x6x6x1xf32>)
      outs(%init : tensor<4x4x2x2x2x1xf32>) -> tensor<4x4x2x2x2x1xf32>
  return %0 : tensor<4x4x2x2x2x1xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.winograd_input_transform"]} in %root : (!op) -> !op
    %tiled:2 = transform.structured.tile_using_for %op tile_sizes [0, 0, 1] : (!op) -> (!op, !op)
    transform.yield
  }
}
