"""Runs Python code on unknown integers, along each path that some values of them would take.

A term is SMT-LIB text, which is far quicker to build than z3's objects. Where the code branches on one, z3 says which
ways are open, and the code is run again for each. A claim is proved once z3 finds no values that break it on any path.
"""

import re
import sys
from contextlib import suppress
from functools import cache, partialmethod

import z3

# For each question, in z3's own steps. Unlike seconds, they do not depend on how busy the machine is.
RESOURCE_LIMIT = 20_000_000


class RefutedError(AssertionError):
    """Its text has the values that break a claim."""


class UndecidedError(AssertionError):
    pass


class _DeadEndError(Exception):
    pass


class Fact:
    """A condition on terms. Using it as a bool forks the path; `&`, `|` and `~` do not."""

    def __init__(self, text):
        self.text = text

    def __bool__(self):
        return _path.branch(self.text)

    def __and__(self, other):
        return all_of([self, other])

    def __or__(self, other):
        return any_of([self, other])

    def __invert__(self):
        return Fact(f"(not {self.text})")

    def __eq__(self, other):
        return Fact(f"(= {self.text} {text_of(other)})")

    __rand__, __ror__ = __and__, __or__


class Term:
    """An integer of any size. It passes for an int, but is none, so code that needs its digits fails."""

    __class__ = int

    def __init__(self, text):
        self.text = text

    def _combine(self, operator, other, *, is_reflected=False):
        lhs, rhs = (other, self) if is_reflected else (self, other)
        return Term(f"({operator} {text_of(lhs)} {text_of(rhs)})")

    def _compare(self, operator, other):
        return Fact(f"({operator} {self.text} {text_of(other)})") if isinstance(other, int) else NotImplemented

    __add__ = __radd__ = partialmethod(_combine, "+")
    __mul__ = __rmul__ = partialmethod(_combine, "*")
    __sub__, __rsub__ = partialmethod(_combine, "-"), partialmethod(_combine, "-", is_reflected=True)
    __eq__, __ne__ = partialmethod(_compare, "="), partialmethod(_compare, "distinct")
    __lt__, __le__ = partialmethod(_compare, "<"), partialmethod(_compare, "<=")
    __gt__, __ge__ = partialmethod(_compare, ">"), partialmethod(_compare, ">=")

    def __neg__(self):
        return 0 - self

    def __floordiv__(self, other):
        return _divide(self, other)[0]

    def __rfloordiv__(self, other):
        return _divide(other, self)[0]

    def __mod__(self, other):
        return _divide(self, other)[1]

    def __rmod__(self, other):
        return _divide(other, self)[1]

    def __divmod__(self, other):
        return _divide(self, other)

    def __bool__(self):
        return bool(self != 0)

    def __repr__(self):
        return self.text


def _divide(dividend, divisor):
    """The quotient and the remainder. A divisor that may not be positive refutes the proof."""
    key = text_of(dividend), text_of(divisor)
    if key not in _path.divisions:
        if _path.allows(text_of(divisor <= 0)):
            _path.claim(text_of(divisor > 0), "true", set())
        # z3 does far better with this product than with its own `div` and `mod`.
        quotient, remainder = _path.divisions[key] = factor_of(divisor), unknown("remainder", 0)
        assume(quotient * divisor + remainder == dividend, remainder < divisor)
    return _path.divisions[key]


def text_of(term):
    if type(term) is bool:
        return str(term).lower()
    if type(term) is int:
        return str(term) if term >= 0 else f"(- {-term})"
    return term.text


def all_of(facts):
    return Fact(f"(and true {' '.join(map(text_of, facts))})")


def any_of(facts):
    return Fact(f"(or false {' '.join(map(text_of, facts))})")


def if_else(condition, then, otherwise):
    return Term(f"(ite {text_of(condition)} {text_of(then)} {text_of(otherwise)})")


def declare(name, sort):
    """The text of a new unknown."""
    text = f"{name}.{len(_path.sorts)}"
    _path.sorts[text] = sort
    return text


def unknown(name, least=None):
    """Stands for every integer, or for each from `least` on."""
    term = Term(declare(name, "Int"))
    if least is not None:
        assume(term >= least)
    return term


