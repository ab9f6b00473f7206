"""What a dialect's `releases` module is made of. None of it is imported unless the release matters.

Another release's text is first read as it stands, into retired kinds of op or into current ones with their old
properties. Then `upgrade.py` upgrades each op, before anything else sees the IR. To print for another release,
`downgrade.py` does the reverse to a copy.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from tensoropt.ir.builtin.attributes import Attribute
from tensoropt.ir.declarations.invariants import verify_block_counts, verify_counts, verify_fields
from tensoropt.ir.forms import Form
from tensoropt.ir.operation import OperandGroup, Operation
from tensoropt.ir.registry import DIALECT_PACKAGES, SHARED_HISTORIES, find_op_kind, load_dialect
from tensoropt.syntax.dialect import DialectSyntax, OpReader, syntax_of
from tensoropt.syntax.format import FORMAT_FUNCTION
from tensoropt.syntax.releases import OLDEST, PROPERTY_CLAUSES, TRUNK, Feature
from tensoropt.syntax.releases.history import FormerOp, History, history_of, release_in, release_of
from tensoropt.syntax.releases.used_features import UsedFeatures
from tensoropt.syntax.state import OperationState

if TYPE_CHECKING:
    from tensoropt.syntax.releases.downgrade import Downgrade
    from tensoropt.syntax.releases.sources import SourceReleases

_Op = TypeVar("_Op", bound=Operation)
Dictionary = dict[str, Attribute]
_F = TypeVar("_F", bound=Callable[..., Any])


class Hooks(dict[type[Operation], _F]):
    """A function for each kind of op. As a decorator, it takes the kinds."""

    def __call__(self, *kinds: type[Operation]) -> Callable[[_F], _F]:
        def register(function: _F) -> _F:
            self.update(dict.fromkeys(kinds, function))
            return function

        return register


class ReleaseSyntax(DialectSyntax):
    """A dialect's `releases` module has one, named RELEASES. Its grammar may use the rules of the current one.

    Where the current syntax fails on an op, the one that this `reads` is tried.
    """

    def __init__(self, dialect: str, history: History | None = None) -> None:
        super().__init__(dialect)
        self.history = history or History()
        self.update({name: rule for name, rule in (syntax_of(dialect) or {}).items() if name not in self})
        self.grammar_files.append("releases.lark")
        self[FORMAT_FUNCTION] = self._read_format
        self.trunk_kinds: dict[type[Operation], type[Operation]] = {}  # Subclasses with the trunk's assembly format.
        # The op has not been verified. Each function notes the old spellings that it finds.
        self.upgrades: Hooks[Callable[[Any, UsedFeatures], None]] = Hooks()
        # The op is valid. One that the function leaves alone is printed as it is, if the release has it.
        self.downgrades: Hooks[Callable[[Any, Downgrade], None]] = Hooks()
        # The newer spellings, other than names and properties, that an op in the current syntax has used.
        self.new_features: Hooks[Callable[[Any], Iterable[Feature]]] = Hooks()
        # Likewise, those that its attributes show, in either form.
        self.attribute_features: Hooks[Callable[[Any], Iterable[Feature]]] = Hooks()
        # The op names and keys of properties that show no release, since older ones ignore such an attribute.
        self.once_ignored: set[tuple[str, str]] = set()
        # Each changes an op's properties and attributes in place: from the old generic form that it names, or to it.
        self.generic_upgrades: Hooks[Callable[[Form, Dictionary, Dictionary], Iterable[Feature]]] = Hooks()
        self.generic_downgrades: Hooks[Callable[[Dictionary, Dictionary, int], None]] = Hooks()
        # What an upgraded op suggests. A clue that the spellings rule out is a fault, which the verifier reports.
        self.clues: Hooks[Callable[[Any], Iterable[Feature]]] = Hooks()
        # Once all features are noted, each makes its op compute what the source meant. The op has not been verified.
        self.meanings: Hooks[Callable[[Any, SourceReleases], None]] = Hooks()

    def add_trunk_clauses(self, clauses: str, *kinds: type[Operation]) -> None:
        """The trunk has no property in these ops' attribute dictionaries, but this piece of format before them."""
        for kind in kinds:
            assembly_format = kind.assembly_format.replace("attr-dict", f"{clauses} attr-dict")
            twin = type(kind.__name__, (kind,), {"__slots__": (), "assembly_format": assembly_format})
            self.trunk_kinds[kind] = twin
            self.add_formats(twin)
            self.readers[kind.name] = OpReader(kind, self.format_rules[twin])

    def _read_format(self, state: OperationState, *children: object) -> None:
        twin = self.trunk_kinds.get(state.kind)
        self.format_of(twin or state.kind).read(state, children)
        if twin:
            state.note_feature(PROPERTY_CLAUSES)


@cache
def release_syntax_of(dialect: str) -> ReleaseSyntax | None:
    module = load_dialect(dialect, "releases")
    return module.RELEASES if module else None


def related_syntaxes(dialect: str) -> Iterator[ReleaseSyntax]:
    """The dialect's own, and then those of the others that speak of its ops."""
    for name in (dialect, *SHARED_HISTORIES.get(dialect, ())):
        if (syntax := release_syntax_of(name)) is not None:
            yield syntax


@cache
def find_former_op(name: str) -> tuple[FormerOp, ReleaseSyntax] | None:
    syntaxes = related_syntaxes(name.partition(".")[0])
    return next(((op, it) for it in syntaxes for op in it.history.former_ops if op.name == name), None)


@cache
def has_unknown_history(name: str) -> bool:
    """Whether it is an op of one of our dialects whose spelling in older releases we do not know."""
    is_ours = name.partition(".")[0] in DIALECT_PACKAGES
    return is_ours and history_of(name).first_release(name) is None and find_former_op(name) is None


@cache
def op_feature(name: str) -> Feature:
    """An op whose history we do not know shows nothing about the release."""
    if find_op_kind(name) is None and (former := find_former_op(name)):
        return former[0].feature
    history = history_of(name)
    return Feature(f"`{name}`", history.first_release(name) or OLDEST, release_of(history.dropped_ops, name) or TRUNK)


@cache
def op_features(name: str) -> dict[str, Feature]:
    """Each name that an op has had, the oldest first."""
    return {**{it.name: it.feature for it in history_of(name).former_ops if it.now == name}, name: op_feature(name)}


@cache
def property_feature(name: str, key: str) -> Feature:
    return Feature(f"`{key}` on `{name}`", release_in(history_of(name).properties, name, key) or OLDEST)


def retired(name: str) -> Callable[[type[_Op]], type[_Op]]:
    """Names a kind of op without registering it."""

    def name_kind(kind: type[_Op]) -> type[_Op]:
        kind.name = name
        kind.dialect = kind.package = name.partition(".")[0]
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
