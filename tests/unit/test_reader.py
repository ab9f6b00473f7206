"""The reader's limits, its shortcuts against the grammar, and what it keeps for other code."""

import sys

import pytest

from tensoropt import parse
from tensoropt.ir import RECURSION_LIMIT
from tensoropt.ir.builtin.resources import resource_bytes
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.source import Source
from tensoropt.syntax.limits import MAX_LITERAL_LENGTH, MAX_NESTING
from tensoropt.syntax.printing.printer import PrintOptions
from tensoropt.syntax.printing.program import print_program
from tensoropt.syntax.reading.fragments import read_attribute
from tensoropt.syntax.reading.reader import ReadOptions, read

sys.setrecursionlimit(RECURSION_LIMIT)


def program_of(text, **options):
    return read(Source(text), ReadOptions(allow_unregistered=True, **options))


def printed(text, **options):
    return "".join(print_program(program_of(text, **options), PrintOptions(debuginfo=True)))


def op_with(attribute):
    return f'"toy.op"() {{a = {attribute}}} : () -> ()'


def alias_chain(first, step, length):
    steps = [f"#a{number + 1} = {step.replace('_', f'#a{number}')}" for number in range(length)]
    return "\n".join([f"#a0 = {first}", *steps, op_with(f"#a{length}")])


NESTINGS = {
    "regions": lambda n: '"toy.op"() ({\n' * n + "}) : () -> ()\n" * n,
    "arrays": lambda n: op_with("[" * n + "]" * n),
    "tuples": lambda n: op_with("tuple<" * n + ">" * n),
    "locations": lambda n: op_with("loc(" + '"a"(' * n + "unknown" + ")" * n + ")"),
    "expressions": lambda n: op_with(f"affine_map<(i) -> ({'(' * n}i{' + 1)' * n})>"),
    "aliases": lambda n: alias_chain("1", "[_]", n),
    "location aliases": lambda n: alias_chain('loc("a")', "loc(callsite(_ at unknown))", n),
}


@pytest.mark.parametrize("nested", NESTINGS.values(), ids=NESTINGS)
def test_nesting_works_up_to_the_limit(nested):
    assert '"toy.op"' in printed(nested(MAX_NESTING - 5))
    for depth in (MAX_NESTING + 1, 10 * MAX_NESTING):
        with pytest.raises(MlirError, match=f"nested more than {MAX_NESTING} levels"):
            program_of(nested(depth))


def test_a_long_sum_is_not_nesting():
    terms = " + ".join(f"d0 mod {divisor}" for divisor in range(2, 2 * MAX_NESTING))
    assert terms in printed(op_with(f"affine_map<(d0) -> ({terms})>"))


@pytest.mark.parametrize(("step", "length"), [("[_, _]", 60), ("#toy.pair<_, _>", 60), ("#toy.box<_>", 3000)])
def test_aliases_cannot_expand_without_bound(step, length):
    with pytest.raises(MlirError, match="expand to"):
        program_of(alias_chain("1", step, length))


def test_literals_work_up_to_the_limit():
    literal = f"{'7' * MAX_LITERAL_LENGTH} : i100000"
    assert str(read_attribute(literal)) == literal
    with pytest.raises(MlirError, match="integer literal is longer"):
        read_attribute(f"7{literal}".replace("i100000", "i60000"))


def outcome(text):
    try:
        return read_attribute(text)
    except MlirError as error:
        return str(error)


@pytest.mark.parametrize("element", ["i1", "i8", "ui8", "index", "f16", "bf16", "f8E8M0FNU"])
@pytest.mark.parametrize("filler", ["1", "1.5", "true"])
def test_a_long_list_is_read_as_the_grammar_reads_it(element, filler):
    oddities = ["0", "-0", "-1", "200", "256", "01", "0x7F", "-0x1", "0x1FFFF", "1e3", "2.", "-0.0", "1.0e30", "0.1"]
    for last in [*oddities, "false", "null", "NaN", "[1]", "1 1", "1, 1"]:
        elements = f"[[{', '.join([filler] * 50)}], [{', '.join([filler] * 49)}, {last}]]"
        in_bulk = outcome(f"dense<{elements}> : tensor<2x50x{element}>")
        by_grammar = outcome(f"dense<{elements} // A comment rules out the shortcut.\n> : tensor<2x50x{element}>")
        assert in_bulk == by_grammar, last


def test_recalled_lines_keep_their_own_locations():
    endings = [
        "",
        " loc(#late)",
        ' loc("a":1:2)',
        ' loc("b loc(")',
        ' loc("%x") // (note)',
        ' loc(\n"c")',
        "\nloc(#late)",
    ]
    body = "".join(f"  %v{n} = arith.addi %x, %x : i8{ending}\n" for n, ending in enumerate(endings * 2))
    text = f'func.func @f(%x: i8) {{\n{body}  return\n}}\n#late = loc("late")\n'
    assert printed(text) == printed(text, use_recall=False)


def test_file_position_is_the_first_inside():
    location = read_attribute('loc(fused["name", callsite("f"("a.py":3:4) at "b.py":5:6)])')
    assert location.file_position() == ("a.py", 3, 4)
    assert read_attribute('loc("name")').file_position() is None


def test_resource_bytes():
    data = bytes(range(256)) * 1024
    section = f'{{-# dialect_resources: {{builtin: {{w: "0x04000000{data.hex().upper()}"}}}} #-}}'
    text = op_with(f"dense_resource<w> : tensor<{len(data)}xi8>") + section
    assert resource_bytes(program_of(text), "w") == data
    assert resource_bytes(program_of(text), "omitted") is None
    assert resource_bytes(program_of(printed(text)), "w") == data


def test_sparse_elements():
    sparse = read_attribute("sparse<[[0, 1], [1, 2]], [5, 7]> : tensor<2x3xi8>")
    assert [sparse.element(position).value for position in range(6)] == [0, 5, 0, 0, 0, 7]


def test_names_are_kept_on_request():
    text = '%pair:2 = "toy.op"() ({\n^bb0(%x: i1):\n}) : () -> (i1, i1)'
    assert sorted(program_of(text, keep_names=True).value_names.values()) == ["%pair", "%pair#1", "%x"]
    assert not program_of(text).value_names


@pytest.mark.parametrize(
    "text", ["toy.a {\n" * 600 + "}\n" * 600, "toy.a " + "[" * 600 + "]" * 600], ids=["regions", "lists"]
)
def test_unknown_ops_keep_to_the_nesting_limit(text):
    with pytest.raises(MlirError, match="nested more than 500 levels deep"):
        parse(text, allow_unregistered=True)
