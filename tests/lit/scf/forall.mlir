// RUN: tensoropt %s --split-input-file --allow-unregistered-dialect --canonicalize | FileCheck %s

// CHECK-LABEL: func @dim_of_result(
// CHECK-NEXT:    %c0 = arith.constant 0 : index
// CHECK-NEXT:    %dim = tensor.dim %arg0, %c0 : tensor<?xf32>
// CHECK-NEXT:    return %dim : index
func.func @dim_of_result(%t: tensor<?xf32>, %u: tensor<1xf32>, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %r = scf.forall (%i) in (%n) shared_outs(%o = %t) -> tensor<?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %u into %o[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  %size = tensor.dim %r, %c0 : tensor<?xf32>
  return %size : index
}

// -----

// CHECK-LABEL: func @cast_output_keeps_its_inserts(
// CHECK-NEXT:    %0:2 = scf.forall (%arg4) in (6) shared_outs(%arg5 = %arg0, %arg6 = %arg1) -> (tensor<6xf32>, tensor<?xf32>) {
// CHECK-NEXT:      scf.forall.in_parallel {
// CHECK-NEXT:        tensor.parallel_insert_slice %arg3 into %arg6[%arg4] [1] [1] : tensor<1xf32> into tensor<?xf32>
// CHECK-NEXT:        tensor.parallel_insert_slice %arg2 into %arg5[%arg4] [1] [1] : tensor<1xf32> into tensor<6xf32>
// CHECK-NEXT:      }
// CHECK-NEXT:    }
// CHECK-NEXT:    %cast = tensor.cast %0#0 : tensor<6xf32> to tensor<?xf32>
// CHECK-NEXT:    return %cast, %0#1 : tensor<?xf32>, tensor<?xf32>
func.func @cast_output_keeps_its_inserts(%s: tensor<6xf32>, %t: tensor<?xf32>, %u: tensor<1xf32>, %v: tensor<1xf32>)
    -> (tensor<?xf32>, tensor<?xf32>) {
  %cast = tensor.cast %s : tensor<6xf32> to tensor<?xf32>
  %r:2 = scf.forall (%i) in (6) shared_outs(%first = %cast, %second = %t) -> (tensor<?xf32>, tensor<?xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %v into %second[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
      tensor.parallel_insert_slice %u into %first[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  return %r#0, %r#1 : tensor<?xf32>, tensor<?xf32>
}

// -----

// Valid as long as %n is 0, but not with the static type.
// CHECK-LABEL: func @cast_with_insert_out_of_bounds_stays(
// CHECK-NEXT:    %cast = tensor.cast %arg0 : tensor<6xf32> to tensor<?xf32>
// CHECK-NEXT:    %0 = scf.forall (%arg3) in (%arg2) shared_outs(%arg4 = %cast) -> (tensor<?xf32>) {
// CHECK-NEXT:      scf.forall.in_parallel {
// CHECK-NEXT:        tensor.parallel_insert_slice %arg1 into %arg4[9] [1] [1] : tensor<1xf32> into tensor<?xf32>
// CHECK-NEXT:      }
// CHECK-NEXT:    }
// CHECK-NEXT:    return %0 : tensor<?xf32>
func.func @cast_with_insert_out_of_bounds_stays(%s: tensor<6xf32>, %u: tensor<1xf32>, %n: index) -> tensor<?xf32> {
  %cast = tensor.cast %s : tensor<6xf32> to tensor<?xf32>
  %r = scf.forall (%i) in (%n) shared_outs(%o = %cast) -> tensor<?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %u into %o[9] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  return %r : tensor<?xf32>
}

// -----

// CHECK-LABEL: func @constant_bounds(
// CHECK-NEXT:    scf.forall (%arg1, %arg2) = (2, 0) to (8, %arg0) step (2, 8) {
// CHECK-NEXT:      "test.use"(%arg1, %arg2) : (index, index) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @constant_bounds(%n: index) {
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  scf.forall (%i, %j) = (%c2, 0) to (%c8, %n) step (%c2, %c8) {
    "test.use"(%i, %j) : (index, index) -> ()
  }
  return
}

// -----

// In a static list this number would mean "dynamic".
// CHECK-LABEL: func @least_bound_stays_an_operand(
// CHECK-NEXT:    %c-9223372036854775808 = arith.constant -9223372036854775808 : index
// CHECK-NEXT:    scf.forall (%arg1) = (%c-9223372036854775808) to (%arg0) step (1) {
// CHECK-NEXT:      "test.use"(%arg1) : (index) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @least_bound_stays_an_operand(%n: index) {
  %least = arith.constant -9223372036854775808 : index
  scf.forall (%i) = (%least) to (%n) step (1) {
    "test.use"(%i) : (index) -> ()
  }
  return
}

// -----

// CHECK-LABEL: func @unused_and_unwritten_outputs(
// CHECK-NEXT:    %0 = scf.forall (%arg3) in (6) shared_outs(%arg4 = %arg0) -> (tensor<6xf32>) {
// CHECK-NEXT:      %extracted_slice = tensor.extract_slice %arg1[%arg3] [1] [1] : tensor<6xf32> to tensor<1xf32>
// CHECK-NEXT:      scf.forall.in_parallel {
// CHECK-NEXT:        tensor.parallel_insert_slice %extracted_slice into %arg4[%arg3] [1] [1] : tensor<1xf32> into tensor<6xf32>
// CHECK-NEXT:      }
// CHECK-NEXT:    }
// CHECK-NEXT:    return %arg1, %0 : tensor<6xf32>, tensor<6xf32>
func.func @unused_and_unwritten_outputs(%s: tensor<6xf32>, %t: tensor<6xf32>, %u: tensor<1xf32>)
    -> (tensor<6xf32>, tensor<6xf32>) {
  %r:3 = scf.forall (%i) in (6) shared_outs(%unused = %s, %unwritten = %t, %kept = %s)
      -> (tensor<6xf32>, tensor<6xf32>, tensor<6xf32>) {
    %part = tensor.extract_slice %unwritten[%i] [1] [1] : tensor<6xf32> to tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %kept[%i] [1] [1] : tensor<1xf32> into tensor<6xf32>
      tensor.parallel_insert_slice %u into %unused[%i] [1] [1] : tensor<1xf32> into tensor<6xf32>
    }
  }
  return %r#1, %r#2 : tensor<6xf32>, tensor<6xf32>
}

// -----

// CHECK-LABEL: func @unused_output_as_source(
// CHECK-NEXT:    %0 = scf.forall (%arg2) in (6) shared_outs(%arg3 = %arg1) -> (tensor<6xf32>) {
// CHECK-NEXT:      scf.forall.in_parallel {
// CHECK-NEXT:        tensor.parallel_insert_slice %arg0 into %arg3[%arg2] [1] [1] : tensor<1xf32> into tensor<6xf32>
// CHECK-NEXT:      }
// CHECK-NEXT:    }
// CHECK-NEXT:    return %0 : tensor<6xf32>
func.func @unused_output_as_source(%s: tensor<1xf32>, %t: tensor<6xf32>) -> tensor<6xf32> {
  %r:2 = scf.forall (%i) in (6) shared_outs(%source = %s, %dest = %t) -> (tensor<1xf32>, tensor<6xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %source into %dest[%i] [1] [1] : tensor<1xf32> into tensor<6xf32>
    }
  }
  return %r#1 : tensor<6xf32>
}

