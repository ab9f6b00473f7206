"""The tensor dialect's ops."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Self

from tensoropt.dialects.tensor.ops.gather import Gather, Scatter
from tensoropt.dialects.tensor.ops.reshapes import CollapseShape, ExpandShape, ReassociativeReshape, Reshape
from tensoropt.dialects.tensor.ops.slices import ExtractSlice, InsertSlice, Pad, ParallelInsertSlice
from tensoropt.dialects.utils.dim_ops import ShapedDim
from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.attributes import Attribute
from tensoropt.ir.builtin.types import (
    DYNAMIC,
    INDEX,
    FloatType,
    IntegerType,
    RankedTensorType,
    Shape,
    TensorType,
    Type,
    UnrankedTensorType,
    are_compatible_shapes,
    element_type_of,
    have_compatible_shapes,
)
from tensoropt.ir.declarations.constraints import ANY_INDEX, ANY_RANKED_TENSOR, ANY_TENSOR, I64_ATTR, TypeConstraint
from tensoropt.ir.declarations.fields import OneRegion, Operand, Operands, Property, Result
from tensoropt.ir.declarations.type_relations import FAILED, TypeRelation, element_of, indices_into, same_as
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.forms import per_form
from tensoropt.ir.indices import Index, mixed, split_mixed
from tensoropt.ir.traits import (
    DestinationStyle,
    HasParent,
    MakesNoPoison,
    Pure,
    RecursiveEffects,
    ReturnLike,
    SingleBlock,
)
from tensoropt.ir.values import Value
from tensoropt.shapes.reassociation import MAX_SIZE

__all__ = [
    "STATIC_TENSOR",
    "Bitcast",
    "Cast",
    "CollapseShape",
    "Concat",
    "Dim",
    "Empty",
    "ExpandShape",
    "Extract",
    "ExtractSlice",
    "FromElements",
    "Gather",
    "Generate",
    "Insert",
    "InsertSlice",
    "Pad",
    "ParallelInsertSlice",
    "Rank",
    "ReassociativeReshape",
    "Reshape",
    "Scatter",
    "SizedByOperands",
    "Splat",
    "Yield",
    "is_at_least_as_static",
]

STATIC_TENSOR = TypeConstraint(
    "statically shaped tensor of any type values",
    lambda it: isinstance(it, RankedTensorType) and it.is_static,
    base=RankedTensorType,
)
_NUMERIC_TENSOR = TypeConstraint(
    "tensor of signless integer or unsigned integer or signed integer or floating-point values",
    lambda it: isinstance(it, TensorType) and isinstance(it.element, IntegerType | FloatType),
    base=TensorType,
)
_TENSOR_WITH_DIMS = TypeConstraint(
    "non-0-ranked or unranked tensor",
    lambda it: isinstance(it, UnrankedTensorType) or (isinstance(it, RankedTensorType) and it.rank > 0),
    base=TensorType,
)
_ALL_ELEMENTS = TypeRelation(
    "result", element_type_of, f"{FAILED} operand types match result element type", lambda it: it.element_count
)


def is_at_least_as_static(type_: Type, other: Type) -> bool:
    """Whether two ranked tensor types are alike but for sizes that only the first knows."""
    return (
        isinstance(type_, RankedTensorType)
        and isinstance(other, RankedTensorType)
        and type_.rank == other.rank
        and type_.with_shape(other.shape) is other
        and all(theirs in (ours, DYNAMIC) for ours, theirs in zip(type_.shape, other.shape, strict=True))
    )


class _Conversion(Pure, MakesNoPoison):
    assembly_format = "$source attr-dict `:` type($source) `to` type($result)"

    @classmethod
    def of(cls, source: Value, type_: Type) -> Self:
        return cls.build([source], [type_])

    def _verify_compatible(self, elements_agree: bool) -> None:
        source, result = self.operand_types[0], self.result_types[0]
        if not elements_agree or not have_compatible_shapes(source, result):
            raise self.error(f"operand type '{source}' and result type '{result}' are cast incompatible")


class Bitcast(_Conversion):
    name = "tensor.bitcast"

    source = Operand(_NUMERIC_TENSOR)
    result = Result(_NUMERIC_TENSOR)

    def verify(self) -> None:
        elements = element_type_of(self.source.type), element_type_of(self.result.type)
        self._verify_compatible(len({it.width for it in elements if isinstance(it, IntegerType | FloatType)}) == 1)


class Cast(_Conversion):
    name = "tensor.cast"
    result_name = "cast"

    source = Operand(ANY_TENSOR)
    result = Result(ANY_TENSOR)

    @per_form
    def only_forgets_sizes(self) -> bool:
        """Then a user may take the source instead. MLIR's `canFoldIntoConsumerOp`."""
        return is_at_least_as_static(self.source.type, self.result.type)

    @per_form
    def only_adds_sizes(self) -> bool:
        """Then the producer may give the result type itself. MLIR's `canFoldIntoProducerOp`."""
        return is_at_least_as_static(self.result.type, self.source.type)

    def verify(self) -> None:
        self._verify_compatible(element_type_of(self.source.type) is element_type_of(self.result.type))


