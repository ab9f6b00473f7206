// RUN: tensoropt %s --split-input-file --mlir-print-local-scope --fold-tensor-subset-ops | FileCheck %s

// CHECK-LABEL: func @read_of_column(
// CHECK-NEXT:    %c3 = arith.constant 3 : index
// CHECK-NEXT:    %0 = affine.apply affine_map<()[s0] -> (s0 + 2)>()[%arg2]
// CHECK-NEXT:    %1 = vector.transfer_read %arg0[%0, %c3], %arg1 {in_bounds = [true], permutation_map = affine_map<(d0, d1) -> (d0)>} : tensor<8x8xi32>, vector<4xi32>
// CHECK-NEXT:    return %1
func.func @read_of_column(%t: tensor<8x8xi32>, %s: i32, %i: index) -> vector<4xi32> {
  %0 = tensor.extract_slice %t[2, 3] [6, 1] [1, 1] : tensor<8x8xi32> to tensor<6xi32>
  %r = vector.transfer_read %0[%i], %s {in_bounds = [true]} : tensor<6xi32>, vector<4xi32>
  return %r : vector<4xi32>
}

// -----

// CHECK-LABEL: func @read_keeps_its_passthru(
// CHECK-NEXT:    %c3 = arith.constant 3 : index
// CHECK-NEXT:    %0 = vector.mask %arg2, %arg3 { vector.transfer_read %arg0[%c3], %arg1 {in_bounds = [true]} : tensor<8xi32>, vector<4xi32> } : vector<4xi1> -> vector<4xi32>
// CHECK-NEXT:    return %0
func.func @read_keeps_its_passthru(%t: tensor<8xi32>, %s: i32, %m: vector<4xi1>, %p: vector<4xi32>) -> vector<4xi32> {
  %c1 = arith.constant 1 : index
  %0 = tensor.extract_slice %t[2] [6] [1] : tensor<8xi32> to tensor<6xi32>
  %r = vector.mask %m, %p { vector.transfer_read %0[%c1], %s : tensor<6xi32>, vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  return %r : vector<4xi32>
}

// -----

// CHECK-LABEL: func @read_past_the_slice(
// CHECK:         tensor.extract_slice %arg0[2] [3] [1] :
// CHECK:         vector.transfer_read %extracted_slice[%arg2], %arg1 :
func.func @read_past_the_slice(%t: tensor<8xi32>, %s: i32, %i: index) -> vector<4xi32> {
  %0 = tensor.extract_slice %t[2] [3] [1] : tensor<8xi32> to tensor<3xi32>
  %r = vector.transfer_read %0[%i], %s : tensor<3xi32>, vector<4xi32>
  return %r : vector<4xi32>
}

// -----

// CHECK-LABEL: func @read_with_stride(
// CHECK:         tensor.extract_slice %arg0[0] [4] [2] :
// CHECK:         vector.transfer_read %extracted_slice[%c0], %arg1 {in_bounds = [true]} :
func.func @read_with_stride(%t: tensor<8xi32>, %s: i32) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %0 = tensor.extract_slice %t[0] [4] [2] : tensor<8xi32> to tensor<4xi32>
  %r = vector.transfer_read %0[%c0], %s : tensor<4xi32>, vector<4xi32>
  return %r : vector<4xi32>
}

// -----

// CHECK-LABEL: func @inserted_write(
// CHECK-NEXT:    %c2 = arith.constant 2 : index
// CHECK-NEXT:    %0 = vector.transfer_write %arg2, %arg1[%arg3, %c2] {in_bounds = [true]} : vector<4xi32>, tensor<8x8xi32>
// CHECK-NEXT:    return %0
func.func @inserted_write(%t: tensor<4xi32>, %d: tensor<8x8xi32>, %v: vector<4xi32>, %i: index) -> tensor<8x8xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %v, %t[%c0] : vector<4xi32>, tensor<4xi32>
  %r = tensor.insert_slice %0 into %d[%i, 2] [1, 4] [1, 1] : tensor<4xi32> into tensor<8x8xi32>
  return %r : tensor<8x8xi32>
}

// -----

// CHECK-LABEL: func @inserted_partial_write(
// CHECK:         vector.transfer_write %arg2, %arg0[%c0] {in_bounds = [true]} :
// CHECK:         tensor.insert_slice %0 into %arg1[2] [4] [1] :
func.func @inserted_partial_write(%t: tensor<4xi32>, %d: tensor<8xi32>, %v: vector<2xi32>) -> tensor<8xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %v, %t[%c0] : vector<2xi32>, tensor<4xi32>
  %r = tensor.insert_slice %0 into %d[2] [4] [1] : tensor<4xi32> into tensor<8xi32>
  return %r : tensor<8xi32>
}
