// RUN: tensoropt %s --split-input-file --mlir-print-local-scope --verify-roundtrip | FileCheck %s

// CHECK-LABEL: func @elements(
// CHECK-NEXT:    %0 = vector.extract %arg1[%arg3, -1] : f32 from vector<2x4xf32>
// CHECK-NEXT:    %1 = vector.extract %arg4[] : f32 from vector<f32>
// CHECK-NEXT:    %2 = vector.insert %arg0, %arg1 [1] : vector<4xf32> into vector<2x4xf32>
// CHECK-NEXT:    %3 = vector.extract_strided_slice %arg1 {offsets = [1], sizes = [1], strides = [1]} : vector<2x4xf32> to vector<1x4xf32>
// CHECK-NEXT:    %4 = vector.insert_strided_slice %arg0, %arg1 {offsets = [1, 0], strides = [1]} : vector<4xf32> into vector<2x4xf32>
// CHECK-NEXT:    %5 = vector.scalable.extract %arg5[4] : vector<4xf32> from vector<[8]xf32>
// CHECK-NEXT:    %6 = vector.scalable.insert %arg0, %arg5[8] : vector<4xf32> into vector<[8]xf32>
// CHECK-NEXT:    %7:4 = vector.to_elements %arg0 : vector<4xf32>
// CHECK-NEXT:    %8 = vector.from_elements %arg2, %7#3 : vector<1x2xf32>
// CHECK-NEXT:    %9 = vector.step : vector<[4]xindex>
// CHECK-NEXT:    %vscale = vector.vscale
// CHECK-NEXT:    %c4 = arith.constant 4 : index
// CHECK-NEXT:    %c4_vscale = arith.muli %c4, %vscale : index
// CHECK-NEXT:    %10 = arith.muli %arg3, %vscale : index
// CHECK-NEXT:    return
func.func @elements(%v: vector<4xf32>, %w: vector<2x4xf32>, %s: f32, %i: index, %z: vector<f32>, %x: vector<[8]xf32>) {
  %0 = vector.extract %w[%i, -1] : f32 from vector<2x4xf32>
  %1 = vector.extract %z[] : f32 from vector<f32>
  %2 = vector.insert %v, %w[1] : vector<4xf32> into vector<2x4xf32>
  %3 = vector.extract_strided_slice %w {offsets = [1], sizes = [1], strides = [1]} : vector<2x4xf32> to vector<1x4xf32>
  %4 = vector.insert_strided_slice %v, %w {offsets = [1, 0], strides = [1]} : vector<4xf32> into vector<2x4xf32>
  %5 = vector.scalable.extract %x[4] : vector<4xf32> from vector<[8]xf32>
  %6 = vector.scalable.insert %v, %x[8] : vector<4xf32> into vector<[8]xf32>
  %7:4 = vector.to_elements %v : vector<4xf32>
  %8 = vector.from_elements %s, %7#3 : vector<1x2xf32>
  %9 = vector.step : vector<[4]xindex>
  %10 = vector.vscale
  %c4 = arith.constant 4 : index
  %11 = arith.muli %c4, %10 : index
  %12 = arith.muli %i, %10 : index
  return
}

// -----

// CHECK-LABEL: func @rearranging(
// CHECK-NEXT:    %0 = vector.broadcast %arg2 : f32 to vector<2x[4]xf32>
// CHECK-NEXT:    %1 = vector.shape_cast %arg1 : vector<2x4xf32> to vector<8xf32>
// CHECK-NEXT:    %2 = vector.bitcast %arg0 : vector<4xf32> to vector<16xi8>
// CHECK-NEXT:    %3 = vector.transpose %arg1, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
// CHECK-NEXT:    %4 = vector.shuffle %arg0, %1 [11, -1, 0] {note} : vector<4xf32>, vector<8xf32>
// CHECK-NEXT:    %5 = vector.interleave %arg0, %arg0 : vector<4xf32> -> vector<8xf32>
// CHECK-NEXT:    %res1, %res2 = vector.deinterleave %arg1 : vector<2x4xf32> -> vector<2x2xf32>
// CHECK-NEXT:    return
func.func @rearranging(%v: vector<4xf32>, %w: vector<2x4xf32>, %s: f32) {
  %0 = vector.broadcast %s : f32 to vector<2x[4]xf32>
  %1 = vector.shape_cast %w : vector<2x4xf32> to vector<8xf32>
  %2 = vector.bitcast %v : vector<4xf32> to vector<16xi8>
  %3 = vector.transpose %w, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  %4 = vector.shuffle %v, %1 [11, -1, 0] {note} : vector<4xf32>, vector<8xf32>
  %5 = vector.interleave %v, %v : vector<4xf32> -> vector<8xf32>
  %6:2 = vector.deinterleave %w : vector<2x4xf32> -> vector<2x2xf32>
  return
}

