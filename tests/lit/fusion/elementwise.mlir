// RUN: tensoropt %s --linalg-fuse-elementwise-ops --mlir-print-local-scope | FileCheck %s

#id = affine_map<(i) -> (i)>
#none = affine_map<(i) -> ()>
#diagonal = affine_map<(i) -> (i, i)>
#next = affine_map<(i) -> (i + 1)>
#first_column = affine_map<(i) -> (i, 0)>
#ij = affine_map<(i, j) -> (i, j)>
#ji = affine_map<(i, j) -> (j, i)>
#i = affine_map<(i, j) -> (i)>
#sum = affine_map<(i, j) -> (i + j)>

// CHECK-LABEL: @maps_compose
// CHECK:      (d1, d0)>, {{.*}} -> (d0, d1)>, {{.*}} -> (d0, d1)>]{{.*}} ins(%arg0, %arg1 :
// CHECK-NEXT: ^bb0
// CHECK-NEXT: %[[SQUARE:.*]] = arith.muli %in, %in
// CHECK-NEXT: arith.addi %[[SQUARE]], %in_0
// CHECK-NOT:  linalg.generic
func.func @maps_compose(%x: tensor<2x3xi32>, %y: tensor<3x2xi32>) -> tensor<3x2xi32> {
  %p = linalg.generic {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x3xi32>) outs(%x : tensor<2x3xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<2x3xi32>
  %r = linalg.generic {indexing_maps = [#ji, #ij, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%p, %y : tensor<2x3xi32>, tensor<3x2xi32>) outs(%y : tensor<3x2xi32>) {
  ^bb0(%a: i32, %b: i32, %o: i32):
    %s = arith.addi %a, %b : i32
    linalg.yield %s : i32
  } -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}

// CHECK-LABEL: @into_reduction
// CHECK:      "reduction"]} ins(%arg0 : tensor<2x3xi32>) outs(%arg1
// CHECK-NOT:  linalg.generic
func.func @into_reduction(%x: tensor<2x3xi32>, %z: tensor<2xi32>) -> tensor<2xi32> {
  %p = linalg.generic {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x3xi32>) outs(%x : tensor<2x3xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<2x3xi32>
  %r = linalg.generic {indexing_maps = [#ij, #i], iterator_types = ["parallel", "reduction"]}
      ins(%p : tensor<2x3xi32>) outs(%z : tensor<2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.addi %a, %o : i32
    linalg.yield %s : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @index_follows_the_map
// CHECK:      %[[I:.*]] = linalg.index 0
// CHECK-NEXT: %[[NEXT:.*]] = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%[[I]]]
// CHECK-NEXT: arith.index_cast %[[NEXT]]
func.func @index_follows_the_map(%x: tensor<4xi32>, %y: tensor<3xi32>) -> tensor<3xi32> {
  %p = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]}
      outs(%x : tensor<4xi32>) {
  ^bb0(%o: i32):
    %i = linalg.index 0 : index
    %s = arith.index_cast %i : index to i32
    linalg.yield %s : i32
  } -> tensor<4xi32>
  %r = linalg.generic {indexing_maps = [#next, #id], iterator_types = ["parallel"]}
      ins(%p : tensor<4xi32>) outs(%y : tensor<3xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// CHECK-LABEL: @init_read_once_stays_an_output
// CHECK: %[[R:.*]]:2 = linalg.generic {{.*}} ins(%arg0 : tensor<2xi32>) outs(%arg1,
// CHECK: return %[[R]]#1
func.func @init_read_once_stays_an_output(%x: tensor<2xi32>, %d: tensor<2xi32>) -> tensor<2xi32> {
  %p = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<2xi32>) outs(%d : tensor<2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.addi %a, %o : i32
    linalg.yield %s : i32
  } -> tensor<2xi32>
  %r = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%p : tensor<2xi32>) outs(%x : tensor<2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @init_read_twice_becomes_an_input
// CHECK: linalg.generic {{.*}} ins(%arg0, %arg1 : tensor<2xi32>, tensor<2xi32>) outs(%0 : tensor<2x3xi32>)
func.func @init_read_twice_becomes_an_input(%x: tensor<2xi32>, %d: tensor<2xi32>, %y: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %p = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<2xi32>) outs(%d : tensor<2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.addi %a, %o : i32
    linalg.yield %s : i32
  } -> tensor<2xi32>
  %r = linalg.generic {indexing_maps = [#i, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%p : tensor<2xi32>) outs(%y : tensor<2x3xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

// CHECK-LABEL: @loads_move_past_no_write
// CHECK:      memref.load
// CHECK-NEXT: arith.muli
func.func @loads_move_past_no_write(%m: memref<i32>, %x: tensor<2xi32>) -> tensor<2xi32> {
  %p = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]}
      outs(%x : tensor<2xi32>) {
  ^bb0(%o: i32):
    %s = memref.load %m[] : memref<i32>
    linalg.yield %s : i32
  } -> tensor<2xi32>
  %r = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%p : tensor<2xi32>) outs(%x : tensor<2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @load_before_a_store_stays
// CHECK: memref.load
// CHECK: memref.store
func.func @load_before_a_store_stays(%m: memref<i32>, %x: tensor<2xi32>, %v: i32) -> tensor<2xi32> {
  %p = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]}
      outs(%x : tensor<2xi32>) {
  ^bb0(%o: i32):
    %s = memref.load %m[] : memref<i32>
    linalg.yield %s : i32
  } -> tensor<2xi32>
  memref.store %v, %m[] : memref<i32>
  %r = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%p : tensor<2xi32>) outs(%x : tensor<2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @assertions_also_stay_behind
// CHECK:      linalg.generic {{.*}} ins(%arg0 : tensor<4xi1>) {
// CHECK-NEXT: ^bb0
// CHECK-NEXT: cf.assert
// CHECK:      linalg.generic {{.*}} ins(%arg0 : tensor<4xi1>) outs
func.func @assertions_also_stay_behind(%x: tensor<4xi1>, %wide: tensor<4xi32>, %y: tensor<3xi32>) -> tensor<3xi32> {
  %p = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<4xi1>) outs(%wide : tensor<4xi32>) {
  ^bb0(%a: i1, %o: i32):
    cf.assert %a, "not set"
    %s = arith.extui %a : i1 to i32
    linalg.yield %s : i32
  } -> tensor<4xi32>
  %r = linalg.generic {indexing_maps = [#next, #id], iterator_types = ["parallel"]}
      ins(%p : tensor<4xi32>) outs(%y : tensor<3xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// CHECK-LABEL: @stores_are_not_repeated
// CHECK-COUNT-2: linalg.generic
func.func @stores_are_not_repeated(%m: memref<4xi32>, %x: tensor<4xi32>, %y: tensor<3xi32>) -> tensor<3xi32> {
  %p = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<4xi32>) outs(%x : tensor<4xi32>) {
  ^bb0(%a: i32, %o: i32):
    %i = linalg.index 0 : index
    memref.store %a, %m[%i] : memref<4xi32>
    linalg.yield %a : i32
  } -> tensor<4xi32>
  %r = linalg.generic {indexing_maps = [#next, #id], iterator_types = ["parallel"]}
      ins(%p : tensor<4xi32>) outs(%y : tensor<3xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// CHECK-LABEL: @shared_producer_stays
// CHECK-COUNT-2: linalg.generic
func.func @shared_producer_stays(%x: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %p = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<2xi32>) outs(%x : tensor<2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<2xi32>
  %r = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%p : tensor<2xi32>) outs(%x : tensor<2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<2xi32>
  return %p, %r : tensor<2xi32>, tensor<2xi32>
}

// CHECK-LABEL: @reduction_stays
// CHECK-COUNT-2: linalg.generic
func.func @reduction_stays(%x: tensor<2x3xi32>, %z: tensor<2xi32>) -> tensor<2xi32> {
  %p = linalg.generic {indexing_maps = [#ij, #i], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xi32>) outs(%z : tensor<2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.addi %a, %o : i32
    linalg.yield %s : i32
  } -> tensor<2xi32>
  %r = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%p : tensor<2xi32>) outs(%z : tensor<2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @partly_written_init_stays
// CHECK: linalg.generic {{.*}} outs(%arg1 : tensor<2x2xi32>)
// CHECK: linalg.generic
func.func @partly_written_init_stays(%x: tensor<2xi32>, %d: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %p = linalg.generic {indexing_maps = [#id, #diagonal], iterator_types = ["parallel"]}
      ins(%x : tensor<2xi32>) outs(%d : tensor<2x2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<2x2xi32>
  %r = linalg.generic {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%p : tensor<2x2xi32>) outs(%d : tensor<2x2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// CHECK-LABEL: @init_of_a_loop_that_may_not_run_stays
// CHECK: linalg.generic {{.*}} outs(%arg1 : tensor<2xi32>)
func.func @init_of_a_loop_that_may_not_run_stays(%x: tensor<2x?xi32>, %d: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {indexing_maps = [#ij, #i], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x?xi32>) outs(%d : tensor<2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @new_init_keeps_its_encoding
// CHECK: tensor.empty(%dim) : tensor<?xi32, "tag">
func.func @new_init_keeps_its_encoding(%x: tensor<?xi32>, %d: tensor<?xi32, "tag">) -> tensor<?xi32, "tag"> {
  %r = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<?xi32>) outs(%d : tensor<?xi32, "tag">) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<?xi32, "tag">
  return %r : tensor<?xi32, "tag">
}

// CHECK-LABEL: @only_size_of_a_reduction_stays
// CHECK-COUNT-2: linalg.generic
func.func @only_size_of_a_reduction_stays(%x: tensor<2xi32>, %y: tensor<2x3xi32>) -> tensor<2xi32> {
  %p = linalg.generic {indexing_maps = [#i, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2xi32>) outs(%y : tensor<2x3xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<2x3xi32>
  %r = linalg.generic {indexing_maps = [#ij, #i], iterator_types = ["parallel", "reduction"]}
      ins(%p : tensor<2x3xi32>) outs(%x : tensor<2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.addi %a, %o : i32
    linalg.yield %s : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @accumulating_producer_stays
// CHECK-COUNT-2: linalg.generic
func.func @accumulating_producer_stays(%x: tensor<2x3xi32>, %z: tensor<2xi32>) -> tensor<2x3xi32> {
  %p:2 = linalg.generic {indexing_maps = [#ij, #ij, #i], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x3xi32>) outs(%x, %z : tensor<2x3xi32>, tensor<2xi32>) {
  ^bb0(%a: i32, %o0: i32, %o1: i32):
    %s = arith.addi %a, %o1 : i32
    linalg.yield %s, %s : i32, i32
  } -> (tensor<2x3xi32>, tensor<2xi32>)
  %r = linalg.generic {indexing_maps = [#ji, #ji], iterator_types = ["parallel", "parallel"]}
      ins(%p#0 : tensor<2x3xi32>) outs(%x : tensor<2x3xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

// CHECK-LABEL: @larger_operand_stays
// CHECK-COUNT-2: linalg.generic
func.func @larger_operand_stays(%x: tensor<?xi32>, %y: tensor<?x?xi32>, %z: tensor<?xi32>) -> tensor<?xi32> {
  %p = linalg.generic {indexing_maps = [#sum, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<?xi32>) outs(%y : tensor<?x?xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<?x?xi32>
  %r = linalg.generic {indexing_maps = [#first_column, #id], iterator_types = ["parallel"]}
      ins(%p : tensor<?x?xi32>) outs(%z : tensor<?xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// CHECK-LABEL: @fill_and_constants
// CHECK:      %[[THREE:.*]] = arith.constant 3 : i32
// CHECK:      linalg.generic {{.*}} ins(%arg0 : tensor<2xi32>)
// CHECK-NEXT: ^bb0
// CHECK-NEXT: %[[SUM:.*]] = arith.addi %in, %arg1
// CHECK-NEXT: arith.muli %[[SUM]], %[[THREE]]
func.func @fill_and_constants(%x: tensor<2xi32>, %v: i32) -> tensor<2xi32> {
  %f = linalg.fill ins(%v : i32) outs(%x : tensor<2xi32>) -> tensor<2xi32>
  %k = arith.constant dense<3> : tensor<2xi32>
  %r = linalg.generic {indexing_maps = [#id, #id, #id, #id], iterator_types = ["parallel"]}
      ins(%x, %f, %k : tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) outs(%x : tensor<2xi32>) {
  ^bb0(%a: i32, %b: i32, %c: i32, %o: i32):
    %s = arith.addi %a, %b : i32
    %t = arith.muli %s, %c : i32
    linalg.yield %t : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @splat_that_sizes_a_loop_stays
// CHECK: ins(%cst : tensor<2x3xi32>)
func.func @splat_that_sizes_a_loop_stays(%z: tensor<2xi32>) -> tensor<2xi32> {
  %k = arith.constant dense<3> : tensor<2x3xi32>
  %r = linalg.generic {indexing_maps = [#ij, #i], iterator_types = ["parallel", "reduction"]}
      ins(%k : tensor<2x3xi32>) outs(%z : tensor<2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.addi %a, %o : i32
    linalg.yield %s : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @unsigned_splat_stays
// CHECK: ins(%cst : tensor<ui8>)
func.func @unsigned_splat_stays(%z: tensor<2xui8>) -> tensor<2xui8> {
  %k = arith.constant dense<3> : tensor<ui8>
  %r = linalg.generic {indexing_maps = [#none, #id], iterator_types = ["parallel"]}
      ins(%k : tensor<ui8>) outs(%z : tensor<2xui8>) {
  ^bb0(%a: ui8, %o: ui8):
    linalg.yield %a : ui8
  } -> tensor<2xui8>
  return %r : tensor<2xui8>
}

// CHECK-LABEL: @transposed_constant
// CHECK-NEXT{LITERAL}: arith.constant dense<[[[1, 300], [4, 6]], [[2, 3], [5, 7]]]> : tensor<2x2x2xi16>
func.func @transposed_constant(%d: tensor<2x2x2xi16>) -> tensor<2x2x2xi16> {
  %k = arith.constant dense<[[[1, 2], [300, 3]], [[4, 5], [6, 7]]]> : tensor<2x2x2xi16>
  %r = linalg.transpose ins(%k : tensor<2x2x2xi16>) outs(%d : tensor<2x2x2xi16>) permutation = [2, 0, 1]
  return %r : tensor<2x2x2xi16>
}

// CHECK-LABEL: @repeated_operands_and_results
// CHECK: %[[R:.*]] = linalg.generic {{.*}} ins(%arg0 : tensor<2xi32>) outs(%arg2 : tensor<3xi32>)
// CHECK: arith.addi %in, %in
// CHECK: return %[[R]], %[[R]]
func.func @repeated_operands_and_results(%x: tensor<2xi32>, %y: tensor<2xi32>, %d: tensor<3xi32>) -> (tensor<3xi32>, tensor<3xi32>) {
  %r:2 = linalg.generic {indexing_maps = [#id, #id, #id, #next, #next], iterator_types = ["parallel"]}
      ins(%x, %x, %y : tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) outs(%d, %d : tensor<3xi32>, tensor<3xi32>) {
  ^bb0(%a: i32, %b: i32, %c: i32, %o0: i32, %o1: i32):
    %s = arith.addi %a, %b : i32
    linalg.yield %s, %s : i32, i32
  } -> (tensor<3xi32>, tensor<3xi32>)
  return %r#0, %r#1 : tensor<3xi32>, tensor<3xi32>
}

// CHECK-LABEL: @unused_accumulation
// CHECK-NOT: arith.addi
// CHECK:     return
func.func @unused_accumulation(%x: tensor<2x3xi32>, %z: tensor<2xi32>) -> tensor<2xi32> {
  %r:2 = linalg.generic {indexing_maps = [#ij, #i, #i], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xi32>) outs(%z, %z : tensor<2xi32>, tensor<2xi32>) {
  ^bb0(%a: i32, %o0: i32, %o1: i32):
    %s = arith.addi %a, %o0 : i32
    %t = arith.muli %a, %o1 : i32
    linalg.yield %s, %t : i32, i32
  } -> (tensor<2xi32>, tensor<2xi32>)
  return %r#1 : tensor<2xi32>
}

func.func private @log(i32) -> i32

// CHECK-LABEL: @accumulating_call_stays
// CHECK: func.call @log
func.func @accumulating_call_stays(%x: tensor<2xi32>) -> tensor<2xi32> {
  %r:2 = linalg.generic {indexing_maps = [#id, #id, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<2xi32>) outs(%x, %x : tensor<2xi32>, tensor<2xi32>) {
  ^bb0(%a: i32, %o0: i32, %o1: i32):
    %s = func.call @log(%o0) : (i32) -> i32
    linalg.yield %s, %a : i32, i32
  } -> (tensor<2xi32>, tensor<2xi32>)
  return %r#1 : tensor<2xi32>
}

// CHECK-LABEL: @unread_operand_that_sizes_a_loop_stays
// CHECK: ins(%arg0 : tensor<2x3xi32>)
func.func @unread_operand_that_sizes_a_loop_stays(%x: tensor<2x3xi32>, %z: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {indexing_maps = [#ij, #i], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xi32>) outs(%z : tensor<2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %s = arith.addi %o, %o : i32
    linalg.yield %s : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
