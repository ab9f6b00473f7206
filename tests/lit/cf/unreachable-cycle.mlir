// These options keep the blocks that the first sweep makes unreachable.
// RUN: tensoropt %s --allow-unregistered-dialect --canonicalize="region-simplify=disabled max-iterations=1" | FileCheck %s

// Merging ^head into ^latch would make the sum its own operand.
// CHECK-LABEL: @loop_that_becomes_unreachable(
//       CHECK: ^[[HEAD:bb[0-9]+]](%[[X:.*]]: i32):
//       CHECK:   %[[NEXT:.*]] = arith.addi %[[X]], %arg0
//       CHECK:   cf.br ^[[HEAD]](%[[NEXT]] : i32)
func.func @loop_that_becomes_unreachable(%init: i32, %again: i1) {
  %false = arith.constant false
  cf.cond_br %false, ^head(%init : i32), ^exit
^head(%x: i32):
  %next = arith.addi %x, %init : i32
  "test.use"(%next) : (i32) -> ()
  cf.cond_br %again, ^latch, ^exit
^latch:
  "test.work"() : () -> ()
  cf.br ^head(%next : i32)
^exit:
  return
}
