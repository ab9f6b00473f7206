"""tensoropt-equiv and --check-rewrites."""

import shlex

import pytest


def function(type_, body, name="f"):
    return f"func.func @{name}(%x: {type_}, %y: {type_}) -> {type_} {{\n{body}\nreturn %r : {type_}\n}}\n"


def identity(type_):
    return function(type_, "").replace("%r", "%x")


@pytest.fixture
def equiv(command, tmp_path):
    def run(before, after, *flags, status):
        (tmp_path / "before.mlir").write_text(before)
        (tmp_path / "after.mlir").write_text(after)
        return command("tensoropt-equiv", "before.mlir", "after.mlir", *flags, status=status).stdout

    return run


def test_no_difference_says_on_how_many_inputs(equiv):
    before, after = (function("i32", f"%r = arith.addi {operands} : i32") for operands in ("%x, %y", "%y, %x"))
    assert equiv(before, after, "--inputs=25", status=0) == "@f: no difference on 25 inputs\n"


REVERSED = "%r = tensor.extract_slice %x[3] [4] [-1] : tensor<4xf32> to tensor<4xf32>"
CROPPED = """%c0 = arith.constant 0 : index
%n = tensor.dim %y, %c0 : tensor<?xi8>
%r = tensor.extract_slice %x[0] [%n] [1] : tensor<?xi8> to tensor<?xi8>"""


@pytest.mark.parametrize(
    ("type_", "body"),
    [
        pytest.param("f32", "%z = arith.constant 0.0 : f32\n%r = arith.addf %x, %z : f32", id="signed zero"),
        pytest.param("f32", "%d = arith.subf %y, %y : f32\n%r = arith.subf %x, %d : f32", id="NaN or infinity"),
        pytest.param("i64", "%d = arith.addi %x, %x : i64\n%c = arith.constant 1 : i64\n%r = arith.shrsi %d, %c : i64"),
        pytest.param("tensor<4xf32>", REVERSED, id="misplaced elements"),
        pytest.param("tensor<?xi8>", CROPPED, id="unequal dynamic sizes"),
    ],
)
def test_a_counterexample_is_a_pair_of_commands_that_disagree(equiv, command, type_, body):
    _, *commands = equiv(function(type_, body), identity(type_), status=1).splitlines()
    before, after = (command(*shlex.split(line)).stdout for line in commands)
    assert before != after


@pytest.mark.parametrize(
    ("vague", "definite"),
    [
        ("%r = arith.addi %x, %y overflow<nsw> : i8", "%r = arith.addi %x, %y : i8"),
        ("%r = ub.poison : i8", "%r = arith.addi %x, %y : i8"),
        ("%e = tensor.empty() : tensor<i8>\n%r = tensor.extract %e[] : tensor<i8>", "%r = arith.addi %x, %y : i8"),
        ("%r = arith.divui %x, %x : i8", "%r = arith.constant 1 : i8"),
    ],
)
def test_refinement_goes_one_way(equiv, vague, definite):
    equiv(function("i8", vague), function("i8", definite), status=0)
    equiv(function("i8", definite), function("i8", vague), status=1)


def test_floats_are_exact_unless_flags_or_a_tolerance_allow_otherwise(equiv):
    divided = "%c = arith.constant 3.0 : f32\n%r = arith.divf %x, %c {} : f32".format
    multiplied = function("f32", "%c = arith.constant 0.33333334 : f32\n%r = arith.mulf %x, %c : f32")
    equiv(function("f32", divided("")), multiplied, status=1)
    equiv(function("f32", divided("")), multiplied, "--rtol=1e-6", "--atol=1e-40", status=0)
    assert "allowing for arcp" in equiv(function("f32", divided("fastmath<arcp>")), multiplied, status=0)


@pytest.mark.parametrize(
    ("before", "after", "reason"),
    [
        (function("i8", '%r = "vendor.op"() : () -> i8'), identity("i8"), "'vendor.op' op cannot be run"),
        (identity("i8"), function("i8", '%r = "vendor.op"() : () -> i8'), "afterwards, 'vendor.op' op"),
        (identity("none"), identity("none"), "'none' is not a number"),
        (identity("i8"), identity("i16"), "its type changed"),
        (identity("i8"), "", "it has no body afterwards"),
        (function("i8", "%z = arith.constant 0 : i8\n%r = arith.divsi %x, %z : i8"), identity("i8"), "found no input"),
    ],
)
def test_an_unchecked_function_does_not_pass(equiv, before, after, reason):
    sound = function("i8", "%r = arith.andi %x, %y : i8", name="g")
    assert f"@f: could not be checked: {reason}" in equiv(before + sound, after + sound, status=2)


def test_a_file_that_cannot_be_read_is_no_counterexample(equiv):
    assert equiv("func.func @f(", identity("i8"), status=2) == ""


PLUGIN = """\
from tensoropt import PatternSet, build
patterns = PatternSet("mine", "One of these is wrong.")

@patterns.pattern("arith.maxsi")
def right(op, rewriter):
    "max(x, x) -> x"
    return op.lhs if op.lhs is op.rhs else None

@patterns.pattern("{root}")
def wrong(op, rewriter):
    "a slip -> another"
    return {result}
"""
AMONG_RIGHT_REWRITES = """\
func.func @f(%x: i32, %y: i32, %t: tensor<?xi32>, %n: index) -> (i32, tensor<?xi32>) {
  %a = arith.maxsi %x, %x : i32
  %b = arith.subi %a, %y : i32
  %c = arith.maxsi %b, %b : i32
  %d = arith.shrsi %c, %y : i32
  %e = arith.maxsi %d, %d : i32
  %s = tensor.extract_slice %t[0] [%n] [1] : tensor<?xi32> to tensor<?xi32>
  return %e, %s : i32, tensor<?xi32>
}
"""


@pytest.mark.parametrize(
    ("root", "result", "line"),
    [
        ("arith.subi", "build('arith.addi', op.operands, op.result_types)", 3),
        ("arith.shrsi", "build('arith.shrui', op.operands, op.result_types)", 5),
        ("tensor.extract_slice", "op.source", 7),
    ],
)
def test_the_wrong_pattern_is_blamed(opt, tmp_path, root, result, line):
    (tmp_path / "plugin.py").write_text(PLUGIN.format(root=root, result=result))
    flags = "--load-pass-plugin=plugin.py", "--cse", "--mine", "--check-rewrites", "-o", "out.mlir"
    report = opt(*flags, text=AMONG_RIGHT_REWRITES, status=1).stderr
    assert report.startswith(f"<stdin>:{line}:8: error: pattern 'wrong' of pass 'mine' changed the meaning of @f")
    assert f"= {root} " in report.partition("\n  - ")[2] and "tensoropt-run - --entry=f --input=" in report
    assert not (tmp_path / "out.mlir").exists()


def test_checking_leaves_the_output_alone(opt):
    done = opt("--canonicalize", "--check-rewrites", text=AMONG_RIGHT_REWRITES)
    assert done.stdout == opt("--canonicalize", text=AMONG_RIGHT_REWRITES).stdout
    assert "1 passed on" in done.stderr


def test_a_change_that_cannot_be_checked_is_a_warning(opt):
    text = function("i8", '%v = "vendor.op"() : () -> i8\n%r = arith.maxsi %v, %v : i8')
    done = opt("--canonicalize", "--check-rewrites", "--allow-unregistered-dialect", text=text, status=2)
    assert "warning: could not check @f after pass 'canonicalize'" in done.stderr
    assert "0 passed on 0 inputs, 1 not checked" in done.stderr
