"""A map with its operands, and the canonical way to list those."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from tensoropt.ir.affine.expressions import AffineExpr, ConstantExpr, DimExpr, SymbolExpr
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin.types import INDEX
from tensoropt.ir.traits import is_pure
from tensoropt.ir.values import Value

# How many values to look at to show that one is a symbol. Staying a dim is always right.
_MAX_SYMBOL_SEARCH = 256


class Application(NamedTuple):
    """The operands are the map's dims, then its symbols."""

    map: AffineMap
    operands: tuple[Value, ...]

    @property
    def dims(self) -> tuple[Value, ...]:
        return self.operands[: self.map.dim_count]

    @property
    def symbols(self) -> tuple[Value, ...]:
        return self.operands[self.map.dim_count :]

    def operand_named(self, expr: AffineExpr) -> Value | None:
        """The operand, if the expression is just a dim or a symbol."""
        if isinstance(expr, DimExpr | SymbolExpr):
            return self.operands[expr.position + self.map.dim_count * expr.is_symbolic]
        return None


def is_valid_symbol(value: Value) -> bool:
    """Whether it is defined at the top level of its function, or safely computed from such indices alone."""
    pending, seen = [value], {value}
    while pending:
        value = pending.pop()
        if value.type is not INDEX or len(seen) > _MAX_SYMBOL_SEARCH:
            return False
        op = value.op
        if _is_top_level(value) or (op is not None and op.name == "tensor.dim" and _is_top_level(op.operands[0])):
            continue
        if op is None or not is_pure(op):
            return False
        pending += [operand for operand in op.operands if operand not in seen]
        seen.update(op.operands)
    return True


def _is_top_level(value: Value) -> bool:
    parent = value.block.parent if value.block else None
    return parent is not None and parent.is_isolated


def canonicalize_operands(map_: AffineMap, operands: Sequence[Value]) -> Application:
    """Dims become symbols where they may, constants move into the map, and unused and repeated operands go."""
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
