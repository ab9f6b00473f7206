// RUN: tensoropt %s --linalg-specialize-generic-ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @copy
// CHECK-NEXT: linalg.copy ins(%arg0 : memref<?xf32>) outs(%arg1
func.func @copy(%a: memref<?xf32>, %init: memref<?xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : memref<?xf32>) outs(%init : memref<?xf32>) {
  ^bb0(%x: f32, %out: f32):
    linalg.yield %x : f32
  }
  return
}

// CHECK-LABEL: @copy_of_the_init_stays
// CHECK-NEXT: linalg.generic
func.func @copy_of_the_init_stays(%a: tensor<4xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<4xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%x: f32, %out: f32):
    linalg.yield %out : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @fill
// CHECK-NEXT: linalg.fill ins(%arg0 : f32) outs(%arg1
func.func @fill(%a: f32, %init: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> ()>, affine_map<(i, j) -> (j, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : f32) outs(%init : tensor<2x3xf32>) {
  ^bb0(%x: f32, %out: f32):
    linalg.yield %x : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: @fill_with_a_constant
// CHECK: linalg.fill ins(%cst : f32)
func.func @fill_with_a_constant(%init: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      outs(%init : tensor<4xf32>) {
  ^bb0(%out: f32):
    %one = arith.constant 1.0 : f32
    linalg.yield %one : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @rank_zero
// CHECK: linalg.copy ins(%arg0 : f32)
// CHECK-NEXT: linalg.fill ins(%cst : f32)
func.func @rank_zero(%a: f32, %init: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %given = linalg.generic {indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>], iterator_types = []}
      ins(%a : f32) outs(%init : tensor<f32>) {
  ^bb0(%x: f32, %out: f32):
    linalg.yield %x : f32
  } -> tensor<f32>
  %constant = linalg.generic {indexing_maps = [affine_map<() -> ()>], iterator_types = []} outs(%init : tensor<f32>) {
  ^bb0(%out: f32):
    %one = arith.constant 1.0 : f32
    linalg.yield %one : f32
  } -> tensor<f32>
  return %given, %constant : tensor<f32>, tensor<f32>
}

// CHECK-LABEL: @fill_of_a_diagonal_stays
// CHECK-NEXT: linalg.generic
func.func @fill_of_a_diagonal_stays(%a: f32, %init: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i, i)>],
      iterator_types = ["parallel"]}
      ins(%a : f32) outs(%init : tensor<3x3xf32>) {
  ^bb0(%x: f32, %out: f32):
    linalg.yield %x : f32
  } -> tensor<3x3xf32>
  return %r : tensor<3x3xf32>
}

// CHECK-LABEL: @broadcast
// CHECK-NEXT: linalg.broadcast {{.*}} dimensions = [0, 2]
func.func @broadcast(%a: tensor<3xf32>, %init: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (j)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%a : tensor<3xf32>) outs(%init : tensor<2x3x4xf32>) {
  ^bb0(%x: f32, %out: f32):
    linalg.yield %x : f32
  } -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// CHECK-LABEL: @broadcast_that_also_transposes_stays
// CHECK-NEXT: linalg.generic
func.func @broadcast_that_also_transposes_stays(%a: tensor<4x3xf32>, %init: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%a : tensor<4x3xf32>) outs(%init : tensor<2x3x4xf32>) {
  ^bb0(%x: f32, %out: f32):
    linalg.yield %x : f32
  } -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// CHECK-LABEL: @transpose
// CHECK-NEXT: linalg.transpose {{.*}} permutation = [2, 0, 1]
func.func @transpose(%a: tensor<3x4x2xf32>, %init: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (j, k, i)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%a : tensor<3x4x2xf32>) outs(%init : tensor<2x3x4xf32>) {
  ^bb0(%x: f32, %out: f32):
    linalg.yield %x : f32
  } -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// CHECK-LABEL: @transpose_into_a_more_static_type_stays
// CHECK-NEXT: linalg.generic
func.func @transpose_into_a_more_static_type_stays(%a: tensor<?x2xf32>, %init: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<?x2xf32>) outs(%init : tensor<2x3xf32>) {
  ^bb0(%x: f32, %out: f32):
    linalg.yield %x : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: @exponential
// CHECK-NEXT: linalg.exp
func.func @exponential(%a: tensor<4xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<4xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%x: f32, %out: f32):
    %v = math.exp %x fastmath<afn> : f32
    linalg.yield %v : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @difference_swaps_its_inputs
// CHECK-NEXT: linalg.sub ins(%arg1, %arg0 :
func.func @difference_swaps_its_inputs(%a: tensor<4xf32>, %b: tensor<4xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32, %out: f32):
    %v = arith.subf %y, %x : f32
    linalg.yield %v : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @square_is_no_product_of_both
// CHECK-NEXT: linalg.generic
func.func @square_is_no_product_of_both(%a: tensor<4xf32>, %b: tensor<4xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32, %out: f32):
    %v = arith.mulf %x, %x : f32
    linalg.yield %v : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @body_with_an_effect_stays
// CHECK-NEXT: linalg.generic
func.func @body_with_an_effect_stays(%a: tensor<4xf32>, %b: tensor<4xf32>, %init: tensor<4xf32>, %ok: i1) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32, %out: f32):
    cf.assert %ok, "checked for each element"
    %v = arith.addf %x, %y : f32
    linalg.yield %v : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @matmul_in_another_order
