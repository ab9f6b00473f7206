"""What the old syntax of a dialect is made of. None of it is imported unless the release matters.

Old text is first read as it stands, into retired kinds of op or into current ones with their old properties. Then
`legacy_reading.py` upgrades each op, before anything else sees the IR. To print for an old release,
`legacy_printing.py` does the reverse to a copy.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from tensoropt.ir.declarations.invariants import verify_block_counts, verify_counts, verify_fields
from tensoropt.ir.operation import OperandGroup, Operation
from tensoropt.ir.registry import load_dialect
from tensoropt.syntax.dialect import DialectSyntax, syntax_of
from tensoropt.syntax.releases import Feature
from tensoropt.syntax.releases.used_features import UsedFeatures

if TYPE_CHECKING:
    from tensoropt.syntax.releases.downgrade import Downgrade
    from tensoropt.syntax.releases.sources import SourceReleases

_Op = TypeVar("_Op", bound=Operation)
_F = TypeVar("_F", bound=Callable[..., Any])


class Hooks(dict[type[Operation], _F]):
    """A function for each kind of op. As a decorator, it takes the kinds."""

    def __call__(self, *kinds: type[Operation]) -> Callable[[_F], _F]:
        def register(function: _F) -> _F:
            self.update(dict.fromkeys(kinds, function))
            return function

        return register


class ReleaseSyntax(DialectSyntax):
    """A dialect's `release_syntax` module has one, named RELEASES. Its grammar may use the rules of the current one."""

    def __init__(self, dialect: str) -> None:
        super().__init__(dialect)
        self.update({name: rule for name, rule in (syntax_of(dialect) or {}).items() if name not in self})
        self.grammar_files.append("releases.lark")
        # The op has not been verified. Each function notes the old spellings that it finds.
        self.upgrades: Hooks[Callable[[Any, UsedFeatures], None]] = Hooks()
        # The op is valid. One that the function leaves alone is printed as it is, if the release has it.
        self.downgrades: Hooks[Callable[[Any, Downgrade], None]] = Hooks()
        # The newer spellings, other than names and properties, that an op in the current syntax has used.
        self.new_features: Hooks[Callable[[Any], Iterable[Feature]]] = Hooks()
        # What an upgraded op suggests. A clue that the spellings rule out is a fault, which the verifier reports.
        self.clues: Hooks[Callable[[Any], Iterable[Feature]]] = Hooks()
        # Once all the evidence is in, each makes its op compute what the source meant. The op has not been verified.
        self.meanings: Hooks[Callable[[Any, SourceReleases], None]] = Hooks()


@cache
def release_syntax_of(dialect: str) -> ReleaseSyntax | None:
    module = load_dialect(dialect, "releases")
    return module.RELEASES if module else None


def retired(name: str) -> Callable[[type[_Op]], type[_Op]]:
    """Names a kind of op without registering it."""

    def name_kind(kind: type[_Op]) -> type[_Op]:
        kind.name, kind.dialect = name, name.partition(".")[0]
        return kind

    return name_kind


def verify_alone(op: Operation) -> None:
    """What an upgrade relies on: that the op has the parts which its class declares."""
    verify_counts(op)
    verify_fields(op)
    verify_block_counts(op)
    op.verify()


def insert_before(op: Operation, new: _Op) -> _Op:
    """The new op comes from the same place in the text."""
    assert op.block is not None
    new.offset, new.location = op.offset, op.location
    op.block.insert(new, op)
    return new


def become(op: Operation, kind: type[_Op], operands: Sequence[OperandGroup], /, **properties: Any) -> _Op:
    """Replaces the op by one of another kind, which takes over its results, regions and attributes."""
    new = kind.build(operands, op.result_types, regions=op.regions, attributes=op.attributes, **properties)
    insert_before(op, new)
    new.results, op.regions = op.results, ()
    for result in new.results:
        result.op = new
    op.erase()
    return new
