"""Runs IR, and compares programs by running them. NumPy is imported on the first call."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from tensoropt.api.programs import working_on
from tensoropt.execute import require_run_extra
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program
from tensoropt.ir.symbols import symbol_visibility
from tensoropt.ir.values import Value
from tensoropt.ir.verifier import verify

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray


class Equivalence(NamedTuple):
    """What `equivalent` found. It is true only if every function was checked, and none differs."""

    status: Literal["same", "different", "unchecked"]
    detail: str  # A line for each function that has this status.
    arguments: list[NDArray[Any]] | None = None  # On which the first of those differs.

    def __bool__(self) -> bool:
        return self.status == "same"


def evaluate(value: Value) -> NDArray[Any] | None:
    """Its elements in a new array, if constants alone decide them all."""
    require_run_extra()
    from tensoropt.execute.interpreter.exchange import known_elements

    return known_elements(value)


def run(program: Program, *arguments: ArrayLike, entry: str | None = None) -> list[NDArray[Any]]:
    """The results of a function, by default the only public one, and then what its memref arguments hold."""
    require_run_extra()
    from tensoropt.execute.interpreter.exchange import call
    from tensoropt.execute.interpreter.functions import functions_in

    _require_runnable(program)
    with working_on(program.source):
        return call(_entry(functions_in(program.root), entry), program, arguments)


def equivalent(
    before: Program, after: Program, *, rtol: float = 0, atol: float = 0, changes_rounding: bool = False, seed: int = 0
) -> Equivalence:
    """Tests whether each function of `before` gives the same results in `after`, as `tensoropt-equiv` does."""
    require_run_extra()
    from tensoropt.execute.equivalence.comparison import CheckOptions, compare_programs
    from tensoropt.execute.equivalence.refinement import Tolerance
    from tensoropt.execute.equivalence.structure import print_name
    from tensoropt.execute.interpreter.literals import to_numpy

    _require_runnable(before)
    _require_runnable(after)
    options = CheckOptions(seed=seed, tolerance=Tolerance(rtol, atol), changes_rounding=changes_rounding)
    verdicts = compare_programs(before, after, options)
    if not verdicts:
        return Equivalence("unchecked", "the two programs have no function to compare")
    worst = max(verdicts.values(), key=lambda it: ("same", "unchecked", "different").index(it.status))
    lines = [f"{print_name(name)}: {it.detail}" for name, it in verdicts.items() if it.status == worst.status]
    example = worst.counterexample
    return Equivalence(worst.status, "\n".join(lines), example and [to_numpy(*it) for it in example.arguments])


def _require_runnable(program: Program) -> None:
    with working_on(program.source):
        verify(program.root)
        program.require_meaning()


def _entry(functions: dict[str, Operation], name: str | None) -> Operation:
    public = [function for function in functions.values() if symbol_visibility(function) == "public"]
    if name is None and len(public) == 1:
        return public[0]
    if name is None or name.removeprefix("@") not in functions:
        raise ValueError(f"entry must be one of {[*functions]}" if functions else "there is no function to run")
    return functions[name.removeprefix("@")]
