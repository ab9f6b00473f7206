// RUN: tensoropt %s --allow-unregistered-dialect --split-input-file --verify-roundtrip | FileCheck %s

// CHECK: [-1 : i8, 255 : ui8, -128 : si8, true, 1 : ui1, -1, 0 : i0]
"toy.integers"() {a = [255 : i8, 0xFF : ui8, -128 : si8, -1 : i1, 1 : ui1, 18446744073709551615, 0 : i0]} : () -> ()

// CHECK: [0x7F800000 : f32, 0x7F : f8E4M3FN, 6.000000e+00 : f4E2M1FN]
"toy.overflow"() {a = [1.0e40 : f32, 1.0e40 : f8E4M3FN, 1.0e40 : f4E2M1FN]} : () -> ()

// CHECK: [1.500000e+00 : f80, 0.100000000000000005551 : f80, 0x7FFF8000000000000000 : f80]
"toy.extended"() {a = [0x3FFFC000000000000000 : f80, 0.1 : f80, 1.0e400 : f80]} : () -> ()

// A decimal would be read back as an f64.
// CHECK: 0x3FFF0000000000000000000000000001 : f128
"toy.quad"() {a = 0x3FFF0000000000000000000000000001 : f128} : () -> ()

// CHECK: [1.000000e+00 : f8E8M0FNU, 4.000000e+00 : f8E8M0FNU, 5.877470e-39 : f8E8M0FNU, 0xFF : f8E8M0FNU]
"toy.scales"() {a = [1.4 : f8E8M0FNU, 3.0 : f8E8M0FNU, 0.0 : f8E8M0FNU, 1.0e60 : f8E8M0FNU]} : () -> ()

// CHECK: {"a b" = "\0A\09\22\\\C3\A9" : i32, i32 = @outer::@"in ner", unit}
"toy.names"() {unit, i32 = @"outer"::@"in ner", "a b" = "\n\t\"\\é" : i32} : () -> ()

// CHECK: [array<i8: -1, 3>, array<i1: true>, array<f32: 1.000000e+00, 0x7F800000>, array<i64>]
"toy.arrays"() {a = [array<i8: 255, 3>, array<i1: true>, array<f32: 1., 0x7F800000>, array<i64>]} : () -> ()

// CHECK: [#gpu.thread<x>, #toy<"text"> : i32, #arith.fastmath<nnan,ninf>, #ub.poison]
"toy.dialects"() {a = [#gpu.thread<x>, #toy<"text"> : i32, #arith<fastmath<ninf , nnan>>, #ub.poison]} : () -> ()

// -----

// Those with an alias are numbered first, the innermost leading.
// CHECK:      #distinct = distinct[0]<1 : i64>
// CHECK-NEXT: #distinct1 = distinct[1]<1 : i64>
// CHECK-NEXT: #distinct2 = distinct[2]<#distinct>
// CHECK:      [distinct[3]<>, #distinct2, #distinct1, #distinct]
"toy.distinct"() {a = [distinct[9]<unit>, distinct[8]<distinct[7]<1>>, distinct[6]<1>, distinct[7]<1>]} : () -> ()

// -----

// CHECK:      #map = affine_map<(d0, d1)[s0] -> (d0 mod 2, d1 * s0)>
// CHECK-NEXT: #set = affine_set<() : (0 == 0)>
// CHECK-NEXT: #set1 = affine_set<(d0) : (-d0 + 4 >= 0, d0 - 2 == 0)>
"toy.sets"() {a = affine_set<() : ()>, b = affine_set<(i) : (i <= 4, i == 2)>} : () -> ()
"toy.map"() {a = affine_map<(mod, i32)[n] -> (mod mod 2, n * i32)>} : () -> ()

// -----

// An unregistered op's properties and a function's arguments use aliases, but give rise to none.
// CHECK:      #map = affine_map<() -> (2)>
// CHECK-NEXT: module
// CHECK-NEXT: <{a = affine_map<() -> (1)>, b = #map}>
// CHECK-NEXT: <1 : i64> {c = #map}
// CHECK-NEXT: <{}>
// CHECK-NEXT: %arg0: i1 {toy.a = affine_map<() -> (3)>, toy.b = #map}
"toy.properties"() <{a = affine_map<() -> (1)>, b = affine_map<() -> (2)>}> : () -> ()
"toy.properties"() <1> {c = affine_map<() -> (2)>} : () -> ()
"toy.properties"() <{}> : () -> ()
func.func @f(%x: i1 {toy.a = affine_map<() -> (3)>, toy.b = affine_map<() -> (2)>}) {
  return
}

// -----

// CHECK: cf.cond_br %arg0, ^bb1, ^bb2(%arg0 : i1)
// CHECK: cf.cond_br %arg0, ^bb2(%arg0 : i1), ^bb1
func.func @older_name_of_segment_sizes(%c: i1) {
  "cf.cond_br"(%c, %c)[^first, ^second] {operand_segment_sizes = array<i32: 1, 0, 1>} : (i1, i1) -> ()
^first:
  "cf.cond_br"(%c, %c)[^second, ^first] <{operand_segment_sizes = array<i32: 1, 1, 0>}> : (i1, i1) -> ()
^second(%x: i1):
  return
}
