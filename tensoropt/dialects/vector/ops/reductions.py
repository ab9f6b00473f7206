"""The vector ops that combine elements: products, reductions and scans."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.arith.ops.constraints import FASTMATH_ATTR, NO_FLAGS
from tensoropt.dialects.vector.ops.constraints import (
    ANY_VECTOR,
    ITERATOR_TYPE,
    KIND_ATTR,
    VECTOR_WITH_DIMS,
    VectorDim,
    can_combine,
    dims_of,
    rank_of,
    vector_of,
    vector_or_scalar,
    vector_type,
    vectors,
    verify_same_element,
)
from tensoropt.dialects.vector.ops.masks import Maskable
from tensoropt.ir.builtin.types import I1, FloatType, IntegerType, VectorType, element_type_of
from tensoropt.ir.declarations.constraints import (
    AFFINE_MAP_ATTR,
    BOOL_ATTR,
    DENSE_I64_ARRAY,
    I64_ATTR,
    array_of,
    case_of,
)
from tensoropt.ir.declarations.fields import Operand, OptionalOperand, Property, Result
from tensoropt.ir.declarations.type_relations import FAILED, same_as
from tensoropt.ir.forms import per_form
from tensoropt.ir.traits import MakesNoPoison, Pure

_FLOAT_VECTOR = vectors("vector of floating-point values", lambda it: isinstance(it.element, FloatType))


class Fma(Pure, MakesNoPoison):
    name = "vector.fma"
    assembly_format = "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)"
    all_types_match = ("lhs", "rhs", "acc", "result")

    lhs = Operand(_FLOAT_VECTOR)
    rhs = Operand(_FLOAT_VECTOR)
    acc = Operand(_FLOAT_VECTOR)
    result = Result(_FLOAT_VECTOR)


class Contract(Pure, Maskable):
    name = "vector.contract"

    lhs = Operand(VECTOR_WITH_DIMS)
    rhs = Operand(VECTOR_WITH_DIMS)
    acc = Operand()
    indexing_maps = Property(array_of("array attribute", AFFINE_MAP_ATTR))
    iterator_types = Property(array_of("Iterator type should be an enum.", case_of("Iterator type", ITERATOR_TYPE)))
    kind = Property(KIND_ATTR, default="add")
    result = Result()

    @per_form
    def operand_loops(self) -> list[tuple[int, ...]]:
        """For each operand, the loop that runs along each of its dims."""
        return [map_.projected_dims or () for map_ in self.indexing_maps]

    @per_form
    def loop_dims(self) -> dict[int, VectorDim]:
        """The extent of each loop that an input has."""
        inputs = zip(self.operand_loops, self.operand_types[:2], strict=False)
        return {loop: dim for loops, type_ in inputs for loop, dim in zip(loops, dims_of(type_), strict=False)}

    def expected_mask_type(self) -> VectorType:
        return vector_of([dim for _, dim in sorted(self.loop_dims.items())], I1)

    def verify(self) -> None:
        element = vector_type(self.lhs).element
        if element is not vector_type(self.rhs).element:
            raise self.error(f"{FAILED} lhs and rhs have same element type")
        verify_same_element(self, 2, "third operand acc")
        if isinstance(element, IntegerType) and element.signedness:
            raise self.error("only supports signless integer types")
        self._verify_maps()
        left, right, _ = self.operand_loops
        shared = [loop for loop in left if loop in right]
        contracted = [loop for loop in shared if self.iterator_types[loop] == "reduction"]
        if not contracted:
            raise self.error("expected at least one contracting dimension pair")
        for what, loops in ("contracting", contracted), ("batch", shared):
            if any(self.lhs.shape[left.index(loop)] != self.rhs.shape[right.index(loop)] for loop in loops):
                raise self.error(f"invalid {what} dimension map")
        self._verify_output(len(self.loop_dims) > len(contracted))
        if not can_combine(self.kind, element_type_of(self.result.type)):
            raise self.error("unsupported contraction type")
        if len(self.loop_dims) < len(self.iterator_types):
            raise self.error("invalid indexing maps are non-invertible")

    def _verify_maps(self) -> None:
        if len(self.indexing_maps) != 3:
            raise self.error("expected an indexing map for each vector operand")
        for index, (map_, type_) in enumerate(zip(self.indexing_maps, self.operand_types, strict=True)):
            expected = f"expected indexing map {index} to"
            if map_.symbol_count:
                raise self.error(f"{expected} have no symbols")
            if map_.dim_count != len(self.iterator_types):
                raise self.error(f"{expected} have {len(self.iterator_types)} number of inputs")
            if len(map_.results) != rank_of(type_):
                raise self.error(f"{expected} have {rank_of(type_)} number of outputs")
            if map_.projected_dims is None:
                raise self.error(f"{expected} be a projected permutation of its inputs")

    def _verify_output(self, keeps_dims: bool) -> None:
        acc, result = self.acc.type, self.result.type
        if any(isinstance(it, VectorType) != keeps_dims for it in (acc, result)):
            raise self.error("invalid accumulator/result vector shape")
        if not isinstance(result, VectorType):
            return
        if len(self.loop_dims) < len(self.iterator_types):
            raise self.error("expected all dimensions to be either a LHS or a RHS dimension")
        expected = result.with_shape([self.loop_dims[loop].size for loop in self.operand_loops[2]])
        if not acc is result is expected:
            raise self.error(f"invalid accumulator/result vector shape, expected: '{expected}'")


class OuterProduct(Pure, MakesNoPoison, Maskable):
    name = "vector.outerproduct"

    lhs = Operand(VECTOR_WITH_DIMS)
    rhs = Operand()
    acc = OptionalOperand(VECTOR_WITH_DIMS)
    kind = Property(KIND_ATTR, default="add")
    result = Result(VECTOR_WITH_DIMS)

    def expected_mask_type(self) -> VectorType:
        return vector_type(self.result).with_element(I1)

    def verify(self) -> None:
        verify_same_element(self, 0, "lhs operand")
        verify_same_element(self, 1, "rhs operand")
        left, right, result = vector_type(self.lhs), self.rhs.type, vector_type(self.result)
        if left.rank != 1:
            raise self.error("expected 1-d vector for operand #1")
        if isinstance(right, VectorType) and right.rank != 1:
            raise self.error("expected 1-d vector for operand #2")
        if result.rank != 1 + rank_of(right):
            raise self.error(f"expected {1 + rank_of(right)}-d vector result")
        for number, (factor, size) in enumerate(zip(self.operands, result.shape, strict=False), 1):
            if factor.shape != (size,):
                raise self.error(f"expected #{number} operand dim to match result dim #{number}")
        if isinstance(right, VectorType) and left.scalable_dims and not right.scalable_dims:
            raise self.error("expected either both or only #2 operand dim to be scalable")
        if self.acc and self.acc.type is not result:
            raise self.error("expected operand #3 of same type as result type")
        if not can_combine(self.kind, result.element):
            raise self.error("unsupported outerproduct type")


class Reduction(Pure, Maskable):
    name = "vector.reduction"
    assembly_format = (
        "$kind `,` $vector (`,` $acc^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($vector) `into` type($dest)"
    )

    kind = Property(KIND_ATTR)
    vector = Operand(ANY_VECTOR)
    acc = OptionalOperand(same_as("dest", f"{FAILED} dest and acc have the same type"))
    fastmath = Property(FASTMATH_ATTR, default=NO_FLAGS)
    dest = Result()

    def expected_mask_type(self) -> VectorType:
        return vector_type(self.vector).with_element(I1)

    def verify(self) -> None:
        verify_same_element(self, 0, "source operand")
        if (rank := len(self.vector.shape)) > 1:
            raise self.error(f"unsupported reduction rank: {rank}")
        if not can_combine(self.kind, self.dest.type):
            raise self.error(f"unsupported reduction type ''{self.dest.type}'' for kind '{self.kind}'")


class MultiReduction(Pure, MakesNoPoison, Maskable):
    name = "vector.multi_reduction"
    assembly_format = "$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($dest)"
    all_types_match = ("dest", "acc")

    kind = Property(KIND_ATTR)
    source = Operand(VECTOR_WITH_DIMS)
    acc = Operand()
    reduction_dims = Property(DENSE_I64_ARRAY)
    dest = Result()

    @per_form
    def kept_dims(self) -> list[int]:
        return [dim for dim in range(len(self.source.shape)) if dim not in self.reduction_dims]

    def expected_mask_type(self) -> VectorType:
        return vector_type(self.source).with_element(I1)

    def verify(self) -> None:
        verify_same_element(self, 0, "source operand")
        source = vector_type(self.source)
        if self.dest.type is not vector_or_scalar([dims_of(source)[dim] for dim in self.kept_dims], source.element):
            raise self.error(f"destination type '{self.dest.type}' is incompatible with source type '{source}'")


class Scan(Pure, MakesNoPoison):
    name = "vector.scan"
    assembly_format = "$kind `,` $source `,` $initial_value attr-dict `:` type($source) `,` type($initial_value)"

    kind = Property(KIND_ATTR)
    source = Operand(VECTOR_WITH_DIMS)
    initial_value = Operand(ANY_VECTOR)
    reduction_dim = Property(I64_ATTR)
    inclusive = Property(BOOL_ATTR)
    dest = Result(VECTOR_WITH_DIMS, same_as("source", f"{FAILED} all of {{source, dest}} have same type"))
    accumulated_value = Result(
        ANY_VECTOR, same_as("initial_value", f"{FAILED} all of {{initial_value, accumulated_value}} have same type")
    )

    def result_names(self) -> Sequence[str]:
        return "dest", "accumulated_value"

    def verify(self) -> None:
        source, initial, dim = vector_type(self.source), self.initial_value.shape, self.reduction_dim
        if dim >= source.rank:
            raise self.error(f"reduction dimension {dim} has to be less than {source.rank}")
        if len(initial) != source.rank - 1:
            raise self.error(f"initial value rank {len(initial)} has to be equal to {source.rank - 1}")
        if dim < 0 or initial != source.shape[:dim] + source.shape[dim + 1 :]:
            raise self.error("incompatible input/initial value shapes")
        if not can_combine(self.kind, source.element):
            raise self.error(f"unsupported reduction type '{source.element}' for kind '{self.kind}'")
