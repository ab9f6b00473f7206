// RUN: tensoropt %s --inline | FileCheck %s
// RUN: tensoropt %s --inline=max-iterations=1 | FileCheck %s --check-prefix=ONCE
// RUN: tensoropt %s --inline=inlining-threshold=50 | FileCheck %s --check-prefix=SMALL
// RUN: tensoropt %s --inline="op-pipelines=func.func(cse,canonicalize{top-down=false max-num-rewrites=0})" \
// RUN:   | FileCheck %s --check-prefix=OWN
// RUN: tensoropt %s --inline=max-iterations=1 --mlir-print-debuginfo --mlir-print-local-scope \
// RUN:   | FileCheck %s --check-prefix=LOC
// RUN: not tensoropt %s --inline=default-pipeline=canonicalise 2>&1 | FileCheck %s --check-prefix=TYPO
// RUN: not tensoropt %s --inline=op-pipelines=cse 2>&1 | FileCheck %s --check-prefix=BARE
// RUN: not tensoropt %s --inline=max-iterations=-1 2>&1 | FileCheck %s --check-prefix=SIGN

// CHECK-LABEL: func @main
// CHECK-NEXT:    arith.constant 81
// ONCE-LABEL:  func @main
// ONCE:          arith.muli
// SMALL-LABEL: func @main
// SMALL:         call @fourth
// OWN-LABEL:   func @main
// OWN:           call_indirect
// LOC-LABEL:   func @main
// LOC:           arith.muli {{.*}} loc(callsite("square" at "use"))
// TYPO: 'canonicalise' does not refer to a registered pass
// BARE: expected each of op-pipelines to be wrapped
// SIGN: invalid value '-1' for pass option 'max-iterations'
func.func @fourth(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32 loc("square")
  %z = arith.muli %y, %y : i32
  return %z : i32
}
func.func @main() -> i32 {
  %three = arith.constant 3 : i32
  %r = call @fourth(%three) : (i32) -> i32 loc("use")
  return %r : i32
}
func.func @indirect(%x: i32) -> i32 {
  %f = constant @fourth : (i32) -> i32
  %r = call_indirect %f(%x) : (i32) -> i32
  return %r : i32
}
