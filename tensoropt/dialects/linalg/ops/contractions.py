"""Matrix products and other contractions."""

from __future__ import annotations

from collections import Counter
from typing import ClassVar

from tensoropt.dialects.linalg.ops import bodies
from tensoropt.dialects.linalg.ops.bodies import Named
from tensoropt.dialects.linalg.ops.named import Subscripted, Tabulated, WithCast, decode_maps, define, with_zero_points
from tensoropt.dialects.linalg.ops.scalars import BINARY
from tensoropt.dialects.linalg.ops.structured import INDEXING_MAPS, PARALLEL, REDUCTION, WithOperandGroups
from tensoropt.ir.affine.expressions import DimExpr
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.blocks import Block
from tensoropt.ir.builtin.types import RankedType
from tensoropt.ir.declarations.fields import OneRegion, Property
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.forms import per_form
from tensoropt.ir.values import Value
from tensoropt.shapes.loops import Maps

_MULTIPLICATIONS = dict(zip(BINARY["add"], BINARY["mul"], strict=True))  # By the addition that goes with each.


class Contraction(Named, WithOperandGroups):
    """An op that computes `output += lhs * rhs`, after casting the inputs to the output's element type."""

    formula = staticmethod(bodies.multiply_add)

    def verify_regions(self) -> None:
        super().verify_regions()
        if self._fault:
            raise MlirError(self._fault, self)
        if not multiplies_and_adds(self.body):
            raise MlirError("expected add/mul op in the body", self)

    @per_form
    def _fault(self) -> str | None:
        if len(self.inputs) != 2 or len(self.outputs) != 1:
            return "expected op with 2 inputs and 1 output"
        if REDUCTION not in self.iterator_types:
            return "expected at least 1 reduction"
        if any(map_.projected_dims is None for map_ in self.indexing_maps):
            return "expected indexing maps to be projected permutations"
        return None


def multiplies_and_adds(body: Block) -> bool:
    lhs, rhs, out = body.arguments
    addition = _before_casts(body.terminator.operands[0]).op
    if addition is None or len(addition.operands) != 2:
        return False
    first, second = map(_before_casts, addition.operands)
    product = second.op if first is out else first.op if second is out else None
    if product is None or product.name != _MULTIPLICATIONS.get(addition.name):
        return False
    return [*map(_before_casts, product.operands)] in ([lhs, rhs], [rhs, lhs])


def _before_casts(value: Value) -> Value:
    seen = set()  # Dominance has not been verified yet.
    while value not in seen and (op := value.op) is not None and len(op.operands) == 1 and not op.effects():
        seen.add(value)
        value = op.operands[0]
    return value


class MatmulLike(Contraction, WithCast, Subscripted):
    """A matrix product whose text may replace the default maps, to transpose or broadcast an input."""

    broadcasts: ClassVar[tuple[str, str]]  # For each input, the shorter subscripts that it may have.

    @property
    def default_maps(self) -> Maps:
        return decode_maps(self.subscripts)

    def _letters(self, map_: AffineMap) -> str:
        """The map as a subscript, with `?` for a result that is not one of the loops."""
        letters = {DimExpr(position): letter for position, letter in enumerate(self.subscripts.partition(":")[0])}
        return "".join([letters.get(expr, "?") for expr in map_.results])  # type: ignore[call-overload]

    def _input_subscripts(self) -> list[tuple[str, str, list[str]]]:
        """For each input: its subscript, the default one, and the broadcasts allowed."""
        rows = zip(self.indexing_maps, self.subscripts.split()[1:], self.broadcasts, strict=False)
        return [(self._letters(map_), default, broadcasts.split()) for map_, default, broadcasts in rows]


def _maps_property(subscripts: str) -> Property[Maps]:
    return Property(INDEXING_MAPS, default=decode_maps(subscripts))


class Matmul(MatmulLike):
    name = "linalg.matmul"
    subscripts = "mnk: mk kn mn"
    broadcasts = ("k", "k")

    indexing_maps = _maps_property(subscripts)

    def verify(self) -> None:
        for letters, default, broadcasts in self._input_subscripts():
            if not set(letters) <= set(default):
                raise self.error("Unexpected dim expression in map result.")
            if len(letters) < len(default) and letters not in broadcasts:
                raise self.error("Invalid broadcast requested, should be (d2).")


