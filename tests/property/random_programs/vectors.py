"""Reads vectors from tensors and buffers, rearranges them, and writes them back."""

from math import prod

from .builder import Type, listed
from .operands import cast, destination, index, operand, size_entry
from .steps import TENSOR, step
from .vector_moves import take_moves
from .vector_values import UNIT, Dim, any_mask, any_vector, in_bounds_text, masked, origin, vector_constant, vector_op


def _as_tensor(b, v):
    dest = destination(b, b.tensor_type(v.shape, v.element))
    return b.op(f"vector.transfer_write {v}, {dest}[{origin(b, len(v.dims))}] : {v.type}, {dest.type}", dest.type)


class _Window:
    """Where a transfer lies in a tensor or a buffer that has no empty dim."""

    def __init__(self, b, shape, *, broadcasts=False):
        self.b, self.shape = b, shape
        along = list(range(len(shape)))[b.pick(0, b.rng.randint(0, len(shape))) :]
        self.along = b.shuffled(range(len(shape)))[: len(along)] if b.chance(0.3) else along
        self.dims = [Dim(shape[it]) if b.chance(0.5) else Dim(b.pick(1, 2, 3), b.chance(0.1)) for it in self.along]
        if broadcasts and b.chance(0.2):
            self.along, self.dims = [None, *self.along], [Dim(b.pick(1, 2)), *self.dims]
        self.mask = any_mask(b, self.mask_dims) if b.chance(0.2) else None
        self.starts = [index(b, b.pick(0, 0, b.rng.randrange(size))) for size in shape]

    @property
    def mask_dims(self):
        return [
            dim for _, dim in sorted(it for it in zip(self.along, self.dims, strict=True) if it[0] is not None)
        ] or [UNIT]

    def vary(self):
        """Mostly it stays, or moves along one dim."""
        b = self.b
        if self.shape and b.chance(0.4):
            dim = b.rng.randrange(len(self.shape))
            self.starts = [*self.starts[:dim], index(b, b.rng.randrange(self.shape[dim])), *self.starts[dim + 1 :]]
        if b.chance(0.2):
            order = b.shuffled(range(len(self.along)))
            self.along, self.dims = [self.along[it] for it in order], [self.dims[it] for it in order]
        if b.chance(0.15):
            self.mask = None if self.mask else any_mask(b, self.mask_dims)

    def _ending(self):
        fits = [
            at is None or self.starts[at].number + dim.length <= self.shape[at]
            for at, dim in zip(self.along, self.dims, strict=True)
        ]
        inputs, results = (
            [f"d{at}" for at in range(len(self.shape))],
            [0 if it is None else f"d{it}" for it in self.along],
        )
        promises = in_bounds_text(it and self.b.chance(0.8) for it in fits)
        attributes = f"{{{promises}, permutation_map = affine_map<({listed(inputs)}) -> ({listed(results)})>}}"
        return f", {self.mask} {attributes}" if self.mask else f" {attributes}"

    def read(self, base, type_, element):
        b = self.b
        padding = operand(b, Type(element))
        text = f"vector.transfer_read {base}[{listed(self.starts)}], {padding}{self._ending()} : {type_}, {{}}"
        if not self.mask:
            text = masked(b, text, self.mask_dims, "{}", any_vector(b, element, self.dims) if b.chance(0.2) else None)
        return vector_op(b, text, element, self.dims)

    def write(self, v, base):
        text = f"vector.transfer_write {v}, {base}[{listed(self.starts)}]{self._ending()} : {v.type}, {base.type}"
        return self.b.op(text if self.mask else masked(self.b, text, self.mask_dims, base.type), base.type)


def _is_transferable(tensor):
    return 0 not in tensor.type.shape and tensor.type.rank <= 3 and prod(tensor.type.shape) <= 64


@step(TENSOR, weight=5)
def through_vectors(b, tensor):
    if not _is_transferable(tensor):
        return None
    v = _Window(b, tensor.type.shape, broadcasts=True).read(tensor, tensor.type, tensor.type.element)
    return _as_tensor(b, take_moves(b, any_vector(b, v.element, v.dims) if b.chance(0.3) else v, b.rng.randint(2, 7)))


