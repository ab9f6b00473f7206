// RUN: tensoropt %s --allow-unregistered-dialect --verify-roundtrip | FileCheck %s

// CHECK:      util.func private @external(%arg0: tensor<4xf32> {abi.name = "x"}, %arg1: i32)
// CHECK-NEXT: util.func private @in_place(%arg0: tensor<4xf32>) -> %arg0{{$}}
// CHECK-NEXT: util.func nested @handle(%arg0: !util.buffer) -> (i32 {abi.status})
util.func private @external(tensor<4xf32> {abi.name = "x"}, i32) -> ()
util.func private @in_place(%x: tensor<4xf32>) -> (%x)
util.func nested @handle(%buffer: !util.buffer) -> (i32 {abi.status})

// CHECK:      util.func public @ties(%arg0: tensor<4xf32>, %arg1: i32) -> (i32, %arg0 as tensor<4xi32> {abi.out})
// CHECK-SAME:     attributes {inlining_policy = #util.inline.never, tag} {
// CHECK-NEXT:   %0 = util.call @in_place(%arg0) {hot} : (tensor<4xf32>) -> %arg0
// CHECK-NEXT:   %1:2 = util.call @ties(%0, %arg1) : (tensor<4xf32>, i32) -> (i32, %0 as tensor<4xi32>)
// CHECK-NEXT:   util.call @external(%0, %arg1) <arg_attrs = [{a.b}, {}]> : (tensor<4xf32>, i32) -> ()
// CHECK-NEXT:   util.return %1#0, %1#1 : i32, tensor<4xi32>
util.func public @ties(%x: tensor<4xf32>, %n: i32) -> (i32, %x as tensor<4xi32> {abi.out})
    attributes {tag, inlining_policy = #util.inline.never} {
  %y = util.call @in_place(%x) {hot} : (tensor<4xf32>) -> %x
  %m, %z = util.call @ties(%y, %n) : (tensor<4xf32>, i32) -> (i32, %y as tensor<4xi32>)
  util.call @external(%y, %n) <arg_attrs = [{a.b}, {}]> : (tensor<4xf32>, i32) -> ()
  util.return %m, %z : i32, tensor<4xi32>
}

// Lines that differ only in the names of values may tie other operands.
// CHECK:      @same_lines
// CHECK-NEXT:   util.func private @pick(%arg0: f32, %arg1: f32) -> %arg0
// CHECK:        util.func private @pick(%arg0: f32, %arg1: f32) -> %arg1
module @same_lines {
  util.func private @pick(%a: f32, %b: f32) -> %a
  module {
    util.func private @pick(%a: f32, %b: f32) -> %b
  }
}

// CHECK:      "util.initializer"() ({
// CHECK:        util.call @in_place(%{{.*}}) : (tensor<4xf32>) -> %
// CHECK-NEXT:   util.return
"util.initializer"() ({
  %x = arith.constant dense<1.0> : tensor<4xf32>
  %y = util.call @in_place(%x) : (tensor<4xf32>) -> %x
  util.return
}) : () -> ()
