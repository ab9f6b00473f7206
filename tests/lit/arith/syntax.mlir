// RUN: tensoropt %s --verify-roundtrip | FileCheck %s

// CHECK-LABEL: func @constants(
func.func @constants() {
  // CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
  %r0 = arith.constant 255 : i8
  // CHECK-NEXT: %true = arith.constant true
  %r1 = arith.constant 1 : i1
  // CHECK-NEXT: %c4 = arith.constant {note} 4 : index
  %r2 = arith.constant {note} 4 : index
  // CHECK-NEXT: %c7_i64 = arith.constant 7 : i64
  %r3 = arith.constant 7
  // CHECK-NEXT: %cst = arith.constant 5.000000e-01 : f16
  %r4 = arith.constant 0.5 : f16
  // CHECK-NEXT: %cst_0 = arith.constant dense<1> : vector<[4]xi8>
  %r5 = arith.constant dense<1> : vector<[4]xi8>
  return
}

// CHECK-LABEL: func @integers(
func.func @integers(%arg0: i32, %arg1: i32, %arg2: tensor<?xindex>) {
  // CHECK-NEXT: = arith.addi %arg0, %arg1 overflow<nsw, nuw> : i32
  %r0 = arith.addi %arg0, %arg1 overflow<nuw,nsw> : i32
  // CHECK-NEXT: = arith.shli %arg0, %arg1 : i32
  %r1 = arith.shli %arg0, %arg1 overflow<none> : i32
  // CHECK-NEXT: = arith.divsi %arg0, %arg1 exact {note} : i32
  %r2 = arith.divsi %arg0, %arg1 exact {note} : i32
  // CHECK-NEXT: = arith.maxui %arg2, %arg2 : tensor<?xindex>
  %r3 = arith.maxui %arg2, %arg2 : tensor<?xindex>
  // CHECK-NEXT: %sum, %overflow = arith.addui_extended %arg0, %arg1 : i32, i1
  %r4:2 = arith.addui_extended %arg0, %arg1 : i32, i1
  // CHECK-NEXT: %low, %high = arith.mulsi_extended %arg0, %arg1 : i32
  %r5:2 = arith.mulsi_extended %arg0, %arg1 : i32
  return
}

// CHECK-LABEL: func @floats(
func.func @floats(%arg0: f32, %arg1: f32) {
  // CHECK-NEXT: = arith.negf %arg0 fastmath<nnan,ninf> : f32
  %r0 = arith.negf %arg0 fastmath<ninf, nnan> : f32
  // CHECK-NEXT: = arith.remf %arg0, %arg1 : f32
  %r1 = arith.remf %arg0, %arg1 fastmath<none> : f32
  // CHECK-NEXT: = arith.addf %arg0, %arg1 fastmath<fast> : f32
  %r2 = arith.addf %arg0, %arg1 {fastmath = #arith.fastmath<fast>} : f32
  return
}

// CHECK-LABEL: func @casts(
func.func @casts(%arg0: f32, %arg1: f8E8M0FNU, %arg2: vector<2xi32>, %arg3: memref<2xindex>) {
  // CHECK-NEXT: = arith.extf %arg0 fastmath<none> : f32 to f64
  %r0 = arith.extf %arg0 fastmath<none> : f32 to f64
  // CHECK-NEXT: = arith.truncf %arg0 toward_zero fastmath<contract> : f32 to bf16
  %r1 = arith.truncf %arg0 toward_zero fastmath<contract> : f32 to bf16
  // CHECK-NEXT: = arith.scaling_extf %arg0, %arg1 : f32, f8E8M0FNU to f64
  %r2 = arith.scaling_extf %arg0, %arg1 : f32, f8E8M0FNU to f64
  // CHECK-NEXT: = arith.scaling_truncf %arg0, %arg1 upward : f32, f8E8M0FNU to f4E2M1FN
  %r3 = arith.scaling_truncf %arg0, %arg1 upward : f32, f8E8M0FNU to f4E2M1FN
  // CHECK-NEXT: = arith.trunci %arg2 overflow<nuw> : vector<2xi32> to vector<2xi8>
  %r4 = arith.trunci %arg2 overflow<nuw> : vector<2xi32> to vector<2xi8>
  // CHECK-NEXT: = arith.bitcast %arg2 : vector<2xi32> to vector<2xf32>
  %r5 = arith.bitcast %arg2 : vector<2xi32> to vector<2xf32>
  // CHECK-NEXT: = arith.index_castui %arg3 : memref<2xindex> to memref<2xi32>
  %r6 = arith.index_castui %arg3 : memref<2xindex> to memref<2xi32>
  return
}

// CHECK-LABEL: func @conditions(
func.func @conditions(%arg0: i1, %arg1: tensor<2xi1>, %arg2: tensor<2xf32>) {
  // CHECK-NEXT: = arith.cmpi sge, %arg0, %arg0 : i1
  %r0 = arith.cmpi "sge", %arg0, %arg0 : i1
  // CHECK-NEXT: = arith.cmpf true, %arg2, %arg2 fastmath<nnan> : tensor<2xf32>
  %r1 = arith.cmpf true, %arg2, %arg2 fastmath<nnan> : tensor<2xf32>
  // CHECK-NEXT: = arith.select %arg0, %arg2, %arg2 : tensor<2xf32>
  %r2 = arith.select %arg0, %arg2, %arg2 : i1, tensor<2xf32>
  // CHECK-NEXT: = arith.select %arg1, %arg2, %arg2 : tensor<2xi1>, tensor<2xf32>
  %r3 = arith.select %arg1, %arg2, %arg2 : tensor<2xi1>, tensor<2xf32>
  return
}

// CHECK-LABEL: func @generic_form(
func.func @generic_form(%arg0: tensor<2xi8>, %arg1: tensor<?xi8>) {
  // CHECK-NEXT: = arith.cmpi ult, %arg0, %arg0 : tensor<2xi8>
  %r0 = "arith.cmpi"(%arg0, %arg0) <{predicate = 6}> : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi1>
  // CHECK-NEXT: = "arith.andi"(%arg0, %arg1) : (tensor<2xi8>, tensor<?xi8>) -> tensor<2xi8>
  %r1 = "arith.andi"(%arg0, %arg1) : (tensor<2xi8>, tensor<?xi8>) -> tensor<2xi8>
  return
}
