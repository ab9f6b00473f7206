// RUN: tensoropt %s --split-input-file --transform-interpreter --verify-diagnostics --check-rewrites | FileCheck %s

// CHECK-LABEL: func @pack
// CHECK:       tensor.pad %arg0 low[0, 0] high[1, 1]
// CHECK:       tensor.expand_shape {{.*}} into tensor<2x4x4x3xi32>
// CHECK-NEXT:  linalg.transpose {{.*}} permutation = [2, 0, 3, 1]
func.func @pack(%x: tensor<7x11xi32>, %d: tensor<4x2x3x4xi32>, %v: i32) -> tensor<4x2x3x4xi32> {
  %0 = linalg.pack %x padding_value(%v : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [3, 4] into %d
    : tensor<7x11xi32> -> tensor<4x2x3x4xi32>
  return %0 : tensor<4x2x3x4xi32>
}

// CHECK-LABEL: func @one_tile
// CHECK:       tensor.pad
// CHECK-NOT:   linalg.transpose
// CHECK:       tensor.insert_slice
func.func @one_tile(%x: tensor<3x2xi32>, %d: tensor<1x1x4x3xi32>, %v: i32) -> tensor<1x1x4x3xi32> {
  %0 = linalg.pack %x padding_value(%v : i32) inner_dims_pos = [0, 1] inner_tiles = [4, 3] into %d
    : tensor<3x2xi32> -> tensor<1x1x4x3xi32>
  return %0 : tensor<1x1x4x3xi32>
}

// CHECK-LABEL: func @tile_of_dynamic_size
// CHECK:       tensor.expand_shape
// CHECK-NEXT:  linalg.transpose
func.func @tile_of_dynamic_size(%x: tensor<?xi32>, %d: tensor<?x?xi32>, %v: i32, %n: index) -> tensor<?x?xi32> {
  %0 = linalg.pack %x padding_value(%v : i32) inner_dims_pos = [0] inner_tiles = [%n] into %d
    : tensor<?xi32> -> tensor<?x?xi32>
  return %0 : tensor<?x?xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !transform.op<"linalg.pack">
    %new:3 = transform.structured.lower_pack %ops : (!transform.op<"linalg.pack">)
      -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @one_tile_in_full
// CHECK:       tensor.expand_shape
// CHECK-NEXT:  linalg.transpose
func.func @one_tile_in_full(%x: tensor<3x2xi32>, %d: tensor<1x1x4x3xi32>, %v: i32) -> tensor<1x1x4x3xi32> {
  %0 = linalg.pack %x padding_value(%v : i32) inner_dims_pos = [0, 1] inner_tiles = [4, 3] into %d
    : tensor<3x2xi32> -> tensor<1x1x4x3xi32>
  return %0 : tensor<1x1x4x3xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !transform.op<"linalg.pack">
    %new:3 = transform.structured.lower_pack %ops {lowerPadLikeWithInsertSlice = false} : (!transform.op<"linalg.pack">)
      -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @unpack
// CHECK:       linalg.transpose {{.*}} permutation = [1, 3, 0, 2]
// CHECK-NEXT:  tensor.collapse_shape
// CHECK-NEXT:  tensor.extract_slice {{.*}}[0, 0] [7, 11]
// CHECK-NEXT:  linalg.copy
func.func @unpack(%x: tensor<4x2x3x4xi32>, %d: tensor<7x11xi32>) -> tensor<7x11xi32> {
  %0 = linalg.unpack %x outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [3, 4] into %d
    : tensor<4x2x3x4xi32> -> tensor<7x11xi32>
  return %0 : tensor<7x11xi32>
}

// CHECK-LABEL: func @only_trims
// CHECK-NEXT:  tensor.extract_slice %arg0[0, 0, 0, 0] [1, 1, 3, 2]
// CHECK-NEXT:  return
func.func @only_trims(%x: tensor<1x1x4x3xi32>, %d: tensor<3x2xi32>) -> tensor<3x2xi32> {
  %0 = linalg.unpack %x inner_dims_pos = [0, 1] inner_tiles = [4, 3] into %d
    : tensor<1x1x4x3xi32> -> tensor<3x2xi32>
  return %0 : tensor<3x2xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.unpack"]} in %root : (!op) -> !transform.op<"linalg.unpack">
    %new:4 = transform.structured.lower_unpack %ops : (!transform.op<"linalg.unpack">)
      -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @only_trims_in_full
// CHECK:       linalg.transpose
// CHECK-NEXT:  tensor.collapse_shape
func.func @only_trims_in_full(%x: tensor<1x1x4x3xi32>, %d: tensor<3x2xi32>) -> tensor<3x2xi32> {
  %0 = linalg.unpack %x inner_dims_pos = [0, 1] inner_tiles = [4, 3] into %d
    : tensor<1x1x4x3xi32> -> tensor<3x2xi32>
  return %0 : tensor<3x2xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.unpack"]} in %root : (!op) -> !transform.op<"linalg.unpack">
    %new:4 = transform.structured.lower_unpack %ops {lowerUnpadLikeWithExtractSlice = false} : (!transform.op<"linalg.unpack">)
      -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}
