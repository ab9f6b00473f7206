"""Importing is most of a run on a small file, so a run must import only what it uses."""

import sys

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
tensoropt.api tensoropt.execute tensoropt.passes.instruments tensoropt.syntax.releases.upgrade
tensoropt.dialects.linalg.ops tensoropt.dialects.scf.ops
"""


def test_a_plain_run_imports_only_what_it_needs(command):
    run = sys.executable, "-c", SCRIPT, "--canonicalize", "-o", "out.mlir"
    command(*run, text=FUNCTION)  # Unless the package came with tables, this builds them.
    imported = set(command(*run, text=FUNCTION).stdout.split())
    assert "tensoropt.dialects.tensor.ops" in imported
    assert not imported.intersection(UNWANTED.split())
