"""Generics that feed each other, with any indexing maps, and the reshapes, pads and transposes between them."""

from .arith import binary
from .builder import FLOATS, INDEX, Type, listed, typed, types_of
from .linalg import transpose
from .operands import constant, destination, fill, from_index, operand
from .reshapes import collapse, expand
from .slices import pad
from .steps import TENSOR, step


class Nest:
    """Loops, as their sizes. An access is a list of dims, each an index expression and the dim's size."""

    def __init__(self, b, is_plain):
        self.b, self.is_plain, self.sizes = b, is_plain, []

    def loop(self, size):
        self.sizes.append(size)
        return f"d{len(self.sizes) - 1}"

    def over(self, shape):
        """New loops that read a tensor of this shape: often all of it, and else a part, or some elements twice."""
        b, access = self.b, [None] * len(shape)
        for at in range(len(shape)) if b.chance(0.7) else b.shuffled(range(len(shape))):
            size = shape[at]
            match 9 if self.is_plain or not size else b.rng.randrange(10):
                case 0:
                    access[at] = str(b.rng.randrange(size))
                case 1 if size > 1:
                    access[at] = f"{self.loop(size - 1)} + 1"
                case 2:
                    access[at] = f"{self.loop((size + 1) // 2)} * 2"
                case 3:
                    access[at] = f"{self.loop(2 * size)} floordiv 2"
                case 4 if size in self.sizes:
                    access[at] = f"d{self.sizes.index(size)}"
                case _:
                    access[at] = self.loop(size)
        return list(zip(access, shape, strict=True))

    def access(self, loops, odd_rate=0.0):
        b = self.b
        access = [(f"d{at}", self.sizes[at]) for at in (loops if b.chance(0.75) else b.shuffled(loops))]
        if access and not self.is_plain and all(self.sizes) and b.chance(odd_rate):
            (first, size), (last, other) = access[0], access[-1]
            odd = [(first, size), (f"{first} + 1", size + 1), (f"{first} + {last}", size + other), ("0", b.pick(1, 2))]
            access.append(b.pick(*odd))
        return access

    def map(self, access):
        return (
            f"affine_map<({listed(f'd{at}' for at in range(len(self.sizes)))}) -> ({listed(it for it, _ in access)})>"
        )


def _input(b, type_):
    return b.pick(operand, operand, operand, _splat, lambda b, it: fill(b, destination(b, it)))(b, type_)


def _splat(b, type_):
    return constant(b, type_._replace(static=(True,) * type_.rank))


@step(TENSOR, weight=6)
def fusable(b, source):
    element, nest = source.type.element, Nest(b, is_plain=b.chance(0.65))
    accesses = [nest.over(source.type.shape)]
    if len(nest.sizes) < 4 and b.chance(0.25):
        nest.loop(b.size())
    loops = list(range(len(nest.sizes)))
    kept = loops if b.chance(0.8) else b.some(loops, 0.6)

    def tensor(access, make):
        # Static sizes that agree let a reshape fuse.
        like_source = dict(zip([it for it, _ in accesses[0]], source.type.static, strict=True))
        dims = [(size, like_source[it]) if it in like_source and b.chance(0.9) else b.dim(size) for it, size in access]
        return make(b, source.type.with_dims(dims))

    inputs = [(source, accesses[0])] * b.pick(1, 1, 1, 1, 1, 2)
    for _ in range(b.pick(0, 0, 1, 1, 2)):
        access = nest.access(b.pick(loops, b.some(loops, 0.7)), 0.3)
        inputs.append((tensor(access, _input), access))
    if b.chance(0.15):
        inputs.append((operand(b, Type(element)), []))
    if {f"d{at}" for at in loops if at not in kept} - {it for _, access in inputs for it, _ in access}:
        inputs.append((tensor(access := nest.access(loops), _input), access))
    inputs = b.shuffled(inputs)
    is_read = b.chance(0.25 if kept == loops else 0.9)
    accesses = accesses[:1] + [nest.access(kept, 0.3) for _ in range(b.pick(1, 1, 1, 1, 2))]
    inits = [(tensor(access, operand if is_read or b.chance(0.3) else destination), access) for access in accesses[1:]]

    arguments = [b.value(Type(element)) for _ in inputs + inits]
    with b.region(*arguments) as region:
        b.write(f"^bb0({listed(f'{it}: {it.type}' for it in arguments)}):")
        terms = b.some(arguments[: len(inputs)], 0.9) or arguments[:1]
        if loops and b.chance(0.3):
            terms.append(from_index(b, b.op(f"linalg.index {b.pick(*loops)} : index", INDEX), element))
        value = _combined(b, terms)
        value = binary(b, value) if b.chance(0.3) and is_read else value
        yielded = [
            _combined(b, [value, out]) if is_read else b.pick(value, value, terms[0])
            for out in arguments[len(inputs) :]
        ]
        b.write(f"linalg.yield {typed(*yielded)}")
    maps = listed(nest.map(access) for _, access in inputs + inits)
    iterators = listed('"parallel"' if at in kept else '"reduction"' for at in loops)
    ins, outs = [it for it, _ in inputs], [it for it, _ in inits]
    text = f"linalg.generic {{indexing_maps = [{maps}], iterator_types = [{iterators}]}} ins({typed(*ins)})"
    results = b.ops(f"{text} outs({typed(*outs)}) {region} -> ({types_of(outs)})", [it.type for it in outs])
    for result in results:
        result.sequel = lambda it: b.pick(fusable, fusable, fusable, reshaped, padded)(b, it)
    return b.pick(*results)


def _combined(b, terms):
    value, *others = terms
    for other in others:
        name = b.pick("sub", "mul", "add") + ("f" if value.type.element in FLOATS else "i")
        value = b.op(f"arith.{name} {value}, {typed(other)}", value.type)
    return value


@step(TENSOR, weight=3)
def reshaped(b, source):
    if result := b.pick(collapse, expand)(b, source):
        result.sequel = lambda it: b.pick(fusable, fusable, fusable, transpose, padded)(b, it)
    return result


@step(TENSOR)
def fusion_chain(b, source):
    """Some of everything that fuses, in a row."""
    for take in (fusable, fusable, b.pick(reshaped, padded), b.pick(fusable, transposed_operand), binary):
        result = take(b, source) if TENSOR[0](source) else None
        source = result or source
    return source


@step(TENSOR)
def padded(b, source):
    dims = b.some(range(source.type.rank), 0.3)
    result = pad(b, source, padded_dims=b.pick(dims, dims, None))
    result.sequel = lambda it: reshaped(b, it)
    return result


@step(TENSOR)
def transposed_operand(b, source):
    element = source.type.element
    if element in ("index", "i1") or not (first := transpose(b, b.pick(source, source, _splat(b, source.type)))):
        return None
    inputs = b.shuffled([first, operand(b, first.type)])
    init, kind = destination(b, first.type), b.pick("add", "sub", "mul")
    text = f"linalg.elementwise kind=#linalg.elementwise_kind<{kind}> ins({typed(*inputs)}) outs({typed(init)})"
    return b.op(f"{text} -> {init.type}", init.type)
