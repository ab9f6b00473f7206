// RUN: tensoropt %s --split-input-file --allow-unregistered-dialect --verify-diagnostics

func.func @f(%n: index, %x: i32) {
  // expected-error @below {{mismatch in number of loop-carried values and defined values}}
  %r = scf.for %i = %n to %n step %n iter_args(%a = %x, %b = %x) -> i32 {
  }
  return
}

// -----

func.func @f(%n: index, %x: i32) {
  // expected-error @below {{failed to verify that all of {lowerBound, upperBound, step} have same type}}
  "scf.for"(%n, %n, %x) ({
^bb0(%i: index):
    scf.yield
  }) : (index, index, i32) -> ()
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{expected induction variable to be same type as bounds and step}}
  "scf.for"(%n, %n, %n) ({
^bb0(%i: i32):
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{different number of inits and region iter_args: 0 != 1}}
  "scf.for"(%n, %n, %n) ({
^bb0(%i: index, %extra: i32):
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @f(%n: index, %x: i32) {
  // expected-error @below {{0-th region iter_arg and 0-th yielded value have different type: 'i32' != 'index'}}
  %r = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 {
    scf.yield %i : index
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{different number of region iter_args and yielded values: 0 != 1}}
  scf.for %i = %n to %n step %n {
    scf.yield %i : index
  }
  return
}

// -----

func.func @f(%n: index, %x: i32) {
  // expected-error @below {{region branch point has 0 operands, but region successor needs 1 inputs}}
  // expected-note @below {{region branch point}}
  %r = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 {
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{expects the 'before' region to terminate with 'scf.condition'}}
  scf.while : () -> () {
    // expected-note @below {{terminator here}}
    scf.yield
  } do {
    scf.yield
  }
  return
}

// -----

func.func @f(%x: i32, %c: i1) {
  // expected-error @below {{successor operand type #0 'i32' should match successor input type #0 'i1'}}
  %r = scf.while : () -> i32 {
    // expected-note @below {{region branch point}}
    scf.condition(%c) %x : i32
  } do {
^bb0(%a: i1):
    scf.yield
  }
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @below {{expected as many input types as operands (expected 1 got 0)}}
  scf.while (%a = %x) : () -> () {
  }
  return
}

// -----

func.func @f(%x: i32, %c: i1) {
  // expected-error @below {{must have an else block if defining values}}
  %r = scf.if %c -> i32 {
    scf.yield %x : i32
  }
  return
}

// -----

func.func @f(%x: i32, %c: i1) {
  // expected-error @below {{successor operand type #0 'i1' should match successor input type #0 'i32'}}
  %r = scf.if %c -> i32 {
    scf.yield %x : i32
  } else {
    // expected-note @below {{region branch point}}
    scf.yield %c : i1
  }
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @below {{region #0 should have no arguments}}
  scf.if %c {
^bb0(%a: i32):
    scf.yield
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{has duplicate case value: 1}}
  scf.index_switch %n case 1 { scf.yield } case 1 { scf.yield } default { }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{has 0 case regions but 1 case values}}
  "scf.index_switch"(%n) <{cases = array<i64: 1>}> ({ scf.yield }) : (index) -> ()
  return
}

// -----

func.func @f(%n: index, %x: i32, %c: i1) {
  // expected-error @below {{expected result #0 of each region to be 'i32'}}
  %r = scf.index_switch %n -> i32
  case 1 {
    // expected-note @below {{case region #0 returns 'i1' here}}
    scf.yield %c : i1
  }
  default {
    scf.yield %x : i32
  }
  return
}

// -----

func.func @f(%n: index, %x: i32) {
  // expected-error @below {{expected each region to return 0 values, but default region returns 1}}
  scf.index_switch %n
  default {
    // expected-note @below {{see yield operation here}}
    scf.yield %x : i32
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{region needs to have at least one block}}
  scf.execute_region {
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{region cannot have any arguments}}
  scf.execute_region {
^bb0(%a: i32):
    scf.yield
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected 2 upper bound values, got 1}}
  scf.forall (%i, %j) in (4) {
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{mapping attribute size must match op rank}}
  scf.forall (%i) in (4) {
  } {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  %r = scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      // expected-error @below {{may only insert into an output block argument}}
      tensor.parallel_insert_slice %o into %t[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
    }
  }
  return
}

// -----

func.func @f() {
  scf.forall (%i) in (4) {
    // expected-error @below {{expected only ParallelCombiningOpInterface ops}}
    scf.forall.in_parallel {
      "test.other"() : () -> ()
    }
  }
  return
}

// -----

func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  // expected-error @below {{constant step operand must be positive}}
  scf.parallel (%i) = (%n) to (%n) step (%c0) {
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{expected 1 operands}}
  scf.parallel (%i) = (%n) to (%n, %n) step (%n) {
  }
  return
}

// -----

func.func @f(%n: index, %x: i32) {
  // expected-error @below {{expects number of results: 1 to be the same as number of reductions: 0}}
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> i32 {
  }
  return
}

// -----

func.func @f(%n: index, %x: i32) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> i32 {
    // expected-error @below {{expected two block arguments with type 'i32' in the 0-th reduction region}}
    scf.reduce(%x : i32) {
    ^bb0(%a: i32):
      scf.reduce.return %a : i32
    }
  }
  return
}

// -----

func.func @f(%n: index, %x: i32) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> i32 {
    scf.reduce(%x : i32) {
    ^bb0(%a: i32, %b: i32):
      // expected-error @below {{must have type 'i32' (the type of the reduction inputs)}}
      scf.reduce.return %i : index
    }
  }
  return
}
