// RUN: tensoropt %s --split-input-file --verify-diagnostics

func.func @one_part() {
  // expected-error @+1 {{represented as array of two values}}
  %0 = complex.constant [1.0] : complex<f64>
  return
}

// -----

func.func @part_types() {
  // expected-error @+1 {{requires attribute's element types ('f32', 'f64')}}
  %0 = complex.constant [1.0 : f32, 1.0] : complex<f32>
  return
}

// -----

func.func @real_operand(%x: f32) {
  // expected-error @+1 {{expected builtin.complex, but found 'f32'}}
  %0 = complex.exp %x : f32
  return
}

// -----

func.func @part_type(%z: complex<f32>) {
  // expected-error @+1 {{complex element type matches result type}}
  %0 = "complex.re"(%z) : (complex<f32>) -> f64
  return
}

// -----

func.func @widths(%z: complex<f32>) {
  // expected-error @+1 {{casting bitwidths do not match}}
  %0 = complex.bitcast %z : complex<f32> to i32
  return
}

// -----

func.func @no_complex(%x: f32) {
  // expected-error @+1 {{requires that either input or output has a complex type}}
  %0 = complex.bitcast %x : f32 to i32
  return
}
