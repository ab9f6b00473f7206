"""Prints a whole program: its aliases, its ops and its resources, in the syntax of its release."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain

from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program
from tensoropt.ir.source import as_text
from tensoropt.ir.verifier import verify
from tensoropt.syntax.builtin.resources import print_resources
from tensoropt.syntax.printing.printer import Printer, PrintOptions
from tensoropt.syntax.releases import NATIVE, TYPE_KEYWORD


def print_program(program: Program, options: PrintOptions) -> list[str]:
    """The text in pieces, so that weights need not be copied to join them."""
    return list(stream_program(program, options))


def stream_program(program: Program, options: PrintOptions) -> Iterable[str]:
    """The IR is printed at once. The resources are taken from the input piece by piece, as they are asked for."""
    if program.release != NATIVE:
        from tensoropt.syntax.releases.downgrade import Downgrade

        program = Downgrade(program, options).program()
    kept = program.value_names if options.keep_names else None
    if options.skip_regions or options.unique_ids or options.names_from_locations or options.value_users:
        from tensoropt.syntax.printing.debug_printer import DebugPrinter

        printer: Printer = DebugPrinter(program.root, options, source=program.source, kept=kept)
    else:
        printer = Printer(program.root, options, source=program.source, kept=kept)
    leading_aliases, body, trailing_aliases = printer.finished(program.root)
    if TYPE_KEYWORD.is_in(program.release):
        leading_aliases = [it.replace(" = ", " = type ", 1) if it[0] == "!" else it for it in leading_aliases]
    if options.local_scope:
        return [*body, "\n"]
    resources = print_resources(program.resources, printer.resource_keys, options.elide_resources_above)
    return chain(leading_aliases, body, ["\n"], trailing_aliases, resources, ["\n"])


def _as_text(ir: Program | Operation) -> str:
    from tensoropt.syntax.printing.inspection import op_text

    if isinstance(ir, Operation):
        return op_text(ir)
    try:
        verify(ir.root)
    except MlirError:
        return op_text(ir.root)
    return "".join(print_program(ir, PrintOptions(keep_names=True))).rstrip("\n")


as_text.register(Program, _as_text)
as_text.register(Operation, _as_text)
