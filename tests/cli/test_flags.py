"""mlir-opt's flags, as scripts and RUN lines use them."""

import re
import sys

import pytest

import tensoropt

SUM = """\
func.func @sum(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %same = arith.addi %x, %zero : i32
  %a = arith.muli %same, %x : i32
  %b = arith.muli %x, %x : i32
  %total = arith.addi %a, %b : i32
  return %total : i32
}
"""
SUM_OPTIMIZED = """\
module {
  func.func @sum(%arg0: i32) -> i32 {
    %0 = arith.muli %arg0, %arg0 : i32
    %1 = arith.addi %0, %0 : i32
    return %1 : i32
  }
}

"""
DECLARATION = "func.func private @f()\n"
IN_MODULE = "module {\n  func.func private @f()\n}\n\n"


@pytest.mark.parametrize(
    "flags",
    [
        ["--canonicalize", "--cse"],
        ["-canonicalize", "-cse", "-mlir-disable-threading", "-"],
        ["--cse", "--canonicalize", "--cse", "--verify-each=false", "--verify-roundtrip"],
        ["--canonicalize=max-iterations=1 top-down=false", "--cse", "--verify-each", "-o", "-"],
        ["--pass-pipeline=builtin.module(func.func(canonicalize{top-down=false},cse))"],
        ["-pass-pipeline", "any( any(canonicalize) , cse )", "--mlir-print-op-generic=false"],
    ],
)
def test_spellings_of_one_pipeline(opt, flags):
    assert opt(*flags, text=SUM).stdout == SUM_OPTIMIZED


def test_passes_run_in_the_order_given(opt):
    assert opt("--cse", "--canonicalize", text=SUM).stdout.count("arith.muli") == 2


def test_python_dash_m(command):
    assert command(sys.executable, "-m", "tensoropt", "--canonicalize", "--cse", text=SUM).stdout == SUM_OPTIMIZED


def test_nested_pipeline_leaves_other_ops_alone(opt):
    text = f"module {{ module @inner {{\n{SUM}}} }}"
    assert "arith.constant" in opt("--pass-pipeline=builtin.module(func.func(canonicalize))", text=text).stdout
    assert "arith.constant" not in opt("--pass-pipeline=builtin.module(builtin.module(canonicalize))", text=text).stdout


@pytest.mark.parametrize(
    ("flag", "message"),
    [
        ("--canonicalise", "unknown flag '--canonicalise' (did you mean '--canonicalize'?)"),
        ("-split-inputfile", "(did you mean '--split-input-file'?)"),
        ("--canonicalize=topdown=false", "no option 'topdown' (did you mean 'top-down'?)"),
        ("--canonicalize=max-iterations=many", "expected an integer"),
        ("--canonicalize=region-simplify=yes", "expected one of disabled, normal, aggressive"),
        ("--canonicalize=disable-patterns=call_of_konstant", "(did you mean 'call_of_constant'?)"),
        ("--canonicalize=max-iterations=1 test-convergence", "did not converge"),
        ("--pass-pipeline=cse", "wrapped with the anchor operation type"),
        ("--pass-pipeline=builtin.module(cse", "expected ',' or ')' at character 19"),
        ("--pass-pipeline=builtin.module(csee)", "(did you mean 'cse'?)"),
        ("--pass-pipeline=func.func(cse)", "can't run 'func.func' pass manager on 'builtin.module' op"),
        ("--pass-pipeline=builtin.module(func.func(symbol-dce))", "does not define a symbol table"),
        ("--mlir-print-ir-after=canon", "unknown pass 'canon'"),
        ("--mlir-timing=maybe", "expected true or false"),
        ("--target-release=13", "--target-release"),
        ("--target-release=23", "LLVM 14 to 22, or 24, not of 23"),
        ("-o", "'-o' needs a value"),
    ],
)
def test_bad_flags(opt, flag, message):
    done = opt(flag, text=SUM, status=1)
    assert message in done.stderr
    assert not done.stdout


