"""`--transform-preload-library`: named sequences that a later `--transform-interpreter` finds in other files."""

from __future__ import annotations

from itertools import count
from pathlib import Path

from tensoropt.dialects.builtin.ops import Module
from tensoropt.dialects.func.ops import Function
from tensoropt.dialects.transform.ops.sequences import CONSUMED, READONLY, WITH_NAMED_SEQUENCE
from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.attributes import EMPTY_DICTIONARY, UNIT, DictionaryAttr, SymbolRefAttr
from tensoropt.ir.builtin.locations import FileLoc
from tensoropt.ir.cloning import Cloner
from tensoropt.ir.diagnostics import MlirError, raise_together
from tensoropt.ir.operation import Operation
from tensoropt.ir.source import NO_OFFSET, Source
from tensoropt.ir.symbols import SymbolTable, redirected, references_of, symbol_visibility
from tensoropt.ir.verifier import verify
from tensoropt.passes.run import PassRun
from tensoropt.syntax.reading.loading import load
from tensoropt.syntax.reading.reader import ReadOptions


def preloaded_library(run: PassRun) -> Module | None:
    library: Module | None = run.notes.get(preloaded_library)
    return library


def preload(root: Operation, run: PassRun) -> None:
    library = preloaded_library(run) or _module()
    for path in [file for text in run.option("transform-library-paths") for file in _files(text, root)]:
        _merge(_read(path, root), library)
    run.notes[preloaded_library] = library


def merge_library(library: Module, table: SymbolTable, root: Operation) -> None:
    """Gives the table a copy of each of its symbols. A definition takes the place of a declaration."""
    try:
        _merge(Cloner().op(library), table)
        verify(table)
    except MlirError as error:
        raise_together([error, MlirError("failed to merge symbols", root)])


def _module() -> Module:
    return Module.build(regions=[Region(Block())], attributes=DictionaryAttr({WITH_NAMED_SEQUENCE: UNIT}))


def _files(text: str, root: Operation) -> list[Path]:
    path = Path(text)
    if path.is_dir():
        return sorted(it for it in path.glob("*.mlir") if it.is_file())
    if not path.is_file():
        raise MlirError(f"'{text}' is neither a file nor a directory", root)
    return [path]


def _read(path: Path, root: Operation) -> SymbolTable:
    try:
        source = Source(path.read_text("utf-8-sig", "surrogateescape"), str(path))
    except OSError as error:
        raise MlirError(f"failed to open transform file '{path}': {error.strerror}", root) from None
    try:
        program = load(source, ReadOptions(allow_unregistered=True))
        if program.script_fault is not None:
            raise program.script_fault
    except MlirError as error:
        for diagnostic in [it for main in error.diagnostics for it in (main, *main.notes)]:
            diagnostic.at = _detached(_module(), diagnostic.offset_in(source), source)
        raise
    for op in program.root.walk():
        _detached(op, source.op_name_offset(op.offset), source)
    assert isinstance(program.root, SymbolTable)
    return program.root


def _detached(op: Operation, offset: int, source: Source) -> Operation:
    """Offsets are into the input, so a place in another file must be a location."""
    if op.location is None and offset != NO_OFFSET:
        op.location = FileLoc(source.name, *source.position(offset))
    op.offset = NO_OFFSET
    for argument in [it for region in op.regions for block in region.blocks for it in block.arguments]:
        argument.offset = NO_OFFSET
    return op


def _merge(source: SymbolTable, target: SymbolTable) -> None:
    old, new = target.symbols(), source.symbols()
    taken = {*old, *new}
    for name in [name for name in old if name in new]:
        if _declares(old[name], new[name]) or _declares(new[name], old[name]):
            continue
        private = [it for it in (old[name], new[name]) if symbol_visibility(it) == "private"]
        if not private:
            raise MlirError(f"doubly defined symbol @{name}", old[name]).with_note("previously defined here", new[name])
        fresh = next(it for number in count() if (it := f"{name}_{number}") not in taken)
        taken.add(fresh)
        _rename(private[0], name, fresh)
    old = target.symbols()
    for name, symbol in source.symbols().items():
        symbol.move_to(target.regions[0].entry)
        if (other := old.get(name)) is not None:
            _resolve(*((symbol, other) if _declares(symbol, other) else (other, symbol)))
    target.forget_symbols()


def _declares(declaration: Operation, other: Operation) -> bool:
    if not isinstance(declaration, Function) or not isinstance(other, Function) or not declaration.is_declaration:
        return False
    return other.is_declaration or symbol_visibility(other) == "public"


def _resolve(declaration: Operation, definition: Operation) -> None:
    assert isinstance(declaration, Function) and isinstance(definition, Function)
    signature = definition.function_type
    if declaration.function_type is not signature:
        raise MlirError(f"external definition has a mismatching signature ('{signature}')", declaration)
    blank = [EMPTY_DICTIONARY] * len(signature.inputs)
    merged = []
    for index, pair in enumerate(zip(declaration.arg_attrs or blank, definition.arg_attrs or blank, strict=True)):
        declared, defined = ({mark: UNIT for mark in (CONSUMED, READONLY) if mark in it.entries} for it in pair)
        if defined and defined != declared:
            message = f"external definition has mismatching consumption annotations for argument #{index}"
            raise MlirError(message, declaration)
        merged.append(DictionaryAttr({**pair[1].entries, **declared}))
    definition.update(arg_attrs=merged if any(it.items for it in merged) else None)
    declaration.erase()


def _rename(symbol: Operation, name: str, fresh: str) -> None:
    old, new = SymbolRefAttr(name), SymbolRefAttr(fresh)
    symbol.update(sym_name=fresh)
    for op in symbol.parent.walk() if symbol.parent is not None else ():
        if old in references_of(op):
            if op.is_verbatim:
                raise MlirError(f"cannot rename {old}, which both the input and a library define", op)
            op.form = redirected(op.form, old, new)
