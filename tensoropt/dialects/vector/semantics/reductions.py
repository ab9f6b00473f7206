"""Products, reductions and scans. Each combines two elements by running the arith op that its kind names."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from tensoropt.dialects.vector import ops
from tensoropt.dialects.vector.semantics.elements import select
from tensoropt.execute.equivalence.liberties import SUMMATION_ORDER
from tensoropt.execute.interpreter import floats, integers, literals
from tensoropt.execute.interpreter.arrays import UNSPECIFIED, Array, joined
from tensoropt.execute.interpreter.elementwise import Elements
from tensoropt.execute.interpreter.faults import UnsupportedError, require_shape
from tensoropt.execute.interpreter.literals import Scalar
from tensoropt.execute.interpreter.machine import Machine, semantics
from tensoropt.ir.builtin.types import FloatType, IntegerType, Type
from tensoropt.ir.operation import Operation
from tensoropt.ir.unregistered import op_kind
from tensoropt.ir.values import Value


class _Scalar:
    """A scalar op, to run on whole arrays."""

    def __init__(self, name: str, operands: Sequence[Type], result: Type, machine: Machine, **flags: object) -> None:
        self._op = op_kind(name).build([*map(Value, operands)], [result], **flags)  # type: ignore[arg-type]
        self._machine = machine

    def __call__(self, *operands: Array) -> Array:
        values = self._machine.values
        values.update(zip(self._op.operands, operands, strict=True))
        self._machine.run_ops([self._op])
        for operand in self._op.operands:
            del values[operand]
        return values.pop(self._op.results[0])


def _combiner(kind: str, scalar: Scalar, machine: Machine, **flags: object) -> _Scalar:
    is_float = isinstance(scalar, FloatType)
    name = kind + "if"[is_float] if kind in ("add", "mul", "and", "or", "xor") else kind
    if name.endswith("f") != is_float or (is_float and kind in ("and", "or", "xor")):
        raise UnsupportedError(f"<{kind}> does not combine '{scalar}' elements")
    return _Scalar(f"arith.{name}", [scalar] * 2, scalar, machine, **(flags if is_float else {}))


def _neutral(kind: str, scalar: Scalar) -> Array:
    """What a reduction of no elements gives. For the least or the greatest float, targets differ."""
    if isinstance(scalar, FloatType):
        data = floats.from_integers(np.array([int(kind == "mul")]), scalar)
        return Array(data.reshape(()), None if kind in ("add", "mul") else UNSPECIFIED)
    least = integers.least(scalar.width)
    number = {"mul": 1, "and": -1, "minui": -1, "minsi": -least - 1, "maxsi": least}.get(kind, 0)
    return Array(integers.wrap(np.array([number], object), scalar.width).reshape(()))


def _mask_of(op: ops.Maskable, machine: Machine) -> Array | None:
    masking = op.masking_op
    return machine[masking.mask] if masking else None


def _rows(array: Array, kept: Sequence[int]) -> Array:
    """With all other dims merged into the first."""
    others = [dim for dim in range(len(array.shape)) if dim not in kept]
    return array.transpose([*others, *kept]).reshape([-1, *[array.shape[dim] for dim in kept]])


def _reduce(combine: _Scalar, total: Array, terms: Array, mask: Array | None, machine: Machine) -> Array:
    """Along the first dim of the terms, in order."""
    machine.foresee(terms.shape[0])
    for position in range(terms.shape[0]):
        combined = combine(total, terms[position,])
        total = combined if mask is None else select(mask[position,], combined, total)
    return total


def _in_any_order(op: Operation, total: Array, parts: Sequence[Array], machine: Machine) -> Array:
    """A float sum whose order is open, as a run that uses its liberties has it. It is of these parts' rows."""
    scalar, leeway = literals.scalar_of(op.result_types[0]), machine.leeway
    if not isinstance(scalar, FloatType):
        return total
    machine.liberties.add(SUMMATION_ORDER)
    if leeway is None or SUMMATION_ORDER not in leeway.of(op, SUMMATION_ORDER):
        return total
    rows = np.concatenate([floats.as_doubles(floats.numbers(it.data, scalar)) for it in parts])
    elements, values = Elements(machine, [total]), floats.numbers(total.data, scalar)
    moved = leeway.rounding(values, np.abs(rows).sum(0), len(rows), scalar, elements.flag)
    return Array(floats.rounded(np.asarray(moved), scalar), elements.flaws)


@semantics(ops.Reduction)
def _reduction(op: ops.Reduction, machine: Machine) -> Array:
    scalar, mask = literals.scalar_of(op.dest.type), _mask_of(op, machine)
    machine.allocate(machine[op.vector].shape)
    terms = machine[op.vector].reshape([-1])
    if mask is not None:
        terms = terms[np.flatnonzero(mask.data),]
    if op.acc:
        terms = joined([machine[op.acc][None,], terms], np.concatenate)
    total = _neutral(op.kind, scalar)
    if terms.shape[0]:
        combine = _combiner(op.kind, scalar, machine, fastmath=op.fastmath)
        total = _reduce(combine, terms[0,], terms[1:,], None, machine)
        if op.kind == "add" and "reassoc" in op.fastmath:
            total = _in_any_order(op, total, [terms], machine)
    return total if mask is None else Array(total.data, np.maximum(total.worst_flaw, mask.worst_flaw))


