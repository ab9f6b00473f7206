"""The cf dialect's ops."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple, Self

from tensoropt.ir.blocks import Block
from tensoropt.ir.builtin.attributes import Attribute, IntegerAttr
from tensoropt.ir.builtin.elements import DenseElementsAttr
from tensoropt.ir.builtin.types import I32, IndexType, IntegerType, Type, VectorType
from tensoropt.ir.declarations.constraints import ANY_I1, STRING_ATTR, AttrConstraint, TypeConstraint, dense_array_of
from tensoropt.ir.declarations.fields import Operand, Operands, OptionalProperty, Property, Successor, Successors
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.forms import per_form
from tensoropt.ir.operation import WRITES, Operation
from tensoropt.ir.traits import Branch, Pure
from tensoropt.ir.values import Value

_DENSE_I32_ARRAY = dense_array_of(I32)
_INTEGER_ELEMENTS: AttrConstraint[DenseElementsAttr] = AttrConstraint(
    "integer elements attribute",
    lambda it: isinstance(it, DenseElementsAttr) and isinstance(it.type.element, IntegerType | IndexType),
    lambda it: it,
    lambda it: it,
)


def _target(name: str) -> str:
    """`^bb1(%a : i32)`, in an assembly format."""
    return f"${name} (`(` ${name}_operands^ `:` type(${name}_operands) `)`)?"


class Target(NamedTuple):
    """A successor, and the values for its arguments."""

    block: Block
    operands: Sequence[Value]


class Jump(Branch, Pure):
    def target(self, index: int) -> Target:
        return Target(self.successors[index], self.successor_operands(index))

    @property
    def targets(self) -> list[Target]:
        return [self.target(index) for index in range(len(self.successors))]


class Assert(Operation):
    name = "cf.assert"
    assembly_format = "$arg `,` $msg attr-dict"

    arg = Operand(ANY_I1)
    msg = Property(STRING_ATTR)

    def effects(self) -> int:
        return WRITES

    def may_stop(self) -> bool:
        return True


class Br(Jump):
    name = "cf.br"
    assembly_format = f"{_target('dest')} attr-dict"

    dest_operands = Operands()
    dest = Successor()

    @classmethod
    def of(cls, target: Target) -> Self:
        return cls.build([target.operands], successors=[target.block])

    def successor_operands(self, index: int) -> Sequence[Value]:
        return self.operands

    def set_successor_operands(self, index: int, values: Sequence[Value]) -> None:
        self.set_operands(values)


class CondBr(Jump):
    name = "cf.cond_br"
    assembly_format = (
        "$condition (`weights` `(` $branch_weights^ `)`)? "
        f"`,` {_target('true_dest')} `,` {_target('false_dest')} attr-dict"
    )

    condition = Operand(ANY_I1)
    true_dest_operands = Operands()
    false_dest_operands = Operands()
    branch_weights = OptionalProperty(_DENSE_I32_ARRAY)
    true_dest = Successor()
    false_dest = Successor()

    @classmethod
    def of(cls, condition: Value, if_true: Target, if_false: Target, weights: Sequence[int] | None = None) -> Self:
        return cls.build(
            [condition, if_true.operands, if_false.operands],
            successors=[if_true.block, if_false.block],
            branch_weights=weights or None,
        )

    def successor_operands(self, index: int) -> Sequence[Value]:
        return self.false_dest_operands if index else self.true_dest_operands

    def taken_successor(self, selector: int) -> int:
        return 0 if selector else 1

    def set_successor_operands(self, index: int, values: Sequence[Value]) -> None:
        self.update(**{"false_dest_operands" if index else "true_dest_operands": values})

    def verify_in_context(self) -> None:
        weights = self.branch_weights
        if weights and len(weights) != 2:
            raise MlirError(
                f"expects number of branch weights to match number of successors: {len(weights)} vs 2", self
            )
        if weights and not any(weights):
            raise MlirError("branch weights cannot all be zero", self)


class Switch(Jump):
    """Successor 0 is the default. Of cases with equal values, the first is taken."""

    name = "cf.switch"

    flag = Operand(TypeConstraint.of_class("integer", IntegerType))
    default_operands = Operands()
    case_operands = Operands()
    case_values = OptionalProperty(_INTEGER_ELEMENTS)
    case_operand_segments = Property(_DENSE_I32_ARRAY)
    default_destination = Successor()
    case_destinations = Successors()

    @classmethod
    def of(cls, flag: Value, default: Target, cases: Sequence[tuple[IntegerAttr, Target]]) -> Self:
        return cls.build(
            [flag, default.operands, [value for _, target in cases for value in target.operands]],
            successors=[default.block, *(target.block for _, target in cases)],
            case_values=cls.encode_case_values([value for value, _ in cases], flag.type),
            case_operand_segments=[len(target.operands) for _, target in cases],
        )

    @staticmethod
    def encode_case_values(values: Sequence[Attribute], type_: Type) -> DenseElementsAttr | None:
        return DenseElementsAttr.of(values, VectorType([len(values)], type_)) if values else None

    @property
    def cases(self) -> list[tuple[IntegerAttr, Target]]:
        values = self.case_values.elements() if self.case_values else []
        return [(it, self.target(index)) for index, it in enumerate(values, 1) if isinstance(it, IntegerAttr)]

    @per_form
    def _spans(self) -> list[slice]:
        """Of each successor's operands."""
        ends = accumulate([1, len(self.default_operands), *self.case_operand_segments])
        return [slice(start, stop) for start, stop in pairwise(ends)]

    def successor_operands(self, index: int) -> Sequence[Value]:
        return self.operands[self._spans[index]] if index < len(self._spans) else ()

    def taken_successor(self, selector: int) -> int:
        return next((index for index, (value, _) in enumerate(self.cases, 1) if value.signed == selector), 0)

    def set_successor_operands(self, index: int, values: Sequence[Value]) -> None:
        groups: list[Sequence[Value]] = [self.operands[span] for span in self._spans]
        groups[index] = values
        self.update(
            default_operands=groups[0],
            case_operands=[value for group in groups[1:] for value in group],
            case_operand_segments=[len(group) for group in groups[1:]],
        )

    def verify(self) -> None:
        sizes = self.case_operand_segments
        if min(sizes, default=0) < 0:
            raise self.error("'case_operand_segments' attribute cannot have negative elements")
        if sum(sizes) != len(self.case_operands):
            raise self.error(
                f"caseOperands count ({len(self.case_operands)}) does not match with the total size ({sum(sizes)}) "
                "specified in attribute 'case_operand_segments'"
            )

    def verify_in_context(self) -> None:
        values = self.case_values
        if values is not None and values.type.element is not self.flag.type:
            raise self.error(f"'flag' type ('{self.flag.type}') should match case value type ('{values.type.element}')")
        count = values.type.element_count if values else 0
        if count != len(self.case_destinations):
            raise self.error(
                f"number of case values ({count}) should match "
                f"number of case destinations ({len(self.case_destinations)})"
            )
