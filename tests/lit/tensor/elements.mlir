// RUN: tensoropt %s --split-input-file --canonicalize | FileCheck %s

// CHECK-LABEL: func @extract_of_constants(
// CHECK-NEXT:    %c9_i32 = arith.constant 9 : i32
// CHECK-NEXT:    %c4_i32 = arith.constant 4 : i32
// CHECK-NEXT:    %c8_i32 = arith.constant 8 : i32
// CHECK-NEXT:    %c0_i32 = arith.constant 0 : i32
// CHECK-NEXT:    return %c9_i32, %c4_i32, %c8_i32, %c0_i32
func.func @extract_of_constants(%i: index) -> (i32, i32, i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %splat = arith.constant dense<9> : tensor<1000000x1000000xi32>
  %dense = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %sparse = arith.constant sparse<[[0, 0], [1, 0]], [7, 8]> : tensor<2x2xi32>
  %a = tensor.extract %splat[%i, %i] : tensor<1000000x1000000xi32>
  %b = tensor.extract %dense[%c1, %c0] : tensor<2x3xi32>
  %c = tensor.extract %sparse[%c1, %c0] : tensor<2x2xi32>
  %d = tensor.extract %sparse[%c0, %c1] : tensor<2x2xi32>
  return %a, %b, %c, %d : i32, i32, i32, i32
}

// -----

// CHECK-LABEL: func @extract_of_an_unknown_element_stays(
// CHECK-NEXT:    %c2 = arith.constant 2 : index
// CHECK-NEXT:    %cst = arith.constant dense<[1, 2]> : tensor<2xi32>
// CHECK-NEXT:    %cst_0 = arith.constant dense_resource<weights> : tensor<3xi32>
// CHECK-NEXT:    %extracted = tensor.extract %cst[%arg0] : tensor<2xi32>
// CHECK-NEXT:    %extracted_1 = tensor.extract %cst[%c2] : tensor<2xi32>
// CHECK-NEXT:    %extracted_2 = tensor.extract %cst_0[%c2] : tensor<3xi32>
// CHECK-NEXT:    return %extracted, %extracted_1, %extracted_2
func.func @extract_of_an_unknown_element_stays(%i: index) -> (i32, i32, i32) {
  %c2 = arith.constant 2 : index
  %dense = arith.constant dense<[1, 2]> : tensor<2xi32>
  %weights = arith.constant dense_resource<weights> : tensor<3xi32>
  %a = tensor.extract %dense[%i] : tensor<2xi32>
  %b = tensor.extract %dense[%c2] : tensor<2xi32>
  %c = tensor.extract %weights[%c2] : tensor<3xi32>
  return %a, %b, %c : i32, i32, i32
}

// -----

// CHECK-LABEL: func @extract_of_from_elements(
// CHECK-NEXT:    return %arg1
func.func @extract_of_from_elements(%a: f32, %b: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = tensor.from_elements %a, %a, %a, %b, %a, %a : tensor<2x3xf32>
  %r = tensor.extract %t[%c1, %c0] : tensor<2x3xf32>
  return %r : f32
}

// -----

// CHECK-LABEL: func @extract_before_the_first_element_stays(
// CHECK-NEXT:    %c-1 = arith.constant -1 : index
// CHECK-NEXT:    %from_elements = tensor.from_elements %arg0 : tensor<1xf32>
// CHECK-NEXT:    %extracted = tensor.extract %from_elements[%c-1] : tensor<1xf32>
// CHECK-NEXT:    return %extracted
func.func @extract_before_the_first_element_stays(%a: f32) -> f32 {
  %i = arith.constant -1 : index
  %t = tensor.from_elements %a : tensor<1xf32>
  %r = tensor.extract %t[%i] : tensor<1xf32>
  return %r : f32
}

// -----

// CHECK-LABEL: func @extract_of_insert(
// CHECK-NEXT:    return %arg1
func.func @extract_of_insert(%x: tensor<4xf32>, %v: f32) -> f32 {
  %c2 = arith.constant 2 : index
  %t = tensor.insert %v into %x[%c2] : tensor<4xf32>
  %r = tensor.extract %t[%c2] : tensor<4xf32>
  return %r : f32
}

// -----

// CHECK-LABEL: func @extract_beside_an_insert_stays(
// CHECK-NEXT:    %c2 = arith.constant 2 : index
// CHECK-NEXT:    %c3 = arith.constant 3 : index
// CHECK-NEXT:    %inserted = tensor.insert %arg1 into %arg0[%c2] : tensor<4xf32>
// CHECK-NEXT:    %extracted = tensor.extract %inserted[%c3] : tensor<4xf32>
// CHECK-NEXT:    return %extracted
func.func @extract_beside_an_insert_stays(%x: tensor<4xf32>, %v: f32) -> f32 {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %t = tensor.insert %v into %x[%c2] : tensor<4xf32>
  %r = tensor.extract %t[%c3] : tensor<4xf32>
  return %r : f32
}

