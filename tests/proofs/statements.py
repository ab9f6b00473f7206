"""How a proof is declared, with its bounds and its broken twins."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from contextlib import contextmanager
from types import CodeType
from typing import NamedTuple

from proofs.solver import explore


def function_of(rule):
    """Behind a property, a classmethod or a cache."""
    return inspect.unwrap(getattr(rule, "fget", None) or getattr(rule, "__func__", rule))


class Twin(NamedTuple):
    """One of the product's functions, with a piece of its source replaced. The proof must then fail."""

    rule: Callable
    right: str
    wrong: str

    @contextmanager
    def in_place(self):
        function = function_of(self.rule)
        source = textwrap.dedent(inspect.getsource(function))
        assert self.right in source, f"{function.__qualname__} no longer says '{self.right}'; update its twin"
        [definition] = ast.parse(source.replace(self.right, self.wrong)).body
        definition.decorator_list = []
        module = compile(ast.Module([definition], []), "<twin>", "exec")
        code = function.__code__
        [function.__code__] = [it for it in module.co_consts if type(it) is CodeType and it.co_name == code.co_name]
        _clear_caches_beside(function)
        try:
            yield
        finally:
            function.__code__ = code
            _clear_caches_beside(function)


def _clear_caches_beside(function):
    """A twin must not be given the right answers, nor leave wrong ones for later tests."""
    for other in function.__globals__.values():
        if hasattr(other, "cache_clear"):
            other.cache_clear()


class Proof(NamedTuple):
    name: str
    statement: str
    bounds: str
    run: Callable
    twins: tuple[Twin, ...]
    rewrites: tuple[str, ...]  # Those that call a function of the twins when they fire. The docs mark them.
    subjects: tuple[str, ...] = ()  # Each must be among those of a claim.

    @property
    def rules(self):
        return [*dict.fromkeys(function_of(twin.rule) for twin in self.twins)]


def proof(bounds, *twins, rewrites=""):
    """Declares a function that makes claims. The first paragraph of its docstring is the statement in the docs."""

    def declare(run):
        statement = " ".join(run.__doc__.split("\n\n")[0].split())
        return Proof(run.__name__, statement, bounds, run, twins, tuple(rewrites.split()))

    return declare


def check(proof):
    """Raises unless each claim holds, and is also made on a path that some values take."""
    lines, first = inspect.getsourcelines(getattr(proof.run, "func", proof.run))
    claims = {number for number, line in enumerate(lines, first) if line.lstrip().startswith("claim(")}
    assert claims, "it claims nothing"
    unmet = {*claims, *proof.subjects} - explore(proof.run)
    assert not unmet, f"it is vacuous: no values reach these lines or subjects: {unmet}"
