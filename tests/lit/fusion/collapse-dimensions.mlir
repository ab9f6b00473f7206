// RUN: tensoropt %s --linalg-collapse-dimensions=dimensions=0,1 | FileCheck %s
// RUN: tensoropt %s --test-linalg-elementwise-fusion-patterns=collapse-dimensions-control=0,1 | FileCheck %s

#ij = affine_map<(i, j) -> (i, j)>
#all = affine_map<(i, j) -> ()>
#ijk = affine_map<(i, j, k) -> (i, j, k)>

// CHECK-LABEL: @until_one_loop_is_left
// CHECK: iterator_types = ["parallel"]} ins(%{{.*}} : tensor<24xi32>)
func.func @until_one_loop_is_left(%x: tensor<2x3x4xi32>) -> tensor<2x3x4xi32> {
  %r = linalg.generic {indexing_maps = [#ijk, #ijk], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x : tensor<2x3x4xi32>) outs(%x : tensor<2x3x4xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<2x3x4xi32>
  return %r : tensor<2x3x4xi32>
}

// CHECK-LABEL: @buffers
// CHECK: linalg.copy ins(%{{.*}} : memref<6xi32>) outs(%{{.*}} : memref<6xi32, strided<[2]>>)
func.func @buffers(%x: memref<2x3xi32>, %y: memref<2x3xi32, strided<[6, 2]>>) {
  linalg.copy ins(%x : memref<2x3xi32>) outs(%y : memref<2x3xi32, strided<[6, 2]>>)
  return
}

// CHECK-LABEL: @rows_that_may_have_gaps_stay
// CHECK-NEXT: linalg.copy
func.func @rows_that_may_have_gaps_stay(%x: memref<2x3xi32>, %y: memref<2x3xi32, strided<[?, 1]>>) {
  linalg.copy ins(%x : memref<2x3xi32>) outs(%y : memref<2x3xi32, strided<[?, 1]>>)
  return
}

// CHECK-LABEL: @loops_of_two_kinds_stay
// CHECK-NEXT: ["parallel", "reduction"]
func.func @loops_of_two_kinds_stay(%x: tensor<2x3xi32>, %z: tensor<i32>) -> tensor<i32> {
  %r = linalg.generic {indexing_maps = [#ij, #all], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xi32>) outs(%z : tensor<i32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.addi %a, %o : i32
    linalg.yield %s : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
