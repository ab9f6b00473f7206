"""Ops of dialects that we do not know, in their custom form. Each is kept as text, with holes for what we rename."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import ClassVar, Literal, NamedTuple, Self

from tensoropt.ir.asm_printer import AsmPrinter, quoted
from tensoropt.ir.builtin.attributes import EMPTY_DICTIONARY, Attribute, SymbolRefAttr, TypeAttr
from tensoropt.ir.builtin.types import UNKNOWN_TYPE, Type
from tensoropt.ir.forms import Form
from tensoropt.ir.interning import intern
from tensoropt.ir.operation import NUMBERED
from tensoropt.ir.unregistered import UnregisteredOp
from tensoropt.ir.values import Value


class Hole(NamedTuple):
    """An `argument` is one of the entry block of `region`, and a `location` is that of such an argument."""

    kind: Literal["operand", "successor", "argument", "location", "region", "labelled region"]
    number: int
    region: int = 0


class StandIn(NamedTuple):
    """A name in an op's text that is visible outside it is a use, unless the op is isolated and redefines it.

    Where the text does not show which, the op has the outer value as an operand, and its region sees a block argument
    instead. Both are printed under one name, which is right in either reading.
    """

    operand: int
    region: int
    argument: int


class VerbatimText(Attribute):
    """What follows the op's name. Each line after the first is indented relative to the op."""

    __match_args__ = ("parts", "stand_ins", "symbols", "resources", "result_groups")
    parts: tuple[str | Hole | Attribute, ...]
    stand_ins: tuple[StandIn, ...]
    symbols: tuple[SymbolRefAttr, ...]  # All that it mentions, so that they stay alive. Likewise the keys of resources.
    resources: tuple[str, ...]
    result_groups: tuple[int, ...]  # How many results each name stands for.

    def __new__(
        cls,
        parts: tuple[str | Hole | Attribute, ...],
        stand_ins: tuple[StandIn, ...] = (),
        symbols: tuple[SymbolRefAttr, ...] = (),
        resources: tuple[str, ...] = (),
        result_groups: tuple[int, ...] = (1,),
    ) -> Self:
        return intern(cls, parts, stand_ins, symbols, resources, result_groups)

    def print(self, printer: AsmPrinter) -> str:
        return quoted("".join([part if isinstance(part, str) else "_" for part in self.parts]).strip())


class VerbatimOp(UnregisteredOp):
    """Its operands are the values that it names, each once. A value has `UNKNOWN_TYPE` until a known op uses it."""

    is_verbatim = True
    _kinds: ClassVar[dict[str, type[UnregisteredOp]]] = {}

    @classmethod
    def form_of(cls, name: str, text: VerbatimText, operands: tuple[Value, ...], results: tuple[Type, ...]) -> Form:
        types = tuple([operand.type for operand in operands])
        return Form.of(cls.named(name), {"text": text}, EMPTY_DICTIONARY, types, results)

    @property
    def text(self) -> VerbatimText:
        text = self.properties["text"]
        assert isinstance(text, VerbatimText)
        return text

    def result_names(self) -> tuple[str, ...]:
        groups = self.text.result_groups
        return tuple([hint for size in groups for hint in (NUMBERED, *[""] * (size - 1))]) if len(groups) > 1 else ()

    @cached_property
    def _redefined(self) -> set[Value]:
        operands = self.operands
        return {operands[it.operand] for it in self.text.stand_ins}

    def may_redefine(self, value: Value) -> bool:
        return value in self._redefined

    def set_operands(self, operands: Iterable[Value]) -> None:
        super().set_operands(operands)
        vars(self).pop("_redefined", None)

    def substitute(self, old: Value, new: Value) -> None:
        """Two block arguments cannot have one name, so a value that would stand for both is copied."""
        if old in self._redefined:
            if new in self._redefined and self.block is not None:
                copy = _copy_of(new)
                copy.offset, copy.location = self.offset, self.location
                self.block.insert(copy, self)
                new = copy.results[0]
            self._redefined.remove(old)
            self._redefined.add(new)
        super().substitute(old, new)


def _copy_of(value: Value) -> UnregisteredOp:
    """A cast that changes nothing. It is kept as text, so that no rewrite folds it away."""
    assert value.type is not UNKNOWN_TYPE  # Only a known op's result is ever replaced.
    type_ = TypeAttr(value.type)
    text = VerbatimText((" ", Hole("operand", 0), " : ", type_, " to ", type_))
    name = "builtin.unrealized_conversion_cast"
    return VerbatimOp.named(name)(VerbatimOp.form_of(name, text, (value,), (value.type,)), (value,))
