"""The ops that transform one loop."""

from __future__ import annotations

from tensoropt.dialects.transform.ops.base import FUNCTIONAL_TYPE, TransformOp
from tensoropt.dialects.transform.ops.types import OP_HANDLE, handle_to
from tensoropt.ir.declarations.constraints import BOOL_ATTR
from tensoropt.ir.declarations.fields import Operand, Property, Result, Results


class _OnLoops(TransformOp):
    assembly_format = f"$target {FUNCTIONAL_TYPE}"
    consumes = ("target",)


class Peel(_OnLoops):
    name = "transform.loop.peel"

    target = Operand(handle_to("scf.for"))
    peel_front = Property(BOOL_ATTR, default=False)
    fail_if_already_divisible = Property(BOOL_ATTR, default=False)  # As in mlir-opt, such a loop fails either way.
    peeled_loop = Result(OP_HANDLE)
    remainder_loop = Result(OP_HANDLE)


class ForallToFor(_OnLoops):
    name = "transform.loop.forall_to_for"

    target = Operand(OP_HANDLE)
    transformed = Results(OP_HANDLE)
