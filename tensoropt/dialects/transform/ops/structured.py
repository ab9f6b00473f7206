"""The ops that give one linalg op another form, padded operands or another layout."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from tensoropt.dialects.transform.ops.base import FUNCTIONAL_TYPE, TransformOp
from tensoropt.dialects.transform.ops.sizes import Numbers, size_list
from tensoropt.dialects.transform.ops.types import OP_HANDLE, handle_to
from tensoropt.ir.declarations.constraints import (
    ANY_ATTR,
    BOOL_ATTR,
    DENSE_I64_ARRAY,
    I64_ARRAY,
    STRING_ATTR,
    AttrConstraint,
    array_of,
)
from tensoropt.ir.declarations.fields import Flag, IndexList, Operand, Operands, Property, Result

_LOOP_NUMBERS: AttrConstraint[tuple[int, ...]] = AttrConstraint(
    f"{DENSE_I64_ARRAY.description} whose value is non-negative",
    lambda it: DENSE_I64_ARRAY.accepts(it) and min(DENSE_I64_ARRAY.decode(it), default=0) >= 0,
    DENSE_I64_ARRAY.decode,
    DENSE_I64_ARRAY.encode,
    DENSE_I64_ARRAY.notation,
)
COPY_BACK_OPS = ("bufferization.materialize_in_destination", "linalg.copy", "none")


def _is_permutation(numbers: Sequence[int]) -> bool:
    return sorted(numbers) == [*range(len(numbers))]


class _OnLinalgOps(TransformOp):
    """Replaces its targets."""

    consumes: ClassVar[tuple[str, ...]] = ("target",)
    reports_lost_handles = True


class _ChangeOfForm(_OnLinalgOps):
    assembly_format = f"$target {FUNCTIONAL_TYPE}"

    target = Operand(OP_HANDLE)
    transformed = Result(OP_HANDLE)


class Generalize(_ChangeOfForm):
    name = "transform.structured.generalize"


class Specialize(_ChangeOfForm):
    name = "transform.structured.specialize"


class Interchange(_ChangeOfForm):
    name = "transform.structured.interchange"
    assembly_format = f"$target (`iterator_interchange` `=` $iterator_interchange^)? {FUNCTIONAL_TYPE}"

    iterator_interchange = Numbers(_LOOP_NUMBERS)

    def verify(self) -> None:
        if not _is_permutation(order := self.iterator_interchange):
            raise self.error(f"expects iterator_interchange to be a permutation, found {', '.join(map(str, order))}")


class Pad(_OnLinalgOps):
    name = "transform.structured.pad"
    assembly_format = (
        "$target (`pad_to_multiple_of` ` ` `[` $multiples^ `]`)? "
        f"(`use_prescribed_tensor_shapes` $use_prescribed_tensor_shapes^)? {FUNCTIONAL_TYPE}"
    )

    target = Operand(OP_HANDLE)
    multiples, pad_to_multiple_of, static_pad_to_multiple_of = size_list()
    padding_values = Property(array_of("array attribute", ANY_ATTR), default=())
    padding_dimensions = Property(I64_ARRAY, default=())
    nofold_flags = Property(I64_ARRAY, default=())
    transpose_paddings = Property(array_of("array of arrays of i64", I64_ARRAY), default=())
    copy_back_op = Property(STRING_ATTR, default=COPY_BACK_OPS[0])
    use_prescribed_tensor_shapes = Flag()
    padded = Result(OP_HANDLE)
    pad = Result(OP_HANDLE)
    copy = Result(OP_HANDLE)

    def verify(self) -> None:
        if not {*self.nofold_flags} <= {0, 1}:
            raise self.error(f"expects nofold_flags to contain booleans (0/1), found {[*self.nofold_flags]}")
        if min(self.padding_dimensions, default=0) < 0:
            raise self.error(
                f"expects padding_dimensions to contain positive integers, found {[*self.padding_dimensions]}"
            )
        if self.multiples and len(self.multiples) != len(self.padding_dimensions):
            raise self.error("expects as many multiples as padding_dimensions")
        for order in self.transpose_paddings:
            if not _is_permutation(order):
                raise self.error(f"expects transpose_paddings to be a permutation, found {[*order]}")
        if self.copy_back_op not in COPY_BACK_OPS:
            raise self.error("invalid copy_back_op")


class Pack(_OnLinalgOps):
    name = "transform.structured.pack"
    assembly_format = f"$target `packed_sizes` `=` `[` $sizes `]` {FUNCTIONAL_TYPE}"

    target = Operand(OP_HANDLE)
    packed_sizes = Operands(OP_HANDLE)
    static_packed_sizes = Property(DENSE_I64_ARRAY, default=())
    sizes = IndexList(packed_sizes, static_packed_sizes)
    packed_op = Result(OP_HANDLE)


class PackTranspose(_OnLinalgOps):
    name = "transform.structured.pack_transpose"
    assembly_format = (
        "$target_pack_or_un_pack_op `with_compute_op` `(` $target_linalg_op `)` "
        f"(`outer_perm` `=` $outer_perm^)? (`inner_perm` `=` $inner_perm^)? {FUNCTIONAL_TYPE}"
    )
    consumes = ("target_pack_or_un_pack_op", "target_linalg_op")

    target_pack_or_un_pack_op = Operand(OP_HANDLE)
    target_linalg_op = Operand(OP_HANDLE)
    outer_perm = Numbers()
    inner_perm = Numbers()
    packed_op = Result(OP_HANDLE)
    pack_op = Result(OP_HANDLE)
    un_pack_op = Result(OP_HANDLE)

    def verify(self) -> None:
        for name, order in ("inner_perm", self.inner_perm), ("outer_perm", self.outer_perm):
            if not _is_permutation(order):
                raise self.error(f'"{name}" is not a valid permutation')
        if not self.inner_perm and not self.outer_perm:
            raise self.error(' at least one of "inner_perm" or "outer_perm" must be specified')


class LowerPack(_OnLinalgOps):
    name = "transform.structured.lower_pack"
    assembly_format = f"$target {FUNCTIONAL_TYPE}"

    target = Operand(handle_to("linalg.pack"))
    pad_like_as_slice = Property(BOOL_ATTR, default=True, key="lowerPadLikeWithInsertSlice")
    pad_op = Result(handle_to("tensor.pad"))
    expand_shape_op = Result(handle_to("tensor.expand_shape"))
    transpose_op = Result(handle_to("linalg.transpose"))


class LowerUnPack(_OnLinalgOps):
    name = "transform.structured.lower_unpack"
    assembly_format = f"$target {FUNCTIONAL_TYPE}"

    target = Operand(handle_to("linalg.unpack"))
    unpad_like_as_slice = Property(BOOL_ATTR, default=True, key="lowerUnpadLikeWithExtractSlice")
    empty_op = Result(handle_to("tensor.empty"))
    transpose_op = Result(handle_to("linalg.transpose"))
    collapse_shape_op = Result(handle_to("tensor.collapse_shape"))
    extract_slice_op = Result(handle_to("tensor.extract_slice"))
