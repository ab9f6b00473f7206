// RUN: tensoropt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{immutable global must have an initial value}}
ml_program.global private @g : i32

// -----

func.func private @g()
// expected-error @+1 {{undefined global: @g}}
%0 = ml_program.global_load @g : i32

// -----

ml_program.global private @g(1 : i32) : i32
// expected-error @+1 {{cannot load from global typed 'i32' as 'f32'}}
%0 = ml_program.global_load_const @g : f32

// -----

ml_program.global private mutable @g : i32
// expected-error @+1 {{cannot load as const from mutable global @g}}
%0 = ml_program.global_load_const @g : i32

// -----

ml_program.global private @g(1 : i32) : i32
%0 = arith.constant 2 : i32
// expected-error @+1 {{cannot store to an immutable global @g}}
ml_program.global_store @g = %0 : i32

// -----

ml_program.global private mutable @g : i32
%0 = arith.constant 2 : i8
// expected-error @+1 {{cannot store to a global typed 'i32' from 'i8'}}
ml_program.global_store @g = %0 : i8
