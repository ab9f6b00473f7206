// RUN: tensoropt %s --rewrite-as-constant | FileCheck %s --check-prefixes=CHECK,PLAIN
// RUN: tensoropt %s --rewrite-as-constant=aggressive | FileCheck %s --check-prefixes=CHECK,BOLD

// CHECK-LABEL: func @generate_of_constant
// CHECK-NEXT:    arith.constant dense<7> : tensor<3xi32>
func.func @generate_of_constant() -> tensor<3xi32> {
  %0 = tensor.generate {
  ^bb0(%i: index):
    %value = arith.constant 7 : i32
    tensor.yield %value : i32
  } : tensor<3xi32>
  return %0 : tensor<3xi32>
}

// CHECK-LABEL: func @generate_of_dynamic_size
// CHECK:         tensor.generate
func.func @generate_of_dynamic_size(%n: index) -> tensor<?xi32> {
  %0 = tensor.generate %n {
  ^bb0(%i: index):
    %value = arith.constant 7 : i32
    tensor.yield %value : i32
  } : tensor<?xi32>
  return %0 : tensor<?xi32>
}

// CHECK-LABEL: func @generate_of_position
// CHECK:         tensor.generate
func.func @generate_of_position() -> tensor<3xi32> {
  %0 = tensor.generate {
  ^bb0(%i: index):
    %value = arith.index_cast %i : index to i32
    tensor.yield %value : i32
  } : tensor<3xi32>
  return %0 : tensor<3xi32>
}

// CHECK-LABEL: func @generate_of_poison
// CHECK:         tensor.generate
func.func @generate_of_poison() -> tensor<3xi32> {
  %0 = tensor.generate {
  ^bb0(%i: index):
    %value = ub.poison : i32
    tensor.yield %value : i32
  } : tensor<3xi32>
  return %0 : tensor<3xi32>
}

// CHECK-LABEL: func @generate_of_vectors
// CHECK:         tensor.generate
func.func @generate_of_vectors() -> tensor<3xvector<2xi32>> {
  %0 = tensor.generate {
  ^bb0(%i: index):
    %value = arith.constant dense<1> : vector<2xi32>
    tensor.yield %value : vector<2xi32>
  } : tensor<3xvector<2xi32>>
  return %0 : tensor<3xvector<2xi32>>
}

// CHECK-LABEL: func @generate_that_stores
// CHECK:         memref.store
func.func @generate_that_stores(%m: memref<i32>) -> tensor<3xi32> {
  %0 = tensor.generate {
  ^bb0(%i: index):
    %value = arith.constant 7 : i32
    memref.store %value, %m[] : memref<i32>
    tensor.yield %value : i32
  } : tensor<3xi32>
  return %0 : tensor<3xi32>
}

// CHECK-LABEL: func @pad_in_each_dim
// CHECK-NEXT:    dense<{{\[\[}}[9, 9, 9], [9, 1, 2]], {{\[}}[9, 9, 9], [9, 3, 4]], {{\[}}[9, 9, 9], [9, 9, 9]]]>
func.func @pad_in_each_dim() -> tensor<3x2x3xi32> {
  %source = arith.constant dense<[[[1, 2]], [[3, 4]]]> : tensor<2x1x2xi32>
  %value = arith.constant 9 : i32
  %0 = tensor.pad %source low[0, 1, 1] high[1, 0, 0] {
  ^bb0(%i: index, %j: index, %k: index):
    tensor.yield %value : i32
  } : tensor<2x1x2xi32> to tensor<3x2x3xi32>
  return %0 : tensor<3x2x3xi32>
}

// CHECK-LABEL: func @pad_of_splat_by_operand
// CHECK-NEXT:    dense<[9, 9, 1, 1, 9]>
// CHECK-NEXT:    tensor.cast
func.func @pad_of_splat_by_operand() -> tensor<?xi32> {
  %source = arith.constant dense<1> : tensor<2xi32>
  %value = arith.constant 9 : i32
  %c2 = arith.constant 2 : index
  %0 = tensor.pad %source low[%c2] high[1] {
  ^bb0(%i: index):
    tensor.yield %value : i32
  } : tensor<2xi32> to tensor<?xi32>
  return %0 : tensor<?xi32>
}

// CHECK-LABEL: func @pad_of_nothing
// CHECK-NEXT:    dense<9> : tensor<2xi32>
func.func @pad_of_nothing() -> tensor<2xi32> {
  %source = arith.constant dense<> : tensor<0xi32>
  %value = arith.constant 9 : i32
  %0 = tensor.pad %source low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %value : i32
  } : tensor<0xi32> to tensor<2xi32>
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: func @pad_with_the_other_zero
// CHECK-NEXT:    dense<[-0.000000e+00, 0.000000e+00]>
func.func @pad_with_the_other_zero() -> tensor<2xf32> {
  %source = arith.constant dense<0.0> : tensor<1xf32>
  %value = arith.constant -0.0 : f32
  %0 = tensor.pad %source low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %value : f32
  } : tensor<1xf32> to tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func @huge_pad_that_is_a_splat
