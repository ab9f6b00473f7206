// RUN: tensoropt %s --split-input-file --allow-unregistered-dialect --duplicate-function-elimination | FileCheck %s

// CHECK-LABEL: func private @first
// CHECK-NOT:   @second
// CHECK-LABEL: func private @swapped
// CHECK-LABEL: func @user
// CHECK-SAME:    toy.table = [@first]
// CHECK-NEXT:    call @first
// CHECK-NEXT:    constant @first
func.func private @first(%x: i32, %y: i32) -> i32 {
  %z = arith.subi %x, %y : i32
  return %z : i32
}
func.func private @second(%a: i32, %b: i32) -> i32 {
  %c = arith.subi %a, %b : i32
  return %c : i32
}
func.func private @swapped(%x: i32, %y: i32) -> i32 {
  %z = arith.subi %y, %x : i32
  return %z : i32
}
func.func @user(%x: i32, %y: i32) -> i32 attributes {toy.table = [@second]} {
  %z = call @second(%x, %y) : (i32, i32) -> i32
  %f = constant @second : (i32, i32) -> i32
  %r = call_indirect %f(%z, %y) : (i32, i32) -> i32
  return %r : i32
}

// -----

// The same name means another function in another module. Declarations stand for different code.
// CHECK-LABEL: module @left
// CHECK:         func @entry
// CHECK-LABEL: module @right
// CHECK:         func private @other
// CHECK:         func @entry
module @left {
  func.func private @step()
  func.func @entry() {
    call @step() : () -> ()
    return
  }
}
module @right {
  func.func private @step()
  func.func private @other()
  func.func @entry() {
    call @step() : () -> ()
    return
  }
}

// -----

// CHECK: func private @kept
// CHECK: func private @in_attribute
// CHECK: func private @in_region
func.func private @kept() {
  return
}
func.func private @in_attribute() {
  return
}
func.func private @in_region() {
  return
}
"toy.launch"() {kernel = #toy.kernel<@in_attribute>} : () -> ()
"toy.table"() ({
  "toy.launch"() {kernel = @in_region} : () -> ()
}) : () -> ()
