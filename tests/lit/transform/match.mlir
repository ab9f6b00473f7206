// RUN: tensoropt %s --transform-interpreter | FileCheck %s

// CHECK: transform.structured.match ops{["func.func"]} in %arg0
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.op<"func.func">
    transform.yield
  }
}
