"""Named sequences, and what the ops that call them share."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter

from tensoropt.dialects.func.ops import Function
from tensoropt.dialects.transform.ops.base import TransformOp, consumers_of
from tensoropt.dialects.transform.ops.types import ANY_HANDLE_OR_PARAM, OP_HANDLE, are_alike
from tensoropt.ir.builtin.attributes import SymbolRefAttr
from tensoropt.ir.builtin.types import Type
from tensoropt.ir.declarations.constraints import attribute_of
from tensoropt.ir.declarations.fields import OneRegion, Operands
from tensoropt.ir.diagnostics import Diagnostic, MlirError
from tensoropt.ir.operation import READS, Operation
from tensoropt.ir.symbols import SymbolLookup, SymbolTable, SymbolUser, references_of
from tensoropt.ir.traits import Terminator

WITH_NAMED_SEQUENCE = "transform.with_named_sequence"
CONSUMED = "transform.consumed"
READONLY = "transform.readonly"
SYMBOL_REF = attribute_of("symbol reference attribute", SymbolRefAttr)


class Yield(Terminator):
    name = "transform.yield"
    assembly_format = "$values attr-dict (`:` type($values)^)?"

    values = Operands(ANY_HANDLE_OR_PARAM)

    def effects(self) -> int:
        return READS


class NamedSequence(Function, TransformOp, SymbolUser):
    name = "transform.named_sequence"

    body = OneRegion(max_blocks=1)

    def is_marked(self, argument: int, mark: str) -> bool:
        dictionaries = self.arg_attrs or ()
        return argument < len(dictionaries) and mark in dictionaries[argument].entries

    def verify_symbol(self, *, is_declaration: bool = False) -> None:
        """A declaration may be public."""
        super().verify_symbol()

    def verify_in_context(self) -> None:
        super().verify_in_context()
        table = self.ancestor(SymbolTable)
        if table is not None and WITH_NAMED_SEQUENCE not in table.attributes.entries:
            error = MlirError(f"expects the parent symbol table to have the '{WITH_NAMED_SEQUENCE}' attribute", self)
            raise error.with_note("symbol table operation", table)
        if (outer := self.ancestor(TransformOp)) is not None:
            error = MlirError("cannot be defined inside another transform op", self)
            raise error.with_note("ancestor transform op", outer)
        if not self.is_declaration:
            self._verify_terminator()

    def _verify_terminator(self) -> None:
        end, results = self.body.entry.last, self.function_type.results
        if end is None:
            raise MlirError("expected a non-empty body block", self)
        if end.name != Yield.name:
            raise MlirError(f"expected '{Yield.name}' as terminator", self).with_note("terminator", end)
        if len(end.operands) != len(results):
            raise MlirError("expected terminator to have as many operands as the parent op has results", end)
        for index, (have, want) in enumerate(zip(end.operand_types, results, strict=True)):
            if have is not want:
                raise MlirError(
                    f"the type of the terminator operand #{index} must match the type of the corresponding "
                    f"parent op result ('{have}' vs '{want}')",
                    end,
                )

    def verify_regions(self) -> None:
        self.verify_marks(is_called=False)
        self._warn_of_needless_marks()

    def verify_symbol_uses(self, symbols: SymbolLookup) -> None:
        """The first of a module looks for recursion among them all."""
        earlier = self.previous
        while earlier is not None and not isinstance(earlier, NamedSequence):
            earlier = earlier.previous
        if earlier is not None or self.block is None:
            return
        callees = {it: [*it._included(symbols)] for it in self.block if isinstance(it, NamedSequence)}
        try:
            TopologicalSorter(callees).prepare()
        except CycleError as cycle:
            first, *others = cycle.args[1][1:]
            error = MlirError("recursion not allowed in named sequences", first)
            for other in others:
                error.with_note("operation on recursion stack", other)
            raise error from None

    def _included(self, symbols: SymbolLookup) -> Iterator[NamedSequence]:
        for op in self.walk():
            for reference in references_of(op) if op.name == "transform.include" else ():
                if isinstance(callee := symbols.find(reference, op), NamedSequence):
                    yield callee

    def verify_marks(self, *, is_called: bool) -> None:
        """A caller goes by the marks alone, so they must be there, and must own up to what the body consumes."""
        for index in range(len(self.function_type.inputs)):
            is_consumed, is_readonly = self.is_marked(index, CONSUMED), self.is_marked(index, READONLY)
            if is_consumed and is_readonly:
                raise MlirError(f"argument #{index} cannot be both readonly and consumed", self)
            if (is_called or self.is_declaration) and not is_consumed and not is_readonly:
                raise MlirError("must provide consumed/readonly status for arguments of external or called ops", self)
            if is_readonly and not self.is_declaration and consumers_of(self.body.entry.arguments[index]):
                raise MlirError(f"argument #{index} is consumed in the body but is not marked as such", self)

    def _warn_of_needless_marks(self) -> None:
        for argument in () if self.is_declaration else self.body.entry.arguments:
            is_known = all(user.is_registered for user in argument.users)
            if self.is_marked(argument.index, CONSUMED) and is_known and not consumers_of(argument):
                warn(self, f"op argument #{argument.index} is not consumed in the body but is marked as consumed")


def verify_entry_arguments(op: Operation, types: Sequence[Type]) -> None:
    """Of a sequence with which a script may start."""
    if not types:
        raise op.error("expects the entry block to have at least one argument")
    if not OP_HANDLE.accepts(types[0]):
        raise op.error("expects the first entry block argument to be of type implementing TransformHandleTypeInterface")
    for index, type_ in enumerate(types):
        if not ANY_HANDLE_OR_PARAM.accepts(type_):
            error = op.error(
                "expects trailing entry block arguments to be of type implementing TransformHandleTypeInterface, "
                "TransformValueHandleTypeInterface or TransformParamTypeInterface"
            )
            raise error.with_note(f"argument #{index} does not")


def warn(op: Operation, message: str) -> None:
    """Once, though the op is verified after each pass."""
    program = op.program
    if program is not None and not any(it.at is op and it.message == message for it in program.warnings):
        program.warnings.append(Diagnostic("warning", message, op))


def first_unlike(first: Sequence[Type], second: Sequence[Type]) -> int | None:
    """The first place at which two lists of one length stand for different kinds of thing."""
    return next((i for i, pair in enumerate(zip(first, second, strict=True)) if not are_alike(*pair)), None)
