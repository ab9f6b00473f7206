"""Makes a copy of a program that prints in an old release's syntax. The copy is fit for nothing else."""

from __future__ import annotations

from functools import cache
from typing import TypeVar

from tensoropt.ir.builtin.attributes import Attribute, DictionaryAttr, IntegerAttr
from tensoropt.ir.builtin.enums import EnumAttr
from tensoropt.ir.builtin.types import INDEX
from tensoropt.ir.cloning import Cloner
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.forms import Form
from tensoropt.ir.indices import Index
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program
from tensoropt.ir.source import NO_OFFSET
from tensoropt.ir.unregistered import op_kind
from tensoropt.ir.values import Value
from tensoropt.syntax import releases
from tensoropt.syntax.dialect import syntax_of
from tensoropt.syntax.printing.printer import PrintOptions
from tensoropt.syntax.properties import WHOLE_PROPERTIES
from tensoropt.syntax.releases import Feature, FormerMeaning
from tensoropt.syntax.releases.attributes import MissingFeatureError, OlderValues, is_written_otherwise
from tensoropt.syntax.releases.dialect import insert_before, release_syntax_of
from tensoropt.syntax.releases.generic import generic_dictionaries

_Op = TypeVar("_Op", bound=Operation)


class Downgrade:
    """First the dialects replace ops by the release's own. Then each op takes that release's name and properties."""

    def __init__(self, program: Program, options: PrintOptions) -> None:
        self.release = program.release
        self.is_generic = options.generic
        self._debuginfo = options.debuginfo
        self._older = OlderValues(program, options.elide_elements_above)
        self._forms: dict[tuple[Form, bool], Form] = {}
        cloner = Cloner()
        self._program = program.rooted_at(cloner.op(program.root))
        self._program.value_names = {cloner.lookup(value): name for value, name in program.value_names.items()}
        pairs = zip(program.root.walk(), self._program.root.walk(), strict=True)
        # Asked of the originals, since the answer may depend on how the op came about.
        self._irregular = {copy for op, copy in pairs if op.needs_generic_form()}
        self._pending = [*self._program.root.walk()]

    def program(self) -> Program:
        for op in self._pending:
            release_syntax = release_syntax_of(op.dialect)
            if (
                release_syntax is not None
                and op.block is not None
                and (function := release_syntax.downgrades.get(type(op)))
            ):
                function(op, self)
        for op in self._program.root.walk():
            try:
                self._convert(op)
            except MissingFeatureError as error:
                raise self.refusal(op, error.feature) from None
        return self._program

    # For the dialects.

    def has(self, feature: Feature) -> bool:
        return feature.is_in(self.release)

    def has_op(self, kind: type[Operation]) -> bool:
        return any(map(self.has, releases.op_features(kind.name).values()))

    def has_property(self, op: Operation, key: str) -> bool:
        return self.has(releases.property_feature(op.name, key))

    def require(self, op: Operation, feature: Feature) -> None:
        if not self.has(feature):
            raise self.refusal(op, feature)

    def refusal(self, op: Operation, feature: Feature) -> MlirError:
        reason = f"the first release with {feature.quoted} is LLVM {feature.first}"
        return op.error(f"cannot be printed for LLVM {self.release}: {reason}")

    def is_irregular(self, op: Operation) -> bool:
        """Whether its custom syntax would lose something."""
        return op in self._irregular

    def input_line(self, op: Operation) -> str:
        """The text that the op comes from, from the name on. It tells which of several spellings the input chose."""
        if op.offset == NO_OFFSET:
            return ""
        source = self._program.source
        start = source.op_name_offset(op.offset)
        return source.text[start : start + 2000].partition("\n")[0].removeprefix('"')

    def insert(self, before: Operation, new: _Op) -> _Op:
        """The new op is downgraded in its turn."""
        self._pending.append(insert_before(before, new))
        return new

    def revisit(self, op: Operation) -> None:
        """For the op that another has become, if it may need a downgrade of its own."""
        self._pending.append(op)

    def former_form(self, op: Operation, meaning: FormerMeaning) -> Form | None:
        """What the input had in the op's place, if that had a former meaning which this release shares."""
        return self._program.former_forms.get((meaning.then, op.offset)) if self.release <= meaning.last else None

    def index_value(self, before: Operation, index: Index) -> Value:
        if not isinstance(index, int):
            return index
        constant = op_kind("arith.constant").build([], [INDEX], value=IntegerAttr(index, INDEX))
        return self.insert(before, constant).results[0]

    # Names, properties, attributes and types.

    def _convert(self, op: Operation) -> None:
        key = op.form, self.is_generic or op in self._irregular or not op.is_registered
        form = self._forms.get(key)
        if form is None:
            form = self._forms[key] = self._older_form(*key)
        op.form, op.__class__ = form, form.kind
        arguments = [it for region in op.regions for block in region.blocks for it in block.arguments]
        for value in (*op.results, *arguments):
            value.type = self._older(value.type)
        if self._debuginfo:
            op.location = op.location and self._older(op.location)
            for argument in arguments:
                argument.location = argument.location and self._older(argument.location)

    def _older_form(self, form: Form, is_generic: bool) -> Form:
        kind = form.kind
        names = releases.op_features(kind.name)
        name = next((name for name, feature in names.items() if self.has(feature)), None)
        lacking = [] if name else [next(iter(names.values()))._replace(text="this op")]
        properties: dict[str, Attribute] = {}
        for key, attribute in form.properties.items:
            feature = releases.property_feature(kind.name, key)
            if self.has(feature):
                properties[key] = attribute
            elif not _says_nothing(kind, key, attribute):
                lacking.append(feature._replace(text=f"its `{key}`"))
        if WHOLE_PROPERTIES in properties and not self.has(releases.PROPERTY_DICTIONARY):
            lacking.append(releases.PROPERTY_DICTIONARY)
        if lacking or name is None:
            raise MissingFeatureError(max(lacking, key=lambda it: it.first))
        attributes = form.attributes.entries
        if is_generic:
            properties, attributes = generic_dictionaries(kind.name, properties, attributes, self.release)
        for key, attribute in properties.items():
            if is_generic or not is_written_otherwise(form, key):
                properties[key] = self._older(attribute)
        return Form.of(
            _variant(kind, name, is_generic),  # type: ignore[arg-type]  # A class is hashable.
            DictionaryAttr(properties),
            self._older(DictionaryAttr(attributes)),
            tuple(map(self._older, form.operand_types)),
            tuple(map(self._older, form.result_types)),
        )


def _says_nothing(kind: type[Operation], key: str, attribute: Attribute) -> bool:
    """Whether a property holds its default."""
    field = kind.property_fields.get(key)
    is_default_case = isinstance(attribute, EnumAttr) and attribute.text in ("none", "cast_signed")
    return is_default_case or (field is not None and attribute is field.default)


@cache
def _variant(kind: type[Operation], name: str, is_generic: bool) -> type[Operation]:
    """A subclass that prints under that name, and in that form whatever its op is like."""
    if not kind.is_registered:
        return kind
    variant: type[Operation] = type(kind.__name__, (kind,), {"__slots__": (), "needs_generic_form": lambda _: False})
    # The standard dialect's ops, and its function, are written without a prefix.
    is_bare = not is_generic and name != kind.name and name.startswith(("std.", "builtin."))
    variant.name = name.partition(".")[2] if is_bare else name
    syntax, release_syntax = syntax_of(kind.dialect), release_syntax_of(kind.dialect)
    printer = (release_syntax is not None and release_syntax.printers.get(kind)) or (
        syntax is not None and syntax.printers.get(kind)
    )
    if printer and syntax is not None and not is_generic:
        syntax.printers[variant] = printer
    return variant
