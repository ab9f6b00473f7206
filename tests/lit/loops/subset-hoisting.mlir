// RUN: tensoropt %s --split-input-file --loop-invariant-subset-hoisting | FileCheck %s

// CHECK-LABEL: func @one
// CHECK:         %[[PART:.*]] = tensor.extract_slice %arg0[%arg1]
// CHECK-NEXT:    %0:2 = scf.for {{.*}} iter_args(%[[T:.*]] = %arg0, %[[P:.*]] = %[[PART]])
// CHECK-NEXT:      %1 = arith.muli %[[P]], %[[P]]
// CHECK-NEXT:      scf.yield %[[T]], %1
// CHECK:         tensor.insert_slice %0#1 into %0#0[%arg1]
func.func @one(%x: tensor<8xi32>, %k: index, %n: index) -> tensor<8xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%t = %x) -> tensor<8xi32> {
    %a = tensor.extract_slice %t[%k] [2] [1] : tensor<8xi32> to tensor<2xi32>
    %a2 = arith.muli %a, %a : tensor<2xi32>
    %last = tensor.insert_slice %a2 into %t[%k] [2] [1] : tensor<2xi32> into tensor<8xi32>
    scf.yield %last : tensor<8xi32>
  }
  return %r : tensor<8xi32>
}

// -----

// Static slices are in bounds even if the loop has no trips.
// CHECK-LABEL: func @disjoint
// CHECK:         %0:3 = scf.for
func.func @disjoint(%x: tensor<8xi32>, %k: index, %n: index) -> tensor<8xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%t = %x) -> tensor<8xi32> {
    %a = tensor.extract_slice %t[0] [2] [1] : tensor<8xi32> to tensor<2xi32>
    %a2 = arith.muli %a, %a : tensor<2xi32>
    %u = tensor.insert_slice %a2 into %t[0] [2] [1] : tensor<2xi32> into tensor<8xi32>
    %b = tensor.extract_slice %u[2] [2] [1] : tensor<8xi32> to tensor<2xi32>
    %b2 = arith.muli %b, %b : tensor<2xi32>
    %last = tensor.insert_slice %b2 into %u[2] [2] [1] : tensor<2xi32> into tensor<8xi32>
    scf.yield %last : tensor<8xi32>
  }
  return %r : tensor<8xi32>
}

// -----

// CHECK-LABEL: func @overlap
// CHECK:         %0 = scf.for
func.func @overlap(%x: tensor<8xi32>, %k: index, %n: index) -> tensor<8xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%t = %x) -> tensor<8xi32> {
    %a = tensor.extract_slice %t[0] [2] [1] : tensor<8xi32> to tensor<2xi32>
    %a2 = arith.muli %a, %a : tensor<2xi32>
    %u = tensor.insert_slice %a2 into %t[0] [2] [1] : tensor<2xi32> into tensor<8xi32>
    %b = tensor.extract_slice %u[1] [2] [1] : tensor<8xi32> to tensor<2xi32>
    %b2 = arith.muli %b, %b : tensor<2xi32>
    %last = tensor.insert_slice %b2 into %u[1] [2] [1] : tensor<2xi32> into tensor<8xi32>
    scf.yield %last : tensor<8xi32>
  }
  return %r : tensor<8xi32>
}

// -----

// The second slice starts after the first, and reaches back into it.
// CHECK-LABEL: func @backwards
// CHECK:         %0 = scf.for
func.func @backwards(%x: tensor<8xi32>, %k: index, %n: index) -> tensor<8xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%t = %x) -> tensor<8xi32> {
    %a = tensor.extract_slice %t[0] [2] [1] : tensor<8xi32> to tensor<2xi32>
    %a2 = arith.muli %a, %a : tensor<2xi32>
    %u = tensor.insert_slice %a2 into %t[0] [2] [1] : tensor<2xi32> into tensor<8xi32>
    %b = tensor.extract_slice %u[3] [2] [-2] : tensor<8xi32> to tensor<2xi32>
    %b2 = arith.muli %b, %b : tensor<2xi32>
    %last = tensor.insert_slice %b2 into %u[3] [2] [-2] : tensor<2xi32> into tensor<8xi32>
    scf.yield %last : tensor<8xi32>
  }
  return %r : tensor<8xi32>
}

// -----

// CHECK-LABEL: func @slice_without_trips
// CHECK:         %0 = scf.for
func.func @slice_without_trips(%x: tensor<8xi32>, %k: index, %n: index) -> tensor<8xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%t = %x) -> tensor<8xi32> {
    %a = tensor.extract_slice %t[%k] [2] [1] : tensor<8xi32> to tensor<2xi32>
    %a2 = arith.muli %a, %a : tensor<2xi32>
    %last = tensor.insert_slice %a2 into %t[%k] [2] [1] : tensor<2xi32> into tensor<8xi32>
    scf.yield %last : tensor<8xi32>
  }
  return %r : tensor<8xi32>
}

// -----

// CHECK-LABEL: func @moving
// CHECK:         %0 = scf.for
func.func @moving(%x: tensor<8xi32>, %k: index, %n: index) -> tensor<8xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%t = %x) -> tensor<8xi32> {
    %a = tensor.extract_slice %t[%i] [2] [1] : tensor<8xi32> to tensor<2xi32>
    %a2 = arith.muli %a, %a : tensor<2xi32>
    %last = tensor.insert_slice %a2 into %t[%i] [2] [1] : tensor<2xi32> into tensor<8xi32>
    scf.yield %last : tensor<8xi32>
  }
  return %r : tensor<8xi32>
}