def as_factor(factor, step):
    """Tells z3 a truth that it is slow to find: different multiples of one step lie at least a step apart."""
    others = _path.factors.setdefault(text_of(step), [])
    for other in others if type(step) is not int else ():
        for less, more in (factor, other), (other, factor):
            assume((step < 0) | (less >= more) | (less * step + step <= more * step))
        assume((factor != other) | (factor * step == other * step))
    others.append(factor)
    return factor


def factor_of(step, least=None):
    """An unknown that is going to be multiplied by the step."""
    return as_factor(unknown("factor", least), step)


def choose(options):
    """Each of them, on a path of its own."""
    return _path.decide(lambda: options)


def assume(*facts):
    _path.facts += map(text_of, facts)


def discard():
    """Ends a path on which there is nothing more to prove."""
    raise _DeadEndError


def claim(fact, given=True, subjects=()):
    """`subjects` name what this path is about, for a proof that must meet each of several."""
    _path.claim(text_of(fact), text_of(given), {sys._getframe(1).f_lineno, *subjects})


@cache
def _unknowns(text):
    return frozenset(re.findall(r"\w+\.\d+", text))


class _Path:
    def __init__(self, search, turns):
        self.search = search
        self.turns = turns  # For each decision, the options that are left. It takes the last.
        self.depth = 0
        self.sorts = {}
        self.facts = []
        self.divisions = {}
        self.factors = {}

    def decide(self, find_options):
        if self.depth == len(self.turns):
            self.turns.append([*find_options()][::-1] or discard())
        self.depth += 1
        return self.turns[self.depth - 1][-1]

    def branch(self, condition):
        ways = {True: condition, False: f"(not {condition})"}
        taken = self.decide(lambda: [way for way, fact in ways.items() if self.allows(fact)])
        self.facts.append(ways[taken])
        return taken

    def allows(self, fact):
        """It asks only of the facts that bear on this one, so that many paths share the answer."""
        names, size = _unknowns(fact), -1
        while size != len(names):
            size, related = len(names), [it for it in self.facts if names & _unknowns(it)]
            names = names.union(*map(_unknowns, related))
        return self.solve([*related, fact]) is not None

    def claim(self, fact, given, subjects):
        if not subjects <= self.search.met and self.solve([*self.facts, given]) is not None:
            self.search.met |= subjects
        if (values := self.solve([*self.facts, given, f"(not {fact})"])) is not None:
            choices = [it[-1] for it in self.turns[: self.depth] if type(it[-1]) is not bool]
            raise RefutedError(f"a claim fails for {values}, after choosing {choices}")

    def solve(self, facts):
        names = sorted(frozenset().union(*map(_unknowns, facts)))
        declarations = "".join(f"(declare-const {name} {self.sorts[name]})" for name in names)
        return self.search.solve(declarations + "".join(f"(assert {it})" for it in dict.fromkeys(facts)), names)


class _Search:
    def __init__(self, resource_limit):
        self.met = set()
        self._answers = {}
        self._context = z3.Context()  # Its own, so that no answer depends on which tests ran before.
        # Where its first method gives up, z3 would try others, some of them for so many seconds.
        self._send(f"(set-option :combined_solver.solver2_unknown 0)(set-option :rlimit {resource_limit})")

    def _send(self, commands):
        return z3.Z3_eval_smtlib2_string(self._context.ref(), commands).strip()

    def solve(self, problem, names):
        """Values that satisfy it, or None if there are none."""
        if problem not in self._answers:
            verdict = self._send(f"(push){problem}(check-sat)")
            if verdict not in ("sat", "unsat"):
                raise UndecidedError(f"z3 answers '{verdict}' to {problem}")
            values = self._send(f"(get-value (true {' '.join(names)}))") if verdict == "sat" else None
            self._answers[problem] = values and " ".join(values.split()[2:])[:-1]
            self._send("(pop)")
        return self._answers[problem]


_path = None


def explore(function, resource_limit=RESOURCE_LIMIT):
    """Runs it along every path. Gives the line and the subjects of each claim whose premises could hold."""
    global _path
    search, turns = _Search(resource_limit), []
    while True:
        _path = _Path(search, turns)
        with suppress(_DeadEndError):
            function()
        while turns and len(turns[-1]) == 1:
            turns.pop()
        if not turns:
            return search.met
        turns[-1].pop()
