"""Prints one op for someone who is looking at the IR from Python. It need not be valid, nor in a block."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.ir.verifier import verify_structure
from tensoropt.syntax.printing.naming import Names
from tensoropt.syntax.printing.printer import Printer, PrintOptions


class _OpPrinter(Printer):
    def __init__(self, op: Operation, *, generic: bool, names: Mapping[Value, str], outer: Sequence[Value]) -> None:
        super().__init__(op, PrintOptions(generic=generic, local_scope=True), kept=names)
        self.is_for_message = True
        self._names.update({value: names[value] for value in outer})


def op_text(op: Operation) -> str:
    """Under the names that its program has in print. One that is not valid is in generic form, as in MLIR."""
    ops = [*op.walk()]
    inner = [it for nested in ops for it in nested.results]
    inner += [it for nested in ops for region in nested.regions for block in region.blocks for it in block.arguments]
    outer = [*{it for nested in ops for it in nested.operands}.difference(inner)]
    owners = [op, *[it.block.parent for it in outer if it.block is not None]]
    context = next((it for it in owners if it is not None and it.program is not None), op)
    kept = context.program.value_names if context.program else {}
    names = {value: kept[value] for value in (*inner, *outer) if value in kept}
    # Numbering a whole function for each of its ops would be quadratic, so it is left to those that need it.
    is_grouped = any(value.op is not None and len(value.op.results) > 1 for value in outer)
    if is_grouped or not all(value in names for value in (*op.results, *outer)):
        numbered = _names_around(context, kept)
        names |= {value: numbered[value] for value in inner if value in numbered}
        names |= {value: numbered[value] for value in outer}
    try:
        verify_structure(op)
    except MlirError:
        return _OpPrinter(op, generic=True, names=names, outer=outer).op(op)
    return _OpPrinter(op, generic=False, names=names, outer=outer).op(op)


def _names_around(op: Operation, kept: Mapping[Value, str]) -> Names:
    while op.parent is not None and not op.is_isolated:
        op = op.parent
    names = Names(op, generic=False, kept=kept)
    for region in [region for nested in op.walk() for region in nested.regions]:
        names.name_region(region)
    return names
