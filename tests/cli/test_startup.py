"""Importing is most of a run on a small file, so a run imports only what it uses, and does that cheaply."""

import shutil
import sys
from importlib.machinery import EXTENSION_SUFFIXES

import tensoropt

FUNCTION = """
func.func @f(%t: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tensor.cast %t : tensor<4xf32> to tensor<4xf32>
  return %0 : tensor<4xf32>
}
"""
SCRIPT = """
import os, sys
import {}
before = set(sys.modules)
exit = os._exit
os._exit = lambda status: (print(*set(sys.modules) - before, flush=True), exit(status))
from tensoropt.cli import opt
opt()
"""
FIND_CSE = """
from importlib.util import find_spec
from tensoropt.cli.bundle import import_from_bundle
import_from_bundle()
print(type(find_spec("tensoropt.passes.transforms.cse").loader).__name__)
"""
UNWANTED = """
dataclasses decimal difflib json lark locale logging numpy pathlib rich shutil subprocess tempfile zlib
tensoropt.api tensoropt.debug tensoropt.execute tensoropt.passes.instruments tensoropt.syntax.releases.upgrade
tensoropt.dialects.linalg.ops tensoropt.dialects.scf.ops tensoropt.dialects.transform.ops tensoropt.passes.schedules
"""


def test_a_plain_run_imports_only_what_it_needs(command):
    run = sys.executable, "-c", SCRIPT.format("click"), "--canonicalize", "-o", "out.mlir"
    command(*run, text=FUNCTION)  # Unless the package came with tables, this builds them.
    imported = set(command(*run, text=FUNCTION).stdout.split())
    assert "tensoropt.dialects.tensor.ops" in imported
    assert not imported.intersection(UNWANTED.split())


def test_what_click_seldom_calls_is_imported_only_then(command):
    run = sys.executable, "-c", SCRIPT.format("os")
    command(*run, "-o", "out.mlir", text=FUNCTION)
    assert not {"gettext", "inspect", "uuid"} & set(command(*run, "-o", "out.mlir", text=FUNCTION).stdout.split())
    assert "inspect" in command(*run, "--help").stdout.split()


def test_the_commands_import_from_the_bundle(command, tmp_path):
    """But not a module that has been compiled."""
    package = tmp_path / "tensoropt"
    shutil.copytree(tensoropt.__path__[0], package, ignore=shutil.ignore_patterns("*.so", "*.pyd", "__pycache__"))
    (package / f"passes/transforms/cse{EXTENSION_SUFFIXES[0]}").touch()
    command(sys.executable, "-c", "from tensoropt.cli.bundling import write_bundle; write_bundle()")
    (package / "passes/transforms/canonicalize.py").write_text("import os; os._exit(7)")
    assert "return %arg0" in command(sys.executable, "-m", "tensoropt", "--canonicalize", text=FUNCTION).stdout
    assert command(sys.executable, "-c", FIND_CSE).stdout == "ExtensionFileLoader\n"
