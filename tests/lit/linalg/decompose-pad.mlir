// RUN: tensoropt %s --test-linalg-transform-patterns=test-decompose-pad-tensor --mlir-print-local-scope | FileCheck %s
// RUN: tensoropt %s --test-linalg-transform-patterns=test-decompose-pad-tensor --explain-missed 2>&1 | FileCheck %s --check-prefix=MISSED

// CHECK-LABEL: @one_value
// CHECK: %[[LOW:.*]] = arith.addi %dim, %arg2
// CHECK-NEXT: %[[SIZE:.*]] = arith.addi %[[LOW]], %c2
// CHECK-NEXT: tensor.empty(%[[SIZE]])
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%arg1 : i32)
// CHECK: tensor.insert_slice %arg0 into %[[FILL]][%arg2]
func.func @one_value(%x: tensor<?xi32>, %v: i32, %n: index) -> tensor<?xi32> {
  %p = tensor.pad %x low[%n] high[2] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<?xi32> to tensor<?xi32>
  return %p : tensor<?xi32>
}

// CHECK-LABEL: @padding_varies
// CHECK-NEXT: tensor.generate
// CHECK: tensor.insert_slice %arg0 into %generated[1] [2] [1]
func.func @padding_varies(%x: tensor<2xindex>) -> tensor<4xindex> {
  %p = tensor.pad %x low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<2xindex> to tensor<4xindex>
  return %p : tensor<4xindex>
}

// It divides by the position, which is 0 only within the source.
// CHECK-LABEL: @padding_undefined_within_source
// CHECK-NEXT: tensor.pad
// MISSED: decompose_pad did not fire: at the places of the source, the op on line {{[0-9]+}} may be undefined
func.func @padding_undefined_within_source(%x: tensor<2xindex>, %v: index) -> tensor<4xindex> {
  %p = tensor.pad %x low[0] high[2] {
  ^bb0(%i: index):
    %q = arith.divui %v, %i : index
    tensor.yield %q : index
  } : tensor<2xindex> to tensor<4xindex>
  return %p : tensor<4xindex>
}

// CHECK-LABEL: @negative_amount
// CHECK-NEXT: tensor.pad
// MISSED: decompose_pad did not fire: an amount is negative
func.func @negative_amount(%x: tensor<2xi32>, %v: i32) -> tensor<2xi32> {
  %p = tensor.pad %x low[-1] high[1] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<2xi32> to tensor<2xi32>
  return %p : tensor<2xi32>
}
