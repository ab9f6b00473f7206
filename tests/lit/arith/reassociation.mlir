// RUN: tensoropt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func @offsets_of_a_sum(
// CHECK-NEXT:    %c7_i32 = arith.constant 7 : i32
// CHECK-NEXT:    %c-7_i32 = arith.constant -7 : i32
// CHECK-NEXT:    %c13_i32 = arith.constant 13 : i32
// CHECK-NEXT:    %0 = arith.addi %arg0, %c13_i32 : i32
// CHECK-NEXT:    %1 = arith.addi %arg0, %c-7_i32 : i32
// CHECK-NEXT:    %2 = arith.subi %c7_i32, %arg0 : i32
// CHECK-NEXT:    return %0, %1, %2 :
func.func @offsets_of_a_sum(%x: i32) -> (i32, i32, i32) {
  %three = arith.constant 3 : i32
  %ten = arith.constant 10 : i32
  %inner = arith.addi %x, %three : i32
  %0 = arith.addi %inner, %ten : i32
  %1 = arith.subi %inner, %ten : i32
  %2 = arith.subi %ten, %inner : i32
  return %0, %1, %2 : i32, i32, i32
}

// CHECK-LABEL: func @offsets_of_a_difference(
// CHECK-NEXT:    %c13_i32 = arith.constant 13 : i32
// CHECK-NEXT:    %c7_i32 = arith.constant 7 : i32
// CHECK-NEXT:    %0 = arith.addi %arg0, %c7_i32 : i32
// CHECK-NEXT:    %1 = arith.subi %arg0, %c13_i32 : i32
// CHECK-NEXT:    %2 = arith.subi %c13_i32, %arg0 : i32
// CHECK-NEXT:    return %0, %1, %2 :
func.func @offsets_of_a_difference(%x: i32) -> (i32, i32, i32) {
  %three = arith.constant 3 : i32
  %ten = arith.constant 10 : i32
  %inner = arith.subi %x, %three : i32
  %0 = arith.addi %inner, %ten : i32
  %1 = arith.subi %inner, %ten : i32
  %2 = arith.subi %ten, %inner : i32
  return %0, %1, %2 : i32, i32, i32
}

// CHECK-LABEL: func @offsets_of_a_reversed_difference(
// CHECK-NEXT:    %c7_i32 = arith.constant 7 : i32
// CHECK-NEXT:    %c-7_i32 = arith.constant -7 : i32
// CHECK-NEXT:    %c13_i32 = arith.constant 13 : i32
// CHECK-NEXT:    %0 = arith.subi %c13_i32, %arg0 : i32
// CHECK-NEXT:    %1 = arith.subi %c-7_i32, %arg0 : i32
// CHECK-NEXT:    %2 = arith.addi %arg0, %c7_i32 : i32
// CHECK-NEXT:    return %0, %1, %2 :
func.func @offsets_of_a_reversed_difference(%x: i32) -> (i32, i32, i32) {
  %three = arith.constant 3 : i32
  %ten = arith.constant 10 : i32
  %inner = arith.subi %three, %x : i32
  %0 = arith.addi %inner, %ten : i32
  %1 = arith.subi %inner, %ten : i32
  %2 = arith.subi %ten, %inner : i32
  return %0, %1, %2 : i32, i32, i32
}

// CHECK-LABEL: func @variable_offset_stays(
// CHECK-NEXT:    %c10_i32 = arith.constant 10 : i32
// CHECK-NEXT:    %0 = arith.addi %arg0, %arg1 : i32
// CHECK-NEXT:    %1 = arith.addi %0, %c10_i32 : i32
// CHECK-NEXT:    return %1 :
func.func @variable_offset_stays(%x: i32, %y: i32) -> i32 {
  %ten = arith.constant 10 : i32
  %inner = arith.addi %x, %y : i32
  %r = arith.addi %inner, %ten : i32
  return %r : i32
}

// CHECK-LABEL: func @offsets_keep_common_flags(
// CHECK-NEXT:    %c20_i8 = arith.constant 20 : i8
// CHECK-NEXT:    %0 = arith.addi %arg0, %c20_i8 overflow<nsw> : i8
// CHECK-NEXT:    return %0 :
func.func @offsets_keep_common_flags(%x: i8) -> i8 {
  %ten = arith.constant 10 : i8
  %inner = arith.addi %x, %ten overflow<nsw, nuw> : i8
  %r = arith.addi %inner, %ten overflow<nsw> : i8
  return %r : i8
}

