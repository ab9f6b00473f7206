// RUN: tensoropt %s --allow-unregistered-dialect --canonicalize | FileCheck %s

// As LLVM 16 writes them. LLVM 22 lacks the first op and the kind, and has another name for the position.
// CHECK:      "vector.splat"(%arg0)
// CHECK-NEXT: "vector.extract"(%0) {position = [1]}
// CHECK-NEXT: "vector.reduction"(%1) {kind = #vector.kind<minf>}
"builtin.module"() ({
  "func.func"() ({
  ^bb0(%s: f32):
    %0 = "vector.splat"(%s) : (f32) -> vector<2x4xf32>
    %1 = "vector.extract"(%0) {position = [1]} : (vector<2x4xf32>) -> vector<4xf32>
    %2 = "vector.reduction"(%1) {kind = #vector.kind<minf>} : (vector<4xf32>) -> f32
    "func.return"(%2) : (f32) -> ()
  }) {function_type = (f32) -> f32, sym_name = "least"} : () -> ()
}) : () -> ()
