// RUN: tensoropt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func @extensions(
// CHECK-NEXT:    %0 = arith.extsi %arg0 : i8 to i16
// CHECK-NEXT:    %1 = arith.extsi %arg0 : i8 to i32
// CHECK-NEXT:    %2 = arith.extui %arg0 : i8 to i32
// CHECK-NEXT:    %3 = arith.extui %arg0 : i8 to i32
// CHECK-NEXT:    %4 = arith.extui %0 : i16 to i32
// CHECK-NEXT:    return %1, %2, %3, %4 :
func.func @extensions(%x: i8) -> (i32, i32, i32, i32) {
  %signed = arith.extsi %x : i8 to i16
  %unsigned = arith.extui %x : i8 to i16
  %0 = arith.extsi %signed : i16 to i32
  %1 = arith.extui %unsigned : i16 to i32
  %2 = arith.extsi %unsigned : i16 to i32
  %stays = arith.extui %signed : i16 to i32
  return %0, %1, %2, %stays : i32, i32, i32, i32
}

// CHECK-LABEL: func @truncation_of_extension(
// CHECK-NEXT:    %0 = arith.trunci %arg0 : i16 to i8
// CHECK-NEXT:    %1 = arith.extsi %arg0 : i16 to i32
// CHECK-NEXT:    return %0, %arg0, %1 :
func.func @truncation_of_extension(%x: i16) -> (i8, i16, i32) {
  %wide = arith.extsi %x : i16 to i64
  %narrower = arith.trunci %wide : i64 to i8
  %same = arith.trunci %wide : i64 to i16
  %wider = arith.trunci %wide : i64 to i32
  return %narrower, %same, %wider : i8, i16, i32
}

// CHECK-LABEL: func @extension_of_truncation_stays(
// CHECK-NEXT:    %0 = arith.trunci %arg0 : i32 to i8
// CHECK-NEXT:    %1 = arith.extsi %0 : i8 to i32
// CHECK-NEXT:    return %1 :
func.func @extension_of_truncation_stays(%x: i32) -> i32 {
  %narrow = arith.trunci %x : i32 to i8
  %r = arith.extsi %narrow : i8 to i32
  return %r : i32
}

// CHECK-LABEL: func @truncations_keep_flags_that_hold(
// CHECK-NEXT:    %0 = arith.trunci %arg0 overflow<nuw> : i32 to i8
// CHECK-NEXT:    return %0 :
func.func @truncations_keep_flags_that_hold(%x: i32) -> i8 {
  %middle = arith.trunci %x overflow<nsw> : i32 to i16
  %r = arith.trunci %middle overflow<nuw> : i16 to i8
  return %r : i8
}

// For x = 65536 the outer op drops only zeros.
// CHECK-LABEL: func @truncations_drop_other_flags(
// CHECK-NEXT:    %0 = arith.trunci %arg0 : i32 to i8
// CHECK-NEXT:    return %0 :
func.func @truncations_drop_other_flags(%x: i32) -> i8 {
  %middle = arith.trunci %x : i32 to i16
  %r = arith.trunci %middle overflow<nsw, nuw> : i16 to i8
  return %r : i8
}

// CHECK-LABEL: func @truncation_of_signed_shift(
// CHECK-NEXT:    %c24_i32 = arith.constant 24 : i32
// CHECK-NEXT:    %c25_i32 = arith.constant 25 : i32
// CHECK-NEXT:    %0 = arith.shrsi %arg0, %c25_i32 : i32
// CHECK-NEXT:    %1 = arith.shrui %arg0, %c24_i32 exact : i32
// CHECK-NEXT:    %2 = arith.trunci %1 : i32 to i8
// CHECK-NEXT:    %3 = arith.trunci %0 : i32 to i8
// CHECK-NEXT:    return %2, %3 :
func.func @truncation_of_signed_shift(%x: i32) -> (i8, i8) {
  %c24 = arith.constant 24 : i32
  %c25 = arith.constant 25 : i32
  %top = arith.shrsi %x, %c24 exact : i32
  %sign_filled = arith.shrsi %x, %c25 : i32
  %r = arith.trunci %top : i32 to i8
  %stays = arith.trunci %sign_filled : i32 to i8
  return %r, %stays : i8, i8
}