// -----

// CHECK-LABEL: func @reductions(
// CHECK-NEXT:    %0 = vector.fma %arg0, %arg0, %arg0 : vector<4xf32>
// CHECK-NEXT:    %1 = vector.reduction <add>, %arg0, %arg3 fastmath<reassoc> : vector<4xf32> into f32
// CHECK-NEXT:    %2 = vector.multi_reduction <maxnumf>, %arg1, %arg0 [0] : vector<2x4xf32> to vector<4xf32>
// CHECK-NEXT:    %dest, %accumulated_value = vector.scan <mul>, %arg1, %arg0 {inclusive = false, reduction_dim = 0 : i64} : vector<2x4xf32>, vector<4xf32>
// CHECK-NEXT:    %3 = vector.outerproduct %arg2, %arg0, %arg1 {kind = #vector.kind<add>} : vector<2xf32>, vector<4xf32>
// CHECK-NEXT:    %4 = vector.outerproduct %arg0, %arg3 : vector<4xf32>, f32
// CHECK-NEXT:    %5 = vector.contract {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg1, %arg0, %arg2 : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
// CHECK-NEXT:    return
func.func @reductions(%v: vector<4xf32>, %w: vector<2x4xf32>, %u: vector<2xf32>, %s: f32) {
  %0 = vector.fma %v, %v, %v : vector<4xf32>
  %1 = vector.reduction <add>, %v, %s fastmath<reassoc> : vector<4xf32> into f32
  %2 = vector.multi_reduction #vector.kind<maxnumf>, %w, %v [0] : vector<2x4xf32> to vector<4xf32>
  %3:2 = vector.scan <mul>, %w, %v {inclusive = false, reduction_dim = 0} : vector<2x4xf32>, vector<4xf32>
  %4 = vector.outerproduct %u, %v, %w : vector<2xf32>, vector<4xf32>
  %5 = vector.outerproduct %v, %s : vector<4xf32>, f32
  %6 = vector.contract {iterator_types = ["parallel", "reduction"], indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>]} %w, %v, %u : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
  return
}

// -----

