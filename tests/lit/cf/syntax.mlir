// RUN: tensoropt %s --verify-roundtrip | FileCheck %s

// CHECK-LABEL: func @branches(
// CHECK-NEXT:    cf.assert %arg0, "a \22quoted\22 word" {tag}
// CHECK-NEXT:    cf.br ^bb1(%arg1, %arg0 : i32, i1) {tag}
// CHECK-NEXT:  ^bb1(%0: i32, %1: i1):
// CHECK-NEXT:    cf.cond_br %1 weights([1, 9]), ^bb1(%0, %arg0 : i32, i1), ^bb2 {tag}
// CHECK-NEXT:  ^bb2:
// CHECK-NEXT:    cf.switch %arg1 : i32, [
// CHECK-NEXT:      default: ^bb3(%arg1 : i32)]
// CHECK-NEXT:  ^bb3(%2: i32):
// CHECK-NEXT:    cf.switch %2 : i32, [
// CHECK-NEXT:      default: ^bb2,
// CHECK-NEXT:      4294967295: ^bb3(%0 : i32),
// CHECK-NEXT:      16: ^bb1(%2, %1 : i32, i1)
// CHECK-NEXT:    ] {tag}
func.func @branches(%c: i1, %x: i32) {
  cf.assert %c, "a \"quoted\" word" {tag}
  cf.br ^a(%x, %c : i32, i1) {tag}
^a(%y: i32, %d: i1):
  cf.cond_br %d weights([1, 9]), ^a(%y, %c : i32, i1), ^b {tag}
^b:
  cf.switch %x : i32, [default: ^c(%x : i32)]
^c(%z: i32):
  cf.switch %z : i32, [default: ^b, -1: ^c(%y : i32), 0x10: ^a(%z, %d : i32, i1)] {tag}
}

// Unsigned, these values would be too large to read back.
// CHECK-LABEL: func @wide_case_values(
// CHECK:       -1: ^bb1
// CHECK:       -18446744073709551616: ^bb1
func.func @wide_case_values(%x: i64, %y: i128) {
  cf.switch %x : i64, [default: ^a, -1: ^a]
^a:
  cf.switch %y : i128, [default: ^a, -18446744073709551616: ^a]
}
