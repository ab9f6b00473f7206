// RUN: tensoropt %s -O --mlir-print-local-scope | FileCheck %s
// RUN: tensoropt %s -O --explain-missed -o /dev/null 2>&1 | FileCheck %s --check-prefix=MISSED

!m = tensor<64x64xf32>
!v = tensor<64xf32>
#ij = affine_map<(i, j) -> (i, j)>
#ji = affine_map<(i, j) -> (j, i)>
#i = affine_map<(i, j) -> (i)>

// CHECK-LABEL: @chain
// CHECK:      linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>, affine_map<(d0, d1) -> (d0)>,
// CHECK:        arith.addf
// CHECK-NEXT:   arith.negf
// CHECK-NOT:  linalg.generic
func.func @chain(%x: !m, %v: !v) -> !m {
  %et = tensor.empty() : !m
  %t = linalg.transpose ins(%x : !m) outs(%et : !m) permutation = [1, 0]
  %eb = tensor.empty() : !m
  %b = linalg.broadcast ins(%v : !v) outs(%eb : !m) dimensions = [1]
  %s = arith.addf %t, %b : !m
  %r = arith.negf %s : !m
  return %r : !m
}

// CHECK-LABEL: @repeated_work
// CHECK:      math.rsqrt
// CHECK-NEXT: linalg.yield
// MISSED-DAG: would run `math.rsqrt` 64 times as often (kernels -1, bytes -512, work +16,128)
func.func @repeated_work(%x: !m, %v: !v) -> !m {
  %s = math.rsqrt %v : !v
  %eb = tensor.empty() : !m
  %b = linalg.broadcast ins(%s : !v) outs(%eb : !m) dimensions = [1]
  %r = arith.mulf %x, %b : !m
  return %r : !m
}

// CHECK-LABEL: @shared_transpose
// CHECK-COUNT-2: linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>, affine_map<(d0, d1) -> (d0)>]
func.func @shared_transpose(%x: !m, %v: !v) -> (!v, !v) {
  %et = tensor.empty() : !m
  %t = linalg.transpose ins(%x : !m) outs(%et : !m) permutation = [1, 0]
  %a = linalg.reduce { arith.addf } ins(%t : !m) outs(%v : !v) dimensions = [1]
  %b = linalg.reduce { arith.mulf } ins(%t : !m) outs(%a : !v) dimensions = [1]
  return %a, %b : !v, !v
}

// CHECK-LABEL: @into_a_loop
// CHECK:      math.exp
// CHECK:      scf.for
// MISSED-DAG: is in another block, which may run less often
func.func @into_a_loop(%x: !m, %from: index, %to: index, %step: index) -> !m {
  %p = math.exp %x : !m
  %r = scf.for %i = %from to %to step %step iter_args(%sum = %x) -> !m {
    %next = arith.addf %sum, %p : !m
    scf.yield %next : !m
  }
  return %r : !m
}

// CHECK-LABEL: @too_many_operands
// CHECK-COUNT-2: linalg.generic
// MISSED-DAG: one op would have 17 operands
func.func @too_many_operands(
    %x0: !v, %x1: !v, %x2: !v, %x3: !v, %x4: !v, %x5: !v, %x6: !v, %x7: !v,
    %x8: !v, %x9: !v, %x10: !v, %x11: !v, %x12: !v, %x13: !v, %x14: !v, %x15: !v) -> !v {
  %s1 = arith.addf %x0, %x1 : !v
  %s2 = arith.addf %s1, %x2 : !v
  %s3 = arith.addf %s2, %x3 : !v
  %s4 = arith.addf %s3, %x4 : !v
  %s5 = arith.addf %s4, %x5 : !v
  %s6 = arith.addf %s5, %x6 : !v
  %s7 = arith.addf %s6, %x7 : !v
  %s8 = arith.addf %s7, %x8 : !v
  %s9 = arith.addf %s8, %x9 : !v
  %s10 = arith.addf %s9, %x10 : !v
  %s11 = arith.addf %s10, %x11 : !v
  %s12 = arith.addf %s11, %x12 : !v
  %s13 = arith.addf %s12, %x13 : !v
  %s14 = arith.addf %s13, %x14 : !v
  %s15 = arith.addf %s14, %x15 : !v
  return %s15 : !v
}

// CHECK-LABEL: @through_reshapes
// CHECK:      math.exp
// CHECK-NEXT: arith.negf
// CHECK-NEXT: math.absf
// CHECK:      tensor.collapse_shape
func.func @through_reshapes(%x: !v) -> !v {
  %a = math.exp %x : !v
  %e = tensor.expand_shape %a [[0, 1]] output_shape [8, 8] : !v into tensor<8x8xf32>
  %b = arith.negf %e : tensor<8x8xf32>
  %c = tensor.collapse_shape %b [[0, 1]] : tensor<8x8xf32> into !v
  %r = math.absf %c : !v
  return %r : !v
}

// CHECK-LABEL: @reshape_in_no_way
// CHECK:      linalg.generic
// CHECK:      tensor.expand_shape
// MISSED-DAG: does not lie between two generics
func.func @reshape_in_no_way(%x: !v) -> tensor<8x8xf32> {
  %a = math.exp %x : !v
  %e = tensor.expand_shape %a [[0, 1]] output_shape [8, 8] : !v into tensor<8x8xf32>
  return %e : tensor<8x8xf32>
}

// CHECK-LABEL: @dynamic_reshape
// CHECK:      math.exp
// CHECK:      tensor.collapse_shape
// CHECK:      arith.negf
// MISSED-DAG: would bring in a loop of dynamic size
func.func @dynamic_reshape(%x: tensor<?x8xf32>) -> tensor<?xf32> {
  %a = math.exp %x : tensor<?x8xf32>
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<?x8xf32> into tensor<?xf32>
  %r = arith.negf %c : tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: @uniform
// CHECK:      linalg.fill
func.func @uniform() -> !v {
  %two = arith.constant dense<2.0> : tensor<f32>
  %eb = tensor.empty() : !v
  %b = linalg.broadcast ins(%two : tensor<f32>) outs(%eb : !v) dimensions = [0]
  return %b : !v
}

// The two tensors may differ in size.
// CHECK-LABEL: @one_condition
// CHECK-NEXT: arith.select
func.func @one_condition(%c: i1, %x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %r = arith.select %c, %x, %y : tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: @producer_of_indices
// CHECK:      %[[COLUMN:.*]] = linalg.index 1
// CHECK-NEXT: arith.subi %in, %[[COLUMN]]
func.func @producer_of_indices(%x: tensor<4x4xindex>) -> tensor<4x4xindex> {
  %p = linalg.generic {indexing_maps = [#ji], iterator_types = ["parallel", "parallel"]} outs(%x : tensor<4x4xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  } -> tensor<4x4xindex>
  %r = arith.subi %x, %p : tensor<4x4xindex>
  return %r : tensor<4x4xindex>
}

// Its sizes contradict, so the casts stay. The init must not be made anew for ever.
// CHECK-LABEL: @cast_of_empty_stays
// CHECK: %[[EMPTY:.*]] = tensor.empty() : tensor<5xi1>
// CHECK-NEXT: tensor.cast %[[EMPTY]]
func.func @cast_of_empty_stays(%x: tensor<4xi1>, %y: tensor<5xi1>) -> tensor<?xi1> {
  %0 = tensor.cast %x : tensor<4xi1> to tensor<?xi1>
  %1 = tensor.cast %y : tensor<5xi1> to tensor<?xi1>
  %2 = arith.andi %1, %0 : tensor<?xi1>
  return %2 : tensor<?xi1>
}
