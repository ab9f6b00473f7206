"""Writes IR as mlir-opt does. An op's own text comes from its dialect's print function."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from tensoropt.ir.asm_printer import print_op, quoted
from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.attributes import EMPTY_DICTIONARY, DictionaryAttr, print_dictionary
from tensoropt.ir.builtin.types import DYNAMIC, FunctionType, Type, print_results
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.forms import Form
from tensoropt.ir.native import mypyc_attr
from tensoropt.ir.operation import Operation, operands_of
from tensoropt.ir.program import location_at, location_of
from tensoropt.ir.source import Source
from tensoropt.ir.values import BlockArgument, Value
from tensoropt.syntax.dialect import syntax_of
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
    printer = Printer(root, PrintOptions(generic=True, local_scope=True, elide_elements_above=16))
    printer.is_for_message = True
    return printer.op(op)


print_op.register(Operation, _print_op)


class _RegionStyle:
    def __init__(self, entry_arguments: bool, terminators: bool, empty_block: bool) -> None:
        self.entry_arguments = entry_arguments
        self.terminators = terminators
        self.empty_block = empty_block


class _Hole:
    """For an operand; or with a `region`, for one of its entry arguments; or with a `style` too, for that region."""

    def __init__(self, index: int, region: int = -1, style: _RegionStyle | None = None) -> None:
        self.index = index
        self.region = region
        self.style = style


class _Template:
    """An op's text, with a hole between each two pieces."""

    def __init__(self, pieces: list[str], holes: list[_Hole]) -> None:
        self.pieces = pieces
        self.holes = holes


class _Notation:
    """How the ops of one kind are written."""

    def __init__(self, name: str, function: Callable[[Any, Printer], str], per_form: bool) -> None:
        self.name = name
        self.function = function
        self.per_form = per_form


