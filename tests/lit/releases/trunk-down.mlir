// RUN: tensoropt %s --target-release=24 --mlir-print-elementsattrs-with-hex-if-larger=2 --verify-roundtrip \
// RUN:   | FileCheck %s

!t = tensor<4xf32>

// CHECK-DAG:   #[[EACH:.*]] = affine_map<(d0) -> (d0)>
// CHECK-DAG:   #[[WHOLE:.*]] = affine_map<(d0) -> ()>
// CHECK-LABEL: @named_functions
// CHECK-NEXT:    linalg.elementwise <exp> {tag} ins(%arg0 :
// CHECK-NEXT:    linalg.elementwise <max_signed> indexing_maps = [#[[EACH]], #[[WHOLE]], #[[EACH]]] ins(%0, %arg1 :
// CHECK-NEXT:    linalg.elementwise <select> ins(%arg2, %0, %1 :
// CHECK-NEXT:    linalg.elementwise <tanh> ins(%2 :
func.func @named_functions(%x: !t, %floor: f32, %mask: tensor<4xi1>) -> !t {
  %a = linalg.exp {tag} ins(%x : !t) outs(%x : !t) -> !t
  %b = linalg.max ins(%a, %floor : !t, f32) outs(%x : !t) -> !t
  %c = linalg.select ins(%mask, %a, %b : tensor<4xi1>, !t, !t) outs(%x : !t) -> !t
  %d = linalg.elementwise kind=#linalg.elementwise_kind<tanh> ins(%c : !t) outs(%x : !t) -> !t
  return %d : !t
}

// The body is not the one that the name implies.
// CHECK-LABEL: @other_body
// CHECK-NEXT:    linalg.generic
// CHECK:           math.log
func.func @other_body(%x: !t) -> !t {
  %y = "linalg.exp"(%x, %x) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%in: f32, %out: f32):
    %log = math.log %in : f32
    linalg.yield %log : f32
  }) : (!t, !t) -> !t
  return %y : !t
}

// CHECK-LABEL: @map
// CHECK-NEXT:    linalg.map { math.exp }
func.func @map(%x: !t) -> !t {
  %y = linalg.map { math.exp } ins(%x : !t) outs(%x : !t)
  return %y : !t
}

// CHECK-LABEL: @reduce
// CHECK-NEXT:    linalg.reduce { arith.addf }
func.func @reduce(%x: !t, %zero: tensor<f32>) -> tensor<f32> {
  %sum = linalg.reduce { arith.addf } ins(%x : !t) outs(%zero : tensor<f32>) dimensions = [0]
  return %sum : tensor<f32>
}

// CHECK-LABEL: @mask
// CHECK-NEXT:    dense<"0x01000101"> : tensor<4xi1>
func.func @mask() -> tensor<4xi1> {
  %mask = arith.constant dense<[true, false, true, true]> : tensor<4xi1>
  return %mask : tensor<4xi1>
}
