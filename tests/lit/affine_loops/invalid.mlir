// RUN: tensoropt %s --split-input-file --verify-diagnostics

func.func @negative_step() {
  // expected-error @+1 {{expected step to be representable as a positive signed integer}}
  affine.for %i = 8 to 0 step -1 {}
  return
}

// -----

func.func @no_min(%n: index) {
  // expected-error @+1 {{requires 'min' prefix}}
  affine.for %i = 0 to affine_map<()[s0] -> (s0, 8)>()[%n] {}
  return
}

// -----

func.func @missing_symbol() {
  // expected-error @+1 {{symbol operand count and affine map symbol count must match}}
  affine.for %i = 0 to affine_map<()[s0] -> (s0)>() {}
  return
}

// -----

func.func @empty_bound() {
  // expected-error @+1 {{expected lower bound map to have at least one result}}
  affine.for %i = max affine_map<() -> ()>() to 8 {}
  return
}

// -----

func.func @variable_as_bound() {
  affine.for %i = 0 to 8 {
    // expected-error @+1 {{operand cannot be used as a symbol}}
    affine.for %j = 0 to %i {}
  }
  return
}

// -----

func.func @variable_as_symbol() {
  affine.for %i = 0 to 8 {
    // expected-error @+1 {{dimensional operand cannot be used as a symbol}}
    %0 = affine.apply affine_map<()[s0] -> (s0)>()[%i]
  }
  return
}

// -----

func.func @square_as_dim(%m: memref<8xf32>) {
  affine.for %i = 0 to 8 {
    %0 = arith.muli %i, %i : index
    // expected-error @+1 {{operand cannot be used as a dimension id}}
    %1 = affine.load %m[%0] : memref<8xf32>
  }
  return
}

// -----

func.func @quotient_as_symbol(%n: index) {
  affine.for %i = 0 to 8 {
    %0 = index.divs %n, %n
    // expected-error @+1 {{operand cannot be used as a symbol}}
    affine.if affine_set<()[s0] : (s0 >= 0)>()[%0] {}
  }
  return
}

// -----

func.func @product_of_dims(%m: memref<8xf32>, %n: index) {
  affine.for %i = 0 to 8 {
    %0 = affine.load %m[symbol(%n) + %i * %n] : memref<8xf32>
    // expected-error @+1 {{non-affine expression}}
    %1 = affine.load %m[symbol(%n) + %i * %i] : memref<8xf32>
  }
  return
}

// -----

func.func @subscript_count(%m: memref<8xf32>, %x: f32) {
  // expected-error @+1 {{affine map num results must equal memref rank}}
  affine.store %x, %m[0, 0] : memref<8xf32>
  return
}

// -----

func.func @vector_element(%m: memref<8xf32>) {
  // expected-error @+1 {{requires memref and vector types of the same elemental type}}
  %0 = affine.vector_load %m[0] : memref<8xf32>, vector<2xi32>
  return
}

// -----

func.func @locality(%m: memref<8xf32>) {
  // expected-error @+1 {{whose maximum value is 3}}
  affine.prefetch %m[0], read, locality<4>, data : memref<8xf32>
  return
}

// -----

func.func @yielded_type(%x: f32, %k: i32) {
  %0 = affine.for %i = 0 to 8 iter_args(%a = %x) -> f32 {
    // expected-error @+1 {{types mismatch between yield op and its parent}}
    affine.yield %k : i32
  }
  return
}

// -----

func.func @stray_yield() {
  scf.execute_region {
    // expected-error @+1 {{only terminates affine.if/for/parallel regions}}
    affine.yield
  }
  return
}

// -----

func.func @no_else(%x: f32) {
  // expected-note @+2 {{region branch point}}
  // expected-error @+1 {{region successor needs 1 inputs}}
  %0 = affine.if affine_set<() : ()>() -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----

func.func @band_size() {
  // expected-error @+1 {{must all match}}
  affine.parallel (%i) = (0, 0) to (4, 4) {}
  return
}

// -----

func.func @band_step(%n: index) {
  // expected-error @+1 {{steps must be constant integers}}
  affine.parallel (%i) = (0) to (4) step (%n) {}
  return
}

// -----

func.func @reduction_type(%k: i32) {
  // expected-error @+1 {{result type cannot match reduction attribute}}
  %0 = affine.parallel (%i) = (0) to (4) reduce ("maxs") -> i32 {
    affine.yield %k : i32
  }
  return
}

// -----

func.func @dma_stride(%m: memref<8xf32>, %n: index) {
  // expected-error @+1 {{expected two stride related operands}}
  affine.dma_start %m[0], %m[4], %m[0], %n, %n : memref<8xf32>, memref<8xf32>, memref<8xf32>
  return
}

// -----

func.func @dma_source(%m: memref<8xf32>, %n: index, %x: f32) {
  // expected-error @+1 {{expected DMA source to be of memref type}}
  affine.dma_start %x[0], %m[4], %m[0], %n : f32, memref<8xf32>, memref<8xf32>
  return
}

// -----

func.func @dma_map(%m: memref<8xf32>, %n: index) {
  // expected-error @+1 {{requires an affine map attribute named 'tag_map'}}
  "affine.dma_wait"(%m, %n) : (memref<8xf32>, index) -> ()
  return
}
