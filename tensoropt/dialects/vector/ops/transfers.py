"""The ops that move a vector from or to a tensor or memref, along any of its dims and past its end."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.vector.ops.constraints import (
    ANY_VECTOR,
    MASK_WITH_DIMS,
    UNIT_DIM,
    bit_width,
    dims_of,
    rank_of,
    vector_of,
)
from tensoropt.dialects.vector.ops.masks import Maskable
from tensoropt.dialects.vector.ops.rearranging import row_width
from tensoropt.ir.affine.expressions import DimExpr, as_expr
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin.types import (
    I1,
    FloatType,
    IndexType,
    IntegerType,
    MemRefType,
    OpaqueType,
    RankedTensorType,
    RankedType,
    Type,
    VectorType,
)
from tensoropt.ir.declarations.constraints import (
    AFFINE_MAP_ATTR,
    ANY_INDEX,
    ANY_RANKED_TENSOR,
    ANY_SHAPED,
    BOOL_ATTR,
    array_of,
)
from tensoropt.ir.declarations.fields import Operand, Operands, OptionalOperand, OptionalResult, Property, Result
from tensoropt.ir.forms import per_form
from tensoropt.ir.operation import READS, WRITES
from tensoropt.ir.traits import DestinationStyle, MemoryEffects, effects_by_field
from tensoropt.ir.values import Value
from tensoropt.shapes.reassociation import MAX_SIZE
from tensoropt.shapes.slices import Slice
from tensoropt.shapes.subsets import Subset, SubsetExtraction, SubsetInsertion

_MULTIPLE_OF = "requires the bitwidth of the minor 1-D vector to be an integral multiple of the bitwidth of the"


def default_permutation_map(base: RankedType, vector: VectorType) -> AffineMap | None:
    """The vector runs along the last dims of the base. None if that has too few."""
    rank = vector.rank - rank_of(base.element)
    return AffineMap.projection(base.rank, range(base.rank - rank, base.rank)) if 0 <= rank <= base.rank else None


def transfer_mask_type(vector: VectorType, permutation_map: AffineMap) -> VectorType:
    """A mask has the vector's dims in the order of the base, without those that are broadcast."""
    pairs = zip(permutation_map.results, dims_of(vector), strict=False)
    by_base_dim = {result.position: dim for result, dim in reversed([*pairs]) if isinstance(result, DimExpr)}
    return vector_of([dim for _, dim in sorted(by_base_dim.items())] or [UNIT_DIM], I1)


