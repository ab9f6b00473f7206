"""The ops that tile, and that fuse producers into loops."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.transform.ops.base import FUNCTIONAL_TYPE, TransformOp
from tensoropt.dialects.transform.ops.sizes import Numbers, size_list
from tensoropt.dialects.transform.ops.types import OP_HANDLE, OP_HANDLE_OR_PARAM
from tensoropt.ir.builtin.attributes import OpaqueAttr
from tensoropt.ir.builtin.types import DYNAMIC, I1
from tensoropt.ir.declarations.constraints import (
    DENSE_I64_ARRAY,
    I64_ARRAY,
    array_of,
    attribute_of,
    dense_array_of,
)
from tensoropt.ir.declarations.fields import (
    Flag,
    Operand,
    OptionalOperand,
    OptionalProperty,
    Property,
    Result,
    Results,
)

_DEVICE_MAPPINGS = array_of("Device Mapping array attribute", attribute_of("device mapping", OpaqueAttr))


class Tiling(TransformOp):
    consumes = ("target",)
    reports_lost_handles = True

    target = Operand(OP_HANDLE)

    def verify(self) -> None:
        for field in self.index_lists:
            if field.static.__get__(self).count(DYNAMIC) != len(field.dynamic.__get__(self)):
                raise self.error(f"expected an operand for each dynamic entry of '{field.static.key}'")


class TileUsingFor(Tiling):
    name = "transform.structured.tile_using_for"
    assembly_format = (
        "$target `tile_sizes` custom<scalable_sizes>($sizes, $scalable_sizes) (`interchange` `=` $interchange^)? "
        + FUNCTIONAL_TYPE
    )

    sizes, dynamic_sizes, static_sizes = size_list()
    interchange = Numbers()
    scalable_sizes = Numbers(dense_array_of(I1))
    tiled_linalg_op = Result(OP_HANDLE)
    loops = Results(OP_HANDLE)

    def verify(self) -> None:
        super().verify()
        sizes, scalable = self.static_sizes, self.scalable_sizes
        if len(sizes) != len(scalable):
            raise self.error(f"expected same number of sizes ({len(sizes)}) and scalable sizes ({len(scalable)})")
        if (count := len(sizes) - sizes.count(0)) != len(self.loops):
            raise self.error(
                f"expected number of loops to tile ({count}) to match number of `loops` results ({len(self.loops)})"
            )


class TileUsingForall(Tiling):
    name = "transform.structured.tile_using_forall"
    assembly_format = (
        "$target oilist(`num_threads` custom<thread_counts>($packed_num_threads, $mixed_num_threads)"
        " | `tile_sizes` custom<tile_sizes>($packed_tile_sizes, $mixed_tile_sizes))"
        f"(`(` `mapping` `=` $mapping^ `)`)? {FUNCTIONAL_TYPE}"
    )

    mixed_num_threads, num_threads, static_num_threads = size_list()
    mixed_tile_sizes, tile_sizes, static_tile_sizes = size_list()
    packed_num_threads = OptionalOperand(OP_HANDLE_OR_PARAM)
    packed_tile_sizes = OptionalOperand(OP_HANDLE_OR_PARAM)
    mapping = OptionalProperty(_DEVICE_MAPPINGS)
    tiled_op = Result(OP_HANDLE)
    forall_op = Result(OP_HANDLE)

    def verify(self) -> None:
        super().verify()
        ways = {
            "num_threads": (self.static_num_threads, self.packed_num_threads),
            "tile_sizes": (self.static_tile_sizes, self.packed_tile_sizes),
        }
        for name, (listed, packed) in ways.items():
            if listed and packed:
                raise self.error(f"{name} and packed_{name} are mutually exclusive")
        if not any(listed or packed for listed, packed in ways.values()):
            raise self.error("either (packed_)num_threads or (packed_)tile_sizes must be specified")


class Fuse(Tiling):
    name = "transform.structured.fuse"
    assembly_format = (
        f"$target oilist(`tile_sizes` ` ` `[` $sizes `]` | `interchange` ` ` `[` $interchange `]`) {FUNCTIONAL_TYPE}"
    )

    sizes, tile_sizes, static_tile_sizes = size_list()
    interchange, tile_interchange, static_tile_interchange = size_list()
    apply_cleanup = Flag()
    use_forall = Flag()
    transformed = Result(OP_HANDLE)
    loops = Results(OP_HANDLE)

    def verify(self) -> None:
        super().verify()
        sizes, order = self.static_tile_sizes, self.static_tile_interchange
        if len(order) > len(sizes):
            raise self.error(
                f"interchange length exceeds iteration space dimensions ({len(sizes)}), found {_listed(order)}"
            )
        known = [it for it in order if it != DYNAMIC]
        for position, loop in enumerate(known):
            if not 0 <= loop < len(sizes):
                raise self.error(f"expects interchange values to be in range [0, {len(sizes)}), found: {loop}")
            if loop in known[:position]:
                raise self.error(f"found duplicate interchange value: {loop}")
        if len(self.loops) != (count := 1 if self.use_forall else len(sizes) - sizes.count(0)):
            raise self.error(f"expects {count} loop results")


def _listed(numbers: Sequence[int]) -> str:
    return ", ".join(map(str, numbers))


class FuseIntoContainingOp(TransformOp):
    name = "transform.structured.fuse_into_containing_op"
    consumes = ("producer_op",)
    reports_lost_handles = True
    assembly_format = f"$producer_op `into` $containing_op {FUNCTIONAL_TYPE}"

    producer_op = Operand(OP_HANDLE)
    containing_op = Operand(OP_HANDLE)
    fused_op = Result(OP_HANDLE)
    new_containing_op = Result(OP_HANDLE)


class TileReduction(Tiling):
    reduction_dims = Property(I64_ARRAY, default=())
    handles = Results(OP_HANDLE)  # For each result of the target a fill, the tiled op, a reduce for each, the loop.

    def result_names(self) -> Sequence[str]:
        fills = ["fill_op", *[""] * len(self.results)][: len(self.results) - 3]
        return *fills, "split_op", "combining_op", f"{self.name.rpartition('_')[2]}_op"

    def verify(self) -> None:
        if len(self.results) < 3:
            raise self.error("expected 3 or more results")


class TileReductionUsingFor(TileReduction):
    name = "transform.structured.tile_reduction_using_for"
    assembly_format = (
        f"$target (`reduction_dims` `=` $reduction_dims^)? `by` `tile_sizes` `=` $tile_sizes {FUNCTIONAL_TYPE}"
    )

    tile_sizes = Property(I64_ARRAY, default=())


class TileReductionUsingForall(TileReduction):
    name = "transform.structured.tile_reduction_using_forall"
    assembly_format = (
        "$target (`reduction_dims` `=` $reduction_dims^)? `by` (`num_threads` `=` $num_threads^)? "
        f"(`tile_sizes` `=` $tile_sizes^)? (`mapping` `=` $mapping^)? {FUNCTIONAL_TYPE}"
    )

    num_threads = Property(DENSE_I64_ARRAY, default=())
    tile_sizes = Property(DENSE_I64_ARRAY, default=())
    mapping = OptionalProperty(_DEVICE_MAPPINGS)
