"""`--view-op-graph`: the ops and their data flow, as Graphviz DOT."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tensoropt.ir.blocks import Block
from tensoropt.ir.builtin.attributes import ArrayAttr, Attribute
from tensoropt.ir.builtin.elements import DenseElementsAttr, ElementsAttr
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.passes.run import PassRun
from tensoropt.syntax.printing.naming import Names

_MOST_ELEMENTS = 16  # A longer list is not spelled out.


class _Node(NamedTuple):
    number: int
    cluster: int = 0  # An op with regions is a cluster, which edges reach through a blank node in it.


def view_op_graph(root: Operation, run: PassRun) -> None:
    run.report(_Graph(root, run).text())


def _escape(text: str) -> str:
    return re.sub(r'[{}<>|"\\]', r"\\\g<0>", text).replace("\n", "\\n")


class _Graph:
    def __init__(self, root: Operation, run: PassRun) -> None:
        self._root = root
        self._option = run.option
        self._names = Names(root, generic=False)
        self._lines: list[str] = []
        self._depth = 1
        self._count = 0
        self._nodes: dict[Operation | Value, _Node] = {}
        self._edges: list[str] = []
        self._ops: list[Operation] = []
        self._collect(root)
        names = dict.fromkeys(op.name for op in self._ops)
        self._hues = {name: index / len(names) for index, name in enumerate(names)}

    def _collect(self, op: Operation) -> None:
        for region in op.regions:
            self._names.name_region(region)
            for nested in region.ops():
                self._collect(nested)
        self._ops.append(op)

    def text(self) -> str:
        self._add_op(self._root)
        for op in self._ops if self._option("print-data-flow-edges") else ():
            for value in op.operands:
                if source := self._nodes.get(value.op or value):
                    self._link(source, self._nodes[op], "solid", self._port(value))
        return "\n".join(["digraph G {", "  compound = true;", *self._lines, *self._edges, "}\n"])

    def _add_op(self, op: Operation) -> None:
        attributes = sorted([*op.form.properties.items, *op.attributes.items]) if self._option("print-attrs") else []
        details = "".join(f"{_escape(name)}: {self._attribute(value)}\\l" for name, value in attributes)
        if op.regions:
            types = f" : ({_escape(', '.join(map(str, op.result_types)))})" * self._option("print-result-types")
            with self._cluster(f"{_escape(op.name)}{types}\\l{details}") as self._nodes[op]:
                for region in op.regions:
                    for block in region.blocks:
                        self._add_block(block)
            return
        operands = "|".join(f"<arg_{self._port(value)}> {self._names[value]}" for value in op.operands)
        results = "|".join(map(self._definition, op.results))
        title = f"{_escape(op.name)}\\l" + ("\\l" + details if details else "")
        label = "|".join(filter(None, [operands and f"{{{operands}}}", title, results and f"{{{results}}}"]))
        self._nodes[op] = self._node(
            f'fillcolor = "{self._hues[op.name]:f} 0.3 0.95", label = "{{{label}}}", shape = Mrecord, style = filled'
        )

    def _add_block(self, block: Block) -> None:
        with self._cluster(""):
            for argument in block.arguments:
                self._nodes[argument] = self._node(f'label = "{self._definition(argument)}", shape = Mrecord')
            for op in block:
                self._add_op(op)
                if op.previous and self._option("print-control-flow-edges"):
                    self._link(self._nodes[op.previous], self._nodes[op], "dashed")

    @contextmanager
    def _cluster(self, label: str) -> Iterator[_Node]:
        cluster = self._count = self._count + 1
        self._line(f"subgraph cluster_{cluster} {{")
        self._depth += 1
        anchor = self._node('label = " ", shape = plain')
        self._line(f'label = "{label}";')
        yield _Node(anchor.number, cluster)
        self._depth -= 1
        self._line("}")

    def _node(self, attributes: str) -> _Node:
        self._count += 1
        self._line(f"v{self._count} [{attributes}];")
        return _Node(self._count)

    def _line(self, text: str) -> None:
        self._lines.append("  " * self._depth + text)

    def _link(self, source: _Node, target: _Node, style: str, port: str = "") -> None:
        tail = f"v{source.number}" + (f":res_{port}:s" if port and not source.cluster else "")
        head = f"v{target.number}" + (f":arg_{port}:n" if port and not target.cluster else "")
        ends = [
            f"{end} = cluster_{node.cluster}, " for end, node in (("lhead", target), ("ltail", source)) if node.cluster
        ]
        self._edges.append(f"  {tail} -> {head}[{''.join(ends)}style = {style}];")

    def _port(self, value: Value) -> str:
        return re.sub(r"\W", "_", self._names[value][1:])

    def _definition(self, value: Value) -> str:
        type_ = f" {self._shortened(value.type)}" * self._option("print-result-types")
        return f"<res_{self._port(value)}> {self._names[value]}{type_}"

    def _attribute(self, attribute: Attribute) -> str:
        if isinstance(attribute, DenseElementsAttr) and attribute.is_splat:
            return _escape(str(attribute))
        if isinstance(attribute, ElementsAttr) and attribute.type.element_count > _MOST_ELEMENTS:
            return f"{'[' * attribute.type.rank}...{']' * attribute.type.rank} : {_escape(str(attribute.type))}"
        if isinstance(attribute, ArrayAttr) and len(attribute.elements) > _MOST_ELEMENTS:
            return "[...]"
        return self._shortened(attribute)

    def _shortened(self, thing: object) -> str:
        text, limit = str(thing), self._option("max-label-len")
        return _escape(text if len(text) <= limit else text[:limit] + "...")