class _BatchedMatmul(MatmulLike):
    broadcasts = ("k bk mk", "k bk kn")

    def may_have_meant_otherwise(self, is_custom: bool) -> bool:
        return "cast" in self.properties or super().may_have_meant_otherwise(is_custom)

    def verify(self) -> None:
        if len(self.indexing_maps) != 3:
            raise self.error("Indexing_map attribute must have 3 affine maps.")
        for letters, default, broadcasts in self._input_subscripts():
            if not set(letters) <= set(default):
                raise self.error("Unexpected result dim expression (outside the set of default result dims).")
            if len(letters) > len(default):
                raise self.error("no. of result dim expressions exceeds 3.")
            if len(letters) < len(default) and letters not in broadcasts:
                raise self.error("Invalid broadcast requested.")
            if len(letters) == len(default) and letters[0] != "b":
                raise self.error("Invalid batch dimension expression.")
        results, loops = self.indexing_maps[2].results, self.default_maps[2].results
        if len(results) != len(loops):
            raise self.error(f"expects {len(loops)} dims, but got ({len(results)}).")
        if any(loop not in result.walk() for result, loop in zip(results, loops, strict=True)):
            raise self.error("Invalid output map result dimension.")


class BatchMatmul(_BatchedMatmul):
    name = "linalg.batch_matmul"
    subscripts = "bmnk: bmk bkn bmn"

    indexing_maps = _maps_property(subscripts)


class BatchReduceMatmul(_BatchedMatmul):
    name = "linalg.batch_reduce_matmul"
    subscripts = "bmnk: bmk bkn mn"

    indexing_maps = _maps_property(subscripts)


class Contract(Contraction, WithCast):
    name = "linalg.contract"
    input_count = 2

    indexing_maps = Property(INDEXING_MAPS)
    region = OneRegion(blocks=1, key="combiner")

    @per_form
    def iterator_types(self) -> tuple[str, ...]:
        output = self.indexing_maps[-1]
        return tuple([PARALLEL if DimExpr(loop) in output.results else REDUCTION for loop in range(output.dim_count)])

    def verify(self) -> None:
        maps = self.indexing_maps[:3]
        for map_, type_ in zip(maps, self.operand_types, strict=False):
            if map_.projected_dims is None:
                raise MlirError("provided affine_map is not a projected permutation", self)
            if isinstance(type_, RankedType) and type_.rank != len(map_.results):
                raise MlirError("ranks of shaped operand and results of corresponding affine_map differ", self)
            if not isinstance(type_, RankedType) and map_.results:
                raise MlirError("affine_map specifies shaped access while operand has non-shaped type", self)
            if map_.dim_count != maps[0].dim_count:
                raise MlirError("iteration spaces of provided affine_maps differ", self)
        reads = Counter(expr for map_ in maps[:2] for expr in map_.results)
        written = maps[2].results if len(maps) == 3 else ()
        contracted = [loop for loop in range(maps[0].dim_count if maps else 0) if DimExpr(loop) not in written]
        for loop in contracted:
            faults = "not used to access any operand", "is neither a contracting dim nor of parallel iteration type"
            if (count := reads[DimExpr(loop)]) < 2:
                raise MlirError(f"iteration space dim at index {loop} {faults[count]}", self)
        if not contracted:
            raise MlirError("'indexing_maps' do not specify a contracting dimension", self)


class _TabulatedContraction(Contraction, Tabulated):
    pass


# In mmt4d, x, y and z run over a tile, as m, n and k run over the tiles.
_CONTRACTIONS = {
    "dot": "k: k k -",
    "matvec": "mk: mk k m",
    "vecmat": "nk: k kn n",
    "batch_matvec": "bmk: bmk bk bm",
    "batch_vecmat": "bnk: bk bkn bn",
    "mmt4d": "mnkxyz: mkxz nkyz mnxy",
    "batch_mmt4d": "bmnkxyz: bmkxz bnkyz bmnxy",
}
_QUANTIZED = {"quantized_matmul": Matmul.subscripts, "quantized_batch_matmul": BatchMatmul.subscripts}


def _define_rows() -> None:
    for mnemonic, subscripts in _CONTRACTIONS.items():
        define(_TabulatedContraction, mnemonic, bodies.multiply_add, subscripts=subscripts)
    for mnemonic, subscripts in _QUANTIZED.items():
        define(Tabulated, mnemonic, bodies.quantized_multiply_add, subscripts=with_zero_points(subscripts))


_define_rows()
