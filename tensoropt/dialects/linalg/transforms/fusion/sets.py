"""The fusion passes: each is some of the patterns, under one of mlir-opt's control functions."""

from __future__ import annotations

from tensoropt.dialects.affine.canonicalize.maps import compose_and_simplify_map
from tensoropt.dialects.affine.ops import Apply
from tensoropt.dialects.linalg.canonicalize import no_ops, relayout_shapes, static_sizes
from tensoropt.dialects.linalg.ops import Generic, Structured
from tensoropt.dialects.linalg.transforms import unused_operands
from tensoropt.dialects.linalg.transforms.fusion import collapsing, elementwise, expansion, operands, pads
from tensoropt.dialects.tensor.canonicalize import reshapes
from tensoropt.dialects.tensor.ops import CollapseShape, ExpandShape
from tensoropt.dialects.tensor.transforms import bubble_reshapes
from tensoropt.rewrite.control import Control, OpOperand, always, only_use
from tensoropt.rewrite.patterns import CANONICALIZATIONS, OrderedPatterns, Rewrite, Skip

_MOST_INPUTS = 4


def elementwise_patterns(control: Control) -> list[Rewrite]:
    fusion = elementwise.fuse_elementwise_producer.under(control)
    return [fusion, *operands.PATTERNS.rewrites, *unused_operands.PATTERNS.rewrites]


def expansion_patterns(control: Control) -> list[Rewrite]:
    through_ops = expansion.lift_expand_by_expansion, expansion.sink_collapse_by_expansion
    return [it.under(control) for it in (*through_ops, pads.lift_expand_through_pad, pads.sink_collapse_through_pad)]


def collapsing_patterns(control: Control) -> list[Rewrite]:
    through_ops = collapsing.lift_collapse_by_collapsing, collapsing.sink_expand_by_collapsing
    return [it.under(control) for it in (*through_ops, pads.lift_collapse_through_pad, pads.sink_expand_through_pad)]


def cleanup_patterns() -> list[Rewrite]:
    """What merges the reshapes, index computations and copies that fusion leaves."""
    return [
        *bubble_reshapes.PATTERNS.rewrites,
        Rewrite(compose_and_simplify_map, Apply),
        *CANONICALIZATIONS.pick(
            no_ops.erase_generic_self_copy,
            no_ops.forward_generic_operands,
            reshapes.expand_of_expand,
            reshapes.expand_of_collapse,
            reshapes.expand_of_cast,
            reshapes.collapse_of_collapse,
            reshapes.collapse_of_expand,
            reshapes.collapse_of_cast,
            reshapes.reassociated_splat,
            reshapes.reassociated_from_elements,
            no_ops.erase_op_on_empty_buffer,
            static_sizes.cast_of_structured,
            relayout_shapes.cast_into_relayout,
            static_sizes.infer_static_sizes,
        ),
    ]


def _few_inputs(use: OpOperand) -> Skip | None:
    consumer, producer = use.owner, use.producer
    assert isinstance(consumer, Generic) and isinstance(producer, Generic)
    if len(producer.results) > 1:
        return Skip("the op on {} has several results", producer)
    count = len({*consumer.inputs} - {use.value} | {*producer.inputs})
    return Skip(f"the fused op would have {count} inputs") if count > _MOST_INPUTS else None


def _between_structured_ops(use: OpOperand) -> Skip | None:
    if isinstance(collapse := use.producer, CollapseShape) and not isinstance(collapse.src.op, Structured):
        return Skip("no structured op feeds the collapse on {}", collapse)
    if isinstance(expand := use.owner, ExpandShape):
        user = next(iter(expand.result.users), None)
        if not (expand.result.has_one_use and isinstance(user, Structured) and expand.result in user.outputs):
            return Skip("the expand's only use is not as an init")
    return None


def _not_first_operand(use: OpOperand) -> Skip | None:
    return Skip("the op on {} gives a first operand", use.producer) if use.number == 0 else None


ELEMENTWISE_OPS = OrderedPatterns(
    *elementwise_patterns(only_use),
    *expansion_patterns(only_use),
    *cleanup_patterns(),
    operands.transpose_constant.under(only_use),
)
GENERIC_OPS = OrderedPatterns(*elementwise_patterns(always))
SMALL_GENERIC_OPS = OrderedPatterns(*elementwise_patterns(_few_inputs))
SHARED_PRODUCERS = OrderedPatterns(elementwise.fuse_shared_producer.under(always))
BY_EXPANSION = OrderedPatterns(*expansion_patterns(always))
BY_EXPANSION_BETWEEN_OPS = OrderedPatterns(*expansion_patterns(_between_structured_ops))
BY_COLLAPSING = OrderedPatterns(*collapsing_patterns(always))
BY_COLLAPSING_LATER_OPERANDS = OrderedPatterns(*collapsing_patterns(_not_first_operand))
PADS = OrderedPatterns(pads.pad_into_producer.under(always))
INTO_ELEMENTWISE = OrderedPatterns(operands.transpose_into_elementwise.under(always))