@step(TENSOR, weight=2)
def transfer_chain(b, tensor):
    if not _is_transferable(tensor):
        return None
    window, element = _Window(b, tensor.type.shape), tensor.type.element
    for _ in range(b.rng.randint(1, 3)):
        source = b.pick(None, None, None, tensor, operand(b, tensor.type))
        v = window.read(source, source.type, element) if source else any_vector(b, element, window.dims)
        window.vary()
        tensor = window.write(v if list(v.dims) == window.dims else any_vector(b, element, window.dims), tensor)
    window.vary()
    return tensor if b.chance(0.4) else _as_tensor(b, window.read(tensor, tensor.type, element))


@step(TENSOR)
def transfer_of_slice(b, tensor):
    if not _is_transferable(tensor):
        return None
    element, shape = tensor.type.element, tensor.type.shape
    dims = [b.dim(b.rng.randint(1, size)) for size in shape]
    offsets = [index(b, b.rng.randint(0, size - it)) for size, (it, _) in zip(shape, dims, strict=True)]
    sizes, ones = listed(size_entry(b, *it) for it in dims), [1] * len(dims)
    type_ = tensor.type.with_dims(dims[bool(dims) and dims[0] == (1, True) and b.chance(0.5) :])
    place = f"{tensor}[{listed(offsets)}] [{sizes}] {ones}"
    if b.chance(0.4):
        part = b.op(f"tensor.extract_slice {place} : {tensor.type} to {type_}", type_)
        return _as_tensor(b, _Window(b, type_.shape, broadcasts=True).read(part, type_, element))
    is_cropped = type_.rank == len(dims) and b.chance(0.5)
    scratch = Type(element).with_dims((size + (is_cropped and b.chance(0.6)), True) for size in type_.shape)
    window = _Window(b, scratch.shape)
    part = window.write(any_vector(b, element, window.dims), operand(b, scratch))
    if is_cropped:
        part = b.op(f"tensor.extract_slice {part}{[0] * len(dims)} [{sizes}] {ones} : {scratch} to {type_}", type_)
    return b.op(f"tensor.insert_slice {cast(b, part, type_)} into {place} : {type_} into {tensor.type}", tensor.type)


@step(TENSOR)
def through_buffer(b, tensor):
    element, size, dims = tensor.type.element, b.pick(4, 6), [Dim(b.pick(1, 2, 4))]
    buffer, type_, whole = b.fresh("%v"), f"memref<{size}x{element}>", any_vector(b, element, [Dim(size)])
    b.write(f"{buffer} = memref.alloca() : {type_}")
    b.write(f"vector.store {whole}, {buffer}[{index(b, 0)}] : {type_}, {whole.type}")
    if b.chance(0.3):
        b.write(f"{(view := b.fresh('%v'))} = memref.cast {buffer} : {type_} to memref<?x{element}>")
        buffer, type_ = view, f"memref<?x{element}>"
    v = any_vector(b, element, dims)
    for _ in range(b.rng.randint(2, 4)):
        at, mask = f"{buffer}[{index(b, b.rng.randint(0, size - dims[0].size))}]", any_mask(b, dims)
        load, store = b.pick(("maskedload", "maskedstore"), ("expandload", "compressstore"), ("gather", "scatter"))
        types = [type_, mask.type, v.type]
        if load == "gather":
            order = [*range(dims[0].size)]
            indices = vector_constant(b, b.pick("i32", "index"), dims, str(b.pick(order, b.shuffled(order))))
            at, types = f"{at}[{indices}]", [type_, indices.type, *types[1:]]
        if b.chance(0.5):
            b.write(f"vector.{store} {at}, {mask}, {v} : {listed(types)}")
        else:
            v = vector_op(b, f"vector.{load} {at}, {mask}, {v} : {listed(types)} into {{}}", element, dims)
    return _as_tensor(b, b.pick(v, _Window(b, (size,)).read(buffer, type_, element)))