INDIRECT_CALLS = """\
func.func private @g()
func.func @f() {
  %g = constant @g : () -> ()
  call_indirect %g() : () -> ()
  call_indirect %g() : () -> ()
  return
}
"""


@pytest.mark.parametrize(
    ("options", "left"),
    [
        ("", 0),
        ("disable-patterns=call_of_constant", 2),
        ("enable-patterns={call_of_constant}", 0),
        ("enable-patterns=collapse_of_cast", 2),
        ("max-iterations=1 max-num-rewrites=1", 1),
    ],
)
def test_canonicalize_options(opt, options, left):
    assert opt(f"--canonicalize={options}", text=INDIRECT_CALLS).stdout.count("call_indirect") == left


def test_split_markers(opt):
    done = opt("--split-input-file=// ===", "--output-split-marker=// next", text=f"{DECLARATION}// ===\n{DECLARATION}")
    assert done.stdout == f"{IN_MODULE}// next\n{IN_MODULE}"


def test_a_failing_chunk_does_not_stop_the_others(opt):
    done = opt("--split-input-file", text=f"{DECLARATION}// -----\nnonsense\n// -----\n{DECLARATION}", status=1)
    assert done.stdout == f"{IN_MODULE}// -----\n// -----\n{IN_MODULE}"
    assert done.stderr.startswith("<stdin>:3:1: error:")


def test_no_implicit_module(opt):
    assert opt("--no-implicit-module", "--cse", text=DECLARATION).stdout == DECLARATION + "\n"
    assert (
        "single top-level operation, found: 2" in opt("--no-implicit-module", text=DECLARATION + SUM, status=1).stderr
    )


def test_information(opt):
    assert opt("--version").stdout == f"tensoropt {tensoropt.__version__}\n"
    assert opt("--show-dialects").stdout.startswith("Available Dialects: affine,arith,")
    assert re.search(r"--canonicalize .*\n +--disable-patterns", opt("--list-passes").stdout)
    assert "  call_of_constant: call_indirect(constant @f, args) -> call @f(args)\n" in opt("--list-patterns").stdout
    help_text = opt("-help").stdout
    assert "\nPasses" in help_text and "\nExplaining:" in help_text and help_text.count("\n") < 80
    assert "--sccp" not in help_text and "--sccp" in opt("--help-hidden").stdout


def test_dump_pass_pipeline(opt):
    done = opt("--dump-pass-pipeline", "--pass-pipeline=builtin.module(func.func(cse,print-op-stats),cse)")
    assert done.stderr == (
        "Pass Manager with 2 passes:\n"
        "builtin.module(\n  func.func(\n    cse,\n    print-op-stats{json=false}\n  ),\n  cse\n)\n\n"
    )


@pytest.mark.parametrize(
    ("flags", "dumps"),
    [
        (["--mlir-print-ir-before=canonicalize"], ["Before Canonicalizer"]),
        (["--mlir-print-ir-after=cse,canonicalize"], ["After CSE", "After Canonicalizer", "After CSE"]),
        (["--mlir-print-ir-before-all"], ["Before CSE", "Before Canonicalizer", "Before CSE"]),
        (["--mlir-print-ir-after-all"], ["After CSE", "After Canonicalizer", "After CSE"]),
        (["--mlir-print-ir-after-all", "--mlir-print-ir-after-change"], ["After Canonicalizer", "After CSE"]),
    ],
)
def test_ir_dumps(opt, flags, dumps):
    done = opt("--cse", "--canonicalize", "--cse", *flags, text=SUM)
    assert re.findall(r"// -----// IR Dump (\w+ \w+) \(\w+\) //----- //\nmodule", done.stderr) == dumps
    assert done.stdout == SUM_OPTIMIZED


WEIGHTS = """\
module attributes {m.list = dense<[1, 2, 3]> : tensor<3xi8>, m.blob = dense_resource<w> : tensor<2xi8>} {}
{-# dialect_resources: { builtin: { w: "0x010000000102" } } #-}
"""


