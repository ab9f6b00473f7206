"""The interpreter's memory, and what the checker sees of it."""

import pytest

from tensoropt import MlirError, parse, parse_attribute
from tensoropt.execute.equivalence.comparison import compare_programs
from tensoropt.execute.interpreter import literals
from tensoropt.execute.interpreter.arrays import UNDEFINED
from tensoropt.execute.interpreter.functions import functions_in
from tensoropt.execute.interpreter.machine import Machine

GLOBALS = """
memref.global "private" constant @table : memref<2xi32> = dense<[5, 6]>
memref.global "private" @counter : memref<i32> = dense<0>
"""
CONSTANTS = "\n".join(f"%c{it} = arith.constant {it} : index" for it in range(5)) + "\n%seven = arith.constant 7 : i32"
M = "memref<4xi32>"
HEAD, TAIL = "memref<3xi32, strided<[1]>>", "memref<3xi32, strided<[1], offset: 1>>"
HALVES = f"%head = memref.subview %m[0][3][1] : {M} to {HEAD}\n%tail = memref.subview %m[1][3][1] : {M} to {TAIL}\n"


def program(body, type_=M):
    return parse(f"{GLOBALS}func.func @f(%m: {type_}) {{\n{CONSTANTS}\n{body}\nreturn\n}}")


def final_contents(body):
    """Of an argument that holds 1, 2, 3, 4."""
    parsed, given = program(body), literals.from_attribute(parse_attribute("dense<[1, 2, 3, 4]> : tensor<4xi32>"))
    return Machine(parsed).run(functions_in(parsed.root)["f"], [given])[0]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            f"""%v = memref.subview %m[3][2][-2] : {M} to memref<2xi32, strided<[-2], offset: 3>>
            memref.store %seven, %v[%c1] : memref<2xi32, strided<[-2], offset: 3>>""",
            [1, 7, 3, 4],
        ),
        (
            f"""%e = memref.expand_shape %m [[0, 1]] output_shape [2, 2] : {M} into memref<2x2xi32>
            %t = memref.transpose %e (i, j) -> (j, i) : memref<2x2xi32> to memref<2x2xi32, strided<[1, 2]>>
            memref.store %seven, %t[%c0, %c1] : memref<2x2xi32, strided<[1, 2]>>""",
            [1, 2, 7, 4],
        ),
        (  # The offset counts from the start of the buffer.
            f"""{HALVES}%r = memref.reinterpret_cast %tail to offset: [0], sizes: [], strides: []
                : {TAIL} to memref<i32>
            memref.store %seven, %r[] : memref<i32>""",
            [7, 2, 3, 4],
        ),
        (f"linalg.mul ins(%m, %m : {M}, {M}) outs(%m : {M})", [1, 4, 9, 16]),
        # Each iteration reads what the one before wrote.
        (f"{HALVES}linalg.add ins(%head, %tail : {HEAD}, {TAIL}) outs(%tail : {TAIL})", [1, 3, 6, 10]),
        (
            f"""%old = memref.atomic_rmw muli %seven, %m[%c1] : (i32, {M}) -> i32
            memref.store %old, %m[%c0] : {M}""",
            [2, 14, 3, 4],
        ),
        (
            f"""%bytes = memref.alloca() : memref<20xi8>
            %one = arith.constant 1 : i8
            linalg.fill ins(%one : i8) outs(%bytes : memref<20xi8>)
            %word = memref.view %bytes[%c3][] : memref<20xi8> to memref<i32>
            memref.store %seven, %word[] : memref<i32>
            %words = memref.view %bytes[%c2][] : memref<20xi8> to {M}
            memref.copy %words, %m : {M} to {M}""",
            [0x00000701, 0x01010100, 0x01010101, 0x01010101],
        ),
        (
            f"""%table = memref.get_global @table : memref<2xi32>
            %x = memref.load %table[%c1] : memref<2xi32>
            %before = bufferization.to_tensor %m : {M} to tensor<4xi32>
            memref.store %x, %m[%c0] : {M}
            %y = tensor.extract %before[%c0] : tensor<4xi32>
            memref.store %y, %m[%c3] : {M}""",
            [6, 2, 3, 1],
        ),
    ],
)
def test_final_contents(body, expected):
    contents = final_contents(body)
    assert (contents.data.tolist(), contents.worst_flaw) == (expected, 0)


