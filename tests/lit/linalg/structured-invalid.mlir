// RUN: tensoropt %s --split-input-file --verify-diagnostics

func.func @f(%v: memref<4xf32>) {
  // expected-error @+1 {{expected the number of indexing_map (1) to be equal to the number of input/output operands (2)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%v : memref<4xf32>) outs(%v : memref<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  }
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  // expected-error @+1 {{unexpected symbols in indexing_map #0}}
  linalg.generic {indexing_maps = [affine_map<(i)[s] -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%v : memref<4xf32>) outs(%v : memref<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  }
  return
}

// -----

func.func @f(%v: memref<4xf32>, %m: memref<4x4xf32>) {
  // expected-error @+1 {{expected operand #0 rank (2) to match the result rank of indexing_map (1)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%m : memref<4x4xf32>) outs(%v : memref<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  }
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  // expected-error @+1 {{invalid indexing maps are non-invertible: ((d0, d1) -> (d0, d0))}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "parallel"]}
      ins(%v : memref<4xf32>) outs(%v : memref<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  }
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  // expected-error @+1 {{unexpected result less than 0 at expression #0 in (d0) -> (d0 - 1)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i - 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%v : memref<4xf32>) outs(%v : memref<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  }
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  // expected-error @+1 {{expected indexing_map #0 to have 0 dim(s) to match the number of loops}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = []}
      ins(%v : memref<4xf32>) outs(%v : memref<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  }
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  // expected-error @+1 {{unexpected iterator_type (diagonal)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["diagonal"]}
      ins(%v : memref<4xf32>) outs(%v : memref<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  }
  return
}

// -----

func.func @f(%v: memref<4xf32>, %i: memref<4xi32>) {
  // expected-error @+1 {{expected type of bb argument #0 ('f32') to match element or self type of the corresponding operand ('i32')}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%i : memref<4xi32>) outs(%v : memref<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  }
  return
}

// -----

func.func @f(%v: memref<4xf32>, %i: memref<4xi32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%v : memref<4xf32>) outs(%i : memref<4xi32>) {
  ^bb0(%a: f32, %b: i32):
    // expected-error @+1 {{type of yield operand 1 ('f32') doesn't match the element type of the enclosing linalg.generic op ('i32')}}
    linalg.yield %a : f32
  }
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%v : memref<4xf32>) outs(%v : memref<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    // expected-error @+1 {{expected dim (1) to be lower than the number of loops (1) of the enclosing LinalgOp}}
    %j = linalg.index 1 : index
    linalg.yield %a : f32
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expected parent op with LinalgOp interface}}
  %j = linalg.index 0 : index
  return
}

// -----

func.func @f(%v: memref<4xf32>, %w: memref<3xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #0 to be 4, but found 3}}
  linalg.exp ins(%v : memref<4xf32>) outs(%w : memref<3xf32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>, %w: memref<3xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #0 to be greater than or equal to 6, but found 4}}
  linalg.conv_1d ins(%v, %w : memref<4xf32>, memref<3xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>, %t: tensor<4xf32>) {
  // expected-error @+1 {{expected to have pure tensor or buffer semantics}}
  linalg.exp ins(%t : tensor<4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{expected the number of tensor results (0) to be equal to the number of output tensors (1)}}
  linalg.exp ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>)
  return
}

// -----

func.func @f(%s: f32, %i: memref<4xi32>) {
  // expected-error @+1 {{expected fill value type ('f32') to match output element type ('i32')}}
  linalg.fill ins(%s : f32) outs(%i : memref<4xi32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  // expected-error @+1 {{expected op with scalar input}}
  linalg.fill ins(%v : memref<4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  // expected-error @+1 {{region expects 3 args, got 2}}
  linalg.add ins(%v : memref<4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%i: memref<4xi32>) {
  // expected-error @+1 {{unsupported non numeric type}}
  linalg.exp ins(%i : memref<4xi32>) outs(%i : memref<4xi32>)
  return
}

// -----

func.func @f(%p: memref<4xi1>) {
  // expected-error @+1 {{unsupported operation: sub with bools}}
  linalg.sub ins(%p, %p : memref<4xi1>, memref<4xi1>) outs(%p : memref<4xi1>)
  return
}

// -----

func.func @f(%v: memref<4xf32>, %i: memref<4xi32>) {
  // expected-error @+1 {{expects allComplex, allFloatingPoint, or allInteger, got 'f32' and 'i32'}}
  linalg.add ins(%v, %i : memref<4xf32>, memref<4xi32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>, %c: memref<4x4x4xf32>) {
  // expected-error @+1 {{attribute 'strides' failed to satisfy constraint: 64-bit signless int elements attribute of shape [1]}}
  linalg.pooling_nwc_sum {strides = dense<1> : tensor<2xi64>}
    ins(%c, %v : memref<4x4x4xf32>, memref<4xf32>) outs(%c : memref<4x4x4xf32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>, %c: memref<4x4x4xf32>) {
  // expected-error @+1 {{unexpected loop dimension for convolution op}}
  linalg.pooling_nwc_sum {strides = dense<0> : tensor<1xi64>}
    ins(%c, %v : memref<4x4x4xf32>, memref<4xf32>) outs(%c : memref<4x4x4xf32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>, %m: memref<4x4xf32>) {
  // expected-error @+1 {{expected 'linalg.memoized_indexing_maps' to hold its own indexing maps}}
  linalg.matvec {linalg.memoized_indexing_maps = []} ins(%m, %v : memref<4x4xf32>, memref<4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>, %m: memref<4x4xf32>) {
  // expected-error @+1 {{Invalid broadcast requested, should be (d2).}}
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
    ins(%v, %m : memref<4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  return
}

// -----

func.func @f(%c: memref<4x4x4xf32>) {
  // expected-error @+1 {{Invalid batch dimension expression.}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (m, b, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>]
    ins(%c, %c : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%c : memref<4x4x4xf32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  // expected-error @+1 {{'indexing_maps' do not specify a contracting dimension}}
  linalg.contract indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]
    ins(%v, %v : memref<4xf32>, memref<4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>, %w: memref<3xf32>) {
  // expected-error @+1 {{expected shape of input (3) to match shape of output (4)}}
  linalg.map { math.exp } ins(%w : memref<3xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%w: memref<3xf32>, %m: memref<4x4xf32>) {
  // expected-error @+1 {{init dimensions [3] doesn't match input dimensions after reduction [4]}}
  linalg.reduce { arith.addf } ins(%m : memref<4x4xf32>) outs(%w : memref<3xf32>) dimensions = [0]
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{permutation is not valid}}
  linalg.transpose ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>) permutation = [1, 1]
  return
}

// -----

func.func @f(%w: memref<3xf32>, %m: memref<4x4xf32>) {
  // expected-error @+1 {{input dim 0 should match init dim 1. input: 3, init: 4}}
  linalg.broadcast ins(%w : memref<3xf32>) outs(%m : memref<4x4xf32>) dimensions = [0]
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  // expected-error @+1 {{expected op with 1 input and 1 output}}
  linalg.copy outs(%v, %v : memref<4xf32>, memref<4xf32>)
  return
}
