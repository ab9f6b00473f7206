"""Shows that a long check is still going."""

from __future__ import annotations

import sys
from contextlib import AbstractContextManager, nullcontext


def showing_progress(text: str) -> AbstractContextManager[object]:
    """A line with a spinner on a terminal, which is gone afterwards."""
    if not sys.stderr.isatty():
        return nullcontext()
    from rich.console import Console
    from rich.text import Text

    return Console(stderr=True).status(Text(ascii(text)[1:-1]))