// After shrui, a negative x no longer fits a signed i8.
// CHECK-LABEL: func @truncation_of_signed_shift_drops_nsw(
// CHECK-NEXT:    %c24_i32 = arith.constant 24 : i32
// CHECK-NEXT:    %0 = arith.shrui %arg0, %c24_i32 : i32
// CHECK-NEXT:    %1 = arith.trunci %0 : i32 to i8
// CHECK-NEXT:    return %1 :
func.func @truncation_of_signed_shift_drops_nsw(%x: i32) -> i8 {
  %c24 = arith.constant 24 : i32
  %top = arith.shrsi %x, %c24 : i32
  %r = arith.trunci %top overflow<nsw> : i32 to i8
  return %r : i8
}

// CHECK-LABEL: func @ops_on_extensions(
// CHECK-NEXT:    %0 = arith.extsi %arg0 : i8 to i32
// CHECK-NEXT:    %1 = arith.extsi %arg1 : i8 to i32
// CHECK-NEXT:    %2 = arith.extui %arg1 : i8 to i32
// CHECK-NEXT:    %3 = arith.andi %arg0, %arg1 : i8
// CHECK-NEXT:    %4 = arith.extsi %3 : i8 to i32
// CHECK-NEXT:    %5 = arith.ori %0, %2 : i32
// CHECK-NEXT:    %6 = arith.cmpi eq, %arg0, %arg1 : i8
// CHECK-NEXT:    %7 = arith.cmpi ult, %0, %1 : i32
// CHECK-NEXT:    return %4, %5, %6, %7 :
func.func @ops_on_extensions(%a: i8, %b: i8) -> (i32, i32, i1, i1) {
  %x = arith.extsi %a : i8 to i32
  %y = arith.extsi %b : i8 to i32
  %z = arith.extui %b : i8 to i32
  %and = arith.andi %x, %y : i32
  %mixed_stays = arith.ori %x, %z : i32
  %equal = arith.cmpi eq, %x, %y : i32
  %order_stays = arith.cmpi ult, %x, %y : i32
  return %and, %mixed_stays, %equal, %order_stays : i32, i32, i1, i1
}

// CHECK-LABEL: func @index_round_trip(
// CHECK-NEXT:    %0 = arith.index_cast %arg0 : i32 to index
// CHECK-NEXT:    %1 = arith.index_castui %0 : index to i32
// CHECK-NEXT:    return %arg0, %1, %arg1 :
func.func @index_round_trip(%x: i32, %i: index) -> (i32, i32, index) {
  %index = arith.index_cast %x : i32 to index
  %back = arith.index_cast %index : index to i32
  %mixed_stays = arith.index_castui %index : index to i32
  %word = arith.index_castui %i : index to i64
  %same = arith.index_castui %word : i64 to index
  return %back, %mixed_stays, %same : i32, i32, index
}

// CHECK-LABEL: func @truncating_index_round_trip_stays(
// CHECK-NEXT:    %0 = arith.index_cast %arg0 : index to i8
// CHECK-NEXT:    %1 = arith.index_cast %0 : i8 to index
// CHECK-NEXT:    return %1 :
func.func @truncating_index_round_trip_stays(%i: index) -> index {
  %byte = arith.index_cast %i : index to i8
  %r = arith.index_cast %byte : i8 to index
  return %r : index
}

// CHECK-LABEL: func @index_cast_of_extension(
// CHECK-NEXT:    %0 = arith.extsi %arg0 : i8 to i32
// CHECK-NEXT:    %1 = arith.index_cast %arg0 : i8 to index
// CHECK-NEXT:    %2 = arith.index_castui %arg0 : i8 to index
// CHECK-NEXT:    %3 = arith.index_castui %0 : i32 to index
// CHECK-NEXT:    return %1, %2, %3 :
func.func @index_cast_of_extension(%x: i8) -> (index, index, index) {
  %signed = arith.extsi %x : i8 to i32
  %unsigned = arith.extui %x : i8 to i32
  %0 = arith.index_cast %signed : i32 to index
  %1 = arith.index_castui %unsigned : i32 to index
  %stays = arith.index_castui %signed : i32 to index
  return %0, %1, %stays : index, index, index
}

