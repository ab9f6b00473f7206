"""The vector ops that load and store without padding, and `vector.print`."""

from __future__ import annotations

from tensoropt.dialects.vector.ops.constraints import (
    ANY_VECTOR,
    MASK_WITH_DIMS,
    PUNCTUATION_ATTR,
    VECTOR_WITH_DIMS,
    vector_type,
    vectors,
)
from tensoropt.dialects.vector.ops.masks import Maskable
from tensoropt.ir.builtin.types import (
    I1,
    BaseMemRefType,
    FloatType,
    IndexType,
    IntegerType,
    MemRefType,
    RankedType,
    Shape,
    TensorType,
    Type,
    VectorType,
    element_type_of,
)
from tensoropt.ir.declarations.constraints import (
    ALIGNMENT_ATTR,
    ANY_INDEX,
    ANY_MEMREF,
    ANY_RANKED_TENSOR,
    BOOL_ATTR,
    STRING_ATTR,
    TypeConstraint,
)
from tensoropt.ir.declarations.fields import (
    Operand,
    Operands,
    OptionalOperand,
    OptionalProperty,
    OptionalResult,
    Property,
    Result,
)
from tensoropt.ir.declarations.type_relations import FAILED
from tensoropt.ir.operation import READS, WRITES, Operation
from tensoropt.ir.traits import MemoryEffects, Pure, effects_by_field
from tensoropt.ir.values import Value
from tensoropt.shapes.strided_layout import has_identity_layout, strided_layout, with_canonical_layout

_STATIC_MEMREF = TypeConstraint(
    "statically shaped memref of any type values",
    lambda it: isinstance(it, MemRefType) and it.is_static,
    base=MemRefType,
)
_TENSOR_OR_MEMREF = TypeConstraint.of_class("Tensor or MemRef of any type values", TensorType, BaseMemRefType)
_FIXED_MASK = vectors(
    f"fixed-length {MASK_WITH_DIMS.description}", lambda it: MASK_WITH_DIMS.accepts(it) and not it.scalable_dims
)
_INDEX_VECTOR = vectors(
    "vector of integer or index values", lambda it: it.rank and isinstance(it.element, IntegerType | IndexType)
)


class Access(MemoryEffects):
    """Loads or stores a vector whose first element is at `base[start]`."""

    alignment = OptionalProperty(ALIGNMENT_ATTR)

    base: Operand  # Each kind declares it in its own place.

    @property
    def start(self) -> tuple[Value, ...]:
        """The group of indices that follows the base."""
        group = self.operand_fields[self.operand_fields.index(self.fields["base"]) + 1]
        return self.operands[group.span(self)]

    @property
    def vector(self) -> Value:
        raise NotImplementedError

    @property
    def _vector_name(self) -> str:
        """In messages."""
        return "result" if self.vector.op is self else "valueToStore"

    def _verify_base(self, types: str = "type") -> None:
        base = self.base.type
        if not isinstance(base, RankedType):
            raise self.error("requires base to be a memref or ranked tensor type")
        element = element_type_of(base.element) if isinstance(self, Unmasked) else base.element
        if element is not vector_type(self.vector).element:
            raise self.error(f"base and {self._vector_name} element {types} should match")
        if len(self.start) != base.rank:
            raise self.error(f"requires {base.rank} indices")


class Unmasked(Access):
    nontemporal = OptionalProperty(BOOL_ATTR, implied=False)

    def _verify_memref(self, rank_fault: str) -> None:
        base, vector = self.base.type, vector_type(self.vector)
        assert isinstance(base, MemRefType)
        if not has_fitting_stride(base, vector):
            raise self.error("most minor memref dim must have unit stride")
        if base.rank < vector.rank:
            raise self.error(rank_fault)
        if isinstance(base.element, VectorType) and base.element is not vector:
            raise self.error(f"base memref and {self._vector_name} vector types should match")


