"""Which values an affine map may take as dims, and which as symbols.

A symbol does not change within its function's loops. A dim is a symbol, or an affine function of the induction
variables of affine loops.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin.types import DYNAMIC, INDEX, MemRefType
from tensoropt.ir.operation import Operation
from tensoropt.ir.registry import DIALECTS_IN_USE
from tensoropt.ir.traits import is_pure
from tensoropt.ir.values import Value

_MAX_SEARCH = 256  # How many values to look at. Beyond that, the answer is in doubt.
_LOOPS = ("affine.for", "affine.parallel")
_AFFINE_FUNCTIONS = ("affine.apply", "affine.delinearize_index", "affine.linearize_index")
_DIM_OPS = ("tensor.dim", "memref.dim")
# Of the ops that take a memref's dynamic sizes, where those begin among the operands.
_FIRST_SIZES: dict[str, Callable[[Operation], int]] = {
    "memref.alloc": lambda op: 0,
    "memref.view": lambda op: 2,
    "memref.subview": lambda op: sum((op.form.segment_sizes or ())[:2]),
}


def is_valid_symbol(value: Value, in_doubt: bool = False) -> bool:
    """Whether it is defined at the top level of its function, or safely computed from such indices alone.

    `in_doubt` is the answer where that depends on an op of a dialect that we do not know, or on very many ops.
    """
    pending, seen = [value], {value}
    while pending:
        value = pending.pop()
        if value.type is not INDEX:
            return False
        if is_top_level(value):
            continue
        op = value.op
        if op is None:
            return False
        if not op.is_registered or len(seen) > _MAX_SEARCH:
            return in_doubt
        sources = _sources_of_size(op) if op.name in _DIM_OPS else op.operands if is_pure(op) else None
        if sources is None:
            return False
        pending += [source for source in sources if source not in seen]
        seen.update(sources)
    return True


def is_valid_dim(value: Value, in_doubt: bool = False) -> bool:
    pending, seen = [value], {value}
    while pending:
        value = pending.pop()
        op = value.op
        if op is not None and op.name in _AFFINE_FUNCTIONS:
            if len(seen) > _MAX_SEARCH:
                return in_doubt
            sources = () if is_top_level(value) else op.operands
            pending += [source for source in sources if source not in seen]
            seen.update(sources)
        elif not is_induction_variable(value) and not is_valid_symbol(value, in_doubt):
            return False
    return True


def is_dim_only(value: Value) -> bool:
    """Whether it is known to be a valid dim and no valid symbol. Not even `affine.apply` takes that as a symbol."""
    return is_valid_dim(value) and not is_valid_symbol(value, in_doubt=True)


def has_affine_loops() -> bool:
    """Whether any program has. Until then no value is a dim only, which saves asking."""
    return "affine_loops" in DIALECTS_IN_USE


def has_dim_as_symbol(op: Operation, map_: AffineMap) -> bool:
    """Of an op whose operands are the map's."""
    return has_affine_loops() and any(map(is_dim_only, op.operands[map_.dim_count :])) and not is_in_unknown_op(op)


def is_induction_variable(value: Value) -> bool:
    """Of an affine loop."""
    loop = value.block.parent if value.op is None and value.block else None
    return loop is not None and loop.name in _LOOPS and (loop.name != "affine.for" or value.index == 0)


def is_in_unknown_op(op: Operation) -> bool:
    """Such an op, `gpu.func` for one, may have a top level of its own. So nothing in it can be called invalid."""
    parent = op.parent
    while parent is not None and parent.is_registered and not parent.is_isolated:
        parent = parent.parent
    return parent is not None and not parent.is_registered


def is_top_level(value: Value) -> bool:
    parent = value.block.parent if value.block else None
    return parent is not None and parent.is_isolated


def _sources_of_size(op: Operation) -> Sequence[Value] | None:
    """The indices that decide what a `dim` op gives, if they are known."""
    source, dim = op.operands[0], op.operands[1].constant_int
    if is_top_level(source):
        return ()
    while source.op is not None and source.op.name == "memref.cast" and isinstance(source.type, MemRefType):
        source = source.op.operands[0]
    producer = source.op
    if dim is None or producer is None or producer.name not in _FIRST_SIZES or not 0 <= dim < len(source.shape):
        return None
    if source.shape[dim] != DYNAMIC:
        return ()
    return [producer.operands[_FIRST_SIZES[producer.name](producer) + source.shape[:dim].count(DYNAMIC)]]
