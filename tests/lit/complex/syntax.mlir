// RUN: tensoropt %s | FileCheck %s
// RUN: tensoropt %s --mlir-print-op-generic | tensoropt | FileCheck %s

// CHECK: {unit = #complex.number<:f16 0.000000e+00, -1.000000e+00> : complex<f16>}
func.func @ops(%z: complex<f32>, %x: f32, %n: i8) attributes {unit = #complex.number<:f16 0.0, -1.0>} {
  // CHECK: %cst = complex.constant [1.500000e+00 : f32, 0x7F800000 : f32] : complex<f32>
  %0 = complex.constant [1.5 : f32, 0x7F800000 : f32] : complex<f32>
  // CHECK: complex.create %arg1, %arg1 : complex<f32>
  %1 = complex.create %x, %x : complex<f32>
  // CHECK: complex.div %arg0, %cst fastmath<nnan,ninf> : complex<f32>
  %2 = complex.div %z, %0 fastmath<ninf,nnan> : complex<f32>
  // CHECK: complex.angle %arg0 : complex<f32>
  %3 = complex.angle %z fastmath<none> : complex<f32>
  // CHECK: complex.tanh %arg0 : complex<f32>
  %4 = complex.tanh %z : complex<f32>
  // CHECK: complex.neq %arg0, %cst : complex<f32>
  %5 = complex.neq %z, %0 : complex<f32>
  // CHECK: complex.powi %arg0, %arg2 : complex<f32>, i8
  %6 = complex.powi %z, %n : complex<f32>, i8
  // CHECK: complex.bitcast %arg0 : complex<f32> to f64
  %7 = complex.bitcast %z : complex<f32> to f64
  return
}