// CHECK-NEXT: linalg.matmul ins(%arg0, %arg1 :
func.func @matmul_in_another_order(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>, %init: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(k, m, n) -> (m, k)>, affine_map<(k, m, n) -> (k, n)>, affine_map<(k, m, n) -> (m, n)>],
      iterator_types = ["reduction", "parallel", "parallel"]}
      ins(%a, %b : tensor<2x3xf32>, tensor<3x4xf32>) outs(%init : tensor<2x4xf32>) {
  ^bb0(%x: f32, %y: f32, %out: f32):
    %p = arith.mulf %y, %x : f32
    %s = arith.addf %p, %out : f32
    linalg.yield %s : f32
  } -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}

// CHECK-LABEL: @batch_matmul
// CHECK-NEXT: linalg.batch_matmul ins
func.func @batch_matmul(%a: tensor<5x2x3xf32>, %b: tensor<5x3x4xf32>, %init: tensor<5x2x4xf32>) -> tensor<5x2x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>],
      iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<5x2x3xf32>, tensor<5x3x4xf32>) outs(%init : tensor<5x2x4xf32>) {
  ^bb0(%x: f32, %y: f32, %out: f32):
    %p = arith.mulf %x, %y : f32
    %s = arith.addf %out, %p : f32
    linalg.yield %s : f32
  } -> tensor<5x2x4xf32>
  return %r : tensor<5x2x4xf32>
}

// CHECK-LABEL: @transposed_matmul_keeps_its_maps
// CHECK-NEXT: linalg.matmul indexing_maps = [{{.*}} -> (d0, d2)>, {{.*}} -> (d1, d2)>, {{.*}} -> (d0, d1)>]
func.func @transposed_matmul_keeps_its_maps(%a: tensor<3x3xf32>, %b: tensor<3x3xf32>, %init: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<3x3xf32>, tensor<3x3xf32>) outs(%init : tensor<3x3xf32>) {
  ^bb0(%x: f32, %y: f32, %out: f32):
    %p = arith.mulf %x, %y : f32
    %s = arith.addf %out, %p : f32
    linalg.yield %s : f32
  } -> tensor<3x3xf32>
  return %r : tensor<3x3xf32>
}

// CHECK-LABEL: @unsigned_matmul_keeps_its_cast
// CHECK-NEXT: linalg.matmul {cast = #linalg.type_fn<cast_unsigned>}
func.func @unsigned_matmul_keeps_its_cast(%a: tensor<2x3xi8>, %b: tensor<3x4xi8>, %init: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<2x3xi8>, tensor<3x4xi8>) outs(%init : tensor<2x4xi32>) {
  ^bb0(%x: i8, %y: i8, %out: i32):
    %l = arith.extui %x : i8 to i32
    %m = arith.extui %y : i8 to i32
    %p = arith.muli %l, %m : i32
    %s = arith.addi %out, %p : i32
    linalg.yield %s : i32
  } -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}

// CHECK-LABEL: @mixed_extensions_stay
// CHECK-NEXT: linalg.generic
func.func @mixed_extensions_stay(%a: tensor<2x3xi8>, %b: tensor<3x4xi8>, %init: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<2x3xi8>, tensor<3x4xi8>) outs(%init : tensor<2x4xi32>) {
  ^bb0(%x: i8, %y: i8, %out: i32):
    %l = arith.extui %x : i8 to i32
    %m = arith.extsi %y : i8 to i32
    %p = arith.muli %l, %m : i32
    %s = arith.addi %out, %p : i32
    linalg.yield %s : i32
  } -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}

// CHECK-LABEL: @absolute_product_stays
// CHECK-NEXT: linalg.generic
func.func @absolute_product_stays(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>, %init: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<2x3xf32>, tensor<3x4xf32>) outs(%init : tensor<2x4xf32>) {
  ^bb0(%x: f32, %y: f32, %out: f32):
    %p = arith.mulf %x, %y : f32
    %q = math.absf %p : f32
    %s = arith.addf %out, %q : f32
    linalg.yield %s : f32
  } -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}

// CHECK-LABEL: @truncation_toward_zero_stays
// CHECK-NEXT: linalg.generic
func.func @truncation_toward_zero_stays(%a: tensor<2x3xf64>, %b: tensor<3x4xf32>, %init: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<2x3xf64>, tensor<3x4xf32>) outs(%init : tensor<2x4xf32>) {
  ^bb0(%x: f64, %y: f32, %out: f32):
    %t = arith.truncf %x toward_zero : f64 to f32
    %p = arith.mulf %t, %y : f32
    %s = arith.addf %out, %p : f32
    linalg.yield %s : f32
  } -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}

