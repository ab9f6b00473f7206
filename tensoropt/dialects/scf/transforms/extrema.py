"""Picks the result of an `affine.min` or `affine.max` that a loop's bounds decide on."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.affine.ops import Apply, Extremum
from tensoropt.dialects.affine.sizes import map_results
from tensoropt.dialects.affine.utils.operands import canonicalize_operands, demote_symbols
from tensoropt.ir.affine.expressions import AffineExpr, ConstantExpr, DimExpr, SymbolExpr
from tensoropt.ir.affine.flattening import FlatExpr, NotFlattenableError
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.indices import Index, known_int
from tensoropt.ir.values import Value
from tensoropt.rewrite.bounds import Bounds
from tensoropt.rewrite.patterns import Skip
from tensoropt.rewrite.size_equality import Subexpression


class LoopFacts:
    """What is told about induction variables and their bounds. As in mlir-opt, it looks no further."""

    def __init__(self) -> None:
        self.bounds = Bounds(definitions=0)
        self.has_quotients = False  # If so, mlir-opt settles only for a number.
        self._dims: list[Value] = []
        self._symbols: list[Value] = []

    def add_loop(self, variable: Value, bounds: Sequence[Index]) -> None:
        """Their order here is their order in a new map."""
        self._dims.append(variable)
        for bound in bounds:
            if isinstance(bound, Value):
                self._symbols.append(bound)
                if (number := known_int(bound)) is not None:
                    self.bounds.assume_equal(bound, number)

    def resolve(self, op: Extremum) -> Apply | Skip:
        """A new op in no block, for the one result that always is the least, or the greatest."""
        try:
            flat = [FlatExpr(it, op.map.dim_count, op.map.symbol_count) for it in op.map.results]
        except NotFlattenableError:
            flat = []
        if not flat or not all(it.is_pure for it in op.map.results):
            return Skip("its map is not linear")
        if self.bounds.is_contradictory:
            return Skip("the loop has no trips")
        results = map_results(op)
        for result in reversed(results):
            pairs = [(result, other) if op.is_least else (other, result) for other in results]
            if not all(self.bounds.is_at_most(*pair) for pair in pairs):
                continue
            if not self.has_quotients and not any(it.locals for it in flat):
                return self._apply(result, op.operands)
            if (number := self.bounds.only_value(result)) is not None:
                return Apply.of(AffineMap(0, 0, [number]), [])
        return Skip("the bounds of the loops do not decide among its results")

    def _apply(self, result: Subexpression, operands: Sequence[Value]) -> Apply:
        dims = self._dims
        symbols = [it for it in dict.fromkeys([*self._symbols, *operands]) if it not in dims]
        inputs: dict[Value, AffineExpr] = {it: DimExpr(position) for position, it in enumerate(dims)}
        inputs |= {it: SymbolExpr(position) for position, it in enumerate(symbols)}
        expr = result.expr.substitute([inputs[it] for it in result.dims], [inputs[it] for it in result.symbols])
        flat = FlatExpr(expr, len(dims), len(symbols))
        map_ = AffineMap(len(dims), len(symbols), [flat.unflatten(flat.row)])
        known = {inputs[it]: self.bounds.only_value(it) for it in dims if inputs[it] in map_.used_inputs}
        numbers = {input_: ConstantExpr(number) for input_, number in known.items() if number is not None}
        map_ = map_.replace(numbers, len(dims), len(symbols))
        return Apply.of(*canonicalize_operands(*demote_symbols(map_, [*dims, *symbols])))
