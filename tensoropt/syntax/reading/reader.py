"""Reads text into IR: the structure of a file and its regions here, each op's own syntax by its grammar."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.locations import FileLoc
from tensoropt.ir.builtin.resources import Resources
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program
from tensoropt.ir.registry import find_op_kind
from tensoropt.ir.source import NO_OFFSET, Source
from tensoropt.ir.values import Value
from tensoropt.syntax.builtin.resources import add_resources
from tensoropt.syntax.builtin.scope import AttributeScope
from tensoropt.syntax.core_rules import core_grammar
from tensoropt.syntax.lexer import Token, skip_space
from tensoropt.syntax.limits import MAX_NESTING, nested_too_deeply
from tensoropt.syntax.reading import recall
from tensoropt.syntax.reading.op_names import UNKNOWN_DIALECT, find_custom_op, find_generic_op, find_other_syntax
from tensoropt.syntax.reading.parser import OpText, Parser
from tensoropt.syntax.reading.recall import (
    KnownArgument,
    KnownLabel,
    KnownOp,
    KnownRegion,
    KnownValue,
    Line,
    Lines,
    RegionText,
    Spellings,
)
from tensoropt.syntax.reading.scopes import BlockScope, ValueScope
from tensoropt.syntax.releases import NATIVE, TYPE_KEYWORD
from tensoropt.syntax.state import Argument, OperationState

if TYPE_CHECKING:
    from tensoropt.syntax.reading.verbatim import VerbatimReader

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
        passes_through: Callable[[str], bool] | None = None,
        script_is_text: bool = False,
    ) -> None:
        self.allow_unregistered = allow_unregistered
        self.source_release = source_release  # The LLVM release that wrote the text, where the user says so.
        self.keep_names = keep_names  # Whether to fill `Program.value_names`.
        self.use_recall = use_recall  # Off, every statement is parsed. The result is the same.
        self.passes_through = passes_through  # Picks, by name, ops in generic form to take as unregistered.
        self.script_is_text = script_is_text  # Whether to read all transform ops as unknown ones.


def read(source: Source, options: ReadOptions, span: tuple[int, int] | None = None) -> Program:
    """Reads the whole source, or one chunk of it. It does not verify."""
    start, end = span or (0, len(source.text))
    scope = AttributeScope()
    try:
        return _Reader(source, start, end, options, scope).read_program()
    except MlirError as error:
        from tensoropt.syntax.reading.pasted import pasting_fault

        raise pasting_fault(source.text, error.diagnostic.offset_in(source), end) or error from None
    finally:
        del scope.read_parametric  # The cycle would keep every op that was parsed, and commands collect no garbage.


class _Reader:
    def __init__(self, source: Source, start: int, end: int, options: ReadOptions, scope: AttributeScope) -> None:
        self._source = source
        self._text = source.text
        self._end = end
        self._options = options
        self._parser = Parser(source.text, start, end, scope, options.use_recall)
        self._values = ValueScope(source.text)
        self._used_features = self._parser.scope.used_features
        self._used_features.declared = options.source_release
        self._used_features.script_is_text = options.script_is_text
        if options.passes_through is not None:
            self._used_features.passes_through = options.passes_through
        self._lines = Lines(source.text, end)
        self._spellings: dict[str, Spellings] = {}  # By default dialect.
        self._labels: dict[str, KnownLabel] = {}
        self._values.kept_names = {} if options.keep_names else None
        self._verbatim: VerbatimReader | None = None
        self._with_implied_attributes: list[Operation] = []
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
                parser.seek(self._read_op(block, labels, "builtin", self._spellings_in("builtin"), token.start))
        labels.check_all_defined()
        self._values.check_all_defined()
        self._values.leave_region(0)
        if self._verbatim is not None:
            self._verbatim.finish()
        root = _as_module(block)
        if root.offset == NO_OFFSET:
            root.location = FileLoc(self._source.name, *(self._source.position(start) if start else (0, 0)))
        if parser.scope.awaited_locations:
            from tensoropt.syntax.builtin.location_rules import resolve_forward_aliases

            resolve_forward_aliases(parser.scope, root)
        program = Program(root, self._source, NATIVE)
        program.resources, program.value_names = resources, self._values.kept_names or {}
        may_be_old = self._used_features.release_matters(root)
        if may_be_old:
            from tensoropt.syntax.releases.upgrade import upgrade

            upgrade(program, self._used_features)
        for op in root.walk() if may_be_old else self._with_implied_attributes:
            op.add_implied_attributes()
        return program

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
        value = parser.scope.aliases[name.text] = parser.parse_nested(what)
        parser.scope.extents.check(value)

    def _spellings_in(self, default_dialect: str) -> Spellings:
        spellings = self._spellings.get(default_dialect)
        if spellings is None:
            spellings = self._spellings[default_dialect] = {}
        return spellings

    def read_region(self, position: int, block: Block | None, outer_count: int, default_dialect: str) -> _ReadRegion:
        """From after its `{`. `block` is its entry block if that has arguments already, which are not outer names."""
        text, end, spellings = self._text, self._end, self._spellings_in(default_dialect)
        region, labels = Region(), BlockScope()
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise nested_too_deeply("region", position - 1)
        named_ahead, opening = block, position
        if block is not None:
            region.append(block)
        while True:
            start = skip_space(text, position, end)
            first = ord(text[start]) if start < end else 0
            if first == ord("}"):
                break
            if first == ord("^"):
                if block is not None and block is named_ahead and block.first is None:
                    raise MlirError("invalid block name in region with named arguments", start)
                position = self._read_label(region, labels, start)
                block = region.blocks[-1]
                continue
            if block is None:
                block = Block()
                region.append(block)
            position = self._read_op(block, labels, default_dialect, spellings, start)
        labels.check_all_defined()
        if self._verbatim is not None and len(region.blocks) > 1:
            self._verbatim.region_names.check_later_blocks(opening)
        self._values.leave_region(outer_count)
        self._depth -= 1
        return _ReadRegion(region, start + 1)

    def read_region_with(self, arguments: list[Argument], position: int, default_dialect: str) -> _ReadRegion:
        outer_count, block = len(self._values.visible), Block() if arguments else None
        if block is not None:
            self._declare_arguments(block, arguments, True)
        return self.read_region(position, block, outer_count, default_dialect)

    def _declare_arguments(self, block: Block, arguments: list[Argument], is_ahead: bool) -> None:
        names = [_new_name(argument.name) for argument in arguments]
        for index, it in enumerate(arguments):
            self._values.add_argument(block, names[index], it.type, it.location, it.name.start, is_ahead)

    def _recall_arguments(
        self, block: Block, arguments: list[KnownArgument], line: Line, start: int, is_ahead: bool
    ) -> None:
        for it in arguments:
            offset = start + line.offsets[it.number]
            self._values.add_argument(block, line.names[it.number], it.type, it.location, offset, is_ahead)

    def _read_label(self, region: Region, labels: BlockScope, start: int) -> int:
        """Adds the block that it begins. Returns where the label ends."""
        line = self._lines.at(start)
        if line is not None and (known := self._labels.get(line.spelling)) is not None:
            block = labels.define(known.label, start)
            region.append(block)
            self._recall_arguments(block, known.arguments, line, start, False)
            return start + line.size
        parser = self._parser
        parser.seek(start)
        label, *arguments = parser.parse(core_grammar(), "block_label", None, OpText())
        block = labels.define(label.text, start)
        region.append(block)
        self._declare_arguments(block, arguments, False)
        if self._options.use_recall:
            recall.remember_label(self._labels, self._lines, label, parser.position, arguments)
        return parser.position

    def _read_op(self, block: Block, labels: BlockScope, default_dialect: str, spellings: Spellings, start: int) -> int:
        """Returns where it ends."""
        regions: list[_ReadRegion] = []
        return self._recall_op(block, spellings, start, regions) or self._parse_op(
            block, labels, default_dialect, start, regions
        )

    def _recall_op(self, block: Block, spellings: Spellings, start: int, regions: list[_ReadRegion]) -> int:
        """Builds an op whose spelling is known and returns where it ends. On any doubt it returns 0."""
        line = first_line = self._lines.at(start)
        if line is None or first_line is None:
            return 0
        scope, line_start = self._values, start
        known, names, visible = spellings.get(line.spelling), line.names, scope.visible
        if known is None:
            known = recall.recall_with_numbers(spellings, line)
        while isinstance(known, KnownRegion):
            outer_count, entry = len(visible), Block() if known.arguments else None
            if entry is not None:
                self._recall_arguments(entry, known.arguments, line, line_start, True)
            regions.append(self.read_region(line_start + line.filled, entry, outer_count, known.default_dialect))
            line_start = regions[-1].end
            line = self._lines.at(line_start)
            if line is None:
                return 0
            known, names = known.continuations.get(line.spelling), names + line.names if line.names else names
        if known is None or (known.is_open_ended and not self._text.startswith("}", self._lines.following, self._end)):
            return 0
        location = None
        if line.location:
            parser = self._parser
            parser.seek(line_start + line.location)
            location = parser.parse_nested("trailing_location")
            if parser.position != line_start + line.filled:
                return 0
        operands = []
        for use in known.operands:
            value = visible.get(names[use.number] + use.suffix if use.suffix else names[use.number])
            if value is None or value.type is not use.type:
                return 0
            operands.append(value)
        form = known.form_with(first_line.word) if first_line.word else known.form
        op = form.kind(form, tuple(operands), tuple([it.region for it in regions]) if regions else (), ())
        op.offset, op.location = start, location
        block.insert(op)
        for index, it in enumerate(known.results):
            name = names[it.number] + it.suffix if it.suffix else names[it.number]
            scope.define(name, op.results[index], start + first_line.offsets[it.number])
        if known.has_implied_attributes:
            self._with_implied_attributes.append(op)
        if known.finish is not None:
            known.finish(op)
        return line_start + line.size

    def _parse_op(
        self, block: Block, labels: BlockScope, default_dialect: str, start: int, regions: list[_ReadRegion]
    ) -> int:
        """Its leading regions may have been read already. Returns where it ends."""
        parser, features, allow_unregistered = self._parser, self._used_features, self._options.allow_unregistered
        parser.seek(start)
        text = _OpText(self, parser, regions)
        groups = self._read_results(text) if parser.token.kind == "VALUE" else []
        name = parser.token
        if name.kind == "WORD":
            found = find_custom_op(name, features, default_dialect, allow_unregistered)
            if found is None:
                return self._read_verbatim(block, labels, default_dialect, start, groups)
            syntax, (kind, rule) = found
            grammar, text.default_dialect = syntax.grammar, kind.default_dialect
        elif name.kind == "STRING":
            kind = find_generic_op(name, features, allow_unregistered)
            grammar, rule, text.default_dialect = core_grammar(), "generic_op", default_dialect
        else:
            raise parser.error("expected operation name in quotes")
        state = text.state = OperationState(kind, name, features, allow_unregistered)
        parser.seek(name.end)
        try:
            parser.parse(grammar, rule, state, text)
        except MlirError as error:
            if name.kind != "WORD" or text.is_in_region or (other := find_other_syntax(name, kind)) is None:
                raise
            syntax, (kind, rule) = other
            reached = parser.position
            state = text.state = OperationState(kind, name, features, allow_unregistered)
            del text.values[len(groups) :]
            parser.seek(name.end)
            try:
                parser.parse(syntax.grammar, rule, state, text)
            except MlirError as other_error:  # The text was meant in the syntax that reads more of it.
                raise (other_error if parser.position > reached else error) from None
        located = parser.token.start if parser.token.key == "loc" else 0
        is_open_ended = not located and parser.last_stack.accepts_any(_STATEMENT_STARTS)
        location = parser.parse_nested("trailing_location") if located else None
        types = state.operand_types
        operands = tuple([self._values.use(it, types[index]) for index, it in enumerate(state.operands)])
        successors = tuple([labels.use(it) for it in state.successors])
        op = state.kind(state.form(), operands, tuple([it.region for it in regions]), successors)
        op.offset, op.location = start, location
        block.insert(op)
        features.parsed.setdefault((name.text, tuple(state.properties), state.features), []).append(op)
        results = self._define_results(groups, op.results, start)
        if self._options.use_recall and not successors and not state.depends_on_names:
            spellings, known = self._spellings_in(default_dialect), KnownOp.of(op.form, state, results, is_open_ended)
            recall.remember_op(
                spellings, self._lines, (start, located, parser.position), text.regions, text.values, known
            )
        if op.has_implied_attributes:
            self._with_implied_attributes.append(op)
        if state.finish is not None:
            state.finish(op)
        return parser.position

    def _read_verbatim(
        self, block: Block, labels: BlockScope, default_dialect: str, start: int, groups: list[tuple[Token, int]]
    ) -> int:
        if self._verbatim is None:
            from tensoropt.syntax.reading import verbatim

            self._verbatim = verbatim.VerbatimReader(self._parser, self._values, self._read_unknown_region)
        op = self._verbatim.read_op(start, [size for _, size in groups], labels, default_dialect)
        op.offset = start
        block.insert(op)
        self._define_results(groups, op.results, start)
        return self._parser.position

    def _read_unknown_region(self, position: int, entry: Block | None, outer_count: int) -> tuple[Region, int]:
        read = self.read_region(position, entry, outer_count, UNKNOWN_DIALECT)
        return read.region, read.end

    def _read_results(self, text: OpText) -> list[tuple[Token, int]]:
        parser = self._parser
        first = parser.token
        if self._options.use_recall and self._text.startswith(" = ", first.end, self._end):  # By far the commonest.
            text.add_value(first)
            parser.seek(first.end + 2)
            return [(first, 1)]
        groups: list[tuple[Token, int]] = parser.parse(core_grammar(), "result_list", None, text)
        return groups

    def _define_results(
        self, groups: list[tuple[Token, int]], results: tuple[Value, ...], start: int
    ) -> list[KnownValue]:
        named: list[KnownValue] = []
        if not groups:
            return named
        count = sum(size for _, size in groups)
        if not results:
            raise MlirError("cannot name an operation with no results", start)
        if count != len(results):
            raise MlirError(f"operation defines {len(results)} results but was provided {count} to bind", start)
        for name, size in groups:
            for number in range(size):
                result, suffix = results[len(named)], f"#{number}" if number else ""
                self._values.define(_new_name(name) + suffix, result, name.start)
                named.append(KnownValue(name.number, suffix, result.type))
        return named


class _ReadRegion:
    def __init__(self, region: Region, end: int) -> None:
        self.region = region
        self.end = end  # Of its `}`.


class _OpText(OpText):
    state: OperationState
    default_dialect: str  # Of its regions.

    def __init__(self, reader: _Reader, parser: Parser, read_regions: list[_ReadRegion]) -> None:
        super().__init__()
        self.regions: list[RegionText] = []
        self.is_in_region = False  # If so, an error is not the fault of this op's syntax.
        self._reader = reader
        self._parser = parser
        self._read_regions = read_regions

    def read_region(self) -> Region:
        arguments, self.state.next_arguments = self.state.next_arguments, []
        start = self._parser.token.end
        if len(self._read_regions) == len(self.regions):
            self.is_in_region = True
            self._read_regions.append(self._reader.read_region_with(arguments, start, self.default_dialect))
            self.is_in_region = False
        read = self._read_regions[len(self.regions)]
        self.regions.append(RegionText(start, read.end, arguments, self.default_dialect))
        self._parser.seek(read.end)
        return read.region


def _new_name(name: Token) -> str:
    if "#" in name.text:
        raise name.error("result number not allowed in the definition of a value")
    return name.text


def _as_module(block: Block) -> Operation:
    """The file's one module, or a new one around its ops."""
    module = find_op_kind("builtin.module")
    assert module is not None
    only = block.first
    if only is block.last and isinstance(only, module):
        block.remove(only)
        return only
    return module.build(regions=[Region(block)])
