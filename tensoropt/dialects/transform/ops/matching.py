"""The ops that find and test payload ops."""

from __future__ import annotations

from tensoropt.dialects.transform.ops.base import Query
from tensoropt.dialects.transform.ops.types import OP_HANDLE
from tensoropt.ir.builtin.attributes import DictionaryAttr
from tensoropt.ir.builtin.types import I32
from tensoropt.ir.declarations.constraints import STRING_ATTR, TYPE_ATTR, array_of, attribute_of, numbered_case_of
from tensoropt.ir.declarations.fields import Operand, OptionalProperty, Result

_NAMES = array_of("string array attribute", STRING_ATTR)
_INTERFACE = numbered_case_of(("LinalgOp", "TilingInterface", "LoopLikeInterface"), I32, "An interface to match")


class Match(Query):
    name = "transform.structured.match"
    assembly_format = (
        "(`ops` `{` $ops^ `}`)? (`interface` `{` $interface^ `}`)? (`attributes` $op_attrs^)?"
        "(`filter_result_type` `=` $filter_result_type^)? (`filter_operand_types` `=` $filter_operand_types^)?"
        "`in` $target attr-dict `:` functional-type(operands, results)"
    )

    target = Operand(OP_HANDLE)
    ops = OptionalProperty(_NAMES)
    interface = OptionalProperty(_INTERFACE)
    op_attrs = OptionalProperty(attribute_of("dictionary of named attribute values", DictionaryAttr))
    filter_result_type = OptionalProperty(TYPE_ATTR)
    filter_operand_types = OptionalProperty(array_of("type array attribute", TYPE_ATTR))
    result = Result(OP_HANDLE)
