"""Numbers of thousands of digits, and aliases that stand for more text than memory holds."""

import pytest

from tensoropt import MlirError, optimize, parse, parse_attribute, to_text

LONG = "x" * 100_000
SEEDS = {
    "string": f'"{LONG}"',
    "symbol": f"@{LONG}",
    "key": f"{{{LONG}}}",
    "dense": f'dense<"0x{"0102" * 25_000}"> : tensor<50000xi8>',
    "opaque": f"#t.a<{LONG}>",
    "type": f"!t.a<{LONG}>",
}


def doubled(seed, times, pair="[{0}, {0}]"):
    """Defines `#huge`."""
    lines = [f"#a{n + 1} = {pair.format(f'#a{n}')}" for n in range(times)]
    return "\n".join([f"#a0 = {seed}", *lines, f"#huge = #a{times}\n"])


@pytest.mark.parametrize("kind", SEEDS)
def test_repeats_are_refused(opt, kind):
    done = opt(text=doubled(SEEDS[kind], 20) + "module attributes {t.a = #huge} {}", status=1)
    assert "repeat over 4294967296 characters" in done.stderr and not done.stdout


@pytest.mark.parametrize(
    "use",
    [
        "func.func private @f(i1 {t.a = #huge})",
        "func.func private @f(tensor<1xi1, #huge>)",
        "module {} loc(fused<#huge>[])",
        "module {} loc(#huge)",
        "#b = #t.b<#huge>",
    ],
)
def test_repeats_are_refused_in_any_place(opt, use):
    assert "repeat over" in opt("--mlir-print-debuginfo", text=doubled(SEEDS["string"], 20) + use, status=1).stderr


def test_a_name_that_many_ops_repeat(opt):
    def calls(count):
        body = '"func.call"() <{callee = #f}> : () -> ()\n' * count
        return f"#f = @{LONG * 10}\nfunc.func private @{LONG * 10}()\nfunc.func @g() {{\n{body}return\n}}"

    assert opt(text=calls(3)).stdout.count(f"call @{LONG * 10}() : () -> ()\n") == 3
    assert "repeat over" in opt(text=calls(5000), status=1).stderr


def test_symbols_are_sought_once_in_what_is_repeated(opt):
    text = doubled(SEEDS["opaque"], 20) + "func.func @f() attributes {t.a = #huge} { return }"
    assert opt("--symbol-dce", "--mlir-print-skip-regions", text=text).stdout == "module {...}\n\n"


def test_only_what_is_printed_counts(opt):
    assert opt(text=doubled(SEEDS["string"], 20)).stdout == "module {\n}\n\n"
    located = doubled(f'loc("{LONG}")', 20, "loc(callsite({0} at {0}))") + "module {} loc(#huge)"
    assert opt("--mlir-print-debuginfo", text=located).stdout.count(LONG) == 1
    assert "repeat over" in opt("--mlir-print-debuginfo", "--mlir-print-local-scope", text=located, status=1).stderr
    repeated = doubled(SEEDS["string"], 8) + "module attributes {t.a = #huge} {}"
    assert opt(text=repeated).stdout.count(LONG) == 256


def test_wide_constants_keep_their_value():
    number = 7**30_000  # Its decimal literal is longer than other literals may be.
    text = to_text(parse(f"%c = arith.constant {number:#x} : i90000"))
    constant = [*optimize(parse(text)).root.walk()][1]
    assert constant.result.constant_int == number
    assert str(parse_attribute(f"-1{'0' * 5000} : i20000")) == f"-1{'0' * 5000} : i20000"
    with pytest.raises(MlirError, match="longer than 20000"):
        parse_attribute(f"{'1' * 30_000} : i64")


def test_huge_count_in_a_message():
    type_ = f"tensor<{'999999999999999999x' * 300}i1>"
    with pytest.raises(MlirError):
        parse(f"%c = arith.constant true\n%t = tensor.from_elements %c : {type_}")
