// RUN: tensoropt %s --split-input-file --verify-diagnostics

func.func @f(%a: tensor<2xf32>) {
  // expected-error @below {{operand type 'tensor<2xf32>' and result type 'tensor<3xf32>' are cast incompatible}}
  %0 = tensor.cast %a : tensor<2xf32> to tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @below {{operand type 'tensor<2xf32>' and result type 'tensor<2xi32>' are cast incompatible}}
  %0 = tensor.cast %a : tensor<2xf32> to tensor<2xi32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @below {{operand type 'tensor<2xf32>' and result type 'tensor<2xi16>' are cast incompatible}}
  %0 = tensor.bitcast %a : tensor<2xf32> to tensor<2xi16>
  return
}

// -----

func.func @f(%a: tensor<2xindex>) {
  // expected-error @below {{operand #0 must be tensor of signless integer or unsigned integer or signed integer or floating-point values, but got 'tensor<2xindex>'}}
  %0 = tensor.bitcast %a : tensor<2xindex> to tensor<2xi64>
  return
}

// -----

func.func @f(%s: f32) {
  // expected-error @below {{invalid kind of type specified}}
  %0 = tensor.cast %s : f32 to tensor<2xi64>
  return
}

// -----

func.func @f() {
  // expected-error @below {{requires at least one input}}
  %0 = "tensor.concat"() <{dim = 0}> : () -> tensor<2xi64>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @below {{concatenation dim must be less than the tensor rank}}
  %0 = tensor.concat dim(1) %a : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @below {{concatenation dim must be non-negative}}
  %0 = tensor.concat dim(-1) %a : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @below {{rank of concatenated inputs must match result rank}}
  %0 = tensor.concat dim(0) %a : (tensor<2xf32>) -> tensor<2x1xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @below {{inputs and result element type must match}}
  %0 = tensor.concat dim(0) %a : (tensor<2xf32>) -> tensor<2xi32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @below {{result type 'tensor<3xf32>'does not match inferred shape 'tensor<4xf32>' static sizes}}
  %0 = tensor.concat dim(0) %a, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x2xf32>, %b: tensor<2x3xf32>) {
  // expected-error @below {{static concatenation size mismatch along non-concatenated dimension 1}}
  %0 = tensor.concat dim(0) %a, %b : (tensor<2x2xf32>, tensor<2x3xf32>) -> tensor<4x3xf32>
  return
}

// -----

func.func @f(%a: tensor<f32>, %i: index) {
  // expected-error @below {{operand #0 must be non-0-ranked or unranked tensor, but got 'tensor<f32>'}}
  %0 = tensor.dim %a, %i : tensor<f32>
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{incorrect number of dynamic sizes, has 1, expected 0}}
  %0 = tensor.empty(%i) : tensor<2xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{invalid kind of type specified: expected builtin.tensor, but found 'tensor<*xf32>'}}
  %0 = tensor.empty() : tensor<*xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @below {{incorrect number of indices for extract_element}}
  %0 = tensor.extract %a[] : tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %i: index) {
  // expected-error @below {{failed to verify that result type matches element type of tensor}}
  %0 = "tensor.extract"(%a, %i) : (tensor<2xf32>, index) -> i32
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %s: f32) {
  // expected-error @below {{incorrect number of indices}}
  %0 = tensor.insert %s into %a[] : tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %i: index) {
  // expected-error @below {{failed to verify that scalar type matches element type of dest}}
  %0 = "tensor.insert"(%i, %a, %i) : (index, tensor<2xf32>, index) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %i: index, %s: f32) {
  // expected-error @below {{failed to verify that result type matches type of dest}}
  %0 = "tensor.insert"(%s, %a, %i) : (f32, tensor<2xf32>, index) -> tensor<3xf32>
  return
}

// -----

func.func @f(%s: f32) {
  // expected-error @below {{number of operands and types do not match: got 1 operands and 2 types}}
  %0 = tensor.from_elements %s : tensor<2xf32>
  return
}

// -----

func.func @f(%s: f32) {
  // expected-error @below {{'result' must be statically shaped tensor of any type values, but got 'tensor<?xf32>'}}
  %0 = tensor.from_elements %s : tensor<?xf32>
  return
}

// -----

func.func @f(%s: f32) {
  // expected-error @below {{failed to verify that operand types match result element type}}
  %0 = "tensor.from_elements"(%s) : (f32) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<4x5xf32>, %b: tensor<3x1xindex>) {
  // expected-error @below {{gather_dims must be non-empty}}
  %0 = tensor.gather %a[%b] gather_dims([]) : (tensor<4x5xf32>, tensor<3x1xindex>) -> tensor<3x5xf32>
  return
}

// -----

func.func @f(%a: tensor<4x5xf32>, %b: tensor<3x1xindex>) {
  // expected-error @below {{gather_dims overflow source rank}}
  %0 = tensor.gather %a[%b] gather_dims([0, 1, 2]) : (tensor<4x5xf32>, tensor<3x1xindex>) -> tensor<3x5xf32>
  return
}

