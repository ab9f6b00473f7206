"""What differs between releases lies with the dialects, and costs nothing until a run needs it."""

import re
from pathlib import Path

from tensoropt.ir.registry import DIALECT_PACKAGES, all_op_kinds
from tensoropt.syntax import releases
from tensoropt.syntax.releases.history import history_of

FILL = """
func.func @f(%x: f32) -> tensor<2xf32> {
  %0 = tensor.empty() : tensor<2xf32>
  %1 = linalg.fill ins(%x : f32) outs(%0 : tensor<2xf32>) -> tensor<2xf32>
  "other.use"(%1) : (tensor<2xf32>) -> ()
  return %1 : tensor<2xf32>
}
"""


def release_modules(done):
    return set(re.findall(r"^import 'tensoropt\.([\w.]*releases[\w.]*)'", done.stderr, re.MULTILINE))


def test_a_native_run_loads_no_history(opt):
    flags, env = ("--allow-unregistered-dialect", "--canonicalize"), {"PYTHONVERBOSE": "1"}
    assert release_modules(opt(*flags, text=FILL, env=env)) == {"syntax.releases", "syntax.releases.used_features"}
    assert "dialects.linalg.releases" in release_modules(opt(*flags, "--target-release=15", text=FILL, env=env))


def test_the_core_names_no_op():
    paths = list(Path(releases.__file__).parent.glob("*.py"))
    names = {name for path in paths for name in re.findall(r"\b[a-z_]+\.\w+", path.read_text("utf-8"))}
    assert names
    assert not names & set(all_op_kinds())


def test_histories_name_ops_and_properties_that_exist():
    kinds = all_op_kinds()
    for dialect in DIALECT_PACKAGES:
        history = history_of(dialect)
        assert {f"{dialect}.{op}" for ops in history.ops.values() for op in ops.split()} <= set(kinds)
        assert {op.now for op in history.former_ops if op.now} <= set(kinds)
        for row in (*history.properties, *history.former_attributes):
            assert all(row.key in kinds[f"{dialect}.{op}"].property_fields for op in row.ops.split())
