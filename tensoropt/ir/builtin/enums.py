"""Enumerations that dialects declare, written `#arith.fastmath<nnan,ninf>`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Self

from tensoropt.ir.asm_printer import AsmPrinter
from tensoropt.ir.builtin.attributes import Attribute
from tensoropt.ir.interning import intern

ENUMERATIONS: dict[str, Enumeration] = {}


class Enumeration:
    """One of `cases`, or, given a `separator`, any set of them. Declaring it makes it readable."""

    def __init__(
        self,
        name: str,
        cases: Sequence[str],
        *,
        separator: str | None = None,
        groups: Mapping[str, Sequence[str]] | None = None,
        is_bracketed: bool = True,
    ) -> None:
        self.is_bracketed = is_bracketed  # If not, it is written `#index<cmp_predicate eq>`.
        self.name = name
        self.cases = cases
        self.separator = separator
        self.groups = {group: frozenset(members) for group, members in (groups or {}).items()}
        ENUMERATIONS[name] = self

    def of(self, *words: str) -> EnumAttr:
        """Raises ValueError, with a message for the user, on words that make no value."""
        known = [*self.cases, *self.groups]
        if any(word not in known for word in words) or (self.separator is None and len(words) != 1):
            raise ValueError(f"expected #{self.name} to be one of: {', '.join(known)}")
        return EnumAttr(self, (case for word in words for case in self.groups.get(word, [word])))


class EnumAttr(Attribute):
    __match_args__ = ("enumeration", "cases")
    enumeration: Enumeration
    cases: frozenset[str]

    def __new__(cls, enumeration: Enumeration, cases: Iterable[str]) -> Self:
        return intern(cls, enumeration, frozenset(cases))

    @property
    def text(self) -> str:
        """What stands between the angle brackets."""
        for group, members in self.enumeration.groups.items():
            if members == self.cases:
                return group
        return (self.enumeration.separator or "").join(case for case in self.enumeration.cases if case in self.cases)

    def print(self, printer: AsmPrinter) -> str:
        name = self.enumeration.name
        return f"#{name}<{self.text}>" if self.enumeration.is_bracketed else f"#{name.replace('.', '<')} {self.text}>"
