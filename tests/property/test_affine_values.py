"""Building, simplifying and canonicalizing affine arithmetic keeps its values."""

import math
import random

import pytest

import tensoropt
from tensoropt.dialects.affine.ops import Apply, DelinearizeIndex, Extremum, LinearizeIndex
from tensoropt.ir.affine.expressions import BinaryExpr, ConstantExpr, DimExpr, SymbolExpr, combine
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.affine.ranges import UNKNOWN, simplify_with_ranges
from tensoropt.ir.affine.simplify import simplify_map
from tensoropt.ir.indices import known_int

SMALL = [1, 2, 2, 3, 4, 4, 6, 8]
HUGE = [3, 4, 2**31, 2**62, 2**63 - 1]
OPERATIONS = {
    "+": lambda a, b: a + b,
    "*": lambda a, b: a * b,
    "mod": lambda a, b: a % b,
    "floordiv": lambda a, b: a // b,
    "ceildiv": lambda a, b: -(-a // b),
}


def exact_value(expr, dims, symbols):
    match expr:
        case DimExpr(position):
            return dims[position]
        case SymbolExpr(position):
            return symbols[position]
        case ConstantExpr(value):
            return value
    return OPERATIONS[expr.operator](exact_value(expr.lhs, dims, symbols), exact_value(expr.rhs, dims, symbols))


def random_tree(rng, depth, numbers=SMALL, divisors=()):
    """Not simplified at all. It has two dims and two symbols, and divides by `numbers` and `divisors`."""
    if depth == 0 or rng.random() < 0.1:
        constant = ConstantExpr(rng.choice(numbers) * rng.choice([1, 1, -1, 0]))
        return rng.choice([DimExpr(0), DimExpr(1), SymbolExpr(0), SymbolExpr(0), SymbolExpr(1), constant])
    lhs = random_tree(rng, depth - 1, numbers, divisors)
    rhs = rng.choice(divisors) if divisors and rng.random() < 0.6 else ConstantExpr(rng.choice(numbers))
    match rng.choice(["+", "+", "+", "-", "*", "*", "mod", "floordiv", "floordiv", "ceildiv", "rounded"]):
        case "+":
            return BinaryExpr("+", lhs, random_tree(rng, depth - 1, numbers, divisors))
        case "-":
            return BinaryExpr("*", lhs, ConstantExpr(-1))
        case "rounded":
            part = rng.choice([BinaryExpr("mod", lhs, rhs), BinaryExpr("*", BinaryExpr("floordiv", lhs, rhs), rhs)])
            return BinaryExpr("+", lhs, BinaryExpr(rng.choice("**+"), part, ConstantExpr(-1)))
        case operator:
            return BinaryExpr(operator, lhs, rhs)


def built(tree):
    return combine(tree.operator, built(tree.lhs), built(tree.rhs)) if isinstance(tree, BinaryExpr) else tree


@pytest.mark.parametrize("numbers", [SMALL, HUGE], ids=["small", "huge"])
@pytest.mark.parametrize("divisors", [(), (SymbolExpr(0), SymbolExpr(0), SymbolExpr(1))], ids=["pure", "semi-affine"])
def test_each_stage_keeps_the_value(numbers, divisors):
    rng = random.Random(1)
    for _ in range(600):
        tree = random_tree(rng, rng.randint(2, 5), numbers, divisors)
        map_ = AffineMap(2, 2, [built(tree)])
        simplest = simplify_with_ranges(simplify_map(map_), (UNKNOWN,) * map_.input_count)
        stages = [map_, simplify_map(map_), simplest, tensoropt.parse_attribute(repr(simplest))]
        for _ in range(4):
            dims, symbols = [rng.randint(-40, 40) for _ in range(2)], [rng.randint(1, 9) for _ in range(2)]
            values = [exact_value(stage.results[0], dims, symbols) for stage in stages]
            assert values == [exact_value(tree, dims, symbols)] * len(stages), (tree, stages, dims, symbols)


def random_function(rng):
    """Chains of the dialect's ops, in which every promise about a bound holds."""
    lines = ["%zero = arith.constant 0 : index", "%four = arith.constant 4 : index"]
    values = ["%x", "%y", "%zero", "%four"]
    digits = []  # Values with the size that bounds each.

    def pick():
        return rng.choice(values[-4:] if rng.random() < 0.7 else values)

    for number in range(rng.randint(2, 6)):
        name, kind = f"%v{number}", rng.choice(["apply", "min", "max", "split", "split", "join", "join"])
        if kind == "split":
            sizes = rng.choices(["1", "2", "2", "4", "8", "%four", "%n"], k=rng.randint(1, 3))
            types = ", ".join(["index"] * (len(sizes) + 1))
            source = values[-1] if rng.random() < 0.7 else pick()
            lines.append(
                f"{name}:{len(sizes) + 1} = affine.delinearize_index {source} into ({', '.join(sizes)}) : {types}"
            )
            digits += [(f"{name}#{index}", size) for index, size in enumerate(sizes, 1)]
            values += [f"{name}#{index}" for index in range(len(sizes) + 1)]
            continue
        if kind == "join" and digits:
            tail = digits[rng.randrange(len(digits)) :][: rng.randint(1, 3)]
            is_disjoint = rng.random() < 0.7
            if not is_disjoint:
                tail.insert(rng.randint(0, len(tail)), (pick(), rng.choice("124")))
            inputs, sizes = ", ".join([pick(), *(it for it, _ in tail)]), ", ".join(size for _, size in tail)
            lines.append(f"{name} = affine.linearize_index {'disjoint' * is_disjoint} [{inputs}] by ({sizes}) : index")
        else:
            kind = "apply" if kind == "join" else kind
            trees = [random_tree(rng, rng.randint(0, 2)) for _ in range(1 if kind == "apply" else rng.randint(1, 3))]
            map_ = AffineMap(2, 2, map(built, trees))
            lines.append(f"{name} = affine.{kind} {map_}({pick()}, {pick()})[{pick()}, {pick()}]")
        values.append(name)
    lines.append(f"return {values[-1]}, {pick()}, {pick()} : index, index, index")
    return "func.func @f(%x: index, %y: index, %n: index) -> (index, index, index) {\n" + "\n".join(lines) + "\n}"


def run(program, arguments):
    block = program.root.regions[0].entry.first.regions[0].entry
    known = dict(zip(block.arguments, arguments, strict=True))
    for op in block:
        inputs = [known[operand] for operand in op.operands]
        if isinstance(op, Apply | Extremum):
            values = [exact_value(it, inputs, inputs[op.map.dim_count :]) for it in op.map.results]
            results = [max(values) if op.name == "affine.max" else min(values)]
        elif isinstance(op, DelinearizeIndex | LinearizeIndex):
            sizes = [known.get(size, size) for size in op.bounds[1:]]
            strides = [math.prod(sizes[index:]) for index in range(op.component_count)]
            if isinstance(op, LinearizeIndex):
                results = [sum(known[it] * stride for it, stride in zip(op.multi_index, strides, strict=True))]
            else:
                quotients = [inputs[0] // stride for stride in strides]
                results = quotients[:1] + [it % size for it, size in zip(quotients[1:], sizes, strict=True)]
        else:
            results = [*map(known_int, op.results)]
        known.update(zip(op.results, results, strict=True))
    return inputs


@pytest.mark.parametrize("seed", range(3))
def test_canonicalizing_keeps_the_results(seed):
    rng = random.Random(seed)
    for _ in range(150):
        text = random_function(rng)
        points = [(rng.randint(-500, 500), rng.randint(-500, 500), rng.randint(1, 5)) for _ in range(4)]
        program = tensoropt.parse(text)
        expected = [run(program, point) for point in points]
        optimized = tensoropt.parse(tensoropt.to_text(tensoropt.optimize(program, "canonicalize")))
        assert [run(optimized, point) for point in points] == expected, text
