// RUN: tensoropt %s --split-input-file --allow-unregistered-dialect --canonicalize | FileCheck %s

// CHECK-LABEL: func @negated_condition(
// CHECK-NEXT:    scf.if %arg0 {
// CHECK-NEXT:      "test.b"() : () -> ()
// CHECK-NEXT:    } else {
// CHECK-NEXT:      "test.a"() : () -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @negated_condition(%c: i1) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %not {
    "test.a"() : () -> ()
  } else {
    "test.b"() : () -> ()
  }
  return
}

// -----

// CHECK-LABEL: func @negated_condition_without_else_stays(
// CHECK-NEXT:    %true = arith.constant true
// CHECK-NEXT:    %0 = arith.xori %arg0, %true : i1
// CHECK-NEXT:    scf.if %0 {
// CHECK-NEXT:      "test.a"() : () -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @negated_condition_without_else_stays(%c: i1) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %not {
    "test.a"() : () -> ()
  }
  return
}

// -----

// CHECK-LABEL: func @adjacent(
// CHECK-NEXT:    %0 = scf.if %arg0 -> (i32) {
// CHECK-NEXT:      %1 = "test.a"() : () -> i32
// CHECK-NEXT:      %2 = "test.b"(%1) : (i32) -> i32
// CHECK-NEXT:      scf.yield %2 : i32
// CHECK-NEXT:    } else {
// CHECK-NEXT:      %1 = "test.d"(%arg1) : (i32) -> i32
// CHECK-NEXT:      scf.yield %1 : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    return %0 : i32
func.func @adjacent(%c: i1, %x: i32) -> i32 {
  %r = scf.if %c -> i32 {
    %a = "test.a"() : () -> i32
    scf.yield %a : i32
  } else {
    scf.yield %x : i32
  }
  %s = scf.if %c -> i32 {
    %b = "test.b"(%r) : (i32) -> i32
    scf.yield %b : i32
  } else {
    %d = "test.d"(%r) : (i32) -> i32
    scf.yield %d : i32
  }
  return %s : i32
}

// -----

// CHECK-LABEL: func @adjacent_and_opposite(
// CHECK-NEXT:    scf.if %arg0 {
// CHECK-NEXT:      "test.a"() : () -> ()
// CHECK-NEXT:    } else {
// CHECK-NEXT:      "test.b"() : () -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @adjacent_and_opposite(%c: i1) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %c {
    "test.a"() : () -> ()
  }
  scf.if %not {
    "test.b"() : () -> ()
  }
  return
}

// -----

// CHECK-LABEL: func @adjacent_and_unrelated_stay(
// CHECK-NEXT:    scf.if %arg0 {
// CHECK-NEXT:      "test.a"() : () -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    scf.if %arg1 {
// CHECK-NEXT:      "test.b"() : () -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @adjacent_and_unrelated_stay(%c: i1, %d: i1) {
  scf.if %c {
    "test.a"() : () -> ()
  }
  scf.if %d {
    "test.b"() : () -> ()
  }
  return
}

// -----

