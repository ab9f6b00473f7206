// RUN: tensoropt %s --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @+1 {{integer return type must be signless}}
  arith.constant 1 : si8
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{value must be an integer, float, or elements attribute}}
  arith.constant "one" : i8
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{invalid kind of attribute specified}}
  arith.constant [1]
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{scalable vectors with elements attribute is not supported}}
  arith.constant dense<[1, 2]> : vector<[2]xi8>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{have same type}}
  "arith.constant"() <{value = 1 : i32}> : () -> i8
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @+1 {{operand #0 must be signless-integer-like, but got 'f32'}}
  arith.addi %a, %a : f32
  return
}

// -----

func.func @f(%a: memref<2xf32>) {
  // expected-error @+1 {{operand #0 must be floating-point-like}}
  arith.negf %a : memref<2xf32>
  return
}

// -----

func.func @f(%a: i8) {
  // expected-error @+1 {{to be one of: }}
  arith.addi %a, %a overflow<wrap> : i8
  return
}

// -----

func.func @f(%a: i8, %b: i16) {
  // expected-error @+1 {{requires the same type for all operands and results}}
  "arith.addi"(%a, %b) : (i8, i16) -> i8
  return
}

// -----

func.func @f(%a: tensor<2xi8>, %b: tensor<2xi8>) {
  // expected-error @+1 {{requires the same encoding for all operands and results}}
  "arith.addi"(%a, %b) : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8, "x">
  return
}

// -----

func.func @f(%a: tensor<2xi8>, %b: vector<2xi8>) {
  // expected-error @+1 {{all non-scalar operands/results must have the same shape and base type}}
  "arith.addi"(%a, %b) : (tensor<2xi8>, vector<2xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%a: tensor<2xi8>, %b: tensor<2xi8>) {
  // expected-error @+1 {{are incompatible with return type(s) of operation 'tensor<?xi8>'}}
  "arith.addi"(%a, %b) : (tensor<2xi8>, tensor<2xi8>) -> tensor<?xi8>
  return
}

// -----

func.func @f(%a: i8) {
  // expected-error @+1 {{if a result is non-scalar, then at least one operand must be non-scalar}}
  arith.addui_extended %a, %a : i8, vector<2xi1>
  return
}

// -----

func.func @f(%a: vector<2xi8>) {
  // expected-error @+1 {{if an operand is non-scalar, then all results must be non-scalar}}
  arith.addui_extended %a, %a : vector<2xi8>, i1
  return
}

// -----

func.func @f(%a: i8, %b: i8) {
  // expected-error @+1 {{failed to verify that all of {lhs, rhs, low, high} have same type}}
  "arith.mului_extended"(%a, %b) : (i8, i8) -> (i8, i16)
  return
}

// -----

func.func @f(%a: i8) {
  // expected-error @+1 {{operand type 'i8' and result type 'i8' are cast incompatible}}
  arith.extsi %a : i8 to i8
  return
}

// -----

func.func @f(%a: f16) {
  // expected-error @+1 {{are cast incompatible}}
  arith.truncf %a : f16 to bf16
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @+1 {{operand types 'f32', 'f32' and result type 'f16' are cast incompatible}}
  arith.scaling_extf %a, %a : f32, f32 to f16
  return
}

// -----

func.func @f(%a: i8) {
  // expected-error @+1 {{are cast incompatible}}
  arith.index_cast %a : i8 to i16
  return
}

// -----

func.func @f(%a: i8) {
  // expected-error @+1 {{are cast incompatible}}
  arith.bitcast %a : i8 to f16
  return
}

// -----

func.func @f(%a: index) {
  // expected-error @+1 {{must be signless-fixed-width-integer-like}}
  arith.sitofp %a : index to f32
  return
}

// -----

func.func @f(%a: tensor<2xi8>) {
  // expected-error @+1 {{are cast incompatible}}
  arith.extui %a : tensor<2xi8> to tensor<2xi16, "x">
  return
}

// -----

func.func @f(%a: tensor<2xi8>) {
  // expected-error @+1 {{input and output have the same tensor dimensions}}
  arith.extui %a : tensor<2xi8> to tensor<?xi16>
  return
}

// -----

func.func @f(%a: tensor<*xi8>) {
  // expected-error @+1 {{input and output have the same tensor dimensions}}
  arith.extui %a : tensor<*xi8> to tensor<*xi16>
  return
}

// -----

func.func @f(%a: vector<2xi8>) {
  // expected-error @+1 {{requires the same shape for all operands and results}}
  arith.extui %a : vector<2xi8> to vector<[2]xi16>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @+1 {{invalid roundingmode attribute specification: "sideways"}}
  arith.truncf %a "sideways" : f32 to f16
  return
}

// -----

func.func @f(%a: i8) {
  // expected-error @+1 {{enum values for attribute 'predicate' [eq, ne, slt,}}
  arith.cmpi olt, %a, %a : i8
  return
}

// -----

func.func @f(%a: i8) {
  // expected-error @+1 {{'lhs' must be floating-point-like, but got 'i8'}}
  arith.cmpf olt, %a, %a : i8
  return
}

// -----

func.func @f(%a: i8, %b: i8) {
  // expected-error @+1 {{allowed 64-bit signless integer cases: 0, 1}}
  "arith.cmpi"(%a, %b) {predicate = 10} : (i8, i8) -> i1
  return
}

// -----

func.func @f(%a: i8, %b: i16) {
  // expected-error @+1 {{requires all operands to have the same type}}
  "arith.cmpi"(%a, %b) <{predicate = 0}> : (i8, i16) -> i1
  return
}

// -----

func.func @f(%a: vector<2xi8>, %b: vector<2xi8>) {
  // expected-error @+1 {{result type has i1 element type and same shape as operands}}
  "arith.cmpi"(%a, %b) <{predicate = 0}> : (vector<2xi8>, vector<2xi8>) -> i1
  return
}

// -----

func.func @f(%a: i1, %b: i8, %c: i16) {
  // expected-error @+1 {{all of {true_value, false_value, result} have same type}}
  "arith.select"(%a, %b, %c) : (i1, i8, i16) -> i8
  return
}

// -----

func.func @f(%a: vector<3xi1>, %b: vector<2xi8>) {
  // expected-error @+1 {{condition is signless i1 or has matching shape}}
  arith.select %a, %b, %b : vector<3xi1>, vector<2xi8>
  return
}

// -----

func.func @f(%a: tensor<2xi1>, %b: tensor<2xi8, 1>) {
  // expected-error @+1 {{expected condition type to have the same shape as the result type}}
  arith.select %a, %b, %b : tensor<2xi1>, tensor<2xi8, 1>
  return
}
