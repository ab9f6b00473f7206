// RUN: tensoropt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics

// expected-error @below {{integer constant out of range for attribute}}
"toy.op"() {a = 256 : i8} : () -> ()

// -----

// expected-error @below {{integer constant out of range for attribute}}
"toy.op"() {a = 128 : si8} : () -> ()

// -----

// expected-error @below {{negative integer literal not valid}}
"toy.op"() {a = -1 : ui8} : () -> ()

// -----

// expected-error @below {{unexpected decimal integer literal for a floating point value}}
// expected-note @below {{add a trailing dot}}
"toy.op"() {a = 1 : f32} : () -> ()

// -----

// expected-error @below {{hexadecimal float constant out of range}}
"toy.op"() {a = 0x10000 : f16} : () -> ()

// -----

// expected-error @below {{floating point value not valid for specified type}}
"toy.op"() {a = 1.5 : i32} : () -> ()

// -----

// expected-error @below {{has no negative values}}
"toy.op"() {a = -2.0 : f8E8M0FNU} : () -> ()

// -----

// expected-error @below {{unknown escape in string literal}}
"toy.op"() {a = "\q"} : () -> ()

// -----

// expected-error @below {{duplicate key 'b'}}
"toy.op"() {a = {b, b}} : () -> ()

// -----

// expected-error @below {{expected attribute value}}
"toy.op"() {a = [1,]} : () -> ()

// -----

// expected-error @below {{unexpected character}}
"toy.op"() {a = ~} : () -> ()

// -----

// expected-error @below {{element type bitwidth must be a multiple of 8}}
"toy.op"() {a = array<i4: 1>} : () -> ()

// -----

// expected-error @below {{integer constant out of range}}
"toy.op"() {a = array<i8: 300>} : () -> ()

// -----

// expected-error @below {{expected 'true' or 'false' values for i1 type}}
"toy.op"() {a = array<i1: 1>} : () -> ()

// -----

// expected-error @below {{elements literal type must have static shape}}
"toy.op"() {a = dense<1> : tensor<?xi8>} : () -> ()

// -----

// expected-error @below {{inferred shape of elements literal ([1]) does not match type ([2])}}
"toy.op"() {a = dense<[1]> : tensor<2xi8>} : () -> ()

// -----

// expected-error @below {{ranks are not consistent between elements}}
"toy.op"() {a = dense<[[1], 2]> : tensor<2xi8>} : () -> ()

// -----

// expected-error @below {{parsed zero elements}}
"toy.op"() {a = dense<> : tensor<2xi8>} : () -> ()

// -----

// expected-error @below {{expected integer elements, but parsed floating-point}}
"toy.op"() {a = dense<1.5> : tensor<2xi8>} : () -> ()

// -----

// expected-error @below {{expected i1 type for 'true' or 'false' values}}
"toy.op"() {a = dense<true> : tensor<2xi8>} : () -> ()

// -----

// expected-error @below {{but parsed complex numbers}}
"toy.op"() {a = dense<(1, 2)> : tensor<3xi8>} : () -> ()

// -----

// expected-error @below {{expected 2 elements}}
"toy.op"() {a = dense<1> : tensor<2xcomplex<i8>>} : () -> ()

// -----

// expected-error @below {{expected string containing hex digits}}
"toy.op"() {a = dense<"0x0"> : tensor<2xi8>} : () -> ()

// -----

// expected-error @below {{elements hex data size is invalid}}
"toy.op"() {a = dense<"0x010203"> : tensor<2xi8>} : () -> ()

// -----

// expected-error @below {{expected string token, got 1}}
"toy.op"() {a = dense<1> : tensor<2x!toy.text>} : () -> ()

// -----

// expected-error @below {{sparse index #0 is not contained within the value shape}}
"toy.op"() {a = sparse<[[0, 4]], [1]> : tensor<3x4xi8>} : () -> ()

// -----

// expected-error @below {{inferred shape of values literal ([2])}}
"toy.op"() {a = sparse<[[0, 1]], [1, 2]> : tensor<3x4xi8>} : () -> ()

// -----

// expected-error @below {{expected a shaped type}}
"toy.op"() {a = dense_resource<w> : i32} : () -> ()

// -----

// expected-error @below {{referenced attribute does not match previous definition}}
"toy.op"() {a = [distinct[0]<1>, distinct[0]<2>]} : () -> ()

// -----

// expected-error @below {{redefinition of identifier 'i'}}
"toy.op"() {a = affine_map<(i, i) -> (i)>} : () -> ()

// -----

// expected-error @below {{at least one of the multiply operands}}
"toy.op"() {a = affine_map<(i, j) -> (i * j)>} : () -> ()

// -----

// expected-error @below {{right operand of mod}}
"toy.op"() {a = affine_map<(i, j) -> (i mod j)>} : () -> ()

// -----

// expected-error @below {{constant too large for index}}
"toy.op"() {a = affine_map<() -> (9223372036854775808)>} : () -> ()

// -----

// expected-error @below {{unknown attribute `speed` in dialect `arith`}}
"toy.op"() {a = #arith.speed<high>} : () -> ()

// -----

// expected-error @below {{expected location instance}}
"toy.op"() {a = loc(1)} : () -> ()

// -----

// expected-error @below {{operation location alias was never defined}}
"toy.op"() : () -> () loc(#never)

// -----

// expected-error @below {{expected location, but found '1 : i64'}}
"toy.op"() : () -> () loc(#number)
#number = 1

// -----

// expected-error @below {{unknown key 'weights' in file metadata dictionary}}
{-# weights: {} #-}

// -----

// expected-error @below {{dialect 'toy' is unknown}}
{-# dialect_resources: {toy: {}} #-}

// -----

// expected-error @below {{expected hex string blob for key 'w'}}
{-# dialect_resources: {builtin: {w: "0x01000000ZZ"}} #-}

// -----

// expected-error @below {{to encode alignment in first 4 bytes}}
{-# dialect_resources: {builtin: {w: "0x01"}} #-}

// -----

// expected-error @below {{non-power-of-2 value: 3}}
{-# dialect_resources: {builtin: {w: "0x03000000"}} #-}
