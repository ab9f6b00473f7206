"""Assembly formats, type relations, and the types and attributes that a dialect defines, on `specimen`."""

import re

import pytest

from tensoropt import Block, MlirError, Operation, build, parse, parse_attribute, parse_type, to_text
from tensoropt.ir import registry
from tensoropt.ir.declarations.fields import Operand, Result, Successors
from tensoropt.syntax.format import AssemblyFormat


@pytest.fixture(scope="module", autouse=True)
def specimen_dialect():
    """Other tests go over all dialects and ops, and must not meet these.

    A dialect's syntax stays loaded, so no other test may use this name for an unregistered dialect.
    """
    parse("specimen.make i8", allow_unregistered=True)  # Having met it as unknown must not hide it from now on.
    registry.DIALECT_PACKAGES["specimen"] = "specimen"
    yield
    del registry.DIALECT_PACKAGES["specimen"]
    registry.DIALECTS_IN_USE.discard("specimen")
    for name in [name for name in registry.OP_KINDS if name.startswith("specimen.")]:
        del registry.OP_KINDS[name]


def function(body):
    return f"func.func @f(%t: tensor<2x3xf32>, %i: index, %x: i8) {{\n{body}\nreturn\n}}"


def first_op(program):
    return next(op for op in program.root.walk() if op.name.startswith("specimen."))


def one_line(text):
    return " ".join(text.split())


NOTATED = 'specimen.notated @g right -3 of [1, 2] modes<fast, safe> as i8 is "v",'


@pytest.mark.parametrize(
    ("custom", "generic"),
    [
        ("specimen.punctuated a(b, c) [] -> d: {note}", '"specimen.punctuated"() {note} : () -> ()'),
        (
            NOTATED,
            "<{count = -3 : i64, modes = #specimen.modes<fast, safe>, side = 1 : i32, sizes = array<i32: 1, 2>, "
            'symbol = @g, type = i8, value = "v"}>',
        ),
        ("specimen.optionals", "<{operandSegmentSizes = array<i32: 0, 0>, step = 1 : i64}> : () -> ()"),
        ("specimen.optionals exact step 2", "<{exact, operandSegmentSizes = array<i32: 0, 0>, step = 2 : i64}>"),
        ("specimen.optionals mask %x : i8", "array<i32: 1, 0>, step = 1 : i64}> : (i8) -> ()"),
        ("specimen.optionals at(%i, %i)", "array<i32: 0, 2>, step = 1 : i64}> : (index, index) -> ()"),
        ("specimen.optionals attributes {leftOver = 4 : i64, note}", "<{leftOver = 4 : i64, operandSegmentSizes"),
        ("%r:2 = specimen.optionals -> i1, f32", ": () -> (i1, f32)"),
        (
            "%r = specimen.window %t[%i, 1] : tensor<2x3xf32>",
            "array<i64: -9223372036854775808, 1>}> : (tensor<2x3xf32>, index) -> tensor<2x3xf32>",
        ),
        (
            "%r = specimen.apply %x(%i, %x) : (i8, index, i8) -> f32",
            '"specimen.apply"(%arg2, %arg1, %arg2) : (i8, index, i8)',
        ),
        ("specimen.apply %x() : (i8) -> ()", '"specimen.apply"(%arg2) : (i8) -> ()'),
        ("%r = specimen.get %t[%i, %i] : tensor<2x3xf32>", ": (tensor<2x3xf32>, index, index) -> f32"),
        ("%r = specimen.add %x, %x : i8", ": (i8, i8) -> i8"),
        ("%r = specimen.make !specimen.token", "<{type = !specimen.token}> : () -> !specimen.token"),
        ("%r = specimen.convert %x : i8", ": (i8) -> i8"),
        ("%r = specimen.convert %x : i8 to f32", ": (i8) -> f32"),
        (
            "specimen.scope { specimen.end } or { specimen.end }, { specimen.end }",
            '}, { "specimen.end"() : () -> () }) : () -> ()',
        ),
        ("specimen.jump ^bb1 ^bb1:", '"specimen.jump"()[^bb1] : () -> ()'),
    ],
)
def test_format_reads_and_prints(custom, generic):
    program = parse(function(custom))
    text, generic_text = to_text(program, keep_names=True), to_text(program, generic=True)
    assert one_line(re.sub("//.*", "", text)) == one_line(f"module {{ {function(custom)} }}")
    assert generic in one_line(generic_text)
    assert to_text(parse(generic_text)) == to_text(program)


def test_optional_group_leaves_out_a_default():
    assert "step" not in to_text(parse(function("specimen.optionals step 1")))


