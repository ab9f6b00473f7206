"""Reads the custom form of an op that we do not know, as text with holes. What is in doubt is an error."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import groupby

from tensoropt.ir.affine.maps import AffineMap, IntegerSet
from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.attributes import Attribute, NamedAlias, SymbolRefAttr, TypeAttr
from tensoropt.ir.builtin.locations import Location
from tensoropt.ir.builtin.sub_elements import symbols_in_text
from tensoropt.ir.builtin.types import UNKNOWN_TYPE, Type
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.operation import Operation
from tensoropt.ir.verbatim import Hole, VerbatimOp, VerbatimText
from tensoropt.syntax.lexer import STRING, SUFFIX_ID, Token, string_value
from tensoropt.syntax.limits import MAX_NESTING, nested_too_deeply
from tensoropt.syntax.reading.expectations import lexical_fault
from tensoropt.syntax.reading.op_boundaries import Boundaries
from tensoropt.syntax.reading.op_names import is_known_op
from tensoropt.syntax.reading.parser import Parser
from tensoropt.syntax.reading.scopes import BlockScope, ValueScope
from tensoropt.syntax.reading.verbatim_names import Mention, OpNames, RegionNames

_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_MOST_RESULTS = 65_536
_ALIAS_OR_STRING = re.compile(rf"({STRING}|[#!]{SUFFIX_ID}(?!<))", re.ASCII)
_OUR_ALIASES = re.compile(r"#(?:map|set|loc|distinct)\d*|!tuple\d*")

# From after a region's `{`, with its entry block if that has arguments, and the number of names outside it.
ReadRegion = Callable[[int, Block | None, int], tuple[Region, int]]


class VerbatimReader:
    """For one chunk."""

    def __init__(self, parser: Parser, values: ValueScope, read_region: ReadRegion) -> None:
        self.parser = parser
        self.values = values
        self.read_region = read_region
        self.boundaries = Boundaries(parser.text, parser.end)
        self.region_names = RegionNames(values)
        self._ops: list[Operation] = []

    def read_op(self, start: int, result_groups: list[int], labels: BlockScope, default_dialect: str) -> Operation:
        """The parser stands at its name, and is left after it."""
        if sum(result_groups) > _MOST_RESULTS:
            raise MlirError(f"an op of an unknown dialect may have at most {_MOST_RESULTS} results", start)
        op = _OpReader(self, start, default_dialect).read(result_groups, labels)
        self._ops.append(op)
        return op

    def finish(self) -> None:
        """Known ops have given some of the values their types by now."""
        for op in self._ops:
            op.refresh_form()


class _OpReader:
    def __init__(self, reader: VerbatimReader, start: int, default_dialect: str) -> None:
        self._reader = reader
        self._parser = parser = reader.parser
        self._boundaries = reader.boundaries
        self._default_dialect = default_dialect
        self._name = self._previous = parser.token
        line_start = parser.text.rfind("\n", max(start - 200, 0), start) + 1
        self._indent = start - line_start if line_start else 0
        self._names = OpNames(reader.region_names, self._name)
        self._parts: list[str | Hole | Attribute | Mention] = []
        self._brackets: list[Token] = []
        self._regions: list[Region] = []
        self._successors: list[Token] = []
        self._resources: list[str] = []
        self._declared: Mention | None = None  # The `%a` of a `%a: type` whose type is being read.
        self._location: Location | None = None
        parser.seek(self._name.end)

    def read(self, result_groups: list[int], labels: BlockScope) -> Operation:
        parser = self._parser
        while self._brackets or not self._boundaries.ends_op(parser.token, self._previous, self._default_dialect):
            if self._location is not None:
                if self._boundaries.starts_line(parser.token, self._previous):
                    break
                raise self._doubt("text follows its location")
            self._read_token(parser.token)
        is_declaration = not result_groups and any(isinstance(it, str) and it[0] == "@" for it in self._parts)
        operands = self._names.settle(is_declaration)
        parts = _joined([it.settled() if isinstance(it, Mention) else it for it in self._parts])
        paths = [path for part in parts if isinstance(part, str) for path in symbols_in_text(part)]
        symbols = tuple([SymbolRefAttr(*path) for path in dict.fromkeys(paths)])
        text = VerbatimText(parts, tuple(self._names.stand_ins), symbols, tuple(self._resources), tuple(result_groups))
        form = VerbatimOp.form_of(self._name.text, text, operands, (UNKNOWN_TYPE,) * sum(result_groups))
        op = form.kind(form, operands, tuple(self._regions), tuple([labels.use(it) for it in self._successors]))
        op.location = self._location
        return op

    def _doubt(self, reason: str) -> MlirError:
        error = self._parser.token.error(f"cannot tell where '{self._name.text}' ends: {reason}")
        return error.with_note("the op starts here", self._name.start)

    def _read_token(self, token: Token) -> None:
        parser, following = self._parser, self._boundaries.after(token)
        if token.text == "loc" and following.text == "(" and (self._declared or not self._brackets):
            self._read_location()
            return
        self._add_space(self._previous.end, token.start)
        has_arguments = self._names.has_undefined and not self._brackets
        if token.text == "{" and self._boundaries.opens_region(token, self._previous, has_arguments):
            self._read_region(token)
        elif token.text == "distinct" and following.text == "[":
            self._parts.append(parser.parse_nested("attribute"))
        else:
            self._add_token(token, following)
            parser.seek(token.end)
            self._previous = token
            return
        self._passed_over("}")

    def _passed_over(self, last: str) -> None:
        end = self._parser.position
        self._previous = Token("PUNCTUATION", last, end - 1, end)

    def _add_space(self, start: int, end: int) -> None:
        """Without comments and blank lines."""
        space = self._parser.text[start:end]
        if "\n" in space:
            space = "\n" + space.rpartition("\n")[2][self._indent :]
        if space:
            self._parts.append(space)

    def _add_token(self, token: Token, following: Token) -> None:
        if token.kind == "VALUE":
            if self._brackets and self._previous.text not in (",", "(") and self._boundaries.defines_results(token):
                raise self._doubt(f"an op stands inside its '{self._brackets[-1].text}', which is no region")
            mention = self._names.mention(token, self._previous, following)
            self._declared = mention if following.text == ":" and self._brackets else None
            self._parts.append(mention)
        elif token.kind == "BLOCK":
            self._parts.append(Hole("successor", len(self._successors)))
            self._successors.append(token)
        elif token.kind in ("HASH_ID", "BANG_ID", "DIALECT_ID"):
            self._add_with_aliases(token)
        else:
            self._check(token, following)
            self._parts.append(self._parser.text[token.start : token.end])

    def _check(self, token: Token, following: Token) -> None:
        brackets, text = self._brackets, token.text
        if token.kind == "EOF":
            raise brackets[-1].error(f"cannot tell where '{self._name.text}' ends: '{brackets[-1].text}' is not closed")
        if token.kind == "WORD":
            if text == "dense_resource" and following.text == "<":
                self._resources.append(string_value(self._boundaries.after(following)))
            is_name = text == "return" or ("." in text and is_known_op(text, ""))
            if is_name and not brackets and self._previous.text != "=" and is_known_op(text, self._default_dialect):
                raise self._doubt(f"'{text}' may be another op; start that on a line of its own")
        elif token.kind != "PUNCTUATION":
            if re.search("[\0-\2]", self._parser.text[token.start : token.end]):
                raise token.error("unexpected control character")  # The printer marks places in its text with these.
        elif text in _CLOSERS:
            brackets.append(token)
            if len(brackets) > MAX_NESTING:
                raise nested_too_deeply("bracket", token.start)
        elif text in _CLOSERS.values():
            if not brackets or _CLOSERS[brackets.pop().text] != text:
                raise self._doubt(f"'{text}' closes no bracket")
            self._declared = None if text == ")" and following.text != "loc" else self._declared
        elif fault := lexical_fault(token):
            raise token.error(fault)

    def _add_with_aliases(self, token: Token) -> None:
        scope = self._parser.scope
        if "." not in token.text and "<" not in token.text:
            self._parts.append(self._alias(token.text, scope.alias(token)))
            return
        for piece in _ALIAS_OR_STRING.split(token.text):
            if piece in scope.aliases:
                self._parts.append(self._alias(piece, scope.aliases[piece]))
            elif piece:
                self._parts.append(re.sub(rf"\n[ \t]{{0,{self._indent}}}", "\n", piece))

    def _alias(self, name: str, value: Attribute | Type) -> Attribute:
        if isinstance(value, AffineMap | IntegerSet | Location):  # The printer gives these aliases of its own.
            return value
        if _OUR_ALIASES.fullmatch(name):
            while name in self._parser.scope.aliases:
                name += "_"
        return NamedAlias(name, TypeAttr(value) if isinstance(value, Type) else value)

    def _read_location(self) -> None:
        location = self._parser.parse_nested("trailing_location")
        if self._declared is not None and self._brackets:
            self._parts.append(self._names.locate(self._declared, location))
        else:
            self._location = location
        self._passed_over(")")

    def _read_region(self, brace: Token) -> None:
        number, values = len(self._regions), self._reader.values
        is_labelled = self._boundaries.after(brace).kind == "BLOCK"
        outer_count, outer_boundary = len(values.visible), values.isolation_boundary
        values.isolation_boundary = self._name.start
        entry = None if is_labelled else self._names.declare_arguments(number)
        region, end = self._reader.read_region(brace.end, entry, outer_count)
        values.isolation_boundary = outer_boundary
        self._names.close_region(number, region)
        self._regions.append(region)
        self._parts.append(Hole("labelled region" if is_labelled else "region", number))
        self._parser.seek(end)


def _joined(parts: list[str | Hole | Attribute]) -> tuple[str | Hole | Attribute, ...]:
    runs = groupby(parts, lambda part: isinstance(part, str))
    return tuple([it for is_text, run in runs for it in (["".join(map(str, run))] if is_text else run)])
