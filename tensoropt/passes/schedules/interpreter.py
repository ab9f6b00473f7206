"""`--transform-interpreter`, and the pass that erases a script."""

from __future__ import annotations

import re

from tensoropt.dialects.transform.ops.sequences import NamedSequence, verify_entry_arguments
from tensoropt.ir.builtin.attributes import IntegerAttr, StringAttr
from tensoropt.ir.builtin.types import I64
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.operation import Operation
from tensoropt.ir.registry import SCRIPT_DIALECT
from tensoropt.ir.symbols import SymbolTable
from tensoropt.passes.run import PassRun
from tensoropt.passes.schedules.bindings import Entity
from tensoropt.passes.schedules.control import check_argument_count
from tensoropt.passes.schedules.library import merge_library, preloaded_library
from tensoropt.passes.schedules.state import State

_TARGET_TAG = "transform.target_tag"


def interpret(root: Operation, run: PassRun) -> None:
    if (fault := run.program.script_fault) is not None:
        warnings = run.program.warnings
        warnings[:] = [it for it in warnings if it.at != fault.diagnostic.at]  # The error says it all.
        raise fault
    payload = _tagged(root, tag) if (tag := run.option("debug-payload-root-tag")) else root
    entry = _entry_point(root, run)
    state = State(payload, run, [_bound(it, payload) for it in run.option("debug-bind-trailing-args")])
    if entry.is_declaration:
        raise entry.error("expects a single-block region")
    verify_entry_arguments(entry, entry.body.entry.argument_types)
    check_argument_count(entry, state.top_level_arguments)
    try:
        state.run_block(entry.body.entry, state.top_level_arguments)
    except MlirError:
        # Under `--max-rewrites` the script ends where the rewrites do: its later steps would not find their payload.
        if not any(listener.is_exhausted for listener in run.listeners):
            raise


def _entry_point(root: Operation, run: PassRun) -> NamedSequence:
    """One in the input comes first, and its module gains the library's symbols."""
    name, library = run.option("entry-point"), preloaded_library(run)
    entry = _find_sequence(root, name)
    if entry is not None and library is not None and (table := entry.ancestor(SymbolTable)) is not None:
        merge_library(library, table, root)
        entry = _find_sequence(table, name) or entry
    elif entry is None and library is not None:
        entry = _find_sequence(library, name)
    if entry is None:
        raise MlirError(f"could not find a nested named sequence with name: {name}", root)
    return entry


def _find_sequence(root: Operation, name: str) -> NamedSequence | None:
    """One directly in a module comes before those in the modules within."""
    children = (child for op in root.walk() for region in op.regions for child in region.ops())
    return next((it for it in children if isinstance(it, NamedSequence) and it.sym_name == name), None)


def _tagged(root: Operation, tag: str) -> Operation:
    found = [op for op in root.walk_inside_out(Operation) if op.attributes.entries.get(_TARGET_TAG) is StringAttr(tag)]
    if not found:
        raise MlirError(f'could not find the operation with {_TARGET_TAG}="{tag}" attribute', root)
    if len(found) > 1:
        error = MlirError(f"repeated operation with the target tag '{tag}'", found[1])
        raise error.with_note("previously seen operation", found[0])
    return found[0]


def _bound(text: str, payload: Operation) -> list[Entity]:
    """`name` stands for the ops of that name, `^name` for their results, and `#1;2` for numbers."""
    if text.startswith("#"):
        numbers = text[1:].split(";")
        for number in numbers:
            if not re.fullmatch(r"-?[0-9]{1,18}", number):
                raise MlirError(f"couldn't parse integer pass argument {text}", payload)
        return [IntegerAttr(int(number), I64) for number in numbers]
    ops = [op for op in payload.walk_inside_out(Operation) if op.name == text.removeprefix("^")]
    return [result for op in ops for result in op.results] if text.startswith("^") else [*ops]


def erase_schedule(root: Operation, run: PassRun) -> None:
    for op in [*root.walk()][1:]:
        if op.dialect == SCRIPT_DIALECT and root.encloses(op):
            if any(result.users for result in op.results):
                raise op.error("cannot be erased, because its results are used outside a script")
            op.erase()
