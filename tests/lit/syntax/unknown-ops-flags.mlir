// Dialects that mlir-opt registers need no flag.
// RUN: tensoropt %s --symbol-dce | FileCheck %s
// RUN: tensoropt %s --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s --check-prefix=LOCATIONS
// RUN: not tensoropt %s --mlir-print-op-generic 2>&1 | FileCheck %s --check-prefix=GENERIC

// CHECK-NOT: @unused
// CHECK:     func.func private @mentioned
// CHECK:     func.func private @called
// CHECK:     gpu.launch_func @mentioned{{$}}
// CHECK:     gpu.func @kernel(%[[X:.*]]: i32) kernel {
// CHECK:       func.call @called(%[[X]])
func.func private @unused()
func.func private @mentioned()
func.func private @called(i32)

// LOCATIONS: gpu.launch_func @mentioned loc("model.py":1:2)
// LOCATIONS: gpu.func @kernel(%{{.*}}: i32 loc("model.py":3:4)) kernel {
// GENERIC: error: cannot print 'gpu.launch_func' in generic form: its dialect is unknown
gpu.launch_func @mentioned loc(#launch)
gpu.func @kernel(%x: i32 loc(#argument)) kernel {
  func.call @called(%x) : (i32) -> ()
  gpu.return
}
#launch = loc("model.py":1:2)
#argument = loc("model.py":3:4)
