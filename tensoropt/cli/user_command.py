"""Runs the shell command with which the user judges a file, for `tensoropt-reduce` and `--bisect`."""

from __future__ import annotations

import os
import shlex
import signal
import subprocess
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from shutil import rmtree
from tempfile import TemporaryDirectory, mkdtemp
from typing import NamedTuple

import click

from tensoropt.cli.files import write_text
from tensoropt.cli.signals import HeldSignals

_MOST_OUTPUT_BYTES = 2000  # That a message shows, from the end.


class Outcome(NamedTuple):
    failure: str  # Such as "exited with status 1"; empty if the command passed.
    output: str

    def __str__(self) -> str:
        return f"it {self.failure}:\n{self.output}".rstrip(":\n")


class UserCommand:
    """A command in which `{}` stands for a file. Each run gets a file of its own, named like the input."""

    def __init__(self, template: str, flag: str, input_name: str, time_limit: float | None = None) -> None:
        if "{}" not in template:
            raise click.UsageError(f"the command of '{flag}' needs a {{}} where the file's name goes")
        self._template = template
        self._file_name = "stdin.mlir" if input_name == "<stdin>" else os.path.basename(input_name)
        self._time_limit = time_limit
        self._running: deque[_Run] = deque()
        self._scratch = ""
        self.run_count = 0
        self.timeout_count = 0

    @contextmanager
    def session(self, signals: HeldSignals) -> Iterator[None]:
        """Runs are made in here. A signal ends the block, and leaves no process and no file behind."""
        with TemporaryDirectory(prefix="tensoropt-", ignore_cleanup_errors=True) as self._scratch:
            try:
                with signals.interruptible():
                    yield
            finally:
                self._stop_all()

    def judge(self, text: str) -> Outcome:
        self._start(text)
        return self._finish_oldest()

    def first_passing(self, texts: Iterable[str], jobs: int) -> int | None:
        """Its position. Up to `jobs` texts are tried at once, which does not change the answer."""
        waiting, position = iter(texts), 0
        while True:
            for text in islice(waiting, jobs - len(self._running)):
                self._start(text)
            if not self._running:
                return None
            if not self._finish_oldest().failure:
                self._stop_all()
                return position
            position += 1

    def _start(self, text: str) -> None:
        folder = mkdtemp(dir=self._scratch)
        path = os.path.join(folder, self._file_name)
        write_text(path, [text])
        with HeldSignals():  # So that no process is started and then lost.
            self._running.append(_Run(self._template.replace("{}", shlex.quote(path)), folder))
        self.run_count += 1

    def _finish_oldest(self) -> Outcome:
        run = self._running[0]
        status = run.wait(self._time_limit)
        if status is None:
            self.timeout_count += 1
            failure = f"took more than {self._time_limit:g} s"
        else:
            failure = f"exited with status {status}" if status > 0 else f"got signal {-status}" if status else ""
        outcome = Outcome(failure, run.output())
        run.stop()
        self._running.popleft()
        return outcome

    def _stop_all(self) -> None:
        while self._running:
            self._running[0].stop()
            self._running.popleft()


class _Run:
    """One run, in a process group of its own, so that all that it starts can be ended with it."""

    def __init__(self, command: str, folder: str) -> None:
        self._folder = folder
        self._log = f"{folder}.log"
        self._start = time.monotonic()
        with open(self._log, "wb") as log:
            self._process = subprocess.Popen(
                ["bash", "-c", command], stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True
            )

    def wait(self, time_limit: float | None) -> int | None:
        """The exit status, or None if the time is up."""
        try:
            return self._process.wait(time_limit and max(0, self._start + time_limit - time.monotonic()))
        except subprocess.TimeoutExpired:
            return None

    def output(self) -> str:
        with open(self._log, "rb") as log:
            log.seek(max(0, os.path.getsize(self._log) - _MOST_OUTPUT_BYTES))
            return log.read(_MOST_OUTPUT_BYTES).decode(errors="replace")

    def stop(self) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        rmtree(self._folder, ignore_errors=True)
        with suppress(FileNotFoundError):
            os.unlink(self._log)
