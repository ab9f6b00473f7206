// RUN: tensoropt %s --split-input-file --mlir-print-local-scope --canonicalize | FileCheck %s

// CHECK-LABEL: func @of_cast(
// CHECK-NEXT:    %c1 = arith.constant 1 : index
// CHECK-NEXT:    %0 = vector.load %arg0[%c1] : memref<8xi32>, vector<4xi32>
// CHECK-NEXT:    return %0
func.func @of_cast(%b: memref<8xi32>) -> vector<4xi32> {
  %c1 = arith.constant 1 : index
  %0 = memref.cast %b : memref<8xi32> to memref<?xi32>
  %r = vector.load %0[%c1] : memref<?xi32>, vector<4xi32>
  return %r : vector<4xi32>
}

// -----

// CHECK-LABEL: func @cast_gives_the_stride(
// CHECK:         memref.cast %arg0 :
// CHECK:         vector.load %cast[%c1] :
func.func @cast_gives_the_stride(%b: memref<8xi32, strided<[?]>>) -> vector<4xi32> {
  %c1 = arith.constant 1 : index
  %0 = memref.cast %b : memref<8xi32, strided<[?]>> to memref<8xi32>
  %r = vector.load %0[%c1] : memref<8xi32>, vector<4xi32>
  return %r : vector<4xi32>
}

// -----

// CHECK-LABEL: func @false_mask(
// CHECK-NEXT:    return %arg1
func.func @false_mask(%b: memref<8xi32>, %v: vector<4xi32>) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = vector.create_mask %c0 : vector<4xi1>
  vector.maskedstore %b[%c1], %m, %v : memref<8xi32>, vector<4xi1>, vector<4xi32>
  %r = vector.expandload %b[%c1], %m, %v : memref<8xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  return %r : vector<4xi32>
}

// -----

// CHECK-LABEL: func @false_mask_on_tensor(
// CHECK-NEXT:    return %arg0
func.func @false_mask_on_tensor(%t: tensor<8xi32>, %v: vector<4xi32>, %k: vector<4xi32>) -> tensor<8xi32> {
  %c1 = arith.constant 1 : index
  %m = arith.constant dense<false> : vector<4xi1>
  %r = vector.scatter %t[%c1][%k], %m, %v : tensor<8xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> -> tensor<8xi32>
  return %r : tensor<8xi32>
}

// -----

// CHECK-LABEL: func @true_mask(
// CHECK-NEXT:    %c0 = arith.constant 0 : index
// CHECK-NEXT:    %c1 = arith.constant 1 : index
// CHECK-NEXT:    vector.store %arg1, %arg0[%c0] : memref<8xi32>, vector<4xi32>
// CHECK-NEXT:    %0 = vector.load %arg0[%c1] : memref<8xi32>, vector<4xi32>
// CHECK-NEXT:    return %0
func.func @true_mask(%b: memref<8xi32>, %v: vector<4xi32>) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = arith.constant dense<true> : vector<4xi1>
  vector.compressstore %b[%c0], %m, %v : memref<8xi32>, vector<4xi1>, vector<4xi32>
  %r = vector.maskedload %b[%c1], %m, %v {alignment = 4} : memref<8xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  return %r : vector<4xi32>
}

// -----

// CHECK-LABEL: func @true_mask_with_stride(
// CHECK:         vector.maskedload %arg0[%c1], %cst, %arg1 :
func.func @true_mask_with_stride(%b: memref<8xi32, strided<[2]>>, %v: vector<4xi32>) -> vector<4xi32> {
  %c1 = arith.constant 1 : index
  %m = arith.constant dense<true> : vector<4xi1>
  %r = vector.maskedload %b[%c1], %m, %v : memref<8xi32, strided<[2]>>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  return %r : vector<4xi32>
}

// -----

// CHECK-LABEL: func @contiguous(
// CHECK-NEXT:    %c0 = arith.constant 0 : index
// CHECK-NEXT:    %c1 = arith.constant 1 : index
// CHECK-NEXT:    vector.maskedstore %arg0[%c0], %arg2, %arg1 : memref<8xi32>, vector<2xi1>, vector<2xi32>
// CHECK-NEXT:    %0 = vector.maskedload %arg0[%c1], %arg2, %arg1 : memref<8xi32>, vector<2xi1>, vector<2xi32> into vector<2xi32>
// CHECK-NEXT:    return %0
func.func @contiguous(%b: memref<8xi32>, %v: vector<2xi32>, %m: vector<2xi1>) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k = arith.constant dense<[0, 1]> : vector<2xi32>
  %s = vector.step : vector<2xindex>
  vector.scatter %b[%c0][%k], %m, %v : memref<8xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32>
  %r = vector.gather %b[%c1][%s], %m, %v : memref<8xi32>, vector<2xindex>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  return %r : vector<2xi32>
}

// -----

// CHECK-LABEL: func @contiguous_in_a_mask(
// CHECK:         vector.mask %arg2 { vector.gather %arg0[%c1] [%cst], %arg2, %arg1 :
func.func @contiguous_in_a_mask(%b: memref<8xi32>, %v: vector<2xi32>, %m: vector<2xi1>) -> vector<2xi32> {
  %c1 = arith.constant 1 : index
  %k = arith.constant dense<[0, 1]> : vector<2xi32>
  %r = vector.mask %m { vector.gather %b[%c1][%k], %m, %v : memref<8xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32> into vector<2xi32> } : vector<2xi1> -> vector<2xi32>
  return %r : vector<2xi32>
}
