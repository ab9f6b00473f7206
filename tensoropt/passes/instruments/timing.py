"""`--mlir-timing`, in the layouts of mlir-opt."""

from __future__ import annotations

import json
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from tensoropt.ir.operation import Operation
from tensoropt.passes.instruments.statistics import banner
from tensoropt.passes.manager import Instrumentation
from tensoropt.passes.pipeline import Pipeline
from tensoropt.passes.run import PassRun


class _Row(NamedTuple):
    name: str
    seconds: float
    parts: Sequence[_Row] = ()


class Timing(Instrumentation):
    def __init__(self, pipeline: Pipeline, *, as_list: bool, as_json: bool) -> None:
        self._pipeline = pipeline
        self._as_list = as_list
        self._as_json = as_json
        self._start = time.perf_counter()
        self._seconds: defaultdict[str | int, float] = defaultdict(float)  # By a stage's name or a step's identity.

    @contextmanager
    def stage(self, key: str | int) -> Iterator[None]:
        """Adds up over chunks."""
        start = time.perf_counter()
        try:
            yield
        finally:
            self._seconds[key] += time.perf_counter() - start

    @contextmanager
    def around_pass(self, run: PassRun, op: Operation) -> Iterator[None]:
        with self.stage(id(run.step)):
            yield

    def report(self) -> str:
        total = time.perf_counter() - self._start
        parser, output = (_Row(name, self._seconds[name]) for name in ("Parser", "Output"))
        rows = [parser, *self._rows(self._pipeline), output]
        rest = total - sum(row.seconds for row in rows)
        if self._as_list:
            sums: defaultdict[str, float] = defaultdict(float, root=total)
            for _, row in _with_depths(rows):
                sums[row.name] += row.seconds
            rows = sorted((_Row(*item) for item in sums.items()), key=lambda row: -row.seconds)
        rows += [_Row("Rest", rest), _Row("Total", total)]
        if self._as_json:
            return json.dumps([_record(row, total) for row in rows], indent=2) + "\n"
        return (
            f"{banner('Execution time report')}  Total Execution Time: {total:.4f} seconds\n\n"
            "  ----Wall Time----  ----Name----\n"
        ) + "".join(
            f"  {row.seconds:8.4f} ({100 * row.seconds / total:5.1f}%)  {'  ' * depth}{row.name}\n"
            for depth, row in _with_depths(rows)
        )

    def _rows(self, pipeline: Pipeline) -> Iterator[_Row]:
        """Of the steps that ran."""
        for step in pipeline.steps:
            if isinstance(step, Pipeline):
                if parts := list(self._rows(step)):
                    yield _Row(f"'{step.anchor}' Pipeline", sum(part.seconds for part in parts), parts)
            elif id(step) in self._seconds:
                yield _Row(step.info.title, self._seconds[id(step)])


def _with_depths(rows: Iterable[_Row], depth: int = 0) -> Iterator[tuple[int, _Row]]:
    for row in rows:
        yield depth, row
        yield from _with_depths(row.parts, depth + 1)


def _record(row: _Row, total: float) -> dict[str, object]:
    wall = {"duration": round(row.seconds, 4), "percentage": round(100 * row.seconds / total, 1)}
    return {"wall": wall, "name": row.name, "passes": [_record(part, total) for part in row.parts]}
