"""The tables in which a dialect says what each release has of it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.registry import is_downstream, load_dialect, package_of
from tensoropt.syntax.releases import NATIVE, OLDEST, Feature


class FormerOp(NamedTuple):
    """A name that only old releases have. Without `now`, the dialect's `releases` module has a class for it."""

    first: int
    last: int
    name: str
    now: str = ""

    @property
    def feature(self) -> Feature:
        return Feature(f"`{self.name}`", self.first, self.last)


class PropertyRow(NamedTuple):
    release: int
    key: str
    ops: str = ""  # Without their dialect. None at all stands for each that has the property.


@dataclass
class History:
    """Ops are written without their dialect, with spaces between them."""

    # Whether an op that `ops` leaves out is in every release. If not, we do not know how an old one spells it.
    is_complete: bool = False
    dialect_since: int = OLDEST  # Given it, an op in generic form is printed for earlier releases as unregistered.
    ops: Mapping[int, str] = field(default_factory=dict)  # By their first release.
    dropped_ops: Mapping[int, str] = field(default_factory=dict)  # That the trunk lacks, by their last release.
    later_ops: Mapping[int, str] = field(default_factory=dict)  # That the native release has no equal of.
    former_ops: Sequence[FormerOp] = ()
    properties: Sequence[PropertyRow] = ()  # That ops gained. The latest row holds.
    # Likewise, those that an earlier release keeps among the discardable attributes.
    former_attributes: Sequence[PropertyRow] = ()
    # That only another release declares. They are read as attributes, where an upgrade may find them.
    other_properties: Sequence[PropertyRow] = ()
    later_properties: Sequence[PropertyRow] = ()  # That change an op's meaning, and that the native release lacks.
    words: Mapping[int, str] = field(default_factory=dict)  # Enumerations and their like, by their first release.

    def first_release(self, name: str) -> int | None:
        """Of the op with that full name. None if we do not know."""
        return release_of(self.ops, name) or (OLDEST if self.is_complete else None)


def release_of(ops: Mapping[int, str], name: str) -> int | None:
    mnemonic = name.partition(".")[2]
    return next((release for release, mnemonics in ops.items() if mnemonic in mnemonics.split()), None)


def release_in(rows: Sequence[PropertyRow], name: str, key: str) -> int | None:
    """The latest that a row gives for that property of the op."""
    mnemonic = name.partition(".")[2]
    matches = [it.release for it in rows if it.key == key and (not it.ops or mnemonic in it.ops.split())]
    return max(matches, default=None)


def history_of(name: str) -> History:
    """Of the dialect of an op or an enumeration."""
    module = load_dialect(package_of(name), "releases")
    history: History = module.RELEASES.history if module else History()
    return history


def without_equal(what: str, release: int) -> str:
    """The message that refuses what only a later release can say."""
    return f"{what} is of LLVM {release}, and has no equal in LLVM {NATIVE}, whose IR tensoropt holds"


def keeps_undeclared(name: str, key: str, source_release: int | None, offset: int) -> bool:
    """MLIR drops a property that the op does not declare. We keep one that may be declared elsewhere.

    One that only a later release has is refused, if the op would mean something else without it.
    """
    history = history_of(name)
    release = release_in(history.later_properties, name, key)
    if release and release <= (source_release or release):
        raise MlirError(without_equal(f"'{key}' on '{name}'", release), offset)
    return release_in(history.other_properties, name, key) is not None or is_downstream(package_of(name))
