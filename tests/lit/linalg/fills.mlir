// RUN: tensoropt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @extract
// CHECK-NEXT: return %arg0
func.func @extract(%v: f32, %d: tensor<?xf32>, %i: index) -> f32 {
  %f = linalg.fill ins(%v : f32) outs(%d : tensor<?xf32>) -> tensor<?xf32>
  %e = tensor.extract %f[%i] : tensor<?xf32>
  return %e : f32
}

// CHECK-LABEL: @reshapes
// CHECK-NEXT: %collapsed = tensor.collapse_shape %arg1
// CHECK-NEXT: %0 = linalg.fill ins(%arg0 : f32) outs(%collapsed :
// CHECK-NEXT: %expanded = tensor.expand_shape %arg1 {{.*}} output_shape [%arg2, 2, 4]
// CHECK-NEXT: %1 = linalg.fill ins(%arg0 : f32) outs(%expanded :
// CHECK-NEXT: return %0, %1
func.func @reshapes(%v: f32, %d: tensor<?x4xf32>, %n: index) -> (tensor<?xf32>, tensor<?x2x4xf32>) {
  %f = linalg.fill ins(%v : f32) outs(%d : tensor<?x4xf32>) -> tensor<?x4xf32>
  %c = tensor.collapse_shape %f [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  %e = tensor.expand_shape %f [[0, 1], [2]] output_shape [%n, 2, 4] : tensor<?x4xf32> into tensor<?x2x4xf32>
  return %c, %e : tensor<?xf32>, tensor<?x2x4xf32>
}

// CHECK-LABEL: @concat_keeps_its_static_type
// CHECK-NEXT: %concat = tensor.concat dim(0) %arg1, %arg2 : {{.*}} -> tensor<5xf32>
// CHECK-NEXT: linalg.fill ins(%arg0 : f32) outs(%concat : tensor<5xf32>)
func.func @concat_keeps_its_static_type(%v: f32, %a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<5xf32> {
  %f = linalg.fill ins(%v : f32) outs(%a : tensor<?xf32>) -> tensor<?xf32>
  %g = linalg.fill ins(%v : f32) outs(%b : tensor<?xf32>) -> tensor<?xf32>
  %c = tensor.concat dim(0) %f, %g : (tensor<?xf32>, tensor<?xf32>) -> tensor<5xf32>
  return %c : tensor<5xf32>
}

// CHECK-LABEL: @concat_of_other_values
// CHECK: tensor.concat dim(0) %0, %1
// CHECK-NEXT: tensor.concat dim(0) %0, %arg2
func.func @concat_of_other_values(%v: f32, %w: f32, %d: tensor<2xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %f = linalg.fill ins(%v : f32) outs(%d : tensor<2xf32>) -> tensor<2xf32>
  %g = linalg.fill ins(%w : f32) outs(%d : tensor<2xf32>) -> tensor<2xf32>
  %a = tensor.concat dim(0) %f, %g : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  %b = tensor.concat dim(0) %f, %d : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  return %a, %b : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: @pad
// CHECK: %[[SIZE:.+]] = affine.apply
// CHECK-NEXT: %[[EMPTY:.+]] = tensor.empty(%[[SIZE]]) : tensor<?x6xf32>
// CHECK-NEXT: %[[FILL:.+]] = linalg.fill ins(%arg0 : f32) outs(%[[EMPTY]] :
// CHECK-NEXT: return %[[FILL]]
func.func @pad(%v: f32, %d: tensor<?x4xf32>, %n: index) -> tensor<?x6xf32> {
  %f = linalg.fill ins(%v : f32) outs(%d : tensor<?x4xf32>) -> tensor<?x4xf32>
  %p = tensor.pad %f low[%n, 2] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<?x4xf32> to tensor<?x6xf32>
  return %p : tensor<?x6xf32>
}

// CHECK-LABEL: @pads_that_stay
// CHECK-COUNT-2: tensor.pad
func.func @pads_that_stay(%v: f32, %w: f32, %d: tensor<4xf32>) -> (tensor<5xf32>, tensor<?xf32>) {
  %minus9 = arith.constant -9 : index
  %f = linalg.fill ins(%v : f32) outs(%d : tensor<4xf32>) -> tensor<4xf32>
  %other_value = tensor.pad %f low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %w : f32
  } : tensor<4xf32> to tensor<5xf32>
  %negative_size = tensor.pad %f low[%minus9] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<?xf32>
  return %other_value, %negative_size : tensor<5xf32>, tensor<?xf32>
}

!tiled = tensor<2x4xf32>

// CHECK-LABEL: @pack
// CHECK: linalg.fill ins(%arg0 : f32) outs(%arg3 :
// CHECK-NEXT: linalg.pack %0 padding_value(%arg1 : f32) {{.*}} into %arg4
// CHECK-NEXT: linalg.pack %0 padding_value(%arg0 : f32) {{.*}} into %arg5
func.func @pack(%v: f32, %w: f32, %d: tensor<7xf32>, %a: !tiled, %b: !tiled, %c: !tiled) -> (!tiled, !tiled, !tiled, !tiled) {
  %f = linalg.fill ins(%v : f32) outs(%d : tensor<7xf32>) -> tensor<7xf32>
  %same = linalg.pack %f padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [4] into %a : tensor<7xf32> -> !tiled
  %other = linalg.pack %f padding_value(%w : f32) inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<7xf32> -> !tiled
  %shared = linalg.pack %f padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [4] into %c : tensor<7xf32> -> !tiled
  return %same, %other, %shared, %c : !tiled, !tiled, !tiled, !tiled
}

// CHECK-LABEL: @copy_and_transpose
// CHECK-NEXT: %0 = linalg.fill ins(%arg0 : f32) outs(%arg2 :
// CHECK-NEXT: %1 = linalg.fill ins(%arg0 : f32) outs(%arg3 :
// CHECK-NEXT: return %0, %1
func.func @copy_and_transpose(%v: f32, %d: !tiled, %a: !tiled, %b: tensor<4x2xf32>) -> (!tiled, tensor<4x2xf32>) {
  %f = linalg.fill ins(%v : f32) outs(%d : !tiled) -> !tiled
  %c = linalg.copy ins(%f : !tiled) outs(%a : !tiled) -> !tiled
  %t = linalg.transpose ins(%f : !tiled) outs(%b : tensor<4x2xf32>) permutation = [1, 0]
  return %c, %t : !tiled, tensor<4x2xf32>
}

// CHECK-LABEL: @converting_copy_of_fill
// CHECK-NEXT: %0 = linalg.fill ins(%arg0 : f16)
// CHECK-NEXT: linalg.copy ins(%0 : tensor<3xf16>)
func.func @converting_copy_of_fill(%v: f16, %d: tensor<3xf16>, %a: tensor<3xf32>) -> tensor<3xf32> {
  %f = linalg.fill ins(%v : f16) outs(%d : tensor<3xf16>) -> tensor<3xf16>
  %c = linalg.copy ins(%f : tensor<3xf16>) outs(%a : tensor<3xf32>) -> tensor<3xf32>
  return %c : tensor<3xf32>
}

// CHECK-LABEL: @copy_into_fill
// CHECK-NEXT: linalg.copy ins(%arg1 : tensor<3xi16>) outs(%arg2 :
// CHECK-NEXT: linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%arg1 : tensor<3xi16>) outs(%arg2 :
// CHECK-NEXT: return
func.func @copy_into_fill(%v: i64, %x: tensor<3xi16>, %d: tensor<3xi64>) -> (tensor<3xi64>, tensor<3xi64>) {
  %f = linalg.fill ins(%v : i64) outs(%d : tensor<3xi64>) -> tensor<3xi64>
  %signed = linalg.copy ins(%x : tensor<3xi16>) outs(%f : tensor<3xi64>) -> tensor<3xi64>
  %unsigned = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%x : tensor<3xi16>) outs(%f : tensor<3xi64>) -> tensor<3xi64>
  return %signed, %unsigned : tensor<3xi64>, tensor<3xi64>
}

// CHECK-LABEL: @other_body_than_the_name_implies(
// CHECK: "linalg.fill"
// CHECK: tensor.extract
// CHECK: "linalg.copy"
// CHECK: tensor.pad
func.func @other_body_than_the_name_implies(%v: f32, %t: tensor<4xf32>, %x: tensor<1xf32>, %i: index)
    -> (f32, tensor<4xf32>, tensor<4xf32>) {
  %negated = "linalg.fill"(%v, %t) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%in: f32, %out: f32):
    %minus = arith.negf %in : f32
    linalg.yield %minus : f32
  }) : (f32, tensor<4xf32>) -> tensor<4xf32>
  %element = tensor.extract %negated[%i] : tensor<4xf32>
  %doubled = "linalg.copy"(%t, %t) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%in: f32, %out: f32):
    %sum = arith.addf %in, %out : f32
    linalg.yield %sum : f32
  }) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %padded = tensor.pad %x low[1] high[0] {
  ^bb0(%j: index):
    tensor.yield %v : f32
  } : tensor<1xf32> to tensor<2xf32>
  %inserted = tensor.insert_slice %padded into %negated[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %element, %doubled, %inserted : f32, tensor<4xf32>, tensor<4xf32>
}
