// RUN: tensoropt %s --mlir-print-local-scope | FileCheck %s
// RUN: tensoropt %s --mlir-print-op-generic | tensoropt --mlir-print-local-scope | FileCheck %s

#row = affine_map<(i) -> (i)>
#traits = {indexing_maps = [#row, #row], iterator_types = ["parallel"], doc = "twice", tag}

// CHECK-LABEL: @generic
// CHECK: %0 = linalg.generic {doc = "twice", indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%arg0 : tensor<4xindex>) outs(%arg0 : tensor<4xindex>) attrs = {other, tag} {
// CHECK-NEXT: ^bb0(%in: index, %out: index):
// CHECK-NEXT: %1 = linalg.index 0 : index
// CHECK-NEXT: linalg.yield %1 : index
// CHECK-NEXT: } -> tensor<4xindex>
func.func @generic(%x: tensor<4xindex>) {
  %r = linalg.generic #traits ins(%x : tensor<4xindex>) outs(%x : tensor<4xindex>) attrs = {other} {
  ^bb0(%a: index, %b: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  } -> tensor<4xindex>
  return
}

// CHECK-LABEL: @named
// CHECK-NEXT: linalg.fill {tag} ins(%arg0 : f32) outs(%arg1 : memref<4xf32>)
// CHECK-NEXT: linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%arg2 : memref<4xi8>) outs(%arg1 : memref<4xf32>)
// CHECK-NEXT: linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>} ins(%arg3, %arg1 : memref<?x?x?xf32>, memref<4xf32>) outs(%arg3 : memref<?x?x?xf32>)
func.func @named(%v: f32, %m: memref<4xf32>, %b: memref<4xi8>, %image: memref<?x?x?xf32>) {
  linalg.fill ins(%v : f32) outs(%m : memref<4xf32>) {tag}
  linalg.copy <{cast = #linalg.type_fn<cast_unsigned>}> ins(%b : memref<4xi8>) outs(%m : memref<4xf32>)
  linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>}
    ins(%image, %m : memref<?x?x?xf32>, memref<4xf32>) outs(%image : memref<?x?x?xf32>)
  return
}

#mk = affine_map<(m, n, k) -> (m, k)>
#km = affine_map<(m, n, k) -> (k, m)>
#kn = affine_map<(m, n, k) -> (k, n)>
#mn = affine_map<(m, n, k) -> (m, n)>
!square = tensor<4x4xf32>

