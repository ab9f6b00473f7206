"""Printing, reading and damaged text, on the lit suite's inputs. ROUNDS=n makes the search n times as long."""

import os
import random
import re
from functools import partial

import pytest
from lit_inputs import FILES, file_id, read_case, valid_inputs

from tensoropt import MlirError, optimize, parse, to_text
from tensoropt.dialects.affine_loops.ops.accesses import Access
from tensoropt.ir.affine.expressions import DimExpr
from tensoropt.ir.registry import is_complete, is_downstream
from tensoropt.ir.source import Source
from tensoropt.ir.verifier import verify
from tensoropt.syntax.lexer import match_token, scan
from tensoropt.syntax.printing.printer import PrintOptions
from tensoropt.syntax.printing.program import print_program
from tensoropt.syntax.reading.reader import ReadOptions, read

ROUNDS = int(os.environ.get("ROUNDS", "1"))
TOKEN = re.compile(r'[%@^#!]?[A-Za-z_][\w.]*|%?\d+|"[^"\n]*"|\S')
ODD_TOKENS = ["0", "-1", "?", "99999999999999999999", "-9223372036854775808", "i0", "f32", "index", "tensor<*xf32>",
              "unit", "[]", "{}", "()", '""', '"', "%", "^bb9", "\n", "// %x\n", "loc(unknown)", "\0", "é"]  # fmt: skip

every_file = pytest.mark.parametrize("path", [path for path in FILES if "invalid" not in path.name], ids=file_id)


def programs(path):
    return [read_case(case.text) for case in valid_inputs(path)]


def make_implied_bounds_static(program):
    """As in mlir-opt, the custom form of a forall omits lower bounds of 0 and steps of 1, even if they are operands."""
    for op in program.root.walk():
        if op.name == "scf.forall" and op.is_normalized:
            op.update(
                dynamic_lower_bound=(), dynamic_step=(), static_lower_bound=[0] * op.rank, static_step=[1] * op.rank
            )


def drop_unused_subscripts(program):
    """As in mlir-opt, `%j - %j` is read as 0 but keeps its operand, which the custom form then has no place for."""
    for op in program.root.walk():
        if isinstance(op, Access):
            count = op.map.dim_count
            used = [dim for dim in range(count) if DimExpr(dim) in op.map.used_inputs]
            renumbered = {DimExpr(old): DimExpr(new) for new, old in enumerate(used)}
            indices = [*(op.indices[dim] for dim in used), *op.indices[count:]]
            op.update(map=op.map.replace(renumbered, len(used), op.map.symbol_count), indices=indices)


def has_ops_of_an_old_release(program):
    """Ops that passed through in a dialect that we have. To read them again takes the name of such a release."""
    dialects = {op.name.partition(".")[0] for op in program.root.walk() if not op.is_registered}
    return any(is_complete(it) and not is_downstream(it) for it in dialects)


def has_generic_form(program):
    return not any(op.is_verbatim for op in program.root.walk())


@every_file
def test_printing_then_reading_gives_the_same_ir(path):
    for program in programs(path):
        make_implied_bounds_static(program)
        drop_unused_subscripts(program)
        is_generic = has_generic_form(program)
        release, read_again = 22, read_case
        if has_ops_of_an_old_release(program):
            release, read_again = 16, partial(parse, allow_unregistered=True, source_release=16)
        printed = partial(to_text, release=release)
        generic = printed(program, generic=is_generic)
        # The custom form equates these with absent ones.
        reference = generic.replace("outer_dims_perm = array<i64>, ", "").replace(" <{nontemporal = false}>", "")
        for text in (printed(program), printed(program, keep_names=True), generic):
            assert printed(read_again(text), generic=is_generic) in (generic, reference)


def functions(path):
    """Each function's text, in each form and in a module of its own."""
    for program in programs(path):
        for op in program.root.regions[0].ops():
            for generic in sorted({False, has_generic_form(program)}) if op.name == "func.func" else ():
                yield "".join(print_program(program.rooted_at(op), PrintOptions(generic=generic, local_scope=True)))


def damaged(text, rng):
    tokens = list(TOKEN.finditer(text))
    spot = rng.choice(tokens)
    alike = [it[0] for it in tokens if it[0][0] == spot[0][0] or (it[0] + spot[0]).isdigit()]
    new = rng.choice(
        ["", rng.choice(ODD_TOKENS), rng.choice(alike), rng.choice(alike), f"{spot[0]} {rng.choice(ODD_TOKENS)}"]
    )
    return text[: spot.start()] + new + text[spot.end() :]


