"""Small watchers of passes: statistics, and the names that new values inherit."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.passes.manager import Instrumentation
from tensoropt.passes.run import PassRun
from tensoropt.rewrite.listeners import Attempt, RewriteListener
from tensoropt.rewrite.patterns import Rewrite, Skip


def banner(title: str) -> str:
    rule = f"==={'-' * 73}===\n"
    return f"{rule}{f'... {title} ...':^80}".rstrip() + f"\n{rule}"


class Statistics(Instrumentation, RewriteListener):
    """How often each rewrite fired, and how many ops each pass left fewer. With `merges`, a pass's steps add up."""

    def __init__(self, merges: bool) -> None:
        self._merges = merges
        self._passes: dict[int | str, tuple[str, Counter[str]]] = {}
        self._hits: Counter[str] = Counter()

    @contextmanager
    def around_pass(self, run: PassRun, op: Operation) -> Iterator[None]:
        title = run.step.info.title
        _, self._hits = self._passes.setdefault(title if self._merges else id(run.step), (title, Counter()))
        before = sum(1 for _ in op.walk())
        yield
        self._hits["(fewer ops)"] += before - sum(1 for _ in op.walk())

    def attempt(self, rewrite: Rewrite, op: Operation, run: Attempt) -> bool | Skip:
        fired = run()
        if fired is True:
            self._hits[rewrite.name] += 1
        return fired

    def report(self) -> str:
        lines = [banner("Pass statistics report")]
        for title, hits in sorted(self._passes.values()) if self._merges else self._passes.values():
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
