// RUN: tensoropt %s --linalg-block-pack-matmul=block-factors=2,3,4 --mlir-print-local-scope | FileCheck %s
// RUN: tensoropt %s --linalg-block-pack-matmul=block-factors=2,3,4 --explain-missed 2>&1 | FileCheck %s --check-prefix=MISSED
// RUN: tensoropt %s --linalg-block-pack-matmul="block-factors=2,3,4 mnk-order=2,1,0 lhs-transpose-outer-blocks rhs-transpose-inner-blocks=false allow-padding=false" | FileCheck %s --check-prefix=ORDER
// RUN: tensoropt %s --linalg-block-pack-matmul="block-factors=2,3,4 mnk-padded-multiples=0,4,3" --mlir-print-local-scope | FileCheck %s --check-prefix=MULTIPLE

#lhs = affine_map<(m, n, k) -> (m, k)>
#rhs = affine_map<(m, n, k) -> (k, n)>
#out = affine_map<(m, n, k) -> (m, n)>

// CHECK-LABEL: @full_blocks
// CHECK: linalg.pack %arg0 outer_dims_perm = [0, 1] inner_dims_pos = [0, 1] inner_tiles = [2, 4]
// CHECK: linalg.pack %arg1 outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [3, 4]
// CHECK: linalg.pack %arg2 inner_dims_pos = [0, 1] inner_tiles = [2, 3]
// CHECK-NEXT: (d0, d2, d3, d5)>, {{.*}}(d1, d2, d4, d5)>, {{.*}}(d0, d1, d3, d4)>]
// CHECK: linalg.unpack %{{.*}} inner_dims_pos = [0, 1] inner_tiles = [2, 3] into %arg2
// ORDER-LABEL: @full_blocks
// ORDER: linalg.pack %arg0 outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [2, 4]
// ORDER: linalg.pack %arg1 outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, 3]
// ORDER: iterator_types = ["reduction", "parallel", "parallel", "reduction", "parallel", "parallel"]
// MULTIPLE-LABEL: @full_blocks
// MULTIPLE: tensor<8x6xf32> -> tensor<1x1x8x9xf32>
func.func @full_blocks(%a: tensor<4x8xf32>, %b: tensor<8x6xf32>, %c: tensor<4x6xf32>) -> tensor<4x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<4x8xf32>, tensor<8x6xf32>) outs(%c : tensor<4x6xf32>) -> tensor<4x6xf32>
  return %r : tensor<4x6xf32>
}

// CHECK-LABEL: @partial_batched_blocks
// CHECK: linalg.pack %arg0 padding_value(%c0_i8 : i8) outer_dims_perm = [0, 1, 2] inner_dims_pos = [1, 2]
// CHECK: linalg.pack %arg2 padding_value(%c0_i32 : i32) inner_dims_pos = [1, 2]
// ORDER-LABEL: @partial_batched_blocks
// ORDER-NEXT: linalg.batch_matmul
// MULTIPLE-LABEL: @partial_batched_blocks
// MULTIPLE: affine.max affine_map<()[s0] -> ((s0 ceildiv 3) * 3, 3)>
func.func @partial_batched_blocks(%a: tensor<2x3x?xi8>, %b: tensor<2x?x3xi8>, %c: tensor<2x3x3xi32>) -> tensor<2x3x3xi32> {
  %r = linalg.batch_matmul ins(%a, %b : tensor<2x3x?xi8>, tensor<2x?x3xi8>) outs(%c : tensor<2x3x3xi32>) -> tensor<2x3x3xi32>
  return %r : tensor<2x3x3xi32>
}

