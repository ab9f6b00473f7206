// RUN: tensoropt %s --split-input-file --allow-unregistered-dialect --canonicalize | FileCheck %s

// CHECK-LABEL: func @no_trips(
// CHECK-NEXT:    return
func.func @no_trips(%lb: index, %n: index) {
  scf.parallel (%i, %j) = (%lb, %n) to (%n, %n) step (%n, %n) {
    "test.use"(%i, %j) : (index, index) -> ()
  }
  return
}

// -----

// CHECK-LABEL: func @one_dim_has_one_trip(
// CHECK-NEXT:    %c2 = arith.constant 2 : index
// CHECK-NEXT:    scf.parallel (%arg1) = (%c2) to (%arg0) step (%c2) {
// CHECK-NEXT:      "test.use"(%c2, %arg1) : (index, index) -> ()
// CHECK-NEXT:      scf.reduce
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @one_dim_has_one_trip(%n: index) {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%i, %j) = (%c2, %c2) to (%c4, %n) step (%c2, %c2) {
    "test.use"(%i, %j) : (index, index) -> ()
  }
  return
}

// -----

// CHECK-LABEL: func @one_trip_with_reduction(
// CHECK-NEXT:    %c2 = arith.constant 2 : index
// CHECK-NEXT:    %0 = "test.at"(%c2) : (index) -> f32
// CHECK-NEXT:    %1 = arith.addf %arg0, %0 : f32
// CHECK-NEXT:    return %1 : f32
func.func @one_trip_with_reduction(%x: f32) -> f32 {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %r = scf.parallel (%i) = (%c2) to (%c4) step (%c4) init (%x) -> f32 {
    %v = "test.at"(%i) : (index) -> f32
    scf.reduce(%v : f32) {
    ^bb0(%a: f32, %b: f32):
      %sum = arith.addf %a, %b : f32
      scf.reduce.return %sum : f32
    }
  }
  return %r : f32
}

// -----

// CHECK-LABEL: func @nested(
// CHECK-NEXT:    scf.parallel (%arg3, %arg4) = (%arg0, %arg0) to (%arg1, %arg2) step (%arg1, %arg2) {
// CHECK-NEXT:      "test.use"(%arg3, %arg4) : (index, index) -> ()
// CHECK-NEXT:      scf.reduce
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @nested(%lb: index, %n: index, %m: index) {
  scf.parallel (%i) = (%lb) to (%n) step (%n) {
    scf.parallel (%j) = (%lb) to (%m) step (%m) {
      "test.use"(%i, %j) : (index, index) -> ()
    }
  }
  return
}

// -----

// CHECK-LABEL: func @triangular_nest_stays(
// CHECK-NEXT:    scf.parallel (%arg2) = (%arg0) to (%arg1) step (%arg1) {
// CHECK-NEXT:      scf.parallel (%arg3) = (%arg0) to (%arg2) step (%arg1) {
// CHECK-NEXT:        "test.use"(%arg2, %arg3) : (index, index) -> ()
// CHECK-NEXT:        scf.reduce
// CHECK-NEXT:      }
// CHECK-NEXT:      scf.reduce
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @triangular_nest_stays(%lb: index, %n: index) {
  scf.parallel (%i) = (%lb) to (%n) step (%n) {
    scf.parallel (%j) = (%lb) to (%i) step (%n) {
      "test.use"(%i, %j) : (index, index) -> ()
    }
  }
  return
}

// -----

// CHECK-LABEL: @nested_with_reduction_stays(
//       CHECK:   scf.parallel (%{{[^,]*}}) =
//       CHECK:   scf.parallel (%{{[^,]*}}) =
//       CHECK:   arith.addf
func.func @nested_with_reduction_stays(%n: index, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%x) -> f32 {
    scf.parallel (%j) = (%c0) to (%n) step (%c1) {
      "test.use"(%i, %j) : (index, index) -> ()
    }
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      %sum = arith.addf %a, %b : f32
      scf.reduce.return %sum : f32
    }
  }
  return %0 : f32
}
