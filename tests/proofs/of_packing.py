"""Proofs of the rules for the layout of a pack."""

from itertools import permutations

from proofs.elements import any_groups, any_index, any_permutation, collapsed, equal, unpacked, within
from proofs.solver import all_of, as_factor, assume, choose, claim, discard, factor_of
from proofs.statements import Twin, proof
from proofs.terms import TERMS, evaluate, numbers, some_type_of, unknowns
from tensoropt.ir.affine.expressions import DimExpr
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.shapes.packing import LoopPacking, Packing
from tensoropt.shapes.reassociation import Reassociation
from tensoropt.shapes.tiled_layout import TiledLayout


def any_packing(rank, most_tiles=None):
    counts = range(min(rank, most_tiles or rank) + 1)
    dims = choose([it for count in counts for it in permutations(range(rank), count)])
    order = any_permutation(rank)
    return Packing(rank, dims, unknowns("tile", len(dims), 1), () if order == (*range(rank),) else order)


def fitting_sizes(packing, plain):
    """Of the packed tensor: the fewest tiles that hold the plain one."""
    counts = list(plain)
    for dim, tile in zip(packing.tiled_dims, numbers(packing.tiles), strict=True):
        counts[dim] = factor_of(tile, 0)
        as_factor(tile, counts[dim])
        assume(counts[dim] * tile >= plain[dim], counts[dim] * tile < plain[dim] + tile)
    return [*[counts[dim] for dim in packing.outer_dims_perm or range(packing.rank)], *numbers(packing.tiles)]


def _permuted(entries, permutation):
    """As `linalg.transpose` does it."""
    return [entries[dim] for dim in permutation]


@proof(
    "Rank 3",
    Twin(Packing.packed_sizes, "_TILE_COUNT", "S0.floordiv(S1)"),
    Twin(Packing.packed_entries, "self.outer_order", "inverse(self.outer_order)"),
    Twin(TiledLayout.packed_shape, "-(-plain[dim] // tile)", "plain[dim] // tile + 1"),
    rewrites="block_pack_matmul fold_pack_of_transpose fold_transpose_of_pack lift_pack_through_pad",
)
def packed_sizes():
    """A packed tensor has the fewest tiles that hold each element, both by its type and at run time."""
    packing = any_packing(choose([1, 2, 3]))
    plain = unknowns("size", packing.rank, 0)
    sizes, shape = packing.packed_sizes(plain, TERMS), packing.layout.packed_shape(plain)
    wanted = fitting_sizes(packing, plain)
    for size, static, want in zip(numbers(sizes), shape, wanted, strict=True):
        claim((size == want) & (static == want))


@proof(
    "Rank 2",
    Twin(TiledLayout.padding, "counts[dim] * tile -", "counts[dim] + tile -"),
    Twin(TiledLayout.has_only_full_tiles, "plain[dim] % tile == 0", "plain[dim] >= tile"),
    Twin(TiledLayout.needs_padding, "plain[dim] % divisor if", "plain[dim] // divisor if"),
    rewrites="drop_unused_padding fold_pad_into_pack fold_slice_into_unpack slice_of_unpack",
)
def padding_of_tiles():
    """What the types are said to show of a pack's padding is so: how much there is, that there is some, or none."""
    packing = any_packing(choose([1, 2]))
    sizes = unknowns("size", packing.rank, 1)
    packed = fitting_sizes(packing, sizes)
    last = unpacked(packing, [size - 1 for size in packed])
    layout, plain = packing.layout.with_tiles(some_type_of(packing.tiles)), some_type_of(sizes)
    question = choose(["amount", "none", "some"])
    if question == "amount":
        for amount, at, size in zip(layout.padding(plain, packed), last, sizes, strict=True):
            claim(amount == at + 1 - size, given=amount != DYNAMIC)
    elif question == "none" and layout.has_only_full_tiles(plain):
        claim(within(last, sizes))
    elif question == "some" and layout.needs_padding(plain, packed):
        claim(~within(last, sizes))


