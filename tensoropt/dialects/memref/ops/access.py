"""The ops that read and write a memref's elements."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.arith.ops.constraints import ATOMIC_RMW_KIND_ATTR
from tensoropt.dialects.memref.ops.constraints import (
    MEMREF_OF_NUMBERS,
    NUMBER,
)
from tensoropt.ir.builtin.types import (
    I32,
    INDEX,
    FloatType,
    MemRefType,
    Type,
    element_type_of,
    have_compatible_shapes,
)
from tensoropt.ir.declarations.constraints import (
    ALIGNMENT_ATTR,
    ANY_INDEX,
    ANY_MEMREF,
    ANY_RANKED_OR_UNRANKED_MEMREF,
    BOOL_ATTR,
    integer_of,
)
from tensoropt.ir.declarations.fields import (
    OneRegion,
    Operand,
    Operands,
    OptionalProperty,
    Property,
    Result,
)
from tensoropt.ir.declarations.type_relations import FAILED, element_of
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.forms import per_form
from tensoropt.ir.operation import READS, WRITES, Operation
from tensoropt.ir.traits import (
    HasParent,
    MemoryEffects,
    ReturnLike,
    SingleBlock,
    effects_by_field,
)

LOCALITY_ATTR = integer_of(
    "32-bit signless integer attribute whose minimum value is 0 whose maximum value is 3", I32, lambda it: 0 <= it <= 3
)
_FLOAT_KINDS = ("addf", "maximumf", "minimumf", "mulf")
_UNCHECKED_KINDS = ("assign", "maxnumf", "minnumf")  # mlir-opt lets these have any type.


class _WithHints(Operation):
    nontemporal = OptionalProperty(BOOL_ATTR, implied=False)
    alignment = OptionalProperty(ALIGNMENT_ATTR)


class Load(_WithHints, MemoryEffects):
    name = "memref.load"
    memory_effects = effects_by_field(memref=READS)
    assembly_format = "$memref `[` $indices `]` attr-dict `:` type($memref)"

    memref = Operand(ANY_MEMREF)
    indices = Operands(ANY_INDEX)
    result = Result(element_of("memref", f"{FAILED} result type matches element type of 'memref'"))

    def verify(self) -> None:
        have, want = len(self.indices), len(self.memref.shape)
        if have != want:
            raise self.error(f"incorrect number of indices for load, expected {want} but got {have}")


class Store(_WithHints, MemoryEffects):
    name = "memref.store"
    memory_effects = effects_by_field(memref=WRITES)
    assembly_format = "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)"

    value = Operand(element_of("memref", f"{FAILED} type of 'value' matches element type of 'memref'"))
    memref = Operand(ANY_MEMREF)
    indices = Operands(ANY_INDEX)

    def verify(self) -> None:
        if len(self.indices) != len(self.memref.shape):
            raise self.error("store index operand count not equal to memref rank")


class Copy(MemoryEffects):
    name = "memref.copy"
    memory_effects = effects_by_field(source=READS, target=WRITES)
    assembly_format = "$source `,` $target attr-dict `:` type($source) `to` type($target)"

    source = Operand(ANY_RANKED_OR_UNRANKED_MEMREF)
    target = Operand(ANY_RANKED_OR_UNRANKED_MEMREF)

    def verify(self) -> None:
        if element_type_of(self.source.type) is not element_type_of(self.target.type):
            raise self.error("requires the same element type for all operands")
        if not have_compatible_shapes(self.source.type, self.target.type):
            raise self.error("requires the same shape for all operands")


class AtomicRMW(MemoryEffects):
    """Gives the element as it was before."""

    name = "memref.atomic_rmw"
    memory_effects = effects_by_field(memref=READS | WRITES)
    all_types_match = ("value", "result")
    assembly_format = (
        "$kind $value `,` $memref `[` $indices `]` attr-dict `:` `(` type($value) `,` type($memref) `)` "
        "`->` type($result)"
    )

    kind = Property(ATOMIC_RMW_KIND_ATTR)
    value = Operand(NUMBER, element_of("memref"))
    memref = Operand(MEMREF_OF_NUMBERS)
    indices = Operands(ANY_INDEX)
    result = Result(NUMBER)

    def verify(self) -> None:
        if len(self.indices) != len(self.memref.shape):
            raise self.error("expects the number of subscripts to be equal to memref rank")
        wants_float = self.kind in _FLOAT_KINDS
        if self.kind not in _UNCHECKED_KINDS and wants_float != isinstance(self.value.type, FloatType):
            raise self.error(
                f"with kind '{self.kind}' expects {'a floating-point' if wants_float else 'an integer'} type"
            )


class GenericAtomicRMW(SingleBlock, MemoryEffects):
    name = "memref.generic_atomic_rmw"
    memory_effects = effects_by_field(memref=READS | WRITES)
    implicit_terminator = "memref.atomic_yield"

    memref = Operand(MEMREF_OF_NUMBERS)
    indices = Operands(ANY_INDEX)
    result = Result(NUMBER, element_of("memref"))
    body = OneRegion(key="atomic_body")

    def verify_in_context(self) -> None:
        if not self.body.blocks or len(self.body.entry.arguments) != 1:
            raise self.error("expected single number of entry block arguments")
        if self.body.entry.arguments[0].type is not self.result.type:
            raise self.error("expected block argument of the same type result type")
        for op in [nested for outer in self.body.ops() for nested in outer.walk()]:
            if op.effects():
                raise MlirError(f"body of '{self.name}' should contain only operations with no side effects", op)


class AtomicYield(ReturnLike, HasParent):
    name = "memref.atomic_yield"
    parent_names = (GenericAtomicRMW.name,)
    assembly_format = "$value attr-dict `:` type($value)"

    value = Operand(key="result")

    def verify_in_context(self) -> None:
        assert self.parent is not None
        have, want = self.value.type, self.parent.result_types[0]
        if have is not want:
            raise self.error(f"types mismatch between yield op: '{have}' and its parent: '{want}'")


class Prefetch(MemoryEffects):
    name = "memref.prefetch"
    memory_effects = effects_by_field(memref=WRITES)

    memref = Operand(ANY_MEMREF)
    indices = Operands(ANY_INDEX)
    is_write = Property(BOOL_ATTR, key="isWrite")
    locality = Property(LOCALITY_ATTR, key="localityHint")
    is_data_cache = Property(BOOL_ATTR, key="isDataCache")

    def verify(self) -> None:
        if len(self.indices) != len(self.memref.shape):
            raise self.error("too few indices")


class DmaStart(Operation):
    """Its operands are `source[...], destination[...], count, tag[...]`, then perhaps a stride and a count for each."""

    name = "memref.dma_start"

    inputs = Operands()

    @per_form
    def places(self) -> tuple[slice, ...]:
        """Which operands are the source, the destination and the tag, each with its indices."""
        types, places, start, least = self.operand_types, [], 0, 4
        if len(types) < least:
            raise self.error(f"expected at least {least} operands")
        for role in "source", "destination", "tag":
            if role == "tag":
                self._verify_indices(types[start : start + 1], "num elements to be of index type")
                start += 1
            memref = types[start]
            if not isinstance(memref, MemRefType):
                raise self.error(f"expected {role} to be of memref type")
            if len(types) < (least := least + memref.rank):
                raise self.error(f"expected at least {least} operands")
            places.append(slice(start, start + 1 + memref.rank))
            self._verify_indices(types[places[-1]][1:], f"{role} indices to be of index type")
            start = places[-1].stop
        return tuple(places)

    def _verify_indices(self, types: Sequence[Type], expectation: str) -> None:
        if any(type_ is not INDEX for type_ in types):
            raise self.error(f"expected {expectation}")

    def verify(self) -> None:
        rest = self.operand_types[self.places[-1].stop :]
        if len(rest) not in (0, 2):
            raise self.error("incorrect number of operands")
        self._verify_indices(rest, "stride and num elements per stride to be of type index")


class DmaWait(Operation):
    name = "memref.dma_wait"
    assembly_format = "$tag `[` $tag_indices `]` `,` $count attr-dict `:` type($tag)"

    tag = Operand(ANY_MEMREF, key="tag_mem_ref")
    tag_indices = Operands(ANY_INDEX)
    count = Operand(ANY_INDEX, key="num_elements")

    def verify(self) -> None:
        have, want = len(self.tag_indices), len(self.tag.shape)
        if have != want:
            raise self.error(
                "expected tagIndices to have the same number of elements as the tagMemRef rank, "
                f"expected {want}, but got {have}"
            )
