"""Prints an op that is kept as text, with the present names in its holes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tensoropt.ir.verbatim import Hole, VerbatimOp

if TYPE_CHECKING:
    from tensoropt.syntax.printing.printer import Printer


def print_verbatim(op: VerbatimOp, p: Printer) -> str:
    text = op.text
    for key in text.resources:
        p.resource(key)
    for stand_in in text.stand_ins:
        p.name_alike(op.regions[stand_in.region].entry.arguments[stand_in.argument], op.operands[stand_in.operand])
    texts = []
    for part in text.parts:
        if isinstance(part, str):
            texts.append(part.replace("\n", p.newline))
        else:
            texts.append(_fill(part, op, p) if isinstance(part, Hole) else p.attribute(part))
    return "".join(texts)


def _fill(hole: Hole, op: VerbatimOp, p: Printer) -> str:
    if hole.kind == "operand":
        return p.value(op.operands[hole.number])
    if hole.kind == "successor":
        return p.block_name(op.successors[hole.number])
    if hole.kind in ("argument", "location"):
        argument = op.regions[hole.region].entry.arguments[hole.number]
        return p.value(argument) if hole.kind == "argument" else p.optional_location(argument)
    is_labelled = hole.kind == "labelled region"
    return p.region(op.regions[hole.number], entry_arguments=is_labelled, empty_block=is_labelled)
