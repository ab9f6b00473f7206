"""The `tensoropt` command."""

from __future__ import annotations

import gc
import re
import sys
from typing import BinaryIO

import click

from tensoropt.ir.diagnostics import Diagnostic, MlirError
from tensoropt.ir.source import NO_OFFSET, Source
from tensoropt.ir.verifier import verify
from tensoropt.passes.table import PASSES
from tensoropt.syntax.printer import PrintOptions, print_program
from tensoropt.syntax.reader import ReadOptions, read

_MARKER = "// -----"
_TEST_PATTERNS = {"test-expand-shape-bubbling": "bubble-up-expand-shape"}


def _report(diagnostic: Diagnostic, source: Source) -> None:
    offset = diagnostic.offset_in(source)
    line, column = (0, 0) if offset == NO_OFFSET else source.position(offset)
    click.echo(f"{source.name}:{line}:{column}: {diagnostic.severity}: {diagnostic.message}", err=True)
    if line:
        click.echo(f"{source.line(line)}\n{'^':>{column}}", err=True)
    for note in diagnostic.notes:
        _report(note, source)


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1)
@click.option("-o", "output", type=click.File("wb", atomic=True), default="-")
@click.option("--split-input-file", is_flag=True)
@click.option("--allow-unregistered-dialect", is_flag=True)
@click.option("--mlir-print-op-generic", is_flag=True)
@click.option("--mlir-print-local-scope", is_flag=True)
def main(arguments: tuple[str, ...], output: BinaryIO, **flags: bool) -> None:
    """Read MLIR, run the passes in the order given, and print the result."""
    gc.disable()
    names = [it.lstrip("-") for it in arguments if it.startswith("-") and it != "-"]
    passes = [PASSES[_TEST_PATTERNS.get(name.partition("=")[2], name)] for name in names]
    path = next((it for it in arguments if not it.startswith("-")), "-")
    with click.open_file(path, "rb") as file:
        source = Source(file.read().decode("utf-8-sig", "surrogateescape"), "<stdin>" if path == "-" else path)
    markers = re.finditer(_MARKER, source.text) if flags["split_input_file"] else ()
    bounds = [0, *(bound for marker in markers for bound in marker.span()), len(source.text)]
    read_options = ReadOptions(allow_unregistered=flags["allow_unregistered_dialect"])
    print_options = PrintOptions(generic=flags["mlir_print_op_generic"], local_scope=flags["mlir_print_local_scope"])
    failed = False
    for span in zip(bounds[::2], bounds[1::2], strict=True):
        if span[0]:
            output.write(f"{_MARKER}\n".encode())
        try:
            program = read(source, read_options, span)
            verify(program.root)
            for info in passes:
                info.run(program.root)
                verify(program.root)
            output.writelines(it.encode("utf-8", "surrogateescape") for it in print_program(program, print_options))
        except MlirError as error:
            _report(error.diagnostic, source)
            failed = True
    output.flush()
    if failed:
        sys.exit(1)
