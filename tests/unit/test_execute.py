"""The interpreter, against values that were worked out apart from it."""

import numpy as np
import pytest

from tensoropt import MlirError, parse, parse_attribute
from tensoropt.execute.interpreter import literals
from tensoropt.execute.interpreter.arrays import FLAW_NAMES, Array
from tensoropt.execute.interpreter.functions import functions_in
from tensoropt.execute.interpreter.machine import Machine


def run(body, result_type, **arguments):
    """`body` defines %r from the arguments, each a literal or a NumPy array of f64."""
    values, types = [], []
    for given in arguments.values():
        if isinstance(given, str):
            values.append(literals.from_attribute(attribute := parse_attribute(given)))
            types.append(attribute.type)
        else:
            values.append(Array(given))
            types.append(tensor_type(given))
    signature = ", ".join(f"%{name}: {type_}" for name, type_ in zip(arguments, types, strict=True))
    program = parse(f"func.func @f({signature}) -> {result_type} {{\n{body}\nreturn %r : {result_type}\n}}")
    return Machine(program).run(functions_in(program.root)["f"], values)[0]


def tensor_type(array):
    return f"tensor<{''.join(f'{size}x' for size in array.shape)}f64>"


def holds(value, literal):
    attribute = parse_attribute(literal)
    expected = literals.print(literals.from_attribute(attribute), attribute.type)
    return (literals.print(value, attribute.type), value.worst_flaw in FLAW_NAMES) == (expected, False)


@pytest.mark.parametrize(
    ("op", "type_", "a", "b", "expected"),
    [
        ("arith.addi", "i8", 127, 1, -128),
        ("arith.muli", "i3", 3, 3, 1),
        ("arith.muli", "i128", 2**64, 2**62, 2**126),
        ("arith.divsi", "i32", -7, 2, -3),
        ("arith.divui", "i8", -2, 2, 127),
        ("arith.floordivsi", "i32", -7, 2, -4),
        ("arith.ceildivsi", "i32", 7, 2, 4),
        ("arith.remsi", "i32", -7, 2, -1),
        ("arith.remui", "i8", -1, 16, 15),
        ("arith.shrsi", "i8", -128, 7, -1),
        ("arith.shrui", "i8", -128, 7, 1),
        ("arith.maxui", "i8", -1, 1, -1),
        ("math.ipowi", "i16", 3, 10, 59049 - 65536),
        ("arith.addf", "f16", 2048.0, 1.0, 2048.0),
        ("arith.addf", "bf16", 256.0, 3.0, 260.0),
        ("arith.mulf", "f8E4M3FN", 3.0, 7.0, 20.0),
        ("arith.minimumf", "f32", 0.0, -0.0, -0.0),
        ("arith.maxnumf", "f32", "0x7FC00000", 2.0, 2.0),
        ("arith.divf", "f32", -1.0, 0.0, "0xFF800000"),
        ("arith.remf", "f64", -7.5, 2.0, -1.5),
        ("math.copysign", "f32", 3.0, -0.0, -3.0),
    ],
)
def test_binary_ops(op, type_, a, b, expected):
    result = run(f"%r = {op} %a, %b : {type_}", type_, a=f"{a} : {type_}", b=f"{b} : {type_}")
    assert holds(result, f"{expected} : {type_}")


@pytest.mark.parametrize(
    ("op", "source", "expected"),
    [
        ("arith.extsi", "-1 : i4", "-1 : i32"),
        ("arith.extui", "-1 : i4", "15 : i32"),
        ("arith.trunci", "257 : i32", "1 : i8"),
        ("arith.index_castui", "-1 : i32", "4294967295 : index"),
        ("arith.fptosi", "-2.75 : f32", "-2 : i8"),
        ("arith.bitcast", "1.0 : f32", "1065353216 : i32"),
        # Rounded in two steps, each of these would land on a tie, and go down.
        ("arith.sitofp", f"{2**60 + 2**36 + 1} : i64", f"{float(2**60 + 2**37):.20e} : f32"),
        ("arith.truncf", f"{1 + 2**-8 + 2**-40!r} : f64", f"{1 + 2**-7} : bf16"),
    ],
)
def test_casts(op, source, expected):
    source_type, type_ = (it.split()[-1] for it in (source, expected))
    assert holds(run(f"%r = {op} %a : {source_type} to {type_}", type_, a=source), expected)


