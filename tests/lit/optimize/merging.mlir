// RUN: tensoropt %s -O --mlir-print-local-scope | FileCheck %s
// RUN: tensoropt %s -O --explain-missed -o /dev/null 2>&1 | FileCheck %s --check-prefix=MISSED

!m = tensor<64x64xf32>
!v = tensor<64xf32>
#ij = affine_map<(i, j) -> (i, j)>
#ji = affine_map<(i, j) -> (j, i)>
#i = affine_map<(i, j) -> (i)>

// The reshape needs the first op's result, and moves below the merged op.
// CHECK-LABEL: @producer_and_its_sum
// CHECK:      %[[BOTH:.*]]:2 = linalg.generic {{.*}} ["parallel", "reduction"]
// CHECK:        math.exp
// CHECK-NEXT:   arith.addf
// CHECK:      tensor.collapse_shape %[[BOTH]]#0
func.func @producer_and_its_sum(%x: !m, %v: !v) -> (tensor<4096xf32>, !v) {
  %p = math.exp %x : !m
  %flat = tensor.collapse_shape %p [[0, 1]] : !m into tensor<4096xf32>
  %sum = linalg.reduce { arith.addf } ins(%p : !m) outs(%v : !v) dimensions = [1]
  return %flat, %sum : tensor<4096xf32>, !v
}

// CHECK-LABEL: @siblings
// CHECK:      :2 = linalg.generic {{.*}} ins(%arg0 : tensor<64x64xf32>)
// CHECK:      :2 = linalg.generic
// CHECK:        math.sqrt
// CHECK-NEXT:   arith.negf
func.func @siblings(%x: !m, %v: !v, %w: !v) -> (!v, !v) {
  %sum = linalg.reduce { arith.addf } ins(%x : !m) outs(%v : !v) dimensions = [1]
  %most = linalg.reduce { arith.maximumf } ins(%x : !m) outs(%w : !v) dimensions = [1]
  %a = math.sqrt %sum : !v
  %b = arith.negf %most : !v
  return %a, %b : !v, !v
}

// CHECK-LABEL: @other_loops
// CHECK-NOT:  :2 =
// MISSED-DAG: reduces other loops, or in another order
func.func @other_loops(%x: !m, %v: !v) -> (!v, !v) {
  %rows = linalg.reduce { arith.addf } ins(%x : !m) outs(%v : !v) dimensions = [1]
  %columns = linalg.reduce { arith.addf } ins(%x : !m) outs(%v : !v) dimensions = [0]
  return %rows, %columns : !v, !v
}

// CHECK-LABEL: @unfinished_sum
// CHECK-NOT:  :2 =
// MISSED-DAG: gives in other iterations
func.func @unfinished_sum(%x: !m, %v: !v) -> !m {
  %sum = linalg.reduce { arith.addf } ins(%x : !m) outs(%v : !v) dimensions = [1]
  %eb = tensor.empty() : !m
  %b = linalg.broadcast ins(%sum : !v) outs(%eb : !m) dimensions = [1]
  %r = arith.divf %x, %b : !m
  return %r : !m
}

// CHECK-LABEL: @dependence_by_a_third_op
// CHECK-NOT:  :2 =
// MISSED-DAG: it needs all of a result of the op on line
func.func @dependence_by_a_third_op(%x: !m, %init: !m) -> !m {
  %p = math.exp %x : !m
  %square = linalg.matmul ins(%p, %p : !m, !m) outs(%init : !m) -> !m
  %r = arith.addf %x, %square : !m
  return %r : !m
}

// CHECK-LABEL: @user_with_effects
// CHECK-NOT:  :2 =
// MISSED-DAG: and cannot wait
func.func @user_with_effects(%x: !m, %buffer: memref<64x64xf32>) -> !m {
  %p = math.exp %x : !m
  bufferization.materialize_in_destination %p in writable %buffer : (!m, memref<64x64xf32>) -> ()
  %r = arith.negf %x : !m
  return %r : !m
}

// CHECK-LABEL: @assertion
// CHECK-NOT:  :2 =
// MISSED-DAG: has effects, whose order would change
func.func @assertion(%x: !m) -> (!m, !m) {
  %p = linalg.generic {indexing_maps = [#ij, #ji], iterator_types = ["parallel", "parallel"]}
      ins(%x : !m) outs(%x : !m) {
  ^bb0(%a1: f32, %out: f32):
    %ok = arith.cmpf ord, %a1, %a1 : f32
    cf.assert %ok, "NaN"
    linalg.yield %a1 : f32
  } -> !m
  %r = arith.negf %x : !m
  return %p, %r : !m, !m
}

// CHECK-LABEL: @last_write_wins
// CHECK-NOT:  :2 =
// MISSED-DAG: write one element
func.func @last_write_wins(%x: !m, %v: !v) -> (!v, !m) {
  %p = linalg.generic {indexing_maps = [#ji, #i], iterator_types = ["parallel", "parallel"]}
      ins(%x : !m) outs(%v : !v) {
  ^bb0(%a1: f32, %out: f32):
    linalg.yield %a1 : f32
  } -> !v
  %r = arith.negf %x : !m
  return %p, %r : !v, !m
}
