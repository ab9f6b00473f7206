"""What --check-rewrites lets a pattern do to the rounding of floats."""

import pytest

SUM = """func.func @f(%x: tensor<8xf32>, %y: tensor<8xf32>, %z: tensor<8xf32>) -> tensor<8xf32> {
  %a = arith.addf %x, %y : tensor<8xf32>
  %r = arith.addf %a, %z : tensor<8xf32>
  return %r : tensor<8xf32>
}"""

REGROUP = """from tensoropt import PatternSet, build
patterns = PatternSet("regroup", "Add from the right.")
@patterns.pattern("arith.addf", changes_rounding={declares})
def regroup(op, rewriter):
    if (inner := op.operands[0].op) is not None:
        rest = rewriter.insert(build("arith.{name}", [inner.operands[1], op.operands[1]], op.result_types))
        return build("arith.addf", [inner.operands[0], rest.results[0]], op.result_types)
"""


@pytest.mark.parametrize(("declares", "name", "status"), [(False, "addf", 1), (True, "addf", 0), (True, "subf", 1)])
def test_a_pattern_may_round_otherwise_only_if_it_says_so(opt, tmp_path, declares, name, status):
    (tmp_path / "plugin.py").write_text(REGROUP.format(declares=declares, name=name))
    done = opt("--load-pass-plugin=plugin.py", "--regroup", "--check-rewrites", text=SUM, status=status)
    assert ("pattern 'regroup' of pass" in done.stderr) == bool(status)


DROP = """from tensoropt import PatternSet
patterns = PatternSet("drop", "Drop a factor.")
@patterns.pattern("arith.mulf")
def drop(op, rewriter):
    return op.operands[0]
"""


@pytest.mark.parametrize(("flags", "status"), [(["--rtol=1e-5"], 1), (["--rtol=1e-2", "--atol=1e-40"], 0)])
def test_tolerances(opt, tmp_path, flags, status):
    (tmp_path / "plugin.py").write_text(DROP)
    body = "%c = arith.constant 0.999 : f32\n%r = arith.mulf %x, %c : f32\nreturn %r : f32"
    text = f"func.func @f(%x: f32) -> f32 {{\n{body}\n}}"
    opt("--load-pass-plugin=plugin.py", "--drop", "--check-rewrites", *flags, text=text, status=status)
