// What a function leaves in a global counts, and so does which weight it loads.
// RUN: sed '/^  ml_program.global_store/d' %s > %t
// RUN: not tensoropt-equiv %s %t 2>&1 | FileCheck %s --check-prefix=STORE
// RUN: sed 's/_const @first/_const @second/' %s > %t
// RUN: not tensoropt-equiv %s %t 2>&1 | FileCheck %s --check-prefix=WEIGHT
// RUN: tensoropt-equiv %s %s

ml_program.global private mutable @state(dense<0.0> : tensor<1xf32>) : tensor<?xf32>
ml_program.global private @first(dense_resource<__elided__> : tensor<2xf32>) : tensor<2xf32>
ml_program.global private @second(dense_resource<__elided__> : tensor<2xf32>) : tensor<2xf32>
ml_program.global private @external(#ml_program.extern : tensor<2xf32>) : tensor<2xf32>

// STORE: @remember{{.*}}global @state
func.func @remember(%x: tensor<?xf32>) {
  ml_program.global_store @state = %x : tensor<?xf32>
  return
}

// WEIGHT: @weigh{{.*}}result 0
func.func @weigh() -> tensor<2xf32> {
  %a = ml_program.global_load_const @first : tensor<2xf32>
  %b = ml_program.global_load_const @external : tensor<2xf32>
  %sum = arith.addf %a, %b : tensor<2xf32>
  return %sum : tensor<2xf32>
}
