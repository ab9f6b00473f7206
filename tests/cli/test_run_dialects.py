"""Running and checking complex numbers, the index dialect and affine loops, against values worked out apart."""

import cmath

import numpy as np
import pytest

from tensoropt import MlirError, parse, parse_attribute
from tensoropt.execute.interpreter import literals
from tensoropt.execute.interpreter.functions import functions_in, signature
from tensoropt.execute.interpreter.machine import Machine
from tensoropt.ir.builtin.types import MemRefType

Z, W = 3 + 4j, 0.5 - 2j


def run(text, *arguments):
    """The results of @f, and then the contents of its memrefs."""
    program = parse(text)
    function = functions_in(program.root)["f"]
    values = Machine(program).run(function, [literals.from_attribute(parse_attribute(it)) for it in arguments])
    types = [*signature(function).results, *(it for it in signature(function).inputs if isinstance(it, MemRefType))]
    return [literals.to_numpy(value, type_).tolist() for value, type_ in zip(values, types, strict=True)]


@pytest.mark.parametrize(
    ("op", "expected"),
    [
        ("add %z, %w", 3.5 + 2j),
        ("sub %z, %w", 2.5 + 6j),
        ("mul %z, %w", 9.5 - 4j),
        ("div %z, %w", Z / W),
        ("pow %z, %w", Z**W),
        ("atan2 %z, %w", -1j * cmath.log((W + 1j * Z) / cmath.sqrt(Z * Z + W * W))),
        ("neg %z", -3 - 4j),
        ("conj %z", 3 - 4j),
        ("sign %z", 0.6 + 0.8j),
        ("sqrt %z", 2 + 1j),
        ("rsqrt %z", 0.4 - 0.2j),
        ("expm1 %z", cmath.exp(Z) - 1),
        ("log1p %z", cmath.log(1 + Z)),
        *[(f"{name} %w", getattr(cmath, name)(W)) for name in ("exp", "log", "sin", "cos", "tan", "tanh")],
        ("abs %z", 5.0),
        ("angle %z", cmath.phase(Z)),
        ("re %w", 0.5),
        ("im %w", -2.0),
        ("eq %z, %w", False),
        ("neq %z, %w", True),
    ],
)
def test_complex_ops(op, expected):
    type_ = {complex: "complex<f64>", float: "f64", bool: "i1"}[type(expected)]
    text = f"""func.func @f(%z: complex<f64>, %w: complex<f64>) -> {type_} {{
      %r = complex.{op} : complex<f64>
      return %r : {type_}
    }}"""
    assert run(text, "[3.0, 4.0]", "[0.5, -2.0]") == [pytest.approx(expected, 1e-14)]


def test_complex_bits_and_integer_powers():
    text = """func.func @f(%z: complex<f16>, %n: i32) -> (i32, complex<f16>, complex<f16>) {
      %bits = complex.bitcast %z : complex<f16> to i32
      %back = complex.bitcast %bits : i32 to complex<f16>
      %power = complex.powi %z, %n : complex<f16>, i32
      return %bits, %back, %power : i32, complex<f16>, complex<f16>
    }"""
    assert run(text, "[1.0 : f16, 2.0 : f16]", "3 : i32") == [0x4000_3C00, 1 + 2j, -11 - 2j]


MATVEC = """\
!z = complex<f32>
func.func @f(%a: tensor<2x2x!z>, %x: tensor<2x!z>, %start: !z) -> (tensor<2x!z>, !z) {
  %init = tensor.splat %start : tensor<2x!z>
  %y = linalg.matvec ins(%a, %x : tensor<2x2x!z>, tensor<2x!z>) outs(%init : tensor<2x!z>) -> tensor<2x!z>
  %conjugate = complex.conj %start : !z
  return %y, %conjugate : tensor<2x!z>, !z
}
"""


def test_complex_numbers_in_and_out(command, tmp_path):
    np.save(tmp_path / "a.npy", np.array([[1j, 2], [0, 1 + 1j]]))
    inputs = ["@a.npy", "dense<[(1.0, 1.0), (0.0, 2.0)]> : tensor<2xcomplex<f32>>", "[0.5 : f32, 1.0 : f32]"]
    flags = ["tensoropt-run", "-", *[f"--input={it}" for it in inputs]]
    assert command(*flags, text=MATVEC).stdout.splitlines() == [
        "dense<[(-5.000000e-01,6.000000e+00), (-1.500000e+00,3.000000e+00)]> : tensor<2xcomplex<f32>>",
        "[5.000000e-01 : f32, -1.000000e+00 : f32]",
    ]
    command(*flags, "--output=y.npz", text=MATVEC)
    with np.load(tmp_path / "y.npz") as saved:
        assert [it.tolist() for it in saved.values()] == [[-0.5 + 6j, -1.5 + 3j], 0.5 - 1j]


