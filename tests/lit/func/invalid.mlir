// RUN: tensoropt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{'func.func' op symbol declaration cannot have public visibility}}
func.func @declared()

// -----

// expected-error @+1 {{'func.func' op arguments may only have dialect attributes}}
func.func private @plain_attribute(i32 {flag})

// -----

func.func @wrong_type(%x: i32) -> f32 {
  // expected-error @+1 {{type of return operand 0 ('i32') doesn't match function result type ('f32') in function @wrong_type}}
  return %x : i32
}

// -----

func.func @missing_callee() {
  // expected-error @+1 {{'func.call' op 'nowhere' does not reference a valid function}}
  call @nowhere() : () -> ()
  return
}

// -----

func.func @wrong_argument(%x: i32, %y: f32) {
  // expected-error @+1 {{operand type mismatch: expected operand type 'i32', but provided 'f32' for operand number 0}}
  call @wrong_argument(%y, %y) : (f32, f32) -> ()
  return
}

// -----

func.func @wrong_result(%x: i32) -> i32 {
  // expected-error @+3 {{'func.call' op result type mismatch at index 0}}
  // expected-note @+2 {{op result types: 'f32'}}
  // expected-note @+1 {{function result types: 'i32'}}
  %y = call @wrong_result(%x) : (i32) -> f32
  return %x : i32
}

// -----

func.func @wrong_constant() {
  // expected-error @+1 {{'func.constant' op reference to function with mismatched type}}
  %f = constant @wrong_constant : (i32) -> ()
  return
}
