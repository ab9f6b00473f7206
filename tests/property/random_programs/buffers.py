"""Memrefs. A step puts a tensor into a buffer, makes views of that, writes through them, and reads one back."""

from itertools import pairwise
from math import prod
from typing import NamedTuple

from .builder import BOOL, FLOATS, INDEX, Type, listed, number_of, typed
from .operands import condition, dynamic_sizes, index, mixed, operand, size_entry
from .reshapes import factors_of
from .slices import window_in
from .steps import TENSOR, step


class Number(NamedTuple):
    """A size, stride or offset: what it is at run time, and whether the type shows it."""

    value: int
    is_static: bool = True

    def __str__(self):
        return str(self.value) if self.is_static else "?"

    def times(self, other):
        is_zero = Number(0) in (self, other)
        return Number(self.value * other.value, is_zero or (self.is_static and other.is_static))

    def plus(self, other):
        return Number(self.value + other.value, self.is_static and other.is_static)


def _entry(entry):
    return Number(number_of(entry), isinstance(entry, int))


def _strides_within(innermost, sizes):
    strides = [innermost]
    for size in reversed(sizes[1:]):
        strides.insert(0, strides[0].times(size))
    return strides[: len(sizes)]


class Memref(NamedTuple):
    element: str
    sizes: list[Number]
    strides: list[Number]
    offset: Number
    shows_layout: bool = True

    @classmethod
    def plain(cls, element, dims):
        sizes = [Number(*dim) for dim in dims]
        strides = _strides_within(Number(1), [Number(size, is_static and size > 0) for size, is_static in sizes])
        return cls(element, sizes, strides, Number(0), shows_layout=False)

    def __str__(self):
        layout = f", strided<[{listed(self.strides)}], offset: {self.offset}>" * self.shows_layout
        return f"memref<{''.join(f'{size}x' for size in self.sizes)}{self.element}{layout}>"

    @property
    def tensor(self):
        return Type(self.element).with_dims(self.sizes)

    @property
    def has_identity_layout(self):
        return not self.shows_layout or (self.strides == [Number(1)] and self.offset == Number(0))

    def viewed(self, sizes, strides, offset):
        return Memref(self.element, list(sizes), list(strides), offset)

    def reshaped(self, sizes, strides):
        return (
            Memref.plain(self.element, sizes) if self.has_identity_layout else self.viewed(sizes, strides, self.offset)
        )


def _memref(b, text, type_):
    """It stays out of the scope, where other steps would take it for a tensor."""
    value = b.op(text, type_)
    b.scope.remove(value)
    return value


def _new_buffer(b, tensor, op=None):
    type_ = Memref.plain(tensor.element, tensor.dims)
    return _memref(b, f"memref.{op or b.pick('alloc', 'alloca')}({dynamic_sizes(b, tensor)}) : {type_}", type_)


def _to_tensor(b, m):
    return b.op(f"bufferization.to_tensor {typed(m)} to {m.type.tensor}", m.type.tensor)


# Views. Each gives one, or None if the memref does not suit it.


def _cast(b, m):
    old = m.type

    def changed(numbers):
        return [Number(it.value, b.chance(0.6 if it.is_static else 0.25)) for it in numbers]

    new = old.viewed(changed(old.sizes), changed(old.strides), *changed([old.offset]))
    if not old.shows_layout and b.chance(0.7):
        new = Memref.plain(old.element, new.sizes)
    elif 0 in old.tensor.shape:  # An empty memref's strides follow no rule.
        new = new._replace(strides=[it._replace(is_static=False) for it in new.strides])
    if b.chance(0.1):
        m = _memref(b, f"memref.cast {typed(m)} to memref<*x{old.element}>", f"memref<*x{old.element}>")
    return _memref(b, f"memref.cast {typed(m)} to {new}", new)


def _subview(b, m):
    old, window = m.type, window_in(b, m.type.tensor.shape)
    offset = old.offset
    for start, stride in zip(window.offsets, old.strides, strict=True):
        offset = offset.plus(_entry(start).times(stride))
    strides = [stride.times(_entry(it)) for stride, it in zip(old.strides, window.strides, strict=True)]
    # Of the unit dims that have one stride, a type drops the first.
    units = [at for at, size in enumerate(window.sizes) if size == 1]
    dropped = [at for at in units if str(strides[at]) in {str(strides[it]) for it in window.dropped}]
    kept = [at for at in range(len(strides)) if at not in dropped]
    new = old.viewed([_entry(window.sizes[at]) for at in kept], [strides[at] for at in kept], offset)
    return _memref(b, f"memref.subview {m}{window} : {old} to {new}", new)


