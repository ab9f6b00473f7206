// RUN: tensoropt %s --split-input-file --allow-unregistered-dialect --canonicalize | FileCheck %s

// CHECK-LABEL: func @single_block(
// CHECK-NEXT:    %0 = "test.a"() : () -> i32
// CHECK-NEXT:    return %0 : i32
func.func @single_block() -> i32 {
  %r = scf.execute_region -> i32 {
    %a = "test.a"() : () -> i32
    scf.yield %a : i32
  }
  return %r : i32
}

// -----

// CHECK-LABEL: func @no_inline_only_loses_results(
// CHECK-NEXT:    %0 = scf.execute_region -> i32 no_inline {
// CHECK-NEXT:      %1 = "test.a"() : () -> i32
// CHECK-NEXT:      scf.yield %1 : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    return %arg0, %0 : i32, i32
func.func @no_inline_only_loses_results(%x: i32) -> (i32, i32) {
  %r:2 = scf.execute_region -> (i32, i32) no_inline {
    %a = "test.a"() : () -> i32
    scf.yield %x, %a : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}

// -----

// CHECK-LABEL: func @several_blocks(
// CHECK-NEXT:    cf.cond_br %arg0, ^bb1, ^bb2(%arg1 : i32)
// CHECK-NEXT:  ^bb1:
// CHECK-NEXT:    %0 = "test.a"() : () -> i32
// CHECK-NEXT:    cf.br ^bb2(%0 : i32)
// CHECK-NEXT:  ^bb2(%1: i32):
// CHECK-NEXT:    %2 = "test.after"(%1) : (i32) -> i32
// CHECK-NEXT:    return %2 : i32
func.func @several_blocks(%c: i1, %x: i32) -> i32 {
  %r = scf.execute_region -> i32 {
    cf.cond_br %c, ^left, ^right
  ^left:
    %a = "test.a"() : () -> i32
    scf.yield %a : i32
  ^right:
    scf.yield %x : i32
  }
  %s = "test.after"(%r) : (i32) -> i32
  return %s : i32
}

// -----

// CHECK-LABEL: func @several_blocks_in_a_loop_stay(
// CHECK-NEXT:    scf.for %arg3 = %arg1 to %arg2 step %arg2 {
// CHECK-NEXT:      scf.execute_region {
// CHECK-NEXT:        cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT:      ^bb1:
// CHECK-NEXT:        "test.a"() : () -> ()
// CHECK-NEXT:        scf.yield
// CHECK-NEXT:      ^bb2:
// CHECK-NEXT:        scf.yield
// CHECK-NEXT:      }
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @several_blocks_in_a_loop_stay(%c: i1, %lb: index, %n: index) {
  scf.for %i = %lb to %n step %n {
    scf.execute_region {
      cf.cond_br %c, ^left, ^right
    ^left:
      "test.a"() : () -> ()
      scf.yield
    ^right:
      scf.yield
    }
  }
  return
}

// -----

// CHECK-LABEL: func @region_that_never_yields(
// CHECK-NEXT:    scf.if %arg0 {
// CHECK-NEXT:      "test.abort"() : () -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @region_that_never_yields(%c: i1) {
  scf.if %c {
    scf.execute_region {
      "test.abort"() : () -> ()
      ub.unreachable
    }
  }
  return
}

// -----

// CHECK-LABEL: func @region_with_unknown_exit_stays(
// CHECK-NEXT:    scf.if %arg0 {
// CHECK-NEXT:      scf.execute_region {
// CHECK-NEXT:        "test.throw"() : () -> ()
// CHECK-NEXT:      }
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @region_with_unknown_exit_stays(%c: i1) {
  scf.if %c {
    scf.execute_region {
      "test.throw"() : () -> ()
    }
  }
  return
}

// -----

// CHECK-LABEL: func @constant_switch(
// CHECK-NEXT:    "test.two"() : () -> ()
// CHECK-NEXT:    "test.default"() : () -> ()
// CHECK-NEXT:    return
func.func @constant_switch() {
  %c2 = arith.constant 2 : index
  scf.index_switch %c2
  case 1 {
    "test.one"() : () -> ()
    scf.yield
  }
  case 2 {
    "test.two"() : () -> ()
    scf.yield
  }
  default {
  }
  scf.index_switch %c2
  case 1 {
    scf.yield
  }
  default {
    "test.default"() : () -> ()
  }
  return
}

// -----

// CHECK-LABEL: func @unknown_switch_only_loses_results(
// CHECK-NEXT:    %0 = scf.index_switch %arg0 -> i32
// CHECK-NEXT:    case 1 {
// CHECK-NEXT:      scf.yield %arg1 : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    default {
// CHECK-NEXT:      scf.yield %arg2 : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    return %arg1, %0 : i32, i32
func.func @unknown_switch_only_loses_results(%n: index, %x: i32, %y: i32) -> (i32, i32) {
  %r:3 = scf.index_switch %n -> i32, i32, i32
  case 1 {
    scf.yield %x, %x, %y : i32, i32, i32
  }
  default {
    scf.yield %x, %y, %x : i32, i32, i32
  }
  return %r#0, %r#1 : i32, i32
}

// -----

// The generic form lets a case have arguments, to which nothing gives a value.
// CHECK-LABEL: @case_with_arguments_stays(
//       CHECK:   scf.index_switch
//       CHECK:   "test.use"
func.func @case_with_arguments_stays() {
  %c0 = arith.constant 0 : index
  "scf.index_switch"(%c0) <{cases = array<i64>}> ({
  ^bb0(%x: i32):
    "test.use"(%x) : (i32) -> ()
    scf.yield
  }) : (index) -> ()
  return
}
