"""`--print-cost`."""

from __future__ import annotations

import json
from collections.abc import Iterator
from io import StringIO
from math import prod
from typing import NamedTuple
from weakref import WeakKeyDictionary

from tensoropt.dialects.linalg.utils.cost import ASSUMED_SIZE, ASSUMED_TRIPS, Cost, op_cost, total
from tensoropt.ir.builtin.attributes import SymbolRefAttr
from tensoropt.ir.builtin.types import DYNAMIC, RankedType
from tensoropt.ir.interfaces import CallLike, FunctionLike, LoopLike
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program
from tensoropt.ir.source import NO_OFFSET
from tensoropt.ir.symbols import SymbolLookup, symbol_visibility
from tensoropt.passes.run import PassRun

_EARLIER: WeakKeyDictionary[Program, dict[Operation, Cost]] = WeakKeyDictionary()  # What the last report found.


class Kernel(NamedTuple):
    op: Operation
    cost: Cost  # Of all its runs.

    @property
    def shapes(self) -> list[str]:
        types = [it for it in self.op.operand_types or self.op.result_types if isinstance(it, RankedType)]
        return ["x".join([*("?" if it == DYNAMIC else str(it) for it in t.shape), str(t.element)]) for t in types]


class _Census:
    """The kernels under an op, with loops and calls multiplied out."""

    def __init__(self, root: Operation) -> None:
        self.assumptions: dict[str, None] = {}
        self._calls: dict[Operation | None, list[tuple[Operation, int]]] = {}  # By callee: who calls, how often.
        self._symbols = SymbolLookup()
        found = [*self._visit(root, root, 1)]
        runs = self._function_runs({function for _, function, _ in found})
        self.kernels = [Kernel(op, cost.times(runs[function])) for op, function, cost in found]

    def _visit(self, op: Operation, function: Operation, runs: int) -> Iterator[tuple[Operation, Operation, Cost]]:
        if (cost := op_cost(op)) is not None:
            if any(isinstance(it, RankedType) and DYNAMIC in it.shape for it in op.operand_types + op.result_types):
                self.assumptions[f"a dynamic size is {ASSUMED_SIZE}"] = None
            yield op, function, cost.times(runs)
            return
        if isinstance(op, FunctionLike):
            function = op
        elif isinstance(op, LoopLike):
            counts = op.trip_counts or [None]
            if None in counts:
                self.assumptions[f"a loop of unknown length runs {ASSUMED_TRIPS} times"] = None
            runs *= prod([ASSUMED_TRIPS if it is None else it for it in counts])
        elif isinstance(op, CallLike) and isinstance(op.call_target, SymbolRefAttr):
            self._calls.setdefault(self._symbols.find(op.call_target, op), []).append((function, runs))
        for region in op.regions:
            for nested in region.ops():
                yield from self._visit(nested, function, runs)

    def _function_runs(self, functions: set[Operation]) -> dict[Operation, int]:
        """Once for each call, and once more if it is public or nothing calls it. A recursive call adds nothing."""
        runs: dict[Operation, int] = {}
        entered: set[Operation] = set()
        pending = sorted(functions, key=lambda it: it.offset)
        while pending:
            calls = self._calls.get(function := pending[-1], ())
            if function not in entered:
                entered.add(function)
                pending += [caller for caller, _ in calls if caller not in entered]
            else:
                counts = [runs[caller] * count for caller, count in calls if caller in runs]
                runs.setdefault(pending.pop(), sum(counts) + (not counts or symbol_visibility(function) == "public"))
        return runs


def cost_under(root: Operation) -> Cost:
    return total([it.cost for it in _Census(root).kernels])


def print_cost(root: Operation, run: PassRun) -> None:
    census = _Census(root)
    cost, reports = total([it.cost for it in census.kernels]), _EARLIER.setdefault(run.program, {})
    before, reports[root] = reports.get(root), cost
    costliest = sorted(census.kernels, key=lambda it: -it.cost.price)[: max(0, run.option("top"))]
    lines = [None if op.offset == NO_OFFSET else run.program.source.line_number(op.offset) for op, _ in costliest]
    if run.option("json"):
        ops = [
            {"name": it.op.name, "line": line, "shapes": it.shapes, **_fields(it.cost)}
            for it, line in zip(costliest, lines, strict=True)
        ]
        report = {**_fields(cost), "before": before and _fields(before), "assumptions": [*census.assumptions]}
        run.report(json.dumps(report | {"ops": ops}) + "\n")
        return

    if before is None:
        rows = [[name, _short(value)] for name, value in _fields(cost).items()]
        text = _table(["<Cost", "Total"], rows)
    else:
        triples = zip(_fields(cost), _fields(before).values(), _fields(cost).values(), strict=True)
        rows = [[name, _short(old), _short(new), f"{new / old - 1:+.0%}" if old else ""] for name, old, new in triples]
        text = _table(["<Cost", "Before", "After", "Change"], rows)
    if costliest:
        rows = [
            [
                f"{it.cost.price / (cost.price or 1):.1%}",
                str(line or ""),
                it.op.name,
                *map(_short, it.cost[1:]),
                ", ".join(it.shapes),
            ]
            for it, line in zip(costliest, lines, strict=True)
        ]
        text += "\n" + _table(["Share", "Line", "<Op", "Bytes", "Work", "<Shapes"], rows)
    if census.assumptions:
        text += f"\nAssuming that {' and that '.join(census.assumptions)}.\n"
    run.report(text + "\n")


def _fields(cost: Cost) -> dict[str, int]:
    return {**cost._asdict(), "price": cost.price}


def _short(count: int) -> str:
    for power, prefix in ((12, "T"), (9, "G"), (6, "M"), (3, "k")):
        if count >= max(10**power, 10_000):
            tenths = (10 * count + 10**power // 2) // 10**power
            return f"{tenths // 10:,}.{tenths % 10} {prefix}"
    return f"{count:,}"


def _table(headings: list[str], rows: list[list[str]]) -> str:
    """A heading that begins with `<` has its column to the left."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table, stream = Table(box=None, pad_edge=False), StringIO()
    for heading in headings:
        table.add_column(heading.lstrip("<"), justify="left" if heading[0] == "<" else "right", overflow="fold")
    for row in rows:
        table.add_row(*map(Text, row))
    Console(file=stream, width=120, color_system=None).print(table)
    return "".join([line.rstrip() + "\n" for line in stream.getvalue().splitlines()])
