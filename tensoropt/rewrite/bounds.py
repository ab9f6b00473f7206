"""The bounds of an index: proves inequalities between integers and sizes, from what computes them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import singledispatch
from itertools import product

from tensoropt.ir.affine.expressions import MAX_CONSTANT, BinaryExpr
from tensoropt.ir.builtin.types import DYNAMIC, IntegerType
from tensoropt.ir.indices import known_int
from tensoropt.ir.interfaces import LoopLike
from tensoropt.ir.operation import Operation
from tensoropt.ir.registry import load_dialect
from tensoropt.ir.values import BlockArgument, Value
from tensoropt.rewrite.size_equality import DimOf, Prover, Subexpression, Sum, Term, expression_definition
from tensoropt.shapes.inequalities import CONSTANT, Linear, combination, is_contradictory, only_value, value_range

# These bound the work for one question, so that asking at each link of a long chain stays linear.
_MAX_DEFINITIONS = 48
_MAX_CASES = 32
_FEW_DEFINITIONS = 8


@singledispatch
def bound_result(op: Operation, bounds: Bounds) -> Linear | None:
    """What an op's one integer result comes to, if known. A dialect's `sizes` module registers its ops."""
    return None


@singledispatch
def sizes_tied_to(op: Operation, size: DimOf) -> Sequence[DimOf]:
    """Likewise, the sizes of its operands that equal that one of a result, once it has run."""
    return ()


class Bounds:
    """What is known of some integers, read as signed. Where one is poison, nothing that is proved of it counts.

    It learns the facts of each term that it is asked about: those of the ops that compute it, of the loops that count
    it, and that no size is negative. They hold wherever the term is in scope. It follows at most that many
    `definitions` for each; with none, it knows only what it is told to assume.
    """

    def __init__(self, definitions: int = _MAX_DEFINITIONS) -> None:
        self.unexplained: list[Value] = []  # The values of which it found no definition.
        self.has_maximum = False  # Whether one that it found is the greatest of some terms.
        self._definitions = self._definitions_left = definitions
        self._sizes = Prover()
        self._terms: dict[object, Linear] = {}
        self._variable_count = 0
        self._facts: list[Linear] = []  # Each is at least 0,
        self._choices: list[list[Linear]] = []  # and so is one of each of these lists.
        self._limits: list[Linear] = []  # The facts that only say what fits in a type. Few questions need them.

    @classmethod
    def at(cls, op: Operation) -> Bounds:
        """They also know that each loop around the op is making a trip."""
        bounds, loop = cls(), op.ancestor(LoopLike)
        while loop is not None and bounds._definitions_left > _MAX_DEFINITIONS // 2:
            for variable in loop.induction_vars:
                bounds.of(variable)
            loop = loop.ancestor(LoopLike)
        return bounds

    def assume(self, total: Sum) -> None:
        """That it is at least 0."""
        self._facts.append(self.of_sum(total))

    def assume_equal(self, term: Term, number: int) -> None:
        for sign in 1, -1:
            self.assume([(sign, term), (-sign, number)])

    def is_at_most(self, first: Term, second: Term, margin: int = 0) -> bool:
        """Whether `first + margin <= second` provably holds."""
        return self.is_non_negative([(1, second), (-1, first), (-1, margin)])

    def is_non_negative(self, total: Sum) -> bool:
        for _, term in total:  # A long history of one must not leave the others unknown.
            self._definitions_left = self._definitions
            self.of(term)
        return self._proves(self.of_sum(total))

    def only_value(self, term: Term) -> int | None:
        linear = self.of(term)
        return linear.get(CONSTANT, 0) if linear.keys() <= {CONSTANT} else only_value(linear, self._facts)

    def upper_bound(self, term: Term) -> int | None:
        """The least number that it finds the term never to exceed."""
        self._definitions_left = self._definitions
        linear = self.of(term)
        return linear.get(CONSTANT, 0) if linear.keys() <= {CONSTANT} else value_range(linear, self._facts)[1]

    def is_multiple(self, term: Term, divisor: int) -> bool:
        """Provably, of a positive number."""
        self._definitions_left = self._definitions
        return all(factor % divisor == 0 for factor in self.of(term).values())

    @property
    def is_contradictory(self) -> bool:
        """Whether what it knows cannot be, as in the body of a loop that has no trips."""
        return is_contradictory(self._facts)

    def _proves(self, goal: Linear, more_facts: Sequence[Linear] = ()) -> bool:
        if goal.keys() <= {CONSTANT}:
            return goal.get(CONSTANT, 0) >= 0
        facts = [*self._facts, *more_facts, combination([(-1, goal)], -1)]
        if is_contradictory(facts):
            return True
        choices, count = [], 1
        for choice in reversed(self._choices):  # The last are nearest to the question.
            if (count := count * len(choice)) <= _MAX_CASES:
                choices.append(choice)
        return bool(choices) and all(is_contradictory([*facts, *case]) for case in product(*choices))

    # For `bound_result`.

    def of(self, term: Term) -> Linear:
        if isinstance(term, int):
            return {CONSTANT: term}
        if term not in self._terms:
            self._terms[term] = self._definition(term)
        return self._terms[term]

    def of_sum(self, total: Sum) -> Linear:
        return combination([(factor, self.of(term)) for factor, term in total])

    def size(self, definition: Linear | None = None) -> Linear:
        """The size of a dim, which is not negative."""
        size = self._variable() if definition is None else definition
        self._facts.append(size)
        self._limits.append(combination([(-1, size)], MAX_CONSTANT))
        return size

    def extremum(self, terms: Sequence[Term], *, is_least: bool) -> Linear:
        result, sign = self._variable(), 1 if is_least else -1
        self.has_maximum |= not is_least
        gaps = [combination([(sign, self.of(term)), (-sign, result)]) for term in terms]
        self._facts += gaps
        self._choices.append([combination([(-1, gap)]) for gap in gaps])
        return result

    def unless_wrapped(self, total: Sum, value: Value) -> Linear | None:
        """The sum, if it provably fits in the value's type."""
        exact, greatest = self.of_sum(total), _greatest(value)
        fits = all(self._proves(combination([(sign, exact)], greatest + (sign > 0)), self._limits) for sign in (1, -1))
        return exact if fits else None

    def _variable(self) -> Linear:
        self._variable_count += 1
        return {self._variable_count - 1: 1}

    def _assume_within(self, term: Linear, greatest: int) -> None:
        """From 0 up to that, inclusive."""
        if term.keys() - {CONSTANT}:
            self._facts += term, combination([(-1, term)], greatest)

    def _definition(self, term: Value | DimOf | Subexpression) -> Linear:
        if isinstance(term, Subexpression):
            return self._of_expression(term)
        if self._definitions and isinstance(term, Value) and (number := term.constant_int) is not None:
            return {CONSTANT: number}
        may_follow = self._definitions_left > 0
        self._definitions_left -= 1
        if isinstance(term, DimOf):
            return self._of_size(term) if may_follow else self.size()
        known = self._of_value(term) if may_follow else None
        if known is None:
            self.unexplained.append(term)
            known = self._variable()
            self._limits += [combination([(sign, known)], _greatest(term) + (sign > 0)) for sign in (1, -1)]
        return known

    def _of_size(self, size: DimOf) -> Linear:
        total, op = self._sizes.size_definition(size), size.tensor.op
        linear = self._terms[size] = self.size(self.of_sum(total) if total else None)
        if op is not None and size.tensor.shape[size.dim] == DYNAMIC:
            for other in sizes_tied_to(op, size):
                self._assume_within(combination([(1, linear), (-1, self.of(other))]), 0)
        return linear

    def _of_value(self, value: Value) -> Linear | None:
        if isinstance(value, BlockArgument):
            loop = value.owner.parent
            if isinstance(loop, LoopLike) and loop.counts_signed and value in loop.induction_vars:
                return self._of_induction_variable(loop, value.index)
            return None
        assert value.op is not None
        load_dialect(value.op.package, "sizes")
        return bound_result(value.op, self)

    def _of_induction_variable(self, loop: LoopLike, dim: int) -> Linear:
        lower, upper, step = loop.lower_bounds[dim], loop.upper_bounds[dim], known_int(loop.steps[dim])
        position = self._variable()
        if lower is not None:
            self._facts.append(position)
            position = combination([(1, self.of(lower)), (max(step or 1, 1), position)])
        if upper is not None:
            self._facts.append(combination([(1, self.of(upper)), (-1, position)], -1))
        return position

    def _of_expression(self, term: Subexpression) -> Linear:
        expr = term.expr
        if isinstance(expr, BinaryExpr) and expr.operator == "+":
            return self.of_sum([(1, term._replace(expr=it)) for it in expr.summands()])
        if total := expression_definition(term):
            return self.of_sum(total)
        assert isinstance(expr, BinaryExpr)
        if expr.size > 2 * _MAX_DEFINITIONS:
            return self._variable()
        lhs, rhs = self.of(term._replace(expr=expr.lhs)), self.of(term._replace(expr=expr.rhs))
        if expr.operator != "*" and rhs.keys() == {CONSTANT} and (divisor := rhs[CONSTANT]) > 0:
            rounded_up = expr.operator == "ceildiv"
            quotient = self._quotient(combination([(1, lhs)], (divisor - 1) * rounded_up), divisor)
            return combination([(1, lhs), (-divisor, quotient)]) if expr.operator == "mod" else quotient
        if expr.operator == "*" and rhs.keys() <= {CONSTANT}:
            return combination([(rhs.get(CONSTANT, 0), lhs)])
        result = self._variable()
        is_square = expr.operator == "*" and lhs == rhs
        if expr.operator == "mod" or is_square or (self._proves(lhs) and self._proves(rhs)):
            self._facts.append(result)
        if expr.operator == "mod" and self._proves(lhs):
            self._facts.append(combination([(1, lhs), (-1, result)]))
        return result

    def _quotient(self, dividend: Linear, divisor: int) -> Linear:
        key = frozenset(dividend.items()), divisor
        if key not in self._terms:
            quotient = self._terms[key] = self._variable()
            self._assume_within(combination([(1, dividend), (-divisor, quotient)]), divisor - 1)
        return self._terms[key]


def _greatest(value: Value) -> int:
    return (1 << max(value.type.width - 1, 0)) - 1 if isinstance(value.type, IntegerType) else MAX_CONSTANT


def nearest_upper_bound(term: Term) -> int | None:
    """The bound that the fewest definitions give. For a tile, that is the chosen size, even if the loop is shorter."""
    for definitions in (1, 2, 3, 4, _MAX_DEFINITIONS):
        if (bound := Bounds(definitions).upper_bound(term)) is not None:
            return bound
    return None


def is_at_most(first: Term, second: Term, margin: int = 0, *, at: Operation) -> bool:
    """Whether `first + margin <= second` provably holds each time that the op runs."""
    # Most questions are settled near at hand.
    return Bounds(_FEW_DEFINITIONS).is_at_most(first, second, margin) or Bounds.at(at).is_at_most(first, second, margin)
