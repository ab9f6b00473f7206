// RUN: tensoropt %s --split-input-file --mlir-print-local-scope --canonicalize | FileCheck %s

// CHECK-LABEL: func @same_type(
// CHECK-NEXT:    return %arg0
func.func @same_type(%v: vector<4xi32>) -> vector<4xi32> {
  %0 = vector.broadcast %v : vector<4xi32> to vector<4xi32>
  %r = vector.shape_cast %0 : vector<4xi32> to vector<4xi32>
  return %r : vector<4xi32>
}

// -----

// CHECK-LABEL: func @poison(
// CHECK-NEXT:    %0 = ub.poison : vector<2x4xi32>
// CHECK-NEXT:    return %0
func.func @poison() -> vector<2x4xi32> {
  %p = ub.poison : vector<4xi32>
  %r = vector.broadcast %p : vector<4xi32> to vector<2x4xi32>
  return %r : vector<2x4xi32>
}

// -----

// CHECK-LABEL: func @reshaped_constant(
// CHECK-NEXT:    %cst = arith.constant dense<{{\[}}[1], [2]]> : vector<2x1xi32>
// CHECK-NEXT:    return %cst
func.func @reshaped_constant() -> vector<2x1xi32> {
  %k = arith.constant dense<[1, 2]> : vector<2xi32>
  %r = vector.shape_cast %k : vector<2xi32> to vector<2x1xi32>
  return %r : vector<2x1xi32>
}

// -----

// CHECK-LABEL: func @broadcast_of_shape_cast(
// CHECK-NEXT:    %0 = vector.broadcast %arg0 : vector<4xi32> to vector<3x4xi32>
// CHECK-NEXT:    return %0
func.func @broadcast_of_shape_cast(%v: vector<4xi32>) -> vector<3x4xi32> {
  %0 = vector.shape_cast %v : vector<4xi32> to vector<1x4xi32>
  %r = vector.broadcast %0 : vector<1x4xi32> to vector<3x4xi32>
  return %r : vector<3x4xi32>
}

// -----

// CHECK-LABEL: func @broadcast_of_column(
// CHECK:         vector.shape_cast %arg0 :
// CHECK:         vector.broadcast %0 :
func.func @broadcast_of_column(%v: vector<4xi32>) -> vector<4x4xi32> {
  %0 = vector.shape_cast %v : vector<4xi32> to vector<4x1xi32>
  %r = vector.broadcast %0 : vector<4x1xi32> to vector<4x4xi32>
  return %r : vector<4x4xi32>
}

// -----

// CHECK-LABEL: func @two_broadcasts(
// CHECK-NEXT:    %0 = vector.broadcast %arg0 : i32 to vector<3x4xi32>
// CHECK-NEXT:    return %0
func.func @two_broadcasts(%s: i32) -> vector<3x4xi32> {
  %0 = vector.broadcast %s : i32 to vector<4xi32>
  %r = vector.broadcast %0 : vector<4xi32> to vector<3x4xi32>
  return %r : vector<3x4xi32>
}

// -----

// CHECK-LABEL: func @shape_cast_of_transpose(
// CHECK-NEXT:    %0 = vector.shape_cast %arg0 : vector<1x4xi32> to vector<2x2xi32>
// CHECK-NEXT:    return %0
func.func @shape_cast_of_transpose(%v: vector<1x4xi32>) -> vector<2x2xi32> {
  %0 = vector.transpose %v, [1, 0] : vector<1x4xi32> to vector<4x1xi32>
  %r = vector.shape_cast %0 : vector<4x1xi32> to vector<2x2xi32>
  return %r : vector<2x2xi32>
}

// -----

// CHECK-LABEL: func @undone_broadcast(
// CHECK-NEXT:    return %arg0
func.func @undone_broadcast(%v: vector<4xi32>) -> vector<4xi32> {
  %0 = vector.broadcast %v : vector<4xi32> to vector<1x4xi32>
  %r = vector.shape_cast %0 : vector<1x4xi32> to vector<4xi32>
  return %r : vector<4xi32>
}

// -----

// CHECK-LABEL: func @shape_cast_of_mask(
// CHECK-NEXT:    %0 = vector.create_mask %arg0 : vector<4xi1>
// CHECK-NEXT:    return %0
func.func @shape_cast_of_mask(%n: index) -> vector<4xi1> {
  %c1 = arith.constant 1 : index
  %0 = vector.create_mask %n, %c1 : vector<4x1xi1>
  %r = vector.shape_cast %0 : vector<4x1xi1> to vector<4xi1>
  return %r : vector<4xi1>
}

// -----

// CHECK-LABEL: func @dropped_dim_may_be_false(
// CHECK:         vector.create_mask %arg0, %arg0 :
// CHECK:         vector.shape_cast %0 :
func.func @dropped_dim_may_be_false(%n: index) -> vector<4xi1> {
  %0 = vector.create_mask %n, %n : vector<4x1xi1>
  %r = vector.shape_cast %0 : vector<4x1xi1> to vector<4xi1>
  return %r : vector<4xi1>
}

// -----

// CHECK-LABEL: func @shape_cast_of_broadcast(
// CHECK-NEXT:    %0 = vector.broadcast %arg0 : vector<2xi32> to vector<2x3x2xi32>
// CHECK-NEXT:    return %0
func.func @shape_cast_of_broadcast(%v: vector<2xi32>) -> vector<2x3x2xi32> {
  %0 = vector.broadcast %v : vector<2xi32> to vector<6x2xi32>
  %r = vector.shape_cast %0 : vector<6x2xi32> to vector<2x3x2xi32>
  return %r : vector<2x3x2xi32>
}

// -----

