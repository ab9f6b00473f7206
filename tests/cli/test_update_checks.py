"""tensoropt-update-checks."""

import shutil

import pytest

TEST = """\
// RUN: tensoropt %s --split-input-file --canonicalize \\
// RUN:   | FileCheck %s
// RUN: tensoropt %s --split-input-file --mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC

// This comment stays.
// CHECK: stale
func.func @flatten(%x: tensor<2x3xf32>, %n: index) -> (tensor<6xf32>, index)
    attributes {a.b = "{{x}} [[y]] RUN: %z CHECK-NOT: END."} {
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32> // CHECK-NEXT: stale
  %next = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%n]
  return %flat, %next : tensor<6xf32>, index
}

// -----

func.func private @step(index) -> (i32, i32)

func.func @loops(%n: index, %start: i32) -> i32 {
  %first = scf.for %i = %n to %n step %n iter_args(%sum = %start) -> i32 {
    scf.yield %sum : i32
  }
  %zero = arith.constant 0 : index
  %second = scf.for %i = %zero to %n step %n iter_args(%sum = %first) -> i32 {
    %pair:2 = func.call @step(%i) : (index) -> (i32, i32)
    %new = arith.addi %sum, %pair#1 : i32
    scf.yield %new : i32
  }
  return %second : i32
}
"""
CHECKERS = [name for name in ("filecheck", "FileCheck", "FileCheck-22") if name == "filecheck" or shutil.which(name)]


@pytest.fixture
def update(command, tmp_path):
    def run(data, status=0):
        (tmp_path / "a test.mlir").write_bytes(data)
        done = command("tensoropt-update-checks", "a test.mlir", status=status)
        return (tmp_path / "a test.mlir").read_bytes(), done.stderr

    return run


@pytest.mark.parametrize("checker", CHECKERS)
def test_checks_pass_on_this_output_and_fail_on_another(update, command, opt, checker):
    update(TEST.encode())
    output = opt("--split-input-file", "--canonicalize", text=TEST).stdout
    generic = opt("--split-input-file", "--mlir-print-op-generic", text=TEST).stdout
    command(checker, "a test.mlir", text=output.replace("%arg", "%renamed"))
    command(checker, "a test.mlir", "--check-prefix=GENERIC", text=generic)
    command(checker, "a test.mlir", text=output.replace("#1 : i32", "#0 : i32"), status=1)
    command(checker, "a test.mlir", text=output.replace("[%arg1]", "[%arg0]"), status=1)


def test_keeps_other_text_and_is_idempotent(update):
    once, _ = update(TEST.encode())
    assert b"// This comment stays." in once and b"stale" not in once and once.count(b"RUN:") == 4
    assert b"// CHECK-LABEL: func.func @loops(\n" in once
    assert update(once)[0] == once
    windows = b"\xef\xbb\xbf" + once.replace(b"\n", b"\r\n")
    assert update(windows)[0] == windows


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("module {}\n", "no RUN line pipes into FileCheck"),
        ("// RUN: tensoropt %s | FileCheck %s\n// CHECK: kept\noops\n", "custom op 'oops' is unknown"),
        ("// RUN: echo a | FileCheck %s\n// RUN: echo b | FileCheck %s\n", "give different output"),
    ],
)
def test_a_failure_leaves_the_file_alone(update, text, message):
    after, errors = update(text.encode(), status=1)
    assert after == text.encode() and message in errors