def has_fitting_stride(base: Type, vector: VectorType) -> bool:
    """For a plain load or store. Unless the vector has one element, the last stride must be 1."""
    if vector.element_count == 1 and not vector.scalable_dims:
        return True
    layout = strided_layout(base)
    return layout is not None and layout.strides[-1:] in ((), (1,))


class Load(Unmasked):
    name = "vector.load"
    memory_effects = effects_by_field(base=READS)
    assembly_format = "$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)"

    base = Operand(ANY_MEMREF)
    indices = Operands(ANY_INDEX)
    result = Result(ANY_VECTOR)

    @property
    def vector(self) -> Value:
        return self.results[0]

    def verify(self) -> None:
        self._verify_memref("destination memref has lower rank than the result vector")
        self._verify_base("types")


class Store(Unmasked):
    name = "vector.store"
    memory_effects = effects_by_field(base=WRITES)
    assembly_format = "$value_to_store `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($value_to_store)"

    value_to_store = Operand(ANY_VECTOR)
    base = Operand(ANY_MEMREF)
    indices = Operands(ANY_INDEX)

    @property
    def vector(self) -> Value:
        return self.operands[0]

    def verify(self) -> None:
        self._verify_memref("source memref has lower rank than the vector to store")
        self._verify_base()


class Masked(Access):
    """Touches only the elements whose bit in `mask` is set."""

    mask: Operand

    def _verify_shape(self, other: Shape, what: str, count: int | None = None) -> None:
        """That the vector agrees with another in its first `count` dims, or in all."""
        if self.vector.shape[:count] != other[:count]:
            raise self.error(f"expected {self._vector_name} {what}")


class MaskedRead(Masked):
    memory_effects = effects_by_field(base=READS)
    assembly_format = (
        "$base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict `:` "
        "type($base) `,` type($mask) `,` type($pass_thru) `into` type($result)"
    )

    pass_thru: Operand
    result = Result(VECTOR_WITH_DIMS)

    @property
    def vector(self) -> Value:
        return self.results[0]

    def _verify_pass_thru(self) -> None:
        if self.pass_thru.type is not self.result.type:
            raise self.error("expected pass_thru of same type as result type")


class MaskedWrite(Masked):
    memory_effects = effects_by_field(base=WRITES)
    assembly_format = (
        "$base `[` $indices `]` `,` $mask `,` $value_to_store attr-dict `:` "
        "type($base) `,` type($mask) `,` type($value_to_store)"
    )

    @property
    def vector(self) -> Value:
        return self.operands[-1]


class MaskedLoad(MaskedRead):
    name = "vector.maskedload"

    base = Operand(ANY_MEMREF)
    indices = Operands(ANY_INDEX)
    mask = Operand(MASK_WITH_DIMS)
    pass_thru = Operand(VECTOR_WITH_DIMS)

    def verify(self) -> None:
        self._verify_base()
        self._verify_shape(self.mask.shape, "shape to match mask shape")
        self._verify_pass_thru()


class MaskedStore(MaskedWrite):
    name = "vector.maskedstore"

    base = Operand(ANY_MEMREF)
    indices = Operands(ANY_INDEX)
    mask = Operand(MASK_WITH_DIMS)
    value_to_store = Operand(VECTOR_WITH_DIMS)

    def verify(self) -> None:
        self._verify_base()
        self._verify_shape(self.mask.shape, "shape to match mask shape")


class ExpandLoad(MaskedRead):
    name = "vector.expandload"

    base = Operand(ANY_MEMREF)
    indices = Operands(ANY_INDEX)
    mask = Operand(_FIXED_MASK)
    pass_thru = Operand(VECTOR_WITH_DIMS)

    def verify(self) -> None:
        self._verify_base()
        self._verify_shape(self.mask.shape, "dim to match mask dim", 1)
        self._verify_pass_thru()


class CompressStore(MaskedWrite):
    name = "vector.compressstore"

    base = Operand(ANY_MEMREF)
    indices = Operands(ANY_INDEX)
    mask = Operand(_FIXED_MASK)
    value_to_store = Operand(VECTOR_WITH_DIMS)

    def verify(self) -> None:
        self._verify_base()
        self._verify_shape(self.mask.shape, "dim to match mask dim", 1)


