"""linalg.generic, and the ops that spell out one of its common cases: map, reduce, transpose and broadcast."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Self

from tensoropt.dialects.linalg.ops import bodies
from tensoropt.dialects.linalg.ops.bodies import Named
from tensoropt.dialects.linalg.ops.structured import (
    INDEXING_MAPS,
    ITERATOR_TYPE,
    PARALLEL,
    REDUCTION,
    Structured,
    WithOperandGroups,
    tensor_types,
)
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.blocks import Region
from tensoropt.ir.builtin.attributes import EMPTY_DICTIONARY, Attribute
from tensoropt.ir.builtin.types import MemRefType, RankedTensorType
from tensoropt.ir.declarations.constraints import (
    ANY_TENSOR,
    DENSE_I64_ARRAY,
    STRING_ATTR,
    AttrConstraint,
    TypeConstraint,
    array_of,
    case_of,
)
from tensoropt.ir.declarations.fields import OneRegion, Operand, Operands, OptionalProperty, Property, Results
from tensoropt.ir.forms import Form, per_form
from tensoropt.ir.traits import ReleaseDependent
from tensoropt.ir.values import Value
from tensoropt.shapes.loops import Maps

_TENSOR_OR_MEMREF = TypeConstraint.of_class(
    "memref of any type values or ranked tensor of any type values", MemRefType, RankedTensorType
)
_INCREASING_DIMS: AttrConstraint[tuple[int, ...]] = AttrConstraint(
    f"{DENSE_I64_ARRAY.description} should be in increasing order",
    lambda it: DENSE_I64_ARRAY.accepts(it) and [*(dims := DENSE_I64_ARRAY.decode(it))] == sorted(set(dims)),
    DENSE_I64_ARRAY.decode,
    DENSE_I64_ARRAY.encode,
)


def _listed(numbers: Iterable[int]) -> str:
    return ", ".join(map(str, numbers))


def _dropping(rank: int, dropped: Sequence[int]) -> AffineMap:
    return AffineMap.projection(rank, [dim for dim in range(rank) if dim not in dropped])


class _WithWrittenBody(Structured):
    output_name = "init"

    def argument_names(self, region: Region) -> Sequence[str]:
        return self._argument_names

    @per_form
    def _argument_names(self) -> tuple[str, ...]:
        return ("in",) * len(self.inputs) + (self.output_name,) * len(self.outputs)


class Generic(_WithWrittenBody, WithOperandGroups):
    name = "linalg.generic"
    output_name = "out"

    indexing_maps = Property(INDEXING_MAPS)
    iterator_types = Property(array_of("Iterator type should be an enum.", case_of("iterator type", ITERATOR_TYPE)))
    doc = OptionalProperty(STRING_ATTR)
    library_call = OptionalProperty(STRING_ATTR)

    @classmethod
    def of(
        cls,
        inputs: Sequence[Value],
        outputs: Sequence[Value],
        indexing_maps: Sequence[AffineMap],
        iterator_types: Sequence[str],
        region: Region,
    ) -> Self:
        operands = (*inputs, *outputs)
        types = tuple([operand.type for operand in operands])
        properties = _generic_properties(tuple(indexing_maps), tuple(iterator_types), len(inputs), len(outputs))
        results = tuple(tensor_types(types[len(inputs) :]))
        return cls(Form.of(cls, properties, EMPTY_DICTIONARY, types, results), operands, (region,))


@lru_cache(maxsize=1024)
def _generic_properties(maps: Maps, iterator_types: tuple[str, ...], *sizes: int) -> dict[str, Attribute]:
    """Fusion builds the same few again and again."""
    return Generic.encode_properties({"indexing_maps": maps, "iterator_types": iterator_types}, {}, sizes)


class _LoopsOverInit(Structured):
    """Has one output, `init`, and a parallel loop for each of its dims."""

    needs_equal_shapes = True

    result_tensors = Results(ANY_TENSOR)

    @property
    def rank(self) -> int:
        return len(self.shapes[-1])

    @per_form
    def iterator_types(self) -> tuple[str, ...]:
        return (PARALLEL,) * self.rank


class Map(_WithWrittenBody, _LoopsOverInit, ReleaseDependent):
    name = "linalg.map"
    result_name = "mapped"
    body_shows_release = True

    inputs = Operands(_TENSOR_OR_MEMREF)
    init = Operand(_TENSOR_OR_MEMREF)
    mapper = OneRegion(blocks=1)

    @per_form
    def indexing_maps(self) -> Maps:
        return (AffineMap.identity(self.rank),) * len(self.operands)

    def shows_other_release(self) -> bool:
        """Its body once had no argument for the init."""
        blocks = [block for region in self.regions for block in region.blocks]
        return any(len(block.arguments) == len(self.operands) - 1 for block in blocks)

    def verify_in_context(self) -> None:
        arguments = self.body.argument_types
        if len(arguments) != len(self.operands):
            raise self.error(
                "expects number of operands to match the arity of mapper, "
                f"but got: {len(self.operands)} and {len(arguments)}"
            )
        for element, argument in zip(self.scalar_types[:-1], arguments, strict=False):
            if element is not argument:
                raise self.error(f"expected element type of input '{element}' to match bbArg type '{argument}'")
        *inputs, init = self.shapes
        for shape in inputs:
            if shape != init:
                raise self.error(
                    f"expected shape of input ({_listed(shape)}) to match shape of output ({_listed(init)})"
                )


class Reduce(_WithWrittenBody):
    name = "linalg.reduce"
    result_name = "reduced"
    has_segments = False  # It has as many inits as inputs.
    needs_equal_shapes = True

    inputs = Operands(_TENSOR_OR_MEMREF)
    inits = Operands(_TENSOR_OR_MEMREF)
    dimensions = Property(_INCREASING_DIMS)
    result_tensors = Results(ANY_TENSOR)
    combiner = OneRegion(blocks=1)

    @property
    def outputs(self) -> tuple[Value, ...]:
        return self.inits

    @per_form
    def iterator_types(self) -> tuple[str, ...]:
        return tuple([REDUCTION if dim in self.dimensions else PARALLEL for dim in range(len(self.shapes[0]))])

    @per_form
    def indexing_maps(self) -> Maps:
        rank, count = len(self.shapes[0]), len(self.inputs)
        return (AffineMap.identity(rank),) * count + (_dropping(rank, self.dimensions),) * count

    def verify(self) -> None:
        count = len(self.inputs)
        if not count or len(self.operands) != 2 * count:
            raise self.error("expects as many inits as inputs, and at least one")
        for what, shapes in (("input", self.shapes[:count]), ("output", self.shapes[count:])):
            for index, shape in enumerate(shapes):
                if shape != shapes[0]:
                    raise self.error(
                        f"expects all {what}s to have the same shapes. "
                        f"Shape at {what}-index {index} is not equal to the shape at {what}-index 0."
                    )
        source, init = self.shapes[0], self.shapes[-1]
        if any(not 0 <= dim < len(source) for dim in self.dimensions):
            raise self.error(f"dimensions for reduction should be in the range [0, {len(source) - 1}].")
        kept = tuple([size for dim, size in enumerate(source) if dim not in self.dimensions])
        if len(kept) != len(init):
            raise self.error(
                f"number of dimensions after reduction {len(kept)} doesn't match the init rank {len(init)}"
            )
        if kept != init:
            raise self.error(
                f"init dimensions [{_listed(init)}] doesn't match input dimensions after reduction [{_listed(kept)}]"
            )

    def verify_in_context(self) -> None:
        arguments = self.body.argument_types
        if len(arguments) != len(self.operands):
            raise self.error("mismatching number of operands and block arguments")
        for index, (element, argument) in enumerate(zip(self.scalar_types, arguments, strict=True)):
            if element is not argument:
                raise self.error(
                    f"{'input' if index < len(self.inputs) else 'output'} element type '{element}' "
                    f"does not match corresponding block argument type '{argument}'"
                )


class _Rearrangement(Named, _LoopsOverInit):
    """Copies elements of `input` to other places."""

    formula = staticmethod(bodies.first_input)
    input_count = 1
    body_location = None

    input = Operand(_TENSOR_OR_MEMREF)
    init = Operand(_TENSOR_OR_MEMREF)
    region = OneRegion(blocks=1)


class Transpose(_Rearrangement):
    """Dim i of the result is dim `permutation[i]` of the input."""

    name = "linalg.transpose"
    result_name = "transposed"

    permutation = Property(DENSE_I64_ARRAY)

    @classmethod
    def of(cls, input_: Value, init: Value, permutation: Sequence[int]) -> Self:
        return cls.with_body(input_, init, permutation=permutation)

    @per_form
    def indexing_maps(self) -> Maps:
        inverse = map(self.permutation.index, range(self.rank))
        return AffineMap.projection(self.rank, inverse), AffineMap.identity(self.rank)

    def verify(self) -> None:
        permutation, (source, init) = self.permutation, self.shapes
        if sorted(permutation) != [*range(len(permutation))]:
            raise self.error("permutation is not valid")
        if len(source) != len(init):
            raise self.error(f"input rank {len(source)} does not match init rank {len(init)}")
        if len(permutation) != len(source):
            raise self.error(f"size of permutation {len(permutation)} does not match the argument rank {len(source)}")
        for dim, source_dim in enumerate(permutation):
            if init[dim] != source[source_dim]:
                raise self.error(
                    f"dim(result, {dim}) = {init[dim]} doesn't match "
                    f"dim(input, permutation[{dim}]) = {source[source_dim]}"
                )


class Broadcast(_Rearrangement):
    """`dimensions` are the dims of the result that the input lacks, in any order."""

    name = "linalg.broadcast"
    result_name = "broadcasted"

    dimensions = Property(DENSE_I64_ARRAY)

    @classmethod
    def of(cls, input_: Value, init: Value, dimensions: Sequence[int]) -> Self:
        return cls.with_body(input_, init, dimensions=dimensions)

    @per_form
    def indexing_maps(self) -> Maps:
        return _dropping(self.rank, self.dimensions), AffineMap.identity(self.rank)

    def verify(self) -> None:
        added, (source, init) = self.dimensions, self.shapes
        if len(source) + len(added) != len(init):
            raise self.error(
                "input rank plus added dimensions does not match init rank. "
                f"input rank: {len(source)}, dimensions size: {len(added)}, init rank: {len(init)}"
            )
        for index, dim in enumerate(added):
            if not 0 <= dim < len(init):
                raise self.error(f"dimension {index} is out of range. expected range: [0, {len(init) - 1}], got: {dim}")
        kept = [dim for dim in range(len(init)) if dim not in added]
        for source_dim, (size, dim) in enumerate(zip(source, kept, strict=False)):
            if size != init[dim]:
                raise self.error(
                    f"input dim {source_dim} should match init dim {dim}. input: {size}, init: {init[dim]}"
                )
