// RUN: tensoropt %s --split-input-file --allow-unregistered-dialect --cse | FileCheck %s

// CHECK-LABEL: func @operand_order(
// CHECK-NEXT:    %0 = arith.addi %arg0, %arg1 : i32
// CHECK-NEXT:    %1 = arith.subi %arg0, %arg1 : i32
// CHECK-NEXT:    %2 = arith.subi %arg1, %arg0 : i32
// CHECK-NEXT:    return %0, %0, %1, %2 : i32, i32, i32, i32
func.func @operand_order(%x: i32, %y: i32) -> (i32, i32, i32, i32) {
  %sum = arith.addi %x, %y : i32
  %commuted = arith.addi %y, %x : i32
  %difference = arith.subi %x, %y : i32
  %negated = arith.subi %y, %x : i32
  return %sum, %commuted, %difference, %negated : i32, i32, i32, i32
}

// -----

// CHECK-LABEL: func @attributes_and_types_count(
// CHECK-NEXT:    %0 = arith.muli %arg0, %arg0 : i32
// CHECK-NEXT:    %1 = arith.muli %arg0, %arg0 overflow<nsw> : i32
// CHECK-NEXT:    %2 = arith.muli %arg0, %arg0 {tag} : i32
// CHECK-NEXT:    %3 = arith.extsi %arg0 : i32 to i64
// CHECK-NEXT:    %4 = arith.extsi %arg0 : i32 to i48
// CHECK-NEXT:    return %0, %1, %2, %3, %4 : i32, i32, i32, i64, i48
func.func @attributes_and_types_count(%x: i32) -> (i32, i32, i32, i64, i48) {
  %plain = arith.muli %x, %x : i32
  %flagged = arith.muli %x, %x overflow<nsw> : i32
  %tagged = arith.muli %x, %x {tag} : i32
  %wide = arith.extsi %x : i32 to i64
  %narrower = arith.extsi %x : i32 to i48
  return %plain, %flagged, %tagged, %wide, %narrower : i32, i32, i32, i64, i48
}

// -----

// CHECK-LABEL: func @only_the_last_dead_op_goes(
// CHECK-NEXT:    %0 = arith.muli %arg0, %arg0 : i32
// CHECK-NEXT:    %1 = "test.unknown"() : () -> i32
// CHECK-NEXT:    %2 = "test.unknown"() : () -> i32
// CHECK-NEXT:    return
func.func @only_the_last_dead_op_goes(%x: i32) {
  %square = arith.muli %x, %x : i32
  %dead = arith.addi %square, %x : i32
  %a = "test.unknown"() : () -> i32
  %b = "test.unknown"() : () -> i32
  return
}

// -----

// CHECK-LABEL: func @reads_until_a_write(
// CHECK-NEXT:    %0 = bufferization.to_tensor %arg0 : memref<4xf32> to tensor<4xf32>
// CHECK-NEXT:    "test.write"(%0, %0) : (tensor<4xf32>, tensor<4xf32>) -> ()
// CHECK-NEXT:    %1 = bufferization.to_tensor %arg0 : memref<4xf32> to tensor<4xf32>
// CHECK-NEXT:    "test.use"(%1) : (tensor<4xf32>) -> ()
// CHECK-NEXT:    return
func.func @reads_until_a_write(%m: memref<4xf32>) {
  %first = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
  %again = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
  "test.write"(%first, %again) : (tensor<4xf32>, tensor<4xf32>) -> ()
  %later = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
  "test.use"(%later) : (tensor<4xf32>) -> ()
  return
}

// -----

// CHECK-LABEL: func @dominating_blocks(
// CHECK-NEXT:    %0 = arith.muli %arg1, %arg1 : i32
// CHECK-NEXT:    cf.cond_br %arg0, ^bb1, ^bb2(%0 : i32)
// CHECK-NEXT:  ^bb1:
// CHECK-NEXT:    %1 = arith.addi %0, %arg1 : i32
// CHECK-NEXT:    cf.br ^bb2(%1 : i32)
// CHECK-NEXT:  ^bb2(%2: i32):
// CHECK-NEXT:    %3 = arith.addi %0, %arg1 : i32
// CHECK-NEXT:    %4 = arith.subi %2, %3 : i32
// CHECK-NEXT:    return %4 : i32
func.func @dominating_blocks(%c: i1, %x: i32) -> i32 {
  %square = arith.muli %x, %x : i32
  cf.cond_br %c, ^side, ^join(%square : i32)
^side:
  %same = arith.muli %x, %x : i32
  %sum = arith.addi %same, %x : i32
  cf.br ^join(%sum : i32)
^join(%a: i32):
  %not_dominated = arith.addi %square, %x : i32
  %r = arith.subi %a, %not_dominated : i32
  return %r : i32
}

// -----

