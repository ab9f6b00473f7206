"""Turns what was read from an old release's text into the latest IR, and decides which release that was."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from tensoropt.ir.diagnostics import Diagnostic
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program
from tensoropt.syntax.evidence import ReleaseEvidence
from tensoropt.syntax.legacy import legacy_of
from tensoropt.syntax.legacy_attributes import new_spellings_in, written_parts
from tensoropt.syntax.legacy_generic import upgraded_form
from tensoropt.syntax.releases import LATEST, RENAMED, Spelling, op_spelling, property_spelling
from tensoropt.syntax.statement import Statement


def upgrade(program: Program, evidence: ReleaseEvidence) -> None:
    for statement, op in evidence.statements:
        for spelling in _new_spellings(statement, op, evidence):
            evidence.note(spelling, statement.name.start)
    ops = [*program.root.walk()]
    form_of = cache(upgraded_form)
    for op in ops:
        op.form, spellings = form_of(op.form)
        for spelling in spellings:
            evidence.note(spelling, op.offset)
    for op in ops:
        legacy = legacy_of(op.dialect)
        if legacy is not None and op.block is not None and (function := legacy.upgrades.get(type(op))):
            function(op, evidence)
    _choose_release(program, evidence)


def _new_spellings(statement: Statement, op: Operation, evidence: ReleaseEvidence) -> Iterator[Spelling]:
    name = statement.name.text.strip('"')
    if "." in name:
        yield op_spelling(name)
    if op.is_registered:
        yield from (property_spelling(RENAMED.get(name, op.name), key) for key in statement.properties)
    for part in written_parts(op.form):
        yield from new_spellings_in(part, evidence.offsets)
    legacy = legacy_of(op.dialect)
    if legacy is not None and statement.name.kind == "WORD" and (function := legacy.new_spellings.get(type(op))):
        is_old_syntax = any(it.last < LATEST and it != op_spelling(name) for it in statement.spellings)
        yield from () if is_old_syntax else function(op)


def _choose_release(program: Program, evidence: ReleaseEvidence) -> None:
    """The newest that accepts every spelling; the latest, with a warning, if none does."""
    offsets = evidence.offsets
    spellings = sorted(offsets, key=offsets.__getitem__)
    too_new = [spelling for spelling in spellings if spelling.first > evidence.last]
    if not too_new:
        program.release = evidence.last
        return
    old, new = min(spellings, key=lambda it: it.last), too_new[0]
    warning = Diagnostic(
        "warning",
        f"the input mixes releases, and is taken as LLVM {LATEST}: "
        f"{old.quoted} is of LLVM {old.releases}, but {new.quoted} is of LLVM {new.releases}",
        program.source.op_name_offset(offsets[old]),
    )
    warning.notes.append(Diagnostic("note", "the newer spelling is here", offsets[new]))
    program.warnings.append(warning)
