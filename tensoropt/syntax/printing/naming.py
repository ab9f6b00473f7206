"""Names values and blocks for printing, as mlir-opt does."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby

from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.dominance import is_graph_region
from tensoropt.ir.forms import Form, Signature
from tensoropt.ir.native import mypyc_attr
from tensoropt.ir.operation import NUMBERED, Operation
from tensoropt.ir.values import BlockArgument, Value


class _Scope:
    """The counters and names in use once a region is named. Each region nested in it starts from them."""

    def __init__(self, outer: _Scope | None = None) -> None:
        self.next_value: int = outer.next_value if outer else 0
        self.next_argument: int = outer.next_argument if outer else 0
        self.next_suffix: int = outer.next_suffix if outer else 0
        self._outer_hints: frozenset[str] = outer.all_hints() if outer else frozenset()
        self._hints: set[str] = set()

    def all_hints(self) -> frozenset[str]:
        if self._hints:
            self._outer_hints, self._hints = self._outer_hints | self._hints, set()
        return self._outer_hints

    def name(self, hint: str) -> str:
        if not hint:
            self.next_value += 1
            return f"%{self.next_value - 1}"
        if hint in self._hints or hint in self._outer_hints:
            self.next_suffix += 1
            return f"%{hint}_{self.next_suffix - 1}"
        self._hints.add(hint)
        return f"%{hint}"


@mypyc_attr(allow_interpreted_subclasses=True)
class Names(dict[Value, str]):
    """Each value's name. A region is named when it is first needed, so one that is not printed costs nothing."""

    def __init__(self, root: Operation, *, generic: bool, kept: Mapping[Value, str] | None = None) -> None:
        """`kept` holds names from the input, which are used wherever they do not clash."""
        self.blocks: dict[Block, str] = {}
        self.result_lists: dict[Operation, str] = {}  # Of the ops with several results.
        self._generic = generic
        self._hints: dict[Form | Signature, Sequence[str]] = {}  # By signature where the kind has a fixed name.
        self._root_scope = _Scope()
        self._scopes: dict[Region, _Scope | None] = {}  # None where no region is nested in it, and so needs it.
        self._name_results(root, self._root_scope)
        # The generic form never reuses a number, and takes sibling regions last to first.
        pending = list(root.regions) if generic or kept else []
        while pending:
            region = pending.pop()
            self.name_region(region)
            pending += [nested for op in region.ops() for nested in op.regions]
        if kept:
            KeptNames(self, kept).rename_op(root)

    def __missing__(self, value: Value) -> str:
        if isinstance(value, BlockArgument) and (region := value.owner.region) and region not in self._scopes:
            self.name_region(region)
        return self.get(value, "<<UNKNOWN SSA VALUE>>")

    def name_region(self, region: Region) -> None:
        if region in self._scopes:
            return
        parent = region.parent
        outer = self._scopes.get(parent.block.region) if parent and parent.block and parent.block.region else None
        scope = self._root_scope if self._generic else _Scope(outer or self._root_scope)
        nests_regions = False
        for number, block in enumerate(region.blocks):
            self.blocks[block] = f"^bb{number}" if number else "^bb0"
            hints = parent.argument_names(region) if parent and not number and not self._generic else ()
            for argument in block.arguments:
                hint = hints[argument.index] if argument.index < len(hints) else ""
                if hint or number:
                    self[argument] = scope.name(hint)
                else:
                    self[argument] = f"%arg{scope.next_argument}"
                    scope.next_argument += 1
            op = block.first
            while op is not None:
                self._name_results(op, scope)
                nests_regions = nests_regions or len(op.regions) > 0
                op = op.next
        self._scopes[region] = scope if nests_regions else None

    def _name_results(self, op: Operation, scope: _Scope) -> None:
        results, form = op.results, op.form
        if not results:
            return
        hints = self._hints.get(form.signature)
        if hints is None and (hints := self._hints.get(form)) is None:
            hints = (not self._generic and op.result_names()) or ("",)
            if not op.is_named_by_operands:
                self._hints[form.signature if form.kind.result_names is Operation.result_names else form] = hints
        if len(results) == 1:
            self[results[0]] = scope.name(hints[0])
        else:
            self._name_groups(op, hints, scope.name)

    def _name_groups(self, op: Operation, hints: Sequence[str], fresh_name: Callable[[str], str]) -> None:
        """A result without a hint joins the group of the one before it."""
        if any([user.may_redefine(result) for result in op.results for user in result.users]):
            hints = [
                hint or NUMBERED for hint in (*hints, *[""] * (len(op.results) - len(hints)))
            ]  # `%0#1` defines nothing.
        starts = [index for index, hint in enumerate(hints) if hint or not index]
        names = []
        for start, stop in zip(starts, [*starts[1:], len(op.results)], strict=True):
            name, group = fresh_name(hints[start].removeprefix(NUMBERED)), op.results[start:stop]
            if len(group) == 1:
                self[group[0]] = name
            else:
                self.update({result: f"{name}#{number}" for number, result in enumerate(group)})
                name += f":{len(group)}"
            names.append(name)
        self.result_lists[op] = ", ".join(names)


class KeptNames:
    """Renames values in the order in which a reader meets them, so that each name is free where it is defined."""

    def __init__(self, names: Names, kept: Mapping[Value, str]) -> None:
        self._names = names
        self._kept = {value: name.partition("#")[0] for value, name in kept.items()}
        self._reserved = set(self._kept.values())
        self._visible: dict[str, None] = {}
        self._next_suffix = 0

    def rename_op(self, op: Operation) -> None:
        for region in op.regions:
            self._rename_region(region)
        self._rename_results(op)

    def _rename_region(self, region: Region) -> None:
        outer_count = len(self._visible)
        # Where a use may precede its definition, nested regions must keep clear of all the region's names.
        names_first = len(region.blocks) > 1 or is_graph_region(region)
        for block in region.blocks:
            self._names.update({argument: self._define(argument) for argument in block.arguments})
            for op in block:
                (self._rename_results if names_first else self.rename_op)(op)
        for op in region.ops() if names_first else ():
            for nested in op.regions:
                self._rename_region(nested)
        while len(self._visible) > outer_count:
            self._visible.popitem()

    def _rename_results(self, op: Operation) -> None:
        groups = []
        for _, members in groupby(op.results, self._kept.get):
            first, *others = members
            name = self._names[first] = self._define(first)
            if others:
                self._names.update({result: f"{name}#{number}" for number, result in enumerate([first, *others])})
            groups.append(f"{name}:{len(others) + 1}" if others else name)
        self._names.result_lists[op] = ", ".join(groups)

    def _define(self, value: Value) -> str:
        name = base = self._kept.get(value) or self._names[value].partition("#")[0]
        while name in self._visible or (name in self._reserved and name != self._kept.get(value)):
            name = f"%{self._next_suffix}" if base[1].isdigit() else f"{base}_{self._next_suffix}"
            self._next_suffix += 1
        self._visible[name] = None
        return name
