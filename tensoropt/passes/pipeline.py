"""Pass pipelines and their text: `builtin.module(func.func(canonicalize{top-down=false},cse))`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.operation import Operation
from tensoropt.ir.suggestions import did_you_mean
from tensoropt.passes.info import OptionValue, PassInfo, PassOption

BOOLEANS = {"": True, "true": True, "1": True, "false": False, "0": False}


class PassStep:
    def __init__(
        self, info: PassInfo, options: Mapping[str, OptionValue], passes: Mapping[str, PassInfo] | None = None
    ) -> None:
        self.info = info
        self.options = options
        self.passes = passes  # Among which it was named, plugins included. A transform script may name those too.

    def text(self, indent: str = "") -> str:
        options = " ".join(_option_text(name, value) for name, value in self.options.items())
        return indent + self.info.name + (f"{{{options}}}" if self.options else "")


class Pipeline:
    """Steps to run on each op named `anchor`, or under "any" on each isolated op."""

    def __init__(self, anchor: str, steps: list[PassStep | Pipeline]) -> None:
        self.anchor = anchor
        self.steps = steps

    def anchors_in(self, op: Operation) -> list[Operation]:
        """The ops directly inside that one on which it runs."""
        children = [child for region in op.regions for child in region.ops()]
        return [it for it in children if it.name == self.anchor or (self.anchor == "any" and it.is_isolated)]

    def passes(self) -> Iterator[PassStep]:
        for step in self.steps:
            yield from step.passes() if isinstance(step, Pipeline) else [step]

    def text(self, indent: str = "") -> str:
        steps = ",\n".join(step.text(indent + "  ") for step in self.steps)
        return f"{indent}{self.anchor}(\n{steps}\n{indent})"


def _option_text(name: str, value: OptionValue) -> str:
    if isinstance(value, tuple):
        return f"{name}={{{','.join(value)}}}" if value else ""
    if isinstance(value, str):
        return f"{name}={{{value}}}" if " " in value else f"{name}={value}"
    return f"{name}={str(value).lower()}"


def parse_step(info: PassInfo, text: str, passes: Mapping[str, PassInfo] | None = None) -> PassStep:
    """`text` holds the options: `max-iterations=1 top-down=false`."""
    options = {name: option.default for name, option in info.options.items()}
    for word in _split(text, " \t\n"):
        name, _, value = word.partition("=")
        if name not in options:
            raise MlirError(f"pass '{info.name}' has no option '{name}'{did_you_mean(name, options)}")
        options[name] = _parse_option(name, info.options[name], _unwrapped(value))
    return PassStep(info, options, passes)


def _split(text: str, separators: str) -> list[str]:
    """At those that stand outside brackets and quotes. An option's value may be a pipeline, with options of its own."""
    words, depth = [""], 0
    for piece in re.findall(r"""(?s)"[^"]*"|'[^']*'|.""", text):
        depth += (piece in ("(", "{")) - (piece in (")", "}"))
        if depth <= 0 and piece in separators:
            words.append("")
        else:
            words[-1] += piece
    return [word for word in words if word]


def _unwrapped(value: str) -> str:
    while len(value) > 1 and value[0] + value[-1] in ("{}", '""', "''"):
        value = value[1:-1].strip()
    return value


def _parse_option(name: str, option: PassOption, text: str) -> OptionValue:
    if isinstance(option.default, tuple):
        return tuple(_split(text, ", \t\n"))
    if isinstance(option.default, bool):
        if text.lower() in BOOLEANS:
            return BOOLEANS[text.lower()]
        expected = "true or false"
    elif isinstance(option.default, int):
        if re.fullmatch(r"-?[0-9]{1,18}", text):
            return int(text)
        expected = "an integer"
    elif text in option.choices or not option.choices:
        return text
    else:
        expected = "one of " + ", ".join(option.choices)
    raise MlirError(f"invalid value '{text}' for pass option '{name}': expected {expected}")


def parse_steps(text: str, passes: Mapping[str, PassInfo]) -> list[PassStep | Pipeline]:
    """Passes and nested pipelines, separated by commas."""
    element = re.compile(r"\s*(?:([\w.-]+)\s*(?:(\()|\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\})?)?\s*")
    open_lists: list[list[PassStep | Pipeline]] = [[]]
    position = 0
    while True:
        match = element.match(text, position)
        assert match is not None
        (name, opens, options), position = match.groups(), match.end()
        if opens:
            open_lists[-1].append(nested := Pipeline(name, []))
            open_lists.append(nested.steps)
            continue
        if name:
            if name not in passes:
                raise MlirError(f"'{name}' does not refer to a registered pass{did_you_mean(name, passes)}")
            open_lists[-1].append(parse_step(passes[name], options or "", passes))
        while text.startswith(")", position) and len(open_lists) > 1:
            open_lists.pop()
            position = len(text) - len(text[position + 1 :].lstrip())
        if position == len(text) and len(open_lists) == 1:
            return open_lists[0]
        if not text.startswith(",", position):
            expected = "',' or ')'" if len(open_lists) > 1 else "','"
            raise MlirError(f"expected {expected} at character {position + 1} of the pass pipeline '{text}'")
        position += 1


def parse_pipeline(text: str, passes: Mapping[str, PassInfo]) -> Pipeline:
    match parse_steps(text, passes):
        case [Pipeline() as pipeline]:
            return pipeline
    raise MlirError("expected pass pipeline to be wrapped with the anchor operation type, e.g. 'builtin.module(...)'")
