"""The functions that build IR from a grammar's rules."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

RuleFunction = Callable[..., Any]
_F = TypeVar("_F", bound=RuleFunction)


class Rules(dict[str, RuleFunction]):
    """Functions by the name of the rule, or of the `-> alias`, that each builds.

    A function gets a context and the rule's children: no literals unless the rule starts with `!`, and None for
    a `[part]` that is absent. A rule without a function gives the list of its children, or under `?` its lone
    child. A `_rule` is spliced into its parent; with a function, it is an action that leaves nothing there.
    """

    def rule(self, function: _F) -> _F:
        self[function.__name__] = function
        return function