// -----

// CHECK-LABEL: func @whole_use
// CHECK:         %0 = scf.for
func.func @whole_use(%x: tensor<8xi32>, %k: index, %n: index) -> tensor<8xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%t = %x) -> tensor<8xi32> {
    %a = tensor.extract_slice %t[0] [2] [1] : tensor<8xi32> to tensor<2xi32>
    %a2 = arith.muli %a, %a : tensor<2xi32>
    %u = tensor.insert_slice %a2 into %t[0] [2] [1] : tensor<2xi32> into tensor<8xi32>
    %last = arith.addi %u, %u : tensor<8xi32>
    scf.yield %last : tensor<8xi32>
  }
  return %r : tensor<8xi32>
}

// -----

// CHECK-LABEL: func @fork
// CHECK:         %0 = scf.for
func.func @fork(%x: tensor<8xi32>, %k: index, %n: index) -> tensor<8xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%t = %x) -> tensor<8xi32> {
    %a = tensor.extract_slice %t[0] [2] [1] : tensor<8xi32> to tensor<2xi32>
    %a2 = arith.muli %a, %a : tensor<2xi32>
    %last = tensor.insert_slice %a2 into %t[0] [2] [1] : tensor<2xi32> into tensor<8xi32>
    %other = tensor.insert_slice %a into %t[4] [2] [1] : tensor<2xi32> into tensor<8xi32>
    scf.yield %last : tensor<8xi32>
  }
  return %r : tensor<8xi32>
}

// -----

// CHECK-LABEL: func @read_after_write
// CHECK:         %0 = scf.for
func.func @read_after_write(%x: tensor<8xi32>, %k: index, %n: index) -> tensor<8xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %pad = arith.constant 7 : i32
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%t = %x) -> tensor<8xi32> {
    %v = tensor.from_elements %pad, %pad : tensor<2xi32>
    %u = tensor.insert_slice %v into %t[0] [2] [1] : tensor<2xi32> into tensor<8xi32>
    %a = tensor.extract_slice %u[0] [2] [1] : tensor<8xi32> to tensor<2xi32>
    %last = tensor.insert_slice %a into %u[4] [2] [1] : tensor<2xi32> into tensor<8xi32>
    scf.yield %last : tensor<8xi32>
  }
  return %r : tensor<8xi32>
}

// -----

// What left the inner loop then leaves the outer one.
// CHECK-LABEL: func @nested
// CHECK:         tensor.extract_slice %arg0
// CHECK-NEXT:    %0:2 = scf.for
// CHECK-NEXT:      %1:2 = affine.for
func.func @nested(%x: tensor<8xi32>, %k: index, %n: index) -> tensor<8xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%t = %x) -> tensor<8xi32> {
    %last = affine.for %j = 0 to 2 iter_args(%s = %t) -> tensor<8xi32> {
      %a = tensor.extract_slice %s[0] [2] [1] : tensor<8xi32> to tensor<2xi32>
      %a2 = arith.muli %a, %a : tensor<2xi32>
      %u = tensor.insert_slice %a2 into %s[0] [2] [1] : tensor<2xi32> into tensor<8xi32>
      affine.yield %u : tensor<8xi32>
    }
    scf.yield %last : tensor<8xi32>
  }
  return %r : tensor<8xi32>
}

// -----

// CHECK-LABEL: func @transfers
// CHECK:         vector.transfer_read
// CHECK-NEXT:    %1:2 = scf.for
// CHECK:         vector.transfer_write %1#1, %1#0
func.func @transfers(%x: tensor<8xi32>, %k: index, %n: index) -> tensor<8xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %pad = arith.constant 7 : i32
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%t = %x) -> tensor<8xi32> {
    %v = vector.transfer_read %t[%k], %pad {in_bounds = [true]} : tensor<8xi32>, vector<4xi32>
    %v2 = arith.muli %v, %v : vector<4xi32>
    %last = vector.transfer_write %v2, %t[%k] {in_bounds = [true]} : vector<4xi32>, tensor<8xi32>
    scf.yield %last : tensor<8xi32>
  }
  return %r : tensor<8xi32>
}

// -----

// Past the end, each trip reads the padding anew.
// CHECK-LABEL: func @overhang
// CHECK:         %0 = scf.for
func.func @overhang(%x: tensor<8xi32>, %k: index, %n: index) -> tensor<8xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %pad = arith.constant 7 : i32
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%t = %x) -> tensor<8xi32> {
    %v = vector.transfer_read %t[%k], %pad : tensor<8xi32>, vector<4xi32>
    %v2 = arith.muli %v, %v : vector<4xi32>
    %last = vector.transfer_write %v2, %t[%k] : vector<4xi32>, tensor<8xi32>
    scf.yield %last : tensor<8xi32>
  }
  return %r : tensor<8xi32>
}

// -----

// CHECK-LABEL: func @transposed
// CHECK:         %0 = scf.for
func.func @transposed(%x: tensor<2x2xi32>, %k: index, %n: index) -> tensor<2x2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %pad = arith.constant 7 : i32
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%t = %x) -> tensor<2x2xi32> {
    %v = vector.transfer_read %t[%c0, %c0], %pad {permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<2x2xi32>, vector<2x2xi32>
    %v2 = arith.muli %v, %v : vector<2x2xi32>
    %last = vector.transfer_write %v2, %t[%c0, %c0] : vector<2x2xi32>, tensor<2x2xi32>
    scf.yield %last : tensor<2x2xi32>
  }
  return %r : tensor<2x2xi32>
}
