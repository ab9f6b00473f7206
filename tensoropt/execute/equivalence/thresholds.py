"""Finds the sizes and values at which a function may begin to behave otherwise.

An op that compares, divides or loops sets a constant against some value. The constant and its neighbours are traced
back from that value, undoing simple arithmetic on the way, to the sizes and the values of the function's arguments.
"""

from __future__ import annotations

import math
import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple

import numpy as np

from tensoropt.execute.equivalence.inputs import MOST_RANK, VALUE, Knob, Number, is_in_range
from tensoropt.execute.equivalence.structure import attributes_in
from tensoropt.execute.interpreter import floats, literals
from tensoropt.execute.interpreter.arrays import Data, compact
from tensoropt.ir.affine.expressions import AffineExpr, BinaryExpr, ConstantExpr, DimExpr, SymbolExpr
from tensoropt.ir.affine.maps import AffineMap, IntegerSet
from tensoropt.ir.builtin.attributes import Attribute, DenseArrayAttr, FloatAttr, IntegerAttr, SymbolRefAttr
from tensoropt.ir.builtin.elements import DenseElementsAttr, SparseElementsAttr
from tensoropt.ir.builtin.types import (
    DYNAMIC,
    INDEX,
    BaseMemRefType,
    FloatType,
    RankedType,
    TensorType,
    Type,
    element_type_of,
)
from tensoropt.ir.interfaces import CallLike, Forwarding, FunctionLike, LoopLike
from tensoropt.ir.operation import Operation
from tensoropt.ir.symbols import symbol_name
from tensoropt.ir.values import Value

_MOST_PER_CONSTANT = 12  # Of the distinct elements of a tensor.
_MOST_DERIVED = 24  # Of the numbers at one place that arithmetic has changed. In a loop there is no end of them.
_MOST_SOURCES = 24  # Of the values that are searched for the constants behind one.


def _names(**dialects: str) -> frozenset[str]:
    return frozenset(f"{dialect}.{name}" for dialect, names in dialects.items() for name in names.split())


_COMPARING = _names(
    arith="cmpi cmpf minsi minui maxsi maxui minimumf maximumf minnumf maxnumf",
    math="clampf",
    index="cmp maxs maxu mins minu",
    cf="switch",
    scf="index_switch",
)
_PERIODIC = _names(
    arith="divsi divui ceildivsi ceildivui floordivsi remsi remui remf andi",
    index="divs divu ceildivs ceildivu floordivs rems remu and",
    affine="delinearize_index",
    scf="for forall parallel",
)
_LOOPS = _names(scf="for forall parallel")
_TILING = _names(linalg="pack unpack")
_INDEX_CASTS = _names(arith="index_cast index_castui", index="casts castu")
_COMPARISONS = _names(arith="cmpi cmpf", index="cmp")
_RIGHT_SHIFTS = _names(arith="shrsi shrui", index="shrs shru")
_DIMS = _names(tensor="dim", memref="dim")
_SIZING = _names(
    tensor="empty splat generate extract_slice expand_shape pad reshape",
    memref="alloc alloca realloc subview reinterpret_cast expand_shape view",
    bufferization="alloc_tensor",
)
# Their elements come from their first operand alone.
_INDEXING = _names(
    tensor="extract gather extract_slice", memref="load subview reinterpret_cast", affine="load vector_load"
)
_ARITHMETIC: dict[str, Callable[[Number, Number], Number]] = {
    **dict.fromkeys(_names(arith="addi addf", index="add"), operator.add),
    **dict.fromkeys(_names(arith="subi subf", index="sub"), operator.sub),
    **dict.fromkeys(_names(arith="muli mulf shli", index="mul shl"), operator.mul),
    **dict.fromkeys(_names(arith="divsi divui ceildivsi ceildivui floordivsi divf shrsi shrui"), operator.truediv),
    **dict.fromkeys(_names(index="divs divu ceildivs ceildivu floordivs shrs shru"), operator.truediv),
}
_INVERSES = {
    operator.add: operator.sub,
    operator.sub: operator.add,
    operator.mul: operator.truediv,
    operator.truediv: operator.mul,
}

# A value's elements, as VALUE, or the size of one of its dims, or of any.
_Place = tuple[Value, int]
_ANY_DIM = -3


