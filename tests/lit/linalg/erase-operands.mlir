// RUN: tensoropt %s --test-linalg-transform-patterns=test-erase-unnecessary-inputs | FileCheck %s
// RUN: tensoropt %s --test-linalg-transform-patterns=test-erase-unused-operands-and-results | FileCheck %s --check-prefix=UNUSED

#id = affine_map<(i) -> (i)>
#row = affine_map<(i, j) -> (i)>

// CHECK-LABEL: @input_is_the_init
// CHECK-NEXT: %0:2 = linalg.generic {{.*}}]} outs(%arg0, %arg1 :
// CHECK: arith.muli %out, %out
// UNUSED-LABEL: @input_is_the_init
// UNUSED-NEXT: %0 = linalg.generic {{.*}} ins(%arg0 : tensor<4xi32>) outs(%arg0 :
func.func @input_is_the_init(%x: tensor<4xi32>, %y: tensor<4xi32>) -> tensor<4xi32> {
  %g:2 = linalg.generic {indexing_maps = [#id, #id, #id, #id], iterator_types = ["parallel"]}
      ins(%x, %y : tensor<4xi32>, tensor<4xi32>) outs(%x, %y : tensor<4xi32>, tensor<4xi32>) {
  ^bb0(%a: i32, %b: i32, %o: i32, %q: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s, %s : i32, i32
  } -> (tensor<4xi32>, tensor<4xi32>)
  return %g#0 : tensor<4xi32>
}

// The second loop is no reduction by name, but from its second turn on the output differs from the input.
// CHECK-LABEL: @accumulator_is_not_the_input
// CHECK: arith.addi %in, %out
func.func @accumulator_is_not_the_input(%x: tensor<4xi32>, %columns: tensor<3xi32>) -> tensor<4xi32> {
  %g = linalg.generic {indexing_maps = [#row, affine_map<(i, j) -> (j)>, #row], iterator_types = ["parallel", "parallel"]}
      ins(%x, %columns : tensor<4xi32>, tensor<3xi32>) outs(%x : tensor<4xi32>) {
  ^bb0(%a: i32, %b: i32, %o: i32):
    %s = arith.addi %a, %o : i32
    linalg.yield %s : i32
  } -> tensor<4xi32>
  return %g : tensor<4xi32>
}
