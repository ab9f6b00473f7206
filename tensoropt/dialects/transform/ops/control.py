"""The ops that hold and order the steps of a script."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.func.ops import WithSignatureAttributes
from tensoropt.dialects.transform.ops.base import FUNCTIONAL_TYPE, TransformOp, consumers_of
from tensoropt.dialects.transform.ops.debugging import Print
from tensoropt.dialects.transform.ops.sequences import (
    CONSUMED,
    READONLY,
    SYMBOL_REF,
    NamedSequence,
    Yield,
    first_unlike,
    verify_entry_arguments,
)
from tensoropt.dialects.transform.ops.types import ANY_HANDLE_OR_PARAM, OP_HANDLE
from tensoropt.ir.blocks import Block
from tensoropt.ir.builtin.attributes import IntegerAttr
from tensoropt.ir.builtin.types import I32
from tensoropt.ir.declarations.constraints import AttrConstraint, integer_of
from tensoropt.ir.declarations.fields import Flag, OneRegion, Operands, OptionalOperand, Property, Results
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.interfaces import edge_fault
from tensoropt.ir.operation import ALLOCATES, FREES, READS, WRITES
from tensoropt.ir.symbols import SymbolLookup, SymbolTable, SymbolUser
from tensoropt.ir.traits import SingleBlock
from tensoropt.ir.values import Value

_MODES = {1: "propagate", 2: "suppress"}
_FAILURE_MODE: AttrConstraint[str] = AttrConstraint(
    "Silenceable error propagation policy",
    integer_of("", I32, _MODES.__contains__).accepts,
    lambda it: _MODES[it.value],
    lambda mode: IntegerAttr(next(number for number, it in _MODES.items() if it == mode), I32),
    "keyword",
    cases=_MODES.values(),
)


class _WithSteps(TransformOp, SingleBlock):
    """Its operands become the arguments of a block of steps, and it has the effects of those."""

    implicit_terminator = Yield.name

    body = OneRegion(blocks=1)

    @property
    def steps(self) -> Block:
        return self.body.entry

    def consumed_operands(self) -> Sequence[int]:
        arguments = self.steps.arguments if self.body.blocks else []
        return [it.index for it in arguments[: len(self.operands)] if consumers_of(it)]

    def effects(self) -> int:
        """As in MLIR, only a sequence without operands is kept for what it prints."""
        writes = any(op.effects() & WRITES for op in self.steps if not (self.operands and isinstance(op, Print)))
        return READS | ALLOCATES | (WRITES if writes else 0) | (FREES if self.consumed_operands() else 0)


class SequenceOp(_WithSteps):
    name = "transform.sequence"
    default_dialect = "transform"

    failure_propagation_mode = Property(_FAILURE_MODE)
    scope = OptionalOperand(OP_HANDLE)
    extra_bindings = Operands(ANY_HANDLE_OR_PARAM)
    outputs = Results(OP_HANDLE)

    def verify_in_context(self) -> None:
        self._verify_arguments()
        if self.scope is None and self.extra_bindings:
            raise self.error("does not expect extra operands when used as top-level")
        for op in self.steps.ops()[:-1]:
            if op.is_registered and not isinstance(op, TransformOp):
                error = self.error("expected children ops to implement TransformOpInterface")
                raise error.with_note("op without interface", op)
        if self.steps.terminator.operand_types != self.result_types:
            error = self.error("expects the types of the terminator operands to match the types of the result")
            raise error.with_note("terminator", self.steps.terminator)

    def _verify_arguments(self) -> None:
        types = self.steps.argument_types
        verify_entry_arguments(self, types)
        if self.operands and types[0] is not self.operand_types[0]:
            raise self.error("expects the type of the block argument to match the type of the operand")
        if (outer := self.ancestor(SequenceOp)) is not None and len(self.operands) != len(types):
            error = self.error("expects operands to be provided for a nested op")
            raise error.with_note("nested in another possible top-level op", outer)

    def verify_regions(self) -> None:
        if self.operands and self.operand_types != self.steps.argument_types:
            fault = edge_fault("parent", "Region #0", self.operand_types, self.steps.argument_types)
            raise self.error(fault).with_note("region branch point")
        for argument in self.steps.arguments:
            _verify_consumed_once(argument, self.error(f"block argument #{argument.index}"))
        for op in self.steps:
            for result in op.results:
                _verify_consumed_once(result, MlirError(f"result #{result.index}", op))


def _verify_consumed_once(handle: Value, subject: MlirError) -> None:
    if len(consumers := consumers_of(handle, or_yielding=True)) > 1:
        error = MlirError(f"{subject} has more than one potential consumer", subject.diagnostic.at)
        for user, number in consumers[:2]:
            error.with_note(f"used here as operand #{number}", user)
        raise error


class Foreach(_WithSteps):
    name = "transform.foreach"

    targets = Operands(ANY_HANDLE_OR_PARAM)
    with_zip_shortest = Flag()
    outputs = Results(ANY_HANDLE_OR_PARAM)

    def verify_in_context(self) -> None:
        arguments, yielded = self.steps.argument_types, self.steps.terminator.operand_types
        if len(self.targets) != len(arguments):
            raise self.error("expects the same number of targets as the body has block arguments")
        if self.operand_types != arguments:
            raise self.error(
                "expects co-indexed targets and the body's block arguments to have the same op/value/param type"
            )
        if len(self.results) != len(yielded):
            raise self.error("expects the same number of results as the yield terminator has operands")
        if self.result_types != yielded:
            raise self.error("expects co-indexed results and yield operands to have the same op/value/param type")


class Include(TransformOp, WithSignatureAttributes, SymbolUser):
    name = "transform.include"
    assembly_format = f"$target `failures` `(` $failure_propagation_mode `)` `(` $arguments `)` {FUNCTIONAL_TYPE}"

    target = Property(SYMBOL_REF)
    failure_propagation_mode = Property(_FAILURE_MODE)
    arguments = Operands(ANY_HANDLE_OR_PARAM)
    outputs = Results(ANY_HANDLE_OR_PARAM)

    def consumed_operands(self) -> Sequence[int]:
        table = self.ancestor(SymbolTable)
        callee = table.lookup.find(self.target, self) if table is not None else None
        if not isinstance(callee, NamedSequence):
            return []
        handles = [it for i, it in enumerate(self.operands) if callee.is_marked(i, CONSUMED)]
        return [i for i, it in enumerate(self.operands) if it in handles]  # In each place where it is passed.

    def verify_symbol_uses(self, symbols: SymbolLookup) -> None:
        callee = symbols.find(self.target, self)
        if not isinstance(callee, NamedSequence):
            raise self.error("does not reference a named transform sequence")
        signature = callee.function_type
        if len(signature.inputs) != len(self.operands):
            raise MlirError("incorrect number of operands for callee", self)
        for index, (have, want) in enumerate(zip(self.operand_types, signature.inputs, strict=True)):
            if have is not want:
                raise self.error(
                    f"operand type mismatch: expected operand type '{want}', "
                    f"but provided '{have}' for operand number {index}"
                )
        if len(signature.results) != len(self.results):
            raise MlirError("incorrect number of results for callee", self)
        if (unlike := first_unlike(self.result_types, signature.results)) is not None:
            raise self.error(
                f"type of result #{unlike} must implement the same transform dialect interface "
                "as the corresponding callee result"
            )
        for index in range(len(self.operands)):
            if not callee.is_marked(index, CONSUMED) and not callee.is_marked(index, READONLY):
                error = MlirError("TransformOpInterface requires memory effects on operands to be specified", self)
                raise error.with_note(
                    f"no effects specified for operand #{index}: "
                    f"the argument of {self.target} is neither '{READONLY}' nor '{CONSUMED}'"
                )
