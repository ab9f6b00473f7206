"""The ops that find and test payload ops."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from tensoropt.dialects.transform.ops.base import FUNCTIONAL_TYPE, Query, TransformOp
from tensoropt.dialects.transform.ops.sequences import CONSUMED, READONLY, SYMBOL_REF, NamedSequence, first_unlike, warn
from tensoropt.dialects.transform.ops.types import ANY_HANDLE_OR_PARAM, OP_HANDLE, PARAM
from tensoropt.ir.builtin.attributes import DictionaryAttr, SymbolRefAttr
from tensoropt.ir.builtin.types import I32
from tensoropt.ir.declarations.constraints import STRING_ATTR, TYPE_ATTR, array_of, attribute_of, numbered_case_of
from tensoropt.ir.declarations.fields import Flag, Operand, Operands, OptionalProperty, Property, Result, Results
from tensoropt.ir.declarations.type_relations import same_as
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.operation import Operation
from tensoropt.ir.symbols import SymbolLookup, SymbolUser

_NAMES = array_of("string array attribute", STRING_ATTR)
_SYMBOLS = array_of("symbol ref array attribute", SYMBOL_REF)
_INTERFACE = numbered_case_of(("LinalgOp", "TilingInterface", "LoopLikeInterface"), I32, "An interface to match")


class Match(Query):
    name = "transform.structured.match"
    assembly_format = (
        "(`ops` `{` $ops^ `}`)? (`interface` `{` $interface^ `}`)? (`attributes` $op_attrs^)?"
        "(`filter_result_type` `=` $filter_result_type^)? (`filter_operand_types` `=` $filter_operand_types^)?"
        f"`in` $target {FUNCTIONAL_TYPE}"
    )

    target = Operand(OP_HANDLE)
    ops = OptionalProperty(_NAMES)
    interface = OptionalProperty(_INTERFACE)
    op_attrs = OptionalProperty(attribute_of("dictionary of named attribute values", DictionaryAttr))
    filter_result_type = OptionalProperty(TYPE_ATTR)
    filter_operand_types = OptionalProperty(array_of("type array attribute", TYPE_ATTR))
    result = Result(OP_HANDLE)


class MatchOperationName(Query):
    name = "transform.match.operation_name"
    assembly_format = "$target $op_names attr-dict `:` type($target)"

    target = Operand(OP_HANDLE)
    op_names = Property(_NAMES)


class MatchOperationEmpty(Query):
    name = "transform.match.operation_empty"
    assembly_format = "$target attr-dict `:` type($target)"

    target = Operand(OP_HANDLE)


class MatchParamCmpI(Query):
    name = "transform.match.param.cmpi"
    assembly_format = "$predicate $param `,` $reference attr-dict `:` type($param)"

    predicate = Property(numbered_case_of(("eq", "ne", "lt", "le", "gt", "ge"), I32))
    param = Operand(PARAM)
    reference = Operand(PARAM, same_as("param"))

    def verify(self) -> None:
        if self.param.type is not self.reference.type:
            raise self.error("requires all operands to have the same type")


class CollectMatching(Query, SymbolUser):
    name = "transform.collect_matching"
    assembly_format = f"$matcher `in` $scope {FUNCTIONAL_TYPE}"

    scope = Operand(OP_HANDLE)
    matcher = Property(SYMBOL_REF)
    outputs = Results(ANY_HANDLE_OR_PARAM)

    def verify_symbol_uses(self, symbols: SymbolLookup) -> None:
        matcher = _resolved(self, "matcher", self.matcher, symbols)
        inputs, results = matcher.function_type.inputs, matcher.function_type.results
        if len(inputs) != 1 or not OP_HANDLE.accepts(inputs[0]):
            raise MlirError("expected the matcher to take one operation handle argument", self)
        if not matcher.is_marked(0, READONLY):
            raise MlirError("expected the matcher argument to be marked readonly", self)
        if len(results) != len(self.results):
            raise MlirError(
                f"expected the matcher to yield as many values as op has results ({len(self.results)}), "
                f"got {len(results)}",
                self,
            )
        if (index := first_unlike(results, self.result_types)) is not None:
            raise MlirError(f"mismatching type interfaces for matcher result and op result #{index}", self)


class ForeachMatch(TransformOp, SymbolUser):
    name = "transform.foreach_match"
    assembly_format = (
        "oilist(`restrict_root` $restrict_root | `flatten_results` $flatten_results) "
        f"`in` $scope custom<match_cases>($forwarded_inputs, $matchers, $actions) {FUNCTIONAL_TYPE}"
    )
    consumes = ("scope",)
    allows_repeated_handles = True

    scope = Operand(OP_HANDLE)
    forwarded_inputs = Operands(ANY_HANDLE_OR_PARAM)
    restrict_root = Flag()
    flatten_results = Flag()
    matchers = Property(_SYMBOLS)
    actions = Property(_SYMBOLS)
    updated = Result(OP_HANDLE)
    forwarded_outputs = Results(ANY_HANDLE_OR_PARAM)

    def result_names(self) -> Sequence[str]:
        return ["updated_root", *["yielded"] * len(self.forwarded_outputs)]

    def verify_in_context(self) -> None:
        if len(self.matchers) != len(self.actions):
            raise self.error("expected the same number of matchers and actions")
        if not self.matchers:
            raise self.error("expected at least one match/action pair")
        for matcher, count in Counter(self.matchers).items():
            if count > 1:
                warn(self, f"matcher {matcher} is used more than once, only the first match will apply")

    def verify_symbol_uses(self, symbols: SymbolLookup) -> None:
        for matcher_name, action_name in zip(self.matchers, self.actions, strict=True):
            matcher = _resolved(self, "matcher", matcher_name, symbols)
            action = _resolved(self, "action", action_name, symbols)
            matcher.verify_marks(is_called=True)
            action.verify_marks(is_called=True)
            if fault := self._matcher_fault(matcher):
                raise MlirError(fault, self).with_note("symbol declaration", matcher)
            if fault := _handover_fault(matcher, action):
                raise MlirError(fault, self)
            if fault := self._action_fault(action):
                raise MlirError(fault, self).with_note("symbol declaration", action)

    def _matcher_fault(self, matcher: NamedSequence) -> str | None:
        inputs, name = matcher.function_type.inputs, SymbolRefAttr(matcher.sym_name)
        if len(self.operands) != len(inputs):
            return (
                f"the number of operands ({len(self.operands)}) doesn't match the number of matcher arguments "
                f"({len(inputs)}) for {name}"
            )
        for index in range(len(inputs)):
            if matcher.is_marked(index, CONSUMED):
                return f"'{self.name}' op does not expect matcher symbol to consume its operand #{index}"
        if (unlike := first_unlike(self.operand_types, inputs)) is not None:
            return f"mismatching type interfaces for operand and matcher argument #{unlike} of matcher {name}"
        return None

    def _action_fault(self, action: NamedSequence) -> str | None:
        results, extra, name = action.function_type.results, self.result_types[1:], SymbolRefAttr(action.sym_name)
        if len(results) != len(extra):
            return (
                f"the number of action results ({len(results)}) for {name} doesn't match "
                f"the number of extra op results ({len(extra)})"
            )
        if (index := first_unlike(results, extra)) is not None:
            return f"mismatching type interfaces for action result #{index} of action {name} and op result"
        return None


def _handover_fault(matcher: NamedSequence, action: NamedSequence) -> str | None:
    given, taken = matcher.function_type.results, action.function_type.inputs
    first, second = SymbolRefAttr(matcher.sym_name), SymbolRefAttr(action.sym_name)
    if len(given) != len(taken):
        return (
            f"mismatching number of matcher results and action arguments between {first} ({len(given)}) "
            f"and {second} ({len(taken)})"
        )
    if (index := first_unlike(given, taken)) is not None:
        return (
            f"mismatching type interfaces for matcher result and action argument #{index} "
            f"of matcher {first} and action {second}"
        )
    return None


def _resolved(op: Operation, role: str, name: SymbolRefAttr, symbols: SymbolLookup) -> NamedSequence:
    sequence = symbols.find(name, op)
    if not isinstance(sequence, NamedSequence):
        raise MlirError(f"unresolved {role} symbol {name}", op)
    return sequence