// CHECK-NEXT:    dense<9> : tensor<1000000000002xi32>
func.func @huge_pad_that_is_a_splat() -> tensor<1000000000002xi32> {
  %source = arith.constant dense<9> : tensor<2xi32>
  %value = arith.constant 9 : i32
  %0 = tensor.pad %source low[0] high[1000000000000] {
  ^bb0(%i: index):
    tensor.yield %value : i32
  } : tensor<2xi32> to tensor<1000000000002xi32>
  return %0 : tensor<1000000000002xi32>
}

// CHECK-LABEL: func @huge_pad_stays
// CHECK:         tensor.pad
func.func @huge_pad_stays() -> tensor<1000000000002xi32> {
  %source = arith.constant dense<[1, 2]> : tensor<2xi32>
  %value = arith.constant 9 : i32
  %0 = tensor.pad %source low[0] high[1000000000000] {
  ^bb0(%i: index):
    tensor.yield %value : i32
  } : tensor<2xi32> to tensor<1000000000002xi32>
  return %0 : tensor<1000000000002xi32>
}

// CHECK-LABEL: func @pad_of_shared_constant
// PLAIN:         tensor.pad
// BOLD:          dense<[9, 1, 2]>
func.func @pad_of_shared_constant() -> (tensor<3xi32>, tensor<2xi32>) {
  %source = arith.constant dense<[1, 2]> : tensor<2xi32>
  %value = arith.constant 9 : i32
  %0 = tensor.pad %source low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %value : i32
  } : tensor<2xi32> to tensor<3xi32>
  return %0, %source : tensor<3xi32>, tensor<2xi32>
}

// CHECK-LABEL: func @nofold_pad_stays
// CHECK:         tensor.pad
func.func @nofold_pad_stays() -> tensor<3xi32> {
  %source = arith.constant dense<[1, 2]> : tensor<2xi32>
  %value = arith.constant 9 : i32
  %0 = tensor.pad %source nofold low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %value : i32
  } : tensor<2xi32> to tensor<3xi32>
  return %0 : tensor<3xi32>
}

// CHECK-LABEL: func @pad_by_unknown_amount
// CHECK:         tensor.pad
func.func @pad_by_unknown_amount(%n: index) -> tensor<?xi32> {
  %source = arith.constant dense<[1, 2]> : tensor<2xi32>
  %value = arith.constant 9 : i32
  %0 = tensor.pad %source low[1] high[%n] {
  ^bb0(%i: index):
    tensor.yield %value : i32
  } : tensor<2xi32> to tensor<?xi32>
  return %0 : tensor<?xi32>
}

// CHECK-LABEL: func @pad_with_unknown_value
// CHECK:         tensor.pad
func.func @pad_with_unknown_value(%n: index) -> tensor<3xi32> {
  %source = arith.constant dense<[1, 2]> : tensor<2xi32>
  %value = arith.index_cast %n : index to i32
  %0 = tensor.pad %source low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %value : i32
  } : tensor<2xi32> to tensor<3xi32>
  return %0 : tensor<3xi32>
}

// CHECK-LABEL: func @pad_of_complex_numbers
// CHECK:         tensor.pad
func.func @pad_of_complex_numbers() -> tensor<3xcomplex<f32>> {
  %source = arith.constant dense<(1.0, 2.0)> : tensor<2xcomplex<f32>>
  %value = complex.constant [0.0 : f32, 1.0 : f32] : complex<f32>
  %0 = tensor.pad %source low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %value : complex<f32>
  } : tensor<2xcomplex<f32>> to tensor<3xcomplex<f32>>
  return %0 : tensor<3xcomplex<f32>>
}

// CHECK-LABEL: func @negative_pad_of_constant
// CHECK:         tensor.pad
func.func @negative_pad_of_constant() -> tensor<2xi32> {
  %source = arith.constant dense<[1, 2]> : tensor<2xi32>
  %value = arith.constant 9 : i32
  %0 = tensor.pad %source low[-1] high[1] {
  ^bb0(%i: index):
    tensor.yield %value : i32
  } : tensor<2xi32> to tensor<2xi32>
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: func @constant_amount_contradicts_the_result
// CHECK:         tensor.pad
func.func @constant_amount_contradicts_the_result() -> tensor<5xi32> {
  %source = arith.constant dense<[1, 2]> : tensor<2xi32>
  %value = arith.constant 9 : i32
  %c1 = arith.constant 1 : index
  %0 = tensor.pad %source low[0] high[%c1] {
  ^bb0(%i: index):
    tensor.yield %value : i32
  } : tensor<2xi32> to tensor<5xi32>
  return %0 : tensor<5xi32>
}
