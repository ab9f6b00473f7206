// RUN: tensoropt %s --split-input-file --canonicalize | FileCheck %s

// CHECK-LABEL: func @identity_reassociations(
// CHECK-NEXT:    return %arg0
func.func @identity_reassociations(%x: tensor<?x2xf32>, %n: index) -> tensor<?x2xf32> {
  %c = tensor.collapse_shape %x [[0], [1]] : tensor<?x2xf32> into tensor<?x2xf32>
  %e = tensor.expand_shape %c [[0], [1]] output_shape [%n, 2] : tensor<?x2xf32> into tensor<?x2xf32>
  return %e : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: func @collapse_of_constant(
// CHECK-NEXT:    %cst = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi8>
// CHECK-NEXT:    return %cst
func.func @collapse_of_constant() -> tensor<4xi8> {
  %k = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
  %c = tensor.collapse_shape %k [[0, 1]] : tensor<2x2xi8> into tensor<4xi8>
  return %c : tensor<4xi8>
}

// -----

// CHECK-LABEL: func @huge_splat_is_not_expanded(
// CHECK-NEXT:    %cst = arith.constant dense<7> : tensor<1000000000000xi8>
// CHECK-NEXT:    return %cst
func.func @huge_splat_is_not_expanded() -> tensor<1000000000000xi8> {
  %k = arith.constant dense<7> : tensor<1000000x1000000xi8>
  %c = tensor.collapse_shape %k [[0, 1]] : tensor<1000000x1000000xi8> into tensor<1000000000000xi8>
  return %c : tensor<1000000000000xi8>
}

// -----

// CHECK-LABEL: func @constant_expanded_to_dynamic_shape_stays(
// CHECK-NEXT:    %cst = arith.constant dense<7> : tensor<i8>
// CHECK-NEXT:    %expanded = tensor.expand_shape %cst [] output_shape [1, %arg0] : tensor<i8> into tensor<1x?xi8>
// CHECK-NEXT:    return %expanded
func.func @constant_expanded_to_dynamic_shape_stays(%n: index) -> tensor<1x?xi8> {
  %k = arith.constant dense<7> : tensor<i8>
  %e = tensor.expand_shape %k [] output_shape [1, %n] : tensor<i8> into tensor<1x?xi8>
  return %e : tensor<1x?xi8>
}

// -----

// CHECK-LABEL: func @collapse_undoes_expand(
// CHECK-NEXT:    return %arg0
func.func @collapse_undoes_expand(%x: tensor<?x?xf32>, %m: index, %n: index) -> tensor<?x?xf32> {
  %e = tensor.expand_shape %x [[0, 1], [2]] output_shape [%m, %n, %n] : tensor<?x?xf32> into tensor<?x?x?xf32>
  %c = tensor.collapse_shape %e [[0, 1], [2]] : tensor<?x?x?xf32> into tensor<?x?xf32>
  return %c : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: func @expand_undoes_collapse(
// CHECK-NEXT:    return %arg0
func.func @expand_undoes_collapse(%x: tensor<3x?xf32>, %n: index) -> tensor<3x?xf32> {
  %c = tensor.collapse_shape %x [[0, 1]] : tensor<3x?xf32> into tensor<?xf32>
  %e = tensor.expand_shape %c [[0, 1]] output_shape [3, %n] : tensor<?xf32> into tensor<3x?xf32>
  return %e : tensor<3x?xf32>
}

// -----

// CHECK-LABEL: func @regrouping_of_two_dynamic_dims_stays(
// CHECK-NEXT:    %collapsed = tensor.collapse_shape %arg0 {{\[\[}}0, 1]] : tensor<?x?xf32> into tensor<?xf32>
// CHECK-NEXT:    %expanded = tensor.expand_shape %collapsed {{\[\[}}0, 1]] output_shape [%arg1, %arg2] : tensor<?xf32> into tensor<?x?xf32>
// CHECK-NEXT:    return %expanded
func.func @regrouping_of_two_dynamic_dims_stays(%x: tensor<?x?xf32>, %m: index, %n: index) -> tensor<?x?xf32> {
  %c = tensor.collapse_shape %x [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %e = tensor.expand_shape %c [[0, 1]] output_shape [%m, %n] : tensor<?xf32> into tensor<?x?xf32>
  return %e : tensor<?x?xf32>
}

// -----

// Beside a size of 0, any dynamic size gives the same number of elements.
// CHECK-LABEL: func @regrouping_without_elements_stays(
// CHECK-NEXT:    %collapsed = tensor.collapse_shape %arg0 {{\[\[}}0, 1]] : tensor<?x0xf32> into tensor<?xf32>
// CHECK-NEXT:    %expanded = tensor.expand_shape %collapsed {{\[\[}}0, 1]] output_shape [%arg1, 0] : tensor<?xf32> into tensor<?x0xf32>
// CHECK-NEXT:    %expanded_0 = tensor.expand_shape %collapsed {{\[\[}}0, 1, 2]] output_shape [%arg1, 0, 1] : tensor<?xf32> into tensor<?x0x1xf32>
// CHECK-NEXT:    return %expanded, %expanded_0
func.func @regrouping_without_elements_stays(%x: tensor<?x0xf32>, %n: index) -> (tensor<?x0xf32>, tensor<?x0x1xf32>) {
  %c = tensor.collapse_shape %x [[0, 1]] : tensor<?x0xf32> into tensor<?xf32>
  %same = tensor.expand_shape %c [[0, 1]] output_shape [%n, 0] : tensor<?xf32> into tensor<?x0xf32>
  %more = tensor.expand_shape %c [[0, 1, 2]] output_shape [%n, 0, 1] : tensor<?xf32> into tensor<?x0x1xf32>
  return %same, %more : tensor<?x0xf32>, tensor<?x0x1xf32>
}

// -----

// This halves the dynamic size.
// CHECK-LABEL: func @factor_that_moves_to_an_empty_dim_stays(
// CHECK-NEXT:    %expanded = tensor.expand_shape %arg0 {{\[\[}}0], [1, 2]] output_shape [0, 2, %arg1] : tensor<0x?xf32> into tensor<0x2x?xf32>
// CHECK-NEXT:    %collapsed = tensor.collapse_shape %expanded {{\[\[}}0, 1], [2]] : tensor<0x2x?xf32> into tensor<0x?xf32>
// CHECK-NEXT:    return %collapsed
func.func @factor_that_moves_to_an_empty_dim_stays(%x: tensor<0x?xf32>, %n: index) -> tensor<0x?xf32> {
  %e = tensor.expand_shape %x [[0], [1, 2]] output_shape [0, 2, %n] : tensor<0x?xf32> into tensor<0x2x?xf32>
  %c = tensor.collapse_shape %e [[0, 1], [2]] : tensor<0x2x?xf32> into tensor<0x?xf32>
  return %c : tensor<0x?xf32>
}

// -----

// CHECK-LABEL: func @collapse_of_collapse(
// CHECK-NEXT:    %collapsed = tensor.collapse_shape %arg0 {{\[\[}}0, 1], [2, 3]] : tensor<2x?x3x5xf32> into tensor<?x15xf32>
// CHECK-NEXT:    return %collapsed
func.func @collapse_of_collapse(%x: tensor<2x?x3x5xf32>) -> tensor<?x15xf32> {
  %a = tensor.collapse_shape %x [[0, 1], [2], [3]] : tensor<2x?x3x5xf32> into tensor<?x3x5xf32>
  %b = tensor.collapse_shape %a [[0], [1, 2]] : tensor<?x3x5xf32> into tensor<?x15xf32>
  return %b : tensor<?x15xf32>
}

// -----

// CHECK-LABEL: func @expand_of_expand(
// CHECK-NEXT:    %expanded = tensor.expand_shape %arg0 {{\[\[}}0, 1, 2]] output_shape [%arg2, 2, 3] : tensor<?xf32> into tensor<?x2x3xf32>
// CHECK-NEXT:    return %expanded
func.func @expand_of_expand(%x: tensor<?xf32>, %m: index, %n: index) -> tensor<?x2x3xf32> {
  %a = tensor.expand_shape %x [[0, 1]] output_shape [%m, 6] : tensor<?xf32> into tensor<?x6xf32>
  %b = tensor.expand_shape %a [[0], [1, 2]] output_shape [%n, 2, 3] : tensor<?x6xf32> into tensor<?x2x3xf32>
  return %b : tensor<?x2x3xf32>
}

// -----

// No one op may collapse a size of 2 to rank 0, or expand to it from there.
// CHECK-LABEL: func @impossible_path_through_rank_0_stays(
// CHECK-NEXT:    %collapsed = tensor.collapse_shape %arg0 {{\[\[}}0, 1]] : tensor<?x2xf32> into tensor<?xf32>
// CHECK-NEXT:    %collapsed_0 = tensor.collapse_shape %collapsed [] : tensor<?xf32> into tensor<f32>
// CHECK-NEXT:    %expanded = tensor.expand_shape %arg1 [] output_shape [%arg2] : tensor<f32> into tensor<?xf32>
// CHECK-NEXT:    %expanded_1 = tensor.expand_shape %expanded {{\[\[}}0, 1]] output_shape [%arg2, 2] : tensor<?xf32> into tensor<?x2xf32>
// CHECK-NEXT:    return %collapsed_0, %expanded_1
func.func @impossible_path_through_rank_0_stays(%x: tensor<?x2xf32>, %y: tensor<f32>, %n: index) -> (tensor<f32>, tensor<?x2xf32>) {
  %a = tensor.collapse_shape %x [[0, 1]] : tensor<?x2xf32> into tensor<?xf32>
  %b = tensor.collapse_shape %a [] : tensor<?xf32> into tensor<f32>
  %c = tensor.expand_shape %y [] output_shape [%n] : tensor<f32> into tensor<?xf32>
  %d = tensor.expand_shape %c [[0, 1]] output_shape [%n, 2] : tensor<?xf32> into tensor<?x2xf32>
  return %b, %d : tensor<f32>, tensor<?x2xf32>
}

// -----

// CHECK-LABEL: func @collapse_of_expand_collapses(
// CHECK-NEXT:    %collapsed = tensor.collapse_shape %arg0 {{\[\[}}0, 1], [2]] : tensor<2x6x5xf32> into tensor<12x5xf32>
// CHECK-NEXT:    return %collapsed
func.func @collapse_of_expand_collapses(%x: tensor<2x6x5xf32>) -> tensor<12x5xf32> {
  %e = tensor.expand_shape %x [[0], [1, 2], [3]] output_shape [2, 3, 2, 5] : tensor<2x6x5xf32> into tensor<2x3x2x5xf32>
  %c = tensor.collapse_shape %e [[0, 1, 2], [3]] : tensor<2x3x2x5xf32> into tensor<12x5xf32>
  return %c : tensor<12x5xf32>
}

// -----

// CHECK-LABEL: func @collapse_of_expand_expands(
// CHECK-NEXT:    %c3 = arith.constant 3 : index
// CHECK-NEXT:    %0 = arith.muli %arg1, %arg2 : index
// CHECK-NEXT:    %1 = arith.muli %0, %c3 : index
// CHECK-NEXT:    %expanded = tensor.expand_shape %arg0 {{\[\[}}0, 1]] output_shape [%1, 5] : tensor<?xf32> into tensor<?x5xf32>
// CHECK-NEXT:    return %expanded
func.func @collapse_of_expand_expands(%x: tensor<?xf32>, %m: index, %n: index) -> tensor<?x5xf32> {
  %e = tensor.expand_shape %x [[0, 1, 2, 3]] output_shape [%m, 3, %n, 5] : tensor<?xf32> into tensor<?x3x?x5xf32>
  %c = tensor.collapse_shape %e [[0, 1, 2], [3]] : tensor<?x3x?x5xf32> into tensor<?x5xf32>
  return %c : tensor<?x5xf32>
}

// -----

// CHECK-LABEL: func @collapse_across_groups_stays(
// CHECK-NEXT:    %expanded = tensor.expand_shape %arg0 {{\[\[}}0, 1], [2]] output_shape [2, 3, 5] : tensor<6x5xf32> into tensor<2x3x5xf32>
// CHECK-NEXT:    %collapsed = tensor.collapse_shape %expanded {{\[\[}}0], [1, 2]] : tensor<2x3x5xf32> into tensor<2x15xf32>
// CHECK-NEXT:    return %collapsed
func.func @collapse_across_groups_stays(%x: tensor<6x5xf32>) -> tensor<2x15xf32> {
  %e = tensor.expand_shape %x [[0, 1], [2]] output_shape [2, 3, 5] : tensor<6x5xf32> into tensor<2x3x5xf32>
  %c = tensor.collapse_shape %e [[0], [1, 2]] : tensor<2x3x5xf32> into tensor<2x15xf32>
  return %c : tensor<2x15xf32>
}

// -----

// CHECK-LABEL: func @expand_of_collapse(
// CHECK-NEXT:    %collapsed = tensor.collapse_shape %arg0 {{\[\[}}0], [1, 2]] : tensor<?x2x3xf32> into tensor<?x6xf32>
// CHECK-NEXT:    %expanded = tensor.expand_shape %arg0 {{\[\[}}0, 1], [2], [3]] output_shape [5, %arg1, 2, 3] : tensor<?x2x3xf32> into tensor<5x?x2x3xf32>
// CHECK-NEXT:    return %collapsed, %expanded
func.func @expand_of_collapse(%x: tensor<?x2x3xf32>, %n: index) -> (tensor<?x6xf32>, tensor<5x?x2x3xf32>) {
  %c = tensor.collapse_shape %x [[0, 1, 2]] : tensor<?x2x3xf32> into tensor<?xf32>
  %fewer = tensor.expand_shape %c [[0, 1]] output_shape [%n, 6] : tensor<?xf32> into tensor<?x6xf32>
  %more = tensor.expand_shape %c [[0, 1, 2, 3]] output_shape [5, %n, 2, 3] : tensor<?xf32> into tensor<5x?x2x3xf32>
  return %fewer, %more : tensor<?x6xf32>, tensor<5x?x2x3xf32>
}

// -----

// CHECK-LABEL: func @expand_that_splits_a_source_dim_stays(
// CHECK-NEXT:    %collapsed = tensor.collapse_shape %arg0 {{\[\[}}0, 1, 2]] : tensor<2x3x4xf32> into tensor<24xf32>
// CHECK-NEXT:    %expanded = tensor.expand_shape %collapsed {{\[\[}}0, 1]] output_shape [12, 2] : tensor<24xf32> into tensor<12x2xf32>
// CHECK-NEXT:    return %expanded
func.func @expand_that_splits_a_source_dim_stays(%x: tensor<2x3x4xf32>) -> tensor<12x2xf32> {
  %c = tensor.collapse_shape %x [[0, 1, 2]] : tensor<2x3x4xf32> into tensor<24xf32>
  %e = tensor.expand_shape %c [[0, 1]] output_shape [12, 2] : tensor<24xf32> into tensor<12x2xf32>
  return %e : tensor<12x2xf32>
}

// -----

// CHECK-LABEL: func @collapse_of_cast(
// CHECK-NEXT:    %collapsed = tensor.collapse_shape %arg0 {{\[\[}}0, 1], [2]] : tensor<2x3x?xf32> into tensor<6x?xf32>
// CHECK-NEXT:    %cast = tensor.cast %collapsed : tensor<6x?xf32> to tensor<?x?xf32>
// CHECK-NEXT:    %collapsed_0 = tensor.collapse_shape %arg0 {{\[\[}}0, 1, 2]] : tensor<2x3x?xf32> into tensor<?xf32>
// CHECK-NEXT:    return %cast, %collapsed_0
func.func @collapse_of_cast(%x: tensor<2x3x?xf32>) -> (tensor<?x?xf32>, tensor<?xf32>) {
  %d = tensor.cast %x : tensor<2x3x?xf32> to tensor<?x?x?xf32>
  %static = tensor.collapse_shape %d [[0, 1], [2]] : tensor<?x?x?xf32> into tensor<?x?xf32>
  %same = tensor.collapse_shape %d [[0, 1, 2]] : tensor<?x?x?xf32> into tensor<?xf32>
  return %static, %same : tensor<?x?xf32>, tensor<?xf32>
}

// -----

// CHECK-LABEL: func @collapse_of_cast_keeps_encoding(
// CHECK-NEXT:    %collapsed = tensor.collapse_shape %arg0 {{\[\[}}0, 1]] : tensor<4x5xf32, "tiled"> into tensor<20xf32, "tiled">
// CHECK-NEXT:    %cast = tensor.cast %collapsed : tensor<20xf32, "tiled"> to tensor<?xf32, "tiled">
// CHECK-NEXT:    return %cast
func.func @collapse_of_cast_keeps_encoding(%x: tensor<4x5xf32, "tiled">) -> tensor<?xf32, "tiled"> {
  %d = tensor.cast %x : tensor<4x5xf32, "tiled"> to tensor<?x5xf32, "tiled">
  %c = tensor.collapse_shape %d [[0, 1]] : tensor<?x5xf32, "tiled"> into tensor<?xf32, "tiled">
  return %c : tensor<?xf32, "tiled">
}

// -----

// CHECK-LABEL: func @collapse_of_cast_that_adds_a_size_stays(
// CHECK-NEXT:    %cast = tensor.cast %arg0 : tensor<?x5xf32> to tensor<4x5xf32>
// CHECK-NEXT:    %collapsed = tensor.collapse_shape %cast {{\[\[}}0, 1]] : tensor<4x5xf32> into tensor<20xf32>
// CHECK-NEXT:    return %collapsed
func.func @collapse_of_cast_that_adds_a_size_stays(%x: tensor<?x5xf32>) -> tensor<20xf32> {
  %s = tensor.cast %x : tensor<?x5xf32> to tensor<4x5xf32>
  %c = tensor.collapse_shape %s [[0, 1]] : tensor<4x5xf32> into tensor<20xf32>
  return %c : tensor<20xf32>
}

// -----

// CHECK-LABEL: func @collapse_whose_size_would_overflow_stays(
// CHECK-NEXT:    %cast = tensor.cast %arg0 : tensor<4294967296x4294967296xi1> to tensor<?x?xi1>
// CHECK-NEXT:    %collapsed = tensor.collapse_shape %cast {{\[\[}}0, 1]] : tensor<?x?xi1> into tensor<?xi1>
// CHECK-NEXT:    return %collapsed
func.func @collapse_whose_size_would_overflow_stays(%x: tensor<4294967296x4294967296xi1>) -> tensor<?xi1> {
  %d = tensor.cast %x : tensor<4294967296x4294967296xi1> to tensor<?x?xi1>
  %c = tensor.collapse_shape %d [[0, 1]] : tensor<?x?xi1> into tensor<?xi1>
  return %c : tensor<?xi1>
}

// -----

// CHECK-LABEL: func @expand_of_cast(
// CHECK-NEXT:    %expanded = tensor.expand_shape %arg0 {{\[\[}}0, 1]] output_shape [4, 5] : tensor<20xf32> into tensor<4x5xf32>
// CHECK-NEXT:    %cast = tensor.cast %expanded : tensor<4x5xf32> to tensor<?x5xf32>
// CHECK-NEXT:    return %cast
func.func @expand_of_cast(%x: tensor<20xf32>) -> tensor<?x5xf32> {
  %c4 = arith.constant 4 : index
  %d = tensor.cast %x : tensor<20xf32> to tensor<?xf32>
  %e = tensor.expand_shape %d [[0, 1]] output_shape [%c4, 5] : tensor<?xf32> into tensor<?x5xf32>
  return %e : tensor<?x5xf32>
}

// -----

// CHECK-LABEL: func @expand_of_cast_with_a_literal_size(
// CHECK-NEXT:    %expanded = tensor.expand_shape %arg0 {{\[\[}}0, 1]] output_shape [4, 5] : tensor<20xf32, "tiled"> into tensor<4x5xf32, "tiled">
// CHECK-NEXT:    %cast = tensor.cast %expanded : tensor<4x5xf32, "tiled"> to tensor<?x5xf32, "tiled">
// CHECK-NEXT:    return %cast
func.func @expand_of_cast_with_a_literal_size(%x: tensor<20xf32, "tiled">) -> tensor<?x5xf32, "tiled"> {
  %d = tensor.cast %x : tensor<20xf32, "tiled"> to tensor<?xf32, "tiled">
  %e = tensor.expand_shape %d [[0, 1]] output_shape [4, 5] : tensor<?xf32, "tiled"> into tensor<?x5xf32, "tiled">
  return %e : tensor<?x5xf32, "tiled">
}

// -----

// CHECK-LABEL: func @expand_of_cast_with_a_negative_size_stays(
// CHECK-NEXT:    %c-4 = arith.constant -4 : index
// CHECK-NEXT:    %cast = tensor.cast %arg0 : tensor<20xf32> to tensor<?xf32>
// CHECK-NEXT:    %expanded = tensor.expand_shape %cast {{\[\[}}0, 1]] output_shape [%c-4, 5] : tensor<?xf32> into tensor<?x5xf32>
// CHECK-NEXT:    return %expanded
func.func @expand_of_cast_with_a_negative_size_stays(%x: tensor<20xf32>) -> tensor<?x5xf32> {
  %n = arith.constant -4 : index
  %d = tensor.cast %x : tensor<20xf32> to tensor<?xf32>
  %e = tensor.expand_shape %d [[0, 1]] output_shape [%n, 5] : tensor<?xf32> into tensor<?x5xf32>
  return %e : tensor<?x5xf32>
}

// -----

// CHECK-LABEL: func @reshaped_splat_and_elements(
// CHECK-NEXT:    %splat = tensor.splat %arg0 : tensor<6xf32>
// CHECK-NEXT:    %from_elements = tensor.from_elements %arg0, %arg1 : tensor<2x1xf32>
// CHECK-NEXT:    return %splat, %from_elements
func.func @reshaped_splat_and_elements(%a: f32, %b: f32) -> (tensor<6xf32>, tensor<2x1xf32>) {
  %s = tensor.splat %a : tensor<2x3xf32>
  %c = tensor.collapse_shape %s [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %f = tensor.from_elements %a, %b : tensor<2xf32>
  %e = tensor.expand_shape %f [[0, 1]] output_shape [2, 1] : tensor<2xf32> into tensor<2x1xf32>
  return %c, %e : tensor<6xf32>, tensor<2x1xf32>
}

// -----

// CHECK-LABEL: func @dynamic_expansion_of_a_new_tensor_stays(
// CHECK-NEXT:    %splat = tensor.splat %arg0 : tensor<f32>
// CHECK-NEXT:    %from_elements = tensor.from_elements %arg0 : tensor<f32>
// CHECK-NEXT:    %expanded = tensor.expand_shape %splat [] output_shape [%arg1] : tensor<f32> into tensor<?xf32>
// CHECK-NEXT:    %expanded_0 = tensor.expand_shape %from_elements [] output_shape [%arg1] : tensor<f32> into tensor<?xf32>
// CHECK-NEXT:    return %expanded, %expanded_0
func.func @dynamic_expansion_of_a_new_tensor_stays(%a: f32, %n: index) -> (tensor<?xf32>, tensor<?xf32>) {
  %s = tensor.splat %a : tensor<f32>
  %f = tensor.from_elements %a : tensor<f32>
  %es = tensor.expand_shape %s [] output_shape [%n] : tensor<f32> into tensor<?xf32>
  %ef = tensor.expand_shape %f [] output_shape [%n] : tensor<f32> into tensor<?xf32>
  return %es, %ef : tensor<?xf32>, tensor<?xf32>
}

// -----

// CHECK-LABEL: func @reshape_of_reshape(
// CHECK-NEXT:    %reshape = tensor.reshape %arg0(%arg2) : (tensor<*xf32>, tensor<2xi32>) -> tensor<?x?xf32>
// CHECK-NEXT:    return %reshape
func.func @reshape_of_reshape(%x: tensor<*xf32>, %s: tensor<1xi32>, %t: tensor<2xi32>) -> tensor<?x?xf32> {
  %a = tensor.reshape %x(%s) : (tensor<*xf32>, tensor<1xi32>) -> tensor<?xf32>
  %b = tensor.reshape %a(%t) : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  return %b : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: func @reshape_chain_with_conflicting_counts_stays(
// CHECK-NEXT:    %reshape = tensor.reshape %arg0(%arg1) : (tensor<4xf32>, tensor<1xi32>) -> tensor<?xf32>
// CHECK-NEXT:    %reshape_0 = tensor.reshape %reshape(%arg1) : (tensor<?xf32>, tensor<1xi32>) -> tensor<5xf32>
// CHECK-NEXT:    return %reshape_0
func.func @reshape_chain_with_conflicting_counts_stays(%x: tensor<4xf32>, %s: tensor<1xi32>) -> tensor<5xf32> {
  %a = tensor.reshape %x(%s) : (tensor<4xf32>, tensor<1xi32>) -> tensor<?xf32>
  %b = tensor.reshape %a(%s) : (tensor<?xf32>, tensor<1xi32>) -> tensor<5xf32>
  return %b : tensor<5xf32>
}

// -----

// CHECK-LABEL: func @reshape_to_own_sizes(
// CHECK-NEXT:    return %arg0
func.func @reshape_to_own_sizes(%x: tensor<?x5xf32>) -> tensor<?x5xf32> {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %n = tensor.dim %x, %c0 : tensor<?x5xf32>
  %s = tensor.from_elements %n, %c5 : tensor<2xindex>
  %r = tensor.reshape %x(%s) : (tensor<?x5xf32>, tensor<2xindex>) -> tensor<?x5xf32>
  return %r : tensor<?x5xf32>
}

// -----

// CHECK-LABEL: func @reshape_to_swapped_sizes_stays(
// CHECK-NEXT:    %c0 = arith.constant 0 : index
// CHECK-NEXT:    %c1 = arith.constant 1 : index
// CHECK-NEXT:    %dim = tensor.dim %arg0, %c0 : tensor<?x?xf32>
// CHECK-NEXT:    %dim_0 = tensor.dim %arg0, %c1 : tensor<?x?xf32>
// CHECK-NEXT:    %from_elements = tensor.from_elements %dim_0, %dim : tensor<2xindex>
// CHECK-NEXT:    %reshape = tensor.reshape %arg0(%from_elements) : (tensor<?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
// CHECK-NEXT:    return %reshape
func.func @reshape_to_swapped_sizes_stays(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %n = tensor.dim %x, %c1 : tensor<?x?xf32>
  %s = tensor.from_elements %n, %m : tensor<2xindex>
  %r = tensor.reshape %x(%s) : (tensor<?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @merged_size_that_overflows_stays(
//       CHECK:   %[[R:.*]] = tensor.expand_shape
//       CHECK:   tensor.collapse_shape %[[R]]
func.func @merged_size_that_overflows_stays(%x: tensor<?xf32>, %n: index) -> tensor<?x?xf32> {
  %huge = arith.constant 4294967296 : index
  %0 = tensor.expand_shape %x [[0, 1, 2]] output_shape [%huge, %huge, %n] : tensor<?xf32> into tensor<?x?x?xf32>
  %1 = tensor.collapse_shape %0 [[0, 1], [2]] : tensor<?x?x?xf32> into tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @constant_sizes_that_overflow_stay_dynamic(
//       CHECK:   tensor.expand_shape {{.*}} : tensor<?xf32> into tensor<?x?xf32>
func.func @constant_sizes_that_overflow_stay_dynamic(%x: tensor<4xf32>) -> tensor<?x?xf32> {
  %huge = arith.constant 4294967296 : index
  %0 = tensor.cast %x : tensor<4xf32> to tensor<?xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [%huge, %huge] : tensor<?xf32> into tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}
