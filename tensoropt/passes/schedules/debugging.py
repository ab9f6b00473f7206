"""What the ops that show, mark and check the payload do."""

from __future__ import annotations

from itertools import cycle

from tensoropt.dialects.transform.ops.debugging import Annotate, EmitParamAsRemark, EmitRemarkAt, Print, Verify
from tensoropt.ir.builtin.attributes import UNIT, Attribute, DictionaryAttr
from tensoropt.ir.diagnostics import Diagnostic, MlirError, raise_together
from tensoropt.ir.forms import Form
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.ir.verifier import verify, verify_structure
from tensoropt.passes.schedules.failures import SilenceableFailure, block_position, place_of
from tensoropt.passes.schedules.state import State, applies, applies_to_each
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.syntax.printing.debug_printer import DebugPrinter
from tensoropt.syntax.printing.printer import Printer, PrintOptions
from tensoropt.syntax.printing.program import print_program


@applies(Print)
def _print(op: Print, state: State) -> None:
    title = "" if op.title is None else f"{op.title} "
    state.run.show(f"[[[ IR printer: {title}{'top-level ' if op.target is None else ''}]]]\n")
    for target in [state.root] if op.target is None else state.ops(op.target):
        state.run.show(_text(op, target, state))


def _text(op: Print, target: Operation, state: State) -> str:
    """Only the outermost op has aliases."""
    options = PrintOptions(local_scope=op.use_local_scope or target.parent is not None, skip_regions=op.skip_regions)
    if target.parent is None:
        return "".join(print_program(state.run.program.rooted_at(target), options))
    scope = target
    while scope.parent is not None and not (op.use_local_scope and scope.is_isolated):
        scope = scope.parent
    printer = (DebugPrinter if op.skip_regions else Printer)(scope, options, source=None, kept=None)
    return printer.nested_op(target, scope) + "\n"


@applies(EmitRemarkAt)
def _remark_at(op: EmitRemarkAt, state: State) -> None:
    for entity in state.entities(op.at):
        if isinstance(entity, Value):
            remark = _remark(op.message, place_of(entity), state)
            remark.notes.append(Diagnostic("note", f"value handle points to {_role(entity)}", remark.at))
        elif isinstance(entity, Operation):
            _remark(op.message, entity, state)


def _role(value: Value) -> str:
    if value.op is not None:
        return f"an op result #{value.index}"
    return "a block argument #{} in block #{} in region #{}".format(value.index, *block_position(value))


@applies(EmitParamAsRemark)
def _remark_param(op: EmitParamAsRemark, state: State) -> None:
    message = ("" if op.message is None else f"{op.message} ") + ", ".join(map(str, state.params(op.param)))
    for anchor in [op] if op.anchor is None else state.ops(op.anchor):
        _remark(message, anchor, state)


def _remark(message: str, at: Operation | int, state: State) -> Diagnostic:
    state.run.program.warnings.append(remark := Diagnostic("remark", message, at))
    return remark


@applies(Annotate)
def _annotate(op: Annotate, state: State) -> None:
    targets = state.ops(op.target)
    values = [UNIT] if op.param is None else state.params(op.param)
    if len(values) not in (1, len(targets)):
        message = f"parameter and target have different payload lengths ({len(values)} vs {len(targets)})"
        raise SilenceableFailure(message, op)
    for target, value in zip(targets, cycle(values)):
        if target.is_verbatim:
            message = f"cannot annotate '{target.name}', whose syntax tensoropt does not know"
            raise MlirError(message, op).with_note("target op", target)
        state.rewrite(_set_attribute, target, op.key, value)


def _set_attribute(op: Operation, rewriter: Rewriter, key: str, value: Attribute) -> None:
    rewriter.update(op)
    if key in op.property_fields:
        op.form = Form.of(type(op), {**op.properties, key: value}, op.attributes, op.operand_types, op.result_types)
        verify_structure(op)
    else:
        op.set_attributes(DictionaryAttr({**op.attributes.entries, key: value}))


@applies_to_each(Verify)
def _verify(op: Verify, target: Operation, state: State) -> None:
    try:
        verify(target)
    except MlirError as error:
        failure = MlirError("failed to verify payload op", op).with_note("payload op", target)
        raise_together([error, failure])
