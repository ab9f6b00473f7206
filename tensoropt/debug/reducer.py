"""Shrinks a program for as long as a test still finds it interesting, by delta debugging."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from hashlib import sha256
from typing import NamedTuple

from tensoropt.debug.draft import Draft
from tensoropt.debug.reductions import REDUCTIONS, Reduction
from tensoropt.ir.cloning import clone_program
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.program import Program
from tensoropt.ir.source import Source
from tensoropt.ir.verifier import verify
from tensoropt.syntax.printing.printer import PrintOptions
from tensoropt.syntax.printing.program import stream_program
from tensoropt.syntax.reading.loading import load
from tensoropt.syntax.reading.reader import ReadOptions


class Candidate(NamedTuple):
    program: Program
    text: str
    op_count: int

    @classmethod
    def of(cls, program: Program, options: PrintOptions) -> Candidate:
        return cls(program, "".join(stream_program(program, options)), sum(1 for _ in program.root.walk()))

    def is_smaller(self, other: Candidate) -> bool:
        """Ops count first, since an argument may take more text than the op that it replaces."""
        return (self.op_count, len(self.text)) < (other.op_count, len(other.text))


class Reducer:
    """`first_interesting` gives the position of the first text that passes the test. It may read ahead.

    `best` is always valid and interesting, so the reduction can be stopped at any time.
    """

    def __init__(
        self, start: Candidate, options: PrintOptions, first_interesting: Callable[[Iterable[str]], int | None]
    ) -> None:
        self.best = start
        self.stage = ""  # The name of the reduction that is being tried.
        self._options = options
        self._first_interesting = first_interesting
        self._rejected: set[bytes] = set()  # Digests of texts.

    def run(self) -> None:
        """Until no reduction helps at any one place."""
        before = None
        while self.best is not before:
            before = self.best
            for reduction in REDUCTIONS:
                self.stage = reduction.name
                self._apply(reduction)

    def _apply(self, reduction: Reduction) -> None:
        """To all its places, then to each half, and so on. It works from the end, so that users go before producers."""
        size = self._count(reduction)
        while size:
            end = self._count(reduction)
            while end:
                end = min(self._try_runs(reduction, size, end), self._count(reduction))
            size = min(size // 2, self._count(reduction))

    def _count(self, reduction: Reduction) -> int:
        return len(reduction.places(Draft(self.best.program)))

    def _try_runs(self, reduction: Reduction, size: int, end: int) -> int:
        """Runs of `size` places before `end`, until one is interesting. Returns where that starts, or else 0."""
        tried: list[tuple[range, bytes]] = []

        def texts() -> Iterator[str]:
            for stop in range(end, 0, -size):
                run = range(max(0, stop - size), stop)
                if (candidate := self._candidate(reduction, run)) is None:
                    continue
                digest = sha256(candidate.text.encode("utf-8", "surrogateescape")).digest()
                if digest not in self._rejected:
                    tried.append((run, digest))
                    yield candidate.text

        position = self._first_interesting(texts())
        self._rejected.update(digest for _, digest in tried[:position])
        if position is None:
            return 0
        run = tried[position][0]
        found = self._candidate(reduction, run)  # Made again, since to keep each would take a program's memory.
        assert found is not None
        self.best = found
        return run.start

    def _candidate(self, reduction: Reduction, run: range) -> Candidate | None:
        """None if it is not valid, or no smaller."""
        draft = Draft(program := clone_program(self.best.program))
        for place in reversed(reduction.places(draft)[run.start : run.stop]):
            reduction.apply(draft, place)
        draft.finish()
        try:
            verify(program.root)
            candidate = Candidate.of(program, self._options)
            if not candidate.is_smaller(self.best):
                return None
            if any(op.is_verbatim for op in program.root.walk()):  # How its text is read depends on what is around it.
                load(Source(candidate.text), ReadOptions(allow_unregistered=True, source_release=program.release))
        except MlirError:
            return None
        return candidate
