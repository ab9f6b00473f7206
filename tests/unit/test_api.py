"""The public Python API."""

import pytest

import tensoropt
from tensoropt import (
    Block,
    MlirError,
    PatternSet,
    Region,
    build,
    cost,
    optimize,
    parse,
    parse_attribute,
    parse_type,
    to_text,
)

SQUARE = """\
func.func @f(%x: f32) -> f32 {
  %a = arith.negf %x : f32
  %b = arith.negf %x : f32
  %square = arith.mulf %a, %b : f32
  return %square : f32
}
"""


def op_names(program):
    return [op.name for op in program.root.walk()][2:-1]


def test_every_public_name_exists():
    assert all(getattr(tensoropt, name) for name in tensoropt.__all__)
    assert not hasattr(tensoropt, "verify")


@pytest.mark.parametrize("pipeline", ["cse", "func.func(cse)", "builtin.module(func.func(cse),symbol-dce)"])
def test_optimize_takes_pipeline_text(pipeline):
    assert op_names(optimize(parse(SQUARE), pipeline)) == ["arith.negf", "arith.mulf"]


def test_optimize_takes_patterns():
    patterns = PatternSet()

    @patterns.pattern("arith.mulf", fed_by="arith.negf")
    def square_of_negation(op, rewriter):
        return build("arith.mulf", [op.lhs.op.operand] * 2, op.result_types) if op.lhs is op.rhs else None

    assert len(op_names(optimize(parse(SQUARE), patterns))) == 3
    assert op_names(optimize(parse(SQUARE), "cse", patterns)) == ["arith.mulf"]


def test_printing_options():
    program = parse(SQUARE)
    assert "%square = arith.mulf %a, %b" in to_text(program, keep_names=True)
    assert '%2 = "arith.mulf"(%0, %1)' in to_text(program, generic=True)
    with pytest.raises(ValueError, match="from 14 to 22"):
        to_text(program, release=23)


def test_building_a_function():
    program, i32 = parse(""), parse_type("i32")
    body = Block([i32])
    seven = build("arith.constant", [], [i32], value=parse_attribute("7 : i32"))
    body.insert(seven)
    function = build("func.func", regions=[Region(body)], sym_name="f", function_type=parse_type("(i32) -> i32"))
    program.root.regions[0].entry.insert(function)
    with pytest.raises(MlirError, match="block with no terminator"):
        to_text(program)
    body.insert(build("func.return", [seven.results]))
    assert "return %c7_i32 : i32" in to_text(program)


def test_cost_multiplies_loops_out():
    program = parse("""
func.func @f(%t: tensor<4xf32>) -> tensor<4xf32> {
  %r = affine.for %i = 0 to 3 iter_args(%a = %t) -> tensor<4xf32> {
    %b = arith.negf %a : tensor<4xf32>
    affine.yield %b : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}""")
    once, whole = cost(next(op for op in program.root.walk() if op.name == "arith.negf")), cost(program)
    assert (once.kernels, once.bytes, once.work) == (1, 32, 4)
    assert (whole.kernels, whole.bytes, whole.work, whole.price) == (3, 96, 12, 3 * once.price)
    assert cost(parse(SQUARE)).price == 0


def test_errors_name_the_place():
    with pytest.raises(
        MlirError, match=r"^model\.mlir:2:8: custom op 'arith.neg' is unknown \(did you mean 'arith.negf'"
    ):
        parse(SQUARE.replace("negf", "neg"), name="model.mlir")
    with pytest.raises(MlirError, match="unexpected text after the type"):
        parse_type("i32 i32")
