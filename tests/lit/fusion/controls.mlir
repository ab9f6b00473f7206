// RUN: tensoropt %s --test-linalg-elementwise-fusion-patterns=fuse-generic-ops-control \
// RUN:   | FileCheck %s --check-prefix=SMALL
// RUN: tensoropt %s --test-linalg-elementwise-fusion-patterns=control-fusion-by-expansion \
// RUN:   | FileCheck %s --check-prefix=INNER
// RUN: tensoropt %s --test-linalg-elementwise-fusion-patterns=fuse-with-reshape-by-collapsing-control \
// RUN:   | FileCheck %s --check-prefix=LATER

#id = affine_map<(i) -> (i)>
#ij = affine_map<(i, j) -> (i, j)>

// SMALL-LABEL: @five_inputs
// SMALL: ins(%arg0, %arg1, %arg2 :
// SMALL: ins(%{{.*}}, %arg3, %arg4 :
// SMALL-NOT: linalg.generic
// SMALL: return
func.func @five_inputs(%v: tensor<2xi32>, %w: tensor<2xi32>, %x: tensor<2xi32>, %y: tensor<2xi32>, %z: tensor<2xi32>) -> tensor<2xi32> {
  %p = linalg.generic {indexing_maps = [#id, #id, #id, #id], iterator_types = ["parallel"]}
      ins(%v, %w, %x : tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) outs(%x : tensor<2xi32>) {
  ^bb0(%a: i32, %b: i32, %c: i32, %o: i32):
    %s = arith.addi %a, %b : i32
    %t = arith.muli %s, %c : i32
    linalg.yield %t : i32
  } -> tensor<2xi32>
  %q = linalg.generic {indexing_maps = [#id, #id, #id, #id], iterator_types = ["parallel"]}
      ins(%p, %y, %z : tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) outs(%x : tensor<2xi32>) {
  ^bb0(%a: i32, %b: i32, %c: i32, %o: i32):
    %s = arith.addi %a, %b : i32
    %t = arith.muli %s, %c : i32
    linalg.yield %t : i32
  } -> tensor<2xi32>
  %r = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%q : tensor<2xi32>) outs(%x : tensor<2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// SMALL-LABEL: @two_results
// SMALL-COUNT-2: linalg.generic
func.func @two_results(%x: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %p:2 = linalg.generic {indexing_maps = [#id, #id, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<2xi32>) outs(%x, %x : tensor<2xi32>, tensor<2xi32>) {
  ^bb0(%a: i32, %o0: i32, %o1: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s, %a : i32, i32
  } -> (tensor<2xi32>, tensor<2xi32>)
  %r = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%p#0 : tensor<2xi32>) outs(%x : tensor<2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<2xi32>
  return %p#1, %r : tensor<2xi32>, tensor<2xi32>
}

// INNER-LABEL: @outer_reshapes
// INNER: linalg.copy ins(%collapsed : tensor<6xi32>)
// INNER: tensor.expand_shape
func.func @outer_reshapes(%x: tensor<2x3xi32>, %d: tensor<6xi32>) -> tensor<3x2xi32> {
  %c = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xi32> into tensor<6xi32>
  %p = linalg.copy ins(%c : tensor<6xi32>) outs(%d : tensor<6xi32>) -> tensor<6xi32>
  %e = tensor.expand_shape %p [[0, 1]] output_shape [3, 2] : tensor<6xi32> into tensor<3x2xi32>
  return %e : tensor<3x2xi32>
}

// INNER-LABEL: @expanded_init
// INNER: %[[F:.*]] = linalg.fill {{.*}} -> tensor<2x3xi32>
// INNER: linalg.generic {{.*}} outs(%[[F]]
func.func @expanded_init(%v: i32, %x: tensor<2x3xi32>, %d: tensor<6xi32>) -> tensor<2x3xi32> {
  %f = linalg.fill ins(%v : i32) outs(%d : tensor<6xi32>) -> tensor<6xi32>
  %e = tensor.expand_shape %f [[0, 1]] output_shape [2, 3] : tensor<6xi32> into tensor<2x3xi32>
  %r = linalg.generic {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x3xi32>) outs(%e : tensor<2x3xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.addi %a, %o : i32
    linalg.yield %s : i32
  } -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

// LATER-LABEL: @first_and_second_operand
// LATER: } -> tensor<2x3xi32>
// LATER: } -> tensor<6xi32>
func.func @first_and_second_operand(%x: tensor<6xi32>, %y: tensor<2x3xi32>) -> (tensor<2x3xi32>, tensor<2x3xi32>) {
  %e = tensor.expand_shape %x [[0, 1]] output_shape [2, 3] : tensor<6xi32> into tensor<2x3xi32>
  %p = linalg.generic {indexing_maps = [#ij, #ij, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%e, %y : tensor<2x3xi32>, tensor<2x3xi32>) outs(%y : tensor<2x3xi32>) {
  ^bb0(%a: i32, %b: i32, %o: i32):
    %s = arith.addi %a, %b : i32
    linalg.yield %s : i32
  } -> tensor<2x3xi32>
  %q = linalg.generic {indexing_maps = [#ij, #ij, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%y, %e : tensor<2x3xi32>, tensor<2x3xi32>) outs(%y : tensor<2x3xi32>) {
  ^bb0(%a: i32, %b: i32, %o: i32):
    %s = arith.addi %a, %b : i32
    linalg.yield %s : i32
  } -> tensor<2x3xi32>
  return %p, %q : tensor<2x3xi32>, tensor<2x3xi32>
}
