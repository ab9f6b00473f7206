"""Which ops of a symbol table define and mention which names, ops of unknown dialects included."""

from __future__ import annotations

from tensoropt.ir.builtin.sub_elements import symbol_references
from tensoropt.ir.operation import Operation
from tensoropt.ir.symbols import symbol_name
from tensoropt.ir.verbatim import VerbatimOp


def defined_name(op: Operation) -> str | None:
    """Of an op directly in a symbol table. One that is kept as text is taken to define the first symbol in it."""
    if isinstance(op, VerbatimOp):
        return op.text.symbols[0].path[0] if op.text.symbols and not op.results else None
    return symbol_name(op)


def mentioned_names(root: Operation) -> set[str]:
    """By the op and those inside it. Each part of a nested reference counts."""
    forms = {op.form for op in root.walk()}
    attributes = [it for form in forms for it in (*form.entries.values(), form.attributes)]
    return {name for path in symbol_references(*attributes) for name in path}
