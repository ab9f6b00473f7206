// RUN: tensoropt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics

// expected-error @below {{expected DictionaryAttr to set properties}}
"func.func"() <1> ({}) : () -> ()

// -----

// expected-error @below {{Invalid attribute `sym_name` in property conversion: 1 : i64}}
"func.func"() <{sym_name = 1}> ({}) : () -> ()

// -----

// expected-error @below {{attribute 'function_type' failed to satisfy constraint}}
"func.func"() <{sym_name = "f", function_type = i32}> ({}) : () -> ()

// -----

// expected-error @below {{this operation does not support properties}}
"func.return"() <{a}> : () -> ()

// -----

// expected-error @below {{size mismatch in attribute conversion: 1 vs 4}}
"tensor.extract_slice"() <{operandSegmentSizes = array<i32: 1>}> : () -> ()

// -----

// expected-error @below {{operation defines 1 results but was provided 999999999 to bind}}
%x:999999999 = "toy.op"() : () -> i1

// -----

// expected-error @below {{reference to invalid result number}}
%x = "toy.op"() : () -> i1 "toy.op"(%x#1) : (i1) -> ()

// -----

// expected-note @below {{previously referenced here}}
// expected-error @below {{region entry argument '%x' is already in use}}
func.func @f(%x: i1, %x: i1) { return }

// -----

// expected-error @below {{block with no terminator, has %0 = "tensor.empty"(%arg0) : (index) -> tensor<?xi1>}}
func.func @f(%x: index) { %t = tensor.empty(%x) : tensor<?xi1> }

// -----

// A function's own faults come before those of the symbol table around it.
func.func private @f()
func.func @f() {
  // expected-error @below {{operand #0 does not dominate this use}}
  "toy.use"(%late) : (i1) -> ()
  // expected-note @below {{operand defined here (op in the same block)}}
  %late = "toy.op"() : () -> i1
  return
}

// -----

func.func @f() {
  // expected-error @below {{successors in non-terminator}}
  %t = "tensor.empty"()[^next] : () -> tensor<i1>
^next:
  return
}