SIX = "dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>"
FOUR = "dense<[1, 2, 3, 4]> : tensor<4xi32>"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            "%r = tensor.extract_slice %m[1, %two] [1, 2] [1, -2] : tensor<2x3xi32> to tensor<2xi32>",
            "dense<[6, 4]> : tensor<2xi32>",
        ),
        (
            """%row = tensor.extract_slice %v[0] [2] [3] : tensor<4xi32> to tensor<2xi32>
            %r = tensor.insert_slice %row into %m[0, 1] [2, 1] [1, 1] : tensor<2xi32> into tensor<2x3xi32>""",
            "dense<[[1, 1, 3], [4, 4, 6]]> : tensor<2x3xi32>",
        ),
        (
            """%r = tensor.pad %v low[1] high[2] {
            ^bb0(%i: index):
              %n = arith.index_cast %i : index to i32
              tensor.yield %n : i32
            } : tensor<4xi32> to tensor<7xi32>""",
            "dense<[0, 1, 2, 3, 4, 5, 6]> : tensor<7xi32>",
        ),
        (
            """%zero = arith.constant 0 : i32
            %e = tensor.empty() : tensor<2x2x2xi32>
            %r = linalg.pack %m padding_value(%zero : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1]
                inner_tiles = [2] into %e : tensor<2x3xi32> -> tensor<2x2x2xi32>""",
            "dense<[[[1, 2], [4, 5]], [[3, 0], [6, 0]]]> : tensor<2x2x2xi32>",
        ),
        (
            """%one = arith.constant 1 : index
            %four = arith.constant 4 : index
            %start = arith.constant 10 : i32
            %r = scf.for %i = %one to %four step %two iter_args(%sum = %start) -> i32 {
              %x = tensor.extract %v[%i] : tensor<4xi32>
              %next = arith.addi %sum, %x : i32
              scf.yield %next : i32
            }""",
            "16 : i32",
        ),
        (
            """%r = scf.forall (%i) in (2) shared_outs(%out = %v) -> tensor<4xi32> {
              %cell = tensor.extract_slice %m[%i, 2] [1, 1] [1, 1] : tensor<2x3xi32> to tensor<1xi32>
              %at = affine.apply affine_map<(d0) -> (3 - 2 * d0)>(%i)
              scf.forall.in_parallel {
                tensor.parallel_insert_slice %cell into %out[%at] [1] [1] : tensor<1xi32> into tensor<4xi32>
              }
            }""",
            "dense<[1, 6, 3, 3]> : tensor<4xi32>",
        ),
        (
            """cf.br ^loop(%two : index)
            ^loop(%r: index):
              %limit = arith.constant 100 : index
              %square = arith.muli %r, %r : index
              %small = arith.cmpi ult, %r, %limit : index
              cf.cond_br %small, ^loop(%square : index), ^done
            ^done:""",
            "256 : index",
        ),
        (
            """%far = arith.constant -99 : index
            %none = tensor.extract_slice %v[%far] [0] [1] : tensor<4xi32> to tensor<0xi32>
            %r = tensor.insert_slice %none into %v[%far] [0] [1] : tensor<0xi32> into tensor<4xi32>""",
            FOUR,
        ),
        ("%r = affine.apply affine_map<(d0) -> ((d0 - 9) floordiv 2 + (d0 - 9) mod 4)>(%two)", "-3 : index"),
    ],
)
def test_programs(body, expected):
    assert holds(run(body, expected.split()[-1], m=SIX, v=FOUR, two="2 : index"), expected)


def windows(image, size, stride):
    return np.lib.stride_tricks.sliding_window_view(image, (size, size), (2, 3))[:, :, ::stride, ::stride]


STRIDED = "{strides = dense<2> : tensor<2xi64>}"


