"""Writes IR as mlir-opt does. An op's own text comes from its dialect's print function."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from tensoropt.ir.asm_printer import print_op, quoted
from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.attributes import DictionaryAttr, print_dictionary
from tensoropt.ir.builtin.locations import UNKNOWN_LOCATION, FileLoc, Location
from tensoropt.ir.builtin.types import DYNAMIC, FunctionType, Type, print_results
from tensoropt.ir.forms import Form
from tensoropt.ir.native import mypyc_attr
from tensoropt.ir.operation import Operation
from tensoropt.ir.source import NO_OFFSET, Source
from tensoropt.ir.traits import SingleBlock
from tensoropt.ir.values import BlockArgument, Value
from tensoropt.syntax.dialect import OpPrinter, syntax_of
from tensoropt.syntax.printing.aliases import AliasPrinter, Finished
from tensoropt.syntax.printing.naming import Names
from tensoropt.syntax.properties import WHOLE_PROPERTIES


class PrintOptions:
    def __init__(
        self,
        *,
        generic: bool = False,
        local_scope: bool = False,
        debuginfo: bool = False,
        keep_names: bool = False,
        elide_elements_above: int | None = None,
        elide_resources_above: int | None = None,
        hex_above: int = 100,
        pretty_debuginfo: bool = False,
        skip_regions: bool = False,
        unique_ids: bool = False,
        names_from_locations: bool = False,
        value_users: bool = False,
    ) -> None:
        self.generic = generic
        self.local_scope = local_scope  # No aliases and no resources.
        self.debuginfo = debuginfo  # Locations.
        self.keep_names = keep_names  # Those of `Program.value_names`.
        self.elide_elements_above = elide_elements_above  # In elements.
        self.elide_resources_above = elide_resources_above  # In characters.
        self.hex_above = hex_above  # In elements. Negative: never.
        self.pretty_debuginfo = pretty_debuginfo
        self.skip_regions = skip_regions
        self.unique_ids = unique_ids  # No number is used again in another region.
        self.names_from_locations = names_from_locations
        self.value_users = value_users  # In comments.


def _print_op(op: Operation) -> str:
    """In generic form, which holds for an op that is not valid. Values are numbered as in its function."""
    root = op
    while root.parent is not None and not root.is_isolated:
        root = root.parent
    return Printer(root, PrintOptions(generic=True, local_scope=True, elide_elements_above=16)).op(op)


print_op.register(Operation, _print_op)


class _RegionStyle(NamedTuple):
    entry_arguments: bool
    terminators: bool
    empty_block: bool


class _Template(NamedTuple):
    """An op's text with holes: for its operands, then for what `holes` lists."""

    fill: Callable[..., str]
    holes: tuple[tuple[int, int | _RegionStyle], ...]  # A region, and one of its entry arguments or itself.


