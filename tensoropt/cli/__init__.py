"""The commands' entry points. Each imports its command late, so that Ctrl-C is quiet from the start."""

from __future__ import annotations

import gc
import os
import sys
from importlib import import_module
from typing import NoReturn

from tensoropt.cli.startup import defer_package
from tensoropt.ir import RECURSION_LIMIT


def opt() -> NoReturn:
    _launch("opt", "tensoropt")


def run() -> NoReturn:
    _launch("run", "tensoropt-run")


def equiv() -> NoReturn:
    _launch("equiv", "tensoropt-equiv")


def update_checks() -> NoReturn:
    _launch("update_checks", "tensoropt-update-checks")


def _launch(module: str, name: str) -> NoReturn:
    # IR is full of cycles and lives to the end, so collecting garbage would only cost time. So would tearing it down.
    gc.disable()
    sys.setrecursionlimit(RECURSION_LIMIT)
    defer_package("lark")  # Most of it builds tables, which are nearly always cached.
    try:
        status = import_module(f"{__name__}.{module}").main.run(name, sys.argv[1:])
    except KeyboardInterrupt:
        status = 130
    except BrokenPipeError:
        status = 141
    os._exit(status)
