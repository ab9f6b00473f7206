// RUN: tensoropt %s --split-input-file --transform-interpreter --verify-diagnostics --check-rewrites | FileCheck %s

// CHECK-LABEL: func @to_multiples
// CHECK:       tensor.pad %arg0 low[0, 0] high[3, 1]
// CHECK:       tensor.pad %arg1 low[0, 0] high[1, 0]
// CHECK:       tensor.pad %arg2 low[0, 0] high[3, 0]
// CHECK:       %[[WHOLE:.*]] = linalg.matmul {{.*}} -> tensor<8x6xi32>
// CHECK-NEXT:  %[[PART:.*]] = tensor.extract_slice %[[WHOLE]][0, 0] [5, 6]
// CHECK-NEXT:  bufferization.materialize_in_destination %[[PART]] in %arg2
func.func @to_multiples(%a: tensor<5x7xi32>, %b: tensor<7x6xi32>, %c: tensor<5x6xi32>) -> tensor<5x6xi32> {
  // expected-remark @below {{padded}}
  // expected-remark @below {{copy}}
  %0 = linalg.matmul ins(%a, %b : tensor<5x7xi32>, tensor<7x6xi32>) outs(%c : tensor<5x6xi32>) -> tensor<5x6xi32>
  return %0 : tensor<5x6xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %padded, %pads, %copy = transform.structured.pad %ops pad_to_multiple_of [4, 2]
      {padding_dimensions = [0, 2], padding_values = [0 : i32, 0 : i32, 0 : i32]} : (!op) -> (!op, !op, !op)
    transform.debug.emit_remark_at %padded, "padded" : !op
    transform.debug.emit_remark_at %copy, "copy" : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @nofold
// CHECK:       tensor.pad %arg1 nofold low[0, 0] high[0, 0]
// CHECK-NOT:   tensor.pad
// CHECK:       linalg.copy
func.func @nofold(%a: tensor<4x4xi32>, %b: tensor<4x4xi32>, %c: tensor<4x4xi32>) -> tensor<4x4xi32> {
  %0 = linalg.matmul ins(%a, %b : tensor<4x4xi32>, tensor<4x4xi32>) outs(%c : tensor<4x4xi32>) -> tensor<4x4xi32>
  return %0 : tensor<4x4xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %padded, %pads, %copy = transform.structured.pad %ops
      {nofold_flags = [0, 1], padding_values = ["0", "0", "0"], copy_back_op = "linalg.copy"} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @tiles_get_their_bound
// CHECK:       linalg.matmul {{.*}} -> tensor<4x6xi32>
// CHECK-NEXT:  tensor.extract_slice
// CHECK-NOT:   materialize_in_destination
// CHECK:       tensor.insert_slice
func.func @tiles_get_their_bound(%a: tensor<?x7xi32>, %b: tensor<7x6xi32>, %c: tensor<?x6xi32>) -> tensor<?x6xi32> {
  %0 = linalg.matmul ins(%a, %b : tensor<?x7xi32>, tensor<7x6xi32>) outs(%c : tensor<?x6xi32>) -> tensor<?x6xi32>
  return %0 : tensor<?x6xi32>
}

// CHECK-LABEL: func @tile_longer_than_its_loop
// CHECK:       linalg.matmul {{.*}} -> tensor<4x6xi32>
func.func @tile_longer_than_its_loop(%a: tensor<3x7xi32>, %b: tensor<7x6xi32>, %c: tensor<3x6xi32>) -> tensor<3x6xi32> {
  %0 = linalg.matmul ins(%a, %b : tensor<3x7xi32>, tensor<7x6xi32>) outs(%c : tensor<3x6xi32>) -> tensor<3x6xi32>
  return %0 : tensor<3x6xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tile, %loop = transform.structured.tile_using_for %ops tile_sizes [4] : (!op) -> (!op, !op)
    %padded, %pads, %copy = transform.structured.pad %tile
      {padding_dimensions = [0], copy_back_op = "none"} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

// CHECK: (s0 ceildiv 4) * 4
// CHECK-LABEL: func @rounded_at_run_time
// CHECK:       tensor.pad %arg0 low[0, 0] high[0, %{{.*}}]
// CHECK:       tensor.pad %arg1 low[0, 0] high[%{{.*}}, 0]
func.func @rounded_at_run_time(%a: tensor<5x?xi32>, %b: tensor<?x6xi32>, %c: tensor<5x6xi32>) -> tensor<5x6xi32> {
  %0 = linalg.matmul ins(%a, %b : tensor<5x?xi32>, tensor<?x6xi32>) outs(%c : tensor<5x6xi32>) -> tensor<5x6xi32>
  return %0 : tensor<5x6xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %padded, %pads, %copy = transform.structured.pad %ops pad_to_multiple_of [4] use_prescribed_tensor_shapes
      {padding_dimensions = [2]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @multiple_from_a_parameter
// CHECK:       linalg.matmul {{.*}} -> tensor<5x8xi32>
func.func @multiple_from_a_parameter(%a: tensor<5x7xi32>, %b: tensor<7x6xi32>, %c: tensor<5x6xi32>) -> tensor<5x6xi32> {
  %0 = linalg.matmul ins(%a, %b : tensor<5x7xi32>, tensor<7x6xi32>) outs(%c : tensor<5x6xi32>) -> tensor<5x6xi32>
  return %0 : tensor<5x6xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %four = transform.param.constant 4 : i64 -> !transform.param<i64>
    %padded, %pads, %copy = transform.structured.pad %ops pad_to_multiple_of [%four]
      {padding_dimensions = [1]} : (!op, !transform.param<i64>) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

// Where the script gives no values, neutral ones are chosen.
// CHECK-LABEL: func @product_is_padded_with_ones
// CHECK:       arith.constant 1 : i32
// CHECK-NEXT:  tensor.pad %arg0
func.func @product_is_padded_with_ones(%a: tensor<3x7xi32>, %c: tensor<3xi32>) -> tensor<3xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x7xi32>) outs(%c : tensor<3xi32>) {
  ^bb0(%x: i32, %acc: i32):
    %y = arith.muli %acc, %x : i32
    linalg.yield %y : i32
  } -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// CHECK-LABEL: func @maximum_is_padded_with_the_least
// CHECK:       arith.constant -2147483648 : i32
// CHECK-NEXT:  tensor.pad %arg0
func.func @maximum_is_padded_with_the_least(%a: tensor<3x7xi32>, %c: tensor<3xi32>) -> tensor<3xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x7xi32>) outs(%c : tensor<3xi32>) {
  ^bb0(%x: i32, %acc: i32):
    %y = arith.maxsi %acc, %x : i32
    linalg.yield %y : i32
  } -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %padded, %pads, %copy = transform.structured.pad %ops pad_to_multiple_of [4]
      {padding_dimensions = [1]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @maximum_that_starts_from_zero
// CHECK:       tensor.pad %arg0 low[0, 0] high[0, 1]
func.func @maximum_that_starts_from_zero(%a: tensor<3x7xi32>, %c: tensor<3xi32>) -> tensor<3xi32> {
  %start = arith.constant 0 : i32
  %init = linalg.fill ins(%start : i32) outs(%c : tensor<3xi32>) -> tensor<3xi32>
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x7xi32>) outs(%init : tensor<3xi32>) {
  ^bb0(%x: i32, %acc: i32):
    %y = arith.maxsi %acc, %x : i32
    linalg.yield %y : i32
  } -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %padded, %pads, %copy = transform.structured.pad %ops pad_to_multiple_of [4]
      {padding_dimensions = [1], padding_values = [0 : i32, 0 : i32]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

func.func @zeros_change_a_maximum(%a: tensor<3x7xi32>, %c: tensor<3xi32>) -> tensor<3xi32> {
  // expected-note @below {{target op}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x7xi32>) outs(%c : tensor<3xi32>) {
  ^bb0(%x: i32, %acc: i32):
    %y = arith.maxsi %acc, %x : i32
    linalg.yield %y : i32
  } -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{failed to pad op: padding loop 1 with zeros may change the reduction}}
    %padded, %pads, %copy = transform.structured.pad %ops pad_to_multiple_of [4]
      {padding_dimensions = [1], padding_values = [0 : i32, 0 : i32]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

func.func @ones_change_a_sum(%a: tensor<5x7xi32>, %b: tensor<7x6xi32>, %c: tensor<5x6xi32>) -> tensor<5x6xi32> {
  // expected-note @below {{target op}}
  %0 = linalg.matmul ins(%a, %b : tensor<5x7xi32>, tensor<7x6xi32>) outs(%c : tensor<5x6xi32>) -> tensor<5x6xi32>
  return %0 : tensor<5x6xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    // expected-error @below {{padding loop 2 with 1 may change the reduction}}
    %padded, %pads, %copy = transform.structured.pad %ops pad_to_multiple_of [4]
      {padding_dimensions = [2], padding_values = [1 : i32, 1 : i32, 0 : i32]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @parallel_loop_takes_any_value
// CHECK:       ub.poison
// CHECK:       arith.constant 9
func.func @parallel_loop_takes_any_value(%a: tensor<5x7xi32>, %b: tensor<7x6xi32>, %c: tensor<5x6xi32>) -> tensor<5x6xi32> {
  %0 = linalg.matmul ins(%a, %b : tensor<5x7xi32>, tensor<7x6xi32>) outs(%c : tensor<5x6xi32>) -> tensor<5x6xi32>
  return %0 : tensor<5x6xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %padded, %pads, %copy = transform.structured.pad %ops pad_to_multiple_of [4]
      {padding_dimensions = [0], padding_values = [#ub.poison, 0 : i32, 9 : i32]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

func.func @division_by_the_padding(%a: tensor<5xi32>, %b: tensor<5xi32>, %c: tensor<5xi32>) -> tensor<5xi32> {
  // expected-note @below {{target op}}
  %0 = linalg.div ins(%a, %b : tensor<5xi32>, tensor<5xi32>) outs(%c : tensor<5xi32>) -> tensor<5xi32>
  return %0 : tensor<5xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.div"]} in %root : (!op) -> !op
    // expected-error @below {{may be undefined or have an effect}}
    %padded, %pads, %copy = transform.structured.pad %ops pad_to_multiple_of [4]
      {padding_dimensions = [0], padding_values = [0 : i32, 0 : i32, 0 : i32]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

// As when a sum is regrouped, its zero may change its sign.
// CHECK-LABEL: func @sum_of_negative_zeros
// CHECK:       arith.constant 0.000000e+00 : f32
func.func @sum_of_negative_zeros(%a: tensor<3x7xf32>, %c: tensor<3xf32>) -> tensor<3xf32> {
  %start = arith.constant -0.0 : f32
  %init = linalg.fill ins(%start : f32) outs(%c : tensor<3xf32>) -> tensor<3xf32>
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x7xf32>) outs(%init : tensor<3xf32>) {
  ^bb0(%x: f32, %acc: f32):
    %y = arith.addf %acc, %x : f32
    linalg.yield %y : f32
  } -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %padded, %pads, %copy = transform.structured.pad %ops pad_to_multiple_of [4]
      {padding_dimensions = [1]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @pad_is_reused
// CHECK:       %[[PADDED:.*]] = tensor.pad
// CHECK-NOT:   tensor.pad
// CHECK:       linalg.dot ins(%[[PADDED]], %[[PADDED]] :
func.func @pad_is_reused(%x: tensor<9xi32>, %v: i32, %sum: tensor<i32>) -> tensor<i32> {
  %zero = arith.constant 0 : i32
  %part = tensor.extract_slice %x[1] [5] [1] : tensor<9xi32> to tensor<5xi32>
  %padded = tensor.pad %part low[0] high[3] {
  ^bb0(%i: index):
    tensor.yield %zero : i32
  } : tensor<5xi32> to tensor<8xi32>
  %a = tensor.extract_slice %padded[0] [5] [1] : tensor<8xi32> to tensor<5xi32>
  %0 = linalg.dot ins(%a, %a : tensor<5xi32>, tensor<5xi32>) outs(%sum : tensor<i32>) -> tensor<i32>
  return %0 : tensor<i32>
}

// CHECK-LABEL: func @overwritten_padding_is_not_reused
// CHECK:       linalg.fill
// CHECK:       tensor.pad
// CHECK:       linalg.dot
func.func @overwritten_padding_is_not_reused(%x: tensor<9xi32>, %v: i32, %sum: tensor<i32>) -> tensor<i32> {
  %zero = arith.constant 0 : i32
  %part = tensor.extract_slice %x[1] [5] [1] : tensor<9xi32> to tensor<5xi32>
  %padded = tensor.pad %part low[0] high[3] {
  ^bb0(%i: index):
    tensor.yield %zero : i32
  } : tensor<5xi32> to tensor<8xi32>
  %filled = linalg.fill ins(%v : i32) outs(%padded : tensor<8xi32>) -> tensor<8xi32>
  %a = tensor.extract_slice %filled[0] [5] [1] : tensor<8xi32> to tensor<5xi32>
  %0 = linalg.dot ins(%a, %a : tensor<5xi32>, tensor<5xi32>) outs(%sum : tensor<i32>) -> tensor<i32>
  return %0 : tensor<i32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.dot"]} in %root : (!op) -> !op
    %padded, %pads, %copy = transform.structured.pad %ops pad_to_multiple_of [8]
      {padding_dimensions = [0], padding_values = [0 : i32, 0 : i32, 0 : i32]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

func.func @buffers(%a: memref<5xi32>, %b: memref<5xi32>) {
  // expected-note @below {{target op}}
  linalg.copy ins(%a : memref<5xi32>) outs(%b : memref<5xi32>)
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.copy"]} in %root : (!op) -> !op
    // expected-error @below {{failed to pad op: it is not on tensors}}
    %padded, %pads, %copy = transform.structured.pad %ops pad_to_multiple_of [4]
      {padding_dimensions = [0]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

func.func @static_size_shows_a_fault(%a: tensor<3xi32>, %c: tensor<9xi32>) -> tensor<?xi32> {
  %c4 = arith.constant 4 : index
  %init = tensor.extract_slice %c[0] [%c4] [1] : tensor<9xi32> to tensor<?xi32>
  // expected-note @below {{target op}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (2 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<3xi32>) outs(%init : tensor<?xi32>) {
  ^bb0(%x: i32, %old: i32):
    linalg.yield %x : i32
  } -> tensor<?xi32>
  return %0 : tensor<?xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{the padded op would not verify}}
    %padded, %pads, %copy = transform.structured.pad %ops
      {padding_dimensions = [0]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

func.func @no_bound(%a: tensor<?x7xi32>, %b: tensor<7x6xi32>, %c: tensor<?x6xi32>) -> tensor<?x6xi32> {
  // expected-note @below {{target op}}
  %0 = linalg.matmul ins(%a, %b : tensor<?x7xi32>, tensor<7x6xi32>) outs(%c : tensor<?x6xi32>) -> tensor<?x6xi32>
  return %0 : tensor<?x6xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    // expected-error @below {{dim 0 of operand 0 has no constant bound}}
    %padded, %pads, %copy = transform.structured.pad %ops
      {padding_dimensions = [0]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

func.func @reversed_input(%a: tensor<7xi32>, %c: tensor<7xi32>) -> tensor<7xi32> {
  // expected-note @below {{target op}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (6 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<7xi32>) outs(%c : tensor<7xi32>) {
  ^bb0(%x: i32, %acc: i32):
    %y = arith.addi %x, %x : i32
    linalg.yield %y : i32
  } -> tensor<7xi32>
  return %0 : tensor<7xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{it is not known how far the padded loops reach}}
    %padded, %pads, %copy = transform.structured.pad %ops pad_to_multiple_of [4]
      {padding_dimensions = [0]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

func.func @value_of_another_type(%a: tensor<5x7xi32>, %b: tensor<7x6xi32>, %c: tensor<5x6xi32>) -> tensor<5x6xi32> {
  // expected-note @below {{when applied to this op}}
  %0 = linalg.matmul ins(%a, %b : tensor<5x7xi32>, tensor<7x6xi32>) outs(%c : tensor<5x6xi32>) -> tensor<5x6xi32>
  return %0 : tensor<5x6xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    // expected-error @below {{expects a padding value of type 'i32'}}
    %padded, %pads, %copy = transform.structured.pad %ops pad_to_multiple_of [4]
      {padding_dimensions = [0], padding_values = [0.0 : f32]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

func.func @too_few_values(%a: tensor<5x7xi32>, %b: tensor<7x6xi32>, %c: tensor<5x6xi32>) -> tensor<5x6xi32> {
  // expected-note @below {{target op}}
  %0 = linalg.matmul ins(%a, %b : tensor<5x7xi32>, tensor<7x6xi32>) outs(%c : tensor<5x6xi32>) -> tensor<5x6xi32>
  return %0 : tensor<5x6xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    // expected-error @below {{operand 2 has no padding value}}
    %padded, %pads, %copy = transform.structured.pad %ops pad_to_multiple_of [4]
      {padding_dimensions = [0], padding_values = [0 : i32]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

func.func @multiple_of_zero(%a: tensor<5x7xi32>, %b: tensor<7x6xi32>, %c: tensor<5x6xi32>) -> tensor<5x6xi32> {
  %0 = linalg.matmul ins(%a, %b : tensor<5x7xi32>, tensor<7x6xi32>) outs(%c : tensor<5x6xi32>) -> tensor<5x6xi32>
  return %0 : tensor<5x6xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    // expected-error @below {{expects positive multiples, found 0}}
    %padded, %pads, %copy = transform.structured.pad %ops pad_to_multiple_of [0]
      {padding_dimensions = [0]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}
