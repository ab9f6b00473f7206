// RUN: tensoropt %s --allow-unregistered-dialect --verify-roundtrip | FileCheck %s

!element = complex<f32>
#shift = affine_map<(i) -> (i + 1)>
!wide = tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, !element>

// Only a tuple of more than 16 members gets an alias.
// CHECK:      !tuple = tuple<i1, {{.*}}, complex<f32>>
// CHECK-NEXT: #map = affine_map<(d0) -> (d0 + 1)>
// CHECK:      @tuples(tuple<>, tuple<i1, tuple<none>>, !tuple)
func.func private @tuples(tuple<>, tuple<i1, tuple<none>>, !wide)

// CHECK: @scalars(i0, si7, ui16777215, f80, f128, tf32, f8E8M0FNU, f4E2M1FN)
func.func private @scalars(i0, si007, ui16777215, f80, f128, tf32, f8E8M0FNU, f4E2M1FN)

// CHECK: @tensors(tensor<0x0xf32>, tensor<2x?xcomplex<f32>>, tensor<*xi1>, tensor<2xf32, 1 : i64>)
func.func private @tensors(tensor<0x0xf32>, tensor<2 x ? x !element>, tensor<*xi1>, tensor<2xf32, 1>)

// CHECK: @vectors(vector<f32>, vector<[2]x3x[4]xindex>)
func.func private @vectors(vector<f32>, vector<[2]x3x[ 4 ]xindex>)

// The identity layout and memory space 0 go without saying.
// CHECK: @plain_memrefs(memref<2xf32>, memref<*xf32>)
func.func private @plain_memrefs(memref<2xf32, affine_map<(i) -> (i)>, 0>, memref<*xf32, 0 : i32>)

// CHECK: @memrefs(memref<2xf32, #map, 3>, memref<?xf32, strided<[?], offset: -1>, "gpu">)
func.func private @memrefs(memref<2xf32, #shift, 3>, memref<?xf32, strided<[?], offset: -1>, "gpu">)

// CHECK: @functions(() -> (), (i1) -> (() -> i1))
func.func private @functions(() -> (), (i1) -> (() -> (i1)))

// CHECK: @other_dialects(!quant.uniform<i8:f32, 0.5:3>, !toy.box, !toy<"a>b">)
func.func private @other_dialects(!quant.uniform<i8:f32, 0.5:3>, !toy<box>, !toy<"a>b">)

// CHECK: @aliases_inside(!toy.box<complex<f32>, affine_map<(d0) -> (d0 + 1)>, "!element", !toy.box>)
func.func private @aliases_inside(!toy.box<!element, #shift, "!element", !toy.box>)
