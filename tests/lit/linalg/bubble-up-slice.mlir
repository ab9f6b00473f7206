// RUN: tensoropt %s --linalg-bubble-up-extract-slice --mlir-print-local-scope | FileCheck %s
// RUN: tensoropt %s --linalg-bubble-up-extract-slice --explain-missed 2>&1 | FileCheck %s --check-prefix=MISSED
// RUN: tensoropt %s --linalg-swap-extract-slice-with-fill | FileCheck %s --check-prefix=FILL

#id = affine_map<(i) -> (i)>

// CHECK-LABEL: @window_of_convolution
// CHECK-NEXT: tensor.extract_slice %arg0[2] [4] [1]
// CHECK-NEXT: tensor.extract_slice %arg2[2] [2] [1]
// CHECK-NEXT: linalg.conv_1d {{.*}} -> tensor<2xi32>
func.func @window_of_convolution(%x: tensor<8xi32>, %w: tensor<3xi32>, %init: tensor<6xi32>) -> tensor<2xi32> {
  %c = linalg.conv_1d ins(%x, %w : tensor<8xi32>, tensor<3xi32>) outs(%init : tensor<6xi32>) -> tensor<6xi32>
  %part = tensor.extract_slice %c[2] [2] [1] : tensor<6xi32> to tensor<2xi32>
  return %part : tensor<2xi32>
}

// An empty slice would need -1 elements of the input.
// CHECK-LABEL: @strided_window_may_be_empty
// CHECK: %[[SIZE:.*]] = affine.max
// CHECK-NEXT: tensor.extract_slice %arg0[0] [%[[SIZE]]] [1]
func.func @strided_window_may_be_empty(%x: tensor<8xi32>, %init: tensor<4xi32>, %n: index) -> tensor<?xi32> {
  %g = linalg.generic {indexing_maps = [affine_map<(i) -> (i * 2)>, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<8xi32>) outs(%init : tensor<4xi32>) {
  ^bb0(%a: i32, %o: i32):
    linalg.yield %a : i32
  } -> tensor<4xi32>
  %part = tensor.extract_slice %g[0] [%n] [1] : tensor<4xi32> to tensor<?xi32>
  return %part : tensor<?xi32>
}

// CHECK-LABEL: @index_counts_from_the_offset
// CHECK: linalg.index 0
// CHECK-NEXT: affine.apply affine_map<()[s0] -> (s0 + 3)>
func.func @index_counts_from_the_offset(%init: tensor<8xindex>) -> tensor<2xindex> {
  %g = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]}
      outs(%init : tensor<8xindex>) {
  ^bb0(%o: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  } -> tensor<8xindex>
  %part = tensor.extract_slice %g[3] [2] [1] : tensor<8xindex> to tensor<2xindex>
  return %part : tensor<2xindex>
}

// CHECK-LABEL: @producers_that_stay_whole
// CHECK-NOT: tensor.extract_slice %arg
// MISSED: did not fire: the op on line {{[0-9]+}} reads operand 0 backwards
// MISSED: did not fire: the op on line {{[0-9]+}} has several results, or a dim of its result has no loop
// MISSED: did not fire: the body of the op on line {{[0-9]+}} has effects
func.func @producers_that_stay_whole(%x: tensor<4xi1>, %wide: tensor<8xi1>) -> (tensor<2xi1>, tensor<2xi1>, tensor<2xi1>) {
  %reversed = linalg.generic {indexing_maps = [affine_map<(i) -> (3 - i)>, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<4xi1>) outs(%x : tensor<4xi1>) {
  ^bb0(%a: i1, %o: i1):
    linalg.yield %a : i1
  } -> tensor<4xi1>
  %p0 = tensor.extract_slice %reversed[1] [2] [1] : tensor<4xi1> to tensor<2xi1>
  %spread = linalg.generic {indexing_maps = [#id, affine_map<(i) -> (i * 2)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xi1>) outs(%wide : tensor<8xi1>) {
  ^bb0(%a: i1, %o: i1):
    linalg.yield %a : i1
  } -> tensor<8xi1>
  %p1 = tensor.extract_slice %spread[1] [2] [1] : tensor<8xi1> to tensor<2xi1>
  %checked = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]}
      outs(%x : tensor<4xi1>) {
  ^bb0(%o: i1):
    cf.assert %o, "unset"
    linalg.yield %o : i1
  } -> tensor<4xi1>
  %p2 = tensor.extract_slice %checked[1] [2] [1] : tensor<4xi1> to tensor<2xi1>
  return %p0, %p1, %p2 : tensor<2xi1>, tensor<2xi1>, tensor<2xi1>
}

// MISSED: did not fire: it drops a dim or has a stride
// FILL-LABEL: @strided_slice_of_fill
// FILL-NEXT: tensor.extract_slice %arg0[1] [3] [2]
// FILL-NEXT: linalg.fill {{.*}} -> tensor<3xi32>
func.func @strided_slice_of_fill(%init: tensor<8xi32>, %v: i32) -> tensor<3xi32> {
  %f = linalg.fill ins(%v : i32) outs(%init : tensor<8xi32>) -> tensor<8xi32>
  %part = tensor.extract_slice %f[1] [3] [2] : tensor<8xi32> to tensor<3xi32>
  return %part : tensor<3xi32>
}

// MISSED: did not fire: the op on line {{[0-9]+}} has other uses
// FILL-LABEL: @shared_fill
// FILL-NEXT: linalg.fill
// FILL-NEXT: tensor.extract_slice %0
func.func @shared_fill(%init: tensor<8xi32>, %v: i32) -> (tensor<3xi32>, tensor<8xi32>) {
  %f = linalg.fill ins(%v : i32) outs(%init : tensor<8xi32>) -> tensor<8xi32>
  %part = tensor.extract_slice %f[1] [3] [1] : tensor<8xi32> to tensor<3xi32>
  return %part, %f : tensor<3xi32>, tensor<8xi32>
}
