// RUN: tensoropt %s -O | FileCheck %s
// RUN: tensoropt %s -O --explain-missed -o /dev/null 2>&1 | FileCheck %s --check-prefix=MISSED

!v = tensor<2xf32>

// CHECK-LABEL: @transposed_resource
// CHECK-NEXT: arith.constant dense<{{\[\[}}1, 4], [2, 5], [3, 6]]>
// CHECK-NEXT: return
func.func @transposed_resource() -> tensor<3x2xi8> {
  %w = arith.constant dense_resource<counts> : tensor<6xi8>
  %m = tensor.expand_shape %w [[0, 1]] output_shape [2, 3] : tensor<6xi8> into tensor<2x3xi8>
  %et = tensor.empty() : tensor<3x2xi8>
  %t = linalg.transpose ins(%m : tensor<2x3xi8>) outs(%et : tensor<3x2xi8>) permutation = [1, 0]
  return %t : tensor<3x2xi8>
}

// CHECK-LABEL: @arithmetic
// CHECK-NEXT: arith.constant dense<[2.000000e+00, 3.000000e+00]>
// CHECK-NEXT: return
func.func @arithmetic() -> !v {
  %w = arith.constant dense_resource<squares> : !v
  %r = math.sqrt %w : !v
  return %r : !v
}

// CHECK-LABEL: @no_blob
// CHECK:      math.sqrt
func.func @no_blob() -> !v {
  %w = arith.constant dense_resource<stripped> : !v
  %r = math.sqrt %w : !v
  return %r : !v
}

// CHECK-LABEL: @library_function
// CHECK:      math.tanh
// MISSED-DAG: the last bit of `math.tanh` depends on the library
func.func @library_function() -> !v {
  %w = arith.constant dense_resource<squares> : !v
  %r = math.tanh %w : !v
  return %r : !v
}

// CHECK-LABEL: @division_by_zero
// CHECK:      arith.divsi
// MISSED-DAG: its result is no constant
func.func @division_by_zero() -> tensor<6xi8> {
  %w = arith.constant dense_resource<counts> : tensor<6xi8>
  %d = arith.constant dense<[1, 1, 0, 1, 1, 1]> : tensor<6xi8>
  %r = arith.divsi %w, %d : tensor<6xi8>
  return %r : tensor<6xi8>
}

// CHECK-LABEL: @growth
// CHECK:      linalg.generic
// MISSED-DAG: the constants would grow by 8,184 bytes
func.func @growth() -> tensor<1024x2xf32> {
  %w = arith.constant dense_resource<squares> : !v
  %eb = tensor.empty() : tensor<1024x2xf32>
  %b = linalg.broadcast ins(%w : !v) outs(%eb : tensor<1024x2xf32>) dimensions = [0]
  return %b : tensor<1024x2xf32>
}

// CHECK-LABEL: @shared_weight
// CHECK:      linalg.generic
// MISSED-DAG: the file would hold it twice
func.func @shared_weight() -> (tensor<2x2xi16384>, tensor<2x2xi16384>) {
  %w = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi16384>
  %et = tensor.empty() : tensor<2x2xi16384>
  %t = linalg.transpose ins(%w : tensor<2x2xi16384>) outs(%et : tensor<2x2xi16384>) permutation = [1, 0]
  return %w, %t : tensor<2x2xi16384>, tensor<2x2xi16384>
}

{-#
  dialect_resources: { builtin: { counts: "0x01000000010203040506", squares: "0x040000000000804000001041" } }
#-}
