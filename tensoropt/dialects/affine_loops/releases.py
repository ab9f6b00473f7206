"""The affine loops and accesses in old releases."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tensoropt.dialects.affine.ops import Apply
from tensoropt.dialects.affine.utils.operands import demote_symbols
from tensoropt.dialects.affine_loops.ops import Access, For, Parallel, Yield
from tensoropt.dialects.affine_loops.ops.control import reduces
from tensoropt.dialects.affine_loops.syntax import SHORT_EXTREMA, print_band
from tensoropt.dialects.arith.ops.constraints import ATOMIC_RMW_KINDS
from tensoropt.dialects.builtin.ops import UnrealizedConversionCast
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin.attributes import ArrayAttr, DenseArrayAttr, StringAttr
from tensoropt.ir.builtin.types import I32, IntegerType
from tensoropt.ir.declarations.constraints import I64_ARRAY, is_signless_integer
from tensoropt.ir.forms import SEGMENT_SIZES, Form
from tensoropt.syntax.printing.printer import Printer
from tensoropt.syntax.releases import Feature, FormerMeaning
from tensoropt.syntax.releases.dialect import Dictionary, ReleaseSyntax, insert_before
from tensoropt.syntax.releases.downgrade import Downgrade
from tensoropt.syntax.releases.history import History, PropertyRow
from tensoropt.syntax.releases.sources import SourceReleases

HISTORY = History(
    is_complete=True,
    former_attributes=[PropertyRow(19, "map"), PropertyRow(22, "condition")],
    other_properties=[
        PropertyRow(24, "alignment", "load store vector_load vector_store"),
        *[PropertyRow(24, key, "dma_start") for key in ("src_map", "dst_map")],
        PropertyRow(24, "tag_map", "dma_start dma_wait"),
    ],
)
RELEASES = ReleaseSyntax("affine_loops", HISTORY)

SNAKE_CASE_BOUNDS = Feature("`affine.for` with `lower_bound` and `upper_bound`", last=17)
CHECKED_SYMBOLS = Feature("refusing an induction variable as a symbol of `affine.apply` or of a subscript", 22)
CHECKED_REDUCTIONS = Feature("refusing a minimum or maximum of signless integers in `affine.parallel`", 19)
REDUCTION_NUMBERS = FormerMeaning(
    "`reductions` in the generic form of `affine.parallel`",
    21,
    "numbers its reductions `addf`, `addi`, `assign`, `maximumf`, ...",
    "alphabetically",
)

_BOUND_KEYS = {"lower_bound": "lowerBoundMap", "upper_bound": "upperBoundMap"}
_FORMER_KINDS = (
    *("addf", "addi", "assign", "maximumf", "maxs", "maxu", "minimumf", "mins", "minu"),
    *("mulf", "muli", "ori", "andi"),
)
_INTEGER_EXTREMA = ("maxs", "maxu", "mins", "minu")


@RELEASES.generic_upgrades(For)
def rename_bounds(form: Form, properties: Dictionary, attributes: Dictionary) -> Iterator[Feature]:
    counts = [it.input_count for key in _BOUND_KEYS if isinstance(it := attributes.get(key), AffineMap)]
    if len(counts) == 2 and "lowerBoundMap" not in properties:
        properties.update({new: attributes.pop(old) for old, new in _BOUND_KEYS.items()})
        properties[SEGMENT_SIZES] = DenseArrayAttr([*counts, len(form.operand_types) - sum(counts)], I32)
        yield SNAKE_CASE_BOUNDS


@RELEASES.generic_downgrades(For)
def restore_bound_names(properties: Dictionary, attributes: Dictionary, release: int) -> None:
    if SNAKE_CASE_BOUNDS.is_in(release):
        attributes.update({old: properties[new] for old, new in _BOUND_KEYS.items()}, step=properties["step"])
        properties.clear()


@RELEASES.meanings(For)
def accept_dims_as_symbols(loop: For | Parallel, sources: SourceReleases) -> None:
    """Old releases write such maps, and their generic form need not show its age in any other way."""
    if (sources.is_custom(loop) and sources.admit(CHECKED_SYMBOLS)) or loop.ancestor(For):
        return
    for op in loop.walk():
        if isinstance(op, Apply | Access) and isinstance(map_ := op.properties.get("map"), AffineMap):
            first = len(op.operand_fields) - 1
            demoted = demote_symbols(map_, op.operands[first:])
            if len(demoted.operands) == map_.input_count and demoted.map is not map_:
                op.set_operands(op.operands[:first] + demoted.operands)
                op.update(map=demoted.map)


def _kinds_in(op: Parallel, numbering: Sequence[str]) -> list[str] | None:
    """What its reductions stand for, if they are such numbers and fit the results."""
    attribute = op.properties.get("reductions")
    if attribute is None or not I64_ARRAY.accepts(attribute):
        return None
    numbers = I64_ARRAY.decode(attribute)
    if len(numbers) != len(op.results) or not all(0 <= number < len(numbering) for number in numbers):
        return None
    kinds = [numbering[number] for number in numbers]
    pairs = zip(kinds, op.result_types, strict=True)
    was_unchecked = numbering is _FORMER_KINDS
    fit = all(
        reduces(*it) or (was_unchecked and it[0] in _INTEGER_EXTREMA and is_signless_integer(it[1])) for it in pairs
    )
    return kinds if fit else None


@RELEASES.meanings(Parallel)
def apply_source_meaning(op: Parallel, sources: SourceReleases) -> None:
    accept_dims_as_symbols(op, sources)
    former, current = _kinds_in(op, _FORMER_KINDS), _kinds_in(op, ATOMIC_RMW_KINDS)
    is_renumbered = former is not None and former != current and not sources.is_custom(op)
    if is_renumbered and (current is None or sources.mean(op, REDUCTION_NUMBERS)):
        op.update(reductions=former)
    if not sources.admit(CHECKED_REDUCTIONS) and _kinds_in(op, ["assign"] * len(ATOMIC_RMW_KINDS)):
        _give_extrema_signs(op)


def _give_extrema_signs(op: Parallel) -> None:
    end = op.regions[0].blocks[0].last if op.regions and op.regions[0].blocks else None
    if not isinstance(end, Yield) or end.operand_types != op.result_types or op.next is None:
        return
    for kind, result in zip(op.reductions, op.results, strict=True):
        signless = result.type
        if kind in _INTEGER_EXTREMA and isinstance(signless, IntegerType) and not signless.signedness:
            signed = IntegerType(signless.width, "s" if kind.endswith("s") else "u")
            inner = insert_before(end, UnrealizedConversionCast.build([end.operands[result.index]], [signed]))
            end.set_operand(result.index, inner.results[0])
            outer = insert_before(op.next, UnrealizedConversionCast.build([result], [signless]))
            result.replace_uses_with(outer.results[0], outer.__ne__)
            result.set_type(signed)


@RELEASES.downgrades(Parallel)
def spell_reductions(op: Parallel, downgrade: Downgrade) -> None:
    """As names for the custom form, and as numbers for the generic one."""
    kinds = op.reductions
    if downgrade.is_generic:
        numbering = _FORMER_KINDS if downgrade.release <= REDUCTION_NUMBERS.last else ATOMIC_RMW_KINDS
        op.update(reductions=I64_ARRAY.encode(tuple(map(numbering.index, kinds))))
    else:
        names = [kind.replace("imumf", "f") for kind in kinds] if downgrade.has(SHORT_EXTREMA) else kinds
        op.update(reductions=ArrayAttr(map(StringAttr, names)))


@RELEASES.prints(Parallel, per_form=True)
def print_parallel(op: Parallel, p: Printer) -> str:
    return print_band(op, p, p.attribute(op.properties["reductions"])[1:-1])
