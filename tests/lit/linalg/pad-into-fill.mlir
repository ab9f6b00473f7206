// RUN: tensoropt %s --canonicalize --mlir-print-local-scope | FileCheck %s
// RUN: tensoropt %s --canonicalize --explain-missed 2>&1 | FileCheck %s --check-prefix=MISSED

!canvas = tensor<16x16xf32>

// CHECK-LABEL: @static(
// CHECK-NOT: tensor.pad
// CHECK: tensor.insert_slice %arg2 into %0[6, 9] [2, 3] [1, 1]
func.func @static(%v: f32, %d: !canvas, %x: tensor<2x3xf32>) -> !canvas {
  %f = linalg.fill ins(%v : f32) outs(%d : !canvas) -> !canvas
  %p = tensor.pad %x low[2, 1] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<2x3xf32> to tensor<4x4xf32>
  %r = tensor.insert_slice %p into %f[4, 8] [4, 4] [1, 1] : tensor<4x4xf32> into !canvas
  return %r : !canvas
}

// CHECK-LABEL: @strides_scale_the_low_padding(
// CHECK: tensor.insert_slice %arg2 into %0[10, 7] [2, 3] [3, -1]
func.func @strides_scale_the_low_padding(%v: f32, %d: !canvas, %x: tensor<2x3xf32>) -> !canvas {
  %f = linalg.fill ins(%v : f32) outs(%d : !canvas) -> !canvas
  %p = tensor.pad %x low[2, 1] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<2x3xf32> to tensor<4x4xf32>
  %r = tensor.insert_slice %p into %f[4, 8] [4, 4] [3, -1] : tensor<4x4xf32> into !canvas
  return %r : !canvas
}

// CHECK-LABEL: @dynamic(
// CHECK: %[[ROW:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 + s1)>()[%arg3, %arg4]
// CHECK-NEXT: %[[COLUMN:.+]] = affine.apply affine_map<()[s0] -> (s0 * 2 + 5)>()[%arg6]
// CHECK-NEXT: %dim = tensor.dim %arg2, %c0
// CHECK-NEXT: tensor.insert_slice %arg2 into %0[%[[ROW]], %[[COLUMN]]] [%dim, 3] [1, %arg6]
func.func @dynamic(%v: f32, %d: !canvas, %x: tensor<?x3xf32>, %low: index, %row: index, %n: index, %step: index) -> !canvas {
  %f = linalg.fill ins(%v : f32) outs(%d : !canvas) -> !canvas
  %p = tensor.pad %x low[%low, 2] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<?x3xf32> to tensor<?x5xf32>
  %r = tensor.insert_slice %p into %f[%row, 5] [%n, 5] [1, %step] : tensor<?x5xf32> into !canvas
  return %r : !canvas
}

// CHECK-LABEL: @through_disjoint_inserts(
// CHECK-NOT: tensor.pad
// CHECK: tensor.insert_slice %arg2 into %inserted_slice_1[6, 9] [2, 3] [1, 1]
func.func @through_disjoint_inserts(%v: f32, %d: !canvas, %x: tensor<2x3xf32>, %y: tensor<4x4xf32>, %n: index) -> !canvas {
  %f = linalg.fill ins(%v : f32) outs(%d : !canvas) -> !canvas
  %p = tensor.pad %x low[2, 1] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<2x3xf32> to tensor<4x4xf32>
  %a = tensor.insert_slice %y into %f[0, %n] [4, 4] [1, 1] : tensor<4x4xf32> into !canvas
  %b = tensor.insert_slice %y into %a[%n, 12] [4, 4] [1, 1] : tensor<4x4xf32> into !canvas
  %c = tensor.insert_slice %y into %b[11, 8] [4, 4] [-1, 1] : tensor<4x4xf32> into !canvas
  %r = tensor.insert_slice %p into %c[4, 8] [4, 4] [1, 1] : tensor<4x4xf32> into !canvas
  return %r : !canvas
}

// CHECK-LABEL: @overlapping_insert(
// CHECK: tensor.insert_slice %padded
func.func @overlapping_insert(%v: f32, %d: !canvas, %x: tensor<2x3xf32>, %y: tensor<4x4xf32>) -> !canvas {
  %f = linalg.fill ins(%v : f32) outs(%d : !canvas) -> !canvas
  %p = tensor.pad %x low[2, 1] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<2x3xf32> to tensor<4x4xf32>
  %a = tensor.insert_slice %y into %f[1, 5] [4, 4] [1, 1] : tensor<4x4xf32> into !canvas
  %r = tensor.insert_slice %p into %a[4, 8] [4, 4] [1, 1] : tensor<4x4xf32> into !canvas
  return %r : !canvas
}

// CHECK-LABEL: @insert_at_unknown_offset(
// CHECK: tensor.insert_slice %padded
func.func @insert_at_unknown_offset(%v: f32, %d: !canvas, %x: tensor<2x3xf32>, %y: tensor<4x4xf32>, %n: index) -> !canvas {
  %f = linalg.fill ins(%v : f32) outs(%d : !canvas) -> !canvas
  %p = tensor.pad %x low[2, 1] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<2x3xf32> to tensor<4x4xf32>
  %a = tensor.insert_slice %y into %f[%n, 8] [4, 4] [1, 1] : tensor<4x4xf32> into !canvas
  %r = tensor.insert_slice %p into %a[4, 8] [4, 4] [1, 1] : tensor<4x4xf32> into !canvas
  return %r : !canvas
}

