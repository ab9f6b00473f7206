"""Valid random programs, as text. The generator shares no code with tensoropt.

It follows one run of the function as it writes it: it knows each dynamic size, index and branch condition for the
arguments that it chose. So the function is free of undefined behaviour for those, though results may hold poison.

Each step consumes a recent value, and often undoes the step that made it, exactly or nearly: that is what patterns
match. Each program draws on a few steps only, so that they meet each other often.
"""

from typing import NamedTuple

# They register their steps.
from . import (  # noqa: F401
    affine,
    affine_loops,
    arith,
    buffers,
    control,
    forms,
    fusion,
    guards,
    layouts,
    linalg,
    loops,
    reshapes,
    scalars,
    slices,
    vectors,
)
from .builder import Builder, Value, listed, types_of
from .steps import STEPS, take_steps


class RandomProgram(NamedTuple):
    text: str
    arguments: list[Value]


def random_program(seed, *, lies=False, only=None):
    """With `lies`, casts and disguised constants hide impossible sizes, steps and bases: valid IR that cannot run.

    With `only`, the name of a step, nearly every step is that one.
    """
    b = Builder(seed, lies)
    b.steps = [it for it in STEPS if it[0].__name__ == only]
    results = take_steps(b, b.rng.randint(2, 9) if only is None else 2)
    returned = [it for it in dict.fromkeys(results) if b.chance(0.95 if b.is_unused(it) else 0.15)] or results[-1:]
    b.write(f"return {listed(returned)} : {types_of(returned)}")
    signature = listed(f"{it}: {it.type}" for it in b.arguments + b.buffers)
    lines = [*b.declarations, f"func.func @seed{seed}({signature}) -> ({types_of(returned)}) {{", *b.lines, "}\n"]
    return RandomProgram("\n".join(lines), b.arguments)
