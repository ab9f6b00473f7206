"""Makes arith ops on behalf of other dialects."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tensoropt.dialects.arith.ops import Constant
from tensoropt.dialects.ub.ops import POISON, Poison
from tensoropt.ir.builtin.attributes import Attribute, TypedAttr
from tensoropt.ir.builtin.types import IntegerType, Type, element_type_of
from tensoropt.ir.indices import Index
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value

if TYPE_CHECKING:
    from tensoropt.rewrite.rewriter import Rewriter


def materialize_constant(value: Attribute, type_: Type) -> Operation | None:
    """An `arith.constant` or a `ub.poison`, if one can have that value and type."""
    if value is POISON:
        return Poison.of(type_)
    element = element_type_of(type_)
    if isinstance(element, IntegerType) and element.signedness:
        return None
    return Constant.of(value) if isinstance(value, TypedAttr) and not Constant.fault_in(value, type_) else None


def index_value(rewriter: Rewriter, index: Index) -> Value:
    """The value itself, or a new constant for a static index."""
    return rewriter.insert(Constant.index(index)).result if isinstance(index, int) else index
