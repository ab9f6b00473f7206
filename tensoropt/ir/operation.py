"""Operations. Each kind of op is a subclass that declares its fields; see `dialects/func/ops.py`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Final, Self, TypeVar

from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.attributes import EMPTY_DICTIONARY, Attribute, DenseArrayAttr, DictionaryAttr
from tensoropt.ir.builtin.types import I32, Type
from tensoropt.ir.declarations.fields import (
    Field,
    IndexList,
    OperandField,
    PropertyField,
    RegionField,
    ResultField,
    SuccessorField,
)
from tensoropt.ir.declarations.type_inference import infer_results
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.forms import SEGMENT_SIZES, Form
from tensoropt.ir.indices import split_mixed
from tensoropt.ir.native import mypyc_attr
from tensoropt.ir.registry import OP_KINDS, package_of
from tensoropt.ir.source import NO_OFFSET, as_text
from tensoropt.ir.values import BlockArgument, OperandList, Value

if TYPE_CHECKING:
    from tensoropt.ir.builtin.locations import Location
    from tensoropt.ir.program import Program

_Op = TypeVar("_Op", bound="Operation")

OperandGroup = Value | Sequence[Value] | None

# Bits of `Operation.effects`.
NO_EFFECTS: Final = 0
READS: Final = 1
ALLOCATES: Final = 2
WRITES: Final = 4
FREES: Final = 8
UNKNOWN_EFFECTS: Final = READS | ALLOCATES | WRITES | FREES

NUMBERED: Final = "%"  # Among `result_names`, it starts a group that gets a number.

# With more operands or results than this, going over them all for a change to one would make a pass quadratic.
WIDE: Final = 128


@mypyc_attr(allow_interpreted_subclasses=True)
class Operation:
    __slots__ = (
        "_edits",
        "_operands",
        "block",
        "closes_cycle",
        "form",
        "is_queued",
        "location",
        "next",
        "offset",
        "order",
        "owner",
        "previous",
        "regions",
        "results",
        "successors",
    )

    name: ClassVar[str]  # A class that sets it is registered under it.
    dialect: ClassVar[str]
    package: ClassVar[str]  # Its dialect, unless it is one of `registry.SPLIT_OPS`.
    assembly_format: ClassVar[str] = ""  # Its custom syntax; see `syntax/format.py`.
    all_types_match: ClassVar[tuple[str, ...]] = ()  # The names of operands and results that must have one type.
    has_one_type: ClassVar[bool] = False  # Whether one type stands for all, as far as inference goes.
    result_name: ClassVar[str] = ""  # `cast` makes the result `%cast`.
    is_named_by_operands: ClassVar[bool] = False  # Whether `result_names` looks at more than the form.
    default_dialect: ClassVar[str] = ""  # Its ops drop their prefix directly inside this one.

    # The mixins in `traits.py` set these. They are flags because hot loops read them.
    is_registered: ClassVar[bool] = True
    is_verbatim: ClassVar[bool] = False  # See `verbatim.py`.
    is_constant: ClassVar[bool] = False
    is_terminator: ClassVar[bool] = False
    is_isolated: ClassVar[bool] = False
    depends_on_parent: ClassVar[bool] = False  # Whether its results change with the op in whose body it stands.
    has_recursive_effects: ClassVar[bool] = False
    has_implied_body: ClassVar[bool] = False  # By its name. `needs_generic_form` says if it has another.
    has_implied_attributes: ClassVar[bool] = False  # Whether `add_implied_attributes` does anything.
    has_graph_regions: ClassVar[bool] = False
    needs_terminators: ClassVar[bool] = True

    # Collected from the class body and those of its bases.
    fields: ClassVar[dict[str, Field]] = {}
    operand_fields: ClassVar[tuple[OperandField, ...]] = ()
    result_fields: ClassVar[tuple[ResultField, ...]] = ()
    region_fields: ClassVar[tuple[RegionField, ...]] = ()
    successor_fields: ClassVar[tuple[SuccessorField, ...]] = ()
    property_fields: ClassVar[dict[str, PropertyField]] = {}  # By MLIR's name.
    default_properties: ClassVar[dict[str, Attribute]] = {}
    index_lists: ClassVar[tuple[IndexList, ...]] = ()
    has_segments: ClassVar[bool] = False  # Whether it records the size of each operand group.

    order: int  # See `Block.number_ops`.

    def __init_subclass__(cls) -> None:
        own = {name: field for name, field in vars(cls).items() if isinstance(field, Field)}
        inherited = [base.fields for base in cls.__bases__ if issubclass(base, Operation) and base.fields]
        if own or len(inherited) > 1:
            cls.fields = {name: field for fields in (*reversed(inherited), own) for name, field in fields.items()}
            fields = cls.fields.values()
            cls.operand_fields = tuple([field for field in fields if isinstance(field, OperandField)])
            cls.result_fields = tuple([field for field in fields if isinstance(field, ResultField)])
            cls.region_fields = tuple([field for field in fields if isinstance(field, RegionField)])
            cls.successor_fields = tuple([field for field in fields if isinstance(field, SuccessorField)])
            cls.property_fields = {field.key: field for field in fields if isinstance(field, PropertyField)}
            cls.default_properties = {key: it.default for key, it in cls.property_fields.items() if it.default}
            cls.index_lists = tuple([field for field in fields if isinstance(field, IndexList)])
            if "has_segments" not in vars(cls):
                cls.has_segments = sum(field.is_variadic for field in cls.operand_fields) > 1
        if "name" in vars(cls):
            cls.dialect, cls.package = cls.name.partition(".")[0], package_of(cls.name)
            if cls.is_registered:
                OP_KINDS[cls.name] = cls

    def __init__(
        self,
        form: Form,
        operands: tuple[Value, ...] = (),
        regions: tuple[Region, ...] = (),
        successors: tuple[Block, ...] = (),
    ) -> None:
        self.form = form
        self._operands: tuple[Value, ...] | None = operands  # None while `_edits` is ahead of it.
        self._edits: OperandList | None = None
        for operand in operands:
            operand.add_user(self)
        types = form.result_types
        self.results: tuple[Value, ...] = (Value(types[0], self),) if len(types) == 1 else _results(types, self)
        self.regions = regions
        for region in regions:
            region.parent = self
        self.successors = successors
        for successor in successors:
            successor.predecessors[self] = None
        self.block: Block | None = None
        self.previous: Operation | None = None
        self.next: Operation | None = None
        self.offset = NO_OFFSET  # Where its statement starts in the source.
        self.location: Location | None = None  # From `loc(...)`. None stands for the place at `offset`.
        self.owner: Program | None = None  # Of a program's root.
        self.is_queued = False  # Whether the greedy driver's worklist holds it.
        self.closes_cycle = False  # See `rewrite/cycles.py`.

    @classmethod
    def build(
        cls,
        operands: Sequence[OperandGroup] = (),
        result_types: Iterable[Type] = (),
        *,
        regions: Iterable[Region] = (),
        successors: Iterable[Block] = (),
        attributes: DictionaryAttr = EMPTY_DICTIONARY,
        **properties: object,
    ) -> Self:
        """A new op in no block. Properties go by their Python names. Without `result_types`, they are inferred.

        `operands` has an entry for each operand field, other than those of the index lists given by name.
        """
        if cls.index_lists and (named := cls._split_index_lists(properties)):
            given = iter(operands)
            operands = [named[it.name] if it.name in named else next(given, None) for it in cls.operand_fields]
        values, sizes = _flatten(operands)
        encoded, types = cls.encode_properties(properties, {}, sizes), _types_of(values)
        inferred = tuple(result_types) or (infer_results(cls, types, sizes, encoded) if cls.result_fields else ())
        return cls(Form.of(cls, encoded, attributes, types, inferred), values, tuple(regions), tuple(successors))

    @classmethod
    def _split_index_lists(cls, fields: dict[str, Any]) -> dict[str, OperandGroup]:
        """Leaves the static part of each list in `fields`, and returns the operands."""
        operands: dict[str, OperandGroup] = {}
        for field in cls.index_lists:
            if field.name in fields:
                fields[field.static.name], operands[field.dynamic.name] = split_mixed(fields.pop(field.name))
        return operands

    @classmethod
    def property_field(cls, name: str) -> PropertyField:
        field = cls.fields[name]
        assert isinstance(field, PropertyField)
        return field

    @classmethod
    def encode_properties(
        cls, values: Mapping[str, object], base: Mapping[str, Attribute], sizes: Sequence[int] | None = None
    ) -> dict[str, Attribute]:
        """`base` with the given values set (None removes one), defaults filled in and segment sizes recorded."""
        entries = cls.default_properties.copy()
        entries.update(base)
        for name, value in values.items():
            field = cls.property_field(name)
            if (attribute := field.encode(value) or field.default) is not None:
                entries[field.key] = attribute
            else:
                entries.pop(field.key, None)
        if sizes is not None and cls.has_segments:
            entries[SEGMENT_SIZES] = DenseArrayAttr(sizes, I32)
        return entries

    # What a kind of op may override.

    def add_implied_attributes(self) -> None:
        """Adds those that mlir-opt has on it though its text need not. It runs before the verifier."""

    def verify(self) -> None:
        """Checks what the form alone decides, once for each form. The declared fields are already checked."""

    def verify_in_context(self) -> None:
        """Checks, for each op, what involves its parent, producers or regions, before the ops inside are verified."""

    def verify_regions(self) -> None:
        """Checks its regions, after the ops inside are verified."""

    def effects(self) -> int:
        """Its own effects on memory, without those of nested ops."""
        return UNKNOWN_EFFECTS

    def effects_on(self, value: Value) -> int:
        """Those of its own effects that it may have through that operand or result."""
        return self.effects()

    def is_speculatable(self) -> bool:
        """Whether MLIR lets it run where it did not before. Effects and nested ops are separate questions.

        MLIR also says so of some ops that are undefined on some operands, such as `remsi` and `tensor.extract`.
        """
        return False

    def may_stop(self) -> bool:
        """Whether it may end the program, or never end. Nested ops do not count, and nor does undefined behaviour."""
        return self.effects() == UNKNOWN_EFFECTS

    def always_enters(self, region: Region) -> bool:
        """Whether that region of it runs at least once, and before any other, whenever it does."""
        return False

    def may_make_poison(self) -> bool:
        """Whether a result may be poison or undefined though no operand is."""
        return True

    def defines_fully(self, argument: BlockArgument) -> bool:
        """Whether that argument of one of its blocks is never poison or undefined."""
        return self.lower_bound_of(argument) is not None

    def lower_bound_of(self, argument: BlockArgument) -> int | Value | None:
        """If that argument of one of its blocks is an induction variable, the number from which it counts up."""
        return None

    def constant_value(self) -> Attribute | None:
        return None

    def result_names(self) -> Sequence[str]:
        """Names for the leading results, from the form alone. One without a name shares the one before."""
        return (self.result_name,) if self.result_name else ()

    def needs_generic_form(self) -> bool:
        """Whether its custom syntax would lose something. Without regions, the form alone must decide."""
        return False

    def may_redefine(self, value: Value) -> bool:
        """Whether the name under which it has that operand may also be the definition of a block argument."""
        return False

    def argument_names(self, region: Region) -> Sequence[str]:
        """Names for the arguments of a region's entry block."""
        return ()

    # Reading.

    @property
    def operands(self) -> tuple[Value, ...]:
        operands = self._operands
        return operands_of(self) if operands is None else operands

    @operands.setter
    def operands(self, operands: tuple[Value, ...]) -> None:
        """It leaves the use lists and the form alone; see `set_operands`."""
        self._operands, self._edits = operands, None

    def use_count(self, value: Value) -> int:
        """How many of its operands are that value."""
        return len(self._operand_list().places.get(value, ())) if self._is_wide() else self.operands.count(value)

    def _is_wide(self) -> bool:
        return len(self.form.operand_types) > WIDE

    def _operand_list(self) -> OperandList:
        if self._edits is None:
            self._edits = OperandList(self.operands)
        return self._edits

    @property
    def properties(self) -> Mapping[str, Attribute]:
        return self.form.entries

    @property
    def attributes(self) -> DictionaryAttr:
        return self.form.attributes

    @property
    def operand_types(self) -> tuple[Type, ...]:
        return self.form.operand_types

    @property
    def result_types(self) -> tuple[Type, ...]:
        return self.form.result_types

    @property
    def parent(self) -> Operation | None:
        block = self.block
        return block.region.parent if block is not None and block.region is not None else None

    @property
    def root(self) -> Operation:
        """The outermost op around it, or itself."""
        op: Operation = self
        while (parent := op.parent) is not None:
            op = parent
        return op

    @property
    def program(self) -> Program | None:
        """The one that it is in, if it is in one."""
        return self.root.owner

    @property
    def line(self) -> int | None:
        """In the text that its program was read from. An op that a rewrite made has that of the op rewritten."""
        program = self.program
        return None if program is None or self.offset == NO_OFFSET else program.source.line_number(self.offset)

    def ancestor(self, kind: type[_Op]) -> _Op | None:
        """The nearest enclosing op of that kind."""
        op = self.parent
        while op is not None and not isinstance(op, kind):
            op = op.parent
        return op

    def encloses(self, other: Operation | None) -> bool:
        """Whether `other` is this op or nested in it."""
        while other is not None and other is not self:
            other = other.parent
        return other is self

    def is_before(self, other: Operation) -> bool:
        """Of two ops in one block."""
        assert self.block is not None and self.block is other.block
        if not self.block.is_numbered:
            self.block.number_ops()
        return self.order < other.order

    def walk(self) -> Iterator[Operation]:
        """This op and all nested ones, in the order of the text."""
        pending = [self]
        while pending:
            op = pending.pop()
            yield op
            for region in reversed(op.regions):
                for block in reversed(region.blocks):
                    nested = block.last
                    while nested is not None:
                        pending.append(nested)
                        nested = nested.previous

    def walk_inside_out(self, kind: type[_Op]) -> list[_Op]:
        """Those of that kind among it and the ops in it, in the order in which they end in the text."""
        found: list[_Op] = []
        pending: list[Operation] = [self]
        while pending:
            op = pending.pop()
            if isinstance(op, kind):
                found.append(op)
            for region in op.regions:
                for block in region.blocks:
                    pending += block.ops()
        return found[::-1]

    def error(self, message: str) -> MlirError:
        return MlirError(f"'{self.name}' op {message}", self)

    def __repr__(self) -> str:
        return f"<{self.name} : {self.operand_types} -> {self.result_types}>"

    def __str__(self) -> str:
        return as_text(self)

    # Changing. A pattern does these through its rewriter, so that the driver hears of them.

    def set_operands(self, operands: Iterable[Value]) -> None:
        """For a change that keeps the size of each group."""
        old, new = self.operands, tuple(operands)
        self.operands = new
        for value in set(old).difference(new):
            value.remove_user(self)
        for index, value in enumerate(new):
            if index >= len(old) or old[index] is not value:
                value.remove_user(self)
                value.add_user(self)
        self.refresh_form()

    def substitute(self, old: Value, new: Value) -> None:
        """Puts `new` wherever `old` is an operand, as its newest use."""
        if self._is_wide():
            self._operand_list().substitute(old, new)
            self._operands = None
        else:
            self._operands = tuple([new if operand is old else operand for operand in self.operands])
        old.remove_user(self)
        new.remove_user(self)
        new.add_user(self)
        if new.type is not old.type:
            self.refresh_form()

    def set_operand(self, index: int, value: Value) -> None:
        self.set_operands((*self.operands[:index], value, *self.operands[index + 1 :]))

    def update(self, **fields: object) -> None:
        """Sets operand groups, properties and index lists by their Python names."""
        sizes = None
        fields.update(self._split_index_lists(fields))
        if any(field.name in fields for field in self.operand_fields):
            groups = [fields.pop(it.name, self.operands[it.span(self)]) for it in self.operand_fields]
            operands, sizes = _flatten(groups)  # type: ignore[arg-type]
            self.set_operands(operands)
        form = self.form
        properties = self.encode_properties(fields, form.entries, sizes)
        self.form = Form.of(form.kind, properties, form.attributes, form.operand_types, form.result_types)

    def set_attributes(self, attributes: DictionaryAttr) -> None:
        form = self.form
        self.form = Form.of(form.kind, form.entries, attributes, form.operand_types, form.result_types)

    def set_successors(self, successors: Iterable[Block]) -> None:
        for block in self.successors:
            block.predecessors.pop(self, None)
        self.successors = tuple(successors)
        for block in self.successors:
            block.predecessors[self] = None

    def refresh_form(self) -> None:
        """After the type of an operand or result changed."""
        form, operand_types, result_types = self.form, _types_of(operands_of(self)), _types_of(self.results)
        if operand_types != form.operand_types or result_types != form.result_types:
            self.form = Form.of(form.kind, form.entries, form.attributes, operand_types, result_types)

    def move_to(self, block: Block, before: Operation | None = None) -> None:
        if before is not self:
            if self.block is not None:
                self.block.remove(self)
            block.insert(self, before)

    def drop_uses(self) -> None:
        """Stops being a user of its operands and successors."""
        for operand in operands_of(self):
            operand.remove_user(self)
        for successor in self.successors:
            successor.predecessors.pop(self, None)

    def erase(self) -> None:
        for op in self.walk():
            op.drop_uses()
        if self.block is not None:
            self.block.remove(self)


def operands_of(op: Operation) -> tuple[Value, ...]:
    """`op.operands`, for hot loops. Compiled code can call a function directly, but must look a property up."""
    operands = op._operands
    if operands is None:
        operands = op._operands = tuple(op._operand_list().values)
    return operands


def _results(types: tuple[Type, ...], op: Operation) -> tuple[Value, ...]:
    return tuple([Value(type_, op, index) for index, type_ in enumerate(types)]) if types else ()


def _types_of(values: tuple[Value, ...]) -> tuple[Type, ...]:
    return tuple([value.type for value in values])


def _flatten(groups: Sequence[OperandGroup]) -> tuple[tuple[Value, ...], list[int]]:
    lists = [(group,) if isinstance(group, Value) else group or () for group in groups]
    return tuple([value for values in lists for value in values]), list(map(len, lists))