// A matmul would take their `or`.
// CHECK-LABEL: @sum_of_booleans_stays
// CHECK-NEXT: linalg.generic
func.func @sum_of_booleans_stays(%a: tensor<2x3xi1>, %b: tensor<3x4xi1>, %init: tensor<2x4xi1>) -> tensor<2x4xi1> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<2x3xi1>, tensor<3x4xi1>) outs(%init : tensor<2x4xi1>) {
  ^bb0(%x: i1, %y: i1, %out: i1):
    %p = arith.muli %x, %y : i1
    %s = arith.addi %out, %p : i1
    linalg.yield %s : i1
  } -> tensor<2x4xi1>
  return %r : tensor<2x4xi1>
}

// CHECK-LABEL: @convolution
// CHECK-NEXT: linalg.conv_1d_nwc_wcf {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>}
func.func @convolution(%a: tensor<1x8x2xf32>, %b: tensor<2x2x4xf32>, %init: tensor<1x3x4xf32>) -> tensor<1x3x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(n, w, f, x, c) -> (n, w * 2 + x * 3, c)>, affine_map<(n, w, f, x, c) -> (x, c, f)>, affine_map<(n, w, f, x, c) -> (n, w, f)>],
      iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction"]}
      ins(%a, %b : tensor<1x8x2xf32>, tensor<2x2x4xf32>) outs(%init : tensor<1x3x4xf32>) {
  ^bb0(%x: f32, %y: f32, %out: f32):
    %p = arith.mulf %x, %y : f32
    %s = arith.addf %out, %p : f32
    linalg.yield %s : f32
  } -> tensor<1x3x4xf32>
  return %r : tensor<1x3x4xf32>
}

// CHECK-LABEL: @shifted_window_stays
// CHECK-NEXT: linalg.generic
func.func @shifted_window_stays(%a: tensor<8xf32>, %b: tensor<2xf32>, %init: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(w, x) -> (w + x + 1)>, affine_map<(w, x) -> (x)>, affine_map<(w, x) -> (w)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a, %b : tensor<8xf32>, tensor<2xf32>) outs(%init : tensor<3xf32>) {
  ^bb0(%x: f32, %y: f32, %out: f32):
    %p = arith.mulf %x, %y : f32
    %s = arith.addf %out, %p : f32
    linalg.yield %s : f32
  } -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @pooling
// CHECK-NEXT: linalg.pooling_nwc_max {dilations = dense<1>
func.func @pooling(%a: tensor<1x4x2xf32>, %b: tensor<2xf32>, %init: tensor<1x3x2xf32>) -> tensor<1x3x2xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(n, w, c, x) -> (n, w + x, c)>, affine_map<(n, w, c, x) -> (x)>, affine_map<(n, w, c, x) -> (n, w, c)>],
      iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<1x4x2xf32>, tensor<2xf32>) outs(%init : tensor<1x3x2xf32>) {
  ^bb0(%x: f32, %y: f32, %out: f32):
    %v = arith.maximumf %out, %x : f32
    linalg.yield %v : f32
  } -> tensor<1x3x2xf32>
  return %r : tensor<1x3x2xf32>
}

// CHECK-LABEL: @inputs_come_into_loop_order
// CHECK: %transposed = linalg.transpose ins(%arg0 : tensor<4x2xf32>) {{.*}} permutation = [1, 0]
// CHECK: %broadcasted = linalg.broadcast ins(%transposed : tensor<2x4xf32>) {{.*}} dimensions = [1]
// CHECK-NEXT: linalg.add ins(%broadcasted, %arg1 :
func.func @inputs_come_into_loop_order(%a: tensor<4x2xf32>, %b: tensor<2x3x4xf32>, %init: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%a, %b : tensor<4x2xf32>, tensor<2x3x4xf32>) outs(%init : tensor<2x3x4xf32>) {
  ^bb0(%x: f32, %y: f32, %out: f32):
    %v = arith.addf %x, %y : f32
    linalg.yield %v : f32
  } -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// CHECK-LABEL: @scalar_beside_a_transposed_input
// CHECK: linalg.generic
// CHECK-SAME: ins(%transposed, %arg1 : tensor<2x3xf32>, f32)
func.func @scalar_beside_a_transposed_input(%a: tensor<3x2xf32>, %b: f32, %init: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %b : tensor<3x2xf32>, f32) outs(%init : tensor<2x3xf32>) {
  ^bb0(%x: f32, %y: f32, %out: f32):
    %v = arith.addf %x, %y : f32
    linalg.yield %v : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: @dynamic_broadcast_stays
// CHECK-NEXT: linalg.generic
func.func @dynamic_broadcast_stays(%a: tensor<3xf32>, %b: tensor<?x3xf32>, %init: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %b : tensor<3xf32>, tensor<?x3xf32>) outs(%init : tensor<?x3xf32>) {
  ^bb0(%x: f32, %y: f32, %out: f32):
    %v = arith.addf %x, %y : f32
    linalg.yield %v : f32
  } -> tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}

// CHECK-LABEL: @strided_input_stays
// CHECK-NEXT: linalg.generic
func.func @strided_input_stays(%a: tensor<8xf32>, %b: tensor<4xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i * 2)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a, %b : tensor<8xf32>, tensor<4xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32, %out: f32):
    %v = arith.addf %x, %y : f32
    linalg.yield %v : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
