"""The cost model: what an op costs each time it runs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import prod
from typing import NamedTuple

from tensoropt.dialects.arith.ops.elementwise import Elementwise
from tensoropt.dialects.linalg.ops import Index, Relayout, Softmax, Structured
from tensoropt.dialects.linalg.ops.structured import shapes_of
from tensoropt.dialects.linalg.utils.operands import IndexedOperand, indexed_operands
from tensoropt.dialects.tensor.ops import Extract
from tensoropt.ir.affine.expressions import AffineExpr, DimExpr
from tensoropt.ir.blocks import Block
from tensoropt.ir.builtin.elements import element_size
from tensoropt.ir.builtin.types import (
    DYNAMIC,
    ComplexType,
    FloatType,
    IntegerType,
    RankedTensorType,
    RankedType,
    TensorType,
    Type,
)
from tensoropt.ir.operation import Operation

ASSUMED_SIZE = 64  # Of a dynamic dim.
ASSUMED_TRIPS = 8  # Of a loop whose bounds are not constant.

# What starting a kernel, and one unit of work, are worth in bytes moved.
KERNEL_PRICE = 4096
WORK_PRICE = 8

_SLOW_WORK = 4  # A division or a math function, where any other scalar op is 1.
_SOFTMAX_WORK = 3 + 2 * _SLOW_WORK  # For each element: max, subtract, exp, add and divide.
_FAST_MATH_OPS = {"math.absf", "math.absi", "math.copysign", "math.fma"}

# Ops that copy elements: the whole result, or for these just the first operand.
_INSERTIONS = {"tensor.insert_slice", "tensor.parallel_insert_slice", "tensor.scatter", "memref.copy"}
_COPIES = {"tensor.pad", "tensor.concat", "tensor.gather"}
_GENERATORS = {"tensor.generate", "tensor.splat"}


class Cost(NamedTuple):
    """`kernels` are ops that loop over elements, `bytes` what they read and write, and `work` their scalar ops."""

    kernels: int = 0
    bytes: int = 0
    work: int = 0

    @property
    def price(self) -> int:
        """All three as one figure, in bytes."""
        return KERNEL_PRICE * self.kernels + self.bytes + WORK_PRICE * self.work

    def times(self, count: int) -> Cost:
        return Cost(*[count * it for it in self])

    def minus(self, other: Cost) -> Cost:
        return total([self, other.times(-1)])

    @property
    def as_change(self) -> str:
        return f"kernels {self.kernels:+,}, bytes {self.bytes:+,}, work {self.work:+,}"


def total(costs: Iterable[Cost]) -> Cost:
    return Cost(*map(sum, zip(*costs, strict=True)))


def element_count(shape: Sequence[int]) -> int:
    return prod([ASSUMED_SIZE if size == DYNAMIC else size for size in shape])


def _scalar_bytes(type_: Type) -> int:
    return element_size(type_) if isinstance(type_, IntegerType | FloatType | ComplexType) else 8


def byte_count(type_: Type) -> int:
    """A scalar takes none, since it stays in a register."""
    return _scalar_bytes(type_.element) * element_count(type_.shape) if isinstance(type_, RankedType) else 0


def scalar_work(op: Operation) -> int:
    if op.is_terminator or op.is_constant or isinstance(op, Index):
        return 0
    is_slow = op.name.startswith(("math.", "arith.div", "arith.rem")) and op.name not in _FAST_MATH_OPS
    return _SLOW_WORK if is_slow else 1


def iteration_cost(body: Block) -> Cost:
    """Of running it once, without the operands of its op."""
    ops = [nested for op in body for nested in op.walk()] if any(op.regions for op in body) else body.ops()
    gathered = sum([_scalar_bytes(op.result.type) for op in ops if isinstance(op, Extract)])
    return Cost(0, gathered, sum(map(scalar_work, ops)))


def _known_sizes(operands: Sequence[IndexedOperand]) -> dict[AffineExpr, int]:
    """By index expression, the size of the dims that it indexes, wherever one of them is static."""
    shapes = shapes_of([it.value.type for it in operands])
    dims = [dim for it, shape in zip(operands, shapes, strict=True) for dim in zip(it.map.results, shape, strict=True)]
    return {expr: size for expr, size in dims if size != DYNAMIC}


def nest_cost(inputs: Sequence[IndexedOperand], outputs: Sequence[IndexedOperand], each: Cost) -> Cost:
    """Of a structured op, which need not exist yet. An element moves once, however many iterations use it."""
    operands = [*inputs, *outputs]
    sizes, loop_count = _known_sizes(operands), operands[0].map.dim_count if operands else 0
    trips = element_count([sizes.get(DimExpr(loop), DYNAMIC) for loop in range(loop_count)])
    read = dict.fromkeys([(it.value, it.map) for it in inputs if it.is_read])
    moved = trips * each.bytes
    for value, map_ in [*read, *[it[:2] for it in outputs], *[it[:2] for it in outputs if it.is_read]]:
        if isinstance(value.type, RankedType):
            count = element_count([sizes.get(expr, DYNAMIC) for expr in map_.results])
            moved += _scalar_bytes(value.type.element) * min(count, trips)
    return Cost(1, moved, trips * each.work)


def is_per_element(op: Operation) -> bool:
    """Of an elementwise op. A select with one condition only picks a tensor, and the other may have any shape."""
    return all(isinstance(it, RankedTensorType) for it in op.operand_types)


def op_cost(op: Operation) -> Cost | None:
    """With its body. None for an op that is no kernel, such as a view, a loop or scalar arithmetic."""
    if isinstance(op, Structured):
        return nest_cost(*indexed_operands(op), iteration_cost(op.body))
    if op.name in _INSERTIONS:
        return Cost(1, 2 * byte_count(op.operand_types[0]))
    if isinstance(op, Relayout):
        return Cost(1, sum(map(byte_count, op.operand_types[:2])))
    if isinstance(op, Softmax) and isinstance(type_ := op.operand_types[0], RankedType):
        return Cost(1, 2 * byte_count(type_), _SOFTMAX_WORK * element_count(type_.shape))
    if not op.results or not isinstance(type_ := op.result_types[0], TensorType):
        return None
    count = element_count(type_.shape) if isinstance(type_, RankedType) else 0
    if op.name in _COPIES:
        return Cost(1, 2 * byte_count(type_))
    if op.name in _GENERATORS:
        return total([Cost(1, byte_count(type_)), *[iteration_cost(it.entry).times(count) for it in op.regions]])
    if isinstance(op, Elementwise) and is_per_element(op):
        moved = [*dict.fromkeys(op.operands), *op.results]
        return Cost(1, sum([byte_count(it.type) for it in moved]), count * scalar_work(op))
    return None