@semantics(ops.MultiReduction)
def _multi_reduction(op: ops.MultiReduction, machine: Machine) -> Array:
    acc, mask = machine[op.acc], _mask_of(op, machine)
    machine.allocate(machine[op.source].shape)
    terms, combine = (
        _rows(machine[op.source], op.kept_dims),
        _combiner(op.kind, literals.scalar_of(op.acc.type), machine),
    )
    total = _reduce(combine, acc, terms, None if mask is None else _rows(mask, op.kept_dims), machine)
    return _in_any_order(op, total, [acc[None,], terms], machine) if op.kind == "add" and terms.shape[0] > 1 else total


def _promoted(value: Value, scalar: Scalar, machine: Machine) -> Array:
    """A contraction's inputs may be narrower than its accumulator."""
    own = literals.scalar_of(value.type)
    if own is scalar:
        return machine[value]
    if type(own) is not type(scalar) or own.width >= scalar.width:
        raise UnsupportedError(f"'{own}' cannot be promoted to '{scalar}'")
    return _Scalar("arith.extsi" if isinstance(own, IntegerType) else "arith.extf", [own], scalar, machine)(
        machine[value]
    )


@semantics(ops.Contract)
def _contract(op: ops.Contract, machine: Machine) -> Array:
    """It reduces the products, and then combines that with the accumulator."""
    scalar, acc, mask = literals.scalar_of(op.acc.type), machine[op.acc], _mask_of(op, machine)
    shape = machine.vector_shape(op.expected_mask_type())
    machine.allocate(shape)
    factors = []
    for value, loops in zip((op.lhs, op.rhs), op.operand_loops, strict=False):
        require_shape("an input", machine[value].shape, [shape[loop] for loop in loops])
        arranged = _promoted(value, scalar, machine).transpose([loops.index(it) for it in sorted(loops)])
        factors.append(arranged.reshape([size if loop in loops else 1 for loop, size in enumerate(shape)]))
    kept = op.operand_loops[2]
    require_shape("the accumulator", acc.shape, [shape[loop] for loop in kept])
    terms = _rows(_combiner("mul", scalar, machine)(*factors), kept)
    mask, combine = None if mask is None else _rows(mask, kept), _combiner(op.kind, scalar, machine)
    if op.kind != "add":
        return _reduce(combine, acc, terms, mask, machine)
    total = combine(_reduce(combine, _neutral(op.kind, scalar).broadcast(acc.shape), terms, mask, machine), acc)
    if mask is not None:
        total = select(Array(np.asarray(mask.data.any(0)), mask.flaws_or_sound().max(0)), total, acc)
    return _in_any_order(op, total, [acc[None,], terms], machine)


def _fused_multiply_add(scalar: Scalar, machine: Machine) -> _Scalar:
    return _Scalar("math.fma", [scalar] * 3, scalar, machine)


@semantics(ops.Fma)
def _fma(op: ops.Fma, machine: Machine) -> Array:
    return _fused_multiply_add(literals.scalar_of(op.result.type), machine)(*machine.arrays(op.operands))


@semantics(ops.OuterProduct)
def _outer_product(op: ops.OuterProduct, machine: Machine) -> Array:
    scalar, mask = literals.scalar_of(op.result.type), _mask_of(op, machine)
    left, right = machine[op.lhs], machine[op.rhs]
    require_shape("the result", left.shape + right.shape, machine.vector_shape(op.result.type))
    left = left.reshape(left.shape + (1,) * len(right.shape))
    if op.acc and op.kind == "add" and isinstance(scalar, FloatType):
        result = _fused_multiply_add(scalar, machine)(left, right, machine[op.acc])
    else:
        result = _combiner("mul", scalar, machine)(left, right)
        result = _combiner(op.kind, scalar, machine)(result, machine[op.acc]) if op.acc else result
    if mask is None:
        return result
    return select(mask, result, machine[op.acc] if op.acc else Array(result.data, UNSPECIFIED))


@semantics(ops.Scan)
def _scan(op: ops.Scan, machine: Machine) -> list[Array]:
    """Only an exclusive scan uses the initial value. The second result is the last slice of the first."""
    combine, dim = _combiner(op.kind, literals.scalar_of(op.dest.type), machine), op.reduction_dim
    terms, initial = machine[op.source].moved(lambda it: np.moveaxis(it, dim, 0)), machine[op.initial_value]
    require_shape("the initial value", initial.shape, terms.shape[1:])
    machine.allocate(terms.shape)
    totals = [terms[0,] if op.inclusive else initial]
    for position in range(1, terms.shape[0]):
        totals.append(combine(totals[-1], terms[position - (not op.inclusive),]))
    return [joined(totals, lambda it: np.stack(it, dim)), totals[-1]]
