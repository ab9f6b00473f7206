// RUN: tensoropt %s --mlir-print-local-scope | FileCheck %s
// RUN: tensoropt %s | tensoropt --mlir-print-local-scope | FileCheck %s

// What reading a map simplifies, and how the outcome prints.

// CHECK: @order() {{.*}} -> (d0 + d1, s0 * s1, d0 + s0 + 2, d0 * 3, (d0 * s0) * 2)>
func.func private @order() attributes {m = affine_map<(i, j)[n, m] -> (j + i, m * n, 2 + n + i, 3 * i, (i * 2) * n)>}

// CHECK: @constants() {{.*}} -> (-4, -3, 1, d0 + 5, d0 * 6, 0, d0, d0 * 5)>
func.func private @constants() attributes {m = affine_map<(i) -> (
  -7 floordiv 2, -7 ceildiv 2, -7 mod 2, i + 2 + 3, i * 2 * 3, i - i, i floordiv 1, i * 2 + i * 3)>}

// CHECK: @multiples() {{.*}} -> (d0 * 2, d0 * 2, d0 * 2 + d1 floordiv 4, 0, d1 mod 4, d0 mod 2)>
func.func private @multiples() attributes {m = affine_map<(i, j) -> (
  (i * 8) floordiv 4, (i * 8) ceildiv 4, (i * 8 + j) floordiv 4, (i * 8) mod 4, (i * 8 + j) mod 4, (i mod 6) mod 2)>}

// CHECK: @not_multiples() {{.*}} -> ((d0 * 6) floordiv 4, (d0 * 8 + d1) ceildiv 4, (d0 mod 6) mod 4)>
func.func private @not_multiples() attributes {m = affine_map<(i, j) -> (
  (i * 6) floordiv 4, (i * 8 + j) ceildiv 4, (i mod 6) mod 4)>}

// CHECK: @remainders() {{.*}} -> (d0 mod 4, d0 mod s0, d0 * 64 + d1 mod 4, d0 - (d0 floordiv 4) * 3)>
func.func private @remainders() attributes {m = affine_map<(i, j)[n] -> (
  i - (i floordiv 4) * 4, i - (i floordiv n) * n, i * 64 + j - (j floordiv 4) * 4, i - (i floordiv 4) * 3)>}

// CHECK: @undefined() {{.*}} -> (7 floordiv 0, 7 mod 0, 7 mod -2)>
func.func private @undefined() attributes {m = affine_map<() -> (7 floordiv 0, 7 mod 0, 7 mod -2)>}

// CHECK: @signs() {{.*}} -> (-d0, d0 - 2, d0 - d1 * 2, d0 - (d1 + s0), d0 - d1 mod 3, (-d0) floordiv 2)>
func.func private @signs() attributes {m = affine_map<(i, j)[n] -> (
  i * -1, i + -2, i + j * -2, i - (j + n), i - j mod 3, -i floordiv 2)>}

// CHECK: @adding_is_not_a_remainder() {{.*}} -> (d0 + (d0 floordiv s0) * s0 - 1)>
func.func private @adding_is_not_a_remainder() attributes {m = affine_map<(i)[n] -> (i + ((i floordiv n) * n - 1))>}

// CHECK: @no_wrapping() {{.*}} -> (d0 + 9223372036854775807 + 1, (d0 * 9223372036854775807) * 2, 9223372036854775807 + 1)>
func.func private @no_wrapping() attributes {m = affine_map<(i) -> (
  i + 9223372036854775807 + 1, i * 9223372036854775807 * 2, 9223372036854775807 + 1)>}

// CHECK: @least_constant() {{.*}} -> (d0 + (-9223372036854775807 - 1), d0 + d1 * (-9223372036854775807 - 1))>
func.func private @least_constant() attributes {m = affine_map<(i, j) -> (
  i - 9223372036854775807 - 1, i + j * (-9223372036854775807 - 1))>}
