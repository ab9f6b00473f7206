"""Affine loops and conditionals, and accesses within them."""

from .builder import FLOATS, INDEX, Type, listed, typed, types_of
from .control import any_result, bindings, next_values, values_like, with_others
from .operands import from_index, operand
from .steps import ANYTHING, derived, step

LENGTH = 24  # Of a buffer. Each subscript is taken modulo a divisor of it.


def _symbol(b, number):
    """Valid wherever it stands."""
    if b.chance(0.5):
        return b.argument(INDEX, number=number)
    value = b.op(b.pick(f"arith.constant {number} : index", f"index.constant {number}"), INDEX, number=number)
    if b.chance(0.3):
        return b.op(f"affine.apply affine_map<()[s0] -> (s0 - 2)>()[{_symbol(b, number + 2)}]", INDEX, number=number)
    return value


def _dim(b):
    """An induction variable, a function of two, or a symbol."""
    counters = [it for it in b.scope if it.is_dim]
    if not counters or b.chance(0.1):
        return _symbol(b, b.pick(0, 1, 2, 5))
    if b.chance(0.7):
        return b.pick(*counters)
    text = f"affine.apply affine_map<(d0, d1) -> ({_expression(b, 'd0', 'd1')})>"
    return b.op(f"{text}({b.pick(*counters)}, {b.pick(*counters)})", INDEX, is_dim=True)


def _expression(b, x, y):
    sum_ = b.pick(f"{x}", f"{x} + {y}", f"{x} * {b.pick(2, 4)} + {y}", f"{x} + {b.pick(-1, 1, 3)}", f"{y} - {x}")
    return f"({sum_}) {b.pick('mod', 'floordiv', 'ceildiv')} {b.pick(2, 2, 3, 4, 4, 8)}" if b.chance(0.5) else sum_


def _bound(b, prefix, number):
    if b.chance(0.5):
        return number if b.chance(0.7) else _symbol(b, number)
    results = [b.pick(f"{number}", "s0", f"d0 + {number}", _expression(b, "d0", "s0")) for _ in range(b.pick(1, 2, 3))]
    return f"{prefix} affine_map<(d0)[s0] -> ({listed(results)})>({_dim(b)})[{_symbol(b, number)}]"


def _range(b):
    start, stride = b.pick(0, 0, 0, 1, 4, -2), b.pick(1, 1, 2, 4)
    return start, start + b.pick(0, 1, 2, 3, 4, 4, 8), stride


def _loop_head(b):
    counter, (start, end, stride) = b.value(INDEX, is_dim=True), _range(b)
    return counter, f"affine.for {counter} = {_bound(b, 'max', start)} to {_bound(b, 'min', end)} step {stride}"


def _set(b):
    constraints = [
        f"{_expression(b, 'd0', 's0')} {b.pick('>=', '==')} {b.pick(0, 1)}" for _ in range(b.pick(0, 1, 1, 2))
    ]
    return f"affine_set<(d0)[s0] : ({listed(constraints)})>({_dim(b)})[{_symbol(b, b.pick(0, 1, 2))}]"


@step(ANYTHING, weight=3)
def affine_for(b, value):
    inits, (counter, head) = with_others(b, value), _loop_head(b)
    carried = values_like(b, inits)
    with b.region(counter, *carried) as body:
        b.write(f"affine.yield {typed(*next_values(b, carried, inits))}")
    return any_result(b, f"{head} iter_args({bindings(carried, inits)}) -> ({types_of(inits)}) {body}", inits)


@step(ANYTHING, weight=2)
def affine_if(b, value):
    head, arms = f"affine.if {_set(b)} -> {value.type}", []
    for _ in range(2):
        with b.region() as arm:
            b.write(f"affine.yield {typed(*next_values(b, [value], [value]))}")
        arms.append(arm)
    return b.op(f"{head} {arms[0]} else {arms[1]}", value.type)


@step(ANYTHING)
def affine_parallel(b, value):
    type_ = Type(value.type.element if value.type.element != "index" else "i64")
    counter, (start, end, stride) = b.value(INDEX, is_dim=True), _range(b)
    upper = b.pick(end, f"symbol({_symbol(b, end)})", f"min({end}, {_dim(b)} + {end})")
    with b.region(counter) as body:
        b.write(f"affine.yield {typed(derived(b, type_, from_index(b, _dim(b), type_.element)))}")
    kind = b.pick("addf", "maximumf", "minimumf") if type_.element in FLOATS else b.pick("addi", "muli", "andi", "ori")
    head = f"affine.parallel ({counter}) = ({start}) to ({upper}) step ({stride})"
    return b.op(f'{head} reduce ("{kind}") -> {type_} {body}', type_)


def _access(b, buffer, type_):
    name, size = buffer, LENGTH
    if b.chance(0.2):
        name, size = b.fresh("%m"), "?"
        b.write(f"{name} = memref.cast {buffer} : memref<{LENGTH}x{type_}> to memref<?x{type_}>")
    subscript = f"({_expression(b, _dim(b), _dim(b))}) mod {b.pick(4, 8, 12, LENGTH)}"
    return f"{name}[{subscript}] : memref<{size}x{type_}>"


def _update(b, buffer, type_, depth):
    """A nest of loops and conditionals around a store."""
    if not depth:
        old = b.op(f"affine.load {_access(b, buffer, type_)}", type_)
        new = derived(b, type_, b.pick(old, from_index(b, _dim(b), type_.element)))
        b.write(f"affine.store {new}, {_access(b, buffer, type_)}")
        return
    counter, head = _loop_head(b) if b.chance(0.75) else (None, f"affine.if {_set(b)}")
    with b.region(*[counter] * bool(counter)) as body:
        _update(b, buffer, type_, depth - 1)
    b.write(f"{head} {body}" + " else {}" * (not counter and b.chance(0.3)))


@step(ANYTHING, weight=4)
def affine_accesses(b, value):
    if b.depth > 1:
        return None
    type_, buffer = Type(value.type.element), b.fresh("%m")
    memref, tensor = f"memref<{LENGTH}x{type_}>", Type(type_.element, (LENGTH,), (True,))
    b.write(f"{buffer} = memref.alloc() : {memref}")
    b.write(f"linalg.fill ins({typed(operand(b, type_))}) outs({buffer} : {memref})")
    _update(b, buffer, type_, b.pick(1, 2, 2, 3))
    if b.chance(0.3):
        return b.op(f"affine.load {_access(b, buffer, type_)}", type_)
    return b.op(f"bufferization.to_tensor {buffer} restrict : {memref} to {tensor}", tensor)
