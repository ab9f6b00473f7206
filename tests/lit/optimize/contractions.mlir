// RUN: tensoropt %s -O --mlir-print-local-scope | FileCheck %s
// RUN: tensoropt %s -O --explain-missed -o /dev/null 2>&1 | FileCheck %s --check-prefix=MISSED

!m = tensor<4x4xi32>
!v = tensor<4xi32>

// CHECK-LABEL: @transposed_input
// CHECK-NEXT: linalg.matmul indexing_maps = [{{.*}} -> (d0, d2)>, {{.*}} -> (d1, d2)>, {{.*}} -> (d0, d1)>] ins(%arg0, %arg1 :
func.func @transposed_input(%x: !m, %y: !m, %init: !m) -> !m {
  %et = tensor.empty() : !m
  %t = linalg.transpose ins(%y : !m) outs(%et : !m) permutation = [1, 0]
  %r = linalg.matmul ins(%x, %t : !m, !m) outs(%init : !m) -> !m
  return %r : !m
}

// CHECK-LABEL: @broadcast_unsigned_input
// CHECK-NEXT: linalg.contract {{.*}} -> (d2)>, {{.*}}cast_unsigned
func.func @broadcast_unsigned_input(%x: !m, %y: tensor<4xi8>, %init: !m) -> !m {
  %eb = tensor.empty() : tensor<4x4xi8>
  %b = linalg.broadcast ins(%y : tensor<4xi8>) outs(%eb : tensor<4x4xi8>) dimensions = [1]
  %r = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%x, %b : !m, tensor<4x4xi8>) outs(%init : !m) -> !m
  return %r : !m
}

// CHECK-LABEL: @broadcast_along_the_sum
// CHECK:      linalg.matmul ins
// MISSED-DAG: an input would not span the contracted loops
func.func @broadcast_along_the_sum(%x: !m, %y: !v, %init: !m) -> !m {
  %eb = tensor.empty() : !m
  %b = linalg.broadcast ins(%y : !v) outs(%eb : !m) dimensions = [0]
  %r = linalg.matmul ins(%x, %b : !m, !m) outs(%init : !m) -> !m
  return %r : !m
}

// CHECK-LABEL: @transpose_that_stays
// CHECK:      linalg.matmul ins
// MISSED-DAG: has other users, and would stay
func.func @transpose_that_stays(%x: !m, %y: !m, %init: !m) -> (!m, !m) {
  %et = tensor.empty() : !m
  %t = linalg.transpose ins(%y : !m) outs(%et : !m) permutation = [1, 0]
  %r = linalg.matmul ins(%x, %t : !m, !m) outs(%init : !m) -> !m
  return %r, %t : !m, !m
}

// CHECK-LABEL: @transposed_result
// CHECK:      linalg.contract {{.*}} -> (d1, d0)>] ins(%arg0, %arg1 :
// CHECK-NEXT: return
func.func @transposed_result(%x: !m, %y: !m, %start: i32) -> !m {
  %init = linalg.fill ins(%start : i32) outs(%x : !m) -> !m
  %p = linalg.matmul ins(%x, %y : !m, !m) outs(%init : !m) -> !m
  %et = tensor.empty() : !m
  %t = linalg.transpose ins(%p : !m) outs(%et : !m) permutation = [1, 0]
  return %t : !m
}

// CHECK-LABEL: @transposed_accumulation
// CHECK:      linalg.matmul ins
// MISSED-DAG: does not start from a fill
func.func @transposed_accumulation(%x: !m, %y: !m, %init: !m) -> !m {
  %p = linalg.matmul ins(%x, %y : !m, !m) outs(%init : !m) -> !m
  %et = tensor.empty() : !m
  %t = linalg.transpose ins(%p : !m) outs(%et : !m) permutation = [1, 0]
  return %t : !m
}