// CHECK-LABEL: func @transfers(
// CHECK-NEXT:    %0 = vector.create_mask %arg2, %arg2 : vector<4x2xi1>
// CHECK-NEXT:    %1 = vector.constant_mask [3] : vector<4xi1>
// CHECK-NEXT:    %2 = vector.transfer_read %arg0[%arg2, %arg2], %arg3, %0 {permutation_map = affine_map<(d0, d1) -> (d1, 0, d0)>} : tensor<?x?xf32>, vector<2x3x4xf32>
// CHECK-NEXT:    %3 = vector.transfer_read %arg1[%arg2], %arg4 : memref<?xvector<4xf32>>, vector<2x4xf32>
// CHECK-NEXT:    %4 = vector.transfer_write %arg4, %arg0[%arg2, %arg2], %1 {in_bounds = [true]} : vector<4xf32>, tensor<?x?xf32>
// CHECK-NEXT:    vector.transfer_write %arg4, %arg1[%arg2] : vector<4xf32>, memref<?xvector<4xf32>>
// CHECK-NEXT:    %5 = vector.mask %1, %arg4 { vector.transfer_read %arg0[%arg2, %arg2], %arg3 : tensor<?x?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
// CHECK-NEXT:    %6 = vector.mask %1 { vector.reduction <add>, %arg4 : vector<4xf32> into f32 } : vector<4xi1> -> f32
// CHECK-NEXT:    vector.mask %1 { vector.yield } : vector<4xi1>
// CHECK-NEXT:    return
func.func @transfers(%t: tensor<?x?xf32>, %b: memref<?xvector<4xf32>>, %i: index, %s: f32, %v: vector<4xf32>) {
  %m = vector.create_mask %i, %i : vector<4x2xi1>
  %n = vector.constant_mask [3] : vector<4xi1>
  %0 = vector.transfer_read %t[%i, %i], %s, %m {permutation_map = affine_map<(i, j) -> (j, 0, i)>} : tensor<?x?xf32>, vector<2x3x4xf32>
  %1 = vector.transfer_read %b[%i], %v {in_bounds = [false]} : memref<?xvector<4xf32>>, vector<2x4xf32>
  %2 = vector.transfer_write %v, %t[%i, %i], %n {in_bounds = [true]} : vector<4xf32>, tensor<?x?xf32>
  vector.transfer_write %v, %b[%i] : vector<4xf32>, memref<?xvector<4xf32>>
  %3 = vector.mask %n, %v { vector.transfer_read %t[%i, %i], %s : tensor<?x?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %4 = vector.mask %n {
    %sum = vector.reduction <add>, %v : vector<4xf32> into f32
    vector.yield %sum : f32
  } : vector<4xi1> -> f32
  vector.mask %n {} : vector<4xi1>
  return
}

// -----

// CHECK-LABEL: func @memory(
// CHECK-NEXT:    %0 = vector.load %arg0[%arg2] {alignment = 16 : i64} : memref<8xf32>, vector<4xf32>
// CHECK-NEXT:    vector.store %arg3, %arg0[%arg2] {nontemporal = true} : memref<8xf32>, vector<4xf32>
// CHECK-NEXT:    %1 = vector.maskedload %arg0[%arg2], %arg4, %arg3 : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
// CHECK-NEXT:    vector.maskedstore %arg0[%arg2], %arg4, %arg3 : memref<8xf32>, vector<4xi1>, vector<4xf32>
// CHECK-NEXT:    %2 = vector.expandload %arg0[%arg2], %arg4, %arg3 : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
// CHECK-NEXT:    vector.compressstore %arg0[%arg2], %arg4, %arg3 : memref<8xf32>, vector<4xi1>, vector<4xf32>
// CHECK-NEXT:    %3 = vector.gather %arg1[%arg2] [%arg5], %arg4, %arg3 : tensor<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
// CHECK-NEXT:    vector.scatter %arg0[%arg2] [%arg5], %arg4, %arg3 : memref<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
// CHECK-NEXT:    %4 = vector.scatter %arg1[%arg2] [%arg5], %arg4, %arg3 : tensor<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<8xf32>
// CHECK-NEXT:    %5 = vector.type_cast %arg0 : memref<8xf32> to memref<vector<8xf32>>
// CHECK-NEXT:    vector.print %arg3 : vector<4xf32> punctuation <comma>
// CHECK-NEXT:    vector.print str "done"
// CHECK-NEXT:    vector.print punctuation <close>
// CHECK-NEXT:    scf.for %arg6 = %arg2 to %arg2 step %arg2 {
// CHECK-NEXT:    vector.print %arg6 : index
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @memory(%b: memref<8xf32>, %t: tensor<8xf32>, %i: index, %v: vector<4xf32>, %m: vector<4xi1>, %k: vector<4xi32>) {
  %0 = vector.load %b[%i] {alignment = 16} : memref<8xf32>, vector<4xf32>
  vector.store %v, %b[%i] {nontemporal = true} : memref<8xf32>, vector<4xf32>
  %1 = vector.maskedload %b[%i], %m, %v : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %b[%i], %m, %v : memref<8xf32>, vector<4xi1>, vector<4xf32>
  %2 = vector.expandload %b[%i], %m, %v : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %b[%i], %m, %v : memref<8xf32>, vector<4xi1>, vector<4xf32>
  %3 = vector.gather %t[%i][%k], %m, %v : tensor<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %b[%i][%k], %m, %v : memref<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  %4 = vector.scatter %t[%i][%k], %m, %v : tensor<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<8xf32>
  %5 = vector.type_cast %b : memref<8xf32> to memref<vector<8xf32>>
  vector.print %v : vector<4xf32> punctuation <comma>
  vector.print str "done"
  vector.print punctuation <close>
  scf.for %j = %i to %i step %i {
    vector.print %j : index
  }
  return
}
