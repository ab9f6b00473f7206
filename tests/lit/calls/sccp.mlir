// RUN: tensoropt %s --split-input-file --sccp | FileCheck %s

// The flag stays true only since the branch that would clear it is never taken.
// CHECK-LABEL: func @round_a_loop
// CHECK:         return %true
func.func @round_a_loop(%n: index) -> i1 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %true = arith.constant true
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%flag = %true) -> i1 {
    %next = scf.if %flag -> i1 {
      scf.yield %flag : i1
    } else {
      %odd = arith.index_cast %i : index to i1
      scf.yield %odd : i1
    }
    scf.yield %next : i1
  }
  return %r : i1
}

// -----

// CHECK-LABEL: func @branches
// CHECK:       ^bb2(%{{.*}}: i32, %[[EITHER:.*]]: i32):
// CHECK-NEXT:    return %c2_i32, %[[EITHER]]
func.func @branches(%c: i1, %x: i32) -> (i32, i32) {
  %one = arith.constant 1 : i32
  %two = arith.addi %one, %one : i32
  cf.switch %two : i32, [default: ^join(%x, %x : i32, i32), 2: ^taken]
^taken:
  cf.cond_br %c, ^join(%two, %one : i32, i32), ^join(%two, %two : i32, i32)
^join(%same: i32, %either: i32):
  return %same, %either : i32, i32
}

// -----

// Only a private function that is not passed around has all its calls in view.
// CHECK-LABEL: func private @known
// CHECK:         return %c6_i32
// CHECK-LABEL: func private @escapes
// CHECK-NEXT:    return %arg0
// CHECK-LABEL: func @public
// CHECK-NEXT:    return %arg0
// CHECK-LABEL: func @calls
// CHECK:         return %c6_i32, %1, %2, %3
func.func private @known(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  return %y : i32
}
func.func private @escapes(%x: i32) -> i32 {
  return %x : i32
}
func.func @public(%x: i32) -> i32 {
  return %x : i32
}
func.func @calls(%x: i32) -> (i32, i32, i32, i32) {
  %three = arith.constant 3 : i32
  %a = call @known(%three) : (i32) -> i32
  %b = call @escapes(%three) : (i32) -> i32
  %c = call @public(%three) : (i32) -> i32
  %f = constant @escapes : (i32) -> i32
  %d = call_indirect %f(%x) : (i32) -> i32
  return %a, %b, %c, %d : i32, i32, i32, i32
}

// -----

// The fold of the extract looks past its operands, to a value that varies from the second trip on.
// CHECK-LABEL: func @indirect_dependence
// CHECK:         tensor.extract
func.func @indirect_dependence(%x: index, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %c0, %b = %c0) -> (index, index) {
    %pair = tensor.from_elements %a, %x : tensor<2xindex>
    %first = tensor.extract %pair[%c0] : tensor<2xindex>
    scf.yield %c1, %first : index, index
  }
  return %r#1 : index
}

// -----

// CHECK-LABEL: func @parallel_results
// CHECK:         into %arg2[%arg1]
// CHECK:         return %0
func.func @parallel_results(%v: tensor<1xi8>) -> tensor<2xi8> {
  %ones = arith.constant dense<1> : tensor<2xi8>
  %r = scf.forall (%i) in (1) shared_outs(%o = %ones) -> tensor<2xi8> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %v into %o[%i] [1] [1] : tensor<1xi8> into tensor<2xi8>
    }
  }
  return %r : tensor<2xi8>
}

// -----

// A step of 0 does not verify once it is a constant.
// CHECK-LABEL: func @repaired
// CHECK:         ub.poison
func.func @repaired(%n: index) {
  %step = arith.subi %n, %n : index
  scf.parallel (%i) = (%n) to (%n) step (%step) {
  }
  return
}
