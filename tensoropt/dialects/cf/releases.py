"""The cf dialect in other releases. LLVM 14 has its ops in the standard dialect."""

from __future__ import annotations

from collections.abc import Iterator

from tensoropt.dialects.cf.ops import Switch
from tensoropt.ir.builtin.attributes import DenseArrayAttr
from tensoropt.ir.builtin.types import RankedTensorType
from tensoropt.ir.forms import Form
from tensoropt.syntax import releases
from tensoropt.syntax.releases import Feature
from tensoropt.syntax.releases.dialect import Dictionary, ReleaseSyntax
from tensoropt.syntax.releases.generic import dense_counts, upgraded_counts
from tensoropt.syntax.releases.history import FormerOp, History, PropertyRow

_OPS = "assert br cond_br switch"

HISTORY = History(
    is_complete=True,
    ops={15: _OPS},
    former_ops=[FormerOp(14, 14, f"std.{op}", f"cf.{op}") for op in _OPS.split()],
    properties=[PropertyRow(21, "branch_weights", "cond_br")],
)
RELEASES = ReleaseSyntax("cf", HISTORY)

_CASE_SIZES = "case_operand_segments"


@RELEASES.generic_upgrades(Switch)
def upgrade_case_sizes(form: Form, properties: Dictionary, attributes: Dictionary) -> Iterator[Feature]:
    if sizes := upgraded_counts(properties.get(_CASE_SIZES)):
        properties[_CASE_SIZES] = sizes
        yield releases.DENSE_SEGMENT_SIZES


@RELEASES.generic_downgrades(Switch)
def downgrade_case_sizes(properties: Dictionary, attributes: Dictionary, release: int) -> None:
    sizes = properties[_CASE_SIZES]
    if releases.DENSE_SEGMENT_SIZES.is_in(release) and isinstance(sizes, DenseArrayAttr):
        properties[_CASE_SIZES] = dense_counts(sizes.values, RankedTensorType)
