"""Turns what was read from another release's text into the native IR, and decides which release that was."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from tensoropt.ir.interning import Interned
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program
from tensoropt.syntax.releases import NATIVE, Feature
from tensoropt.syntax.releases.attributes import new_features_in, written_parts
from tensoropt.syntax.releases.dialect import ReleaseSyntax, op_feature, property_feature, release_syntax_of
from tensoropt.syntax.releases.generic import upgraded_form
from tensoropt.syntax.releases.sources import SourceReleases
from tensoropt.syntax.releases.used_features import UsedFeatures, WrittenAs


def upgrade(program: Program, used_features: UsedFeatures) -> None:
    _note_new_features(program, used_features)
    sources = SourceReleases(program, used_features)
    sources.check_declared()
    if used_features.suggests_other_release(program.root):
        _upgrade_syntax(program, used_features)
    syntaxes: dict[type[Operation], ReleaseSyntax | None] = {}
    ops: list[tuple[Operation, ReleaseSyntax]] = []
    for op in program.root.walk():
        if (kind := type(op)) not in syntaxes:
            syntaxes[kind] = _syntax_with_meaning(kind)
        if (release_syntax := syntaxes[kind]) is not None:
            ops.append((op, release_syntax))
    for op, release_syntax in ops:
        if clues := release_syntax.clues.get(type(op)):
            for feature in filter(sources.admit, clues(op)):
                used_features.note(feature, op.offset)
    sources.check_declared()
    for op, release_syntax in ops:
        if apply_meaning := release_syntax.meanings.get(type(op)):
            apply_meaning(op, sources)
    sources.choose_printed()


def _syntax_with_meaning(kind: type[Operation]) -> ReleaseSyntax | None:
    """None unless an op of that kind can tell of a release, or means something else in one."""
    syntax = release_syntax_of(kind.package)
    return syntax if syntax is not None and (kind in syntax.clues or kind in syntax.meanings) else None


def _upgrade_syntax(program: Program, used_features: UsedFeatures) -> None:
    ops = [*program.root.walk()]
    form_of = cache(upgraded_form)
    for op in ops:
        op.form, features = form_of(op.form)
        for feature in features:
            used_features.note(feature, op.offset)
    for op in ops:
        release_syntax = release_syntax_of(op.package)
        if release_syntax is not None and op.block is not None and (function := release_syntax.upgrades.get(type(op))):
            function(op, used_features)


def _note_new_features(program: Program, used_features: UsedFeatures) -> None:
    """Each where it first occurs. A name, a type or an attribute is looked at once."""
    seems_native = not used_features.suggests_other_release(program.root)
    parsed: list[tuple[Operation, WrittenAs, bool]] = []
    for key, ops in used_features.parsed.items():
        written, first = WrittenAs(*key), min(ops, key=lambda op: op.offset)
        parsed += [(op, written, op is first) for op in ops]
    seen: set[Interned] = set()
    noted: set[Feature] = set()
    for op, written, is_first in sorted(parsed, key=lambda it: it[0].offset):
        parts = [part for part in written_parts(op.form) if part not in seen]
        seen.update(parts)
        for feature in _new_features(written, op, is_first, parts, used_features):
            if feature not in noted:
                noted.add(feature)
                used_features.note(feature, program.source.op_name_offset(op.offset))
                if seems_native and feature.first == NATIVE and used_features.declared is None:
                    return  # That rules out every old release, and nothing speaks for one.


def _new_features(
    written: WrittenAs, op: Operation, is_first: bool, parts: list[Interned], used_features: UsedFeatures
) -> Iterator[Feature]:
    name = written.name.strip('"')
    if is_first and "." in name:
        yield op_feature(name)
    release_syntax = release_syntax_of(op.package)
    if op.is_registered and release_syntax is not None:
        for key in sorted(written.keys) if is_first else ():
            if (name, key) not in release_syntax.once_ignored:
                yield property_feature(op.name, key)
        if function := release_syntax.attribute_features.get(type(op)):
            yield from function(op)
    for part in parts:
        yield from new_features_in(part, used_features.offsets)
    if (
        release_syntax is not None
        and not written.name.startswith('"')
        and (function := release_syntax.new_features.get(type(op)))
    ):
        is_other_syntax = any(not it.is_in(NATIVE) and it != op_feature(name) for it in written.features)
        yield from () if is_other_syntax else function(op)
