"""The util dialect's functions, calls and returns."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.func.ops import Function, WithSignatureAttributes
from tensoropt.ir.builtin.attributes import SymbolRefAttr
from tensoropt.ir.builtin.types import INDEX, FunctionType
from tensoropt.ir.declarations.constraints import ANY_ATTR, FLAT_SYMBOL_REF, array_of, integer_of
from tensoropt.ir.declarations.fields import Operands, OptionalProperty, Property, Results
from tensoropt.ir.interfaces import CallLike
from tensoropt.ir.operation import Operation
from tensoropt.ir.symbols import SymbolLookup, SymbolUser, enclosing_tables
from tensoropt.ir.traits import HasParent, ReturnLike

UNTIED = -1


class Tied(Operation):
    """A result that is tied to an operand may reuse its storage. That does not change what either holds."""

    tied_operands = OptionalProperty(array_of("index array attribute", integer_of("index attribute", INDEX)))

    @property
    def signature(self) -> FunctionType:
        raise NotImplementedError

    @property
    def ties(self) -> tuple[int, ...]:
        """For each result, the number of its operand, or UNTIED."""
        return self.tied_operands or (UNTIED,) * len(self.signature.results)

    def verify(self) -> None:
        inputs, results = self.signature.inputs, self.signature.results
        if len(self.ties) != len(results):
            raise self.error(f"has {len(self.ties)} tied operand indices for {len(results)} results")
        for index, tie in enumerate(self.ties):
            if not UNTIED <= tie < len(inputs):
                raise self.error(f"ties result {index} to operand {tie}, which it does not have")


class Func(Tied, Function):
    name = "util.func"

    inlining_policy = OptionalProperty(ANY_ATTR)

    @property
    def signature(self) -> FunctionType:
        return self.function_type


class Return(ReturnLike, HasParent):
    name = "util.return"
    parent_names = ("util.initializer", Func.name, "util.hoistable_conversion")
    assembly_format = "attr-dict ($values^ `:` type($values))?"

    values = Operands(key="operands_")

    def verify_in_context(self) -> None:
        function = self.parent
        if not isinstance(function, Func):
            return
        results = function.function_type.results
        if len(self.values) != len(results):
            raise self.error(f"has {len(self.values)} operands, but enclosing function-like op returns {len(results)}")
        for index, (have, want) in enumerate(zip(self.operand_types, results, strict=True)):
            if have is not want:
                raise self.error(
                    f"type of return operand {index} ('{have}') doesn't match function result type ('{want}')"
                )


class Call(Tied, WithSignatureAttributes, CallLike, SymbolUser):
    name = "util.call"

    callee = Property(FLAT_SYMBOL_REF)
    arguments = Operands(key="operands_")
    outputs = Results()

    @property
    def signature(self) -> FunctionType:
        return FunctionType(self.operand_types, self.result_types)

    def needs_generic_form(self) -> bool:
        """The custom form ties a result by a value's name, which stands for the first operand that is that value."""
        operands = self.operands
        return any(tie != UNTIED and operands.index(operands[tie]) != tie for tie in self.ties)

    def verify_symbol_uses(self, symbols: SymbolLookup) -> None:
        """IREE's own ops that hold calls, such as `util.initializer`, are unregistered here, and hide no symbol."""
        function = symbols.find(SymbolRefAttr(self.callee), next(enclosing_tables(self)))
        if function is None and _is_in_unregistered_op(self):
            return
        if not isinstance(function, Func):
            raise self.error(f"undefined/incompatible callee: {self.callee}")
        if function.function_type is not self.signature:
            raise self.error(
                f"function type mismatch; expected '{self.signature}' but callee is '{function.function_type}'"
            )
        if self.ties != function.ties:
            raise self.error(
                f"function tied operands mismatch; have {_indices(self.ties)} but callee is {_indices(function.ties)}"
            )


def _is_in_unregistered_op(op: Operation) -> bool:
    parent = op.parent
    return parent is not None and (not parent.is_registered or _is_in_unregistered_op(parent))


def _indices(ties: Sequence[int]) -> str:
    return f"[{', '.join(f'{tie} : index' for tie in ties)}]"
