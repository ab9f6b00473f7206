// RUN: tensoropt %s --linalg-fold-unit-extent-dims --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @unit_loops
// CHECK: tensor.collapse_shape %arg0 {{\[}}[0, 1, 2], [3]] : tensor<1x?x1x4xf32>
// CHECK: linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1, d0)>]
// CHECK: %dim = tensor.dim %arg0, %c1
// CHECK-NEXT: tensor.expand_shape %0 {{\[}}[0, 1], [2]] output_shape [4, 1, %dim]
func.func @unit_loops(%a: tensor<1x?x1x4xf32>, %init: tensor<4x1x?xf32>) -> tensor<4x1x?xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(a, b, c) -> (a, b, 0, c)>, affine_map<(a, b, c) -> (c, a, b)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%a : tensor<1x?x1x4xf32>) outs(%init : tensor<4x1x?xf32>) {
  ^bb0(%x: f32, %out: f32):
    %v = arith.negf %x : f32
    linalg.yield %v : f32
  } -> tensor<4x1x?xf32>
  return %r : tensor<4x1x?xf32>
}

// CHECK-LABEL: @indices_are_renumbered
// CHECK: %[[I:.*]] = linalg.index 0
// CHECK-NEXT: linalg.yield %[[I]]
func.func @indices_are_renumbered(%init: tensor<1x4xindex>) -> tensor<1x4xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      outs(%init : tensor<1x4xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %s = arith.addi %j, %i : index
    linalg.yield %s : index
  } -> tensor<1x4xindex>
  return %r : tensor<1x4xindex>
}

// CHECK-LABEL: @buffers
// CHECK-COUNT-2: memref.collapse_shape
// CHECK-NEXT: ins(%collapse_shape : memref<4xf32, 1>) outs(%collapse_shape_0 : memref<4xf32>)
func.func @buffers(%a: memref<1x4xf32, 1>, %init: memref<1x4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : memref<1x4xf32, 1>) outs(%init : memref<1x4xf32>) {
  ^bb0(%x: f32, %out: f32):
    %v = arith.negf %x : f32
    linalg.yield %v : f32
  }
  return
}

// CHECK-LABEL: @layout_stays
// CHECK-NEXT: linalg.generic
func.func @layout_stays(%a: memref<1x4xf32>, %init: memref<1x4xf32, strided<[8, 2]>>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : memref<1x4xf32>) outs(%init : memref<1x4xf32, strided<[8, 2]>>) {
  ^bb0(%x: f32, %out: f32):
    %v = arith.negf %x : f32
    linalg.yield %v : f32
  }
  return
}

// CHECK-LABEL: @encoding_stays
// CHECK-NEXT: linalg.generic
func.func @encoding_stays(%a: tensor<1x4xf32, "tiled">, %init: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<1x4xf32, "tiled">) outs(%init : tensor<1x4xf32>) {
  ^bb0(%x: f32, %out: f32):
    %v = arith.negf %x : f32
    linalg.yield %v : f32
  } -> tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}

// CHECK-LABEL: @window_of_one
// CHECK: iterator_types = ["parallel"]} ins(%arg0, %collapsed :
func.func @window_of_one(%a: tensor<4xf32>, %b: tensor<1xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(w, x) -> (w + x)>, affine_map<(w, x) -> (x)>, affine_map<(w, x) -> (w)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a, %b : tensor<4xf32>, tensor<1xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32, %out: f32):
    %v = arith.mulf %x, %y : f32
    linalg.yield %v : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// With `w` alone, the input would give the loop its size.
// CHECK-LABEL: @window_over_a_longer_input_stays
// CHECK-NEXT: linalg.generic {{.*}} "reduction"]
func.func @window_over_a_longer_input_stays(%a: tensor<?xf32>, %b: tensor<1xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(w, x) -> (w + x)>, affine_map<(w, x) -> (x)>, affine_map<(w, x) -> (w)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a, %b : tensor<?xf32>, tensor<1xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32, %out: f32):
    %v = arith.mulf %x, %y : f32
    linalg.yield %v : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @other_loops_go_beside_such_a_window
