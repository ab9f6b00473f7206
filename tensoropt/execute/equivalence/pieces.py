"""Compares two versions of a large function piece by piece.

Values that are computed alike are equal without a run. For a tensor of the new version that has no such twin, the ops
that lead to it from equal values are a piece. It is run, on arbitrary inputs, beside the piece of a likely counterpart.
If they agree, the two tensors are equal too, and so may be all that follows. If not, they become part of a later piece.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from tensoropt.execute.equivalence.graphs import Cone, Graph, Node, Numbering
from tensoropt.execute.equivalence.refinement import Tolerance
from tensoropt.execute.equivalence.runs import Runs
from tensoropt.execute.equivalence.structure import structure
from tensoropt.execute.equivalence.verdicts import CheckOptions, Verdict, Version
from tensoropt.execute.interpreter.functions import signature_fault
from tensoropt.ir.operation import Operation

Verdicts = dict[tuple[object, ...], Verdict]  # By the structure of two pieces, since layers repeat.

_MOST_SCANNED = 40  # Of the old ops that follow a piece's inputs.
_MOST_COUNTERPARTS = 3
_MOST_FAILURES = 3  # Within one piece. It then takes a real run.
_MOST_TENSORS = 60  # That one piece computes.


class _Pair(NamedTuple):
    old: Cone
    new: Cone


class Sweep:
    """One pass over the new version, in order."""

    def __init__(self, before: Version, after: Version, options: CheckOptions, known: Verdicts) -> None:
        # An error that is within a tolerance here may outgrow it on the way to the results.
        self._options = options._replace(tolerance=Tolerance())
        self._known = known
        self._numbering = Numbering()
        self._old, self._new = Graph(before, self._numbering), Graph(after, self._numbering)
        self._is_one_text = before.program.source is after.program.source
        self._settled: set[Operation] = set()  # The ops of the pieces that agreed.
        self._failures: dict[Operation, _Pair] = {}  # By the new op.
        self._agreements: list[Verdict] = []

    def run(self) -> Verdict | None:
        """None unless the pieces account for both versions, and all agree."""
        old, new = self._old, self._new
        for op in old.body.ops()[:-1]:
            old.add(op)
        for op in new.body.ops()[:-1]:
            if (node := new.add(op)) and not self._match(node):
                return None
        return self._verdict() if self._settle_rest() else None

    def _match(self, node: Node) -> bool:
        """Looks for the counterparts of its results. Tells whether there is any hope for those that follow."""
        old, new, data = self._old, self._new, self._numbering.data
        for index, number in enumerate(node.results):
            if number not in data or number in old.producers:
                continue
            cone = new.cone([node], old.producers)
            if self._is_hopeless(cone):
                return False
            for other, producer, pair in self._counterparts(number, node, cone):
                if self._agree(pair, [other], [number]) or self._agree_widened(pair, producer, node, other, number):
                    new.renumber(node, index, other)
                    break
                self._failures.setdefault(node.op, pair)
        return True

    def _is_hopeless(self, cone: Cone) -> bool:
        failures = sum(it.op in self._failures and it.op not in self._settled for it in cone.nodes)
        tensors = sum(not self._numbering.data.isdisjoint(it.results) for it in cone.nodes)
        return failures >= _MOST_FAILURES or tensors > _MOST_TENSORS

    def _counterparts(self, number: int, node: Node, cone: Cone) -> list[tuple[int, Node, _Pair]]:
        """The old values that it may stand for, the likeliest first."""
        old, shared, types = self._old, self._new.producers, self._numbering.types
        ranked = []
        for other in self._following(cone.inputs):
            for result in other.results:
                if result not in shared and types[result] is types[number]:
                    other_cone = old.cone([other], shared)
                    strangers = len({*cone.inputs} ^ {*other_cone.inputs})
                    is_alike = other.op.name == node.op.name
                    is_itself = is_alike and self._is_one_text and other.op.offset == node.op.offset
                    if (not strangers or is_alike) and not self._is_hopeless(other_cone):
                        grown = abs(len(other_cone.nodes) - len(cone.nodes))
                        rank = not is_itself, strangers, not is_alike, grown, other.position
                        ranked.append((rank, (result, other, _Pair(other_cone, cone))))
        ranked.sort(key=lambda it: it[0])
        return [found for rank, found in ranked[:_MOST_COUNTERPARTS] if rank[:2] == ranked[0][0][:2]]

    def _following(self, numbers: Iterable[int]) -> list[Node]:
        """The nearest old ops that compute data from these values, and that the new version lacks so far."""
        pending, found = [*numbers], dict[int, Node]()
        for number in pending:
            for user in self._old.users.get(number, ()):
                fresh = [it for it in user.results if it in self._numbering.data and it not in self._new.producers]
                if fresh and user.position not in found and len(found) < _MOST_SCANNED:
                    found[user.position] = user
                    pending += fresh
        return [*found.values()]

    def _agree_widened(self, pair: _Pair, old: Node, new: Node, was: int, now: int) -> bool:
        """An input that only one side has may come from those of the other, as where a transpose was looked through."""
        opened = {*pair.old.inputs} ^ {*pair.new.inputs}
        opened = {it for it in opened if (node := self._old.producers[it]) and {*node.inputs} & opened}
        if not opened:
            return False
        cones = self._old.cone([old], self._new.producers, opened), self._new.cone([new], self._old.producers, opened)
        return self._agree(_Pair(*cones), [was], [now])

    def _settle_rest(self) -> bool:
        """The results, the old ops that may stop the run, and the new ones that may be undefined."""
        old, new = self._old, self._new
        returned = zip(
            *[[it.numbers[value] for value in it.body.terminator.operands] for it in (old, new)], strict=True
        )
        unequal = [pair for pair in returned if pair[0] != pair[1]]
        was, now = [pair[0] for pair in unequal], [pair[1] for pair in unequal]
        stopping = [it for it in self._unsettled(old, new) if any(op.name == "cf.assert" for op in it.op.walk())]
        added = [it for it in self._unsettled(new, old) if not it.op.is_constant]
        if not (unequal or stopping or added):
            return True
        old_cone, new_cone = [
            graph.cone([*roots, *filter(None, map(graph.producers.get, results))], other.producers)
            for graph, other, roots, results in ((old, new, stopping, was), (new, old, added, now))
        ]
        arguments = [it for it in (*was, *now) if it in old.producers and old.producers[it] is None]
        pair = _Pair(old_cone._replace(inputs=[*old_cone.inputs, *arguments]), new_cone)
        return not any(map(self._is_hopeless, pair)) and self._agree(pair, was, now)

    def _unsettled(self, graph: Graph, other: Graph) -> Iterator[Node]:
        return (it for number, it in graph.nodes.items() if number not in other.nodes and it.op not in self._settled)

    def _agree(self, pair: _Pair, was: Sequence[int], now: Sequence[int]) -> bool:
        inputs = [*dict.fromkeys([*pair.old.inputs, *pair.new.inputs])]
        before, after = self._old.piece(pair.old, inputs, was), self._new.piece(pair.new, inputs, now)
        if signature_fault(before.function):
            return False
        (old, *old_weights), (new, *new_weights) = [structure([it.function], it.program) for it in (before, after)]
        # Weights are not part of the key.
        known = {} if old_weights or new_weights else self._known
        if (key := (old, new, self._options)) not in known:
            known[key] = Runs(before, after, is_large=True).run(self._options)
        if known[key].status != "same":
            return False
        self._agreements.append(known[key])
        self._settled.update(node.op for cone in pair for node in cone.nodes)
        return True

    def _verdict(self) -> Verdict:
        if not (count := len(self._agreements)):
            return Verdict("same", "no difference: both compute the same ops from the same values")
        # Pieces that are alike share one verdict, and were run once.
        distinct = [*{id(it): it for it in self._agreements}.values()]
        inputs = sum(it.input_count for it in distinct)
        liberties = frozenset[str]().union(*[it.liberties for it in distinct])
        pieces = (
            f"{count} pieces that changed, {len(distinct)} of them distinct" if count > 1 else "1 piece that changed"
        )
        allowing = f", allowing for {', '.join(sorted(liberties))}" if liberties else ""
        detail = f"no difference on {inputs} input{'s' * (inputs > 1)} to {pieces}{allowing}"
        return Verdict("same", detail, inputs, liberties=liberties)

    def suspects(self) -> tuple[Operation, Operation] | None:
        """In the first piece that did not agree, and did not once it had grown, the first op that the other lacks."""
        old, new = self._old, self._new
        if pair := next((pair for op, pair in self._failures.items() if op not in self._settled), None):
            was, now = [[it.op for it in cone.nodes] for cone in pair]
            return self._first_unlike(was, now, (was[-1], now[-1]))
        was, now = [[it.op for it in self._unsettled(*graphs)] for graphs in ((old, new), (new, old))]
        is_finished = all(op in new.numbers for op in new.body.ops()[:-1])
        return self._first_unlike(was, now, (old.body.terminator, new.body.terminator)) if is_finished else None

    def _first_unlike(
        self, old: Collection[Operation], new: Collection[Operation], defaults: tuple[Operation, Operation]
    ) -> tuple[Operation, Operation]:
        was = {self._old.numbers[it] for it in _innermost_first(old)}
        now = {self._new.numbers[it] for it in _innermost_first(new)}
        return (
            next((it for it in _innermost_first(old) if self._old.numbers[it] not in now), defaults[0]),
            next((it for it in _innermost_first(new) if self._new.numbers[it] not in was), defaults[1]),
        )


def _innermost_first(ops: Iterable[Operation]) -> Iterator[Operation]:
    for op in ops:
        for region in op.regions:
            yield from _innermost_first(region.ops())
        yield op
