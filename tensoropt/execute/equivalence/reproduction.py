"""Writes a counterexample as a command."""

from __future__ import annotations

import shlex
import tempfile
from typing import Any

import numpy as np

from tensoropt.execute.equivalence.runs import is_small
from tensoropt.execute.equivalence.verdicts import Counterexample
from tensoropt.execute.interpreter import literals

_MOST_CHARACTERS = 400  # Of the literals on one command line.
_MOST_SAVED_ELEMENTS = 2**26  # A larger argument is a splat, which a literal says better.


def run_command(path: str, entry: str, flags: str) -> str:
    return f"tensoropt-run {shlex.quote(path)} --entry={shlex.quote(entry)} {flags}".rstrip()


def input_flags(example: Counterexample) -> str:
    """Arguments that are too long for a command line are saved in a new temporary file."""
    arguments, words = dict(enumerate(example.arguments)), []
    if not all(is_small(it) for it, _ in example.arguments) or sum(map(len, example.literals())) > _MOST_CHARACTERS:
        saved: dict[str, Any] = {
            f"input{position}": literals.to_numpy(*arguments.pop(position))
            for position, (value, type_) in enumerate(example.arguments)
            if literals.numpy_dtype(type_) is not None and value.data.size <= _MOST_SAVED_ELEMENTS
        }
        with tempfile.NamedTemporaryFile(prefix="tensoropt-", suffix=".npz", delete=False) as file:
            np.savez(file, **saved)
        words.append(f"--inputs={shlex.quote(file.name)}")
    words += [f"--input={shlex.quote(literals.print(*it))}" for it in arguments.values()]
    if example.spec.has_gaps:
        words.append("--strided-inputs")
    if example.vscale is not None:
        words.append(f"--vscale={example.vscale}")
    if example.weights_seed is not None:
        words += ["--random-weights", f"--seed={example.weights_seed}"]
    return " ".join(words)
