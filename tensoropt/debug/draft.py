"""A copy of a program that is being made smaller, and the changes that several reductions make to one."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

from tensoropt.debug.references import defined_name, mentioned_names
from tensoropt.dialects.func.ops import Function
from tensoropt.ir.builtin.attributes import EMPTY_DICTIONARY
from tensoropt.ir.builtin.types import UNKNOWN_TYPE, FunctionType
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program
from tensoropt.ir.symbols import SymbolTable
from tensoropt.ir.traits import ReturnLike, is_removable
from tensoropt.ir.values import BlockArgument, Value


class Draft:
    """Changes to signatures are collected, and made by `finish`, so that each costs constant time."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._erased: set[Operation] = set()
        self._dropped_arguments: set[Value] = set()
        self._dropped_results: set[tuple[Function, int]] = set()
        self._orphans: dict[Value, None] = {}
        self._reshaped: set[Function] = set()

    def ops(self) -> list[Operation]:
        return list(self.program.root.walk())

    @cached_property
    def used_names(self) -> set[str]:
        """Of the symbols that an op other than their definition mentions."""
        ops = [op for op in self.ops() if isinstance(op.parent, SymbolTable) and not isinstance(op, SymbolTable)]
        return {name for op in ops for name in mentioned_names(op) if name != defined_name(op)}

    @cached_property
    def open_functions(self) -> dict[Function, None]:
        """Those whose signature may change, since nothing else refers to them."""
        functions = [op for op in self.ops() if isinstance(op, Function) and not op.is_declaration]
        return dict.fromkeys([it for it in functions if it.sym_name not in self.used_names])

    def open_function_of(self, op: Operation) -> Function | None:
        """The open function whose arguments the op can use. An unknown op around it may be isolated."""
        parent = op.parent
        while parent is not None and parent.is_registered and not parent.is_isolated:
            parent = parent.parent
        return parent if isinstance(parent, Function) and parent in self.open_functions else None

    def replace_by_argument(self, value: Value, at: Operation) -> None:
        """Of the open function around `at`. The argument takes the value's name."""
        function = self.open_function_of(at)
        assert function is not None
        argument = function.body.entry.add_argument(value.type)
        value.replace_uses_with(argument)
        self._dropped_arguments.add(argument)  # Unless it is still used in the end.
        self._reshaped.add(function)
        if value in self.program.value_names:
            self.program.value_names[argument] = self.program.value_names[value]

    def erase(self, op: Operation) -> list[Value]:
        """Returns the values that nothing uses any more."""
        ops = list(op.walk())
        op.erase()
        self._erased.update(ops)
        return [it for it in dict.fromkeys([it for user in ops for it in user.operands]) if not it.users]

    def erase_dead(self, values: Iterable[Value]) -> None:
        """Their producers, and so on upwards, as far as nothing needs them."""
        pending = list(values)
        while pending:
            op = pending.pop().op
            if op and op not in self._erased and is_removable(op) and not any(it.users for it in op.results):
                pending += self.erase(op)

    def keep_alive(self, value: Value) -> None:
        """Its function is to return it, if it is worth that and is still there and unused in the end."""
        self._orphans[value] = None

    def drop_argument(self, argument: BlockArgument) -> None:
        self._dropped_arguments.add(argument)
        if isinstance(function := argument.owner.parent, Function):
            self._reshaped.add(function)

    def drop_result(self, result: tuple[Function, int]) -> None:
        self._dropped_results.add(result)
        self._reshaped.add(result[0])

    def finish(self) -> None:
        added: dict[Function, list[Value]] = {}
        for value in [it for it in self._orphans if not it.users and it.op not in self._erased]:
            function = value.block.parent if value.block else None
            is_open = isinstance(function, Function) and function in self.open_functions
            if isinstance(value, BlockArgument):
                if is_open:
                    self.drop_argument(value)
            elif not (is_open and value.op and (value.op.operands or value.op.regions)):
                self.erase_dead([value])
            elif isinstance(function, Function) and len(function.body.blocks) == 1 and value.type is not UNKNOWN_TYPE:
                added.setdefault(function, []).append(value)
        for function in self.open_functions:
            if function in self._reshaped or function in added:
                self._change_signature(function, added.get(function, []))

    def _change_signature(self, function: Function, added: list[Value]) -> None:
        signature, entry = function.function_type, function.body.entry
        kept = [index for index in range(len(signature.results)) if (function, index) not in self._dropped_results]
        returns = [block.last for block in function.body.blocks if isinstance(block.last, ReturnLike)]
        for end in returns:
            old = end.operands
            end.set_operands([*[old[index] for index in kept if index < len(old)], *added])
            self.erase_dead(old)
        arguments = [it.index for it in entry.arguments if it.users or it not in self._dropped_arguments]
        entry.erase_arguments(set(range(len(entry.arguments))).difference(arguments))
        results = [*[signature.results[index] for index in kept], *[it.type for it in added if returns]]
        function.update(function_type=FunctionType(entry.argument_types, results))
        for name, indices, count in ("arg_attrs", arguments, len(arguments)), ("res_attrs", kept, len(results)):
            if dictionaries := getattr(function, name):
                left = [dictionaries[index] for index in indices if index < len(dictionaries)]
                left += [EMPTY_DICTIONARY] * (count - len(left))
                function.update(**{name: left if any(it.items for it in left) else None})
