// RUN: tensoropt %s --allow-unregistered-dialect --split-input-file --canonicalize --cse | FileCheck %s
// RUN: tensoropt %s --allow-unregistered-dialect --split-input-file --verify-roundtrip > %t
// RUN: tensoropt %t --allow-unregistered-dialect --split-input-file | diff %t -

// CHECK-LABEL: @around
// CHECK-NEXT: %[[THREE:.*]] = arith.constant 3 : index
// CHECK-NEXT: %[[MADE:.*]] = toy.make  shape[%[[THREE]]] : tensor<4xf32>
// CHECK-NEXT: toy.make  shape[%[[THREE]]] : tensor<4xf32>
// CHECK-NEXT: return %[[MADE]] : tensor<4xf32>
func.func @around() -> tensor<4xf32> {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %sum = arith.addi %one, %two : index
  %made = toy.make  shape[%sum] : tensor<4xf32>
  %unused = toy.make  shape[%sum] : tensor<4xf32>
  %cast = tensor.cast %made : tensor<4xf32> to tensor<4xf32>
  return %cast : tensor<4xf32>
}

// CHECK-LABEL: @several_lines
// CHECK-NEXT: %0, %1:2 = toy.split
// CHECK-NEXT: %arg0 by [2,
// CHECK-NEXT: 3] {a.b, c = "%x }"}
// CHECK-NEXT: ins(%arg0 : i32)
// CHECK-NEXT: : i32 ->
// CHECK-NEXT: i32, i32, i32
// CHECK-NEXT: toy.print %1#1, %0
// CHECK-NEXT: return
func.func @several_lines(%x: i32) {
  %head, %rest:2 = toy.split
      %x by [2,  // Not %y, nor {
             3] {a.b, c = "%x }"}
      ins(%x : i32)
      : i32 ->
      i32, i32, i32
  toy.print %rest#1, %head
  return
}

// A constant stays inside, and is not merged with one outside.
// CHECK-LABEL: @own_arguments
// CHECK-NEXT: %[[ONE:.*]] = arith.constant 1
// CHECK-NEXT: toy.loop (%[[I:.*]]: i32, %[[SUM:.*]] = %[[ONE]]) {
// CHECK-NEXT:   %[[INNER:.*]] = arith.constant 1
// CHECK-NEXT:   toy.yield %[[I]], %[[SUM]], %[[INNER]]
// CHECK-NEXT: } finally(%[[LAST:.*]]: i32) {
// CHECK-NEXT:   toy.yield %[[LAST]]
// CHECK-NEXT: } : i32
func.func @own_arguments() {
  %one = arith.constant 1 : i32
  toy.loop (%i: i32, %sum = %one) {
    %inner = arith.constant 1 : i32
    %product = arith.muli %i, %inner : i32
    toy.yield %product, %sum, %inner
  } finally(%i: i32) {
    toy.yield %i
  } : i32
  return
}

// CHECK-LABEL: @labelled_region
// CHECK-NEXT: toy.map ins(%arg0 : i32) {
// CHECK-NEXT: ^bb0(%arg1: i32):
// CHECK-NEXT:   yield %arg1
func.func @labelled_region(%x: i32) {
  toy.map ins(%x : i32) {
  ^body(%element: i32):
    %same = arith.andi %element, %element : i32
    yield %same
  }
  return
}

// Inside, the name may stand for an argument, so its value is not known.
// CHECK-LABEL: @may_redefine
// CHECK:      toy.launch(%[[ZERO:.*]]: i32) {
// CHECK-NEXT:   arith.addi %[[ZERO]], %[[ZERO]]
func.func @may_redefine() {
  %zero = arith.constant 0 : i32
  toy.launch(%zero: i32) {
    %sum = arith.addi %zero, %zero : i32
    toy.yield %sum
  }
  return
}

// CHECK-LABEL: @capture_shows_a_use
// CHECK:      toy.launch(%c0_i32: i32) {
// CHECK-NEXT:   toy.yield %arg0
func.func @capture_shows_a_use(%x: i32) {
  %zero = arith.constant 0 : i32
  toy.launch(%zero: i32) {
    %sum = arith.addi %x, %zero : i32
    toy.yield %sum
  }
  return
}

// CHECK-LABEL: @possible_arguments_keep_distinct_plain_names
// CHECK:      %[[A:[a-z0-9_]*]], %[[B:[a-z0-9_]*]] = arith.mulsi_extended
// CHECK-NEXT: %[[COPY:.*]] = builtin.unrealized_conversion_cast %c1_i32 : i32 to i32
// CHECK-NEXT: toy.launch(%c1_i32: i32, %[[COPY]]: f32) {
// CHECK-NEXT:   arith.negf %[[COPY]]
// CHECK:      %[[P:[0-9]*]], %[[Q:[0-9]*]] = call @pair
// CHECK-NEXT: toy.launch(%[[Q]]: i32) {
func.func private @pair() -> (i32, i32)
func.func @possible_arguments_keep_distinct_plain_names(%x: i32) -> (i32, i32) {
  %a = arith.constant 1 : i32
  %b = arith.constant 1 : i32
  %low, %high = arith.mulsi_extended %x, %x : i32
  toy.launch(%a: i32, %b: f32) {
    %negated = arith.negf %b : f32
    toy.yield %negated
  }
  %p, %q = call @pair() : () -> (i32, i32)
  toy.launch(%q: i32) {
    toy.yield %q
  }
  return %low, %high : i32, i32
}

// CHECK-LABEL: @isolated_op_redefines_a_name
// CHECK:      toy.kernel {
// CHECK-NEXT:   %[[INNER:.*]] = arith.constant 2.0
// CHECK-NEXT:   toy.yield %[[INNER]]
// CHECK:      return %arg0
func.func @isolated_op_redefines_a_name(%x: i32) -> i32 {
  toy.kernel {
    %x = arith.constant 2.0 : f32
    toy.yield %x
  }
  return %x : i32
}

// CHECK-LABEL: @successors
// CHECK:      toy.branch %arg0, ^bb2(%arg0 : i32),
// CHECK-NEXT:   ^bb1
// CHECK-NEXT: ^bb1:
// CHECK-NEXT:   toy.exit %[[LATE:.*]]
// CHECK-NEXT: ^bb2(%{{.*}}: i32):
// CHECK-NEXT:   toy.exit
func.func @successors(%x: i32) {
  toy.branch %x, ^then(%x : i32),
      ^else
^else:
  toy.exit %x
^then(%y: i32):
  toy.exit
}

// -----

// CHECK-DAG:  #map = affine_map<(d0) -> (d0 + 1)>
// CHECK-DAG:  #map_ = 7 : i32
// CHECK-DAG:  !tile = tensor<4xf32>
// CHECK-DAG:  #layout = #toy.layout<rows>
// CHECK:      toy.declare @f(%size: index, %tile: !tile) layout(#layout) #map_ #map #toy.pair<#layout, "#map">
// CHECK-NEXT: toy.weights dense_resource<blob> : tensor<1xi8>
// CHECK:      blob: "0x0100000007"
#map = 7 : i32
#shift = affine_map<(d0) -> (d0 + 1)>
#layout = #toy.layout<rows>
!tile = tensor<4xf32>
toy.declare @f(%size: index, %tile: !tile) layout(#layout) #map #shift #toy.pair<#layout, "#map">
toy.weights dense_resource<blob> : tensor<1xi8>

{-#
  dialect_resources: {builtin: {blob: "0x0100000007"}}
#-}
