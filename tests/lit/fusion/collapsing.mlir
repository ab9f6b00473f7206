// RUN: tensoropt %s --linalg-fuse-reshapes-by-collapsing | FileCheck %s
// RUN: tensoropt %s --test-linalg-elementwise-fusion-patterns=fuse-with-reshape-by-collapsing | FileCheck %s

#id = affine_map<(i) -> (i)>
#none = affine_map<(i) -> ()>
#ij = affine_map<(i, j) -> (i, j)>
#ji = affine_map<(i, j) -> (j, i)>
#all = affine_map<(i, j) -> ()>
#ijk = affine_map<(i, j, k) -> (i, j, k)>
#kij = affine_map<(i, j, k) -> (k, i, j)>

// CHECK-LABEL: @expand_sinks
// CHECK:      %[[R:.*]] = linalg.generic {{.*}} ins(%arg0 : tensor<6x4xi32>) outs(%collapsed : tensor<4x6xi32>)
// CHECK:      %[[FLAT:.*]] = linalg.index 0
// CHECK-NEXT: arith.remsi %[[FLAT]], %c3
// CHECK:      tensor.expand_shape %[[R]] {{.}}[0], [1, 2]] output_shape [4, 2, 3]
func.func @expand_sinks(%x: tensor<6x4xi32>, %d: tensor<4x2x3xi32>) -> tensor<4x2x3xi32> {
  %e = tensor.expand_shape %x [[0, 1], [2]] output_shape [2, 3, 4] : tensor<6x4xi32> into tensor<2x3x4xi32>
  %r = linalg.generic {indexing_maps = [#ijk, #kij], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%e : tensor<2x3x4xi32>) outs(%d : tensor<4x2x3xi32>) {
  ^bb0(%a: i32, %o: i32):
    %j = linalg.index 1 : index
    %n = arith.index_cast %j : index to i32
    %s = arith.addi %a, %n : i32
    linalg.yield %s : i32
  } -> tensor<4x2x3xi32>
  return %r : tensor<4x2x3xi32>
}

// CHECK-LABEL: @collapse_lifts
// CHECK: %[[R:.*]] = linalg.generic {{.*}} ins(%{{.*}} : tensor<?xi32>)
// CHECK: return %[[R]]
func.func @collapse_lifts(%x: tensor<?x?xi32>) -> tensor<?xi32> {
  %p = linalg.generic {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<?x?xi32>) outs(%x : tensor<?x?xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<?x?xi32>
  %f = tensor.collapse_shape %p [[0, 1]] : tensor<?x?xi32> into tensor<?xi32>
  return %f : tensor<?xi32>
}

// CHECK-LABEL: @other_ops_stay
// CHECK-NOT: tensor.collapse_shape
// CHECK:     return
func.func @other_ops_stay(%x: tensor<4xi32>, %u: tensor<i32>, %d: tensor<2x2xi32>, %z: tensor<i32>) -> (tensor<i32>, tensor<i32>, tensor<2x2xi32>, tensor<i32>) {
  %e = tensor.expand_shape %x [[0, 1]] output_shape [2, 2] : tensor<4xi32> into tensor<2x2xi32>
  %mixed = linalg.generic {indexing_maps = [#ij, #all], iterator_types = ["parallel", "reduction"]}
      ins(%e : tensor<2x2xi32>) outs(%z : tensor<i32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.addi %a, %o : i32
    linalg.yield %s : i32
  } -> tensor<i32>
  %reordered = linalg.generic {indexing_maps = [#ji, #all], iterator_types = ["reduction", "reduction"]}
      ins(%e : tensor<2x2xi32>) outs(%z : tensor<i32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.addi %a, %o : i32
    linalg.yield %s : i32
  } -> tensor<i32>
  %transposed = linalg.generic {indexing_maps = [#ij, #ji], iterator_types = ["parallel", "parallel"]}
      ins(%e : tensor<2x2xi32>) outs(%d : tensor<2x2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<2x2xi32>
  %one = tensor.expand_shape %u [] output_shape [1] : tensor<i32> into tensor<1xi32>
  %sum = linalg.generic {indexing_maps = [#id, #none], iterator_types = ["reduction"]}
      ins(%one : tensor<1xi32>) outs(%z : tensor<i32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.addi %a, %o : i32
    linalg.yield %s : i32
  } -> tensor<i32>
  return %mixed, %reordered, %transposed, %sum : tensor<i32>, tensor<i32>, tensor<2x2xi32>, tensor<i32>
}

// CHECK-LABEL: @expand_sinks_through_pad
// CHECK:      %[[SIZE:.*]] = affine.apply {{.*}}[%arg2]
// CHECK-NEXT: tensor.pad %arg0 low[0, 1] high[0, %arg2]
// CHECK:      tensor.expand_shape %padded {{.*}} output_shape [2, 3, %[[SIZE]]]
func.func @expand_sinks_through_pad(%x: tensor<6x4xi32>, %v: i32, %n: index) -> tensor<2x3x?xi32> {
  %e = tensor.expand_shape %x [[0, 1], [2]] output_shape [2, 3, 4] : tensor<6x4xi32> into tensor<2x3x4xi32>
  %p = tensor.pad %e low[0, 0, 1] high[0, 0, %n] {
  ^bb0(%i: index, %j: index, %k: index):
    tensor.yield %v : i32
  } : tensor<2x3x4xi32> to tensor<2x3x?xi32>
  return %p : tensor<2x3x?xi32>
}

// CHECK-LABEL: @collapse_lifts_through_pad
// CHECK-NEXT: tensor.collapse_shape %arg0
// CHECK-NEXT: tensor.pad %collapsed low[0, 1] high[0, 2]
func.func @collapse_lifts_through_pad(%x: tensor<2x3x4xi32>, %v: i32) -> tensor<6x7xi32> {
  %p = tensor.pad %x low[0, 0, 1] high[0, 0, 2] {
  ^bb0(%i: index, %j: index, %k: index):
    tensor.yield %v : i32
  } : tensor<2x3x4xi32> to tensor<2x3x7xi32>
  %f = tensor.collapse_shape %p [[0, 1], [2]] : tensor<2x3x7xi32> into tensor<6x7xi32>
  return %f : tensor<6x7xi32>
}
