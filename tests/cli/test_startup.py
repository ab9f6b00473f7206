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
import click
before = set(sys.modules)
exit = os._exit
os._exit = lambda status: (print(*set(sys.modules) - before, flush=True), exit(status))
from tensoropt.cli import opt
opt()
"""
UNWANTED = """
dataclasses decimal difflib json lark locale logging numpy pathlib rich shutil subprocess tempfile zlib
tensoropt.api tensoropt.debug tensoropt.execute tensoropt.passes.instruments tensoropt.syntax.releases.upgrade
tensoropt.dialects.linalg.ops tensoropt.dialects.scf.ops
"""


def test_a_plain_run_imports_only_what_it_needs(command):
    run = sys.executable, "-c", SCRIPT, "--canonicalize", "-o", "out.mlir"
    command(*run, text=FUNCTION)  # Unless the package came with tables, this builds them.
    imported = set(command(*run, text=FUNCTION).stdout.split())
    assert "tensoropt.dialects.tensor.ops" in imported
    assert not imported.intersection(UNWANTED.split())


def test_the_commands_import_from_the_bundle(command, tmp_path):
    """But not a module that has been compiled."""
    package = tmp_path / "tensoropt"
    shutil.copytree(tensoropt.__path__[0], package, ignore=shutil.ignore_patterns("*.so", "*.pyd", "__pycache__"))
    (library := package / f"passes/transforms/cse{EXTENSION_SUFFIXES[0]}").touch()
    command(sys.executable, "-c", "from tensoropt.cli.bundling import write_bundle; write_bundle()")
    library.unlink()
    for module in "cse", "canonicalize":
        (package / f"passes/transforms/{module}.py").write_text("import os; os._exit(7)")
    run = sys.executable, "-m", "tensoropt"
    assert "return %arg0" in command(*run, "--canonicalize", text=FUNCTION).stdout
    command(*run, "--cse", text=FUNCTION, status=7)
