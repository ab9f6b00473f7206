"""Reports on passes as mlir-opt makes them: IR dumps, timing and statistics."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.passes.manager import Instrumentation
from tensoropt.passes.run import PassRun
from tensoropt.rewrite.listeners import Attempt, RewriteListener
from tensoropt.rewrite.patterns import Rewrite, Skip


class IrDumps(Instrumentation):
    """`before` and `after` are pass names. `show` gives an op's text, ending in a newline."""

    def __init__(
        self,
        show: Callable[[PassRun, Operation], str],
        before: Collection[str],
        after: Collection[str],
        if_changed: bool,
    ) -> None:
        self._show = show
        self._before = before
        self._after = after
        self._if_changed = if_changed

    @contextmanager
    def around_pass(self, run: PassRun, op: Operation) -> Iterator[None]:
        info = run.step.info
        compares = self._if_changed and info.name in self._after
        old = self._show(run, op) if compares or info.name in self._before else None
        if info.name in self._before:
            run.report(f"// -----// IR Dump Before {info.title} ({info.name}) //----- //\n{old}\n")
        yield
        if info.name in self._after and ((new := self._show(run, op)) != old or not compares):
            run.report(f"// -----// IR Dump After {info.title} ({info.name}) //----- //\n{new}\n")


def _banner(title: str) -> str:
    rule = f"==={'-' * 73}===\n"
    return f"{rule}{f'... {title} ...':^80}".rstrip() + f"\n{rule}"


class Timing(Instrumentation):
    def __init__(self) -> None:
        self._start = time.perf_counter()
        self._stages: dict[object, tuple[str, float]] = {}

    @contextmanager
    def stage(self, name: str, key: object = None) -> Iterator[None]:
        """Adds up over chunks. `key` tells apart stages of one name."""
        start = time.perf_counter()
        yield
        _, earlier = self._stages.get(key or name, (name, 0.0))
        self._stages[key or name] = name, earlier + time.perf_counter() - start

    @contextmanager
    def around_pass(self, run: PassRun, op: Operation) -> Iterator[None]:
        with self.stage(run.step.info.title, id(run.step)):
            yield

    def report(self) -> str:
        total = time.perf_counter() - self._start
        rows = [*self._stages.values()]
        rows += [("Rest", total - sum(seconds for _, seconds in rows)), ("Total", total)]
        return (
            f"{_banner('Execution time report')}  Total Execution Time: {total:.4f} seconds\n\n"
            "  ----Wall Time----  ----Name----\n"
        ) + "".join(f"  {seconds:8.4f} ({100 * seconds / total:5.1f}%)  {name}\n" for name, seconds in rows)


class Statistics(Instrumentation, RewriteListener):
    """How often each rewrite fired, and how many ops each pass left fewer."""

    def __init__(self) -> None:
        self._passes: dict[int, tuple[str, Counter[str]]] = {}
        self._hits: Counter[str] = Counter()

    @contextmanager
    def around_pass(self, run: PassRun, op: Operation) -> Iterator[None]:
        _, self._hits = self._passes.setdefault(id(run.step), (run.step.info.title, Counter()))
        before = sum(1 for _ in op.walk())
        yield
        self._hits["(fewer ops)"] += before - sum(1 for _ in op.walk())

    def attempt(self, rewrite: Rewrite, op: Operation, run: Attempt) -> bool | Skip:
        fired = run()
        if fired is True:
            self._hits[rewrite.name] += 1
        return fired

    def report(self) -> str:
        lines = [_banner("Pass statistics report")]
        for title, hits in self._passes.values():
            lines += [f"{title}\n", *(f"  (S) {count:6} {name}\n" for name, count in sorted(hits.items()))]
        return "".join(lines) + "\n"


class NameInheritance(Instrumentation, RewriteListener):
    """Gives a new value the input's name for the value that it replaces."""

    _names: dict[Value, str]

    @contextmanager
    def around_pass(self, run: PassRun, op: Operation) -> Iterator[None]:
        self._names = run.program.value_names
        yield

    def replacing(self, old: Value, new: Value) -> None:
        # A constant is shared by all its users, and is better named after its value.
        if old in self._names and not (new.op and new.op.is_constant):
            self._names.setdefault(new, self._names[old])