// CHECK: affine_map<(d0, d1) -> (d0 + d1)>
func.func @other_loops_go_beside_such_a_window(%a: tensor<1x6xf32>, %b: tensor<1xf32>, %init: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(n, w, x) -> (n, w + x)>, affine_map<(n, w, x) -> (x)>, affine_map<(n, w, x) -> (n, w)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<1x6xf32>, tensor<1xf32>) outs(%init : tensor<1x4xf32>) {
  ^bb0(%x: f32, %y: f32, %out: f32):
    %v = arith.mulf %x, %y : f32
    linalg.yield %v : f32
  } -> tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}

// With `w` alone, %a would give that loop a static size, to which the verifier would hold the init.
// CHECK-LABEL: @sizes_that_would_not_verify_stay
// CHECK: linalg.generic {{.*}} "reduction"]
func.func @sizes_that_would_not_verify_stay(%a: tensor<4xf32>, %b: tensor<1xf32>, %init: tensor<5xf32>) -> tensor<5xf32> {
  %c = tensor.cast %a : tensor<4xf32> to tensor<?xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(w, x) -> (w + x)>, affine_map<(w, x) -> (x)>, affine_map<(w, x) -> (w)>, affine_map<(w, x) -> (w)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a, %b, %c : tensor<4xf32>, tensor<1xf32>, tensor<?xf32>) outs(%init : tensor<5xf32>) {
  ^bb0(%x: f32, %y: f32, %z: f32, %out: f32):
    linalg.yield %x : f32
  } -> tensor<5xf32>
  return %r : tensor<5xf32>
}

// CHECK-LABEL: @init_becomes_an_input
// CHECK: %[[EMPTY:.*]] = tensor.empty(%dim) : tensor<?xf32>
// CHECK: ins(%collapsed, %arg1 : tensor<?xf32>, tensor<?xf32>) outs(%[[EMPTY]] :
// CHECK: arith.addf %in, %in_0
func.func @init_becomes_an_input(%a: tensor<?x1xf32>, %init: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<?x1xf32>) outs(%init : tensor<?xf32>) {
  ^bb0(%x: f32, %out: f32):
    %v = arith.addf %x, %out : f32
    linalg.yield %v : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: @dynamic_init_that_a_dropped_loop_sized
// CHECK: ins(%collapsed, %arg1 : tensor<4xf32>, tensor<?x4xf32>) outs(%0 :
func.func @dynamic_init_that_a_dropped_loop_sized(%a: tensor<1x4xf32>, %init: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<1x4xf32>) outs(%init : tensor<?x4xf32>) {
  ^bb0(%x: f32, %out: f32):
    %v = arith.addf %x, %out : f32
    linalg.yield %v : f32
  } -> tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}

// CHECK-LABEL: @init_of_which_one_row_is_written_stays
// CHECK-NEXT: linalg.generic
// CHECK-SAME: outs(%arg1 :
func.func @init_of_which_one_row_is_written_stays(%a: tensor<4xf32>, %init: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(j) -> (j)>, affine_map<(j) -> (0, j)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<4xf32>) outs(%init : tensor<?x4xf32>) {
  ^bb0(%x: f32, %out: f32):
    %v = arith.addf %x, %out : f32
    linalg.yield %v : f32
  } -> tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}

// CHECK-LABEL: @init_of_which_a_diagonal_is_written_stays
// CHECK-NEXT: linalg.generic
// CHECK-SAME: outs(%arg1 :
func.func @init_of_which_a_diagonal_is_written_stays(%a: tensor<3xf32>, %init: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<3xf32>) outs(%init : tensor<3x3xf32>) {
  ^bb0(%x: f32, %out: f32):
    %v = arith.addf %x, %out : f32
    linalg.yield %v : f32
  } -> tensor<3x3xf32>
  return %r : tensor<3x3xf32>
}

