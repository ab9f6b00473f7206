"""Whole rewrites, whose rules are spread over the ops that they make.

Each is applied to a function whose sizes are arguments, and both versions are then run on the solver's terms.
"""

import re

from proofs.elements import any_index, equal
from proofs.solver import all_of, assume, choose, claim, discard, factor_of
from proofs.statements import Twin, proof
from proofs.tensors import Run, any_value
from tensoropt import parse
from tensoropt.dialects.linalg.canonicalize import pad_into_fill
from tensoropt.dialects.scf.transforms import peeling, slice_of_pad
from tensoropt.dialects.tensor.canonicalize import pads
from tensoropt.dialects.tensor.transforms import bubble_slices, subset_ops
from tensoropt.ir.verifier import verify
from tensoropt.passes.catalog import rewrites_by_pass
from tensoropt.passes.table import PASSES
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.shapes.slices import Slice

REWRITES = {it.name: it for rewrites in rewrites_by_pass(PASSES).values() for it in rewrites}
TYPES = "!v = tensor<?xf32>\n!m = tensor<?x?xf32>\n!rows = tensor<8x?xf32>\n"


def _function(arguments, body, result=""):
    """`<a|b>` is either, and each name that nothing defines is an argument of type index."""
    body = re.sub(r"<([^<>]*\|[^<>]*)>", lambda match: choose(match[1].split("|")), body)
    defined = re.findall(r"(%\w+)(?:: | = )", f"{arguments} {body}")
    indices = [f"{name}: index" for name in dict.fromkeys(re.findall(r"%\w+", body)) if name not in defined]
    end = f"return %r : {result}" if result else "return"
    text = f"{TYPES}func.func @f({', '.join(filter(None, [arguments, *indices]))}) -> ({result}) {{\n{body}\n{end}\n}}"
    return parse(text, allow_unregistered=True).root.regions[0].entry.first


def _apply(name, function):
    """To the last op."""
    if Rewriter().apply_pattern(REWRITES[name], function.regions[0].entry.last.previous) is not True:
        discard()
    verify(function)


def keeps_result(name, arguments, body, result, last=None):
    """Whether, where the function was defined, it still is, and gives a tensor of the same sizes and elements.

    `last` is a number for the last argument, where z3 cannot cope with an unknown.
    """
    function = _function(arguments, body, result)
    block = function.regions[0].entry
    inputs = {it: any_value(it) for it in block.arguments}
    if last is not None:
        inputs[block.arguments[-1]] = last
    [before] = (old := Run(inputs)).block(block)
    assume(*old.needs)
    _apply(name, function)
    [after] = (new := Run(inputs)).block(block)
    if choose([True, False]):
        return all_of([*new.needs, equal(before.sizes, after.sizes)])
    index = any_index(before.sizes)
    return equal(before.at(index), after.at(index))


def _pad(source, low, high, rank=2):
    block = ", ".join(f"%i{dim}: index" for dim in range(rank))
    type_ = "!v" if rank == 1 else "!m"
    return (
        f"tensor.pad {source} low[{low}] high[{high}] {{ ^bb0({block}): tensor.yield %v : f32 }} : {type_} to {type_}"
    )


@proof(
    "Rank 1, run-time entries, strides of ±1 to ±3",
    Twin(Slice.offsets_after, "S0 * S2 + S1", "S0 + S1"),  # As in mlir-opt.
    Twin(pad_into_fill.insert_pad_into_fill, "pad.padding_value is not filled_value(origin)", "False"),
    rewrites="insert_pad_into_fill",
)
def pad_into_a_fill():
    """Inserting a pad's source into a fill gives the tensor that inserting the pad does."""
    stride = choose([-3, -2, -1, 1, 2, 3])
    operand = choose([stride, "%s"])
    body = f"""
        %fill = linalg.fill ins(<%v|%w> : f32) outs(%y : !v) -> !v
        %pad = {_pad("%x", "<0|%l>", "<0|%h>", rank=1)}
        %r = tensor.insert_slice %pad into %fill[%o] [%n] [{operand}] : !v into !v"""
    claim(
        keeps_result(
            "insert_pad_into_fill", "%x: !v, %y: !v, %v: f32, %w: f32", body, "!v", stride if operand == "%s" else None
        )
    )


@proof(
    "Rank 2, run-time amounts",
    Twin(pads.pad_of_pad, "for pairs in (highs, lows)", "for pairs in (lows, highs)"),
    rewrites="pad_of_pad",
)
def merged_pads():
    """One pad by the sums of the amounts gives the tensor that two pads do."""
    body = f"""
        %pad = {_pad("%x", "%a, <0|%b>", "%c, %d")}
        %r = {_pad("%pad", "%e, %f", "<0|%g>, %h")}"""
    claim(keeps_result("pad_of_pad", "%x: !m, %v: f32", body, "!m"))


@proof(
    "Rank 2, run-time entries but for one static size",
    Twin(pads._slice_through_pad, "is_padded or known_int(first.offsets[dim]) != 0", "is_padded"),
    Twin(pads._slice_through_pad, "sizes[dim] = first.sizes[dim]", "pass"),
    rewrites="orthogonal_pads",
)
def pads_of_different_dims():
    """One slice and one pad give the tensor that two of each do."""
    body = """
        %v = arith.constant 1.0 : f32
        %first = tensor.extract_slice %x[<0|%a>, <0|%b>] [%m, %n] [1, 1] : !m to !m
        %pad = tensor.pad %first low[0, 0] high[%g, <0|%f>] {
          ^bb0(%i0: index, %i1: index): tensor.yield %v : f32
        } : !m to !rows
        %second = tensor.extract_slice %pad[<0|%c>, <0|%d>] [8, %k] [1, 1] : !rows to !rows
        %r = tensor.pad %second low[0, 0] high[0, %h] {
          ^bb0(%i0: index, %i1: index): tensor.yield %v : f32
        } : !rows to !rows"""
    claim(keeps_result("orthogonal_pads", "%x: !m", body, "!rows"))


