"""Code that is right only because it does not run, or because its result is not used."""

from dataclasses import replace

from .builder import BOOL, INDEX, Type, listed, number_of, typed
from .fusion import fusable
from .linalg import elementwise, generic, refill, unpack_into
from .operands import cast, condition, constant, index, mixed, operand
from .reshapes import expand
from .slices import Window, extract_slice, pad
from .steps import ANYTHING, SMALL_INDEX, TENSOR, derived, step


def _skipped(b, write):
    """The result of an op that this run does not enter. `write` fills its region and gives the value to yield."""
    counter = b.value(INDEX)
    with b.region() as region:
        result = write()
        b.write(f"scf.yield {typed(result)}")
    other, type_ = operand(b, result.type), result.type
    way_out = f"{{ scf.yield {typed(other)} }}"
    match b.rng.randrange(5):
        case 0:
            text = f"scf.if {condition(b, True)} -> ({type_}) {way_out} else {region}"
        case 1:
            bounds = f"{index(b, 0)} to {b.argument(INDEX, number=0)} step {index(b, 1)}"
            text = f"scf.for {counter} = {bounds} iter_args({b.value(type_)} = {other}) -> ({type_}) {region}"
        case 2:
            text = f"scf.index_switch {b.argument(INDEX, number=1)} -> {type_} case 0 {region} default {way_out}"
        case _:
            text = f"scf.if {condition(b, False)} -> ({type_}) {region} else {way_out}"
    return b.op(text, type_)


@step(TENSOR, weight=4)
def guarded_size(b, source):
    """Takes a new tensor's dynamic sizes to be others than they are."""
    forgotten = cast(b, source, source.type._replace(static=(False,) * source.type.rank))
    made = b.pick(pad, pad, unpack_into, unpack_into, refill, generic, fusable, elementwise)(
        b, b.pick(source, forgotten)
    )
    if made is None or made.type.is_static or not TENSOR[0](made):
        return made
    b.scope.remove(made)  # Patterns that change a producer want it to have one use.
    shape = tuple(size if is_static else size + b.pick(1, 1, 2) for size, is_static in made.type.dims)
    assumed = replace(made, type=made.type._replace(shape=shape), sequel=None)

    def write():
        if b.chance(0.4) and 0 not in shape:
            return extract_slice(b, assumed, Window([0] * len(shape), list(shape), [1] * len(shape), []))
        if b.chance(0.3):
            return expand(b, assumed)
        if b.chance(0.7):
            return cast(b, assumed, assumed.type._replace(static=(True,) * len(shape)))
        return derived(b, assumed.type, assumed)

    return _skipped(b, write)


@step(TENSOR)
def guarded_trim(b, source):
    """Slices more of an unpacked tensor than its last tile gave it."""
    tiles, tile = b.pick(1, 2, 3), b.pick(2, 4)
    plain = Type(source.type.element, (tiles * tile - 1,), (False,))
    packed, dest = b.argument(plain.with_dims([(tiles, True), (tile, True)])), b.argument(plain)
    layout = f"inner_dims_pos = [0] inner_tiles = [{tile}]"
    b.scope.remove(made := b.op(f"linalg.unpack {packed} {layout} into {dest} : {packed.type} -> {plain}", plain))
    return _skipped(b, lambda: extract_slice(b, made, Window([0], [tiles * tile], [1], [])))


@step(SMALL_INDEX, weight=2)
def guarded_promise(b, source):
    """Puts parts of an index together again, under an outer bound that is false."""
    if not 0 <= source.number < 1000:
        return None
    basis = [mixed(b, b.size() or 2) for _ in range(b.pick(2, 3))]
    types = [INDEX] * (len(basis) + 1)
    parts = b.ops(f"affine.delinearize_index {source} into ({listed(basis)}) : {listed(types)}", types)

    def write(flag="disjoint "):
        bounds = [b.pick(1, 1, 2, b.argument(INDEX, number=0)), basis[0], 5]
        inputs = [*parts[:2], index(b, b.rng.randrange(5))]
        if b.chance(0.3):
            bounds, inputs = [3, *bounds], [index(b, 1), *inputs]
        return b.op(f"affine.linearize_index {flag}[{listed(inputs)}] by ({listed(bounds)}) : index", INDEX)

    match b.rng.randrange(3):
        case 0:
            flat = _skipped(b, write)
        case 1:
            b.scope.remove(poison := write())
            flat = b.op(f"arith.select {condition(b, False)}, {poison}, {source} : index", INDEX)
        case _:
            flat = write("")
    return b.op(f"arith.xori {flat}, {parts[0]} : index", INDEX)


@step(SMALL_INDEX)
def negative_first_index(b, source):
    """`disjoint` allows it, where the first index has no bound."""
    basis = [mixed(b, b.pick(1, 1, 4)), mixed(b, b.pick(2, 3))]
    inputs = [b.argument(INDEX, number=b.pick(-1, -3)), index(b, source.number % number_of(basis[1]))]
    flat = b.op(f"affine.linearize_index disjoint [{listed(inputs)}] by ({basis[1]}) : index", INDEX)
    types = [INDEX] * 3
    return b.pick(flat, *b.ops(f"affine.delinearize_index {flat} into ({listed(basis)}) : {listed(types)}", types))


@step(ANYTHING, weight=2)
def guarded_poison(b, value):
    """Branches on a value that is poison unless an outer test holds."""
    word = Type("i8")
    bits, amount = b.argument(word), b.argument(word)
    holds = b.op(f"arith.cmpi ult, {amount}, {constant(b, word, '8')} : i8", BOOL)
    shifted = b.op(f"arith.{b.pick('shli', 'shrui', 'shrsi')} {bits}, {amount} : i8", word)
    risky = b.op(f"arith.cmpi slt, {shifted}, {bits} : i8", BOOL)
    del b.scope[-2:]
    way_out = f"{{ scf.yield {typed(value)} }}"
    with b.region() as outer:
        with b.region() as inner:
            b.write(f"scf.yield {typed(derived(b, value.type, value))}")
        b.write(f"scf.yield {typed(b.op(f'scf.if {risky} -> ({value.type}) {inner} else {way_out}', value.type))}")
    return b.op(f"scf.if {holds} -> ({value.type}) {outer} else {way_out}", value.type)


@step(TENSOR, weight=2)
def resizing_loop(b, source):
    """Carries a tensor that may give way to one of other sizes."""
    loose = source.type._replace(static=(False,) * source.type.rank)
    other = b.argument(loose._replace(shape=tuple(size + 1 for size in loose.shape)))
    init, trips, switches = cast(b, source, loose), b.pick(0, 1, 2), b.chance(0.7)
    bounds = f"{index(b, 0)} to {b.argument(INDEX, number=trips)} step {index(b, 1)}"
    carried, is_first = b.value(loose), b.chance(0.5)
    with b.region() as body:
        test, (x, y) = condition(b, switches == is_first), (other, carried) if is_first else (carried, other)
        branch = f"scf.if {test} -> ({loose}) {{ scf.yield {typed(x)} }} else {{ scf.yield {typed(y)} }}"
        b.write(f"scf.yield {typed(b.op(b.pick(f'arith.select {test}, {x}, {y} : {loose}', branch), loose))}")
    text = f"scf.for {b.value(INDEX)} = {bounds} iter_args({carried} = {init}) -> ({loose}) {body}"
    return b.op(text, other.type if trips and switches else loose)
