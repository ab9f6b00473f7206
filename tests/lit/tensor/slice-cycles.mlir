// RUN: tensoropt %s --allow-unregistered-dialect --canonicalize --merge-consecutive-insert-extract \
// RUN:   --fold-tensor-subset-ops --fold-reassociative-reshapes --drop-redundant-insert-slice-rank-expansion \
// RUN:   --resolve-shaped-type-result-dims | FileCheck %s

// A module is a graph region, so its ops may feed each other in a cycle. Looking through them has to end.

%c0 = arith.constant 0 : index
%n, %v, %x = "test.inputs"() : () -> (index, f32, tensor<?xf32>)

// CHECK: tensor.extract_slice
%e0 = tensor.extract_slice %e1[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
%e1 = tensor.extract_slice %e0[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
%e2 = tensor.extract_slice %e1[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>

// CHECK: tensor.insert_slice
%i0 = tensor.insert_slice %i1 into %i1[0] [%n] [1] : tensor<?xf32> into tensor<?xf32>
%i1 = tensor.insert_slice %i0 into %i0[0] [%n] [1] : tensor<?xf32> into tensor<?xf32>
%i2 = tensor.insert_slice %i1 into %i1[0] [%n] [1] : tensor<?xf32> into tensor<?xf32>

// CHECK: tensor.pad
%p = tensor.pad %p low[%n] high[0] {
^bb0(%i: index):
  tensor.yield %v : f32
} : tensor<?xf32> to tensor<?xf32>
%size = tensor.dim %p, %c0 : tensor<?xf32>

// CHECK: "test.use"
"test.use"(%e2, %i2, %size) : (tensor<?xf32>, tensor<?xf32>, index) -> ()
