// RUN: tensoropt %s --split-input-file --mlir-print-local-scope --canonicalize | FileCheck %s

// CHECK-LABEL: func @whole(
// CHECK-NEXT:    return %arg0
func.func @whole(%v: vector<4xi32>) -> vector<4xi32> {
  %r = vector.extract_strided_slice %v {offsets = [0], sizes = [4], strides = [1]} : vector<4xi32> to vector<4xi32>
  return %r : vector<4xi32>
}

// -----

// CHECK-LABEL: func @through_inserts(
// CHECK-NEXT:    %0 = vector.extract_strided_slice %arg1 {offsets = [1], sizes = [2], strides = [1]} : vector<4xi32> to vector<2xi32>
// CHECK-NEXT:    return %0
func.func @through_inserts(%v: vector<8xi32>, %a: vector<4xi32>, %b: vector<2xi32>) -> vector<2xi32> {
  %0 = vector.insert_strided_slice %a, %v {offsets = [1], strides = [1]} : vector<4xi32> into vector<8xi32>
  %1 = vector.insert_strided_slice %b, %0 {offsets = [6], strides = [1]} : vector<2xi32> into vector<8xi32>
  %r = vector.extract_strided_slice %1 {offsets = [2], sizes = [2], strides = [1]} : vector<8xi32> to vector<2xi32>
  return %r : vector<2xi32>
}

// -----

// CHECK-LABEL: func @reaching_into_an_insert(
// CHECK:         vector.insert_strided_slice %arg1, %arg0 {offsets = [0], strides = [1]} :
// CHECK:         vector.insert_strided_slice %arg2, %0 {offsets = [3], strides = [1]} :
// CHECK:         vector.extract_strided_slice %1 {offsets = [2], sizes = [2], strides = [1]} :
func.func @reaching_into_an_insert(%v: vector<8xi32>, %a: vector<4xi32>, %b: vector<2xi32>) -> vector<2xi32> {
  %0 = vector.insert_strided_slice %a, %v {offsets = [0], strides = [1]} : vector<4xi32> into vector<8xi32>
  %1 = vector.insert_strided_slice %b, %0 {offsets = [3], strides = [1]} : vector<2xi32> into vector<8xi32>
  %r = vector.extract_strided_slice %1 {offsets = [2], sizes = [2], strides = [1]} : vector<8xi32> to vector<2xi32>
  return %r : vector<2xi32>
}

// -----

// CHECK-LABEL: func @of_constant(
// CHECK-NEXT:    %cst = arith.constant dense<{{\[}}[2], [4]]> : vector<2x1xi32>
// CHECK-NEXT:    return %cst
func.func @of_constant() -> vector<2x1xi32> {
  %k = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi32>
  %r = vector.extract_strided_slice %k {offsets = [0, 1], sizes = [2, 1], strides = [1, 1]} : vector<2x2xi32> to vector<2x1xi32>
  return %r : vector<2x1xi32>
}

// -----

// CHECK-LABEL: func @of_mask_of_a_size(
// CHECK-NEXT:    %c2 = arith.constant 2 : index
// CHECK-NEXT:    %c0 = arith.constant 0 : index
// CHECK-NEXT:    %dim = tensor.dim %arg0, %c0 : tensor<?xi32>
// CHECK-NEXT:    %0 = arith.subi %dim, %c2 : index
// CHECK-NEXT:    %1 = vector.create_mask %0 : vector<4xi1>
// CHECK-NEXT:    return %1
func.func @of_mask_of_a_size(%t: tensor<?xi32>) -> vector<4xi1> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  %0 = vector.create_mask %n : vector<8xi1>
  %r = vector.extract_strided_slice %0 {offsets = [2], sizes = [4], strides = [1]} : vector<8xi1> to vector<4xi1>
  return %r : vector<4xi1>
}

// -----

// CHECK-LABEL: func @of_create_mask(
// CHECK-NEXT:    %c2 = arith.constant 2 : index
// CHECK-NEXT:    %c0 = arith.constant 0 : index
// CHECK-NEXT:    %0 = arith.maxsi %arg0, %c0 : index
// CHECK-NEXT:    %1 = arith.subi %0, %c2 : index
// CHECK-NEXT:    %2 = vector.create_mask %1 : vector<4xi1>
// CHECK-NEXT:    return %2
func.func @of_create_mask(%n: index) -> vector<4xi1> {
  %0 = vector.create_mask %n : vector<8xi1>
  %r = vector.extract_strided_slice %0 {offsets = [2], sizes = [4], strides = [1]} : vector<8xi1> to vector<4xi1>
  return %r : vector<4xi1>
}

