// RUN: tensoropt %s --linalg-fold-add-into-dest | FileCheck %s

!t = tensor<2x2xi32>
!f = tensor<2x2xf32>
!d = tensor<?x?xi32>
!bits = tensor<2x2xi1>
#lhs = affine_map<(m, n, k) -> (m, k)>
#rhs = affine_map<(m, n, k) -> (k, n)>
#matmul = {indexing_maps = [#lhs, #rhs, affine_map<(m, n, k) -> (m, n)>],
           iterator_types = ["parallel", "parallel", "reduction"]}
#transposing = {indexing_maps = [#lhs, #rhs, affine_map<(m, n, k) -> (n, m)>],
                iterator_types = ["parallel", "parallel", "reduction"]}

// CHECK-LABEL: func @bias_into_matmul
// CHECK:         %[[SUM:.*]] = linalg.matmul {{.*}} outs(%arg1 :
// CHECK-NOT:     linalg.add
// CHECK:         return %[[SUM]]
func.func @bias_into_matmul(%x: !f, %z: !f) -> !f {
  %zero = arith.constant 0.0 : f32
  %zeros = linalg.fill ins(%zero : f32) outs(%x : !f) -> !f
  %product = linalg.matmul ins(%x, %x : !f, !f) outs(%zeros : !f) -> !f
  %sum = linalg.add ins(%product, %z : !f, !f) outs(%x : !f) -> !f
  return %sum : !f
}

// CHECK-LABEL: func @bias_on_the_left_of_a_generic
// CHECK:         %[[SUM:.*]] = linalg.generic {{.*}} outs(%arg1 :
// CHECK-NOT:     linalg.add
// CHECK:         return %[[SUM]]
func.func @bias_on_the_left_of_a_generic(%x: !t, %z: !t) -> !t {
  %zeros = arith.constant dense<0> : !t
  %product = linalg.generic #matmul ins(%x, %x : !t, !t) outs(%zeros : !t) {
  ^bb0(%a: i32, %b: i32, %c: i32):
    %term = arith.muli %a, %b : i32
    %next = arith.addi %term, %c : i32
    linalg.yield %next : i32
  } -> !t
  %sum = linalg.add ins(%z, %product : !t, !t) outs(%x : !t) -> !t
  return %sum : !t
}

// CHECK-LABEL: func @dynamic_matmul_from_copied_zeros
// CHECK:         %[[SUM:.*]] = linalg.matmul {{.*}} outs(%arg1 :
// CHECK-NOT:     linalg.add
// CHECK:         return %[[SUM]]
func.func @dynamic_matmul_from_copied_zeros(%x: !d, %z: !d) -> !d {
  %zero = arith.constant 0 : i32
  %fill = linalg.fill ins(%zero : i32) outs(%x : !d) -> !d
  %zeros = linalg.copy ins(%fill : !d) outs(%x : !d) -> !d
  %product = linalg.matmul ins(%x, %x : !d, !d) outs(%zeros : !d) -> !d
  %sum = linalg.add ins(%product, %z : !d, !d) outs(%x : !d) -> !d
  return %sum : !d
}

// CHECK-LABEL: func @matmul_from_ones
// CHECK:         linalg.add
func.func @matmul_from_ones(%x: !t, %z: !t) -> !t {
  %ones = arith.constant dense<1> : !t
  %product = linalg.matmul ins(%x, %x : !t, !t) outs(%ones : !t) -> !t
  %sum = linalg.add ins(%product, %z : !t, !t) outs(%x : !t) -> !t
  return %sum : !t
}

// CHECK-LABEL: func @matmul_from_an_argument
// CHECK:         linalg.add
func.func @matmul_from_an_argument(%x: !t, %z: !t) -> !t {
  %product = linalg.matmul ins(%x, %x : !t, !t) outs(%z : !t) -> !t
  %sum = linalg.add ins(%product, %z : !t, !t) outs(%x : !t) -> !t
  return %sum : !t
}

// CHECK-LABEL: func @addend_defined_later
// CHECK:         linalg.add
func.func @addend_defined_later(%x: !t, %z: !t) -> !t {
  %zeros = arith.constant dense<0> : !t
  %product = linalg.matmul ins(%x, %x : !t, !t) outs(%zeros : !t) -> !t
  %late = arith.muli %z, %z : !t
  %sum = linalg.add ins(%product, %late : !t, !t) outs(%x : !t) -> !t
  return %sum : !t
}

// CHECK-LABEL: func @product_with_another_use
// CHECK:         linalg.add
func.func @product_with_another_use(%x: !t, %z: !t) -> (!t, !t) {
  %zeros = arith.constant dense<0> : !t
  %product = linalg.matmul ins(%x, %x : !t, !t) outs(%zeros : !t) -> !t
  %sum = linalg.add ins(%product, %z : !t, !t) outs(%x : !t) -> !t
  return %sum, %product : !t, !t
}

