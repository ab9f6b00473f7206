// RUN: tensoropt %s --source-release=22 --target-release=14 --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,V14
// RUN: tensoropt %s --source-release=22 --target-release=16 --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,V16

// V14:   linalg.generic
// V14:     arith.andi
// V14:     arith.ori
// V16:   linalg.dot
func.func @boolean_sum(%x: tensor<?xi1>, %o: tensor<i1>) {
  %y = linalg.dot ins(%x, %x : tensor<?xi1>, tensor<?xi1>) outs(%o : tensor<i1>) -> tensor<i1>
  return
}

// CHECK-LABEL: @grouped
// CHECK-NEXT:    linalg.generic {{.*}} -> (d2, d1, d5, d6, d7)>
!five = tensor<?x?x?x?x?xf32>
func.func @grouped(%x: !five) {
  %y = linalg.conv_2d_ngchw_fgchw ins(%x, %x : !five, !five) outs(%x : !five) -> !five
  return
}

// CHECK-LABEL: @types_that_the_named_op_did_not_take
// CHECK-NEXT:    linalg.generic
// CHECK:           arith.extf
// CHECK:         linalg.generic
// CHECK:           complex.create
!halves = tensor<?x?x?xf16>
!reals = tensor<?x?xf32>
!complex = tensor<?x?xcomplex<f32>>
func.func @types_that_the_named_op_did_not_take(%x: !halves, %y: !reals, %z: !complex) {
  %a = linalg.batch_reduce_matmul ins(%x, %x : !halves, !halves) outs(%y : !reals) -> !reals
  %b = linalg.copy ins(%y : !reals) outs(%z : !complex) -> !complex
  return
}