def outcome(text, use_recall):
    """The program with its exact locations, or the error with its place."""
    source = Source(text)
    try:
        program = read(source, ReadOptions(allow_unregistered=True, use_recall=use_recall))
        verify(program.root)
        return program, "".join(print_program(program, PrintOptions(generic=has_generic_form(program), debuginfo=True)))
    except MlirError as error:
        return None, f"{error.diagnostic.place(source)}: {error}"


@every_file
def test_damage_gives_an_error_or_a_program_that_optimizes(path):
    """The sound copy comes first, so that the damaged one meets spellings that the reader remembers."""
    rng, texts = random.Random(file_id(path)), list(functions(path))
    for _ in range(20 * ROUNDS if texts else 0):
        sound = rng.choice(texts)
        text = f"module {{\n{sound}}}\nmodule {{\n{damaged(sound, rng)}}}\n"
        program, result = outcome(text, use_recall=True)
        assert result == outcome(text, use_recall=False)[1], text
        if program and not program.ambiguity:
            parse(to_text(optimize(program, "canonicalize,cse")), allow_unregistered=True)


def test_the_quick_scanner_gives_the_tokens_that_the_patterns_define():
    rng = random.Random(0)
    pieces = [*ODD_TOKENS, *"%#^@!.-$_ \n\t\r/<>()x0", "0x1F", "1.5e3", "//", "->", "{-#", "a"]
    for _ in range(3000 * ROUNDS):
        text = "".join(rng.choices(pieces, k=rng.randint(0, 4)))
        end = rng.randint(len(text) // 2, len(text))
        outcomes = []
        for scanner in (scan, match_token):
            try:
                token = scanner(text, 0, end)
                outcomes.append((token.kind, token.key, token.text, token.start, token.end))
            except MlirError as error:
                outcomes.append(str(error))
        assert outcomes[0] == outcomes[1], (text, end)


@pytest.mark.parametrize(
    "op",
    [
        "func.func private @WORD(i32)",
        "func.func @WORD(%x: tensor<f32, @encoding>) {\nreturn\n}",
        'func.func private @WORD() attributes {note = "a"}',
        "module @WORD {\n}",
        "%WORD = func.constant @WORD : () -> ()",
        "%WORD = arith.constant dense_resource<WORD> : tensor<2xf32>",
        'toy.op @WORD\n"toy.op"() {callee = @WORD} : () -> ()',
    ],
)
def test_ops_that_differ_in_a_symbol_or_a_resource_are_read_alike_with_recall(op):
    words = ["a", "private", "b.c", "encoding", "d"]
    declarations = "".join(f"func.func private @{word}()\n" for word in words) * ("func.constant" in op)
    text = "module {\n" + "".join(f"{op.replace('WORD', word)}\n" for word in words) + declarations + "}\n"
    program, printed = outcome(text, use_recall=True)
    assert program and printed == outcome(text, use_recall=False)[1]


@pytest.mark.parametrize(
    "op",
    [
        "%rN = tensor.extract_slice %t[A, B] [C, 1] [1, 1] : tensor<?x?xf32> to tensor<2xf32>",
        "%rN = tensor.extract_slice %t[A, B] [2, 1] [C, 1] {static_offsets = array<i64: 2, 2>} "
        ": tensor<?x?xf32> to tensor<2xf32>",
        '%rN = tensor.insert_slice %t into %t[A, B] [%i, %i] [C, 1] : tensor<?x?xf32> into tensor<?x?xf32> loc("[N]")',
        "%rN = memref.subview %m[A] [B] [C] : memref<?xf32> to memref<2xf32, strided<[2], offset: 2>>",
        "%rN = memref.reinterpret_cast %m to offset: [A], sizes: [B], strides: [C] "
        ": memref<?xf32> to memref<?xf32, strided<[?], offset: ?>>",
    ],
)
def test_slices_that_differ_in_their_numbers_are_read_alike_with_recall(op):
    rng = random.Random(op)
    entries = ["2"] * 8 + ["0", "3", "007", "0x2", "-2", "- 2", "2 2", "2.", "%i", "%i#0", "%0", "9" * 18, "9" * 19, ""]
    for _ in range(150 * ROUNDS):
        rows = [["2"] * 3, *[rng.choices(entries, k=3) for _ in range(2)]]
        lines = [
            op.translate(str.maketrans(dict(zip("NABC", [str(n), *row], strict=True)))) for n, row in enumerate(rows)
        ]
        head = "func.func @f(%t: tensor<?x?xf32>, %m: memref<?xf32>, %i: index, %0: index) {"
        text = "\n".join([head, *lines, "return", "}"])
        assert outcome(text, use_recall=True)[1] == outcome(text, use_recall=False)[1], text