// -----

// CHECK-LABEL: func @trivial_dims(
// CHECK-NEXT:    %c3 = arith.constant 3 : index
// CHECK-NEXT:    scf.forall (%arg1) in (%arg0) {
// CHECK-NEXT:      "test.use"(%c3, %arg1) : (index, index) -> ()
// CHECK-NEXT:    } {tag}
// CHECK-NEXT:    return
func.func @trivial_dims(%n: index) {
  scf.forall (%i, %j) in (%n, 0) {
    "test.never"() : () -> ()
  }
  scf.forall (%i, %j) = (3, 0) to (5, %n) step (2, 1) {
    "test.use"(%i, %j) : (index, index) -> ()
  } {tag}
  return
}

// -----

// CHECK-LABEL: func @one_trip_chains_inserts_by_destination(
// CHECK-NEXT:    %inserted_slice = tensor.insert_slice %arg2 into %arg1[1] [1] [1] : tensor<1xf32> into tensor<6xf32>
// CHECK-NEXT:    %inserted_slice_0 = tensor.insert_slice %arg2 into %arg0[2] [1] [1] : tensor<1xf32> into tensor<6xf32>
// CHECK-NEXT:    %inserted_slice_1 = tensor.insert_slice %arg2 into %inserted_slice[3] [1] [1] : tensor<1xf32> into tensor<6xf32>
// CHECK-NEXT:    return %inserted_slice_0, %inserted_slice_1 : tensor<6xf32>, tensor<6xf32>
func.func @one_trip_chains_inserts_by_destination(%s: tensor<6xf32>, %t: tensor<6xf32>, %u: tensor<1xf32>)
    -> (tensor<6xf32>, tensor<6xf32>) {
  %r:2 = scf.forall (%i) in (1) shared_outs(%first = %s, %second = %t) -> (tensor<6xf32>, tensor<6xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %u into %second[1] [1] [1] : tensor<1xf32> into tensor<6xf32>
      tensor.parallel_insert_slice %u into %first[2] [1] [1] : tensor<1xf32> into tensor<6xf32>
      tensor.parallel_insert_slice %u into %second[3] [1] [1] : tensor<1xf32> into tensor<6xf32>
    }
  }
  return %r#0, %r#1 : tensor<6xf32>, tensor<6xf32>
}

// -----

// CHECK-LABEL: func @mapped_dims_stay(
// CHECK-NEXT:    %c0 = arith.constant 0 : index
// CHECK-NEXT:    scf.forall (%arg0, %arg1) in (1, 4) {
// CHECK-NEXT:      "test.use"(%c0, %arg1) : (index, index) -> ()
// CHECK-NEXT:    } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
// CHECK-NEXT:    return
func.func @mapped_dims_stay() {
  scf.forall (%i, %j) in (1, 4) {
    "test.use"(%i, %j) : (index, index) -> ()
  } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
  return
}
