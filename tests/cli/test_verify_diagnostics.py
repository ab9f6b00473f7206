"""The verdict of --verify-diagnostics, which is mlir-opt's in each case."""

import re

import pytest

UNDECLARED = '"t.use"(%x) : (i32) -> () // '  # use of undeclared SSA value name
PUBLIC = "func.func @f() "  # 'func.func' op symbol declaration cannot have public visibility


def _regex(expression):
    return UNDECLARED + "expected-error-re {{undeclared {{" + expression + "}} value}}"


PASSING = [
    UNDECLARED + "expected-error {{undeclared}} \t",
    UNDECLARED + "expected-error{{}}",
    '"t.use"(%x, %y) : (i32, i32) -> () // expected-error {{undeclared}}',
    PUBLIC + "loc(unknown) // expected-error @unknown {{public}}",
    *map(_regex, ["[[:upper:]]+", "[^[:lower:][:punct:]]+", r"\S\SA", "[]S]{2}A", "[[:<:]]SSA", "x|(S)+[[.A.]]"]),
]
FAILING = [
    "// expected-error {{never}} ",
    UNDECLARED + "expected-error {{undeclared}} and more",
    UNDECLARED + "expected-warning {{undeclared}}",
    '// expected-error @+1 {{undeclared}}\n"t.use"(%x, %y) : (i32, i32) -> () // expected-error {{undeclared}}',
    PUBLIC + 'loc("other.py":1:1) // expected-error {{public}}',
    PUBLIC + "loc(unknown) // expected-error {{public}}",
    UNDECLARED + "expected-error-re {{undeclared{{}}",
    *map(_regex, [r"\w+", r"[\w]+", "S+?A", "(?:SSA)", "SSA|", "S{,2}A", "S{1,256}A", "[[:word:]]+", "[[:lower:]]+"]),
]
FLAGS = "--verify-diagnostics", "--split-input-file", "--allow-unregistered-dialect"


def test_met_expectations(opt):
    opt(*FLAGS, text="\n// -----\n".join(PASSING))


@pytest.mark.parametrize("text", FAILING)
def test_unmet_expectations(opt, text):
    assert "error: " in opt(*FLAGS, text=text, status=1).stderr


def test_every_broken_function_is_reported(opt):
    text = "func.func @f()\nfunc.func private @g()\nmodule {\nfunc.func @h()\n}"
    assert re.findall(r":(\d+):1: error", opt(text=text, status=1).stderr) == ["1", "4"]
