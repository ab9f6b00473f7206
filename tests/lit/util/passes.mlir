// RUN: tensoropt %s --pass-pipeline='builtin.module(util.func(canonicalize,cse),symbol-dce)' --check-rewrites \
// RUN:   | FileCheck %s
// RUN: tensoropt-run %s --entry=main --input='5 : i32' | FileCheck %s --check-prefix=VALUE

// CHECK-NOT:   @unused
// CHECK-LABEL: util.func private @double
util.func private @unused()
util.func private @double(%x: i32) -> %x {
  %y = arith.addi %x, %x : i32
  util.return %y : i32
}

// CHECK-LABEL: util.func public @main
// CHECK-NEXT:    %0 = util.call @double(%arg0) : (i32) -> %arg0
// CHECK-NEXT:    util.return %0
// VALUE:       10
util.func public @main(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %same = arith.addi %x, %zero : i32
  %y = util.call @double(%same) : (i32) -> %same
  util.return %y : i32
}

// Once both operands are one value, only the generic form can say that the second is the tied one.
// CHECK-LABEL: util.func public @same_operands
// CHECK-NEXT:    "util.call"(%arg0, %arg0) <{callee = @second, tied_operands = [1 : index]}>
util.func public @same_operands(%x: i32) -> i32 {
  %same = arith.ori %x, %x : i32
  %y = util.call @second(%x, %same) : (i32, i32) -> %same
  util.return %y : i32
}
util.func private @second(%x: i32, %y: i32) -> %y {
  util.return %y : i32
}

// The pipeline does not reach it.
// CHECK-LABEL: func.func @other
// CHECK-NEXT:    arith.constant
func.func @other() {
  %dead = arith.constant 0 : i32
  return
}
