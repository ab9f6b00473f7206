// RUN: tensoropt %s --linalg-fold-unit-extent-dims=use-rank-reducing-slices | FileCheck %s

// CHECK-LABEL: @tensors
// CHECK: tensor.extract_slice %arg0[0, 0] [1, %dim] [1, 1] : tensor<1x?xf32> to tensor<?xf32>
// CHECK: tensor.insert_slice %0 into %arg1[0, 0] [%dim_{{.*}}, 1] [1, 1] : tensor<?xf32> into
func.func @tensors(%a: tensor<1x?xf32>, %init: tensor<?x1xf32>) -> tensor<?x1xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<1x?xf32>) outs(%init : tensor<?x1xf32>) {
  ^bb0(%x: f32, %out: f32):
    %v = arith.negf %x : f32
    linalg.yield %v : f32
  } -> tensor<?x1xf32>
  return %r : tensor<?x1xf32>
}

// CHECK-LABEL: @buffers
// CHECK-NEXT: memref.subview %arg0[0, 0] [4, 1] [1, 1] : memref<4x1xf32> to memref<4xf32, strided<[1]>>
func.func @buffers(%a: memref<4x1xf32>, %init: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : memref<4x1xf32>) outs(%init : memref<4xf32>) {
  ^bb0(%x: f32, %out: f32):
    %v = arith.addf %x, %out : f32
    linalg.yield %v : f32
  }
  return
}

// CHECK-LABEL: @tensor_without_elements_stays
// CHECK-NEXT: linalg.generic
func.func @tensor_without_elements_stays(%a: tensor<1x0xf32>, %init: tensor<1x0xf32>) -> tensor<1x0xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<1x0xf32>) outs(%init : tensor<1x0xf32>) {
  ^bb0(%x: f32, %out: f32):
    %v = arith.negf %x : f32
    linalg.yield %v : f32
  } -> tensor<1x0xf32>
  return %r : tensor<1x0xf32>
}

// CHECK-LABEL: @pad
// CHECK: tensor.pad %extracted_slice low[1] high[2]
// CHECK: %[[EMPTY:.*]] = tensor.empty() : tensor<1x7xf32>
// CHECK-NEXT: tensor.insert_slice %padded into %[[EMPTY]]
func.func @pad(%a: tensor<1x4xf32>, %v: f32) -> tensor<1x7xf32> {
  %r = tensor.pad %a low[0, 1] high[0, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<1x4xf32> to tensor<1x7xf32>
  return %r : tensor<1x7xf32>
}
