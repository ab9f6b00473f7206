// RUN: tensoropt %s --verify-roundtrip | FileCheck %s

// CHECK-LABEL: func @types_and_sizes(
// CHECK-NEXT:    %0 = tensor.bitcast %arg0 : tensor<2x?xf32> to tensor<2x?xui32>
// CHECK-NEXT:    %cast = tensor.cast %arg0 {tag} : tensor<2x?xf32> to tensor<*xf32>
// CHECK-NEXT:    %dim = tensor.dim {tag} %cast, %arg1 : tensor<*xf32>
// CHECK-NEXT:    %rank = tensor.rank %cast {tag} : tensor<*xf32>
func.func @types_and_sizes(%x: tensor<2x?xf32>, %i: index) {
  %0 = tensor.bitcast %x : tensor<2x?xf32> to tensor<2x?xui32>
  %1 = tensor.cast %x {tag} : tensor<2x?xf32> to tensor<*xf32>
  %2 = tensor.dim {tag} %1, %i : tensor<*xf32>
  %3 = tensor.rank %1 {tag} : tensor<*xf32>
  return
}

// CHECK-LABEL: func @new_tensors(
// CHECK-NEXT:    %0 = tensor.empty(%arg1) {tag} : tensor<?x2xf32, "tiled">
// CHECK-NEXT:    %splat = tensor.splat %arg0 : tensor<2xf32>
// CHECK-NEXT:    %splat_0 = tensor.splat %arg0[%arg1, %arg1] : tensor<?x?xf32>
// CHECK-NEXT:    %from_elements = tensor.from_elements %arg0, %arg0 : tensor<1x2xf32>
// CHECK-NEXT:    %from_elements_1 = tensor.from_elements  : tensor<0xf32>
// CHECK-NEXT:    %concat = tensor.concat dim(0) %splat, %from_elements_1 : (tensor<2xf32>, tensor<0xf32>) -> tensor<?xf32>
// CHECK-NEXT:    %generated = tensor.generate %arg1 {
// CHECK-NEXT:    ^bb0(%arg2: index):
// CHECK-NEXT:      tensor.yield %arg0 {inner} : f32
// CHECK-NEXT:    } {outer} : tensor<?xf32>
// CHECK-NEXT:    %generated_2 = tensor.generate  {
// CHECK-NEXT:      tensor.yield %arg0 : f32
// CHECK-NEXT:    } : tensor<f32>
func.func @new_tensors(%v: f32, %n: index) {
  %0 = tensor.empty(%n) {tag} : tensor<?x2xf32, "tiled">
  %1 = tensor.splat %v[] : tensor<2xf32>
  %2 = tensor.splat %v[%n, %n] : tensor<?x?xf32>
  %3 = tensor.from_elements %v, %v : tensor<1x2xf32>
  %4 = tensor.from_elements : tensor<0xf32>
  %5 = tensor.concat dim(0) %1, %4 : (tensor<2xf32>, tensor<0xf32>) -> tensor<?xf32>
  %6 = tensor.generate %n {
  ^bb0(%i: index):
    tensor.yield %v {inner} : f32
  } {outer} : tensor<?xf32>
  %7 = tensor.generate {
    tensor.yield %v : f32
  } : tensor<f32>
  return
}

