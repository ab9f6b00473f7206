// RUN: tensoropt %s --canonicalize=top-down=false | FileCheck %s

// The delinearize comes up before its source has folded.
// CHECK: affine.delinearize_index %c0 into (%arg0)
func.func @of_no_components(%n: index) -> index {
  %zero = affine.linearize_index disjoint [] by () : index
  %parts:2 = affine.delinearize_index %zero into (%n) : index, index
  return %parts#1 : index
}
