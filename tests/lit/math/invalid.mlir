// RUN: tensoropt %s --split-input-file --verify-diagnostics

func.func @f(%a: i8) {
  // expected-error @+1 {{operand #0 must be floating-point-like, but got 'i8'}}
  math.exp %a : i8
  return
}

// -----

func.func @f(%a: i8) {
  // expected-error @+1 {{'operand' must be floating-point-like, but got 'i8'}}
  math.isnan %a : i8
  return
}

// -----

func.func @f(%a: vector<2xf32>) {
  // expected-error @+1 {{result type has i1 element type and same shape as operands}}
  "math.isnan"(%a) : (vector<2xf32>) -> i1
  return
}

// -----

func.func @f(%a: f32, %b: vector<2xi8>) {
  // expected-error @+1 {{requires the same shape for all operands and results}}
  math.fpowi %a, %b : f32, vector<2xi8>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @+1 {{failed to verify that all of {operand, sin, cos} have same type}}
  "math.sincos"(%a) : (f32) -> (f32, f64)
  return
}

// -----

func.func @f(%a: f32, %b: f32, %c: f16) {
  // expected-error @+1 {{requires the same type for all operands and results}}
  "math.fma"(%a, %b, %c) : (f32, f32, f16) -> f32
  return
}
