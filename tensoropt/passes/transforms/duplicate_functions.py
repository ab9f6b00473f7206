"""`--duplicate-function-elimination`."""

from __future__ import annotations

from collections import defaultdict

from tensoropt.ir.builtin.attributes import SymbolRefAttr
from tensoropt.ir.builtin.sub_elements import symbol_references
from tensoropt.ir.forms import Form
from tensoropt.ir.interfaces import FunctionLike
from tensoropt.ir.operation import Operation
from tensoropt.ir.registry import SCRIPT_DIALECT
from tensoropt.ir.structure import structural_key
from tensoropt.ir.symbols import SymbolLookup, SymbolTable, redirected, references_of, symbol_name
from tensoropt.passes.run import PassRun
from tensoropt.rewrite.driver import step_rewriter
from tensoropt.rewrite.patterns import CHANGED, Outcome, PatternSet, Skip
from tensoropt.rewrite.rewriter import Rewriter

PATTERNS = PatternSet(is_greedy=False)


def eliminate_duplicates(root: Operation, run: PassRun) -> None:
    if not isinstance(root, SymbolTable):
        raise root.error("was scheduled to run under duplicate-function-elimination, but is no symbol table")
    rewriter = step_rewriter(run.listeners)
    rewriter.notes[_Duplicates] = duplicates = _Duplicates(root)
    for function in duplicates.originals:
        rewriter.apply_first(PATTERNS, function)


class _Duplicates:
    """As they are before any is merged. Functions that only then become equal stay apart."""

    def __init__(self, root: Operation) -> None:
        self.originals: dict[FunctionLike, FunctionLike] = {}
        self.uses: defaultdict[Operation | None, dict[tuple[Operation, SymbolRefAttr], None]] = defaultdict(dict)
        self.doubtful: dict[str, Operation] = {}  # Names within an op that might be a symbol table of its own.
        alike: defaultdict[object, list[FunctionLike]] = defaultdict(list)
        for function in root.walk_inside_out(FunctionLike):
            if not function.is_declaration and function.dialect != SCRIPT_DIALECT:
                alike[_signature(function)].append(function)
        for group in [it for it in alike.values() if len(it) > 1]:
            first: dict[object, FunctionLike] = {}
            for function in group:
                if (original := first.setdefault(_body(function), function)) is not function:
                    self.originals[function] = original
        if self.originals:
            self._find_uses(root)

    def _find_uses(self, root: Operation) -> None:
        symbols = SymbolLookup()
        for op in root.walk():
            for reference in references_of(op):
                # What a table's own attributes name is in the table around it.
                symbol = symbols.find(reference, op.parent or op)
                if symbol is None or (isinstance(op, SymbolTable) and op.parent and symbols.find(reference, op)):
                    self.doubtful[reference.path[-1]] = op
                self.uses[symbol][op, reference] = None


def _signature(function: FunctionLike) -> object:
    properties = tuple([entry for entry in function.properties.items() if entry[0] != "sym_name"])
    return function.parent, function.name, properties, function.attributes


def _body(function: FunctionLike) -> object:
    return structural_key(function.regions[0].blocks)


@PATTERNS.pattern(FunctionLike)
def merge_equal_functions(op: FunctionLike, rewriter: Rewriter) -> Outcome:
    """func @f { body }; func @g { body }; call @g -> func @f { body }; call @f"""
    if _Duplicates not in rewriter.notes:
        rewriter.notes[_Duplicates] = _Duplicates(op.root)
    duplicates: _Duplicates = rewriter.notes[_Duplicates]
    original, table = duplicates.originals.get(op), op.parent
    if original is None or not isinstance(table, SymbolTable):
        return None
    if user := duplicates.doubtful.get(symbol_name(op) or ""):
        return Skip("the op on {} may or may not refer to it", user)
    renamed: dict[Operation, Form] = {}
    for user, old in duplicates.uses[op]:
        new = SymbolRefAttr(*old.path[:-1], symbol_name(original) or "")
        form = renamed[user] = redirected(renamed.get(user, user.form), old, new)
        if old.path in symbol_references(form.properties, form.attributes):
            return Skip("the op on {} names it in an attribute that cannot be rewritten", user)
    for user, form in renamed.items():
        rewriter.update(user)
        user.form = form
    table.forget_references()
    rewriter.erase(op)
    return CHANGED
