// RUN: tensoropt %s --split-input-file --canonicalize | FileCheck %s

// CHECK-LABEL: func @rank_and_static_dim(
// CHECK-NEXT:    %c3 = arith.constant 3 : index
// CHECK-NEXT:    %c5 = arith.constant 5 : index
// CHECK-NEXT:    return %c3, %c5
func.func @rank_and_static_dim(%x: tensor<?x5x?xf32>) -> (index, index) {
  %c1 = arith.constant 1 : index
  %rank = tensor.rank %x : tensor<?x5x?xf32>
  %dim = tensor.dim %x, %c1 : tensor<?x5x?xf32>
  return %rank, %dim : index, index
}

// -----

// CHECK-LABEL: func @unranked_query_stays(
// CHECK-NEXT:    %c1 = arith.constant 1 : index
// CHECK-NEXT:    %rank = tensor.rank %arg0 : tensor<*xf32>
// CHECK-NEXT:    %dim = tensor.dim %arg0, %c1 : tensor<*xf32>
// CHECK-NEXT:    return %rank, %dim
func.func @unranked_query_stays(%x: tensor<*xf32>) -> (index, index) {
  %c1 = arith.constant 1 : index
  %rank = tensor.rank %x : tensor<*xf32>
  %dim = tensor.dim %x, %c1 : tensor<*xf32>
  return %rank, %dim : index, index
}

// -----

// CHECK-LABEL: func @dim_outside_the_rank_stays(
// CHECK-NEXT:    %c-1 = arith.constant -1 : index
// CHECK-NEXT:    %c2 = arith.constant 2 : index
// CHECK-NEXT:    %0 = tensor.empty(%arg0) : tensor<?x5xf32>
// CHECK-NEXT:    %dim = tensor.dim %0, %c-1 : tensor<?x5xf32>
// CHECK-NEXT:    %dim_0 = tensor.dim %0, %c2 : tensor<?x5xf32>
// CHECK-NEXT:    return %dim, %dim_0
func.func @dim_outside_the_rank_stays(%n: index) -> (index, index) {
  %last = arith.constant -1 : index
  %c2 = arith.constant 2 : index
  %e = tensor.empty(%n) : tensor<?x5xf32>
  %a = tensor.dim %e, %last : tensor<?x5xf32>
  %b = tensor.dim %e, %c2 : tensor<?x5xf32>
  return %a, %b : index, index
}

// -----

// CHECK-LABEL: func @dim_of_empty(
// CHECK-NEXT:    return %arg1
func.func @dim_of_empty(%m: index, %n: index) -> index {
  %c2 = arith.constant 2 : index
  %e = tensor.empty(%m, %n) : tensor<?x5x?xf32>
  %dim = tensor.dim %e, %c2 : tensor<?x5x?xf32>
  return %dim : index
}

// -----

// CHECK-LABEL: func @dim_of_generate(
// CHECK-NEXT:    return %arg0
func.func @dim_of_generate(%n: index) -> index {
  %c1 = arith.constant 1 : index
  %g = tensor.generate %n {
  ^bb0(%i: index, %j: index):
    tensor.yield %j : index
  } : tensor<5x?xindex>
  %dim = tensor.dim %g, %c1 : tensor<5x?xindex>
  return %dim : index
}

// -----

