"""What the affine dialect's ops do. A result that does not exist, or does not fit in 64 bits, is poison."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

import numpy as np

from tensoropt.dialects.affine.ops import BasisOp, DelinearizeIndex, LinearizeIndex, MapOp, Max
from tensoropt.execute.interpreter.affine import evaluate, overflows
from tensoropt.execute.interpreter.arrays import UNSPECIFIED, Data, worst
from tensoropt.execute.interpreter.elementwise import Elements, elementwise
from tensoropt.execute.interpreter.faults import UndefinedBehaviourError, require_at_least
from tensoropt.execute.interpreter.integers import wrap
from tensoropt.ir.builtin.types import DYNAMIC

_COST = 200  # They work on Python's integers.


@elementwise(MapOp, cost=_COST)
def _map(op: MapOp, elements: Elements, *inputs: Data) -> Data:
    dims, symbols = inputs[: op.map.dim_count], inputs[op.map.dim_count :]
    if not op.map.results:
        raise UndefinedBehaviourError("its map has no results")
    results = [evaluate(expr, dims, symbols, elements.flag) for expr in op.map.results]
    return wrap(reduce(np.maximum if isinstance(op, Max) else np.minimum, results), 64)


def _basis(op: BasisOp, dynamic: Sequence[Data]) -> list[Data]:
    operands = iter(dynamic)
    return [(next(operands) if size == DYNAMIC else np.array([size])).astype(object) for size in op.static_basis]


@elementwise(DelinearizeIndex, cost=_COST)
def _delinearize(op: DelinearizeIndex, elements: Elements, linear: Data, *dynamic: Data) -> list[Data]:
    for operand in elements.operands[1:]:
        operand.require_defined("a basis element")
    basis = _basis(op, dynamic)
    require_at_least("a basis element", [size.min() for size in basis], 1)
    if overflows(reduce(np.multiply, basis, np.array([1], object))).any():
        raise UndefinedBehaviourError("the product of its basis overflows")  # It would divide by poison.
    rest, components = linear.astype(object), []
    for size in reversed(basis[op.has_outer_bound :]):
        components.append(rest % size)
        rest = rest // size
    if op.has_outer_bound and basis:
        # The bound takes no part in the arithmetic, but rewrites may rely on it.
        elements.flag((rest < 0) | (rest >= basis[0]), UNSPECIFIED)
    return [wrap(component, 64) for component in (rest, *reversed(components))][: len(op.results)]


@elementwise(LinearizeIndex, cost=_COST)
def _linearize(op: LinearizeIndex, elements: Elements, *operands: Data) -> Data:
    count = op.component_count
    indices, basis = operands[:count], _basis(op, operands[count:])
    if not indices:
        return np.zeros(1, np.int64)
    if not op.disjoint and op.has_outer_bound and op.static_basis[0] == DYNAMIC:
        # The bound is mere advice, so that not even its being poison matters.
        elements.flaws = worst([it.flaws for position, it in enumerate(elements.operands) if position != count])
    linear = indices[0].astype(object)
    if op.disjoint and op.has_outer_bound:
        elements.flag((linear < 0) | (linear >= basis[0]))
    for index, size in zip(indices[1:], basis[op.has_outer_bound :], strict=True):
        linear = linear * size + index
        elements.flag(overflows(linear))
        if op.disjoint:
            elements.flag((index < 0) | (index >= size))
    return wrap(linear, 64)
