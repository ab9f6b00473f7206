// RUN: tensoropt %s --canonicalize --duplicate-function-elimination --symbol-dce | FileCheck %s
// RUN: tensoropt %s --inline | FileCheck %s

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // A query whose results are unused is dead, and so is a loop that only prints.
    // CHECK-LABEL: @__transform_main
    // CHECK-NEXT:  transform.annotate %arg0 "test.seen"
    // CHECK-NEXT:  %[[DISTINCT:.*]] = transform.merge_handles deduplicate %arg0
    // CHECK-NEXT:  transform.include @first failures(propagate) (%[[DISTINCT]])
    // CHECK-NEXT:  transform.include @second
    // CHECK-NEXT:  transform.yield
    // CHECK:       private @first
    // CHECK:       private @second
    %unused = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.foreach %root : !transform.any_op {
    ^bb0(%op: !transform.any_op):
      transform.print %op : !transform.any_op
    }
    %same = transform.cast %root : !transform.any_op to !transform.any_op
    %merged = transform.merge_handles %same : !transform.any_op
    transform.annotate %merged "test.seen" : !transform.any_op
    %distinct = transform.merge_handles deduplicate %root : !transform.any_op
    transform.include @first failures(propagate) (%distinct) : (!transform.any_op) -> ()
    transform.include @second failures(propagate) (%root) : (!transform.any_op) -> ()
    transform.yield
  }
  transform.named_sequence private @first(%op: !transform.any_op {transform.readonly}) {
    transform.yield
  }
  transform.named_sequence private @second(%op: !transform.any_op {transform.readonly}) {
    transform.yield
  }
}
