"""`-O` on random networks, whose layers share values as those of a model do. ROUNDS=n tries n times as many."""

import json
import random
from math import prod

import pytest
from lit_inputs import LIT
from test_meaning import verdicts
from test_random_programs import seeds

from tensoropt import optimize, parse, to_text
from tensoropt.passes.manager import PassManager
from tensoropt.passes.pipeline import Pipeline, parse_steps
from tensoropt.passes.table import PASSES


def listed(items):
    return ", ".join(map(str, items))


class Network:
    """Its elements are integers, so that every result is exact. A value is a name and a shape."""

    def __init__(self, seed):
        self.rng, self.lines, self.arguments = random.Random(seed), [], []
        self.values = [self.argument([self.rng.choice((1, 2, 3, 4, 4, 6)) for _ in range(self.rng.randint(2, 3))])]
        layers = [self.elementwise] * 3 + [self.reduction] * 2 + [self.transpose, self.reshape, self.matmul]
        for _ in range(self.rng.randint(3, 10)):
            self.values.append(self.rng.choice(layers)(self.rng.choice(self.values[-3:])))

    def __str__(self):
        results = [it for it in self.values[1:-1] if self.rng.random() < 0.3] + self.values[-1:]
        types = listed(self.type(shape) for _, shape in results)
        head = (
            f"func.func @network({listed(f'{name}: {self.type(it)}' for name, it in self.arguments)}) -> ({types}) {{"
        )
        return "\n".join([head, *self.lines, f"return {self.typed(*results)}", "}"])

    def type(self, shape):
        return f"tensor<{''.join(f'{size}x' for size in shape)}i32>"

    def typed(self, *values):
        return f"{listed(name for name, _ in values)} : {listed(self.type(shape) for _, shape in values)}"

    def op(self, text, shape):
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}", shape

    def argument(self, shape):
        self.arguments.append((f"%a{len(self.arguments)}", shape))
        return self.arguments[-1]

    def operand(self, shape):
        if (alike := [it for it in self.values if it[1] == shape]) and self.rng.random() < 0.8:
            return self.rng.choice(alike)
        if self.rng.random() < 0.5:
            return self.argument(shape)
        data = self.rng.randbytes(4 * prod(shape)).hex()
        return self.op(f'arith.constant dense<"0x{data}"> : {self.type(shape)}', shape)

    def empty(self, shape):
        return self.op(f"tensor.empty() : {self.type(shape)}", shape)

    def filled(self, shape):
        (value, _), empty = self.op(f"arith.constant {self.rng.randrange(2)} : i32", []), self.empty(shape)
        return self.op(f"linalg.fill ins({value} : i32) outs({self.typed(empty)}) -> {self.type(shape)}", shape)

    def order(self, rank):
        return self.rng.sample(range(rank), rank) if self.rng.random() < 0.4 else [*range(rank)]

    def generic(self, source, kept):
        """Each step of the body depends on the order of its operands, and of the iterations."""
        loops, rank = self.order(len(source[1])), len(source[1])
        sizes = dict(zip(loops, source[1], strict=True))
        others = [it for it in self.order(rank) if self.rng.random() < 0.8]
        other, shape = self.operand([sizes[it] for it in others]), [sizes[it] for it in kept]
        init = self.filled(shape) if len(kept) < rank else self.empty(shape)
        body = ["%p = arith.muli %x, %x : i32", "%q = arith.subi %p, %y : i32"]
        if rank and self.rng.random() < 0.3:
            index = f"%i = linalg.index {self.rng.randrange(rank)} : index"
            body += [index, "%j = arith.index_cast %i : index to i32", "%r = arith.addi %q, %j : i32"]
        else:
            body = self.rng.choice([[*body, "%r = arith.addi %q, %x : i32"], ["%r = arith.subi %x, %y : i32"]])
        body.append("%s = arith.subi %r, %o : i32 linalg.yield %s" if len(kept) < rank else "linalg.yield %r")
        dims = listed(f"d{it}" for it in range(rank))
        maps = listed(f"affine_map<({dims}) -> ({listed(f'd{at}' for at in it)})>" for it in (loops, others, kept))
        kinds = listed('"parallel"' if it in kept else '"reduction"' for it in range(rank))
        return self.op(
            f"linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}} ins({self.typed(source, other)}) "
            f"outs({self.typed(init)}) {{ ^bb0(%x: i32, %y: i32, %o: i32): {' '.join(body)} : i32 }} "
            f"-> {self.type(shape)}",
            shape,
        )

    def elementwise(self, source):
        return self.generic(source, self.order(len(source[1])))

    def reduction(self, source):
        return self.generic(source, self.order(len(source[1]))[: self.rng.randint(1, 2)])

    def transpose(self, source):
        order = self.rng.sample(range(len(source[1])), len(source[1]))
        init = self.empty([source[1][it] for it in order])
        return self.op(
            f"linalg.transpose ins({self.typed(source)}) outs({self.typed(init)}) permutation = {order}", init[1]
        )

    def reshape(self, source):
        *outer, last = source[1]
        if len(outer) > 1 or (outer and last % 2):
            shape, groups = [*outer[:-1], outer[-1] * last], [[it] for it in range(len(outer))]
            groups[-1].append(len(outer))
            return self.op(
                f"tensor.collapse_shape {source[0]} {groups} : {self.type(source[1])} into {self.type(shape)}", shape
            )
        shape = [*outer, *((1, last) if last % 2 else (2, last // 2))]
        groups = [*([it] for it in range(len(outer))), [len(outer), len(outer) + 1]]
        types = f"{self.type(source[1])} into {self.type(shape)}"
        return self.op(f"tensor.expand_shape {source[0]} {groups} output_shape {shape} : {types}", shape)

    def matmul(self, source):
        if len(source[1]) == 1:
            return self.reshape(source)
        (*batch, rows, inner), columns = source[1], self.rng.choice((2, 3, 4))
        stored, init = self.operand([columns, inner]), self.empty([inner, columns])
        weight = self.op(
            f"linalg.transpose ins({self.typed(stored)}) outs({self.typed(init)}) permutation = [1, 0]", init[1]
        )
        if batch:
            init = self.empty([*batch, inner, columns])
            weight = self.op(
                f"linalg.broadcast ins({self.typed(weight)}) outs({self.typed(init)}) dimensions = [0]", init[1]
            )
        init, name = self.filled([*batch, rows, columns]), "batch_matmul" if batch else "matmul"
        return self.op(
            f"linalg.{name} ins({self.typed(source, weight)}) outs({self.typed(init)}) -> {self.type(init[1])}", init[1]
        )


@pytest.mark.parametrize("seed", seeds(200, 40))
def test_a_network_keeps_its_results_costs_no_more_and_is_then_settled(seed):
    print(text := str(Network(seed)))
    assert verdicts(text, Pipeline("any", parse_steps("O", PASSES)), inputs=3) in ([], ["same"])

    program, reports = parse(text), []
    PassManager(Pipeline("any", parse_steps("print-cost{json},O,print-cost{json}", PASSES)), report=reports.append).run(
        program
    )
    cost = json.loads(reports[1])
    assert cost["price"] <= cost["before"]["price"] and not program.warnings
    assert to_text(optimize(parse(once := to_text(program)), "O")) == once


def test_without_numpy_weights_are_moved_and_arithmetic_gets_one_warning(monkeypatch):
    monkeypatch.setattr("tensoropt.execute.find_spec", lambda name: None)
    program = optimize(parse((LIT / "optimize" / "weights.mlir").read_text("utf-8")), "O")
    (warning,) = program.warnings
    assert "tensoropt[run]" in warning.message
    assert "dense<[[1, 4], [2, 5], [3, 6]]>" in (text := to_text(program)) and text.count("math.sqrt") == 2
