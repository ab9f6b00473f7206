"""Writes a counterexample as a command."""

from __future__ import annotations

import os
import shlex
import tempfile

import numpy as np

from tensoropt.execute.equivalence.comparison import Counterexample, is_small
from tensoropt.execute.interpreter import literals


def run_command(example: Counterexample, path: str, entry: str) -> str:
    """An argument that is too large for a command line is saved in a new temporary folder."""
    folder = ""
    words = ["tensoropt-run", shlex.quote(path), f"--entry={shlex.quote(entry)}"]
    for position, (value, type_) in enumerate(example.arguments):
        if is_small(value) or literals.numpy_dtype(type_) is None:
            text = literals.print(value, type_)
        else:
            folder = folder or tempfile.mkdtemp(prefix="tensoropt-")
            text = "@" + os.path.join(folder, f"input{position}.npy")
            np.save(text[1:], literals.to_numpy(value, type_))
        words.append(f"--input={shlex.quote(text)}")
    if example.spec.has_gaps:
        words.append("--strided-inputs")
    if example.vscale is not None:
        words.append(f"--vscale={example.vscale}")
    if example.weights_seed is not None:
        words += ["--random-weights", f"--seed={example.weights_seed}"]
    return " ".join(words)