class Thresholds:
    """The sizes and values at which either version of a function may change its behaviour.

    Each version is a function and its callees. A tensor's elements count as its VALUE.
    """

    def __init__(self, *versions: Sequence[Operation]) -> None:
        self.wanted: dict[Knob, set[Number]] = defaultdict(set)
        self.changed: set[Number] = set()  # Elements of tensor constants that the versions disagree on.
        self._elements: dict[Attribute, list[Number]] = {}
        walks = [[op for function in version for op in function.walk()] for version in versions]
        self._note_changed_elements(walks)
        forms = {op.form: op for ops in walks for op in ops}
        # Every number that the text holds.
        self.constants = {number for op in forms.values() for number in self._numbers_in(op)}
        for version, ops in zip(versions, walks, strict=True):
            self._trace(version, ops)

    def near_constants(self) -> set[Number]:
        return set(_around(self.constants, periodic=True))

    # Constants.

    def _note_changed_elements(self, walks: list[list[Operation]]) -> None:
        """Of a large constant only some elements are tried. Those that the other version changed must be among them."""
        old, new = [
            dict.fromkeys(it for op in ops for it in attributes_in(op) if isinstance(it, DenseElementsAttr))
            for ops in (walks[0], walks[-1])
        ]
        added: dict[Type, list[DenseElementsAttr]] = defaultdict(list)
        for attribute in reversed(new):
            if attribute not in old and isinstance(attribute.type.element, literals.Scalar):
                added[attribute.type].append(attribute)
        for removed in old:
            if removed not in new and added[removed.type]:
                pair = removed, added[removed.type].pop()
                first, second = np.broadcast_arrays(*[compact(literals.from_attribute(it).data) for it in pair])
                for attribute, data in zip(pair, (first, second), strict=True):
                    self._numbers_of(attribute).extend(numbers := _sample(data[first != second], attribute))
                    self.changed.update(numbers)

    def _numbers_of(self, attribute: Attribute) -> list[Number]:
        if attribute not in self._elements:
            found: list[Number] = []
            match attribute:
                case IntegerAttr():
                    found = [attribute.signed]
                case FloatAttr():
                    found = _sample(literals.from_attribute(attribute).data, attribute)
                case DenseElementsAttr() if isinstance(scalar := attribute.type.element, literals.Scalar):
                    found = _sample(literals.from_bytes(attribute.data, scalar), attribute)
                case SparseElementsAttr():
                    found = self._numbers_of(attribute.values)
                case DenseArrayAttr() if not isinstance(attribute.element, FloatType):
                    found = [it for it in attribute.values if it != DYNAMIC]
                case IntegerSet():
                    found = self._numbers_of(attribute.as_map)
                case AffineMap():
                    found = [number for expr in attribute.results for number in _constants_of(expr)]
            self._elements[attribute] = found
        return self._elements[attribute]

    def _numbers_in(self, op: Operation) -> Iterator[Number]:
        for attribute in attributes_in(op):
            yield from self._numbers_of(attribute)
        for type_ in (*op.operand_types, *op.result_types):
            if isinstance(type_, RankedType):
                yield from (size for size in type_.shape if size > 0)

    def _properties(self, op: Operation, *prefixes: str) -> list[Number]:
        held = [attribute for name, attribute in op.properties.items() if name.startswith(prefixes)]
        return [number for attribute in held for number in self._numbers_of(attribute)]

    def _known(self, value: Value, seen: set[Value] | None = None) -> list[Number]:
        """The constants that it may be, or hold."""
        seen = set() if seen is None else seen
        if (op := value.op) is not None and op.is_constant:
            return self._properties(op, "value")
        if value in seen or len(seen) > _MOST_SOURCES:
            return []
        seen.add(value)
        if op is not None and op.name in _DIMS:
            tensor, dim = op.operand_types[0], op.operands[1].constant_int
            sizes = tensor.shape if isinstance(tensor, RankedType) and dim is not None else ()
            return [size for position, size in enumerate(sizes) if position == dim and size != DYNAMIC]
        if op is not None and op.name in _ARITHMETIC:
            lhs, rhs = [self._known(it, seen)[:2] for it in op.operands]
            return _results(_ARITHMETIC[op.name], lhs, _factors(op, rhs), value)
        if op is not None and op.name in _COMPARISONS:
            return []
        found = [number for source in self._sources(value) for number in self._known(source, seen)]
        if op is not None and op.name not in _INDEXING and isinstance(map_ := op.properties.get("map"), AffineMap):
            found += [it.value for it in map_.results if isinstance(it, ConstantExpr)]
        return found

    # Data flow.

    def _sources(self, value: Value) -> Sequence[Value]:
        """The values that its elements may be computed from."""
        if (op := value.op) is not None:
            if op.name in _INDEXING:
                return op.operands[:1]
            if op.name == "arith.select":
                return op.operands[1:]
            if isinstance(op, CallLike) and isinstance(op.call_target, SymbolRefAttr):
                return self._handed_on(self._callee(op), value)
            if op.regions:
                carried = [it for it in op.operands if it.type is value.type and op.name != "scf.index_switch"]
                return [*self._handed_on(op, value), *(carried if isinstance(value.type, TensorType) else ())]
            return op.operands
        block = value.block
        assert block is not None and block.parent is not None
        owner = block.parent
        if block is not owner.regions[0].entry or owner.name == "scf.while":
            jumps = [it for region in owner.regions for it in region.ops() if it.is_terminator]
            return [it for jump in (owner, *jumps) for it in jump.operands if it.type is value.type]
        if isinstance(owner, FunctionLike):
            return [call.call_arguments[value.index] for call in self._calls.get(symbol_name(owner), ())]
        if isinstance(owner, LoopLike) and (stages := owner.carried_value(value)) and stages.yielded:
            return stages.init, stages.yielded
        if owner.name == "scf.for":
            return owner.operands[:2]
        if owner.dialect == "linalg":
            return owner.operands[value.index : value.index + 1]
        return [it for it in owner.operands if it.type is value.type]

    def _callee(self, call: CallLike) -> Operation | None:
        target = call.call_target
        return self._functions.get(target.path[-1]) if isinstance(target, SymbolRefAttr) else None

    @staticmethod
    def _handed_on(op: Operation | None, result: Value) -> list[Value]:
        """What the terminators of its regions give for a result."""
        exits = [block.last for region in (op.regions if op else ()) for block in region.blocks]
        found: list[Value] = []
        for last in exits:
            if last is not None and not last.successors:
                position = result.index + (last.first_forwarded if isinstance(last, Forwarding) else 0)
                found += last.operands[position : position + 1]
                found += [it.operands[0] for region in last.regions for it in region.ops() if it.operands]
        return found

    def _trace(self, version: Sequence[Operation], ops: list[Operation]) -> None:
        self._functions = {symbol_name(it): it for it in version}
        self._calls: dict[str | None, list[CallLike]] = defaultdict(list)
        for op in ops:
            if isinstance(op, CallLike) and (callee := self._callee(op)) is not None:
                self._calls[symbol_name(callee)].append(op)
        reached: dict[_Place, set[Number]] = defaultdict(set)
        pending: dict[_Place, set[Number]] = defaultdict(set)
        derived: Counter[_Place] = Counter()
        for op in ops:
            for place, numbers in self._decisions(op):
                pending[place].update(numbers)
        while pending:
            place, fresh = pending.popitem()
            if fresh := fresh - reached[place]:
                reached[place] |= fresh
                for earlier, numbers in self._traced(place, fresh):
                    if numbers is not fresh:
                        unseen = sorted(set(numbers) - reached[earlier], reverse=True)
                        numbers = unseen[: _MOST_DERIVED - derived[earlier]]
                        derived[earlier] += len(numbers)
                    pending[earlier].update(numbers)
        for argument in version[0].regions[0].entry.arguments:
            self.wanted[Knob(argument.index, VALUE)] |= reached[argument, VALUE]
            if isinstance(type_ := argument.type, TensorType | BaseMemRefType):
                for dim in type_.dynamic_dims if isinstance(type_, RankedType) else range(MOST_RANK):
                    self.wanted[Knob(argument.index, dim)] |= reached[argument, dim] | reached[argument, _ANY_DIM]

    def _decisions(self, op: Operation) -> Iterator[tuple[_Place, Iterable[Number]]]:
        """The numbers that the op sets its operands against."""
        name, operands = op.name, op.operands
        if name in _TILING:
            tiles = [it for tile in operands[2:] if tile.type is INDEX for it in self._known(tile)]
            plain = operands[name == "linalg.unpack"]
            yield (plain, _ANY_DIM), _around([*tiles, *self._properties(op, "static_inner")], periodic=True)
        elif name in _RIGHT_SHIFTS:
            yield (operands[0], VALUE), _around(_factors(op, self._known(operands[1])), periodic=True)
        elif name in _INDEX_CASTS and literals.is_supported(op.result_types[0]):
            # A size may well outgrow a narrow type.
            if (width := literals.scalar_of(op.result_types[0]).width) <= 16:
                yield (operands[0], VALUE), _around([1 << width >> 1, 1 << width])
        elif name in _COMPARING or name in _PERIODIC:
            if name in ("cf.switch", "scf.for"):
                operands = operands[: 1 if name == "cf.switch" else 3]
            elif name in _LOOPS:
                operands = tuple([it for it in operands if it.type is INDEX])
            known = [self._known(it) for it in operands]
            for position, operand in enumerate(operands):
                others = [it for other, numbers in enumerate(known) if other != position for it in numbers]
                others += self._properties(op, "case", "static")
                yield (operand, VALUE), _around(others, periodic=name in _PERIODIC)
        elif op.dialect == "affine":
            yield from self._affine_decisions(op)

    def _traced(self, place: _Place, numbers: set[Number]) -> Iterator[tuple[_Place, Iterable[Number]]]:
        """What earlier values must be, for this one to be those numbers."""
        value, part = place
        op = value.op
        if part != VALUE:
            yield from ((earlier, numbers) for earlier in self._sizes_behind(value, part))
        elif op is None:
            if value.block and (owner := value.block.parent) and owner.name in ("tensor.pad", "tensor.generate"):
                yield (owner.results[0], value.index), numbers
            else:
                yield from (((it, VALUE), numbers) for it in self._sources(value))
        elif op.name in _DIMS:
            dim = op.operands[1].constant_int
            yield (op.operands[0], _ANY_DIM if dim is None or dim < 0 else dim), numbers
        elif op.name == "linalg.index":
            loops = op.parent
            while loops is not None and loops.dialect != "linalg":
                loops = loops.parent
            yield from (((it, _ANY_DIM), numbers) for it in (loops.operands if loops else ()))
        elif op.name not in _INDEXING and not op.regions and (functions := _affine_functions(op)):
            for function in functions:
                yield from self._solved(function, numbers)
        elif op.name in _ARITHMETIC:
            calculate, (lhs, rhs) = _ARITHMETIC[op.name], op.operands
            inverse = _INVERSES[calculate]
            left, right = self._known(lhs)[:2], _factors(op, self._known(rhs)[:2])
            yield (lhs, VALUE), _results(inverse, numbers, right, lhs) if right else numbers
            if calculate in (operator.add, operator.mul):
                yield (rhs, VALUE), _results(inverse, numbers, left, rhs) if left else numbers
            else:
                yield (rhs, VALUE), _results(calculate, left, numbers, rhs) if left else numbers
        elif op.name == "arith.negf":
            yield (op.operands[0], VALUE), [-it for it in numbers]
        elif op.name not in _COMPARISONS:
            yield from (((it, VALUE), numbers) for it in self._sources(value))

    def _sizes_behind(self, value: Value, dim: int) -> Iterator[_Place]:
        type_, op = value.type, value.op
        if not isinstance(type_, TensorType | BaseMemRefType):
            return
        if isinstance(type_, RankedType) and (type_.is_static if dim == _ANY_DIM else dim not in type_.dynamic_dims):
            return
        if op is not None and op.name in _SIZING:
            yield from ((it, VALUE) for it in op.operands if it.type is INDEX)
        for source in self._sources(value):
            yield source, dim if source.type is type_ and (op is None or op.name not in _SIZING) else _ANY_DIM

    # Affine expressions.

    def _affine_decisions(self, op: Operation) -> Iterator[tuple[_Place, Iterable[Number]]]:
        """A dividend meets its divisor, a constraint 0, and a bound or a term of an extremum each of the others."""
        functions = _affine_functions(op)
        for function in functions:
            for part in function.expr.walk():
                if isinstance(part, BinaryExpr) and part.operator not in "+*":
                    divisors = self._known_in(function._replace(expr=part.rhs))
                    yield from self._solved(function._replace(expr=part.lhs), _around(divisors, periodic=True))
            if op.name == "affine.if":
                yield from self._solved(function, _around([0]))
            elif "memref" not in op.fields:
                for other in functions:
                    if other != function:
                        yield from self._solved(function, _around(self._known_in(other)))

    def _known_in(self, function: _Function) -> list[Number]:
        expr = function.expr
        if isinstance(expr, DimExpr | SymbolExpr):
            return self._known(function.operand(expr))
        return [expr.value] if isinstance(expr, ConstantExpr) else [0]

    def _solved(self, function: _Function, numbers: Iterable[Number]) -> Iterator[tuple[_Place, Iterable[Number]]]:
        """What each input must be for the expression to be those numbers, if the other terms are 0."""
        pending = [(function.expr, numbers)]
        while pending:
            expr, numbers = pending.pop()
            if isinstance(expr, DimExpr | SymbolExpr):
                yield (function.operand(expr), VALUE), numbers
            elif isinstance(expr, BinaryExpr) and isinstance(expr.rhs, ConstantExpr) and expr.operator != "mod":
                inverse = {"+": operator.sub, "*": operator.truediv}.get(expr.operator, operator.mul)
                pending.append((expr.lhs, _results(inverse, numbers, [expr.rhs.value], Value(INDEX))))
            elif isinstance(expr, BinaryExpr):
                pending += (expr.lhs, numbers), (expr.rhs, numbers)