// -----

// CHECK-LABEL: func @extract_of_generate(
// CHECK-NEXT:    %0 = arith.subi %arg1, %arg0 : index
// CHECK-NEXT:    return %0
func.func @extract_of_generate(%row: index, %column: index) -> index {
  %g = tensor.generate {
  ^bb0(%i: index, %j: index):
    %d = arith.subi %j, %i : index
    tensor.yield %d : index
  } : tensor<4x4xindex>
  %r = tensor.extract %g[%row, %column] : tensor<4x4xindex>
  return %r : index
}

// -----

// The buffer is overwritten between the generate and the extract.
// CHECK-LABEL: func @generate_that_reads_memory_stays(
// CHECK-NEXT:    %generated = tensor.generate  {
// CHECK-NEXT:    ^bb0(%arg3: index):
// CHECK-NEXT:      %0 = bufferization.to_tensor %arg0 : memref<2xf32> to tensor<2xf32>
// CHECK-NEXT:      %extracted_0 = tensor.extract %0[%arg3] : tensor<2xf32>
// CHECK-NEXT:      tensor.yield %extracted_0 : f32
// CHECK-NEXT:    } : tensor<2xf32>
// CHECK-NEXT:    bufferization.materialize_in_destination %arg1 in writable %arg0 : (tensor<2xf32>, memref<2xf32>) -> ()
// CHECK-NEXT:    %extracted = tensor.extract %generated[%arg2] : tensor<2xf32>
// CHECK-NEXT:    return %extracted
func.func @generate_that_reads_memory_stays(%buffer: memref<2xf32>, %x: tensor<2xf32>, %k: index) -> f32 {
  %g = tensor.generate {
  ^bb0(%i: index):
    %t = bufferization.to_tensor %buffer : memref<2xf32> to tensor<2xf32>
    %e = tensor.extract %t[%i] : tensor<2xf32>
    tensor.yield %e : f32
  } : tensor<2xf32>
  bufferization.materialize_in_destination %x in writable %buffer : (tensor<2xf32>, memref<2xf32>) -> ()
  %r = tensor.extract %g[%k] : tensor<2xf32>
  return %r : f32
}

// -----

// CHECK-LABEL: func @extract_of_casts(
// CHECK-NEXT:    %extracted = tensor.extract %arg0[%arg1] : tensor<?xi32>
// CHECK-NEXT:    %0 = arith.index_cast %extracted : i32 to index
// CHECK-NEXT:    return %0
func.func @extract_of_casts(%x: tensor<?xi32>, %i: index) -> index {
  %static = tensor.cast %x : tensor<?xi32> to tensor<4xi32>
  %indices = arith.index_cast %static : tensor<4xi32> to tensor<4xindex>
  %r = tensor.extract %indices[%i] : tensor<4xindex>
  return %r : index
}

// -----

// CHECK-LABEL: func @extract_of_cast_from_unranked_stays(
// CHECK-NEXT:    %cast = tensor.cast %arg0 : tensor<*xi32> to tensor<4xi32>
// CHECK-NEXT:    %extracted = tensor.extract %cast[%arg1] : tensor<4xi32>
// CHECK-NEXT:    return %extracted
func.func @extract_of_cast_from_unranked_stays(%x: tensor<*xi32>, %i: index) -> i32 {
  %ranked = tensor.cast %x : tensor<*xi32> to tensor<4xi32>
  %r = tensor.extract %ranked[%i] : tensor<4xi32>
  return %r : i32
}

// -----

