"""Reads and verifies a program, whose ops in generic form may be those of a release that we cannot vouch for.

Of some ops we know the spelling only from the native release on. Where unregistered ops are allowed, such an op in
generic form passes through as one of them if the text is, or is to be, another release's. So does an op of a downstream
dialect that we refuse: its syntax follows no release of LLVM. A transform script in the syntax of another release
passes through as text.
"""

from __future__ import annotations

import re

from tensoropt.ir.diagnostics import Diagnostic, MlirError
from tensoropt.ir.program import Program
from tensoropt.ir.registry import is_downstream
from tensoropt.ir.source import Source
from tensoropt.ir.verifier import verify
from tensoropt.syntax.reading.reader import ReadOptions, read
from tensoropt.syntax.releases import NATIVE

_GENERIC_NAME = r'"([\w$.]+)"\s*\('


def load(
    source: Source,
    options: ReadOptions,
    span: tuple[int, int] | None = None,
    *,
    target_release: int | None = None,
    implicit_module: bool = True,
    warnings: list[Diagnostic] | None = None,
) -> Program:
    """`warnings` becomes the program's list of them, and is filled even if the program is not valid."""
    found = [] if warnings is None else warnings

    def checked(program: Program) -> Program:
        found[:] = program.warnings
        program.warnings = found
        if not implicit_module:
            program.drop_implicit_module()
        verify(program.root)
        return program

    def attempt(options: ReadOptions) -> Program:
        program = None
        try:
            return checked(program := read(source, options, span))
        except MlirError as error:
            from tensoropt.syntax.reading import scripts

            if options.source_release == NATIVE or not scripts.may_be_of_other_release(source, span, error, program):
                raise
            try:
                program = checked(read(source, _with_script_as_text(options), span))
            except MlirError as other:  # Of two faults, the one that is further on was hidden by the first.
                raise max(error, other, key=lambda it: it.diagnostic.offset_in(source)) from None
            scripts.keep_as_text(program, error)
            return program

    if not options.allow_unregistered:
        return attempt(options)
    if min(options.source_release or NATIVE, target_release or NATIVE) < NATIVE:
        return attempt(_passing_through(options))
    try:
        program = attempt(options)
    except MlirError as error:
        name = _generic_name(source, error.diagnostic.offset_in(source))
        if name is None or not (_is_downstream(name) or (not options.source_release and _is_in_doubt(name))):
            raise
        try:
            program = attempt(_passing_through(options))
        except MlirError:
            raise error from None
        # A module in generic form is a tool's output, which was valid to that tool.
        if _is_downstream(name) or program.release < NATIVE or _generic_name(source, program.root.offset):
            return program
        raise
    if (target_release or program.release) < NATIVE:
        names = {_generic_name(source, op.offset) for op in program.root.walk() if op.is_registered}
        if any(map(_is_in_doubt, filter(None, names))):
            return attempt(_passing_through(options))
    return program


def _generic_name(source: Source, offset: int) -> str | None:
    match = re.compile(_GENERIC_NAME).match(source.text, source.op_name_offset(offset))
    return match[1] if match and offset >= 0 else None


def _is_downstream(name: str) -> bool:
    return is_downstream(name.partition(".")[0])


def _is_in_doubt(name: str) -> bool:
    from tensoropt.syntax.releases.dialect import has_unknown_history

    return _is_downstream(name) or has_unknown_history(name)


def _passing_through(options: ReadOptions) -> ReadOptions:
    return ReadOptions(
        allow_unregistered=True,
        source_release=options.source_release,
        keep_names=options.keep_names,
        passes_through=_is_in_doubt,
    )


def _with_script_as_text(options: ReadOptions) -> ReadOptions:
    return ReadOptions(
        allow_unregistered=options.allow_unregistered,
        source_release=options.source_release,
        keep_names=options.keep_names,
        passes_through=options.passes_through,
        script_is_text=True,
    )
