// RUN: tensoropt %s --print-cost -O --explain=fuse_producer_by_cost --print-cost=top=0 -o /dev/null 2>&1 | FileCheck %s
// RUN: tensoropt %s --print-cost=json -o /dev/null 2>&1 | FileCheck %s --check-prefix=JSON

// Three calls of two kernels, each of which moves 2 * 64 * 4 bytes, and does 4 or 1 work for each element.
// CHECK:      kernels 6
// CHECK-NEXT: bytes 3,072
// CHECK-NEXT: work 960
// CHECK:      56.5% 16 math.exp 1,536 768 ?xf32
// CHECK:      Assuming that a dynamic size is 64.
// CHECK:      remark: fuse_producer_by_cost: {{.*}} (kernels -1, bytes -512, work +0)
// CHECK:      kernels 6 3 -50%
// CHECK-NEXT: bytes 3,072 1,536 -50%
// JSON: {"kernels": 6, "bytes": 3072, "work": 960, "price": 35328, "before": null,

func.func private @layer(%x: tensor<?xf32>) -> tensor<?xf32> {
  %a = math.exp %x : tensor<?xf32>
  %b = arith.negf %a : tensor<?xf32>
  return %b : tensor<?xf32>
}

func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
  %r = affine.for %i = 0 to 3 iter_args(%y = %x) -> tensor<?xf32> {
    %z = func.call @layer(%y) : (tensor<?xf32>) -> tensor<?xf32>
    affine.yield %z : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
