// RUN: tensoropt %s --verify-roundtrip | FileCheck %s
// RUN: tensoropt %s --mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // CHECK: transform.get_parent_op %arg0 {deduplicate, nth_parent = 2 : i64}
    // GENERIC: "transform.get_parent_op"(%{{.*}}) <{deduplicate, nth_parent = 2 : i64}>
    %0 = transform.get_parent_op %root {nth_parent = 2, deduplicate} : (!transform.any_op) -> !transform.any_op
    // CHECK: transform.get_operand %0[except(0, -1)]
    // GENERIC: "transform.get_operand"(%0) <{is_inverted, raw_position_list = array<i64: 0, -1>}>
    %1 = transform.get_operand %0[except(0, -1)] : (!transform.any_op) -> !transform.any_value
    // CHECK: transform.debug.emit_remark_at %1, "a\22b" : !transform.any_value
    transform.debug.emit_remark_at %1, "a\"b" : !transform.any_value
    // CHECK: transform.annotate %0 "key" : !transform.any_op
    transform.annotate %0 "key" : !transform.any_op
    // CHECK: transform.print %0 {name = "one"} : !transform.any_op
    // CHECK: transform.print {name = "all"}
    transform.print %0 {name = "one"} : !transform.any_op
    transform.print {name = "all"}
    // CHECK:      transform.sequence %arg0, %1 : (!transform.any_op, !transform.any_value) -> !transform.any_op failures(suppress) {
    // CHECK-NEXT: ^bb0
    // CHECK-NEXT: %[[OP:.*]] = get_defining_op
    // CHECK-NEXT: yield %[[OP]]
    // GENERIC: "transform.sequence"(%{{.*}}, %1) <{failure_propagation_mode = 2 : i32, operandSegmentSizes = array<i32: 1, 1>}>
    %2 = transform.sequence %root, %1 : !transform.any_op, !transform.any_value -> !transform.any_op failures(suppress) {
    ^bb0(%op: !transform.any_op, %value: !transform.any_value):
      %3 = get_defining_op %value : (!transform.any_value) -> !transform.any_op
      transform.yield %3 : !transform.any_op
    }
    // CHECK:      %updated_root, %yielded = transform.foreach_match flatten_results in %2
    // CHECK-NEXT: @same -> @same :
    %4:2 = transform.foreach_match flatten_results in %2 @same -> @same : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
  transform.named_sequence @same(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.yield %op : !transform.any_op
  }
}
