// RUN: tensoropt %s --linalg-fuse-reshapes-by-expansion | FileCheck %s
// RUN: tensoropt %s --test-linalg-elementwise-fusion-patterns=fuse-with-reshape-by-expansion | FileCheck %s

#id = affine_map<(i) -> (i)>
#none = affine_map<(i) -> ()>
#next = affine_map<(i) -> (i + 1)>

// CHECK-LABEL: @collapse_sinks
// CHECK:      tensor.expand_shape %arg1 {{.*}} into tensor<2x3xi32>
// CHECK:      %[[R:.*]] = linalg.generic {{.*}} ins(%arg0, %expanded : tensor<2x3xi32>, tensor<2x3xi32>)
// CHECK:      tensor.collapse_shape %[[R]]
func.func @collapse_sinks(%x: tensor<2x3xi32>, %y: tensor<6xi32>) -> tensor<6xi32> {
  %f = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xi32> into tensor<6xi32>
  %r = linalg.add ins(%f, %y : tensor<6xi32>, tensor<6xi32>) outs(%y : tensor<6xi32>) -> tensor<6xi32>
  return %r : tensor<6xi32>
}

// CHECK-LABEL: @expand_lifts_with_its_sizes
// CHECK-SAME: (%[[X:.*]]: tensor<?xi32>, %[[M:.*]]: index, %[[N:.*]]: index)
// CHECK:      %[[COLUMNS:.*]] = arith.maxsi
// CHECK:      tensor.expand_shape %[[X]] {{.*}} output_shape [%[[M]], %[[COLUMNS]]]
// CHECK:      %[[J:.*]] = linalg.index 1
// CHECK-NEXT: %[[I:.*]] = linalg.index 0
// CHECK-NEXT: affine.apply {{.*}}[%[[COLUMNS]], %[[J]], %[[I]]]
func.func @expand_lifts_with_its_sizes(%x: tensor<?xi32>, %m: index, %n: index) -> tensor<?x?xi32> {
  %p = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]}
      outs(%x : tensor<?xi32>) {
  ^bb0(%o: i32):
    %i = linalg.index 0 : index
    %s = arith.index_cast %i : index to i32
    linalg.yield %s : i32
  } -> tensor<?xi32>
  %columns = arith.maxsi %m, %n : index
  %e = tensor.expand_shape %p [[0, 1]] output_shape [%m, %columns] : tensor<?xi32> into tensor<?x?xi32>
  return %e : tensor<?x?xi32>
}

// CHECK-LABEL: @transpose_keeps_its_name
// CHECK: linalg.transpose ins(%arg0 : tensor<2x3x4xi32>) {{.*}} permutation = [2, 0, 1]
func.func @transpose_keeps_its_name(%x: tensor<2x3x4xi32>, %d: tensor<4x6xi32>) -> tensor<4x6xi32> {
  %f = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x3x4xi32> into tensor<6x4xi32>
  %r = linalg.transpose ins(%f : tensor<6x4xi32>) outs(%d : tensor<4x6xi32>) permutation = [1, 0]
  return %r : tensor<4x6xi32>
}

// CHECK-LABEL: @guarded_expand_stays
// CHECK:      scf.if
// CHECK-NEXT: tensor.expand_shape
func.func @guarded_expand_stays(%x: tensor<?xi32>, %n: index, %is_even: i1, %other: tensor<?x2xi32>) -> tensor<?x2xi32> {
  %p = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<?xi32>) outs(%x : tensor<?xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<?xi32>
  %r = scf.if %is_even -> tensor<?x2xi32> {
    %e = tensor.expand_shape %p [[0, 1]] output_shape [%n, 2] : tensor<?xi32> into tensor<?x2xi32>
    scf.yield %e : tensor<?x2xi32>
  } else {
    scf.yield %other : tensor<?x2xi32>
  }
  return %r : tensor<?x2xi32>
}

// CHECK-LABEL: @static_expand_leaves_its_guard
// CHECK:      } -> tensor<3x2xi32>
// CHECK-NEXT: scf.if
func.func @static_expand_leaves_its_guard(%x: tensor<6xi32>, %c: i1, %other: tensor<3x2xi32>) -> tensor<3x2xi32> {
  %p = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<6xi32>) outs(%x : tensor<6xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<6xi32>
  %r = scf.if %c -> tensor<3x2xi32> {
    %e = tensor.expand_shape %p [[0, 1]] output_shape [3, 2] : tensor<6xi32> into tensor<3x2xi32>
    scf.yield %e : tensor<3x2xi32>
  } else {
    scf.yield %other : tensor<3x2xi32>
  }
  return %r : tensor<3x2xi32>
}

