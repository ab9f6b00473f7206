// RUN: tensoropt %s --split-input-file --verify-diagnostics

func.func @f(%x: tensor<4xf32>) {
  // expected-error @below {{expected mixed offsets rank to match mixed sizes rank (2 vs 1)}}
  %0 = tensor.extract_slice %x[0, 0] [1] [1] : tensor<4xf32> to tensor<1xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @below {{expected mixed sizes rank to match mixed strides rank (1 vs 2)}}
  %0 = tensor.extract_slice %x[0] [1] [1, 1] : tensor<4xf32> to tensor<1xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @below {{expected 1 offset values, got 2}}
  %0 = tensor.extract_slice %x[0, 0] [1, 1] [1, 1] : tensor<4xf32> to tensor<1xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @below {{expected offsets to be non-negative, but got -1}}
  %0 = tensor.extract_slice %x[-1] [1] [1] : tensor<4xf32> to tensor<1xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @below {{expected sizes to be non-negative, but got -2}}
  %0 = tensor.extract_slice %x[0] [-2] [1] : tensor<4xf32> to tensor<1xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @below {{expected rank to be smaller or equal to the other rank.}}
  %0 = tensor.extract_slice %x[0] [2] [1] : tensor<4xf32> to tensor<2x1xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @below {{expected type to be 'tensor<2xf32>' or a rank-reduced version. (size mismatch)}}
  %0 = tensor.extract_slice %x[0] [2] [1] : tensor<4xf32> to tensor<?xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @below {{expected element type to be 'f32'}}
  %0 = tensor.extract_slice %x[0] [2] [1] : tensor<4xf32> to tensor<2xi32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @below {{offset 0 is out-of-bounds: 4 >= 4}}
  %0 = tensor.extract_slice %x[4] [0] [1] : tensor<4xf32> to tensor<0xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @below {{slice along dimension 0 runs out-of-bounds: 6 >= 4}}
  %0 = tensor.insert_slice %x into %x[0] [4] [2] : tensor<4xf32> into tensor<4xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @below {{expected the number of 'offsets' to match the number of dynamic entries in 'static_offsets' (0 vs 1)}}
  %0 = "tensor.extract_slice"(%x) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: -9223372036854775808>, static_sizes = array<i64: 2>, static_strides = array<i64: 1>}> : (tensor<4xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @below {{failed to verify that expected result type to match dest type}}
  %0 = "tensor.insert_slice"(%x, %x) <{operandSegmentSizes = array<i32: 1, 1, 0, 0, 0>, static_offsets = array<i64: 0>, static_sizes = array<i64: 4>, static_strides = array<i64: 1>}> : (tensor<4xf32>, tensor<4xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @below {{expected InParallelOpInterface parent}}
  tensor.parallel_insert_slice %x into %x[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>, %v: f32) {
  // expected-error @below {{failed to infer expectedType from sourceType 'tensor<4xf32>'}}
  %0 = tensor.pad %x low[1, 1] high[1] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>, %v: f32) {
  // expected-error @below {{specified type 'tensor<?xf32>' does not match the inferred type 'tensor<6xf32>'}}
  %0 = tensor.pad %x low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<?xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>, %v: f32) {
  // expected-error @below {{expected the block to have 1 arguments}}
  %0 = tensor.pad %x low[1] high[1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>, %v: f32) {
  // expected-error @below {{expected block argument 1 to be an index}}
  %0 = tensor.pad %x low[1] high[1] {
  ^bb0(%i: i32):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @below {{expected yield type to match shape element type}}
  %0 = tensor.pad %x low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<4xf32> to tensor<6xf32>
  return
}
