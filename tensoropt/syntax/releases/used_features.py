"""What the text of one chunk shows about the release that it is written for."""

from __future__ import annotations

from collections.abc import Callable
from itertools import chain
from typing import NamedTuple

from tensoropt.ir.builtin.elements import DenseElementsAttr
from tensoropt.ir.forms import SEGMENT_SIZES
from tensoropt.ir.operation import Operation
from tensoropt.ir.traits import ReleaseDependent
from tensoropt.syntax.releases import (
    NATIVE,
    OLDEST,
    TRUNK,
    Feature,
)


class WrittenAs(NamedTuple):
    """What the text of an op showed that the op itself does not."""

    name: str  # In quotes, for the generic form.
    keys: tuple[str, ...]  # Of the properties that it gave, as against those filled in by default.
    features: tuple[Feature, ...]


class UsedFeatures:
    """New features matter only beside an old one, so they are worked out from `parsed` only then."""

    def __init__(self) -> None:
        self.declared: int | None = None  # The release that the user named.
        # Says of an op in generic form whether to take it as unregistered; see `reading/loading.py`.
        self.passes_through: Callable[[str], bool] = lambda name: False
        self.script_is_text = False  # Likewise for all transform ops, in either form.
        self.offsets: dict[Feature, int] = {}  # Where each first occurs.
        # The ops that were parsed, and not recalled, by the fields of a WrittenAs.
        self.parsed: dict[tuple[str, tuple[str, ...], tuple[Feature, ...]], list[Operation]] = {}
        self._ops_show_other_release: bool | None = None

    def note(self, feature: Feature, offset: int) -> None:
        self.offsets[feature] = min(offset, self.offsets.get(feature, offset))

    @property
    def first(self) -> int:
        """No earlier release accepts all the spellings noted."""
        return self.declared or max((feature.first for feature in self.offsets), default=OLDEST)

    @property
    def last(self) -> int:
        """No later release accepts all the spellings noted."""
        return self.declared or min((feature.last for feature in self.offsets), default=TRUNK)

    def release_matters(self, root: Operation) -> bool:
        """If not, the text is taken as the native release's, and nothing about the others is imported."""
        return self.declared is not None or self.suggests_other_release(root) or self._may_have_meant_otherwise()

    def _may_have_meant_otherwise(self) -> bool:
        return any(
            op.may_have_meant_otherwise(is_custom=name[0] != '"')
            for (name, _, _), ops in self.parsed.items()
            for op in ops
            if isinstance(op, ReleaseDependent)
        )

    def suggests_other_release(self, root: Operation) -> bool:
        if self.declared not in (None, NATIVE) or not all(feature.is_in(NATIVE) for feature in self.offsets):
            return True
        if self._ops_show_other_release is None:
            self._ops_show_other_release = self._has_telling_op(root)
        return self._ops_show_other_release

    def _has_telling_op(self, root: Operation) -> bool:
        bodies_matter = False
        for op in chain.from_iterable(self.parsed.values()):
            if type(op.properties.get(SEGMENT_SIZES)) is DenseElementsAttr:
                return True
            if isinstance(op, ReleaseDependent):
                if op.shows_other_release():
                    return True
                bodies_matter |= op.body_shows_release
        # An op that was recalled has a body of its own.
        return bodies_matter and any(
            op.body_shows_release and op.shows_other_release() for op in root.walk_inside_out(ReleaseDependent)
        )
