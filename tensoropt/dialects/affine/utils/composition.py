"""Composes a map with the ops that compute its operands."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from functools import cache

from tensoropt.dialects.affine.ops import Apply, DelinearizeIndex
from tensoropt.dialects.affine.utils.operands import Application, canonicalize_operands
from tensoropt.ir.affine.expressions import AffineExpr, BinaryExpr, DimExpr, SymbolExpr, fits
from tensoropt.ir.affine.flattening import MAX_GROWTH
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.affine.ranges import simplify_with_ranges
from tensoropt.ir.affine.simplify import simplify_map
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value

# How often producers may come up again. Diamonds of ops have exponentially many paths.
_MAX_REVISITS = 200

_Input = DimExpr | SymbolExpr


def compose(map_: AffineMap, operands: Sequence[Value]) -> Application:
    """The same function of values that no `affine.apply` gives, canonical and simplified.

    A producer stays if the outcome would be huge, or would multiply or divide by a dim, which no map may do.
    """
    producers = {it.op for it in operands if isinstance(it.op, Apply | DelinearizeIndex)}
    if not producers:
        return _simplified(map_, operands)
    # The obstacle may lie further up the chain, and should not keep the ops after it apart.
    return (
        _Composer(map_, operands).run()
        or _Composer(map_, operands, only=producers).run()
        or _simplified(map_, operands)
    )


def compose_canonically(map_: AffineMap, operands: Sequence[Value]) -> Application:
    """Without the operands that simplifying leaves unused."""
    composed = compose(map_, operands)
    return composed if composed == (map_, operands) else canonicalize_operands(*composed)


def simplify_fully(map_: AffineMap, operands: Sequence[Value]) -> Application:
    """Composed, and simplified by the ranges of its operands."""
    composed = compose_canonically(map_, operands)
    return Application(simplify_with_ranges(composed.map, composed.ranges), composed.operands)


def concatenate(applications: Iterable[Application]) -> Application:
    """One map with all their results, and all their operands."""
    dims: list[Value] = []
    symbols: list[Value] = []
    results: list[AffineExpr] = []
    for application in applications:
        results += application.map.shifted(len(dims), len(symbols)).results
        dims += application.dims
        symbols += application.symbols
    return Application(AffineMap(len(dims), len(symbols), results), (*dims, *symbols))


def _simplified(map_: AffineMap, operands: Sequence[Value]) -> Application:
    map_, operands = canonicalize_operands(map_, operands)
    return Application(simplify_map(map_), operands)


class _Composer:
    """Substitutes producers' maps into a map.

    Replaces one input at a time, lowest first and dims before symbols. That decides the order of the operands.
    """

    def __init__(self, map_: AffineMap, operands: Sequence[Value], only: Container[object] | None = None) -> None:
        self._map = map_
        self._only = only
        # The inputs that have not been replaced. New ones get new positions, so there are gaps.
        self._dims: dict[_Input, Value] = {DimExpr(i): it for i, it in enumerate(operands[: map_.dim_count])}
        self._symbols: dict[_Input, Value] = {SymbolExpr(i): it for i, it in enumerate(operands[map_.dim_count :])}
        self._visited: set[Apply] = set()
        self._revisits = 0
        self._max_size = _size(map_) + MAX_GROWTH

    def run(self) -> Application | None:
        while self._replace_first(self._dims) or self._replace_first(self._symbols):
            if self._revisits > _MAX_REVISITS or _size(self._map) > self._max_size:
                return None
        map_ = _without_gaps(self._map, tuple(self._dims), tuple(self._symbols))
        composed = _simplified(map_, [*self._dims.values(), *self._symbols.values()])
        return composed if composed.map.is_well_formed else None

    def _replace_first(self, inputs: dict[_Input, Value]) -> bool:
        for input_, value in inputs.items():
            producer = value.producer(Operation) if self._only is None or value.op in self._only else None
            if isinstance(producer, Apply):
                del inputs[input_]
                self._inline(input_, producer)
                return True
            if isinstance(producer, DelinearizeIndex) and value is producer.results[-1] and self._undo(producer):
                return True
        return False

    def _inline(self, input_: _Input, producer: Apply) -> None:
        if producer in self._visited:
            self._revisits += 1
        else:
            self._visited.add(producer)
            self._max_size += _size(producer.map)
        inner = canonicalize_operands(producer.map, producer.operands)
        self._add_inputs(inner.dims, inner.symbols)
        self._map = _substitute(self._map, input_, inner.map)

    def _add_inputs(self, dims: Sequence[Value], symbols: Sequence[Value]) -> None:
        for position, value in enumerate(dims, self._map.dim_count):
            self._dims[DimExpr(position)] = value
        for position, value in enumerate(symbols, self._map.symbol_count):
            self._symbols[SymbolExpr(position)] = value

    def _undo(self, producer: DelinearizeIndex) -> bool:
        """Where a sum puts all its results together again, uses the linear index."""
        inputs = {value: input_ for input_, value in (self._dims | self._symbols).items()}
        if producer.dynamic_basis or not all(result in inputs for result in producer.results):
            return False
        components = [inputs[result] for result in producer.results]
        terms, stride = [], 1
        for component, size in zip(reversed(components), (*reversed(producer.static_basis), 1), strict=False):
            if not fits(stride):
                return False
            terms.append(component * stride)
            stride *= size
        map_ = self._map
        is_dim = not any(component.is_symbolic for component in components)
        linear = DimExpr(map_.dim_count) if is_dim else SymbolExpr(map_.symbol_count)
        replacements = _shortened_sums(map_, terms, linear)
        if not replacements:
            return False
        self._add_inputs([producer.linear_index] * is_dim, [producer.linear_index] * (not is_dim))
        self._map = map_.replace(replacements, map_.dim_count + is_dim, map_.symbol_count + (not is_dim))
        for component in set(components) - self._map.used_inputs:
            del (self._symbols if component.is_symbolic else self._dims)[component]
        self._revisits += 1
        return True


def _size(map_: AffineMap) -> int:
    return sum([result.size for result in map_.results])


@cache
def _substitute(outer: AffineMap, input_: _Input, inner: AffineMap) -> AffineMap:
    inner = inner.shifted(outer.dim_count, outer.symbol_count)
    return outer.replace({input_: inner.results[0]}, inner.dim_count, inner.symbol_count)


@cache
def _without_gaps(map_: AffineMap, dims: tuple[_Input, ...], symbols: tuple[_Input, ...]) -> AffineMap:
    renumbering: dict[AffineExpr, AffineExpr]
    renumbering = {old: type(old)(position) for inputs in (dims, symbols) for position, old in enumerate(inputs)}
    return map_.replace(renumbering, len(dims), len(symbols))


def _shortened_sums(map_: AffineMap, terms: Sequence[AffineExpr], total: AffineExpr) -> dict[AffineExpr, AffineExpr]:
    """For each sum in the map that has all these terms, one that begins with `total` in their place."""
    shortened: dict[AffineExpr, AffineExpr] = {}
    pending = list(map_.results)
    while pending:
        expr = rest = pending.pop()
        if not isinstance(expr, BinaryExpr):
            continue
        if expr.operator != "+":
            pending += expr.lhs, expr.rhs
            continue
        last_to_first = []
        while isinstance(rest, BinaryExpr) and rest.operator == "+":
            last_to_first.append(rest.rhs)
            rest = rest.lhs
        missing, others = set(terms), []
        for term in (*last_to_first, rest):
            if term in missing:
                missing.remove(term)
            else:
                others.append(term)
        pending += others
        if not missing:
            shortened[expr] = sum(reversed(others), total)
    return shortened
