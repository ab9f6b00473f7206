"""Traits and interfaces that ops of several dialects share. An op has one by inheriting from it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import reduce
from operator import or_
from typing import ClassVar

from tensoropt.ir.builtin.types import BaseMemRefType, TensorType, Type
from tensoropt.ir.forms import per_form
from tensoropt.ir.operation import FREES, NO_EFFECTS, WRITES, OperandGroup, Operation
from tensoropt.ir.values import Value


class NoMemoryEffect(Operation):
    """Touches no memory."""

    def effects(self) -> int:
        return NO_EFFECTS


class Pure(NoMemoryEffect):
    """Touches no memory, and is speculatable unless it says when it is not."""

    def is_speculatable(self) -> bool:
        return True


class RecursiveEffects(NoMemoryEffect):
    """Has the effects of the ops in its regions, and none of its own."""

    has_recursive_effects = True


def effects_by_field(**effects: int) -> Mapping[str, int]:
    """For `memory_effects`, as in `effects_by_field(source=READS, target=WRITES)`."""
    return effects


class MemoryEffects(Operation):
    """Touches only the memrefs among the operands and results that `memory_effects` names, in the ways that it says."""

    memory_effects: ClassVar[Mapping[str, int]]

    def value_effects(self) -> list[tuple[Value, int]]:
        found = []
        for name, effects in self.memory_effects.items():
            group: OperandGroup = getattr(self, name)
            values = (group,) if isinstance(group, Value) else group or ()
            found += [(value, effects) for value in values if isinstance(value.type, BaseMemRefType)]
        return found

    @per_form
    def _combined_effects(self) -> int:
        return reduce(or_, [effects for _, effects in self.value_effects()], NO_EFFECTS)

    def effects(self) -> int:
        return self._combined_effects

    def effects_on(self, value: Value) -> int:
        return reduce(or_, [effects for it, effects in self.value_effects() if it is value], NO_EFFECTS)


class ConstantLike(Pure):
    """Implements `constant_value`."""

    is_constant = True


class MakesNoPoison(Operation):
    """Its results are poison or undefined only if an operand is."""

    def may_make_poison(self) -> bool:
        return False


class Commutative(Operation):
    pass


class Terminator(Operation):
    is_terminator = True


class ReturnLike(Terminator, Pure):
    """Hands its operands to the enclosing op."""


class HasParent(Operation):
    """The verifier holds the enclosing op's name to be one of `parent_names`."""

    parent_names: ClassVar[tuple[str, ...]]


class SingleBlock(Operation):
    """Each region has at most one block, which ends in the op named `implicit_terminator` if that is set."""

    implicit_terminator: ClassVar[str] = ""


class IsolatedFromAbove(Operation):
    is_isolated = True


class ReleaseDependent(Operation):
    """The current grammar also reads what another LLVM release makes of it.

    The reader asks these of the unverified op, to tell whether it needs the dialect's `releases` module.
    """

    body_shows_release: ClassVar[bool] = False  # If not, the form alone answers.

    def shows_other_release(self) -> bool:
        return False

    def may_have_meant_otherwise(self, is_custom: bool) -> bool:
        return False


class AutomaticAllocationScope(Operation):
    """What `memref.alloca` gives inside it lasts until control leaves its region."""


class Branch(Terminator):
    """Passes operands to the arguments of its successors."""

    def successor_operands(self, index: int) -> Sequence[Value]:
        raise NotImplementedError

    def taken_successor(self, selector: int) -> int | None:
        """The index of the one that it takes where its first operand is that number, if that decides."""
        return None

    def set_successor_operands(self, index: int, values: Sequence[Value]) -> None:
        raise NotImplementedError


class DestinationStyle(Operation):
    """Each tensor result is a new version of one `init` operand, in order."""

    # Whether only its result types follow its operands' shapes. If not, it needs its own pattern for casts.
    takes_static_operands: ClassVar[bool] = True

    def init_span(self) -> slice:
        """Which operands are the inits."""
        raise NotImplementedError

    @property
    def dps_inits(self) -> tuple[Value, ...]:
        return self.operands[self.init_span()]

    def tied_init(self, result: Value) -> Value:
        return self.dps_inits[result.index]

    def admits(self, operand_types: Sequence[Type]) -> bool:
        """Whether it stays valid when its operands gain static sizes."""
        return True

    def verify_inits(self) -> None:
        """That tensor results and tensor inits pair up."""
        span = self.init_span()
        inits = [(i, it) for i, it in enumerate(self.operand_types[span], span.start) if isinstance(it, TensorType)]
        results = [type_ for type_ in self.result_types if isinstance(type_, TensorType)]
        if len(results) != len(inits):
            raise self.error(
                f"expected the number of tensor results ({len(results)}) "
                f"to be equal to the number of output tensors ({len(inits)})"
            )
        for (index, init), result in zip(inits, results, strict=True):
            if init is not result:
                raise self.error(
                    f"expected type of operand #{index} ('{init}') to match type of corresponding result ('{result}')"
                )


def all_effects(op: Operation) -> int:
    """With those of nested ops, where they count."""
    effects = op.effects()
    if op.has_recursive_effects:
        for region in op.regions:
            for nested in region.ops():
                effects |= all_effects(nested)
    return effects


def is_pure(op: Operation) -> bool:
    """Whether it has no effects and is speculatable, and likewise the ops inside it, where they count."""
    if op.effects() or not op.is_speculatable():
        return False
    return not op.has_recursive_effects or all(is_pure(it) for region in op.regions for it in region.ops())


def is_removable(op: Operation) -> bool:
    """Whether nothing but its results shows that it ran."""
    if op.is_terminator:
        return False
    return not (all_effects(op) if op.has_recursive_effects else op.effects()) & (WRITES | FREES)
