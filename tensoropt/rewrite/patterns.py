"""Named rewrites, and the sets that passes apply.

A rewrite is a plain function whose docstring begins with its equation. It returns None when the op is not its
business, and `Skip(reason)` on a near miss. A rewrite that does not fire must leave the IR as it was.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from functools import cached_property, wraps
from types import CodeType
from typing import TYPE_CHECKING, Any, TypeVar

from tensoropt.ir.builtin.attributes import Attribute
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.operation import Operation
from tensoropt.ir.source import NO_OFFSET, Source
from tensoropt.ir.unregistered import op_kind
from tensoropt.ir.values import Value
from tensoropt.rewrite.loading import module_rank

if TYPE_CHECKING:
    from tensoropt.rewrite.rewriter import Rewriter

Kinds = type[Operation] | str | tuple[type[Operation] | str, ...]  # A string is an op's name.


class Skip:
    """A near miss. In `reason`, each `{}` stands for the place of one of `ops`."""

    __slots__ = ("ops", "reason")

    def __init__(self, reason: str, *ops: Operation) -> None:
        self.reason = reason
        self.ops = ops

    def describe(self, source: Source) -> str:
        reason = self.reason
        for op in self.ops:
            place = "an unknown line" if op.offset == NO_OFFSET else f"line {source.line_number(op.offset)}"
            reason = reason.replace("{}", place, 1)
        return reason


class Changed(Enum):
    CHANGED = "changed"


# From a pattern: it did its own replacing, erasing or updating. From a fold: it updated the op in place.
CHANGED = Changed.CHANGED

# What replaces the op's results. A fold makes no ops, so it gives an attribute for a constant.
Outcome = Value | Operation | Sequence[Value] | Changed | Skip | None
Folded = Value | Attribute | Sequence[Value | Attribute] | Changed | Skip | None

_Pattern = TypeVar("_Pattern", bound=Callable[[Any, "Rewriter"], Outcome])
_Fold = TypeVar("_Fold", bound=Callable[[Any], Folded])


class Rewrite:
    """A fold or a pattern, for the ops that are instances of `roots`: kinds of op, or interfaces.

    Two filters save calls, since the driver evaluates them once for each form and kinds of producers. `fed_by`:
    some operand is produced by such an op. `when`: a predicate that looks at the op's form alone.

    Those of greater `benefit` are tried first. Then they go by `owner`, as mlir-opt registers them: the name of
    the op among whose canonicalizations it has the pattern (the root's by default), or "" for a dialect's own.
    Then they go in the stated order of dialects and modules (see `loading.py`), and of definitions within a module.

    One that `changes_rounding` is an identity of real numbers but not of floats, which `--check-rewrites` allows for.
    """

    def __init__(
        self,
        function: Callable[..., Any],
        roots: Kinds,
        *,
        fed_by: Kinds | None = None,
        when: Callable[[Any], object] | None = None,
        benefit: int = 1,
        owner: str | None = None,
        changes_rounding: bool = False,
    ) -> None:
        self.name = function.__name__
        self.roots = _classes(roots)
        self.fed_by = _classes(fed_by or ())
        goes_by_name = any(kind.has_implied_body and hasattr(kind, "name") for kind in self.roots + self.fed_by)
        self.function = _only_with_implied_bodies(function) if goes_by_name else function
        self.when = when
        self.benefit = benefit
        self.owner = owner
        self.changes_rounding = changes_rounding

    @property
    def equation(self) -> str:
        return " ".join((self.function.__doc__ or "").split("\n\n")[0].split())

    @property
    def title(self) -> str:
        return f"{self.name}: {self.equation}" if self.equation else self.name

    def priority(self, kind: type[Operation]) -> tuple[int, str, tuple[int, int]]:
        return -self.benefit, kind.name if self.owner is None else self.owner, self.rank

    @cached_property
    def rank(self) -> tuple[int, int]:
        """The place of its module in the stated order."""
        return module_rank(self.function.__module__)

    @property
    def _code(self) -> CodeType:
        """As its author wrote it, behind any decorator."""
        function = self.function
        while hasattr(function, "__wrapped__"):
            function = function.__wrapped__
        return function.__code__

    def accepts_producers(self, kinds: Iterable[type[Operation]]) -> bool:
        return not self.fed_by or any(issubclass(kind, self.fed_by) for kind in kinds)

    def accepts_form(self, op: Operation) -> bool:
        try:
            return self.when is None or bool(self.when(op))
        except Exception as error:
            raise self.failure(error, op) from error

    def check_filter(self, op: Operation) -> None:
        """That `when` says the same of an op which has this one's form and nothing else."""
        bare = type(op)(op.form, tuple([Value(type_) for type_ in op.operand_types]))
        try:
            is_same = self.accepts_form(bare) == self.accepts_form(op)
        except MlirError:
            self.accepts_form(op)
            is_same = False
        if not is_same:
            raise MlirError(f"the filter of '{self.name}' looks at more than the op's form", op)

    def failure(self, error: Exception, op: Operation) -> MlirError:
        """Blames this rewrite for an exception, at the last line of its own file that ran."""
        from traceback import extract_tb

        path = self._code.co_filename
        lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == path]
        place = f" at {path}:{lines[-1]}" if lines else ""
        return MlirError(f"pattern '{self.name}' failed{place}: {type(error).__name__}: {error}", op)