@proof(
    "Rank 2, run-time entries",
    Twin(slice_of_pad.slice_pad, "known_int(low) == 0 and known_int(high) == 0", "known_int(low) == 0"),
    Twin(slice_of_pad.slice_pad, "OrI.of(test, misses_source)", "OrI.of(test, test)"),
    rewrites="swap_slice_with_pad",
)
def slice_of_a_pad():
    """Padding a slice of the source gives the tensor that slicing the pad does, even where that misses the source."""
    body = f"""
        %pad = {_pad("%x", "<0|%a>, %b", "<0|%c>, %d")}
        %r = tensor.extract_slice %pad[%o, %p] [%m, %n] [1, 1] : !m to !m"""
    claim(keeps_result("swap_slice_with_pad", "%x: !m, %v: f32", body, "!m"))


@proof(
    "Rank 2, run-time entries",
    Twin(subset_ops.insert_of_covering_insert, "tuple(outer.kept_sizes) != inner.sizes", "False"),
    rewrites="insert_of_covering_insert",
)
def covered_insert():
    """An insert into a tensor that it covers, which is inserted in turn, is one insert."""
    body = """
        %middle = tensor.insert_slice %x into %y[%a, %b] [%m, %n] [1, 1] : !m into !m
        %r = tensor.insert_slice %middle into %z[%c, %d] [%m, <%n|%k>] [1, 1] : !m into !m"""
    claim(keeps_result("insert_of_covering_insert", "%x: !m, %y: !m, %z: !m", body, "!m"))


@proof(
    "One group of rank 2, run-time entries",
    Twin(bubble_slices.extract_slice_of_expand, "spanning[0] + 1", "spanning[0] + 2"),
    rewrites="extract_slice_of_expand",
)
def slice_of_an_expansion():
    """Expanding a slice of the source gives the tensor that slicing the expansion does."""
    slice_, result = choose([("[%o, <0|%p>] [%m, <%b|%n>]", "!m"), ("[%o, %p] [1, %n]", "tensor<1x?xf32>")])
    body = f"""
        %wide = tensor.expand_shape %x [[0, 1]] output_shape [%a, %b] : !v into !m
        %r = tensor.extract_slice %wide{slice_} [1, 1] : !m to {result}"""
    claim(keeps_result("extract_slice_of_expand", "%x: !v", body, result))


def _peel(name):
    """A loop over tiles, and the two that the rewrite makes of it."""
    lower, upper, step = map(choose, (["%a", "%c0", "%c3"], ["%b", "%c10"], ["%s", "%c4"]))
    constants = "".join(f"%c{it} = arith.constant {it} : index\n" for it in (0, 3, 4, 10))
    body = f"""{constants}
        scf.for %i = {lower} to {upper} step {step} {{
          %n = affine.min affine_map<(i)[end, step] -> (step, end - i)>(%i)[{upper}, {step}]
          "test.use"(%i, %n) : (index, index) -> ()
        }}"""
    old, new = [_function("", body) for _ in range(2)]
    _apply(name, new)
    inputs, loops = [any_value(it) for it in old.regions[0].entry.arguments], []
    for block in (old.regions[0].entry, new.regions[0].entry):
        run = Run(zip(block.arguments, inputs, strict=True))
        run.block(block)
        loops += run.loops
        assume(loops[0].step > 0)
    return loops


def _has_same_trips(old, first, second):
    """Whether the trips of one loop are those of two in turn, and see the same index and tile size."""
    trip, count = factor_of(old.step, 0), factor_of(old.step, 0)
    assume(~first.has(count), (count == 0) | first.has(count - 1))
    loop, number = (first, trip) if trip < count else (second, trip - count)
    return (loop.has(number) == old.has(trip)) & (~old.has(trip) | equal(loop.uses(number), old.uses(trip)))


@proof(
    "Any run-time bounds and step; a few constant ones",
    Twin(
        peeling.peel_back, "last if is_harmless else", "last if True else"
    ),  # mlir-opt's trip between reversed bounds.
    Twin(peeling.peel_back, "stop - (stop - start) % stride", "stop - stop % stride"),
    Twin(peeling.peel_back, "is_full=False", "is_full=True"),
    rewrites="peel_last_trip peel_in_last_trip",
)
def last_trip_peeled():
    """The full trips and then the partial one are the loop's trips, each once, in order and with the same tile size."""
    old, full, partial = _peel(choose(["peel_last_trip", "peel_in_last_trip"]))
    claim(_has_same_trips(old, full, partial))
    claim(partial.upper - partial.lower < old.step)


@proof(
    "Any run-time bounds and step; a few constant ones",
    Twin(peeling.peel_front, "[_S2, _S1 - _S0]", "[_S2]"),
    rewrites="peel_first_trip",
)
def first_trip_peeled():
    """The first trip and then the others are the loop's trips, each once and in order."""
    old, first, others = _peel("peel_first_trip")
    claim(_has_same_trips(old, first, others))
    claim(first.upper - first.lower <= old.step)
