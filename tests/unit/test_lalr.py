"""Lark stays behind `syntax/lalr.py`."""

import re
import subprocess
import sys
from pathlib import Path

import tensoropt

PACKAGE = Path(tensoropt.__file__).parent


def test_only_one_module_imports_lark():
    imports_lark = re.compile(r"""^\s*(?:from|import) lark\b|\(["']lark\b""", re.MULTILINE)
    users = [path for path in PACKAGE.rglob("*.py") if imports_lark.search(path.read_text("utf-8"))]
    assert users == [PACKAGE / "syntax/lalr.py"]


def test_lark_is_whole_for_a_program_that_imports_it_later():
    code = """
import sys, tensoropt.syntax.lalr
assert not [name for name in sys.modules if name.startswith("lark")]
import lark
try:
    lark.Lark('start: "a" "b"', parser="lalr").parse("aa")
except lark.UnexpectedToken as error:
    print(error.expected)
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "{'B'}\n"
