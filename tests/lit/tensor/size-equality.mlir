// RUN: tensoropt %s --drop-redundant-insert-slice-rank-expansion | FileCheck %s
// The insert goes only if %x provably has the size of its destination.

// CHECK-LABEL: @reshapes(
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[1] [2] [1] : tensor<?xf32> to tensor<2xf32>
//  CHECK-NEXT:   return %extracted_slice :
func.func @reshapes(%y: tensor<?xf32>, %k: index) -> tensor<2xf32> {
  %rows = tensor.expand_shape %y [[0, 1]] output_shape [%k, 3] : tensor<?xf32> into tensor<?x3xf32>
  %x = tensor.collapse_shape %rows [[0, 1]] : tensor<?x3xf32> into tensor<?xf32>
  %n = affine.apply affine_map<()[s0] -> (s0 * 3)>()[%k]
  %d = tensor.empty(%n) : tensor<1x?xf32>
  %0 = tensor.insert_slice %x into %d[0, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<1x?xf32>
  %1 = tensor.extract_slice %0[0, 1] [1, 2] [1, 1] : tensor<1x?xf32> to tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @loop_keeps_the_size(
//  CHECK-NEXT:   %0 = tensor.empty(%arg1) : tensor<?xf32>
//  CHECK-NEXT:   %1 = scf.for %arg3 = %arg2 to %arg1 step %arg2 iter_args(%arg4 = %0) -> (tensor<?xf32>) {
//  CHECK-NEXT:     %inserted = tensor.insert %arg0 into %arg4[%arg3] : tensor<?xf32>
//  CHECK-NEXT:     scf.yield %inserted : tensor<?xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %1[1] [2] [1] : tensor<?xf32> to tensor<2xf32>
//  CHECK-NEXT:   return %extracted_slice :
func.func @loop_keeps_the_size(%v: f32, %n: index, %k: index) -> tensor<2xf32> {
  %init = tensor.empty(%n) : tensor<?xf32>
  %x = scf.for %i = %k to %n step %k iter_args(%t = %init) -> (tensor<?xf32>) {
    %next = tensor.insert %v into %t[%i] : tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  %d = tensor.empty(%n) : tensor<1x?xf32>
  %0 = tensor.insert_slice %x into %d[0, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<1x?xf32>
  %1 = tensor.extract_slice %0[0, 1] [1, 2] [1, 1] : tensor<1x?xf32> to tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @loop_changes_the_size(
//  CHECK-NEXT:   %0 = tensor.empty(%arg0) : tensor<?xf32>
//  CHECK-NEXT:   %1 = scf.for %arg2 = %arg1 to %arg0 step %arg1 iter_args(%arg3 = %0) -> (tensor<?xf32>) {
//  CHECK-NEXT:     %extracted_slice_0 = tensor.extract_slice %arg3[0] [%arg1] [1] : tensor<?xf32> to tensor<?xf32>
//  CHECK-NEXT:     scf.yield %extracted_slice_0 : tensor<?xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %2 = tensor.empty(%arg0) : tensor<1x?xf32>
//  CHECK-NEXT:   %inserted_slice = tensor.insert_slice %1 into %2[0, 0] [1, %arg0] [1, 1] : tensor<?xf32> into tensor<1x?xf32>
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %inserted_slice[0, 1] [1, 2] [1, 1] : tensor<1x?xf32> to tensor<2xf32>
//  CHECK-NEXT:   return %extracted_slice :
func.func @loop_changes_the_size(%n: index, %k: index) -> tensor<2xf32> {
  %init = tensor.empty(%n) : tensor<?xf32>
  %x = scf.for %i = %k to %n step %k iter_args(%t = %init) -> (tensor<?xf32>) {
    %next = tensor.extract_slice %t[0] [%k] [1] : tensor<?xf32> to tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  %d = tensor.empty(%n) : tensor<1x?xf32>
  %0 = tensor.insert_slice %x into %d[0, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<1x?xf32>
  %1 = tensor.extract_slice %0[0, 1] [1, 2] [1, 1] : tensor<1x?xf32> to tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @choice_of_equal_sizes(
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[0] [%arg2] [1] : tensor<?xf32> to tensor<?xf32>
//  CHECK-NEXT:   %extracted_slice_0 = tensor.extract_slice %arg0[1] [%arg2] [1] : tensor<?xf32> to tensor<?xf32>
//  CHECK-NEXT:   %0 = arith.select %arg1, %extracted_slice, %extracted_slice_0 : tensor<?xf32>
//  CHECK-NEXT:   %extracted_slice_1 = tensor.extract_slice %0[1] [2] [1] : tensor<?xf32> to tensor<2xf32>
//  CHECK-NEXT:   return %extracted_slice_1 :
func.func @choice_of_equal_sizes(%y: tensor<?xf32>, %c: i1, %n: index) -> tensor<2xf32> {
  %head = tensor.extract_slice %y[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %tail = tensor.extract_slice %y[1] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %x = arith.select %c, %head, %tail : tensor<?xf32>
  %d = tensor.empty(%n) : tensor<1x?xf32>
  %0 = tensor.insert_slice %x into %d[0, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<1x?xf32>
  %1 = tensor.extract_slice %0[0, 1] [1, 2] [1, 1] : tensor<1x?xf32> to tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @choice_of_other_sizes(
//  CHECK-NEXT:   %0 = scf.if %arg1 -> (tensor<?xf32>) {
//  CHECK-NEXT:     %extracted_slice_0 = tensor.extract_slice %arg0[0] [%arg2] [1] : tensor<?xf32> to tensor<?xf32>
//  CHECK-NEXT:     scf.yield %extracted_slice_0 : tensor<?xf32>
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     scf.yield %arg0 : tensor<?xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %1 = tensor.empty(%arg2) : tensor<1x?xf32>
//  CHECK-NEXT:   %inserted_slice = tensor.insert_slice %0 into %1[0, 0] [1, %arg2] [1, 1] : tensor<?xf32> into tensor<1x?xf32>
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %inserted_slice[0, 1] [1, 2] [1, 1] : tensor<1x?xf32> to tensor<2xf32>
//  CHECK-NEXT:   return %extracted_slice :
func.func @choice_of_other_sizes(%y: tensor<?xf32>, %c: i1, %n: index) -> tensor<2xf32> {
  %x = scf.if %c -> tensor<?xf32> {
    %head = tensor.extract_slice %y[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
    scf.yield %head : tensor<?xf32>
  } else {
    scf.yield %y : tensor<?xf32>
  }
  %d = tensor.empty(%n) : tensor<1x?xf32>
  %0 = tensor.insert_slice %x into %d[0, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<1x?xf32>
  %1 = tensor.extract_slice %0[0, 1] [1, 2] [1, 1] : tensor<1x?xf32> to tensor<2xf32>
  return %1 : tensor<2xf32>
}
