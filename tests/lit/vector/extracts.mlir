// RUN: tensoropt %s --split-input-file --mlir-print-local-scope --canonicalize | FileCheck %s

// CHECK-LABEL: func @of_poison(
// CHECK-NEXT:    %0 = ub.poison : i32
// CHECK-NEXT:    return %0
func.func @of_poison() -> i32 {
  %p = ub.poison : vector<4xi32>
  %r = vector.extract %p[1] : i32 from vector<4xi32>
  return %r : i32
}

// -----

// CHECK-LABEL: func @poison_index(
// CHECK-NEXT:    %0 = ub.poison : i32
// CHECK-NEXT:    return %0
func.func @poison_index(%v: vector<4xi32>) -> i32 {
  %r = vector.extract %v[-1] : i32 from vector<4xi32>
  return %r : i32
}

// -----

// CHECK-LABEL: func @constant_index(
// CHECK-NEXT:    %0 = vector.extract %arg0[1, 3] : i32 from vector<2x4xi32>
// CHECK-NEXT:    return %0
func.func @constant_index(%v: vector<2x4xi32>) -> i32 {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = vector.extract %v[%c1, %c3] : i32 from vector<2x4xi32>
  return %r : i32
}

// -----

// CHECK-LABEL: func @index_out_of_bounds(
// CHECK:         vector.extract %arg0[%c3] :
func.func @index_out_of_bounds(%v: vector<2xi32>) -> i32 {
  %c3 = arith.constant 3 : index
  %r = vector.extract %v[%c3] : i32 from vector<2xi32>
  return %r : i32
}

// -----

// CHECK-LABEL: func @row_of_constant(
// CHECK-NEXT:    %cst = arith.constant dense<[3, 4]> : vector<2xi32>
// CHECK-NEXT:    return %cst
func.func @row_of_constant() -> vector<2xi32> {
  %k = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi32>
  %r = vector.extract %k[1] : vector<2xi32> from vector<2x2xi32>
  return %r : vector<2xi32>
}

// -----

// CHECK-LABEL: func @dynamic_index_into_constant(
// CHECK:         vector.extract %cst[%arg0] :
func.func @dynamic_index_into_constant(%i: index) -> i32 {
  %k = arith.constant dense<[1, 2]> : vector<2xi32>
  %r = vector.extract %k[%i] : i32 from vector<2xi32>
  return %r : i32
}

// -----

// CHECK-LABEL: func @whole_vector(
// CHECK-NEXT:    return %arg0
func.func @whole_vector(%v: vector<4xi32>) -> vector<4xi32> {
  %r = vector.extract %v[] : vector<4xi32> from vector<4xi32>
  return %r : vector<4xi32>
}

// -----

// CHECK-LABEL: func @of_extract(
// CHECK-NEXT:    %0 = vector.extract %arg0[1, 2] : i32 from vector<2x4xi32>
// CHECK-NEXT:    return %0
func.func @of_extract(%v: vector<2x4xi32>) -> i32 {
  %0 = vector.extract %v[1] : vector<4xi32> from vector<2x4xi32>
  %r = vector.extract %0[2] : i32 from vector<4xi32>
  return %r : i32
}

// -----

// CHECK-LABEL: func @of_dynamic_extract(
// CHECK:         vector.extract %arg0[%arg1] :
// CHECK:         vector.extract %0[2] :
func.func @of_dynamic_extract(%v: vector<2x4xi32>, %i: index) -> i32 {
  %0 = vector.extract %v[%i] : vector<4xi32> from vector<2x4xi32>
  %r = vector.extract %0[2] : i32 from vector<4xi32>
  return %r : i32
}

// -----

// CHECK-LABEL: func @through_inserts_and_a_transpose(
// CHECK-NEXT:    %0 = vector.extract %arg1[1] : i32 from vector<2xi32>
// CHECK-NEXT:    return %0
func.func @through_inserts_and_a_transpose(%v: vector<2x2xi32>, %a: vector<2xi32>, %s: i32) -> i32 {
  %0 = vector.insert %a, %v[0] : vector<2xi32> into vector<2x2xi32>
  %1 = vector.transpose %0, [1, 0] : vector<2x2xi32> to vector<2x2xi32>
  %2 = vector.insert %s, %1[0, 0] : i32 into vector<2x2xi32>
  %r = vector.extract %2[1, 0] : i32 from vector<2x2xi32>
  return %r : i32
}

