// RUN: tensoropt %s --split-input-file --scf-for-loop-canonicalization | FileCheck %s

// CHECK-LABEL: func @full_tiles
// CHECK:         arith.addi %arg1, %c4
func.func @full_tiles() -> index {
  %lo = arith.constant 0 : index
  %hi = arith.constant 12 : index
  %step = arith.constant 4 : index
  %r = scf.for %i = %lo to %hi step %step iter_args(%sum = %lo) -> index {
    %size = affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%hi]
    %next = arith.addi %sum, %size : index
    scf.yield %next : index
  }
  return %r : index
}

// -----

// CHECK-LABEL: func @max
// CHECK:         arith.addi %arg2, %arg1
func.func @max(%hi: index) -> index {
  %lo = arith.constant 0 : index
  %step = arith.constant 1 : index
  %r = scf.for %i = %lo to %hi step %step iter_args(%sum = %lo) -> index {
    %size = affine.max affine_map<(i) -> (0, i)>(%i)
    %next = arith.addi %sum, %size : index
    scf.yield %next : index
  }
  return %r : index
}

// -----

// CHECK-LABEL: func @partial_tile
// CHECK:         affine.min
func.func @partial_tile() -> index {
  %lo = arith.constant 0 : index
  %hi = arith.constant 10 : index
  %step = arith.constant 4 : index
  %r = scf.for %i = %lo to %hi step %step iter_args(%sum = %lo) -> index {
    %size = affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%hi]
    %next = arith.addi %sum, %size : index
    scf.yield %next : index
  }
  return %r : index
}

// -----

// CHECK-LABEL: func @any_step
// CHECK:         affine.min
func.func @any_step(%step: index) -> index {
  %lo = arith.constant 0 : index
  %hi = arith.constant 12 : index
  %r = scf.for %i = %lo to %hi step %step iter_args(%sum = %lo) -> index {
    %size = affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%hi]
    %next = arith.addi %sum, %size : index
    scf.yield %next : index
  }
  return %r : index
}

// -----

// CHECK-LABEL: func @no_trips
// CHECK:         affine.min
func.func @no_trips(%n: index) -> index {
  %lo = arith.constant 0 : index
  %step = arith.constant 4 : index
  %r = scf.for %i = %n to %n step %step iter_args(%sum = %lo) -> index {
    %size = affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%n]
    %next = arith.addi %sum, %size : index
    scf.yield %next : index
  }
  return %r : index
}

// -----

// CHECK-LABEL: func @product
// CHECK:         affine.min
func.func @product(%n: index) -> index {
  %lo = arith.constant 0 : index
  %hi = arith.constant 12 : index
  %step = arith.constant 4 : index
  %r = scf.for %i = %lo to %hi step %step iter_args(%sum = %lo) -> index {
    %size = affine.min affine_map<(i)[n] -> (4, i * n)>(%i)[%n]
    %next = arith.addi %sum, %size : index
    scf.yield %next : index
  }
  return %r : index
}

// -----

// Read as signed, its third and fourth indices are negative.
// CHECK-LABEL: func @unsigned
// CHECK:         affine.min
func.func @unsigned() -> index {
  %lo = arith.constant 0 : index
  %hi = arith.constant -2 : index
  %step = arith.constant 4611686018427387904 : index
  %r = scf.for unsigned %i = %lo to %hi step %step iter_args(%sum = %lo) -> index {
    %size = affine.min affine_map<(i) -> (0, i)>(%i)
    %next = arith.addi %sum, %size : index
    scf.yield %next : index
  }
  return %r : index
}

// -----

// CHECK-LABEL: func @dims
// CHECK:         scf.for
// CHECK-NEXT:      tensor.dim %arg0,
// CHECK:         tensor.dim %arg0,
// CHECK-NEXT:    tensor.dim %0#1,
func.func @dims(%x: tensor<?xindex>, %y: tensor<?xindex>, %n: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x, %b = %x) -> (tensor<?xindex>, tensor<?xindex>) {
    %size = tensor.dim %a, %c0 : tensor<?xindex>
    %part = tensor.from_elements %size : tensor<1xindex>
    %next = tensor.insert_slice %part into %a[0] [1] [1] : tensor<1xindex> into tensor<?xindex>
    scf.yield %next, %y : tensor<?xindex>, tensor<?xindex>
  }
  %kept = tensor.dim %r#0, %c0 : tensor<?xindex>
  %changed = tensor.dim %r#1, %c0 : tensor<?xindex>
  return %kept, %changed : index, index
}
