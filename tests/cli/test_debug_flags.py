"""mlir-opt's flags for debugging: other ways to print, dumps, reports and diagnostics."""

import json
import re

import pytest

BRANCH = """\
func.func @f(%x: i32 loc("in put"), %c: i1 loc(fused["f.py":1:2, "flag"])) -> i32 {
  %k = arith.constant 0 : i32 loc("1st")
  %r:2 = scf.if %c -> (i32, i32) {
    %a = arith.addi %x, %k : i32 loc("flag")
    scf.yield %a, %a : i32, i32
  } else {
    %b = arith.muli %x, %x : i32 loc(callsite("callee" at "f.py":3:4))
    scf.yield %b, %k : i32, i32
  } loc(unknown)
  return %r#1 : i32
}
"""
TWO = 'func.func private @f()\nfunc.func private @"../../g"()\n'
NESTED = "builtin.module(cse,func.func(canonicalize,cse))"
DIVERGING = "--canonicalize=max-iterations=1 test-convergence"


def test_value_users(opt):
    assert opt("--mlir-print-value-users", text=BRANCH).stdout.splitlines()[2:-3] == [
        "    // %arg0 is used by %3, %3",
        "    // %arg1 is used by %1#0, %1#1",
        "    %c0_i32 = arith.constant 0 : i32 // users: %4, %3",
        "    %1:2 = scf.if %arg1 -> (i32, i32) {",
        "      %3 = arith.addi %arg0, %c0_i32 : i32 // user: %4",
        "      scf.yield %3, %3 : i32, i32 // id: %4",
        "    } else {",
        "      %3 = arith.muli %arg0, %arg0 : i32 // user: %4",
        "      scf.yield %3, %c0_i32 : i32, i32 // id: %4",
        "    } // users: (unused), (%2)",
        "    return %1#1 : i32 // id: %2",
    ]


@pytest.mark.parametrize(
    ("flags", "texts"),
    [
        ("--mlir-use-nameloc-as-prefix", ["%flag_0 = arith.addi %in_put, %_1st", "%callee = ", "scf.if %flag "]),
        ("--mlir-print-unique-ssa-ids", ["%2 = arith.addi", "%1 = arith.muli"]),
        ("--mlir-print-unique-ssa-ids --keep-names", ["%a = arith.addi %x, %k"]),
        ("--mlir-print-skip-regions --no-implicit-module", ["func.func @f(%arg0: i32, %arg1: i1) -> i32 {...}\n"]),
        (
            "--mlir-print-debuginfo --mlir-pretty-debuginfo --mlir-print-local-scope",
            ['i1 [f.py:1:2, "flag"])', ': i32 "callee" at f.py:3:4\n', "} [unknown]\n"],
        ),
        ("--mlir-print-op-generic=false --mlir-print-op-generic --emit-bytecode=false", ['"func.func"']),
        ("--mlir-print-op-generic --mlir-print-op-generic=false --mlir-print-assume-verified", ["func.func @f"]),
    ],
)
def test_ways_to_print(opt, flags, texts):
    printed = opt(*flags.split(), text=BRANCH).stdout
    assert [text for text in texts if text not in printed] == []


def test_response_files(opt, tmp_path):
    (tmp_path / "outer").write_text("-p 'builtin.module( symbol-dce )'\n@inner\n")
    (tmp_path / "inner").write_text("--mlir-print-op-generic")
    assert opt("@outer", text=TWO).stdout == '"builtin.module"() ({\n^bb0:\n}) : () -> ()\n\n'
    (tmp_path / "inner").write_text("@outer")
    assert "'outer' includes itself" in opt("@outer", status=1).stderr
    (tmp_path / "inner").write_text("'--cse")
    assert "response file 'inner': no closing quotation" in opt("@outer", status=1).stderr


@pytest.mark.parametrize("flag", ["--emit-bytecode", "--irdl-file=x.mlir", "--remarks-filter=.*", "--run-reproducer"])
def test_refusals_give_a_reason(opt, flag):
    assert re.search(f"'{flag.partition('=')[0]}' is not supported: .+", opt(flag, status=1).stderr)


