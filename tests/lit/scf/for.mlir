// RUN: tensoropt %s --split-input-file --allow-unregistered-dialect --canonicalize | FileCheck %s

// CHECK-LABEL: func @no_trips(
// CHECK-NEXT:    return %arg0, %arg0 : i32, i32
func.func @no_trips(%x: i32, %n: index, %s: index) -> (i32, i32) {
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %a = scf.for %i = %n to %n step %s iter_args(%p = %x) -> i32 {
    %y = "test.next"(%p) : (i32) -> i32
    scf.yield %y : i32
  }
  %b = scf.for %i = %c5 to %c3 step %s iter_args(%p = %x) -> i32 {
    %y = "test.next"(%p) : (i32) -> i32
    scf.yield %y : i32
  }
  return %a, %b : i32, i32
}

// -----

// CHECK-LABEL: func @one_trip(
// CHECK-NEXT:    %c3 = arith.constant 3 : index
// CHECK-NEXT:    %0 = "test.next"(%c3, %arg0) : (index, i32) -> i32
// CHECK-NEXT:    return %0 : i32
func.func @one_trip(%x: i32) -> i32 {
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %r = scf.for %i = %c3 to %c5 step %c3 iter_args(%p = %x) -> i32 {
    %y = "test.next"(%i, %p) : (index, i32) -> i32
    scf.yield %y : i32
  }
  return %r : i32
}

// -----

// CHECK-LABEL: func @one_trip_by_offset(
// CHECK-NEXT:    "test.use"(%arg0) : (i32) -> ()
// CHECK-NEXT:    return
func.func @one_trip_by_offset(%lb: i32) {
  %c4 = arith.constant 4 : i32
  %ub = arith.addi %lb, %c4 overflow<nsw> : i32
  scf.for %i = %lb to %ub step %c4 : i32 {
    "test.use"(%i) : (i32) -> ()
  }
  return
}

// -----

// CHECK-LABEL: func @offset_that_may_wrap_stays(
// CHECK-NEXT:    %c4_i32 = arith.constant 4 : i32
// CHECK-NEXT:    %0 = arith.addi %arg0, %c4_i32 overflow<nuw> : i32
// CHECK-NEXT:    scf.for %arg1 = %arg0 to %0 step %c4_i32  : i32 {
// CHECK-NEXT:      "test.use"(%arg1) : (i32) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @offset_that_may_wrap_stays(%lb: i32) {
  %c4 = arith.constant 4 : i32
  %ub = arith.addi %lb, %c4 overflow<nuw> : i32
  scf.for %i = %lb to %ub step %c4 : i32 {
    "test.use"(%i) : (i32) -> ()
  }
  return
}

// -----

// CHECK-LABEL: func @empty_body_that_runs(
// CHECK-NEXT:    return %arg1 : i32
func.func @empty_body_that_runs(%x: i32, %y: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %r = scf.for %i = %c1 to %c9 step %c1 iter_args(%p = %x) -> i32 {
    scf.yield %y : i32
  }
  return %r : i32
}

// -----

// CHECK-LABEL: func @empty_body_that_may_not_run_stays(
// CHECK-NEXT:    %c1 = arith.constant 1 : index
// CHECK-NEXT:    %0 = scf.for %arg3 = %c1 to %arg2 step %c1 iter_args(%arg4 = %arg0) -> (i32) {
// CHECK-NEXT:      scf.yield %arg1 : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    return %0 : i32
func.func @empty_body_that_may_not_run_stays(%x: i32, %y: i32, %n: index) -> i32 {
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c1 to %n step %c1 iter_args(%p = %x) -> i32 {
    scf.yield %y : i32
  }
  return %r : i32
}

// -----

// The distance, 190, does not fit in a signed i8. The loop runs 19 times.
// CHECK-LABEL: func @wide_distance(
// CHECK-NEXT:    return %arg1 : i32
func.func @wide_distance(%x: i32, %y: i32) -> i32 {
  %lb = arith.constant -95 : i8
  %ub = arith.constant 95 : i8
  %step = arith.constant 10 : i8
  %r = scf.for %i = %lb to %ub step %step iter_args(%p = %x) -> i32 : i8 {
    scf.yield %y : i32
  }
  return %r : i32
}

// -----

// CHECK-LABEL: func @unsigned_step_with_top_bit(
// CHECK-NEXT:    %c7_i8 = arith.constant 7 : i8
// CHECK-NEXT:    "test.use"(%c7_i8) : (i8) -> ()
// CHECK-NEXT:    return
func.func @unsigned_step_with_top_bit() {
  %lb = arith.constant 7 : i8
  %ub = arith.constant 99 : i8
  %step = arith.constant 130 : i8
  scf.for unsigned %i = %lb to %ub step %step : i8 {
    "test.use"(%i) : (i8) -> ()
  }
  return
}

