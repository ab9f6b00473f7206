// A transformer's feed-forward block: y = x + down(relu(up(rms_norm(x)))). The file omits its weights.
!tokens = tensor<128x256xf32>
!hidden = tensor<128x1024xf32>
!row = tensor<128xf32>

func.func @feed_forward(%x: !tokens) -> !tokens {
  %gain = arith.constant dense_resource<gain> : tensor<256xf32>
  %up = arith.constant dense_resource<up> : tensor<1024x256xf32>
  %bias = arith.constant dense_resource<bias> : tensor<1024xf32>
  %down = arith.constant dense_resource<down> : tensor<256x1024xf32>
  %zero = arith.constant 0.0 : f32
  %width = arith.constant dense<256.0> : !row
  %epsilon = arith.constant dense<1.0e-6> : !row
  %row = tensor.empty() : !row
  %tokens = tensor.empty() : !tokens
  %hidden = tensor.empty() : !hidden

  %squares = arith.mulf %x, %x : !tokens
  %row_zeros = linalg.fill ins(%zero : f32) outs(%row : !row) -> !row
  %sum = linalg.reduce { arith.addf } ins(%squares : !tokens) outs(%row_zeros : !row) dimensions = [1]
  %mean = arith.divf %sum, %width : !row
  %positive = arith.addf %mean, %epsilon : !row
  %scale = math.rsqrt %positive : !row
  %scales = linalg.broadcast ins(%scale : !row) outs(%tokens : !tokens) dimensions = [1]
  %gains = linalg.broadcast ins(%gain : tensor<256xf32>) outs(%tokens : !tokens) dimensions = [0]
  %scaled = arith.mulf %x, %scales : !tokens
  %normal = arith.mulf %scaled, %gains : !tokens

  %up_init = tensor.empty() : tensor<256x1024xf32>
  %up_t = linalg.transpose ins(%up : tensor<1024x256xf32>) outs(%up_init : tensor<256x1024xf32>) permutation = [1, 0]
  %hidden_zeros = linalg.fill ins(%zero : f32) outs(%hidden : !hidden) -> !hidden
  %wide = linalg.matmul ins(%normal, %up_t : !tokens, tensor<256x1024xf32>) outs(%hidden_zeros : !hidden) -> !hidden
  %biases = linalg.broadcast ins(%bias : tensor<1024xf32>) outs(%hidden : !hidden) dimensions = [0]
  %biased = arith.addf %wide, %biases : !hidden
  %active = arith.maximumf %biased, %hidden_zeros : !hidden

  %down_init = tensor.empty() : tensor<1024x256xf32>
  %down_t = linalg.transpose ins(%down : tensor<256x1024xf32>) outs(%down_init : tensor<1024x256xf32>) permutation = [1, 0]
  %token_zeros = linalg.fill ins(%zero : f32) outs(%tokens : !tokens) -> !tokens
  %narrow = linalg.matmul ins(%active, %down_t : !hidden, tensor<1024x256xf32>) outs(%token_zeros : !tokens) -> !tokens
  %y = arith.addf %x, %narrow : !tokens
  return %y : !tokens
}
