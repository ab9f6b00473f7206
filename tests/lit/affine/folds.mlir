// RUN: tensoropt %s --fold-tensor-subset-ops --mlir-print-local-scope | FileCheck %s

// Every pattern pass folds, but only --canonicalize turns a minimum of one result into an apply.
// CHECK-LABEL: func @one_result(
// CHECK-NEXT:    %0 = affine.min affine_map<()[s0] -> (s0)>()[%arg1]
// CHECK-NEXT:    return %arg0, %0
func.func @one_result(%a: index, %b: index) -> (index, index) {
  %folds = affine.min affine_map<(i)[n] -> (i)>(%a)[%b]
  %stays = affine.min affine_map<()[n] -> (n)>()[%b]
  return %folds, %stays : index, index
}
