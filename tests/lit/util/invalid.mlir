// RUN: tensoropt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{tied operand not found for result reference %y}}
util.func private @f(%x: f32) -> %y

// -----

// expected-error @+1 {{symbol declaration cannot have public visibility}}
util.func @f()

// -----

// expected-error @+1 {{ties result 0 to operand 1, which it does not have}}
"util.func"() <{function_type = (f32) -> f32, sym_name = "f", tied_operands = [1 : index]}> ({}) : () -> ()

// -----

// expected-error @+1 {{has 1 tied operand indices for 0 results}}
"util.func"() <{function_type = (f32) -> (), sym_name = "f", tied_operands = [0 : index]}> ({}) : () -> ()

// -----

util.func @f() -> i32 {
  // expected-error @+1 {{has 0 operands, but enclosing function-like op returns 1}}
  util.return
}

// -----

util.func @f(%x: f32) -> i32 {
  // expected-error @+1 {{type of return operand 0 ('f32') doesn't match function result type ('i32')}}
  util.return %x : f32
}

// -----

func.func @f() {
  // expected-error @+1 {{expects parent op to be one of 'util.initializer, util.func}}
  util.return
}

// -----

func.func private @g()
util.func @f() {
  // expected-error @+1 {{undefined/incompatible callee: g}}
  util.call @g() : () -> ()
  util.return
}

// -----

util.func @f(%x: f32) {
  // expected-error @+1 {{function type mismatch; expected '() -> ()' but callee is '(f32) -> ()'}}
  util.call @f() : () -> ()
  util.return
}

// -----

util.func @f(%x: f32) -> %x {
  // expected-error @+1 {{function tied operands mismatch; have [-1 : index] but callee is [0 : index]}}
  %y = util.call @f(%x) : (f32) -> f32
  util.return %y : f32
}
