// RUN: tensoropt %s | FileCheck %s

// The trunk declares the map as a property.
// CHECK-LABEL: @trunk
// CHECK-NEXT:    affine.dma_wait %arg0[%arg1 + 1], %arg1
func.func @trunk(%tag: memref<4xi32>, %i: index) {
  "affine.dma_wait"(%tag, %i, %i) <{tag_map = affine_map<(i) -> (i + 1)>}> : (memref<4xi32>, index, index) -> ()
  return
}
