// RUN: tensoropt %s --split-input-file --allow-unregistered-dialect --canonicalize | FileCheck %s

// CHECK-LABEL: func @condition_is_true_in_body(
// CHECK-NEXT:    %true = arith.constant true
// CHECK-NEXT:    %0 = scf.while : () -> i1 {
// CHECK-NEXT:      %1:2 = "test.next"() : () -> (i1, i1)
// CHECK-NEXT:      scf.condition(%1#0) %1#1 : i1
// CHECK-NEXT:    } do {
// CHECK-NEXT:    ^bb0(%arg0: i1):
// CHECK-NEXT:      "test.use"(%true, %arg0) : (i1, i1) -> ()
// CHECK-NEXT:      scf.yield
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @condition_is_true_in_body() {
  %r:2 = scf.while : () -> (i1, i1) {
    %go, %other = "test.next"() : () -> (i1, i1)
    scf.condition(%go) %go, %other : i1, i1
  } do {
  ^bb0(%a: i1, %b: i1):
    "test.use"(%a, %b) : (i1, i1) -> ()
    scf.yield
  }
  return
}

// -----

// CHECK-LABEL: func @repeated_comparison(
// CHECK-NEXT:    %false = arith.constant false
// CHECK-NEXT:    %true = arith.constant true
// CHECK-NEXT:    %0 = scf.while : () -> i32 {
// CHECK-NEXT:      %1 = "test.next"() : () -> i32
// CHECK-NEXT:      %2 = arith.cmpi slt, %1, %arg0 : i32
// CHECK-NEXT:      scf.condition(%2) %1 : i32
// CHECK-NEXT:    } do {
// CHECK-NEXT:    ^bb0(%arg1: i32):
// CHECK-NEXT:      %1 = arith.cmpi ult, %arg1, %arg0 : i32
// CHECK-NEXT:      "test.use"(%true, %false, %1) : (i1, i1, i1) -> ()
// CHECK-NEXT:      scf.yield
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @repeated_comparison(%n: i32) {
  %r = scf.while : () -> i32 {
    %x = "test.next"() : () -> i32
    %go = arith.cmpi slt, %x, %n : i32
    scf.condition(%go) %x : i32
  } do {
  ^bb0(%a: i32):
    %same = arith.cmpi slt, %a, %n : i32
    %opposite = arith.cmpi sge, %a, %n : i32
    %unrelated = arith.cmpi ult, %a, %n : i32
    "test.use"(%same, %opposite, %unrelated) : (i1, i1, i1) -> ()
    scf.yield
  }
  return
}

// -----

// CHECK-LABEL: func @permuted_arguments(
// CHECK-NEXT:    %0:2 = scf.while (%arg2 = %arg0, %arg3 = %arg1) : (i32, f32) -> (i32, f32) {
// CHECK-NEXT:      %1 = "test.go"() : () -> i1
// CHECK-NEXT:      scf.condition(%1) %arg2, %arg3 : i32, f32
// CHECK-NEXT:    } do {
// CHECK-NEXT:    ^bb0(%arg2: i32, %arg3: f32):
// CHECK-NEXT:      %1:2 = "test.next"(%arg3, %arg2) : (f32, i32) -> (i32, f32)
// CHECK-NEXT:      scf.yield %1#0, %1#1 : i32, f32
// CHECK-NEXT:    }
// CHECK-NEXT:    return %0#1, %0#0 : f32, i32
func.func @permuted_arguments(%x: i32, %y: f32) -> (f32, i32) {
  %r:2 = scf.while (%p = %x, %q = %y) : (i32, f32) -> (f32, i32) {
    %go = "test.go"() : () -> i1
    scf.condition(%go) %q, %p : f32, i32
  } do {
  ^bb0(%a: f32, %b: i32):
    %next:2 = "test.next"(%a, %b) : (f32, i32) -> (i32, f32)
    scf.yield %next#0, %next#1 : i32, f32
  }
  return %r#0, %r#1 : f32, i32
}

// -----

// CHECK-LABEL: func @invariant_and_duplicate_values(
// CHECK-NEXT:    %0 = scf.while (%arg2 = %arg1) : (i32) -> i32 {
// CHECK-NEXT:      %1 = "test.go"(%arg0, %arg2) : (i32, i32) -> i1
// CHECK-NEXT:      scf.condition(%1) %arg2 : i32
// CHECK-NEXT:    } do {
// CHECK-NEXT:    ^bb0(%arg2: i32):
// CHECK-NEXT:      %1 = "test.next"(%arg2, %arg2) : (i32, i32) -> i32
// CHECK-NEXT:      scf.yield %1 : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    return %arg0, %0, %0 : i32, i32, i32
func.func @invariant_and_duplicate_values(%x: i32, %y: i32) -> (i32, i32, i32) {
  %r:3 = scf.while (%p = %x, %q = %y) : (i32, i32) -> (i32, i32, i32) {
    %go = "test.go"(%p, %q) : (i32, i32) -> i1
    scf.condition(%go) %p, %q, %q : i32, i32, i32
  } do {
  ^bb0(%a: i32, %b: i32, %c: i32):
    %next = "test.next"(%b, %c) : (i32, i32) -> i32
    scf.yield %a, %next : i32, i32
  }
  return %r#0, %r#1, %r#2 : i32, i32, i32
}

