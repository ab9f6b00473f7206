// RUN: tensoropt %s --split-input-file --scf-forall-to-for | FileCheck %s

// CHECK-LABEL: func @buffers
// CHECK:         scf.for %arg2 = %c0 to %arg1 step %c1
// CHECK-NEXT:      scf.for %arg3 = %c1 to %c4 step %c2
// CHECK-NEXT:        memref.store %arg2, %arg0[%arg2, %arg3]
func.func @buffers(%m: memref<?x4xindex>, %n: index) {
  scf.forall (%i, %j) = (0, 1) to (%n, 4) step (1, 2) {
    memref.store %i, %m[%i, %j] : memref<?x4xindex>
  }
  return
}

// -----

// A thread's own slice is read from the carried tensor. Any other is read as it was before the loop.
// CHECK-LABEL: func @outputs
// CHECK:         %0 = scf.for %arg1 {{.*}} iter_args(%arg2 = %arg0)
// CHECK:           tensor.extract_slice %arg2[%1]
// CHECK-NEXT:      tensor.extract_slice %arg0[0]
// CHECK:           %[[NEXT:.*]] = tensor.insert_slice %2 into %arg2[%1]
// CHECK-NEXT:      scf.yield %[[NEXT]]
func.func @outputs(%x: tensor<6xi32>) -> tensor<6xi32> {
  %r = scf.forall (%i) in (3) shared_outs(%o = %x) -> tensor<6xi32> {
    %at = affine.apply affine_map<(i) -> (i * 2)>(%i)
    %own = tensor.extract_slice %o[%at] [2] [1] : tensor<6xi32> to tensor<2xi32>
    %first = tensor.extract_slice %o[0] [2] [1] : tensor<6xi32> to tensor<2xi32>
    %sum = arith.addi %own, %first : tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %sum into %o[%at] [2] [1] : tensor<2xi32> into tensor<6xi32>
    }
  }
  return %r : tensor<6xi32>
}

// -----

// CHECK-LABEL: func @overlapping_threads
// CHECK:         tensor.extract_slice %arg0[%arg1]
func.func @overlapping_threads(%x: tensor<4xi32>) -> tensor<4xi32> {
  %r = scf.forall (%i) in (3) shared_outs(%o = %x) -> tensor<4xi32> {
    %part = tensor.extract_slice %o[%i] [2] [1] : tensor<4xi32> to tensor<2xi32>
    %twice = arith.addi %part, %part : tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %twice into %o[%i] [2] [1] : tensor<2xi32> into tensor<4xi32>
    }
  }
  return %r : tensor<4xi32>
}
