// RUN: tensoropt %s --split-input-file --mlir-print-local-scope --canonicalize | FileCheck %s

// CHECK-LABEL: func @read_past_other_write(
// CHECK-NEXT:    return %arg1
func.func @read_past_other_write(%t: tensor<4xi32>, %a: vector<2xi32>, %b: vector<2xi32>, %s: i32) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %0 = vector.transfer_write %a, %t[%c0] : vector<2xi32>, tensor<4xi32>
  %1 = vector.transfer_write %b, %0[%c2] : vector<2xi32>, tensor<4xi32>
  %r = vector.transfer_read %1[%c0], %s : tensor<4xi32>, vector<2xi32>
  return %r : vector<2xi32>
}

// -----

// CHECK-LABEL: func @read_past_overlapping_column(
// CHECK:         vector.transfer_write %arg1, %arg0[%c1, %c1] {in_bounds = [true], permutation_map = affine_map<(d0, d1) -> (d0)>} :
// CHECK:         vector.transfer_write %arg2, %0[%c2, %c1] {in_bounds = [true], permutation_map = affine_map<(d0, d1) -> (d0)>} :
// CHECK:         vector.transfer_read %1[%c1, %c1], %arg3 {in_bounds = [true], permutation_map = affine_map<(d0, d1) -> (d0)>} :
func.func @read_past_overlapping_column(%t: tensor<4x2xi32>, %a: vector<2xi32>, %b: vector<2xi32>, %s: i32) -> vector<2xi32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = vector.transfer_write %a, %t[%c1, %c1] {permutation_map = affine_map<(i, j) -> (i)>} : vector<2xi32>, tensor<4x2xi32>
  %1 = vector.transfer_write %b, %0[%c2, %c1] {permutation_map = affine_map<(i, j) -> (i)>} : vector<2xi32>, tensor<4x2xi32>
  %r = vector.transfer_read %1[%c1, %c1], %s {permutation_map = affine_map<(i, j) -> (i)>} : tensor<4x2xi32>, vector<2xi32>
  return %r : vector<2xi32>
}

// -----

// CHECK-LABEL: func @read_in_a_mask(
// CHECK:         vector.transfer_write %arg1, %arg0[%c0] {in_bounds = [true]} :
// CHECK:         vector.mask %arg3 { vector.transfer_read %0[%c0], %arg2 {in_bounds = [true]} :
func.func @read_in_a_mask(%t: tensor<4xi32>, %a: vector<2xi32>, %s: i32, %m: vector<2xi1>) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %a, %t[%c0] : vector<2xi32>, tensor<4xi32>
  %r = vector.mask %m { vector.transfer_read %0[%c0], %s : tensor<4xi32>, vector<2xi32> } : vector<2xi1> -> vector<2xi32>
  return %r : vector<2xi32>
}

// -----

// CHECK-LABEL: func @masked_read_of_its_padding(
// CHECK-NEXT:    %cst = arith.constant dense<7> : vector<2xi32>
// CHECK-NEXT:    return %cst
func.func @masked_read_of_its_padding(%t: tensor<4xi32>, %m: vector<2xi1>) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %s = arith.constant 7 : i32
  %k = arith.constant dense<7> : vector<2xi32>
  %0 = vector.transfer_write %k, %t[%c0] : vector<2xi32>, tensor<4xi32>
  %r = vector.transfer_read %0[%c0], %s, %m : tensor<4xi32>, vector<2xi32>
  return %r : vector<2xi32>
}

// -----

// CHECK-LABEL: func @copy(
// CHECK-NEXT:    return %arg0
func.func @copy(%t: tensor<4xi32>, %d: tensor<4xi32>, %s: i32) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %t[%c0], %s : tensor<4xi32>, vector<4xi32>
  %r = vector.transfer_write %0, %d[%c0] : vector<4xi32>, tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// CHECK-LABEL: func @masked_copy(
