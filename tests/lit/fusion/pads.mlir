// RUN: tensoropt %s --linalg-fuse-pad | FileCheck %s
// RUN: tensoropt %s --test-linalg-pad-fusion | FileCheck %s

#id = affine_map<(i) -> (i)>
#next = affine_map<(i) -> (i + 1)>
#ij = affine_map<(i, j) -> (i, j)>
#i = affine_map<(i, j) -> (i)>

// CHECK-LABEL: @writes_into_the_fill
// CHECK:      %[[FILL:.*]] = linalg.fill ins(%arg1 : i32) outs(%{{.*}} : tensor<?xi32>)
// CHECK-NEXT: tensor.extract_slice %[[FILL]][%arg2] [4] [1]
// CHECK-NEXT: %[[R:.*]] = linalg.generic {{.*}} outs(%extracted_slice
// CHECK:      tensor.insert_slice %[[R]] into %[[FILL]][%arg2] [4] [1]
func.func @writes_into_the_fill(%x: tensor<4xi32>, %v: i32, %n: index) -> tensor<?xi32> {
  %g = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<4xi32>) outs(%x : tensor<4xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<4xi32>
  %p = tensor.pad %g low[%n] high[2] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<4xi32> to tensor<?xi32>
  return %p : tensor<?xi32>
}

// CHECK-LABEL: @producer_that_needs_its_init_stays
// CHECK-NOT: linalg.fill
// CHECK:     return
func.func @producer_that_needs_its_init_stays(%x: tensor<4xi32>, %d: tensor<5xi32>, %v: i32) -> (tensor<5xi32>, tensor<6xi32>) {
  %read = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<4xi32>) outs(%x : tensor<4xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.addi %a, %o : i32
    linalg.yield %s : i32
  } -> tensor<4xi32>
  %p = tensor.pad %read low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<4xi32> to tensor<5xi32>
  %partial = linalg.generic {indexing_maps = [#id, #next], iterator_types = ["parallel"]}
      ins(%x : tensor<4xi32>) outs(%d : tensor<5xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<5xi32>
  %q = tensor.pad %partial low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<5xi32> to tensor<6xi32>
  return %p, %q : tensor<5xi32>, tensor<6xi32>
}

// CHECK-LABEL: @other_producers_stay
// CHECK-NOT: linalg.fill
// CHECK:     return
func.func @other_producers_stay(%x: tensor<4xi32>, %y: tensor<4x2xi32>, %m: memref<i32>, %v: i32) -> (tensor<5xi32>, tensor<5xi32>, tensor<3xi32>) {
  %sum = linalg.generic {indexing_maps = [#ij, #i], iterator_types = ["parallel", "reduction"]}
      ins(%y : tensor<4x2xi32>) outs(%x : tensor<4xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.addi %a, %o : i32
    linalg.yield %s : i32
  } -> tensor<4xi32>
  %p = tensor.pad %sum low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<4xi32> to tensor<5xi32>
  %loaded = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]}
      outs(%x : tensor<4xi32>) {
  ^bb0(%o: i32):
    %s = memref.load %m[] : memref<i32>
    linalg.yield %s : i32
  } -> tensor<4xi32>
  memref.store %v, %m[] : memref<i32>
  %q = tensor.pad %loaded low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<4xi32> to tensor<5xi32>
  %square = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<4xi32>) outs(%x : tensor<4xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<4xi32>
  %cropped = tensor.pad %square low[0] high[-1] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<4xi32> to tensor<3xi32>
  return %p, %q, %cropped : tensor<5xi32>, tensor<5xi32>, tensor<3xi32>
}
