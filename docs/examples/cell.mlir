// One step of a gated recurrent cell, with its input centred first.
#id = affine_map<(i, j) -> (i, j)>
func.func @cell(%input: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %weights = arith.constant dense<[[0.5, -1.0], [2.0, 0.25]]> : tensor<2x2xf32>
  %mean = arith.constant dense<[[1.0, 2.0], [1.0, 2.0]]> : tensor<2x2xf32>
  %state = arith.constant dense<[[4.0, 1.0], [0.5, 3.0]]> : tensor<2x2xf32>
  %zero = arith.constant 0.0 : f32
  %init = tensor.empty() : tensor<2x2xf32>
  %centred = linalg.generic {indexing_maps = [#id, #id, #id], iterator_types = ["parallel", "parallel"]}
      ins(%input, %mean : tensor<2x2xf32>, tensor<2x2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%x: f32, %m: f32, %out: f32):
    %minus = arith.negf %m : f32
    %sum = arith.addf %x, %minus : f32
    linalg.yield %sum : f32
  } -> tensor<2x2xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%init : tensor<2x2xf32>) -> tensor<2x2xf32>
  %gate = linalg.matmul ins(%centred, %weights : tensor<2x2xf32>, tensor<2x2xf32>)
      outs(%zeros : tensor<2x2xf32>) -> tensor<2x2xf32>
  %mixed = linalg.generic {indexing_maps = [#id, #id, #id, #id], iterator_types = ["parallel", "parallel"]}
      ins(%gate, %state, %centred : tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%g: f32, %s: f32, %x: f32, %out: f32):
    %kept = arith.mulf %g, %s : f32
    %change = arith.subf %s, %x : f32
    %next = arith.subf %kept, %change : f32
    linalg.yield %next : f32
  } -> tensor<2x2xf32>
  %output = linalg.generic {indexing_maps = [#id, #id, #id], iterator_types = ["parallel", "parallel"]}
      ins(%mixed, %state : tensor<2x2xf32>, tensor<2x2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%y: f32, %s: f32, %out: f32):
    %minus = arith.negf %s : f32
    %sum = arith.addf %y, %minus : f32
    linalg.yield %sum : f32
  } -> tensor<2x2xf32>
  return %output : tensor<2x2xf32>
}
