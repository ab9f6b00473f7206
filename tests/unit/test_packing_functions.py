"""The layout functions, where they are called without a pass, and the options of block packing."""

import pytest

from tensoropt import PatternSet, optimize, parse, to_text
from tensoropt.dialects.linalg.ops import Convolution
from tensoropt.dialects.linalg.transforms.layout.packing import pack_structured, plan_packing, transpose_pack
from tensoropt.dialects.linalg.transforms.layout.sets import propagation_patterns
from tensoropt.execute.equivalence.comparison import CheckOptions
from tensoropt.ir.diagnostics import MlirError
from tensoropt.passes.info import plugin_pass
from tensoropt.passes.instruments.check_rewrites import RewriteChecker
from tensoropt.passes.manager import PassManager
from tensoropt.passes.pipeline import PassStep, Pipeline
from tensoropt.rewrite.patterns import CHANGED, OrderedPatterns, Skip

CONVOLUTION = """
func.func @f(%x: tensor<?x5x3xi32>, %w: tensor<2x3x5xi32>, %init: tensor<?x4x5xi32>) -> tensor<?x4x5xi32> {
  %r = linalg.conv_1d_nwc_wcf ins(%x, %w : tensor<?x5x3xi32>, tensor<2x3x5xi32>) outs(%init : tensor<?x4x5xi32>)
      -> tensor<?x4x5xi32>
  return %r : tensor<?x4x5xi32>
}"""
PADDED_UNPACK = """
func.func @f(%x: tensor<1x2x2xi8>, %dest: tensor<1x4xi8>, %v: i8) -> tensor<2x4xi8> {
  %u = linalg.unpack %x inner_dims_pos = [1] inner_tiles = [2] into %dest : tensor<1x2x2xi8> -> tensor<1x4xi8>
  %p = tensor.pad %u low[1, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : i8
  } : tensor<1x4xi8> to tensor<2x4xi8>
  return %p : tensor<2x4xi8>
}"""


def test_packing_a_convolution_and_transposing_its_output():
    patterns, tiles = PatternSet("pack"), {0: 2, 2: 4, 4: 2}

    @patterns.pattern(Convolution)
    def pack_channels(op, rewriter):
        assert "has no dim to itself" in plan_packing(op, {1: 2}).reason
        packed = pack_structured(op, rewriter, tiles, plan_packing(op, tiles))
        transpose_pack(packed.generic, 2, [2, 0, 1, 4, 3], rewriter)
        return CHANGED

    program, checker = parse(CONVOLUTION), RewriteChecker(CheckOptions(inputs=5))
    PassManager(Pipeline("any", [PassStep(plugin_pass(patterns), {})]), [checker]).run(program)
    assert [it.status for it in checker.verdicts] == ["same"]
    assert to_text(program).count("outer_dims_perm = [2, 0, 1] inner_dims_pos = [2, 0] inner_tiles = [4, 2]") == 2


@pytest.mark.parametrize("objection", [None, Skip("it costs too much")])
def test_a_control_decides_each_move(objection):
    asked = set()

    def control(use):
        asked.add((use.producer.name, use.owner.name))
        return objection

    text = to_text(optimize(parse(PADDED_UNPACK), OrderedPatterns(*propagation_patterns(control))))
    assert asked == {("linalg.unpack", "tensor.pad")}
    assert ("tensor.pad %arg0" in text) == (objection is None)


@pytest.mark.parametrize(
    "option",
    [
        "block-factors=2,0,4",
        "block-factors=2,4",
        "block-factors=a,b,c",
        "mnk-order=0,0,1",
        "mnk-padded-multiples=-1,1,1",
    ],
)
def test_bad_block_options_are_named(option):
    with pytest.raises(MlirError, match=f"pass option '{option.partition('=')[0]}'"):
        optimize(parse(""), f"linalg-block-pack-matmul{{{option}}}")
