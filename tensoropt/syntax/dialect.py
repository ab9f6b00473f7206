"""A dialect's custom syntax: its grammar, the functions that read its ops and those that print them."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from tensoropt.ir.operation import Operation
from tensoropt.ir.registry import load_dialect
from tensoropt.syntax.core_rules import CORE_GRAMMAR_PATH, CORE_RULES
from tensoropt.syntax.grammar import Grammar, RuleFunction, Rules

if TYPE_CHECKING:
    from tensoropt.syntax.printer import Printer

PrintFunction = Callable[[Any, "Printer"], str]
_Read = TypeVar("_Read", bound=RuleFunction)
_Print = TypeVar("_Print", bound=PrintFunction)


class OpReader(NamedTuple):
    kind: type[Operation]
    start: str  # The rule for what follows the op's name.


class OpPrinter(NamedTuple):
    function: PrintFunction
    per_form: bool


class DialectSyntax(Rules):
    """A dialect's `syntax` module has one, named SYNTAX. `is_partial` marks a dialect that MLIR has more ops of."""

    def __init__(self, module_file: str, grammar_file: str, *, is_partial: bool = False) -> None:
        super().__init__(CORE_RULES)
        self.is_partial = is_partial
        self.readers: dict[str, OpReader] = {}
        self.printers: dict[type[Operation], OpPrinter] = {}
        self.paths = [CORE_GRAMMAR_PATH, os.path.join(os.path.dirname(module_file), grammar_file)]

    @cached_property
    def grammar(self) -> Grammar:
        return Grammar(self.paths, sorted({it.start for it in self.readers.values()}), self)

    def reads(self, *kinds: type[Operation], name: str = "") -> Callable[[_Read], _Read]:
        """Makes the rule that is named like the function the syntax of these ops, or of one under another `name`."""

        def register(function: _Read) -> _Read:
            self.readers.update({name or kind.name: OpReader(kind, function.__name__) for kind in kinds})
            return self.rule(function)

        return register

    def prints(self, *kinds: type[Operation], per_form: bool | None = None) -> Callable[[_Print], _Print]:
        """The function returns the text after the op's name, from its first space on.

        Under `per_form` it runs once for each form, to make a template, and so must not look at producers or into
        regions. That is the default for ops without regions or successors.
        """

        def register(function: _Print) -> _Print:
            for kind in kinds:
                is_simple = not kind.region_fields and not kind.successor_fields
                self.printers[kind] = OpPrinter(function, is_simple if per_form is None else per_form)
            return function

        return register


def syntax_of(dialect: str) -> DialectSyntax | None:
    module = load_dialect(dialect, "syntax")
    return module.SYNTAX if module else None
