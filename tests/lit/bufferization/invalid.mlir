// RUN: tensoropt %s --split-input-file --verify-diagnostics

func.func @missing_size() {
  // expected-error @+1 {{incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = bufferization.alloc_tensor() : tensor<?xf32>
  return
}

// -----

func.func @unranked() {
  // expected-error @+1 {{expected a ranked result type when not copying a tensor}}
  %0 = bufferization.alloc_tensor() : tensor<*xf32>
  return
}

// -----

func.func @sizes_and_copy(%a: index, %t: tensor<?xf32>) {
  // expected-error @+1 {{dynamic sizes not needed when copying a tensor}}
  %0 = bufferization.alloc_tensor(%a) copy(%t) : tensor<?xf32>
  return
}

// -----

func.func @copy_of_other_type(%t: tensor<4xf32>) {
  // expected-error @+1 {{expected that `copy` and return type match}}
  %0 = "bufferization.alloc_tensor"(%t) <{operandSegmentSizes = array<i32: 0, 1, 0>}> : (tensor<4xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @other_element(%t: tensor<4xf32>, %d: tensor<4xi32>) {
  // expected-error @+1 {{have same element type}}
  %0 = bufferization.materialize_in_destination %t in %d : (tensor<4xf32>, tensor<4xi32>) -> tensor<4xi32>
  return
}

// -----

func.func @vector_dest(%t: tensor<4xf32>, %d: vector<4xf32>) {
  // expected-error @+1 {{'dest' must be a tensor or a memref}}
  bufferization.materialize_in_destination %t in %d : (tensor<4xf32>, vector<4xf32>) -> ()
  return
}

// -----

func.func @result_of_buffer(%t: tensor<4xf32>, %d: memref<4xf32>) {
  // expected-error @+1 {{memref 'dest' implies zero results}}
  %0 = bufferization.materialize_in_destination %t in writable %d : (tensor<4xf32>, memref<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @no_result(%t: tensor<4xf32>, %d: tensor<4xf32>) {
  // expected-error @+1 {{tensor 'dest' implies exactly one tensor result}}
  bufferization.materialize_in_destination %t in %d : (tensor<4xf32>, tensor<4xf32>) -> ()
  return
}

// -----

func.func @other_result(%t: tensor<4xf32>, %d: tensor<4xf32>) {
  // expected-error @+1 {{result and 'dest' types must match}}
  %0 = bufferization.materialize_in_destination %t in %d : (tensor<4xf32>, tensor<4xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @restrict_tensor(%t: tensor<4xf32>, %d: tensor<4xf32>) {
  // expected-error @+1 {{'restrict' is valid only for memref destinations}}
  %0 = bufferization.materialize_in_destination %t in restrict %d : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @not_writable(%t: tensor<4xf32>, %d: memref<4xf32>) {
  // expected-error @+1 {{'writable' must be specified if and only if the destination is of memref type}}
  bufferization.materialize_in_destination %t in %d : (tensor<4xf32>, memref<4xf32>) -> ()
  return
}

// -----

func.func @other_rank(%t: tensor<4xf32>, %d: tensor<4x1xf32>) {
  // expected-error @+1 {{rank mismatch between source and destination shape}}
  %0 = bufferization.materialize_in_destination %t in %d : (tensor<4xf32>, tensor<4x1xf32>) -> tensor<4x1xf32>
  return
}

// -----

func.func @other_size(%t: tensor<4xf32>, %d: tensor<5xf32>) {
  // expected-error @+1 {{source/destination shapes are incompatible}}
  %0 = bufferization.materialize_in_destination %t in %d : (tensor<4xf32>, tensor<5xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @vaguer_buffer(%t: tensor<4xf32>) {
  // expected-error @+1 {{shapes do not match}}
  %0 = bufferization.to_buffer %t : tensor<4xf32> to memref<?xf32>
  return
}

// -----

func.func @other_tensor_element(%m: memref<4xf32>) {
  // expected-error @+1 {{element types do not match}}
  %0 = bufferization.to_tensor %m : memref<4xf32> to tensor<4xi32>
  return
}
