"""The affine dialect's ops on indices."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import ClassVar, Self

from tensoropt.dialects.affine.utils.validity import has_dim_as_symbol
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin.attributes import FALSE, TRUE, UNIT, Attribute
from tensoropt.ir.builtin.types import DYNAMIC, INDEX
from tensoropt.ir.declarations.constraints import AFFINE_MAP_ATTR, ANY_INDEX, AttrConstraint
from tensoropt.ir.declarations.fields import IndexList, Operand, Operands, Property, Result, Results, index_list
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.indices import Index
from tensoropt.ir.traits import Pure, ReleaseDependent
from tensoropt.ir.values import Value


class MapOp(Pure):
    """Applies an affine map to its operands: the dims, then the symbols."""

    map = Property(AFFINE_MAP_ATTR)
    map_operands = Operands(ANY_INDEX)
    result = Result(ANY_INDEX)

    @classmethod
    def of(cls, map_: AffineMap, operands: Sequence[Value]) -> Self:
        return cls.build([operands], [INDEX], map=map_)

    def verify(self) -> None:
        if len(self.operands) != self.map.input_count:
            raise self.error("operand count and affine map dimension and symbol count must match")


class Apply(MapOp):
    name = "affine.apply"

    def verify(self) -> None:
        super().verify()
        if len(self.map.results) != 1:
            raise self.error("mapping must produce one value")

    def verify_in_context(self) -> None:
        if has_dim_as_symbol(self, self.map):
            raise MlirError("dimensional operand cannot be used as a symbol", self)


class Extremum(MapOp):
    """The least or the greatest of the map's results."""

    is_least: ClassVar[bool]

    def verify(self) -> None:
        super().verify()
        if not self.map.results:
            raise self.error("affine map expect at least one result")


class Min(Extremum):
    name = "affine.min"
    is_least = True


class Max(Extremum):
    name = "affine.max"
    is_least = False


# A size for each component of a multi-index. The first takes no part in the arithmetic, and is None if left out.
Bounds = Sequence[Index | None]


class BasisOp(Pure):
    """Converts between a linear index and a multi-index."""

    # Each kind declares them, as its last operands.
    basis: IndexList
    dynamic_basis: Operands
    static_basis: Property[tuple[int, ...]]

    @property
    def component_count(self) -> int:
        raise NotImplementedError

    @property
    def has_outer_bound(self) -> bool:
        return self.component_count == len(self.static_basis)

    @property
    def bounds(self) -> list[Index | None]:
        return [*self.basis] if self.has_outer_bound else [None, *self.basis]

    def _verify_basis(self, wrong_length_message: str) -> None:
        if self.component_count - len(self.static_basis) not in (0, 1):
            raise self.error(wrong_length_message)
        if self.static_basis.count(DYNAMIC) != len(self.dynamic_basis):
            raise self.error(
                "mismatch between dynamic and static basis (kDynamic marker but no corresponding dynamic basis entry) "
                "-- this can only happen due to an incorrect fold/rewrite"
            )


class DelinearizeIndex(BasisOp, ReleaseDependent):
    name = "affine.delinearize_index"
    assembly_format = "$linear_index `into` ` ` `(` $basis `)` attr-dict `:` type($multi_index)"

    linear_index = Operand(ANY_INDEX)
    basis, dynamic_basis, static_basis = index_list()
    multi_index = Results(ANY_INDEX)

    @classmethod
    def of(cls, linear_index: Value, bounds: Bounds) -> Self:
        """With a result for each bound. The first bound may be None."""
        basis = [bound for bound in bounds if bound is not None]
        return cls.build([linear_index], [INDEX] * len(bounds), basis=basis)

    def shows_other_release(self) -> bool:
        return "static_basis" not in self.properties

    @property
    def component_count(self) -> int:
        return len(self.results)

    def verify(self) -> None:
        self._verify_basis("should return an index for each basis element and up to one extra index")
        if any(size <= 0 and size != DYNAMIC for size in self.static_basis):
            raise self.error("no basis element may be statically non-positive")


# Unlike a unit attribute, it shows in generic form when it is off.
_UNIT_PROPERTY: AttrConstraint[bool] = AttrConstraint(
    "unit property",
    lambda it: it in (UNIT, TRUE, FALSE),
    lambda it: it is UNIT,
    lambda is_set: UNIT if is_set else FALSE,
    "flag",
)


class LinearizeIndex(BasisOp):
    name = "affine.linearize_index"
    assembly_format = (
        "(`disjoint` $disjoint^)? ` ` `[` $multi_index `]` `by` ` ` `(` $basis `)` attr-dict `:` type($result)"
    )

    multi_index = Operands(ANY_INDEX)
    basis, dynamic_basis, static_basis = index_list()
    disjoint = Property(_UNIT_PROPERTY, default=False)  # A promise that each component is within its bound.
    result = Result(ANY_INDEX)

    @classmethod
    def of(cls, multi_index: Sequence[Value], bounds: Bounds, *, disjoint: bool = False) -> Self:
        """The first component's bound may be None, or left out."""
        basis = [bound for bound in bounds if bound is not None]
        return cls.build([multi_index], basis=basis, disjoint=disjoint)

    @classmethod
    def encode_properties(
        cls, values: Mapping[str, object], base: Mapping[str, Attribute], sizes: Sequence[int] | None = None
    ) -> dict[str, Attribute]:
        if base.get("disjoint") is TRUE:
            base = {**base, "disjoint": UNIT}
        return super().encode_properties(values, base, sizes)

    @property
    def component_count(self) -> int:
        return len(self.multi_index)

    def verify(self) -> None:
        self._verify_basis("should be passed a basis element for each index except possibly the first")
