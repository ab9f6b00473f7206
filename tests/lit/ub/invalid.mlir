// RUN: tensoropt %s --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @+1 {{invalid kind of attribute specified}}
  ub.poison <1> : i8
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{must be the last operation in the parent block}}
  ub.unreachable
  return
}
