"""Passes on control flow that is deeper than Python's stack, or that shares one value widely."""

import sys

import pytest

from tensoropt import MlirError, optimize, parse

LENGTH = 2 * sys.getrecursionlimit()


def function(*lines):
    text = "\n".join(["func.func private @work(i1)", "func.func @f(%c: i1, %x: i32) -> i32 {", *lines, "}"])
    return parse(text)


def count(program, name):
    return sum(op.name == name for op in program.root.walk())


def chain(block):
    """Each block is `block(i)` followed by a branch to the next."""
    blocks = [f"^b{i}:\n{block(i)}\ncf.br ^b{i + 1}" for i in range(LENGTH)]
    return *blocks, f"^b{LENGTH}:"


def test_cse_follows_a_long_chain_of_dominators():
    def block(i):
        return f"%square{i} = arith.muli %x, %x : i32\n%v{i + 1} = arith.subi %v{i}, %square{i} : i32"

    program = function("%v0 = arith.muli %x, %x : i32", "cf.br ^b0", *chain(block), f"return %v{LENGTH} : i32")
    assert count(optimize(program, "cse"), "arith.muli") == 1


def test_a_long_chain_of_empty_blocks_is_skipped():
    program = function("cf.cond_br %c, ^b0, ^exit", *chain(lambda i: ""), "cf.br ^exit", "^exit:", "return %x : i32")
    optimize(program, "canonicalize")
    assert count(program, "cf.br") + count(program, "cf.cond_br") == 0


def test_a_long_dead_cycle_is_erased():
    ops = [f"%v{i + 1} = arith.muli %v{i}, %x : i32" for i in range(LENGTH)]
    program = function("cf.br ^loop(%x : i32)", "^loop(%v0: i32):", *ops, f"cf.br ^loop(%v{LENGTH} : i32)")
    assert count(optimize(program, "canonicalize"), "arith.muli") == 0


def test_a_widely_shared_condition_is_still_propagated():
    calls = ["call @work(%c) : (i1) -> ()"] * 40
    program = function(*calls, "scf.if %c { func.call @work(%c) : (i1) -> () }", "return %x : i32")
    operands = [op.operands[0] for op in optimize(program, "canonicalize").root.walk() if op.name == "func.call"]
    assert [operand.constant is not None for operand in operands] == [False] * 40 + [True]


def test_symbol_dce_needs_a_symbol_table():
    with pytest.raises(MlirError, match="does not define a symbol table"):
        optimize(function("return %x : i32"), "func.func(symbol-dce)")
