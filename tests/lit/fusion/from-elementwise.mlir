// RUN: tensoropt %s --convert-elementwise-to-linalg | FileCheck %s

// CHECK-LABEL: @init_is_an_operand_or_empty
// CHECK:      linalg.generic {{.*}} ins(%arg0, %arg1 : tensor<?xi32>, tensor<?xi32>) outs(%arg0
// CHECK:      arith.addi %in, %in_0 overflow<nsw> : i32
// CHECK:      %[[EMPTY:.*]] = tensor.empty(%dim) : tensor<?xi1>
// CHECK-NEXT: linalg.generic {{.*}} outs(%[[EMPTY]]
// CHECK:      arith.cmpi slt, %in, %in_0 : i32
func.func @init_is_an_operand_or_empty(%x: tensor<?xi32>, %y: tensor<?xi32>) -> tensor<?xi1> {
  %sum = arith.addi %x, %y overflow<nsw> : tensor<?xi32>
  %less = arith.cmpi slt, %sum, %y : tensor<?xi32>
  return %less : tensor<?xi1>
}

// CHECK-LABEL: @scalar_condition
// CHECK-NEXT: ins(%arg0, %arg1, %arg2 : i1, tensor<2xi32>, tensor<2xi32>)
func.func @scalar_condition(%c: i1, %x: tensor<2xi32>, %y: tensor<2xi32>) -> tensor<2xi32> {
  %r = arith.select %c, %x, %y : tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @folds_against_the_original_producer
// CHECK: return %arg0
func.func @folds_against_the_original_producer(%x: tensor<2xi32>, %y: tensor<2xi32>) -> tensor<2xi32> {
  %sum = arith.addi %x, %y : tensor<2xi32>
  %r = arith.subi %sum, %y : tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @scalars_and_unranked_tensors_stay
// CHECK-NOT: linalg.generic
func.func @scalars_and_unranked_tensors_stay(%v: i32, %x: tensor<*xi32>) -> (i32, tensor<*xi32>) {
  %s = arith.muli %v, %v : i32
  %r = arith.muli %x, %x : tensor<*xi32>
  return %s, %r : i32, tensor<*xi32>
}

// CHECK-LABEL: @choice_of_two_sizes_stays
// CHECK-NEXT: arith.select %arg0, %arg1, %arg2 : tensor<?xf32>
func.func @choice_of_two_sizes_stays(%c: i1, %x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %0 = arith.select %c, %x, %y : tensor<?xf32>
  return %0 : tensor<?xf32>
}
