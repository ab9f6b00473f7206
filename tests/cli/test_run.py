"""tensoropt-run."""

import sys

import numpy as np
import pytest

SCALE = """\
func.func @scale(%x: tensor<?xi32>, %by: i32) -> (tensor<?xi32>, index) {
  %zero = arith.constant 0 : index
  %n = tensor.dim %x, %zero : tensor<?xi32>
  %all = tensor.splat %by[%n] : tensor<?xi32>
  %y = arith.divsi %x, %all : tensor<?xi32>
  return %y, %n : tensor<?xi32>, index
}
"""
PAIR = "--input=dense<[6, -9]> : tensor<2xi32>"
WEIGHTS = """\
func.func @f() -> tensor<2xi8> {
  %w = arith.constant dense_resource<w> : tensor<2xi8>
  return %w : tensor<2xi8>
}
"""


@pytest.fixture
def run(command):
    return lambda *flags, text=SCALE, **options: command("tensoropt-run", "-", *flags, text=text, **options)


def test_literals_in_and_out(run):
    assert run(PAIR, "--input=3 : i32").stdout == "dense<[2, -3]> : tensor<2xi32>\n2 : index\n"


def test_numpy_files_in_and_out(run, tmp_path):
    np.save(tmp_path / "x.npy", np.array([4, 8, 12]))
    assert run("--input=@x.npy", "--input=4 : i32", "--output=y.npz").stdout == ""
    with np.load(tmp_path / "y.npz") as saved:
        assert {name: it.tolist() for name, it in saved.items()} == {"output0": [1, 2, 3], "output1": 3}


def test_the_seed_decides_random_inputs(run):
    first, again, other = (run("--random-inputs", f"--seed={seed}").stdout for seed in (1, 1, 2))
    assert first == again != other
    assert run(PAIR, "--random-inputs").stdout.endswith("2 : index\n")


def test_the_entry_is_the_only_public_function(run):
    constant = "func.func {}() -> i1 {{\n  %c = arith.constant {}\n  return %c : i1\n}}\n".format
    assert run(text=constant("private @a", "false") + constant("@b", "true")).stdout == "true\n"
    both = constant("@a", "false") + constant("@b", "true")
    assert "--entry must name one of @a, @b" in run(text=both, status=1).stderr
    assert run("--entry=a", text=both).stdout == "false\n"


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ([PAIR, "--input=0 : i32"], "<stdin>:5:8: error: 'arith.divsi' op has undefined behaviour"),
        ([PAIR], "the number of inputs is 1; --random-inputs chooses the rest"),
        ([PAIR, "--input=3 : i64"], "input 1: expected a literal of type 'i32', but got 'i64'"),
        (["--input=dense<1> : tensor<2x2xi32>", "--input=1 : i32"], "shape [2, 2] does not fit 'tensor<?xi32>'"),
        ([PAIR, "--input=[3"], "input 1: expected"),
        (["--input=@absent.npy", "--input=1 : i32"], "absent.npy"),
        (["--entry=scales"], "did you mean '@scale'?"),
    ],
)
def test_errors(run, flags, message):
    done = run(*flags, status=1)
    assert message in done.stderr and not done.stdout


def test_an_inexact_conversion_of_a_file_is_refused(run, tmp_path):
    np.save(tmp_path / "x.npy", np.array([2**40]))
    assert "'i32' cannot hold the int64 elements" in run("--input=@x.npy", "--input=1 : i32", status=1).stderr


def test_a_failed_assertion(run):
    text = 'func.func @f(%c: i1) {\n  cf.assert %c, "[bold]no"\n  return\n}'
    assert "<stdin>:2:3: error: 'cf.assert' op failed: [bold]no" in run("--input=false", text=text, status=1).stderr
    assert run("--input=true", text=text).stderr == ""


def test_an_op_that_cannot_run_is_named(run):
    text = 'func.func @f() {\n  "vendor.launch"() : () -> ()\n  return\n}'
    assert "'vendor.launch' op cannot be run" in run(text=text, status=1).stderr


def test_undefined_contents_are_reported(run):
    text = WEIGHTS.replace("arith.constant dense_resource<w>", "tensor.empty()")
    assert "result 0 is undefined in 2 of 2 elements, first at [0]" in run(text=text, status=1).stderr


def test_weights(run):
    blob = '{-# dialect_resources: { builtin: { w: "0x0100000007FF" } } #-}'
    assert run(text=WEIGHTS + blob).stdout == "dense<[7, -1]> : tensor<2xi8>\n"
    assert "resource 'w' has no data; --random-weights" in run(text=WEIGHTS, status=1).stderr
    assert run("--random-weights", text=WEIGHTS).stdout.endswith("tensor<2xi8>\n")


@pytest.mark.parametrize(
    ("entry", "flags", "status"), [("run", [], 1), ("equiv", ["x.mlir"], 2), ("opt", ["--check-rewrites"], 1)]
)
def test_without_numpy_it_says_what_to_install(command, entry, flags, status):
    script = f"import sys; sys.modules['numpy'] = None; from tensoropt.cli import {entry}; {entry}()"
    done = command(sys.executable, "-c", script, "-", *flags, text=SCALE, status=status)
    assert "pip install 'tensoropt[run]'" in done.stderr


def test_the_optimizer_does_without_numpy(command):
    script = "import sys; sys.modules['numpy'] = None; from tensoropt.cli import opt; opt()"
    assert "arith.divsi" in command(sys.executable, "-c", script, "--canonicalize", "--cse", text=SCALE).stdout
