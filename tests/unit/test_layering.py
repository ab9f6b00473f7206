"""Imports point down the list of layers."""

import ast
from pathlib import Path

import pytest

import tensoropt

LEVELS = dict(ir=0, shapes=1, syntax=2, rewrite=2, execute=2, dialects=3, passes=4, api=5, cli=6)  # noqa: C408
PACKAGE = Path(tensoropt.__file__).parent


def imported_modules(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("layer", [layer for layer in LEVELS if layer != "api"])
def test_imports_point_down(layer):
    paths = list((PACKAGE / layer).rglob("*.py"))
    assert paths
    for path in paths:
        for package, other, *_ in (f"{module}.".split(".") for module in imported_modules(path)):
            if package == "tensoropt" and other in LEVELS and other != layer:
                assert LEVELS[other] < LEVELS[layer], f"{path.relative_to(PACKAGE)} imports {other}"
