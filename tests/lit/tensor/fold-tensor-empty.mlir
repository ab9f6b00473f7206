// RUN: tensoropt %s --fold-tensor-empty | FileCheck %s --check-prefixes=CHECK,ANY
// RUN: tensoropt %s --fold-tensor-empty=fold-single-use-only | FileCheck %s --check-prefixes=CHECK,SINGLE

// CHECK-LABEL: func @chain_from_empty
// CHECK-NEXT:    %[[EMPTY:.*]] = tensor.empty() : tensor<6xf32>
// CHECK-NEXT:    return %[[EMPTY]]
func.func @chain_from_empty(%n: index) -> tensor<6xf32> {
  %empty = tensor.empty(%n) : tensor<?x8xf32>
  %part = tensor.extract_slice %empty[0, 1] [2, 3] [1, 1] : tensor<?x8xf32> to tensor<2x3xf32>
  %flat = tensor.collapse_shape %part [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  return %flat : tensor<6xf32>
}

// CHECK-LABEL: func @shared_empty
// ANY:           tensor.empty() : tensor<3xf32>
// SINGLE:        tensor.extract_slice
// CHECK-NEXT:    tensor.empty() : tensor<16xf32>
func.func @shared_empty() -> (tensor<3xf32>, tensor<16xf32>, tensor<8xf32>) {
  %empty = tensor.empty() : tensor<8xf32>
  %part = tensor.extract_slice %empty[1] [3] [1] : tensor<8xf32> to tensor<3xf32>
  %twice = tensor.concat dim(0) %empty, %empty : (tensor<8xf32>, tensor<8xf32>) -> tensor<16xf32>
  return %part, %twice, %empty : tensor<3xf32>, tensor<16xf32>, tensor<8xf32>
}
