// RUN: tensoropt %s --split-input-file --allow-unregistered-dialect --canonicalize | FileCheck %s

// CHECK-LABEL: func @assertions(
// CHECK-NEXT:    %false = arith.constant false
// CHECK-NEXT:    cf.assert %false, "fails"
// CHECK-NEXT:    return
func.func @assertions() {
  %true = arith.constant true
  %false = arith.constant false
  cf.assert %true, "holds"
  cf.assert %false, "fails"
  return
}

// -----

// CHECK-LABEL: func @chain_of_blocks(
// CHECK-NEXT:    %0 = "test.next"(%arg0) : (i32) -> i32
// CHECK-NEXT:    return %0 : i32
func.func @chain_of_blocks(%x: i32) -> i32 {
  cf.br ^next(%x : i32)
^next(%a: i32):
  %b = "test.next"(%a) : (i32) -> i32
  cf.br ^last(%b : i32)
^last(%c: i32):
  return %c : i32
}

// -----

// CHECK-LABEL: func @empty_blocks_are_skipped(
// CHECK-NEXT:    "test.branch"()[^bb1, ^bb2] : () -> ()
// CHECK-NEXT:  ^bb1:
// CHECK-NEXT:    cf.br ^bb3(%arg1, %arg1 : i32, i32)
// CHECK-NEXT:  ^bb2:
// CHECK-NEXT:    cf.cond_br %arg0 weights([1, 9]), ^bb3(%arg1, %arg2 : i32, i32), ^bb3(%arg1, %arg1 : i32, i32)
// CHECK-NEXT:  ^bb3(%0: i32, %1: i32):
// CHECK-NEXT:    "test.loop"(%0, %1)[^bb2, ^bb4] : (i32, i32) -> ()
// CHECK-NEXT:  ^bb4:
// CHECK-NEXT:    cf.br ^bb3(%arg2, %arg2 : i32, i32)
func.func @empty_blocks_are_skipped(%c: i1, %x: i32, %y: i32) {
  "test.branch"()[^start, ^other] : () -> ()
^start:
  cf.br ^empty(%x : i32)
^other:
  cf.cond_br %c weights([1, 9]), ^empty(%y : i32), ^start
^empty(%a: i32):
  cf.br ^exit(%x, %a : i32, i32)
^exit(%b: i32, %d: i32):
  "test.loop"(%b, %d)[^other, ^again] : (i32, i32) -> ()
^again:
  cf.br ^exit(%y, %y : i32, i32)
}

// -----

// CHECK-LABEL: func @empty_cycle_stays(
// CHECK-NEXT:    cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT:  ^bb1:
// CHECK-NEXT:    cf.br ^bb2
// CHECK-NEXT:  ^bb2:
// CHECK-NEXT:    cf.br ^bb1
func.func @empty_cycle_stays(%c: i1) {
  cf.cond_br %c, ^a, ^b
^a:
  cf.br ^b
^b:
  cf.br ^a
}

// -----

// CHECK-LABEL: func @constant_condition(
// CHECK-NEXT:    return %arg1 : i32
func.func @constant_condition(%x: i32, %y: i32) -> i32 {
  %false = arith.constant false
  cf.cond_br %false, ^a, ^b
^a:
  return %x : i32
^b:
  return %y : i32
}

// -----

// CHECK-LABEL: func @one_successor(
// CHECK-NEXT:    %0 = arith.select %arg0, %arg1, %arg2 : i32
// CHECK-NEXT:    return %arg1, %0 : i32, i32
func.func @one_successor(%c: i1, %x: i32, %y: i32) -> (i32, i32) {
  cf.cond_br %c, ^exit(%x, %x : i32, i32), ^exit(%x, %y : i32, i32)
^exit(%a: i32, %b: i32):
  return %a, %b : i32, i32
}

// -----

// CHECK-LABEL: func @one_shared_successor_stays(
// CHECK-NEXT:    cf.cond_br %arg0, ^bb1(%arg1 : i32), ^bb1(%arg2 : i32)
// CHECK-NEXT:  ^bb1(%0: i32):
// CHECK-NEXT:    %1 = "test.next"(%0) : (i32) -> i32
// CHECK-NEXT:    cf.br ^bb1(%1 : i32)
func.func @one_shared_successor_stays(%c: i1, %x: i32, %y: i32) {
  cf.cond_br %c, ^loop(%x : i32), ^loop(%y : i32)
^loop(%a: i32):
  %b = "test.next"(%a) : (i32) -> i32
  cf.br ^loop(%b : i32)
}

// -----

// The second branch comes first in the text, so that it is seen before its condition is propagated.
// CHECK-LABEL: func @decided_condition(
// CHECK-NEXT:    "test.branch"()[^bb2] : () -> ()
// CHECK-NEXT:  ^bb1:
// CHECK-NEXT:    "test.taken"() : () -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  ^bb2:
// CHECK-NEXT:    cf.cond_br %arg0, ^bb1, ^bb3
// CHECK-NEXT:  ^bb3:
// CHECK-NEXT:    return
func.func @decided_condition(%c: i1) {
  "test.branch"()[^first] : () -> ()
^second:
  cf.cond_br %c, ^taken, ^never
^first:
  cf.cond_br %c, ^second, ^exit
^taken:
  "test.taken"() : () -> ()
  return
^never:
  "test.never"() : () -> ()
  return
^exit:
  return
}

// -----

// CHECK-LABEL: func @condition_is_known_after_one_edge(
// CHECK-NEXT:    %true = arith.constant true
// CHECK-NEXT:    cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT:  ^bb1:
// CHECK-NEXT:    "test.a"(%true) : (i1) -> ()
// CHECK-NEXT:    cf.br ^bb2
// CHECK-NEXT:  ^bb2:
// CHECK-NEXT:    "test.b"(%arg0) : (i1) -> ()
// CHECK-NEXT:    return
func.func @condition_is_known_after_one_edge(%c: i1) {
  cf.cond_br %c, ^only, ^join
^only:
  "test.a"(%c) : (i1) -> ()
  cf.br ^join
^join:
  "test.b"(%c) : (i1) -> ()
  return
}

// -----

// CHECK-LABEL: func @unreachable_successor(
// CHECK-NEXT:    return
func.func @unreachable_successor(%c: i1) {
  cf.cond_br %c, ^never, ^exit
^never:
  ub.unreachable
^exit:
  return
}

// -----

// CHECK-LABEL: func @work_before_unreachable_stays(
// CHECK-NEXT:    cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT:  ^bb1:
// CHECK-NEXT:    "test.abort"() : () -> ()
// CHECK-NEXT:    ub.unreachable
// CHECK-NEXT:  ^bb2:
// CHECK-NEXT:    return
func.func @work_before_unreachable_stays(%c: i1) {
  cf.cond_br %c, ^abort, ^exit
^abort:
  "test.abort"() : () -> ()
  ub.unreachable
^exit:
  return
}
