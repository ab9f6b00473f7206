// RUN: tensoropt %s --split-input-file --transform-interpreter --canonicalize --cse --mlir-print-local-scope \
// RUN:   | FileCheck %s

!op = !transform.any_op

// The tiles cover the output, because the matmul needed it to have the sizes of the inputs.
// CHECK-LABEL: func @fill_of_a_dynamic_output
// CHECK-NOT: linalg.fill
// CHECK:     scf.forall {{.*}} shared_outs(%[[OUT:.*]] = %arg2)
// CHECK:       %[[TILE:.*]] = tensor.extract_slice %[[OUT]]
// CHECK:       linalg.fill {{.*}} outs(%[[TILE]] :
func.func @fill_of_a_dynamic_output(%a: tensor<?x?xi32>, %b: tensor<?x?xi32>, %c: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %five = arith.constant 5 : i32
  %filled = linalg.fill ins(%five : i32) outs(%c : tensor<?x?xi32>) -> tensor<?x?xi32>
  %0 = linalg.matmul ins(%a, %b : tensor<?x?xi32>, tensor<?x?xi32>) outs(%filled : tensor<?x?xi32>) -> tensor<?x?xi32>
  return %0 : tensor<?x?xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tiled:2 = transform.structured.tile_using_forall %op tile_sizes [2, 3] : (!op) -> (!op, !op)
    %producers = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %fused:2 = transform.structured.fuse_into_containing_op %producers into %tiled#1 : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

// The first has two uses, and none in the loop until the second is fused.
// CHECK-LABEL: func @producers_in_any_order
// CHECK-NOT:     linalg.add
// CHECK:         scf.forall
// CHECK-COUNT-2:   linalg.add
func.func @producers_in_any_order(%x: tensor<4xi32>, %init: tensor<4xi32>) -> tensor<4xi32> {
  %double = linalg.add ins(%x, %x : tensor<4xi32>, tensor<4xi32>) outs(%init : tensor<4xi32>) -> tensor<4xi32>
  %quadruple = linalg.add ins(%double, %double : tensor<4xi32>, tensor<4xi32>)
      outs(%init : tensor<4xi32>) -> tensor<4xi32>
  %0 = linalg.copy ins(%quadruple : tensor<4xi32>) outs(%init : tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.copy"]} in %root : (!op) -> !op
    %tiled:2 = transform.structured.tile_using_forall %op num_threads [2] : (!op) -> (!op, !op)
    %producers = transform.structured.match ops{["linalg.add"]} in %root : (!op) -> !op
    %fused:2 = transform.structured.fuse_into_containing_op %producers into %tiled#1 : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op

// CHECK-LABEL: func @through_a_shared_output
// CHECK-NEXT: scf.forall {{.*}} shared_outs(%{{.*}} = %arg1)
// CHECK:        linalg.generic
func.func @through_a_shared_output(%x: tensor<4xi32>, %init: tensor<4xi32>) -> tensor<4xi32> {
  %sum = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<4xi32>) outs(%init : tensor<4xi32>) {
  ^bb0(%a: i32, %out: i32):
    %sum = arith.addi %a, %out : i32
    linalg.yield %sum : i32
  } -> tensor<4xi32>
  %0 = scf.forall (%i) in (4) shared_outs(%out = %sum) -> tensor<4xi32> {
    %tile = tensor.extract_slice %out[%i] [1] [1] : tensor<4xi32> to tensor<1xi32>
    %square = arith.muli %tile, %tile : tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %square into %out[%i] [1] [1] : tensor<1xi32> into tensor<4xi32>
    }
  }
  return %0 : tensor<4xi32>
}

// The last element of the result is still the producer's.
// CHECK-LABEL: func @output_that_is_partly_written
// CHECK-NEXT: %[[SUM:.*]] = linalg.generic
// CHECK:      scf.forall {{.*}} shared_outs(%{{.*}} = %[[SUM]])
// CHECK:        linalg.generic
func.func @output_that_is_partly_written(%x: tensor<4xi32>, %init: tensor<4xi32>) -> tensor<4xi32> {
  %sum = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<4xi32>) outs(%init : tensor<4xi32>) {
  ^bb0(%a: i32, %out: i32):
    %sum = arith.addi %a, %out : i32
    linalg.yield %sum : i32
  } -> tensor<4xi32>
  %0 = scf.forall (%i) in (3) shared_outs(%out = %sum) -> tensor<4xi32> {
    %tile = tensor.extract_slice %out[%i] [1] [1] : tensor<4xi32> to tensor<1xi32>
    %square = arith.muli %tile, %tile : tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %square into %out[%i] [1] [1] : tensor<1xi32> into tensor<4xi32>
    }
  }
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: func @later_user_takes_a_new_result
// CHECK-NEXT: %[[LOOP:.*]]:2 = scf.forall
// CHECK:      return %[[LOOP]]#0, %[[LOOP]]#1
func.func @later_user_takes_a_new_result(%x: tensor<4xi32>, %init: tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>) {
  %sum = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<4xi32>) outs(%init : tensor<4xi32>) {
  ^bb0(%a: i32, %out: i32):
    %sum = arith.addi %a, %out : i32
    linalg.yield %sum : i32
  } -> tensor<4xi32>
  %0 = scf.forall (%i) in (4) shared_outs(%out = %x) -> tensor<4xi32> {
    %tile = tensor.extract_slice %sum[%i] [1] [1] : tensor<4xi32> to tensor<1xi32>
    %square = arith.muli %tile, %tile : tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %square into %out[%i] [1] [1] : tensor<1xi32> into tensor<4xi32>
    }
  }
  return %0, %sum : tensor<4xi32>, tensor<4xi32>
}

