"""A dialect's custom syntax: its grammar, the functions that read its ops and those that print them."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cached_property
from threading import Lock
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from tensoropt.ir.asm_printer import AsmPrinter
from tensoropt.ir.declarations.parametric import PARAMETRIC_KINDS, Parametric
from tensoropt.ir.operation import Operation
from tensoropt.ir.registry import OP_KINDS, dialect_package, find_op_kind, load_dialect, package_of
from tensoropt.syntax.core_rules import CORE_RULES
from tensoropt.syntax.format import FORMAT_FUNCTION, AssemblyFormat, format_key
from tensoropt.syntax.grammar import Grammar
from tensoropt.syntax.rules import RuleFunction, Rules
from tensoropt.syntax.tables import CORE_GRAMMAR_PATH, GrammarSource

if TYPE_CHECKING:
    from tensoropt.syntax.printing.printer import Printer

PrintFunction = Callable[[Any, "Printer"], str]
_Read = TypeVar("_Read", bound=RuleFunction)
_Print = TypeVar("_Print", bound=PrintFunction)

_SYNTAXES: dict[str, DialectSyntax] = {}
_LOADING = Lock()


class OpReader(NamedTuple):
    kind: type[Operation]
    start: str  # The rule for what follows the op's name.


class OpPrinter(NamedTuple):
    function: PrintFunction
    per_form: bool


class DialectSyntax(Rules):
    """The grammar, readers and printers of a dialect's ops.

    A dialect that has more than assembly formats can say has a `syntax` module with one of these, named SYNTAX.
    """

    def __init__(self, dialect: str) -> None:
        super().__init__(CORE_RULES)
        self[FORMAT_FUNCTION] = lambda state, *children: self.format_of(state.declaration).read(state, children)
        self.dialect = dialect
        self.readers: dict[str, OpReader] = {}
        self.printers: dict[type[Operation], OpPrinter] = {}
        self._family_rules: dict[type[Operation], str] = {}  # By a base class that is no op itself.
        self.grammar_files = ["syntax.lark"]  # In the dialect's folder, if there.
        self.format_rules: dict[type, str] = {}  # The start rule for each class with an assembly format.
        self._format_keys: dict[tuple[object, ...], tuple[str, type]] = {}
        self._directives: dict[str, PrintFunction] = {}
        self._formats: dict[type, AssemblyFormat] = {}

    @cached_property
    def grammar(self) -> Grammar:
        folder = dialect_package(self.dialect).__path__[0]
        paths = [path for name in self.grammar_files if os.path.exists(path := os.path.join(folder, name))]
        starts = sorted(
            {*(it.start for it in self.readers.values()), *self._family_rules.values(), *self.format_rules.values()}
        )
        source = GrammarSource(
            f"{self.dialect}-{self.grammar_files[-1]}",
            [CORE_GRAMMAR_PATH, *paths],
            starts,
            repr(list(self._format_keys)),
            self._generated_rules,
        )
        return Grammar(source, self)

    def _generated_rules(self) -> list[str]:
        for kind, rule in self.format_rules.items():
            self.format_of(kind).rules(rule)  # Each class must be readable, not only the one that stands for its rule.
        return [line for rule, kind in self._format_keys.values() for line in self.format_of(kind).rules(rule)]

    def format_of(self, kind: type) -> AssemblyFormat:
        """Compiled on first need."""
        found = self._formats.get(kind)
        return found or self._formats.setdefault(kind, AssemblyFormat(kind, self._directives))

    def add_formats(self, *kinds: type[Operation | Parametric]) -> None:
        """Has them read by their assembly formats."""
        for kind in kinds:
            rule, _ = self._format_keys.setdefault(format_key(kind), (f"format_{len(self._format_keys)}", kind))
            self.format_rules[kind] = rule
            if issubclass(kind, Operation):
                self.readers[kind.name] = OpReader(kind, rule)

    def reader_of(self, name: str) -> OpReader | None:
        if name not in self.readers and (kind := find_op_kind(name)) and (family := self._family_of(kind)):
            self.readers[name] = OpReader(kind, self._family_rules[family])
        return self.readers.get(name)

    def _family_of(self, kind: type[Operation]) -> type[Operation] | None:
        families = self._family_rules if OP_KINDS.get(kind.name) is kind else ()
        return next((family for family in families if issubclass(kind, family)), None)

    def written_printer(self, kind: type[Operation]) -> OpPrinter | None:
        """One that is a function of the dialect, rather than a format."""
        return self.printers.get(kind) or self.printers.get(self._family_of(kind) or kind)

    def printer_of(self, kind: type[Operation]) -> OpPrinter | None:
        if (printer := self.written_printer(kind)) or not kind.assembly_format:
            return printer
        is_regular = not kind.successor_fields and not any(field.is_variadic for field in kind.region_fields)
        return OpPrinter(self.format_of(kind).print, is_regular)

    def directive(self, rule: str) -> Callable[[_Print], _Print]:
        """Makes the function print `custom<rule>(...)`, from its first space on. It must look at the form alone.

        The rule's own function returns a value for each of the directive's arguments.
        """

        def register(function: _Print) -> _Print:
            self._directives[rule] = function
            return function

        return register

    def reads(self, *kinds: type[Operation], name: str = "") -> Callable[[_Read], _Read]:
        """Makes the rule that is named like the function the syntax of these ops, or of one under another `name`.

        A base class that has no name stands for the ops that derive from it, unless they have a rule of their own.
        """

        def register(function: _Read) -> _Read:
            for kind in kinds:
                if hasattr(kind, "name"):
                    self.readers[name or kind.name] = OpReader(kind, function.__name__)
                else:
                    self._family_rules[kind] = function.__name__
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
    if (known := _SYNTAXES.get(dialect)) is not None or load_dialect(dialect, "ops") is None:
        return known
    module = load_dialect(dialect, "syntax")
    with _LOADING:
        if dialect not in _SYNTAXES:
            syntax: DialectSyntax = module.SYNTAX if module else DialectSyntax(dialect)
            kinds: list[type[Operation | Parametric]] = [it for it in [*OP_KINDS.values()] if it.package == dialect]
            kinds += [it for it in [*PARAMETRIC_KINDS.values()] if package_of(it.name) == dialect]
            syntax.add_formats(*[it for it in kinds if it.assembly_format])
            _SYNTAXES[dialect] = syntax
    return _SYNTAXES[dialect]


def _print_parameters(value: Parametric, p: AsmPrinter) -> str:
    syntax = syntax_of(value.name.partition(".")[0])
    assert syntax is not None
    return syntax.format_of(type(value)).print(value, p)


Parametric.print_parameters = _print_parameters