// CHECK-LABEL: func @elements(
// CHECK-NEXT:    %extracted = tensor.extract %arg0[%arg2, %arg2] : tensor<4x5xf32>
// CHECK-NEXT:    %inserted = tensor.insert %extracted into %arg0[%arg2, %arg2] {tag} : tensor<4x5xf32>
// CHECK-NEXT:    %gather = tensor.gather %arg0[%arg1] gather_dims([1]) : (tensor<4x5xf32>, tensor<3x1xi32>) -> tensor<3x4xf32>
// CHECK-NEXT:    %gather_0 = tensor.gather %arg0[%arg1] gather_dims([0]) unique : (tensor<4x5xf32>, tensor<3x1xi32>) -> tensor<3x1x5xf32>
// CHECK-NEXT:    %scatter = tensor.scatter %gather into %arg0[%arg1] scatter_dims([1]) unique : (tensor<3x4xf32>, tensor<4x5xf32>, tensor<3x1xi32>) -> tensor<4x5xf32>
func.func @elements(%x: tensor<4x5xf32>, %at: tensor<3x1xi32>, %i: index) {
  %0 = tensor.extract %x[%i, %i] : tensor<4x5xf32>
  %1 = tensor.insert %0 into %x[%i, %i] {tag} : tensor<4x5xf32>
  %2 = tensor.gather %x[%at] gather_dims([1]) : (tensor<4x5xf32>, tensor<3x1xi32>) -> tensor<3x4xf32>
  %3 = tensor.gather %x[%at] gather_dims([0]) unique : (tensor<4x5xf32>, tensor<3x1xi32>) -> tensor<3x1x5xf32>
  %4 = tensor.scatter %2 into %x[%at] scatter_dims([1]) unique
    : (tensor<3x4xf32>, tensor<4x5xf32>, tensor<3x1xi32>) -> tensor<4x5xf32>
  return
}

// CHECK-LABEL: func @reshapes(
// CHECK-NEXT:    %reshape = tensor.reshape %arg0(%arg1) : (tensor<?x1xf32>, tensor<?xi8>) -> tensor<*xf32>
// CHECK-NEXT:    %collapsed = tensor.collapse_shape %arg0 [] {tag} : tensor<?x1xf32> into tensor<f32>
// CHECK-NEXT:    %expanded = tensor.expand_shape %arg0 {{\[\[}}0, 1], [2]] output_shape [2, %arg2, 1] : tensor<?x1xf32> into tensor<2x?x1xf32>
func.func @reshapes(%x: tensor<?x1xf32>, %shape: tensor<?xi8>, %n: index) {
  %0 = tensor.reshape %x(%shape) : (tensor<?x1xf32>, tensor<?xi8>) -> tensor<*xf32>
  %1 = tensor.collapse_shape %x [] {tag} : tensor<?x1xf32> into tensor<f32>
  %2 = tensor.expand_shape %x [[0, 1], [2]] output_shape [2, %n, 1] : tensor<?x1xf32> into tensor<2x?x1xf32>
  return
}

// CHECK-LABEL: func @slices(
// CHECK-NEXT:    %extracted_slice = tensor.extract_slice %arg0[%arg2, 7] [1, %arg2] [1, -1] {tag} : tensor<8x8xf32> to tensor<?xf32>
// CHECK-NEXT:    %inserted_slice = tensor.insert_slice %extracted_slice into %arg0[0, 0] [%arg2, 1] [%arg2, 1] : tensor<?xf32> into tensor<8x8xf32>
// CHECK-NEXT:    %padded = tensor.pad %extracted_slice nofold low[%arg2] high[2] {
// CHECK-NEXT:    ^bb0(%arg3: index):
// CHECK-NEXT:      tensor.yield %arg1 : f32
// CHECK-NEXT:    } {tag} : tensor<?xf32> to tensor<?xf32>
// CHECK-NEXT:    %0 = scf.forall (%arg3) in (8) shared_outs(%arg4 = %arg0) -> (tensor<8x8xf32>) {
// CHECK-NEXT:      scf.forall.in_parallel {
// CHECK-NEXT:        tensor.parallel_insert_slice %extracted_slice into %arg4[%arg3, 0] [1, %arg2] [1, 1] : tensor<?xf32> into tensor<8x8xf32>
// CHECK-NEXT:      }
// CHECK-NEXT:    }
func.func @slices(%x: tensor<8x8xf32>, %v: f32, %n: index) {
  %0 = tensor.extract_slice %x[%n, 7][1, %n][1, -1] {tag} : tensor<8x8xf32> to tensor<?xf32>
  %1 = tensor.insert_slice %0 into %x[0, 0][%n, 1][%n, 1] : tensor<?xf32> into tensor<8x8xf32>
  %2 = tensor.pad %0 nofold low [%n] high [2] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } {tag} : tensor<?xf32> to tensor<?xf32>
  %3 = scf.forall (%i) in (8) shared_outs(%out = %x) -> (tensor<8x8xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %0 into %out[%i, 0][1, %n][1, 1] : tensor<?xf32> into tensor<8x8xf32>
    }
  }
  return
}
