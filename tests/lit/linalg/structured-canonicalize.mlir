// RUN: tensoropt %s --canonicalize | FileCheck %s

#row = affine_map<(i) -> (i)>
#copy = {indexing_maps = [#row, #row], iterator_types = ["parallel"]}

// CHECK-LABEL: @sizes_spread
// CHECK-NEXT: %cast = tensor.cast %arg1 : tensor<?x?xf32> to tensor<3x?xf32>
// CHECK-NEXT: %cast_0 = tensor.cast %arg1 : tensor<?x?xf32> to tensor<2x?xf32>
// CHECK-NEXT: %0 = linalg.matmul ins(%arg0, %cast : {{.*}}) outs(%cast_0 : tensor<2x?xf32>)
// CHECK-NEXT: tensor.cast %0 : tensor<2x?xf32> to tensor<?x?xf32>
func.func @sizes_spread(%a: tensor<2x3xf32>, %b: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<2x3xf32>, tensor<?x?xf32>) outs(%b : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// CHECK-LABEL: @conflicting_sizes_do_not_spread
// CHECK-NEXT: linalg.add ins(%arg0, %arg1 : tensor<?xf32>, tensor<2xf32>)
func.func @conflicting_sizes_do_not_spread(%a: tensor<?xf32>, %b: tensor<2xf32>, %c: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.add ins(%a, %b : tensor<?xf32>, tensor<2xf32>) outs(%c : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @cast_of_result
// CHECK-DAG: tensor.cast %arg0 : tensor<?x?xf32> to tensor<2x3xf32>
// CHECK-DAG: tensor.cast %arg0 : tensor<?x?xf32> to tensor<3x2xf32>
// CHECK: linalg.transpose
// CHECK-NEXT: return %transposed
func.func @cast_of_result(%x: tensor<?x?xf32>) -> tensor<2x3xf32> {
  %t = linalg.transpose ins(%x : tensor<?x?xf32>) outs(%x : tensor<?x?xf32>) permutation = [1, 0]
  %r = tensor.cast %t : tensor<?x?xf32> to tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: @conflicting_cast_of_result
// CHECK-NEXT: linalg.conv_1d {{.*}} -> tensor<?xf32>
// CHECK-NEXT: tensor.cast
func.func @conflicting_cast_of_result(%x: tensor<4xf32>, %out: tensor<?xf32>) -> tensor<9xf32> {
  %c = linalg.conv_1d ins(%x, %x : tensor<4xf32>, tensor<4xf32>) outs(%out : tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.cast %c : tensor<?xf32> to tensor<9xf32>
  return %r : tensor<9xf32>
}

// CHECK-LABEL: @conditional_cast_of_result
// CHECK-NEXT: linalg.exp {{.*}} -> tensor<?xf32>
func.func private @use(tensor<4xf32>)
func.func @conditional_cast_of_result(%x: tensor<?xf32>, %is_four: i1) {
  %e = linalg.exp ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  scf.if %is_four {
    %r = tensor.cast %e : tensor<?xf32> to tensor<4xf32>
    func.call @use(%r) : (tensor<4xf32>) -> ()
  }
  return
}

// CHECK-LABEL: @empty_buffer
// CHECK-NEXT: linalg.exp ins(%arg1
// CHECK-NEXT: return
func.func @empty_buffer(%empty: memref<0xf32>, %full: memref<1xf32>) {
  linalg.exp ins(%empty : memref<0xf32>) outs(%empty : memref<0xf32>)
  linalg.exp ins(%full : memref<1xf32>) outs(%full : memref<1xf32>)
  return
}

// CHECK-LABEL: @identity
// CHECK-NEXT: return %arg0
func.func @identity(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic #copy ins(%x : tensor<4xf32>) outs(%y : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @yields_outer_value
// CHECK-NEXT: linalg.generic
func.func @yields_outer_value(%x: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %r = linalg.generic #copy ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %v : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

#diagonal = affine_map<(i) -> (i, i)>
#copy_diagonal = {indexing_maps = [#diagonal, #diagonal], iterator_types = ["parallel"]}

// CHECK-LABEL: @copies_only_the_diagonal
// CHECK-NEXT: %0 = linalg.generic
// CHECK: return %0, %arg1
func.func @copies_only_the_diagonal(%x: tensor<2x2xf32>, %y: tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %changed = linalg.generic #copy_diagonal ins(%x : tensor<2x2xf32>) outs(%y : tensor<2x2xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<2x2xf32>
  %same = linalg.generic #copy_diagonal ins(%x : tensor<2x2xf32>) outs(%y : tensor<2x2xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %b : f32
  } -> tensor<2x2xf32>
  return %changed, %same : tensor<2x2xf32>, tensor<2x2xf32>
}

// CHECK-LABEL: @buffer_copies
// CHECK-NEXT: linalg.generic {{.*}} outs(%arg1
// CHECK-NOT: linalg.generic
// CHECK: return
func.func @buffer_copies(%x: memref<4xf32>, %y: memref<4xf32>) {
  linalg.generic #copy ins(%x : memref<4xf32>) outs(%y : memref<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  }
  linalg.generic #copy ins(%x : memref<4xf32>) outs(%x : memref<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  }
  return
}

// CHECK-LABEL: @index_of_unit_loop
// CHECK: %0 = linalg.index 1
// CHECK-NEXT: linalg.yield %0
func.func @index_of_unit_loop(%x: memref<1x4xindex>) {
  linalg.map outs(%x : memref<1x4xindex>) (%out: index) {
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %s = arith.addi %j, %i : index
    linalg.yield %s : index
  }
  return
}

// CHECK-LABEL: @yields_a_scalar_operand(
//       CHECK:   %[[R:.*]] = linalg.generic
//       CHECK:   return %[[R]]
func.func @yields_a_scalar_operand(%x: f32, %init: tensor<f32>) -> tensor<f32> {
  %0 = linalg.generic {indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>], iterator_types = []}
      ins(%x : f32) outs(%init : tensor<f32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<f32>
  return %0 : tensor<f32>
}