@proof(
    "Rank 2",
    Twin(TiledLayout.refine, "if dim not in self.tiled_dims", "if position not in self.tiled_dims"),
    rewrites="refine_pack_shapes refine_unpack_shapes",
)
def refined_shapes():
    """Each size that one side of a pack takes from the other is the one that it has at run time."""
    packing = any_packing(choose([1, 2]))
    plain = unknowns("size", packing.rank, 0)
    packed = fitting_sizes(packing, plain)
    shapes = packing.layout.refine(some_type_of(plain), (*some_type_of(packed[: packing.rank]), *packing.tiles))
    for shape, sizes in zip(shapes, (plain, packed), strict=True):
        claim(all_of(static == size for static, size in zip(shape, sizes, strict=True) if static is not DYNAMIC))


@proof(
    "Rank 3",
    Twin(Packing.with_plain_dims, "dims[dim] for", "inverse(dims)[dim] for"),
    rewrites="fold_pack_of_transpose fold_transpose_of_unpack",
)
def pack_of_transpose():
    """With its plain dims renumbered, a pack takes each element from where the transpose before it would."""
    packing = any_packing(choose([1, 2, 3]))
    permutation, index = any_permutation(packing.rank), unknowns("index", packing.rank + len(packing.tiles))
    folded = packing.with_plain_dims(permutation)
    claim(equal(_permuted(unpacked(folded, index), permutation), unpacked(packing, index)))


@proof(
    "Packed rank 4",
    Twin(Packing.with_packed_dims, "tuple([self.tiles[at] for at in inner])", "self.tiles"),
    Twin(Packing.with_packed_dims, "self.outer_order[at] for at in outer", "outer[at] for at in self.outer_order"),
    rewrites="fold_transpose_of_pack fold_unpack_of_transpose",
)
def transpose_of_pack():
    """With its packed dims permuted, a pack puts each element where the transpose after it would."""
    rank = choose([1, 2, 3])
    packing = any_packing(rank, 4 - rank)
    index = unknowns("index", rank + len(packing.tiles))
    permutation = any_permutation(len(index))
    if (folded := packing.with_packed_dims(permutation)) is not None:
        claim(equal(unpacked(folded, _permuted(index, permutation)), unpacked(packing, index)))


@proof(
    "Rank 3",
    Twin(Packing.split_order, "range(len(self.plain_dims))", "range(len(self.plain_dims))[::-1]"),
    rewrites="pack_as_transpose unpack_as_transpose",
)
def pack_as_expansion():
    """A pack is an expansion of the padded tensor, and then a transpose."""
    packing = any_packing(choose([1, 2, 3]))
    sizes = [*unknowns("count", packing.rank, 0), *packing.tiles]
    index, order = unknowns("index", len(sizes)), packing.split_order
    plain, _ = collapsed(packing.split_groups, _permuted(index, order), _permuted(sizes, order))
    claim(equal(plain, unpacked(packing, index)))


@proof(
    "Rank 3",
    Twin(Packing.expanded, "or groups[it])[-1]", "or groups[it])[0]"),
    Twin(Packing.expanded, "if packing.layout.has_only_full_tiles(shape)", "if True"),
    rewrites="lift_pack_through_collapse sink_unpack_through_expand",
)
def pack_of_collapse():
    """A pack that has moved above a collapse, and is collapsed in turn, holds each element in the same place."""
    sizes = unknowns("size", choose([1, 2, 3]), 1)
    groups = Reassociation(any_groups(len(sizes)))
    packing = any_packing(len(groups), 2)
    moved, packed_groups = packing.expanded(groups, sizes) or discard()
    packed = fitting_sizes(moved, sizes)
    index = any_index(packed)
    plain, _ = collapsed(groups, unpacked(moved, index), sizes)
    claim(equal(plain, unpacked(packing, collapsed(packed_groups, index, packed)[0])))