// CHECK-LABEL: func @insert_into_equal_splat(
// CHECK-NEXT:    %cst = arith.constant dense<0.000000e+00> : tensor<4xf32>
// CHECK-NEXT:    return %cst
func.func @insert_into_equal_splat(%i: index) -> tensor<4xf32> {
  %v = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : tensor<4xf32>
  %r = tensor.insert %v into %zeros[%i] : tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// CHECK-LABEL: func @insert_of_the_other_zero_stays(
// CHECK-NEXT:    %cst = arith.constant -0.000000e+00 : f32
// CHECK-NEXT:    %cst_0 = arith.constant dense<0.000000e+00> : tensor<4xf32>
// CHECK-NEXT:    %inserted = tensor.insert %cst into %cst_0[%arg0] : tensor<4xf32>
// CHECK-NEXT:    return %inserted
func.func @insert_of_the_other_zero_stays(%i: index) -> tensor<4xf32> {
  %v = arith.constant -0.0 : f32
  %zeros = arith.constant dense<0.0> : tensor<4xf32>
  %r = tensor.insert %v into %zeros[%i] : tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// CHECK-LABEL: func @constant_elements(
// CHECK-NEXT:    %cst = arith.constant dense<{{\[\[}}3], [-4]]> : tensor<2x1xi16>
// CHECK-NEXT:    %cst_0 = arith.constant dense<-4> : tensor<1000000x1000000xi16>
// CHECK-NEXT:    return %cst, %cst_0
func.func @constant_elements() -> (tensor<2x1xi16>, tensor<1000000x1000000xi16>) {
  %a = arith.constant 3 : i16
  %b = arith.constant -4 : i16
  %f = tensor.from_elements %a, %b : tensor<2x1xi16>
  %s = tensor.splat %b : tensor<1000000x1000000xi16>
  return %f, %s : tensor<2x1xi16>, tensor<1000000x1000000xi16>
}

// -----

// CHECK-LABEL: func @constant_complex_elements(
// CHECK-NEXT:    %cst = arith.constant dense<(3,4)> : tensor<complex<i8>>
// CHECK-NEXT:    return %cst
func.func @constant_complex_elements() -> tensor<complex<i8>> {
  %c1 = arith.constant 1 : index
  %k = arith.constant dense<[(1, 2), (3, 4)]> : tensor<2xcomplex<i8>>
  %e = tensor.extract %k[%c1] : tensor<2xcomplex<i8>>
  %f = tensor.from_elements %e : tensor<complex<i8>>
  return %f : tensor<complex<i8>>
}

// -----

// CHECK-LABEL: func @tensor_that_is_no_constant_stays(
// CHECK-NEXT:    %c3_i16 = arith.constant 3 : i16
// CHECK-NEXT:    %cst = arith.constant dense<3> : vector<2xi16>
// CHECK-NEXT:    %from_elements = tensor.from_elements %c3_i16, %arg0 : tensor<2xi16>
// CHECK-NEXT:    %from_elements_0 = tensor.from_elements %cst : tensor<1xvector<2xi16>>
// CHECK-NEXT:    %splat = tensor.splat %c3_i16[%arg1] : tensor<?xi16>
// CHECK-NEXT:    return %from_elements, %from_elements_0, %splat
func.func @tensor_that_is_no_constant_stays(%x: i16, %n: index) -> (tensor<2xi16>, tensor<1xvector<2xi16>>, tensor<?xi16>) {
  %a = arith.constant 3 : i16
  %v = arith.constant dense<3> : vector<2xi16>
  %f = tensor.from_elements %a, %x : tensor<2xi16>
  %g = tensor.from_elements %v : tensor<1xvector<2xi16>>
  %s = tensor.splat %a[%n] : tensor<?xi16>
  return %f, %g, %s : tensor<2xi16>, tensor<1xvector<2xi16>>, tensor<?xi16>
}

// -----

// CHECK-LABEL: func @rearranged_splat(
// CHECK-NEXT:    %cst = arith.constant dense<5> : tensor<3x2xi8>
// CHECK-NEXT:    %cst_0 = arith.constant dense<5> : tensor<8xi8>
// CHECK-NEXT:    return %cst, %cst_0
func.func @rearranged_splat(%rows: tensor<3x1xindex>, %shape: tensor<1xi32>) -> (tensor<3x2xi8>, tensor<8xi8>) {
  %k = arith.constant dense<5> : tensor<4x2xi8>
  %g = tensor.gather %k[%rows] gather_dims([0]) : (tensor<4x2xi8>, tensor<3x1xindex>) -> tensor<3x2xi8>
  %r = tensor.reshape %k(%shape) : (tensor<4x2xi8>, tensor<1xi32>) -> tensor<8xi8>
  return %g, %r : tensor<3x2xi8>, tensor<8xi8>
}

// -----

// CHECK-LABEL: func @splat_reshaped_to_a_dynamic_shape_stays(
// CHECK-NEXT:    %cst = arith.constant dense<5> : tensor<4x2xi8>
// CHECK-NEXT:    %reshape = tensor.reshape %cst(%arg0) : (tensor<4x2xi8>, tensor<1xi32>) -> tensor<?xi8>
// CHECK-NEXT:    return %reshape
func.func @splat_reshaped_to_a_dynamic_shape_stays(%shape: tensor<1xi32>) -> tensor<?xi8> {
  %k = arith.constant dense<5> : tensor<4x2xi8>
  %r = tensor.reshape %k(%shape) : (tensor<4x2xi8>, tensor<1xi32>) -> tensor<?xi8>
  return %r : tensor<?xi8>
}