class Transfer(Maskable, MemoryEffects, Subset):
    """A `transfer_read` or a `transfer_write`."""

    permutation_map = Property(AFFINE_MAP_ATTR)
    in_bounds = Property(array_of("1-bit boolean array attribute", BOOL_ATTR))

    # Each kind declares these in its own order.
    base: Operand
    indices: Operands
    mask: OptionalOperand

    @property
    def whole(self) -> Value:
        return self.base

    @per_form
    def extents(self) -> tuple[int, ...]:
        """How many elements it may touch along each dim of the base."""
        sizes = [1] * len(self.indices)
        for base_dim, dim in zip(self.base_dims, dims_of(self.vector_type), strict=False):
            if base_dim is not None:
                sizes[base_dim] = MAX_SIZE if dim.is_scalable else dim.size
        return tuple(sizes)

    @property
    def slice(self) -> Slice:
        """It touches no other elements. Under a mask, or past the end of the base, it touches fewer."""
        return Slice.of(self.indices, self.extents)

    @property
    def promised_slice(self) -> Slice:
        overhanging = [dim for dim, is_within in zip(self.base_dims, self.in_bounds, strict=True) if not is_within]
        slice_ = self.slice
        return slice_._replace(sizes=tuple([0 if dim in overhanging else it for dim, it in enumerate(slice_.sizes)]))

    @property
    def is_masked(self) -> bool:
        return self.active_mask is not None

    @property
    def arrangement(self) -> AffineMap:
        return self.permutation_map

    def has_same_slice(self, other: Subset) -> bool:
        """With the same element of the base in each lane. Their masks may differ."""
        return (
            isinstance(other, Transfer)
            and self.indices == other.indices
            and self.vector_type is other.vector_type
            and self.permutation_map is other.permutation_map
        )

    def is_speculatable(self) -> bool:
        return self.is_on_tensor

    @per_form
    def vector_type(self) -> VectorType:
        assert isinstance(self.part.type, VectorType)
        return self.part.type

    @per_form
    def base_dims(self) -> tuple[int | None, ...]:
        """The dim of the base along which each dim of the vector runs. None where it is broadcast."""
        return tuple([it.position if isinstance(it, DimExpr) else None for it in self.permutation_map.results])

    @per_form
    def has_minor_identity_map(self) -> bool:
        rank = self.permutation_map.dim_count
        return self.base_dims == tuple(range(rank - len(self.base_dims), rank))

    @per_form
    def is_on_tensor(self) -> bool:
        return isinstance(self.base.type, RankedTensorType)

    @per_form
    def is_in_bounds(self) -> bool:
        """Whether it promises that along all dims."""
        return all(self.in_bounds)

    @property
    def active_mask(self) -> Value | None:
        """Its own mask, or else that of the `vector.mask` around it."""
        masking = self.masking_op
        return self.mask or (masking.mask if masking else None)

    def expected_mask_type(self) -> VectorType:
        return transfer_mask_type(self.vector_type, self.permutation_map)

    def _verify_indices(self) -> None:
        rank = len(self.base.shape) if isinstance(self.base.type, RankedType) else 0
        if len(self.indices) != rank:
            raise self.error(f"requires {rank} indices")

    def _verify_transfer(self) -> None:
        base, map_ = self.base.type, self.permutation_map
        if "masked" in self.attributes.entries:
            raise self.error("masked attribute has been removed. Use in_bounds instead.")
        if not isinstance(base, MemRefType | RankedTensorType):
            raise self.error("requires source to be a memref or ranked tensor type")
        self._verify_elements(base)
        if map_.symbol_count:
            raise self.error("requires permutation_map without symbols")
        if map_.dim_count != base.rank:
            raise self.error("requires a permutation_map with input dims of the same rank as the source type")
        if self.mask and self.mask.type is not (inferred := self.expected_mask_type()):
            raise self.error(
                f"inferred mask type ('{inferred}') and mask operand type ('{self.mask.type}') don't match"
            )
        if len(self.in_bounds) != len(map_.results):
            raise self.error(
                f"expects the in_bounds attr of same rank as permutation_map results: {map_} "
                f"vs inBounds of size: {len(self.in_bounds)}"
            )

    def _verify_elements(self, base: RankedType) -> None:
        vector, element = self.vector_type, base.element
        if isinstance(element, VectorType):
            if row_width(vector) % max(row_width(element), 1):
                raise self.error(f"{_MULTIPLE_OF} minor 1-D vector of the source")
            if element.rank > vector.rank:
                raise self.error("requires source vector element and vector result ranks to match.")
        elif row_width(vector) % max(bit_width(element), 1):
            raise self.error(f"{_MULTIPLE_OF} source element type")
        if len(self.permutation_map.results) != vector.rank - rank_of(element):
            raise self.error("requires a permutation_map with result dims of the same rank as the vector type")
        if self.mask and isinstance(element, VectorType):
            raise self.error("does not support masks with vector element type")

    def _verify_permutation(self) -> None:
        for place, (result, dim) in enumerate(zip(self.permutation_map.results, self.base_dims, strict=True)):
            if dim is None and result is not as_expr(0):
                raise self.error(
                    "requires a projected permutation_map (at most one dim or the zero constant can appear in each "
                    "result)"
                )
            if dim is not None and dim in self.base_dims[:place]:
                raise self.error("requires a permutation_map that is a permutation (found one dim used more than once)")


class TransferRead(Transfer, SubsetExtraction):
    name = "vector.transfer_read"
    memory_effects = effects_by_field(base=READS)
    supports_passthru = True

    base = Operand(ANY_SHAPED)
    indices = Operands(ANY_INDEX)
    padding = Operand()
    mask = OptionalOperand(MASK_WITH_DIMS)
    result = Result(ANY_VECTOR)

    def verify(self) -> None:
        self._verify_indices()
        self._verify_transfer()
        element, padding = self.base.ranked_type.element, self.padding.type
        if isinstance(element, VectorType):
            if padding is not element:
                raise self.error("requires source element type and padding type to match.")
        elif not isinstance(padding, IntegerType | IndexType | FloatType | OpaqueType):
            raise self.error("requires valid padding vector elemental type")
        elif padding is not element:
            raise self.error("requires formal padding and source of the same elemental type")
        self._verify_permutation()


class TransferWrite(Transfer, SubsetInsertion, DestinationStyle):
    name = "vector.transfer_write"
    memory_effects = effects_by_field(base=WRITES)

    value_to_store = Operand(ANY_VECTOR)
    base = Operand(ANY_SHAPED)
    indices = Operands(ANY_INDEX)
    mask = OptionalOperand(MASK_WITH_DIMS)
    result = OptionalResult(ANY_RANKED_TENSOR)

    def init_span(self) -> slice:
        return slice(1, 2)

    def admits(self, operand_types: Sequence[Type]) -> bool:
        """A `vector.mask` has no room for the cast back to the old type."""
        return self.masking_op is None

    def verify(self) -> None:
        self._verify_indices()
        if as_expr(0) in self.permutation_map.results:
            raise self.error("should not have broadcast dimensions")
        self._verify_transfer()
        self._verify_permutation()
        self.verify_inits()