def _transpose(b, m):
    old, order = m.type, b.shuffled(range(len(m.type.sizes)))
    new = old.viewed([old.sizes[at] for at in order], [old.strides[at] for at in order], old.offset)
    permutation = f"({listed(f'd{at}' for at in sorted(order))}) -> ({listed(f'd{at}' for at in order)})"
    return _memref(b, f"memref.transpose {m} {permutation} : {old} to {new}", new) if order else None


def _collapse(b, m):
    old = m.type
    joints = [
        at for at in range(1, len(old.sizes)) if old.strides[at - 1].value == old.strides[at].times(old.sizes[at]).value
    ]
    cuts = [0, *(at for at in range(1, len(old.sizes)) if at not in joints or b.chance(0.3)), len(old.sizes)]
    groups = [list(range(start, end)) for start, end in pairwise(cuts)]
    if not joints:
        return None
    sizes, strides = [], []
    for group in groups:
        sizes.append(Number(prod(old.sizes[at].value for at in group), all(old.sizes[at].is_static for at in group)))
        last = max([at for at in group if old.sizes[at] != Number(1)], default=group[0])
        is_static = old.strides[last].is_static and (old.sizes[last].is_static or last == group[0])
        strides.append(Number(old.strides[last].value, is_static))
    new = old.reshaped(sizes, strides)
    return _memref(b, f"memref.collapse_shape {m} {groups} : {old} into {new}", new)


def _expand(b, m):
    old, groups, sizes, strides = m.type, [], [], []
    for size, stride in zip(old.sizes, old.strides, strict=True):
        factors = factors_of(b, size.value, b.pick(1, 2, 2) if len(sizes) < 3 else 1)
        dynamic = -1 if size.is_static else b.rng.randrange(len(factors))
        group = [Number(it, at != dynamic and (size.is_static or b.chance(0.8))) for at, it in enumerate(factors)]
        groups.append(list(range(len(sizes), len(sizes) + len(group))))
        sizes += group
        strides += _strides_within(stride, group)
    new, shape = old.reshaped(sizes, strides), listed(size_entry(b, *it) for it in sizes)
    return _memref(b, f"memref.expand_shape {m} {groups} output_shape [{shape}] : {old} into {new}", new)


def _reshape(b, m):
    old, shape = m.type, factors_of(b, prod(m.type.tensor.shape), b.pick(1, 2))
    if old.shows_layout:
        return None
    sizes = _new_buffer(b, Type("index", (len(shape),), (True,)))
    for at, size in enumerate(shape):
        b.write(f"memref.store {index(b, size)}, {sizes}[{index(b, at)}] : {sizes.type}")
    new = Memref.plain(old.element, map(b.dim, shape))
    return _memref(b, f"memref.reshape {m}({sizes}) : ({old}, {sizes.type}) -> {new}", new)


def _rebuild(b, m):
    """From its metadata, or from the same numbers."""
    old, numbers = m.type, [m.type.offset, *m.type.sizes, *m.type.strides]
    if old.offset.value < 0:
        return None
    base, found = b.value(f"memref<{old.element}>"), [b.value(INDEX, number=it.value) for it in numbers]
    types = listed(it.type for it in (base, *found))
    b.write(f"{listed([base, *found])} = memref.extract_strided_metadata {typed(m)} -> {types}")
    offset, *entries = [it if b.chance(0.6) else mixed(b, it.number) for it in found]
    sizes, strides = entries[: len(old.sizes)], entries[len(old.sizes) :]
    new, source = old.viewed(map(_entry, sizes), map(_entry, strides), _entry(offset)), b.pick(base, base, m)
    layout = f"offset: [{offset}], sizes: [{listed(sizes)}], strides: [{listed(strides)}]"
    text = f"memref.reinterpret_cast {source} to {layout}"
    return _memref(b, f"{text} : {source.type} to {new}", new)


