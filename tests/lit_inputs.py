"""The inputs of the lit suite, for tests that hold something of them all."""

import re
import shlex
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tensoropt import MlirError, parse
from tensoropt.passes.pipeline import Pipeline, parse_pipeline, parse_step
from tensoropt.passes.table import PASSES

LIT = Path(__file__).parent / "lit"
FILES = sorted(LIT.glob("*/*.mlir"))


class LitInput(NamedTuple):
    text: str
    pipelines: list[Pipeline]  # One for each RUN line that has passes.


def file_id(path):
    return path.relative_to(LIT).as_posix()


@cache
def valid_inputs(path):
    """Each chunk of a lit test that reads without error."""
    text = path.read_text("utf-8", "surrogateescape")
    commands = re.findall(r"// RUN: tensoropt %s([^|\n]*)", text.replace("\\\n// RUN:", ""))
    pipelines = [pipeline for command in commands if (pipeline := _pipeline(command)).steps]
    return [LitInput(chunk, pipelines) for chunk in text.split("// -----") if _is_valid(chunk)]


def rewriting_cases(path, *, failing=False):
    """The text and the pipeline of each run of passes that is meant to succeed, or else of those meant to fail."""
    cases = [case for case in valid_inputs(path) if ("expected-error" in case.text) == failing]
    return [(case.text, pipeline) for case in cases for pipeline in case.pipelines]


def read_case(text):
    """Where the meaning depends on the release, as the newest one that reads the text."""
    program = parse(text, allow_unregistered=True)
    return parse(text, allow_unregistered=True, source_release=program.release) if program.ambiguity else program


def _pipeline(command):
    flags = [flag.lstrip("-").partition("=")[::2] for flag in shlex.split(command)]
    if text := dict(flags).get("pass-pipeline"):
        return parse_pipeline(text, PASSES)
    return Pipeline("any", [parse_step(PASSES[name], options) for name, options in flags if name in PASSES])


def _is_valid(text):
    try:
        parse(text, allow_unregistered=True)
    except MlirError:
        return False
    return True