// -----

func.func @f(%a: tensor<4x5xf32>, %b: tensor<3x1xindex>) {
  // expected-error @below {{gather_dims length must match the size of last dimension of indices}}
  %0 = tensor.gather %a[%b] gather_dims([0, 1]) : (tensor<4x5xf32>, tensor<3x1xindex>) -> tensor<3x5xf32>
  return
}

// -----

func.func @f(%a: tensor<4x5xf32>, %b: tensor<3x1xindex>) {
  // expected-error @below {{gather_dims value must be non-negative}}
  %0 = tensor.gather %a[%b] gather_dims([-1]) : (tensor<4x5xf32>, tensor<3x1xindex>) -> tensor<3x5xf32>
  return
}

// -----

func.func @f(%a: tensor<4x5xf32>, %b: tensor<3x1xindex>) {
  // expected-error @below {{gather_dims value must be smaller than source rank}}
  %0 = tensor.gather %a[%b] gather_dims([2]) : (tensor<4x5xf32>, tensor<3x1xindex>) -> tensor<3x5xf32>
  return
}

// -----

func.func @f(%a: tensor<4x5xf32>, %b: tensor<3x2xindex>) {
  // expected-error @below {{gather_dims values must be strictly increasing}}
  %0 = tensor.gather %a[%b] gather_dims([1, 0]) : (tensor<4x5xf32>, tensor<3x2xindex>) -> tensor<3x5xf32>
  return
}

// -----

func.func @f(%a: tensor<4x5xf32>, %b: tensor<3x1xindex>) {
  // expected-error @below {{result type mismatch: expected 'tensor<3x4x1xf32>' or its rank-reduced variant 'tensor<3x4xf32>' (got: 'tensor<3x5xf32>')}}
  %0 = tensor.gather %a[%b] gather_dims([1]) : (tensor<4x5xf32>, tensor<3x1xindex>) -> tensor<3x5xf32>
  return
}

// -----

func.func @f(%a: tensor<4x5xf32>, %b: tensor<3x1xf32>) {
  // expected-error @below {{operand #1 must be ranked tensor of signless integer or index values, but got 'tensor<3x1xf32>'}}
  %0 = tensor.gather %a[%b] gather_dims([1]) : (tensor<4x5xf32>, tensor<3x1xf32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @f(%a: tensor<4x5xf32>, %b: tensor<3x1xindex>, %c: tensor<3x5xf32>) {
  // expected-error @below {{requires 'unique' attribute to be set}}
  %0 = tensor.scatter %c into %a[%b] scatter_dims([0]) : (tensor<3x5xf32>, tensor<4x5xf32>, tensor<3x1xindex>) -> tensor<4x5xf32>
  return
}

// -----

func.func @f(%a: tensor<4x5xf32>, %b: tensor<3x1xindex>, %c: tensor<3x5xf32>) {
  // expected-error @below {{source type mismatch: expected 'tensor<3x4x1xf32>' or its rank-reduced variant 'tensor<3x4xf32>' (got: 'tensor<3x5xf32>')}}
  %0 = tensor.scatter %c into %a[%b] scatter_dims([1]) unique : (tensor<3x5xf32>, tensor<4x5xf32>, tensor<3x1xindex>) -> tensor<4x5xf32>
  return
}

// -----

func.func @f(%a: tensor<4x5xf32>, %b: tensor<3x1xindex>, %c: tensor<3x5xf32>) {
  // expected-error @below {{scatter_dims value must be smaller than dest rank}}
  %0 = tensor.scatter %c into %a[%b] scatter_dims([2]) unique : (tensor<3x5xf32>, tensor<4x5xf32>, tensor<3x1xindex>) -> tensor<4x5xf32>
  return
}

// -----

func.func @f(%i: index, %s: f32) {
  // expected-error @below {{incorrect number of dynamic sizes, has 1, expected 0}}
  %0 = tensor.generate %i {
  ^bb0(%x: index):
    tensor.yield %s : f32
  } : tensor<2xf32>
  return
}

// -----

func.func @f(%s: f32) {
  // expected-error @below {{all body arguments must be index}}
  %0 = tensor.generate {
  ^bb0(%x: i32):
    tensor.yield %s : f32
  } : tensor<2xf32>
  return
}

// -----

func.func @f(%s: f32) {
  // expected-error @below {{must have one body argument per input dimension}}
  %0 = tensor.generate {
    tensor.yield %s : f32
  } : tensor<2xf32>
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{body must be terminated with a `yield` operation of the tensor element type}}
  %0 = tensor.generate {
  ^bb0(%x: index):
    tensor.yield %i : index
  } : tensor<2xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{requires a single operand}}
  %0 = tensor.generate {
  ^bb0(%x: index):
  } : tensor<2xf32>
  return
}

// -----

func.func @f(%s: f32) {
  // expected-error @below {{expects parent op to be one of 'tensor.generate, tensor.pad'}}
  tensor.yield %s : f32
  return
}

// -----

