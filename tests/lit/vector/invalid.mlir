// RUN: tensoropt %s --split-input-file --verify-diagnostics

func.func @f(%w: vector<2x4xf32>) {
  // expected-error @below {{expected position attribute #1 to be a non-negative integer smaller than the corresponding vector dimension or poison (-1)}}
  %0 = vector.extract %w[2] : vector<4xf32> from vector<2x4xf32>
  return
}

// -----

func.func @f(%w: vector<2x4xf32>) {
  // expected-error @below {{inferred type(s) 'vector<4xf32>' are incompatible with return type(s) of operation 'f32'}}
  %0 = vector.extract %w[0] : f32 from vector<2x4xf32>
  return
}

// -----

func.func @f(%s: f32, %w: vector<2x4xf32>) {
  // expected-error @below {{expected position attribute rank to match the dest vector rank}}
  %0 = vector.insert %s, %w[0] : f32 into vector<2x4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{expected sum(offsets, sizes) dimension 0 to be confined to [1, 5)}}
  %0 = vector.extract_strided_slice %v {offsets = [3], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%x: vector<[8]xf32>) {
  // expected-error @below {{expected size at idx=0 to match the corresponding base size from the input vector (2 vs 8)}}
  %0 = vector.extract_strided_slice %x {offsets = [0], sizes = [2], strides = [1]} : vector<[8]xf32> to vector<[2]xf32>
  return
}

// -----

func.func @f(%u: vector<2xf32>, %v: vector<4xf32>) {
  // expected-error @below {{expected strides to be confined to [1, 2)}}
  %0 = vector.insert_strided_slice %u, %v {offsets = [0], strides = [2]} : vector<2xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%x: vector<[8]xf32>) {
  // expected-error @below {{failed to verify that position is a multiple of the result length.}}
  %0 = vector.scalable.extract %x[3] : vector<4xf32> from vector<[8]xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{dimension mismatch (4 vs. [4])}}
  %0 = vector.broadcast %v : vector<4xf32> to vector<[4]xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{has different number of elements at source (4) and result (5)}}
  %0 = vector.shape_cast %v : vector<4xf32> to vector<5xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{source/result bitwidth of the minor 1-D vectors must be equal}}
  %0 = vector.bitcast %v : vector<4xf32> to vector<4xi8>
  return
}

// -----

func.func @f(%w: vector<2x4xf32>) {
  // expected-error @below {{duplicate position index: 0}}
  %0 = vector.transpose %w, [0, 0] : vector<2x4xf32> to vector<2x2xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %u: vector<2xf32>) {
  // expected-error @below {{mask index #1 out of range}}
  %0 = vector.shuffle %v, %u [6] : vector<4xf32>, vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{failed to verify that type of 'result' is double the width of the inputs}}
  %0 = vector.interleave %v, %v : vector<4xf32> -> vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{failed to verify that the trailing dimension of the results is half the width of source trailing dimension}}
  %0:2 = vector.deinterleave %v : vector<4xf32> -> vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{unsupported reduction type ''f32'' for kind 'xor'}}
  %0 = vector.reduction <xor>, %v : vector<4xf32> into f32
  return
}

// -----

func.func @f(%w: vector<2x4xf32>, %u: vector<2xf32>) {
  // expected-error @below {{destination type 'vector<2xf32>' is incompatible with source type 'vector<2x4xf32>'}}
  %0 = vector.multi_reduction <add>, %w, %u [0] : vector<2x4xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%w: vector<2x4xf32>, %u: vector<2xf32>) {
  // expected-error @below {{incompatible input/initial value shapes}}
  %0:2 = vector.scan <add>, %w, %u {inclusive = true, reduction_dim = 0} : vector<2x4xf32>, vector<2xf32>
  return
}

// -----

