// RUN: tensoropt %s --split-input-file --canonicalize | FileCheck %s

// CHECK-LABEL: func @identity_concat(
// CHECK-NEXT:    return %arg0
func.func @identity_concat(%x: tensor<3xf32>) -> tensor<3xf32> {
  %r = tensor.concat dim(0) %x : (tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// CHECK-LABEL: func @concat_of_one_input(
// CHECK-NEXT:    %cast = tensor.cast %arg0 : tensor<?xf32> to tensor<3xf32>
// CHECK-NEXT:    return %cast
func.func @concat_of_one_input(%x: tensor<?xf32>) -> tensor<3xf32> {
  %r = tensor.concat dim(0) %x : (tensor<?xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// CHECK-LABEL: func @input_gains_a_size(
// CHECK-NEXT:    %cast = tensor.cast %arg0 : tensor<?x?xf32> to tensor<?x5xf32>
// CHECK-NEXT:    %concat = tensor.concat dim(0) %cast, %arg1 : (tensor<?x5xf32>, tensor<2x5xf32>) -> tensor<?x5xf32>
// CHECK-NEXT:    return %concat
func.func @input_gains_a_size(%x: tensor<?x?xf32>, %y: tensor<2x5xf32>) -> tensor<?x5xf32> {
  %r = tensor.concat dim(0) %x, %y : (tensor<?x?xf32>, tensor<2x5xf32>) -> tensor<?x5xf32>
  return %r : tensor<?x5xf32>
}

// -----

// CHECK-LABEL: func @result_gains_a_size(
// CHECK-NEXT:    %concat = tensor.concat dim(1) %arg0, %arg1 : (tensor<?x3xf32>, tensor<?x4xf32>) -> tensor<?x7xf32>
// CHECK-NEXT:    %cast = tensor.cast %concat : tensor<?x7xf32> to tensor<?x?xf32>
// CHECK-NEXT:    return %cast
func.func @result_gains_a_size(%x: tensor<?x3xf32>, %y: tensor<?x4xf32>) -> tensor<?x?xf32> {
  %r = tensor.concat dim(1) %x, %y : (tensor<?x3xf32>, tensor<?x4xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: func @encodings_are_kept(
// CHECK-NEXT:    %cast = tensor.cast %arg0 : tensor<?x3xf32, "tiled"> to tensor<2x3xf32, "tiled">
// CHECK-NEXT:    %concat = tensor.concat dim(1) %cast, %arg1 : (tensor<2x3xf32, "tiled">, tensor<2x4xf32, "tiled">) -> tensor<2x7xf32, "tiled">
// CHECK-NEXT:    %cast_0 = tensor.cast %concat : tensor<2x7xf32, "tiled"> to tensor<?x?xf32, "tiled">
// CHECK-NEXT:    return %cast_0
func.func @encodings_are_kept(%x: tensor<?x3xf32, "tiled">, %y: tensor<2x4xf32, "tiled">) -> tensor<?x?xf32, "tiled"> {
  %r = tensor.concat dim(1) %x, %y : (tensor<?x3xf32, "tiled">, tensor<2x4xf32, "tiled">) -> tensor<?x?xf32, "tiled">
  return %r : tensor<?x?xf32, "tiled">
}

// -----

// CHECK-LABEL: func @concat_with_nothing_to_infer_stays(
// CHECK-NEXT:    %concat = tensor.concat dim(0) %arg0, %arg1 : (tensor<?xf32, "tiled">, tensor<2xf32, "tiled">) -> tensor<5xf32, "tiled">
// CHECK-NEXT:    return %concat
func.func @concat_with_nothing_to_infer_stays(%x: tensor<?xf32, "tiled">, %y: tensor<2xf32, "tiled">) -> tensor<5xf32, "tiled"> {
  %r = tensor.concat dim(0) %x, %y : (tensor<?xf32, "tiled">, tensor<2xf32, "tiled">) -> tensor<5xf32, "tiled">
  return %r : tensor<5xf32, "tiled">
}