// For x = -100 neither sum overflows, but x + -56 does.
// CHECK-LABEL: func @wrapped_offset_drops_nsw(
// CHECK-NEXT:    %c-56_i8 = arith.constant -56 : i8
// CHECK-NEXT:    %0 = arith.addi %arg0, %c-56_i8 overflow<nuw> : i8
// CHECK-NEXT:    return %0 :
func.func @wrapped_offset_drops_nsw(%x: i8) -> i8 {
  %hundred = arith.constant 100 : i8
  %inner = arith.addi %x, %hundred overflow<nsw, nuw> : i8
  %r = arith.addi %inner, %hundred overflow<nsw, nuw> : i8
  return %r : i8
}

// For x = 10 neither op overflows, but x + 249 does.
// CHECK-LABEL: func @negative_offset_drops_nuw(
// CHECK-NEXT:    %c-7_i8 = arith.constant -7 : i8
// CHECK-NEXT:    %0 = arith.addi %arg0, %c-7_i8 overflow<nsw> : i8
// CHECK-NEXT:    return %0 :
func.func @negative_offset_drops_nuw(%x: i8) -> i8 {
  %three = arith.constant 3 : i8
  %ten = arith.constant 10 : i8
  %inner = arith.subi %x, %ten overflow<nsw, nuw> : i8
  %r = arith.addi %inner, %three overflow<nsw, nuw> : i8
  return %r : i8
}

// CHECK-LABEL: func @factors(
// CHECK-NEXT:    %c9_i8 = arith.constant 9 : i8
// CHECK-NEXT:    %c3_i8 = arith.constant 3 : i8
// CHECK-NEXT:    %0 = arith.muli %arg0, %c3_i8 overflow<nsw, nuw> : i8
// CHECK-NEXT:    %1 = arith.muli %arg0, %c9_i8 overflow<nuw> : i8
// CHECK-NEXT:    %2 = arith.muli %0, %arg0 : i8
// CHECK-NEXT:    return %1, %2 :
func.func @factors(%x: i8) -> (i8, i8) {
  %three = arith.constant 3 : i8
  %inner = arith.muli %x, %three overflow<nsw, nuw> : i8
  %merged = arith.muli %inner, %three overflow<nuw> : i8
  %stays = arith.muli %inner, %x : i8
  return %merged, %stays : i8, i8
}

// For x = -1 the product is -128, but -1 * -128 overflows.
// CHECK-LABEL: func @wrapped_factor_drops_nsw(
// CHECK-NEXT:    %c-128_i8 = arith.constant -128 : i8
// CHECK-NEXT:    %0 = arith.muli %arg0, %c-128_i8 : i8
// CHECK-NEXT:    return %0 :
func.func @wrapped_factor_drops_nsw(%x: i8) -> i8 {
  %two = arith.constant 2 : i8
  %sixty_four = arith.constant 64 : i8
  %inner = arith.muli %x, %two overflow<nsw> : i8
  %r = arith.muli %inner, %sixty_four overflow<nsw> : i8
  return %r : i8
}

// CHECK-LABEL: func @add_negated(
// CHECK-NEXT:    %cst = arith.constant dense<-2> : vector<2xi32>
// CHECK-NEXT:    %0 = arith.muli %arg1, %cst : vector<2xi32>
// CHECK-NEXT:    %1 = arith.subi %arg0, %arg1 : vector<2xi32>
// CHECK-NEXT:    %2 = arith.subi %arg0, %arg1 : vector<2xi32>
// CHECK-NEXT:    %3 = arith.addi %arg0, %0 : vector<2xi32>
// CHECK-NEXT:    return %1, %2, %3 :
func.func @add_negated(%x: vector<2xi32>, %y: vector<2xi32>) -> (vector<2xi32>, vector<2xi32>, vector<2xi32>) {
  %minus_one = arith.constant dense<-1> : vector<2xi32>
  %minus_two = arith.constant dense<-2> : vector<2xi32>
  %negated = arith.muli %y, %minus_one : vector<2xi32>
  %doubled = arith.muli %y, %minus_two : vector<2xi32>
  %left = arith.addi %negated, %x : vector<2xi32>
  %right = arith.addi %x, %negated : vector<2xi32>
  %stays = arith.addi %x, %doubled : vector<2xi32>
  return %left, %right, %stays : vector<2xi32>, vector<2xi32>, vector<2xi32>
}

