// RUN: tensoropt %s --split-input-file --allow-unregistered-dialect --canonicalize=region-simplify=aggressive \
// RUN:   | FileCheck %s

// CHECK-LABEL: func @differing_operands_become_one_argument(
// CHECK-NEXT:    cf.switch %arg0 : i32, [
// CHECK-NEXT:      default: ^bb1(%arg1 : i32),
// CHECK-NEXT:      1: ^bb1(%arg2 : i32),
// CHECK-NEXT:      2: ^bb1(%arg0 : i32)
// CHECK-NEXT:    ]
// CHECK-NEXT:  ^bb1(%0: i32):
// CHECK-NEXT:    %1 = "test.f"(%0, %arg0, %0) : (i32, i32, i32) -> i32
// CHECK-NEXT:    return %1 : i32
func.func @differing_operands_become_one_argument(%flag: i32, %x: i32, %y: i32) -> i32 {
  cf.switch %flag : i32, [default: ^a, 1: ^b, 2: ^c]
^a:
  %p = "test.f"(%x, %flag, %x) : (i32, i32, i32) -> i32
  return %p : i32
^b:
  %q = "test.f"(%y, %flag, %y) : (i32, i32, i32) -> i32
  return %q : i32
^c:
  %r = "test.f"(%flag, %flag, %flag) : (i32, i32, i32) -> i32
  return %r : i32
}

// -----

// CHECK-LABEL: func @merging_moves_up(
// CHECK-NEXT:    "test.branch"()[^bb1, ^bb1] : () -> ()
// CHECK-NEXT:  ^bb1:
// CHECK-NEXT:    "test.first"(%arg0)[^bb2] : (i32) -> ()
// CHECK-NEXT:  ^bb2:
// CHECK-NEXT:    return
func.func @merging_moves_up(%x: i32) {
  "test.branch"()[^a, ^b] : () -> ()
^a:
  "test.first"(%x)[^c] : (i32) -> ()
^b:
  "test.first"(%x)[^d] : (i32) -> ()
^c:
  return
^d:
  return
}

// -----

// CHECK-LABEL: func @unknown_branch_cannot_pass_more(
// CHECK-NEXT:    "test.branch"()[^bb1, ^bb2] : () -> ()
// CHECK-NEXT:  ^bb1:
// CHECK-NEXT:    return %arg0 : i32
// CHECK-NEXT:  ^bb2:
// CHECK-NEXT:    return %arg1 : i32
func.func @unknown_branch_cannot_pass_more(%x: i32, %y: i32) -> i32 {
  "test.branch"()[^a, ^b] : () -> ()
^a:
  return %x : i32
^b:
  return %y : i32
}

// -----

// CHECK-LABEL: func @inner_and_outer_operands_differ(
// CHECK-NEXT:    cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT:  ^bb1:
// CHECK-NEXT:    %0 = "test.f"() : () -> i32
// CHECK-NEXT:    return %0 : i32
// CHECK-NEXT:  ^bb2:
// CHECK-NEXT:    %1 = "test.f"() : () -> i32
// CHECK-NEXT:    return %arg1 : i32
func.func @inner_and_outer_operands_differ(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^a, ^b
^a:
  %p = "test.f"() : () -> i32
  return %p : i32
^b:
  %q = "test.f"() : () -> i32
  return %x : i32
}

// -----

// CHECK-LABEL: func @blocks_with_regions_stay(
// CHECK-NEXT:    cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT:  ^bb1:
// CHECK-NEXT:    "test.region"() ({
// CHECK-NEXT:      "test.one"() : () -> ()
// CHECK-NEXT:    }) : () -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  ^bb2:
// CHECK-NEXT:    "test.region"() ({
// CHECK-NEXT:      "test.two"() : () -> ()
// CHECK-NEXT:    }) : () -> ()
// CHECK-NEXT:    return
func.func @blocks_with_regions_stay(%c: i1) {
  cf.cond_br %c, ^a, ^b
^a:
  "test.region"() ({ "test.one"() : () -> () }) : () -> ()
  return
^b:
  "test.region"() ({ "test.two"() : () -> () }) : () -> ()
  return
}

// -----

// CHECK-LABEL: func @uniform_argument(
// CHECK-NEXT:    cf.br ^bb1(%arg0 : i32)
// CHECK-NEXT:  ^bb1(%0: i32):
// CHECK-NEXT:    %1 = "test.next"(%arg0, %0) : (i32, i32) -> i32
// CHECK-NEXT:    cf.br ^bb1(%1 : i32)
func.func @uniform_argument(%x: i32) {
  cf.br ^loop(%x, %x : i32, i32)
^loop(%uniform: i32, %varying: i32):
  %next = "test.next"(%uniform, %varying) : (i32, i32) -> i32
  cf.br ^loop(%x, %next : i32, i32)
}
