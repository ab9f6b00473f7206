"""Runs a body of the form `output = combine(output, term)` over many iterations at once."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Self

import numpy as np

from tensoropt.dialects.arith import ops as arith
from tensoropt.dialects.linalg.ops import Structured
from tensoropt.execute.equivalence.liberties import SUMMATION_ORDER
from tensoropt.execute.interpreter import floats, integers
from tensoropt.execute.interpreter.arrays import Array, Data, compact, joined, worst
from tensoropt.execute.interpreter.elementwise import Elements
from tensoropt.execute.interpreter.literals import scalar_of
from tensoropt.execute.interpreter.machine import ELEMENTS_PER_STEP, Machine
from tensoropt.ir.builtin.types import F32, F64, FloatType, Shape
from tensoropt.ir.operation import Operation

_ASSOCIATIVE = (
    *(arith.AddI, arith.MulI, arith.AndI, arith.OrI, arith.XOrI, arith.MaxSI, arith.MaxUI, arith.MinSI, arith.MinUI),
    *(arith.MaximumF, arith.MinimumF, arith.MaxNumF, arith.MinNumF),
)
_ACCUMULATED: dict[type, np.ufunc] = {arith.AddF: np.add, arith.MulF: np.multiply}
_PRODUCTS: dict[type, type] = {arith.AddF: arith.MulF, arith.AddI: arith.MulI}
_LEAST_SUMS = 2**9  # From which it pays to add one term at a time to all of them.
_BLAS_SPEEDUP = 32  # Over a multiplication and an addition, element by element.


def _can_make_poison(op: Operation) -> bool:
    return bool(getattr(op, "overflow_flags", None) or {"nnan", "ninf"}.intersection(getattr(op, "fastmath", ())))


class Reduction:
    def __init__(self, op: Structured, combiner: Operation, loops: Sequence[int], machine: Machine) -> None:
        self._body = op.body
        self._combiner = combiner
        self._loops = tuple(loops)
        self._machine = machine
        self._type = scalar_of(combiner.result_types[0])
        self._total = op.body.arguments[-1]
        (self._term,) = [value for value in combiner.operands if value is not self._total]

    @classmethod
    def of(cls, op: Structured, loops: Sequence[int], machine: Machine) -> Self | None:
        if len(op.outputs) != 1:
            return None
        total, yielded = op.body.arguments[-1], op.body.terminator.operands[0]
        combiner = yielded.op
        if combiner is None or [*total.users] != [combiner] or not total.has_one_use or not yielded.has_one_use:
            return None
        return cls(op, combiner, loops, machine) if isinstance(combiner, (*_ASSOCIATIVE, *_ACCUMULATED)) else None

    @property
    def is_sum_of_products(self) -> bool:
        """In a type that NumPy multiplies matrices in."""
        product, type_ = self._term.op, self._type
        if (
            product is None
            or type(product) is not _PRODUCTS.get(type(self._combiner))
            or product.block is not self._body
        ):
            return False
        is_native = type_ in (F32, F64) if isinstance(type_, FloatType) else type_.width <= 64
        return is_native and self._term.has_one_use and not any(map(_can_make_poison, (product, self._combiner)))

    @property
    def _is_strict_sum_of_products(self) -> bool:
        """Of floats, with no liberty to round otherwise."""
        has_flags = any(getattr(it, "fastmath", None) for it in (self._combiner, self._term.op))
        return self._type in (F32, F64) and not has_flags and not self._machine.leeway and self.is_sum_of_products

    def run(self, arguments: Sequence[Array], shape: Shape, multiplies: bool) -> Array:
        """The output's elements after a box of iterations, with size 1 along the reduced loops."""
        machine, total = self._machine, arguments[-1]
        machine.values.update(zip(self._body.arguments, arguments, strict=True))
        kept = tuple([1 if loop in self._loops else size for loop, size in enumerate(shape)])
        is_wide = math.prod(kept) >= _LEAST_SUMS and self._is_strict_sum_of_products
        product = self._term.op if multiplies or is_wide else None
        machine.run_ops(op for op in self._body if op not in (self._combiner, product, self._body.last))
        if product is not None:
            factors = machine.arrays(product.operands)
            if multiplies:
                return self._add_products(total, factors, shape)
            if np.broadcast_shapes(*[compact(it.data).shape for it in factors]) == shape:
                return self._sum_of_products(*factors, shape=shape, start=total.broadcast(kept))
            machine.run_ops([product])
        machine.allocate(shape)
        order = [*self._loops, *(loop for loop in range(len(shape)) if loop not in self._loops)]
        terms = machine[self._term].broadcast(shape).transpose(order).reshape([-1, *kept])
        return self._fold(total.broadcast(kept), terms)

    def _combine(self, total: Array, term: Array) -> Array:
        self._machine.values.update({self._total: total, self._term: term})
        self._machine.run_ops([self._combiner])
        return self._machine[self._combiner.results[0]]

    def _fold(self, total: Array, terms: Array) -> Array:
        """Along the first dim of the terms."""
        combiner, captured = self._combiner, self._machine[self._term]
        if not _can_make_poison(combiner):
            if type(combiner) in _ACCUMULATED and self._type in (F32, F64) and terms.shape[0] > total.data.size // 256:
                # Unlike `reduce`, `accumulate` works strictly from left to right.
                self._machine.liberties.update(getattr(combiner, "fastmath", ()))
                whole = joined([total[None,], terms], np.concatenate)
                flaws = None if whole.flaws is None else whole.flaws.max(0)
                ufunc, leeway = _ACCUMULATED[type(combiner)], self._machine.leeway
                total = Array(ufunc.accumulate(whole.data)[-1], flaws)
                if leeway and (held := leeway.of(combiner)):
                    return self._loosened(total, ufunc.reduce(np.abs(whole.data), 0, float), len(whole.data), held)
                return total
            while isinstance(combiner, _ASSOCIATIVE) and (half := terms.shape[0] // 2):
                pairs = self._combine(terms[:half,], terms[half : 2 * half,])
                terms = joined([pairs, terms[2 * half :,]], np.concatenate)
        self._machine.foresee(terms.shape[0])
        for position in range(terms.shape[0]):
            total = self._combine(total, terms[position,])
        self._machine.values[self._term] = captured  # It may come from outside the body.
        return total

    def _add_products(self, total: Array, factors: Sequence[Array], shape: Shape) -> Array:
        result, leeway = self._combine(total, self._sum_of_products(*factors, shape=shape)), self._machine.leeway
        if not leeway or not isinstance(self._type, FloatType):
            return result
        sizes = [Array(np.abs(compact(it.data)).astype(float)) for it in factors]
        magnitudes = self._sum_of_products(*sizes, shape=shape).data + np.abs(total.data)
        terms = math.prod([shape[loop] for loop in self._loops])
        return self._loosened(result, magnitudes, terms, leeway.of(self._combiner, SUMMATION_ORDER))

    def _loosened(self, total: Array, magnitudes: Data, terms: int, held: frozenset[str]) -> Array:
        """As a run that uses its liberties has it."""
        leeway, type_, values = self._machine.leeway, self._type, total.data
        assert leeway is not None and isinstance(type_, FloatType)
        elements = Elements(self._machine, [total])
        if held - {"nsz", "arcp"}:
            values = floats.rounded(leeway.rounding(values, magnitudes, terms, type_, elements.flag), type_)
        return Array(leeway.zeros(values) if "nsz" in held else values, elements.flaws)

    def _sum_of_products(self, *factors: Array, shape: Shape, start: Array | None = None) -> Array:
        """By BLAS, or else added to `start` one term after another."""
        machine, reduced = self._machine, self._loops
        lhs, rhs = [compact(it.broadcast(shape).data) for it in factors]
        free = [loop for loop in range(len(shape)) if loop not in reduced]
        batch = [loop for loop in free if lhs.shape[loop] == rhs.shape[loop]]
        rows = [loop for loop in free if lhs.shape[loop] > rhs.shape[loop]]
        columns = [loop for loop in free if lhs.shape[loop] < rhs.shape[loop]]

        def matrices(data: Data, *groups: Sequence[int]) -> Data:
            sizes = [shape[loop] if loop in reduced else size for loop, size in enumerate(data.shape)]
            machine.allocate(sizes)
            order = [loop for group in groups for loop in group]
            arranged = np.broadcast_to(data, sizes).transpose([*order, *(it for it in free if it not in order)])
            return np.ascontiguousarray(arranged).reshape([math.prod([sizes[it] for it in group]) for group in groups])

        left, right = matrices(lhs, batch, rows, reduced), matrices(rhs, batch, reduced, columns)
        is_float = isinstance(self._type, FloatType)
        speedup = _BLAS_SPEEDUP if is_float and start is None else 1
        machine.spend(left.size * right.shape[2] / ELEMENTS_PER_STEP / speedup)
        order = [*batch, *rows, *columns, *reduced]
        sizes = [1 if loop in reduced else max(lhs.shape[loop], rhs.shape[loop]) for loop in order]
        if start is None:
            sums = left @ right
            if is_float:
                machine.liberties.add(SUMMATION_ORDER)
                machine.blas_calls[left.shape, right.shape, shape, *order] += 1
        else:
            sums = start.data.transpose(order).copy().reshape(*left.shape[:2], right.shape[2])
            for term in range(left.shape[2]):
                sums += left[:, :, term, None] * right[:, None, term]
        sums = sums.reshape(sizes).transpose(np.argsort(order))
        flaws = [
            compact(it.broadcast(shape).flaws_or_sound()).max(reduced, keepdims=True)
            for it in factors
            if it.flaws is not None
        ]
        flaws += [] if start is None or start.flaws is None else [start.flaws]
        kept = [1 if loop in reduced else size for loop, size in enumerate(shape)]
        return Array(np.broadcast_to(sums if is_float else integers.wrap(sums, self._type.width), kept), worst(flaws))
