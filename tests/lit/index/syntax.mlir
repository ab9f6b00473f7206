// RUN: tensoropt %s | FileCheck %s
// RUN: tensoropt %s --mlir-print-op-generic | tensoropt | FileCheck %s
// RUN: tensoropt %s --mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC

func.func @ops(%a: index, %small: ui8) {
  // CHECK: %idx-7 = index.constant -7
  %0 = index.constant -7
  // CHECK: %false = index.bool.constant false
  %1 = index.bool.constant false
  // CHECK: index.ceildivs %arg0, %idx-7 {note}
  %2 = index.ceildivs %a, %0 {note}
  // CHECK: index.cmp uge(%arg0, %0)
  // GENERIC: <{pred = #index<cmp_predicate uge>}>
  %3 = index.cmp uge(%a, %2)
  // CHECK: index.castu %arg1 : ui8 to index
  %4 = index.castu %small : ui8 to index
  // CHECK: index.sizeof
  %5 = index.sizeof
  return
}
