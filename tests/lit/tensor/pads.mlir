// RUN: tensoropt %s --canonicalize | FileCheck %s

// CHECK: #map = affine_map<()[s0] -> (s0 + 1)>
// CHECK-LABEL: func.func @same_static_type(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<4xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: f32, %[[ARG_2:[-$._a-zA-Z0-9]+]]: index) -> (tensor<4xf32>, tensor<4xf32>) {
// CHECK-NEXT:   %[[PADDED_3:[-$._a-zA-Z0-9]+]] = tensor.pad %[[ARG_0]] nofold low[0] high[0] {
// CHECK-NEXT:   ^bb0(%[[ARG_4:[-$._a-zA-Z0-9]+]]: index):
// CHECK-NEXT:     tensor.yield %[[ARG_1]] : f32
// CHECK-NEXT:   } : tensor<4xf32> to tensor<4xf32>
// CHECK-NEXT:   return %[[ARG_0]], %[[PADDED_3]] : tensor<4xf32>, tensor<4xf32>
// CHECK-NEXT: }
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

// CHECK-LABEL: func.func @negative_amount_shifts(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<4xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: f32) -> tensor<4xf32> {
// CHECK-NEXT:   %[[PADDED_2:[-$._a-zA-Z0-9]+]] = tensor.pad %[[ARG_0]] low[2] high[-2] {
// CHECK-NEXT:   ^bb0(%[[ARG_3:[-$._a-zA-Z0-9]+]]: index):
// CHECK-NEXT:     tensor.yield %[[ARG_1]] : f32
// CHECK-NEXT:   } : tensor<4xf32> to tensor<4xf32>
// CHECK-NEXT:   return %[[PADDED_2]] : tensor<4xf32>
// CHECK-NEXT: }
func.func @negative_amount_shifts(%x: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %0 = tensor.pad %x low[2] high[-2] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @by_zero(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<?xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: f32) -> tensor<4xf32> {
// CHECK-NEXT:   %[[CAST_2:[-$._a-zA-Z0-9]+]] = tensor.cast %[[ARG_0]] : tensor<?xf32> to tensor<4xf32>
// CHECK-NEXT:   return %[[CAST_2]] : tensor<4xf32>
// CHECK-NEXT: }
func.func @by_zero(%x: tensor<?xf32>, %v: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %0 = tensor.pad %x low[%c0] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @by_zero_to_another_size(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<3xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: f32) -> tensor<4xf32> {
// CHECK-NEXT:   %[[C0_2:[-$._a-zA-Z0-9]+]] = arith.constant 0 : index
// CHECK-NEXT:   %[[PADDED_3:[-$._a-zA-Z0-9]+]] = tensor.pad %[[ARG_0]] low[%[[C0_2]]] high[0] {
// CHECK-NEXT:   ^bb0(%[[ARG_4:[-$._a-zA-Z0-9]+]]: index):
// CHECK-NEXT:     tensor.yield %[[ARG_1]] : f32
// CHECK-NEXT:   } : tensor<3xf32> to tensor<4xf32>
// CHECK-NEXT:   return %[[PADDED_3]] : tensor<4xf32>
// CHECK-NEXT: }
func.func @by_zero_to_another_size(%x: tensor<3xf32>, %v: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %0 = tensor.pad %x low[%c0] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<3xf32> to tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @of_cast(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<4x4xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: f32, %[[ARG_2:[-$._a-zA-Z0-9]+]]: index) -> tensor<?x?xf32> {
// CHECK-NEXT:   %[[PADDED_3:[-$._a-zA-Z0-9]+]] = tensor.pad %[[ARG_0]] low[1, %[[ARG_2]]] high[2, 0] {
// CHECK-NEXT:   ^bb0(%[[ARG_4:[-$._a-zA-Z0-9]+]]: index, %[[ARG_5:[-$._a-zA-Z0-9]+]]: index):
// CHECK-NEXT:     tensor.yield %[[ARG_1]] : f32
// CHECK-NEXT:   } : tensor<4x4xf32> to tensor<7x?xf32>
// CHECK-NEXT:   %[[CAST_6:[-$._a-zA-Z0-9]+]] = tensor.cast %[[PADDED_3]] : tensor<7x?xf32> to tensor<?x?xf32>
// CHECK-NEXT:   return %[[CAST_6]] : tensor<?x?xf32>
// CHECK-NEXT: }
func.func @of_cast(%x: tensor<4x4xf32>, %v: f32, %n: index) -> tensor<?x?xf32> {
  %0 = tensor.cast %x : tensor<4x4xf32> to tensor<?x?xf32>
  %1 = tensor.pad %0 low[1, %n] high[2, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<?x?xf32> to tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}

// CHECK-LABEL: func.func @of_cast_with_conflicting_size(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<4xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: f32) -> tensor<9xf32> {
// CHECK-NEXT:   %[[CAST_2:[-$._a-zA-Z0-9]+]] = tensor.cast %[[ARG_0]] : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT:   %[[PADDED_3:[-$._a-zA-Z0-9]+]] = tensor.pad %[[CAST_2]] low[1] high[2] {
// CHECK-NEXT:   ^bb0(%[[ARG_4:[-$._a-zA-Z0-9]+]]: index):
// CHECK-NEXT:     tensor.yield %[[ARG_1]] : f32
// CHECK-NEXT:   } : tensor<?xf32> to tensor<9xf32>
// CHECK-NEXT:   return %[[PADDED_3]] : tensor<9xf32>
// CHECK-NEXT: }
func.func @of_cast_with_conflicting_size(%x: tensor<4xf32>, %v: f32) -> tensor<9xf32> {
  %0 = tensor.cast %x : tensor<4xf32> to tensor<?xf32>
  %1 = tensor.pad %0 low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<9xf32>
  return %1 : tensor<9xf32>
}

// CHECK-LABEL: func.func @into_cast(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<?xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: f32, %[[ARG_2:[-$._a-zA-Z0-9]+]]: index) -> tensor<8xf32> {
// CHECK-NEXT:   %[[PADDED_3:[-$._a-zA-Z0-9]+]] = tensor.pad %[[ARG_0]] low[%[[ARG_2]]] high[0] {
// CHECK-NEXT:   ^bb0(%[[ARG_4:[-$._a-zA-Z0-9]+]]: index):
// CHECK-NEXT:     tensor.yield %[[ARG_1]] : f32
// CHECK-NEXT:   } {kept} : tensor<?xf32> to tensor<8xf32>
// CHECK-NEXT:   return %[[PADDED_3]] : tensor<8xf32>
// CHECK-NEXT: }
func.func @into_cast(%x: tensor<?xf32>, %v: f32, %n: index) -> tensor<8xf32> {
  %0 = tensor.pad %x low[%n] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } {kept} : tensor<?xf32> to tensor<?xf32>
  %1 = tensor.cast %0 : tensor<?xf32> to tensor<8xf32>
  return %1 : tensor<8xf32>
}

// CHECK-LABEL: func.func @into_cast_with_other_user(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<?xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: f32, %[[ARG_2:[-$._a-zA-Z0-9]+]]: index) -> (tensor<?xf32>, tensor<8xf32>) {
// CHECK-NEXT:   %[[PADDED_3:[-$._a-zA-Z0-9]+]] = tensor.pad %[[ARG_0]] low[%[[ARG_2]]] high[0] {
// CHECK-NEXT:   ^bb0(%[[ARG_4:[-$._a-zA-Z0-9]+]]: index):
// CHECK-NEXT:     tensor.yield %[[ARG_1]] : f32
// CHECK-NEXT:   } : tensor<?xf32> to tensor<?xf32>
// CHECK-NEXT:   %[[CAST_5:[-$._a-zA-Z0-9]+]] = tensor.cast %[[PADDED_3]] : tensor<?xf32> to tensor<8xf32>
// CHECK-NEXT:   return %[[PADDED_3]], %[[CAST_5]] : tensor<?xf32>, tensor<8xf32>
// CHECK-NEXT: }
func.func @into_cast_with_other_user(%x: tensor<?xf32>, %v: f32, %n: index) -> (tensor<?xf32>, tensor<8xf32>) {
  %0 = tensor.pad %x low[%n] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  %1 = tensor.cast %0 : tensor<?xf32> to tensor<8xf32>
  return %0, %1 : tensor<?xf32>, tensor<8xf32>
}

// CHECK-LABEL: func.func @with_constants(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<2x3xf32, "e">, %[[ARG_1:[-$._a-zA-Z0-9]+]]: f32, %[[ARG_2:[-$._a-zA-Z0-9]+]]: index) -> tensor<?x?xf32, "e"> {
// CHECK-NEXT:   %[[PADDED_3:[-$._a-zA-Z0-9]+]] = tensor.pad %[[ARG_0]] low[%[[ARG_2]], 2] high[2, 1] {
// CHECK-NEXT:   ^bb0(%[[ARG_4:[-$._a-zA-Z0-9]+]]: index, %[[ARG_5:[-$._a-zA-Z0-9]+]]: index):
// CHECK-NEXT:     tensor.yield %[[ARG_1]] : f32
// CHECK-NEXT:   } : tensor<2x3xf32, "e"> to tensor<?x6xf32, "e">
// CHECK-NEXT:   %[[CAST_6:[-$._a-zA-Z0-9]+]] = tensor.cast %[[PADDED_3]] : tensor<?x6xf32, "e"> to tensor<?x?xf32, "e">
// CHECK-NEXT:   return %[[CAST_6]] : tensor<?x?xf32, "e">
// CHECK-NEXT: }
func.func @with_constants(%x: tensor<2x3xf32, "e">, %v: f32, %n: index) -> tensor<?x?xf32, "e"> {
  %c2 = arith.constant 2 : index
  %0 = tensor.pad %x low[%n, %c2] high[%c2, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<2x3xf32, "e"> to tensor<?x?xf32, "e">
  return %0 : tensor<?x?xf32, "e">
}

// CHECK-LABEL: func.func @with_constants_to_negative_size(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<2xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: f32) -> tensor<?xf32> {
// CHECK-NEXT:   %[[C_3_2:[-$._a-zA-Z0-9]+]] = arith.constant -3 : index
// CHECK-NEXT:   %[[PADDED_3:[-$._a-zA-Z0-9]+]] = tensor.pad %[[ARG_0]] low[0] high[%[[C_3_2]]] {
// CHECK-NEXT:   ^bb0(%[[ARG_4:[-$._a-zA-Z0-9]+]]: index):
// CHECK-NEXT:     tensor.yield %[[ARG_1]] : f32
// CHECK-NEXT:   } : tensor<2xf32> to tensor<?xf32>
// CHECK-NEXT:   return %[[PADDED_3]] : tensor<?xf32>
// CHECK-NEXT: }
func.func @with_constants_to_negative_size(%x: tensor<2xf32>, %v: f32) -> tensor<?xf32> {
  %cm3 = arith.constant -3 : index
  %0 = tensor.pad %x low[0] high[%cm3] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<2xf32> to tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func.func @of_pad(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<2x?xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: f32, %[[ARG_2:[-$._a-zA-Z0-9]+]]: index) -> tensor<8x?xf32> {
// CHECK-NEXT:   %[[VAL_3:[-$._a-zA-Z0-9]+]] = affine.apply #map()[%[[ARG_2]]]
// CHECK-NEXT:   %[[PADDED_4:[-$._a-zA-Z0-9]+]] = tensor.pad %[[ARG_0]] low[3, %[[VAL_3]]] high[3, 2] {
// CHECK-NEXT:   ^bb0(%[[ARG_5:[-$._a-zA-Z0-9]+]]: index, %[[ARG_6:[-$._a-zA-Z0-9]+]]: index):
// CHECK-NEXT:     tensor.yield %[[ARG_1]] : f32
// CHECK-NEXT:   } : tensor<2x?xf32> to tensor<8x?xf32>
// CHECK-NEXT:   return %[[PADDED_4]] : tensor<8x?xf32>
// CHECK-NEXT: }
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

// CHECK-LABEL: func.func @of_pad_with_other_value(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<2xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: f32, %[[ARG_2:[-$._a-zA-Z0-9]+]]: f32) -> tensor<4xf32> {
// CHECK-NEXT:   %[[PADDED_3:[-$._a-zA-Z0-9]+]] = tensor.pad %[[ARG_0]] low[1] high[0] {
// CHECK-NEXT:   ^bb0(%[[ARG_4:[-$._a-zA-Z0-9]+]]: index):
// CHECK-NEXT:     tensor.yield %[[ARG_1]] : f32
// CHECK-NEXT:   } : tensor<2xf32> to tensor<3xf32>
// CHECK-NEXT:   %[[PADDED_5:[-$._a-zA-Z0-9]+]] = tensor.pad %[[PADDED_3]] low[1] high[0] {
// CHECK-NEXT:   ^bb0(%[[ARG_6:[-$._a-zA-Z0-9]+]]: index):
// CHECK-NEXT:     tensor.yield %[[ARG_2]] : f32
// CHECK-NEXT:   } : tensor<3xf32> to tensor<4xf32>
// CHECK-NEXT:   return %[[PADDED_5]] : tensor<4xf32>
// CHECK-NEXT: }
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

// CHECK-LABEL: func.func @of_pad_that_crops(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<4xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: f32) -> tensor<5xf32> {
// CHECK-NEXT:   %[[PADDED_2:[-$._a-zA-Z0-9]+]] = tensor.pad %[[ARG_0]] low[-1] high[0] {
// CHECK-NEXT:   ^bb0(%[[ARG_3:[-$._a-zA-Z0-9]+]]: index):
// CHECK-NEXT:     tensor.yield %[[ARG_1]] : f32
// CHECK-NEXT:   } : tensor<4xf32> to tensor<3xf32>
// CHECK-NEXT:   %[[PADDED_4:[-$._a-zA-Z0-9]+]] = tensor.pad %[[PADDED_2]] low[2] high[0] {
// CHECK-NEXT:   ^bb0(%[[ARG_5:[-$._a-zA-Z0-9]+]]: index):
// CHECK-NEXT:     tensor.yield %[[ARG_1]] : f32
// CHECK-NEXT:   } : tensor<3xf32> to tensor<5xf32>
// CHECK-NEXT:   return %[[PADDED_4]] : tensor<5xf32>
// CHECK-NEXT: }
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

// CHECK-LABEL: func.func @of_pad_with_conflicting_size(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<2xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: f32) -> tensor<8xf32> {
// CHECK-NEXT:   %[[C2_2:[-$._a-zA-Z0-9]+]] = arith.constant 2 : index
// CHECK-NEXT:   %[[PADDED_3:[-$._a-zA-Z0-9]+]] = tensor.pad %[[ARG_0]] low[%[[C2_2]]] high[0] {
// CHECK-NEXT:   ^bb0(%[[ARG_4:[-$._a-zA-Z0-9]+]]: index):
// CHECK-NEXT:     tensor.yield %[[ARG_1]] : f32
// CHECK-NEXT:   } : tensor<2xf32> to tensor<8xf32>
// CHECK-NEXT:   return %[[PADDED_3]] : tensor<8xf32>
// CHECK-NEXT: }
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

// CHECK-LABEL: func.func @orthogonal(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<32x32xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: index, %[[ARG_2:[-$._a-zA-Z0-9]+]]: index, %[[ARG_3:[-$._a-zA-Z0-9]+]]: index, %[[ARG_4:[-$._a-zA-Z0-9]+]]: index) -> tensor<6x3xf32> {
// CHECK-NEXT:   %[[CST_5:[-$._a-zA-Z0-9]+]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT:   %[[EXTRACTED_SLICE_6:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][8, 5] [%[[ARG_1]], %[[ARG_2]]] [1, 1] : tensor<32x32xf32> to tensor<?x?xf32>
// CHECK-NEXT:   %[[PADDED_7:[-$._a-zA-Z0-9]+]] = tensor.pad %[[EXTRACTED_SLICE_6]] low[0, 0] high[%[[ARG_3]], %[[ARG_4]]] {
// CHECK-NEXT:   ^bb0(%[[ARG_8:[-$._a-zA-Z0-9]+]]: index, %[[ARG_9:[-$._a-zA-Z0-9]+]]: index):
// CHECK-NEXT:     tensor.yield %[[CST_5]] : f32
// CHECK-NEXT:   } : tensor<?x?xf32> to tensor<6x3xf32>
// CHECK-NEXT:   return %[[PADDED_7]] : tensor<6x3xf32>
// CHECK-NEXT: }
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

// CHECK-LABEL: func.func @orthogonal_with_part_of_the_padding(
// CHECK-SAME: %[[ARG_0:[-$._a-zA-Z0-9]+]]: tensor<32x32xf32>, %[[ARG_1:[-$._a-zA-Z0-9]+]]: index, %[[ARG_2:[-$._a-zA-Z0-9]+]]: index, %[[ARG_3:[-$._a-zA-Z0-9]+]]: index, %[[ARG_4:[-$._a-zA-Z0-9]+]]: index) -> tensor<4x3xf32> {
// CHECK-NEXT:   %[[CST_5:[-$._a-zA-Z0-9]+]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT:   %[[EXTRACTED_SLICE_6:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[ARG_0]][8, 0] [%[[ARG_1]], 32] [1, 1] : tensor<32x32xf32> to tensor<?x32xf32>
// CHECK-NEXT:   %[[PADDED_7:[-$._a-zA-Z0-9]+]] = tensor.pad %[[EXTRACTED_SLICE_6]] low[0, 0] high[%[[ARG_3]], 0] {
// CHECK-NEXT:   ^bb0(%[[ARG_8:[-$._a-zA-Z0-9]+]]: index, %[[ARG_9:[-$._a-zA-Z0-9]+]]: index):
// CHECK-NEXT:     tensor.yield %[[CST_5]] : f32
// CHECK-NEXT:   } : tensor<?x32xf32> to tensor<6x32xf32>
// CHECK-NEXT:   %[[EXTRACTED_SLICE_10:[-$._a-zA-Z0-9]+]] = tensor.extract_slice %[[PADDED_7]][0, 5] [4, %[[ARG_2]]] [1, 1] : tensor<6x32xf32> to tensor<4x?xf32>
// CHECK-NEXT:   %[[PADDED_11:[-$._a-zA-Z0-9]+]] = tensor.pad %[[EXTRACTED_SLICE_10]] low[0, 0] high[0, %[[ARG_4]]] {
// CHECK-NEXT:   ^bb0(%[[ARG_12:[-$._a-zA-Z0-9]+]]: index, %[[ARG_13:[-$._a-zA-Z0-9]+]]: index):
// CHECK-NEXT:     tensor.yield %[[CST_5]] : f32
// CHECK-NEXT:   } : tensor<4x?xf32> to tensor<4x3xf32>
// CHECK-NEXT:   return %[[PADDED_11]] : tensor<4x3xf32>
// CHECK-NEXT: }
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
