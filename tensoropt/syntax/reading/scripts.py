"""Tells a transform script in the syntax of another release, which passes through as text, from one that is wrong."""

from __future__ import annotations

import re

from tensoropt.ir.builtin.attributes import DenseArrayAttr, IntegerAttr
from tensoropt.ir.declarations.invariants import verify_counts
from tensoropt.ir.diagnostics import Diagnostic, MlirError
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program
from tensoropt.ir.registry import SCRIPT_DIALECT, find_op_kind
from tensoropt.ir.source import Source
from tensoropt.syntax.releases import NATIVE

_SCRIPT_OP = rf"(?<![!#\w.]){SCRIPT_DIALECT}\.[\w.]+"
# The other ops have kept their syntax since LLVM 17, which brought named sequences.
_UNSETTLED_OP = rf"{SCRIPT_DIALECT}\.(structured\.(?!match$)|loop\.|apply_)"


def may_be_of_other_release(
    source: Source, span: tuple[int, int] | None, error: MlirError, read: Program | None
) -> bool:
    """Whether that would explain the error. `read` is None if the text did not even parse."""
    text, at = source.text, error.diagnostic.at
    start, end = span or (0, len(text))

    def is_unsettled(name: str) -> bool:
        return text.find("named_sequence", start, end) < 0 or re.match(_UNSETTLED_OP, name) is not None

    if read is None:
        offset = error.diagnostic.offset_in(source) + 1  # It may be at the quote before a name.
        names = [it[0] for it in re.compile(_SCRIPT_OP).finditer(text, start, end) if it.start() <= offset]
        return bool(names) and (is_unsettled(names[-1]) or find_op_kind(names[-1]) is None)
    if isinstance(at, int) or at.dialect != SCRIPT_DIALECT:
        return False
    return read.release != NATIVE or (is_unsettled(at.name) and _has_other_fields(at))


def _has_other_fields(op: Operation) -> bool:
    try:
        verify_counts(op)
    except MlirError:
        return True
    fields = op.property_fields
    refused = [it for key, it in op.properties.items() if key in fields and not fields[key].constraint.accepts(it)]
    return (
        any("." not in key for key in op.attributes.entries)
        # Releases have changed the kinds of attributes. One of these is of today's kind, and has a wrong value.
        or not all(isinstance(it, DenseArrayAttr | IntegerAttr) for it in refused)
        or (op.has_segments and not op.form.segment_sizes)
    )


def keep_as_text(program: Program, fault: MlirError) -> None:
    """Where nothing else shows another release, the fault may as well be a slip, so it gets a warning."""
    program.script_fault = fault
    if program.release == NATIVE:
        message = f"the transform script is not LLVM {NATIVE}'s, and is kept as text: {fault}"
        program.warnings.append(Diagnostic("warning", message, fault.diagnostic.at))