def test_a_difference_names_the_part(command, tmp_path):
    (tmp_path / "before.mlir").write_text(MATVEC)
    done = command("tensoropt-equiv", "before.mlir", "-", text=MATVEC.replace("complex.conj", "complex.neg"), status=1)
    assert "result 1 in its real part is" in done.stdout


@pytest.mark.parametrize(
    ("op", "expected"),
    [("divs", -3), ("ceildivs", -3), ("floordivs", -4), ("rems", -1), ("remu", 1), ("shru", 2**62 - 2), ("minu", 2)],
)
def test_index_ops(op, expected):
    text = f"func.func @f(%a: index, %b: index) -> index {{ %r = index.{op} %a, %b  return %r : index }}"
    assert run(text, "-7 : index", "2 : index") == [expected]


def test_a_fault_names_the_index_op():
    text = "func.func @f(%a: index) -> index { %r = index.divu %a, %a  return %r : index }"
    with pytest.raises(MlirError, match=r"'index\.divu' op has undefined behaviour: division by zero"):
        run(text, "0 : index")


PREFIX_SUMS = """\
func.func @f(%m: memref<?xi32>, %n: index) -> i32 {
  %zero = arith.constant 0 : i32
  %total = affine.for %i = max affine_map<()[n] -> (n - 9, 1)>()[%n] to %n step 2 iter_args(%sum = %zero) -> i32 {
    %x = affine.load %m[%i] : memref<?xi32>
    %new = arith.addi %sum, %x : i32
    affine.if affine_set<(i) : (i - 2 >= 0, (i + 1) mod 4 == 0)>(%i) {
      affine.store %new, %m[%i floordiv 2 - 1] : memref<?xi32>
    }
    affine.yield %new : i32
  }
  return %total : i32
}
"""


def test_affine_loops():
    contents = "dense<[1, 2, 4, 8, 16, 32]> : tensor<6xi32>"
    assert run(PREFIX_SUMS, contents, "6 : index") == [42, [10, 2, 4, 8, 16, 32]]
    with pytest.raises(MlirError, match=r"'affine\.load' op has undefined behaviour: index 7 is out of bounds"):
        run(PREFIX_SUMS, contents, "8 : index")


@pytest.mark.parametrize(("count", "expected"), [(3, [6.0, 4.0, 6]), (0, [0.0, -np.inf, -1])])
def test_parallel_reductions(count, expected):
    text = """func.func @f(%n: index) -> (f32, f32, i8) {
      %r:3 = affine.parallel (%i) = (0) to (%n * 2) step (2) reduce ("addf", "maximumf", "andi") -> (f32, f32, i8) {
        %k = index.casts %i : index to i8
        %x = arith.sitofp %k : i8 to f32
        %six = arith.constant 6 : i8
        %bits = arith.ori %k, %six : i8
        affine.yield %x, %x, %bits : f32, f32, i8
      }
      return %r#0, %r#1, %r#2 : f32, f32, i8
    }"""
    assert run(text, f"{count} : index") == expected


def test_vector_accesses():
    text = """func.func @f(%m: memref<3x3xi8>) {
      %block = affine.vector_load %m[1, 1] : memref<3x3xi8>, vector<2x2xi8>
      affine.vector_store %block, %m[0, 0] : memref<3x3xi8>, vector<2x2xi8>
      return
    }"""
    assert run(text, "dense<[[1, 2, 3], [4, 5, 6], [7, 8, 9]]> : tensor<3x3xi8>") == [[[5, 6, 3], [8, 9, 6], [7, 8, 9]]]


def test_a_scalable_load_follows_vscale():
    text = """func.func @f(%m: memref<5xi8>) -> vector<[2]xi8> {
      %row = affine.vector_load %m[1] : memref<5xi8>, vector<[2]xi8>
      return %row : vector<[2]xi8>
    }"""
    assert run(text, "dense<[1, 2, 3, 4, 5]> : tensor<5xi8>")[0] == [2, 3, 4, 5]


@pytest.mark.parametrize("op", ["prefetch %m[0], read, locality<1>, data", "dma_wait %m[0], %n"])
def test_what_depends_on_the_target_is_not_run(op):
    text = f"func.func @f(%m: memref<1xi32>, %n: index) {{ affine.{op} : memref<1xi32>  return }}"
    with pytest.raises(MlirError, match="cannot be run: its meaning depends on the target"):
        run(text, "dense<0> : tensor<1xi32>", "1 : index")


@pytest.mark.parametrize(
    "guard", ["affine.if affine_set<(n) : (n - 77 == 0)>(%n)", "affine.for %i = 77 to %n step 1000"]
)
def test_the_checker_tries_the_thresholds_of_affine_ops(command, tmp_path, guard):
    text = (
        f"func.func @f(%m: memref<i8>, %n: index, %x: i8) {{ {guard} {{ affine.store %x, %m[] : memref<i8> }} return }}"
    )
    (tmp_path / "before.mlir").write_text(text)
    done = command("tensoropt-equiv", "before.mlir", "-", text=text.replace("77", "78"), status=1)
    assert "argument 0 is" in done.stdout