// CHECK:         vector.transfer_read %arg0[%c0], %arg2, %arg3 {in_bounds = [true]} :
// CHECK:         vector.transfer_write %0, %arg1[%c0] {in_bounds = [true]} :
func.func @masked_copy(%t: tensor<4xi32>, %d: tensor<4xi32>, %s: i32, %m: vector<4xi1>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %t[%c0], %s, %m : tensor<4xi32>, vector<4xi32>
  %r = vector.transfer_write %0, %d[%c0] : vector<4xi32>, tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// CHECK-LABEL: func @written_back(
// CHECK-NEXT:    return %arg0
func.func @written_back(%t: tensor<?xi32>, %s: i32, %i: index) -> tensor<?xi32> {
  %0 = vector.transfer_read %t[%i], %s : tensor<?xi32>, vector<4xi32>
  %r = vector.transfer_write %0, %t[%i] : vector<4xi32>, tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----

// CHECK-LABEL: func @in_bounds_along_one_dim(
// CHECK-NEXT:    %c2 = arith.constant 2 : index
// CHECK-NEXT:    %c3 = arith.constant 3 : index
// CHECK-NEXT:    %0 = vector.transfer_read %arg0[%c2, %c3], %arg1 {in_bounds = [true, false]} : tensor<4x4xi32>, vector<2x2xi32>
// CHECK-NEXT:    return %0
func.func @in_bounds_along_one_dim(%t: tensor<4x4xi32>, %s: i32) -> vector<2x2xi32> {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %r = vector.transfer_read %t[%c2, %c3], %s : tensor<4x4xi32>, vector<2x2xi32>
  return %r : vector<2x2xi32>
}

// -----

// CHECK-LABEL: func @scalable_dim_may_overrun(
// CHECK:         vector.transfer_read %arg0[%c0], %arg1 :
func.func @scalable_dim_may_overrun(%t: tensor<4xi32>, %s: i32) -> vector<[4]xi32> {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_read %t[%c0], %s : tensor<4xi32>, vector<[4]xi32>
  return %r : vector<[4]xi32>
}

// -----

// CHECK-LABEL: func @true_mask(
// CHECK-NEXT:    %0 = vector.transfer_read %arg0[%arg2], %arg1 : tensor<?xi32>, vector<4xi32>
// CHECK-NEXT:    return %0
func.func @true_mask(%t: tensor<?xi32>, %s: i32, %i: index) -> vector<4xi32> {
  %m = vector.constant_mask [4] : vector<4xi1>
  %r = vector.transfer_read %t[%i], %s, %m : tensor<?xi32>, vector<4xi32>
  return %r : vector<4xi32>
}

// -----

// CHECK-LABEL: func @of_cast(
// CHECK-NEXT:    %0 = vector.transfer_read %arg0[%arg2], %arg1 : tensor<8xi32>, vector<4xi32>
// CHECK-NEXT:    return %0
func.func @of_cast(%t: tensor<8xi32>, %s: i32, %i: index) -> vector<4xi32> {
  %0 = tensor.cast %t : tensor<8xi32> to tensor<?xi32>
  %r = vector.transfer_read %0[%i], %s : tensor<?xi32>, vector<4xi32>
  return %r : vector<4xi32>
}

// -----

// CHECK-LABEL: func @write_to_cast(
// CHECK-NEXT:    %0 = vector.transfer_write %arg1, %arg0[%arg2] : vector<4xi32>, tensor<8xi32>
// CHECK-NEXT:    %cast = tensor.cast %0 : tensor<8xi32> to tensor<?xi32>
// CHECK-NEXT:    return %cast
func.func @write_to_cast(%t: tensor<8xi32>, %v: vector<4xi32>, %i: index) -> tensor<?xi32> {
  %0 = tensor.cast %t : tensor<8xi32> to tensor<?xi32>
  %r = vector.transfer_write %v, %0[%i] : vector<4xi32>, tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----

// CHECK-LABEL: func @write_to_cast_in_a_mask(
// CHECK:         tensor.cast %arg0 :
// CHECK:         vector.mask %arg3 { vector.transfer_write %arg1, %cast[%arg2] :
func.func @write_to_cast_in_a_mask(%t: tensor<8xi32>, %v: vector<4xi32>, %i: index, %m: vector<4xi1>) -> tensor<?xi32> {
  %0 = tensor.cast %t : tensor<8xi32> to tensor<?xi32>
  %r = vector.mask %m { vector.transfer_write %v, %0[%i] : vector<4xi32>, tensor<?xi32> } : vector<4xi1> -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----

// CHECK-LABEL: func @size_of_write(
// CHECK-NEXT:    %c0 = arith.constant 0 : index
// CHECK-NEXT:    %dim = tensor.dim %arg0, %c0 : tensor<?xi32>
// CHECK-NEXT:    return %dim
func.func @size_of_write(%t: tensor<?xi32>, %v: vector<4xi32>, %i: index) -> index {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %v, %t[%i] : vector<4xi32>, tensor<?xi32>
  %r = tensor.dim %0, %c0 : tensor<?xi32>
  return %r : index
}

// -----

// CHECK-LABEL: func @read_in_another_layout(
// CHECK-NEXT:    %0 = vector.broadcast %arg1 : vector<2x3xi32> to vector<5x2x3xi32>
// CHECK-NEXT:    %1 = vector.transpose %0, [2, 0, 1] : vector<5x2x3xi32> to vector<3x5x2xi32>
// CHECK-NEXT:    return %1
func.func @read_in_another_layout(%t: tensor<4x4xi32>, %v: vector<2x3xi32>, %s: i32) -> vector<3x5x2xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %v, %t[%c0, %c0] : vector<2x3xi32>, tensor<4x4xi32>
  %r = vector.transfer_read %0[%c0, %c0], %s {permutation_map = affine_map<(i, j) -> (j, 0, i)>} : tensor<4x4xi32>, vector<3x5x2xi32>
  return %r : vector<3x5x2xi32>
}

// -----

// CHECK-LABEL: func @overwritten(
// CHECK-NEXT:    %c0 = arith.constant 0 : index
// CHECK-NEXT:    %c2 = arith.constant 2 : index
// CHECK-NEXT:    %0 = vector.transfer_write %arg1, %arg0[%c2] {in_bounds = [true]} : vector<2xi32>, tensor<4xi32>
// CHECK-NEXT:    %1 = vector.transfer_write %arg2, %0[%c0] {in_bounds = [true]} : vector<2xi32>, tensor<4xi32>
// CHECK-NEXT:    return %1
func.func @overwritten(%t: tensor<4xi32>, %a: vector<2xi32>, %b: vector<2xi32>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %0 = vector.transfer_write %a, %t[%c0] : vector<2xi32>, tensor<4xi32>
  %1 = vector.transfer_write %a, %0[%c2] : vector<2xi32>, tensor<4xi32>
  %r = vector.transfer_write %b, %1[%c0] : vector<2xi32>, tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// CHECK-LABEL: func @overwritten_in_a_mask(
// CHECK:         vector.transfer_write %arg1, %arg0[%c0] {in_bounds = [true]} :
// CHECK:         vector.mask %arg3 { vector.transfer_write %arg2, %0[%c0] {in_bounds = [true]} :
func.func @overwritten_in_a_mask(%t: tensor<4xi32>, %a: vector<2xi32>, %b: vector<2xi32>, %m: vector<2xi1>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %a, %t[%c0] : vector<2xi32>, tensor<4xi32>
  %r = vector.mask %m { vector.transfer_write %b, %0[%c0] : vector<2xi32>, tensor<4xi32> } : vector<2xi1> -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// CHECK-LABEL: func @corner_of_scratch(
// CHECK-NEXT:    %c0 = arith.constant 0 : index
// CHECK-NEXT:    %extracted_slice = tensor.extract_slice %arg1[5] [%arg3] [1] : tensor<9xi32> to tensor<?xi32>
// CHECK-NEXT:    %0 = vector.transfer_write %arg2, %extracted_slice[%c0] : vector<4xi32>, tensor<?xi32>
// CHECK-NEXT:    %inserted_slice = tensor.insert_slice %0 into %arg1[5] [%arg3] [1] : tensor<?xi32> into tensor<9xi32>
// CHECK-NEXT:    return %inserted_slice
func.func @corner_of_scratch(%t: tensor<4xi32>, %d: tensor<9xi32>, %v: vector<4xi32>, %n: index) -> tensor<9xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %v, %t[%c0] : vector<4xi32>, tensor<4xi32>
  %1 = tensor.extract_slice %0[0] [%n] [1] : tensor<4xi32> to tensor<?xi32>
  %r = tensor.insert_slice %1 into %d[5] [%n] [1] : tensor<?xi32> into tensor<9xi32>
  return %r : tensor<9xi32>
}

// -----

// CHECK-LABEL: func @scratch_shows_through(
// CHECK:         vector.transfer_write %arg2, %arg0[%c0] {in_bounds = [true]} :
// CHECK:         tensor.extract_slice %0[0] [%arg3] [1] :
// CHECK:         tensor.insert_slice %extracted_slice into %arg1[5] [%arg3] [1] :
func.func @scratch_shows_through(%t: tensor<4xi32>, %d: tensor<9xi32>, %v: vector<2xi32>, %n: index) -> tensor<9xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %v, %t[%c0] : vector<2xi32>, tensor<4xi32>
  %1 = tensor.extract_slice %0[0] [%n] [1] : tensor<4xi32> to tensor<?xi32>
  %r = tensor.insert_slice %1 into %d[5] [%n] [1] : tensor<?xi32> into tensor<9xi32>
  return %r : tensor<9xi32>
}

// -----

// CHECK-LABEL: func @middle_of_scratch(
// CHECK:         vector.transfer_write %arg2, %arg0[%c0] {in_bounds = [true]} :
// CHECK:         tensor.extract_slice %0[1] [%arg3] [1] :
// CHECK:         tensor.insert_slice %extracted_slice into %arg1[5] [%arg3] [1] :
func.func @middle_of_scratch(%t: tensor<4xi32>, %d: tensor<9xi32>, %v: vector<4xi32>, %n: index) -> tensor<9xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %v, %t[%c0] : vector<4xi32>, tensor<4xi32>
  %1 = tensor.extract_slice %0[1] [%n] [1] : tensor<4xi32> to tensor<?xi32>
  %r = tensor.insert_slice %1 into %d[5] [%n] [1] : tensor<?xi32> into tensor<9xi32>
  return %r : tensor<9xi32>
}
