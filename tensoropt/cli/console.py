"""Writes diagnostics and reports: plain bytes to a pipe, in colour to a terminal."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterable, Sequence
from typing import TextIO

from tensoropt.ir.diagnostics import Diagnostic
from tensoropt.ir.source import NO_OFFSET, Source

Piece = tuple[str, str]  # Text, and its rich style or MLIR. The text is never read as markup.
MLIR = "mlir"

_SEVERITY_STYLES = {"error": "bold red", "warning": "bold magenta", "note": "bold cyan", "remark": "bold blue"}
_DIFF_STYLES = {"-": "red", "+": "green", "@": "cyan"}
_MLIR_STYLES = {
    r"\b[a-z_]+\.[\w.]+": "bold",
    r"\b(?:[su]?i\d+|b?f\d+|index)\b|\b(?:tensor|memref|vector)<[^<>\n]*>": "green",
    r"%[\w$.#-]+": "cyan",
    r"[@#^][\w$.]+": "magenta",
    r'"(?:[^"\\\n]|\\.)*"': "yellow",
}
_CONTROL = r"[\x00-\x08\x0b-\x1f\x7f-\x9f]"
_MOST_COLUMNS = 400  # Of a source line. One may hold a whole model, or its weights.


def is_coloured(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR")


def write(pieces: Iterable[Piece], stream: TextIO | None = None) -> None:
    """To standard error by default. Control characters show as MLIR escapes, so that no terminal obeys them."""
    stream = stream or sys.stderr
    if not is_coloured(stream):
        stream.buffer.write(_visible("".join([text for text, _ in pieces])).encode("utf-8", "backslashreplace"))
        stream.buffer.flush()
        return
    from rich.console import Console
    from rich.text import Text

    whole = Text()
    for text, style in pieces:
        part = Text(_visible(text).encode("utf-8", "backslashreplace").decode(), "" if style == MLIR else style)
        for pattern, highlight in _MLIR_STYLES.items() if style == MLIR else ():
            part.highlight_regex(pattern, highlight)
        whole.append(part)
    Console(file=stream, soft_wrap=True).print(whole, end="")


def _visible(text: str) -> str:
    return re.sub(_CONTROL, lambda match: f"\\{ord(match[0]):02X}", text)


def write_plain(text: str) -> None:
    write([(text, "")])


def report_line(place: str, severity: str, message: str) -> None:
    write(_heading(place, severity, message))


def _heading(place: str, severity: str, message: str) -> list[Piece]:
    return [(f"{place}: ", "bold"), (f"{severity}: ", _SEVERITY_STYLES[severity]), (message, "bold"), ("\n", "")]


def diff_pieces(lines: Iterable[str], indent: str = "") -> list[Piece]:
    return [(f"{indent}{line}\n", _DIFF_STYLES.get(line[:1], "")) for line in lines]


def report(diagnostic: Diagnostic, source: Source, diff: Sequence[str] = ()) -> None:
    """With the source line and a caret, the lines of a diff, and the notes."""
    offset, place = diagnostic.offset_in(source), diagnostic.place(source)
    pieces = _heading(place, diagnostic.severity, diagnostic.message)
    if offset != NO_OFFSET:
        if place != source.place(offset):
            pieces += _heading(source.place(offset), "note", "in the input here")
        pieces += _excerpt(source, offset)
    write(pieces + diff_pieces(diff, "  "))
    for note in diagnostic.notes:
        report(note, source)


def _excerpt(source: Source, offset: int) -> list[Piece]:
    start = max(source.line_start(offset), offset - _MOST_COLUMNS // 2)
    line, ends, _ = source.text[start : start + _MOST_COLUMNS].partition("\n")
    before = "..." * (start > source.line_start(offset)) + line[: offset - start]
    after = line[offset - start :].rstrip("\r") + "..." * (not ends and start + _MOST_COLUMNS < len(source.text))
    width = len(_visible(before).expandtabs())
    return [((before + after).expandtabs() + "\n", MLIR), (" " * width + "^\n", "bold green")]
