// A step may become one that the verifier refuses. The loop is undefined if it runs, but it may never run.
// RUN: tensoropt %s --canonicalize=disable-patterns=drop_trivial_parallel_dims | FileCheck %s
// The one rewrite allowed here inlines the constant, and the loop is repaired all the same.
// RUN: tensoropt %s --canonicalize="max-iterations=1 max-num-rewrites=1" | FileCheck %s

func.func private @visit(index, index)

// CHECK-LABEL: func.func @zero_step(
// CHECK: %[[POISON:.*]] = ub.poison : index
// CHECK: scf.parallel {{.*}} step (%[[POISON]], %c2)
func.func @zero_step(%start: index, %end: index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %step = scf.execute_region -> index {
    scf.yield %c0 : index
  }
  scf.parallel (%i, %j) = (%start, %start) to (%end, %end) step (%step, %c2) {
    func.call @visit(%i, %j) : (index, index) -> ()
  }
  return
}
