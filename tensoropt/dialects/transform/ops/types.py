"""The types of a script's values. Each stands for a list: of payload ops, of payload values, or of attributes."""

from __future__ import annotations

from collections.abc import Callable

from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin.attributes import Attribute, IntegerAttr, TypeAttr
from tensoropt.ir.builtin.types import IntegerType, OpaqueType, Type
from tensoropt.ir.declarations.constraints import STRING_ATTR, TYPE_ATTR, TypeConstraint
from tensoropt.ir.declarations.parametric import DialectType, Parameter


class OpHandleType(DialectType):
    """Stands for payload ops."""


class AnyOp(OpHandleType):
    name = "transform.any_op"


class OpNamed(OpHandleType):
    name = "transform.op"
    assembly_format = "`<` $operation_name `>`"

    operation_name = Parameter(STRING_ATTR)


class AnyValue(DialectType):
    name = "transform.any_value"


class ParamType(DialectType):
    """Stands for attributes."""


class AnyParam(ParamType):
    name = "transform.any_param"


class IntegerParam(ParamType):
    name = "transform.param"
    assembly_format = "`<` $element `>`"

    element = Parameter(TYPE_ATTR)

    def verify(self) -> None:
        if not isinstance(self.element, IntegerType) or self.element.width > 64:
            raise ValueError("only supports integer types with width <=64")


class AffineMapParam(ParamType):
    name = "transform.affine_map"


class TypeParam(ParamType):
    name = "transform.type"


def is_op_handle(type_: Type) -> bool:
    return isinstance(type_, OpHandleType) or type_ is OpaqueType("!pdl.operation")


def is_value_handle(type_: Type) -> bool:
    return isinstance(type_, AnyValue)


def is_param(type_: Type) -> bool:
    return isinstance(type_, ParamType)


def is_foreign(type_: Type) -> bool:
    """Whether an extension of the dialect defines it, so that we cannot tell what it stands for."""
    return isinstance(type_, OpaqueType) and not is_op_handle(type_)


def are_alike(first: Type, second: Type) -> bool:
    """Whether they may stand for the same kind of thing."""
    kinds = (is_op_handle, is_value_handle, is_param)
    return is_foreign(first) or is_foreign(second) or any(kind(first) and kind(second) for kind in kinds)


def param_fault(type_: Type, attribute: Attribute) -> str | None:
    """Why a parameter of that type cannot stand for the attribute."""
    if isinstance(type_, AffineMapParam) and not isinstance(attribute, AffineMap):
        return f"expected affine map attribute, got {attribute}"
    if isinstance(type_, TypeParam) and not isinstance(attribute, TypeAttr):
        return f"expected type attribute, got {attribute}"
    if not isinstance(type_, IntegerParam):
        return None
    if not isinstance(attribute, IntegerAttr):
        return f"expected parameter to be an integer attribute, got {attribute}"
    if attribute.type is not type_.element:
        return (
            f"expected the type of the parameter attribute ('{attribute.type}') "
            f"to match the parameter type ('{type_.element}')"
        )
    return None


def _any_of(description: str, *kinds: Callable[[Type], bool]) -> TypeConstraint:
    return TypeConstraint(description, lambda type_: any(kind(type_) for kind in (*kinds, is_foreign)))


OP_HANDLE = _any_of("TransformHandleTypeInterface instance", is_op_handle)
VALUE_HANDLE = _any_of("TransformValueHandleTypeInterface instance", is_value_handle)
PARAM = _any_of("TransformParamTypeInterface instance", is_param)
ANY_HANDLE = _any_of("any transform handle", is_op_handle, is_value_handle)
OP_HANDLE_OR_PARAM = _any_of("transform any param type or any handle type", is_op_handle, is_param)
ANY_HANDLE_OR_PARAM = _any_of("any transform handle or parameter", is_op_handle, is_value_handle, is_param)


def handle_to(name: str) -> TypeConstraint:
    """Only `!transform.op<"name">`."""
    return TypeConstraint(
        f"Transform IR handle to {name} operations", lambda it: isinstance(it, OpNamed) and it.operation_name == name
    )
