// RUN: tensoropt %s --split-input-file --allow-unregistered-dialect --inline=default-pipeline= | FileCheck %s

// A private function goes with its last use, or if it has none. A public one stays.
// CHECK-NOT:   func private
// CHECK-LABEL: func @quadruple
// CHECK-NEXT:    %0 = arith.addi %arg0, %arg0
// CHECK-NEXT:    %1 = arith.addi %0, %0
// CHECK-LABEL: func @caller
// CHECK-NEXT:    %0 = arith.addi %arg0, %arg0
func.func private @unused() {
  return
}
func.func private @twice(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  return %y : i32
}
func.func @quadruple(%x: i32) -> i32 {
  %y = call @twice(%x) : (i32) -> i32
  %z = call @twice(%y) : (i32) -> i32
  return %z : i32
}
func.func @caller(%x: i32) -> i32 {
  %y = call @quadruple(%x) : (i32) -> i32
  return %y : i32
}

// -----

// Returns become branches, where the caller's region takes several blocks.
// CHECK-LABEL: func @blocks
// CHECK-NEXT:    cf.cond_br %arg0, ^bb1, ^bb2
// CHECK:         cf.br ^bb3(%arg1 : i32)
// CHECK:         ub.unreachable
// CHECK-NEXT:  ^bb3(%0: i32):
// CHECK-NEXT:    scf.if
// CHECK-NEXT:      call @checked(%arg0, %0)
// CHECK:           call @never()
func.func private @checked(%ok: i1, %x: i32) -> i32 {
  cf.cond_br %ok, ^good, ^bad
^good:
  return %x : i32
^bad:
  ub.unreachable
}
func.func @never() -> i32 {
  ub.unreachable
}
func.func @blocks(%ok: i1, %x: i32) -> i32 {
  %y = call @checked(%ok, %x) : (i1, i32) -> i32
  %r = scf.if %ok -> i32 {
    %z = func.call @checked(%ok, %y) : (i1, i32) -> i32
    scf.yield %z : i32
  } else {
    %z = func.call @never() : () -> i32
    scf.yield %z : i32
  }
  return %r : i32
}

// -----

// CHECK-LABEL: func @refused
// CHECK-NEXT:    call @declared
// CHECK-NEXT:    call @recursive
// CHECK-NEXT:    call @marked
// CHECK-NEXT:    call @empty() {no_inline}
// CHECK-NEXT:    call @unknown
// CHECK-NEXT:    "toy.region"
// CHECK-NEXT:      call @empty
func.func private @declared()
func.func private @recursive() {
  call @recursive() : () -> ()
  return
}
func.func private @marked() attributes {no_inline} {
  return
}
func.func private @empty() {
  return
}
func.func private @unknown() {
  "toy.op"() : () -> ()
  return
}
func.func @refused() {
  call @declared() : () -> ()
  call @recursive() : () -> ()
  call @marked() : () -> ()
  call @empty() {no_inline} : () -> ()
  call @unknown() : () -> ()
  "toy.region"() ({
    func.call @empty() : () -> ()
    "toy.end"() : () -> ()
  }, {}) : () -> ()
  return
}

// -----

// An argument is a symbol in its function, and must stay valid where the call was.
// CHECK-LABEL: func @affine
// CHECK:         affine.for %[[I:.*]] = 0 to 4
// CHECK-NEXT:      affine.load %arg0[%[[I]]]
// CHECK-NEXT:      affine.apply #map1(%[[I]])
// CHECK-NEXT:      call @at_symbol
// CHECK:         scf.for
// CHECK-NEXT:      call @at_dim
func.func @at_dim(%m: memref<4xf32>, %i: index) -> index {
  %x = affine.load %m[%i] : memref<4xf32>
  %j = affine.apply affine_map<()[s] -> (s * 2)>()[%i]
  return %j : index
}
func.func @at_symbol(%m: memref<4xf32>, %i: index) {
  %x = affine.load %m[symbol(%i)] : memref<4xf32>
  return
}
func.func @affine(%m: memref<4xf32>, %n: index) {
  affine.for %i = 0 to 4 {
    %j = func.call @at_dim(%m, %i) : (memref<4xf32>, index) -> index
    func.call @at_symbol(%m, %i) : (memref<4xf32>, index) -> ()
  }
  scf.for %i = %n to %n step %n {
    %j = func.call @at_dim(%m, %i) : (memref<4xf32>, index) -> index
  }
  return
}

// -----

// A cycle of calls is gone round once.
// CHECK-LABEL: func @a
// CHECK-NEXT:    call @
func.func @a() {
  call @b() : () -> ()
  return
}
func.func @b() {
  call @c() : () -> ()
  return
}
func.func @c() {
  call @a() : () -> ()
  return
}
