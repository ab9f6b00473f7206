"""Shows that long work is still going."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def showing_progress(text: str) -> Iterator[Callable[[str], object]]:
    """A line with a spinner on a terminal, which is gone afterwards. What it yields changes the text."""
    if not sys.stderr.isatty():
        yield len
        return
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status(Text(ascii(text)[1:-1])) as status:
        yield lambda text: status.update(Text(ascii(text)[1:-1]))