func.func @f(%i: index, %s: f32) {
  // expected-error @below {{incorrect number of dynamic sizes, has 1, expected 0}}
  %0 = tensor.splat %s[%i] : tensor<2xf32>
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{failed to verify that operand type matches element type of result}}
  %0 = "tensor.splat"(%i) : (index) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<1xi32>) {
  // expected-error @below {{element types of source and destination tensor types should be the same}}
  %0 = tensor.reshape %a(%b) : (tensor<2xf32>, tensor<1xi32>) -> tensor<2xi32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<1xi32>) {
  // expected-error @below {{source and destination tensor should have the same number of elements}}
  %0 = tensor.reshape %a(%b) : (tensor<2xf32>, tensor<1xi32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<?xi32>) {
  // expected-error @below {{cannot use shape operand with dynamic length to reshape to statically-ranked tensor type}}
  %0 = tensor.reshape %a(%b) : (tensor<2xf32>, tensor<?xi32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<2xi32>) {
  // expected-error @below {{length of shape operand differs from the result's tensor rank}}
  %0 = tensor.reshape %a(%b) : (tensor<2xf32>, tensor<2xi32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<2xf32>) {
  // expected-error @below {{operand #1 must be 1D tensor of signless integer or index values, but got 'tensor<2xf32>'}}
  %0 = tensor.reshape %a(%b) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @below {{expected the expanded type, 'tensor<2x3xf32>' to have a higher (or same) rank than the collapsed type, 'tensor<2x3x1xf32>'.}}
  %0 = tensor.collapse_shape %a [[0], [1], [2]] : tensor<2x3xf32> into tensor<2x3x1xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @below {{expected collapsed rank (1) to equal the number of reassociation maps (2).}}
  %0 = tensor.collapse_shape %a [[0], [1]] : tensor<2x3xf32> into tensor<6xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @below {{expected reassociation map #0 to have size equal to the expanded rank (2), but it is  1.}}
  %0 = tensor.collapse_shape %a [[0]] : tensor<2x3xf32> into tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @below {{reassociation indices must not be empty}}
  %0 = tensor.collapse_shape %a [[0, 1], []] : tensor<2x3xf32> into tensor<6x1xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3x1xf32>) {
  // expected-error @below {{expected reassociation map #1 to be valid and contiguous.}}
  %0 = tensor.collapse_shape %a [[0], [2]] : tensor<2x3x1xf32> into tensor<2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @below {{expected dimension 0 of collapsed type to be static value of 6}}
  %0 = tensor.collapse_shape %a [[0, 1]] : tensor<2x3xf32> into tensor<5xf32>
  return
}

// -----

func.func @f(%a: tensor<2x?xf32>) {
  // expected-error @below {{expected dimension 0 of collapsed type to be dynamic since one or more of the corresponding dimensions in the expanded type is dynamic}}
  %0 = tensor.collapse_shape %a [[0, 1]] : tensor<2x?xf32> into tensor<6xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @below {{expected collapsed type to be 'tensor<6xf32>', but got 'tensor<6xi32>'}}
  %0 = tensor.collapse_shape %a [[0, 1]] : tensor<2x3xf32> into tensor<6xi32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @below {{expected only unit dimensions in 'tensor<2x3xf32>', since the collapsed type has rank 0}}
  %0 = tensor.collapse_shape %a [] : tensor<2x3xf32> into tensor<f32>
  return
}

// -----

func.func @f(%a: tensor<*xf32>) {
  // expected-error @below {{expected ranked source and result types}}
  %0 = tensor.collapse_shape %a [] : tensor<*xf32> into tensor<f32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @below {{attribute 'reassociation' failed to satisfy constraint: Array of 64-bit integer array attributes}}
  %0 = tensor.collapse_shape %a [0, 1] : tensor<2x3xf32> into tensor<6xf32>
  return
}

// -----

func.func @f(%a: tensor<6xf32>) {
  // expected-error @below {{expected number of static shape dims to be equal to the output rank (2) but found 1 inputs instead}}
  %0 = tensor.expand_shape %a [[0, 1]] output_shape [2] : tensor<6xf32> into tensor<2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<6xf32>, %i: index) {
  // expected-error @below {{mismatch in dynamic dims in output_shape and static_output_shape: static_output_shape has 0 dynamic dims while output_shape has 1 values}}
  %0 = "tensor.expand_shape"(%a, %i) <{reassociation = [[0, 1]], static_output_shape = array<i64: 2, 3>}> : (tensor<6xf32>, index) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<6x1xf32>) {
  // expected-error @below {{reassociation indices must not be empty}}
  %0 = tensor.expand_shape %a [[0, 1], []] output_shape [2, 3] : tensor<6x1xf32> into tensor<2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<f32>) {
  // expected-error @below {{expected only unit dimensions in 'tensor<2x3xf32>', since the collapsed type has rank 0}}
  %0 = tensor.expand_shape %a [] output_shape [2, 3] : tensor<f32> into tensor<2x3xf32>
  return
}
