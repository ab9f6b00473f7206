// RUN: tensoropt %s --mlir-print-debuginfo | FileCheck %s
// RUN: tensoropt %s --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s --check-prefix=INLINE
// RUN: tensoropt %s | FileCheck %s --check-prefix=PLAIN

#early = loc("model.py":1:2)
func.func @f(%x: i32 loc("x"(#early)), %y: i32 loc(#late)) -> i32 {
  %0 = arith.addi %x, %y : i32 loc(#late)
  %1 = arith.addi %0, %y : i32 loc(callsite("inner" at #early))
  %2 = arith.addi %1, %y : i32 loc(fused<"why">["a":1:2 to :5, fused<"why">["a":1:2 to 3:4], unknown, "a":1:2 to :5])
  %3 = arith.addi %2, %y : i32
  return %3 : i32 loc(fused[])
} loc("model.py":7)
#late = loc("late")

// What an argument needs is defined ahead of the module, and what only ops need after it.
// CHECK:      #loc2 = loc("model.py":1:2)
// CHECK-NEXT: #loc3 = loc("late")
// CHECK-NEXT: #loc9 = loc("x"(#loc2))
// CHECK-NEXT: module {
// CHECK-NEXT:   @f(%arg0: i32 loc("x"(#loc2)), %arg1: i32 loc("late"))
// CHECK-NEXT:     : i32 loc(#loc3)
// CHECK-NEXT:     : i32 loc(#loc10)
// CHECK-NEXT:     : i32 loc(#loc11)
// CHECK-NEXT:     : i32 loc(#loc7)
// CHECK-NEXT:     : i32 loc(#loc8)
// CHECK-NEXT:   } loc(#loc1)
// CHECK-NEXT: } loc(#loc)
// CHECK-NEXT: #loc = loc("{{.*}}locations.mlir":0:0)
// CHECK:      #loc10 = loc(callsite(#loc4 at #loc2))
// CHECK-NEXT: #loc11 = loc(fused<"why">[#loc5, #loc6])

// INLINE:      @f(%arg0: i32 loc("x"("model.py":1:2)), %arg1: i32 loc("late"))
// INLINE-NEXT:   loc("late")
// INLINE-NEXT:   loc(callsite("inner" at "model.py":1:2))
// INLINE-NEXT:   loc(fused<"why">["a":1:2 to :5, "a":1:2 to 3:4])
// INLINE-NEXT:   loc("{{.*}}locations.mlir":10:8)
// INLINE-NEXT:   loc(unknown)
// INLINE-NEXT: } loc("model.py":7:0)

// PLAIN-NOT: loc
