"""Loops, branches and calls."""

from .arith import binary
from .builder import BOOL, FLOATS, INDEX, Type, listed, number_of, typed, types_of
from .operands import condition, constant, destination, dim, fill, from_index, index, mixed, operand
from .slices import Window, window_for
from .steps import ANYTHING, TENSOR, derived, step, take_steps


def with_others(b, value):
    """The values that an op carries: this one, perhaps twice, and perhaps others."""
    others = [b.pick(value, operand(b, value.type), b.recent(ANYTHING[0])) for _ in range(b.pick(0, 0, 1, 2))]
    return b.shuffled([value, *others])


def next_values(b, carried, inits):
    """What a region yields in place of `carried`."""
    values = []
    for value, init in zip(carried, inits, strict=True):
        same = [it for it in (value, init, *values, *carried) if it.type == value.type]
        values.append(b.pick(*same) if b.chance(0.35) else _changed(b, value))
    return values


def _changed(b, value):
    result = derived(b, value.type, value)
    return binary(b, value) if result is value and b.chance(0.7) else result


def bindings(arguments, inits):
    return listed(f"{argument} = {init}" for argument, init in zip(arguments, inits, strict=True))


def values_like(b, values):
    return [b.value(it.type) for it in values]


def any_result(b, text, values):
    return b.pick(*b.ops(text, [it.type for it in values]))


def _bounds(b, make):
    start, stride = b.pick(0, 0, 0, 1, -2), b.pick(1, 1, 2, 3)
    return make(b, start), make(b, start + b.pick(0, 1, 1, 2, 3, 4, -1)), make(b, stride)


@step(ANYTHING, weight=3)
def for_loop(b, value):
    inits, (start, end, stride) = with_others(b, value), _bounds(b, index)
    counter, carried = b.value(INDEX), values_like(b, inits)
    with b.region(counter, *carried) as body:
        b.write(f"scf.yield {typed(*next_values(b, carried, inits))}")
    header = f"scf.for {counter} = {start} to {end} step {stride} iter_args({bindings(carried, inits)})"
    return any_result(b, f"{header} -> ({types_of(inits)}) {body}", inits)


@step(TENSOR, weight=3)
def tiled_loop(b, source):
    """Computes a tensor tile by tile along one dim, as tiling leaves it."""
    shape = source.type.shape
    if not shape or 0 in shape:
        return None
    at, tile, is_forall = b.rng.randrange(len(shape)), b.pick(1, 2, 2, 3, 4, 8), b.chance(0.5)
    init = destination(b, source.type)
    end = dim(b, source, at) if b.chance(0.5) else mixed(b, shape[at]) if is_forall else index(b, shape[at])
    start, stride = ((mixed if is_forall else index)(b, it) for it in (0, tile))
    counter, whole = b.value(INDEX), b.value(init.type)
    with b.region(counter) as body:
        sizes = [
            size if is_static else dim(b, b.pick(source, whole), it)
            for it, (size, is_static) in enumerate(source.type.dims)
        ]
        sizes[at] = tile
        if is_ragged := shape[at] % tile or b.chance(0.3):
            bound = end if not isinstance(end, int) else index(b, end)
            text = f"affine.min affine_map<(d0)[s0] -> ({tile}, s0 - d0)>({counter})[{bound}]"
            sizes[at] = b.op(text, INDEX)
        window = Window([counter if it == at else 0 for it in range(len(shape))], sizes, [1] * len(shape), [])
        type_ = window.part_of(source.type)
        part = b.value(type_)  # Out of scope, since its size may vary.
        b.write(f"{part} = tensor.extract_slice {b.pick(source, source, whole)}{window} : {source.type} to {type_}")
        if not is_ragged:
            part = _changed(b, part)
        elif b.chance(0.7):
            b.scope.remove(part := fill(b, part))
        insert = f"insert_slice {part} into {whole}{window} : {type_} into {whole.type}"
        if is_forall:
            b.write(f"scf.forall.in_parallel {{ tensor.parallel_{insert} }}")
        else:
            b.write(f"scf.yield {typed(b.op(f'tensor.{insert}', whole.type))}")
    if is_forall:
        header = f"scf.forall ({counter}) = ({start}) to ({end}) step ({stride}) shared_outs"
    else:
        header = f"scf.for {counter} = {start} to {end} step {stride} iter_args"
    return b.op(f"{header}({whole} = {init}) -> ({init.type}) {body}", init.type)


