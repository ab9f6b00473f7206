// RUN: tensoropt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics

%a,
// expected-note @below {{prior use here}}
%b:2 = "toy.op"() : () -> (i1, i1, i1)
// expected-error @below {{expects different type than prior uses: 'i8' vs 'i1'}}
"toy.op"(%b#1) : (i8) -> ()

// -----

"toy.op"(%late) : (i1) -> () // expected-note {{prior use here}}
"toy.op"(%late) : (i8) -> () // expected-error {{expects different type}}

// -----

func.func @f(%x: i1) { // expected-note {{previously defined here}}
  %x = "toy.op"() : () -> i1 // expected-error {{redefinition of SSA value '%x'}}
}

// -----

func.func @f(%n: index) {
  "toy.op"(%i) : (index) -> () // expected-note {{previously referenced here}}
  scf.for %i = %n to %n step %n { // expected-error {{region entry argument '%i' is already in use}}
  }
}

// -----

// Each name is reported, at its first use.
"toy.op"(%a) : (i1) -> () // expected-error {{undeclared SSA value}}
"toy.op"(%a) : (i1) -> ()
"toy.op"(%b) : (i1) -> () // expected-error {{undeclared SSA value}}

// -----

func.func @f() {
  cf.br ^a // expected-error {{undefined block}}
^b:
  cf.br ^c // expected-error {{undefined block}}
}

// -----

// Of the unknown symbols in a table one is reported, in the last function that has any.
func.func @f() {
  call @missing() : () -> ()
  return
}
func.func @g() {
  call @missing() : () -> () // expected-error {{does not reference a valid function}}
  call @missing() : () -> ()
  return
}