class _Context:
    """What is known about printing ops where one dialect is the default."""

    def __init__(self, default_dialect: str) -> None:
        self.default_dialect = default_dialect
        self.notations: dict[type[Operation], _Notation | None] = {}  # None for a kind with no custom form.
        self.seen: set[Form] = set()
        self.templates: dict[Form, _Template] = {}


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
        self.is_for_message = False  # If so, an op that has no generic form shows its text.
        self._source = source
        self._names = Names(root, generic=options.generic, kept=kept)
        self.newline = "\n"  # Starts a line at the op's own indentation. Not for a print function that is `per_form`.
        self._context = _Context("builtin")
        self._contexts = {"builtin": self._context}
        self._holes: list[_Hole] | None = None  # While a template is being made.

    # Phrases. Those that may be absent begin with their own space.

    def value(self, value: Value) -> str:
        if self._holes is not None and isinstance(value, BlockArgument):
            assert value.owner.region is not None
            return self._hole(value.owner.region, value.index, None)
        return self._names[value]

    def values(self, values: Iterable[Value]) -> str:
        return ", ".join([self.value(it) for it in values])

    def types(self, types: Iterable[Type]) -> str:
        return ", ".join([self.type(it) for it in types])

    def typed_values(self, values: Sequence[Value]) -> str:
        """`%a, %b : f32, f32`"""
        return f"{self.values(values)} : {self.types([value.type for value in values])}"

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
        form = op.form
        if form.attributes is EMPTY_DICTIONARY and not any([key in form.entries for key in properties]):
            return ""
        items = [*form.attributes.items, *[(key, form.entries[key]) for key in properties if key in form.entries]]
        return f"{' attributes' * keyword} {print_dictionary(sorted(items), self)}" if items else ""

    def property_list(self, op: Operation, *keys: str) -> str:
        """` <a = 1, b>`, of those properties that it has."""
        items = [(key, op.properties[key]) for key in keys if key in op.properties]
        return f" <{print_dictionary(items, self)[1:-1]}>" if items else ""

    def argument(self, argument: BlockArgument, attributes: DictionaryAttr | None = None, typed: bool = True) -> str:
        """`%a: f32`, where it is declared."""
        text = self.value(argument) + (f": {self.type(argument.type)}" if typed else "")
        if attributes and attributes.items:
            text += f" {self.marker(attributes)}"  # mlir-opt makes no alias for what occurs only here.
        return text + self.optional_location(argument)

    def optional_location(self, argument: BlockArgument) -> str:
        if not self.options.debuginfo:
            return ""
        return f" {self.argument_location(argument.location or location_at(argument.offset, self._source))}"

    def name_alike(self, argument: BlockArgument, value: Value) -> None:
        """Gives the argument the name of a value from outside its region."""
        assert argument.owner.region is not None
        self._names.name_region(argument.owner.region)
        self._names[argument] = self._names[value]

    def block_name(self, block: Block) -> str:
        return self._names.blocks.get(block, "^INVALIDBLOCK")

    def region(
        self, region: Region, *, entry_arguments: bool = True, terminators: bool = True, empty_block: bool = False
    ) -> str:
        """`{ ... }`. The flags say whether to show the entry block's arguments, terminators, and an empty entry."""
        style = _RegionStyle(entry_arguments, terminators, empty_block)
        if self._holes is not None:
            return self._hole(region, 0, style)
        out: list[str] = []
        self._write_region(region, style, out)
        return "".join(out)

    def first_op(self, region: Region) -> str:
        """The region's first op without its results, for an op that shows just that. Not `per_form`."""
        self._names.name_region(region)
        out: list[str] = []
        self._write_op(region.entry.ops()[0], out)
        return "".join(out)

    # Structure.

    def op(self, op: Operation) -> str:
        return "".join(self.finished(op).body)

    def nested_op(self, op: Operation, root: Operation) -> str:
        """Under the names that its values have when all of the printer's root is printed."""
        regions: list[Region] = []
        inner = op
        while inner is not root and inner.block is not None and inner.block.region is not None:
            regions.append(inner.block.region)
            inner = inner.block.region.parent or root
        for region in reversed(regions):
            self._names.name_region(region)
        return self.op(op)

    def finished(self, op: Operation) -> Finished:
        out: list[str] = []
        self._write_line(op, out)
        text = "".join(out)
        out.clear()
        return self.finish(text)

    # These add pieces to `out`, so that nested text is not copied at each level.

    def _write_line(self, op: Operation, out: list[str]) -> None:
        # The location's alias is numbered before those inside the op.
        location = self.op_location(location_of(op, self._source)) if self.options.debuginfo else None
        results = op.results
        if results:
            out.append(self._names[results[0]] if len(results) == 1 else self._names.result_lists[op])
            out.append(" = ")
        self._write_op(op, out)
        if location is not None:
            out.append(f" {location}")

    def _write_op(self, op: Operation, out: list[str]) -> None:
        """From its name on."""
        template = self._context.templates.get(op.form)
        if template is None or op.successors or (op.regions and (not op.is_registered or op.needs_generic_form())):
            self._write_without_template(op, out)
        else:
            self._fill(template, op, out)

    def _write_region(self, region: Region, style: _RegionStyle, out: list[str]) -> None:
        self._names.name_region(region)
        newline, outer = self.newline, self._context
        default_dialect = region.parent.form.signature.default_dialect if region.parent is not None else ""
        context = self._contexts.get(default_dialect)
        if context is None:
            context = self._contexts[default_dialect] = _Context(default_dialect)
        inner_newline = newline + "  "
        self.newline, self._context = inner_newline, context
        out.append("{")
        is_entry = True
        for block in region.blocks:
            if (
                not is_entry
                or (style.entry_arguments and block.arguments)
                or (style.empty_block and block.first is None)
            ):
                out.append(newline)
                self._write_label(block, is_entry, out)
            if self.options.value_users:
                out += self._argument_comments(block)
            op = block.first
            while op is not None:
                if op.next is not None or style.terminators or not (is_entry and op.form.signature.is_terminator):
                    out.append(inner_newline)
                    self._write_line(op, out)
                op = op.next
            is_entry = False
        out.append(newline)
        out.append("}")
        self.newline, self._context = newline, outer

    def _argument_comments(self, block: Block) -> list[str]:
        return []

    def _write_label(self, block: Block, is_entry: bool, out: list[str]) -> None:
        out.append(self.block_name(block))
        for argument in block.arguments:
            out.append(", " if argument.index else "(")
            out.append(self._names[argument])
            out.append(": ")
            out.append(self.type(argument.type))
            if self.options.debuginfo:
                out.append(self.optional_location(argument))
        out.append("):" if block.arguments else ":")
        if block.predecessors or not is_entry:
            out.append(self._predecessors_comment(block))

    def _predecessors_comment(self, block: Block) -> str:
        sources = [
            self.block_name(op.block) for op in block.predecessors if op.block for to in op.successors if to is block
        ]
        if len(sources) > 1:
            return f"  // {len(sources)} preds: {', '.join(sorted(sources, key=lambda name: (len(name), name)))}"
        return f"  // pred: {sources[0]}" if sources else "  // no predecessors"

    # Templates.

    def _notation(self, op: Operation) -> _Notation:
        kind, context = op.form.kind, self._context
        if kind not in context.notations:
            syntax = syntax_of(kind.package) if kind.is_registered and not self.options.generic else None
            custom, name = syntax.printer_of(kind) if syntax is not None else None, kind.name
            if kind.dialect == context.default_dialect and name.count(".") == 1:
                name = name.partition(".")[2]
            context.notations[kind] = _Notation(name, custom.function, custom.per_form) if custom else None
        notation = context.notations[kind]
        if notation is None and kind.is_verbatim:
            return self._verbatim_notation(op)
        if notation is None or op.needs_generic_form():
            return _Notation(quoted(op.name), _print_generic, not op.regions and not op.successors)
        return notation

    def _verbatim_notation(self, op: Operation) -> _Notation:
        from tensoropt.syntax.printing.verbatim import print_verbatim

        if self.options.generic and not self.is_for_message:
            raise MlirError(f"cannot print '{op.name}' in generic form: its dialect is unknown", op)
        return _Notation(op.name, print_verbatim, False)

    def _write_without_template(self, op: Operation, out: list[str]) -> None:
        """A form gets its template on its second use, since many have no other."""
        notation, context = self._notation(op), self._context
        may_have_template = notation.per_form and not (op.regions and self.options.debuginfo)
        if may_have_template and op.form in context.seen:
            template = context.templates[op.form] = self._template(op, notation)
            self._fill(template, op, out)
            return
        out.append(notation.name)
        out.append(notation.function(op, self))
        if may_have_template:
            context.seen.add(op.form)  # Not before: aliases are numbered in the order of the text, regions and all.

    def _template(self, op: Operation, notation: _Notation) -> _Template:
        # Not the op itself with other operands: another thread may be reading it.
        twin = type(op)(op.form, tuple([Value(type_) for type_ in op.operand_types]))
        twin.regions, twin.block = op.regions, op.block
        self._names.update({stand_in: f"\0{index}\0" for index, stand_in in enumerate(twin.operands)})
        holes = self._holes = [_Hole(index) for index in range(len(twin.operands))]
        try:
            parts = self.shortened(notation.name + notation.function(twin, self)).split("\0")
        finally:
            self._holes = None
        return _Template(parts[::2], [holes[int(number)] for number in parts[1::2]])

    def _hole(self, region: Region, index: int, style: _RegionStyle | None) -> str:
        assert self._holes is not None and region.parent is not None
        self._holes.append(_Hole(index, region.parent.regions.index(region), style))
        return f"\0{len(self._holes) - 1}\0"

    def _fill(self, template: _Template, op: Operation, out: list[str]) -> None:
        names, pieces, operands = self._names, template.pieces, operands_of(op)
        out.append(pieces[0])
        for number, hole in enumerate(template.holes):
            if hole.region < 0:
                out.append(names[operands[hole.index]])
            elif hole.style is None:
                out.append(names[op.regions[hole.region].blocks[0].arguments[hole.index]])
            else:
                self._write_region(op.regions[hole.region], hole.style, out)
            out.append(pieces[number + 1])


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