class Concat(Pure, MakesNoPoison):
    name = "tensor.concat"
    result_name = "concat"
    assembly_format = "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)"

    dim = Property(I64_ATTR)
    inputs = Operands(ANY_RANKED_TENSOR)
    result = Result(ANY_RANKED_TENSOR)

    @classmethod
    def of(cls, dim: int, inputs: Sequence[Value], type_: Type | None = None) -> Self:
        type_ = type_ or inputs[0].tensor_type.with_shape(cls.infer_shape(dim, inputs))
        return cls.build([inputs], [type_], dim=dim)

    @staticmethod
    def infer_shape(dim: int, inputs: Sequence[Value]) -> Shape:
        columns = list(zip(*[value.shape for value in inputs], strict=True))
        shape = list(map(max, columns))  # DYNAMIC is less than any size.
        total = sum(columns[dim])
        shape[dim] = DYNAMIC if DYNAMIC in columns[dim] or total > MAX_SIZE else total
        return tuple(shape)

    def verify(self) -> None:
        if not self.inputs:
            raise self.error("requires at least one input")
        result, types = self.result.tensor_type, [value.tensor_type for value in self.inputs]
        if any(type_.rank != result.rank for type_ in types):
            raise self.error("rank of concatenated inputs must match result rank")
        if any(type_.element is not result.element for type_ in types):
            raise self.error("inputs and result element type must match")
        if self.dim >= result.rank:
            raise self.error("concatenation dim must be less than the tensor rank")
        if self.dim < 0:
            raise self.error("concatenation dim must be non-negative")
        for dim in range(result.rank):
            if dim != self.dim and len({type_.shape[dim] for type_ in types} - {DYNAMIC}) > 1:
                raise self.error(f"static concatenation size mismatch along non-concatenated dimension {dim}")
        inferred = RankedTensorType(self.infer_shape(self.dim, self.inputs), result.element)
        if not are_compatible_shapes(inferred.shape, result.shape):
            raise self.error(f"result type '{result}'does not match inferred shape '{inferred}' static sizes")


class Dim(ShapedDim):
    name = "tensor.dim"

    source = Operand(_TENSOR_WITH_DIMS)
    index = Operand(ANY_INDEX)
    result = Result(ANY_INDEX)


class Rank(Pure, MakesNoPoison):
    name = "tensor.rank"
    result_name = "rank"
    assembly_format = "$tensor attr-dict `:` type($tensor)"

    tensor = Operand(ANY_TENSOR)
    result = Result(ANY_INDEX)


class SizedByOperands(Pure):
    """Makes a tensor from nothing. Its last group of operands has a size for each dynamic dim of the result."""

    result = Result(ANY_RANKED_TENSOR)

    @property
    def size_operands(self) -> tuple[Value, ...]:
        return self.operands[len(self.operand_fields) - 1 :]

    @property
    def mixed_sizes(self) -> list[Index]:
        return mixed(self.result.shape, self.size_operands)

    def verify(self) -> None:
        have, want = len(self.size_operands), self.result.shape.count(DYNAMIC)
        if have != want:
            raise self.error(f"incorrect number of dynamic sizes, has {have}, expected {want}")