def test_hidden_help(opt):
    assert "--mlir-print-value-users" in opt("--help-hidden").stdout
    assert "--mlir-print-value-users" not in opt("--help").stdout


def test_dumps_in_a_tree_stay_inside_it(opt, tmp_path):
    assert not opt("-p", NESTED, "--mlir-print-ir-after-all", "--mlir-print-ir-tree-dir=dumps", text=TWO).stderr
    top = tmp_path / "dumps" / "builtin_module_no-symbol-name"
    assert sorted(path.relative_to(top).as_posix() for path in tmp_path.rglob("*.mlir")) == [
        "0_cse.mlir",
        "func_func_.._.._g/0_0_canonicalize.mlir",
        "func_func_.._.._g/0_1_cse.mlir",
        "func_func_f/0_0_canonicalize.mlir",
        "func_func_f/0_1_cse.mlir",
    ]
    dump = (top / "func_func_f" / "0_1_cse.mlir").read_text()
    assert dump == "// -----// IR Dump After CSE (cse) //----- //\nfunc.func private @f()\n\n"


def test_dump_of_the_whole_module(opt):
    done = opt("-p", NESTED, "--mlir-print-ir-before=canonicalize", "--mlir-print-ir-module-scope", text=TWO)
    assert f"(canonicalize) ('func.func' operation: @f) //----- //\n{done.stdout}" in done.stderr


def test_dump_after_failure(opt):
    dumps = opt("--cse", DIVERGING, "--mlir-print-ir-after-failure", text=BRANCH, status=1).stderr
    assert re.findall("IR Dump (.*) //-", dumps) == ["After Canonicalizer Failed (canonicalize)"]


def test_layouts_of_times(opt):
    def report(*flags):
        return opt("-p", NESTED, "--mlir-timing", *flags, text=TWO).stderr

    tree = ["Parser", "CSE", "'func.func' Pipeline", "  Canonicalizer", "  CSE", "Output", "Rest", "Total"]
    assert re.findall(r"%\)  (.*)", report()) == tree
    assert json.loads(report("--mlir-output-format=json"))[2]["passes"][0]["name"] == "Canonicalizer"
    rows = json.loads(report("--mlir-output-format=json", "--mlir-timing-display=list"))[:-2]
    assert [row["name"] for row in rows].count("CSE") == 1
    assert rows == sorted(rows, key=lambda row: -row["wall"]["duration"])


def test_statistics_as_a_list(opt):
    report = opt("-p", NESTED, "--mlir-pass-statistics", "--mlir-pass-statistics-display=list", text=TWO).stderr
    assert re.findall(r"^\w+", report, re.MULTILINE) == ["CSE", "Canonicalizer"]


def test_what_diagnostics_show(opt):
    def shown(*flags):
        return opt("--canonicalize", "--explain", *flags, text=BRANCH).stderr

    assert "remark: " in shown() and "\x1b" not in shown()
    assert not shown("--mlir-diagnostic-verbosity-level=warnings")
    wrong = "func.func @f(%x: i32) -> i64 { return %x : i32 }"
    note = 'note: see current operation: "func.return"(%arg0) : (i32) -> ()'
    assert note in opt("--mlir-print-op-on-diagnostic", text=wrong, status=1).stderr
    assert "\x1b[" in opt("--color", text=wrong, status=1, env={"TERM": "xterm"}).stderr
    assert "note: " in opt(text='"builtin.module"() ({}) {a = 1 : f32} : () -> ()', status=1).stderr
    assert (
        "note: "
        not in opt("--mlir-disable-diagnostic-notes", text="module attributes {t.a = 1 : f32} {}", status=1).stderr
    )


@pytest.mark.parametrize("release", [16, 22])
def test_round_trip_of_a_convolution(opt, release):
    text = """!t = tensor<1x4x4x4xf32>
    func.func @f(%x: !t, %w: tensor<4x4x1x1xf32>) -> !t {
      %y = linalg.conv_2d_nchw_fchw ins(%x, %w : !t, tensor<4x4x1x1xf32>) outs(%x : !t) -> !t
      return %y : !t
    }"""
    assert "linalg.conv_2d_nchw_fchw" in opt("--verify-roundtrip", f"--target-release={release}", text=text).stdout
