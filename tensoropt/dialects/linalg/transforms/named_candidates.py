"""The named ops that have the loops of a given generic. They are those that mlir-opt specializes to.

Each family only guesses its ops from the maps. What decides is that the op, once built, has those maps and loops.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from tensoropt.dialects.linalg.ops import BatchMatmul, Broadcast, Convolution, Copy, Fill, Matmul, Named, Transpose
from tensoropt.dialects.linalg.ops.bodies import BodyTemplate
from tensoropt.dialects.linalg.ops.named import StridedConvolution, decode_maps, kinds_of
from tensoropt.dialects.linalg.ops.scalars import UnsupportedTypesError
from tensoropt.dialects.linalg.ops.structured import REDUCTION, scalar_type, tensor_types
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin.types import FloatType, Type
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.registry import find_op_kind
from tensoropt.ir.values import Value
from tensoropt.shapes.loop_forms import loop_renaming
from tensoropt.shapes.loops import Maps, loop_sizes, reaches_each_element


class LoopNest(NamedTuple):
    """All of a generic with one output but its body."""

    types: tuple[Type, ...]
    maps: Maps
    iterator_types: tuple[str, ...]


class Candidate(NamedTuple):
    kind: type[Named]
    properties: Mapping[str, Any]
    input_order: tuple[int, ...]  # Which input of the generic each of its own is.
    template: BodyTemplate
    fault: str | None  # The verifier's complaint, where the op asks more of its types than a generic does.


class _Guess(NamedTuple):
    kind: type[Named]
    properties: Mapping[str, Any] = {}
    swaps_inputs: bool = False


# mlir-opt leaves a generic alone whose body has one of these, though a named op may have it too.
_UNMATCHED_IN_MATMULS = ("arith.ori",)
_UNMATCHED_IN_CONVOLUTIONS = (
    *_UNMATCHED_IN_MATMULS,
    "arith.trunci",
    "arith.truncf",
    "arith.fptosi",
    "arith.fptoui",
    "complex.add",
)


@cache
def candidates(nest: LoopNest) -> list[Candidate]:
    """In the order in which to try them."""
    guesses = [*_matmuls(nest), *_convolutions(nest)] if REDUCTION in nest.iterator_types else _parallel_ops(nest)
    return [candidate for guess in guesses if (candidate := _checked(guess, nest))]


def _checked(guess: _Guess, nest: LoopNest) -> Candidate | None:
    kind, properties, swaps_inputs = guess
    order = (1, 0) if swaps_inputs else tuple(range(len(nest.types) - 1))
    inputs = [Value(nest.types[it]) for it in order]
    op = kind.build([inputs, Value(nest.types[-1])], tensor_types(nest.types[-1:]), **properties)
    if not _has_loops(op, nest._replace(maps=(*[nest.maps[it] for it in order], nest.maps[-1]))):
        return None
    try:
        template = op.template
    except UnsupportedTypesError:
        return None
    unmatched = _UNMATCHED_IN_CONVOLUTIONS if isinstance(op, Convolution) else _UNMATCHED_IN_MATMULS
    if any(form.kind.name in unmatched for form, _ in template):
        return None
    try:
        op.verify()
    except MlirError as error:
        return Candidate(kind, properties, order, template, error.diagnostic.message.removeprefix(f"'{op.name}' op "))
    return Candidate(kind, properties, order, template, None)


def _has_loops(op: Named, nest: LoopNest) -> bool:
    if isinstance(op, Fill):  # All elements get one value, so the order does not matter.
        return reaches_each_element(nest.maps[-1], op.shapes[-1], loop_sizes(nest.maps, op.shapes))
    renaming = loop_renaming(nest.maps, op.indexing_maps)
    if renaming is None or nest.iterator_types != tuple([op.iterator_types[loop] for loop in renaming]):
        return False
    reductions = [loop for loop in renaming if op.iterator_types[loop] == REDUCTION]
    return reductions == sorted(reductions)  # Their order decides how floats round.


def _named(mnemonic: str) -> type[Named]:
    kind = find_op_kind(f"linalg.{mnemonic}")
    assert kind is not None and issubclass(kind, Named)
    return kind


def _parallel_ops(nest: LoopNest) -> Iterator[_Guess]:
    elements, is_in_order = [*map(scalar_type, nest.types)], all(map_.is_identity for map_ in nest.maps)
    if len(set(elements)) != 1:
        return
    if len(elements) == 2 and elements[0] is nest.types[0]:
        yield from map(_Guess, (Copy, Fill) if is_in_order else (Fill,))
    elif len(elements) == 2 and nest.maps[1].is_identity and (dims := nest.maps[0].projected_dims) is not None:
        loops = range(len(nest.iterator_types))
        if len(dims) < len(loops):
            yield _Guess(Broadcast, {"dimensions": [loop for loop in loops if loop not in dims]})
        else:
            yield _Guess(Copy) if is_in_order else _Guess(Transpose, {"permutation": [*map(dims.index, loops)]})
    if is_in_order and nest.iterator_types and isinstance(elements[0], FloatType):
        if len(elements) == 2:
            yield _Guess(_named("exp"))
        elif len(elements) == 3:
            yield from (_Guess(_named(it), {}, swaps) for it in ("add", "sub", "mul", "div") for swaps in (False, True))


def _matmuls(nest: LoopNest) -> Iterator[_Guess]:
    """With at most one input transposed."""
    kind = {3: Matmul, 4: BatchMatmul}.get(len(nest.iterator_types))
    if kind is None or len(nest.maps) != 3:
        return
    lhs, rhs, result = decode_maps(kind.subscripts)
    if kind is BatchMatmul and nest.maps[2].results[:1] != result.results[:1]:
        return

    def transposed(map_: AffineMap) -> AffineMap:
        return map_.with_results(map_.results[:-2] + map_.results[:-3:-1])

    for maps in (lhs, rhs, result), (transposed(lhs), rhs, result), (lhs, transposed(rhs), result):
        yield from (_Guess(kind, {"indexing_maps": maps, "cast": cast}) for cast in (None, "cast_unsigned"))


@cache
def _convolutions_by_output() -> dict[AffineMap, list[type[Convolution]]]:
    found: dict[AffineMap, list[type[Convolution]]] = {}
    for kind in kinds_of(Convolution):
        found.setdefault(decode_maps(kind.subscripts)[-1], []).append(kind)
    return found


def _convolutions(nest: LoopNest) -> Iterator[_Guess]:
    """And poolings, with the strides and dilations by which the first map moves."""
    for kind in _convolutions_by_output().get(nest.maps[-1], ()):
        loops, image, *others = kind.subscripts.replace(":", "").split()
        if (len(image), len(others) + 1) != (len(nest.maps[0].results), len(nest.maps)):
            continue
        moves = {loop: nest.maps[0].evaluate([int(it == loop) for it in loops]) for loop in loops}
        windows = [(loop, image.index(loop.lower())) for loop in loops if loop.isupper()]
        strides = [moves[loop.lower()][dim] for loop, dim in windows]
        dilations = [moves[loop][dim] for loop, dim in windows]
        if not issubclass(kind, StridedConvolution):
            yield _Guess(kind)
        elif all(strides + dilations):
            yield _Guess(kind, {"strides": strides, "dilations": dilations})
