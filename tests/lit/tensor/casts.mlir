// RUN: tensoropt %s --split-input-file --canonicalize | FileCheck %s

// CHECK-LABEL: func @identity_casts(
// CHECK-NEXT:    return %arg0
func.func @identity_casts(%x: tensor<2xf32>) -> tensor<2xf32> {
  %a = tensor.cast %x : tensor<2xf32> to tensor<2xf32>
  %b = tensor.bitcast %a : tensor<2xf32> to tensor<2xf32>
  return %b : tensor<2xf32>
}

// -----

// CHECK-LABEL: func @bitcast_of_bitcast(
// CHECK-NEXT:    %0 = tensor.bitcast %arg0 : tensor<2xf32> to tensor<2xui32>
// CHECK-NEXT:    return %0
func.func @bitcast_of_bitcast(%x: tensor<2xf32>) -> tensor<2xui32> {
  %a = tensor.bitcast %x : tensor<2xf32> to tensor<2xi32>
  %b = tensor.bitcast %a : tensor<2xi32> to tensor<2xui32>
  return %b : tensor<2xui32>
}

// -----

// CHECK-LABEL: func @bitcast_chain_with_conflicting_sizes_stays(
// CHECK-NEXT:    %0 = tensor.bitcast %arg0 : tensor<2xf32> to tensor<?xi32>
// CHECK-NEXT:    %1 = tensor.bitcast %0 : tensor<?xi32> to tensor<3xui32>
// CHECK-NEXT:    return %1
func.func @bitcast_chain_with_conflicting_sizes_stays(%x: tensor<2xf32>) -> tensor<3xui32> {
  %a = tensor.bitcast %x : tensor<2xf32> to tensor<?xi32>
  %b = tensor.bitcast %a : tensor<?xi32> to tensor<3xui32>
  return %b : tensor<3xui32>
}

// -----

// CHECK-LABEL: func @cast_of_cast(
// CHECK-NEXT:    %cast = tensor.cast %arg0 : tensor<5x?xf32> to tensor<?x7xf32>
// CHECK-NEXT:    return %cast
func.func @cast_of_cast(%x: tensor<5x?xf32>) -> tensor<?x7xf32> {
  %a = tensor.cast %x : tensor<5x?xf32> to tensor<*xf32>
  %b = tensor.cast %a : tensor<*xf32> to tensor<?x7xf32>
  return %b : tensor<?x7xf32>
}

// -----

// CHECK-LABEL: func @cast_chain_that_asserts_a_size_stays(
// CHECK-NEXT:    %cast = tensor.cast %arg0 : tensor<?x?xf32> to tensor<5x?xf32>
// CHECK-NEXT:    %cast_0 = tensor.cast %cast : tensor<5x?xf32> to tensor<?x7xf32>
// CHECK-NEXT:    return %cast_0
func.func @cast_chain_that_asserts_a_size_stays(%x: tensor<?x?xf32>) -> tensor<?x7xf32> {
  %a = tensor.cast %x : tensor<?x?xf32> to tensor<5x?xf32>
  %b = tensor.cast %a : tensor<5x?xf32> to tensor<?x7xf32>
  return %b : tensor<?x7xf32>
}

// -----

// CHECK-LABEL: func @cast_chain_with_conflicting_sizes_stays(
// CHECK-NEXT:    %cast = tensor.cast %arg0 : tensor<5xf32> to tensor<?xf32>
// CHECK-NEXT:    %cast_0 = tensor.cast %cast : tensor<?xf32> to tensor<7xf32>
// CHECK-NEXT:    return %cast_0
func.func @cast_chain_with_conflicting_sizes_stays(%x: tensor<5xf32>) -> tensor<7xf32> {
  %a = tensor.cast %x : tensor<5xf32> to tensor<?xf32>
  %b = tensor.cast %a : tensor<?xf32> to tensor<7xf32>
  return %b : tensor<7xf32>
}

// -----

