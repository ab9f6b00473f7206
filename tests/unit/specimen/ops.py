from tensoropt.ir.builtin.enums import Enumeration
from tensoropt.ir.builtin.types import I32
from tensoropt.ir.declarations import constraints
from tensoropt.ir.declarations.constraints import ANY_INDEX, ANY_RANKED_TENSOR, I64_ATTR, TYPE_ATTR
from tensoropt.ir.declarations.fields import (
    Flag,
    OneRegion,
    Operand,
    Operands,
    OptionalOperand,
    OptionalProperty,
    Property,
    Regions,
    Result,
    Results,
    Successor,
    index_list,
)
from tensoropt.ir.declarations.parametric import DialectAttribute, DialectType, Parameter
from tensoropt.ir.declarations.type_relations import TypeRelation, element_of, indices_into, same_as
from tensoropt.ir.operation import Operation
from tensoropt.ir.traits import SingleBlock, Terminator

SIDE = constraints.numbered_case_of(["left", "right"], I32)
MODES = constraints.flags_of("modes", Enumeration("specimen.modes", ["fast", "safe"], separator=", "))


class TileType(DialectType):
    name = "specimen.tile"
    assembly_format = "`<` $size `,` $element `>`"

    size = Parameter(I64_ATTR)
    element = Parameter(TYPE_ATTR)

    def verify(self):
        if self.size <= 0:
            raise ValueError("a tile's size must be positive")


class TokenType(DialectType):
    name = "specimen.token"


class AlignAttr(DialectAttribute):
    name = "specimen.align"
    assembly_format = "`<` $side (`by` $width^)? `>`"

    side = Parameter(SIDE)
    width = Parameter(I64_ATTR, default=1)


class Punctuated(Operation):
    name = "specimen.punctuated"
    assembly_format = "`a` `(` `b` `,` `c` `)` ` ` `[` `]` `->` `d` `` `:` attr-dict"


class Notated(Operation):
    name = "specimen.notated"
    assembly_format = "$symbol $side $count `of` $sizes `modes` `` $modes `as` $type `is` $value `,` attr-dict"

    symbol = Property(constraints.FLAT_SYMBOL_REF)
    side = Property(SIDE)
    count = Property(I64_ATTR)
    sizes = Property(constraints.dense_array_of(I32))
    modes = Property(MODES)
    type = Property(TYPE_ATTR)
    value = Property(constraints.STRING_ATTR)


class Optionals(Operation):
    name = "specimen.optionals"
    assembly_format = (
        "(`exact` $exact^)? (`step` $step^)? (`mask` $mask^ `:` type($mask))? (`at` `(` $indices^ `)`)? "
        "attr-dict-with-keyword (`->` type($outputs)^)?"
    )

    exact = Flag()
    step = Property(I64_ATTR, default=1)
    left_over = OptionalProperty(I64_ATTR, key="leftOver")
    mask = OptionalOperand()
    indices = Operands(ANY_INDEX)
    outputs = Results()


class Window(Operation):
    name = "specimen.window"
    assembly_format = "$source `[` $mixed_offsets `]` attr-dict `:` type($source)"

    source = Operand(ANY_RANKED_TENSOR)
    mixed_offsets, offsets, static_offsets = index_list()
    result = Result(same_as("source"))


class Apply(Operation):
    name = "specimen.apply"
    assembly_format = "$first `(` $rest `)` attr-dict `:` functional-type(operands, results)"

    first = Operand()
    rest = Operands()
    outputs = Results()


class Get(Operation):
    name = "specimen.get"
    assembly_format = "$source `[` $indices `]` attr-dict `:` type($source)"

    source = Operand(ANY_RANKED_TENSOR)
    indices = Operands(ANY_INDEX, indices_into("source", "takes {expected} indices, not {found}"))
    result = Result(element_of("source"))


class Add(Operation):
    name = "specimen.add"
    assembly_format = "$lhs `,` $rhs attr-dict `:` type($lhs)"
    all_types_match = ("lhs", "rhs", "result")

    lhs = Operand()
    rhs = Operand()
    result = Result()


class Make(Operation):
    name = "specimen.make"
    assembly_format = "$type attr-dict"

    type = Property(TYPE_ATTR)
    result = Result(TypeRelation("type", lambda attribute: attribute.value))


class Convert(Operation):
    name = "specimen.convert"
    assembly_format = "$source attr-dict `:` custom<conversion>(type($source), type($result))"

    source = Operand()
    result = Result()


class Scope(SingleBlock):
    name = "specimen.scope"
    assembly_format = "$body `or` $others attr-dict"
    implicit_terminator = "specimen.end"

    body = OneRegion()
    others = Regions()


class End(Terminator):
    name = "specimen.end"
    assembly_format = "attr-dict"


class Jump(Terminator):
    name = "specimen.jump"
    assembly_format = "$target attr-dict"

    target = Successor()
