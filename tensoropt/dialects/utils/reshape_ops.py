"""Ops that merge or split dims."""

from __future__ import annotations

from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.ir.declarations.constraints import I64_ARRAY, AttrConstraint, array_of
from tensoropt.ir.declarations.fields import Operand, Property, Result, index_list
from tensoropt.ir.traits import Pure
from tensoropt.shapes.reassociation import Reassociation

_GROUPS = array_of("Array of 64-bit integer array attributes", I64_ARRAY)
_REASSOCIATION: AttrConstraint[Reassociation] = AttrConstraint(
    _GROUPS.description, _GROUPS.accepts, lambda it: Reassociation(_GROUPS.decode(it)), _GROUPS.encode
)


class Reassociative(Pure):
    """A collapse or an expansion. A subclass narrows the types of `src` and `result`."""

    assembly_format = "$src $reassociation attr-dict `:` type($src) `into` type($result)"

    src = Operand()
    reassociation = Property(_REASSOCIATION)
    result = Result()


class Expansion(Reassociative):
    assembly_format = (
        "$src $reassociation `output_shape` ` ` `[` $mixed_output_shape `]` "
        "attr-dict `:` type($src) `into` type($result)"
    )

    mixed_output_shape, output_shape, static_output_shape = index_list()

    def verify_output_shape_operands(self) -> None:
        have, want = len(self.output_shape), self.static_output_shape.count(DYNAMIC)
        if have != want:
            raise self.error(
                "mismatch in dynamic dims in output_shape and static_output_shape: static_output_shape has "
                f"{want} dynamic dims while output_shape has {have} values"
            )
