// RUN: tensoropt %s --split-input-file --allow-unregistered-dialect --canonicalize | FileCheck %s

// Directly in a module an op may use its own result. No rewrite can then replace the result by the operand.

// CHECK: %0 = scf.for {{.*}} iter_args(%arg1 = %0)
%c0 = arith.constant 0 : index
%r = scf.for %i = %c0 to %c0 step %c0 iter_args(%a = %r) -> i32 {
  scf.yield %a : i32
}
"test.use"(%r) : (i32) -> ()

// -----

// CHECK: %0 = scf.forall {{.*}} shared_outs(%arg1 = %0)
// CHECK: tensor.dim %0
%c0 = arith.constant 0 : index
%r = scf.forall (%i) in (0) shared_outs(%o = %r) -> tensor<?xf32> {
}
%size = tensor.dim %r, %c0 : tensor<?xf32>
"test.use"(%size) : (index) -> ()

// -----

// CHECK: scf.if
%true = arith.constant true
%a = arith.xori %b, %true : i1
%b = arith.xori %a, %true : i1
scf.if %b {
  "test.a"() : () -> ()
} else {
  "test.b"() : () -> ()
}