def test_realloc_keeps_what_fits_and_leaves_the_rest_undefined():
    contents = final_contents(
        f"""%small = memref.alloc() : memref<1xi32>
        memref.store %seven, %small[%c0] : memref<1xi32>
        %large = memref.realloc %small : memref<1xi32> to {M}
        memref.copy %large, %m : {M} to {M}"""
    )
    assert (contents.data[0], contents.flaws.tolist()) == (7, [0, UNDEFINED, UNDEFINED, UNDEFINED])


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (f"{HALVES}%x = memref.load %head[%c3] : {HEAD}", "index 3 is out of bounds for dim 0, of size 3"),
        (f"%v = memref.subview %m[%c2][3][1] : {M} to memref<3xi32, strided<[1], offset: ?>>", "index 4 is out"),
        (f"{HALVES}memref.dealloc %m : {M}\n%x = memref.load %tail[%c0] : {TAIL}", "the buffer was deallocated"),
        (f"memref.dealloc %m : {M}\nmemref.dealloc %m : {M}", "the buffer was deallocated"),
        (f"%a = memref.alloca() : {M}\nmemref.dealloc %a : {M}", "a stack buffer cannot be deallocated"),
        (
            f"""%a = memref.alloca_scope -> {M} {{
              %b = memref.alloca() : {M}
              memref.alloca_scope.return %b : {M}
            }}
            memref.store %seven, %a[%c0] : {M}""",
            "the buffer is out of scope",
        ),
        (
            "%t = memref.get_global @table : memref<2xi32>\nmemref.store %seven, %t[%c0] : memref<2xi32>",
            "the buffer is a constant",
        ),
        (f"%c = bufferization.clone %m : {M} to {M}\nmemref.store %seven, %m[%c0] : {M}", "the buffer was cloned"),
        (
            f"""%r = memref.reinterpret_cast %m to offset: [0], sizes: [5], strides: [1] : {M} to memref<5xi32>
            %x = memref.load %r[%c4] : memref<5xi32>""",
            "reaches outside its buffer",
        ),
        (
            f"""%v = memref.subview %m[%c1][3][1] : {M} to memref<3xi32, strided<[1], offset: ?>>
            %w = memref.cast %v : memref<3xi32, strided<[1], offset: ?>> to memref<3xi32>""",
            "the offset is 1, not 0",
        ),
        (
            f"""%r = memref.reinterpret_cast %m to offset: [0], sizes: [2, 2], strides: [%c1, %c2]
              : {M} to memref<2x2xi32, strided<[?, ?]>>
            %c = memref.collapse_shape %r [[0, 1]]
                : memref<2x2xi32, strided<[?, ?]>> into memref<4xi32, strided<[?]>>""",
            "dims 0 and 1 of the source are not contiguous",
        ),
        (f"memref.prefetch %m[%c0], read, locality<0>, data : {M}", "cannot be run"),
        (f"%p = memref.extract_aligned_pointer_as_index %m : {M} -> index", "cannot be run"),
        (f"%f = arith.bitcast %m : {M} to memref<4xf32>", "cannot be run"),
    ],
)
def test_what_stops_a_run(body, message):
    with pytest.raises(MlirError, match=message):
        final_contents(body)


def verdict(before, after, type_=M):
    return compare_programs(program(before, type_), program(after, type_))["f"]


def test_the_checker_sees_a_lost_store():
    assert verdict(f"memref.store %seven, %m[%c2] : {M}", "").detail.startswith("argument 0 at [2] is 7 before")
    store = "%g = memref.get_global @counter : memref<i32>\nmemref.store %seven, %g[] : memref<i32>"
    assert verdict(store, "").detail == "global @counter is 7 before and 0 after"


def test_the_checker_tries_arguments_with_gaps():
    type_ = "memref<4xi32, strided<[?]>>"
    dense = f"%d = memref.cast %m : {type_} to {M}\nmemref.store %seven, %d[%c2] : {M}"
    strided = f"memref.store %seven, %m[%c2] : {type_}"
    assert verdict(dense, strided, type_).status == "same"
    assert verdict(strided, dense, type_).counterexample.spec.has_gaps