class Gather(MaskedRead, Maskable):
    name = "vector.gather"
    assembly_format = (
        "$base `[` $offsets `]` ` ` `[` $indices `]` `,` $mask `,` $pass_thru attr-dict `:` "
        "type($base) `,` type($indices) `,` type($mask) `,` type($pass_thru) `into` type($result)"
    )

    base = Operand(_TENSOR_OR_MEMREF)
    offsets = Operands(ANY_INDEX)
    indices = Operand(_INDEX_VECTOR)
    mask = Operand(MASK_WITH_DIMS)
    pass_thru = Operand(VECTOR_WITH_DIMS)

    def effects(self) -> int:
        """MLIR says so of a tensor too."""
        return READS

    def expected_mask_type(self) -> VectorType:
        return vector_type(self.indices).with_element(I1)

    def verify(self) -> None:
        self._verify_base()
        self._verify_shape(self.indices.shape, "dim to match indices dim")
        self._verify_shape(self.mask.shape, "dim to match mask dim")
        self._verify_pass_thru()


class Scatter(MaskedWrite):
    name = "vector.scatter"
    assembly_format = (
        "$base `[` $offsets `]` ` ` `[` $indices `]` `,` $mask `,` $value_to_store attr-dict `:` "
        "type($base) `,` type($indices) `,` type($mask) `,` type($value_to_store) (`->` type($result)^)?"
    )

    base = Operand(_TENSOR_OR_MEMREF)
    offsets = Operands(ANY_INDEX)
    indices = Operand(_INDEX_VECTOR)
    mask = Operand(MASK_WITH_DIMS)
    value_to_store = Operand(VECTOR_WITH_DIMS)
    result = OptionalResult(ANY_RANKED_TENSOR)

    def effects(self) -> int:
        """MLIR says so of a tensor too."""
        return WRITES

    def verify(self) -> None:
        self._verify_base()
        self._verify_shape(self.indices.shape, "dim to match indices dim")
        self._verify_shape(self.mask.shape, "dim to match mask dim")


class TypeCast(Pure):
    name = "vector.type_cast"
    assembly_format = "$memref attr-dict `:` type($memref) `to` type($result)"

    memref = Operand(_STATIC_MEMREF)
    result = Result(ANY_MEMREF)

    def verify(self) -> None:
        source, result = self.memref.type, self.result.type
        assert isinstance(source, MemRefType) and isinstance(result, MemRefType)
        for what, type_ in ("operand", source), ("result", result):
            if not has_identity_layout(with_canonical_layout(type_)):
                raise self.error(f"expects {what} to be a memref with identity layout")
        if source.memory_space is not result.memory_space:
            raise self.error("expects result in same memory space")
        if element_type_of(source.element) is not element_type_of(result.element):
            raise self.error(f"expects result and operand with same underlying scalar type: '{result}'")
        if _shape_in_scalars(source) != _shape_in_scalars(result):
            raise self.error(f"expects concatenated result and operand shapes to be equal: '{result}'")


def _shape_in_scalars(type_: MemRefType) -> Shape:
    return type_.shape + (type_.element.shape if isinstance(type_.element, VectorType) else ())


class Print(Operation):
    name = "vector.print"
    assembly_format = "($source^ `:` type($source))? (`str` $string^)? (`punctuation` $punctuation^)? attr-dict"

    source = OptionalOperand(TypeConstraint.of_class("", VectorType, IntegerType, IndexType, FloatType))
    punctuation = Property(PUNCTUATION_ATTR, default="newline")
    string = OptionalProperty(STRING_ATTR, key="stringLiteral")

    def effects(self) -> int:
        return WRITES

    def verify(self) -> None:
        if self.string is not None and (self.source or self.punctuation != "newline"):
            raise self.error(f"{FAILED} `source` or `punctuation` are not set when printing strings")
