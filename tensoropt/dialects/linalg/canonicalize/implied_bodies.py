"""The generic form can give a named op any body. A rewrite that goes by the name must then keep away."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from tensoropt.dialects.linalg.ops import Named
from tensoropt.ir.operation import Operation
from tensoropt.rewrite.patterns import Skip

_F = TypeVar("_F", bound=Callable[..., Any])


def goes_by_name(rewrite: _F) -> _F:
    """For a rewrite that relies on what its op, or the producer of an operand, usually computes."""

    @wraps(rewrite)
    def guarded(op: Operation, *rewriter: object) -> Any:
        for named in (op, *[operand.op for operand in op.operands]):
            if isinstance(named, Named) and named.needs_generic_form():
                return Skip("the op on {} has another body than its name implies", named)
        return rewrite(op, *rewriter)

    return cast(_F, guarded)