// CHECK-LABEL: func @transposed_product
// CHECK:         linalg.add
func.func @transposed_product(%x: !t, %z: !t) -> !t {
  %zeros = arith.constant dense<0> : !t
  %product = linalg.generic #transposing ins(%x, %x : !t, !t) outs(%zeros : !t) {
  ^bb0(%a: i32, %b: i32, %c: i32):
    %term = arith.muli %a, %b : i32
    %next = arith.addi %c, %term : i32
    linalg.yield %next : i32
  } -> !t
  %sum = linalg.add ins(%product, %z : !t, !t) outs(%x : !t) -> !t
  return %sum : !t
}

// CHECK-LABEL: func @accumulator_is_negated
// CHECK:         linalg.add
func.func @accumulator_is_negated(%x: !f, %z: !f) -> !f {
  %zeros = arith.constant dense<0.0> : !f
  %product = linalg.generic #matmul ins(%x, %x : !f, !f) outs(%zeros : !f) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %term = arith.mulf %a, %b : f32
    %negated = arith.negf %c : f32
    %next = arith.addf %negated, %term : f32
    linalg.yield %next : f32
  } -> !f
  %sum = linalg.add ins(%product, %z : !f, !f) outs(%x : !f) -> !f
  return %sum : !f
}

// The add wraps around, and the generic would give poison.
// CHECK-LABEL: func @accumulation_must_not_overflow
// CHECK:         linalg.add
func.func @accumulation_must_not_overflow(%x: !t, %z: !t) -> !t {
  %zeros = arith.constant dense<0> : !t
  %product = linalg.generic #matmul ins(%x, %x : !t, !t) outs(%zeros : !t) {
  ^bb0(%a: i32, %b: i32, %c: i32):
    %term = arith.muli %a, %b : i32
    %next = arith.addi %c, %term overflow<nsw> : i32
    linalg.yield %next : i32
  } -> !t
  %sum = linalg.add ins(%product, %z : !t, !t) outs(%x : !t) -> !t
  return %sum : !t
}

// On i1, linalg.add is an or.
// CHECK-LABEL: func @parity_and_disjunction
// CHECK:         linalg.add
func.func @parity_and_disjunction(%x: !bits, %z: !bits) -> !bits {
  %zeros = arith.constant dense<false> : !bits
  %product = linalg.generic #matmul ins(%x, %x : !bits, !bits) outs(%zeros : !bits) {
  ^bb0(%a: i1, %b: i1, %c: i1):
    %term = arith.muli %a, %b : i1
    %next = arith.addi %c, %term : i1
    linalg.yield %next : i1
  } -> !bits
  %sum = linalg.add ins(%product, %z : !bits, !bits) outs(%x : !bits) -> !bits
  return %sum : !bits
}

// CHECK-LABEL: func @running_sum_is_observed
// CHECK:         linalg.add
func.func @running_sum_is_observed(%x: !t, %z: !t, %m: memref<i32>) -> !t {
  %zeros = arith.constant dense<0> : !t
  %product = linalg.generic #matmul ins(%x, %x : !t, !t) outs(%zeros : !t) {
  ^bb0(%a: i32, %b: i32, %c: i32):
    %term = arith.muli %a, %b : i32
    %next = arith.addi %c, %term : i32
    memref.store %next, %m[] : memref<i32>
    linalg.yield %next : i32
  } -> !t
  %sum = linalg.add ins(%product, %z : !t, !t) outs(%x : !t) -> !t
  return %sum : !t
}

// CHECK-LABEL: func @addend_of_another_type
// CHECK:         linalg.add
func.func @addend_of_another_type(%x: !t, %z: !d) -> !t {
  %zeros = arith.constant dense<0> : !t
  %product = linalg.matmul ins(%x, %x : !t, !t) outs(%zeros : !t) -> !t
  %sum = linalg.add ins(%product, %z : !t, !d) outs(%x : !t) -> !t
  return %sum : !t
}

// CHECK-LABEL: func @guarded_add_of_dynamic_size
// CHECK:         linalg.add
func.func @guarded_add_of_dynamic_size(%x: !d, %z: !d, %fits: i1) -> !d {
  %zero = arith.constant 0 : i32
  %zeros = linalg.fill ins(%zero : i32) outs(%x : !d) -> !d
  %product = linalg.matmul ins(%x, %x : !d, !d) outs(%zeros : !d) -> !d
  %0 = scf.if %fits -> !d {
    %sum = linalg.add ins(%product, %z : !d, !d) outs(%x : !d) -> !d
    scf.yield %sum : !d
  } else {
    scf.yield %x : !d
  }
  return %0 : !d
}