// CHECK-LABEL: @size_from_the_result_stays
// CHECK: } -> tensor<?xi32>
func.func @size_from_the_result_stays(%x: tensor<?xi32>) -> tensor<?x1xi32> {
  %zero = arith.constant 0 : index
  %p = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<?xi32>) outs(%x : tensor<?xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<?xi32>
  %n = tensor.dim %p, %zero : tensor<?xi32>
  %e = tensor.expand_shape %p [[0, 1]] output_shape [%n, 1] : tensor<?xi32> into tensor<?x1xi32>
  return %e : tensor<?x1xi32>
}

// CHECK-LABEL: @other_ops_stay
// CHECK-NOT: tensor.expand_shape
// CHECK:     return
func.func @other_ops_stay(%x: tensor<2x3xi32>, %u: tensor<1xi32>, %five: tensor<5xi32>, %any: tensor<?xi32>, %tagged: tensor<6xi32, "tag">)
    -> (tensor<5xi32>, tensor<?xi32>, tensor<6xi32, "tag">, tensor<5xi32>) {
  %f = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xi32> into tensor<6xi32>
  %shifted = linalg.generic {indexing_maps = [#next, #id], iterator_types = ["parallel"]}
      ins(%f : tensor<6xi32>) outs(%five : tensor<5xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<5xi32>
  %dynamic = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%f : tensor<6xi32>) outs(%any : tensor<?xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<?xi32>
  %encoded = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%f : tensor<6xi32>) outs(%tagged : tensor<6xi32, "tag">) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<6xi32, "tag">
  %one = tensor.collapse_shape %u [] : tensor<1xi32> into tensor<i32>
  %spread = linalg.generic {indexing_maps = [#none, #id], iterator_types = ["parallel"]}
      ins(%one : tensor<i32>) outs(%five : tensor<5xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<5xi32>
  return %shifted, %dynamic, %encoded, %spread : tensor<5xi32>, tensor<?xi32>, tensor<6xi32, "tag">, tensor<5xi32>
}

// CHECK-LABEL: @collapse_sinks_through_pad
// CHECK-NEXT: tensor.pad %arg0 low[0, 0, 1] high[0, 0, %arg2]
// CHECK:      tensor.collapse_shape %padded
func.func @collapse_sinks_through_pad(%x: tensor<2x3x4xi32>, %v: i32, %n: index) -> tensor<6x?xi32> {
  %f = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x3x4xi32> into tensor<6x4xi32>
  %p = tensor.pad %f low[0, 1] high[0, %n] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : i32
  } : tensor<6x4xi32> to tensor<6x?xi32>
  return %p : tensor<6x?xi32>
}

// CHECK-LABEL: @expand_lifts_through_pad
// CHECK-NEXT: %[[ROWS:.*]] = arith.addi
// CHECK-NEXT: tensor.expand_shape %arg0 {{.*}} output_shape [%[[ROWS]], 3, 4]
// CHECK-NEXT: tensor.pad %expanded low[0, 0, 1] high[0, 0, 2]
func.func @expand_lifts_through_pad(%x: tensor<?x4xi32>, %v: i32, %n: index) -> tensor<?x3x7xi32> {
  %p = tensor.pad %x low[0, 1] high[0, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : i32
  } : tensor<?x4xi32> to tensor<?x7xi32>
  %rows = arith.addi %n, %n : index
  %e = tensor.expand_shape %p [[0, 1], [2]] output_shape [%rows, 3, 7] : tensor<?x7xi32> into tensor<?x3x7xi32>
  return %e : tensor<?x3x7xi32>
}

// CHECK-LABEL: @other_pads_stay
// CHECK-NEXT: tensor.collapse_shape
// CHECK-COUNT-3: tensor.pad %collapsed
// CHECK: tensor.expand_shape %padded
func.func @other_pads_stay(%x: tensor<2x3x4xi32>, %y: tensor<?x4xi32>, %v: i32) -> (tensor<7x4xi32>, tensor<6x5xi32>, tensor<6x5xi32, "tag">, tensor<2x3x5xi32>) {
  %f = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x3x4xi32> into tensor<6x4xi32>
  %merged = tensor.pad %f low[1, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : i32
  } : tensor<6x4xi32> to tensor<7x4xi32>
  %computed = tensor.pad %f low[0, 1] high[0, 0] {
  ^bb0(%i: index, %j: index):
    %n = arith.index_cast %i : index to i32
    tensor.yield %n : i32
  } : tensor<6x4xi32> to tensor<6x5xi32>
  %encoded = tensor.pad %f low[0, 1] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : i32
  } : tensor<6x4xi32> to tensor<6x5xi32, "tag">
  %sized = tensor.pad %y low[0, 1] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : i32
  } : tensor<?x4xi32> to tensor<6x5xi32>
  %e = tensor.expand_shape %sized [[0, 1], [2]] output_shape [2, 3, 5] : tensor<6x5xi32> into tensor<2x3x5xi32>
  return %merged, %computed, %encoded, %e : tensor<7x4xi32>, tensor<6x5xi32>, tensor<6x5xi32, "tag">, tensor<2x3x5xi32>
}