// -----

// CHECK-LABEL: func @of_constant_mask(
// CHECK-NEXT:    %0 = vector.constant_mask [3] : vector<4xi1>
// CHECK-NEXT:    return %0
func.func @of_constant_mask() -> vector<4xi1> {
  %0 = vector.constant_mask [5] : vector<8xi1>
  %r = vector.extract_strided_slice %0 {offsets = [2], sizes = [4], strides = [1]} : vector<8xi1> to vector<4xi1>
  return %r : vector<4xi1>
}

// -----

// CHECK-LABEL: func @of_broadcast(
// CHECK-NEXT:    %0 = vector.extract_strided_slice %arg0 {offsets = [2], sizes = [2], strides = [1]} : vector<4xi32> to vector<2xi32>
// CHECK-NEXT:    %1 = vector.broadcast %0 : vector<2xi32> to vector<2x2xi32>
// CHECK-NEXT:    return %1
func.func @of_broadcast(%v: vector<4xi32>) -> vector<2x2xi32> {
  %0 = vector.broadcast %v : vector<4xi32> to vector<3x4xi32>
  %r = vector.extract_strided_slice %0 {offsets = [1, 2], sizes = [2, 2], strides = [1, 1]} : vector<3x4xi32> to vector<2x2xi32>
  return %r : vector<2x2xi32>
}

// -----

// CHECK-LABEL: func @one_row(
// CHECK-NEXT:    %0 = vector.extract %arg0[1] : vector<4xi32> from vector<3x4xi32>
// CHECK-NEXT:    %1 = vector.shape_cast %0 : vector<4xi32> to vector<1x4xi32>
// CHECK-NEXT:    return %1
func.func @one_row(%v: vector<3x4xi32>) -> vector<1x4xi32> {
  %r = vector.extract_strided_slice %v {offsets = [1], sizes = [1], strides = [1]} : vector<3x4xi32> to vector<1x4xi32>
  return %r : vector<1x4xi32>
}

// -----

// CHECK-LABEL: func @same_splat(
// CHECK-NEXT:    %0 = vector.broadcast %arg0 : i32 to vector<4xi32>
// CHECK-NEXT:    return %0
func.func @same_splat(%s: i32) -> vector<4xi32> {
  %0 = vector.broadcast %s : i32 to vector<2xi32>
  %1 = vector.broadcast %s : i32 to vector<4xi32>
  %r = vector.insert_strided_slice %0, %1 {offsets = [1], strides = [1]} : vector<2xi32> into vector<4xi32>
  return %r : vector<4xi32>
}

// -----

// CHECK-LABEL: func @put_back(
// CHECK-NEXT:    return %arg0
func.func @put_back(%v: vector<4xi32>) -> vector<4xi32> {
  %0 = vector.extract_strided_slice %v {offsets = [1], sizes = [2], strides = [1]} : vector<4xi32> to vector<2xi32>
  %r = vector.insert_strided_slice %0, %v {offsets = [1], strides = [1]} : vector<2xi32> into vector<4xi32>
  return %r : vector<4xi32>
}

// -----

// CHECK-LABEL: func @constants(
// CHECK-NEXT:    %cst = arith.constant dense<[0, 1, 2, 0]> : vector<4xi32>
// CHECK-NEXT:    return %cst
func.func @constants() -> vector<4xi32> {
  %a = arith.constant dense<[1, 2]> : vector<2xi32>
  %k = arith.constant dense<0> : vector<4xi32>
  %r = vector.insert_strided_slice %a, %k {offsets = [1], strides = [1]} : vector<2xi32> into vector<4xi32>
  return %r : vector<4xi32>
}

// -----

// CHECK-LABEL: func @into_huge_splat(
// CHECK:         vector.insert_strided_slice %cst, %cst_0 {offsets = [1], strides = [1]} :
func.func @into_huge_splat() -> vector<4000000xi32> {
  %a = arith.constant dense<1> : vector<2xi32>
  %k = arith.constant dense<0> : vector<4000000xi32>
  %r = vector.insert_strided_slice %a, %k {offsets = [1], strides = [1]} : vector<2xi32> into vector<4000000xi32>
  return %r : vector<4000000xi32>
}