class _Function(NamedTuple):
    """One result of a map, with the map's operands."""

    expr: AffineExpr
    dim_count: int
    operands: Sequence[Value]

    def operand(self, expr: DimExpr | SymbolExpr) -> Value:
        return self.operands[expr.position + self.dim_count * expr.is_symbolic]


def _affine_functions(op: Operation) -> list[_Function]:
    """The operands of an affine op's maps come in the order of the maps' names, after its memref if it has one."""
    functions: list[_Function] = []
    start = len(op.operand_fields) - 1 if "memref" in op.fields else 0
    for attribute in op.properties.values() if op.dialect == "affine" else ():
        if isinstance(map_ := attribute.as_map if isinstance(attribute, IntegerSet) else attribute, AffineMap):
            operands = op.operands[start : start + map_.input_count]
            functions += [_Function(expr, map_.dim_count, operands) for expr in map_.results]
            start += map_.input_count
    return functions


def _constants_of(expr: AffineExpr) -> list[Number]:
    return [it.value for it in expr.walk() if isinstance(it, ConstantExpr)]


def _sample(data: Data, attribute: FloatAttr | DenseElementsAttr) -> list[Number]:
    """The distinct finite elements, or some of them with the least and the greatest."""
    data = data.reshape(-1)[:: 1 + data.size // 4096]
    if isinstance(scalar := literals.scalar_of(attribute.type), FloatType):
        data = floats.numbers(data, scalar)
        data = data[np.isfinite(floats.stand_ins(data))]
    distinct: list[Number] = sorted(set(data.tolist()))
    return [*distinct[: -1 : 1 + len(distinct) // _MOST_PER_CONSTANT], *distinct[-1:]]


def _factors(op: Operation, numbers: list[Number]) -> list[Number]:
    """A right operand as it multiplies or divides."""
    return (
        [1 << int(it) for it in numbers if 0 <= it < 128] if op.name.startswith(("arith.sh", "index.sh")) else numbers
    )


def _results(
    calculate: Callable[[Number, Number], Number], lhs: Iterable[Number], rhs: Iterable[Number], like: Value
) -> list[Number]:
    """For an integer, rounded both ways."""
    exact = [
        calculate(Fraction(a), Fraction(b)) for a, b in product(lhs, rhs) if b or calculate is not operator.truediv
    ]
    exact = [it for it in exact if is_in_range(it)]
    if isinstance(element_type_of(like.type), FloatType):
        return [float(it) for it in exact]
    return [whole for it in exact for whole in dict.fromkeys((math.floor(it), math.ceil(it)))]


def _around(numbers: Iterable[Number], *, periodic: bool = False) -> list[Number]:
    """A float's neighbours depend on the argument's type, and are added there."""
    found = [*numbers]
    for number in [it for it in found if isinstance(it, int)]:
        found += number - 1, number + 1
        if periodic:
            found.append(2 * abs(number) + (abs(number) + 1) // 2)
    return found
