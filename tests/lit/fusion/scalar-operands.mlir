// RUN: tensoropt %s --linalg-inline-scalar-operands | FileCheck %s

#id = affine_map<(i) -> (i)>
#none = affine_map<(i) -> ()>
#first = affine_map<(i) -> (0)>
#corner = affine_map<(i) -> (1, 2)>

// CHECK-LABEL: @constant_maps
// CHECK:      linalg.generic {{.*}} ins(%arg0 : tensor<4xi32>) outs
// CHECK-NEXT: ^bb0
// CHECK-NEXT: tensor.extract %arg1[%c1, %c2]
// CHECK-NEXT: %[[SUM:.*]] = arith.addi %in, %extracted
// CHECK-NEXT: arith.muli %[[SUM]], %arg2
func.func @constant_maps(%x: tensor<4xi32>, %y: tensor<2x3xi32>, %v: i32) -> tensor<4xi32> {
  %r = linalg.generic {indexing_maps = [#id, #corner, #none, #id], iterator_types = ["parallel"]}
      ins(%x, %y, %v : tensor<4xi32>, tensor<2x3xi32>, i32) outs(%x : tensor<4xi32>) {
  ^bb0(%a: i32, %b: i32, %c: i32, %o: i32):
    %s = arith.addi %a, %b : i32
    %t = arith.muli %s, %c : i32
    linalg.yield %t : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK-LABEL: @buffers_stay
// CHECK-NEXT: ins(%arg0 : memref<1xi32>)
func.func @buffers_stay(%x: memref<1xi32>, %y: memref<4xi32>) {
  linalg.generic {indexing_maps = [#first, #id], iterator_types = ["parallel"]}
      ins(%x : memref<1xi32>) outs(%y : memref<4xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  }
  return
}
