"""A map with its operands, and the canonical way to list those."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from tensoropt.dialects.affine.utils.validity import (
    has_affine_loops,
    is_dim_only,
    is_induction_variable,
    is_valid_symbol,
)
from tensoropt.ir.affine.expressions import AffineExpr, ConstantExpr, DimExpr, SymbolExpr
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.affine.ranges import UNKNOWN, Range
from tensoropt.ir.values import Value


class Application(NamedTuple):
    """An affine map with its operands: the dims, then the symbols."""

    map: AffineMap
    operands: tuple[Value, ...]

    @property
    def dims(self) -> tuple[Value, ...]:
        return self.operands[: self.map.dim_count]

    @property
    def symbols(self) -> tuple[Value, ...]:
        return self.operands[self.map.dim_count :]

    @property
    def ranges(self) -> tuple[Range, ...]:
        """Of the operands. They are known for the induction variables of `affine.for`."""
        loops = [it.block.parent if is_induction_variable(it) and it.block else None for it in self.operands]
        return tuple([getattr(loop, "induction_range", UNKNOWN) for loop in loops])

    def operand_named(self, expr: AffineExpr) -> Value | None:
        """The operand, if the expression is just a dim or a symbol."""
        if isinstance(expr, DimExpr | SymbolExpr):
            return self.operands[expr.position + self.map.dim_count * expr.is_symbolic]
        return None


def demote_symbols(map_: AffineMap, operands: Sequence[Value]) -> Application:
    """The symbols that are valid only as dims become the last dims, unless the map would then not be affine."""
    dims, symbols = list(operands[: map_.dim_count]), list[Value]()
    renumbering: dict[AffineExpr, AffineExpr] = {}
    for position, operand in enumerate(operands[map_.dim_count :]):
        group, kind = (dims, DimExpr) if is_dim_only(operand) else (symbols, SymbolExpr)
        renumbering[SymbolExpr(position)] = kind(len(group))
        group.append(operand)
    if len(dims) > map_.dim_count and (demoted := map_.replace(renumbering, len(dims), len(symbols))).is_well_formed:
        return Application(demoted, (*dims, *symbols))
    return Application(map_, tuple(operands))


def canonicalize_operands(map_: AffineMap, operands: Sequence[Value]) -> Application:
    """Dims become symbols where they may, constants move into the map, and unused and repeated operands go."""
    if has_affine_loops():
        map_, operands = demote_symbols(map_, operands)
    dim_count = map_.dim_count
    first_places: dict[Value, int] = {}
    facts = [
        (first_places.setdefault(operand, place), place >= dim_count or is_valid_symbol(operand), operand.constant_int)
        for place, operand in enumerate(operands)
    ]
    map_, kept = _canonicalize_inputs(map_, tuple(facts))
    return Application(map_, tuple([operands[place] for place in kept]))


# Of an operand: the first place that has the same value, whether it is to be a symbol, and its constant.
_Facts = tuple[int, bool, int | None]


@cache
def _canonicalize_inputs(map_: AffineMap, facts: tuple[_Facts, ...]) -> tuple[AffineMap, list[int]]:
    """The new map, and the old place of each of its operands."""
    dims: list[_Facts] = []
    symbols = list(facts[map_.dim_count :])
    promotion: dict[AffineExpr, AffineExpr] = {}
    for position, fact in enumerate(facts[: map_.dim_count]):
        group, kind = (symbols, SymbolExpr) if fact[1] else (dims, DimExpr)
        promotion[DimExpr(position)] = kind(len(group))
        group.append(fact)
    map_ = map_.replace(promotion, len(dims), len(symbols))

    kept_dims: dict[int, int] = {}
    kept_symbols: dict[int, int] = {}
    renumbering: dict[AffineExpr, AffineExpr] = {}
    for kind, group, kept in (DimExpr, dims, kept_dims), (SymbolExpr, symbols, kept_symbols):
        for position, (place, _, constant) in enumerate(group):
            if constant is not None:
                renumbering[kind(position)] = ConstantExpr(constant)
            elif kind(position) in map_.used_inputs:
                renumbering[kind(position)] = kind(kept.setdefault(place, len(kept)))
    return map_.replace(renumbering, len(kept_dims), len(kept_symbols)), [*kept_dims, *kept_symbols]
