"""Helps with a misspelt name."""

from __future__ import annotations

from collections.abc import Iterable


def did_you_mean(name: str, known: Iterable[str], prefix: str = "") -> str:
    """A clause to append to a message; empty if nothing is close."""
    from difflib import get_close_matches

    matches = get_close_matches(name, list(known), 1)
    return f" (did you mean '{prefix}{matches[0]}'?)" if matches else ""
