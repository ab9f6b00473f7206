// RUN: tensoropt %s --split-input-file --allow-unregistered-dialect --verify-diagnostics

func.func @f(%x: i32) {
  // expected-error @below {{branch has 1 operands for successor #0, but target block has 0}}
  cf.br ^exit(%x : i32)
^exit:
  return
}

// -----

func.func @f(%x: i32, %c: i1) {
  // expected-error @below {{type mismatch for bb argument #0 of successor #1}}
  cf.cond_br %c, ^exit(%x : i32), ^exit(%c : i1)
^exit(%a: i32):
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @below {{expects number of branch weights to match number of successors: 3 vs 2}}
  cf.cond_br %c weights([1, 2, 3]), ^exit, ^exit
^exit:
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @below {{branch weights cannot all be zero}}
  cf.cond_br %c weights([0, 0]), ^exit, ^exit
^exit:
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{invalid kind of type specified: expected builtin.integer, but found 'index'}}
  cf.switch %n : index, [default: ^exit]
^exit:
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @below {{integer value too large}}
  cf.switch %x : i32, [default: ^exit, 9223372036854775808: ^exit]
^exit:
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @below {{'flag' type ('i32') should match case value type ('i8')}}
  "cf.switch"(%x)[^exit, ^exit] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi8>,
                                  operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^exit:
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @below {{number of case values (2) should match number of case destinations (1)}}
  "cf.switch"(%x)[^exit, ^exit] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<2xi32>,
                                  operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^exit:
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @below {{caseOperands count (0) does not match with the total size (1) specified in attribute 'case_operand_segments'}}
  "cf.switch"(%x)[^exit] <{case_operand_segments = array<i32: 1>, operandSegmentSizes = array<i32: 1, 0, 0>}>
      : (i32) -> ()
^exit:
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @below {{invalid kind of attribute specified}}
  cf.assert %c, []
  return
}
