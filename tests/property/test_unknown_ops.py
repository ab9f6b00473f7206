"""Around and inside ops that are kept as text, passes do what they do with the same ops in generic form."""

import re

import pytest
from random_programs import random_program
from test_random_programs import seeds

from tensoropt import optimize, parse, parse_attribute, to_text


def wrapped(text, captures):
    """The function's body inside an op of a made-up dialect, which also looks at some of its constants."""
    signature, body = re.fullmatch(r"func\.func @\w+\((.*?)\) -> [^\n]*\n(.*)}\n", text, re.DOTALL).groups()
    body = re.sub(r"(?m)^ *(%v\d*[05]) = arith.constant .* : (\w+)$", r"\g<0>\ntoy.use (\1)\n  as (\2)", body)
    body = re.sub(r"(?m)^ *return (.*) : (.*)$", r"toy.use (\1) // A comment with %v1 {\n  as (\2)", body)
    outer, inner = (signature, "") if captures else ("", signature)
    return f"func.func @f({outer}) {{\ntoy.scope [{inner}] {{\n{body}}} end\nreturn\n}}\n"


def generic(text):
    text = re.sub(r"toy\.use \((.*?)\).*\s+as \((.*)\)", r'"toy.use"(\1) : (\2) -> ()', text)
    text = re.sub(r"toy\.scope \[(.*)\] {", r'"toy.scope"() ({ ^bb0(\1):', text)
    return text.replace("} end", "}) : () -> ()")


def printed(text, passes=None):
    program = parse(text, allow_unregistered=True)
    return to_text(optimize(program, passes) if passes else program)


def with_maps_as_read(text):
    """As in mlir-opt, `a + (b * -4 + c)` prints without its brackets, so it is read as `a - b * 4 + c`."""
    return re.sub(r"(?m)(?<== )affine_(map|set)<.*>$", lambda it: str(parse_attribute(it[0])), text)


@pytest.mark.parametrize("captures", [False, True])
def test_custom_and_generic_form_are_optimized_alike(captures):
    texts = [random_program(seed).text for seed in seeds(140 + captures, 60)]
    texts = [wrapped(text, captures) for text in texts if text.count("@") == 1]  # Symbols are hidden in generic form.
    assert len(texts) > 30
    for text in texts:
        optimized = printed(text, "canonicalize,cse")
        assert printed(generic(optimized)) == with_maps_as_read(printed(generic(text), "canonicalize,cse")), text
        assert printed(optimized) == with_maps_as_read(optimized)
