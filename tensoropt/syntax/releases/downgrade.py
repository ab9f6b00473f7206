"""Makes a copy of a program that prints in another release's syntax. The copy is fit for nothing else."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from itertools import islice
from typing import Any, TypeVar

from tensoropt.ir.builtin.attributes import Attribute, DictionaryAttr
from tensoropt.ir.builtin.enums import EnumAttr
from tensoropt.ir.cloning import Cloner
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.forms import Form
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program
from tensoropt.ir.registry import SCRIPT_DIALECT
from tensoropt.ir.source import NO_OFFSET
from tensoropt.ir.unregistered import UnregisteredOp
from tensoropt.syntax import releases
from tensoropt.syntax.dialect import syntax_of
from tensoropt.syntax.printing.printer import PrintOptions
from tensoropt.syntax.properties import WHOLE_PROPERTIES
from tensoropt.syntax.releases import Feature, FormerMeaning
from tensoropt.syntax.releases.attributes import MissingFeatureError, OlderValues, is_written_otherwise
from tensoropt.syntax.releases.dialect import (
    has_unknown_history,
    insert_before,
    op_features,
    property_feature,
    related_syntaxes,
    release_syntax_of,
)
from tensoropt.syntax.releases.generic import generic_dictionaries
from tensoropt.syntax.releases.history import history_of

_Op = TypeVar("_Op", bound=Operation)
_Function = Callable[[Any, "Downgrade"], None]


class Downgrade:
    """First the dialects replace ops by the release's own. Then each op takes that release's name and properties."""

    def __init__(self, program: Program, options: PrintOptions) -> None:
        self.release = program.release
        self.is_generic = options.generic
        self._debuginfo = options.debuginfo
        self._older = OlderValues(program, options.elide_elements_above)
        self._forms: dict[tuple[Form, bool], Form] = {}
        self._downgrade_of: Callable[..., _Function | None] = cache(self._find_downgrade)
        cloner = Cloner()
        self._program = program.rooted_at(cloner.op(program.root))
        self._program.value_names = {cloner.lookup(value): name for value, name in program.value_names.items()}
        pairs = zip(program.root.walk(), self._program.root.walk(), strict=True)
        # Asked of the originals, since the answer may depend on how the op came about.
        self._irregular = {copy for op, copy in pairs if op.needs_generic_form()}
        self._pending = [*self._program.root.walk()]

    def program(self) -> Program:
        for op in self._pending:
            if op.block is not None and (function := self._downgrade_of(type(op))):
                function(op, self)
        for op in self._program.root.walk():
            try:
                self._convert(op)
            except MissingFeatureError as error:
                raise self.refusal(op, error.feature) from None
        return self._program

    def _find_downgrade(self, kind: type[Operation]) -> _Function | None:
        """Another dialect may have one for an op that the release lacks."""
        syntaxes = islice(related_syntaxes(kind.package), 1 if self.has_op(kind) else None)
        return next((it.downgrades[kind] for it in syntaxes if kind in it.downgrades), None)

    # For the dialects.

    def has(self, feature: Feature) -> bool:
        return feature.is_in(self.release)

    def has_op(self, kind: type[Operation]) -> bool:
        return any(map(self.has, op_features(kind.name).values()))

    def has_property(self, op: Operation, key: str) -> bool:
        return self.has(property_feature(op.name, key))

    def require(self, op: Operation, feature: Feature) -> None:
        if not self.has(feature):
            raise self.refusal(op, feature)

    def refusal(self, op: Operation, feature: Feature) -> MlirError:
        end, release = ("first", feature.first) if self.release < feature.first else ("last", feature.last)
        reason = f"the {end} release with {feature.quoted} is LLVM {release}"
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

    # Names, properties, attributes and types.

    def _convert(self, op: Operation) -> None:
        if self._lacks_dialect(op.package) and self._was_generic(op):
            kind = UnregisteredOp.named(op.name)
            op.form, op.__class__ = (
                Form.of(kind, op.form.properties, op.attributes, op.operand_types, op.result_types),
                kind,
            )
        key = op.form, self._keeps_generic_form(op) or self.is_generic or op in self._irregular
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

    def _lacks_dialect(self, dialect: str) -> bool:
        """If so, the release reads its ops in generic form, as unregistered ones."""
        return self.release < history_of(dialect).dialect_since

    def _was_generic(self, op: Operation) -> bool:
        source = self._program.source
        return source.text.startswith(f'"{op.name}"', source.op_name_offset(op.offset))

    def _keeps_generic_form(self, op: Operation) -> bool:
        """An op whose spelling in the release we do not know is refused, unless the input vouches for that form."""
        if not op.is_registered:
            return True
        if self.release >= releases.NATIVE or not has_unknown_history(op.name):
            return False
        parent = op.parent
        is_implied = parent is not None and parent.offset == op.offset != NO_OFFSET
        if op.dialect == SCRIPT_DIALECT:  # A script stays in the form in which it was written.
            return self._was_generic(op)
        if is_implied or self._was_generic(op):
            return True
        raise op.error(f"cannot be printed for LLVM {self.release}: its spelling there is not known to tensoropt")

    def _older_form(self, form: Form, is_generic: bool) -> Form:
        kind = form.kind
        names = op_features(kind.name) if kind.is_registered else {kind.name: Feature("")}
        name = next((name for name, feature in names.items() if self.has(feature)), None)
        lacking = [] if name else [next(iter(names.values()))._replace(text="this op")]
        properties: dict[str, Attribute] = {}
        for key, attribute in form.properties.items:
            feature = property_feature(kind.name, key)
            if self.has(feature):
                properties[key] = attribute
            elif not _says_nothing(kind, key, attribute):
                lacking.append(feature._replace(text=f"its `{key}`"))
        if WHOLE_PROPERTIES in properties and not self.has(releases.PROPERTY_DICTIONARY):
            lacking.append(releases.PROPERTY_DICTIONARY)
        if lacking or name is None:
            raise MissingFeatureError(max(lacking, key=lambda it: it.first))
        attributes = form.attributes.entries
        if is_generic and not kind.is_verbatim:
            properties, attributes = generic_dictionaries(kind, properties, attributes, self.release)
        for key, attribute in properties.items():
            if is_generic or not is_written_otherwise(form, key):
                properties[key] = self._older(attribute)
        if self.has(releases.PROPERTY_CLAUSES) and (syntax := release_syntax_of(kind.package)) is not None:
            kind = syntax.trunk_kinds.get(kind, kind)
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
    has_no_flags = isinstance(attribute, EnumAttr) and not attribute.cases
    return has_no_flags or (field is not None and attribute is field.implied)


@cache
def _variant(kind: type[Operation], name: str, is_generic: bool) -> type[Operation]:
    """A subclass that prints under that name, and in that form whatever its op is like."""
    if not kind.is_registered:
        return kind
    variant: type[Operation] = type(kind.__name__, (kind,), {"__slots__": (), "needs_generic_form": lambda _: False})
    # The standard dialect's ops, and its function, are written without a prefix.
    is_bare = not is_generic and name != kind.name and name.startswith(("std.", "builtin."))
    variant.name = name.partition(".")[2] if is_bare else name
    syntax, release_syntax = syntax_of(kind.package), release_syntax_of(kind.package)
    printer = (release_syntax is not None and release_syntax.printers.get(kind)) or (
        syntax is not None and syntax.written_printer(kind)
    )
    if printer and syntax is not None and not is_generic:
        syntax.printers[variant] = printer
    return variant
