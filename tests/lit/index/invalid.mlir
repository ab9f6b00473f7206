// RUN: tensoropt %s --split-input-file --verify-diagnostics

func.func @cast(%k: i32) {
  // expected-error @+1 {{are cast incompatible}}
  %0 = index.casts %k : i32 to i64
  return
}

// -----

func.func @operand(%a: index, %k: i32) {
  // expected-error @+1 {{operand #1 must be index, but got 'i32'}}
  %0 = "index.add"(%a, %k) : (index, i32) -> index
  return
}

// -----

func.func @predicate(%a: index) {
  // expected-error @+1 {{enum values}}
  %0 = index.cmp lt(%a, %a)
  return
}
