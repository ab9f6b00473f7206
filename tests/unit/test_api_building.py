"""Building ops, and looking at them, through the public API."""

import pytest

from tensoropt import (
    DYNAMIC,
    AffineMap,
    MlirError,
    PatternSet,
    RankedTensorType,
    build,
    ops,
    optimize,
    parse,
    parse_type,
    to_text,
)
from tensoropt.dialects import DIALECTS
from tensoropt.ops import linalg, tensor

FUNCTION = """\
func.func @f(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %c: tensor<2x2xf32>, %m: memref<2x3xf32>, %i: index, %x: f32) {
  %zero = arith.constant 0.0 : f32

  %filled = linalg.fill ins(%zero : f32) outs(%c : tensor<2x2xf32>) -> tensor<2x2xf32>
  %pair:2 = arith.mului_extended %i, %i : index
  %sum = arith.addi %pair#0, %pair#1 : index
  return
}
"""


class Scope:
    def __init__(self):
        self.program = parse(FUNCTION)
        self.block = [*self.program.root.walk()][1].regions[0].entry
        self.a, self.b, self.c, self.m, self.i, self.x = self.block.arguments

    def text_with(self, op):
        self.block.insert(op, self.block.terminator)
        text = to_text(self.program, keep_names=True)
        assert to_text(parse(text), generic=True) == to_text(self.program, generic=True)
        return text


@pytest.mark.parametrize(
    ("make", "expected"),
    [
        (lambda s: build("linalg.matmul", [[s.a, s.b], s.c]), "outs(%c : tensor<2x2xf32>) -> tensor<2x2xf32>"),
        (lambda s: build("linalg.add", [[s.a, s.a], s.a]), "linalg.add ins(%a, %a"),
        (lambda s: build("linalg.fill", [s.x, s.m]), "    linalg.fill ins(%x : f32) outs(%m : memref<2x3xf32>)\n"),
        (lambda s: build("linalg.elementwise", [s.a, s.a], kind="exp"), "elementwise_kind<exp> ins(%a"),
        (lambda s: build(linalg.Transpose, [s.a, s.b], permutation=[1, 0]), "= linalg.transpose ins(%a"),
        (lambda s: build("tensor.collapse_shape", [s.a], reassociation=[[0, 1]]), "into tensor<6xf32>"),
        (lambda s: build("tensor.concat", [[s.a, s.c]], dim=1), "-> tensor<2x5xf32>"),
        (
            lambda s: build("tensor.expand_shape", [s.c], reassociation=[[0, 1], [2]], mixed_output_shape=[2, 1, 2]),
            "into tensor<2x1x2xf32>",
        ),
        (
            lambda s: build(
                tensor.ExtractSlice, [s.a], mixed_offsets=[0, 0], mixed_sizes=[1, s.i], mixed_strides=[1, 1]
            ),
            "%a[0, 0] [1, %i] [1, 1] : tensor<2x3xf32> to tensor<1x?xf32>",
        ),
        (
            lambda s: build("tensor.pad", [s.a], mixed_low=[1, 0], mixed_high=[2, s.i], body=lambda i, j: s.x),
            "to tensor<5x?xf32>",
        ),
        (lambda s: build("tensor.empty", [s.i], "tensor<?xi8>"), "tensor.empty(%i) : tensor<?xi8>"),
        (lambda s: build("tensor.empty", [s.i], RankedTensorType([DYNAMIC, 2], s.x.type)), ": tensor<?x2xf32>"),
        (lambda s: build("arith.cmpf", [s.a, s.a], predicate="olt"), "arith.cmpf olt, %a, %a"),
        (lambda s: build("arith.constant", value="7 : i8"), "arith.constant 7 : i8"),
        (lambda s: build("affine.apply", [s.i], map="affine_map<()[n] -> (n + 1)>"), "()[%i]"),
        (
            lambda s: build("linalg.map", [s.a, s.a], body=lambda x, out: build("math.exp", [x])),
            "linalg.map { math.exp } ins(%a",
        ),
    ],
)
def test_build_supplies_what_is_implied(make, expected):
    scope = Scope()
    assert expected in scope.text_with(make(scope))