// -----

// CHECK-LABEL: func @guarded_work_sinks(
// CHECK-NEXT:    %0 = scf.while : () -> i32 {
// CHECK-NEXT:      %1:2 = "test.next"() : () -> (i1, i32)
// CHECK-NEXT:      scf.condition(%1#0) %1#1 : i32
// CHECK-NEXT:    } do {
// CHECK-NEXT:    ^bb0(%arg1: i32):
// CHECK-NEXT:      %1 = "test.a"(%arg1) : (i32) -> i32
// CHECK-NEXT:      "test.use"(%1) : (i32) -> ()
// CHECK-NEXT:      scf.yield
// CHECK-NEXT:    }
// CHECK-NEXT:    return %arg0 : i32
func.func @guarded_work_sinks(%y: i32) -> i32 {
  %r = scf.while : () -> i32 {
    %go, %x = "test.next"() : () -> (i1, i32)
    %v = scf.if %go -> i32 {
      %a = "test.a"(%x) : (i32) -> i32
      scf.yield %a : i32
    } else {
      scf.yield %y : i32
    }
    scf.condition(%go) %v : i32
  } do {
  ^bb0(%b: i32):
    "test.use"(%b) : (i32) -> ()
    scf.yield
  }
  return %r : i32
}

// -----

// CHECK-LABEL: func @guarded_result_passed_twice(
// CHECK-NEXT:    scf.while : () -> () {
// CHECK-NEXT:      %0 = "test.go"() : () -> i1
// CHECK-NEXT:      scf.condition(%0)
// CHECK-NEXT:    } do {
// CHECK-NEXT:      %0 = "test.a"() : () -> i32
// CHECK-NEXT:      "test.use"(%0, %0) : (i32, i32) -> ()
// CHECK-NEXT:      scf.yield
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @guarded_result_passed_twice(%y: i32) {
  %r:2 = scf.while : () -> (i32, i32) {
    %go = "test.go"() : () -> i1
    %v = scf.if %go -> i32 {
      %a = "test.a"() : () -> i32
      scf.yield %a : i32
    } else {
      scf.yield %y : i32
    }
    scf.condition(%go) %v, %v : i32, i32
  } do {
  ^bb0(%b: i32, %c: i32):
    "test.use"(%b, %c) : (i32, i32) -> ()
    scf.yield
  }
  return
}

// -----

// CHECK-LABEL: func @guarded_result_from_first_region(
// CHECK-NEXT:    %0 = scf.while : () -> i32 {
// CHECK-NEXT:      %1:2 = "test.next"() : () -> (i1, i32)
// CHECK-NEXT:      scf.condition(%1#0) %1#1 : i32
// CHECK-NEXT:    } do {
// CHECK-NEXT:    ^bb0(%arg1: i32):
// CHECK-NEXT:      "test.use"(%arg1) : (i32) -> ()
// CHECK-NEXT:      scf.yield
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @guarded_result_from_first_region(%y: i32) {
  %r = scf.while : () -> i32 {
    %go, %x = "test.next"() : () -> (i1, i32)
    %v = scf.if %go -> i32 {
      scf.yield %x : i32
    } else {
      scf.yield %y : i32
    }
    scf.condition(%go) %v : i32
  } do {
  ^bb0(%b: i32):
    "test.use"(%b) : (i32) -> ()
    scf.yield
  }
  return
}

// -----

// CHECK-LABEL: func @work_on_exit_stays(
// CHECK-NEXT:    scf.while : () -> () {
// CHECK-NEXT:      %0 = "test.go"() : () -> i1
// CHECK-NEXT:      scf.if %0 {
// CHECK-NEXT:        "test.a"() : () -> ()
// CHECK-NEXT:      } else {
// CHECK-NEXT:        "test.b"() : () -> ()
// CHECK-NEXT:      }
// CHECK-NEXT:      scf.condition(%0)
// CHECK-NEXT:    } do {
// CHECK-NEXT:      scf.yield
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @work_on_exit_stays() {
  scf.while : () -> () {
    %go = "test.go"() : () -> i1
    scf.if %go {
      "test.a"() : () -> ()
    } else {
      "test.b"() : () -> ()
    }
    scf.condition(%go)
  } do {
    scf.yield
  }
  return
}
