// RUN: tensoropt %s --allow-unregistered-dialect --symbol-dce --verify-diagnostics

func.func private @maybe_used()

// expected-error @below {{operation contains potentially unknown symbol table}}
"test.maybe_a_table"() ({
  "test.use"() {callee = @maybe_used} : () -> ()
}) : () -> ()
