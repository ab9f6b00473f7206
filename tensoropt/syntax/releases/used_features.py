"""What the text of one chunk shows about the release that it is written for."""

from __future__ import annotations

from collections.abc import Callable
from itertools import chain
from typing import NamedTuple

from tensoropt.ir.builtin.elements import DenseElementsAttr
from tensoropt.ir.builtin.types import I1
from tensoropt.ir.forms import MEMOIZED_MAPS, SEGMENT_SIZES, Form
from tensoropt.ir.operation import Operation
from tensoropt.syntax.releases import (
    FILTERS_FIRST_FILTER,
    GROUPS_FIRST_FILTER,
    LATEST,
    OLDEST,
    ONCE_IGNORED_CAST,
    Feature,
)

# The latest grammar reads these old forms too. Only what the op then lacks gives them away.
_TELLING_PROPERTIES = {
    "affine.delinearize_index": "static_basis",
    "linalg.fill": SEGMENT_SIZES,
    "linalg.winograd_filter_transform": "fmr",
    "linalg.winograd_input_transform": "fmr",
    "linalg.winograd_output_transform": "fmr",
    "tensor.expand_shape": "static_output_shape",
}
_GROUPED_CONVOLUTION = "linalg.conv_2d_ngchw_fgchw"


def has_channel_loop_last(form: Form) -> bool:
    is_conv_3d = form.kind.name == "linalg.conv_3d_ncdhw_fcdhw"
    return is_conv_3d and "-> (d0, d8, " in str(form.attributes.entries.get(MEMOIZED_MAPS))


def memoized_filter_layout(form: Form) -> Feature | None:
    """The generic form of a grouped convolution may show which maps its release gave it."""
    if form.kind.name != _GROUPED_CONVOLUTION:
        return None
    maps = str(form.attributes.entries.get(MEMOIZED_MAPS))
    layouts = {"-> (d1, d2, d5, d6, d7)": GROUPS_FIRST_FILTER, "-> (d2, d1, d5, d6, d7)": FILTERS_FIRST_FILTER}
    return next((feature for results, feature in layouts.items() if results in maps), None)


def ors_booleans(op: Operation) -> bool:
    body = [nested for region in op.regions for block in region.blocks for nested in block]
    return any(nested.name == "arith.ori" and nested.result_types == (I1,) for nested in body)


def lacks_init_argument(op: Operation) -> bool:
    return any(len(block.arguments) == len(op.operands) - 1 for region in op.regions for block in region.blocks)


def ends_with_yield(op: Operation) -> bool:
    ends = [block.last for region in op.regions for block in region.blocks]
    return any(end is not None and end.name == "scf.yield" and not end.operands for end in ends)


_TELLING_OPS: dict[str, Callable[[Operation], bool]] = {
    _GROUPED_CONVOLUTION: lambda op: memoized_filter_layout(op.form) is GROUPS_FIRST_FILTER,
    "linalg.conv_3d_ncdhw_fcdhw": lambda op: has_channel_loop_last(op.form),
    "linalg.map": lacks_init_argument,
    "scf.parallel": ends_with_yield,
}


class WrittenAs(NamedTuple):
    """What the text of an op showed that the op itself does not."""

    name: str  # In quotes, for the generic form.
    keys: tuple[str, ...]  # Of the properties that it gave, as against those filled in by default.
    features: tuple[Feature, ...]


class UsedFeatures:
    """New features matter only beside an old one, so they are worked out from `parsed` only then."""

    def __init__(self) -> None:
        self.declared: int | None = None  # The release that the user named.
        self.offsets: dict[Feature, int] = {}  # Where each first occurs.
        # The ops that were parsed, and not recalled, by the fields of a WrittenAs.
        self.parsed: dict[tuple[str, tuple[str, ...], tuple[Feature, ...]], list[Operation]] = {}

    def note(self, feature: Feature, offset: int) -> None:
        self.offsets[feature] = min(offset, self.offsets.get(feature, offset))

    @property
    def first(self) -> int:
        """No earlier release accepts all the spellings noted."""
        return self.declared or max((feature.first for feature in self.offsets), default=OLDEST)

    @property
    def last(self) -> int:
        """No later release accepts all the spellings noted."""
        return self.declared or min((feature.last for feature in self.offsets), default=LATEST)

    def release_matters(self, root: Operation) -> bool:
        """If not, the text is taken as the latest release's, and nothing about the others is imported."""
        return self.declared is not None or self.suggests_old_release(root) or self._may_have_meant_otherwise()

    def _may_have_meant_otherwise(self) -> bool:
        return any(
            op.name == _GROUPED_CONVOLUTION
            or (op.name in ONCE_IGNORED_CAST and "cast" in op.properties)
            or (name[0] != '"' and op.dialect == "linalg" and ors_booleans(op))
            for (name, _, _), ops in self.parsed.items()
            if "linalg." in name
            for op in ops
        )

    def suggests_old_release(self, root: Operation) -> bool:
        if self.last < LATEST or any(feature.last < LATEST for feature in self.offsets):
            return True
        has_telling_ops = False
        for op in chain.from_iterable(self.parsed.values()):
            key, properties = _TELLING_PROPERTIES.get(op.name), op.properties
            if (key and key not in properties) or type(properties.get(SEGMENT_SIZES)) is DenseElementsAttr:
                return True
            has_telling_ops |= op.name in _TELLING_OPS
        return has_telling_ops and any(_TELLING_OPS[op.name](op) for op in root.walk() if op.name in _TELLING_OPS)
