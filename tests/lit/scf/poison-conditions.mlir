// RUN: tensoropt %s --canonicalize | FileCheck %s

// To branch on poison is undefined, so a test that may be poison stays behind its guard.

func.func private @work()

// CHECK-LABEL: func @wrapping_product(
// CHECK:         arith.andi
// CHECK:         return
func.func @wrapping_product(%outer: i1, %x: i32) {
  %value = arith.muli %x, %x : i32
  %inner = arith.cmpi slt, %value, %x : i32
  scf.if %outer {
    scf.if %inner {
      func.call @work() : () -> ()
    }
  }
  return
}

// CHECK-LABEL: func @product_that_must_not_wrap(
// CHECK-NOT:     arith.andi
// CHECK:         return
func.func @product_that_must_not_wrap(%outer: i1, %x: i32) {
  %value = arith.muli %x, %x overflow<nsw> : i32
  %inner = arith.cmpi slt, %value, %x : i32
  scf.if %outer {
    scf.if %inner {
      func.call @work() : () -> ()
    }
  }
  return
}

// CHECK-LABEL: func @shift_by_a_constant(
// CHECK:         arith.andi
// CHECK:         return
func.func @shift_by_a_constant(%outer: i1, %x: i32) {
  %c3 = arith.constant 3 : i32
  %value = arith.shrui %x, %c3 : i32
  %inner = arith.cmpi slt, %value, %x : i32
  scf.if %outer {
    scf.if %inner {
      func.call @work() : () -> ()
    }
  }
  return
}

// CHECK-LABEL: func @shift_by_any_amount(
// CHECK-NOT:     arith.andi
// CHECK:         return
func.func @shift_by_any_amount(%outer: i1, %x: i32) {
  %value = arith.shrui %x, %x : i32
  %inner = arith.cmpi slt, %value, %x : i32
  scf.if %outer {
    scf.if %inner {
      func.call @work() : () -> ()
    }
  }
  return
}

// CHECK-LABEL: func @converted_float(
// CHECK-NOT:     arith.andi
// CHECK:         return
func.func @converted_float(%outer: i1, %x: i32, %f: f32) {
  %value = arith.fptosi %f : f32 to i32
  %inner = arith.cmpi slt, %value, %x : i32
  scf.if %outer {
    scf.if %inner {
      func.call @work() : () -> ()
    }
  }
  return
}

// CHECK-LABEL: func @undefined_element(
// CHECK-NOT:     arith.andi
// CHECK:         return
func.func @undefined_element(%outer: i1, %x: i32) {
  %empty = tensor.empty() : tensor<i1>
  %inner = tensor.extract %empty[] : tensor<i1>
  scf.if %outer {
    scf.if %inner {
      func.call @work() : () -> ()
    }
  }
  return
}

// CHECK-LABEL: func @argument_of_a_callee(
// CHECK-NOT:     arith.andi
// CHECK:         return
func.func @argument_of_a_callee(%outer: i1, %x: i32, %inner: i1) {
  scf.if %outer {
    scf.if %inner {
      func.call @work() : () -> ()
    }
  }
  return
}

func.func @caller(%x: i32) {
  %false = arith.constant false
  %poison = ub.poison : i1
  func.call @argument_of_a_callee(%false, %x, %poison) : (i1, i32, i1) -> ()
  return
}

// CHECK-LABEL: func @inner_bound(
// CHECK:         scf.parallel
// CHECK-NEXT:      scf.parallel
func.func @inner_bound(%n: index, %m: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %end = arith.shli %c1, %m : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    scf.parallel (%j) = (%c0) to (%end) step (%c1) {
      func.call @work() : () -> ()
    }
  }
  return
}
