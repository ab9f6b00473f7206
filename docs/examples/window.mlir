// A window of a window of an image, with an offset that is zero in disguise.
func.func @window(%image: tensor<64x64xf32>, %row: index) -> tensor<4x4xf32> {
  %zero = arith.constant 0 : index
  %top = arith.addi %row, %zero : index
  %band = tensor.extract_slice %image[%top, 8] [16, 16] [2, 2] : tensor<64x64xf32> to tensor<16x16xf32>
  %tile = tensor.extract_slice %band[3, %zero] [4, 4] [1, 1] : tensor<16x16xf32> to tensor<4x4xf32>
  return %tile : tensor<4x4xf32>
}