// -----

// CHECK-LABEL: func @row_that_an_insert_changes(
// CHECK:         vector.insert %arg1, %arg0 [0, 1] :
// CHECK:         vector.extract %0[0] :
func.func @row_that_an_insert_changes(%v: vector<2x2xi32>, %s: i32) -> vector<2xi32> {
  %0 = vector.insert %s, %v[0, 1] : i32 into vector<2x2xi32>
  %r = vector.extract %0[0] : vector<2xi32> from vector<2x2xi32>
  return %r : vector<2xi32>
}

// -----

// CHECK-LABEL: func @column(
// CHECK:         vector.transpose %arg0, [1, 0] :
// CHECK:         vector.extract %0[0] :
func.func @column(%v: vector<2x2xi32>) -> vector<2xi32> {
  %0 = vector.transpose %v, [1, 0] : vector<2x2xi32> to vector<2x2xi32>
  %r = vector.extract %0[0] : vector<2xi32> from vector<2x2xi32>
  return %r : vector<2xi32>
}

// -----

// CHECK-LABEL: func @from_broadcast_source(
// CHECK-NEXT:    %0 = vector.extract %arg0[0, %arg1] : i32 from vector<1x4xi32>
// CHECK-NEXT:    return %0
func.func @from_broadcast_source(%v: vector<1x4xi32>, %i: index) -> i32 {
  %0 = vector.broadcast %v : vector<1x4xi32> to vector<2x3x4xi32>
  %r = vector.extract %0[1, 2, %i] : i32 from vector<2x3x4xi32>
  return %r : i32
}

// -----

// CHECK-LABEL: func @stretched_row_of_broadcast(
// CHECK-NEXT:    %0 = vector.broadcast %arg0 : vector<1xi32> to vector<4xi32>
// CHECK-NEXT:    return %0
func.func @stretched_row_of_broadcast(%v: vector<1xi32>) -> vector<4xi32> {
  %0 = vector.broadcast %v : vector<1xi32> to vector<2x4xi32>
  %r = vector.extract %0[1] : vector<4xi32> from vector<2x4xi32>
  return %r : vector<4xi32>
}

// -----

// CHECK-LABEL: func @of_shuffle(
// CHECK-NEXT:    %0 = vector.extract %arg1[1] : i32 from vector<2xi32>
// CHECK-NEXT:    return %0
func.func @of_shuffle(%a: vector<2xi32>, %b: vector<2xi32>) -> i32 {
  %0 = vector.shuffle %a, %b [3, 0] : vector<2xi32>, vector<2xi32>
  %r = vector.extract %0[0] : i32 from vector<2xi32>
  return %r : i32
}

// -----

// CHECK-LABEL: func @from_shape_cast_source(
// CHECK-NEXT:    %0 = vector.extract %arg0[1, 1] : i32 from vector<2x3xi32>
// CHECK-NEXT:    return %0
func.func @from_shape_cast_source(%v: vector<2x3xi32>) -> i32 {
  %0 = vector.shape_cast %v : vector<2x3xi32> to vector<6xi32>
  %r = vector.extract %0[4] : i32 from vector<6xi32>
  return %r : i32
}

// -----

// CHECK-LABEL: func @from_scalable_rows(
// CHECK:         vector.shape_cast %arg0 :
// CHECK:         vector.extract %0[2] :
func.func @from_scalable_rows(%v: vector<2x[2]xi32>) -> i32 {
  %0 = vector.shape_cast %v : vector<2x[2]xi32> to vector<[4]xi32>
  %r = vector.extract %0[2] : i32 from vector<[4]xi32>
  return %r : i32
}

// -----