// CHECK-LABEL: func @subtract_minuend(
// CHECK-NEXT:    %c0_i32 = arith.constant 0 : i32
// CHECK-NEXT:    %0 = arith.subi %arg0, %arg1 : i32
// CHECK-NEXT:    %1 = arith.subi %c0_i32, %arg1 : i32
// CHECK-NEXT:    %2 = arith.subi %0, %arg1 : i32
// CHECK-NEXT:    return %1, %2 :
func.func @subtract_minuend(%a: i32, %b: i32) -> (i32, i32) {
  %difference = arith.subi %a, %b : i32
  %negated = arith.subi %difference, %a : i32
  %stays = arith.subi %difference, %b : i32
  return %negated, %stays : i32, i32
}

// CHECK-LABEL: func @unused_high_half(
// CHECK-NEXT:    %0 = arith.addi %arg0, %arg1 : i32
// CHECK-NEXT:    %1 = arith.muli %arg0, %arg1 : i32
// CHECK-NEXT:    %low, %high = arith.mulsi_extended %arg0, %arg1 : i32
// CHECK-NEXT:    return %0, %1, %high :
func.func @unused_high_half(%a: i32, %b: i32) -> (i32, i32, i32) {
  %sum, %carry = arith.addui_extended %a, %b : i32, i1
  %low, %unused = arith.mului_extended %a, %b : i32
  %ignored, %high = arith.mulsi_extended %a, %b : i32
  return %sum, %low, %high : i32, i32, i32
}

// As a signed i1, true is -1.
// CHECK-LABEL: func @signed_extended_product_with_one(
// CHECK-NEXT:    %true = arith.constant true
// CHECK-NEXT:    %c0_i32 = arith.constant 0 : i32
// CHECK-NEXT:    %0 = arith.cmpi slt, %arg0, %c0_i32 : i32
// CHECK-NEXT:    %1 = arith.extsi %0 : i1 to i32
// CHECK-NEXT:    %low, %high = arith.mulsi_extended %arg1, %true : i1
// CHECK-NEXT:    return %arg0, %1, %high :
func.func @signed_extended_product_with_one(%x: i32, %bit: i1) -> (i32, i32, i1) {
  %one = arith.constant 1 : i32
  %true = arith.constant true
  %low, %high = arith.mulsi_extended %x, %one : i32
  %unused, %stays = arith.mulsi_extended %bit, %true : i1
  return %low, %high, %stays : i32, i32, i1
}

// There is no extsi to index.
// CHECK-LABEL: func @signed_extended_index_product_stays(
// CHECK-NEXT:    %c1 = arith.constant 1 : index
// CHECK-NEXT:    %low, %high = arith.mulsi_extended %arg0, %c1 : index
// CHECK-NEXT:    return %high :
func.func @signed_extended_index_product_stays(%x: index) -> index {
  %one = arith.constant 1 : index
  %low, %high = arith.mulsi_extended %x, %one : index
  return %high : index
}

// CHECK-LABEL: func @negations_cancel(
// CHECK-NEXT:    %0 = arith.negf %arg0 : f32
// CHECK-NEXT:    %1 = arith.mulf %arg0, %arg1 fastmath<nnan> : f32
// CHECK-NEXT:    %2 = arith.divf %arg0, %arg1 : f32
// CHECK-NEXT:    %3 = arith.mulf %0, %arg1 : f32
// CHECK-NEXT:    return %1, %2, %3 :
func.func @negations_cancel(%x: f32, %y: f32) -> (f32, f32, f32) {
  %a = arith.negf %x : f32
  %b = arith.negf %y : f32
  %product = arith.mulf %a, %b fastmath<nnan> : f32
  %quotient = arith.divf %a, %b : f32
  %stays = arith.mulf %a, %y : f32
  return %product, %quotient, %stays : f32, f32, f32
}