// CHECK-LABEL: @init_that_is_written_repeatedly_stays
// CHECK-NEXT: linalg.generic
// CHECK-SAME: outs(%arg1 :
func.func @init_that_is_written_repeatedly_stays(%a: tensor<2x3xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<2x3xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%x: f32, %out: f32):
    %v = arith.addf %x, %out : f32
    linalg.yield %v : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @reshapes_between_ops_cancel
// CHECK: %[[FIRST:.*]] = linalg.generic
// CHECK-NOT: _shape
// CHECK: %[[FILL:.*]] = linalg.fill ins(%arg1 : f32) outs(%{{.*}} : tensor<4xf32>)
// CHECK-NOT: _shape
// CHECK: ins(%[[FIRST]], %[[FILL]] :
func.func @reshapes_between_ops_cancel(%a: tensor<1x4xf32>, %v: f32) -> tensor<1x4xf32> {
  %empty = tensor.empty() : tensor<1x4xf32>
  %filled = linalg.fill ins(%v : f32) outs(%empty : tensor<1x4xf32>) -> tensor<1x4xf32>
  %first = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%a : tensor<1x4xf32>) outs(%empty : tensor<1x4xf32>) {
  ^bb0(%x: f32, %out: f32):
    %n = arith.negf %x : f32
    linalg.yield %n : f32
  } -> tensor<1x4xf32>
  %second = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%first, %filled : tensor<1x4xf32>, tensor<1x4xf32>) outs(%empty : tensor<1x4xf32>) {
  ^bb0(%x: f32, %y: f32, %out: f32):
    %p = arith.mulf %x, %y : f32
    linalg.yield %p : f32
  } -> tensor<1x4xf32>
  return %second : tensor<1x4xf32>
}

