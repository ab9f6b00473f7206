// RUN: tensoropt %s --split-input-file --verify-diagnostics

func.func @f(%a: tensor<8xf32>, %b: tensor<2x4xf32>) {
  // expected-error @+1 {{invalid zero tile factor}}
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [0] into %b : tensor<8xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @f(%a: tensor<?x?xf32>, %b: tensor<8xf32>) {
  %c0 = arith.constant 0 : index
  // expected-error @+1 {{invalid zero tile factor}}
  %r = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [%c0] into %b : tensor<?x?xf32> -> tensor<8xf32>
  return
}

// -----

func.func @f(%a: tensor<8xf32>, %b: tensor<2x4xf32>) {
  // expected-error @+1 {{invalid inner_dims_pos vector}}
  %r = linalg.pack %a inner_dims_pos = [1] inner_tiles = [4] into %b : tensor<8xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @f(%a: tensor<8x8xf32>, %b: tensor<2x8x4xf32>) {
  // expected-error @+1 {{invalid outer_dims_perm vector}}
  %r = linalg.pack %a outer_dims_perm = [0, 0] inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<8x8xf32> -> tensor<2x8x4xf32>
  return
}

// -----

func.func @f(%a: tensor<8x8xf32>, %b: tensor<2x8x4xf32>) {
  // expected-error @+1 {{outer_dims_perm must be a permutation or empty}}
  %r = linalg.pack %a outer_dims_perm = [0] inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<8x8xf32> -> tensor<2x8x4xf32>
  return
}

// -----

func.func @f(%a: tensor<8xf32>, %b: tensor<2x2x2xf32>) {
  // expected-error @+1 {{tiling factors must be less than or equal to the input rank}}
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2, 2] into %b : tensor<8xf32> -> tensor<2x2x2xf32>
  return
}

// -----

func.func @f(%a: tensor<8x8xf32>, %b: tensor<2x8x4xf32>) {
  // expected-error @+1 {{tiling factors must equal the number of dimensions to tile}}
  %r = linalg.pack %a inner_dims_pos = [0, 1] inner_tiles = [4] into %b : tensor<8x8xf32> -> tensor<2x8x4xf32>
  return
}

// -----

func.func @f(%a: tensor<1x2x4xf32>, %b: tensor<8xf32>) {
  // expected-error @+1 {{packed rank != (unpacked rank + num tiling factors), got 3 != 2}}
  %r = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<1x2x4xf32> -> tensor<8xf32>
  return
}

// -----

func.func @f(%a: tensor<8xf32>, %b: tensor<2x4xf32>, %t: index) {
  // expected-error @+1 {{mismatch in inner tile sizes}}
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%t] into %b : tensor<8xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @f(%a: tensor<3x4xf32>, %b: tensor<8xf32>) {
  // expected-error @+1 {{expected 'tensor<2x4xf32>' for the packed domain value, got 'tensor<3x4xf32>'}}
  %r = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<3x4xf32> -> tensor<8xf32>
  return
}

// -----

func.func @f(%a: tensor<7xf32>, %b: tensor<2x4xf32>, %v: i32) {
  // expected-error @+1 {{expected padding_value has 'f32' but got: 'i32'}}
  %r = linalg.pack %a padding_value(%v : i32) inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<7xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @f(%a: tensor<7xf32>, %b: tensor<2x4xf32>) {
  // expected-error @+1 {{Only full tiles are supported}}
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<7xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @f(%a: tensor<7xf32>, %b: tensor<?x?xf32>) {
  %c4 = arith.constant 4 : index
  // expected-error @+1 {{Only full tiles are supported}}
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%c4] into %b : tensor<7xf32> -> tensor<?x?xf32>
  return
}

// -----

func.func @f(%a: tensor<2x4xf32>, %b: tensor<8xf32>) {
  // expected-error @+1 {{result type matches type of dest}}
  %r = "linalg.unpack"(%a, %b) <{inner_dims_pos = array<i64: 0>, static_inner_tiles = array<i64: 4>}> : (tensor<2x4xf32>, tensor<8xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @f(%a: tensor<2x?xf32>, %b: tensor<8xf32>) {
  // expected-error @+1 {{expected 1 dynamic inner tile values, but got 0}}
  %r = "linalg.unpack"(%a, %b) <{inner_dims_pos = array<i64: 0>, static_inner_tiles = array<i64: -9223372036854775808>}> : (tensor<2x?xf32>, tensor<8xf32>) -> tensor<8xf32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>, %b: tensor<4xf16>) {
  // expected-error @+1 {{input and output have same element type}}
  %r = linalg.softmax dimension(0) ins(%a : tensor<4xf32>) outs(%b : tensor<4xf16>) -> tensor<4xf16>
  return
}

// -----

func.func @f(%a: tensor<4xf32>, %b: tensor<5xf32>) {
  // expected-error @+1 {{incompatible output shape}}
  %r = linalg.softmax dimension(0) ins(%a : tensor<4xf32>) outs(%b : tensor<5xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>, %b: tensor<4xf32>) {
  // expected-error @+1 {{incorrect dimension specified}}
  %r = linalg.softmax dimension(1) ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%a: tensor<*xf32>, %b: tensor<4xf32>) {
  // expected-error @+1 {{expected ranked input and output}}
  %r = linalg.softmax dimension(0) ins(%a : tensor<*xf32>) outs(%b : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>, %b: tensor<?xf32>) {
  // expected-error @+1 {{expected type of operand #1}}
  %r = linalg.softmax dimension(0) ins(%a : tensor<4xf32>) outs(%b : tensor<?xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3x3x5xf32>, %b: tensor<4x4x5x2xf16>) {
  // expected-error @+1 {{all of {filter, output} have same element type}}
  %r = linalg.winograd_filter_transform fmr(F_2_3) ins(%a : tensor<2x3x3x5xf32>) outs(%b : tensor<4x4x5x2xf16>) -> tensor<4x4x5x2xf16>
  return
}

// -----

func.func @f(%a: tensor<2x3x2x5xf32>, %b: tensor<4x4x5x2xf32>) {
  // expected-error @+1 {{expect filter width either equals to r or 1}}
  %r = linalg.winograd_filter_transform fmr(F_2_3) ins(%a : tensor<2x3x2x5xf32>) outs(%b : tensor<4x4x5x2xf32>) -> tensor<4x4x5x2xf32>
  return
}

// -----

func.func @f(%a: tensor<2x1x1x5xf32>, %b: tensor<1x1x5x2xf32>) {
  // expected-error @+1 {{expect either filter height or width equals to r}}
  %r = linalg.winograd_filter_transform fmr(F_2_3) ins(%a : tensor<2x1x1x5xf32>) outs(%b : tensor<1x1x5x2xf32>) -> tensor<1x1x5x2xf32>
  return
}

// -----

func.func @f(%a: tensor<1x8x6x7xf32>, %b: tensor<4x4x4x2x1x7xf32>) {
  // expected-error @+1 {{the output shape is not expected}}
  %r = linalg.winograd_input_transform fmr(F_2_3) ins(%a : tensor<1x8x6x7xf32>) outs(%b : tensor<4x4x4x2x1x7xf32>) -> tensor<4x4x4x2x1x7xf32>
  return
}

// -----

func.func @f(%a: tensor<6x4x3x2x1x7xf32>, %b: tensor<1x6x4x7xf32>) {
  // expected-error @+1 {{expect input height equals to input tile size}}
  %r = linalg.winograd_output_transform fmr(F_2_3) ins(%a : tensor<6x4x3x2x1x7xf32>) outs(%b : tensor<1x6x4x7xf32>) -> tensor<1x6x4x7xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3x3x5xf32>, %b: tensor<4x4x5x2xf32>) {
  // expected-error @+1 {{enum values for attribute 'fmr' [F_2_3, F_4_3, F_2_5]}}
  %r = linalg.winograd_filter_transform fmr(F_3_3) ins(%a : tensor<2x3x3x5xf32>) outs(%b : tensor<4x4x5x2xf32>) -> tensor<4x4x5x2xf32>
  return
}