@step(TENSOR, weight=2)
def forall(b, source):
    """Each thread writes to its own row of each output."""
    threads = [mixed(b, b.pick(0, 1, 1, 2, 3)) for _ in range(b.pick(1, 1, 2))]
    counters, inits, outputs, inserts = [b.value(INDEX) for _ in threads], [], [], []
    with b.region(*counters) as body:
        parts = [source, *(derived(b, source.type, source) for _ in range(b.pick(0, 0, 1)))]
        for part in [b.pick(it, *_reshaped(b, it)) for it in parts]:
            window, shape = window_for(b, part.type)
            ones, dropped = [1] * len(threads), [at + len(threads) for at in window.dropped]
            window = Window(counters + window.offsets, ones + window.sizes, ones + window.strides, dropped)
            outputs.append(b.value(b.tensor_type([number_of(it) or 1 for it in threads] + shape, part.type.element)))
            if b.chance(0.9):
                types = f"{part.type} into {outputs[-1].type}"
                inserts.append(f"tensor.parallel_insert_slice {part} into {outputs[-1]}{window} : {types}")
        b.write(f"scf.forall.in_parallel {{ {' '.join(b.shuffled(inserts))} }}")
    inits = [operand(b, it.type) for it in outputs]
    mapping = " {mapping = [#gpu.thread<x>]}" if len(threads) == 1 and b.chance(0.15) else ""
    header = f"scf.forall ({listed(counters)}) in ({listed(threads)}) shared_outs({bindings(outputs, inits)})"
    return any_result(b, f"{header} -> ({types_of(inits)}) {body}{mapping}", inits)


def _reshaped(b, value):
    """Tensors that a few more steps make of it."""
    return [it for it in take_steps(b, b.pick(0, 1, 2) if b.depth < 3 else 0, value) if TENSOR[0](it)]


@step(ANYTHING)
def parallel(b, value):
    if value.type.shape is not None or value.type.element in FLOATS:
        return None
    bounds = [_bounds(b, index) for _ in range(b.pick(1, 2))]
    counters, (lhs, rhs) = [b.value(INDEX) for _ in bounds], values_like(b, [value, value])
    with b.region(*counters) as body:
        term = derived(b, value.type, from_index(b, b.pick(*counters), value.type.element))
        with b.region() as reduction:
            b.write(f"^bb0({lhs}: {lhs.type}, {rhs}: {rhs.type}):")
            b.write(f"scf.reduce.return {typed(b.op(f'arith.addi {lhs}, {typed(rhs)}', lhs.type))}")
        b.write(f"scf.reduce({typed(term)}) {reduction}")
    starts, ends, strides = map(listed, zip(*bounds, strict=True))
    header = f"scf.parallel ({listed(counters)}) = ({starts}) to ({ends}) step ({strides}) init ({value})"
    return b.op(f"{header} -> {value.type} {body}", value.type)


@step(ANYTHING, weight=2)
def while_loop(b, value):
    inits = [index(b, 0), *with_others(b, value)]
    before, end = values_like(b, inits), index(b, b.pick(0, 1, 2, 3))
    order = b.shuffled(range(len(inits))) if b.chance(0.4) else list(range(len(inits)))
    with b.region(*before) as test:
        goes_on = b.op(f"arith.cmpi slt, {before[0]}, {end} : index", BOOL)
        passed = [before[0], *(next_values(b, before[1:], inits[1:]) if b.chance(0.4) else before[1:])]
        if b.chance(0.2):
            passed[-1] = conditional(b, passed[-1], goes_on, alone=True)
        passed = [passed[at] for at in order] + b.some([goes_on, passed[-1]], 0.2)
        b.write(f"scf.condition({goes_on}) {typed(*passed)}")
    after = values_like(b, passed)
    with b.region(*after) as body:
        b.write(f"^bb0({listed(f'{it}: {it.type}' for it in after)}):")
        counter, *carried = [after[order.index(at)] for at in range(len(inits))]
        forwarded = [argument for argument, it in zip(after, passed, strict=True) if it is goes_on]
        if forwarded or b.chance(0.3):
            again = b.op(f"arith.cmpi {b.pick('slt', 'sge')}, {counter}, {end} : index", BOOL)
            carried[0] = conditional(b, carried[0], b.pick(again, *forwarded), alone=True)
        counter = b.op(f"arith.addi {counter}, {index(b, 1)} : index", INDEX)
        b.write(f"scf.yield {typed(counter, *next_values(b, carried, inits[1:]))}")
    header = f"scf.while ({bindings(before, inits)}) : ({types_of(inits)}) -> ({types_of(passed)})"
    return any_result(b, f"{header} {test} do {body}", passed)


