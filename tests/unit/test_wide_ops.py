"""Ops with very many operands or results take shortcuts, which must not show."""

from tensoropt import optimize, parse, to_text
from tensoropt.dialects.scf.canonicalize import conditionals
from tensoropt.ir.operation import WIDE

COUNT = 2 * WIDE


def function(arguments, lines, returned):
    types = ", ".join(["i32"] * len(returned))
    body = "\n".join(lines)
    return f"func.func @f({arguments}) -> ({types}) {{\n{body}\nreturn {', '.join(returned)} : {types}\n}}"


def test_replacements_reach_each_place_of_a_wide_op():
    lines = ["%zero = arith.constant 0 : i32", "%v0 = arith.addi %x, %zero : i32", "%v1 = arith.addi %y, %zero : i32"]
    lines += [f"%v{n} = arith.addi %v{n - 2}, %zero : i32" for n in range(2, COUNT)]
    returned = [f"%v{n}" for n in range(COUNT)] * 2
    for passes in ("canonicalize", "canonicalize{top-down=false}"):
        program = optimize(parse(function("%x: i32, %y: i32", lines, returned)), passes)
        *_, end = program.root.walk()
        x, y = end.block.arguments
        assert end.operands == (x, y) * COUNT
        assert list(x.users) == [end] and not x.has_one_use


def test_a_long_run_of_ifs_merges_as_it_would_pair_by_pair(monkeypatch):
    lines = ["%true = arith.constant true", "%not = arith.xori %c, %true : i1"]
    for n in range(COUNT):
        then = f"%a = arith.muli %v{n}, %v0 : i32\nscf.yield %a : i32"
        other = f"%b = arith.subi %v0, %v{n // 2} : i32\nscf.yield %b : i32"
        lines.append(f"%v{n + 1} = scf.if {'%c' if n % 3 else '%not'} -> i32 {{\n{then}\n}} else {{\n{other}\n}}")
    text = function("%c: i1, %v0: i32", lines, [f"%v{n + 1}" for n in range(COUNT)])
    at_once = to_text(optimize(parse(text), "canonicalize"))
    monkeypatch.setattr(conditionals, "_LONG_RUN", COUNT + 1)
    assert at_once == to_text(optimize(parse(text), "canonicalize"))
    assert at_once.count("scf.if") == 1
