"""Slices and pads."""

from itertools import pairwise
from typing import NamedTuple

from .builder import INDEX, Type, listed, number_of, typed
from .operands import (
    block_of_elements,
    cast,
    constant,
    destination,
    fill,
    index,
    mixed,
    operand,
    scalar_near,
    size_entry,
)
from .reshapes import collapse, expand
from .steps import TENSOR, step


class Window(NamedTuple):
    """Each entry is a literal or a value."""

    offsets: list
    sizes: list
    strides: list
    dropped: list[int]

    def __str__(self):
        return " ".join(f"[{listed(entries)}]" for entries in self[:3])

    @property
    def dims(self):
        return [(number_of(size), isinstance(size, int)) for size in self.sizes]

    def part_of(self, whole):
        return whole.with_dims(dim for at, dim in enumerate(self.dims) if at not in self.dropped)

    @property
    def groups(self):
        """A reassociation that drops the same dims."""
        starts = [at for at in range(len(self.sizes)) if at not in self.dropped]
        bounds = [0, *starts[1:], len(self.sizes)] if starts else []
        return [list(range(start, end)) for start, end in pairwise(bounds)]


def _stride(b):
    return b.pick(2, 2, 3, -1, -1, -2) if b.chance(b.stride_rate) else 1


def _offset(b, whole, size, stride):
    span = max(size - 1, 0) * abs(stride)
    first = b.pick(0, b.rng.randint(0, max(whole - span - 1, 0)))
    return first + span if stride < 0 else first


def _window(b, shape, sizes, strides, dropped):
    strides = [stride if number_of(size) else abs(stride) for size, stride in zip(sizes, strides, strict=True)]
    offsets = [
        _offset(b, whole, number_of(size), stride) for whole, size, stride in zip(shape, sizes, strides, strict=True)
    ]
    # A literal offset must be less than a static size, even in an empty slice.
    offsets = [mixed(b, offset) if whole else index(b, offset) for offset, whole in zip(offsets, shape, strict=True)]
    return Window(offsets, sizes, [mixed(b, it) if b.chance(0.4) else it for it in strides], dropped)


