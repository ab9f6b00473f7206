// RUN: tensoropt %s --canonicalize --mlir-print-local-scope | FileCheck %s
// RUN: tensoropt %s --canonicalize --explain-missed 2>&1 | FileCheck %s --check-prefix=MISSED

// CHECK-LABEL: @same_static_type(
//  CHECK-NEXT:   %padded = tensor.pad %arg0 nofold low[0] high[0] {
//  CHECK-NEXT:   ^bb0(%arg3: index):
//  CHECK-NEXT:     tensor.yield %arg1 : f32
//  CHECK-NEXT:   } : tensor<4xf32> to tensor<4xf32>
//  CHECK-NEXT:   return %arg0, %padded :
func.func @same_static_type(%x: tensor<4xf32>, %v: f32, %n: index) -> (tensor<4xf32>, tensor<4xf32>) {
  %0 = tensor.pad %x low[%n] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<4xf32>
  %1 = tensor.pad %x nofold low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<4xf32>
  return %0, %1 : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: @negative_amount_shifts(
//  CHECK-NEXT:   %padded = tensor.pad %arg0 low[2] high[-2] {
//  CHECK-NEXT:   ^bb0(%arg2: index):
//  CHECK-NEXT:     tensor.yield %arg1 : f32
//  CHECK-NEXT:   } : tensor<4xf32> to tensor<4xf32>
//  CHECK-NEXT:   return %padded :
func.func @negative_amount_shifts(%x: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %0 = tensor.pad %x low[2] high[-2] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: @by_zero(
//  CHECK-NEXT:   %cast = tensor.cast %arg0 : tensor<?xf32> to tensor<4xf32>
//  CHECK-NEXT:   return %cast :
func.func @by_zero(%x: tensor<?xf32>, %v: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %0 = tensor.pad %x low[%c0] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: @by_zero_to_another_size(
//  CHECK-NEXT:   %c0 = arith.constant 0 : index
//  CHECK-NEXT:   %padded = tensor.pad %arg0 low[%c0] high[0] {
//  CHECK-NEXT:   ^bb0(%arg2: index):
//  CHECK-NEXT:     tensor.yield %arg1 : f32
//  CHECK-NEXT:   } : tensor<3xf32> to tensor<4xf32>
//  CHECK-NEXT:   return %padded :
func.func @by_zero_to_another_size(%x: tensor<3xf32>, %v: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %0 = tensor.pad %x low[%c0] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<3xf32> to tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: @of_cast(
//  CHECK-NEXT:   %padded = tensor.pad %arg0 low[1, %arg2] high[2, 0] {
//  CHECK-NEXT:   ^bb0(%arg3: index, %arg4: index):
//  CHECK-NEXT:     tensor.yield %arg1 : f32
//  CHECK-NEXT:   } : tensor<4x4xf32> to tensor<7x?xf32>
//  CHECK-NEXT:   %cast = tensor.cast %padded : tensor<7x?xf32> to tensor<?x?xf32>
//  CHECK-NEXT:   return %cast :
func.func @of_cast(%x: tensor<4x4xf32>, %v: f32, %n: index) -> tensor<?x?xf32> {
  %0 = tensor.cast %x : tensor<4x4xf32> to tensor<?x?xf32>
  %1 = tensor.pad %0 low[1, %n] high[2, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<?x?xf32> to tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}

// CHECK-LABEL: @of_cast_with_conflicting_size(
//  CHECK-NEXT:   %cast = tensor.cast %arg0 : tensor<4xf32> to tensor<?xf32>
//  CHECK-NEXT:   %padded = tensor.pad %cast low[1] high[2] {
//  CHECK-NEXT:   ^bb0(%arg2: index):
//  CHECK-NEXT:     tensor.yield %arg1 : f32
//  CHECK-NEXT:   } : tensor<?xf32> to tensor<9xf32>
//  CHECK-NEXT:   return %padded :
func.func @of_cast_with_conflicting_size(%x: tensor<4xf32>, %v: f32) -> tensor<9xf32> {
  %0 = tensor.cast %x : tensor<4xf32> to tensor<?xf32>
  %1 = tensor.pad %0 low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<9xf32>
  return %1 : tensor<9xf32>
}

// CHECK-LABEL: @into_cast(
//  CHECK-NEXT:   %padded = tensor.pad %arg0 low[%arg2] high[0] {
//  CHECK-NEXT:   ^bb0(%arg3: index):
//  CHECK-NEXT:     tensor.yield %arg1 : f32
//  CHECK-NEXT:   } {kept} : tensor<?xf32> to tensor<8xf32>
//  CHECK-NEXT:   return %padded :
func.func @into_cast(%x: tensor<?xf32>, %v: f32, %n: index) -> tensor<8xf32> {
  %0 = tensor.pad %x low[%n] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } {kept} : tensor<?xf32> to tensor<?xf32>
  %1 = tensor.cast %0 : tensor<?xf32> to tensor<8xf32>
  return %1 : tensor<8xf32>
}

// CHECK-LABEL: @into_cast_with_other_user(
//  CHECK-NEXT:   %padded = tensor.pad %arg0 low[%arg2] high[0] {
//  CHECK-NEXT:   ^bb0(%arg3: index):
//  CHECK-NEXT:     tensor.yield %arg1 : f32
//  CHECK-NEXT:   } : tensor<?xf32> to tensor<?xf32>
//  CHECK-NEXT:   %cast = tensor.cast %padded : tensor<?xf32> to tensor<8xf32>
//  CHECK-NEXT:   return %padded, %cast :
func.func @into_cast_with_other_user(%x: tensor<?xf32>, %v: f32, %n: index) -> (tensor<?xf32>, tensor<8xf32>) {
  %0 = tensor.pad %x low[%n] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  %1 = tensor.cast %0 : tensor<?xf32> to tensor<8xf32>
  return %0, %1 : tensor<?xf32>, tensor<8xf32>
}

// CHECK-LABEL: @with_constants(
//  CHECK-NEXT:   %padded = tensor.pad %arg0 low[%arg2, 2] high[2, 1] {
//  CHECK-NEXT:   ^bb0(%arg3: index, %arg4: index):
//  CHECK-NEXT:     tensor.yield %arg1 : f32
//  CHECK-NEXT:   } : tensor<2x3xf32, "e"> to tensor<?x6xf32, "e">
//  CHECK-NEXT:   %cast = tensor.cast %padded : tensor<?x6xf32, "e"> to tensor<?x?xf32, "e">
//  CHECK-NEXT:   return %cast :
func.func @with_constants(%x: tensor<2x3xf32, "e">, %v: f32, %n: index) -> tensor<?x?xf32, "e"> {
  %c2 = arith.constant 2 : index
  %0 = tensor.pad %x low[%n, %c2] high[%c2, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<2x3xf32, "e"> to tensor<?x?xf32, "e">
  return %0 : tensor<?x?xf32, "e">
}

// CHECK-LABEL: @with_constants_to_negative_size(
//  CHECK-NEXT:   %c-3 = arith.constant -3 : index
//  CHECK-NEXT:   %padded = tensor.pad %arg0 low[0] high[%c-3] {
//  CHECK-NEXT:   ^bb0(%arg2: index):
//  CHECK-NEXT:     tensor.yield %arg1 : f32
//  CHECK-NEXT:   } : tensor<2xf32> to tensor<?xf32>
//  CHECK-NEXT:   return %padded :
func.func @with_constants_to_negative_size(%x: tensor<2xf32>, %v: f32) -> tensor<?xf32> {
  %cm3 = arith.constant -3 : index
  %0 = tensor.pad %x low[0] high[%cm3] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<2xf32> to tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: @of_pad(
//  CHECK-NEXT:   %0 = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%arg2]
//  CHECK-NEXT:   %padded = tensor.pad %arg0 low[3, %0] high[3, 2] {
//  CHECK-NEXT:   ^bb0(%arg3: index, %arg4: index):
//  CHECK-NEXT:     tensor.yield %arg1 : f32
//  CHECK-NEXT:   } : tensor<2x?xf32> to tensor<8x?xf32>
//  CHECK-NEXT:   return %padded :
func.func @of_pad(%x: tensor<2x?xf32>, %v: f32, %n: index) -> tensor<8x?xf32> {
  %0 = tensor.pad %x low[1, %n] high[0, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<2x?xf32> to tensor<3x?xf32>
  %1 = tensor.pad %0 low[2, 1] high[3, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<3x?xf32> to tensor<8x?xf32>
  return %1 : tensor<8x?xf32>
}

// CHECK-LABEL: @of_pad_with_other_value(
//  CHECK-NEXT:   %padded = tensor.pad %arg0 low[1] high[0] {
//  CHECK-NEXT:   ^bb0(%arg3: index):
//  CHECK-NEXT:     tensor.yield %arg1 : f32
//  CHECK-NEXT:   } : tensor<2xf32> to tensor<3xf32>
//  CHECK-NEXT:   %padded_0 = tensor.pad %padded low[1] high[0] {
//  CHECK-NEXT:   ^bb0(%arg3: index):
//  CHECK-NEXT:     tensor.yield %arg2 : f32
//  CHECK-NEXT:   } : tensor<3xf32> to tensor<4xf32>
//  CHECK-NEXT:   return %padded_0 :
func.func @of_pad_with_other_value(%x: tensor<2xf32>, %v: f32, %w: f32) -> tensor<4xf32> {
  %0 = tensor.pad %x low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<2xf32> to tensor<3xf32>
  %1 = tensor.pad %0 low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %w : f32
  } : tensor<3xf32> to tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: @of_pad_that_crops(
//  CHECK-NEXT:   %padded = tensor.pad %arg0 low[-1] high[0] {
//  CHECK-NEXT:   ^bb0(%arg2: index):
//  CHECK-NEXT:     tensor.yield %arg1 : f32
//  CHECK-NEXT:   } : tensor<4xf32> to tensor<3xf32>
//  CHECK-NEXT:   %padded_0 = tensor.pad %padded low[2] high[0] {
//  CHECK-NEXT:   ^bb0(%arg2: index):
//  CHECK-NEXT:     tensor.yield %arg1 : f32
//  CHECK-NEXT:   } : tensor<3xf32> to tensor<5xf32>
//  CHECK-NEXT:   return %padded_0 :
func.func @of_pad_that_crops(%x: tensor<4xf32>, %v: f32) -> tensor<5xf32> {
  %0 = tensor.pad %x low[-1] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<3xf32>
  %1 = tensor.pad %0 low[2] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<3xf32> to tensor<5xf32>
  return %1 : tensor<5xf32>
}

// CHECK-LABEL: @of_pad_with_conflicting_size(
//  CHECK-NEXT:   %c2 = arith.constant 2 : index
//  CHECK-NEXT:   %padded = tensor.pad %arg0 low[%c2] high[0] {
//  CHECK-NEXT:   ^bb0(%arg2: index):
//  CHECK-NEXT:     tensor.yield %arg1 : f32
//  CHECK-NEXT:   } : tensor<2xf32> to tensor<8xf32>
//  CHECK-NEXT:   return %padded :
func.func @of_pad_with_conflicting_size(%x: tensor<2xf32>, %v: f32) -> tensor<8xf32> {
  %c1 = arith.constant 1 : index
  %0 = tensor.pad %x low[%c1] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<2xf32> to tensor<7xf32>
  %1 = tensor.pad %0 low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<7xf32> to tensor<8xf32>
  return %1 : tensor<8xf32>
}

// CHECK-LABEL: @orthogonal(
//  CHECK-NEXT:   %cst = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[8, 5] [%arg1, %arg2] [1, 1] : tensor<32x32xf32> to tensor<?x?xf32>
//  CHECK-NEXT:   %padded = tensor.pad %extracted_slice low[0, 0] high[%arg3, %arg4] {
//  CHECK-NEXT:   ^bb0(%arg5: index, %arg6: index):
//  CHECK-NEXT:     tensor.yield %cst : f32
//  CHECK-NEXT:   } : tensor<?x?xf32> to tensor<6x3xf32>
//  CHECK-NEXT:   return %padded :
func.func @orthogonal(%x: tensor<32x32xf32>, %rows: index, %columns: index, %below: index, %right: index) -> tensor<6x3xf32> {
  %zero = arith.constant 0.0 : f32
  %0 = tensor.extract_slice %x[8, 0] [%rows, 32] [1, 1] : tensor<32x32xf32> to tensor<?x32xf32>
  %1 = tensor.pad %0 low[0, 0] high[%below, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<?x32xf32> to tensor<6x32xf32>
  %2 = tensor.extract_slice %1[0, 5] [6, %columns] [1, 1] : tensor<6x32xf32> to tensor<6x?xf32>
  %3 = tensor.pad %2 low[0, 0] high[0, %right] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<6x?xf32> to tensor<6x3xf32>
  return %3 : tensor<6x3xf32>
}

// CHECK-LABEL: @orthogonal_with_part_of_the_padding(
//  CHECK-NEXT:   %cst = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[8, 0] [%arg1, 32] [1, 1] : tensor<32x32xf32> to tensor<?x32xf32>
//  CHECK-NEXT:   %padded = tensor.pad %extracted_slice low[0, 0] high[%arg3, 0] {
//  CHECK-NEXT:   ^bb0(%arg5: index, %arg6: index):
//  CHECK-NEXT:     tensor.yield %cst : f32
//  CHECK-NEXT:   } : tensor<?x32xf32> to tensor<6x32xf32>
//  CHECK-NEXT:   %extracted_slice_0 = tensor.extract_slice %padded[0, 5] [4, %arg2] [1, 1] : tensor<6x32xf32> to tensor<4x?xf32>
//  CHECK-NEXT:   %padded_1 = tensor.pad %extracted_slice_0 low[0, 0] high[0, %arg4] {
//  CHECK-NEXT:   ^bb0(%arg5: index, %arg6: index):
//  CHECK-NEXT:     tensor.yield %cst : f32
//  CHECK-NEXT:   } : tensor<4x?xf32> to tensor<4x3xf32>
//  CHECK-NEXT:   return %padded_1 :
func.func @orthogonal_with_part_of_the_padding(%x: tensor<32x32xf32>, %rows: index, %columns: index, %below: index, %right: index) -> tensor<4x3xf32> {
  %zero = arith.constant 0.0 : f32
  %0 = tensor.extract_slice %x[8, 0] [%rows, 32] [1, 1] : tensor<32x32xf32> to tensor<?x32xf32>
  %1 = tensor.pad %0 low[0, 0] high[%below, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<?x32xf32> to tensor<6x32xf32>
  %2 = tensor.extract_slice %1[0, 5] [4, %columns] [1, 1] : tensor<6x32xf32> to tensor<4x?xf32>
  %3 = tensor.pad %2 low[0, 0] high[0, %right] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<4x?xf32> to tensor<4x3xf32>
  return %3 : tensor<4x3xf32>
}

// CHECK-LABEL: @cast_that_adds_a_size_stays(
//       CHECK:   %[[R:.*]] = tensor.cast
//       CHECK:   tensor.pad %[[R]]
func.func @cast_that_adds_a_size_stays(%x: tensor<?xf32>, %v: f32) -> tensor<6xf32> {
  %0 = tensor.cast %x : tensor<?xf32> to tensor<4xf32>
  %1 = tensor.pad %0 low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<6xf32>
  return %1 : tensor<6xf32>
}

// CHECK-LABEL: @nofold_pad_of_pad_stays(
//       CHECK:   %[[R:.*]] = tensor.pad %arg0 nofold
//       CHECK:   tensor.pad %[[R]]
func.func @nofold_pad_of_pad_stays(%x: tensor<4xf32>, %v: f32) -> tensor<8xf32> {
  %0 = tensor.pad %x nofold low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<6xf32>
  %1 = tensor.pad %0 low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<6xf32> to tensor<8xf32>
  return %1 : tensor<8xf32>
}

// CHECK-LABEL: @orthogonal_with_nofold(
//       CHECK:   %[[PAD:.*]] = tensor.pad
//       CHECK:   %[[SLICE:.*]] = tensor.extract_slice %[[PAD]]
//       CHECK:   tensor.pad %[[SLICE]]
func.func @orthogonal_with_nofold(%x: tensor<32x32xf32>, %rows: index, %columns: index, %below: index, %right: index) -> tensor<6x3xf32> {
  %zero = arith.constant 0.0 : f32
  %0 = tensor.extract_slice %x[8, 0] [%rows, 32] [1, 1] : tensor<32x32xf32> to tensor<?x32xf32>
  %1 = tensor.pad %0 nofold low[0, 0] high[%below, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<?x32xf32> to tensor<6x32xf32>
  %2 = tensor.extract_slice %1[0, 5] [6, %columns] [1, 1] : tensor<6x32xf32> to tensor<6x?xf32>
  %3 = tensor.pad %2 low[0, 0] high[0, %right] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<6x?xf32> to tensor<6x3xf32>
  return %3 : tensor<6x3xf32>
}

// CHECK-LABEL: @orthogonal_with_low_padding(
//       CHECK:   %[[PAD:.*]] = tensor.pad
//       CHECK:   %[[SLICE:.*]] = tensor.extract_slice %[[PAD]]
//       CHECK:   tensor.pad %[[SLICE]]
func.func @orthogonal_with_low_padding(%x: tensor<32x32xf32>, %rows: index, %columns: index, %below: index, %right: index) -> tensor<6x3xf32> {
  %zero = arith.constant 0.0 : f32
  %0 = tensor.extract_slice %x[8, 0] [%rows, 32] [1, 1] : tensor<32x32xf32> to tensor<?x32xf32>
  %1 = tensor.pad %0 low[1, 0] high[%below, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<?x32xf32> to tensor<6x32xf32>
  %2 = tensor.extract_slice %1[0, 5] [6, %columns] [1, 1] : tensor<6x32xf32> to tensor<6x?xf32>
  %3 = tensor.pad %2 low[0, 0] high[0, %right] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<6x?xf32> to tensor<6x3xf32>
  return %3 : tensor<6x3xf32>
}

// CHECK-LABEL: @orthogonal_with_two_constants(
//       CHECK:   %[[PAD:.*]] = tensor.pad
//       CHECK:   %[[SLICE:.*]] = tensor.extract_slice %[[PAD]]
//       CHECK:   tensor.pad %[[SLICE]]
func.func @orthogonal_with_two_constants(%x: tensor<32x32xf32>, %rows: index, %columns: index, %below: index, %right: index) -> tensor<6x3xf32> {
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %0 = tensor.extract_slice %x[8, 0] [%rows, 32] [1, 1] : tensor<32x32xf32> to tensor<?x32xf32>
  %1 = tensor.pad %0 low[0, 0] high[%below, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<?x32xf32> to tensor<6x32xf32>
  %2 = tensor.extract_slice %1[0, 5] [6, %columns] [1, 1] : tensor<6x32xf32> to tensor<6x?xf32>
  %3 = tensor.pad %2 low[0, 0] high[0, %right] {
  ^bb0(%i: index, %j: index):
    tensor.yield %one : f32
  } : tensor<6x?xf32> to tensor<6x3xf32>
  return %3 : tensor<6x3xf32>
}

// Only the dynamic size between the slices keeps the offset of 40 valid.
// CHECK-LABEL: @orthogonal_out_of_bounds(
//       CHECK:   %[[PAD:.*]] = tensor.pad
//       CHECK:   %[[SLICE:.*]] = tensor.extract_slice %[[PAD]]
//       CHECK:   tensor.pad %[[SLICE]]
func.func @orthogonal_out_of_bounds(%x: tensor<32x32xf32>, %rows: index, %columns: index, %below: index, %right: index) -> tensor<6x3xf32> {
  %zero = arith.constant 0.0 : f32
  %0 = tensor.extract_slice %x[8, 0] [%rows, %columns] [1, 1] : tensor<32x32xf32> to tensor<?x?xf32>
  %1 = tensor.pad %0 low[0, 0] high[%below, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<?x?xf32> to tensor<6x?xf32>
  %2 = tensor.extract_slice %1[0, 40] [6, %columns] [1, 1] : tensor<6x?xf32> to tensor<6x?xf32>
  %3 = tensor.pad %2 low[0, 0] high[0, %right] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<6x?xf32> to tensor<6x3xf32>
  return %3 : tensor<6x3xf32>
}

// CHECK-LABEL: @orthogonal_with_dropped_dim(
//       CHECK:   %[[PAD:.*]] = tensor.pad
//       CHECK:   %[[SLICE:.*]] = tensor.extract_slice %[[PAD]]
//       CHECK:   tensor.pad %[[SLICE]]
func.func @orthogonal_with_dropped_dim(%x: tensor<32x32x2xf32>, %rows: index, %columns: index, %below: index, %right: index) -> tensor<6x3xf32> {
  %zero = arith.constant 0.0 : f32
  %0 = tensor.extract_slice %x[8, 0, 1] [%rows, 32, 1] [1, 1, 1] : tensor<32x32x2xf32> to tensor<?x32xf32>
  %1 = tensor.pad %0 low[0, 0] high[%below, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<?x32xf32> to tensor<6x32xf32>
  %2 = tensor.extract_slice %1[0, 5] [6, %columns] [1, 1] : tensor<6x32xf32> to tensor<6x?xf32>
  %3 = tensor.pad %2 low[0, 0] high[0, %right] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<6x?xf32> to tensor<6x3xf32>
  return %3 : tensor<6x3xf32>
}

// CHECK-LABEL: @orthogonal_with_stride(
//       CHECK:   %[[PAD:.*]] = tensor.pad
//       CHECK:   %[[SLICE:.*]] = tensor.extract_slice %[[PAD]]
//       CHECK:   tensor.pad %[[SLICE]]
func.func @orthogonal_with_stride(%x: tensor<32x32xf32>, %rows: index, %columns: index, %below: index, %right: index) -> tensor<6x3xf32> {
  %zero = arith.constant 0.0 : f32
  %0 = tensor.extract_slice %x[8, 0] [%rows, 32] [2, 1] : tensor<32x32xf32> to tensor<?x32xf32>
  %1 = tensor.pad %0 low[0, 0] high[%below, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<?x32xf32> to tensor<6x32xf32>
  %2 = tensor.extract_slice %1[0, 5] [6, %columns] [1, 1] : tensor<6x32xf32> to tensor<6x?xf32>
  %3 = tensor.pad %2 low[0, 0] high[0, %right] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<6x?xf32> to tensor<6x3xf32>
  return %3 : tensor<6x3xf32>
}

// CHECK-LABEL: @orthogonal_but_for_a_shared_dim(
//       CHECK:   %[[PAD:.*]] = tensor.pad
//       CHECK:   %[[SLICE:.*]] = tensor.extract_slice %[[PAD]]
//       CHECK:   tensor.pad %[[SLICE]]
//      MISSED: orthogonal_pads did not fire: both pads extend dim 0
func.func @orthogonal_but_for_a_shared_dim(%x: tensor<32x32xf32>, %rows: index, %columns: index, %below: index, %right: index) -> tensor<8x3xf32> {
  %zero = arith.constant 0.0 : f32
  %0 = tensor.extract_slice %x[8, 0] [%rows, 32] [1, 1] : tensor<32x32xf32> to tensor<?x32xf32>
  %1 = tensor.pad %0 low[0, 0] high[%below, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<?x32xf32> to tensor<6x32xf32>
  %2 = tensor.extract_slice %1[0, 5] [6, %columns] [1, 1] : tensor<6x32xf32> to tensor<6x?xf32>
  %3 = tensor.pad %2 low[0, 0] high[2, %right] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<6x?xf32> to tensor<8x3xf32>
  return %3 : tensor<8x3xf32>
}

// CHECK-LABEL: @orthogonal_with_two_offsets(
//       CHECK:   %[[PAD:.*]] = tensor.pad
//       CHECK:   %[[SLICE:.*]] = tensor.extract_slice %[[PAD]]
//       CHECK:   tensor.pad %[[SLICE]]
func.func @orthogonal_with_two_offsets(%x: tensor<32x32xf32>, %rows: index, %columns: index, %below: index, %right: index) -> tensor<6x3xf32> {
  %zero = arith.constant 0.0 : f32
  %0 = tensor.extract_slice %x[8, 2] [%rows, 30] [1, 1] : tensor<32x32xf32> to tensor<?x30xf32>
  %1 = tensor.pad %0 low[0, 0] high[%below, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<?x30xf32> to tensor<6x30xf32>
  %2 = tensor.extract_slice %1[0, 5] [6, %columns] [1, 1] : tensor<6x30xf32> to tensor<6x?xf32>
  %3 = tensor.pad %2 low[0, 0] high[0, %right] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<6x?xf32> to tensor<6x3xf32>
  return %3 : tensor<6x3xf32>
}
