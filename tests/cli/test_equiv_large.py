"""A large function is checked piece by piece, and a difference is traced to an op."""

import os
import pty
import shlex
import subprocess

import numpy as np
import pytest

from tensoropt import parse
from tensoropt.execute.equivalence.comparison import compare_programs

T = "tensor<64x64xf32>"
LAYER = """%w{n} = arith.constant dense_resource<weight{n}> : {T}
%a{n} = arith.subf %x{n}, %w{n} : {T}
%b{n} = math.absf %a{n} : {T}
%x{next} = arith.addf %b{n}, %w{n} : {T}
"""
LAYERS = "".join(LAYER.format(n=n, next=n + 1, T=T) for n in range(25))
MODEL = f"func.func @f(%x0: {T}, %n: i32) -> {T} {{\n{LAYERS}return %x25 : {T}\n}}\n"
WRONG = MODEL.replace("%a7 = arith.subf", "%a7 = arith.addf")


def verdict(before, after):
    return compare_programs(parse(before), parse(after))["f"]


def ending_in(ops):
    return MODEL.replace("return", f"{ops}\nreturn")


def test_what_is_computed_alike_is_not_run():
    found = verdict(MODEL, ending_in(f"%again = arith.subf %x3, %w3 : {T}"))
    assert (found.status, found.input_count) == ("same", 0)


def test_pieces_that_are_alike_are_run_once():
    swapped = MODEL
    for n in range(25):
        swapped = swapped.replace(f"addf %b{n}, %w{n}", f"addf %w{n}, %b{n}")
    assert verdict(MODEL, swapped).detail.endswith("to 25 pieces that changed, 1 of them distinct")


def test_a_piece_that_differs_is_grown():
    found = verdict(MODEL, MODEL.replace("subf %x7, %w7", "subf %w7, %x7"))
    assert found.status == "same" and found.detail.endswith("to 1 piece that changed")


def test_a_piece_that_differs_only_on_inputs_that_it_never_gets_is_not_wrong():
    twice = MODEL.replace("%x8 = arith.addf %b7,", f"%c = math.absf %b7 : {T}\n%x8 = arith.addf %c,")
    assert verdict(MODEL, twice).status == "same"


ZERO = "%zero = arith.constant 0 : i32"
ASSERTED = ending_in(f'{ZERO}\n%ok = arith.cmpi ne, %n, %zero : i32\ncf.assert %ok, "zero"')


@pytest.mark.parametrize(
    ("before", "after"),
    [
        pytest.param(ASSERTED, MODEL, id="assertion dropped"),
        pytest.param(MODEL, ASSERTED, id="assertion added"),
        pytest.param(MODEL, ending_in(f"{ZERO}\n%unused = arith.divsi %n, %zero : i32"), id="undefined op added"),
        pytest.param(MODEL, MODEL.replace("return %x25", "return %x24"), id="other result"),
        pytest.param(MODEL, MODEL.replace("return %x25", "return %x0"), id="argument as result"),
        pytest.param(MODEL, MODEL.replace("<weight24>", "<other>"), id="other weight"),
    ],
)
def test_every_op_is_accounted_for(before, after):
    assert verdict(before, after).status == "different"


def test_a_weight_is_known_by_its_bytes():
    def holding(last):
        blob = "0x04000000" + "0000803F" * 4095 + last
        return f'{MODEL}{{-# dialect_resources: {{ builtin: {{ weight24: "{blob}" }} }} #-}}'

    assert verdict(holding("0000803F"), holding("00000040")).status == "different"


@pytest.fixture
def files(tmp_path):
    (tmp_path / "before.mlir").write_text(MODEL)
    (tmp_path / "after.mlir").write_text("\n" + WRONG)
    return "before.mlir", "after.mlir"


def test_a_difference_has_its_op_its_size_and_an_input_to_replay(command, files, tmp_path):
    report = command("tensoropt-equiv", *files, status=1, env={"TMPDIR": str(tmp_path)}).stdout
    _, extent, _, was, now, *commands = report.splitlines()
    assert was.startswith("    before.mlir:31:1: %a7 = arith.subf")
    assert now.startswith("    after.mlir:32:1: %a7 = arith.addf")
    assert len([*tmp_path.glob("*.npz")]) == 1 and len(report) < 1000
    results = []
    for line in commands:
        command(*shlex.split(line), "--output=out.npz")
        results.append(np.load(tmp_path / "out.npz")["output0"].astype(float))
    errors = np.abs(results[0] - results[1])
    assert extent == f"  {np.count_nonzero(errors)} of 4096 elements differ, by at most {errors.max():.3g}"


def test_what_the_time_limit_cuts_off_is_not_checked(command, opt, files):
    assert "not be checked: the time limit" in command("tensoropt-equiv", *files, "--time-limit=0", status=2).stdout
    text = "func.func @f(%x: i8) -> i8 {\n%r = arith.andi %x, %x : i8\nreturn %r : i8\n}"
    assert "the time limit" in opt("--canonicalize", "--check-rewrites", "--time-limit=0", text=text, status=2).stderr


def test_a_bad_archive_is_refused(command, files, tmp_path):
    np.savez(tmp_path / "stray.npz", weights=np.zeros(1))
    assert "named input0 to input1" in command("tensoropt-run", files[0], "--inputs=stray.npz", status=1).stderr
    assert "as a .npz file" in command("tensoropt-run", files[0], f"--inputs={files[1]}", status=1).stderr


def test_a_terminal_gets_a_summary_of_a_large_result(tmp_path):
    (tmp_path / "same.mlir").write_text(f"func.func @f(%x: {T}) -> {T} {{\nreturn %x : {T}\n}}")
    np.save(tmp_path / "x.npy", np.arange(4096, dtype=np.float32).reshape(64, 64))
    reader, terminal = pty.openpty()
    subprocess.run(["tensoropt-run", "same.mlir", "--input=@x.npy"], stdout=terminal, cwd=tmp_path, timeout=120)
    shown = os.read(reader, 1000).decode()
    os.close(reader), os.close(terminal)
    assert shown.startswith(f"{T}: 0.000000e+00, 1.000000e+00, ") and "min 0, max 4095, mean 2047.5" in shown
