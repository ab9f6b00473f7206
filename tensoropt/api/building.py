"""Makes ops, with whatever their custom syntax would imply."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, TypeVar, overload

from tensoropt.execute import require_run_extra
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.attributes import Attribute, StringAttr, TypeAttr
from tensoropt.ir.builtin.elements import DenseElementsAttr, DenseResourceAttr
from tensoropt.ir.builtin.resources import add_resource
from tensoropt.ir.builtin.types import INDEX, Shape, TensorType, Type
from tensoropt.ir.cloning import rebuild
from tensoropt.ir.declarations.fields import PropertyField
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.operation import OperandGroup, Operation
from tensoropt.ir.program import Program
from tensoropt.ir.suggestions import did_you_mean
from tensoropt.ir.traits import DestinationStyle, SingleBlock
from tensoropt.ir.unregistered import op_kind
from tensoropt.ir.values import Value
from tensoropt.syntax.reading.fragments import read_attribute, read_type

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from tensoropt.dialects.arith.ops import Constant

_Op = TypeVar("_Op", bound=Operation)

Values = Value | Operation | Sequence[Value | Operation] | None  # An op stands for its results.
Types = Type | str | Iterable[Type | str]
Body = Callable[..., Values]

_LINALG_BODIES = ("linalg.generic", "linalg.map", "linalg.reduce")
_INDEXED_BODIES = ("tensor.generate", "tensor.pad")

# The ops made so far by the innermost `body` function that is running.
_BUILT: ContextVar[list[Operation] | None] = ContextVar("built", default=None)


@overload
def build(
    name: type[_Op],
    operands: Sequence[Values] = (),
    result_types: Types = (),
    *,
    regions: Iterable[Region] = (),
    body: Body | None = None,
    **properties: object,
) -> _Op: ...


@overload
def build(
    name: str,
    operands: Sequence[Values] = (),
    result_types: Types = (),
    *,
    regions: Iterable[Region] = (),
    body: Body | None = None,
    **properties: object,
) -> Operation: ...


def build(
    name: str | type[Operation],
    operands: Sequence[Values] = (),
    result_types: Types = (),
    *,
    regions: Iterable[Region] = (),
    body: Body | None = None,
    **properties: object,
) -> Operation:
    """A new op, in no block yet. `operands` has an entry for each of the op's groups: a value, a list or None.

    `body` is called with the arguments of the op's block. The ops that it builds go there, and its result is yielded.
    """
    kind = op_kind(name) if isinstance(name, str) else name
    if not hasattr(kind, "name"):
        raise MlirError(f"{kind.__name__} is a family of ops; give the name of one")
    types = [*map(_type, [result_types] if isinstance(result_types, Type | str) else result_types)]
    op = kind.build(_groups(kind, operands, properties), types, regions=regions, **_properties(kind, properties))
    try:
        if not op.results and (inferred := _inferred_results(op)):
            op.drop_uses()
            op = rebuild(op, result_types=inferred)
        if body is not None:
            _add_written_body(op, body)
        elif op.has_implied_body and not op.regions:
            _add_implied_body(op)
        op.add_implied_attributes()
    except Exception:
        op.erase()  # Its operands must not keep it as a user.
        raise
    if (built := _BUILT.get()) is not None:
        built.append(op)
    return op


def constant(data: ArrayLike, type: Type | str | None = None, *, resource_in: Program | None = None) -> Constant:
    """An `arith.constant`, in no block yet. `type` is the constant's or its elements', and by default the array's.

    With `resource_in`, the elements of a tensor go into that program's resources, unless they are all equal.
    """
    require_run_extra()
    from tensoropt.dialects.arith.ops import Constant
    from tensoropt.execute.interpreter.exchange import as_attribute

    value = as_attribute(data, None if type is None else _type(type))
    if fault := Constant.fault_in(value, value.type):
        raise MlirError(f"no constant can have type '{value.type}': {fault}")
    if resource_in is not None and isinstance(value, DenseElementsAttr) and value.data and not value.is_splat:
        value = DenseResourceAttr(add_resource(resource_in, value.data), value.type)
    return build(Constant, value=value)


def _type(given: Type | str) -> Type:
    return read_type(given) if isinstance(given, str) else given


def _values(given: Values) -> list[Value]:
    if isinstance(given, Value | Operation):
        return [given] if isinstance(given, Value) else [*given.results]
    if given is not None and (isinstance(given, str) or not isinstance(given, Iterable)):
        raise TypeError(f"expected a value, an op or a list of them, not {given!r}")
    return [value for it in given or () for value in _values(it)]


def _groups(kind: type[Operation], operands: Sequence[Values], properties: dict[str, object]) -> list[OperandGroup]:
    groups: list[OperandGroup] = [*map(_values, operands)]
    if not kind.has_segments:
        return groups
    named = [it.dynamic for it in kind.index_lists if it.name in properties]
    names = [field.name for field in kind.operand_fields if field not in named]
    if len(groups) > len(names):
        raise MlirError(f"'{kind.name}' takes the operand groups [{', '.join(names)}], but got {len(groups)}")
    return groups + [None] * (len(names) - len(groups))


def _properties(kind: type[Operation], given: dict[str, object]) -> dict[str, Any]:
    known = [field.name for field in (*kind.property_fields.values(), *kind.index_lists)]
    for key in given:
        if key not in known:
            raise MlirError(f"'{kind.name}' has no property '{key}'{did_you_mean(key, known)}")
    return {
        key: _read(it, value) if isinstance(it := kind.fields[key], PropertyField) else value
        for key, value in given.items()
    }


def _read(field: PropertyField, value: object) -> object:
    """A type, an attribute or an indexing map may be given as its text."""
    if field.name == "indexing_maps" and isinstance(value, list | tuple):
        return [read_attribute(it) if isinstance(it, str) else it for it in value]
    if isinstance(value, str) and field.constraint.encode is TypeAttr:
        return read_type(value)
    if isinstance(value, str) and field.constraint.base not in (Attribute, StringAttr):
        return read_attribute(value)
    return value


def _inferred_results(op: Operation) -> list[Type]:
    """For an op whose declaration does not say what they are."""
    if all(field.is_variadic for field in op.result_fields):
        inits = op.dps_inits if isinstance(op, DestinationStyle) else ()
        return [init.type for init in inits if isinstance(init.type, TensorType)]
    try:
        shape = _inferred_shape(op)
    except (AssertionError, AttributeError, LookupError, TypeError, ValueError):  # The op has not been verified.
        raise MlirError(f"the operands and properties of '{op.name}' give it no result type") from None
    if shape is None:
        raise MlirError(f"the result type of '{op.name}' does not follow from its operands; give result_types")
    return [op.operands[0].tensor_type.with_shape(shape)]


def _inferred_shape(op: Operation) -> Shape | None:
    from tensoropt.dialects.tensor.ops import CollapseShape, Concat, ExpandShape, ExtractSlice, Pad
    from tensoropt.dialects.tensor.ops.slices import padded_shape

    match op:
        case CollapseShape():
            return op.reassociation.collapsed_shape(op.src.shape)
        case Concat():
            return op.infer_shape(op.dim, op.inputs)
        case ExpandShape():
            return op.static_output_shape
        case ExtractSlice():
            return op.static_sizes
        case Pad():
            return padded_shape(op.source.shape, op.static_low, op.static_high)
    return None


def _add_written_body(op: Operation, body: Body) -> None:
    if op.regions or op.name not in _LINALG_BODIES + _INDEXED_BODIES:
        raise MlirError(f"`body` stands for the `regions` of one of {', '.join(_LINALG_BODIES + _INDEXED_BODIES)}")
    assert isinstance(op, SingleBlock)
    if op.name in _INDEXED_BODIES:
        block = Block([INDEX] * len(op.results[0].shape))
    else:
        from tensoropt.dialects.linalg.ops.structured import scalar_type

        block = Block(map(scalar_type, op.operand_types))
    op.regions = (Region(block),)
    op.regions[0].parent = op
    built: list[Operation] = []
    token = _BUILT.set(built)
    try:
        build(op.implicit_terminator, [body(*block.arguments)])
    finally:
        _BUILT.reset(token)
        for nested in built:
            if nested.block is None:
                block.insert(nested)


def _add_implied_body(op: Operation) -> None:
    from tensoropt.dialects.linalg.ops import Elementwise, Named
    from tensoropt.dialects.linalg.ops.scalars import UnsupportedTypesError

    assert isinstance(op, Named)
    if len(op.operands) != op.input_count + 1:
        raise op.error(f"takes {op.input_count + 1} operands, but got {len(op.operands)}")
    if isinstance(op, Elementwise) and not op.indexing_maps:
        op.update(indexing_maps=[AffineMap.identity(len(op.shapes[-1]))] * len(op.operands))
    try:
        op.add_body()
    except UnsupportedTypesError as error:
        raise op.error(str(error)) from None