// CHECK-LABEL: @pad
// CHECK: tensor.pad %collapsed low[1] high[2]
// CHECK: tensor.expand_shape %padded
func.func @pad(%a: tensor<1x4xf32>, %v: f32) -> tensor<1x7xf32> {
  %one = arith.constant 1 : index
  %r = tensor.pad %a low[0, %one] high[0, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<1x4xf32> to tensor<1x7xf32>
  return %r : tensor<1x7xf32>
}

// CHECK-LABEL: @padded_unit_dim_stays
// CHECK-NEXT: tensor.pad %arg0
func.func @padded_unit_dim_stays(%a: tensor<1x4xf32>, %v: f32) -> tensor<2x4xf32> {
  %r = tensor.pad %a low[1, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<1x4xf32> to tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}

// CHECK-LABEL: @pad_with_its_own_constant
// CHECK: tensor.pad %collapsed
// CHECK: tensor.yield %cst
func.func @pad_with_its_own_constant(%a: tensor<1x4xf32>, %v: f32) -> tensor<1x5xf32> {
  %r = tensor.pad %a low[0, 1] high[0, 0] {
  ^bb0(%i: index, %j: index):
    %half = arith.constant 0.5 : f32
    tensor.yield %half : f32
  } : tensor<1x4xf32> to tensor<1x5xf32>
  return %r : tensor<1x5xf32>
}

// CHECK-LABEL: @pad_whose_type_hides_its_sizes
// CHECK: tensor.pad %collapsed low[%c1] high[0]
// CHECK: tensor.cast %expanded : tensor<1x?xf32> to tensor<?x?xf32>
func.func @pad_whose_type_hides_its_sizes(%a: tensor<1x4xf32>, %v: f32) -> tensor<?x?xf32> {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %r = tensor.pad %a low[%zero, %one] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<1x4xf32> to tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// CHECK-LABEL: @pad_by_position_stays
// CHECK-NEXT: tensor.pad %arg0
func.func @pad_by_position_stays(%a: tensor<1x4xindex>, %v: f32) -> tensor<1x5xindex> {
  %r = tensor.pad %a low[0, 1] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %j : index
  } : tensor<1x4xindex> to tensor<1x5xindex>
  return %r : tensor<1x5xindex>
}

// CHECK-LABEL: @pad_with_an_encoding_stays
// CHECK-NEXT: tensor.pad %arg0
func.func @pad_with_an_encoding_stays(%a: tensor<1x4xf32>, %v: f32) -> tensor<1x5xf32, "tiled"> {
  %r = tensor.pad %a low[0, 1] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<1x4xf32> to tensor<1x5xf32, "tiled">
  return %r : tensor<1x5xf32, "tiled">
}

// CHECK-LABEL: @slices
// CHECK: %[[PART:.*]] = tensor.extract_slice %arg0[1, 0, 2] [1, %arg1, 1] [1, 1, 1] : tensor<4x8x4xf32> to tensor<?xf32>
// CHECK-NEXT: tensor.insert_slice %[[PART]] into %arg0[0, 0, 0] [1, %arg1, 1] [1, 1, 1] : tensor<?xf32>
func.func @slices(%a: tensor<4x8x4xf32>, %n: index) -> tensor<4x8x4xf32> {
  %part = tensor.extract_slice %a[1, 0, 2] [1, %n, 1] [1, 1, 1] : tensor<4x8x4xf32> to tensor<1x?x1xf32>
  %r = tensor.insert_slice %part into %a[0, 0, 0] [1, %n, 1] [1, 1, 1] : tensor<1x?x1xf32> into tensor<4x8x4xf32>
  return %r : tensor<4x8x4xf32>
}

// CHECK-LABEL: @parallel_insert
// CHECK: tensor.collapse_shape
// CHECK-NEXT: scf.forall.in_parallel
// CHECK-NEXT: tensor.parallel_insert_slice %collapsed {{.*}} : tensor<4xf32> into
func.func @parallel_insert(%row: tensor<1x4xf32>, %a: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %r = scf.forall (%i) in (3) shared_outs(%out = %a) -> tensor<3x4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %out[%i, 0] [1, 4] [1, 1] : tensor<1x4xf32> into tensor<3x4xf32>
    }
  }
  return %r : tensor<3x4xf32>
}

// CHECK-LABEL: @empties
// CHECK-NEXT: %[[PART:.*]] = tensor.empty(%arg0) : tensor<?xf32>
// CHECK-NEXT: %[[BOTH:.*]] = tensor.empty() : tensor<16xf32>
// CHECK-NEXT: return %[[PART]], %[[BOTH]]
func.func @empties(%n: index) -> (tensor<?xf32>, tensor<16xf32>) {
  %empty = tensor.empty() : tensor<8xf32>
  %part = tensor.extract_slice %empty[0] [%n] [1] : tensor<8xf32> to tensor<?xf32>
  %both = tensor.concat dim(0) %empty, %empty : (tensor<8xf32>, tensor<8xf32>) -> tensor<16xf32>
  return %part, %both : tensor<?xf32>, tensor<16xf32>
}

// CHECK-LABEL: @concat_with_data_stays
// CHECK: tensor.concat
func.func @concat_with_data_stays(%a: tensor<8xf32>) -> tensor<16xf32> {
  %empty = tensor.empty() : tensor<8xf32>
  %both = tensor.concat dim(0) %empty, %a : (tensor<8xf32>, tensor<8xf32>) -> tensor<16xf32>
  return %both : tensor<16xf32>
}

// CHECK-LABEL: @empty_expanded_to_a_negative_size
// CHECK: tensor.empty(%c-2) : tensor<?x4xf32>
func.func @empty_expanded_to_a_negative_size(%n: index) -> tensor<?x4xf32> {
  %empty = tensor.empty(%n) : tensor<?xf32>
  %r = tensor.expand_shape %empty [[0, 1]] output_shape [-2, 4] : tensor<?xf32> into tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}
