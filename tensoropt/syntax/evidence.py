"""What the text of one chunk shows about the release that it is written for."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tensoropt.ir.elements import DenseElementsAttr
from tensoropt.ir.forms import MEMOIZED_MAPS, SEGMENT_SIZES, Form
from tensoropt.ir.operation import Operation
from tensoropt.syntax.releases import LATEST, Spelling

if TYPE_CHECKING:
    from tensoropt.syntax.statement import Statement

# The latest grammar reads these old forms too. Only what the op then lacks gives them away.
_TELLING_PROPERTIES = {
    "affine.delinearize_index": "static_basis",
    "linalg.fill": SEGMENT_SIZES,
    "linalg.winograd_filter_transform": "fmr",
    "linalg.winograd_input_transform": "fmr",
    "linalg.winograd_output_transform": "fmr",
    "tensor.expand_shape": "static_output_shape",
}


def has_channel_loop_last(form: Form) -> bool:
    is_conv_3d = form.kind.name == "linalg.conv_3d_ncdhw_fcdhw"
    return is_conv_3d and "-> (d0, d8, " in str(form.attributes.entries.get(MEMOIZED_MAPS))


def lacks_init_argument(op: Operation) -> bool:
    return any(len(block.arguments) == len(op.operands) - 1 for region in op.regions for block in region.blocks)


def ends_with_yield(op: Operation) -> bool:
    ends = [block.last for region in op.regions for block in region.blocks]
    return any(end is not None and end.name == "scf.yield" and not end.operands for end in ends)


_TELLING_OPS: dict[str, Callable[[Operation], bool]] = {
    "linalg.conv_3d_ncdhw_fcdhw": lambda op: has_channel_loop_last(op.form),
    "linalg.map": lacks_init_argument,
    "scf.parallel": ends_with_yield,
}


class ReleaseEvidence:
    """New spellings matter only beside an old one, so they are worked out from `statements` only then."""

    def __init__(self) -> None:
        self.offsets: dict[Spelling, int] = {}  # Where each first occurs.
        self.statements: list[tuple[Statement, Operation]] = []  # Those that were parsed: each spelling at least once.

    def note(self, spelling: Spelling, offset: int) -> None:
        self.offsets[spelling] = min(offset, self.offsets.get(spelling, offset))

    @property
    def last(self) -> int:
        """No later release accepts all the spellings noted."""
        return min((spelling.last for spelling in self.offsets), default=LATEST)

    def suggests_old_release(self, root: Operation) -> bool:
        if self.last < LATEST:
            return True
        has_telling_ops = False
        for _, op in self.statements:
            key, properties = _TELLING_PROPERTIES.get(op.name), op.properties
            if (key and key not in properties) or type(properties.get(SEGMENT_SIZES)) is DenseElementsAttr:
                return True
            has_telling_ops |= op.name in _TELLING_OPS
        return has_telling_ops and any(_TELLING_OPS[op.name](op) for op in root.walk() if op.name in _TELLING_OPS)
