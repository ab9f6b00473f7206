"""Reads text into IR: the structure of a file and its regions here, each op's own syntax by its grammar."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence

from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.locations import FileLoc, Location
from tensoropt.ir.builtin.resources import Resources
from tensoropt.ir.builtin.types import Type
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program
from tensoropt.ir.registry import find_op_kind
from tensoropt.ir.source import NO_OFFSET, Source
from tensoropt.ir.values import BlockArgument, Value
from tensoropt.syntax.builtin.resources import add_resources
from tensoropt.syntax.builtin.scope import AttributeScope
from tensoropt.syntax.core_rules import core_grammar
from tensoropt.syntax.lexer import Token
from tensoropt.syntax.limits import MAX_NESTING, nested_too_deeply
from tensoropt.syntax.reading import recall
from tensoropt.syntax.reading.op_names import find_custom_op, find_generic_op, find_older_syntax
from tensoropt.syntax.reading.parser import Parser
from tensoropt.syntax.reading.recall import LabelRecipe, OpRecipe, RegionRecipe, RegionText, Spellings
from tensoropt.syntax.reading.scopes import BlockScope, ValueScope
from tensoropt.syntax.releases import LATEST, TYPE_KEYWORD
from tensoropt.syntax.state import Argument, OperationState

# A block argument to define: its name, type, location and offset.
_Declaration = tuple[str, Type, Location | None, int]

# An op that could take one of these next could take in the start of the following statement.
_STATEMENT_STARTS = frozenset(("VALUE", "WORD", "STRING", "BLOCK", "ATTRIBUTE"))


class ReadOptions:
    def __init__(
        self,
        *,
        allow_unregistered: bool = False,
        source_release: int | None = None,
        keep_names: bool = False,
        use_recall: bool = True,
    ) -> None:
        self.allow_unregistered = allow_unregistered
        self.source_release = source_release  # The LLVM release that wrote the text, where the user says so.
        self.keep_names = keep_names  # Whether to fill `Program.value_names`.
        self.use_recall = use_recall  # Off, every statement is parsed. The result is the same.


def read(source: Source, options: ReadOptions, span: tuple[int, int] | None = None) -> Program:
    """Reads the whole source, or one chunk of it. It does not verify."""
    start, end = span or (0, len(source.text))
    try:
        return _Reader(source, start, end, options).read_program()
    except MlirError as error:
        from tensoropt.syntax.reading.pasted import pasting_fault

        raise pasting_fault(source.text, error.diagnostic.offset_in(source), end) or error from None
    finally:
        recall.split_line.cache_clear()  # The lines may hold weights.


class _Reader:
    def __init__(self, source: Source, start: int, end: int, options: ReadOptions) -> None:
        self._source = source
        self._text = source.text
        self._end = end
        self._options = options
        self._parser = Parser(source.text, start, end, AttributeScope())
        self._values = ValueScope(source.text)
        self._used_features = self._parser.scope.used_features
        self._spellings: defaultdict[str, Spellings] = defaultdict(dict)  # By default dialect.
        self._labels: dict[tuple[str, ...], LabelRecipe] = {}
        self._value_names: dict[Value, str] = {}
        self._depth = 0

    def read_program(self) -> Program:
        parser, block, labels = self._parser, Block(), BlockScope()
        start = parser.position
        resources: Resources = {}
        while (token := parser.token).kind != "EOF":
            if token.kind in ("HASH_ID", "DIALECT_ID", "BANG_ID"):
                self._read_alias()
            elif token.text == "{-#":
                add_resources(resources, parser.parse_nested("file_metadata"), self._text)
            else:
                parser.seek(self._read_op(block, labels, "builtin", token.start, []))
        labels.check_all_defined()
        self._values.check_all_defined()
        self._leave_scope(0)
        root = _as_module(block)
        if root.offset == NO_OFFSET:
            root.location = FileLoc(self._source.name, *(self._source.position(start) if start else (0, 0)))
        if parser.scope.awaited_locations:
            from tensoropt.syntax.builtin.location_rules import resolve_forward_aliases

            resolve_forward_aliases(parser.scope, root)
        program = Program(root, self._source, LATEST)
        program.resources, program.value_names = resources, self._value_names
        self._used_features.declared = self._options.source_release
        if self._used_features.release_matters(root):
            from tensoropt.syntax.releases.upgrade import upgrade

            upgrade(program, self._used_features)
        return program

    def _leave_scope(self, outer_count: int) -> None:
        visible = self._values.visible
        while len(visible) > outer_count:
            name, value = visible.popitem()
            if self._options.keep_names:
                self._value_names[value] = name

    def _read_alias(self) -> None:
        parser = self._parser
        name = parser.token
        what = "type" if name.kind == "BANG_ID" else "attribute"
        if name.text in parser.scope.aliases:
            raise name.error(f"redefinition of {what} alias id '{name.text[1:]}'")
        if "<" in name.text:
            raise name.error(f"expected '=' in {what} alias definition")
        if "." in name.text:
            raise name.error(f"{what} names with a '.' are reserved for dialect-defined names")
        parser.seek(name.end)
        parser.take("=", f"in {what} alias definition")
        if what == "type" and parser.token.text == "type":
            self._used_features.note(TYPE_KEYWORD, parser.token.start)
            parser.seek(parser.token.end)
        parser.scope.aliases[name.text] = parser.parse_nested(what)

    def _read_region(
        self, position: int, arguments: Sequence[_Declaration], default_dialect: str
    ) -> tuple[Region, int]:
        """From after its `{`. Returns where its `}` ends."""
        text, end, parser = self._text, self._end, self._parser
        spellings, visible = self._spellings[default_dialect], self._values.visible
        outer_count = len(visible)
        region, labels = Region(), BlockScope()
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise nested_too_deeply("region", position - 1)
        block = self._add_block(region, Block(), arguments, are_named_ahead=True) if arguments else None
        while True:
            line = recall.match_line(text, position, end)
            if line:
                start = line.start(1)
            else:
                parser.seek(position)
                start = parser.token.start
            first = text[start] if start < end else ""
            if first == "}":
                break
            if first == "^":
                if arguments and region.entry.first is None and len(region.blocks) == 1:
                    raise MlirError("invalid block name in region with named arguments", start)
                block, position = self._read_label(region, labels, start, line)
                continue
            if block is None:
                block = self._add_block(region, Block(), ())
            read_regions: list[tuple[Region, int]] = []
            recalled = line and self._recall_op(block, spellings, line, read_regions)
            position = recalled or self._read_op(block, labels, default_dialect, start, read_regions)
        labels.check_all_defined()
        self._leave_scope(outer_count)
        self._depth -= 1
        return region, start + 1

    def _add_block(
        self, region: Region, block: Block, arguments: Sequence[_Declaration], *, are_named_ahead: bool = False
    ) -> Block:
        region.append(block)
        scope, declared = self._values, block.arguments
        for name, type_, location, offset in arguments:
            argument = BlockArgument(type_, block, len(declared))
            argument.location, argument.offset = location, offset
            declared.append(argument)
            if name not in scope.visible and not scope.awaited:
                scope.visible[name] = argument
            elif are_named_ahead and (name in scope.visible or name in scope.awaited):
                error = MlirError(f"region entry argument '{name}' is already in use", offset)
                raise error.with_note("previously referenced here", scope.offset_of(name))
            else:
                scope.define(name, argument, offset)
        return block

    def _read_label(
        self, region: Region, labels: BlockScope, start: int, line: re.Match[str] | None
    ) -> tuple[Block, int]:
        """The block that it begins, and where the label ends."""
        if line:
            spelling, parts, _ = recall.split_line(line[1])
            if known := self._labels.get(spelling):
                declared = _declarations(known.arguments, parts, start)
                return self._add_block(region, labels.define(known.label, start), declared), line.end(1)
        parser = self._parser
        parser.seek(start)
        (label, *arguments), _ = parser.parse(core_grammar(), "block_label", None)
        block = self._add_block(region, labels.define(label.text, start), _declared(arguments))
        if self._options.use_recall:
            recall.remember_label(self._labels, self._text, label, parser.position, arguments)
        return block, parser.position

    def _recall_op(
        self, block: Block, spellings: Spellings, line: re.Match[str], read_regions: list[tuple[Region, int]]
    ) -> int:
        """Builds an op whose spelling is known and returns where it ends. On any doubt it returns 0."""
        start = line.start(1)
        spelling, parts, located = recall.split_line(line[1])
        recipe, line_parts = spellings.get(spelling), parts
        while type(recipe) is RegionRecipe:
            arguments = _declarations(recipe.arguments, line_parts, line.start(1)) if recipe.arguments else ()
            read_regions.append(self._read_region(line.end(1), arguments, recipe.default_dialect))
            rest = recall.match_rest_of_line(self._text, read_regions[-1][1], self._end)
            if rest is None:
                return 0
            line = rest
            spelling, line_parts, located = recall.split_line(line[1])
            parts = parts + line_parts
            recipe = recipe.continuations.get(spelling)
        if type(recipe) is not OpRecipe:
            return 0
        form, uses, results, finish, is_open_ended = recipe
        if is_open_ended and line[2] != "}":
            return 0
        location = None
        if located:
            parser = self._parser
            parser.seek(line.start(1) + located)
            location = parser.parse_nested("trailing_location")
            if parser.position != line.start(1) + len(line[1].rstrip(" \t\r")):
                return 0
        scope = self._values
        visible = scope.visible
        operands = []
        for index, suffix, type_ in uses:
            value = visible.get(parts[index] + suffix)
            if value is None or value.type is not type_:
                return 0
            operands.append(value)
        op = form.kind(form, tuple(operands), tuple([it for it, _ in read_regions]) if read_regions else ())
        op.offset, op.location = start, location
        block.insert(op)
        for result in op.results if results else ():
            index, suffix = results[result.index]
            name = parts[index] + suffix
            if name in visible or scope.awaited:
                scope.define(name, result, start + len("".join(parts[:index])))
            else:
                visible[name] = result
        if finish:
            finish(op)
        return line.end(1)

    def _read_op(
        self, block: Block, labels: BlockScope, default_dialect: str, start: int, read_regions: list[tuple[Region, int]]
    ) -> int:
        """Parses an op, whose leading regions may have been read already. Returns where it ends."""
        parser = self._parser
        parser.seek(start)
        values: list[Token] = []
        groups = self._read_results(values) if parser.token.kind == "VALUE" else []
        name = parser.token
        if name.kind == "WORD":
            syntax, (kind, rule) = find_custom_op(name, self._used_features, default_dialect)
            grammar, inner_dialect = syntax.grammar, kind.default_dialect
        elif name.kind == "STRING":
            kind = find_generic_op(name, self._used_features, self._options.allow_unregistered)
            grammar, rule, inner_dialect = core_grammar(), "generic_op", default_dialect
        else:
            raise parser.error("expected operation name in quotes")
        state = OperationState(kind, name, self._used_features, self._options.allow_unregistered)
        region_texts: list[RegionText] = []

        def read_region() -> Region:
            arguments, state.next_arguments = state.next_arguments, ()
            contents = parser.token.end
            if len(read_regions) == len(region_texts):
                read_regions.append(self._read_region(contents, _declared(arguments), inner_dialect))
            region, end = read_regions[len(region_texts)]
            region_texts.append(RegionText(contents, end, arguments, inner_dialect))
            parser.seek(end)
            return region

        parser.seek(name.end)
        try:
            _, last_state = parser.parse(grammar, rule, state, values, read_region)
        except MlirError as error:
            if (older := find_older_syntax(name)) is None:
                raise
            syntax, (kind, rule) = older
            grammar, reached = syntax.grammar, parser.position
            state = OperationState(kind, name, self._used_features, self._options.allow_unregistered)
            del values[len(groups) :]
            parser.seek(name.end)
            try:
                _, last_state = parser.parse(grammar, rule, state, values, read_region)
            except MlirError as older_error:  # The text was meant in the syntax that reads more of it.
                raise (older_error if parser.position > reached else error) from None
        located = parser.token.start if parser.token.text == "loc" else 0
        location = parser.parse_nested("trailing_location") if located else None
        operands = tuple(map(self._values.use, state.operands, state.operand_types))
        regions = tuple([region for region, _ in read_regions])
        op = state.kind(state.form(), operands, regions, tuple(map(labels.use, state.successors)))
        op.offset, op.location = start, location
        block.insert(op)
        self._used_features.parsed.setdefault((name.text, tuple(state.properties), state.features), []).append(op)
        results = self._define_results(groups, op.results, start)
        if self._options.use_recall and not op.successors:
            is_open_ended = not located and grammar.accepts_any(last_state, _STATEMENT_STARTS)
            spellings, span = self._spellings[default_dialect], (start, located, parser.position)
            recall.remember_op(
                spellings, self._text, span, region_texts, values, results, state, op.form, is_open_ended
            )
        if state.finish:
            state.finish(op)
        return parser.position

    def _read_results(self, values: list[Token]) -> list[tuple[Token, int]]:
        parser = self._parser
        first = parser.token
        if self._options.use_recall and self._text.startswith(" = ", first.end, self._end):  # By far the commonest.
            values.append(first)
            parser.seek(first.end + 2)
            return [(first, 1)]
        groups: list[tuple[Token, int]] = parser.parse(core_grammar(), "result_list", None, values)[0]
        return groups

    def _define_results(
        self, groups: Sequence[tuple[Token, int]], results: Sequence[Value], start: int
    ) -> list[tuple[Token, str]]:
        if not groups:
            return []
        count = sum(size for _, size in groups)
        if not results:
            raise MlirError("cannot name an operation with no results", start)
        if count != len(results):
            raise MlirError(f"operation defines {len(results)} results but was provided {count} to bind", start)
        names = [(name, f"#{number}" if number else "") for name, size in groups for number in range(size)]
        for (name, suffix), result in zip(names, results, strict=True):
            self._values.define(_new_name(name) + suffix, result, name.start)
        return names


def _new_name(name: Token) -> str:
    if "#" in name.text:
        raise name.error("result number not allowed in the definition of a value")
    return name.text


def _declared(arguments: Sequence[Argument]) -> list[_Declaration]:
    return [(_new_name(name), type_, location, name.start) for name, type_, location in arguments]


def _declarations(recipes: Sequence[recall.ArgumentRecipe], parts: list[str], start: int) -> list[_Declaration]:
    return [(parts[index], type_, location, start + len("".join(parts[:index]))) for index, type_, location in recipes]


def _as_module(block: Block) -> Operation:
    """The file's one module, or a new one around its ops."""
    module = find_op_kind("builtin.module")
    assert module is not None
    only = block.first
    if only is block.last and isinstance(only, module):
        block.remove(only)
        return only
    return module.build(regions=[Region(block)])
