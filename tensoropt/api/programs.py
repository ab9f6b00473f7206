"""Reads, optimizes, measures and prints programs."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from tensoropt.ir import RECURSION_LIMIT
from tensoropt.ir.builtin.attributes import Attribute
from tensoropt.ir.builtin.types import Type
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program
from tensoropt.ir.source import NO_OFFSET, Source
from tensoropt.ir.verifier import verify
from tensoropt.passes.info import plugin_pass
from tensoropt.passes.manager import PassManager
from tensoropt.passes.pipeline import PassStep, Pipeline, parse_steps
from tensoropt.passes.table import PASSES
from tensoropt.rewrite.patterns import PatternSet
from tensoropt.syntax.printing.printer import PrintOptions
from tensoropt.syntax.printing.program import print_program
from tensoropt.syntax.reading.fragments import read_attribute, read_type
from tensoropt.syntax.reading.loading import load
from tensoropt.syntax.reading.reader import ReadOptions
from tensoropt.syntax.releases import KNOWN_RELEASES, is_known

if TYPE_CHECKING:
    from tensoropt.dialects.linalg.utils.cost import Cost


def parse(
    text: str, *, name: str = "<string>", allow_unregistered: bool = False, source_release: int | None = None
) -> Program:
    """Reads and verifies MLIR of any supported release. `name` stands for the file in errors."""
    _check_release("source_release", source_release)
    source = Source(text.removeprefix("\ufeff"), name)
    with working_on(source):
        options = ReadOptions(allow_unregistered=allow_unregistered, source_release=source_release, keep_names=True)
        return load(source, options)


def optimize(program: Program, *passes: str | PatternSet, plugins: Iterable[PatternSet] = ()) -> Program:
    """Runs passes in order, in place. Each is a PatternSet or text: `"cse"`, `"func.func(canonicalize,cse)"`.

    The text, and a transform script, can name the sets in `plugins`.
    """
    known = PASSES | {it.name: plugin_pass(it) for it in plugins}
    steps: list[PassStep | Pipeline] = []
    for given in passes:
        steps += parse_steps(given, known) if isinstance(given, str) else [PassStep(plugin_pass(given), {})]
    root = program.root.name
    # `--pass-pipeline`'s text names the root too.
    steps = [
        it for step in steps for it in (step.steps if isinstance(step, Pipeline) and step.anchor == root else [step])
    ]
    with working_on(program.source):
        verify(program.root)
        if steps:
            program.require_meaning()
        PassManager(Pipeline(root, steps)).run(program)
    return program


def to_text(program: Program, *, generic: bool = False, keep_names: bool = False, release: int | None = None) -> str:
    """Verifies and prints the program, for the release of its input unless another is given."""
    _check_release("release", release)
    view = program.rooted_at(program.root)
    with working_on(program.source):
        verify(program.root)
        if release is not None:
            view.retarget(release)
        return "".join(print_program(view, PrintOptions(generic=generic, keep_names=keep_names)))


def cost(ir: Program | Operation) -> Cost:
    """The totals that `--print-cost` shows. For an op, those of one run of it and of the ops in it."""
    from tensoropt.passes.instruments.print_cost import cost_under

    if isinstance(ir, Operation):
        return cost_under(ir)
    with working_on(ir.source):
        verify(ir.root)
        return cost_under(ir.root)


def parse_type(text: str) -> Type:
    return read_type(text)


def parse_attribute(text: str) -> Attribute:
    return read_attribute(text)


def _check_release(parameter: str, release: int | None) -> None:
    if release is not None and not is_known(release):
        raise ValueError(f"{parameter} must be from {KNOWN_RELEASES}, not {release}")


@contextmanager
def working_on(source: Source) -> Iterator[None]:
    """Allows for deep nesting, and puts the place into an error's message."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), RECURSION_LIMIT))
    try:
        yield
    except MlirError as error:
        if error.diagnostic.offset_in(source) != NO_OFFSET:
            error.args = ("\n".join(f"{it.place(source)}: {it.message}" for it in error.diagnostics),)
        raise
