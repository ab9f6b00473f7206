// RUN: tensoropt %s --linalg-generalize-named-ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @matmul_casts_its_inputs
// CHECK-NEXT: linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"]}
// CHECK-NEXT: ^bb0(%in: i8, %in_0: f64, %out: f32):
// CHECK-NEXT: %1 = arith.sitofp %in : i8 to f32
// CHECK-NEXT: %2 = arith.truncf %in_0 : f64 to f32
// CHECK-NEXT: %3 = arith.mulf %1, %2
// CHECK-NEXT: %4 = arith.addf %out, %3
func.func @matmul_casts_its_inputs(%a: tensor<2x3xi8>, %b: tensor<3x4xf64>, %c: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<2x3xi8>, tensor<3x4xf64>) outs(%c : tensor<2x4xf32>) -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}

// CHECK-LABEL: @unsigned_cast
// CHECK: iterator_types = ["reduction", "parallel", "parallel", "reduction"]
// CHECK-COUNT-2: arith.extui
func.func @unsigned_cast(%a: memref<2x2x2xi8>, %c: memref<2x2xi32>) {
  linalg.batch_reduce_matmul {cast = #linalg.type_fn<cast_unsigned>}
    ins(%a, %a : memref<2x2x2xi8>, memref<2x2x2xi8>) outs(%c : memref<2x2xi32>)
  return
}

// CHECK-LABEL: @booleans
// CHECK: arith.andi %in, %in_0
// CHECK-NEXT: arith.ori %out,
func.func @booleans(%a: memref<4xi1>, %c: memref<i1>) {
  linalg.dot ins(%a, %a : memref<4xi1>, memref<4xi1>) outs(%c : memref<i1>)
  return
}

// CHECK-LABEL: @complex_numbers
// CHECK: complex.mul %in, %in_0
func.func @complex_numbers(%a: memref<4xcomplex<f32>>) {
  linalg.mul ins(%a, %a : memref<4xcomplex<f32>>, memref<4xcomplex<f32>>) outs(%a : memref<4xcomplex<f32>>)
  return
}

// CHECK-LABEL: @quantized_convolution
// CHECK-NEXT: -> (d0, d1 * 2 + d4 * 4, d2 * 3 + d5, d6)>, {{.*}} -> (d4, d5, d6, d3)>, {{.*}} -> ()>, {{.*}} -> ()>, {{.*}} -> (d0, d1, d2, d3)>]
// CHECK-NEXT: ^bb0(%in: i8, %in_0: i8, %in_1: i32, %in_2: i32, %out: i32):
// CHECK-NEXT: %0 = arith.extsi %in :
// CHECK-NEXT: %1 = arith.subi %0, %in_1
// CHECK-NEXT: %2 = arith.extsi %in_0
// CHECK-NEXT: %3 = arith.subi %2, %in_2
// CHECK-NEXT: %4 = arith.muli %1, %3
func.func @quantized_convolution(%x: memref<?x?x?x?xi8>, %zero: i32, %out: memref<?x?x?x?xi32>) {
  linalg.conv_2d_nhwc_hwcf_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[4, 1]> : tensor<2xi64>}
    ins(%x, %x, %zero, %zero : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>, i32, i32) outs(%out : memref<?x?x?x?xi32>)
  return
}

// CHECK-LABEL: @unsigned_pooling
// CHECK: %0 = arith.extui %in :
// CHECK-NEXT: arith.minui %out, %0
func.func @unsigned_pooling(%x: memref<1x8x2xi8>, %window: memref<3xi8>, %out: memref<1x6x2xi16>) {
  linalg.pooling_nwc_min_unsigned ins(%x, %window : memref<1x8x2xi8>, memref<3xi8>) outs(%out : memref<1x6x2xi16>)
  return
}

// CHECK-LABEL: @reciprocal
// CHECK-NEXT: %cst = arith.constant 1.000000e+00 : f32
// CHECK: arith.divf %cst, %in
func.func @reciprocal(%x: memref<4xf32>) {
  linalg.reciprocal ins(%x : memref<4xf32>) outs(%x : memref<4xf32>)
  return
}

// CHECK-LABEL: @random_fill
// CHECK-DAG: arith.constant 1103515245 : i32
// CHECK-DAG: linalg.index 1
// CHECK: arith.truncf
func.func @random_fill(%low: f64, %high: f64, %seed: i32, %x: memref<4x4xf32>) {
  linalg.fill_rng_2d ins(%low, %high, %seed : f64, f64, i32) outs(%x : memref<4x4xf32>)
  return
}

// CHECK-LABEL: @transpose_and_reduce
// CHECK-NEXT: [affine_map<(d0, d1, d2) -> (d2, d0, d1)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>]
// CHECK: -> (d0, d2)>], iterator_types = ["parallel", "reduction", "parallel"]
// CHECK: arith.subf %out, %in
func.func @transpose_and_reduce(%x: memref<2x3x4xf32>, %y: memref<3x4x2xf32>, %z: memref<3x2xf32>) {
  linalg.transpose ins(%x : memref<2x3x4xf32>) outs(%y : memref<3x4x2xf32>) permutation = [1, 2, 0]
  linalg.reduce { arith.subf } ins(%y : memref<3x4x2xf32>) outs(%z : memref<3x2xf32>) dimensions = [1]
  return
}

// CHECK-LABEL: @generic_stays
// CHECK-NEXT: doc = "kept"
func.func @generic_stays(%x: memref<f32>) {
  linalg.generic {doc = "kept", indexing_maps = [affine_map<() -> ()>], iterator_types = []} outs(%x : memref<f32>) {
  ^bb0(%out: f32):
    linalg.yield %out : f32
  }
  return
}
