"""The ways in which `tensoropt-reduce` makes a program smaller.

Each finds the places where it might apply, and then changes any run of those at once. It need not keep the program's
meaning, nor even leave it valid: the reducer drops a candidate that does not verify.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from tensoropt.debug.draft import Draft
from tensoropt.debug.references import defined_name
from tensoropt.dialects.arith.ops import Constant
from tensoropt.dialects.cf.ops import Br
from tensoropt.dialects.func.ops import Function
from tensoropt.ir.blocks import Block
from tensoropt.ir.builtin.attributes import DictionaryAttr, FloatAttr, IntegerAttr, SymbolRefAttr, TypedAttr
from tensoropt.ir.builtin.elements import DenseElementsAttr, ElementsAttr, element_size
from tensoropt.ir.builtin.types import (
    UNKNOWN_TYPE,
    FloatType,
    IndexType,
    IntegerType,
    RankedTensorType,
    Type,
    VectorType,
    element_type_of,
)
from tensoropt.ir.interfaces import CallLike
from tensoropt.ir.operation import Operation
from tensoropt.ir.symbols import SymbolLookup, SymbolTable
from tensoropt.ir.traits import Branch, ReturnLike
from tensoropt.ir.values import BlockArgument, Value
from tensoropt.rewrite.regions import erase_unreachable_blocks
from tensoropt.rewrite.rewriter import Rewriter


class Reduction(NamedTuple):
    name: str
    places: Callable[[Draft], Sequence[Any]]  # In the order of the text.
    apply: Callable[[Draft, Any], object]  # To one place. Later places come first.


# Symbols.


def _unused_symbols(draft: Draft) -> list[Operation]:
    """With whatever else stands in a module and has no results."""
    ops = [op for op in draft.ops() if isinstance(op.parent, SymbolTable) and not op.results]
    return [op for op in ops if defined_name(op) not in draft.used_names]


def _bodies(draft: Draft) -> list[Function]:
    return [op for op in draft.ops() if isinstance(op, Function) and not op.is_declaration]


def _drop_body(draft: Draft, function: Function) -> None:
    for op in function.body.ops():
        op.erase()
    function.body.take_blocks()
    function.update(sym_visibility="private")


# Signatures.


def _returned(draft: Draft) -> list[tuple[Function, int]]:
    return [(it, index) for it in draft.open_functions for index in range(len(it.function_type.results))]


def _unused_arguments(draft: Draft) -> list[BlockArgument]:
    return [it for function in draft.open_functions for it in function.body.entry.arguments if not it.users]


# Ops.


def _ops(draft: Draft) -> list[Operation]:
    """Less those that end a block, and those that a name implies."""
    return [op for op in draft.ops() if not _must_stay(op)]


def _must_stay(op: Operation) -> bool:
    parent = op.parent
    if parent is None or parent.has_implied_body or (isinstance(parent, SymbolTable) and not op.results):
        return True
    # The last op of a block may be a terminator of a dialect that we do not know.
    return op.is_terminator or (not op.is_registered and op.next is None and parent.needs_terminators)


def _computing_ops(draft: Draft) -> list[Operation]:
    """Constants are left for later: many faults need one, and they all stand together."""
    return [op for op in _ops(draft) if not op.is_constant]


def _cut(draft: Draft, op: Operation) -> None:
    """Its results become arguments, and the function returns what it alone used, so that a test still sees that."""
    function, used = draft.open_function_of(op), [it for it in op.results if it.users]
    if used and (function is None or any(it.type is UNKNOWN_TYPE for it in used)):
        return
    for result in used:
        draft.replace_by_argument(result, op)
    for orphan in draft.erase(op):
        draft.keep_alive(orphan)


def _bypass(draft: Draft, op: Operation) -> None:
    """Operands of the same type take the place of its results, or failing those, constants. No signature changes."""
    used = [it for it in op.results if it.users]
    stand_ins = [
        next((it for it in op.operands if it.type is result.type), None) or _one(result.type) for result in used
    ]
    if op.block is None or None in stand_ins or any(it.type is UNKNOWN_TYPE for it in used):
        return
    for result, stand_in in zip(used, stand_ins, strict=True):
        if isinstance(stand_in, TypedAttr):
            op.block.insert(constant := Constant.of(stand_in), op)
            stand_in = constant.result
        assert stand_in is not None
        result.replace_uses_with(stand_in)
    draft.erase_dead(draft.erase(op))


# Regions.


def _inlinable_blocks(draft: Draft) -> list[tuple[Operation, Block]]:
    """Each with the op whose place it can take: the op that holds it, or the only call of its function."""
    found = []
    symbols = SymbolLookup()
    calls = Counter([op.call_target for op in draft.ops() if isinstance(op, CallLike)])
    for op in draft.ops():
        holder: Operation | None = op
        if isinstance(op, CallLike) and isinstance(target := op.call_target, SymbolRefAttr) and calls[target] == 1:
            holder = symbols.find(target, op)
        elif isinstance(op, Function) or op.has_implied_body or op.is_terminator or op.parent is None:
            continue
        if holder is op or (holder is not None and not holder.encloses(op)):
            found += [(op, region.entry) for region in holder.regions if len(region.blocks) == 1]
    return found


def _inline(draft: Draft, place: tuple[Operation, Block]) -> None:
    """What the block yields gives the results where the types agree. All else that is missing becomes an argument."""
    op, block = place
    holder, last = block.parent, block.last
    if op.block is None or holder is None or holder.block is None or (holder is not op and holder.encloses(op)):
        return
    end = last if last and holder.needs_terminators and (last.is_terminator or not last.is_registered) else None
    passed = op.call_arguments if isinstance(op, CallLike) and holder is not op else ()
    yielded = end.operands if isinstance(end, ReturnLike) else ()
    pairs = [*zip(block.arguments, passed, strict=False), *zip(op.results, yielded, strict=False)]
    given: dict[Value, Value] = {old: new for old, new in pairs if old.type is new.type}
    missing = [it for it in (*block.arguments, *op.results) if it.users and it not in given]
    if missing and (draft.open_function_of(op) is None or any(it.type is UNKNOWN_TYPE for it in missing)):
        return
    for nested in block:
        if nested is not end:
            nested.move_to(op.block, op)
    for old, new in reversed(given.items()):  # A block may yield its own argument.
        old.replace_uses_with(new)
    for value in missing:
        draft.replace_by_argument(value, op)
    for orphan in draft.erase(op) + (draft.erase(holder) if holder is not op else []):
        draft.keep_alive(orphan)


def _edges(draft: Draft) -> list[tuple[Branch, int]]:
    return [(op, index) for op in draft.ops() if isinstance(op, Branch) for index in range(len(op.successors))]


def _take_edge(draft: Draft, edge: tuple[Branch, int]) -> None:
    """The branch always goes that way. A block that nothing else leads to joins the one before it."""
    branch, index = edge
    block = branch.block
    if block is None or block.region is None:
        return
    region, target, passed = block.region, branch.successors[index], branch.successor_operands(index)
    jump = Br.build([passed], successors=[target])
    block.insert(jump, branch)
    orphans = draft.erase(branch)
    erase_unreachable_blocks(region, Rewriter())
    if jump.block is not None and list(target.predecessors) == [jump] and target is not block:
        jump.erase()
        Rewriter().at_end(block).inline_block(target, passed)
    draft.erase_dead(orphans)


# Constants and attributes.


def _one(type_: Type) -> TypedAttr | None:
    """Unlike zero, it can be a divisor or a step, and does not hide what it is multiplied with."""
    element = element_type_of(type_)
    if isinstance(element, FloatType):
        one: TypedAttr = FloatAttr.nearest(1, element)
    elif isinstance(element, IntegerType | IndexType):
        one = IntegerAttr(1, element)
    else:
        return None
    if isinstance(type_, RankedTensorType | VectorType) and type_.is_static:
        return DenseElementsAttr.splat(one, type_)
    return one if type_ is element else None


def _first_element(value: TypedAttr) -> TypedAttr | None:
    if not isinstance(value, DenseElementsAttr):
        return None
    return DenseElementsAttr(value.data[: element_size(value.type.element)], value.type)


_Simpler = Callable[[TypedAttr], TypedAttr | None]


def _constants(simpler: _Simpler, draft: Draft) -> list[tuple[Operation, str, TypedAttr]]:
    """Each with the name of its property, and the value to try. Of a global, that is the initial value."""
    return [
        (op, field.name, new)
        for op in draft.ops()
        for key, field in op.property_fields.items()
        if isinstance(old := op.properties.get(key), TypedAttr)
        and (op.is_constant or (isinstance(old, ElementsAttr) and defined_name(op)))
        and (new := simpler(old)) not in (None, old)
    ]


def _set_property(draft: Draft, place: tuple[Operation, str, TypedAttr | None]) -> None:
    op, name, value = place
    op.update(**{name: value})


def _optional_properties(draft: Draft) -> list[tuple[Operation, str, None]]:
    return [
        (op, field.name, None)
        for op in draft.ops()
        for key, field in op.property_fields.items()
        if (field.default or not field.is_required) and op.properties.get(key, field.default) is not field.default
    ]


def _attributes(draft: Draft) -> list[tuple[Operation, str]]:
    """Not those of unknown ops, which may need them."""
    return [(op, key) for op in draft.ops() if op.is_registered for key in op.attributes.entries]


def _drop_attribute(draft: Draft, place: tuple[Operation, str]) -> None:
    op, key = place
    op.set_attributes(DictionaryAttr({name: it for name, it in op.attributes.items if name != key}))


# Those that can remove the most come first.
REDUCTIONS = [
    Reduction("symbols", _unused_symbols, Draft.erase),
    Reduction("function bodies", _bodies, _drop_body),
    Reduction("weights", partial(_constants, _first_element), _set_property),
    Reduction("ops", _computing_ops, _cut),
    Reduction("results", _returned, Draft.drop_result),
    Reduction("branches", _edges, _take_edge),
    Reduction("regions", _inlinable_blocks, _inline),
    Reduction("uses", _computing_ops, _bypass),
    Reduction("constants", lambda draft: [op for op in _ops(draft) if op.is_constant], _cut),
    Reduction("values", partial(_constants, lambda it: _one(it.type)), _set_property),
    Reduction("arguments", _unused_arguments, Draft.drop_argument),
    Reduction("properties", _optional_properties, _set_property),
    Reduction("attributes", _attributes, _drop_attribute),
]