@pytest.mark.parametrize(
    ("op", "shapes", "reference"),
    [
        ("matmul", [(3, 4), (4, 2), (3, 2)], lambda a, b, c: c + a @ b),
        ("batch_matmul", [(2, 3, 4), (2, 4, 2), (2, 3, 2)], lambda a, b, c: c + a @ b),
        ("mmt4d", [(1, 2, 3, 2), (2, 2, 1, 2), (1, 2, 3, 1)], lambda a, b, c: c + np.einsum("mkab,nkcb->mnac", a, b)),
        ("sub", [(2, 3)] * 3, lambda a, b, c: a - b),
        (
            f"conv_2d_nchw_fchw {STRIDED}",
            [(1, 2, 7, 7), (3, 2, 3, 3), (1, 3, 3, 3)],
            lambda a, b, c: c + np.einsum("nchwij,fcij->nfhw", windows(a, 3, 2), b),
        ),
        (
            f"pooling_nchw_max {STRIDED}",
            [(1, 2, 6, 6), (2, 2), (1, 2, 3, 3)],
            lambda a, b, c: np.maximum(c, windows(a, 2, 2).max((4, 5))),
        ),
    ],
)
def test_named_ops_agree_with_numpy(op, shapes, reference):
    a, b, c = map(np.random.default_rng(0).standard_normal, shapes)
    types = [*map(tensor_type, (a, b, c))]
    body = f"%r = linalg.{op} ins(%a, %b : {types[0]}, {types[1]}) outs(%c : {types[2]}) -> {types[2]}"
    np.testing.assert_allclose(run(body, types[2], a=a, b=b, c=c).data, reference(a, b, c), atol=1e-12)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("%r = arith.divsi %least, %zero : i32", "'arith.divsi' op has undefined behaviour"),
        ("%minus = arith.constant -1 : i32\n%r = arith.divsi %least, %minus : i32", "has undefined behaviour"),
        ("%i = arith.constant 4 : index\n%r = tensor.extract %v[%i] : tensor<4xi32>", "index 4 is out of bounds"),
        (
            """%any = tensor.cast %v : tensor<4xi32> to tensor<?xi32>
            %five = tensor.cast %any : tensor<?xi32> to tensor<5xi32>
            %r = arith.constant 0 : i32""",
            r"'tensor.cast' op has undefined behaviour: the result has shape \[4\], not \[5\]",
        ),
        (
            """%p = tensor.pad %v low[-1] high[1] {
            ^bb0(%i: index):
              tensor.yield %zero : i32
            } : tensor<4xi32> to tensor<4xi32>
            %r = arith.constant 0 : i32""",
            "a padding amount is -1",
        ),
        (
            "%p = ub.poison : i1\ncf.cond_br %p, ^next, ^next\n^next:\n%r = arith.constant 0 : i32",
            "the condition is poison",
        ),
    ],
)
def test_undefined_behaviour_stops_a_run(body, message):
    with pytest.raises(MlirError, match=message):
        run(body, "i32", v=FOUR, zero="0 : i32", least="-2147483648 : i32")


@pytest.mark.parametrize(
    ("body", "flaws"),
    [
        ("%r = arith.addi %x, %x overflow<nsw> : tensor<3xi8>", [None, "poison", None]),
        ("%r = arith.addi %x, %x overflow<nuw> : tensor<3xi8>", [None, None, "poison"]),
        ("%r = arith.addi %x, %x : tensor<3xi8>", [None] * 3),
        ("%r = arith.shli %x, %x : tensor<3xi8>", [None, "poison", "poison"]),
        (
            """%e = tensor.empty() : tensor<3xi8>
            %two = tensor.extract_slice %x[0] [2] [1] : tensor<3xi8> to tensor<2xi8>
            %r = tensor.insert_slice %two into %e[0] [2] [2] : tensor<2xi8> into tensor<3xi8>""",
            [None, "undefined", None],
        ),
        (
            """%p = ub.poison : tensor<3xi8>
            %c = arith.constant dense<[true, false, true]> : tensor<3xi1>
            %r = arith.select %c, %x, %p : tensor<3xi1>, tensor<3xi8>""",
            [None, "poison", None],
        ),
    ],
)
def test_flaws_are_tracked_for_each_element(body, flaws):
    result = run(body, "tensor<3xi8>", x="dense<[1, 100, -1]> : tensor<3xi8>")
    assert [*map(FLAW_NAMES.get, result.flaws_or_sound())] == flaws


def test_a_disjoint_first_index_is_within_its_bound():
    body = "%r = affine.linearize_index {} [%i, %j] by ({}) : index".format
    indices = {"i": "-1 : index", "j": "3 : index"}
    assert FLAW_NAMES[run(body("disjoint", "4, 8"), "index", **indices).worst_flaw] == "poison"
    assert holds(run(body("disjoint", "8"), "index", **indices), "-5 : index")
    assert holds(run("%n = ub.poison : index\n" + body("", "%n, 8"), "index", **indices), "-5 : index")


def test_a_unique_gather_repeats_no_index():
    body = "%r = tensor.gather %x[%i] gather_dims([0]) {} : (tensor<3xi8>, tensor<2x1xindex>) -> tensor<2xi8>".format
    arguments = {"x": "dense<[4, 5, 6]> : tensor<3xi8>", "i": "dense<1> : tensor<2x1xindex>"}
    assert holds(run(body(""), "tensor<2xi8>", **arguments), "dense<5> : tensor<2xi8>")
    with pytest.raises(MlirError, match="its indices are not unique"):
        run(body("unique"), "tensor<2xi8>", **arguments)
