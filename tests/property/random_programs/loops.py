"""Loops with something to hoist or to peel, and functions to inline."""

from .arith import binary
from .builder import INDEX, Type, listed, number_of, typed, types_of
from .operands import condition, dim, index
from .slices import Window, window_in
from .steps import ANYTHING, SMALL_INDEX, TENSOR, derived, step, take_steps


def _loop(b, bounds, init, write):
    """`write` takes the counter and the carried value, and gives the next."""
    counter, carried = b.value(INDEX), b.value(init.type)
    with b.region() as body:
        b.write(f"scf.yield {typed(write(counter, carried))}")
    header = "scf.for {} = {} to {} step {}".format(counter, *bounds)
    return b.op(f"{header} iter_args({carried} = {init}) -> ({init.type}) {body}", init.type)


def _bound(b, number):
    return b.argument(INDEX, number=number) if b.chance(0.4) else index(b, number)


def _trips(b, count):
    return index(b, 0), _bound(b, count), index(b, 1)


@step(SMALL_INDEX, weight=2)
def guarded_invariant(b, source):
    """Each trip computes the same, from a position or a divisor that is proper only if there is a trip."""
    size = b.pick(0, 0, 1, 3)
    table = b.argument(Type("index", (size,), (False,)))
    count, zero = dim(b, table, 0) if b.chance(0.7) else _bound(b, size), index(b, 0)

    def write(counter, total):
        if b.chance(0.5):
            term = b.op(f"tensor.extract {table}[{zero}] : {table.type}", INDEX)
        else:
            term = b.op(f"arith.{b.pick('remsi', 'remui', 'floordivsi')} {source}, {count} : index", INDEX)
        scale = b.op(f"arith.muli {source}, {b.pick(source, source, counter)} : index", INDEX)
        return b.op(f"arith.addi {total}, {b.op(f'arith.xori {term}, {typed(scale)}', INDEX)} : index", INDEX)

    return _loop(b, (zero, count, index(b, 1)), source, write)


@step(TENSOR, weight=3)
def carried_slices(b, source):
    """Each trip updates the same few slices, which may overlap."""
    if not source.type.shape or 0 in source.type.shape:
        return None
    windows = [window_in(b, source.type.shape) for _ in range(b.pick(1, 1, 1, 2, 2, 3))]
    windows = [
        Window(*it[:2], [stride if number_of(stride) else 1 for stride in it.strides], it.dropped) for it in windows
    ]
    windows = [it for it in windows if _is_inside(it, source.type.shape)]

    def write(counter, whole):
        for window in windows:
            type_ = window.part_of(whole.type)
            part = b.op(f"tensor.extract_slice {whole}{window} : {whole.type} to {type_}", type_)
            part = binary(b, part) if b.chance(0.8) else derived(b, type_, part)
            whole = b.op(f"tensor.insert_slice {part} into {whole}{window} : {type_} into {whole.type}", whole.type)
            b.scope.remove(whole)
        return whole

    def nest(counter, whole):
        return _loop(b, inner, whole, write)

    inner = _trips(b, b.pick(0, 1, 2))
    return _loop(b, _trips(b, b.pick(0, 1, 2, 3)), source, b.pick(write, write, nest))


def _is_inside(window, shape):
    entries = [map(number_of, entries) for entries in window[:3]]
    return all(
        offset + (size - 1) * stride < extent for offset, size, stride, extent in zip(*entries, shape, strict=True)
    )


@step(SMALL_INDEX, weight=3)
def ragged_loop(b, source):
    """Sums the sizes of its tiles. The last may be partial, and the bounds may be in reverse."""
    start, tile = b.pick(0, 0, 0, 1, -3, 5), b.pick(1, 2, 3, 4)
    bounds = [_bound(b, it) for it in (start, start + b.pick(0, 1, 4, 6, 7, 12, -1, -2), tile)]

    def write(counter, total):
        rest, limit = b.pick("s0 - d0", "s0 - d0", "s0 - d0 - 1", "d0"), b.pick("s1", tile, tile, tile + 1, 1)
        kind, results = b.pick(
            ("min", f"{limit}, {rest}"), ("min", f"{rest}, {limit}"), ("max", f"-{limit}, -({rest})")
        )
        size = b.op(f"affine.{kind} affine_map<(d0)[s0, s1] -> ({results})>({counter})[{listed(bounds[1:])}]", INDEX)
        if b.depth < 3 and b.chance(0.3):
            inner = index(b, 0), size, index(b, b.pick(2, 3))
            total = _loop(b, inner, total, lambda it, total: b.op(f"arith.addi {total}, {it} : index", INDEX))
        return b.op(f"arith.addi {b.op(f'arith.addi {total}, {typed(total)}', INDEX)}, {size} : index", INDEX)

    return _loop(b, bounds, source, write)


@step(ANYTHING, weight=3)
def helper(b, value):
    """Calls a function of a few more steps, or its twin, once or twice."""
    if b.depth > 2:
        return None
    name, outer = b.fresh("@f"), (b.arguments, b.buffers, b.scope)
    b.arguments, b.buffers, b.scope = [], [], []
    first = b.argument(value.type, number=value.number)
    with b.region() as body:
        result = derived(b, first.type, first) if b.chance(0.5) else take_steps(b, b.pick(1, 2), first)[-1]
        if b.chance(0.25):
            b.write(f"cf.cond_br {condition(b, True)}, ^done, ^other")
            b.write("^other:")
            b.write(b.pick("ub.unreachable", "cf.br ^done", f"func.return {typed(result)}"))
            b.write("^done:")
        b.write(f"func.return {typed(result)}")
    parameters, buffers = b.arguments, b.buffers
    b.arguments, b.buffers, b.scope = outer
    b.buffers += buffers  # They are passed on under the same names.
    visibility, signature = b.pick(*["private "] * 3, ""), listed(f"{it}: {it.type}" for it in parameters + buffers)
    names = [name, *b.some([f"{name}_twin"], 0.5 if visibility else 0)]
    b.declarations += [f"func.func {visibility}{it}({signature}) -> {result.type} {body}" for it in names]

    def call(first):
        arguments = [first, *[_like(b, it) for it in parameters[1:]], *buffers]
        return b.op(
            f"func.call {b.pick(*names)}({listed(arguments)}) : ({types_of(arguments)}) -> {result.type}", result.type
        )

    called = call(value)
    return call(called if called.type == value.type and value.number is None else value) if b.chance(0.4) else called


def _like(b, parameter):
    if parameter.number is None or b.chance(0.5):
        return b.argument(parameter.type, number=parameter.number)
    return index(b, parameter.number) if parameter.type == INDEX else condition(b, bool(parameter.number))