// CHECK-LABEL: func @unknown_dim_of_generate_stays(
// CHECK-NEXT:    %generated = tensor.generate %arg0 {
// CHECK-NEXT:    ^bb0(%arg2: index):
// CHECK-NEXT:      tensor.yield %arg2 : index
// CHECK-NEXT:    } : tensor<?xindex>
// CHECK-NEXT:    %dim = tensor.dim %generated, %arg1 : tensor<?xindex>
// CHECK-NEXT:    return %dim
func.func @unknown_dim_of_generate_stays(%n: index, %d: index) -> index {
  %g = tensor.generate %n {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<?xindex>
  %dim = tensor.dim %g, %d : tensor<?xindex>
  return %dim : index
}

// -----

// CHECK-LABEL: func @dim_of_extract_slice(
// CHECK-NEXT:    return %arg1
func.func @dim_of_extract_slice(%x: tensor<8x8xf32>, %n: index) -> index {
  %c1 = arith.constant 1 : index
  %s = tensor.extract_slice %x[0, 0] [2, %n] [1, 1] : tensor<8x8xf32> to tensor<2x?xf32>
  %dim = tensor.dim %s, %c1 : tensor<2x?xf32>
  return %dim : index
}

// -----

// CHECK-LABEL: func @dim_of_reducing_slice_stays(
// CHECK-NEXT:    %c0 = arith.constant 0 : index
// CHECK-NEXT:    %extracted_slice = tensor.extract_slice %arg0[0, 0] [1, %arg1] [1, 1] : tensor<8x8xf32> to tensor<?xf32>
// CHECK-NEXT:    %dim = tensor.dim %extracted_slice, %c0 : tensor<?xf32>
// CHECK-NEXT:    return %dim
func.func @dim_of_reducing_slice_stays(%x: tensor<8x8xf32>, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %s = tensor.extract_slice %x[0, 0] [1, %n] [1, 1] : tensor<8x8xf32> to tensor<?xf32>
  %dim = tensor.dim %s, %c0 : tensor<?xf32>
  return %dim : index
}

// -----

// CHECK-LABEL: func @dim_of_casts(
// CHECK-NEXT:    %c5 = arith.constant 5 : index
// CHECK-NEXT:    %dim = tensor.dim %arg0, %arg1 : tensor<5xf32>
// CHECK-NEXT:    return %c5, %dim
func.func @dim_of_casts(%x: tensor<5xf32>, %d: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %dynamic = tensor.cast %x : tensor<5xf32> to tensor<?xf32>
  %unranked = tensor.cast %x : tensor<5xf32> to tensor<*xf32>
  %a = tensor.dim %dynamic, %c0 : tensor<?xf32>
  %b = tensor.dim %unranked, %d : tensor<*xf32>
  return %a, %b : index, index
}

// -----

// CHECK-LABEL: func @dim_of_cast_from_rank_0_stays(
// CHECK-NEXT:    %cast = tensor.cast %arg0 : tensor<f32> to tensor<*xf32>
// CHECK-NEXT:    %dim = tensor.dim %cast, %arg1 : tensor<*xf32>
// CHECK-NEXT:    return %dim
func.func @dim_of_cast_from_rank_0_stays(%x: tensor<f32>, %d: index) -> index {
  %c = tensor.cast %x : tensor<f32> to tensor<*xf32>
  %dim = tensor.dim %c, %d : tensor<*xf32>
  return %dim : index
}

// -----

// CHECK-LABEL: func @dim_of_destination_chain(
// CHECK-NEXT:    %dim = tensor.dim %arg0, %arg3 : tensor<?xf32>
// CHECK-NEXT:    return %dim
func.func @dim_of_destination_chain(%x: tensor<?xf32>, %y: tensor<2xf32>, %v: f32, %i: index) -> index {
  %a = tensor.insert %v into %x[%i] : tensor<?xf32>
  %b = tensor.insert_slice %y into %a[%i] [2] [1] : tensor<2xf32> into tensor<?xf32>
  %dim = tensor.dim %b, %i : tensor<?xf32>
  return %dim : index
}

// -----

// CHECK-LABEL: func @dim_of_reshape(
// CHECK-NEXT:    %extracted = tensor.extract %arg1[%arg2] : tensor<2xi32>
// CHECK-NEXT:    %0 = arith.index_cast %extracted : i32 to index
// CHECK-NEXT:    return %0
func.func @dim_of_reshape(%x: tensor<?xf32>, %shape: tensor<2xi32>, %d: index) -> index {
  %r = tensor.reshape %x(%shape) : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %dim = tensor.dim %r, %d : tensor<?x?xf32>
  return %dim : index
}

// -----

// CHECK-LABEL: func @cast_of_empty(
// CHECK-NEXT:    %0 = tensor.empty(%arg1) : tensor<5x?xf32, "tiled">
// CHECK-NEXT:    return %0
func.func @cast_of_empty(%m: index, %n: index) -> tensor<5x?xf32, "tiled"> {
  %e = tensor.empty(%m, %n) : tensor<?x?xf32, "tiled">
  %c = tensor.cast %e : tensor<?x?xf32, "tiled"> to tensor<5x?xf32, "tiled">
  return %c : tensor<5x?xf32, "tiled">
}

// -----

// CHECK-LABEL: func @forgetting_cast_of_empty_stays(
// CHECK-NEXT:    %0 = tensor.empty() : tensor<5xf32>
// CHECK-NEXT:    %cast = tensor.cast %0 : tensor<5xf32> to tensor<?xf32>
// CHECK-NEXT:    return %cast
func.func @forgetting_cast_of_empty_stays() -> tensor<?xf32> {
  %e = tensor.empty() : tensor<5xf32>
  %c = tensor.cast %e : tensor<5xf32> to tensor<?xf32>
  return %c : tensor<?xf32>
}

// -----

// CHECK-LABEL: func @constant_sizes_move_into_types(
// CHECK-NEXT:    %0 = tensor.empty(%arg0) : tensor<?x3xf32, "tiled">
// CHECK-NEXT:    %cast = tensor.cast %0 : tensor<?x3xf32, "tiled"> to tensor<?x?xf32, "tiled">
// CHECK-NEXT:    %generated = tensor.generate  {
// CHECK-NEXT:    ^bb0(%arg1: index):
// CHECK-NEXT:      tensor.yield %arg1 : index
// CHECK-NEXT:    } : tensor<3xindex>
// CHECK-NEXT:    %cast_0 = tensor.cast %generated : tensor<3xindex> to tensor<?xindex>
// CHECK-NEXT:    return %cast, %cast_0
func.func @constant_sizes_move_into_types(%n: index) -> (tensor<?x?xf32, "tiled">, tensor<?xindex>) {
  %c3 = arith.constant 3 : index
  %e = tensor.empty(%n, %c3) : tensor<?x?xf32, "tiled">
  %g = tensor.generate %c3 {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<?xindex>
  return %e, %g : tensor<?x?xf32, "tiled">, tensor<?xindex>
}

// -----

// CHECK-LABEL: func @negative_size_stays(
// CHECK-NEXT:    %c-4 = arith.constant -4 : index
// CHECK-NEXT:    %0 = tensor.empty(%c-4) : tensor<?xf32>
// CHECK-NEXT:    return %0
func.func @negative_size_stays() -> tensor<?xf32> {
  %n = arith.constant -4 : index
  %e = tensor.empty(%n) : tensor<?xf32>
  return %e : tensor<?xf32>
}

// -----

// A module's body is a graph region, where looking through producers need not end.
// CHECK-LABEL: func private @use_of_cycles(
// CHECK:         tensor.dim
// CHECK:         tensor.dim
// CHECK:         tensor.extract
func.func private @use_of_cycles(index, index, index)
%i = arith.constant 0 : index
%a = tensor.dim %inserted, %i : tensor<?xindex>
%b = tensor.dim %unranked, %i : tensor<*xindex>
%c = tensor.extract %dynamic[%i] : tensor<?xindex>
%inserted = tensor.insert %i into %inserted[%i] : tensor<?xindex>
%unranked = tensor.cast %unranked : tensor<*xindex> to tensor<*xindex>
%dynamic = tensor.cast %static : tensor<2xindex> to tensor<?xindex>
%static = tensor.cast %dynamic : tensor<?xindex> to tensor<2xindex>
func.call @use_of_cycles(%a, %b, %c) : (index, index, index) -> ()
