"""The affine dialect's ops on memory. Each gives its subscripts as a map of dims and symbols."""

from __future__ import annotations

from typing import ClassVar, NamedTuple

from tensoropt.dialects.affine_loops.ops.inputs import verify_inputs
from tensoropt.dialects.memref.ops.access import LOCALITY_ATTR
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin.types import I1, INDEX, MemRefType, VectorType, element_type_of
from tensoropt.ir.declarations.constraints import (
    AFFINE_MAP_ATTR,
    ANY_INDEX,
    ANY_MEMREF,
    TypeConstraint,
    numbered_case_of,
)
from tensoropt.ir.declarations.fields import Operand, Operands, Property, Result
from tensoropt.ir.declarations.type_relations import TypeRelation
from tensoropt.ir.forms import per_form
from tensoropt.ir.operation import READS, WRITES, Operation
from tensoropt.ir.traits import MemoryEffects, effects_by_field
from tensoropt.ir.values import Value

_VECTOR = TypeConstraint(
    "vector of any type values", lambda it: isinstance(it, VectorType) and it.rank > 0, base=VectorType
)
_ELEMENT = TypeRelation("memref", element_type_of)

_SUBSCRIPTED = "$memref `[` custom<subscripts>($indices, $map) `]`"
_MEMREF_TYPE = "attr-dict `:` type($memref)"


class Access(Operation):
    """Has one memref, whose subscripts are its last operands."""

    # Each kind declares them.
    memref: Operand
    indices: Operands

    map = Property(AFFINE_MAP_ATTR)

    def verify(self) -> None:
        if len(self.map.results) != len(self.memref.shape):
            raise self.error("affine map num results must equal memref rank")
        if self.map.input_count != len(self.indices):
            raise self.error("expects as many subscripts as affine map inputs")

    def verify_in_context(self) -> None:
        verify_inputs(self, self.indices, self.map.dim_count)

    def _verify_vector(self, vector: Value) -> None:
        if element_type_of(vector.type) is not element_type_of(self.memref.type):
            raise self.error("requires memref and vector types of the same elemental type")


class Read(Access, MemoryEffects):
    memory_effects = effects_by_field(memref=READS)

    memref = Operand(ANY_MEMREF)
    indices = Operands(ANY_INDEX)
    result = Result(_ELEMENT)


class Load(Read):
    name = "affine.load"
    assembly_format = f"{_SUBSCRIPTED} {_MEMREF_TYPE}"

    def verify(self) -> None:
        if self.result.type is not element_type_of(self.memref.type):
            raise self.error("result type must match element type of memref")
        super().verify()


class VectorLoad(Read):
    name = "affine.vector_load"
    assembly_format = f"{Load.assembly_format} `,` type($result)"

    result = Result(_VECTOR)

    def verify(self) -> None:
        super().verify()
        self._verify_vector(self.result)


class Write(Access, MemoryEffects):
    memory_effects = effects_by_field(memref=WRITES)

    value = Operand(_ELEMENT)
    memref = Operand(ANY_MEMREF)
    indices = Operands(ANY_INDEX)


class Store(Write):
    name = "affine.store"
    assembly_format = f"$value `,` {_SUBSCRIPTED} {_MEMREF_TYPE}"

    def verify(self) -> None:
        if self.value.type is not element_type_of(self.memref.type):
            raise self.error("value to store must have the same type as memref element type")
        super().verify()


class VectorStore(Write):
    name = "affine.vector_store"
    assembly_format = f"{Store.assembly_format} `,` type($value)"

    value = Operand(_VECTOR)

    def verify(self) -> None:
        super().verify()
        self._verify_vector(self.value)


class Prefetch(Access):
    name = "affine.prefetch"
    assembly_format = f"{_SUBSCRIPTED} `,` $access `,` `locality` `<` $locality `>` `,` $cache {_MEMREF_TYPE}"

    memref = Operand(ANY_MEMREF)
    indices = Operands(ANY_INDEX)
    access = Property(numbered_case_of(("read", "write"), I1, "bool attribute"), key="isWrite")
    locality = Property(LOCALITY_ATTR, key="localityHint")
    cache = Property(numbered_case_of(("instr", "data"), I1, "bool attribute"), key="isDataCache")

    def verify(self) -> None:
        if len(self.map.results) != len(self.memref.shape):
            raise self.error("affine.prefetch affine map num results must equal memref rank")
        if self.map.input_count != len(self.indices):
            raise self.error("too few operands")

    def verify_in_context(self) -> None:
        verify_inputs(self, self.indices, len(self.indices), "index must be a valid dimension or symbol identifier")


class DmaBuffer(NamedTuple):
    role: str  # `src`, `dst` or `tag`.
    place: int  # Of the memref among the operands. The map's follow it.
    map: AffineMap

    @property
    def indices(self) -> slice:
        return slice(self.place + 1, self.place + 1 + self.map.input_count)


class Dma(Operation):
    """Its operands are each buffer with its map's, then the count of elements. The maps are plain attributes."""

    roles: ClassVar[dict[str, str]]  # Each with its name in messages.
    count_lengths: ClassVar[tuple[int, ...]]  # How many operands may follow the buffers'.

    all_operands = Operands()

    @per_form
    def buffers(self) -> list[DmaBuffer]:
        buffers: list[DmaBuffer] = []
        for role in self.roles:
            map_ = self.attributes.entries.get(f"{role}_map")
            if not isinstance(map_, AffineMap):
                raise self.error(f"requires an affine map attribute named '{role}_map'")
            buffers.append(DmaBuffer(role, buffers[-1].indices.stop if buffers else 0, map_))
        return buffers

    @property
    def counts(self) -> tuple[Value, ...]:
        return self.operands[self.buffers[-1].indices.stop :]

    def verify(self) -> None:
        for role, place, _ in self.buffers:
            if place < len(self.operands) and not isinstance(self.operand_types[place], MemRefType):
                raise self.error(f"expected DMA {self.roles[role]} to be of memref type")
        if len(self.counts) not in self.count_lengths:
            raise self.error("incorrect number of operands")

    def verify_in_context(self) -> None:
        for buffer in self.buffers:
            indices = self.operands[buffer.indices]
            subject = f"{buffer.role} index" if len(self.roles) > 1 else "index"
            if any(index.type is not INDEX for index in indices):
                raise self.error(f"{subject} to {self.name.partition('.')[2]} must have 'index' type")
            verify_inputs(self, indices, len(indices), f"{subject} must be a valid dimension or symbol identifier")


class DmaStart(Dma):
    name = "affine.dma_start"
    roles: ClassVar = {"src": "source", "dst": "destination", "tag": "tag"}
    count_lengths = (1, 3)  # A stride, and the elements in each, may follow the count.


class DmaWait(Dma):
    name = "affine.dma_wait"
    roles: ClassVar = {"tag": "tag"}
    count_lengths = (1,)
