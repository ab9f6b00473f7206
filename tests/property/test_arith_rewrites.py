"""Merging two arith ops keeps each result and makes no new poison. The types are small enough to try every input."""

import operator
import random

import pytest

from tensoropt import optimize, parse
from tensoropt.dialects.arith import ops
from tensoropt.dialects.arith.ops.constraints import FLOAT_PREDICATES
from tensoropt.dialects.arith.ops.families import IntegerToFloat, width_of
from tensoropt.dialects.arith.utils import ieee, integers
from tensoropt.dialects.arith.utils.constants import format_of, uniform_bits

FLAGS = ["", "overflow<nsw>", "overflow<nuw>", "overflow<nsw, nuw>"]
FLOATS = ["f8E5M2", "f8E3M4", "f8E4M3FN", "f8E4M3B11FNUZ", "f6E2M3FN"]

# On numbers of any size. Flags ask that the result then fits.
EXACT = {
    ops.AddI: operator.add,
    ops.SubI: operator.sub,
    ops.MulI: operator.mul,
    ops.ShRSI: operator.rshift,
    ops.ShRUI: operator.rshift,
    **dict.fromkeys([ops.TruncI, ops.ExtSI, ops.ExtUI], operator.pos),
}


def value_of(value, argument):
    """Its bits, or None for poison."""
    op = value.op
    if op is None or op.is_constant:
        return argument if op is None else uniform_bits(value)
    unsigned = [value_of(operand, argument) for operand in op.operands]
    if None in unsigned:
        return None
    source = op.operand_types[0]
    signed = [integers.to_signed(width_of(source), bits) for bits in unsigned]
    numbers = signed if isinstance(op, ops.ShRSI | ops.ExtSI | ops.SIToFP) else unsigned
    if isinstance(op, IntegerToFloat):
        return ieee.from_integer(format_of(value.type), *numbers)
    if isinstance(op, ops.TruncF):
        return format_of(value.type).from_float(format_of(source).to_float(*unsigned))
    if isinstance(op, ops.CmpF):
        return ieee.holds(op.predicate, ieee.order(format_of(source), *unsigned))
    if isinstance(op, ops.CmpI):
        return integers.compare(op.predicate, width_of(source), *unsigned)
    compute, width = EXACT[type(op)], width_of(value.type)
    for flag in getattr(op, "overflow_flags", ()):
        if not integers.fits(width, compute(*(signed if flag == "nsw" else unsigned)), signed=flag == "nsw"):
            return None
    return compute(*numbers) % (1 << width)


def constants_chain(rng):
    lines = [f"%c{index} = arith.constant {rng.randrange(-8, 8)} : i4" for index in range(2)]
    kinds = rng.choice([["addi", "subi"], ["muli"]])
    for result, operands in (("%m", ["%x", "%c0"]), ("%r", ["%m", "%c1"])):
        rng.shuffle(operands)
        lines.append(f"{result} = arith.{rng.choice(kinds)} {', '.join(operands)} {rng.choice(FLAGS)} : i4")
    return "i4", "i4", lines


def truncation(rng):
    middle, first = rng.choice(
        [
            ("i4", f"trunci %x {rng.choice(FLAGS)} : i5 to i4"),
            ("i8", f"{rng.choice(['extsi', 'extui'])} %x : i5 to i8"),
            ("i5", "shrsi %x, %c : i5"),
        ]
    )
    last = f"trunci %m {rng.choice(FLAGS)} : {middle} to i3"
    return "i5", "i3", ["%c = arith.constant 2 : i5", f"%m = arith.{first}", f"%r = arith.{last}"]


def converted_comparison(rng):
    integer, float_ = rng.choice(["i2", "i4", "i6"]), rng.choice(FLOATS)
    lines = [
        f"%c = arith.constant {rng.getrandbits(int(float_[1])):#x} : {float_}",
        f"%m = arith.{rng.choice('su')}itofp %x : {integer} to {float_}",
        f"%r = arith.cmpf {rng.choice(FLOAT_PREDICATES)}, %m, %c : {float_}",
    ]
    return integer, "i1", lines


def converted_truncation(rng):
    integer, middle, final = rng.choice(["i3", "i6"]), rng.choice(FLOATS[:2]), rng.choice(["f6E3M2FN", "f4E2M1FN"])
    lines = [
        f"%m = arith.{rng.choice('su')}itofp %x : {integer} to {middle}",
        f"%r = arith.truncf %m : {middle} to {final}",
    ]
    return integer, final, lines


def results_of(program):
    """For each function, its result on each input."""
    returns = [op for op in program.root.walk() if op.name == "func.return"]
    return [[value_of(op.operands[0], bits) for bits in range(1 << op.block.arguments[0].type.width)] for op in returns]


@pytest.mark.parametrize(
    ("generate", "count"),
    [(constants_chain, 1200), (truncation, 150), (converted_comparison, 500), (converted_truncation, 60)],
)
def test_results_are_kept(generate, count):
    rng, functions = random.Random(0), []
    for index in range(count):
        argument, result, lines = generate(rng)
        head = f"func.func @f{index}(%x: {argument}) -> {result} {{"
        functions.append("\n".join([head, *lines, f"return %r : {result}", "}"]))
    program = parse("\n".join(functions))
    before, size = results_of(program), len([*program.root.walk()])
    program = optimize(program, "canonicalize")
    assert len([*program.root.walk()]) < size
    for text, old, new in zip(functions, before, results_of(program), strict=True):
        assert all(was is None or was == now for was, now in zip(old, new, strict=True)), text
