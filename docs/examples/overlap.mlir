// The padding is redundant only if the first insert lies elsewhere, and %at is not known.
func.func @overlap(%a: tensor<2xf32>, %b: tensor<2xf32>, %at: index, %value: f32) -> tensor<8xf32> {
  %empty = tensor.empty() : tensor<8xf32>
  %filled = linalg.fill ins(%value : f32) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  %first = tensor.insert_slice %a into %filled[%at] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %padded = tensor.pad %b low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %value : f32
  } : tensor<2xf32> to tensor<4xf32>
  %second = tensor.insert_slice %padded into %first[4] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %second : tensor<8xf32>
}
