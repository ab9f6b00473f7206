"""Structural equality of ops, and the walk over nested attributes."""

import pytest

from tensoropt import parse, parse_attribute, parse_type
from tensoropt.ir.builtin.sub_elements import symbol_references, walk_sub_elements
from tensoropt.ir.structure import structural_key


def keys(first, second, **options):
    """Of two ops with these bodies, which may use %x and %y."""
    ops = nest(first, "t.outer") + nest(second, "t.outer")
    program = parse(f"func.func @f(%x: i8, %y: i8) {{ {ops} return }}", allow_unregistered=True)
    return [structural_key([op], **options) for op in program.root.walk() if op.name == "t.outer"]


def nest(body, name="t.inner"):
    return f'"{name}"() ({{ {body} }}) : () -> () '


def use(value, attributes=""):
    return f'"t.use"({value}) {attributes} : (i8) -> ()'


def test_names_and_locations_do_not_count():
    first, second = keys(f"^a(%p: i8): {use('%p')} {use('%x')}", f'^b(%q: i8): {use("%q")} loc("here") {use("%x")}')
    assert first == second


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (use("%x"), use("%y")),
        (use("%x", "{a}"), use("%x", "{b}")),
        (f"^a(%p: i8, %q: i8): {use('%p')}", f"^a(%p: i8, %q: i8): {use('%q')}"),
        (f"^a(%p: i8): {use('%x')}", f"^a(%p: i16): {use('%x')}"),
        ("cf.br ^b ^b: cf.br ^c ^c: cf.br ^b", "cf.br ^b ^b: cf.br ^c ^c: cf.br ^c"),
        (nest(use("%x")) + use("%x"), nest(use("%x") + use("%x"))),
    ],
)
def test_all_else_counts(first, second):
    first, second = keys(first, second)
    assert first != second


def test_outside_values_can_be_ignored():
    first, second = keys(use("%x"), use("%y"), outside=lambda _: None)
    assert first == second


def test_walk_enters_types_and_visits_each_value_once():
    found = walk_sub_elements(parse_attribute("[1 : i8, {a = 1 : i8}, tensor<2xf32, @layout>]"))
    assert len(found) == len(set(found))
    assert {parse_attribute("1 : i8"), parse_type("f32"), parse_attribute("@layout")} <= set(found)


def test_references_in_attributes_of_unknown_dialects_count():
    attribute = parse_attribute('[@a::@b, #t.call<@c, @"d e"::@f>]')
    assert set(symbol_references(attribute)) == {("a", "b"), ("c",), ("d e", "f")}
