"""Builds the builtin types from the rules of `attributes.lark`."""

from __future__ import annotations

from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin import types
from tensoropt.ir.builtin.attributes import (
    Attribute,
    DictionaryAttr,
    IntegerAttr,
    OpaqueAttr,
    StridedLayoutAttr,
    StringAttr,
)
from tensoropt.ir.builtin.floats import FLOAT_FORMATS
from tensoropt.ir.builtin.types import DYNAMIC, Type
from tensoropt.ir.diagnostics import MlirError
from tensoropt.syntax.builtin.scope import AttributeScope
from tensoropt.syntax.lexer import Token
from tensoropt.syntax.limits import MAX_INTEGER_WIDTH
from tensoropt.syntax.rules import Rules

RULES = Rules(
    function_type=lambda _, inputs, results: types.FunctionType(inputs, results),
    index_type=lambda _: types.INDEX,
    none_type=lambda _: types.NONE,
    tuple_type=lambda _, *members: types.TupleType(members),
)
rule = RULES.rule

# Only its own dialect knows where an opaque type or attribute may stand, so it may stand anywhere.
_VECTOR_ELEMENTS = (types.IntegerType, types.FloatType, types.IndexType, types.OpaqueType)
_TENSOR_ELEMENTS = (*_VECTOR_ELEMENTS, types.ComplexType, types.VectorType)
_MEMREF_ELEMENTS = (*_TENSOR_ELEMENTS, types.BaseMemRefType)
_MEMORY_SPACES = (IntegerAttr, StringAttr, DictionaryAttr, OpaqueAttr)


def _int64(digits: str) -> int | None:
    digits = digits.lstrip("0") or "0"
    return value if len(digits) < 20 and (value := int(digits)) < 2**63 else None


def _shape(sizes: Token | None) -> list[int]:
    if sizes is None:
        return []
    shape = []
    for text in sizes.text.split("x")[:-1]:
        size = DYNAMIC if "?" in text else _int64(text.strip("[] \t\r\n\f\v"))
        if size is None:
            raise sizes.error("invalid dimension")
        shape.append(size)
    return shape


def _require(element: Type, allowed: tuple[type[Type], ...], complaint: str) -> Type:
    if not isinstance(element, allowed):
        raise MlirError(complaint)
    return element


@rule
def integer_type(scope: AttributeScope, name: Token) -> Type:
    signedness, _, digits = name.text.partition("i")
    width = _int64(digits)
    if width is None or width >> 32:
        raise name.error("invalid integer width")
    if width > MAX_INTEGER_WIDTH:
        raise name.error(f"integer bitwidth is limited to {MAX_INTEGER_WIDTH} bits")
    return types.IntegerType(width, signedness)  # type: ignore[arg-type]


@rule
def float_type(scope: AttributeScope, name: Token) -> Type:
    if name.text not in FLOAT_FORMATS:
        raise name.error("expected non-function type")
    return types.FloatType(name.text)


@rule
def complex_type(scope: AttributeScope, element: Type) -> Type:
    _require(element, (types.IntegerType, types.FloatType), "invalid element type for complex")
    return types.ComplexType(element)


@rule
def ranked_tensor_type(scope: AttributeScope, sizes: Token | None, element: Type, encoding: Attribute | None) -> Type:
    _require(element, _TENSOR_ELEMENTS, "invalid tensor element type")
    return types.RankedTensorType(_shape(sizes), element, encoding)


@rule
def unranked_tensor_type(scope: AttributeScope, rank: Token, element: Type, encoding: Attribute | None) -> Type:
    _require(element, _TENSOR_ELEMENTS, "invalid tensor element type")
    if encoding is not None:
        raise MlirError("cannot apply encoding to unranked tensor")
    return types.UnrankedTensorType(element)


@rule
def vector_type(scope: AttributeScope, sizes: Token | None, element: Type) -> Type:
    _require(element, _VECTOR_ELEMENTS, "failed to verify 'elementType': VectorElementTypeInterface instance")
    shape = _shape(sizes)
    if 0 in shape:
        raise MlirError(f"vector types must have positive constant sizes but got {', '.join(map(str, shape))}")
    scalable = [dim for dim, size in enumerate(sizes.text.split("x")) if "[" in size] if sizes else []
    return types.VectorType(shape, element, scalable)


@rule
def memref_type(scope: AttributeScope, sizes: Token | None, element: Type, *extras: Attribute) -> Type:
    _require(element, _MEMREF_ELEMENTS, "invalid memref element type")
    shape = _shape(sizes)
    layout, space = _layout_and_memory_space(extras)
    if isinstance(layout, StridedLayoutAttr) and len(layout.strides) != len(shape):
        raise MlirError("expected the number of strides to match the rank")
    if isinstance(layout, AffineMap):
        if layout.dim_count != len(shape):
            raise MlirError(f"memref layout mismatch between rank and affine map: {len(shape)} != {layout.dim_count}")
        if layout.is_identity:
            layout = None
    return types.MemRefType(shape, element, layout, space)


@rule
def unranked_memref_type(scope: AttributeScope, rank: Token, element: Type, *extras: Attribute) -> Type:
    _require(element, _MEMREF_ELEMENTS, "invalid memref element type")
    layout, space = _layout_and_memory_space(extras)
    if layout is not None:
        raise MlirError("cannot have affine map for unranked memref type")
    return types.UnrankedMemRefType(element, space)


def _layout_and_memory_space(extras: tuple[Attribute, ...]) -> tuple[Attribute | None, Attribute | None]:
    layout = space = None
    for extra in extras:
        is_layout = isinstance(extra, AffineMap | StridedLayoutAttr)
        if space is not None and is_layout:
            raise MlirError("expected memory space to be last in memref type")
        if space is not None:
            raise MlirError("multiple memory spaces specified in memref type")
        layout, space = (extra, None) if is_layout else (layout, extra)
    if space is not None and not isinstance(space, _MEMORY_SPACES):
        raise MlirError("unsupported memory space Attribute")
    is_default = isinstance(space, IntegerAttr) and not space.unsigned
    return layout, None if is_default else space
