"""tensoropt-reduce."""

import os
import pty
import re
import signal
import subprocess

import pytest

MODEL = """\
module attributes {my.origin = "export"} {
  func.func private @unused(i32)
  func.func private @helper(%x: f32) -> f32 {
    %e = math.exp %x fastmath<fast> {my.note} : f32
    %l = math.log %e : f32
    return %l : f32
  }
  func.func @main(%t: tensor<4xf32> {my.name = "t"}, %c: i1, %n: index) -> (tensor<4xf32>, f32) {
    %w = arith.constant dense<[2.0, 3.0, 4.0, 5.0]> : tensor<4xf32>
    %one = arith.constant 1 : index
    %p = arith.mulf %t, %w : tensor<4xf32>
    %r = scf.for %i = %one to %n step %one iter_args(%a = %p) -> tensor<4xf32> {
      %s = scf.if %c -> tensor<4xf32> {
        %h = math.tanh %a : tensor<4xf32>
        scf.yield %h : tensor<4xf32>
      } else {
        scf.yield %a : tensor<4xf32>
      }
      scf.yield %s : tensor<4xf32>
    }
    %x = tensor.extract %r[%one] : tensor<4xf32>
    %y = call @helper(%x) : (f32) -> f32
    return %r, %y : tensor<4xf32>, f32
  }
}
"""


@pytest.fixture
def reduce(command, tmp_path):
    def run(test, *flags, text=MODEL, name="model.mlir", **options):
        (tmp_path / name).write_text(text)
        return command("tensoropt-reduce", name, f"--test={test}", *flags, **options)

    return run


def ops(text):
    return re.findall(r"(?m)^ *(?:%\S+ = )?([a-z][\w.]+)", text)[1:]


@pytest.mark.parametrize("name", ["math.tanh", "math.exp", "tensor.extract"])
def test_only_the_interesting_op_is_left(reduce, name):
    small = reduce(f"grep -q {name} {{}}").stdout
    assert [it for it in ops(small) if it != "return"] == ["func.func", name]
    assert "my." not in small and "fastmath" not in small


def test_every_candidate_verifies(reduce, opt):
    reduce("{ cat {}; echo // -----; } >> seen.mlir; grep -q tanh {} && grep -q math.log {}")
    assert opt("seen.mlir", "--split-input-file").stdout.count("// -----") > 20


def test_a_call_is_inlined(reduce):
    test = "grep -q '%x = tensor.extract' {} && grep -q 'math.exp %x' {} && grep -q @main {}"
    test += " && { grep -q 'call @helper(%x)' {} || ! grep -q @helper {}; }"
    assert ops(reduce(test).stdout) == ["func.func", "tensor.extract", "math.exp", "return"]


def test_weights_become_splats(reduce):
    assert "dense<2.000000e+00> : tensor<4xf32>" in reduce("grep -q 'dense<.\\?2' {}").stdout


def test_a_signature_that_the_test_needs_stays(reduce):
    small = reduce("grep -q '%c: i1, %n: index) -> (tensor<4xf32>, f32) {' {} && grep -q mulf {}").stdout
    assert ops(small) == ["func.func", "arith.constant", "arith.mulf", "arith.constant", "return"]


def test_branches_go_one_way(reduce):
    text = """
    func.func @f(%c: i1, %x: f32) -> f32 {
      cf.cond_br %c, ^a(%x : f32), ^b
    ^a(%y: f32):
      %e = math.exp %y : f32
      return %e : f32
    ^b:
      cf.br ^a(%x : f32)
    }"""
    assert ops(reduce("grep -q math.exp {}", text=text).stdout) == ["func.func", "math.exp", "return"]


def test_unknown_ops_survive(reduce):
    text = """
    my.global @table : i32
    my.global @unused : i32
    func.func @f(%x: f32) -> f32 {
      %a = arith.negf %x : f32
      %token = my.open @table, %a
      %b = my.read %token {mode = "fast"}
      %c = "my.generic"(%b) {needed} : (f32) -> f32
      my.close %token
      return %c : f32
    }"""
    small = reduce("grep -q my.read {} && grep -q my.generic {}", text=text).stdout
    assert "my.global @table" in small and "%token = my.open @table, %a\n" in small
    assert '%b = my.read %token {mode = "fast"}\n' in small and "{needed}" in small
    assert "@unused" not in small and "my.close" not in small and "negf" not in small


def test_jobs_do_not_change_the_result_and_any_name_is_one_word(reduce, tmp_path):
    test = "grep -q tanh {} && grep -q mulf {}"
    reduce(test, "-j", "3", "-o", "small.mlir", name="it's $(a) b.mlir")
    assert (tmp_path / "small.mlir").read_text() == reduce(test).stdout


def test_a_slow_test_is_ended_and_fails(reduce):
    text = "func.func private @a()\nfunc.func private @b()\n"
    done = reduce("grep -q @a {} || sleep 1000", "--time-limit=2", text=text)
    assert "@a" in done.stdout and "@b" not in done.stdout and "ran out of time" in done.stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_the_best_so_far_and_nothing_else(tmp_path, number):
    (tmp_path / "model.mlir").write_text(MODEL)
    (scratch := tmp_path / "scratch").mkdir()
    os.mkfifo(tmp_path / "fifo")
    test = "grep -q @main {} || exit 1; grep -q @unused {} || { test -e once && exec sleep 1000 > fifo; touch once; }"
    process = subprocess.Popen(
        ["tensoropt-reduce", "model.mlir", f"--test={test}", "-o", "small.mlir"],
        cwd=tmp_path,
        env={**os.environ, "TMPDIR": str(scratch)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    with open(tmp_path / "fifo") as fifo:
        process.send_signal(number)
        assert fifo.read() == ""  # It ends with the test that holds it open.
    assert process.wait() in (130, -signal.SIGTERM)
    small = (tmp_path / "small.mlir").read_text()
    assert "@main" in small and "@unused" not in small
    assert not list(scratch.iterdir())


def test_a_terminal_shows_progress(tmp_path):
    (tmp_path / "model.mlir").write_text(MODEL)
    ours, theirs = pty.openpty()
    # The test is slow until the progress line has been seen.
    test = "grep -q @unused {} || until test -e seen; do sleep 0.1; done"
    arguments = ["tensoropt-reduce", "model.mlir", f"--test={test}", "-o", "small.mlir", "--time-limit=20"]
    with subprocess.Popen(arguments, cwd=tmp_path, stderr=theirs, env={**os.environ, "TERM": "xterm"}):
        os.close(theirs)
        shown = b""
        while b"reducing symbols: 25 lines after" not in shown:
            shown += os.read(ours, 4096)
        (tmp_path / "seen").touch()
        while b"reduced 25 lines to 2 lines" not in shown:
            shown += os.read(ours, 4096)
    os.close(ours)


@pytest.mark.parametrize(
    ("test", "flags", "message"),
    [
        ("echo no luck; false {}", [], "the test must pass on the input, but it exited with status 1:\nno luck\n"),
        ("sleep 1000; true {}", ["--time-limit=0.1"], "but it took more than 0.1 s"),
        ("grep -q 'dense<.2.0, ' {}", [], "passes on the input, but not once that is printed again"),
        ("true", [], "needs a {} where the file's name goes"),
        ("touch ran {}", ["-o", "none/small.mlir"], "cannot write 'none/small.mlir'"),
    ],
)
def test_errors_write_nothing(reduce, tmp_path, test, flags, message):
    assert message in reduce(test, "-o", "small.mlir", *flags, status=1).stderr
    assert os.listdir(tmp_path) == ["model.mlir"]
