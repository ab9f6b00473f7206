// RUN: tensoropt %s --split-input-file --transform-interpreter --verify-diagnostics --check-rewrites | FileCheck %s

// CHECK-LABEL: func @last_trip
// CHECK:       %[[FULL:.*]] = scf.for {{.*}} = %c0 to %c8
// CHECK:       scf.for {{.*}} = %c8 to %c10 {{.*}} = %[[FULL]])
func.func @last_trip(%x: index) -> index {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %end = arith.constant 10 : index
  %0 = scf.for %i = %c0 to %end step %c4 iter_args(%sum = %x) -> index {
    %next = arith.addi %sum, %i : index
    scf.yield %next : index
  }
  return %0 : index
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !transform.op<"scf.for">
    %rest, %trip = transform.loop.peel %ops : (!transform.op<"scf.for">) -> (!op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @first_trip
// CHECK:       %[[FIRST:.*]] = scf.for {{.*}} = %c0 to %c4
// CHECK:       scf.for {{.*}} to %c12 {{.*}} = %[[FIRST]])
func.func @first_trip(%x: index) -> index {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %end = arith.constant 12 : index
  %0 = scf.for %i = %c0 to %end step %c4 iter_args(%sum = %x) -> index {
    %next = arith.addi %sum, %i : index
    scf.yield %next : index
  }
  return %0 : index
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !transform.op<"scf.for">
    %rest, %trip = transform.loop.peel %ops {peel_front = true} : (!transform.op<"scf.for">) -> (!op, !op)
    transform.yield
  }
}

// -----

func.func @no_remainder(%x: index) -> index {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %end = arith.constant 12 : index
  %0 = scf.for %i = %c0 to %end step %c4 iter_args(%sum = %x) -> index {
    %next = arith.addi %sum, %i : index
    scf.yield %next : index
  }
  return %0 : index
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !transform.op<"scf.for">
    // expected-error @below {{failed to peel the last iteration: its step divides its range}}
    %rest, %trip = transform.loop.peel %ops : (!transform.op<"scf.for">) -> (!op, !op)
    transform.yield
  }
}

// -----

func.func @one_trip(%x: index) -> index {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %end = arith.constant 3 : index
  %0 = scf.for %i = %c0 to %end step %c4 iter_args(%sum = %x) -> index {
    %next = arith.addi %sum, %i : index
    scf.yield %next : index
  }
  return %0 : index
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !transform.op<"scf.for">
    // expected-error @below {{failed to peel the first iteration: it has at most one trip}}
    %rest, %trip = transform.loop.peel %ops {peel_front = true} : (!transform.op<"scf.for">) -> (!op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @nest
// CHECK:       scf.for %[[I:[a-z0-9]+]] = {{.*}} to %c2
// CHECK-NEXT:  scf.for %[[J:[a-z0-9]+]] = {{.*}} to %c3
// CHECK-NEXT:  memref.store %[[J]], %arg0[%[[I]], %[[J]]]
func.func @nest(%m: memref<2x3xindex>) {
  scf.forall (%i, %j) in (2, 3) {
    memref.store %j, %m[%i, %j] : memref<2x3xindex>
  }
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    %outer, %inner = transform.loop.forall_to_for %ops : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @threads_on_tensors
// CHECK-NOT:   scf.forall
// CHECK:       scf.for
// CHECK:       linalg.matmul
// CHECK:       tensor.insert_slice
func.func @threads_on_tensors(%a: tensor<5x7xi32>, %b: tensor<7x6xi32>, %c: tensor<5x6xi32>) -> tensor<5x6xi32> {
  %0 = linalg.matmul ins(%a, %b : tensor<5x7xi32>, tensor<7x6xi32>) outs(%c : tensor<5x6xi32>) -> tensor<5x6xi32>
  return %0 : tensor<5x6xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tile, %threads = transform.structured.tile_using_forall %ops tile_sizes [2] : (!op) -> (!op, !op)
    %loop = transform.loop.forall_to_for %threads : (!op) -> !op
    transform.yield
  }
}

// -----

func.func @too_few_results(%m: memref<2x3xindex>) {
  // expected-note @below {{payload op}}
  scf.forall (%i, %j) in (2, 3) {
    memref.store %j, %m[%i, %j] : memref<2x3xindex>
  }
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    // expected-error @below {{op expects as many results (1) as payload has induction variables (2)}}
    %outer = transform.loop.forall_to_for %ops : (!op) -> !op
    transform.yield
  }
}

// -----

func.func @one(%m: memref<2x3xindex>) {
  scf.forall (%i, %j) in (2, 3) {
    memref.store %j, %m[%i, %j] : memref<2x3xindex>
  }
  return
}

func.func @another(%m: memref<2x3xindex>) {
  scf.forall (%i, %j) in (2, 3) {
    memref.store %j, %m[%i, %j] : memref<2x3xindex>
  }
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    // expected-error @below {{expected a single payload op}}
    %outer, %inner = transform.loop.forall_to_for %ops : (!op) -> (!op, !op)
    transform.yield
  }
}
