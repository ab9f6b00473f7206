"""What the driver sees to, so that no pattern has to."""

import pytest

from tensoropt import MlirError, PatternSet, parse, to_text
from tensoropt.ir.operation import Operation
from tensoropt.ir.verifier import verify
from tensoropt.rewrite.driver import GreedyOptions, apply_greedily
from tensoropt.rewrite.patterns import CHANGED


def applied(text, function, roots, **filters):
    patterns = PatternSet()
    patterns.pattern(roots, **filters)(function)
    program = parse(text, allow_unregistered=True)
    assert apply_greedily(program.root, patterns, GreedyOptions())
    return to_text(program)


def sine_of_sine(op, rewriter):
    inner = op.operands[0].producer(type(op))
    if inner is None:
        return None
    rewriter.set_operand(op, 0, inner.operands[0])
    return CHANGED


def test_a_pattern_cannot_follow_a_cycle():
    text = '%a = math.sin %b : f32\n%b = math.sin %a : f32\n%c = math.sin %b : f32\n"test.use"(%c) : (f32) -> ()'
    assert "%2 = math.sin %0" in applied(text, sine_of_sine, "math.sin")


def test_a_later_definition_is_no_cycle():
    text = '%a = math.sin %b : f32\n%b = math.sin %x : f32\n%c = math.sin %a : f32\n%x = "test.reg"(%c) : (f32) -> f32'
    assert applied(text, sine_of_sine, "math.sin").count("math.sin") == 1


def fill_that_yields(value):
    return f"""
    func.func @f(%v: f32, %t: tensor<4xf32>) -> tensor<4xf32> {{
      %0 = "linalg.fill"(%v, %t) <{{operandSegmentSizes = array<i32: 1, 1>}}> ({{
      ^bb0(%in: f32, %out: f32):
        linalg.yield {value} : f32
      }}) : (f32, tensor<4xf32>) -> tensor<4xf32>
      return %0 : tensor<4xf32>
    }}"""


@pytest.mark.parametrize(("yielded", "is_fill"), [("%in", True), ("%out", False)])
def test_a_name_counts_only_with_its_body(yielded, is_fill):
    seen = []
    applied(fill_that_yields(yielded), lambda op, rewriter: seen.append(op), "linalg.fill")
    assert bool(seen) == is_fill
    fill = next(op for op in parse(fill_that_yields(yielded)).root.walk() if op.name == "linalg.fill")
    assert (fill.results[0].producer(type(fill)) is fill) == is_fill
    assert fill.results[0].producer(Operation) is fill


@pytest.mark.parametrize("when", [lambda op: op.results[0].users, lambda op: op.parent.name])
def test_a_filter_that_looks_beyond_the_form_is_refused(when):
    with pytest.raises(MlirError, match="looks at more than the op's form"):
        applied(fill_that_yields("%in"), lambda op, rewriter: None, "linalg.fill", when=when)


def test_the_verifier_changes_nothing():
    root = parse("""
    func.func @f(%t: memref<1xf32>) {
      linalg.conv_1d ins(%t, %t : memref<1xf32>, memref<1xf32>) outs(%t : memref<1xf32>)
      return
    }""").root
    op = next(op for op in root.walk() if op.name == "linalg.conv_1d")
    assert [*op.attributes.entries] == ["linalg.memoized_indexing_maps"]
    op.set_attributes(root.attributes)
    verify(root)
    assert not op.attributes.entries
