"""Writes the file that `bundle.py` imports from. It runs when a wheel is built."""

from __future__ import annotations

import ast
import marshal
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from tensoropt.cli.bundle import BUNDLE, PACKAGE, ROOT


def write_bundle() -> None:
    index, codes, from_end = {}, [], 0
    for path in sorted(Path(PACKAGE).rglob("*.py")):
        source = path.relative_to(ROOT)
        name = source.as_posix().removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        if path.with_suffix(EXTENSION_SUFFIXES[0]).exists():
            index[name] = source.with_suffix(EXTENSION_SUFFIXES[0]).as_posix(), 0, 0
            continue
        tree = _without_annotations(ast.parse(path.read_bytes()))
        codes.append(code := marshal.dumps(compile(tree, source.as_posix(), "exec", dont_inherit=True)))
        from_end += len(code)
        index[name] = source.as_posix(), from_end, len(code)
    Path(BUNDLE).write_bytes(b"".join([marshal.dumps(index), *reversed(codes)]))


def _without_annotations(tree: ast.Module) -> ast.Module:
    """They are a fifth of the time that it takes to load the code."""
    for node in ast.walk(tree):
        # `singledispatch` reads them.
        if isinstance(node, ast.FunctionDef) and not any(".register" in ast.unparse(it) for it in node.decorator_list):
            node.returns = None
            for argument in ast.walk(node.args):
                if isinstance(argument, ast.arg):
                    argument.annotation = None
    return tree
