"""Unknown sizes, offsets and strides, in the forms that the rules in `shapes/` take."""

import runpy
from contextlib import ExitStack, contextmanager
from functools import cached_property, reduce
from pathlib import Path
from unittest import mock

from proofs.solver import Term, assume, choose, if_else, text_of, unknown
from tensoropt import ir
from tensoropt.ir.affine.expressions import BinaryExpr, ConstantExpr, DimExpr, calculate
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.ir.values import Value
from tensoropt.shapes import arithmetic, packing, slices, strided_layout


class Entry(Term):
    """An `Index`: a static number, a constant's result or any other value. The path forks when a rule asks which."""

    def __init__(self, number):
        self.number = number

    @cached_property
    def is_static(self):
        return choose([True, False])

    @cached_property
    def constant_int(self):
        return choose([self.number, None])

    @property
    def __class__(self):
        return int if self.is_static else Value

    @property
    def text(self):
        assert self.is_static, "the rule computes with a value as if it were a number"
        assume(self.number != DYNAMIC)
        return self.number.text

    def __eq__(self, other):
        return self.is_static and Term.__eq__(self, other)

    def __ne__(self, other):
        return not self.is_static or Term.__ne__(self, other)

    def __repr__(self):
        return repr(self.number)


def entries(name, count, least=None):
    return tuple(Entry(it) for it in unknowns(name, count, least))


def unknowns(name, count, least=None):
    return tuple(unknown(name, least) for _ in range(count))


def number(index):
    """What it is at run time."""
    return index.number if type(index) is Entry else index


def numbers(indices):
    return [*map(number, indices)]


def some_type_of(sizes):
    """Each shape that a type may have for these run-time sizes."""
    return tuple(choose([size, DYNAMIC]) for size in sizes)


def evaluate(expr, dims, symbols=()):
    """Over the integers, with no wrapping."""
    if isinstance(expr, BinaryExpr):
        lhs, rhs = evaluate(expr.lhs, dims, symbols), evaluate(expr.rhs, dims, symbols)
        return lhs % rhs if expr.operator == "mod" else calculate(expr.operator, lhs, rhs)
    if isinstance(expr, ConstantExpr):
        return expr.value
    return (dims if isinstance(expr, DimExpr) else symbols)[expr.position]


def least(terms):
    return reduce(lambda a, b: if_else(a < b, a, b), terms)


def greatest(terms):
    return reduce(lambda a, b: if_else(a > b, a, b), terms)


# A compiled function takes only true ints and values, so the rules get this one from the same source, uncompiled.
_known_int = runpy.run_path(Path(ir.__file__).with_name("indices.py"))["known_int"]


def _without_overflow(number):
    assume(number > DYNAMIC)
    return number


@contextmanager
def taking_terms():
    """Replaces the two helpers of `shapes/` that need machine integers."""
    with ExitStack() as stack:
        stack.enter_context(mock.patch.object(strided_layout, "wrap_index", _without_overflow))
        for module in arithmetic, packing, slices:
            stack.enter_context(mock.patch.object(module, "known_int", _known_int))
        yield


class TermArithmetic:
    """The `IndexArithmetic` of the solver's terms. Whatever it computes may or may not fold to a constant."""

    def apply(self, expr, operands):
        return self.minimum([expr], operands)

    def minimum(self, exprs, operands):
        return Entry(Term(text_of(least(self._values(exprs, operands)))))

    def maximum(self, exprs, operands):
        return Entry(Term(text_of(greatest(self._values(exprs, operands)))))

    def constant(self, term):
        return _known_int(term)

    def _values(self, exprs, operands):
        """The operands are the dims, up to the last that is named, and then the symbols."""
        dims = max([it.position + 1 for expr in exprs for it in expr.walk() if isinstance(it, DimExpr)], default=0)
        return [evaluate(expr, numbers(operands[:dims]), numbers(operands[dims:])) for expr in exprs]


TERMS = TermArithmetic()
