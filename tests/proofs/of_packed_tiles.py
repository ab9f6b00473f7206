"""Proofs of the rules by which a pack or an unpack computes one tile. Each dim stands alone."""

from proofs.elements import holds, within
from proofs.solver import as_factor, assume, choose, claim, factor_of, unknown
from proofs.statements import Twin, proof
from proofs.terms import TERMS, Entry, number, numbers
from tensoropt.shapes.packed_tiles import Cover, elements_of, without_padding
from tensoropt.shapes.tiles import Span

ANY_DIM = "Any rank, dim by dim"


@proof(
    ANY_DIM,
    Twin(elements_of, "D0 * S0", "D0 + S0"),
    Twin(without_padding, "[extent, span.offset]", "[extent, 0]"),
    Twin(without_padding, "if may_be_empty else", "if False else"),
)
def source_of_packed_tiles():
    """A tile of a pack reads just the elements of its inner tiles, less the padding, and finds each in its place."""
    inner, extent, may_be_empty = unknown("inner", 1), unknown("extent", 0), choose([False, True])
    first, count = factor_of(inner, 0), factor_of(inner, 0 if may_be_empty else 1)
    end = as_factor(first + count, inner)
    # Each of its inner tiles has an element. An empty one may lie anywhere.
    assume((count == 0) | ((end - 1) * inner < extent))
    places = elements_of(Span(Entry(first), Entry(count)), Entry(inner), TERMS)
    span = without_padding(places, Entry(extent), TERMS, may_be_empty=may_be_empty)
    offset, size = numbers(span)
    # So packing the slice gives as many inner tiles.
    claim((offset == first * inner) & (size >= 0) & (size > (count - 1) * inner) & (size <= count * inner))
    position = unknown("position")
    is_in_tiles = holds(Span(first, count), position // inner)
    claim(holds(places, position) == is_in_tiles)
    claim(holds(span, position) == (is_in_tiles & within([position], [extent])))


@proof(
    ANY_DIM,
    Twin(Cover.of, "D0 - 1, [end]", "D0, [end]"),
    Twin(Cover.of, "[last, first]", "[arithmetic.apply(D0.ceildiv(S0), [span.size, inner_tile]), 1]"),
    Twin(Cover.of, "S0 % S1", "S0.floordiv(S1)"),
    Twin(Cover.of, "if may_be_empty", "if False"),
    Twin(Cover.of_aligned, "ceildiv", "floordiv"),
)
def source_of_unpacked_tiles():
    """A tile of an unpack reads the fewest inner tiles that hold it, and finds each element in its place."""
    inner, may_be_empty = unknown("inner", 1), choose([False, True])
    size = unknown("size", 0 if may_be_empty else 1)
    if choose([False, True]):
        offset = unknown("offset", 0)
        cover = Cover.of(Span(Entry(offset), Entry(size)), Entry(inner), TERMS, may_be_empty=may_be_empty)
    else:
        offset, is_one = factor_of(inner, 0) * inner, not may_be_empty and bool(size <= inner) and choose([False, True])
        cover = Cover.of_aligned(Span(Entry(offset), Entry(size)), Entry(inner), TERMS, is_one=is_one)
    (first, count), skipped = numbers(cover.tiles), number(cover.skipped)
    claim((first * inner + skipped == offset) & (first >= 0) & within([skipped], [inner]))
    claim(count == 0, given=size == 0)
    claim(((count - 1) * inner < skipped + size) & (skipped + size <= count * inner), given=size > 0)