// CHECK-LABEL: func @cast_of_extract_slice(
// CHECK-NEXT:    %extracted_slice = tensor.extract_slice %arg0[2, 1] [1, 4] [1, 2] : tensor<4x9xf32> to tensor<4xf32>
// CHECK-NEXT:    return %extracted_slice
func.func @cast_of_extract_slice(%x: tensor<4x9xf32>, %n: index) -> tensor<4xf32> {
  %s = tensor.extract_slice %x[2, 1] [1, %n] [1, 2] : tensor<4x9xf32> to tensor<?xf32>
  %c = tensor.cast %s : tensor<?xf32> to tensor<4xf32>
  return %c : tensor<4xf32>
}

// -----

// The fifth element would be at position 9.
// CHECK-LABEL: func @cast_that_puts_a_slice_out_of_bounds_stays(
// CHECK-NEXT:    %extracted_slice = tensor.extract_slice %arg0[1] [%arg1] [2] : tensor<9xf32> to tensor<?xf32>
// CHECK-NEXT:    %cast = tensor.cast %extracted_slice : tensor<?xf32> to tensor<5xf32>
// CHECK-NEXT:    return %cast
func.func @cast_that_puts_a_slice_out_of_bounds_stays(%x: tensor<9xf32>, %n: index) -> tensor<5xf32> {
  %s = tensor.extract_slice %x[1] [%n] [2] : tensor<9xf32> to tensor<?xf32>
  %c = tensor.cast %s : tensor<?xf32> to tensor<5xf32>
  return %c : tensor<5xf32>
}

// -----

// CHECK-LABEL: func @cast_into_insert(
// CHECK-NEXT:    %inserted = tensor.insert %arg1 into %arg0[%arg2] {tag} : tensor<5xf32>
// CHECK-NEXT:    %cast = tensor.cast %inserted : tensor<5xf32> to tensor<?xf32>
// CHECK-NEXT:    return %cast
func.func @cast_into_insert(%x: tensor<5xf32>, %v: f32, %i: index) -> tensor<?xf32> {
  %c = tensor.cast %x : tensor<5xf32> to tensor<?xf32>
  %r = tensor.insert %v into %c[%i] {tag} : tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// CHECK-LABEL: func @cast_into_fill(
// CHECK-NEXT:    %0 = linalg.fill ins(%arg1 : f32) outs(%arg0 : tensor<5xf32>) -> tensor<5xf32>
// CHECK-NEXT:    %cast = tensor.cast %0 : tensor<5xf32> to tensor<?xf32>
// CHECK-NEXT:    return %cast
func.func @cast_into_fill(%x: tensor<5xf32>, %v: f32) -> tensor<?xf32> {
  %c = tensor.cast %x : tensor<5xf32> to tensor<?xf32>
  %r = linalg.fill ins(%v : f32) outs(%c : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// CHECK-LABEL: func @cast_that_adds_a_size_stays(
// CHECK-NEXT:    %cast = tensor.cast %arg0 : tensor<?xf32> to tensor<5xf32>
// CHECK-NEXT:    %inserted = tensor.insert %arg1 into %cast[%arg2] : tensor<5xf32>
// CHECK-NEXT:    return %inserted
func.func @cast_that_adds_a_size_stays(%x: tensor<?xf32>, %v: f32, %i: index) -> tensor<5xf32> {
  %c = tensor.cast %x : tensor<?xf32> to tensor<5xf32>
  %r = tensor.insert %v into %c[%i] : tensor<5xf32>
  return %r : tensor<5xf32>
}

// -----

// CHECK-LABEL: func @softmax_of_conflicting_casts_stays(
// CHECK-NEXT:    %cast = tensor.cast %arg0 : tensor<5xf32> to tensor<?xf32>
// CHECK-NEXT:    %cast_0 = tensor.cast %arg1 : tensor<7xf32> to tensor<?xf32>
// CHECK-NEXT:    %0 = linalg.softmax dimension(0) ins(%cast : tensor<?xf32>) outs(%cast_0 : tensor<?xf32>) -> tensor<?xf32>
// CHECK-NEXT:    return %0
func.func @softmax_of_conflicting_casts_stays(%x: tensor<5xf32>, %y: tensor<7xf32>) -> tensor<?xf32> {
  %a = tensor.cast %x : tensor<5xf32> to tensor<?xf32>
  %b = tensor.cast %y : tensor<7xf32> to tensor<?xf32>
  %r = linalg.softmax dimension(0) ins(%a : tensor<?xf32>) outs(%b : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
