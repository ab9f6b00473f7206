"""The commands' entry points. Each imports its command late, so that Ctrl-C is quiet from the start."""

from __future__ import annotations

import gc
import os
import sys
import typing
from contextlib import suppress
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any, NoReturn

from tensoropt.cli.bundle import import_from_bundle
from tensoropt.ir import RECURSION_LIMIT

if TYPE_CHECKING:
    from tensoropt.cli.command import Command


def opt() -> NoReturn:
    _launch("opt", "tensoropt")


def run() -> NoReturn:
    _launch("run", "tensoropt-run")


def equiv() -> NoReturn:
    _launch("equiv", "tensoropt-equiv")


def reduce() -> NoReturn:
    _launch("reduce", "tensoropt-reduce")


def diff() -> NoReturn:
    _launch("diff", "tensoropt-diff")


def update_checks() -> NoReturn:
    _launch("update_checks", "tensoropt-update-checks")


def _launch(module: str, name: str) -> NoReturn:
    # IR is full of cycles and lives to the end, so collecting garbage would only cost time. So would tearing it down.
    gc.disable()
    sys.setrecursionlimit(RECURSION_LIMIT)
    _reserve_closed_streams()
    try:
        import_from_bundle()
        _defer_forward_references()
        _import_click()
        status = _run(import_module(f"{__name__}.{module}").main, name)
    except KeyboardInterrupt:
        status = 130
    except BrokenPipeError:
        status = 141
    os._exit(status)


def _defer_forward_references() -> None:
    """`typing` compiles each annotation of a `NamedTuple` or `TypedDict`, though `eval` would take the text as well."""
    vars(typing)["compile"] = lambda text, *_: text


def _import_click() -> None:
    """What click imports for help texts and errors is a sixth of a small run, so each module waits for a call."""
    stand_ins = {name: _StandIn(name) for name in ("gettext", "inspect", "uuid") if name not in sys.modules}
    sys.modules.update(stand_ins)
    try:
        import_module("click")
    finally:
        for stand_in in stand_ins.values():
            stand_in.step_down()


class _StandIn(ModuleType):
    """While it has the place of a module, it takes each name for a function. From then on, it passes them through."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if sys.modules.get(self.__name__) is self:
            return partial(self._call, name)
        return getattr(import_module(self.__name__), name)

    def _call(self, name: str, /, *arguments: object, **options: object) -> object:
        self.step_down()
        return getattr(self, name)(*arguments, **options)

    def step_down(self) -> None:
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]


def _run(command: Command, name: str) -> int:
    try:
        return command.run(name, sys.argv[1:])
    except BrokenPipeError:
        raise
    except OSError as error:  # Such as a closed or full standard output, under `--help` or a report.
        from tensoropt.cli.console import report_line

        with suppress(OSError):
            report_line(name, "error", str(error))
        return command.failure_status


def _reserve_closed_streams() -> None:
    """So that no file takes their descriptors. Reading and writing still fail, except that messages are dropped."""
    for name, mode, access in ("stdin", "r", os.O_WRONLY), ("stdout", "w", os.O_RDONLY), ("stderr", "w", os.O_WRONLY):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, access), mode))