// CHECK-LABEL: func @scopes(
// CHECK-NEXT:    %0 = arith.muli %arg1, %arg1 : i32
// CHECK-NEXT:    %1 = scf.if %arg0 -> (i32) {
// CHECK-NEXT:      %2 = arith.subi %0, %arg1 : i32
// CHECK-NEXT:      scf.yield %2 : i32
// CHECK-NEXT:    } else {
// CHECK-NEXT:      %2 = arith.subi %0, %arg1 : i32
// CHECK-NEXT:      scf.yield %2 : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    "test.maybe_isolated"() ({
// CHECK-NEXT:      %2 = arith.muli %arg1, %arg1 : i32
// CHECK-NEXT:      "test.use"(%2) : (i32) -> ()
// CHECK-NEXT:    }) : () -> ()
// CHECK-NEXT:    return %0, %1 : i32, i32
func.func @scopes(%c: i1, %x: i32) -> (i32, i32) {
  %outer = arith.muli %x, %x : i32
  %r = scf.if %c -> i32 {
    %same = arith.muli %x, %x : i32
    %left = arith.subi %same, %x : i32
    scf.yield %left : i32
  } else {
    %right = arith.subi %outer, %x : i32
    scf.yield %right : i32
  }
  "test.maybe_isolated"() ({
    %own = arith.muli %x, %x : i32
    "test.use"(%own) : (i32) -> ()
  }) : () -> ()
  return %outer, %r : i32, i32
}

// -----

// CHECK-LABEL: func @equal_regions(
// CHECK-NEXT:    %0 = scf.for %arg2 = %arg0 to %arg1 step %arg1 iter_args(%arg3 = %arg0) -> (index) {
// CHECK-NEXT:      %2 = arith.subi %arg3, %arg2 : index
// CHECK-NEXT:      scf.yield %2 : index
// CHECK-NEXT:    }
// CHECK-NEXT:    %1 = scf.for %arg2 = %arg0 to %arg1 step %arg1 iter_args(%arg3 = %arg0) -> (index) {
// CHECK-NEXT:      %2 = arith.subi %arg2, %arg3 : index
// CHECK-NEXT:      scf.yield %2 : index
// CHECK-NEXT:    }
// CHECK-NEXT:    return %0, %1, %1 : index, index, index
func.func @equal_regions(%x: index, %n: index) -> (index, index, index) {
  %a = scf.for %i = %x to %n step %n iter_args(%p = %x) -> index {
    %d = arith.subi %p, %i : index
    scf.yield %d : index
  }
  %b = scf.for %i = %x to %n step %n iter_args(%p = %x) -> index {
    %d = arith.subi %i, %p : index
    scf.yield %d : index
  }
  %like_b = scf.for %i = %x to %n step %n iter_args(%p = %x) -> index {
    %d = arith.subi %i, %p : index
    scf.yield %d : index
  }
  return %a, %b, %like_b : index, index, index
}

// -----

// CHECK-LABEL: func @equal_regions_with_effects_stay(
// CHECK-NEXT:    %0 = scf.execute_region -> i32 {
// CHECK-NEXT:      "test.write"() : () -> ()
// CHECK-NEXT:      scf.yield %arg0 : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    %1 = scf.execute_region -> i32 {
// CHECK-NEXT:      "test.write"() : () -> ()
// CHECK-NEXT:      scf.yield %arg0 : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    return %0, %1 : i32, i32
func.func @equal_regions_with_effects_stay(%x: i32) -> (i32, i32) {
  %a = scf.execute_region -> i32 {
    "test.write"() : () -> ()
    scf.yield %x : i32
  }
  %b = scf.execute_region -> i32 {
    "test.write"() : () -> ()
    scf.yield %x : i32
  }
  return %a, %b : i32, i32
}

// -----

// A user that comes before the duplicate keeps it.
// CHECK-LABEL: module @graph_region
// CHECK-NEXT:    %0 = arith.muli %c1_i32_0, %c1_i32_0 : i32
// CHECK-NEXT:    %c1_i32 = arith.constant 1 : i32
// CHECK-NEXT:    %c1_i32_0 = arith.constant 1 : i32
// CHECK-NEXT:    "test.use"(%0, %c1_i32, %c1_i32) : (i32, i32, i32) -> ()
// CHECK-NEXT:  }
module @graph_region {
  %early = arith.muli %second, %second : i32
  %first = arith.constant 1 : i32
  %second = arith.constant 1 : i32
  "test.use"(%early, %first, %second) : (i32, i32, i32) -> ()
}

// -----

// mlir-opt takes the inner index for the outer one.
// CHECK-LABEL: func @index_belongs_to_its_generic(
// CHECK:         linalg.generic
// CHECK:           %[[ROW:.*]] = linalg.index 0
// CHECK-NEXT:      linalg.generic
// CHECK:             %[[COLUMN:.*]] = linalg.index 0
// CHECK-NEXT:        arith.subi %[[COLUMN]], %[[ROW]]
// CHECK-NOT:       linalg.index
// CHECK:           tensor.extract %{{.*}}[%[[ROW]]]
#same = affine_map<(i) -> (i)>
func.func @index_belongs_to_its_generic(%rows: tensor<2xindex>, %columns: tensor<3xindex>) -> tensor<2xindex> {
  %0 = linalg.generic {indexing_maps = [#same], iterator_types = ["parallel"]} outs(%rows : tensor<2xindex>) {
  ^bb0(%a: index):
    %row = linalg.index 0 : index
    %1 = linalg.generic {indexing_maps = [#same], iterator_types = ["parallel"]} outs(%columns : tensor<3xindex>) {
    ^bb0(%b: index):
      %column = linalg.index 0 : index
      %distance = arith.subi %column, %row : index
      linalg.yield %distance : index
    } -> tensor<3xindex>
    %again = linalg.index 0 : index
    %element = tensor.extract %1[%again] : tensor<3xindex>
    linalg.yield %element : index
  } -> tensor<2xindex>
  return %0 : tensor<2xindex>
}
