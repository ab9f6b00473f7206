"""The math dialect in other releases."""

from __future__ import annotations

from tensoropt.dialects.arith.ops.families import FASTMATH_CLAUSE
from tensoropt.dialects.math.ops import IsFinite, IsInf, IsNaN, IsNormal
from tensoropt.syntax.releases.dialect import ReleaseSyntax
from tensoropt.syntax.releases.history import FormerOp, History, PropertyRow

HISTORY = History(
    is_complete=True,
    ops={
        15: "round tan",
        16: "absf absi cbrt fpowi ipowi roundeven trunc",
        18: "acos acosh asin asinh atanh cosh sinh",
        21: "erfc isfinite isinf isnan isnormal",
        22: "clampf sincos",
    },
    former_ops=[FormerOp(14, 15, "math.abs", "math.absf")],
    properties=[PropertyRow(16, "fastmath")],
    later_properties=[PropertyRow(24, "roundingmode", "fma")],
)
RELEASES = ReleaseSyntax("math", HISTORY)
RELEASES.add_trunk_clauses(FASTMATH_CLAUSE, IsFinite, IsInf, IsNaN, IsNormal)
