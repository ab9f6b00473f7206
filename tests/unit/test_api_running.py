"""NumPy arrays in and out of the public API."""

import sys

import ml_dtypes
import numpy as np
import pytest

from tensoropt import MlirError, PatternSet, constant, equivalent, evaluate, optimize, parse, run, to_text


def function(arguments, body, type_):
    return parse(f"func.func @f({arguments}) -> {type_} {{\n{body}\nreturn %r : {type_}\n}}", name="f.mlir")


def returned(program):
    return next(op for op in program.root.walk() if op.name == "func.return").operands[0]


@pytest.mark.parametrize(
    ("data", "type_", "text"),
    [
        (np.float32(1.5), None, "1.500000e+00 : f32"),
        (3, "index", "3 : index"),
        (2, "tensor<2x3xf16>", "dense<2.000000e+00> : tensor<2x3xf16>"),
        (np.array([True, False]), None, "dense<[true, false]> : tensor<2xi1>"),
        (np.arange(4, dtype=">i2").reshape(2, 2).T, None, "dense<[[0, 2], [1, 3]]> : tensor<2x2xi16>"),
        ([1, 255], "ui8", "dense<[1, 255]> : tensor<2xui8>"),
        (np.array([1, 2], ml_dtypes.bfloat16), None, "dense<[1.000000e+00, 2.000000e+00]> : tensor<2xbf16>"),
        ([1 + 2j], "complex<f32>", "dense<(1.000000e+00,2.000000e+00)> : tensor<1xcomplex<f32>>"),
        ([1, -2], "vector<2xi4>", "dense<[1, -2]> : vector<2xi4>"),
        (np.zeros((0, 2), np.float32), None, "dense<> : tensor<0x2xf32>"),
    ],
)
def test_constants_to_and_from_numpy(data, type_, text):
    op = constant(data, type_)
    assert str(op.value) == text
    assert (evaluate(op.result) == np.asarray(data)).all() and evaluate(op.result).shape == getattr(
        op.result.type, "shape", ()
    )


def test_floats_are_rounded_once():
    assert evaluate(constant(1 + 2**-8 + 2**-40, "bf16").result) == 1 + 2**-7


@pytest.mark.parametrize(
    ("data", "type_", "message"),
    [
        ([1, 256], "i8", "'i8' cannot hold"),
        (0.5, "i32", "'i32' cannot hold"),
        ([1j], "f32", "'f32' cannot hold"),
        ([1, 2], "tensor<3xi8>", r"shape \[2\] does not fit"),
        (1, "tensor<?xi8>", "no constant can have"),
        (1, "memref<2xi8>", "no constant can have"),
        (1, "ui8", "signless"),
        (["a"], None, "no type of MLIR's"),
    ],
)
def test_constant_refuses(data, type_, message):
    with pytest.raises(MlirError, match=message):
        constant(data, type_)


def test_resources_are_written_and_read():
    patterns = PatternSet()

    @patterns.pattern("math.exp")
    def stand_in(op, rewriter):
        return constant([1, 2], op.result.type, resource_in=op.program)

    program = function("%x: tensor<2xf32>", "%r = math.exp %x : tensor<2xf32>", "tensor<2xf32>")
    text = to_text(optimize(program.clone(), patterns))
    assert "dense_resource<" in text and '"0x400000000000803F00000040"' in text and not program.resources
    assert evaluate(returned(parse(text))).tolist() == [1, 2]


LOOP = """%zero = arith.constant 0 : i32  %one = arith.constant 1 : i32  %four = arith.constant 4 : i32
%r = scf.for %i = %zero to %four step %one iter_args(%sum = %one) -> i32 : i32 {
  %next = arith.addi %sum, STEP : i32
  scf.yield %next : i32
}"""


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (LOOP.replace("STEP", "%four"), 17),
        (LOOP.replace("STEP", "%x"), None),
        ("%r = ub.poison : i32", None),
        ("%zero = arith.constant 0 : i32  %r = arith.divsi %zero, %zero : i32", None),
        ("%t = tensor.empty() : tensor<i32>  %r = tensor.extract %t[] : tensor<i32>", None),
        ("%t = arith.constant dense_resource<gone> : tensor<i32>  %r = tensor.extract %t[] : tensor<i32>", None),
        ("%v = vector.vscale  %r = arith.index_cast %v : index to i32", None),
        (
            "%t = arith.constant dense<1> : tensor<i32>  %m = bufferization.to_buffer %t : tensor<i32> to memref<i32>"
            "  memref.store %x, %m[] : memref<i32>  %r = memref.load %m[] : memref<i32>",
            None,
        ),
    ],
)
def test_evaluate(body, expected):
    assert evaluate(returned(function("%x: i32", body, "i32"))) == expected


def test_a_memref_has_no_value():
    program = parse("memref.global constant @g : memref<i8> = dense<1>  %m = memref.get_global @g : memref<i8>")
    assert evaluate([*program.root.walk()][2].result) is None


def test_evaluate_does_not_go_round_a_cycle():
    program = parse("%a = arith.addi %b, %b : i32  %b = arith.addi %a, %a : i32")
    assert evaluate([*program.root.walk()][1].result) is None


def test_run():
    program = function(
        "%x: f32, %m: memref<f32>", "%r = memref.load %m[] : memref<f32>  memref.store %x, %m[] : memref<f32>", "f32"
    )
    given = np.array(2, np.float32)
    assert run(program, 0.1, given) == [2, np.float32(0.1)] and given == 2


def test_run_names_the_cause_and_the_place():
    program = function("%x: i8", "%q = arith.divsi %x, %x : i8  %r = arith.addi %x, %q overflow<nsw> : i8", "i8")
    for arguments, message in [
        ((0,), "f.mlir:2:6: 'arith.divsi' op has undefined behaviour"),
        ((127,), "f.mlir:1:1: .* result 0 is poison"),
        ((), "has 1 argument, but got 0"),
        (([1],), r"argument 0: shape \[1\] does not fit 'i8'"),
    ]:
        with pytest.raises(MlirError, match=message):
            run(program, *arguments)
    with pytest.raises(ValueError, match=r"entry must be one of \['f'\]"):
        run(program, 1, entry="g")


def test_equivalent():
    def scaled(factor):
        return function("%x: f32", f"%c = arith.constant {factor} : f32  %r = arith.mulf %x, %c : f32", "f32")

    assert equivalent(scaled("0.5"), scaled("0.5"))
    found = equivalent(scaled("0.5"), scaled("0.501"))
    assert not found and found.status == "different" and found.detail.startswith("@f: result 0")
    assert run(scaled("0.5"), *found.arguments) != run(scaled("0.501"), *found.arguments)
    assert equivalent(scaled("0.5"), scaled("0.501"), rtol=0.01, atol=1e-30)
    for other in parse(""), function("%r: i8", "", "i8"):
        assert equivalent(scaled("0.5"), other).status == "unchecked" and not equivalent(scaled("0.5"), other)


def test_the_api_alone_imports_no_numpy(command):
    script = "import sys; from tensoropt import *; print({'numpy', 'tensoropt.dialects.linalg.ops'} & set(sys.modules))"
    assert command(sys.executable, "-c", script).stdout == "set()\n"
