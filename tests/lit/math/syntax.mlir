// RUN: tensoropt %s --verify-roundtrip | FileCheck %s

// CHECK-LABEL: func @floats(
func.func @floats(%arg0: f32, %arg1: f32, %arg2: i8) {
  // CHECK-NEXT: = math.rsqrt %arg0 fastmath<afn> : f32
  %r0 = math.rsqrt %arg0 fastmath<afn> : f32
  // CHECK-NEXT: = math.atan2 %arg0, %arg1 {note} : f32
  %r1 = math.atan2 %arg0, %arg1 {note} : f32
  // CHECK-NEXT: = math.fma %arg0, %arg1, %arg0 fastmath<fast> : f32
  %r2 = math.fma %arg0, %arg1, %arg0 fastmath<fast> : f32
  // CHECK-NEXT: = math.clampf %arg0 to [%arg1, %arg0] : f32
  %r3 = math.clampf %arg0 to [%arg1, %arg0] : f32
  // CHECK-NEXT: = math.fpowi %arg0, %arg2 fastmath<nnan> : f32, i8
  %r4 = math.fpowi %arg0, %arg2 fastmath<nnan> : f32, i8
  // CHECK-NEXT: %sin, %cos = math.sincos %arg0 : f32
  %r5:2 = math.sincos %arg0 : f32
  // CHECK-NEXT: = math.isnan %arg0 : f32
  %r6 = math.isnan %arg0 : f32
  // CHECK-NEXT: = math.isinf %arg0 {fastmath = #arith.fastmath<nnan>} : f32
  %r7 = math.isinf %arg0 {fastmath = #arith.fastmath<nnan>} : f32
  return
}

// CHECK-LABEL: func @integers(
func.func @integers(%arg0: vector<2xi8>) {
  // CHECK-NEXT: = math.ctlz %arg0 : vector<2xi8>
  %r0 = math.ctlz %arg0 : vector<2xi8>
  // CHECK-NEXT: = math.ipowi %arg0, %arg0 : vector<2xi8>
  %r1 = math.ipowi %arg0, %arg0 : vector<2xi8>
  return
}