def test_region_gets_its_implicit_terminator():
    assert [op.name for op in first_op(parse(function("specimen.scope {} or"))).body.entry] == ["specimen.end"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("specimen.punctuated a(b, e)", "2:25: expected 'c'"),
        (NOTATED.replace("right", "up"), r"enum values for attribute 'side' \[left, right\]"),
        (NOTATED.replace("[1, 2]", "[4294967296]"), "integer value too large"),
        (NOTATED.replace("safe", "slow"), "to be one of: fast, safe"),
        (NOTATED.replace('"v"', "7"), "invalid kind of attribute specified"),
        ("%r = specimen.get %x[] : i8", "invalid kind of type specified: expected builtin.tensor, but found 'i8'"),
        ("specimen.apply %x(%i) : (i8) -> ()", "number of operands and types do not match: got 2 operands and 1 types"),
        ("specimen.apply %x() : i8", "expected builtin.function"),
        ("%r = specimen.add %x, %i : i8", "use of value '%i' expects different type"),
        ("%r = specimen.get %t[%i] : tensor<2x3xf32>", "'specimen.get' op takes 2 indices, not 1"),
        ('%r = "specimen.add"(%x, %x) : (i8, i8) -> i1', "all of {lhs, rhs, result} have same type"),
        (
            '%r = "specimen.get"(%t, %i, %i) : (tensor<2x3xf32>, index, index) -> i8',
            "result type matches element type of",
        ),
        (
            '%r = "specimen.window"(%t) <{static_offsets = array<i64>}> : (tensor<2x3xf32>) -> i8',
            "result type matches type of source",
        ),
    ],
)
def test_bad_op_is_refused(text, message):
    with pytest.raises(MlirError, match=message):
        parse(function(text))


def test_build_infers_result_types():
    tensor, index, byte = Block(map(parse_type, ["tensor<2xf32>", "index", "i8"])).arguments
    assert build("specimen.get", [tensor, [index]]).result.type is parse_type("f32")
    assert build("specimen.add", [byte, byte]).result.type is byte.type
    assert build("specimen.make", type=tensor.type).result.type is tensor.type
    with pytest.raises(MlirError, match="does not follow from its operands; give result_types"):
        build("specimen.convert", [byte])


@pytest.mark.parametrize(
    ("assembly_format", "message"),
    [
        ("$other", r"has the unknown element '\$other'"),
        ("$source attr-dikt", "has the unknown element 'attr-dikt'"),
        ("$result", r"cannot write '\$result'"),
        ("$targets", r"cannot write '\$targets'"),
        ("(`a` $source^", r"lacks a '\)\?'"),
        ("(`a` $source)?", "needs one anchor"),
        ("$source^", "needs one anchor"),
        ("(`a` $source^ type($source)^)? type($result)", "needs one anchor"),
        ("(`a`^ $source)? type($source) type($result)", "has an anchor that cannot be absent"),
        ("custom<missing>($source)", "uses the unknown directive 'missing'"),
        ("type($source) type($result)", r"leaves out '\$source'"),
        ("$source `:` type($source)", r"does not give the type of '\$result'"),
    ],
)
def test_bad_format_is_refused(assembly_format, message):
    fields = {"source": Operand(), "result": Result(), "targets": Successors()}
    kind = type("Bad", (Operation,), {"name": "specimen.bad", "assembly_format": assembly_format, **fields})
    del registry.OP_KINDS[kind.name]
    with pytest.raises(ValueError, match=f"the assembly format of specimen.bad {message}"):
        AssemblyFormat(kind, {}).rules("bad")


def test_dialect_type():
    tile = parse_type("!specimen.tile<4, !specimen.token>")
    assert (tile.size, tile.element) == (4, parse_type("!specimen.token"))
    assert tile is type(tile)(size=4, element=tile.element) is parse_type("!specimen<tile< 4 , !specimen.token >>")
    assert str(parse_type("tuple<!specimen.tile<4,f32>>")) == "tuple<!specimen.tile<4, f32>>"


def test_dialect_attribute():
    assert parse_attribute("#specimen.align<left by 1>") is parse_attribute("#specimen.align<left>")
    assert str(parse_attribute("#specimen.align<left by 1>")) == "#specimen.align<left>"
    wide = parse_attribute("#specimen.align<right by 8>")
    assert (wide.side, wide.width, str(wide)) == ("right", 8, "#specimen.align<right by 8>")


def test_aliases_reach_into_parameters():
    text = "!e = memref<4xf32, affine_map<(i) -> (i + 1)>>\nfunc.func private @f(!specimen.tile<2, !e>)"
    assert "!specimen.tile<2, memref<4xf32, #map>>" in to_text(parse(text))


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (parse_type, "!specimen.tile<0, f32>", "a tile's size must be positive"),
        (parse_type, "!specimen.tile<4>", "expected ','"),
        (parse_type, "!specimen.token<4>", "unexpected text in !specimen.token"),
        (parse_type, "!specimen.tiles", "unknown type `tiles` in dialect `specimen`"),
        (parse_attribute, "#specimen.align<up>", r"\[left, right\]"),
        (parse_attribute, "#specimen.tile<4, f32>", "unknown attribute `tile` in dialect `specimen`"),
    ],
)
def test_bad_type_or_attribute_is_refused(read, text, message):
    with pytest.raises(MlirError, match=message):
        read(text)