def window_in(b, shape):
    strides, whole_rate = [_stride(b) for _ in shape], b.pick(0.2, 0.6, 0.95)
    limits = [-(-whole // abs(stride)) for whole, stride in zip(shape, strides, strict=True)]
    sizes = [mixed(b, it if b.chance(whole_rate) else min(it, b.pick(1, b.size()))) for it in limits]
    return _window(b, shape, sizes, strides, b.some([at for at, it in enumerate(sizes) if it == 1], b.pick(0, 0.5, 1)))


def window_for(b, part, dropped=None):
    """A window that takes a tensor of type `part`, and the shape of a tensor that has it."""
    sizes = [size_entry(b, *dim) for dim in part.dims]
    if dropped is None:
        count = b.pick(0, 0, 1, 1, 2) if part.rank < 4 else 0
        dropped = sorted(b.rng.sample(range(part.rank + count), count))
    for at in dropped:
        sizes.insert(at, 1)
    strides, spare_rate = [_stride(b) for _ in sizes], b.pick(0, 0.5, 0.9)
    spans = [max((number_of(size) - 1) * abs(stride) + 1, 0) for size, stride in zip(sizes, strides, strict=True)]
    shape = [span + (b.pick(1, 2, 3) if b.chance(spare_rate) else 0) for span in spans]
    return _window(b, shape, sizes, strides, dropped), shape


def _nearly(b, window, shape):
    """The same window, or one of its size that may lie elsewhere or drop other unit dims."""
    if b.chance(0.7):
        return window
    units = [at for at, size in enumerate(window.sizes) if size == 1]
    dropped = b.pick(window.dropped, sorted(b.some(units)))
    return _window(b, shape, window.sizes, [b.pick(1, number_of(it)) for it in window.strides], dropped)


def _shrunk(b, value, window, whole):
    """The value as the part that the window takes, if it has that shape."""
    part = window.part_of(whole)
    return cast(b, value, part) if value.type.shape == part.shape else operand(b, part)


@step(TENSOR, weight=4)
def extract_slice(b, source, window=None):
    window = window or window_in(b, source.type.shape)
    type_ = window.part_of(source.type)

    def sequel(part):
        match b.rng.randrange(6):
            case 0:
                dest = b.pick(source, source, None) or operand(b, source.type)
                again = _nearly(b, window, source.type.shape)
                return insert_slice(b, _shrunk(b, part, again, source.type), dest, again)
            case 1 if window.dropped:
                return expand(b, part, window.groups, window.dims)
            case 2:
                return insert_slice(b, part, dropped=window.dropped)
            case 3:
                return b.pick(pad, collapse)(b, part)
        return extract_slice(b, part)

    return b.op(f"tensor.extract_slice {source}{window} : {source.type} to {type_}", type_, sequel=sequel)


@step(TENSOR, weight=3)
def insert_slice(b, source, dest=None, window=None, dropped=None):
    if dest is None:
        window, shape = window_for(b, source.type, dropped)
        dest = operand(b, b.tensor_type(shape, source.type.element))

    def sequel(whole):
        again = _nearly(b, window, whole.type.shape)
        match b.rng.randrange(4):
            case 0 | 1:
                return extract_slice(b, whole, again)
            case 2:
                return insert_slice(b, operand(b, again.part_of(whole.type)), whole, again)
        return insert_slice(b, whole)

    text = f"tensor.insert_slice {source} into {dest}{window} : {source.type} into {dest.type}"
    return b.op(text, dest.type, sequel=sequel, related=dest.related)


@step(TENSOR, weight=2)
def overwrite_slice(b, dest):
    window = window_in(b, dest.type.shape)
    return insert_slice(b, operand(b, window.part_of(dest.type)), dest, window)


@step(TENSOR)
def insert_collapsed(b, source):
    units = b.some([at for at, dim in enumerate(source.type.dims) if dim == (1, True)], 0.8)
    groups = Window([], source.type.shape, [], units).groups
    return insert_slice(b, collapse(b, source, groups), dropped=b.pick(units, units, None)) if units else None


@step(TENSOR)
def insert_expanded(b, source):
    window, _ = window_for(b, source.type)
    return insert_slice(b, expand(b, source, window.groups, window.dims)) if window.dropped else None


@step(TENSOR, weight=3)
def pad(b, source, scalar=None, padded_dims=None):
    """With `padded_dims`, it only adds to their ends."""
    dims, rate = range(source.type.rank), b.pick(0.1, 0.5, 0.8)
    low = [mixed(b, b.pick(1, 2) if padded_dims is None and b.chance(rate) else 0) for _ in dims]
    padded_dims = b.some(dims, rate) if padded_dims is None else padded_dims
    high = [mixed(b, b.pick(1, 2, 3) if at in padded_dims else 0) for at in dims]
    type_ = source.type.with_dims(
        (
            size + sum(map(number_of, amounts)),
            (is_static and all(isinstance(it, int) for it in amounts)) or b.chance(0.2),
        )
        for (size, is_static), *amounts in zip(source.type.dims, low, high, strict=True)
    )
    if scalar is None and b.chance(0.15):
        region = block_of_elements(b, type_)
    else:
        scalar = scalar or scalar_near(b, source)
        with b.region() as region:
            b.write(f"^bb0({listed(f'{b.value(INDEX)}: index' for _ in dims)}):")
            b.write(f"tensor.yield {typed(scalar)}")

    def sequel(padded):
        return b.pick(pad, _insert_into_fill, _insert_into_fill)(b, padded, scalar)

    nofold = " nofold" if b.chance(0.07) else ""
    text = f"tensor.pad {source}{nofold} low[{listed(low)}] high[{listed(high)}] {region} : {source.type} to {type_}"
    return b.op(text, type_, sequel=sequel, related=(scalar,) if scalar else ())


@step(TENSOR)
def pad_tiles(b, source):
    """Tiles and pads some dims and then others, as two levels of tiling do."""
    dims, scalar = range(source.type.rank), constant(b, Type(source.type.element))
    first = b.some(dims)
    for tiled in (first, b.some([at for at in dims if at not in first], 0.8)):
        shape = source.type.shape
        sizes = [mixed(b, min(size, b.size())) if at in tiled else size for at, size in enumerate(shape)]
        source = pad(b, extract_slice(b, source, _window(b, shape, sizes, [1] * len(shape), [])), scalar, tiled)
    return source


@step(TENSOR, weight=2)
def insert_whole(b, source):
    """An insert that covers its destination, and adds unit dims at most."""
    window, _ = window_for(b, source.type)
    window = window._replace(offsets=[0] * len(window.sizes), strides=[1] * len(window.sizes))
    if (0, True) in window.dims:
        return None
    whole = insert_slice(b, source, destination(b, source.type.with_dims(window.dims)), window)
    if b.chance(0.5):
        return insert_slice(b, whole)
    sizes = [b.pick(size, mixed(b, min(number_of(size), b.size()))) if size != 1 else 1 for size in window.sizes]
    return extract_slice(b, whole, _window(b, whole.type.shape, sizes, window.strides, window.dropped))


@step(TENSOR, weight=2)
def slice_of_reshape(b, source):
    reshaped = b.pick(collapse, expand)(b, source)
    return reshaped and extract_slice(b, reshaped, window_in(b, reshaped.type.shape)._replace(dropped=[]))


@step(TENSOR)
def slice_of_constant(b, source):
    return extract_slice(b, constant(b, source.type._replace(static=(True,) * source.type.rank)))


def _insert_into_fill(b, source, scalar):
    window, shape = window_for(b, source.type)
    dest = fill(b, destination(b, b.tensor_type(shape, source.type.element)), scalar if b.chance(0.9) else None)
    for _ in range(b.pick(0, 0, 1, 2)):
        dest = overwrite_slice(b, dest)
    return insert_slice(b, source, dest, window)
