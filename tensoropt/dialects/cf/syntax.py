"""Reads and prints the cf dialect's ops that have no assembly format."""

from __future__ import annotations

from typing import NamedTuple

from tensoropt.dialects.cf.ops import Switch, Target
from tensoropt.ir.builtin.attributes import IntegerAttr
from tensoropt.ir.builtin.types import IntegerType, Type
from tensoropt.syntax.dialect import DialectSyntax
from tensoropt.syntax.lexer import Token, integer_value
from tensoropt.syntax.printing.printer import Printer
from tensoropt.syntax.state import OperationState

SYNTAX = DialectSyntax("cf")


class _TargetText(NamedTuple):
    label: Token
    operands: list[Token]
    types: list[Type]


SYNTAX.update(
    target=lambda _, label, operands, types: _TargetText(label, operands or [], types or []),
    case_value=lambda _, minus, literal: -integer_value(literal) if minus else integer_value(literal),
)


def _add_targets(op: OperationState, *targets: _TargetText) -> None:
    """Their operands become one group."""
    for target in targets:
        if len(target.operands) != len(target.types):
            op.add_operands(target.operands, target.types)  # It reports the mismatch.
    op.successors += [target.label for target in targets]
    op.add_operands([name for it in targets for name in it.operands], [type_ for it in targets for type_ in it.types])


def _target(target: Target, p: Printer) -> str:
    return p.block_name(target.block) + (f"({p.typed_values(target.operands)})" if target.operands else "")


@SYNTAX.reads(Switch)
def switch(op: OperationState, flag: Token, type_: Type, default: _TargetText, *cases: tuple[int, _TargetText]) -> None:
    if not isinstance(type_, IntegerType):
        raise op.error(f"invalid kind of type specified: expected builtin.integer, but found '{type_}'")
    limit = 1 << max(type_.width, 64) - 1
    if not all(-limit <= value < limit for value, _ in cases):
        raise op.error("integer value too large")
    op.add_operand(flag, type_)
    _add_targets(op, default)
    _add_targets(op, *(target for _, target in cases))
    op.set(
        case_values=Switch.encode_case_values([IntegerAttr(value, type_) for value, _ in cases], type_),
        case_operand_segments=[len(target.operands) for _, target in cases],
    )


@SYNTAX.prints(Switch)
def print_switch(op: Switch, p: Printer) -> str:
    head = f" {p.typed_values([op.flag])}, ["
    # A value prints unsigned, as in mlir-opt, unless that is too large to be read back.
    labelled = [(value.unsigned if value.unsigned < 2**63 else value.signed, target) for value, target in op.cases]
    lines = [f"{p.newline}  {label}: {_target(target, p)}" for label, target in [("default", op.target(0)), *labelled]]
    return f"{head}{','.join(lines)}{p.newline if op.case_values else ''}]{p.attr_dict(op)}"
