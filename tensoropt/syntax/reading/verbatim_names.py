"""Decides what the `%names` in the text of an unknown op are: uses, or the arguments of one of its regions.

A name that is not visible outside defines an argument of the next region that has no label. With no such region, it
is a use that precedes its definition. A visible name is a use, and may be a definition too; see `StandIn`.
"""

from __future__ import annotations

from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.locations import Location
from tensoropt.ir.builtin.types import UNKNOWN_TYPE
from tensoropt.ir.source import NO_OFFSET
from tensoropt.ir.values import Value
from tensoropt.ir.verbatim import Hole, StandIn, VerbatimOp
from tensoropt.syntax.lexer import Token
from tensoropt.syntax.reading.scopes import ValueScope, offset_of


class Mention:
    """A name in an op's own text, however often it occurs between two regions; or the place of its location."""

    def __init__(self, token: Token) -> None:
        self.token = token
        self.hole: Hole | None = None
        self.is_typed = False  # Whether `:` follows it somewhere.
        self.is_bound = False  # Whether `=` does.
        self.location: Location | None = None
        self.location_mention: Mention | None = None

    def settled(self) -> Hole | str:
        return self.hole or self.token.text


class RegionNames:
    """What is known about the names in all the unknown ops of a chunk."""

    def __init__(self, values: ValueScope) -> None:
        self.values = values
        self.doubtful: list[tuple[Token, Token]] = []  # Arguments that look like uses, each with its op's name.
        self._captures: dict[Region, set[Value]] = {}

    def captures(self, region: Region) -> set[Value]:
        """The values from outside that the ops in it use."""
        if region not in self._captures:
            used: set[Value] = set()
            blocks: set[Block | None] = set()
            pending = [region]
            while pending:
                for block in pending.pop().blocks:
                    blocks.add(block)
                    for op in block:
                        used.update(op.operands)
                        if isinstance(op, VerbatimOp):
                            used.update(*map(self.captures, op.regions))
                        else:
                            pending += op.regions
            self._captures[region] = {value for value in used if value.block not in blocks}
        return self._captures[region]

    def check_later_blocks(self, region_start: int) -> None:
        """At the end of a region with several blocks, where a use may be written before its definition."""
        while self.doubtful and self.doubtful[-1][0].start > region_start:
            name, op = self.doubtful.pop()
            value = self.values.visible.get(name.text)
            if value is not None and offset_of(value) > name.start:
                error = name.error(f"cannot tell whether '{op.text}' uses '{name.text}' or defines it")
                raise error.with_note("a value of that name is defined here", offset_of(value))


class OpNames:
    def __init__(self, known: RegionNames, op_name: Token) -> None:
        self.stand_ins: list[StandIn] = []
        self._known = known
        self._values = known.values
        self._op_name = op_name
        self._operands: dict[Value, int] = {}
        self._visible: dict[str, Mention] = {}  # Both since the last region without a label.
        self._undefined: dict[str, Mention] = {}
        self._defined: dict[str, Mention] = {}

    @property
    def has_undefined(self) -> bool:
        return bool(self._undefined)

    def mention(self, token: Token, previous: Token, following: Token) -> Mention:
        is_visible = token.text.partition("#")[0] in self._values.visible
        if "#" in token.text or (is_visible and previous.text == "="):
            mention = Mention(token)
            self._use(mention)
            return mention
        mention = (self._visible if is_visible else self._undefined).setdefault(token.text, Mention(token))
        mention.is_typed |= following.text == ":"
        mention.is_bound |= following.text == "="
        if is_visible and mention.hole is None:
            self._use(mention)
        return mention

    def _use(self, mention: Mention) -> None:
        value = self._values.use(mention.token, UNKNOWN_TYPE)
        mention.hole = Hole("operand", self._operands.setdefault(value, len(self._operands)))

    def locate(self, mention: Mention, location: Location) -> Mention:
        """The location of a block argument. Where the name turns out to be none, nothing is printed for it."""
        mention.location = location
        mention.location_mention = Mention(Token("WORD", "", mention.token.end, mention.token.end))
        return mention.location_mention

    def declare_arguments(self, region: int) -> Block | None:
        """The entry block of a region without a label, if it has arguments."""
        block = Block()
        for mention in (*self._undefined.values(), *self._visible.values()):
            name, number = mention.token, len(block.arguments)
            if mention.location_mention is not None:
                mention.location_mention.hole = Hole("location", number, region)
            if mention.hole is None:
                mention.hole, offset = Hole("argument", number, region), name.start
                self._defined[name.text] = mention
            else:
                self.stand_ins.append(StandIn(mention.hole.number, region, number))
                offset = NO_OFFSET  # So that the region may redefine it.
            argument = block.add_argument(UNKNOWN_TYPE)
            argument.location, argument.offset = mention.location, offset
            self._values.shadow(name.text, argument)
        return block if block.arguments else None

    def close_region(self, number: int, region: Region) -> None:
        if not self.stand_ins or self.stand_ins[-1].region != number:
            if not any(it.hole for it in self._undefined.values()):
                return  # It has a label, or no arguments.
        elif self._known.captures(region):
            self._drop_stand_ins(number, region)
        for argument, mention in zip(region.entry.arguments, self._undefined.values(), strict=False):
            if not (argument.users or mention.is_typed or mention.is_bound):
                self._known.doubtful.append((mention.token, self._op_name))
        self._undefined, self._visible = {}, {}

    def _drop_stand_ins(self, number: int, region: Region) -> None:
        """The region uses a value from outside. So the op is not isolated, and redefines nothing."""
        operands, arguments = list(self._operands), region.entry.arguments
        while self.stand_ins and self.stand_ins[-1].region == number:
            outer, stand_in = operands[self.stand_ins.pop().operand], arguments.pop()
            mention = self._visible.popitem()[1]
            if mention.location_mention is not None:
                mention.location_mention.hole = None
            self._values.agree(mention.token, outer, stand_in.type)
            if stand_in.users:
                self._known.captures(region).add(outer)
            stand_in.replace_uses_with(outer)

    def settle(self, is_declaration: bool) -> tuple[Value, ...]:
        """The op's operands. The parameters of a declaration such as `@f(%a: i32)` name nothing, and stay as text."""
        for name, mention in self._undefined.items():
            if name in self._defined:
                mention.hole = self._defined[name].hole
            elif not (is_declaration and mention.is_typed):
                self._use(mention)
        return tuple(self._operands)
