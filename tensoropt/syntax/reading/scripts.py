"""Tells a transform script in the syntax of another release, which passes through as text, from one that is wrong."""

from __future__ import annotations

import re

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


def explains_syntax_error(source: Source, span: tuple[int, int] | None, error: MlirError) -> bool:
    """Whether that release's syntax may be why the text does not parse there."""
    text, offset = source.text, error.diagnostic.offset_in(source)
    start, end = span or (0, len(text))
    names = [
        it[0] for it in re.compile(_SCRIPT_OP).finditer(text, start, end) if it.start() <= offset + 1
    ]  # Past a quote.
    if not names or text.find("named_sequence", start, end) < 0:
        return bool(names)
    return re.match(_UNSETTLED_OP, names[-1]) is not None or find_op_kind(names[-1]) is None


def explains_invalid_op(program: Program, error: MlirError) -> bool:
    """A script that parses is taken as ours, unless its file is not, or the op has other fields than ours."""
    op = error.diagnostic.at
    if isinstance(op, int) or op.dialect != SCRIPT_DIALECT:
        return False
    return program.release != NATIVE or (re.match(_UNSETTLED_OP, op.name) is not None and _has_other_fields(op))


def _has_other_fields(op: Operation) -> bool:
    try:
        verify_counts(op)
    except MlirError:
        return True
    fields = op.property_fields
    return (
        any("." not in key for key in op.attributes.entries)
        or any(key in fields and not fields[key].constraint.accepts(it) for key, it in op.properties.items())
        or (op.has_segments and not op.form.segment_sizes)
    )


def keep_as_text(program: Program, fault: MlirError) -> None:
    """Where nothing else shows another release, the fault may as well be a slip, so it is not passed over in silence."""
    program.script_fault = fault
    if program.release == NATIVE:
        message = f"the transform script is not LLVM {NATIVE}'s, and is kept as text: {fault}"
        program.warnings.append(Diagnostic("warning", message, fault.diagnostic.at))
