"""Numbers the values of two versions of a function, so that those which are computed alike get one number."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from tensoropt.execute.equivalence.structure import attributes_in
from tensoropt.execute.equivalence.verdicts import Version
from tensoropt.execute.interpreter.functions import is_stateless
from tensoropt.execute.interpreter.weights import is_elided
from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.attributes import SymbolRefAttr
from tensoropt.ir.builtin.elements import DenseElementsAttr, DenseResourceAttr
from tensoropt.ir.builtin.resources import resource_bytes
from tensoropt.ir.builtin.types import FunctionType, TensorType, Type
from tensoropt.ir.cloning import Cloner, rebuild
from tensoropt.ir.operation import Operation
from tensoropt.ir.structure import used_values
from tensoropt.ir.values import Value

_MOST_LITERAL_ELEMENTS = 2**10  # A larger constant counts as a weight.


def can_be_cut(before: Version, after: Version) -> bool:
    """Whether the ops of both depend on each other through their operands alone."""
    is_one_text = before.program.source is after.program.source
    for version in before, after:
        for op in version.function.walk():
            if any(len(region.blocks) > 1 for region in op.regions):
                return False
            if op is not version.function and not is_stateless(op):
                return False
            for attribute in attributes_in(op):
                if isinstance(attribute, SymbolRefAttr) or (not is_one_text and is_elided(attribute, version.program)):
                    return False
    return True


class Node(NamedTuple):
    """An op of the function's own block, with the numbers of what it uses and of its results."""

    position: int
    op: Operation
    inputs: list[int]
    results: list[int]


class Cone(NamedTuple):
    """Some nodes, in order, and the numbers that they take from outside."""

    nodes: list[Node]
    inputs: list[int]


class Numbering:
    """What two graphs share.

    `data` holds the arguments, the weights, and the tensors that come from those. A graph is cut only there: sizes,
    small constants and empty tensors are computed anew in each piece, since a rewrite may rely on what they are.
    """

    def __init__(self) -> None:
        self._numbers: dict[object, int] = {}
        self.types: dict[int, Type] = {}
        self.data: set[int] = set()
        self.aliases: dict[int, int] = {}  # For the values that were shown to be equal by running them.

    def __getitem__(self, key: object) -> int:
        number = self._numbers.setdefault(key, len(self._numbers))
        return self.aliases.get(number, number)


class Graph:
    """One version's values. It gains the function's ops one by one."""

    def __init__(self, version: Version, numbering: Numbering) -> None:
        self.version = version
        self.body = version.function.regions[0].entry
        self.numbers: dict[Value | Operation, int] = {}
        self.nodes: dict[int, Node] = {}  # By the op's number. Of equal ops, the first.
        self.producers: dict[int, Node | None] = {}  # None for an argument.
        self.users: dict[int, list[Node]] = {}
        self._numbering = numbering
        self._number_arguments(self.body, 0)
        for argument in self.body.arguments:
            number = self.numbers[argument]
            self.producers[number], numbering.types[number] = None, argument.type
            numbering.data.add(number)

    def add(self, op: Operation) -> Node | None:
        """None if it repeats an earlier op."""
        if (number := self._number(op, 0)) in self.nodes:
            return None
        numbering, numbers = self._numbering, self.numbers
        inputs = [numbers[it] for it in used_values(op)]
        node = self.nodes[number] = Node(len(self.nodes), op, inputs, [numbers[it] for it in op.results])
        for used in inputs:
            self.users.setdefault(used, []).append(node)
        is_data = _is_weight(op) or any(
            it in numbering.data and isinstance(numbering.types[it], TensorType) for it in inputs
        )
        for result, number in zip(op.results, node.results, strict=True):
            self.producers.setdefault(number, node)
            numbering.types[number] = result.type
            if is_data and isinstance(result.type, TensorType):
                numbering.data.add(number)
        return node

    def renumber(self, node: Node, index: int, number: int) -> None:
        """A result of the latest node, which is known to be the value of that number."""
        self._numbering.aliases[node.results[index]] = number
        node.results[index] = self.numbers[node.op.results[index]] = number
        self.producers[number] = node

    def _number_arguments(self, block: Block, depth: int) -> None:
        for argument in block.arguments:
            self.numbers[argument] = self._numbering[depth, argument.index, argument.type]

    def _number(self, op: Operation, depth: int) -> int:
        """Only a constant is the same wherever it stands."""
        numbers, numbering = self.numbers, self._numbering
        bodies = [tuple([self._block_key(it, depth + 1) for it in region.blocks]) for region in op.regions]
        weights = [self._weight_key(it, op) for it in attributes_in(op) if isinstance(it, DenseResourceAttr)]
        operands = tuple([numbers[it] for it in op.operands])
        number = numbers[op] = numbering[op.form, None if op.is_constant else depth, operands, *bodies, *weights]
        for result in op.results:
            numbers[result] = numbering[number, result.index]
        return number

    def _block_key(self, block: Block, depth: int) -> object:
        """An unused op counts, since it may be undefined. Order matters only among those without results."""
        self._number_arguments(block, depth)
        numbered = [(op, self._number(op, depth)) for op in block]
        computed = frozenset([number for op, number in numbered if not op.is_constant])
        return block.argument_types, computed, *[number for op, number in numbered if not op.results]

    def _weight_key(self, attribute: DenseResourceAttr, op: Operation) -> object:
        program = self.version.program
        return op.offset if is_elided(attribute, program) else resource_bytes(program, attribute.key)

    def cone(self, roots: Iterable[Node], cuts: Collection[int], opened: Collection[int] = ()) -> Cone:
        """Those nodes and what they come from, back to the data among the `cuts` that is not `opened`."""
        nodes = {it.position: it for it in roots}
        pending, inputs = [*nodes.values()], set()
        for node in pending:
            for number in node.inputs:
                producer = self.producers[number]
                if producer is None or (number in self._numbering.data and number in cuts and number not in opened):
                    inputs.add(number)
                elif producer.position not in nodes:
                    nodes[producer.position] = producer
                    pending.append(producer)
        ordered = [nodes[it] for it in sorted(nodes)]
        return Cone(ordered, [*dict.fromkeys(it for node in ordered for it in node.inputs if it in inputs)])

    def piece(self, cone: Cone, inputs: Sequence[int], results: Sequence[int]) -> Version:
        """A function of its own, which gives those results from those inputs."""
        types, whole = self._numbering.types, self.version.function
        block = Block([types[it] for it in inputs])
        values: dict[int, Value] = dict(zip(inputs, block.arguments, strict=True))
        for node in cone.nodes:
            copy = Cloner({it: values[self.numbers[it]] for it in used_values(node.op)}).op(node.op)
            block.insert(copy)
            values.update(zip(node.results, copy.results, strict=True))
        block.insert(rebuild(self.body.terminator, [values[it] for it in results]))
        function = rebuild(whole, regions=[Region(block)])
        function.update(function_type=FunctionType(block.argument_types, [types[it] for it in results]))
        return Version(function, self.version.program)


def _is_weight(op: Operation) -> bool:
    value = op.constant_value() if op.is_constant else None
    if isinstance(value, DenseElementsAttr):
        return not value.is_splat and value.type.element_count > _MOST_LITERAL_ELEMENTS
    return isinstance(value, DenseResourceAttr)
