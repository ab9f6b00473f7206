// RUN: tensoropt %s -O=fast-math --mlir-print-local-scope | FileCheck %s
// RUN: tensoropt %s -O=fast-math --explain-missed -o /dev/null 2>&1 | FileCheck %s --check-prefix=MISSED
// RUN: tensoropt %s -O | FileCheck %s --check-prefix=EXACT

!m = tensor<2x2xf32>
!v = tensor<2xf32>
#ij = affine_map<(i, j) -> (i, j)>
#i = affine_map<(i, j) -> (i)>
#j = affine_map<(i, j) -> (j)>

// CHECK-LABEL: @scale_and_shift
// CHECK-DAG:  dense<{{\[\[}}2.000000e+00, 8.000000e+00], [6.000000e+00, 1.600000e+01]]>
// CHECK-DAG:  dense<{{\[\[}}-2.000000e+00, -4.000000e+00], [-2.000000e+00, -4.000000e+00]]>
// CHECK:      linalg.matmul
// CHECK-NEXT: return
// EXACT-LABEL: @scale_and_shift
// EXACT:      arith.mulf
// EXACT-NEXT: arith.subf
func.func @scale_and_shift(%x: !m) -> !m {
  %w = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : !m
  %s = arith.constant dense<[2.0, 4.0]> : !v
  %zero = arith.constant 0.0 : f32
  %init = linalg.fill ins(%zero : f32) outs(%x : !m) -> !m
  %p = linalg.matmul ins(%x, %w : !m, !m) outs(%init : !m) -> !m
  %q = linalg.generic {indexing_maps = [#ij, #j, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%p, %s : !m, !v) outs(%x : !m) {
  ^bb0(%a1: f32, %a2: f32, %out: f32):
    %y = arith.mulf %a1, %a2 : f32
    linalg.yield %y : f32
  } -> !m
  %r = linalg.generic {indexing_maps = [#ij, #j, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%q, %s : !m, !v) outs(%x : !m) {
  ^bb0(%a1: f32, %a2: f32, %out: f32):
    %y = arith.subf %a1, %a2 : f32
    linalg.yield %y : f32
  } -> !m
  return %r : !m
}

// CHECK-LABEL: @scale_of_rows
// CHECK:      arith.mulf
// MISSED-DAG: is not the same for a whole channel
func.func @scale_of_rows(%x: !m) -> !m {
  %w = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : !m
  %s = arith.constant dense<[2.0, 4.0]> : !v
  %zero = arith.constant 0.0 : f32
  %init = linalg.fill ins(%zero : f32) outs(%x : !m) -> !m
  %p = linalg.matmul ins(%x, %w : !m, !m) outs(%init : !m) -> !m
  %r = linalg.generic {indexing_maps = [#ij, #i, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%p, %s : !m, !v) outs(%x : !m) {
  ^bb0(%a1: f32, %a2: f32, %out: f32):
    %y = arith.mulf %a1, %a2 : f32
    linalg.yield %y : f32
  } -> !m
  return %r : !m
}

// CHECK-LABEL: @unknown_weights
// CHECK:      arith.mulf
// MISSED-DAG: or not known until it runs
func.func @unknown_weights(%x: !m, %w: !m) -> !m {
  %s = arith.constant dense<[2.0, 4.0]> : !v
  %zero = arith.constant 0.0 : f32
  %init = linalg.fill ins(%zero : f32) outs(%x : !m) -> !m
  %p = linalg.matmul ins(%x, %w : !m, !m) outs(%init : !m) -> !m
  %r = linalg.generic {indexing_maps = [#ij, #j, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%p, %s : !m, !v) outs(%x : !m) {
  ^bb0(%a1: f32, %a2: f32, %out: f32):
    %y = arith.mulf %a1, %a2 : f32
    linalg.yield %y : f32
  } -> !m
  return %r : !m
}

// CHECK-LABEL: @product_in_use
// CHECK:      arith.mulf
// MISSED-DAG: channel_affine_into_weights did not fire: the op on line {{[0-9]+}} has other users
func.func @product_in_use(%x: !m) -> (!m, !m) {
  %w = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : !m
  %s = arith.constant dense<[2.0, 4.0]> : !v
  %zero = arith.constant 0.0 : f32
  %init = linalg.fill ins(%zero : f32) outs(%x : !m) -> !m
  %p = linalg.matmul ins(%x, %w : !m, !m) outs(%init : !m) -> !m
  %r = linalg.generic {indexing_maps = [#ij, #j, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%p, %s : !m, !v) outs(%x : !m) {
  ^bb0(%a1: f32, %a2: f32, %out: f32):
    %y = arith.mulf %a1, %a2 : f32
    linalg.yield %y : f32
  } -> !m
  return %p, %r : !m, !m
}

// CHECK-LABEL: @library_function
// CHECK-NEXT: arith.constant dense<[0.000000e+00, 0.4621
func.func @library_function() -> !v {
  %w = arith.constant dense_resource<halves> : !v
  %r = math.tanh %w : !v
  return %r : !v
}

{-#
  dialect_resources: { builtin: { halves: "0x04000000000000000000003F" } }
#-}
