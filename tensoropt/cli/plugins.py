"""`--load-pass-plugin`: a Python file's pattern sets become passes."""

from __future__ import annotations

import runpy
from traceback import extract_tb

import click

from tensoropt.passes.info import PassInfo, plugin_pass
from tensoropt.rewrite.patterns import PatternSet


def load_plugin(path: str) -> list[PassInfo]:
    try:
        names = runpy.run_path(path, run_name="tensoropt_plugin")
    except Exception as error:
        lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == path]
        place = f"{path}:{lines[-1]}" if lines else path
        raise click.ClickException(f"cannot load plugin {place}: {type(error).__name__}: {error}") from None
    sets = [it for it in names.values() if isinstance(it, PatternSet) and it.name]
    if not sets:
        raise click.ClickException(f"plugin {path} defines no PatternSet with a name")
    return list(map(plugin_pass, dict.fromkeys(sets)))
