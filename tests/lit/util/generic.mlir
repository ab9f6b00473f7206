// mlir-opt reads these ops only in generic form, and only with the flag.
// RUN: tensoropt %s --allow-unregistered-dialect --pass-pipeline='builtin.module(util.func(canonicalize))' \
// RUN:   | FileCheck %s
// RUN: tensoropt %s | FileCheck %s --check-prefix=CUSTOM
// What is not valid to us may be to another version of IREE.
// RUN: sed 's/function_type = (i32) -> i32,//' %s | tensoropt --allow-unregistered-dialect \
// RUN:   | FileCheck %s --check-prefix=UNKNOWN

// CHECK:       "util.func"() <{function_type = (i32) -> i32, sym_name = "f", tied_operands = [0 : index]}> ({
// CHECK-NEXT:  ^bb0(%arg0: i32):
// CHECK-NEXT:    "util.return"(%arg0)
// CHECK-NEXT:  }) {later}
// CUSTOM:      util.func public @f(%arg0: i32) -> %arg0 attributes {later} {
// UNKNOWN:     "util.func"() <{later, sym_name = "f", tied_operands = [0 : index]}>
"util.func"() <{function_type = (i32) -> i32, later, sym_name = "f", tied_operands = [0 : index]}> ({
^bb0(%x: i32):
  %y = arith.ori %x, %x : i32
  "util.return"(%y) : (i32) -> ()
}) : () -> ()