// CHECK-LABEL: func @nested(
// CHECK-NEXT:    %0 = arith.andi %arg0, %arg1 : i1
// CHECK-NEXT:    %1 = arith.select %arg0, %arg2, %arg3 : i32
// CHECK-NEXT:    %2 = scf.if %0 -> (i32) {
// CHECK-NEXT:      %3 = "test.a"() : () -> i32
// CHECK-NEXT:      scf.yield %3 : i32
// CHECK-NEXT:    } else {
// CHECK-NEXT:      scf.yield %arg2 : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    return %2, %1 : i32, i32
func.func @nested(%c: i1, %d: i1, %x: i32, %y: i32) -> (i32, i32) {
  %r:2 = scf.if %c -> (i32, i32) {
    %s = scf.if %d -> i32 {
      %a = "test.a"() : () -> i32
      scf.yield %a : i32
    } else {
      scf.yield %x : i32
    }
    scf.yield %s, %x : i32, i32
  } else {
    scf.yield %x, %y : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}

// -----

// CHECK-LABEL: func @nested_with_other_fallback_stays(
// CHECK-NEXT:    %0 = scf.if %arg0 -> (i32) {
// CHECK-NEXT:      %1 = scf.if %arg1 -> (i32) {
// CHECK-NEXT:        %2 = "test.a"() : () -> i32
// CHECK-NEXT:        scf.yield %2 : i32
// CHECK-NEXT:      } else {
// CHECK-NEXT:        scf.yield %arg2 : i32
// CHECK-NEXT:      }
// CHECK-NEXT:      scf.yield %1 : i32
// CHECK-NEXT:    } else {
// CHECK-NEXT:      scf.yield %arg3 : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    return %0 : i32
func.func @nested_with_other_fallback_stays(%c: i1, %d: i1, %x: i32, %y: i32) -> i32 {
  %r = scf.if %c -> i32 {
    %s = scf.if %d -> i32 {
      %a = "test.a"() : () -> i32
      scf.yield %a : i32
    } else {
      scf.yield %x : i32
    }
    scf.yield %s : i32
  } else {
    scf.yield %y : i32
  }
  return %r : i32
}

// -----

// CHECK-LABEL: func @condition_is_known_inside(
// CHECK-NEXT:    %false = arith.constant false
// CHECK-NEXT:    %true = arith.constant true
// CHECK-NEXT:    scf.if %arg0 {
// CHECK-NEXT:      "test.a"(%true) : (i1) -> ()
// CHECK-NEXT:    } else {
// CHECK-NEXT:      "test.b"(%false) : (i1) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    "test.after"(%arg0) : (i1) -> ()
// CHECK-NEXT:    return
func.func @condition_is_known_inside(%c: i1) {
  scf.if %c {
    "test.a"(%c) : (i1) -> ()
  } else {
    "test.b"(%c) : (i1) -> ()
  }
  "test.after"(%c) : (i1) -> ()
  return
}

// -----

// CHECK-LABEL: func @outer_values_become_selects(
// CHECK-NEXT:    %0 = arith.select %arg0, %arg1, %arg2 : i32
// CHECK-NEXT:    %1 = scf.if %arg0 -> (i32) {
// CHECK-NEXT:      %2 = "test.a"() : () -> i32
// CHECK-NEXT:      scf.yield %2 : i32
// CHECK-NEXT:    } else {
// CHECK-NEXT:      scf.yield %arg1 : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    return %0, %1, %arg2 : i32, i32, i32
func.func @outer_values_become_selects(%c: i1, %x: i32, %y: i32) -> (i32, i32, i32) {
  %r:3 = scf.if %c -> (i32, i32, i32) {
    %a = "test.a"() : () -> i32
    scf.yield %x, %a, %y : i32, i32, i32
  } else {
    scf.yield %y, %x, %y : i32, i32, i32
  }
  return %r#0, %r#1, %r#2 : i32, i32, i32
}

// -----

// CHECK-LABEL: func @empty_else(
// CHECK-NEXT:    scf.if %arg0 {
// CHECK-NEXT:      "test.a"() : () -> ()
// CHECK-NEXT:    } {tag}
// CHECK-NEXT:    return
func.func @empty_else(%c: i1) {
  scf.if %c {
    "test.a"() : () -> ()
  } else {
  } {tag}
  return
}

// -----

// CHECK-LABEL: func @constant_condition(
// CHECK-NEXT:    %0 = "test.b"() : () -> i32
// CHECK-NEXT:    return %0 : i32
func.func @constant_condition() -> i32 {
  %false = arith.constant false
  scf.if %false {
    "test.never"() : () -> ()
  }
  %r = scf.if %false -> i32 {
    %a = "test.a"() : () -> i32
    scf.yield %a : i32
  } else {
    %b = "test.b"() : () -> i32
    scf.yield %b : i32
  }
  return %r : i32
}

// -----

// The constants arise inside the regions, by folding.
// CHECK-LABEL: func @yields_its_condition(
// CHECK-NEXT:    %false = arith.constant false
// CHECK-NEXT:    %true = arith.constant true
// CHECK-NEXT:    %0 = arith.xori %arg0, %true : i1
// CHECK-NEXT:    %1 = scf.if %arg0 -> (i1) {
// CHECK-NEXT:      %2 = "test.a"() : () -> i1
// CHECK-NEXT:      scf.yield %2 : i1
// CHECK-NEXT:    } else {
// CHECK-NEXT:      scf.yield %false : i1
// CHECK-NEXT:    }
// CHECK-NEXT:    return %arg0, %0, %1 : i1, i1, i1
func.func @yields_its_condition(%c: i1, %x: i32) -> (i1, i1, i1) {
  %r:3 = scf.if %c -> (i1, i1, i1) {
    %yes = arith.cmpi eq, %x, %x : i32
    %no = arith.cmpi ne, %x, %x : i32
    %a = "test.a"() : () -> i1
    scf.yield %yes, %no, %a : i1, i1, i1
  } else {
    %yes = arith.cmpi eq, %x, %x : i32
    %no = arith.cmpi ne, %x, %x : i32
    scf.yield %no, %yes, %no : i1, i1, i1
  }
  return %r#0, %r#1, %r#2 : i1, i1, i1
}

// -----

// CHECK-LABEL: @nested_with_working_else_stays(
//       CHECK:   scf.if %arg0
//       CHECK:   scf.if %arg1
//       CHECK:   } else {
//       CHECK:   "test.b"
func.func @nested_with_working_else_stays(%c: i1, %d: i1) {
  scf.if %c {
    scf.if %d {
      "test.a"() : () -> ()
    } else {
      "test.b"() : () -> ()
    }
  }
  return
}