@mypyc_attr(allow_interpreted_subclasses=True)
class Printer(AliasPrinter):
    """Print functions build their text from its methods, called in the order of the text."""

    def __init__(
        self,
        root: Operation,
        options: PrintOptions,
        *,
        source: Source | None = None,
        kept: Mapping[Value, str] | None = None,
    ) -> None:
        super().__init__(use_aliases=not options.local_scope)
        self.options = options
        self.hex_above, self.elide_above = options.hex_above, options.elide_elements_above
        self.pretty_locations = options.pretty_debuginfo
        self._source = source
        self._names = Names(root, generic=options.generic, kept=kept)
        self._indent = ""
        self._default_dialect = "builtin"
        self._templates: defaultdict[str, dict[Form, _Template]] = defaultdict(dict)  # By default dialect.
        self._holes: list[tuple[int, int | _RegionStyle]] | None = None  # While a template is being made.

    # Phrases. Those that may be absent begin with their own space.

    @property
    def newline(self) -> str:
        """Starts a line at the op's own indentation. Not for a print function that is `per_form`."""
        return f"\n{self._indent}"

    def value(self, value: Value) -> str:
        if self._holes is not None and isinstance(value, BlockArgument):
            assert value.owner.region is not None
            return self._hole(value.owner.region, value.index)
        return self._names[value]

    def values(self, values: Iterable[Value]) -> str:
        return ", ".join(map(self.value, values))

    def types(self, types: Iterable[Type]) -> str:
        return ", ".join(map(self.type, types))

    def typed_values(self, values: Sequence[Value]) -> str:
        """`%a, %b : f32, f32`"""
        return f"{self.values(values)} : {self.types(value.type for value in values)}"

    def optional_results(self, types: Sequence[Type]) -> str:
        """` -> f32` or ` -> (f32, f32)`"""
        return f" -> {print_results(types, self)}" if types else ""

    def signature(self, op: Operation) -> str:
        """`(f32, f32) -> f32`"""
        return FunctionType(op.operand_types, op.result_types).print(self)

    def mixed_list(self, static: Iterable[int], dynamic: Iterable[Value]) -> str:
        """`%a, 4`"""
        values = iter(dynamic)
        return ", ".join([self.value(next(values)) if entry == DYNAMIC else str(entry) for entry in static])

    def attr_dict(self, op: Operation, *properties: str, keyword: bool = False) -> str:
        """The op's discardable attributes, along with these properties (by MLIR's names) if it has them."""
        items = [*op.attributes.items, *((key, op.properties[key]) for key in properties if key in op.properties)]
        return f"{' attributes' * keyword} {print_dictionary(sorted(items), self)}" if items else ""

    def argument(self, argument: BlockArgument, attributes: DictionaryAttr | None = None, typed: bool = True) -> str:
        """`%a: f32`, where it is declared."""
        text = self.value(argument) + (f": {self.type(argument.type)}" if typed else "")
        if attributes and attributes.items:
            text += f" {self.marker(attributes)}"  # mlir-opt makes no alias for what occurs only here.
        if self.options.debuginfo:
            text += f" {self.argument_location(argument.location or self._location_at(argument.offset))}"
        return text

    def block_name(self, block: Block) -> str:
        return self._names.blocks.get(block, "^INVALIDBLOCK")

    def region(
        self, region: Region, *, entry_arguments: bool = True, terminators: bool = True, empty_block: bool = False
    ) -> str:
        """`{ ... }`. The flags say whether to show the entry block's arguments, terminators, and an empty entry."""
        style = _RegionStyle(entry_arguments, terminators, empty_block)
        return self._region(region, style) if self._holes is None else self._hole(region, style)

    def first_op(self, region: Region) -> str:
        """The region's first op without its results, for an op that shows just that. Not `per_form`."""
        self._names.name_region(region)
        op = region.entry.ops()[0]
        text = self._ops([op])[0]
        return text.partition(" = ")[2] if op.results else text

    # Structure.

    def op(self, op: Operation) -> str:
        return "".join(self.finished(op).body)

    def finished(self, op: Operation) -> Finished:
        return self.finish(self._lines([op])[0])

    def _lines(self, ops: Iterable[Operation]) -> list[str]:
        if not self.options.debuginfo:
            return self._ops(ops)
        lines = []
        for op in ops:
            location = self.op_location(self._location_of(op))  # Its alias is numbered before those inside the op.
            lines.append(f"{self._ops([op])[0]} {location}")
        return lines

    def _location_of(self, op: Operation) -> Location:
        if op.location is not None:
            return op.location
        parent = op.parent
        if op.offset == NO_OFFSET and isinstance(parent, SingleBlock) and op.name == parent.implicit_terminator:
            return self._location_of(parent)
        return self._location_at(self._source.op_name_offset(op.offset) if self._source else NO_OFFSET)

    def _location_at(self, offset: int) -> Location:
        if self._source is None or offset == NO_OFFSET:
            return UNKNOWN_LOCATION
        return FileLoc(self._source.name, *self._source.position(offset))

    def _ops(self, ops: Iterable[Operation]) -> list[str]:
        names, templates = self._names, self._templates[self._default_dialect]
        name_of = names.__getitem__
        texts = []
        for op in ops:
            template = templates.get(op.form)
            if template is None or op.successors or (op.regions and (not op.is_registered or op.needs_generic_form())):
                text = self._first_of_form(op, templates)
            elif template.holes:
                text = self._fill(template, op)
            else:
                text = template.fill(*map(name_of, op.operands))
            results = op.results
            if results:
                text = f"{names[results[0]] if len(results) == 1 else names.result_lists[op]} = {text}"
            texts.append(text)
        return texts

    def _region(self, region: Region, style: _RegionStyle) -> str:
        self._names.name_region(region)
        outer = indent, _ = self._indent, self._default_dialect
        self._indent, self._default_dialect = indent + "  ", region.parent.default_dialect if region.parent else ""
        lines = ["{"]
        entry_arguments, terminators, empty_block = style
        is_entry = True
        for block in region.blocks:
            if not is_entry or (entry_arguments and block.arguments) or (empty_block and not block.first):
                lines.append(indent + self._label(block, is_entry))
            if self.options.value_users:
                lines += self._argument_comments(block)
            ops = block.ops()
            if ops and is_entry and not terminators and ops[-1].is_terminator:
                ops.pop()
            if ops:
                lines.append(self._indent + f"\n{self._indent}".join(self._lines(ops)))
            is_entry = False
        lines.append(indent + "}")
        self._indent, self._default_dialect = outer
        return "\n".join(lines)

    def _argument_comments(self, block: Block) -> list[str]:
        return []

    def _label(self, block: Block, is_entry: bool) -> str:
        if self.options.debuginfo:
            arguments = ", ".join(map(self.argument, block.arguments))
        else:
            arguments = ", ".join([f"{self._names[it]}: {self.type(it.type)}" for it in block.arguments])
        label = f"{self.block_name(block)}({arguments}):" if arguments else f"{self.block_name(block)}:"
        if is_entry and not block.predecessors:
            return label
        sources = [
            self.block_name(op.block) for op in block.predecessors if op.block for to in op.successors if to is block
        ]
        if len(sources) > 1:
            return f"{label}  // {len(sources)} preds: {', '.join(sorted(sources, key=lambda name: (len(name), name)))}"
        return f"{label}  // pred: {sources[0]}" if sources else f"{label}  // no predecessors"

    # Templates.

    def _first_of_form(self, op: Operation, templates: dict[Form, _Template]) -> str:
        is_generic = self.options.generic or not op.is_registered or op.needs_generic_form()
        syntax = None if is_generic else syntax_of(op.package)
        custom = syntax.printer_of(type(op)) if syntax is not None else None
        function, per_form = custom or OpPrinter(_print_generic, not op.regions and not op.successors)
        name = quoted(op.name) if custom is None else op.name
        if custom and op.dialect == self._default_dialect and name.count(".") == 1:
            name = name.partition(".")[2]
        if not per_form or (op.regions and self.options.debuginfo):
            return name + function(op, self)
        # Aliases are numbered in the order of the text, so an op with regions is first printed for real.
        text = name + function(op, self) if op.regions else None
        template = templates[op.form] = self._template(op, name, function)
        return text or self._fill(template, op)

    def _template(self, op: Operation, name: str, function: Callable[[Operation, Printer], str]) -> _Template:
        # Not the op itself with other operands: another thread may be reading it.
        twin = type(op)(op.form, tuple([Value(type_) for type_ in op.operand_types]))
        twin.regions, twin.block = op.regions, op.block
        self._names.update({stand_in: f"\0{index}\1" for index, stand_in in enumerate(twin.operands)})
        holes = self._holes = []
        try:
            text = self.shortened(name + function(twin, self))
        finally:
            self._holes = None
        text = text.replace("{", "{{").replace("}", "}}").replace("\0", "{").replace("\1", "}")
        return _Template(text.format, tuple(holes))

    def _hole(self, region: Region, content: int | _RegionStyle) -> str:
        assert self._holes is not None and region.parent is not None
        self._holes.append((region.parent.regions.index(region), content))
        return f"\0{len(region.parent.operands) + len(self._holes) - 1}\1"

    def _fill(self, template: _Template, op: Operation) -> str:
        names = self._names
        texts = [*map(names.__getitem__, op.operands)]
        for index, content in template.holes:
            region = op.regions[index]
            if isinstance(content, int):
                texts.append(names[region.blocks[0].arguments[content]])
            else:
                texts.append(self._region(region, content))
        return template.fill(*texts)


def _print_generic(op: Operation, p: Printer) -> str:
    # mlir-opt numbers aliases in this order: regions, types, attributes.
    regions = ", ".join([p.region(region, empty_block=True) for region in op.regions])
    signature = p.signature(op)
    for _, attribute in sorted([*op.attributes.items, *(op.form.properties.items if op.is_registered else ())]):
        p.attribute(attribute)
    properties = op.properties.get(WHOLE_PROPERTIES, op.form.properties)
    # An unregistered op's properties use the aliases that other places give rise to, and add none.
    print_properties = p.attribute if op.is_registered else p.marker
    successors = ", ".join(map(p.block_name, op.successors))
    return (
        f"({p.values(op.operands)})"
        + (successors and f"[{successors}]")
        + (f" <{print_properties(properties)}>" if op.properties else "")
        + (regions and f" ({regions})")
        + f"{p.attr_dict(op)} : {signature}"
    )