// CHECK-LABEL: func @all_of_shape_cast(
// CHECK-NEXT:    %0 = vector.shape_cast %arg0 : vector<6xi32> to vector<2x3xi32>
// CHECK-NEXT:    return %0
func.func @all_of_shape_cast(%v: vector<6xi32>) -> vector<2x3xi32> {
  %0 = vector.shape_cast %v : vector<6xi32> to vector<1x2x3xi32>
  %r = vector.extract %0[0] : vector<2x3xi32> from vector<1x2x3xi32>
  return %r : vector<2x3xi32>
}

// -----

// CHECK-LABEL: func @of_strided_slice(
// CHECK-NEXT:    %0 = vector.extract %arg0[2] : i32 from vector<4xi32>
// CHECK-NEXT:    return %0
func.func @of_strided_slice(%v: vector<4xi32>) -> i32 {
  %0 = vector.extract_strided_slice %v {offsets = [1], sizes = [2], strides = [1]} : vector<4xi32> to vector<2xi32>
  %r = vector.extract %0[1] : i32 from vector<2xi32>
  return %r : i32
}

// -----

// CHECK-LABEL: func @through_strided_inserts(
// CHECK-NEXT:    %0 = vector.extract %arg1[1] : i32 from vector<2xi32>
// CHECK-NEXT:    return %0
func.func @through_strided_inserts(%v: vector<4xi32>, %a: vector<2xi32>, %b: vector<1xi32>) -> i32 {
  %0 = vector.insert_strided_slice %a, %v {offsets = [1], strides = [1]} : vector<2xi32> into vector<4xi32>
  %1 = vector.insert_strided_slice %b, %0 {offsets = [3], strides = [1]} : vector<1xi32> into vector<4xi32>
  %r = vector.extract %1[2] : i32 from vector<4xi32>
  return %r : i32
}

// -----

// CHECK-LABEL: func @scalar_of_elements(
// CHECK-NEXT:    return %arg1
func.func @scalar_of_elements(%a: i32, %b: i32) -> i32 {
  %0 = vector.from_elements %a, %b : vector<2xi32>
  %r = vector.extract %0[1] : i32 from vector<2xi32>
  return %r : i32
}

// -----

// CHECK-LABEL: func @row_of_elements(
// CHECK-NEXT:    %0 = vector.from_elements %arg1, %arg0 : vector<2xi32>
// CHECK-NEXT:    return %0
func.func @row_of_elements(%a: i32, %b: i32) -> vector<2xi32> {
  %0 = vector.from_elements %a, %a, %b, %a : vector<2x2xi32>
  %r = vector.extract %0[1] : vector<2xi32> from vector<2x2xi32>
  return %r : vector<2xi32>
}

// -----

// CHECK-LABEL: func @row_of_mask(
// CHECK-NEXT:    %0 = vector.create_mask %arg0 : vector<4xi1>
// CHECK-NEXT:    return %0
func.func @row_of_mask(%n: index) -> vector<4xi1> {
  %c2 = arith.constant 2 : index
  %0 = vector.create_mask %c2, %n : vector<3x4xi1>
  %r = vector.extract %0[1] : vector<4xi1> from vector<3x4xi1>
  return %r : vector<4xi1>
}

// -----

// CHECK-LABEL: func @row_past_mask(
// CHECK-NEXT:    %cst = arith.constant dense<false> : vector<4xi1>
// CHECK-NEXT:    return %cst
func.func @row_past_mask(%n: index) -> vector<4xi1> {
  %c2 = arith.constant 2 : index
  %0 = vector.create_mask %c2, %n : vector<3x4xi1>
  %r = vector.extract %0[2] : vector<4xi1> from vector<3x4xi1>
  return %r : vector<4xi1>
}

// -----

// CHECK-LABEL: func @any_row_of_mask(
// CHECK:         vector.create_mask %c2, %arg0 :
// CHECK:         vector.extract %0[%arg1] :
func.func @any_row_of_mask(%n: index, %i: index) -> vector<4xi1> {
  %c2 = arith.constant 2 : index
  %0 = vector.create_mask %c2, %n : vector<3x4xi1>
  %r = vector.extract %0[%i] : vector<4xi1> from vector<3x4xi1>
  return %r : vector<4xi1>
}
