// RUN: tensoropt %s --split-input-file --source-release=22 --verify-diagnostics

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%ops: !op):
  // expected-error @below {{expects iterator_interchange to be a permutation, found 1, 1}}
  %new = transform.structured.interchange %ops iterator_interchange = [1, 1] : (!op) -> !op
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%ops: !op):
  // expected-error @below {{whose value is non-negative}}
  %new = transform.structured.interchange %ops iterator_interchange = [-1, 0] : (!op) -> !op
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%ops: !op):
  // expected-error @below {{expects nofold_flags to contain booleans (0/1), found [2]}}
  %new:3 = transform.structured.pad %ops {nofold_flags = [2]} : (!op) -> (!op, !op, !op)
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%ops: !op):
  // expected-error @below {{expects padding_dimensions to contain positive integers}}
  %new:3 = transform.structured.pad %ops {padding_dimensions = [-1]} : (!op) -> (!op, !op, !op)
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%ops: !op):
  // expected-error @below {{expects as many multiples as padding_dimensions}}
  %new:3 = transform.structured.pad %ops pad_to_multiple_of [2] : (!op) -> (!op, !op, !op)
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%ops: !op):
  // expected-error @below {{expects transpose_paddings to be a permutation}}
  %new:3 = transform.structured.pad %ops {transpose_paddings = [[1, 1]]} : (!op) -> (!op, !op, !op)
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%ops: !op):
  // expected-error @below {{invalid copy_back_op}}
  %new:3 = transform.structured.pad %ops {copy_back_op = "memcpy"} : (!op) -> (!op, !op, !op)
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%ops: !op):
  %packs = transform.structured.match in %ops : (!op) -> !op
  // expected-error @below {{"inner_perm" is not a valid permutation}}
  %new:3 = transform.structured.pack_transpose %packs with_compute_op(%ops) inner_perm = [1, 1] : (!op, !op) -> (!op, !op, !op)
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%ops: !op):
  %packs = transform.structured.match in %ops : (!op) -> !op
  // expected-error @below {{at least one of "inner_perm" or "outer_perm" must be specified}}
  %new:3 = transform.structured.pack_transpose %packs with_compute_op(%ops) : (!op, !op) -> (!op, !op, !op)
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%ops: !op):
  // expected-error @below {{handle to scf.for}}
  %rest, %trip = transform.loop.peel %ops : (!op) -> (!op, !op)
}
