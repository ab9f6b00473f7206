"""`--extract`: makes a function of a part of one, with the constants and symbols that the part needs."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from tensoropt.debug.references import defined_name, mentioned_names
from tensoropt.dialects.builtin.ops import Module
from tensoropt.dialects.func.ops import Func, Function, Return
from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.attributes import EMPTY_DICTIONARY
from tensoropt.ir.builtin.types import UNKNOWN_TYPE, FunctionType
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.operation import NO_EFFECTS, READS, Operation
from tensoropt.ir.program import Program
from tensoropt.ir.source import NO_OFFSET
from tensoropt.ir.suggestions import did_you_mean
from tensoropt.ir.traits import all_effects
from tensoropt.ir.values import Value
from tensoropt.ir.verifier import verify

_PLACE = r"%[\w$.-]+?(?:#\d+)?|\d{1,18}"
_SELECTION = rf"(?:@(.+),)?({_PLACE})(?:\.\.({_PLACE})|,depth=(\d{{1,18}}))?"


class Selection(NamedTuple):
    """A place is a value's name or a line's number. Without `last`, it is one op and `depth` levels of producers."""

    function: str | None
    first: str
    last: str | None
    depth: int | None  # None for all.

    @classmethod
    def parse(cls, text: str) -> Selection:
        match = re.fullmatch(_SELECTION, text, re.ASCII)
        if match is None or ".." in match[2] or (match[3] and match[2].isdigit() != match[3].isdigit()):
            raise MlirError(
                f"invalid value '{text}' for '--extract': expected two values or lines, as in %3..%8 or 10..20, "
                "or one, as in %8 or %8,depth=2; '@function,' may come first"
            )
        return cls(match[1], match[2], match[3], int(match[4]) if match[4] else None)


def extract(program: Program, selection: Selection) -> None:
    """Leaves the program with one public function, `@extracted`. It must have been read with its names."""
    ops = _candidates(program, selection.function)
    if selection.last is None:
        op, results = _one_op(program, ops, selection.first)
        chosen = _with_producers(op, selection.depth)
    else:
        chosen = _range(program, ops, selection.first, selection.last)
        results = _results_of(chosen)
    function = chosen[0].ancestor(Function)
    assert function is not None
    part = _with_weights(chosen, function)
    returned = [it for it in results if it.type is not UNKNOWN_TYPE]
    root = _module_for(_outlined(part, returned, program), function.parent)
    program.root.erase()
    program.root = root
    try:
        verify(root)
    except MlirError as error:
        raise error.with_note("after '--extract' took it from its place") from None


# Finding the ops.


def _candidates(program: Program, name: str | None) -> dict[Operation, int]:
    """The ops that may be chosen, in the order of the text, each with how deep it lies in its function."""
    functions = [op for op in program.root.walk() if isinstance(op, Function) and not op.is_declaration]
    names = [function.sym_name for function in functions]
    if name is not None and name not in names:
        raise MlirError(f"no function '@{name}' with a body{did_you_mean(name, names, '@')}")
    return {op: depth for it in functions if name in (None, it.sym_name) for op, depth in _ops_in(it, 0)}


def _ops_in(parent: Operation, depth: int) -> Iterator[tuple[Operation, int]]:
    """An op of an unknown dialect is taken whole or not at all."""
    for op in [op for region in parent.regions for op in region.ops()]:
        if op.offset != NO_OFFSET and not op.is_terminator and not op.successors:
            yield op, depth
        if op.is_registered and not op.is_isolated and not op.has_implied_body:
            yield from _ops_in(op, depth + 1)


def _named(program: Program, ops: dict[Operation, int], name: str) -> tuple[Operation, list[Value]]:
    """The outermost op that defines it, and the results that it stands for."""
    names = program.value_names

    def matching(op: Operation) -> list[Value]:
        texts = [names.get(result, "") for result in op.results]
        return [
            it
            for it, text in zip(op.results, texts, strict=True)
            if name in (text.partition("#")[0], text, f"{text}#0")
        ]

    if not (found := [op for op in ops if matching(op)]):
        known = [names[it] for op in ops for it in op.results if it in names]
        raise MlirError(f"no op in a function has a result named '{name}'{did_you_mean(name, known)}")
    outermost = min(ops[op] for op in found)
    first, *others = [op for op in found if ops[op] == outermost]
    if others:
        error = MlirError(f"more than one value is named '{name}'; give its line, or put '@function,' first", first)
        raise error.with_note("another is here", others[0])
    return first, matching(first)


def _on_lines(program: Program, ops: Iterable[Operation], first: int, last: int) -> list[Operation]:
    found = [op for op in ops if first <= program.source.line_number(op.offset) <= last]
    if not found:
        lines = f"line {first}" if first == last else f"lines {first} to {last}"
        raise MlirError(f"no op that can be extracted starts on {lines}")
    return found


def _one_op(program: Program, ops: dict[Operation, int], place: str) -> tuple[Operation, list[Value]]:
    if not place.isdigit():
        return _named(program, ops, place)
    op = _on_lines(program, ops, int(place), int(place))[0]
    return op, list(op.results)


def _range(program: Program, ops: dict[Operation, int], first: str, last: str) -> list[Operation]:
    """Of ends in different blocks, the ops that hold them count."""
    if first.isdigit():
        found = _on_lines(program, ops, int(first), int(last))
        start, end = found[0], found[-1]
    else:
        start, end = _named(program, ops, first)[0], _named(program, ops, last)[0]
    holders = {op.block: op for op in _with_holders(end)}
    common = next((op for op in _with_holders(start) if op.block in holders), None)
    if common is None or common.block is None:
        raise MlirError("cannot extract a range that spans functions or blocks", start).with_note("it ends here", end)
    siblings = common.block.ops()
    if not (chosen := siblings[siblings.index(common) : siblings.index(holders[common.block]) + 1]):
        raise MlirError(f"'{last}' comes before '{first}'", end)
    return [op for op in chosen if not op.is_terminator]


def _with_holders(op: Operation | None) -> Iterator[Operation]:
    """The op and those around it, within its function."""
    while op is not None and not isinstance(op, Function):
        yield op
        op = op.parent


def _with_producers(op: Operation, depth: int | None) -> list[Operation]:
    chosen, level = {op: None}, [op]
    while level and depth != 0:
        producers = [it.op for user in level for it in _inputs_of([user]) if it.op and it.op not in chosen]
        level = list(dict.fromkeys(producers))
        chosen.update(dict.fromkeys(level))
        depth = depth and depth - 1
    return list(chosen)


def _inputs_of(ops: Collection[Operation]) -> list[Value]:
    """The values that they, or the ops inside them, use from elsewhere."""
    inside = dict.fromkeys([nested for op in ops for nested in op.walk()])
    used = dict.fromkeys([operand for op in inside for operand in op.operands])
    return [it for it in used if (it.op or (it.block and it.block.parent)) not in inside]


def _results_of(ops: Collection[Operation]) -> list[Value]:
    """What is used elsewhere or nowhere. Constants and empty tensors count only if there is nothing else."""
    inside = {nested for op in ops for nested in op.walk()}
    results = [(op, it) for op in ops for it in op.results if not it.users or not inside.issuperset(it.users)]
    return [it for op, it in results if op.operands or op.regions or all_effects(op)] or [it for _, it in results]


def _with_weights(chosen: Collection[Operation], function: Function) -> list[Operation]:
    """In the order of the text, with the producers of each input that should not, or cannot, be an argument."""
    ops = list(function.walk())
    weights: set[Operation] = set()  # The ops that depend on constants and globals alone.
    for op in ops[1:]:
        effects = all_effects(op) & ~(NO_EFFECTS if op.operands else READS)
        if not effects and not op.depends_on_parent and all(it.op in weights for it in _inputs_of([op])):
            weights.add(op)
    part, pending = set(chosen), _inputs_of(chosen)
    while pending:
        value = pending.pop()
        if value.op is None and value.type is UNKNOWN_TYPE:
            raise MlirError("cannot extract a use of a block argument whose type is unknown", next(iter(value.users)))
        if value.op and value.op not in part and (value.op in weights or value.type is UNKNOWN_TYPE):
            part.add(value.op)
            pending += _inputs_of([value.op])
    return [op for op in ops if op in part]


# Making the function.


def _outlined(ops: list[Operation], results: list[Value], program: Program) -> Func:
    """Moves the ops into a new function."""
    inputs, inside = _inputs_of(ops), {nested for op in ops for nested in op.walk()}
    inputs.sort(key=lambda it: (it.op.offset if it.op else NO_OFFSET, it.index))
    body = Block([it.type for it in inputs])
    for op in ops:
        op.move_to(body)
    for value, argument in zip(inputs, body.arguments, strict=True):
        value.replace_uses_with(argument, inside.__contains__)
        if value in program.value_names:
            program.value_names[argument] = program.value_names[value]
    body.insert(Return.build([results]))
    signature = FunctionType(body.argument_types, [it.type for it in results])
    return Func.build(regions=[Region(body)], sym_name="extracted", function_type=signature)


def _module_for(function: Func, table: Operation | None) -> Module:
    """Moves in the symbols of `table` that the function needs. Its functions become private."""
    symbols = {defined_name(op): op for op in table.regions[0].ops()} if table else {}
    needed: set[str] = set()
    pending = mentioned_names(function)
    while pending:
        needed.add(name := pending.pop())
        if name in symbols:
            pending |= mentioned_names(symbols[name]) - needed
    while function.sym_name in needed:
        function.update(sym_name=f"{function.sym_name}_")
    body = Block()
    for op in [op for name, op in symbols.items() if name in needed]:
        op.move_to(body)
        if isinstance(op, Function):
            op.update(sym_visibility="private")
    body.insert(function)
    return Module.build(
        regions=[Region(body)], attributes=table.attributes if isinstance(table, Module) else EMPTY_DICTIONARY
    )