// -----

// CHECK-LABEL: func @unsigned_offset_with_top_bit(
// CHECK-NEXT:    return %arg2 : i32
func.func @unsigned_offset_with_top_bit(%lb: i8, %x: i32, %y: i32) -> i32 {
  %offset = arith.constant 150 : i8
  %step = arith.constant 50 : i8
  %ub = arith.addi %lb, %offset overflow<nuw> : i8
  %r = scf.for unsigned %i = %lb to %ub step %step iter_args(%p = %x) -> i32 : i8 {
    scf.yield %y : i32
  }
  return %r : i32
}

// -----

// CHECK-LABEL: func @cast_through_inserts(
// CHECK-NEXT:    %0 = scf.for %arg4 = %arg2 to %arg3 step %arg3 iter_args(%arg5 = %arg0) -> (tensor<8xf32>) {
// CHECK-NEXT:      %1 = scf.for %arg6 = %arg2 to %arg4 step %arg3 iter_args(%arg7 = %arg5) -> (tensor<8xf32>) {
// CHECK-NEXT:        %inserted = tensor.insert %arg1 into %arg7[%arg6] : tensor<8xf32>
// CHECK-NEXT:        scf.yield %inserted : tensor<8xf32>
// CHECK-NEXT:      }
// CHECK-NEXT:      scf.yield %1 : tensor<8xf32>
// CHECK-NEXT:    } {tag}
// CHECK-NEXT:    %cast = tensor.cast %0 : tensor<8xf32> to tensor<?xf32>
// CHECK-NEXT:    return %cast : tensor<?xf32>
func.func @cast_through_inserts(%t: tensor<8xf32>, %v: f32, %lb: index, %n: index) -> tensor<?xf32> {
  %init = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %r = scf.for %i = %lb to %n step %n iter_args(%p = %init) -> tensor<?xf32> {
    %q = scf.for %j = %lb to %i step %n iter_args(%inner = %p) -> tensor<?xf32> {
      %u = tensor.insert %v into %inner[%j] : tensor<?xf32>
      scf.yield %u : tensor<?xf32>
    }
    scf.yield %q : tensor<?xf32>
  } {tag}
  return %r : tensor<?xf32>
}

// -----

