// RUN: tensoropt %s --split-input-file --target-release=22 | FileCheck %s
// RUN: tensoropt %s --split-input-file | FileCheck %s --check-prefix=KEPT
// RUN: tensoropt %s --split-input-file --mlir-print-op-generic | tensoropt --split-input-file --target-release=22 \
// RUN:   | FileCheck %s

// CHECK-LABEL: func.func @standard_dialect
// CHECK:         cf.assert %arg0, "no"
// CHECK:         arith.select %arg0, %arg1, %arg1 : f32
// CHECK:         math.absf
// CHECK:         tensor.splat
// CHECK:         cf.cond_br %arg0, ^bb1, ^bb2
// CHECK:         cf.br ^bb2
// KEPT-LABEL: {{^ *}}func @standard_dialect
// KEPT:         {{^ *}}assert %arg0, "no"
// KEPT:         = select %arg0
// KEPT:         = math.abs %
// KEPT:         = splat %
// KEPT:         {{^ *}}cond_br %arg0
func @standard_dialect(%c: i1, %x: f32) -> tensor<2xf32> {
  assert %c, "no"
  %y = select %c, %x, %x : f32
  %z = math.abs %y : f32
  %t = splat %z : tensor<2xf32>
  cond_br %c, ^again, ^done
^again:
  %u = call @standard_dialect(%c, %x) : (i1, f32) -> tensor<2xf32>
  br ^done
^done:
  std.return %t : tensor<2xf32>
}

// -----

// CHECK-LABEL: @init_and_fill
// CHECK-NEXT:    %0 = tensor.empty(%arg0) : tensor<?x3xf32>
// CHECK-NEXT:    linalg.fill ins(%arg1 : f32) outs(%0 : tensor<?x3xf32>)
// CHECK-NEXT:    linalg.matmul ins(
// KEPT-LABEL: @init_and_fill
// KEPT-NEXT:    %0 = linalg.init_tensor [%arg0, 3] : tensor<?x3xf32>
// KEPT-NEXT:    linalg.fill(%arg1, %0) : f32, tensor<?x3xf32> -> tensor<?x3xf32>
// KEPT-NEXT:    linalg.matmul ins(
!rows = type tensor<?x3xf32>
func @init_and_fill(%n: index, %v: f32, %w: tensor<3x3xf32>) -> !rows {
  %e = linalg.init_tensor [%n, 3] : !rows
  %f = linalg.fill(%v, %e) : f32, !rows -> !rows
  %p = linalg.matmul ins(%f, %w : !rows, tensor<3x3xf32>) outs(%f : !rows) -> !rows
  return %p : !rows
}

// -----

// CHECK-LABEL: @expand_without_shape
// CHECK:         %dim = tensor.dim %arg0, %c0
// CHECK:         %0 = arith.divsi %dim, %c4
// CHECK-NEXT:    tensor.expand_shape %arg0 {{\[\[}}0, 1]] output_shape [%0, 4]
// CHECK-NEXT:    math.exp
// KEPT-LABEL: @expand_without_shape
// KEPT-NEXT:    tensor.expand_shape %arg0 {{\[\[}}0, 1]] : tensor<?xf32> into tensor<?x4xf32>
func.func @expand_without_shape(%x: tensor<?xf32>) -> tensor<?x4xf32> {
  %y = tensor.expand_shape %x [[0, 1]] : tensor<?xf32> into tensor<?x4xf32>
  %z = math.exp %y : tensor<?x4xf32>
  return %z : tensor<?x4xf32>
}

// -----

// CHECK-LABEL: @threads
// CHECK-NEXT:    scf.forall (%arg3) in (%arg0) shared_outs(%arg4 = %arg2) -> (tensor<8xf32>) {
// CHECK-NEXT:      scf.forall.in_parallel {
// CHECK-NEXT:        tensor.parallel_insert_slice %arg1 into %arg4[%arg3]
// KEPT-LABEL: @threads
// KEPT-NEXT:    scf.foreach_thread (%arg3) in (%arg0) -> (tensor<8xf32>) {
// KEPT-NEXT:      scf.foreach_thread.perform_concurrently {
// KEPT-NEXT:        tensor.parallel_insert_slice %arg1 into %arg2[%arg3]
func.func @threads(%n: index, %cell: tensor<1xf32>, %out: tensor<8xf32>) -> tensor<8xf32> {
  %r = scf.foreach_thread (%i) in (%n) -> tensor<8xf32> {
    scf.foreach_thread.perform_concurrently {
      tensor.parallel_insert_slice %cell into %out[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
    }
  }
  return %r : tensor<8xf32>
}

// -----

// CHECK-LABEL: @separate_reductions
// CHECK:         scf.reduce(%arg1, %arg1 : f32, f32) {
// CHECK:           arith.maximumf
// CHECK:         }, {
// CHECK:           arith.minimumf
// CHECK-NOT:     scf.yield
// CHECK:         return
// KEPT-LABEL: @separate_reductions
// KEPT:         scf.reduce(%arg1) : f32 {
// KEPT:           arith.maxf
// KEPT:         scf.reduce(%arg1) : f32 {
// KEPT:           arith.minf
func.func @separate_reductions(%n: index, %x: f32) -> (f32, f32) {
  %r:2 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x, %x) -> (f32, f32) {
    scf.reduce(%x) : f32 {
    ^bb0(%a: f32, %b: f32):
      %m = arith.maxf %a, %b : f32
      scf.reduce.return %m : f32
    }
    scf.reduce(%x) : f32 {
    ^bb0(%a: f32, %b: f32):
      %m = arith.minf %a, %b : f32
      scf.reduce.return %m : f32
    }
    scf.yield
  }
  return %r#0, %r#1 : f32, f32
}

