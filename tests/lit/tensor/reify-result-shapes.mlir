// RUN: tensoropt %s --reify-result-shapes | FileCheck %s

// CHECK-LABEL: @padded_to_a_whole_tile
// CHECK: } {tag} : tensor<?xf32> to tensor<8xf32>
// CHECK-NEXT: tensor.cast %padded : tensor<8xf32> to tensor<?xf32>
func.func @padded_to_a_whole_tile(%a: tensor<16xf32>, %n: index, %v: f32) -> tensor<?xf32> {
  %part = tensor.extract_slice %a[0] [%n] [1] : tensor<16xf32> to tensor<?xf32>
  %rest = affine.apply affine_map<(n) -> (8 - n)>(%n)
  %r = tensor.pad %part low[0] high[%rest] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } {tag} : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: @concat
// CHECK: tensor.concat {{.*}} -> tensor<?x3xf32>
// CHECK-NEXT: tensor.cast
func.func @concat(%a: tensor<?x?xf32>, %b: tensor<2x3xf32>) -> tensor<?x?xf32> {
  %r = tensor.concat dim(0) %a, %b : (tensor<?x?xf32>, tensor<2x3xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// CHECK-LABEL: @unknown_size_stays
// CHECK: affine.apply
// CHECK: to tensor<?x4xf32>
// CHECK-NEXT: return
func.func @unknown_size_stays(%a: tensor<?x4xf32>, %v: f32) -> tensor<?x4xf32> {
  %r = tensor.pad %a low[1, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<?x4xf32> to tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}

// CHECK-LABEL: @negative_size_stays_dynamic
// CHECK: to tensor<?x4xf32>
// CHECK-NEXT: return
func.func @negative_size_stays_dynamic(%a: tensor<2x4xf32>, %v: f32) -> tensor<?x4xf32> {
  %crop = arith.constant -5 : index
  %r = tensor.pad %a low[%crop, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<2x4xf32> to tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}
