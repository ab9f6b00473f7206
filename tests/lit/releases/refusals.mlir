// RUN: tensoropt %s --split-input-file --target-release=16 --verify-diagnostics

func.func @op(%x: tensor<2xf32>) {
  // expected-error @+1 {{'tensor.concat' op cannot be printed for LLVM 16: the first release with this op is LLVM 18}}
  %y = tensor.concat dim(0) %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @property(%x: i32) {
  // expected-error @+1 {{the first release with its 'overflowFlags' is LLVM 18}}
  %y = arith.addi %x, %x overflow<nsw> : i32
  return
}

// -----

// expected-error @+1 {{the first release with 'tf32' is LLVM 17}}
func.func private @type(tf32)

// -----

func.func @two_dynamic_sizes(%x: tensor<?xf32>, %n: index) {
  // expected-error @+1 {{the first release with expanding one dim into several dynamic ones is LLVM 19}}
  %y = tensor.expand_shape %x [[0, 1]] output_shape [%n, %n] : tensor<?xf32> into tensor<?x?xf32>
  return
}