@proof(
    "Rank 3",
    Twin(Packing.collapsed, "tuple([groups[it][-1] for it in tiled]) != self.tiled_dims or ", ""),
    rewrites="lift_pack_through_expand",
)
def pack_of_expansion():
    """A pack that has moved above an expansion holds each element in the same place, if no tile is partial."""
    packing = any_packing(choose([1, 2, 3]))
    groups = Reassociation(any_groups(packing.rank))
    moved = packing.collapsed(groups) or discard()
    packed = [*unknowns("count", packing.rank, 0), *packing.tiles]
    sizes = [last + 1 for last in unpacked(packing, [size - 1 for size in packed])]
    index, tiles = unknowns("index", len(packed)), [[dim] for dim in range(packing.rank, len(packed))]
    plain, _ = collapsed(groups, unpacked(packing, index), sizes)
    claim(equal(plain, unpacked(moved, collapsed([*groups, *tiles], index, packed)[0])))


@proof(
    "Packed rank 3",
    Twin(Packing.reshape_groups, "packed[at] == 1 or", "packed[at] >= 1 or"),
    Twin(Packing.covered_sizes, "S0 * S1", "S0 + S1"),
    rewrites="pack_as_expand unpack_as_collapse",
)
def pack_as_reshape():
    """Where a pack of full tiles is said to be a reshape, that keeps each element in its place."""
    rank = choose([1, 2])
    packing = any_packing(rank, 1)
    packed = [*unknowns("count", rank, 1), *packing.tiles]
    sizes = [last + 1 for last in unpacked(packing, [size - 1 for size in packed])]
    claim(equal(packing.covered_sizes(packed[:rank], TERMS), sizes))
    if (groups := packing.reshape_groups(some_type_of(sizes), some_type_of(packed))) is not None:
        index = any_index(packed)
        claim(equal(collapsed(groups, index, packed)[0], unpacked(packing, index)))


@proof(
    "3 loops, maps that select and permute them",
    Twin(LoopPacking.packed_map, "inverse(self.outer_order)", "self.outer_order"),
    Twin(LoopPacking.packed_map, "tiled.index(map_.results[dim])", "packing.tiled_dims.index(dim)"),
    rewrites="block_pack_matmul lift_pack_through_generic sink_unpack_through_generic",
)
def packed_loops():
    """An iteration of the packed loops reads, from a packed operand, the element that it stands for."""
    split = any_packing(choose([1, 2, 3]))
    loops = LoopPacking(*split)
    used = choose([it for count in range(split.rank + 1) for it in permutations(range(split.rank), count)])
    map_ = AffineMap(split.rank, 0, [*map(DimExpr, used)])
    packing, iteration = loops.operand_packing(map_), unknowns("loop", split.rank + len(split.tiles))
    index = [evaluate(expr, iteration) for expr in loops.packed_map(map_, packing).results]
    claim(equal(unpacked(packing, index), _permuted(unpacked(split, iteration), used)))


@proof(
    "3 loops, maps that select and permute them",
    Twin(LoopPacking.from_operand, "for dim in packing.tiled_dims", "for dim in sorted(packing.tiled_dims)"),
    Twin(LoopPacking.from_operand, "zip(sorted(permuted), permuted,", "zip(permuted, sorted(permuted),"),
    rewrites="lift_pack_through_generic sink_unpack_through_generic",
)
def loops_for_an_operand():
    """The loops that are split to suit an operand's packing need that operand laid out just so."""
    used = choose([it for count in (1, 2, 3) for it in permutations(range(3), count)])
    map_, packing = AffineMap(3, 0, [*map(DimExpr, used)]), any_packing(len(used))
    needed = LoopPacking.from_operand(map_, packing).operand_packing(map_)
    index = unknowns("index", packing.rank + len(packing.tiles))
    claim(equal(unpacked(needed, index), unpacked(packing, index)))
