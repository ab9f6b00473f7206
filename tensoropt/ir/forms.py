"""An op's form: all that can be said about it without looking at another op.

Real IR has few distinct forms, so verifying, printing and matching do their local work once for each.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, Final, Generic, TypeVar

from tensoropt.ir.builtin.attributes import EMPTY_DICTIONARY, Attribute, DenseArrayAttr, DictionaryAttr, StringAttr
from tensoropt.ir.builtin.types import Type
from tensoropt.ir.native import mypyc_attr
from tensoropt.ir.registry import DIALECTS_IN_USE
from tensoropt.ir.uniquer import Key, find, publish

if TYPE_CHECKING:
    from tensoropt.ir.operation import Operation

SEGMENT_SIZES: Final = "operandSegmentSizes"

_T = TypeVar("_T")
_NOT_YET: Final = object()


@mypyc_attr(weakrefs=True)
class Signature:
    """What forms have in common that differ only in attributes and in the values of properties."""

    def __init__(
        self,
        kind: type[Operation],
        operand_types: tuple[Type, ...],
        result_types: tuple[Type, ...],
        sizes: Attribute | None,
    ) -> None:
        self.operand_types = operand_types
        self.result_types = result_types
        self.segment_sizes: tuple[int, ...] | None = sizes.values if isinstance(sizes, DenseArrayAttr) else None
        self.operand_spans: dict[object, slice] = spans(kind.operand_fields, len(operand_types), self.segment_sizes)
        # Compiled code reads these faster here than from the class.
        self.is_constant = kind.is_constant
        self.is_terminator = kind.is_terminator
        self.has_graph_regions = kind.has_graph_regions or not kind.is_registered
        self.default_dialect = kind.default_dialect
        self.is_verified = False


@mypyc_attr(weakrefs=True)
class Form:
    __slots__ = (
        "__weakref__",
        "_cache",
        "_properties",
        "attributes",
        "constant",
        "entries",
        "is_verified",
        "kind",
        "operand_types",
        "result_types",
        "signature",
    )

    def __init__(
        self, kind: type[Operation], signature: Signature, entries: dict[str, Attribute], attributes: DictionaryAttr
    ) -> None:
        """Call `Form.of`, which interns."""
        self.kind = kind
        self.signature = signature
        self.operand_types = signature.operand_types
        self.result_types = signature.result_types
        self.entries = entries  # Of its properties, sorted by MLIR's names.
        self.attributes = attributes  # Discardable ones: `{...}`.
        self.is_verified = False
        self.constant: Attribute | None = None  # Its `constant_value`, once that was asked for.
        self._properties: DictionaryAttr | None = None
        self._cache: dict[object, Any] | None = None

    @staticmethod
    def of(
        kind: type[Operation],
        properties: DictionaryAttr | dict[str, Attribute],
        attributes: DictionaryAttr,
        operand_types: tuple[Type, ...],
        result_types: tuple[Type, ...],
    ) -> Form:
        entries = properties if isinstance(properties, dict) else properties.entries
        names = tuple(sorted(entries)) if entries else ()
        sizes = entries.get(SEGMENT_SIZES)
        key: Key = (kind, operand_types, result_types, names, sizes)
        signature: Signature | None = find(key)
        if signature is None:
            DIALECTS_IN_USE.add(kind.package)
            signature = publish(key, Signature(kind, operand_types, result_types, sizes))
        key = (signature, attributes, *[entries[name] for name in names])
        form: Form | None = find(key)
        if form is None:
            form = publish(key, Form(kind, signature, {name: entries[name] for name in names}, attributes))
        return form

    @property
    def properties(self) -> DictionaryAttr:
        """What the op declares: `<{...}>` in generic form."""
        if self._properties is None:
            self._properties = DictionaryAttr(self.entries)
        return self._properties

    @property
    def cache(self) -> dict[object, Any]:
        """For whatever has been worked out about it."""
        if self._cache is None:
            self._cache = {}
        return self._cache

    def string(self, key: str) -> str | None:
        """The text of the property, or else of the attribute, if that is a string."""
        attribute = self.entries.get(key)
        if attribute is None and self.attributes is not EMPTY_DICTIONARY:
            attribute = self.attributes.entries.get(key)
        return attribute.value if isinstance(attribute, StringAttr) else None

    @property
    def segment_sizes(self) -> tuple[int, ...] | None:
        return self.signature.segment_sizes


@cache
def spans(fields: tuple[Any, ...], count: int, sizes: tuple[int, ...] | None) -> dict[object, slice]:
    """Divides `count` values among fields. Without sizes, the variadic fields share what the others leave."""
    if sizes is None:
        variadic = sum(field.is_variadic for field in fields)
        share = (count - len(fields) + variadic) // max(variadic, 1)
        sizes = tuple([share if field.is_variadic else 1 for field in fields])
    result: dict[object, slice] = {}
    start = 0
    for field, size in zip(fields, sizes, strict=False):  # The verifier reports a wrong number of sizes.
        result[field] = slice(start, start + size)
        start += size
    return result


class per_form(Generic[_T]):  # noqa: N801 - a decorator, like `property`
    """A property of an op that depends on its form alone, computed once for each form."""

    def __init__(self, compute: Callable[[Any], _T]) -> None:
        self._compute = compute
        self.__doc__ = compute.__doc__

    def __get__(self, op: Operation, owner: type | None = None) -> _T:
        known = op.form.cache
        value: _T = known.get(self, _NOT_YET)
        if value is _NOT_YET:
            value = known[self] = self._compute(op)
        return value
