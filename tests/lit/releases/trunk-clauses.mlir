// The trunk writes these properties outside the attribute dictionary.
// RUN: tensoropt %s --target-release=24 | FileCheck %s
// RUN: tensoropt %s --target-release=24 | tensoropt | FileCheck %s
// RUN: tensoropt %s > %t
// RUN: tensoropt %s --target-release=24 | tensoropt --target-release=22 | diff - %t

// CHECK: module @hidden <sym_visibility = "private"> {
module @hidden attributes {sym_visibility = "private"} {}

// CHECK: memref.global @table : memref<2xi8> = dense<1> alignment = 16 {tag}
memref.global @table : memref<2xi8> = dense<1> {alignment = 16, tag}

// CHECK-LABEL: func.func @scalars
// CHECK-NEXT:    call @scalars(%arg0, %arg1) <arg_attrs = [{a.b}, {}], no_inline> {tag} :
// CHECK-NEXT:    call_indirect %arg1() res_attrs = [{a.b}] :
// CHECK-NEXT:    math.isnan %arg0 fastmath<nsz> : f32
func.func @scalars(%x: f32, %f: () -> f32) {
  call @scalars(%x, %f) {arg_attrs = [{a.b}, {}], no_inline, tag} : (f32, () -> f32) -> ()
  %y = call_indirect %f() {res_attrs = [{a.b}]} : () -> f32
  %nan = math.isnan %x {fastmath = #arith.fastmath<nsz>} : f32
  return
}

// CHECK-LABEL: func.func @buffers
// CHECK-NEXT:    bufferization.alloc_tensor() <{memory_space = 3 : i64}> :
// CHECK-NEXT:    memref.alloc() alignment = 32 :
// CHECK-NEXT:    memref.load %alloc[%arg0] alignment(4) nontemporal(true) :
// CHECK-NEXT:    memref.store %1, %alloc[%arg0] : memref<8xf32>
// CHECK-NEXT:    vector.load %alloc[%arg0] alignment = 16 nontemporal = true :
// CHECK-NEXT:    vector.maskedstore %alloc[%arg0], %arg1, %2 alignment = 16 :
func.func @buffers(%i: index, %mask: vector<4xi1>) {
  %t = bufferization.alloc_tensor() {memory_space = 3} : tensor<8xf32>
  %m = memref.alloc() {alignment = 32} : memref<8xf32>
  %x = memref.load %m[%i] {alignment = 4, nontemporal = true} : memref<8xf32>
  memref.store %x, %m[%i] : memref<8xf32>
  %v = vector.load %m[%i] {alignment = 16, nontemporal = true} : memref<8xf32>, vector<4xf32>
  vector.maskedstore %m[%i], %mask, %v {alignment = 16} : memref<8xf32>, vector<4xi1>, vector<4xf32>
  return
}

// CHECK-LABEL: func.func @vectors
// CHECK-NEXT:    vector.extract_strided_slice %arg0 offsets = [1], sizes = [2], strides = [1] :
// CHECK-NEXT:    vector.insert_strided_slice %0, %arg0 offsets = [2], strides = [1] :
// CHECK-NEXT:    vector.scan <mul>, %1, %arg1 reduction_dim = 0, inclusive = false :
func.func @vectors(%v: vector<4xf32>, %one: vector<f32>) {
  %part = vector.extract_strided_slice %v {offsets = [1], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  %w = vector.insert_strided_slice %part, %v {offsets = [2], strides = [1]} : vector<2xf32> into vector<4xf32>
  %scan:2 = vector.scan <mul>, %w, %one {inclusive = false, reduction_dim = 0} : vector<4xf32>, vector<f32>
  return
}
