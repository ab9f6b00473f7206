"""An op's form: all that can be said about it without looking at another op.

Real IR has few distinct forms, so verifying, printing and matching do their local work once for each.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from tensoropt.ir.builtin.attributes import Attribute, DenseArrayAttr, DictionaryAttr
from tensoropt.ir.builtin.types import Type
from tensoropt.ir.interning import KEPT, in_use, publish
from tensoropt.ir.native import mypyc_attr
from tensoropt.ir.registry import DIALECTS_IN_USE

if TYPE_CHECKING:
    from tensoropt.ir.operation import Operation

SEGMENT_SIZES = "operandSegmentSizes"

_T = TypeVar("_T")
_NOT_YET = object()


@mypyc_attr(weakrefs=True)
class Form:
    __slots__ = (
        "__weakref__",
        "attributes",
        "cache",
        "is_verified",
        "kind",
        "operand_types",
        "properties",
        "result_types",
    )

    kind: type[Operation]
    properties: DictionaryAttr  # What the op declares: `<{...}>` in generic form.
    attributes: DictionaryAttr  # Discardable ones: `{...}`.
    operand_types: tuple[Type, ...]
    result_types: tuple[Type, ...]
    is_verified: bool
    cache: dict[object, Any]

    @staticmethod
    def of(
        kind: type[Operation],
        properties: DictionaryAttr,
        attributes: DictionaryAttr,
        operand_types: tuple[Type, ...],
        result_types: tuple[Type, ...],
    ) -> Form:
        key = (kind, properties, attributes, operand_types, result_types)
        form: Form | None = KEPT.get(key) or in_use(key)
        if form is None:
            form = Form()
            form.kind, form.properties, form.attributes, form.operand_types, form.result_types = key
            form.is_verified = False
            form.cache = {}
            DIALECTS_IN_USE.add(kind.package)
            form = publish(key, form)
        return form

    @property
    def segment_sizes(self) -> tuple[int, ...] | None:
        sizes: Attribute | None = self.properties.entries.get(SEGMENT_SIZES)
        return sizes.values if isinstance(sizes, DenseArrayAttr) else None


class per_form(Generic[_T]):  # noqa: N801 - a decorator, like `property`
    """A property of an op that depends on its form alone, computed once for each form."""

    def __init__(self, compute: Callable[[Any], _T]) -> None:
        self._compute = compute
        self.__doc__ = compute.__doc__

    def __get__(self, op: Operation, owner: type | None = None) -> _T:
        value: _T = op.form.cache.get(self, _NOT_YET)
        if value is _NOT_YET:
            value = op.form.cache[self] = self._compute(op)
        return value
