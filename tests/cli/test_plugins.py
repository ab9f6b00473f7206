"""--load-pass-plugin."""

import runpy

import pytest

from tensoropt import MlirError, optimize, parse

HEADER = """\
from tensoropt import PatternSet, Skip, build
patterns = PatternSet("mine", "Test patterns.")
"""
DOUBLE = """
@patterns.pattern("arith.addi")
def double(op, rewriter):
    "x + x -> x << 1"
    if op.lhs is not op.rhs:
        return Skip("the operands differ")
    from tensoropt import parse_attribute
    one = rewriter.insert(build("arith.constant", [], op.result_types, value=parse_attribute("1 : i32")))
    return build("arith.shli", [op.lhs, one.result], op.result_types)
"""
INPUT = """\
func.func @f(%x: i32) -> i32 {
  %twice = arith.addi %x, %x : i32
  %thrice = arith.addi %twice, %x : i32
  return %thrice : i32
}
"""


@pytest.fixture
def with_plugin(opt, tmp_path):
    def run(code, *flags, **options):
        (tmp_path / "plugin.py").write_text(HEADER + code)
        return opt(*flags, "--load-pass-plugin=plugin.py", text=INPUT, **options)

    return run


def test_a_plugin_is_a_pass_like_any_other(with_plugin):
    done = with_plugin(DOUBLE, "--mine", "--explain", "--explain-missed=double")
    assert "arith.shli %arg0, %c1_i32" in done.stdout
    assert "<stdin>:2:12: remark: double: x + x -> x << 1" in done.stderr
    assert "<stdin>:3:13: remark: double did not fire: the operands differ" in done.stderr
    assert with_plugin(DOUBLE, "--pass-pipeline=builtin.module(func.func(mine))").stdout == done.stdout
    assert "arith.shli" not in with_plugin(DOUBLE, "--canonicalize").stdout
    assert "--mine\n  double: x + x -> x << 1\n" in with_plugin(DOUBLE, "--list-patterns").stdout


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return 1 / 0", "pattern 'faulty' failed at plugin.py:5: ZeroDivisionError"),
        ("return 42", "pattern 'faulty' failed: TypeError"),
        (
            "return build('arith.muli', [op.lhs, op.rhs], op.result_types, flags=1)",
            "'arith.muli' has no property 'flags'",
        ),
        (
            "return build('arith.addf', [op.lhs, op.rhs], op.result_types)",
            "pattern 'faulty' left invalid IR: 'arith.addf'",
        ),
    ],
)
def test_a_faulty_pattern_is_named(with_plugin, body, message):
    done = with_plugin(f'@patterns.pattern("arith.addi")\ndef faulty(op, rewriter):\n    {body}\n', "--mine", status=1)
    assert message in done.stderr and not done.stdout


def test_patterns_that_undo_each_other_are_stopped(with_plugin):
    code = "".join(
        f'@patterns.pattern("{old}")\ndef {name}(op, rewriter):\n'
        f'    return build("{new}", op.operands, op.result_types)\n'
        for name, old, new in [("there", "arith.addi", "arith.muli"), ("back", "arith.muli", "arith.addi")]
    )
    assert "rewriting does not end: 'back' and 'there' fired" in with_plugin(code, "--mine", status=1).stderr


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("import nowhere", "cannot load plugin plugin.py:3: ModuleNotFoundError"),
        ("def (", "SyntaxError"),
        ("patterns.pattern('arith.add')(lambda op, rewriter: None)", "unknown operation 'arith.add'"),
        ("patterns = None", "defines no PatternSet"),
        ("patterns.name = 'cse'", "defines '--cse', which already exists"),
    ],
)
def test_a_plugin_that_does_not_load(with_plugin, code, message):
    assert message in with_plugin(code, status=1).stderr


def test_a_plugin_may_use_lark_itself(with_plugin):
    code = "from lark import Lark\nprint(Lark('start: /a/').parse('a').children[0])\n"
    assert "a\n" in with_plugin(code, "-o", "/dev/null").stdout


SCRIPT = """
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    STEP
    transform.yield
  }
}
"""
STEPS = [
    'transform.apply_patterns to %f { transform.apply_patterns.registered "mine" } : !transform.any_op',
    '%g = transform.apply_registered_pass "mine" to %f : (!transform.any_op) -> !transform.any_op',
]


@pytest.mark.parametrize("step", STEPS)
def test_a_script_names_a_plugin(step, opt, tmp_path):
    (tmp_path / "plugin.py").write_text(HEADER + DOUBLE)
    text = INPUT + SCRIPT.replace("STEP", step)
    assert "arith.shli" in opt("--transform-interpreter", "--load-pass-plugin=plugin.py", text=text).stdout
    plugins = [runpy.run_path(tmp_path / "plugin.py")["patterns"]]
    assert "arith.shli" in str(optimize(parse(text), "transform-interpreter", plugins=plugins))
    with pytest.raises(MlirError, match=r"unknown .*mine"):
        optimize(parse(text), "transform-interpreter")
