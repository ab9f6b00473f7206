// RUN: tensoropt %s --allow-unregistered-dialect --verify-roundtrip | FileCheck %s
// RUN: tensoropt %s --allow-unregistered-dialect --mlir-print-elementsattrs-with-hex-if-larger=1 \
// RUN:   | FileCheck %s --check-prefix=HEX
// RUN: tensoropt %s --allow-unregistered-dialect --mlir-elide-elementsattrs-if-larger=2 \
// RUN:   | FileCheck %s --check-prefix=ELIDE

// CHECK: {a = dense<[true, false, true, false, false, false, false, false, true]> : tensor<9xi1>, b = dense<true> :
// HEX:   {a = dense<"0x0501"> : tensor<9xi1>, b = dense<true> :
// ELIDE: {a = dense_resource<__elided__> : tensor<9xi1>, b = dense<true> :
"toy.bits"() {a = dense<"0x0501"> : tensor<9xi1>, b = dense<"0xFF"> : tensor<30xi1>} : () -> ()

// CHECK: dense<[258, -1]> : tensor<2xi24>
// HEX:   dense<"0x020100FFFFFF"> : tensor<2xi24>
// ELIDE: dense<[258, -1]> : tensor<2xi24>
"toy.odd_width"() {a = dense<"0x020100ffffff"> : tensor<2xi24>} : () -> ()

// CHECK: dense<-1> : tensor<2xi4>
"toy.spare_bits"() {a = dense<"0xFF0F"> : tensor<2xi4>} : () -> ()

// CHECK: dense<7> : tensor<1000000x1000000xi8>
"toy.huge_splat"() {a = dense<"0x07"> : tensor<1000000x1000000xi8>} : () -> ()

// CHECK: {a = dense<> : tensor<2x0xi32>, b = dense<1> : tensor<0xi32>}
"toy.empty"() {a = dense<[[], []]> : tensor<2x0xi32>, b = dense<1> : tensor<0xi32>} : () -> ()

// CHECK: {a = dense<(1.000000e+00,2.000000e+00)> : tensor<2xcomplex<f32>>, b = dense<[(true,true), (false,true)]> :
"toy.complex"() {
  a = dense<[(1.0, 2.0), (1.0, 2.0)]> : tensor<2xcomplex<f32>>,
  b = dense<[(1, 1), (0, 1)]> : tensor<2xcomplex<i1>>
} : () -> ()

// CHECK: {a = dense<["x", "y\0A"]> : tensor<2x!toy.text>, b = dense<"x"> : tensor<2x!toy.text>}
// HEX:   {a = dense<["x", "y\0A"]>
"toy.strings"() {a = dense<["x", "y\n"]> : tensor<2x!toy.text>, b = dense<["x", "x"]> : tensor<2x!toy.text>} : () -> ()

// CHECK: {a = sparse<[0, 2, 3], [1, 5, 6]> : tensor<4xi8>, b = sparse<0, 9> : tensor<3x4xi8>, c = sparse<> :
// HEX:   {a = sparse<[0, 2, 3], "0x010506"> : tensor<4xi8>
// ELIDE: {a = dense_resource<__elided__> : tensor<4xi8>, b = sparse<0, 9>
"toy.sparse"() {
  a = sparse<[0, 2, 3], [1, 5, 6]> : tensor<4xi8>,
  b = sparse<[[0, 0]], [9]> : tensor<3x4xi8>,
  c = sparse<> : tensor<3xf32>
} : () -> ()

// CHECK: sparse<{{\[\[}}1], [1]], [5, 6]>
"toy.repeated_index"() {a = sparse<[[1], [1]], [5, 6]> : tensor<4xi8>} : () -> ()
