"""`--mlir-print-ir-tree-dir`: a folder for each op that a pass runs on, and in it a numbered file for each dump."""

from __future__ import annotations

import os
import re

import click

from tensoropt.cli.files import write_text
from tensoropt.ir.operation import Operation
from tensoropt.ir.symbols import symbol_name
from tensoropt.passes.run import PassRun


class DumpTree:
    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._last_numbers: dict[Operation, int] = {}

    def write(self, run: PassRun, op: Operation, text: str) -> None:
        """A file's name has the number of the last dump of each enclosing op too, which keeps the files in order."""
        self._last_numbers[op] = self._last_numbers.get(op, -1) + 1
        path = [op]
        while (parent := path[0].parent) is not None:
            path.insert(0, parent)
        folder = os.path.join(self._folder, *map(_folder_name, path))
        try:
            os.makedirs(folder, exist_ok=True)
        except OSError as error:
            raise click.ClickException(f"cannot make the folder '{folder}': {error.strerror}") from None
        numbers = [str(self._last_numbers.setdefault(it, 0)) for it in path]
        write_text(os.path.join(folder, f"{'_'.join(numbers)}_{_plain(run.step.info.name)}.mlir"), [text])


def _folder_name(op: Operation) -> str:
    name = symbol_name(op)
    return _plain(f"{op.name.replace('.', '_')}_{'no-symbol-name' if name is None else name}")


def _plain(name: str) -> str:
    """So that no name in the input leads out of the folder."""
    return re.sub(r"[/\\\0]", "_", name)
