// RUN: tensoropt-run %s | FileCheck %s

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad = arith.constant -7 : i32
  %w = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %v = arith.constant dense<[10, 20, 30]> : vector<3xi32>
  %u = arith.constant dense<[100, 200]> : vector<2xi32>
  %m = arith.constant dense<[true, false, true]> : vector<3xi1>

  // CHECK:      ( ( 1, 3, 6 ), ( 4, 9, 15 ) )
  // CHECK-NEXT: ( 6, 15 )
  %0:2 = vector.scan <add>, %w, %u {inclusive = true, reduction_dim = 1} : vector<2x3xi32>, vector<2xi32>
  vector.print %0#0 : vector<2x3xi32>
  vector.print %0#1 : vector<2xi32>
  // CHECK-NEXT: ( ( 100, 101, 103 ), ( 200, 204, 209 ) )
  // CHECK-NEXT: ( 103, 209 )
  %1:2 = vector.scan <add>, %w, %u {inclusive = false, reduction_dim = 1} : vector<2x3xi32>, vector<2xi32>
  vector.print %1#0 : vector<2x3xi32>
  vector.print %1#1 : vector<2xi32>

  // CHECK-NEXT: ( 240, 520 )
  %2 = vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} %w, %v, %u : vector<2x3xi32>, vector<3xi32> into vector<2xi32>
  vector.print %2 : vector<2xi32>
  // CHECK-NEXT: ( ( 1001, 2002, 3003 ), ( 2004, 4005, 6006 ) )
  %3 = vector.outerproduct %u, %v, %w : vector<2xi32>, vector<3xi32>
  vector.print %3 : vector<2x3xi32>
  // CHECK-NEXT: ( 40, 200, 540 )
  %4 = vector.multi_reduction <mul>, %w, %v [0] : vector<2x3xi32> to vector<3xi32>
  vector.print %4 : vector<3xi32>
  // CHECK-NEXT: 300
  %5 = vector.mask %m { vector.reduction <mul>, %v : vector<3xi32> into i32 } : vector<3xi1> -> i32
  vector.print %5 : i32

  // CHECK-NEXT: ( 100, 0, -56, 0 )
  %narrow = arith.trunci %u : vector<2xi32> to vector<2xi16>
  %6 = vector.bitcast %narrow : vector<2xi16> to vector<4xi8>
  vector.print %6 : vector<4xi8>
  // CHECK-NEXT: ( 200, 10, 30, 100 )
  %7 = vector.shuffle %v, %u [4, 0, 2, 3] : vector<3xi32>, vector<2xi32>
  vector.print %7 : vector<4xi32>
  // CHECK-NEXT: ( 10, 200, 100, 30 )
  %even, %odd = vector.deinterleave %7 : vector<4xi32> -> vector<2xi32>
  %8 = vector.interleave %odd, %even : vector<2xi32> -> vector<4xi32>
  vector.print %8 : vector<4xi32>

  %grid = memref.alloca() : memref<2x3xi32>
  vector.transfer_write %w, %grid[%c0, %c0] : vector<2x3xi32>, memref<2x3xi32>
  // A mask has its dims in the order of the memref's.
  // CHECK-NEXT: ( ( 2, -7 ), ( 3, -7 ), ( -7, -7 ) )
  %row = vector.create_mask %c1, %c2 : vector<2x3xi1>
  %9 = vector.transfer_read %grid[%c0, %c1], %pad, %row {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<2x3xi32>, vector<3x2xi32>
  vector.print %9 : vector<3x2xi32>
  // CHECK-NEXT: ( ( 6, -7 ), ( 6, -7 ) )
  %10 = vector.transfer_read %grid[%c1, %c2], %pad {in_bounds = [true, false], permutation_map = affine_map<(i, j) -> (0, j)>} : memref<2x3xi32>, vector<2x2xi32>
  vector.print %10 : vector<2x2xi32>

  // CHECK-NEXT: ( 4, 20, 5 )
  %11 = vector.expandload %grid[%c1, %c0], %m, %v : memref<2x3xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.print %11 : vector<3xi32>
  // CHECK-NEXT: ( 3, 20, 1 )
  %at = arith.constant dense<[2, 99, 0]> : vector<3xi32>
  %12 = vector.gather %grid[%c0, %c0][%at], %m, %v : memref<2x3xi32>, vector<3xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.print %12 : vector<3xi32>
  // CHECK-NEXT: ( ( 1, 10, 30 ), ( 30, 5, 10 ) )
  vector.compressstore %grid[%c0, %c1], %m, %v : memref<2x3xi32>, vector<3xi1>, vector<3xi32>
  vector.scatter %grid[%c1, %c0][%at], %m, %v : memref<2x3xi32>, vector<3xi32>, vector<3xi1>, vector<3xi32>
  %13 = vector.transfer_read %grid[%c0, %c0], %pad : memref<2x3xi32>, vector<2x3xi32>
  vector.print %13 : vector<2x3xi32>

  // CHECK-NEXT: ( 2.75, 0.3125 ), done
  %x = arith.constant dense<[1.5, 0.25]> : vector<2xf32>
  %y = arith.constant dense<[0.5, 0.25]> : vector<2xf32>
  %14 = vector.fma %x, %x, %y : vector<2xf32>
  vector.print %14 : vector<2xf32> punctuation <comma>
  vector.print str "done\n"
  return
}
