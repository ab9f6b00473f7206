"""The interface of structured ops, and the two ops that only stand in their bodies."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Self

from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.enums import Enumeration
from tensoropt.ir.builtin.types import (
    DYNAMIC,
    INDEX,
    BaseMemRefType,
    MemRefType,
    RankedTensorType,
    Shape,
    TensorType,
    Type,
)
from tensoropt.ir.declarations.constraints import (
    AFFINE_MAP_ATTR,
    ANY_INDEX,
    ANY_RANKED_TENSOR,
    ANY_SHAPED,
    I64_ATTR,
    AttrConstraint,
    array_of,
)
from tensoropt.ir.declarations.fields import OneRegion, Operands, Property, Result, Results
from tensoropt.ir.forms import per_form
from tensoropt.ir.operation import READS, WRITES
from tensoropt.ir.traits import (
    DestinationStyle,
    MakesNoPoison,
    MemoryEffects,
    Pure,
    ReturnLike,
    SingleBlock,
    effects_by_field,
)
from tensoropt.ir.values import Value
from tensoropt.shapes import loops

PARALLEL, REDUCTION = "parallel", "reduction"
ITERATOR_TYPE = Enumeration("linalg.iterator_type", (PARALLEL, REDUCTION))
INDEXING_MAPS = array_of("AffineMap array attribute", AFFINE_MAP_ATTR)

_INDEXED = (RankedTensorType, MemRefType)  # An operand of any other type, even a vector, is one scalar.


def scalar_type(type_: Type) -> Type:
    """What the body sees of an operand."""
    return type_.element if isinstance(type_, _INDEXED) else type_


def shapes_of(types: Sequence[Type]) -> loops.Shapes:
    return tuple([type_.shape if isinstance(type_, _INDEXED) else () for type_ in types])


def tensor_types(outputs: Sequence[Type]) -> list[Type]:
    """The result types that go with these outputs."""
    return [type_ for type_ in outputs if isinstance(type_, RankedTensorType)]


class Structured(DestinationStyle, MemoryEffects, SingleBlock):
    """A nest of loops. Each iteration runs the body on one element of each operand, and stores what it yields.

    The operands are the inputs, then the outputs. A subclass gives the first four properties, as fields or otherwise.
    """

    memory_effects = effects_by_field(inputs=READS, outputs=READS | WRITES)
    has_recursive_effects = True
    implicit_terminator = "linalg.yield"
    needs_equal_shapes: ClassVar[bool] = False  # Whether `?` and a static size may not share a loop.

    @property
    def inputs(self) -> tuple[Value, ...]:
        return self.operands[:-1]

    @property
    def outputs(self) -> tuple[Value, ...]:
        return self.operands[-1:]

    @property
    def indexing_maps(self) -> loops.Maps:
        """For each operand, from the loops to its indices."""
        raise NotImplementedError

    @property
    def iterator_types(self) -> tuple[str, ...]:
        """PARALLEL or REDUCTION for each loop."""
        raise NotImplementedError

    @property
    def body(self) -> Block:
        return self.regions[0].blocks[0]

    @property
    def result(self) -> Value:
        """Of an op with one tensor output."""
        return self.results[0]

    def init_span(self) -> slice:
        return slice(len(self.inputs), len(self.operands))

    @per_form
    def shapes(self) -> loops.Shapes:
        return shapes_of(self.operand_types)

    @per_form
    def scalar_types(self) -> tuple[Type, ...]:
        """The types of the body's arguments."""
        return tuple(map(scalar_type, self.operand_types))

    @per_form
    def yielded_types(self) -> tuple[Type, ...]:
        return self.scalar_types[len(self.inputs) :]

    @per_form
    def loop_sizes(self) -> Shape:
        return loops.loop_sizes(self.indexing_maps, self.shapes)

    @property
    def has_dynamic_sizes(self) -> bool:
        return any(DYNAMIC in shape for shape in self.shapes)

    @per_form
    def has_tensors(self) -> bool:
        return any(isinstance(type_, TensorType) for type_ in self.operand_types)

    @per_form
    def has_buffers(self) -> bool:
        return any(isinstance(type_, BaseMemRefType) for type_ in self.operand_types)

    def is_speculatable(self) -> bool:
        return not self.has_buffers

    def always_enters(self, region: Region) -> bool:
        return all(size > 0 for size in self.loop_sizes)

    def admits(self, operand_types: Sequence[Type]) -> bool:
        """Whether it is valid with more static operands, once their sizes have spread to the other operands."""
        maps, shapes = self.indexing_maps, shapes_of(operand_types)
        return loops.sizes_agree(maps, shapes) if self.needs_equal_shapes else not loops.bounds_fault(maps, shapes)

    def verify_regions(self) -> None:
        types = self._verified_scalar_types
        blocks = self.regions[0].blocks
        if not blocks:
            raise self.error("expects to have 1 region with 1 block")
        if blocks[0].argument_types == types:
            return
        arguments = blocks[0].arguments
        if len(arguments) != len(types):
            raise self.error(
                "expected as many non-induction variable region arguments as the number of input/output operands"
            )
        for argument in arguments:
            if argument.type is not types[argument.index]:
                raise self.error(
                    f"expected type of bb argument #{argument.index} ('{argument.type}') "
                    f"to match element or self type of the corresponding operand ('{types[argument.index]}')"
                )

    @per_form
    def _verified_scalar_types(self) -> tuple[Type, ...]:
        """The form's own checks. They are not in `verify` because mlir-opt reports a fault in the body first."""
        for index, output in enumerate(self.outputs, len(self.inputs)):
            if not isinstance(output.type, TensorType | BaseMemRefType):
                raise self.error(f"expected that operand #{index} is a tensor or a memref")
        self.verify_inits()
        if self.operands and self.has_tensors == self.has_buffers:
            raise self.error("expected to have pure tensor or buffer semantics")
        for index, type_ in enumerate(self.operand_types):
            if isinstance(type_, TensorType | BaseMemRefType) and not isinstance(type_, _INDEXED):
                raise self.error(f"operand #{index} must be ranked, but got '{type_}'")
        if fault := loops.indexing_fault(self.indexing_maps, self.shapes, len(self.iterator_types)):
            raise self.error(fault)
        return self.scalar_types