// CHECK-LABEL: @default_maps_are_left_out
// CHECK-NEXT: linalg.matmul ins(
// CHECK-NEXT: linalg.matmul indexing_maps = [affine_map<(d0, d1, d2) -> (d2, d0)>,
// CHECK-NEXT: linalg.contract indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>,
// CHECK-NEXT: linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(
// CHECK-NEXT: linalg.elementwise kind=#linalg.elementwise_kind<exp> indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>,
func.func @default_maps_are_left_out(%x: !square) {
  %0 = linalg.matmul indexing_maps = [#mk, #kn, #mn] ins(%x, %x : !square, !square) outs(%x : !square) -> !square
  %1 = linalg.matmul indexing_maps = [#km, #kn, #mn] ins(%x, %x : !square, !square) outs(%x : !square) -> !square
  %2 = linalg.contract indexing_maps = [#mk, #kn, #mn] ins(%x, %x : !square, !square) outs(%x : !square) -> !square
  %3 = linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%x : !square) outs(%x : !square) -> !square
  %4 = linalg.elementwise kind=#linalg.elementwise_kind<exp>
    indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>]
    ins(%x : !square) outs(%x : !square) -> !square
  return
}

// CHECK-LABEL: @rearrangements
// CHECK-NEXT: %transposed = linalg.transpose ins(%arg0 : tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) permutation = [1, 0] {tag}
// CHECK-NEXT: %broadcasted = linalg.broadcast ins(%arg1 : tensor<4xf32>) outs(%arg0 : tensor<4x4xf32>) dimensions = [0]
func.func @rearrangements(%x: !square, %v: tensor<4xf32>) {
  %0 = linalg.transpose ins(%x : !square) outs(%x : !square) permutation = [1, 0] {tag}
  %1 = linalg.broadcast ins(%v : tensor<4xf32>) outs(%x : !square) dimensions = [0]
  return
}

// CHECK-LABEL: @short_forms
// CHECK-NEXT: %mapped = linalg.map { arith.subf {fastmath = #arith.fastmath<fast>} } ins(%arg0, %arg0 :
// CHECK-NEXT: %reduced = linalg.reduce { arith.subf } ins(%arg0 : tensor<4x4xf32>) outs(%arg1 : tensor<4xf32>) dimensions = [1]
func.func @short_forms(%x: !square, %v: tensor<4xf32>) {
  %0 = linalg.map { arith.subf {fastmath = #arith.fastmath<fast>} } ins(%x, %x : !square, !square) outs(%x : !square)
  %1 = linalg.reduce ins(%x : !square) outs(%v : tensor<4xf32>) dimensions = [1] (%a: f32, %sum: f32) {
    %s = arith.subf %sum, %a : f32
    linalg.yield %s : f32
  }
  return
}

// The short form would swap the operands, yield the sum, or lose the regions.
// CHECK-LABEL: @long_forms
// CHECK-NEXT: linalg.reduce ins(
// CHECK-NEXT: (%in: f32, %init: f32) {
// CHECK-NEXT: arith.subf %in, %init
// CHECK: linalg.map ins(
// CHECK: linalg.yield %in : f32
// CHECK: linalg.map ins(
// CHECK: scf.if %in
func.func @long_forms(%x: !square, %v: tensor<4xf32>, %c: tensor<4xi1>, %p: f32) {
  %0 = linalg.reduce ins(%x : !square) outs(%v : tensor<4xf32>) dimensions = [1] (%a: f32, %sum: f32) {
    %s = arith.subf %a, %sum : f32
    linalg.yield %s : f32
  }
  %1 = linalg.map ins(%x, %x : !square, !square) outs(%x : !square) (%a: f32, %b: f32, %out: f32) {
    %s = arith.addf %a, %b : f32
    linalg.yield %a : f32
  }
  %2 = linalg.map ins(%c : tensor<4xi1>) outs(%v : tensor<4xf32>) (%a: i1, %out: f32) {
    %s = scf.if %a -> f32 {
      scf.yield %p : f32
    } else {
      scf.yield %p : f32
    }
    linalg.yield %s : f32
  }
  return
}

// CHECK-LABEL: @body_other_than_the_name_implies
// CHECK-NEXT: "linalg.add"
// CHECK: arith.subf
// CHECK: linalg.add ins(
// CHECK-NEXT: "linalg.add"
// CHECK: cf.assert
func.func @body_other_than_the_name_implies(%m: memref<4xf32>, %c: i1) {
  "linalg.add"(%m, %m, %m) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%a: f32, %b: f32, %out: f32):
    %s = arith.subf %a, %b : f32
    linalg.yield %s : f32
  }) : (memref<4xf32>, memref<4xf32>, memref<4xf32>) -> ()
  "linalg.add"(%m, %m, %m) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%a: f32, %b: f32, %out: f32):
    %s = arith.addf %a, %b : f32
    linalg.yield %s : f32
  }) : (memref<4xf32>, memref<4xf32>, memref<4xf32>) -> ()
  "linalg.add"(%m, %m, %m) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%a: f32, %b: f32, %out: f32):
    cf.assert %c, "kept"
    %s = arith.addf %a, %b : f32
    linalg.yield %s : f32
  }) : (memref<4xf32>, memref<4xf32>, memref<4xf32>) -> ()
  return
}

// CHECK-LABEL: @attributes_after_the_traits
// CHECK: outs(%arg0 : tensor<f32>) attrs =  {note = "kept"}
func.func @attributes_after_the_traits(%x: tensor<f32>) -> tensor<f32> {
  %0 = linalg.generic {indexing_maps = [affine_map<() -> ()>], iterator_types = []} {note = "kept"}
      outs(%x : tensor<f32>) {
  ^bb0(%out: f32):
    linalg.yield %out : f32
  } -> tensor<f32>
  return %0 : tensor<f32>
}
