// RUN: tensoropt %s --split-input-file --target-release=22 --mlir-print-local-scope | FileCheck %s
// RUN: tensoropt %s --split-input-file | FileCheck %s --check-prefix=KEPT

// The text shows a release in which these ops meant something else.

// CHECK-LABEL: @boolean_sums
// CHECK:         linalg.generic
// CHECK:           arith.muli
// CHECK-NEXT:      arith.addi
// CHECK:         linalg.generic {{.*}}d1 * 2 + d4, d2 * 2 + d5
// CHECK:           arith.addi
// CHECK:         linalg.generic
// CHECK:           arith.fptoui
// CHECK:           arith.muli
// KEPT-LABEL: @boolean_sums
// KEPT-NEXT:    linalg.matmul ins
// KEPT-NEXT:    linalg.pooling_nhwc_sum {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>}
// KEPT-NEXT:    linalg.matmul_unsigned
!two = type tensor<?x?xi1>
!four = type tensor<?x?x?x?xi1>
func @boolean_sums(%x: !two, %y: !four, %z: tensor<?x?xf32>) {
  %a = linalg.matmul ins(%x, %x : !two, !two) outs(%x : !two) -> !two
  %b = linalg.pooling_nhwc_sum {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>}
      ins(%y, %x : !four, !two) outs(%y : !four) -> !four
  %c = linalg.matmul_unsigned ins(%z, %z : tensor<?x?xf32>, tensor<?x?xf32>) outs(%x : !two) -> !two
  return
}

// -----

// CHECK-LABEL: @sizes_fit_only_the_former_layout
// CHECK-NEXT:    linalg.conv_2d_ngchw_gfchw
// KEPT-LABEL: @sizes_fit_only_the_former_layout
// KEPT-NEXT:    linalg.conv_2d_ngchw_fgchw
!out = tensor<1x2x3x1x1xf32>
func.func @sizes_fit_only_the_former_layout(%x: tensor<1x2x1x1x1xf32>, %k: tensor<2x3x1x1x1xf32>, %o: !out) {
  %y = linalg.conv_2d_ngchw_fgchw ins(%x, %k : tensor<1x2x1x1x1xf32>, tensor<2x3x1x1x1xf32>) outs(%o : !out) -> !out
  return
}

// -----

// CHECK-LABEL: @maps_show_the_former_layout
// CHECK-NEXT:    linalg.conv_2d_ngchw_gfchw
// KEPT-LABEL: @maps_show_the_former_layout
// KEPT-NEXT:    linalg.conv_2d_ngchw_fgchw
!t = tensor<?x?x?x?x?xf32>
func.func @maps_show_the_former_layout(%x: !t) {
  %y = "linalg.conv_2d_ngchw_fgchw"(%x, %x, %x) ({
  ^bb0(%a: f32, %b: f32, %c: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %c, %product : f32
    linalg.yield %sum : f32
  }) {operand_segment_sizes = array<i32: 2, 1>, linalg.memoized_indexing_maps = [
    affine_map<(n, g, f, h, w, c, y, x) -> (n, g, c, h + y, w + x)>,
    affine_map<(n, g, f, h, w, c, y, x) -> (g, f, c, y, x)>,
    affine_map<(n, g, f, h, w, c, y, x) -> (n, g, f, h, w)>]} : (!t, !t, !t) -> !t
  return
}

// -----

// CHECK-LABEL: @ignored_casts
// CHECK-NEXT:    linalg.batch_matmul ins
// CHECK-NEXT:    linalg.generic
// CHECK:           arith.extsi
// KEPT-LABEL: @ignored_casts
// KEPT-NEXT:    linalg.batch_matmul {cast = #linalg.type_fn<cast_unsigned>}
!in = tensor<?x?x?xi8>
!out = tensor<?x?x?xi32>
func.func @ignored_casts(%x: !in, %o: !out) {
  %a = linalg.batch_matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%x, %x : !in, !in) outs(%o : !out) -> !out
  %b = linalg.batch_matmul_transpose_b {cast = #linalg.type_fn<cast_unsigned>}
      ins(%x, %x : !in, !in) outs(%o : !out) -> !out
  %old = linalg.elemwise_binary ins(%o, %o : !out, !out) outs(%o : !out) -> !out
  return
}
