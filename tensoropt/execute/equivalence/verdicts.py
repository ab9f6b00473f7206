"""What a comparison is given, and what it finds."""

from __future__ import annotations

import math
from time import monotonic
from typing import Literal, NamedTuple

from tensoropt.execute import DEFAULT_VSCALE
from tensoropt.execute.equivalence.inputs import InputSpec
from tensoropt.execute.equivalence.refinement import Tolerance
from tensoropt.execute.interpreter import literals
from tensoropt.execute.interpreter.arrays import Array
from tensoropt.ir.builtin.types import Type
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program


class CheckOptions(NamedTuple):
    seed: int = 0
    inputs: int = 100  # Random ones, or fewer if they are costly or hard to find. The constants call for more.
    tolerance: Tolerance = Tolerance()
    vscale: int = DEFAULT_VSCALE
    changes_rounding: bool = False  # Whether every float op may round otherwise.
    deadline: float = math.inf  # By `time.monotonic`. What is not settled by then is not checked.


def deadline_in(seconds: float | None) -> float:
    return math.inf if seconds is None else monotonic() + seconds


class Version(NamedTuple):
    """A function, and for a copy that is in no module, an op from which its callees can be found."""

    function: Operation
    program: Program
    scope: Operation | None = None


class Counterexample(NamedTuple):
    spec: InputSpec
    arguments: list[tuple[Array, Type]]
    weights_seed: int | None  # If weights were made up.
    vscale: int | None = None  # If it matters.
    extent: str = ""  # How many elements differ, and by how much at most.

    def literals(self) -> list[str]:
        return [literals.print(*argument) for argument in self.arguments]


class Verdict(NamedTuple):
    status: Literal["same", "different", "unchecked"]
    detail: str  # On how many inputs it is the same, what differs, or why it could not be checked.
    input_count: int = 0
    counterexample: Counterexample | None = None
    suspects: tuple[Operation, Operation] | None = None  # The first op that differs, in each version.
    liberties: frozenset[str] = frozenset()  # Those that it took to agree.
