"""What index and tensor ops mean, on the solver's terms. An element is its argument and its index there."""

from collections.abc import Callable
from keyword import iskeyword
from typing import NamedTuple

from proofs.elements import collapsed, equal, part_sizes, row_major, sliced, within
from proofs.solver import all_of, any_of, discard, if_else, unknown
from proofs.terms import evaluate, greatest, least
from tensoropt.ir.builtin.types import DYNAMIC, INDEX, RankedTensorType


class Tensor(NamedTuple):
    sizes: list
    at: Callable


class Loop(NamedTuple):
    lower: object
    upper: object
    step: object
    uses: Callable  # The operands of its last op, in some trip.

    def has(self, trip):
        return self.lower + trip * self.step < self.upper


def any_value(argument):
    if argument.type is INDEX:
        return unknown(f"arg{argument.index}")
    if not isinstance(argument.type, RankedTensorType):
        return [argument.index]
    sizes = [unknown("size", 0) if size == DYNAMIC else size for size in argument.shape]
    return Tensor(sizes, lambda index: [argument.index, *index])


class Run:
    """`needs` gathers what must hold for the ops to be defined."""

    def __init__(self, values):
        self.values = dict(values)
        self.needs = []
        self.loops = []

    def __getitem__(self, index):
        return index if isinstance(index, int) else self.values[index]

    def all(self, indices):
        return [self[it] for it in indices]

    def block(self, block):
        """Gives its terminator's operands."""
        for op in block.ops()[:-1]:
            name = op.name.partition(".")[2]
            result = getattr(self, name + "_" * iskeyword(name))(op)
            if op.results:
                self.values[op.results[0]] = result
            if isinstance(result, Tensor):
                pairs = zip(result.sizes, op.results[0].shape, strict=True)
                self.needs += [size >= 0 if static == DYNAMIC else size == static for size, static in pairs]
        return self.all(block.last.operands)

    def _map(self, op):
        inputs, dims = self.all(op.operands), op.map.dim_count
        return [evaluate(it, inputs[:dims], inputs[dims:]) for it in op.map.results]

    def _slice(self, op, whole):
        part = op.slice._replace(**{it: self.all(getattr(op.slice, it)) for it in ("offsets", "sizes", "strides")})
        sizes = part_sizes(part)
        ends = [within(sliced(part, it), whole.sizes) for it in ([0] * len(sizes), [size - 1 for size in sizes])]
        self.needs.append(all_of(ends) | any_of(size == 0 for size in sizes))
        return part

    def constant(self, op):
        return op.value.signed if op.result.type is INDEX else [op.value.bits]

    def apply(self, op):
        return self._map(op)[0]

    def min(self, op):
        return least(self._map(op))

    def max(self, op):
        return greatest(self._map(op))

    def cmpi(self, op):
        return {"eq": self[op.lhs] == self[op.rhs]}[op.predicate]

    def ori(self, op):
        return self[op.lhs] | self[op.rhs]

    def linearize_index(self, op):
        index, basis = self.all(op.multi_index), self.all(op.basis)
        # Poison is taken for any number, which only an empty slice can bear as its offset.
        return if_else(within(index, basis) | (not op.disjoint), row_major(index, basis), unknown("poison"))

    def dim(self, op):
        return self[op.source].sizes[op.constant_index]

    def cast(self, op):
        return self[op.source]

    def fill(self, op):
        return Tensor(self[op.outputs[0]].sizes, lambda _: self[op.inputs[0]])

    def generate(self, op):
        extents = iter(self.all(op.dynamic_extents))
        [value] = self.block(op.body.entry)
        return Tensor([next(extents) if size == DYNAMIC else size for size in op.result.shape], lambda _: value)

    def pad(self, op):
        source, low, high = self[op.source], self.all(op.mixed_low), self.all(op.mixed_high)
        [padding] = self.block(op.region.entry)
        self.needs += [amount >= 0 for amount in low + high]

        def at(index):
            inner = [position - amount for position, amount in zip(index, low, strict=True)]
            return source.at(inner) if within(inner, source.sizes) else padding

        return Tensor([*map(sum, zip(low, source.sizes, high, strict=True))], at)

    def expand_shape(self, op):
        source, sizes = self[op.src], self.all(op.mixed_output_shape)
        self.needs.append(equal(collapsed(op.reassociation, sizes, sizes)[1], source.sizes))
        return Tensor(sizes, lambda index: source.at(collapsed(op.reassociation, index, sizes)[0]))

    def extract_slice(self, op):
        source = self[op.source]
        part = self._slice(op, source)
        return Tensor(part_sizes(part), lambda index: source.at(sliced(part, index)))

    def insert_slice(self, op):
        source, dest = self[op.source], self[op.dest]
        part = self._slice(op, dest)
        self.needs.append(equal(part_sizes(part), source.sizes))

        def at(index):
            steps = []
            for position, offset, stride in zip(index, part.offsets, part.strides, strict=True):
                sign = 1 if stride > 0 else -1 if stride < 0 else discard()
                steps.append(divmod(sign * (position - offset), sign * stride))
            inner = [step for step, _ in steps]
            is_hit = within(inner, part.sizes) & all_of(rest == 0 for _, rest in steps)
            return (
                source.at([it for dim, it in enumerate(inner) if dim not in part.dropped]) if is_hit else dest.at(index)
            )

        return Tensor(dest.sizes, at)

    def if_(self, op):
        return self.block(op.regions[0 if self[op.operands[0]] else 1].entry)[0]

    def for_(self, op):
        def uses(trip):
            self.values[op.induction_var] = self[op.operands[0]] + trip * self[op.step]
            self.block(op.body)
            return self.all(op.body.last.previous.operands)

        self.loops.append(Loop(*self.all(op.operands), uses))

    def use(self, op):
        """An op that only keeps its operands alive."""
