"""Runs tensor IR, and compares two versions of it. All modules but this one need the `run` extra."""

import gc
from importlib.util import find_spec

from tensoropt.ir.diagnostics import MlirError

DEFAULT_VSCALE = 2  # Not 1, at which a scalable vector is like a fixed one.


def require_run_extra() -> None:
    """Also turns the garbage collector on: an error's traceback is a cycle, and holds on to the arrays of a run."""
    gc.enable()
    if not (find_spec("numpy") and find_spec("ml_dtypes")):
        raise MlirError("running IR needs NumPy and ml_dtypes; install them with: pip install 'tensoropt[run]'")
