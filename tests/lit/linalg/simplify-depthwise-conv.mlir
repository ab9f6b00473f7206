// RUN: tensoropt %s --simplify-depthwise-conv | FileCheck %s

// CHECK-LABEL: @multiplier_of_one
// CHECK: linalg.depthwise_conv_2d_nhwc_hwc {dilations = dense<1> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>, tag}
// CHECK: tensor.expand_shape %0 {{\[}}[0], [1], [2], [3, 4]]
func.func @multiplier_of_one(%a: tensor<1x4x3x2xf32>, %b: tensor<2x2x2x1xf32>, %init: tensor<1x2x2x2x1xf32>) -> tensor<1x2x2x2x1xf32> {
  %r = linalg.depthwise_conv_2d_nhwc_hwcm {strides = dense<[2, 1]> : tensor<2xi64>, tag}
      ins(%a, %b : tensor<1x4x3x2xf32>, tensor<2x2x2x1xf32>) outs(%init : tensor<1x2x2x2x1xf32>) -> tensor<1x2x2x2x1xf32>
  return %r : tensor<1x2x2x2x1xf32>
}

// CHECK-LABEL: @quantized
// CHECK: linalg.depthwise_conv_2d_nhwc_hwc_q {{.*}} ins(%arg0, %collapsed, %arg2, %arg3 :
func.func @quantized(%a: tensor<1x3x3x2xi8>, %b: tensor<2x2x2x1xi8>, %c: i32, %d: i32, %init: tensor<1x2x2x2x1xi32>) -> tensor<1x2x2x2x1xi32> {
  %r = linalg.depthwise_conv_2d_nhwc_hwcm_q
      ins(%a, %b, %c, %d : tensor<1x3x3x2xi8>, tensor<2x2x2x1xi8>, i32, i32) outs(%init : tensor<1x2x2x2x1xi32>) -> tensor<1x2x2x2x1xi32>
  return %r : tensor<1x2x2x2x1xi32>
}

// CHECK-LABEL: @multiplier_of_two_stays
// CHECK-NEXT: linalg.depthwise_conv_2d_nhwc_hwcm
func.func @multiplier_of_two_stays(%a: tensor<1x3x3x2xf32>, %b: tensor<2x2x2x2xf32>, %init: tensor<1x2x2x2x2xf32>) -> tensor<1x2x2x2x2xf32> {
  %r = linalg.depthwise_conv_2d_nhwc_hwcm
      ins(%a, %b : tensor<1x3x3x2xf32>, tensor<2x2x2x2xf32>) outs(%init : tensor<1x2x2x2x2xf32>) -> tensor<1x2x2x2x2xf32>
  return %r : tensor<1x2x2x2x2xf32>
}

// CHECK-LABEL: @output_that_hides_the_multiplier_stays
// CHECK-NEXT: linalg.depthwise_conv_2d_nhwc_hwcm
func.func @output_that_hides_the_multiplier_stays(%a: tensor<1x3x3x2xf32>, %b: tensor<2x2x2x1xf32>, %init: tensor<1x2x2x2x?xf32>) -> tensor<1x2x2x2x?xf32> {
  %r = linalg.depthwise_conv_2d_nhwc_hwcm
      ins(%a, %b : tensor<1x3x3x2xf32>, tensor<2x2x2x1xf32>) outs(%init : tensor<1x2x2x2x?xf32>) -> tensor<1x2x2x2x?xf32>
  return %r : tensor<1x2x2x2x?xf32>
}