// CHECK-LABEL: func @cast_through_dim(
// CHECK-NEXT:    %c8 = arith.constant 8 : index
// CHECK-NEXT:    %0 = scf.for %arg3 = %arg1 to %arg2 step %arg2 iter_args(%arg4 = %arg0) -> (tensor<8xf32>) {
// CHECK-NEXT:      %cast_0 = tensor.cast %arg4 : tensor<8xf32> to tensor<?xf32>
// CHECK-NEXT:      %extracted = tensor.extract %arg4[%arg3] : tensor<8xf32>
// CHECK-NEXT:      %splat = tensor.splat %extracted[%c8] : tensor<?xf32>
// CHECK-NEXT:      %1 = arith.addf %cast_0, %splat : tensor<?xf32>
// CHECK-NEXT:      %cast_1 = tensor.cast %1 : tensor<?xf32> to tensor<8xf32>
// CHECK-NEXT:      scf.yield %cast_1 : tensor<8xf32>
// CHECK-NEXT:    }
// CHECK-NEXT:    %cast = tensor.cast %0 : tensor<8xf32> to tensor<?xf32>
// CHECK-NEXT:    return %cast : tensor<?xf32>
func.func @cast_through_dim(%t: tensor<8xf32>, %lb: index, %n: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %init = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %r = scf.for %i = %lb to %n step %n iter_args(%p = %init) -> tensor<?xf32> {
    %size = tensor.dim %p, %c0 : tensor<?xf32>
    %v = tensor.extract %p[%i] : tensor<?xf32>
    %all = tensor.splat %v[%size] : tensor<?xf32>
    %sum = arith.addf %p, %all : tensor<?xf32>
    scf.yield %sum : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// -----

// CHECK-LABEL: func @cast_of_growing_tensor_stays(
// CHECK-NEXT:    %cast = tensor.cast %arg0 : tensor<8xf32> to tensor<?xf32>
// CHECK-NEXT:    %0 = scf.for %arg3 = %arg1 to %arg2 step %arg2 iter_args(%arg4 = %cast) -> (tensor<?xf32>) {
// CHECK-NEXT:      %concat = tensor.concat dim(0) %arg4, %arg4 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
// CHECK-NEXT:      scf.yield %concat : tensor<?xf32>
// CHECK-NEXT:    }
// CHECK-NEXT:    return %0 : tensor<?xf32>
func.func @cast_of_growing_tensor_stays(%t: tensor<8xf32>, %lb: index, %n: index) -> tensor<?xf32> {
  %init = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %r = scf.for %i = %lb to %n step %n iter_args(%p = %init) -> tensor<?xf32> {
    %twice = tensor.concat dim(0) %p, %p : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    scf.yield %twice : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// -----

// CHECK-LABEL: func @cast_of_swapped_tensor_stays(
// CHECK-NEXT:    %cast = tensor.cast %arg0 : tensor<8xf32> to tensor<?xf32>
// CHECK-NEXT:    %0:2 = scf.for %arg4 = %arg2 to %arg3 step %arg3 iter_args(%arg5 = %cast, %arg6 = %arg1) -> (tensor<?xf32>, tensor<?xf32>) {
// CHECK-NEXT:      scf.yield %arg6, %arg5 : tensor<?xf32>, tensor<?xf32>
// CHECK-NEXT:    }
// CHECK-NEXT:    return %0#0 : tensor<?xf32>
func.func @cast_of_swapped_tensor_stays(%t: tensor<8xf32>, %u: tensor<?xf32>, %lb: index, %n: index) -> tensor<?xf32> {
  %init = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %r:2 = scf.for %i = %lb to %n step %n iter_args(%p = %init, %q = %u) -> (tensor<?xf32>, tensor<?xf32>) {
    scf.yield %q, %p : tensor<?xf32>, tensor<?xf32>
  }
  return %r#0 : tensor<?xf32>
}

// -----

// CHECK-LABEL: func @invariant_iter_args(
// CHECK-NEXT:    scf.for %arg3 = %arg1 to %arg2 step %arg2 {
// CHECK-NEXT:      "test.use"(%arg0) : (i32) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    return %arg0, %arg0 : i32, i32
func.func @invariant_iter_args(%x: i32, %lb: index, %n: index) -> (i32, i32) {
  %r:2 = scf.for %i = %lb to %n step %n iter_args(%p = %x, %q = %x) -> (i32, i32) {
    "test.use"(%p) : (i32) -> ()
    scf.yield %q, %p : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}

// -----

// CHECK-LABEL: func @rotating_iter_args_stay(
// CHECK-NEXT:    %0:2 = scf.for %arg4 = %arg2 to %arg3 step %arg3 iter_args(%arg5 = %arg0, %arg6 = %arg1) -> (i32, i32) {
// CHECK-NEXT:      scf.yield %arg6, %arg5 : i32, i32
// CHECK-NEXT:    }
// CHECK-NEXT:    return %0#0 : i32
func.func @rotating_iter_args_stay(%x: i32, %y: i32, %lb: index, %n: index) -> i32 {
  %r:2 = scf.for %i = %lb to %n step %n iter_args(%p = %x, %q = %y) -> (i32, i32) {
    scf.yield %q, %p : i32, i32
  }
  return %r#0 : i32
}

// -----

// CHECK-LABEL: func @duplicate_iter_args(
// CHECK-NEXT:    %0:2 = scf.for %arg4 = %arg2 to %arg3 step %arg3 iter_args(%arg5 = %arg0, %arg6 = %arg1) -> (i32, i32) {
// CHECK-NEXT:      %1 = "test.next"(%arg5, %arg5, %arg6) : (i32, i32, i32) -> i32
// CHECK-NEXT:      scf.yield %1, %1 : i32, i32
// CHECK-NEXT:    } {tag}
// CHECK-NEXT:    return %0#0, %0#0, %0#1 : i32, i32, i32
func.func @duplicate_iter_args(%x: i32, %y: i32, %lb: index, %n: index) -> (i32, i32, i32) {
  %r:3 = scf.for %i = %lb to %n step %n iter_args(%p = %x, %q = %x, %other = %y) -> (i32, i32, i32) {
    %z = "test.next"(%p, %q, %other) : (i32, i32, i32) -> i32
    scf.yield %z, %z, %z : i32, i32, i32
  } {tag}
  return %r#0, %r#1, %r#2 : i32, i32, i32
}

// -----

// CHECK-LABEL: func @cast_stays_where_the_body_selects_another_size(
// CHECK:         scf.for {{.*}} -> (tensor<?xf32>)
func.func @cast_stays_where_the_body_selects_another_size(%x: tensor<3xf32>, %y: tensor<?xf32>, %n: index, %c: i1) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %cast = tensor.cast %x : tensor<3xf32> to tensor<?xf32>
  %0 = scf.for %i = %c0 to %n step %c1 iter_args(%kept = %cast) -> tensor<?xf32> {
    %next = arith.select %c, %y, %kept : tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  return %0 : tensor<?xf32>
}
