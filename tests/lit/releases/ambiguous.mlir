// RUN: tensoropt %s | FileCheck %s
// RUN: tensoropt %s --canonicalize --verify-diagnostics
// RUN: not tensoropt-run %s --random-inputs 2>&1 | FileCheck %s --check-prefix=RUNNING
// RUN: tensoropt-run %s --random-inputs --source-release=17

// Old text whose possible releases disagree prints as it is, but is neither rewritten nor run.
// CHECK: linalg.conv_2d_ngchw_fgchw
// RUNNING: say which with --source-release
!t = tensor<2x2x2x1x1xf32>
func.func @f(%x: !t) -> !t {
  // expected-error @+1 {{may be of LLVM 15 to 20; say which with --source-release}}
  %y = linalg.conv_2d_ngchw_fgchw ins(%x, %x : !t, !t) outs(%x : !t) -> !t
  %z = linalg.elemwise_unary ins(%y : !t) outs(%y : !t) -> !t
  return %z : !t
}
