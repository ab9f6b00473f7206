"""The ops that apply patterns and passes to the payload, and those that name sets of patterns."""

from __future__ import annotations

from collections.abc import Iterator

from tensoropt.dialects.transform.ops.base import TransformOp
from tensoropt.dialects.transform.ops.types import OP_HANDLE, PARAM
from tensoropt.ir.builtin.attributes import EMPTY_DICTIONARY, ArrayAttr, Attribute, DictionaryAttr, IntegerAttr
from tensoropt.ir.declarations.constraints import BOOL_ATTR, I64_ATTR, STRING_ATTR, attribute_of
from tensoropt.ir.declarations.fields import Flag, OneRegion, Operand, Operands, Property, Result
from tensoropt.ir.declarations.parametric import DialectAttribute, Parameter
from tensoropt.ir.operation import Operation
from tensoropt.ir.traits import SingleBlock

SET_PREFIX = "transform.apply_patterns."


class _Cleanup(TransformOp):
    """Rewrites what lies inside each target. The handle stays valid."""

    assembly_format = "`to` $target attr-dict `:` type($target)"

    target = Operand(OP_HANDLE)


class ApplyCse(_Cleanup):
    name = "transform.apply_cse"
    reports_lost_handles = True


class ApplyDce(_Cleanup):
    name = "transform.apply_dce"
    reports_lost_handles = True


class ApplyLicm(_Cleanup):
    name = "transform.apply_licm"
    reports_lost_handles = True


class ApplyPatterns(_Cleanup, SingleBlock):
    name = "transform.apply_patterns"
    reports_lost_handles = True
    has_graph_regions = True
    needs_terminators = False
    assembly_format = "`to` $target $patterns attr-dict `:` type($target)"

    apply_cse = Flag()
    max_iterations = Property(I64_ATTR, default=-1)
    max_num_rewrites = Property(I64_ATTR, default=-1)
    patterns = OneRegion()

    def verify_regions(self) -> None:
        for op in self.patterns.ops():
            if op.is_registered and not isinstance(op, PatternDescriptor):
                error = self.error("expected children ops to implement PatternDescriptorOpInterface")
                raise error.with_note("op without interface", op)


class PatternDescriptor(Operation):
    """Names a set of patterns, in the region of an `apply_patterns`."""

    assembly_format = "attr-dict"


class _EmptyFolding(PatternDescriptor):
    fold_single_use_only = Property(BOOL_ATTR, default=False)


class _ConstantFolding(PatternDescriptor):
    assembly_format = "(`aggressive` $aggressive^)? attr-dict"

    aggressive = Flag()


class RegisteredPatterns(PatternDescriptor):
    """Ours alone: the set that has this flag, be it a plugin's."""

    name = f"{SET_PREFIX}registered"
    assembly_format = "$set_name attr-dict"

    set_name = Property(STRING_ATTR)


_DESCRIPTORS = {
    PatternDescriptor: """
        canonicalization
        linalg.decompose_pack_unpack linalg.decompose_pad linalg.erase_unnecessary_inputs linalg.fold_add_into_dest
        linalg.fold_unit_extent_dims_via_reshapes linalg.fold_unit_extent_dims_via_slices
        linalg.tiling_canonicalization
        memref.resolve_ranked_shaped_type_result_dims
        scf.for_loop_canonicalization
        tensor.bubble_up_extract_slice tensor.decompose_concat tensor.drop_redundant_insert_slice_rank_expansion
        tensor.fold_into_pack_and_unpack tensor.fold_tensor_subset_ops
        tensor.fold_tensor_subset_ops_into_vector_transfers tensor.merge_consecutive_insert_extract_slice
        tensor.reassociative_reshape_folding
    """,
    _EmptyFolding: "linalg.fold_pack_unpack_into_empty tensor.fold_tensor_empty",
    _ConstantFolding: "tensor.rewrite_as_constant",
}


def _define_descriptors() -> None:
    for base, names in _DESCRIPTORS.items():
        for name in names.split():
            type(name.title().replace(".", "").replace("_", ""), (base,), {"name": SET_PREFIX + name})


_define_descriptors()


class ParamOperand(DialectAttribute):
    """Among the options of a pass, stands for the values of one of the op's parameters."""

    name = "transform.param_operand"
    assembly_format = "`<` `index` `=` $index `>`"

    index = Parameter(attribute_of("an integer attribute", IntegerAttr))


def flattened(option: Attribute) -> Iterator[Attribute]:
    """The option's value itself, or the elements of a list of them, at any depth."""
    if isinstance(option, ArrayAttr):
        for element in option.elements:
            yield from flattened(element)
    else:
        yield option


class ApplyRegisteredPass(TransformOp):
    name = "transform.apply_registered_pass"
    consumes = ("target",)
    assembly_format = (
        "$pass_name custom<pass_options>($options, $dynamic_options) `to` $target attr-dict `:` "
        "functional-type(operands, results)"
    )

    pass_name = Property(STRING_ATTR)
    options = Property(attribute_of("dictionary of named attribute values", DictionaryAttr), default=EMPTY_DICTIONARY)
    target = Operand(OP_HANDLE)
    dynamic_options = Operands(PARAM)
    result = Result(OP_HANDLE)

    def verify(self) -> None:
        count, used = len(self.dynamic_options), set()
        for value in [it for _, option in self.options.items for it in flattened(option)]:
            if not isinstance(value, ParamOperand):
                continue
            if not 0 <= (index := value.index.signed) < count:
                raise self.error(
                    f"dynamic option index {index} is out of bounds for the number of dynamic options: {count}"
                )
            if index in used:
                raise self.error(f"dynamic option index {index} is already used in options")
            used.add(index)
        if len(used) < count:
            raise self.error("a param operand does not have a corresponding param_operand attr in the options dict")