// CHECK-LABEL: func @bitcasts(
// CHECK-NEXT:    %0 = arith.bitcast %arg0 : f16 to bf16
// CHECK-NEXT:    return %arg0, %0 :
func.func @bitcasts(%x: f16) -> (f16, bf16) {
  %bits = arith.bitcast %x : f16 to i16
  %back = arith.bitcast %bits : i16 to f16
  %other = arith.bitcast %bits : i16 to bf16
  return %back, %other : f16, bf16
}

// CHECK-LABEL: func @float_round_trip(
// CHECK-NEXT:    %0 = arith.truncf %arg0 fastmath<contract> : f32 to f16
// CHECK-NEXT:    %1 = arith.extf %0 : f16 to f32
// CHECK-NEXT:    return %arg0, %1 :
func.func @float_round_trip(%x: f32) -> (f32, f32) {
  %narrow = arith.truncf %x fastmath<contract> : f32 to f16
  %contracted = arith.extf %narrow fastmath<contract> : f16 to f32
  %stays = arith.extf %narrow : f16 to f32
  return %contracted, %stays : f32, f32
}

// CHECK-LABEL: func @float_truncation_of_extension(
// CHECK-NEXT:    %0 = arith.truncf %arg0 : f32 to f16
// CHECK-NEXT:    return %arg0, %0 :
func.func @float_truncation_of_extension(%x: f32) -> (f32, f16) {
  %wide = arith.extf %x : f32 to f64
  %same = arith.truncf %wide : f64 to f32
  %narrower = arith.truncf %wide : f64 to f16
  return %same, %narrower : f32, f16
}

// CHECK-LABEL: func @extension_that_loses_negative_zero_stays(
// CHECK-NEXT:    %0 = arith.extf %arg0 : f4E2M1FN to f8E4M3FNUZ
// CHECK-NEXT:    %1 = arith.truncf %0 : f8E4M3FNUZ to f4E2M1FN
// CHECK-NEXT:    return %1 :
func.func @extension_that_loses_negative_zero_stays(%x: f4E2M1FN) -> f4E2M1FN {
  %wide = arith.extf %x : f4E2M1FN to f8E4M3FNUZ
  %r = arith.truncf %wide : f8E4M3FNUZ to f4E2M1FN
  return %r : f4E2M1FN
}

// The y that f32 rounds are all infinite in f16.
// CHECK-LABEL: func @converted_integer_rounds_once(
// CHECK-NEXT:    %0 = arith.sitofp %arg0 : i32 to f64
// CHECK-NEXT:    %1 = arith.sitofp %arg0 : i32 to f32
// CHECK-NEXT:    %2 = arith.uitofp %arg1 : i64 to f16
// CHECK-NEXT:    %3 = arith.truncf %0 upward : f64 to f32
// CHECK-NEXT:    return %1, %2, %3 :
func.func @converted_integer_rounds_once(%x: i32, %y: i64) -> (f32, f16, f32) {
  %exact = arith.sitofp %x : i32 to f64
  %0 = arith.truncf %exact : f64 to f32
  %rounded = arith.uitofp %y : i64 to f32
  %1 = arith.truncf %rounded : f32 to f16
  %stays = arith.truncf %exact upward : f64 to f32
  return %0, %1, %stays : f32, f16, f32
}

// CHECK-LABEL: func @converted_integer_that_rounds_twice_stays(
// CHECK-NEXT:    %0 = arith.sitofp %arg0 : i64 to f64
// CHECK-NEXT:    %1 = arith.truncf %0 : f64 to f32
// CHECK-NEXT:    return %1 :
func.func @converted_integer_that_rounds_twice_stays(%x: i64) -> f32 {
  %rounded = arith.sitofp %x : i64 to f64
  %r = arith.truncf %rounded : f64 to f32
  return %r : f32
}
