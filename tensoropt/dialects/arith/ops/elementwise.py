"""How the operand and result types of an elementwise op must agree. The math dialect shares these traits."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.ir.builtin.types import (
    DYNAMIC,
    I1,
    RankedTensorType,
    RankedType,
    ShapedType,
    TensorType,
    Type,
    VectorType,
    element_type_of,
    have_compatible_shapes,
    with_element_type,
)
from tensoropt.ir.declarations.type_relations import FAILED, TypeRelation
from tensoropt.ir.traits import Pure


class Elementwise(Pure):
    """A scalar op that also maps over vectors and tensors."""

    def verify(self) -> None:
        self.verify_types()
        self._verify_mappable()

    def verify_types(self) -> None:
        """What the kind of op asks of its types, beyond that they map."""

    def _verify_mappable(self) -> None:
        operands = [it for it in self.operand_types if isinstance(it, VectorType | TensorType)]
        results = [it for it in self.result_types if isinstance(it, VectorType | TensorType)]
        if results and not operands:
            raise self.error("if a result is non-scalar, then at least one operand must be non-scalar")
        if operands and not results:
            raise self.error("if an operand is non-scalar, then there must be at least one non-scalar result")
        if operands and len(results) != len(self.results):
            raise self.error("if an operand is non-scalar, then all results must be non-scalar")
        if len({type(it) for it in operands + results}) > 1 or not _can_share_shape(operands + results):
            raise self.error("all non-scalar operands/results must have the same shape and base type")

    def verify_same_shape(self) -> None:
        if not _can_share_shape(self.operand_types + self.result_types):
            raise self.error("requires the same shape for all operands and results")


class SameType(Elementwise):
    """An op on operands of one type.

    Its result has the first operand's type. The other operands may know more or fewer of the sizes.
    """

    has_one_type = True

    def needs_generic_form(self) -> bool:
        """The custom form has room for one type."""
        return len({*self.operand_types}) > 1

    def verify_types(self) -> None:
        result = self.result_types[0]
        for operand in self.operand_types:
            if element_type_of(operand) is not element_type_of(result) or not have_compatible_shapes(operand, result):
                raise self.error("requires the same type for all operands and results")
            if encoding_of(result) not in (None, encoding_of(operand)):
                raise self.error("requires the same encoding for all operands and results")

    def verify(self) -> None:
        super().verify()
        inferred, result = self.operand_types[0], self.result_types[0]
        if inferred is not result:
            raise self.error(
                f"inferred type(s) '{inferred}' are incompatible with return type(s) of operation '{result}'"
            )


def boolean_like(type_: Type) -> Type:
    """The type of a condition on each element."""
    return with_element_type(type_, I1)


def condition_on(source: str) -> TypeRelation:
    return TypeRelation(source, boolean_like, f"{FAILED} result type has i1 element type and same shape as operands")


def encoding_of(type_: Type) -> object:
    return type_.encoding if isinstance(type_, RankedTensorType) else None


def _can_share_shape(types: Sequence[Type]) -> bool:
    if len({isinstance(it, ShapedType) for it in types}) > 1:
        return False
    if len({isinstance(it, VectorType) and bool(it.scalable_dims) for it in types}) > 1:
        return False
    shapes = [it.shape for it in types if isinstance(it, RankedType)]
    return len({*map(len, shapes)}) < 2 and all(len({*sizes} - {DYNAMIC}) < 2 for sizes in zip(*shapes, strict=True))
