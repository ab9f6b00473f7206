// RUN: tensoropt %s --split-input-file --allow-unregistered-dialect --canonicalize | FileCheck %s

// CHECK-LABEL: func @unreachable_cycle(
// CHECK-NEXT:    return %arg0 : i32
func.func @unreachable_cycle(%x: i32) -> i32 {
  return %x : i32
^a:
  %y = "test.next"(%y) : (i32) -> i32
  cf.br ^b
^b:
  cf.br ^a
}

// -----

// CHECK-LABEL: func @dead_cycle(
// CHECK-NEXT:    cf.br ^bb1(%arg0 : i32)
// CHECK-NEXT:  ^bb1(%0: i32):
// CHECK-NEXT:    %1 = "test.next"(%0) : (i32) -> i32
// CHECK-NEXT:    cf.br ^bb1(%1 : i32)
func.func @dead_cycle(%x: i32) {
  cf.br ^loop(%x, %x : i32, i32)
^loop(%dead: i32, %live: i32):
  %square = arith.muli %dead, %dead : i32
  %next = "test.next"(%live) : (i32) -> i32
  cf.br ^loop(%square, %next : i32, i32)
}

// -----

// CHECK-LABEL: func @argument_used_in_a_region_stays(
// CHECK-NEXT:    cf.br ^bb1(%arg1 : i32)
// CHECK-NEXT:  ^bb1(%0: i32):
// CHECK-NEXT:    scf.if %arg0 {
// CHECK-NEXT:      "test.use"(%0) : (i32) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    %1 = arith.muli %0, %0 : i32
// CHECK-NEXT:    cf.br ^bb1(%1 : i32)
func.func @argument_used_in_a_region_stays(%c: i1, %x: i32) {
  cf.br ^loop(%x : i32)
^loop(%a: i32):
  scf.if %c {
    "test.use"(%a) : (i32) -> ()
  }
  %square = arith.muli %a, %a : i32
  cf.br ^loop(%square : i32)
}

// -----

// CHECK-LABEL: func @argument_of_unknown_branch_stays(
// CHECK-NEXT:    "test.branch"(%arg0)[^bb1] : (i32) -> ()
// CHECK-NEXT:  ^bb1(%0: i32):
// CHECK-NEXT:    return
func.func @argument_of_unknown_branch_stays(%x: i32) {
  "test.branch"(%x)[^exit] : (i32) -> ()
^exit(%unused: i32):
  return
}

// -----

// CHECK-LABEL: func @equivalent_blocks_stay(
// CHECK-NEXT:    cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT:  ^bb1:
// CHECK-NEXT:    return
// CHECK-NEXT:  ^bb2:
// CHECK-NEXT:    return
func.func @equivalent_blocks_stay(%c: i1) {
  cf.cond_br %c, ^a, ^b
^a:
  return
^b:
  return
}

// -----

// A module's ops may use each other in a cycle.
// CHECK-LABEL: module @dead_cycle_in_graph
// CHECK-NEXT:    %0 = arith.muli %0, %0 : i32
// CHECK-NEXT:    "test.use"(%0) : (i32) -> ()
// CHECK-NEXT:  }
module @dead_cycle_in_graph {
  %a = arith.muli %b, %b : i32
  %b = arith.muli %a, %a : i32
  %live = arith.muli %live, %live : i32
  "test.use"(%live) : (i32) -> ()
}