@pytest.mark.parametrize(
    ("flag", "present", "absent"),
    [
        ("--mlir-elide-elementsattrs-if-larger=2", "m.list = dense_resource<__elided__>", "[1, 2, 3]"),
        ("--mlir-elide-elementsattrs-if-larger=3", "[1, 2, 3]", "__elided__"),
        ("--mlir-elide-resource-strings-if-larger=4", "dense_resource<w>", "0x010000000102"),
        ("--mlir-print-elementsattrs-with-hex-if-larger=2", 'dense<"0x010203">', "[1, 2, 3]"),
    ],
)
def test_large_constants(opt, flag, present, absent):
    output = opt(flag, text=WEIGHTS).stdout
    assert present in output and absent not in output


def test_timing_and_statistics(opt):
    report = opt("--canonicalize", "--mlir-timing", "--mlir-pass-statistics", text=INDIRECT_CALLS).stderr
    assert re.findall(r"%\)  (\w+)", report) == ["Parser", "Canonicalizer", "Output", "Rest", "Total"]
    assert re.search(r"\(S\) +2 call_of_constant", report)


def test_op_stats(opt):
    assert opt("--print-op-stats", text=INDIRECT_CALLS).stderr.splitlines()[2:] == [
        "  builtin.module        , 1",
        "     func.call_indirect , 2",
        "     func.constant      , 1",
        "     func.func          , 2",
        "     func.return        , 1",
    ]
    assert '"func.call_indirect" : 2,' in opt("--print-op-stats=json", text=INDIRECT_CALLS).stderr


def test_op_graph_links_values_and_keeps_text_as_text(opt):
    text = '%0 = "a.\\22]{x}"() {k = "\\\\\\22|<b>"} : () -> i1\n"a.use"(%0) : (i1) -> ()'
    graph = opt("--allow-unregistered-dialect", "--view-op-graph", text=text).stderr
    assert r'label = "{a.\"]\{x\}\l\lk: \"\\\\\\22\|\<b\>\"\l|{<res_0> %0 i1}}"' in graph
    assert "v5:res_0:s -> v6:arg_0:n[style = solid];" in graph


WRONG_RETURN = "func.func @f(%x: i32) {{\n{}\n  return %x : i32 {}\n{}\n}}\n"


@pytest.mark.parametrize(
    "comments",
    [
        ("// expected-error @+1 {{has 1 operands}}", "", ""),
        ("// expected-error@below {{but enclosing function (@f)}}", "", ""),
        ("", "// expected-error {{returns 0}}", ""),
        ("", "", "// expected-error-re @above {{has {{[[:digit:]]+}} operands, but}}"),
    ],
)
def test_expected_diagnostics(opt, comments):
    assert opt("--verify-diagnostics", text=WRONG_RETURN.format(*comments)).stderr == ""


@pytest.mark.parametrize(
    ("comment", "message"),
    [
        ("", "unexpected error: 'func.return' op has 1"),
        ("// expected-error {{has 1}}", 'expected error "has 1" was not produced'),
        ("// expected-warning @+1 {{has 1}}", "'error' diagnostic emitted when expecting a 'warning'"),
        ("// expected-error-re @+1 {{has {{(}}}}", "invalid regex"),
    ],
)
def test_unmet_expectations(opt, comment, message):
    assert message in opt("--verify-diagnostics", text=WRONG_RETURN.format(comment, "", ""), status=1).stderr


def test_expected_notes_and_remarks(opt):
    text = f"// expected-note @+1 {{{{see existing}}}}\n{DECLARATION}"
    text += f"// expected-error @+1 {{{{redefinition}}}}\n{DECLARATION}"
    assert opt("--verify-diagnostics", text=text).stderr == ""
    remark = INDIRECT_CALLS.replace("  call_indirect", "  // expected-remark @+1 {{would fire}}\n  call_indirect", 1)
    assert opt("--verify-diagnostics", "--explain-missed", text=remark).stderr == ""