class Empty(SizedByOperands):
    name = "tensor.empty"
    assembly_format = "`(` $dynamic_sizes `)` attr-dict `:` type($result)"

    dynamic_sizes = Operands(ANY_INDEX)

    @classmethod
    def of(cls, sizes: Sequence[Index], element: Type, encoding: Attribute | None = None) -> Self:
        shape, dynamic = split_mixed(sizes)
        return cls.build([dynamic], [RankedTensorType(shape, element, encoding)])


class Splat(SizedByOperands):
    name = "tensor.splat"
    result_name = "splat"
    assembly_format = "$input (`[` $dynamic_sizes^ `]`)? attr-dict `:` type($result)"

    input = Operand(element_of("result", f"{FAILED} operand type matches element type of result"))
    dynamic_sizes = Operands(ANY_INDEX)

    @classmethod
    def of(cls, value: Value, type_: Type, dynamic_sizes: Sequence[Value] = ()) -> Self:
        return cls.build([value, dynamic_sizes], [type_])


class Generate(SizedByOperands, RecursiveEffects, SingleBlock):
    name = "tensor.generate"
    result_name = "generated"
    implicit_terminator = "tensor.yield"
    assembly_format = "$dynamic_extents $body attr-dict `:` type($result)"

    dynamic_extents = Operands(ANY_INDEX)
    body = OneRegion(blocks=1)

    @classmethod
    def of(cls, type_: Type, dynamic_extents: Sequence[Value], body: Block) -> Self:
        return cls.build([dynamic_extents], [type_], regions=[Region(body)])

    def is_speculatable(self) -> bool:
        return False

    def verify_regions(self) -> None:
        block, type_ = self.body.entry, self.result.tensor_type
        if any(argument.type is not INDEX for argument in block.arguments):
            raise MlirError("all body arguments must be index", self)
        if len(block.arguments) != type_.rank:
            raise MlirError("must have one body argument per input dimension", self)
        if block.terminator.operand_types != (type_.element,):
            raise self.error("body must be terminated with a `yield` operation of the tensor element type")


class Yield(ReturnLike, HasParent):
    name = "tensor.yield"
    parent_names = (Generate.name, Pad.name)
    assembly_format = "$value attr-dict `:` type($value)"

    value = Operand()

    @classmethod
    def of(cls, value: Value) -> Self:
        return cls.build([value])


class FromElements(Pure, MakesNoPoison):
    name = "tensor.from_elements"
    result_name = "from_elements"
    assembly_format = "$elements attr-dict `:` type($result)"

    elements = Operands(_ALL_ELEMENTS)
    result = Result(STATIC_TENSOR)

    @classmethod
    def of(cls, elements: Sequence[Value], type_: Type | None = None) -> Self:
        """Of rank 1 by default."""
        return cls.build([elements], [type_ or RankedTensorType([len(elements)], elements[0].type)])


class Extract(Pure, MakesNoPoison):
    name = "tensor.extract"
    result_name = "extracted"
    assembly_format = "$tensor `[` $indices `]` attr-dict `:` type($tensor)"

    tensor = Operand(ANY_RANKED_TENSOR)
    indices = Operands(ANY_INDEX, indices_into("tensor", "incorrect number of indices for extract_element"))
    result = Result(element_of("tensor"))


class Insert(Pure, MakesNoPoison, DestinationStyle):
    name = "tensor.insert"
    result_name = "inserted"
    assembly_format = "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)"

    scalar = Operand(element_of("dest"))
    dest = Operand(ANY_RANKED_TENSOR)
    indices = Operands(ANY_INDEX, indices_into("dest", "incorrect number of indices"))
    result = Result(ANY_RANKED_TENSOR, same_as("dest"))

    def init_span(self) -> slice:
        return slice(1, 2)
