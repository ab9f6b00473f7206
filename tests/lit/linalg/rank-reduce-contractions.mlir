// RUN: tensoropt %s --rank-reduce-contraction-ops | FileCheck %s
// RUN: tensoropt %s --test-linalg-rank-reduce-contraction-ops | FileCheck %s

// CHECK-LABEL: @down_to_a_dot
// CHECK: linalg.dot {tag} ins({{.*}} : tensor<3xf32>, tensor<3xf32>) outs({{.*}} : tensor<f32>)
// CHECK-COUNT-3: tensor.expand_shape
func.func @down_to_a_dot(%a: tensor<1x1x3xf32>, %b: tensor<1x3x1xf32>, %init: tensor<1x1x1xf32>) -> tensor<1x1x1xf32> {
  %r = linalg.batch_matmul {tag}
      ins(%a, %b : tensor<1x1x3xf32>, tensor<1x3x1xf32>) outs(%init : tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  return %r : tensor<1x1x1xf32>
}

// CHECK-LABEL: @one_column
// CHECK: linalg.batch_matvec ins(%arg0, %collapsed :
func.func @one_column(%a: tensor<2x?x3xf32>, %b: tensor<2x3x1xf32>, %init: tensor<2x?x1xf32>) -> tensor<2x?x1xf32> {
  %r = linalg.batch_matmul
      ins(%a, %b : tensor<2x?x3xf32>, tensor<2x3x1xf32>) outs(%init : tensor<2x?x1xf32>) -> tensor<2x?x1xf32>
  return %r : tensor<2x?x1xf32>
}

// CHECK-LABEL: @buffers
// CHECK: linalg.matvec ins({{.*}} : memref<2x3xf32>, memref<3xf32>)
func.func @buffers(%a: memref<1x2x3xf32>, %b: memref<1x3xf32>, %init: memref<1x2xf32>) {
  linalg.batch_matvec
      ins(%a, %b : memref<1x2x3xf32>, memref<1x3xf32>) outs(%init : memref<1x2xf32>)
  return
}

// CHECK-LABEL: @size_that_one_type_hides_stays
// CHECK-NEXT: linalg.matmul
func.func @size_that_one_type_hides_stays(%a: tensor<?x3xf32>, %b: tensor<3x2xf32>, %init: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %r = linalg.matmul
      ins(%a, %b : tensor<?x3xf32>, tensor<3x2xf32>) outs(%init : tensor<1x2xf32>) -> tensor<1x2xf32>
  return %r : tensor<1x2xf32>
}

// CHECK-LABEL: @layout_stays
// CHECK-NEXT: linalg.matmul
func.func @layout_stays(%a: memref<1x3xf32, strided<[8, 2]>>, %b: memref<3x2xf32>, %init: memref<1x2xf32>) {
  linalg.matmul
      ins(%a, %b : memref<1x3xf32, strided<[8, 2]>>, memref<3x2xf32>) outs(%init : memref<1x2xf32>)
  return
}

// CHECK-LABEL: @own_maps_stay
// CHECK-NEXT: linalg.matmul
func.func @own_maps_stay(%a: tensor<1x3xf32>, %b: tensor<2x3xf32>, %init: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %r = linalg.matmul indexing_maps = [
      affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : tensor<1x3xf32>, tensor<2x3xf32>) outs(%init : tensor<1x2xf32>) -> tensor<1x2xf32>
  return %r : tensor<1x2xf32>
}

// CHECK-LABEL: @unsigned_cast_stops_at_matmul
// CHECK: linalg.matmul {cast = #linalg.type_fn<cast_unsigned>}
// CHECK-NEXT: tensor.expand_shape
// CHECK-NEXT: return
func.func @unsigned_cast_stops_at_matmul(%a: tensor<1x1x3xi8>, %b: tensor<1x3x2xi8>, %init: tensor<1x1x2xi32>) -> tensor<1x1x2xi32> {
  %r = linalg.batch_matmul {cast = #linalg.type_fn<cast_unsigned>}
      ins(%a, %b : tensor<1x1x3xi8>, tensor<1x3x2xi8>) outs(%init : tensor<1x1x2xi32>) -> tensor<1x1x2xi32>
  return %r : tensor<1x1x2xi32>
}

// CHECK-LABEL: @cast_that_casts_nothing
// CHECK: linalg.vecmat {cast = #linalg.type_fn<cast_unsigned>}
func.func @cast_that_casts_nothing(%a: tensor<1x3xf32>, %b: tensor<3x2xf32>, %init: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %r = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>}
      ins(%a, %b : tensor<1x3xf32>, tensor<3x2xf32>) outs(%init : tensor<1x2xf32>) -> tensor<1x2xf32>
  return %r : tensor<1x2xf32>
}
