// RUN: tensoropt %s | FileCheck %s
// RUN: tensoropt %s --mlir-print-op-generic | tensoropt | FileCheck %s

// A map that only a definition's argument holds gets no alias.
// CHECK:      #map = affine_map<(d0) -> (d0 + 1)>
// CHECK-NEXT: module
// CHECK-NEXT: func.func private @declared(i32 {a.layout = #map}) -> (i32 {a.flag}, (i1) -> i1) attributes {no_inline}
func.func private @declared(i32 {a.layout = affine_map<(d0) -> (d0 + 1)>}) -> (i32 {a.flag}, (i1) -> i1)
    attributes {no_inline}

// CHECK-NEXT: func.func nested @"two words"(%arg0: i32 {a.layout = affine_map<(d0) -> (d0 + 2)>}) -> ((i1) -> i1) {
// CHECK-NEXT:   %0:2 = call @declared(%arg0) : (i32) -> (i32, (i1) -> i1)
// CHECK-NEXT:   return %0#1 : (i1) -> i1
func.func nested @"two words"(%x: i32 {a.layout = affine_map<(d0) -> (d0 + 2)>}) -> ((i1) -> i1) {
  %number, %function = func.call @declared(%x) : (i32) -> (i32, (i1) -> i1)
  func.return %function : (i1) -> i1
}
