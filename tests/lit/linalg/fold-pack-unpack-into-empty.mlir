// RUN: tensoropt %s --linalg-fold-pack-unpack-into-empty | FileCheck %s

// CHECK-LABEL: func @pack_and_unpack_of_empty
// CHECK-NEXT:    return %arg0, %arg1
func.func @pack_and_unpack_of_empty(%tiles: tensor<3x2xi32>, %flat: tensor<5xi32>) -> (tensor<3x2xi32>, tensor<5xi32>) {
  %a = tensor.empty() : tensor<6xi32>
  %b = tensor.empty() : tensor<3x2xi32>
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %tiles : tensor<6xi32> -> tensor<3x2xi32>
  %1 = linalg.unpack %b inner_dims_pos = [0] inner_tiles = [2] into %flat : tensor<3x2xi32> -> tensor<5xi32>
  return %0, %1 : tensor<3x2xi32>, tensor<5xi32>
}

// CHECK-LABEL: func @padding_of_empty_is_defined
// CHECK:         linalg.pack
func.func @padding_of_empty_is_defined(%tiles: tensor<3x2xi32>, %value: i32) -> tensor<3x2xi32> {
  %a = tensor.empty() : tensor<5xi32>
  %0 = linalg.pack %a padding_value(%value : i32) inner_dims_pos = [0] inner_tiles = [2] into %tiles
    : tensor<5xi32> -> tensor<3x2xi32>
  return %0 : tensor<3x2xi32>
}

// CHECK-LABEL: func @only_the_destination_is_empty
// CHECK:         linalg.pack
func.func @only_the_destination_is_empty(%x: tensor<6xi32>) -> tensor<3x2xi32> {
  %tiles = tensor.empty() : tensor<3x2xi32>
  %0 = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %tiles : tensor<6xi32> -> tensor<3x2xi32>
  return %0 : tensor<3x2xi32>
}
