// RUN: tensoropt %s | FileCheck %s
// RUN: tensoropt %s --mlir-print-op-generic | tensoropt | FileCheck %s

!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence @forms(%op: !op {transform.consumed}, %size: !op {transform.readonly}) {
    // CHECK: tile_using_for %arg0 tile_sizes [%arg1, [4], 0] interchange = [1, 0] :
    %a:3 = transform.structured.tile_using_for %op tile_sizes [%size, [4], 0] interchange = [1, 0]
      : (!op, !op) -> (!op, !op, !op)
    // CHECK: num_threads [2, %arg1](mapping = [#gpu.thread<y>, #gpu.thread<x>]) :
    %b:2 = transform.structured.tile_using_forall %a#0 num_threads [2, %size] (mapping = [#gpu.thread<y>, #gpu.thread<x>])
      : (!op, !op) -> (!op, !op)
    // CHECK: tile_sizes *(%arg1) :
    %c:2 = transform.structured.tile_using_forall %b#0 tile_sizes *(%size) : (!op, !op) -> (!op, !op)
    // CHECK: tile_sizes [2, %arg1] interchange [1, 0] {apply_cleanup, use_forall} :
    %d:2 = transform.structured.fuse %c#0 interchange [1, 0] tile_sizes [2, %size] {use_forall, apply_cleanup}
      : (!op, !op) -> (!op, !op)
    // CHECK: %fused_op, %new_containing_op = transform.structured.fuse_into_containing_op
    %e:2 = transform.structured.fuse_into_containing_op %d#0 into %size : (!op, !op) -> (!op, !op)
    // CHECK: %fill_op, %split_op, %combining_op, %for_op = {{.*}} reduction_dims = [1] by tile_sizes = [0, 2] :
    %f:4 = transform.structured.tile_reduction_using_for %e#0 reduction_dims = [1] by tile_sizes = [0, 2]
      : (!op) -> (!op, !op, !op, !op)
    // CHECK: by num_threads = [0, 2] mapping = [#gpu.thread<x>] :
    %g:4 = transform.structured.tile_reduction_using_forall %f#1 by num_threads = [0, 2] mapping = [#gpu.thread<x>]
      : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}
