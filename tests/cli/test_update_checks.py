"""tensoropt-update-checks."""

import os
import shutil
import signal
import subprocess

import pytest

TEST = """\
// RUN: tensoropt %s --split-input-file --canonicalize \\
// RUN:   | FileCheck %s
// RUN: tensoropt %s --split-input-file --mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC

// This comment stays.
// CHECK: stale
func.func @flatten(%x: tensor<2x3xf32>, %n: index) -> (tensor<6xf32>, index)
    attributes {a.b = "{{x}} [[y]] R\\55N: %z C\\48ECK-NOT: END. expected-error // \\2D----"} {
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
    assert b"// This comment stays." in once and b"stale" not in once and once.count(b"RUN:") == 3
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
        ("// RUN: tensoropt %s | FileCheck %s\n// RUN: false\n", "'false' exited with status 1"),
        ("// RUN: not tensoropt %s | FileCheck %s\n", "exited with status 1"),
        ("// RUN: not no-such-tool 2>&1 | FileCheck %s\n", "exited with status 1"),
        ("// RUN: tensoropt %s | FileCheck %s\n// Prose with CHECK: in it.\n", "would fail with the new checks"),
        ("// RUN: echo $RANDOM $RANDOM | FileCheck %s\n", "changes from one run to the next"),
        ("// RUN: tensoropt %s | FileCheck %s\n// XFAIL: *\n", "marked XFAIL"),
        ("// RUN: %if a %{ tensoropt %s | FileCheck %s %}\n", "'%if' in line 1"),
        ("// RUN: tensoropt %s | FileCheck %s \\\n", "ends in"),
    ],
)
def test_a_failure_leaves_the_file_alone(update, text, message):
    after, errors = update(text.encode(), status=1)
    assert after == text.encode() and message in errors


RUN = "// RUN: tensoropt %s --canonicalize | FileCheck %s"
PLAIN_RUN = "// RUN: tensoropt %s | FileCheck %s"
IR = """\
func.func @same(%x: i32) -> i32 {
  return %x : i32
}
func.func @folds(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %y = arith.addi %x, %zero : i32
  %z = arith.muli %y, %y : i32
  return %z : i32
}
"""
# As LLVM's suites have it. PyPI's FileCheck is the one that is always there.
LIT_CONFIG = """\
import os, lit.formats
config.name, config.suffixes, config.test_format = "suite", [".mlir"], lit.formats.ShTest()
config.substitutions.append((r"\\bFileCheck\\b", "{checker}"))
config.environment.update(os.environ)
"""
SHAPES = {
    "temporary": f"// RUN: tensoropt %s -o %t && tensoropt %t --canonicalize | FileCheck %s\n{IR}",
    "set-up": "// RUN: rm -rf %t && mkdir %t && cd %t\n// RUN: export PASS=--canonicalize\n// RUN: cp %s in\n"
    f"// RUN: sh -c 'tensoropt in $PASS' | FileCheck %s\n{IR}",
    "input-file": "// RUN: tensoropt %s -o %t\n// RUN: FileCheck --input-file %t %s\n"
    f"// RUN: tensoropt %s --canonicalize > %t\n// RUN: FileCheck %s -check-prefix B < %t\n{IR}",
    "definitions": "// DEFINE: %{pass} = --cse\n// DEFINE: %{opt} = tensoropt %s \\\n// DEFINE: %{pass}\n"
    "// RUN: %{opt} | FileCheck %s\n// REDEFINE: %{pass} = --canonicalize\n"
    f"// RUN: %{{opt}} | FileCheck %s --check-prefix=B\n{IR}",
    "error": f"// RUN: not tensoropt %s 2>&1 | FileCheck %s\n{IR.replace('%y, %y', '%y, %w')}",
    "locations": f"// RUN: tensoropt %s --mlir-print-debuginfo | FileCheck %s\n{IR}",
    "shared": f"{RUN} --check-prefixes=CHECK,A\n{PLAIN_RUN} --check-prefixes=CHECK,B\n{IR}",
    "shared-with-no-other": f"{RUN}\n{PLAIN_RUN} --check-prefixes=CHECK,B\n{IR}",
    "unused-prefix": f"{RUN} --check-prefixes=CHECK,A\n{IR}",
    "variables": f"{RUN} -DT=i32\n// RUN: sed s/i32/i8/g %s | tensoropt --canonicalize | FileCheck %s -DT=i8\n{IR}",
    "full-lines": f"{RUN} --match-full-lines\n{IR}",
    "strict": f"{RUN} --match-full-lines --strict-whitespace\n{IR}",
    "implicit-check-not": f"{RUN} --implicit-check-not=module --implicit-check-not '}}'\n{IR}",
    "other-file": f"// RUN: tensoropt %s | FileCheck %S/checks.txt\n{IR}",
    "negated": f"{RUN}\n// RUN: tensoropt %s | not FileCheck %s --check-prefix=NO\n// NO: arith.subi\n{IR}",
    "in-a-string": f'{RUN}\nfunc.func @f() attributes {{t.note = "a // CHECK: b"}} {{\n  return\n}}\n{IR}',
    "in-a-dialect-type": "// RUN: tensoropt %s --allow-unregistered-dialect | FileCheck %s\n"
    f"func.func private @f() -> !t.a<x // CHECK: y>\n{IR}",
    "excluded-in-a-string": f'{RUN}\nfunc.func @f() attributes {{t.note = "CHECK-NOT: b"}} {{\n  return\n}}\n{IR}',
    "expectation": "// RUN: tensoropt %s --split-input-file --verify-diagnostics | FileCheck %s\n"
    f"{IR}// -----\n// expected-error @+1 {{{{public}}}}\nfunc.func @f()\n",
    "no-final-newline": f"{RUN}\n%0 = arith.constant 1 : i32 // The end.",
    "empty-module": f"{RUN}\n",
}


@pytest.mark.parametrize("shape", SHAPES)
def test_lit_passes_afterwards(command, tmp_path, shape):
    checker = CHECKERS[-1]
    if shape == "implicit-check-not" and checker == "filecheck":
        pytest.skip("it takes LLVM's FileCheck")
    test, text = tmp_path / "test.mlir", SHAPES[shape]
    test.write_text(text)
    (tmp_path / "lit.cfg.py").write_text(LIT_CONFIG.format(checker=checker))
    assert command("tensoropt-update-checks", test).stderr == ""
    assert {path.name for path in tmp_path.iterdir()} <= {"test.mlir", "lit.cfg.py", "checks.txt"}
    once = test.read_text()
    lines = iter(once.splitlines())
    assert all(line in lines for line in text.splitlines()) and str(tmp_path) not in once
    command("lit", "-v", test)
    command("tensoropt-update-checks", test)
    assert test.read_text() == once
    if "muli" in text:  # The checks say something.
        test.write_text(once.replace("%z = arith.muli", "%z = arith.andi"))
        command("lit", test, status=1)


def test_a_shared_prefix_takes_the_functions_that_agree(update):
    after = update(SHAPES["shared"].encode())[0].decode()
    labels = [line for line in after.splitlines() if "-LABEL" in line]
    assert labels == [
        f"// {it}(" for it in ("CHECK-LABEL: func.func @same", *(f"{it}-LABEL: func.func @folds" for it in "AB"))
    ]


def test_one_prefix_for_two_outputs_checks_what_they_share(update):
    after, warning = update(f"{RUN}\n{PLAIN_RUN}\n{IR}".encode())
    assert "only what they have in common" in warning
    assert after.count(b"arith.muli") == 2 and after.count(b"arith.addi") == 1


def test_another_tools_checks_stay_while_they_pass(update):
    text = f"{RUN}\n// RUN: echo one two | FileCheck %s --check-prefix=ECHO\n// ECHO: one\n{IR}"
    assert b"// ECHO: one\n" in update(text.encode())[0]
    assert b"// ECHO: three two\n" in update(text.replace("echo one", "echo three").encode())[0]


def test_output_that_waits_in_a_file_is_still_ours(update):
    runs = "// RUN: tensoropt %s -o %t\n// RUN: cat %t | FileCheck %s --check-prefix=B\n"
    assert b"// B-LABEL: func.func @same(" in update(f"{RUN}\n{runs}// B: muli\n{IR}".encode())[0]


def test_only_checks_are_removed(update):
    kept = [
        "func.func private @after_cr()\r\n",
        "// COM: CHECK: off\n",
        "// OTHER: not ours\n",
        "// expected-error @+2 {{public}}\n//\nfunc.func @f()\n\n\n",
    ]
    text = "// RUN: echo a | FileCheck %s\n// CHECK: stale\r" + "".join(kept).replace("//\n", "// CHECK: stale\n")
    expected = "// RUN: echo a | FileCheck %s\n" + "".join(kept).removesuffix("\n\n") + "// CHECK: a\n\n\n"
    assert update(text.encode())[0] == expected.encode()


def test_checks_stay_clear_of_an_expectation(update):
    run = "// RUN: echo 'func.func @f()' | FileCheck %s\n"
    rest = "// expected-error @below {{public}}\nfunc.func @f()\n"
    assert update((run + rest).encode())[0].decode() == f"{run}// CHECK-LABEL: func.func @f(\n// CHECK-SAME: )\n{rest}"


def test_a_path_with_a_space_may_be_quoted(update):
    assert b"arith.muli %[[" in update(f"// RUN: tensoropt \"%s\" | FileCheck '%s'\n{IR}".encode())[0]


def test_a_signal_leaves_nothing_behind(tmp_path):
    text = f"// RUN: kill -TERM $PPID\n{RUN}\n{IR}"
    (tmp_path / "test.mlir").write_text(text)
    done = subprocess.run(["tensoropt-update-checks", tmp_path / "test.mlir"], env={**os.environ, "TMPDIR": tmp_path})
    assert done.returncode == -signal.SIGTERM
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"test.mlir": text}