// A sum that starts from +0 is never -0. One that starts from %c may be, and adding +0 would change that.
// CHECK-LABEL: @sum_may_be_negative_zero
// CHECK-DAG: %[[ZERO:.*]] = arith.constant 0.0
// CHECK-DAG: %[[NEGATIVE:.*]] = arith.constant -0.0
// CHECK: linalg.pack %arg1 padding_value(%[[ZERO]] : f32)
// CHECK: linalg.pack %arg1 padding_value(%[[NEGATIVE]] : f32)
func.func @sum_may_be_negative_zero(%a: tensor<2x1xf32>, %b: tensor<1x3xf32>, %c: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>) {
  %zero = arith.constant 0.0 : f32
  %zeros = linalg.fill ins(%zero : f32) outs(%c : tensor<2x3xf32>) -> tensor<2x3xf32>
  %r = linalg.matmul ins(%a, %b : tensor<2x1xf32>, tensor<1x3xf32>) outs(%zeros : tensor<2x3xf32>) -> tensor<2x3xf32>
  %s = linalg.matmul ins(%a, %b : tensor<2x1xf32>, tensor<1x3xf32>) outs(%c : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r, %s : tensor<2x3xf32>, tensor<2x3xf32>
}

// No product of unsigned integers is -0.
// CHECK-LABEL: @no_padding_keeps_negative_zero
// CHECK-NEXT: linalg.matmul
func.func @no_padding_keeps_negative_zero(%a: tensor<2x1xi8>, %b: tensor<1x3xi8>, %c: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %b : tensor<2x1xi8>, tensor<1x3xi8>) outs(%c : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// A sum from +0 does not become -0 on its way round a loop.
// CHECK-LABEL: @carried_sum
// CHECK-NOT: -0.0
// CHECK: linalg.unpack
func.func @carried_sum(%a: tensor<2x1xf32>, %b: tensor<1x3xf32>, %from: index, %step: index) -> tensor<4x3xf32> {
  %zeros = arith.constant dense<0.0> : tensor<4x3xf32>
  %to = arith.constant 3 : index
  %r = scf.for %i = %from to %to step %step iter_args(%sums = %zeros) -> tensor<4x3xf32> {
    %c = tensor.extract_slice %sums[%i, 0] [2, 3] [1, 1] : tensor<4x3xf32> to tensor<2x3xf32>
    %s = linalg.matmul ins(%a, %b : tensor<2x1xf32>, tensor<1x3xf32>) outs(%c : tensor<2x3xf32>) -> tensor<2x3xf32>
    %next = tensor.insert_slice %s into %sums[%i, 0] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<4x3xf32>
    scf.yield %next : tensor<4x3xf32>
  }
  return %r : tensor<4x3xf32>
}

// exp(0) * exp(0) is 1.
// CHECK-LABEL: @padding_is_not_neutral
// CHECK-NOT: linalg.pack
// MISSED: did not fire: padding loop 2 with zeros may change the reduction
func.func @padding_is_not_neutral(%x: tensor<2x1xf32>, %y: tensor<1x3xf32>, %z: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = linalg.generic {indexing_maps = [#lhs, #rhs, #out], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %y : tensor<2x1xf32>, tensor<1x3xf32>) outs(%z : tensor<2x3xf32>) {
  ^bb0(%a: f32, %b: f32, %o: f32):
    %ea = math.exp %a : f32
    %eb = math.exp %b : f32
    %p = arith.mulf %ea, %eb : f32
    %s = arith.addf %o, %p : f32
    linalg.yield %s : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: @other_products
// CHECK-NOT: linalg.pack
// MISSED: did not fire: its body does not multiply and add
// MISSED: did not fire: its indexing maps broadcast an operand
func.func @other_products(%x: tensor<2x4xi32>, %row: tensor<4xi32>, %y: tensor<4x3xi32>, %z: tensor<2x3xi32>) -> (tensor<2x3xi32>, tensor<2x3xi32>) {
  %r = linalg.generic {indexing_maps = [#lhs, #rhs, #out], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %y : tensor<2x4xi32>, tensor<4x3xi32>) outs(%z : tensor<2x3xi32>) {
  ^bb0(%a: i32, %b: i32, %o: i32):
    %p = arith.addi %a, %b : i32
    %s = arith.minsi %o, %p : i32
    linalg.yield %s : i32
  } -> tensor<2x3xi32>
  %s = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k)>, #rhs, #out]
      ins(%row, %y : tensor<4xi32>, tensor<4x3xi32>) outs(%z : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r, %s : tensor<2x3xi32>, tensor<2x3xi32>
}

// CHECK-LABEL: @no_constant_to_pad_with
// CHECK-NEXT: linalg.matmul
// MISSED: did not fire: there is no constant of type complex<f32> to pad with
func.func @no_constant_to_pad_with(%x: tensor<1x1xcomplex<f32>>) -> tensor<1x1xcomplex<f32>> {
  %r = linalg.matmul ins(%x, %x : tensor<1x1xcomplex<f32>>, tensor<1x1xcomplex<f32>>) outs(%x : tensor<1x1xcomplex<f32>>) -> tensor<1x1xcomplex<f32>>
  return %r : tensor<1x1xcomplex<f32>>
}