def test_a_body_holds_the_ops_that_its_function_builds_in_order():
    def body(x, first, second):
        build("cf.assert", [build("arith.cmpf", [x, x], predicate="ord")], msg="NaN")
        return build("arith.negf", [x]), scope.x

    scope = Scope()
    maps, loops = [AffineMap.identity(2)] * 3, ["parallel"] * 2
    op = build(linalg.Generic, [scope.a, [scope.a] * 2], indexing_maps=maps, iterator_types=loops, body=body)
    assert [it.name for it in op.body] == ["arith.cmpf", "cf.assert", "arith.negf", "linalg.yield"]
    assert "-> (tensor<2x3xf32>, tensor<2x3xf32>)" in scope.text_with(op)
    assert build("arith.negf", [scope.x]).block is None


def test_a_type_property_may_be_text():
    function = build("func.func", sym_name="i32", function_type="(i32) -> ()")
    assert (function.sym_name, function.function_type) == ("i32", parse_type("(i32) -> ()"))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda s: build("linalg.matmul", [s.a, s.b, s.c]), r"operand groups \[inputs, outputs\], but got 3"),
        (lambda s: build("linalg.matmul", [s.a, s.c]), "takes 3 operands, but got 2"),
        (lambda s: build("linalg.fill", [s.x, s.c], body=lambda x, out: x), "`body` stands for"),
        (lambda s: build("arith.fptosi", [s.x]), "give result_types"),
        (lambda s: build("tensor.concat", [s.a], dim=2), "give it no result type"),
        (lambda s: build(linalg.Convolution, [s.a]), "family of ops"),
        (
            lambda s: build("linalg.map", [s.a, s.a], body=lambda x, out: [build("math.exp", [s.x]), build("math.ex")]),
            "unknown",
        ),
    ],
)
def test_a_failed_build_says_why_and_leaves_no_use(make, message):
    scope = Scope()
    with pytest.raises(MlirError, match=message):
        make(scope)
    assert not scope.a.users and not scope.x.users


def test_every_dialect_of_a_payload_has_its_classes():
    assert ops.__all__ == sorted({*DIALECTS} - {"transform"})
    assert ops.scf.For.name == "scf.for" and not hasattr(ops, "utils")


def test_str_and_line():
    scope = Scope()
    zero, fill, pair, total, _ = scope.block
    assert [it.line for it in (scope.program.root, zero, fill, fill.body.terminator)] == [None, 2, 4, 4]
    assert [str(it) for it in (fill, pair, total)] == [line.strip() for line in FUNCTION.splitlines()[3:6]]
    assert str(scope.program) == to_text(scope.program, keep_names=True).rstrip()

    new = build("arith.addf", [scope.x, zero])
    assert (str(new), new.line, new.program) == ("%0 = arith.addf %x, %zero : f32", None, None)
    user = build("arith.negf", [new])
    scope.text_with(new)
    assert "    %3 = arith.negf %2 : f32\n" in scope.text_with(user) and str(user) == "%3 = arith.negf %2 : f32"


def test_invalid_ir_shows_in_generic_form():
    scope = Scope()
    scope.block.insert(wrong := build("arith.addf", [scope.x, scope.i], "f32"), scope.block.terminator)
    assert '"arith.addf"(%x, %i)' in str(wrong) and '"arith.addf"(%x, %i)' in str(scope.program)


def test_a_clone_changes_on_its_own():
    program = parse(FUNCTION)
    text, copy = str(program), program.clone()
    assert str(copy) == text and all(it.program is copy for it in copy.root.walk())
    assert "linalg.fill" not in str(optimize(copy, "canonicalize"))
    assert str(program) == text


def test_a_pattern_still_has_its_program_when_it_is_repeated_for_blame():
    patterns = PatternSet()

    @patterns.pattern("arith.negf")
    def by_line(op, rewriter):
        return build("arith.constant", value=f"{op.line + 1} : i8")

    with pytest.raises(MlirError, match="pattern 'by_line' left invalid IR"):
        optimize(parse("func.func @f(%x: f32) -> f32 { %0 = arith.negf %x : f32  return %0 : f32 }"), patterns)
