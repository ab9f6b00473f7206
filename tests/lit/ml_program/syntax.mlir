// RUN: tensoropt %s --verify-roundtrip | FileCheck %s

// CHECK:      ml_program.global private mutable @step(dense<0> : tensor<i64>) : tensor<i64>
// CHECK-NEXT: ml_program.global public @bias(dense<5.000000e-01> : tensor<2xf32>) : tensor<?xf32> {tag}
// CHECK-NEXT: ml_program.global nested mutable @cache : tensor<2xf32>
// CHECK-NEXT: ml_program.global private @table(#ml_program.extern : tensor<8xf32>) : tensor<8xf32>
ml_program.global private mutable @step(dense<0> : tensor<i64>) : tensor<i64>
ml_program.global public @bias(dense<0.5> : tensor<2xf32>) : tensor<?xf32> {tag}
ml_program.global nested mutable @cache : tensor<2xf32>
ml_program.global private @table(#ml_program.extern : tensor<8xf32>) : tensor<8xf32>

// CHECK-LABEL: @accesses
// CHECK-NEXT:    %step = ml_program.global_load @step : tensor<i64> {tag}
// CHECK-NEXT:    %bias = ml_program.global_load_const @bias : tensor<?xf32>
// CHECK-NEXT:    %count = ml_program.global_load @inner::@count : i32
// CHECK-NEXT:    ml_program.global_store @step = %step : tensor<i64>
func.func @accesses() {
  %0 = ml_program.global_load @step : tensor<i64> {tag}
  %1 = ml_program.global_load_const @bias : tensor<?xf32>
  %2 = ml_program.global_load @inner::@count : i32
  ml_program.global_store @step = %0 : tensor<i64>
  return
}

// CHECK-LABEL: module @inner
// CHECK:         ml_program.global_load @cache
module @inner {
  ml_program.global public mutable @count(0 : i32) : i32
  %outer = ml_program.global_load @cache : tensor<2xf32>
}
