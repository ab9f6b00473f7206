"""--max-rewrites and --bisect."""

import re

import pytest

INPUT = """\
func.func @f(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %a = arith.addi %x, %zero : i32
  %b = arith.muli %a, %one : i32
  return %b : i32
}
func.func @g(%x: i32, %t: tensor<8xf32>) -> (i32, tensor<2xf32>) {
  %c = arith.andi %x, %x : i32
  %d = tensor.extract_slice %t[1] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %e = tensor.extract_slice %d[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
  return %c, %e : i32, tensor<2xf32>
}
"""
PASSES = "--canonicalize", "--merge-consecutive-insert-extract"


def remarks(done):
    return re.findall(r"(?m)^.*remark: .*", done.stderr)


def test_the_limit_counts_what_explain_shows_over_all_passes(opt):
    whole = opt(*PASSES, "--explain", text=INPUT)
    assert len(remarks(whole)) == 4
    for limit in 0, 1, 3, 4:
        done = opt(*PASSES, "--explain", f"--max-rewrites={limit}", text=INPUT)
        assert remarks(done) == remarks(whole)[:limit]
        assert (done.stdout == whole.stdout) == (limit == 4)


def test_the_limit_counts_over_functions_and_chunks(opt):
    flags = "-p", "builtin.module(func.func(canonicalize))", "--split-input-file", "--max-rewrites=4"
    first, second = opt(*flags, text=f"{INPUT}// -----\n{INPUT}").stdout.split("// -----")
    assert re.findall(r"arith\.\w+i\b", first) == []
    assert re.findall(r"arith\.\w+i\b", second) == ["arith.muli", "arith.andi"]


def test_the_ir_is_valid_wherever_the_limit_falls(opt):
    """A tile that has become the constant 0 does not verify."""
    text = """
    func.func @f(%t: tensor<16xf32>, %d: tensor<?x?xf32>) -> tensor<?x?xf32> {
      %two = arith.constant 2 : index
      %none = arith.subi %two, %two : index
      %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [%none] into %d : tensor<16xf32> -> tensor<?x?xf32>
      return %0 : tensor<?x?xf32>
    }"""
    assert "ub.poison" in opt("--canonicalize", "--max-rewrites=1", text=text).stdout


@pytest.mark.parametrize(
    ("needed", "line", "number", "pass_name"),
    [("addi", 4, 1, "canonicalize"), ("andi", 9, 3, "canonicalize"), ("4xf32", 11, 4, PASSES[1][2:])],
)
def test_bisect_names_the_first_rewrite_that_fails(opt, needed, line, number, pass_name):
    done = opt(*PASSES, f"--bisect=grep -q {needed} {{}}", text=INPUT)
    assert done.stderr.startswith(
        f"<stdin>:{line}:8: remark: the command first fails after rewrite {number} of 4, in pass '{pass_name}': "
    )
    assert f"\n  - {INPUT.splitlines()[line - 1].strip()}\n" in done.stderr
    assert not done.stdout


def test_bisect_writes_the_last_good_ir(opt, tmp_path):
    (tmp_path / "it's a $model.mlir").write_text(INPUT)
    opt("it's a $model.mlir", *PASSES, "--bisect=grep -q andi {}", "-o", "good.mlir")
    assert (tmp_path / "good.mlir").read_text() == opt(*PASSES, "--max-rewrites=2", text=INPUT).stdout


def test_bisect_names_a_pass_where_no_rewrite_is_to_blame(opt):
    text = INPUT + "func.func private @unused()\n"
    done = opt("--cse", "--symbol-dce", "--canonicalize", "--bisect=grep -q unused {}", text=text)
    assert "the command first fails after pass 'symbol-dce'" in done.stderr
    assert "  -  func.func private @unused()\n" in done.stderr


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--bisect=test -f {}"], "still passes after all 3 rewrites"),
        (["--bisect=grep -q andi {}", "--max-rewrites=2"], "still passes after all 2 rewrites"),
        (["--bisect=echo why; exit 3 {}"], "fails before any pass has run; it exited with status"),
        (["--bisect=true"], "needs a {} where the file's name goes"),
        (["--bisect=true {}", "--diff"], "can't be used with '--diff'"),
        (["--max-rewrites=-1"], "--max-rewrites"),
    ],
)
def test_errors_leave_the_output_alone(opt, tmp_path, flags, message):
    assert message in opt("--canonicalize", *flags, "-o", "out.mlir", text=INPUT, status=1).stderr
    assert not (tmp_path / "out.mlir").exists()