// CHECK-LABEL: @reversed_insert_reaches_back(
// CHECK: tensor.insert_slice %padded
func.func @reversed_insert_reaches_back(%v: f32, %d: !canvas, %x: tensor<2x3xf32>, %y: tensor<4x4xf32>) -> !canvas {
  %f = linalg.fill ins(%v : f32) outs(%d : !canvas) -> !canvas
  %p = tensor.pad %x low[2, 1] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<2x3xf32> to tensor<4x4xf32>
  %a = tensor.insert_slice %y into %f[10, 8] [4, 4] [-1, 1] : tensor<4x4xf32> into !canvas
  %r = tensor.insert_slice %p into %a[4, 8] [4, 4] [1, 1] : tensor<4x4xf32> into !canvas
  return %r : !canvas
}

// CHECK-LABEL: @insert_that_adds_a_dim(
// CHECK: tensor.insert_slice %padded
func.func @insert_that_adds_a_dim(%v: f32, %d: !canvas, %x: tensor<2x3xf32>, %y: tensor<4xf32>) -> !canvas {
  %f = linalg.fill ins(%v : f32) outs(%d : !canvas) -> !canvas
  %p = tensor.pad %x low[2, 1] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<2x3xf32> to tensor<4x4xf32>
  %a = tensor.insert_slice %y into %f[0, 0] [1, 4] [1, 1] : tensor<4xf32> into !canvas
  %r = tensor.insert_slice %p into %a[4, 8] [4, 4] [1, 1] : tensor<4x4xf32> into !canvas
  return %r : !canvas
}

// CHECK-LABEL: @padded_row(
// CHECK: tensor.insert_slice %padded
func.func @padded_row(%v: f32, %d: !canvas, %x: tensor<3xf32>) -> !canvas {
  %f = linalg.fill ins(%v : f32) outs(%d : !canvas) -> !canvas
  %p = tensor.pad %x low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<3xf32> to tensor<4xf32>
  %r = tensor.insert_slice %p into %f[0, 0] [1, 4] [1, 1] : tensor<4xf32> into !canvas
  return %r : !canvas
}

// CHECK-LABEL: @other_value(
// CHECK: tensor.insert_slice %padded
func.func @other_value(%v: f32, %d: !canvas, %x: tensor<2x3xf32>, %w: f32) -> !canvas {
  %f = linalg.fill ins(%v : f32) outs(%d : !canvas) -> !canvas
  %p = tensor.pad %x low[2, 1] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %w : f32
  } : tensor<2x3xf32> to tensor<4x4xf32>
  %r = tensor.insert_slice %p into %f[4, 8] [4, 4] [1, 1] : tensor<4x4xf32> into !canvas
  return %r : !canvas
}

// CHECK-LABEL: @no_fill(
// CHECK: tensor.insert_slice %padded
func.func @no_fill(%v: f32, %d: !canvas, %x: tensor<2x3xf32>) -> !canvas {
  %p = tensor.pad %x low[2, 1] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<2x3xf32> to tensor<4x4xf32>
  %r = tensor.insert_slice %p into %d[4, 8] [4, 4] [1, 1] : tensor<4x4xf32> into !canvas
  return %r : !canvas
}

// CHECK-LABEL: @cropping_pad(
// CHECK: tensor.insert_slice %padded
func.func @cropping_pad(%v: f32, %d: !canvas, %x: tensor<5x3xf32>) -> !canvas {
  %f = linalg.fill ins(%v : f32) outs(%d : !canvas) -> !canvas
  %p = tensor.pad %x low[0, 1] high[-1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<5x3xf32> to tensor<4x4xf32>
  %r = tensor.insert_slice %p into %f[4, 8] [4, 4] [1, 1] : tensor<4x4xf32> into !canvas
  return %r : !canvas
}

// CHECK-LABEL: @empty_source_past_the_end(
// CHECK: tensor.insert_slice %padded
func.func @empty_source_past_the_end(%v: f32, %d: !canvas, %x: tensor<?x4xf32>, %n: index) -> !canvas {
  %f = linalg.fill ins(%v : f32) outs(%d : !canvas) -> !canvas
  %p = tensor.pad %x low[4, 0] high[%n, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<?x4xf32> to tensor<4x4xf32>
  %r = tensor.insert_slice %p into %f[12, 0] [4, 4] [1, 1] : tensor<4x4xf32> into !canvas
  return %r : !canvas
}

// CHECK-LABEL: @padding_depends_on_the_index(
//       CHECK:   %[[PAD:.*]] = tensor.pad
//       CHECK:   tensor.insert_slice %[[PAD]]
//      MISSED: insert_pad_into_fill did not fire: the pad on line {{[0-9]+}} computes its values in its region
func.func @padding_depends_on_the_index(%x: tensor<2xindex>, %v: index, %init: tensor<8xindex>) -> tensor<8xindex> {
  %0 = tensor.pad %x low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<2xindex> to tensor<4xindex>
  %1 = linalg.fill ins(%v : index) outs(%init : tensor<8xindex>) -> tensor<8xindex>
  %2 = tensor.insert_slice %0 into %1[0] [4] [1] : tensor<4xindex> into tensor<8xindex>
  return %2 : tensor<8xindex>
}