def _branch(b, values):
    with b.region() as region:
        b.write(f"scf.yield {typed(*next_values(b, values, values))}")
    return region


@step(ANYTHING, weight=4)
def conditional(b, value, test=None, alone=False):
    values, test = [value] if alone else with_others(b, value), test or condition(b)
    if not alone and b.chance(0.15):
        with b.region() as then:
            b.write(f"scf.yield {typed(conditional(b, value, b.pick(test, None), alone=True))}")
        return b.op(f"scf.if {test} -> ({value.type}) {then} else {{ scf.yield {typed(value)} }}", value.type)
    result = any_result(
        b, f"scf.if {test} -> ({types_of(values)}) {_branch(b, values)} else {_branch(b, values)}", values
    )
    result.sequel = lambda it: conditional(b, it, test)
    return result


@step(ANYTHING)
def branch_on_result(b, value):
    arms = [f"{{ scf.yield {typed(condition(b, it))} }}" for it in b.shuffled([True, False])]
    return conditional(b, value, b.op(f"scf.if {condition(b)} -> (i1) {arms[0]} else {arms[1]}", BOOL))


@step(ANYTHING)
def index_switch(b, value):
    flag = index(b, b.pick(0, 1, 2, 5))
    cases = " ".join(f"case {it} {_branch(b, [value])}" for it in b.some([0, 1, 2]))
    return b.op(f"scf.index_switch {flag} -> {value.type} {cases} default {_branch(b, [value])}", value.type)


@step(ANYTHING, weight=2)
def blocks(b, value):
    """An acyclic graph of blocks, each of which takes one value."""
    labels = [b.fresh("^bb") for _ in range(b.pick(1, 2, 3, 4))]
    with b.region() as region:
        test, flag = condition(b), b.argument(Type("i32")) if b.chance(0.7) else constant(b, Type("i32"))
        dominating, current = list(b.scope), value
        for at, label in enumerate(labels):
            current = _changed(b, current) if b.chance(0.5) else current
            targets = [f"{b.pick(*labels[at:], label)}({typed(b.pick(current, current, value))})" for _ in range(3)]
            switch = f"cf.switch {flag} : i32, [default: {targets[0]}, 0: {targets[1]}, {b.pick(1, 2)}: {targets[2]}]"
            b.write(b.pick(f"cf.br {targets[0]}", *[f"cf.cond_br {test}, {targets[0]}, {targets[1]}"] * 2, switch))
            current = b.value(value.type)
            b.write(f"{label}({current}: {current.type}):")
            b.scope = [*dominating, current]
        b.write(f"scf.yield {typed(current)}")
    return b.op(f"scf.execute_region -> {value.type} {region}", value.type)


@step(ANYTHING)
def call(b, value):
    name, type_ = b.fresh("@f"), value.type
    b.declarations.append(f"func.func private {name}(%x: {type_}) -> {type_} {{ return %x : {type_} }}")
    if b.chance(0.3):
        b.write(f'cf.assert {condition(b, True)}, "never fails"')
    if b.chance(0.6):
        return b.op(f"func.call {name}({value}) : ({type_}) -> {type_}", type_) if b.chance(0.8) else None
    callee = b.value(None)
    b.write(f"{callee} = func.constant {name} : ({type_}) -> {type_}")
    return b.op(f"func.call_indirect {callee}({value}) : ({type_}) -> {type_}", type_)
