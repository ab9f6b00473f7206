// A tile size may fold to one that the verifier refuses. The op is undefined if it runs, but it may never run.
// RUN: tensoropt %s --canonicalize | FileCheck %s
// RUN: tensoropt %s --linalg-generalize-named-ops | FileCheck %s

// CHECK-LABEL: func.func @zero(
// CHECK: %[[POISON:.*]] = ub.poison : index
// CHECK: linalg.unpack {{.*}} inner_tiles = [%[[POISON]]]
func.func @zero(%packed: tensor<?x?xf32>, %dest: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %tile = arith.subi %n, %n : index
  %plain = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [%tile] into %dest : tensor<?x?xf32> -> tensor<?xf32>
  return %plain : tensor<?xf32>
}

// Only the first dim is left with a partial tile.
// CHECK-LABEL: func.func @partial(
// CHECK: %[[POISON:.*]] = ub.poison : index
// CHECK: linalg.pack {{.*}} inner_tiles = [%[[POISON]], %c4]
func.func @partial(%x: tensor<6x8xf32>, %dest: tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32> {
  %c2 = arith.constant 2 : index
  %tile = arith.addi %c2, %c2 : index
  %packed = linalg.pack %x inner_dims_pos = [0, 1] inner_tiles = [%tile, %tile] into %dest
    : tensor<6x8xf32> -> tensor<?x?x?x?xf32>
  return %packed : tensor<?x?x?x?xf32>
}

// CHECK-LABEL: func.func @padded(
// CHECK: linalg.pack {{.*}} inner_tiles = [%c4]
func.func @padded(%x: tensor<6xf32>, %padding: f32, %dest: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c2 = arith.constant 2 : index
  %tile = arith.addi %c2, %c2 : index
  %packed = linalg.pack %x padding_value(%padding : f32) inner_dims_pos = [0] inner_tiles = [%tile] into %dest
    : tensor<6xf32> -> tensor<?x?xf32>
  return %packed : tensor<?x?xf32>
}