// CHECK-LABEL: func @later_user_needs_more_than_the_tiles
// CHECK-NEXT: %[[SUM:.*]] = linalg.generic
// CHECK:      return %{{.*}}, %[[SUM]]
func.func @later_user_needs_more_than_the_tiles(%x: tensor<4xi32>, %init: tensor<4xi32>)
    -> (tensor<4xi32>, tensor<4xi32>) {
  %sum = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<4xi32>) outs(%init : tensor<4xi32>) {
  ^bb0(%a: i32, %out: i32):
    %sum = arith.addi %a, %out : i32
    linalg.yield %sum : i32
  } -> tensor<4xi32>
  %0 = scf.forall (%i) in (3) shared_outs(%out = %x) -> tensor<4xi32> {
    %tile = tensor.extract_slice %sum[%i] [1] [1] : tensor<4xi32> to tensor<1xi32>
    %square = arith.muli %tile, %tile : tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %square into %out[%i] [1] [1] : tensor<1xi32> into tensor<4xi32>
    }
  }
  return %0, %sum : tensor<4xi32>, tensor<4xi32>
}

// CHECK-LABEL: func @slice_that_drops_a_dim
// CHECK-NEXT: scf.forall
// CHECK:        linalg.generic {{.*}} tensor<1xi32>
func.func @slice_that_drops_a_dim(%x: tensor<4xi32>, %init: tensor<4xi32>) -> tensor<4xi32> {
  %sum = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<4xi32>) outs(%init : tensor<4xi32>) {
  ^bb0(%a: i32, %out: i32):
    %sum = arith.addi %a, %out : i32
    linalg.yield %sum : i32
  } -> tensor<4xi32>
  %0 = scf.forall (%i) in (4) shared_outs(%out = %x) -> tensor<4xi32> {
    %element = tensor.extract_slice %sum[%i] [1] [1] : tensor<4xi32> to tensor<i32>
    %square = arith.muli %element, %element : tensor<i32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %square into %out[%i] [1] [1] : tensor<i32> into tensor<4xi32>
    }
  }
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: func @strided_slice_takes_a_copy
// CHECK: linalg.generic {{.*}} ins(%arg0 : tensor<4xi32>)
func.func @strided_slice_takes_a_copy(%x: tensor<4xi32>, %init: tensor<4xi32>) -> tensor<4xi32> {
  %sum = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<4xi32>) outs(%init : tensor<4xi32>) {
  ^bb0(%a: i32, %out: i32):
    %sum = arith.addi %a, %out : i32
    linalg.yield %sum : i32
  } -> tensor<4xi32>
  %0 = scf.forall (%i) in (1) shared_outs(%out = %x) -> tensor<4xi32> {
    %tile = tensor.extract_slice %sum[%i] [2] [2] : tensor<4xi32> to tensor<2xi32>
    %square = arith.muli %tile, %tile : tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %square into %out[%i] [2] [1] : tensor<2xi32> into tensor<4xi32>
    }
  }
  return %0 : tensor<4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.foreach %functions : !op {
    ^bb0(%f: !op):
      %producers = transform.structured.match ops{["linalg.generic"]} in %f : (!op) -> !op
      %loop = transform.structured.match ops{["scf.forall"]} in %f : (!op) -> !op
      %fused:2 = transform.structured.fuse_into_containing_op %producers into %loop : (!op, !op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op

// CHECK-LABEL: func @carried_tensor_is_the_init
// CHECK: scf.for {{.*}} iter_args(%[[OUT:.*]] = %arg1)
// CHECK:   tensor.extract_slice %[[OUT]]
func.func @carried_tensor_is_the_init(%x: tensor<4xi32>, %init: tensor<4xi32>) -> tensor<4xi32> {
  %sum = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<4xi32>) outs(%init : tensor<4xi32>) {
  ^bb0(%a: i32, %out: i32):
    %sum = arith.addi %a, %out : i32
    linalg.yield %sum : i32
  } -> tensor<4xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %0 = scf.for %i = %c0 to %c3 step %c1 iter_args(%out = %init) -> tensor<4xi32> {
    %tile = tensor.extract_slice %sum[%i] [1] [1] : tensor<4xi32> to tensor<1xi32>
    %new = tensor.insert_slice %tile into %out[%i] [1] [1] : tensor<1xi32> into tensor<4xi32>
    scf.yield %new : tensor<4xi32>
  }
  return %0 : tensor<4xi32>
}

// Each trip writes what the next would read.
// CHECK-LABEL: func @carried_tensor_was_overwritten
// CHECK: scf.for
// CHECK:   tensor.extract_slice %arg1
func.func @carried_tensor_was_overwritten(%x: tensor<4xi32>, %init: tensor<4xi32>) -> tensor<4xi32> {
  %sum = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<4xi32>) outs(%init : tensor<4xi32>) {
  ^bb0(%a: i32, %out: i32):
    %sum = arith.addi %a, %out : i32
    linalg.yield %sum : i32
  } -> tensor<4xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %0 = scf.for %i = %c0 to %c3 step %c1 iter_args(%out = %init) -> tensor<4xi32> {
    %next = arith.addi %i, %c1 : index
    %tile = tensor.extract_slice %sum[%i] [1] [1] : tensor<4xi32> to tensor<1xi32>
    %new = tensor.insert_slice %tile into %out[%next] [1] [1] : tensor<1xi32> into tensor<4xi32>
    scf.yield %new : tensor<4xi32>
  }
  return %0 : tensor<4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.foreach %functions : !op {
    ^bb0(%f: !op):
      %producers = transform.structured.match ops{["linalg.generic"]} in %f : (!op) -> !op
      %loop = transform.structured.match ops{["scf.for"]} in %f : (!op) -> !op
      %fused:2 = transform.structured.fuse_into_containing_op %producers into %loop : (!op, !op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op

// CHECK-LABEL: func @op_without_tiles_is_copied
// CHECK-NEXT: scf.forall
// CHECK-NEXT:   arith.subi
func.func @op_without_tiles_is_copied(%x: tensor<4xi32>, %init: tensor<4xi32>) -> tensor<4xi32> {
  %negated = arith.subi %init, %x : tensor<4xi32>
  %0 = scf.forall (%i) in (4) shared_outs(%out = %init) -> tensor<4xi32> {
    %tile = tensor.extract_slice %negated[%i] [1] [1] : tensor<4xi32> to tensor<1xi32>
    %square = arith.muli %tile, %tile : tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %square into %out[%i] [1] [1] : tensor<1xi32> into tensor<4xi32>
    }
  }
  return %0 : tensor<4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %producers = transform.structured.match ops{["arith.subi"]} in %root : (!op) -> !op
    %loop = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    %fused:2 = transform.structured.fuse_into_containing_op %producers into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}
