// RUN: tensoropt %s --allow-unregistered-dialect | FileCheck %s
// RUN: tensoropt %s --allow-unregistered-dialect --mlir-elide-resource-strings-if-larger=14 \
// RUN:   | FileCheck %s --check-prefix=ELIDE

"toy.weights"() {
  a = dense_resource<long> : tensor<2xi8>,
  b = dense_resource<"a key"> : tensor<1xi8>,
  c = dense_resource<omitted> : tensor<1xi8>
} : () -> ()

// Blobs come in the order of their use, and an unused one is dropped.
// CHECK:      dialect_resources: {
// CHECK-NEXT:   builtin: {
// CHECK-NEXT:     long: "0x01000000ABCD",
// CHECK-NEXT:     "a key": "0x0100000007"
// CHECK-NEXT:   }
// CHECK-NEXT: },
// CHECK-NEXT: external_resources: {
// CHECK-NEXT:   tool: {
// CHECK-NEXT:     enabled: true,
// CHECK-NEXT:     pipeline: "canonicalize\0Acse"

// ELIDE:      builtin: {
// ELIDE-NEXT:   "a key": "0x0100000007"
// ELIDE:      enabled: true
// ELIDE-NEXT: }
{-#
  external_resources: {empty: {}, tool: {enabled: true, pipeline: "canonicalize\ncse"}},
  dialect_resources: {builtin: {"a key": "0x0100000007", unused: "0x0100000000", long: "0x01000000abcd"}}
#-}