// -----

// CHECK-LABEL: @retired_named_ops
// CHECK-NEXT:    linalg.elementwise kind=#linalg.elementwise_kind<mul>
// CHECK-NEXT:    linalg.matmul indexing_maps = [
// CHECK-NEXT:    linalg.map
// CHECK-NEXT:      (%in: f32, %init: f32) {
// CHECK:         linalg.pack
// CHECK-NEXT:    bufferization.to_buffer %pack : tensor<2x4x2xf32> to memref<2x4x2xf32>
// KEPT-LABEL: @retired_named_ops
// KEPT-NEXT:    linalg.elemwise_binary {fun = #linalg.binary_fn<mul>}
// KEPT-NEXT:    linalg.matmul_transpose_b ins(
// KEPT-NEXT:    linalg.map
// KEPT-NEXT:      (%in: f32) {
// KEPT:         tensor.pack
// KEPT-NEXT:    bufferization.to_memref %pack : memref<2x4x2xf32>
!square = tensor<4x4xf32>
func.func @retired_named_ops(%x: !square, %tiles: tensor<2x4x2xf32>) -> memref<2x4x2xf32> {
  %a = linalg.elemwise_binary {fun = #linalg.binary_fn<mul>} ins(%x, %x : !square, !square) outs(%x : !square) -> !square
  %b = linalg.matmul_transpose_b ins(%a, %a : !square, !square) outs(%x : !square) -> !square
  %c = linalg.map ins(%b : !square) outs(%x : !square) (%in: f32) {
    %twice = arith.addf %in, %in : f32
    linalg.yield %twice : f32
  }
  %d = tensor.pack %c inner_dims_pos = [0] inner_tiles = [2] into %tiles : !square -> tensor<2x4x2xf32>
  %e = bufferization.to_memref %d : memref<2x4x2xf32>
  return %e : memref<2x4x2xf32>
}

// -----

// CHECK-LABEL: @old_generic_form
// CHECK-NEXT:    tensor.extract_slice %arg0[%arg1] [%arg1] [2] : tensor<?xf32> to tensor<?xf32>
// KEPT-LABEL: {{^ *}}func @old_generic_form
"builtin.func"() ({
^bb0(%x: tensor<?xf32>, %n: index):
  %y = "tensor.extract_slice"(%x, %n, %n) {
    operand_segment_sizes = dense<[1, 1, 1, 0]> : vector<4xi32>,
    static_offsets = [-9223372036854775808], static_sizes = [-1], static_strides = [2]
  } : (tensor<?xf32>, index, index) -> tensor<?xf32>
  "std.return"(%y) : (tensor<?xf32>) -> ()
}) {sym_name = "old_generic_form", type = (tensor<?xf32>, index) -> tensor<?xf32>} : () -> ()

// -----

// Until LLVM 17, the filter of this op had its groups first.
// CHECK-LABEL: @misnamed_convolution
// CHECK:         linalg.conv_2d_ngchw_gfchw
// KEPT-LABEL: @misnamed_convolution
// KEPT:         linalg.conv_2d_ngchw_fgchw
func.func @misnamed_convolution(%x: tensor<1x2x1x1x1xf32>, %k: tensor<2x3x1x1x1xf32>) -> tensor<1x2x3x1x1xf32> {
  %e = linalg.init_tensor [1, 2, 3, 1, 1] : tensor<1x2x3x1x1xf32>
  %y = linalg.conv_2d_ngchw_fgchw ins(%x, %k : tensor<1x2x1x1x1xf32>, tensor<2x3x1x1x1xf32>)
      outs(%e : tensor<1x2x3x1x1xf32>) -> tensor<1x2x3x1x1xf32>
  return %y : tensor<1x2x3x1x1xf32>
}

// -----

// CHECK-LABEL: @maps_as_llvm_20_prints_them
// CHECK-NEXT:    linalg.matmul indexing_maps = [
// KEPT-LABEL: @maps_as_llvm_20_prints_them
// KEPT-NEXT:    linalg.matmul indexing_maps = [
func.func @maps_as_llvm_20_prints_them(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %y = linalg.matmul ins(%x, %x : tensor<2x2xf32>, tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) -> tensor<2x2xf32>
      indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
  return %y : tensor<2x2xf32>
}

// -----

// CHECK-LABEL: @former_loop_order
// CHECK-NEXT:    linalg.conv_3d_ncdhw_fcdhw
// KEPT-LABEL: @former_loop_order
!volume = tensor<1x1x1x1x1xi32>
func.func @former_loop_order(%x: !volume) {
  %y = "linalg.conv_3d_ncdhw_fcdhw"(%x, %x, %x) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%a: i32, %b: i32, %sum: i32):
    %product = arith.muli %a, %b : i32
    %next = arith.addi %sum, %product : i32
    linalg.yield %next : i32
  }) {linalg.memoized_indexing_maps = [
    affine_map<(n, d, h, w, f, i, j, k, c) -> (n, c, d + i, h + j, w + k)>,
    affine_map<(n, d, h, w, f, i, j, k, c) -> (f, c, i, j, k)>,
    affine_map<(n, d, h, w, f, i, j, k, c) -> (n, f, d, h, w)>
  ]} : (!volume, !volume, !volume) -> !volume
  return
}