func.func @f(%x: vector<[8]xf32>, %v: vector<4xf32>) {
  // expected-error @below {{expected either both or only #2 operand dim to be scalable}}
  %0 = vector.outerproduct %x, %v : vector<[8]xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %u: vector<2xf32>, %s: f32) {
  // expected-error @below {{invalid contracting dimension map}}
  %0 = vector.contract {iterator_types = ["reduction"], indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>]} %v, %u, %s : vector<4xf32>, vector<2xf32> into f32
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected all mask dim sizes to be zeros, as a result of conjunction with zero mask dim}}
  %0 = vector.constant_mask [2, 0] : vector<2x4xi1>
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{must specify an operand for each result vector dimension}}
  %0 = vector.create_mask %i : vector<2x4xi1>
  return
}

// -----

func.func @f(%m: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @below {{expects a MaskableOpInterface within the mask region}}
  %0 = vector.mask %m { arith.addf %v, %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

// -----

func.func @f(%m: vector<4xi1>, %u: vector<2xf32>) {
  // expected-error @below {{expects a 'vector<2xi1>' mask for the maskable operation}}
  %0 = vector.mask %m { vector.reduction <add>, %u : vector<2xf32> into f32 } : vector<4xi1> -> f32
  return
}

// -----

func.func @f(%m: vector<4xi1>, %s: f32, %v: vector<4xf32>) {
  // expected-error @below {{doesn't expect a passthru argument for this maskable operation}}
  %0 = vector.mask %m, %s { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return
}

// -----

func.func @f(%t: tensor<?x?xf32>, %i: index, %s: f32) {
  // expected-error @below {{requires 2 indices}}
  %0 = vector.transfer_read %t[%i], %s : tensor<?x?xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%b: memref<8xf32>, %i: index, %s: f32) {
  // expected-error @below {{expected a custom permutation_map when rank(source) != rank(destination)}}
  %0 = vector.transfer_read %b[%i], %s : memref<8xf32>, vector<2x4xf32>
  return
}

// -----

func.func @f(%t: tensor<?x?xf32>, %i: index, %s: f32) {
  // expected-error @below {{requires a permutation_map that is a permutation (found one dim used more than once)}}
  %0 = vector.transfer_read %t[%i, %i], %s {permutation_map = affine_map<(i, j) -> (i, i)>} : tensor<?x?xf32>, vector<2x4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %t: tensor<?x?xf32>, %i: index) {
  // expected-error @below {{should not have broadcast dimensions}}
  %0 = vector.transfer_write %v, %t[%i, %i] {permutation_map = affine_map<(i, j) -> (0)>} : vector<4xf32>, tensor<?x?xf32>
  return
}

// -----

func.func @f(%g: memref<8xf32, strided<[2]>>, %i: index) {
  // expected-error @below {{most minor memref dim must have unit stride}}
  %0 = vector.load %g[%i] : memref<8xf32, strided<[2]>>, vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %b: memref<8xf32>, %i: index) {
  // expected-error @below {{'vector.store' op attribute 'alignment' failed to satisfy constraint: 64-bit signless integer attribute whose value is positive and whose value is a power of two > 0}}
  vector.store %v, %b[%i] {alignment = 3} : memref<8xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%b: memref<8xf32>, %i: index, %m: vector<4xi1>, %u: vector<2xf32>) {
  // expected-error @below {{expected valueToStore shape to match mask shape}}
  vector.maskedstore %b[%i], %m, %u : memref<8xf32>, vector<4xi1>, vector<2xf32>
  return
}

// -----

func.func @f(%b: memref<8xf32>, %i: index, %k: vector<2xi32>, %m: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @below {{expected result dim to match indices dim}}
  %0 = vector.gather %b[%i][%k], %m, %v : memref<8xf32>, vector<2xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%b: memref<8xf32>) {
  // expected-error @below {{expects concatenated result and operand shapes to be equal: 'memref<vector<4xf32>>'}}
  %0 = vector.type_cast %b : memref<8xf32> to memref<vector<4xf32>>
  return
}

// -----

func.func @f(%s: f32) {
  // expected-error @below {{failed to verify that `source` or `punctuation` are not set when printing strings}}
  vector.print %s : f32 str "both"
  return
}
