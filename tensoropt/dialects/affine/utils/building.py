"""Index arithmetic for other dialects' rewrites. It makes an op only for what does not fold.

An expression's operands are its dims, up to the last that it names, and then its symbols.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from tensoropt.dialects.affine.ops import Apply, Extremum, Max, Min
from tensoropt.dialects.affine.utils.composition import compose, concatenate
from tensoropt.dialects.affine.utils.operands import Application, canonicalize_operands
from tensoropt.ir.affine.expressions import AffineExpr, ConstantExpr, DimExpr, SymbolExpr, input_replacements
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.ir.indices import Index, known_int
from tensoropt.ir.values import Value
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.shapes.arithmetic import as_map

Results = AffineMap | AffineExpr | Sequence[AffineExpr]


class AffineArithmetic(NamedTuple):
    """The `IndexArithmetic` of IR values."""

    rewriter: Rewriter

    def apply(self, expr: AffineExpr, operands: Sequence[Index]) -> Index:
        return apply_folded(self.rewriter, expr, operands)

    def minimum(self, exprs: Sequence[AffineExpr], operands: Sequence[Index]) -> Index:
        return min_folded(self.rewriter, exprs, operands)

    def maximum(self, exprs: Sequence[AffineExpr], operands: Sequence[Index]) -> Index:
        return max_folded(self.rewriter, exprs, operands)

    def constant(self, term: Index) -> int | None:
        return known_int(term)


def apply_composed(rewriter: Rewriter, expr: AffineExpr | AffineMap, operands: Sequence[Index]) -> Value:
    """A new `affine.apply`, even of a constant, composed with those that give its operands."""
    return rewriter.insert(Apply.of(*compose(*_bind(expr, operands)))).result


def apply_folded(rewriter: Rewriter, expr: AffineExpr | AffineMap, operands: Sequence[Index]) -> Index:
    """The number or the existing value that it comes to, or else a new composed `affine.apply`."""
    application = compose(*_bind(expr, operands))
    result = application.map.results[0]
    if isinstance(result, ConstantExpr) and result.value != DYNAMIC:  # A static list could not hold that one.
        return result.value
    return application.operand_named(result) or rewriter.insert(Apply.of(*application)).result


def min_folded(rewriter: Rewriter, results: Results, operands: Sequence[Index]) -> Index:
    return _extremum_folded(rewriter, Min, _bind(results, operands))


def max_folded(rewriter: Rewriter, results: Results, operands: Sequence[Index]) -> Index:
    return _extremum_folded(rewriter, Max, _bind(results, operands))


def _extremum_folded(rewriter: Rewriter, kind: type[Extremum], application: Application) -> Index:
    parts = [compose(application.map.with_results([it]), application.operands) for it in application.map.results]
    map_, operands = canonicalize_operands(*concatenate([canonicalize_operands(*part) for part in parts]))
    constants = [result.value for result in map_.results if isinstance(result, ConstantExpr)]
    if len(constants) == len(map_.results) and DYNAMIC not in constants:
        return min(constants) if kind.is_least else max(constants)
    if map_.results == (SymbolExpr(0),):
        return operands[map_.dim_count]
    return rewriter.insert(kind.of(map_, operands)).result


def _bind(results: Results, operands: Sequence[Index]) -> Application:
    """With the static operands moved into the map."""
    key = results if isinstance(results, AffineMap | AffineExpr) else tuple(results)
    map_ = _with_numbers(key, tuple([it if isinstance(it, int) else None for it in operands]))
    return Application(map_, tuple([it for it in operands if not isinstance(it, int)]))


@cache
def _with_numbers(results: Results, numbers: tuple[int | None, ...]) -> AffineMap:
    if isinstance(results, AffineMap):
        map_ = results
    else:
        map_ = as_map((results,) if isinstance(results, AffineExpr) else tuple(results), len(numbers))
    assert map_.input_count == len(numbers)
    dims, symbols = numbers[: map_.dim_count], numbers[map_.dim_count :]
    replacements = input_replacements(_inputs(DimExpr, dims), _inputs(SymbolExpr, symbols))
    return map_.replace(replacements, dims.count(None), symbols.count(None))


def _inputs(kind: type[DimExpr | SymbolExpr], numbers: Sequence[int | None]) -> list[AffineExpr]:
    variables = map(kind, range(len(numbers)))
    return [next(variables) if number is None else ConstantExpr(number) for number in numbers]
