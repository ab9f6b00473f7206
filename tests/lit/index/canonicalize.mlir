// RUN: tensoropt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func @constants
// CHECK: return %idx-3, %idx-4, %idx-1, %idx-14, %idx4294967296, %idx2
func.func @constants() -> (index, index, index, index, index, index) {
  %a = index.constant -7
  %b = arith.constant 2 : index
  %0 = index.ceildivs %a, %b
  %1 = index.floordivs %a, %b
  %2 = index.rems %a, %b
  %3 = index.mul %a, %b
  %c31 = index.constant 31
  %4 = index.shl %b, %c31
  %5 = index.minu %a, %b
  return %0, %1, %2, %3, %4, %5 : index, index, index, index, index, index
}

// CHECK-LABEL: func @width_matters
// CHECK: index.shru
// CHECK: index.maxs
// CHECK: index.shl
// CHECK: index.divu
// CHECK: index.cmp slt
func.func @width_matters() -> (index, index, index, index, i1) {
  %big = index.constant 0x100000001
  %zero = index.constant 0
  %two = index.constant 2
  %c32 = index.constant 32
  %0 = index.shru %big, %two
  %1 = index.maxs %big, %two
  %2 = index.shl %two, %c32
  %3 = index.divu %two, %zero
  %4 = index.cmp slt(%big, %two)
  return %0, %1, %2, %3, %4 : index, index, index, index, i1
}

// CHECK-LABEL: func @identities
// CHECK: return %arg0, %arg0, %idx0
func.func @identities(%x: index) -> (index, index, index) {
  %zero = index.constant 0
  %one = index.constant 1
  %0 = index.add %zero, %x
  %1 = index.mul %x, %one
  %2 = index.mul %x, %zero
  return %0, %1, %2 : index, index, index
}

// CHECK-LABEL: func @gathered
// CHECK: index.xor %arg0, %idx5
// CHECK: %[[INNER:.*]] = index.minu %arg0, %idx6
// CHECK: index.minu %[[INNER]], %idx4294967297
func.func @gathered(%x: index) -> (index, index) {
  %three = index.constant 3
  %six = index.constant 6
  %big = index.constant 0x100000001
  %0 = index.xor %x, %six
  %1 = index.xor %0, %three
  %2 = index.minu %x, %six
  %3 = index.minu %2, %big
  return %1, %3 : index, index
}

// CHECK-LABEL: func @casts
// CHECK: %[[WORD:.*]] = index.casts %idx-2 : index to i32
// CHECK: return %idx-2, %idx254, %false, %[[WORD]]
func.func @casts() -> (index, index, i1, i32) {
  %byte = arith.constant -2 : i8
  %0 = index.casts %byte : i8 to index
  %1 = index.castu %byte : i8 to index
  %2 = index.castu %1 : index to i1
  %3 = index.casts %0 : index to i32
  return %0, %1, %2, %3 : index, index, i1, i32
}

// CHECK-LABEL: func @comparisons
// CHECK: %[[OPEN:.*]] = index.cmp ult
// CHECK: return %true, %false, %true, %[[OPEN]]
func.func @comparisons(%x: index) -> (i1, i1, i1, i1) {
  %four = index.constant 4
  %nine = index.constant 9
  %capped = index.mins %x, %four
  %0 = index.cmp slt(%capped, %nine)
  %floored = index.maxs %x, %nine
  %1 = index.cmp eq(%floored, %four)
  %2 = index.cmp uge(%x, %x)
  %3 = index.cmp ult(%capped, %nine)
  return %0, %1, %2, %3 : i1, i1, i1, i1
}

// CHECK-LABEL: func @difference_is_zero
// CHECK-NEXT: index.cmp ne(%arg1, %arg0)
func.func @difference_is_zero(%x: index, %y: index) -> i1 {
  %zero = index.constant 0
  %0 = index.sub %x, %y
  %1 = index.cmp ne(%zero, %0)
  return %1 : i1
}

// mlir-opt gives x < y, though no unsigned number is below 0.
// CHECK-LABEL: func @difference_that_wraps
// CHECK: index.sub
func.func @difference_that_wraps(%x: index, %y: index) -> i1 {
  %zero = index.constant 0
  %0 = index.sub %x, %y
  %1 = index.cmp ult(%0, %zero)
  return %1 : i1
}

// CHECK-LABEL: func @in_tensor_ops
// CHECK-DAG: %c3 = arith.constant 3
// CHECK-DAG: arith.constant dense<0> : tensor<2xindex>
// CHECK: tensor.empty() : tensor<3xf32>
func.func @in_tensor_ops(%t: tensor<3x?xf32>) -> (index, tensor<?xf32>, tensor<2xindex>) {
  %zero = index.constant 0
  %three = index.constant 3
  %0 = tensor.dim %t, %zero : tensor<3x?xf32>
  %1 = tensor.empty(%three) : tensor<?xf32>
  %2 = tensor.from_elements %zero, %zero : tensor<2xindex>
  return %0, %1, %2 : index, tensor<?xf32>, tensor<2xindex>
}
