// RUN: tensoropt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics

// expected-error @below {{integer bitwidth is limited to 16777215 bits}}
func.func private @f(i16777216)

// -----

// expected-error @below {{expected non-function type}}
func.func private @f(f8E9M9)

// -----

// expected-error @below {{invalid element type for complex}}
func.func private @f(complex<index>)

// -----

// expected-error @below {{invalid tensor element type}}
func.func private @f(tensor<2xnone>)

// -----

// expected-error @below {{cannot apply encoding to unranked tensor}}
func.func private @f(tensor<*xf32, 1>)

// -----

// expected-error @below {{invalid dimension}}
func.func private @f(tensor<9223372036854775808xf32>)

// -----

// expected-error @below {{expected '>' in tensor type}}
func.func private @f(tensor<f32)

// -----

// expected-error @below {{vector types must have positive constant sizes but got 2, 0}}
func.func private @f(vector<2x0xf32>)

// -----

// expected-error @below {{failed to verify 'elementType'}}
func.func private @f(vector<2xcomplex<f32>>)

// -----

// expected-error @below {{invalid memref element type}}
func.func private @f(memref<2xtensor<f32>>)

// -----

// expected-error @below {{unsupported memory space Attribute}}
func.func private @f(memref<2xf32, [1]>)

// -----

// expected-error @below {{multiple memory spaces}}
func.func private @f(memref<2xf32, 1, 2>)

// -----

// expected-error @below {{expected memory space to be last}}
func.func private @f(memref<2xf32, 1, strided<[1]>>)

// -----

// expected-error @below {{expected the number of strides to match the rank}}
func.func private @f(memref<2xf32, strided<[1, 1]>>)

// -----

// expected-error @below {{expected a 64-bit signed integer or '?'}}
func.func private @f(memref<2xf32, strided<[1.5]>>)

// -----

// expected-error @below {{memref layout mismatch between rank and affine map: 1 != 2}}
func.func private @f(memref<2xf32, affine_map<(i, j) -> (i)>>)

// -----

// expected-error @below {{cannot have affine map for unranked memref type}}
func.func private @f(memref<*xf32, strided<[1]>>)

// -----

// expected-error @below {{undefined symbol alias id 'missing'}}
func.func private @f(!missing)

// -----

// expected-error @below {{unbalanced '[' character}}
func.func private @f(!toy.box<[>)

// -----

// expected-error @below {{dialect 'arith' provides no type parsing hook}}
func.func private @f(!arith.box)
