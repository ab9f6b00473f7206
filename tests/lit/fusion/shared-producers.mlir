// RUN: tensoropt %s --linalg-fuse-multiuse-producer | FileCheck %s
// RUN: tensoropt %s --test-linalg-elementwise-fusion-patterns=fuse-multiuse-producer | FileCheck %s
// RUN: tensoropt %s --linalg-fuse-generic-ops | FileCheck %s --check-prefix=REPEAT

#id = affine_map<(i) -> (i)>
#next = affine_map<(i) -> (i + 1)>
#ij = affine_map<(i, j) -> (i, j)>
#ji = affine_map<(i, j) -> (j, i)>
#i = affine_map<(i, j) -> (i)>

// CHECK-LABEL: @gives_both_results
// CHECK-NEXT: %0:2 = linalg.generic
// CHECK:      return %0#0, %0#1
// REPEAT-LABEL: @gives_both_results
// REPEAT:      %[[P:.*]] = linalg.generic
// REPEAT:      %[[R:.*]] = linalg.generic {{.*}} ins(%arg0 : tensor<2xi32>)
// REPEAT:      return %[[P]], %[[R]]
func.func @gives_both_results(%x: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %p = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<2xi32>) outs(%x : tensor<2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<2xi32>
  %r = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%p : tensor<2xi32>) outs(%x : tensor<2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<2xi32>
  return %p, %r : tensor<2xi32>, tensor<2xi32>
}

// CHECK-LABEL: @read_twice
// CHECK-NEXT: %0:2 = linalg.generic {{.*}} ins(%arg0, %arg0 :
// CHECK:      return %0#0, %0#1
func.func @read_twice(%x: tensor<2x2xi32>) -> (tensor<2x2xi32>, tensor<2x2xi32>) {
  %p = linalg.generic {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x2xi32>) outs(%x : tensor<2x2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<2x2xi32>
  %r = linalg.generic {indexing_maps = [#ij, #ji, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%p, %p : tensor<2x2xi32>, tensor<2x2xi32>) outs(%x : tensor<2x2xi32>) {
  ^bb0(%a: i32, %b: i32, %o: i32):
    %s = arith.addi %a, %b : i32
    linalg.yield %s : i32
  } -> tensor<2x2xi32>
  return %p, %r : tensor<2x2xi32>, tensor<2x2xi32>
}

// CHECK-LABEL: @partly_read_producer_stays
// CHECK-COUNT-2: linalg.generic
func.func @partly_read_producer_stays(%x: tensor<4xi32>, %y: tensor<3xi32>) -> (tensor<4xi32>, tensor<3xi32>) {
  %p = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<4xi32>) outs(%x : tensor<4xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<4xi32>
  %r = linalg.generic {indexing_maps = [#next, #id], iterator_types = ["parallel"]}
      ins(%p : tensor<4xi32>) outs(%y : tensor<3xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<3xi32>
  return %p, %r : tensor<4xi32>, tensor<3xi32>
}

// CHECK-LABEL: @update_that_would_repeat_stays
// CHECK-COUNT-2: linalg.generic
func.func @update_that_would_repeat_stays(%x: tensor<2xi32>, %y: tensor<2x3xi32>) -> (tensor<2xi32>, tensor<2x3xi32>) {
  %p = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<2xi32>) outs(%x : tensor<2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.addi %a, %o : i32
    linalg.yield %s : i32
  } -> tensor<2xi32>
  %r = linalg.generic {indexing_maps = [#i, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%p : tensor<2xi32>) outs(%y : tensor<2x3xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<2x3xi32>
  return %p, %r : tensor<2xi32>, tensor<2x3xi32>
}

// CHECK-LABEL: @producer_of_an_init_stays
// CHECK-COUNT-2: = linalg.generic {{.*}} outs(%{{[a-z0-9]+}} : tensor<2xi32>)
func.func @producer_of_an_init_stays(%x: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %p = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<2xi32>) outs(%x : tensor<2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<2xi32>
  %r = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%p : tensor<2xi32>) outs(%p : tensor<2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.addi %a, %o : i32
    linalg.yield %s : i32
  } -> tensor<2xi32>
  return %p, %r : tensor<2xi32>, tensor<2xi32>
}

// CHECK-LABEL: @producer_with_an_earlier_user_stays
// CHECK-COUNT-2: linalg.generic
func.func @producer_with_an_earlier_user_stays(%x: tensor<2xi32>, %i: index) -> (i32, tensor<2xi32>) {
  %p = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<2xi32>) outs(%x : tensor<2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<2xi32>
  %e = tensor.extract %p[%i] : tensor<2xi32>
  %r = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%p : tensor<2xi32>) outs(%x : tensor<2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<2xi32>
  return %e, %r : i32, tensor<2xi32>
}

// CHECK-LABEL: @conflicting_sizes_stay
// CHECK-COUNT-2: linalg.generic
func.func @conflicting_sizes_stay(%x: tensor<2xi32>, %y: tensor<?xi32>, %z: tensor<4xi32>) -> tensor<4xi32> {
  %p = linalg.generic {indexing_maps = [#next, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<2xi32>) outs(%y : tensor<?xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<?xi32>
  %r = linalg.generic {indexing_maps = [#id, #id, #id], iterator_types = ["parallel"]}
      ins(%z, %p : tensor<4xi32>, tensor<?xi32>) outs(%z : tensor<4xi32>) {
  ^bb0(%a: i32, %b: i32, %o: i32):
    %s = arith.muli %a, %b : i32
    linalg.yield %s : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
