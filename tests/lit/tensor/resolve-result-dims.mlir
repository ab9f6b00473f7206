// RUN: tensoropt %s --resolve-shaped-type-result-dims --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @of_pad(
//  CHECK-NEXT:   %c1 = arith.constant 1 : index
//  CHECK-NEXT:   %0 = affine.apply affine_map<()[s0] -> (s0 + 5)>()[%arg2]
//  CHECK-NEXT:   %dim = tensor.dim %arg0, %c1 : tensor<4x?xf32>
//  CHECK-NEXT:   %1 = affine.apply affine_map<()[s0, s1] -> (s0 + s1 + 2)>()[%dim, %arg2]
//  CHECK-NEXT:   return %0, %1 :
func.func @of_pad(%x: tensor<4x?xf32>, %v: f32, %n: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = tensor.pad %x low[%n, 2] high[1, %n] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<4x?xf32> to tensor<?x?xf32>
  %1 = tensor.dim %0, %c0 : tensor<?x?xf32>
  %2 = tensor.dim %0, %c1 : tensor<?x?xf32>
  return %1, %2 : index, index
}

// CHECK-LABEL: @of_insert(
//  CHECK-NEXT:   %c0 = arith.constant 0 : index
//  CHECK-NEXT:   %dim = tensor.dim %arg1, %c0 : tensor<?xf32>
//  CHECK-NEXT:   return %dim :
func.func @of_insert(%x: tensor<2xf32>, %d: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %0 = tensor.insert_slice %x into %d[0] [2] [1] : tensor<2xf32> into tensor<?xf32>
  %1 = tensor.dim %0, %c0 : tensor<?xf32>
  return %1 : index
}

// CHECK-LABEL: @of_rank_reducing_extract(
//  CHECK-NEXT:   return %arg2 :
func.func @of_rank_reducing_extract(%x: tensor<?x?x?xf32>, %n: index, %m: index) -> index {
  %c1 = arith.constant 1 : index
  %0 = tensor.extract_slice %x[0, 0, 0] [%n, 1, %m] [1, 1, 1] : tensor<?x?x?xf32> to tensor<?x?xf32>
  %1 = tensor.dim %0, %c1 : tensor<?x?xf32>
  return %1 : index
}

// CHECK-LABEL: @unknown_or_missing_dim(
//  CHECK-NEXT:   %c3 = arith.constant 3 : index
//  CHECK-NEXT:   %inserted_slice = tensor.insert_slice %arg0 into %arg1[0] [2] [1] : tensor<2xf32> into tensor<?xf32>
//  CHECK-NEXT:   %dim = tensor.dim %inserted_slice, %arg2 : tensor<?xf32>
//  CHECK-NEXT:   %dim_0 = tensor.dim %inserted_slice, %c3 : tensor<?xf32>
//  CHECK-NEXT:   return %dim, %dim_0 :
func.func @unknown_or_missing_dim(%x: tensor<2xf32>, %d: tensor<?xf32>, %i: index) -> (index, index) {
  %c3 = arith.constant 3 : index
  %0 = tensor.insert_slice %x into %d[0] [2] [1] : tensor<2xf32> into tensor<?xf32>
  %1 = tensor.dim %0, %i : tensor<?xf32>
  %2 = tensor.dim %0, %c3 : tensor<?xf32>
  return %1, %2 : index, index
}

// CHECK-LABEL: @of_shared_output(
//  CHECK-NEXT:   %c1 = arith.constant 1 : index
//  CHECK-NEXT:   %0 = scf.forall (%arg2) in (4) shared_outs(%arg3 = %arg1) -> (tensor<4x?xf32>) {
//  CHECK-NEXT:     %dim = tensor.dim %arg1, %c1 : tensor<4x?xf32>
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %arg0 into %arg3[%arg2, 0] [1, %dim] [1, 1] : tensor<?xf32> into tensor<4x?xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %0 :
func.func @of_shared_output(%x: tensor<?xf32>, %d: tensor<4x?xf32>) -> tensor<4x?xf32> {
  %c1 = arith.constant 1 : index
  %0 = scf.forall (%i) in (4) shared_outs(%o = %d) -> tensor<4x?xf32> {
    %n = tensor.dim %o, %c1 : tensor<4x?xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %o[%i, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<4x?xf32>
    }
  }
  return %0 : tensor<4x?xf32>
}

// CHECK-LABEL: @producer_that_tells_no_sizes(
//       CHECK:   %[[R:.*]] = arith.negf
//       CHECK:   tensor.dim %[[R]]
func.func @producer_that_tells_no_sizes(%x: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %0 = arith.negf %x : tensor<?xf32>
  %1 = tensor.dim %0, %c0 : tensor<?xf32>
  return %1 : index
}