def _only_with_implied_bodies(function: Callable[..., Any]) -> Callable[..., Any]:
    """The generic form can give a named op any body. A rewrite that goes by the name must then keep away."""

    @wraps(function)
    def guarded(op: Operation, *rewriter: Rewriter) -> Any:
        for named in (op, *[operand.op for operand in op.operands]):
            if named is not None and named.has_implied_body and named.needs_generic_form():
                return Skip("the op on {} has another body than its name implies", named)
        return function(op, *rewriter)

    return guarded


def _classes(kinds: Kinds) -> tuple[type[Operation], ...]:
    listed = kinds if isinstance(kinds, tuple) else (kinds,)
    return tuple([op_kind(kind) if isinstance(kind, str) else kind for kind in listed])


class RewriteSet:
    def __init__(self, rewrites: Iterable[Rewrite] = ()) -> None:
        self.rewrites = list(rewrites)
        self._by_kind: dict[type[Operation], tuple[int, list[Rewrite]]] = {}  # Among that many of the rewrites.

    def for_kind(self, kind: type[Operation]) -> list[Rewrite]:
        """In the order in which they are tried."""
        count, found = self._by_kind.get(kind, (0, []))
        if added := self.rewrites[count:]:
            if fitting := [it for it in added if issubclass(kind, it.roots)]:
                found = sorted(found + fitting, key=lambda it: it.priority(kind))
            self._by_kind[kind] = count + len(added), found
        return found

    def pick(self, *functions: Callable[..., Any]) -> list[Rewrite]:
        """The rewrites that these functions were added as."""
        by_name = {rewrite.name: rewrite for rewrite in self.rewrites}
        return [by_name[function.__name__] for function in functions]

    def _adding(self, roots: Kinds, **options: Any) -> Callable[[Any], Any]:
        def add(function: Any) -> Any:
            self.rewrites.append(Rewrite(function, roots, **options))
            return function

        return add


class PatternSet(RewriteSet):
    """A plugin's set has a `name`, which becomes its flag, and a `summary` for `--help`."""

    def __init__(self, name: str = "", summary: str = "", *, is_greedy: bool = True) -> None:
        super().__init__()
        self.is_greedy = is_greedy  # If not, they are the steps of a pass that has its own order, and does not fold.
        self.name = name
        self.summary = summary

    def pattern(
        self,
        roots: Kinds,
        *,
        fed_by: Kinds | None = None,
        when: Callable[[Any], object] | None = None,
        benefit: int = 1,
        owner: str | None = None,
        changes_rounding: bool = False,
    ) -> Callable[[_Pattern], _Pattern]:
        """Adds `function(op, rewriter) -> Outcome`. New ops go just before `op` unless it says otherwise."""
        return self._adding(
            roots, fed_by=fed_by, when=when, benefit=benefit, owner=owner, changes_rounding=changes_rounding
        )


class OrderedPatterns(PatternSet):
    """A set put together from the patterns of others. They are tried in the order given."""

    def __init__(self, *rewrites: Rewrite) -> None:
        super().__init__()
        self.rewrites += rewrites

    def for_kind(self, kind: type[Operation]) -> list[Rewrite]:
        return [it for it in self.rewrites if issubclass(kind, it.roots)]


class FoldSet(RewriteSet):
    def fold(
        self,
        roots: Kinds,
        *,
        fed_by: Kinds | None = None,
        when: Callable[[Any], object] | None = None,
        benefit: int = 1,
    ) -> Callable[[_Fold], _Fold]:
        """Adds `function(op) -> Folded`."""
        return self._adding(roots, fed_by=fed_by, when=when, benefit=benefit)


# Each dialect's `canonicalize` module adds to these two.
CANONICALIZATIONS = PatternSet()
FOLDS = FoldSet()
canonicalization = CANONICALIZATIONS.pattern
fold = FOLDS.fold

# A few verifiers refuse an operand once it is a constant, which any rewrite can make it. These patterns make such an
# op valid again. Every pass applies them, after its own patterns and whatever its limits.
REPAIRS = PatternSet()
repair = REPAIRS.pattern
