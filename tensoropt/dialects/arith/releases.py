"""The arith dialect in other releases, and what it stands in for there."""

from __future__ import annotations

from tensoropt.dialects.arith.ops import Constant, ExtUI, IndexCastUI, UIToFP
from tensoropt.dialects.ub.ops import Poison
from tensoropt.ir.builtin.attributes import IntegerAttr
from tensoropt.ir.builtin.types import IndexType, IntegerType, Type
from tensoropt.ir.indices import Index
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.syntax.lexer import Token
from tensoropt.syntax.releases import Feature
from tensoropt.syntax.releases.dialect import ReleaseSyntax, become
from tensoropt.syntax.releases.downgrade import Downgrade
from tensoropt.syntax.releases.history import FormerOp, History, PropertyRow
from tensoropt.syntax.state import OperationState

HISTORY = History(
    is_complete=True,
    ops={
        15: "select",
        16: "addui_extended index_castui mulsi_extended mului_extended",
        18: "maximumf maxnumf minimumf minnumf",
        21: "scaling_extf scaling_truncf",
    },
    later_ops={24: "convertf flush_denormals maximumnumf minimumnumf subui_extended"},
    former_ops=[
        FormerOp(14, 14, "std.select", "arith.select"),
        FormerOp(14, 17, "arith.maxf", "arith.maximumf"),
        FormerOp(14, 17, "arith.minf", "arith.minimumf"),
    ],
    properties=[
        PropertyRow(16, "fastmath"),
        PropertyRow(18, "fastmath", "cmpf"),
        PropertyRow(18, "overflowFlags", "addi muli subi"),
        PropertyRow(19, "fastmath", "extf truncf"),
        PropertyRow(19, "overflowFlags", "shli"),
        PropertyRow(19, "roundingmode", "truncf"),
        PropertyRow(21, "overflowFlags", "trunci"),
        PropertyRow(22, "isExact"),
    ],
    later_properties=[PropertyRow(24, "roundingmode", "addf divf mulf subf")],
    words={16: "#arith.fastmath", 18: "#arith.overflow"},
)
RELEASES = ReleaseSyntax("arith", HISTORY)

NON_NEGATIVE = Feature("`nneg` on an unsigned cast", 24)


@RELEASES.reads(ExtUI, IndexCastUI, UIToFP)
def non_negative_cast(op: OperationState, source: Token, source_type: Type, result_type: Type) -> None:
    """The flag only makes the result poison where the source is negative, so the op without it may stand for it."""
    op.note_feature(NON_NEGATIVE)
    op.add_operand(source, source_type)
    op.result_types = [result_type]


def index_value(downgrade: Downgrade, before: Operation, index: Index) -> Value:
    return downgrade.insert(before, Constant.index(index)).result if isinstance(index, int) else index


@RELEASES.downgrades(Poison)
def refine_created_poison(op: Poison, downgrade: Downgrade) -> None:
    """Any value may stand for poison that a pass made, and 1 is also valid as a step or a size."""
    is_created = not downgrade.input_line(op).startswith(op.name)
    if is_created and not downgrade.has_op(Poison) and isinstance(op.result.type, IndexType | IntegerType):
        become(op, Constant, [], value=IntegerAttr(1, op.result.type))
