// RUN: tensoropt %s --target-release=14 | FileCheck %s
// RUN: tensoropt %s --target-release=16 | FileCheck %s --check-prefix=V16
// RUN: tensoropt %s --target-release=15 --mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC

// An op that the release lacks is spelled out.
// CHECK-LABEL: {{^ *}}func @stand_ins
// CHECK-NEXT:    tensor.generate %arg0 {
// CHECK:         linalg.generic {{.*}} iterator_types = ["parallel"]
// CHECK:           math.exp
// CHECK:         tensor.cast %{{.*}} : tensor<?xf32> to tensor<?xf32>
// CHECK-NEXT:    linalg.generic {{.*}} ins(%arg0 : index)
// V16-LABEL: func.func @stand_ins
// V16:         linalg.fill ins(%arg0 : index)
func.func @stand_ins(%n: index, %v: f32, %t: tensor<2xindex>) -> (tensor<?xf32>, tensor<2xindex>) {
  %a = tensor.splat %v[%n] : tensor<?xf32>
  %b = linalg.exp ins(%a : tensor<?xf32>) outs(%a : tensor<?xf32>) -> tensor<?xf32>
  %c = tensor.collapse_shape %b [[0]] : tensor<?xf32> into tensor<?xf32>
  %d = linalg.fill ins(%n : index) outs(%t : tensor<2xindex>) -> tensor<2xindex>
  return %c, %d : tensor<?xf32>, tensor<2xindex>
}

// CHECK-LABEL: @convolutions
// CHECK-NEXT:    linalg.conv_1d_nwc_wcf {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : vector<1xi64>}
// V16-LABEL: @convolutions
// V16-NEXT:    linalg.conv_1d_nwc_wcf {strides =
// V16-NEXT:    linalg.generic
// V16:         linalg.generic
!three = tensor<?x?x?xf32>
!five = tensor<?x?x?x?x?xf32>
func.func @convolutions(%x: !three, %y: !five) {
  %a = linalg.conv_1d_nwc_wcf {strides = dense<2> : vector<1xi64>} ins(%x, %x : !three, !three) outs(%x : !three) -> !three
  %b = linalg.conv_2d_ngchw_gfchw ins(%y, %y : !five, !five) outs(%y : !five) -> !five
  %c = linalg.conv_2d_ngchw_fgchw ins(%y, %y : !five, !five) outs(%y : !five) -> !five
  return
}

// GENERIC:      ^bb0(%[[X:arg[0-9]+]]: tensor<8xf32>, %[[N:arg[0-9]+]]: index):
// GENERIC-NEXT: "tensor.extract_slice"(%[[X]], %[[N]]) {operand_segment_sizes = dense<[1, 0, 1, 0]> : vector<4xi32>,
// GENERIC-SAME:   static_offsets = [1], static_sizes = [-1], static_strides = [1]}
func.func @generic_form(%x: tensor<8xf32>, %n: index) -> tensor<?xf32> {
  %y = tensor.extract_slice %x[1] [%n] [1] : tensor<8xf32> to tensor<?xf32>
  return %y : tensor<?xf32>
}

// CHECK-LABEL: @dynamic_size_from_rank_0
// CHECK:         tensor.reshape %arg0(
func.func @dynamic_size_from_rank_0(%x: tensor<f32>, %n: index) -> tensor<?xf32> {
  %y = tensor.expand_shape %x [] output_shape [%n] : tensor<f32> into tensor<?xf32>
  return %y : tensor<?xf32>
}
