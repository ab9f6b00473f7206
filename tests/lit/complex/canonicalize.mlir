// RUN: tensoropt %s --canonicalize | FileCheck %s

!z = complex<f32>

// CHECK-LABEL: func @parts
// CHECK: %cst = arith.constant 2.000000e+00
// CHECK: %0 = arith.negf %arg1
// CHECK: return %arg0, %arg2, %cst, %0
func.func @parts(%z: !z, %x: f32, %y: f32) -> (!z, f32, f32, f32) {
  %re = complex.re %z : !z
  %im = complex.im %z : !z
  %0 = complex.create %re, %im : !z
  %pair = complex.create %x, %y : !z
  %1 = complex.im %pair : !z
  %constant = complex.constant [1.0 : f32, 2.0 : f32] : !z
  %2 = complex.im %constant : !z
  %negated = complex.neg %pair : !z
  %3 = complex.re %negated : !z
  return %0, %1, %2, %3 : !z, f32, f32, f32
}

// CHECK-LABEL: func @involutions
// CHECK-NEXT: %0 = complex.neg %arg0
// CHECK-NEXT: %1 = complex.conj %0
// CHECK-NEXT: return %arg0, %1
func.func @involutions(%z: !z) -> (!z, !z) {
  %0 = complex.conj %z : !z
  %1 = complex.conj %0 : !z
  %2 = complex.neg %z : !z
  %3 = complex.conj %2 : !z
  return %1, %3 : !z, !z
}

// CHECK-LABEL: func @allowed_by_flags
// CHECK-NEXT: return %arg0, %arg0, %arg0, %arg0, %arg0
func.func @allowed_by_flags(%z: !z, %w: !z) -> (!z, !z, !z, !z, !z) {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : !z
  %one = complex.constant [1.0 : f32, 0.0 : f32] : !z
  %less = complex.sub %z, %w fastmath<reassoc,nsz> : !z
  %0 = complex.add %w, %less fastmath<reassoc,nsz> : !z
  %1 = complex.add %z, %zero fastmath<nsz> : !z
  %2 = complex.sub %z, %zero : !z
  %3 = complex.mul %z, %one fastmath<nnan,nsz> : !z
  %log = complex.log %z fastmath<fast> : !z
  %4 = complex.exp %log fastmath<fast> : !z
  return %0, %1, %2, %3, %4 : !z, !z, !z, !z, !z
}

// CHECK-LABEL: func @exact_on_constants
// CHECK-NEXT: %cst = complex.constant [2.500000e+00 : f32, 0.000000e+00 : f32]
// CHECK-NEXT: return %cst, %cst
func.func @exact_on_constants() -> (!z, !z) {
  %z = complex.constant [2.5 : f32, 0.0 : f32] : !z
  %one = complex.constant [1.0 : f32, 0.0 : f32] : !z
  %more = complex.add %z, %one : !z
  %0 = complex.sub %more, %one : !z
  %1 = complex.div %z, %one : !z
  return %0, %1 : !z, !z
}

// mlir-opt returns %z for each. A large %w swallows it, -0 + 0 is 0, and an infinite part times 0 is NaN.
// CHECK-LABEL: func @not_identities_of_floats
// CHECK: complex.add
// CHECK: complex.sub
// CHECK: complex.add
// CHECK: complex.mul
func.func @not_identities_of_floats(%z: !z, %w: !z) -> (!z, !z, !z) {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : !z
  %one = complex.constant [1.0 : f32, 0.0 : f32] : !z
  %more = complex.add %z, %w : !z
  %0 = complex.sub %more, %w : !z
  %1 = complex.add %z, %zero : !z
  %2 = complex.mul %z, %one : !z
  return %0, %1, %2 : !z, !z, !z
}

// The logarithm's imaginary part lies between -pi and pi, whatever that of %z is.
// CHECK-LABEL: func @log_of_exp_stays
// CHECK: complex.log
func.func @log_of_exp_stays(%z: !z) -> !z {
  %0 = complex.exp %z fastmath<fast> : !z
  %1 = complex.log %0 fastmath<fast> : !z
  return %1 : !z
}

// CHECK-LABEL: func @bitcasts
// CHECK-NEXT: %0 = complex.bitcast %arg0 : complex<f32> to f64
// CHECK-NEXT: %1 = arith.bitcast %arg1 : i64 to f64
// CHECK-NEXT: return %arg0, %0, %1
func.func @bitcasts(%z: !z, %bits: i64) -> (!z, f64, f64) {
  %word = complex.bitcast %z : !z to i64
  %0 = complex.bitcast %word : i64 to !z
  %1 = arith.bitcast %word : i64 to f64
  %pair = complex.bitcast %bits : i64 to !z
  %2 = complex.bitcast %pair : !z to f64
  return %0, %1, %2 : !z, f64, f64
}

// CHECK-LABEL: func @bitcast_between_complex_types
// CHECK-COUNT-2: complex.bitcast
func.func @bitcast_between_complex_types(%z: !z) -> complex<i32> {
  %0 = complex.bitcast %z : !z to i64
  %1 = complex.bitcast %0 : i64 to complex<i32>
  return %1 : complex<i32>
}

// CHECK-LABEL: func @in_tensors
// CHECK-DAG: complex.constant [3.000000e+00 : f32, 4.000000e+00 : f32]
// CHECK-DAG: arith.constant dense<(3.000000e+00,4.000000e+00)> : tensor<2xcomplex<f32>>
// CHECK-NOT: tensor.
func.func @in_tensors() -> (!z, tensor<2x!z>) {
  %c1 = arith.constant 1 : index
  %both = arith.constant dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2x!z>
  %0 = tensor.extract %both[%c1] : tensor<2x!z>
  %1 = tensor.from_elements %0, %0 : tensor<2x!z>
  return %0, %1 : !z, tensor<2x!z>
}
