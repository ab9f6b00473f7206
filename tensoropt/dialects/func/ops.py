"""The func dialect's ops."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.ir.builtin.attributes import DictionaryAttr, SymbolRefAttr, TypeAttr
from tensoropt.ir.builtin.types import FunctionType, Type
from tensoropt.ir.declarations.constraints import (
    FLAT_SYMBOL_REF,
    STRING_ATTR,
    AttrConstraint,
    TypeConstraint,
    array_of,
    attribute_of,
)
from tensoropt.ir.declarations.fields import (
    Flag,
    OneRegion,
    Operand,
    Operands,
    OptionalProperty,
    Property,
    Result,
    Results,
)
from tensoropt.ir.declarations.type_relations import FAILED, TypeRelation
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.interfaces import CallLike, FunctionLike
from tensoropt.ir.operation import Operation
from tensoropt.ir.symbols import SymbolLookup, SymbolTable, SymbolUser
from tensoropt.ir.traits import AutomaticAllocationScope, ConstantLike, HasParent, ReturnLike
from tensoropt.ir.values import BlockArgument, Value

_DICTIONARIES = array_of("Array of dictionary attributes", attribute_of("dictionary", DictionaryAttr))
_FUNCTION_TYPE_ATTR: AttrConstraint[FunctionType] = AttrConstraint(
    "type attribute of function type",
    lambda it: isinstance(it, TypeAttr) and isinstance(it.value, FunctionType),
    "value",
    TypeAttr,
)


class WithSignatureAttributes(Operation):
    arg_attrs = OptionalProperty(_DICTIONARIES)
    res_attrs = OptionalProperty(_DICTIONARIES)


class Function(WithSignatureAttributes, FunctionLike, AutomaticAllocationScope):
    """What `func.func` shares with the functions of other dialects."""

    sym_name = Property(STRING_ATTR)
    function_type = Property(_FUNCTION_TYPE_ATTR)
    sym_visibility = OptionalProperty(STRING_ATTR)
    body = OneRegion()

    def defines_fully(self, argument: BlockArgument) -> bool:
        """The program's inputs are proper values, but a call within it may pass poison."""
        table = self.parent
        is_called = isinstance(table, SymbolTable) and self.sym_name in table.referenced_names
        return argument.owner is self.body.entry and not is_called

    def verify_in_context(self) -> None:
        blocks, signature = self.regions[0].blocks, self.function_type
        self.verify_symbol(is_declaration=not blocks)
        inputs = signature.inputs
        if (dictionaries := self.arg_attrs) is not None:
            self._verify_signature_attributes("argument", dictionaries, inputs)
        if (dictionaries := self.res_attrs) is not None:
            self._verify_signature_attributes("result", dictionaries, signature.results)
        if not blocks or (arguments := blocks[0].argument_types) == inputs:
            return
        if len(arguments) != len(inputs):
            raise self.error(f"entry block must have {len(inputs)} arguments to match function signature")
        for index, (have, want) in enumerate(zip(arguments, inputs, strict=True)):
            if have is not want:
                raise self.error(
                    f"type of entry block argument #{index}('{have}') must match the type of "
                    f"the corresponding argument in function signature('{want}')"
                )

    def _verify_signature_attributes(
        self, what: str, dictionaries: Sequence[DictionaryAttr], types: Sequence[Type]
    ) -> None:
        if len(dictionaries) != len(types):
            raise self.error(
                f"expects {what} attribute array to have the same number of elements as the number of "
                f"function {what}s, got {len(dictionaries)}, but expected {len(types)}"
            )
        if any("." not in key for dictionary in dictionaries for key in dictionary.entries):
            raise self.error(f"{what}s may only have dialect attributes")


class Func(Function):
    name = "func.func"
    default_dialect = "func"

    no_inline = Flag()


class Return(ReturnLike, HasParent):
    name = "func.return"
    parent_names = (Func.name,)
    assembly_format = "attr-dict ($values^ `:` type($values))?"

    values = Operands()

    def verify_in_context(self) -> None:
        function = self.parent
        assert isinstance(function, Func)
        results = function.function_type.results
        if self.form.operand_types == results:
            return
        if len(self.values) != len(results):
            raise self.error(
                f"has {len(self.values)} operands, but enclosing function (@{function.sym_name}) returns {len(results)}"
            )
        for index, (have, want) in enumerate(zip(self.operand_types, results, strict=True)):
            if have is not want:
                raise MlirError(
                    f"type of return operand {index} ('{have}') doesn't match function result type ('{want}') "
                    f"in function @{function.sym_name}",
                    self,
                )


class Call(WithSignatureAttributes, CallLike, SymbolUser):
    name = "func.call"
    assembly_format = "$callee `(` $arguments `)` attr-dict `:` functional-type(operands, results)"

    callee = Property(FLAT_SYMBOL_REF)
    no_inline = Flag()
    arguments = Operands()
    outputs = Results()

    def verify_symbol_uses(self, symbols: SymbolLookup) -> None:
        function = symbols.find(SymbolRefAttr(self.callee), self)
        if not isinstance(function, Func):
            raise self.error(f"'{self.callee}' does not reference a valid function")
        signature = function.function_type
        if len(signature.inputs) != len(self.arguments):
            raise self.error("incorrect number of operands for callee")
        for index, (have, want) in enumerate(zip(self.operand_types, signature.inputs, strict=True)):
            if have is not want:
                raise self.error(
                    f"operand type mismatch: expected operand type '{want}', "
                    f"but provided '{have}' for operand number {index}"
                )
        if len(signature.results) != len(self.results):
            raise self.error("incorrect number of results for callee")
        for index, (have, want) in enumerate(zip(self.result_types, signature.results, strict=True)):
            if have is not want:
                error = self.error(f"result type mismatch at index {index}")
                error.with_note(f"      op result types: {_quoted(self.result_types)}")
                raise error.with_note(f"function result types: {_quoted(signature.results)}")


def _quoted(types: Sequence[Type]) -> str:
    return ", ".join(f"'{type_}'" for type_ in types)


class CallIndirect(WithSignatureAttributes, CallLike):
    name = "func.call_indirect"
    assembly_format = "$callee `(` $callee_operands `)` attr-dict `:` type($callee)"

    callee = Operand(TypeConstraint.of_class("function type", FunctionType, base=FunctionType))
    callee_operands = Operands(
        TypeRelation("callee", lambda it: it.inputs, f"{FAILED} callee input types match argument types")
    )
    outputs = Results(TypeRelation("callee", lambda it: it.results, f"{FAILED} callee result types match result types"))

    @property
    def call_target(self) -> Value:
        return self.callee

    @property
    def call_arguments(self) -> tuple[Value, ...]:
        return self.callee_operands


class Constant(ConstantLike, SymbolUser):
    name = "func.constant"
    result_name = "f"
    assembly_format = "attr-dict $value `:` type($result)"

    value = Property(FLAT_SYMBOL_REF)
    result = Result()

    def constant_value(self) -> SymbolRefAttr:
        return SymbolRefAttr(self.value)

    def verify_symbol_uses(self, symbols: SymbolLookup) -> None:
        function = symbols.find(self.constant_value(), self)
        if not isinstance(function, Func):
            raise self.error(f"reference to undefined function '{self.value}'")
        if function.function_type is not self.result.type:
            raise self.error("reference to function with mismatched type")