// CHECK-LABEL: func @shape_cast_of_stretched_column(
// CHECK:         vector.broadcast %arg0 :
// CHECK:         vector.shape_cast %0 :
func.func @shape_cast_of_stretched_column(%v: vector<2x1xi32>) -> vector<2x2x2xi32> {
  %0 = vector.broadcast %v : vector<2x1xi32> to vector<2x4xi32>
  %r = vector.shape_cast %0 : vector<2x4xi32> to vector<2x2x2xi32>
  return %r : vector<2x2x2xi32>
}

// -----

// CHECK-LABEL: func @two_bitcasts(
// CHECK-NEXT:    %0 = vector.bitcast %arg0 : vector<2xi32> to vector<1xi64>
// CHECK-NEXT:    return %0
func.func @two_bitcasts(%v: vector<2xi32>) -> vector<1xi64> {
  %0 = vector.bitcast %v : vector<2xi32> to vector<8xi8>
  %r = vector.bitcast %0 : vector<8xi8> to vector<1xi64>
  return %r : vector<1xi64>
}

// -----

// CHECK-LABEL: func @bitcast_of_splat(
// CHECK-NEXT:    %cst = arith.constant dense<16843009> : vector<1xi32>
// CHECK-NEXT:    return %cst
func.func @bitcast_of_splat() -> vector<1xi32> {
  %k = arith.constant dense<1> : vector<4xi8>
  %r = vector.bitcast %k : vector<4xi8> to vector<1xi32>
  return %r : vector<1xi32>
}

// -----

// CHECK-LABEL: func @narrowing_bitcast_of_splat(
// CHECK:         vector.bitcast %cst :
func.func @narrowing_bitcast_of_splat() -> vector<4xi8> {
  %k = arith.constant dense<1> : vector<1xi32>
  %r = vector.bitcast %k : vector<1xi32> to vector<4xi8>
  return %r : vector<4xi8>
}

// -----

// CHECK-LABEL: func @exchanged_unit_dims(
// CHECK-NEXT:    return %arg0
func.func @exchanged_unit_dims(%v: vector<1x4x1xi32>) -> vector<1x4x1xi32> {
  %r = vector.transpose %v, [2, 1, 0] : vector<1x4x1xi32> to vector<1x4x1xi32>
  return %r : vector<1x4x1xi32>
}

// -----

// CHECK-LABEL: func @transposed_mask(
// CHECK-NEXT:    %0 = vector.create_mask %arg1, %arg0 : vector<4x2xi1>
// CHECK-NEXT:    return %0
func.func @transposed_mask(%m: index, %n: index) -> vector<4x2xi1> {
  %0 = vector.create_mask %m, %n : vector<2x4xi1>
  %r = vector.transpose %0, [1, 0] : vector<2x4xi1> to vector<4x2xi1>
  return %r : vector<4x2xi1>
}

// -----

// CHECK-LABEL: func @transpose_of_shape_cast(
// CHECK-NEXT:    %0 = vector.shape_cast %arg0 : vector<2x2xi32> to vector<4x1xi32>
// CHECK-NEXT:    return %0
func.func @transpose_of_shape_cast(%v: vector<2x2xi32>) -> vector<4x1xi32> {
  %0 = vector.shape_cast %v : vector<2x2xi32> to vector<1x4xi32>
  %r = vector.transpose %0, [1, 0] : vector<1x4xi32> to vector<4x1xi32>
  return %r : vector<4x1xi32>
}

// -----

// CHECK-LABEL: func @two_transposes(
// CHECK-NEXT:    %0 = vector.transpose %arg0, [1, 2, 0] : vector<2x3x4xi32> to vector<3x4x2xi32>
// CHECK-NEXT:    return %0
func.func @two_transposes(%v: vector<2x3x4xi32>) -> vector<3x4x2xi32> {
  %0 = vector.transpose %v, [1, 0, 2] : vector<2x3x4xi32> to vector<3x2x4xi32>
  %r = vector.transpose %0, [0, 2, 1] : vector<3x2x4xi32> to vector<3x4x2xi32>
  return %r : vector<3x4x2xi32>
}

// -----

// CHECK-LABEL: func @transposed_elements(
// CHECK-NEXT:    %0 = vector.from_elements %arg0, %arg1, %arg0, %arg1 : vector<2x2xi32>
// CHECK-NEXT:    return %0
func.func @transposed_elements(%a: i32, %b: i32) -> vector<2x2xi32> {
  %0 = vector.from_elements %a, %a, %b, %b : vector<2x2xi32>
  %r = vector.transpose %0, [1, 0] : vector<2x2xi32> to vector<2x2xi32>
  return %r : vector<2x2xi32>
}

// -----

// CHECK-LABEL: func @transpose_of_repeats(
// CHECK-NEXT:    %0 = vector.broadcast %arg0 : vector<4xi32> to vector<3x2x4xi32>
// CHECK-NEXT:    return %0
func.func @transpose_of_repeats(%v: vector<4xi32>) -> vector<3x2x4xi32> {
  %0 = vector.broadcast %v : vector<4xi32> to vector<2x3x4xi32>
  %r = vector.transpose %0, [1, 0, 2] : vector<2x3x4xi32> to vector<3x2x4xi32>
  return %r : vector<3x2x4xi32>
}

// -----

// CHECK-LABEL: func @transpose_of_source_dim(
// CHECK:         vector.broadcast %arg0 :
// CHECK:         vector.transpose %0, [1, 0] :
func.func @transpose_of_source_dim(%v: vector<4xi32>) -> vector<4x4xi32> {
  %0 = vector.broadcast %v : vector<4xi32> to vector<4x4xi32>
  %r = vector.transpose %0, [1, 0] : vector<4x4xi32> to vector<4x4xi32>
  return %r : vector<4x4xi32>
}
