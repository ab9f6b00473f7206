// RUN: tensoropt %s --canonicalize --cse --symbol-dce --check-rewrites | FileCheck %s
// RUN: tensoropt-run %s --entry=accumulate --input='3 : i32' | FileCheck %s --check-prefix=VALUE

// CHECK-NOT: @unused
// CHECK:     ml_program.global private mutable @total
ml_program.global private @unused(1 : i32) : i32
ml_program.global private mutable @total(10 : i32) : i32
ml_program.global private @scale(2 : i32) : i32

// A store parts the loads of what may change, and no others.
// CHECK-LABEL: @accumulate
// CHECK-NEXT:    %total = ml_program.global_load @total
// CHECK-NEXT:    %scale = ml_program.global_load_const @scale
// CHECK-NEXT:    arith.addi %total, %arg0
// CHECK-NEXT:    ml_program.global_store @total
// CHECK-NEXT:    %total_0 = ml_program.global_load @total
// CHECK-NEXT:    return %total, %total_0, %scale, %scale
// VALUE:      10
// VALUE-NEXT: 13
// VALUE-NEXT: 2
func.func @accumulate(%x: i32) -> (i32, i32, i32, i32) {
  %before = ml_program.global_load @total : i32
  %again = ml_program.global_load @total : i32
  %scale = ml_program.global_load_const @scale : i32
  %sum = arith.addi %again, %x : i32
  ml_program.global_store @total = %sum : i32
  %dead = ml_program.global_load @unused : i32
  %after = ml_program.global_load @total : i32
  %same = ml_program.global_load_const @scale : i32
  return %before, %after, %scale, %same : i32, i32, i32, i32
}
