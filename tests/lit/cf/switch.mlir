// RUN: tensoropt %s --split-input-file --allow-unregistered-dialect --canonicalize | FileCheck %s

// CHECK-LABEL: func @all_cases_like_default(
// CHECK-NEXT:    return %arg1 : i32
func.func @all_cases_like_default(%flag: i32, %x: i32) -> i32 {
  cf.switch %flag : i32, [default: ^exit(%x : i32), 1: ^exit(%x : i32)]
^exit(%a: i32):
  return %a : i32
}

// -----

// CHECK-LABEL: func @case_with_other_operands_stays(
// CHECK-NEXT:    cf.switch %arg0 : i32, [
// CHECK-NEXT:      default: ^bb1(%arg1 : i32),
// CHECK-NEXT:      2: ^bb1(%arg2 : i32)
// CHECK-NEXT:    ]
// CHECK-NEXT:  ^bb1(%0: i32):
// CHECK-NEXT:    return %0 : i32
func.func @case_with_other_operands_stays(%flag: i32, %x: i32, %y: i32) -> i32 {
  cf.switch %flag : i32, [default: ^exit(%x : i32), 1: ^exit(%x : i32), 2: ^exit(%y : i32)]
^exit(%a: i32):
  return %a : i32
}

// -----

// CHECK-LABEL: func @case_that_hides_another_stays(
// CHECK-NEXT:    cf.switch %arg0 : i32, [
// CHECK-NEXT:      default: ^bb1(%arg1 : i32),
// CHECK-NEXT:      1: ^bb1(%arg1 : i32),
// CHECK-NEXT:      1: ^bb1(%arg2 : i32)
// CHECK-NEXT:    ]
// CHECK-NEXT:  ^bb1(%0: i32):
// CHECK-NEXT:    return %0 : i32
func.func @case_that_hides_another_stays(%flag: i32, %x: i32, %y: i32) -> i32 {
  cf.switch %flag : i32, [default: ^exit(%x : i32), 1: ^exit(%x : i32), 1: ^exit(%y : i32)]
^exit(%a: i32):
  return %a : i32
}

// -----

// CHECK-LABEL: func @constant_flag(
// CHECK-NEXT:    return %arg1, %arg0 : i32, i32
func.func @constant_flag(%x: i32, %y: i32) -> (i32, i32) {
  %flag = arith.constant 255 : i8
  cf.switch %flag : i8, [default: ^next(%x : i32), -1: ^next(%y : i32)]
^next(%a: i32):
  cf.switch %flag : i8, [default: ^exit(%x : i32), 1: ^exit(%y : i32)]
^exit(%b: i32):
  return %a, %b : i32, i32
}

// -----

// CHECK-LABEL: func @empty_block_is_skipped(
// CHECK-NEXT:    cf.switch %arg0 : i32, [
// CHECK-NEXT:      default: ^bb1(%arg1 : i32),
// CHECK-NEXT:      1: ^bb1(%arg2 : i32)
// CHECK-NEXT:    ]
// CHECK-NEXT:  ^bb1(%0: i32):
// CHECK-NEXT:    return %0 : i32
func.func @empty_block_is_skipped(%flag: i32, %x: i32, %y: i32) -> i32 {
  cf.switch %flag : i32, [default: ^exit(%x : i32), 1: ^empty]
^empty:
  cf.br ^exit(%y : i32)
^exit(%a: i32):
  return %a : i32
}

// -----

// CHECK-LABEL: func @decided_flag(
// CHECK-NEXT:    cf.switch %arg0 : i32, [
// CHECK-NEXT:      default: ^bb1(%arg0 : i32),
// CHECK-NEXT:      4: ^bb1(%arg2 : i32)
// CHECK-NEXT:    ]
// CHECK-NEXT:  ^bb1(%0: i32):
// CHECK-NEXT:    return %0 : i32
func.func @decided_flag(%flag: i32, %x: i32, %y: i32) -> i32 {
  cf.switch %flag : i32, [default: ^exit(%flag : i32), 4: ^again]
^again:
  cf.switch %flag : i32, [default: ^exit(%x : i32), 4: ^exit(%y : i32)]
^exit(%a: i32):
  return %a : i32
}

// -----

// CHECK-LABEL: func @excluded_case(
// CHECK-NEXT:    cf.switch %arg0 : i32, [
// CHECK-NEXT:      default: ^bb1,
// CHECK-NEXT:      4: ^bb2(%arg0 : i32)
// CHECK-NEXT:    ]
// CHECK-NEXT:  ^bb1:
// CHECK-NEXT:    cf.switch %arg0 : i32, [
// CHECK-NEXT:      default: ^bb2(%arg1 : i32),
// CHECK-NEXT:      5: ^bb2(%arg2 : i32)
// CHECK-NEXT:    ]
// CHECK-NEXT:  ^bb2(%0: i32):
// CHECK-NEXT:    return %0 : i32
func.func @excluded_case(%flag: i32, %x: i32, %y: i32) -> i32 {
  cf.switch %flag : i32, [default: ^again, 4: ^exit(%flag : i32)]
^again:
  cf.switch %flag : i32, [default: ^exit(%x : i32), 4: ^exit(%y : i32), 5: ^exit(%y : i32)]
^exit(%a: i32):
  return %a : i32
}

// -----

// CHECK-LABEL: func @flag_reached_by_two_edges_stays(
// CHECK-NEXT:    cf.switch %arg0 : i32, [
// CHECK-NEXT:      default: ^bb2(%arg0 : i32),
// CHECK-NEXT:      4: ^bb1,
// CHECK-NEXT:      5: ^bb1
// CHECK-NEXT:    ]
// CHECK-NEXT:  ^bb1:
// CHECK-NEXT:    cf.switch %arg0 : i32, [
// CHECK-NEXT:      default: ^bb2(%arg1 : i32),
// CHECK-NEXT:      4: ^bb2(%arg2 : i32)
// CHECK-NEXT:    ]
// CHECK-NEXT:  ^bb2(%0: i32):
// CHECK-NEXT:    return %0 : i32
func.func @flag_reached_by_two_edges_stays(%flag: i32, %x: i32, %y: i32) -> i32 {
  cf.switch %flag : i32, [default: ^exit(%flag : i32), 4: ^again, 5: ^again]
^again:
  cf.switch %flag : i32, [default: ^exit(%x : i32), 4: ^exit(%y : i32)]
^exit(%a: i32):
  return %a : i32
}
