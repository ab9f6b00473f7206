"""Turns what was read from an old release's text into the latest IR, and decides which release that was."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program
from tensoropt.syntax.evidence import ReleaseEvidence, memoized_filter_layout
from tensoropt.syntax.legacy import legacy_of
from tensoropt.syntax.legacy_attributes import new_spellings_in, written_parts
from tensoropt.syntax.legacy_generic import upgraded_form
from tensoropt.syntax.legacy_sources import SourceReleases
from tensoropt.syntax.releases import LATEST, ONCE_IGNORED_CAST, RENAMED, Spelling, op_spelling, property_spelling
from tensoropt.syntax.statement import Statement


def upgrade(program: Program, evidence: ReleaseEvidence) -> None:
    for statement, op in evidence.statements:
        for spelling in _new_spellings(statement, op, evidence):
            evidence.note(spelling, statement.name.start)
    sources = SourceReleases(program, evidence)
    sources.check_declared()
    if evidence.suggests_old_release(program.root):
        _upgrade_syntax(program, evidence)
    ops = [(op, legacy) for op in program.root.walk() if (legacy := legacy_of(op.dialect)) is not None]
    for op, legacy in ops:
        if clues := legacy.clues.get(type(op)):
            for spelling in filter(sources.admit, clues(op)):
                evidence.note(spelling, op.offset)
    sources.check_declared()
    for op, legacy in ops:
        if apply_meaning := legacy.meanings.get(type(op)):
            apply_meaning(op, sources)
    sources.choose_printed()


def _upgrade_syntax(program: Program, evidence: ReleaseEvidence) -> None:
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


def _new_spellings(statement: Statement, op: Operation, evidence: ReleaseEvidence) -> Iterator[Spelling]:
    name = statement.name.text.strip('"')
    if "." in name:
        yield op_spelling(name)
    if op.is_registered:
        keys = statement.properties.keys() - ({"cast"} if name in ONCE_IGNORED_CAST else set())
        yield from (property_spelling(RENAMED.get(name, op.name), key) for key in sorted(keys))
    if layout := memoized_filter_layout(op.form):
        yield layout
    for part in written_parts(op.form):
        yield from new_spellings_in(part, evidence.offsets)
    legacy = legacy_of(op.dialect)
    if legacy is not None and statement.name.kind == "WORD" and (function := legacy.new_spellings.get(type(op))):
        is_old_syntax = any(it.last < LATEST and it != op_spelling(name) for it in statement.spellings)
        yield from () if is_old_syntax else function(op)
