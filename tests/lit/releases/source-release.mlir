// RUN: tensoropt %s --source-release=17 --linalg-generalize-named-ops --mlir-print-local-scope | FileCheck %s --check-prefix=THEN
// RUN: tensoropt %s --source-release=21 --linalg-generalize-named-ops --mlir-print-local-scope | FileCheck %s --check-prefix=NOW
// RUN: tensoropt %s --linalg-generalize-named-ops --mlir-print-local-scope | FileCheck %s --check-prefix=NOW
// RUN: tensoropt %s --source-release=16 | FileCheck %s --check-prefix=KEPT
// RUN: not tensoropt %s --target-release=16 2>&1 | FileCheck %s --check-prefix=AMBIGUOUS
// RUN: not tensoropt %s --source-release=14 2>&1 | FileCheck %s --check-prefix=CONTRADICTED
// RUN: not tensoropt %s --target-release=22 2>&1 | FileCheck %s --check-prefix=AMBIGUOUS
// RUN: tensoropt %s --source-release=16 --verify-roundtrip | FileCheck %s --check-prefix=KEPT
// RUN: not tensoropt-equiv %s %s --source-release=16 --source-release=22 | FileCheck %s --check-prefix=DIFFERENT

// DIFFERENT: tensoropt-run {{.*}} --source-release=16
// THEN: -> (d1, d2, d5, d6, d7)>
// THEN: arith.extsi
// NOW:  -> (d2, d1, d5, d6, d7)>
// NOW:  arith.extui
// KEPT: linalg.conv_2d_ngchw_fgchw
// KEPT: linalg.batch_matmul {cast = #linalg.type_fn<cast_unsigned>}
!five = tensor<?x?x?x?x?xf32>
!in = tensor<?x?x?xi8>
!out = tensor<?x?x?xi32>
// CONTRADICTED: :22:1: error: 'func.func' is of LLVM 15 and later, but --source-release is 14
func.func @f(%x: !five, %y: !in, %o: !out) -> (!five, !out) {
  // AMBIGUOUS: :24:8: error: {{.*}} may be of LLVM 15 to 22; say which with --source-release
  %a = linalg.conv_2d_ngchw_fgchw ins(%x, %x : !five, !five) outs(%x : !five) -> !five
  %b = linalg.batch_matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%y, %y : !in, !in) outs(%o : !out) -> !out
  return %a, %b : !five, !out
}
