// RUN: tensoropt %s --split-input-file --allow-unregistered-dialect --symbol-dce | FileCheck %s

// CHECK-LABEL: module @visibility
// CHECK-NEXT:    func.func @public() {
// CHECK-NEXT:      call @called() : () -> ()
// CHECK-NEXT:      return
// CHECK-NEXT:    }
// CHECK-NEXT:    func.func private @called() attributes {fallback = [{name = @in_attribute}]}
// CHECK-NEXT:    func.func private @in_attribute()
// CHECK-NEXT:  }
module @visibility {
  func.func @public() {
    call @called() : () -> ()
    return
  }
  func.func private @called() attributes {fallback = [{name = @in_attribute}]}
  func.func private @in_attribute()
  func.func private @unused()
  func.func nested @unused_nested()
}

// -----

// CHECK-LABEL: module @dead_cycle
// CHECK-NEXT:  }
module @dead_cycle {
  func.func private @ping() {
    call @pong() : () -> ()
    return
  }
  func.func private @pong() {
    call @ping() : () -> ()
    return
  }
}

// -----

// CHECK-LABEL: module @nested_tables
// CHECK-NEXT:    module @library attributes {sym_visibility = "private"} {
// CHECK-NEXT:      func.func nested @used()
// CHECK-NEXT:    }
// CHECK-NEXT:    "test.use"() {callee = @library::@used, missing = @unused_library::@absent} : () -> ()
// CHECK-NEXT:  }
module @nested_tables {
  module @library attributes {sym_visibility = "private"} {
    func.func nested @used()
    func.func nested @unused()
  }
  module @unused_library attributes {sym_visibility = "private"} {
    func.func @public() {
      return
    }
  }
  "test.use"() {callee = @library::@used, missing = @unused_library::@absent} : () -> ()
}

// -----

// CHECK-LABEL: module @reference_in_another_dialect
// CHECK-NEXT:    func.func private @kernel()
// CHECK-NEXT:    "test.use"() {target = #other.target<entry = @kernel>} : () -> ()
// CHECK-NEXT:  }
module @reference_in_another_dialect {
  func.func private @kernel()
  "test.use"() {target = #other.target<entry = @kernel>} : () -> ()
}

// -----

// CHECK-LABEL: module @op_that_might_be_a_table
// CHECK-NEXT:    func.func private @maybe_used()
// CHECK-NEXT:    "other.region"() ({
// CHECK-NEXT:      "other.use"() <{callee = @maybe_used}> : () -> ()
// CHECK-NEXT:    }) : () -> ()
// CHECK-NEXT:  }
module @op_that_might_be_a_table {
  func.func private @maybe_used()
  func.func private @unused()
  "other.region"() ({
    "other.use"() <{callee = @maybe_used}> : () -> ()
  }) : () -> ()
}
