// RUN: tensoropt %s --split-input-file --verify-diagnostics

func.func @not_a_map(%a: index) {
  // expected-error @+1 {{invalid kind of attribute specified}}
  %0 = affine.apply 3(%a)
  return
}

// -----

func.func @symbol_for_dim(%a: index) {
  // expected-error @+1 {{dimension or symbol index mismatch}}
  %0 = affine.apply affine_map<(i) -> (i)>()[%a]
  return
}

// -----

func.func @two_results(%a: index) {
  // expected-error @+1 {{mapping must produce one value}}
  %0 = "affine.apply"(%a) <{map = affine_map<(i) -> (i, i)>}> : (index) -> index
  return
}

// -----

func.func @too_many_operands(%a: index) {
  // expected-error @+1 {{operand count and affine map dimension and symbol count must match}}
  %0 = affine.min affine_map<(i) -> (i)>(%a, %a)
  return
}

// -----

func.func @no_results(%a: index) {
  // expected-error @+1 {{affine map expect at least one result}}
  %0 = affine.max affine_map<(i) -> ()>(%a)
  return
}

// -----

func.func @short_basis(%a: index) {
  // expected-error @+1 {{should return an index for each basis element and up to one extra index}}
  %0:3 = affine.delinearize_index %a into (4) : index, index, index
  return
}

// -----

func.func @zero_size(%a: index) {
  // expected-error @+1 {{no basis element may be statically non-positive}}
  %0:2 = affine.delinearize_index %a into (4, 0) : index, index
  return
}

// -----

func.func @stray_size(%a: index) {
  // expected-error @+1 {{mismatch between dynamic and static basis}}
  %0 = "affine.delinearize_index"(%a, %a) <{static_basis = array<i64: 4>}> : (index, index) -> index
  return
}

// -----

func.func @long_basis(%a: index) {
  // expected-error @+1 {{should be passed a basis element for each index except possibly the first}}
  %0 = affine.linearize_index [%a] by (4, 4) : index
  return
}
