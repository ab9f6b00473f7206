// RUN: tensoropt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{custom op 'toy.make' is unknown; to pass it through, use --allow-unregistered-dialect}}
%0 = toy.make : i32

// -----

// expected-error @+1 {{custom op 'tensor.emtpy' is unknown (did you mean 'tensor.empty'?)}}
%0 = tensor.emtpy() : tensor<f32>

// -----

func.func @two_ops_on_a_line(%x: i32) -> i32 {
  // expected-error @+2 {{cannot tell where 'gpu.barrier' ends: 'return' may be another op}}
  // expected-note @+1 {{the op starts here}}
  gpu.barrier return %x : i32
}

// -----

// expected-error @+1 {{cannot tell where 'tosa.add' ends: '(' is not closed}}
tosa.add (1, 2

// -----

func.func @bracket_runs_into_the_next_op(%x: i32) {
  // expected-note @+1 {{the op starts here}}
  gpu.wait [%x
  // expected-error @+1 {{cannot tell where 'gpu.wait' ends: an op stands inside its '[', which is no region}}
  %y = arith.addi %x, %x : i32
  return
}

// -----

// expected-error @+2 {{cannot tell where 'gpu.wait' ends: ']' closes no bracket}}
// expected-note @+1 {{the op starts here}}
gpu.wait (]

// -----

// expected-error @+1 {{use of undeclared SSA value name}}
gpu.wait [%nowhere]

// -----

// expected-error @+1 {{undefined symbol alias id 'nowhere'}}
gpu.wait #nowhere

// -----

func.func @known_ops_disagree_on_a_type() {
  // expected-note @+1 {{prior use here}}
  %id = gpu.thread_id x
  %0 = arith.addi %id, %id : index
  // expected-error @+1 {{use of value '%id' expects different type than prior uses: 'i32' vs 'index'}}
  %1 = arith.addi %id, %id : i32
  return
}

// -----

func.func @use_before_its_definition() {
  // expected-error @+1 {{operand #0 does not dominate this use}}
  gpu.wait [%late]
  // expected-note @+1 {{operand defined here}}
  %late = arith.constant 1 : i32
  return
}

// -----

func.func @use_or_argument() {
  cf.br ^define
^use:
  // expected-error @+1 {{cannot tell whether 'async.execute' uses '%late' or defines it}}
  async.execute [%late] {
    async.yield
  }
  return
^define:
  // expected-note @+1 {{a value of that name is defined here}}
  %late = arith.constant 1 : i32
  cf.br ^use
}

// -----

// expected-note @+1 {{previously defined here}}
func.func @redefines_what_it_captures(%x: i32) {
  async.execute {
    %0 = arith.addi %x, %x : i32
    // expected-error @+1 {{redefinition of SSA value '%x'}}
    %x = arith.constant 1 : i32
  }
  return
}

// -----

func.func @known_op_inside_is_verified(%x: f32) {
  async.execute {
    // expected-error @+1 {{'arith.addi' op operand #0 must be signless-integer-like}}
    %0 = arith.addi %x, %x : f32
  }
  return
}
