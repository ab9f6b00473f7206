"""What an op's rule functions fill in while the op is read."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.attributes import EMPTY_DICTIONARY, Attribute, DictionaryAttr
from tensoropt.ir.builtin.locations import Location
from tensoropt.ir.builtin.types import Type
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.forms import SEGMENT_SIZES, Form
from tensoropt.ir.operation import Operation
from tensoropt.syntax.lexer import Token
from tensoropt.syntax.properties import current_key
from tensoropt.syntax.releases import CAMEL_CASE_SEGMENTS, Feature
from tensoropt.syntax.releases.used_features import UsedFeatures


class Argument(NamedTuple):
    """A block argument as declared in the text."""

    name: Token
    type: Type
    location: Location | None = None


class MixedList(NamedTuple):
    """`[%a, 4]`: the values, and all entries with DYNAMIC standing for each value."""

    dynamic: list[Token]
    static: tuple[int, ...]


class ParseState:
    """An op, a type or an attribute being read. `declaration` is its class."""

    def __init__(self, kind: Any, name: Token) -> None:
        self.name = name
        self.declaration = kind
        self.properties: dict[str, Attribute] = {}  # By MLIR's names.

    def error(self, message: str, at: Token | None = None) -> MlirError:
        return MlirError(message, (at or self.name).start)


class OperationState(ParseState):
    """One op being read.

    The outcome is recalled for later statements that differ in value names and region contents only, and the rule
    functions do not run for those. So they must not look at a region's contents or a value's name: work that does
    goes in `finish`.
    """

    def __init__(
        self, kind: type[Operation], name: Token, used_features: UsedFeatures, allow_unregistered: bool = False
    ) -> None:
        super().__init__(kind, name)
        self.kind = kind
        self.allow_unregistered = allow_unregistered  # For a rule that names another op.
        self.operands: list[Token] = []
        self.operand_types: list[Type] = []
        self.result_types: Sequence[Type] = ()
        self.successors: list[Token] = []
        self.attributes: dict[str, Attribute] = {}
        self.segment_sizes: list[int] | None = []
        self.next_arguments: list[Argument] = []
        # The op's regions are those in the text, in order. This runs on each new op, once it is in its block.
        self.finish: Callable[[Operation], None] | None = None
        self.depends_on_names = False  # Whether a rule has looked at the names of values, which bars recall.
        # The properties that hold the first numbers of its text, in order, if nothing else depends on those.
        self.index_keys: Sequence[str] = ()
        self.used_features = used_features
        self.features: tuple[Feature, ...] = ()

    def add_operand(self, name: Token | None, type_: Type) -> None:
        """One operand field; None leaves an optional one empty."""
        self.add_operands([name] if name else [], type_)

    def add_operands(self, names: Sequence[Token] | None, types: Type | Sequence[Type] | None) -> None:
        """One operand field, with one type for all or one for each."""
        names = names or ()
        types = [types] * len(names) if isinstance(types, Type) else types or ()
        self.check_type_count(len(names), len(types))
        self.operands += names
        self.operand_types += types
        if self.segment_sizes is not None:
            self.segment_sizes.append(len(names))

    def check_type_count(self, operands: int, types: int) -> None:
        if operands != types:
            raise self.error(f"number of operands and types do not match: got {operands} operands and {types} types")

    def set(self, **properties: object) -> None:
        """Properties by their Python names, as attributes or as the values that the fields give."""
        for name, value in properties.items():
            field = self.kind.property_field(name)
            if (attribute := field.encode(value)) is not None:
                self.properties[field.key] = attribute

    def add_attributes(self, dictionary: DictionaryAttr | None) -> None:
        """An entry that the op declares is a property, wherever it is written."""
        for written, attribute in dictionary.items if dictionary else ():
            key = current_key(self.kind, written)
            if written == SEGMENT_SIZES and self.kind.has_segments:
                self.note_feature(CAMEL_CASE_SEGMENTS)
            (self.properties if self.is_property(key) else self.attributes)[key] = attribute

    def is_property(self, key: str) -> bool:
        return key in self.kind.property_fields or (key == SEGMENT_SIZES and self.kind.has_segments)

    def declare_arguments(self, arguments: Iterable[Argument]) -> None:
        """The entry arguments of the next region. Call it from a rule that ends before that region."""
        self.next_arguments = list(arguments)

    def note_feature(self, feature: Feature) -> None:
        """Notes that the text uses a spelling which only some releases have."""
        self.features += (feature,)
        self.used_features.note(feature, self.name.start)

    def error(self, message: str, at: Token | None = None) -> MlirError:
        return MlirError(f"custom op '{self.name.text}' {message}", (at or self.name).start)

    def form(self) -> Form:
        properties = self.kind.encode_properties({}, self.properties, self.segment_sizes)
        attributes = DictionaryAttr(self.attributes) if self.attributes else EMPTY_DICTIONARY
        return Form.of(self.kind, properties, attributes, tuple(self.operand_types), tuple(self.result_types))


def add_region(op: Operation, region: Region) -> None:
    """For a `finish` function, where the text leaves a region out."""
    region.parent = op
    op.regions += (region,)


def ensure_terminator(region: Region, make: Callable[[], Operation]) -> None:
    """For a `finish` function: adds the terminator that the text may leave out."""
    parent = region.parent
    assert parent is not None
    if not region.blocks:
        region.append(Block())
    block = region.blocks[-1]
    if block.last is None or not block.last.is_terminator:
        terminator = make()
        terminator.offset, terminator.location = parent.offset, parent.location
        block.insert(terminator)