def _align(b, m):
    return _memref(b, f"memref.assume_alignment {m}, 1 : {m.type}", m.type)


# Accesses.


def _place(b, m):
    return f"{m}[{listed(index(b, b.rng.randrange(size.value)) for size in m.type.sizes)}]"


def _move_element(b, m):
    if 0 in m.type.tensor.shape:
        return
    scalar = Type(m.type.element)
    value = b.op(f"memref.load {_place(b, m)} : {m.type}", scalar) if b.chance(0.6) else operand(b, scalar)
    if scalar != INDEX and b.chance(0.25):
        kind = b.pick("assign", *(("addf", "maximumf") if scalar.element in FLOATS else ("addi", "maxu", "xori")))
        b.op(f"memref.atomic_rmw {kind} {value}, {_place(b, m)} : ({scalar}, {m.type}) -> {scalar}", scalar)
    else:
        b.write(f"memref.store {value}, {_place(b, m)} : {m.type}")


def _fill(b, m):
    b.write(f"linalg.fill ins({typed(operand(b, Type(m.type.element)))}) outs({typed(m)})")


def _through_copy(b, m):
    """Within a scope, and perhaps a branch."""
    with b.region() as scope:
        spare = _new_buffer(b, m.type.tensor, "alloca")
        b.write(f"memref.copy {m}, {spare} : {m.type} to {spare.type}")
        name, inputs = ("copy", [spare]) if m.type.element == "index" else ("add", [m, spare])
        b.write(f"linalg.{name} ins({typed(*inputs)}) outs({typed(m)})")
    if b.chance(0.5):
        b.write(f"scf.if {condition(b)} {{ memref.alloca_scope {scope} }}")
    else:
        b.write(f"memref.alloca_scope {scope}")


def _measure(b, m):
    for at in b.some(range(len(m.type.sizes))):
        b.op(f"memref.dim {m}, {index(b, at)} : {m.type}", INDEX, number=m.type.sizes[at].value)


_VIEWS = [_cast, _cast, _cast, _subview, _subview, _subview, _transpose, _collapse, _expand, _reshape, _rebuild, _align]


def _views(b, m, accesses):
    made, kinds = [m], b.rng.choices(_VIEWS, k=3)
    for _ in range(b.rng.randint(1, 5)):
        made.append(b.pick(*kinds)(b, made[-1] if b.chance(0.8) else b.pick(*made)) or made[-1])
        if b.chance(0.5):
            b.pick(*accesses)(b, made[-1])
    return made


@step(TENSOR, weight=6)
def through_buffer(b, source):
    m = _new_buffer(b, source.type)
    b.write(f"bufferization.materialize_in_destination {source} in writable {m} : ({source.type}, {m.type}) -> ()")
    return _to_tensor(b, b.pick(*_views(b, m, [_move_element, _move_element, _fill, _through_copy, _measure])))


@step(TENSOR, weight=2)
def through_argument(b, source):
    """What is written to it counts as a result."""
    m = b.value(Memref.plain(source.type.element, b.tensor_type(source.type.shape).dims))
    b.buffers.append(m)
    return _to_tensor(b, _views(b, m, [_move_element, _fill, _through_copy, _measure])[-1])


@step(TENSOR, weight=2)
def through_conversions(b, source):
    """Nothing may write to these."""
    type_ = Memref.plain(source.type.element, source.type.dims)
    m = _views(b, _memref(b, f"bufferization.to_buffer {typed(source)} to {type_}", type_), [_measure])[-1]
    if b.chance(0.4):
        return _to_tensor(b, m)
    clone = _memref(b, f"bufferization.clone {typed(m)} to {m.type}", m.type)
    result = _to_tensor(b, clone)
    if b.chance(0.5):
        b.write(f"memref.dealloc {typed(clone)}")
    else:
        freed = [clone] * b.pick(1, 2) + [_new_buffer(b, source.type, "alloc")] * b.pick(0, 1)
        conditions, retained = listed(condition(b) for _ in freed), [b.pick(clone, m) for _ in range(b.pick(1, 2))]
        b.ops(
            f"bufferization.dealloc ({typed(*freed)}) if ({conditions}) retain ({typed(*retained)})",
            [BOOL] * len(retained),
        )
    return result
