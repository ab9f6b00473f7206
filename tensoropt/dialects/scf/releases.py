"""The scf dialect in old releases: `scf.foreach_thread`, and reductions before `scf.reduce` was a terminator."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tensoropt.dialects.affine.ops import Apply
from tensoropt.dialects.arith.releases import index_value
from tensoropt.dialects.scf import syntax
from tensoropt.dialects.scf.ops import For, Forall, InParallel, Parallel, Reduce, Yield
from tensoropt.ir.affine.expressions import AffineExpr, ConstantExpr, SymbolExpr
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.attributes import EMPTY_DICTIONARY, DictionaryAttr
from tensoropt.ir.builtin.types import DYNAMIC, INDEX, Type
from tensoropt.ir.declarations.fields import OneRegion, Operand, Operands, OptionalProperty, Results
from tensoropt.ir.forms import SEGMENT_SIZES
from tensoropt.ir.indices import Index, known_int
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.syntax.lexer import Token
from tensoropt.syntax.printing.printer import Printer
from tensoropt.syntax.releases import Feature
from tensoropt.syntax.releases.dialect import ReleaseSyntax, become, insert_before, retired, verify_alone
from tensoropt.syntax.releases.downgrade import Downgrade
from tensoropt.syntax.releases.history import FormerOp, History, PropertyRow
from tensoropt.syntax.releases.used_features import UsedFeatures
from tensoropt.syntax.state import Argument, OperationState

HISTORY = History(
    is_complete=True,
    ops={16: "index_switch", 17: "forall forall.in_parallel"},
    former_ops=[
        FormerOp(15, 16, "scf.foreach_thread"),
        FormerOp(15, 16, "scf.foreach_thread.perform_concurrently", "scf.forall.in_parallel"),
    ],
    properties=[PropertyRow(22, "no_inline", "execute_region"), PropertyRow(22, "unsignedCmp", "for")],
    later_properties=[PropertyRow(24, "unsignedCmp", "parallel")],
)
RELEASES = ReleaseSyntax("scf", HISTORY)

THREADS_WITHOUT_OUTPUTS = Feature("`scf.foreach_thread` with results but no `shared_outs`", 15, 15)
SHARED_OUTPUTS = Feature("`shared_outs`", 16)
DEVICE_MAPPING = Feature("a device `mapping`", 16)
INTEGER_LOOP = Feature("`scf.for` over an integer type", 17)
SEPARATE_REDUCTIONS = Feature("an `scf.reduce` for each value, then `scf.yield`", last=17)
REDUCE_AS_TERMINATOR = Feature("`scf.reduce` as the terminator", 18)


# scf.foreach_thread: a forall that counts from 0 by 1, up to values.


@retired("scf.foreach_thread")
class _ForeachThread(Operation):
    counts = Operands()
    outputs = Operands()
    mapping = OptionalProperty(Forall.property_field("mapping").constraint)
    result_tensors = Results()
    region = OneRegion(blocks=1)


class _ThreadsWithoutOutputs(_ForeachThread):
    """Each insert of the terminator goes into a tensor from outside the loop, and gives one result."""

    has_segments = False


@RELEASES.rule
def thread_head(
    op: OperationState,
    variables: list[Argument],
    counts: list[Token],
    assignments: list[syntax.Assignment] | None,
    types: list[Type] | None,
) -> None:
    op.result_types = types or ()
    op.add_operands(counts, INDEX)
    if assignments:
        op.used_features.note(SHARED_OUTPUTS, op.name.start)
    outputs = syntax.add_inits(op, assignments or (), op.result_types if assignments else ())
    op.declare_arguments([*variables, *outputs])


@RELEASES.reads(_ForeachThread)
def foreach_thread(op: OperationState, head: None, body: Region) -> None:
    syntax.forall(op, head, body)


@RELEASES.prints(_ForeachThread, _ThreadsWithoutOutputs, per_form=False)
def print_foreach_thread(op: _ForeachThread, p: Printer) -> str:
    rank = op.form.segment_sizes[0] if op.form.segment_sizes else len(op.operands)
    arguments = op.region.entry.arguments
    outputs = syntax.print_assignments(p, "shared_outs", arguments[rank:], op.operands[rank:])
    head = f" ({p.values(arguments[:rank])}) in ({p.values(op.operands[:rank])}){outputs}{syntax.result_list(op, p)}"
    body = p.region(op.region, entry_arguments=False, terminators=bool(op.results))
    return f"{head} {body}{p.attr_dict(op, 'mapping')}"


@RELEASES.upgrades(_ForeachThread)
def to_forall(op: _ForeachThread, used_features: UsedFeatures) -> None:
    if SEGMENT_SIZES not in op.properties:
        used_features.note(THREADS_WITHOUT_OUTPUTS, op.offset)
        op = become(op, _ForeachThread, [op.operands, ()])
    verify_alone(op)
    outputs: Sequence[Value] = op.outputs
    if op.results and not outputs:
        used_features.note(THREADS_WITHOUT_OUTPUTS, op.offset)
        outputs = _share_outputs(op.region.entry)
    rank = len(op.counts)
    bounds = {"static_lower_bound": [0] * rank, "static_upper_bound": [DYNAMIC] * rank, "static_step": [1] * rank}
    become(op, Forall, [(), op.counts, (), outputs], mapping=op.mapping, **bounds)


def _share_outputs(body: Block) -> list[Value]:
    """Has each insert go into a new argument of the body, and gives what it went into before."""
    regions = body.last.regions if isinstance(body.last, InParallel) else ()
    inserts = [op for region in regions for op in region.ops() if len(op.operands) > 1]
    outputs = [insert.operands[1] for insert in inserts]
    for insert, output in zip(inserts, outputs, strict=True):
        insert.set_operand(1, body.add_argument(output.type))
    return outputs


@RELEASES.downgrades(Forall)
def to_foreach_thread(op: Forall, downgrade: Downgrade) -> None:
    if downgrade.has_op(Forall):
        return
    if op.mapping is not None:
        downgrade.require(op, DEVICE_MAPPING)
    has_shared_outputs = downgrade.has(SHARED_OUTPUTS)
    if not has_shared_outputs:
        _unshare_outputs(op, downgrade)
    loops = zip(op.induction_vars, op.lower_bounds, op.upper_bounds, op.steps, strict=True)
    counts = [_count_from_zero(op, *loop, downgrade) for loop in loops]
    if has_shared_outputs:
        become(op, _ForeachThread, [counts, op.outputs], mapping=op.mapping)
    else:
        become(op, _ThreadsWithoutOutputs, [counts, ()])


def _unshare_outputs(op: Forall, downgrade: Downgrade) -> None:
    inserts = op.body.terminator.regions[0].entry
    if sorted(insert.operands[1].index for insert in inserts) != [argument.index for argument in op.output_args]:
        raise downgrade.refusal(op, SHARED_OUTPUTS)
    for insert in sorted(inserts, key=lambda it: it.operands[1].index):
        insert.move_to(inserts)
    for argument, output in zip(op.output_args, op.outputs, strict=True):
        argument.replace_uses_with(output)
    op.body.erase_arguments(range(op.rank, len(op.body.arguments)))


def _count_from_zero(
    op: Forall, variable: Value, lower: Index, upper: Index, step: Index, downgrade: Downgrade
) -> Value:
    """Has the body work out the variable from the number of the iteration, and gives the number of iterations."""
    if known_int(lower) == 0 and known_int(step) == 1:
        return index_value(downgrade, op, upper)
    values = [it for it in (lower, upper, step) if isinstance(it, Value)]

    def expr(index: Index) -> AffineExpr:
        return ConstantExpr(index) if isinstance(index, int) else SymbolExpr(values.index(index))

    assert op.body.first is not None
    position = AffineMap(0, len(values) + 1, [expr(lower) + SymbolExpr(len(values)) * expr(step)])
    apply = downgrade.insert(op.body.first, Apply.of(position, [*values, variable]))
    variable.replace_uses_with(apply.result, lambda user: user is not apply)
    count = (expr(upper) - expr(lower)).ceildiv(expr(step))
    if isinstance(count, ConstantExpr):
        return index_value(downgrade, op, max(count.value, 0))
    return downgrade.insert(op, Apply.of(AffineMap(0, len(values), [count]), values)).result


# Reductions.


@retired(Reduce.name)
class _SingleReduction(Operation):
    assembly_format = "`(` $value `)` attr-dict `:` type($value) $reduction"

    value = Operand()
    reduction = OneRegion(blocks=1)


@RELEASES.reads(_SingleReduction)
def single_reduction(op: OperationState, value: Token, type_: Type, body: Region) -> None:
    op.note_feature(SEPARATE_REDUCTIONS)
    op.add_operand(value, type_)


@RELEASES.new_features(Reduce)
def reduce_features(op: Operation) -> Iterator[Feature]:
    yield REDUCE_AS_TERMINATOR


@RELEASES.upgrades(Parallel)
def merge_reductions(op: Parallel, used_features: UsedFeatures) -> None:
    ops = [nested for region in op.regions for nested in region.ops()]
    if not op.shows_other_release() and not any(isinstance(it, _SingleReduction) for it in ops):
        return
    used_features.note(SEPARATE_REDUCTIONS, op.offset)
    parts: list[Operation] = [it for it in ops if isinstance(it, Reduce | _SingleReduction)]
    parts += [ops[-1]] if isinstance(ops[-1], Yield) and not ops[-1].operands else []
    values, regions = [it for part in parts for it in part.operands], [it for part in parts for it in part.regions]
    attributes = {key: it for part in parts for key, it in part.attributes.items}
    merged = insert_before(parts[0], Reduce.build([values], regions=regions, attributes=DictionaryAttr(attributes)))
    assert ops[-1].block is not None
    merged.move_to(ops[-1].block)
    for part in parts:
        part.regions = ()
        part.erase()


@RELEASES.upgrades(_SingleReduction)
def refuse_stray_reduction(op: _SingleReduction, used_features: UsedFeatures) -> None:
    raise op.error(f"expects parent op '{Parallel.name}'")


@RELEASES.downgrades(Reduce)
def separate_reductions(op: Reduce, downgrade: Downgrade) -> None:
    if not downgrade.has(SEPARATE_REDUCTIONS):
        return
    for value, region in zip(op.values, op.reductions, strict=True):
        downgrade.insert(op, _SingleReduction.build([value], regions=[region], attributes=op.attributes))
    downgrade.insert(op, Yield.build([()], attributes=EMPTY_DICTIONARY if op.values else op.attributes))
    op.regions = ()
    op.erase()


# Sequential loops.


@RELEASES.new_features(For)
def loop_features(op: Operation) -> Iterator[Feature]:
    if op.operand_types[0] is not INDEX:
        yield INTEGER_LOOP


@RELEASES.downgrades(For)
def check_loop_type(op: For, downgrade: Downgrade) -> None:
    if op.step.type is not INDEX and not op.unsigned_cmp:
        downgrade.require(op, INTEGER_LOOP)