class WithOperandGroups(Structured):
    """Takes any number of inputs and outputs, as far as its syntax goes."""

    inputs = Operands()
    outputs = Operands(ANY_SHAPED)
    result_tensors = Results(ANY_RANKED_TENSOR)
    region = OneRegion()


class Yield(ReturnLike):
    name = "linalg.yield"
    assembly_format = "($values^)? attr-dict (`:` type($values)^)?"

    values = Operands()

    @classmethod
    def of(cls, *values: Value) -> Self:
        return cls.build([values])

    def verify_in_context(self) -> None:
        parent = self.parent
        if not isinstance(parent, Structured):
            if parent is None or len(parent.regions) != 1:
                raise self.error("expected single non-empty parent region")
            raise self.error("expected parent op with LinalgOp interface")
        types = parent.yielded_types
        if self.form.operand_types == types:
            return
        if len(self.operands) != len(types):
            raise self.error(
                f"expected number of yield values ({len(self.operands)}) "
                f"to match the number of inits / outs operands of the enclosing LinalgOp ({len(types)})"
            )
        for number, (have, want) in enumerate(zip(self.operand_types, types, strict=True), 1):
            if have is not want:
                raise self.error(
                    f"type of yield operand {number} ('{have}') doesn't match "
                    f"the element type of the enclosing linalg.generic op ('{want}')"
                )


_LOOP_NUMBER: AttrConstraint[int] = AttrConstraint(
    f"{I64_ATTR.description} whose minimum value is 0",
    lambda it: I64_ATTR.accepts(it) and I64_ATTR.decode(it) >= 0,
    I64_ATTR.decode,
    I64_ATTR.encode,
    "integer",
)


class Index(Pure, MakesNoPoison):
    """The current iteration of a loop of the enclosing op."""

    name = "linalg.index"
    depends_on_parent = True
    assembly_format = "$dim attr-dict `:` type($result)"

    dim = Property(_LOOP_NUMBER)
    result = Result(ANY_INDEX)

    @classmethod
    def of(cls, dim: int) -> Self:
        return cls.build([], [INDEX], dim=dim)

    def verify_in_context(self) -> None:
        parent = self.parent
        if not isinstance(parent, Structured):
            raise self.error("expected parent op with LinalgOp interface")
        if self.dim >= len(parent.iterator_types):
            raise self.error(
                f"expected dim ({self.dim}) to be lower than "
                f"the number of loops ({len(parent.iterator_types)}) of the enclosing LinalgOp"
            )
