// RUN: tensoropt %s | tensoropt | FileCheck %s
// RUN: tensoropt %s --mlir-print-op-generic | tensoropt | FileCheck %s

// CHECK-LABEL: func @loops(
// CHECK-NEXT:    scf.for %arg3 = %arg0 to %arg0 step %arg0 {
// CHECK-NEXT:    } {tag}
// CHECK-NEXT:    %0:2 = scf.for unsigned %arg3 = %arg1 to %arg1 step %arg1 iter_args(%arg4 = %arg1, %arg5 = %arg2) -> (i32, i1) : i32 {
// CHECK-NEXT:      scf.yield {tag} %arg3, %arg5 : i32, i1
// CHECK-NEXT:    }
// CHECK-NEXT:    scf.while : () -> () {
// CHECK-NEXT:      scf.condition(%arg2)
// CHECK-NEXT:    } do {
// CHECK-NEXT:      scf.yield
// CHECK-NEXT:    } attributes {tag}
// CHECK-NEXT:    %1 = scf.while (%arg3 = %arg1) : (i32) -> i1 {
// CHECK-NEXT:      scf.condition(%arg2) {tag} %arg2 : i1
// CHECK-NEXT:    } do {
// CHECK-NEXT:    ^bb0(%arg3: i1):
// CHECK-NEXT:      scf.yield %arg1 : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @loops(%n: index, %i: i32, %c: i1) {
  scf.for %a = %n to %n step %n {
    scf.yield
  } {tag}
  %r:2 = scf.for unsigned %a = %i to %i step %i iter_args(%b = %i, %d = %c) -> (i32, i1) : i32 {
    scf.yield {tag} %a, %d : i32, i1
  }
  scf.while () : () -> () {
    scf.condition(%c)
  } do {
    scf.yield
  } attributes {tag}
  %w = scf.while (%a = %i) : (i32) -> i1 {
    scf.condition(%c) {tag} %c : i1
  } do {
  ^body(%b: i1):
    scf.yield %i : i32
  }
  return
}

// CHECK-LABEL: func @parallel_loops(
// CHECK-NEXT:    %c1 = arith.constant 1 : index
// CHECK-NEXT:    scf.forall (%arg3, %arg4) = (0, %arg0) to (%arg0, 4) step (1, 2) {
// CHECK-NEXT:    } {a, mapping = [#gpu.thread<x>, #gpu.thread<y>], z}
// CHECK-NEXT:    %0 = scf.forall (%arg3) in (%arg0) shared_outs(%arg4 = %arg1) -> (tensor<?xf32>) {
// CHECK-NEXT:      scf.forall.in_parallel {
// CHECK-NEXT:        tensor.parallel_insert_slice %arg1 into %arg4[0] [%arg0] [1] : tensor<?xf32> into tensor<?xf32>
// CHECK-NEXT:      } {tag}
// CHECK-NEXT:    }
// CHECK-NEXT:    scf.parallel (%arg3, %arg4) = (%arg0, %arg0) to (%arg0, %arg0) step (%arg0, %c1) {
// CHECK-NEXT:      scf.reduce
// CHECK-NEXT:    } {tag}
// CHECK-NEXT:    %1:2 = scf.parallel (%arg3) = (%arg0) to (%arg0) step (%arg0) init (%arg2, %arg0) -> (f32, index) {
// CHECK-NEXT:      scf.reduce(%arg2, %arg3 : f32, index) {
// CHECK-NEXT:      ^bb0(%arg4: f32, %arg5: f32):
// CHECK-NEXT:        scf.reduce.return %arg4 {tag} : f32
// CHECK-NEXT:      }, {
// CHECK-NEXT:      ^bb0(%arg4: index, %arg5: index):
// CHECK-NEXT:        scf.reduce.return %arg5 : index
// CHECK-NEXT:      } {tag}
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @parallel_loops(%n: index, %t: tensor<?xf32>, %x: f32) {
  %c1 = arith.constant 1 : index
  scf.forall (%a, %b) = (0, %n) to (%n, 4) step (1, 2) {
  } {mapping = [#gpu.thread<x>, #gpu.thread<y>], a, z}
  %f = scf.forall (%a) = (0) to (%n) step (%c1) shared_outs(%o = %t) -> tensor<?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %o[0] [%n] [1] : tensor<?xf32> into tensor<?xf32>
    } {tag}
  }
  scf.parallel (%a, %b) = (%n, %n) to (%n, %n) step (%n, %c1) {
  } {tag}
  %p:2 = scf.parallel (%a) = (%n) to (%n) step (%n) init (%x, %n) -> (f32, index) {
    scf.reduce(%x, %a : f32, index) {
    ^bb0(%l: f32, %r: f32):
      scf.reduce.return %l {tag} : f32
    }, {
    ^bb0(%l: index, %r: index):
      scf.reduce.return %r : index
    } {tag}
  }
  return
}

// CHECK-LABEL: func @conditionals(
// CHECK-NEXT:    scf.if %arg1 {
// CHECK-NEXT:    }
// CHECK-NEXT:    scf.if %arg1 {
// CHECK-NEXT:    } else {
// CHECK-NEXT:    } {tag}
// CHECK-NEXT:    %0 = scf.if %arg1 -> (index) {
// CHECK-NEXT:      scf.yield %arg0 : index
// CHECK-NEXT:    } else {
// CHECK-NEXT:      scf.yield %arg0 : index
// CHECK-NEXT:    }
// CHECK-NEXT:    scf.index_switch %arg0 {tag}
// CHECK-NEXT:    case -2 {
// CHECK-NEXT:      scf.yield
// CHECK-NEXT:    }
// CHECK-NEXT:    default {
// CHECK-NEXT:    }
// CHECK-NEXT:    %1:2 = scf.index_switch %arg0 -> index, i1
// CHECK-NEXT:    case 7 {
// CHECK-NEXT:      scf.yield %arg0, %arg1 : index, i1
// CHECK-NEXT:    }
// CHECK-NEXT:    default {
// CHECK-NEXT:      scf.yield %0, %arg1 : index, i1
// CHECK-NEXT:    }
// CHECK-NEXT:    %2 = scf.execute_region -> i1 no_inline {
// CHECK-NEXT:      scf.yield %arg1 : i1
// CHECK-NEXT:    } {tag}
// CHECK-NEXT:    return
func.func @conditionals(%n: index, %c: i1) {
  scf.if %c {
  }
  scf.if %c {
  } else {
  } {tag}
  %r = scf.if %c -> index {
    scf.yield %n : index
  } else {
    scf.yield %n : index
  }
  scf.index_switch %n {tag} case -2 { scf.yield } default { }
  %s:2 = scf.index_switch %n -> index, i1
  case 7 {
    scf.yield %n, %c : index, i1
  }
  default {
    scf.yield %r, %c : index, i1
  }
  %e = scf.execute_region -> (i1) no_inline {
    scf.yield %c : i1
  } {tag}
  return
}
