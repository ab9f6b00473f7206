"""What old releases write otherwise in the generic form of a linalg op: iterator types, and memoized maps."""

from __future__ import annotations

from collections.abc import Iterator

from tensoropt.dialects.linalg.ops import Structured
from tensoropt.dialects.linalg.ops.named import FORMER_MAPS, MEMOIZED_MAPS, kinds_of
from tensoropt.dialects.linalg.ops.structured import ITERATOR_TYPE, REDUCTION
from tensoropt.dialects.linalg.releases import history
from tensoropt.dialects.linalg.releases.history import RELEASES
from tensoropt.dialects.linalg.releases.ops import CONV_FGCHW
from tensoropt.ir.builtin.attributes import ArrayAttr, StringAttr
from tensoropt.ir.builtin.enums import EnumAttr
from tensoropt.ir.forms import Form
from tensoropt.syntax.releases import NATIVE, Feature
from tensoropt.syntax.releases.dialect import Dictionary


def _subclasses(kind: type[Structured]) -> list[type[Structured]]:
    return [kind, *(it for subclass in kind.__subclasses__() for it in _subclasses(subclass))]


_KINDS = {*kinds_of(Structured), *_subclasses(Structured)}  # With the retired ones.


@RELEASES.attribute_features(CONV_FGCHW)
def memoized_filter_layout(op: Structured) -> Iterator[Feature]:
    maps = str(op.attributes.entries.get(MEMOIZED_MAPS))
    if FORMER_MAPS[op.name] in maps:
        yield history.GROUPS_FIRST_FILTER
    elif "-> (d2, d1, d5, d6, d7)" in maps:
        yield history.FILTERS_FIRST_FILTER


@RELEASES.generic_upgrades(*_KINDS)
def upgrade_dictionaries(form: Form, properties: Dictionary, attributes: Dictionary) -> Iterator[Feature]:
    # It caches what the op's name implies. Releases number the loops of some ops differently, and work it out anew.
    maps, name = attributes.pop(MEMOIZED_MAPS, None), form.kind.name
    if name == "linalg.conv_3d_ncdhw_fcdhw" and FORMER_MAPS[name] in str(maps):
        yield history.CHANNEL_LOOP_LAST
    iterators = properties.get("iterator_types")
    if isinstance(iterators, ArrayAttr) and iterators.elements:
        words = [it.value if isinstance(it, StringAttr) else "" for it in iterators.elements]
        words = [REDUCTION if word == "window" else word for word in words]
        if all(word in ITERATOR_TYPE.cases for word in words):
            properties["iterator_types"] = ArrayAttr(map(ITERATOR_TYPE.of, words))
            yield history.STRING_ITERATORS


@RELEASES.generic_downgrades(*_KINDS)
def downgrade_dictionaries(properties: Dictionary, attributes: Dictionary, release: int) -> None:
    if release < NATIVE:
        attributes.pop(MEMOIZED_MAPS, None)
    iterators = properties.get("iterator_types")
    if isinstance(iterators, ArrayAttr) and history.STRING_ITERATORS.is_in(release):
        words = [StringAttr(it.text) if isinstance(it, EnumAttr) else it for it in iterators.elements]
        properties["iterator_types"] = ArrayAttr(words)
