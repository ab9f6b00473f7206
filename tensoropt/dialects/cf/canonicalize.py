"""The cf dialect's canonicalizations."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.arith.ops import Constant, Select
from tensoropt.dialects.cf.ops import Assert, Br, CondBr, Jump, Switch, Target
from tensoropt.dialects.ub.ops import Unreachable
from tensoropt.ir.blocks import Block
from tensoropt.ir.builtin.attributes import FALSE, TRUE, Attribute, IntegerAttr
from tensoropt.ir.operation import Operation
from tensoropt.ir.traits import ConstantLike
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import CHANGED, Outcome, Skip, canonicalization
from tensoropt.rewrite.rewriter import Rewriter


def _only_predecessor(block: Block | None) -> Operation | None:
    """The op that branches to the block, if just one edge leads there."""
    if block is None or len(block.predecessors) != 1:
        return None
    [op] = block.predecessors
    return op if op.successors.count(block) == 1 else None


def _only_passes_on(block: Block) -> bool:
    branch = block.first
    return isinstance(branch, Br) and all(user is branch for argument in block.arguments for user in argument.users)


def _leads_to_cycle(block: Block) -> bool:
    """By unconditional branches alone."""
    seen = set()
    while isinstance(block.last, Br) and block not in seen:
        seen.add(block)
        block = block.last.dest
    return block in seen


def _final_target(target: Target) -> Target:
    """Where control ends up after the blocks that do nothing but branch."""
    if not _only_passes_on(target.block) or _leads_to_cycle(target.block):
        return target
    while _only_passes_on(target.block):
        passed: dict[Value, Value] = dict(zip(target.block.arguments, target.operands, strict=True))
        branch = target.block.terminator
        target = Target(branch.successors[0], tuple([passed.get(it, it) for it in branch.operands]))
    return target


def _final_targets(op: Jump) -> list[Target] | None:
    """None if they are the op's own."""
    targets = op.targets
    final = [_final_target(target) for target in targets]
    return None if final == targets else final


@canonicalization(Assert, fed_by=ConstantLike)
def assert_of_true(op: Assert, rewriter: Rewriter) -> Outcome:
    """assert(true) -> nothing"""
    return [] if op.arg.constant is TRUE else None


# Unconditional branches


@canonicalization(Br)
def merge_only_successor(op: Br, rewriter: Rewriter) -> Outcome:
    """br ^b; ^b: ops -> ops, where nothing else branches to ^b."""
    block, successor, operands = op.block, op.dest, op.operands
    if block is None or successor is block or _only_predecessor(successor) is None:
        return None
    if any(operand.block is successor for operand in operands):
        return Skip("the blocks are part of an unreachable cycle")
    rewriter.erase(op)
    rewriter.at_end(block).inline_block(successor, operands)
    return CHANGED


@canonicalization(Br)
def br_through_empty_block(op: Br, rewriter: Rewriter) -> Outcome:
    """br ^a; ^a: br ^b -> br ^b"""
    targets = _final_targets(op)
    return Br.of(targets[0]) if targets else None


# Conditional branches


@canonicalization(CondBr, fed_by=ConstantLike)
def cond_br_of_constant(op: CondBr, rewriter: Rewriter) -> Outcome:
    """cond_br true, ^a, ^b -> br ^a, and likewise for false."""
    condition = op.condition.constant_int
    return None if condition is None else Br.of(op.target(0 if condition else 1))


@canonicalization(CondBr)
def cond_br_through_empty_block(op: CondBr, rewriter: Rewriter) -> Outcome:
    """cond_br c, ^a, ^b; ^a: br ^d -> cond_br c, ^d, ^b, and likewise for ^b."""
    targets = _final_targets(op)
    return CondBr.of(op.condition, targets[0], targets[1], op.branch_weights) if targets else None


@canonicalization(CondBr)
def cond_br_to_one_block(op: CondBr, rewriter: Rewriter) -> Outcome:
    """cond_br c, ^a(x), ^a(y) -> br ^a(select(c, x, y))"""
    if_true, if_false = op.targets
    if if_true.block is not if_false.block:
        return None
    if if_true != if_false and len(if_true.block.predecessors) > 1:
        return Skip("the operands differ, and the successor has other predecessors")
    operands = [
        first if first is second else rewriter.insert(Select.of(op.condition, first, second)).result
        for first, second in zip(if_true.operands, if_false.operands, strict=True)
    ]
    return Br.of(Target(if_true.block, operands))


@canonicalization(CondBr)
def cond_br_of_decided_condition(op: CondBr, rewriter: Rewriter) -> Outcome:
    """cond_br c, ^a, ^b; ^a: cond_br c, ^d, ^e -> ^a: br ^d, where nothing else branches to ^a."""
    earlier = _only_predecessor(op.block)
    if not isinstance(earlier, CondBr) or earlier.condition is not op.condition:
        return None
    return Br.of(op.target(0 if earlier.true_dest is op.block else 1))


@canonicalization(CondBr)
def propagate_branch_condition(op: CondBr, rewriter: Rewriter) -> Outcome:
    """cond_br c, ^a, ^b; ^a: use(c) -> ^a: use(true), where nothing else branches to ^a; likewise for ^b."""
    condition, outcome = op.condition, None
    for successor, truth in zip(op.successors, (TRUE, FALSE), strict=True):
        if _only_predecessor(successor) and (users := {user for user in successor if condition in user.operands}):
            rewriter.replace_uses(condition, rewriter.insert(Constant.of(truth)).result, users.__contains__)
            outcome = CHANGED
    return outcome


@canonicalization(CondBr)
def cond_br_to_unreachable(op: CondBr, rewriter: Rewriter) -> Outcome:
    """cond_br c, ^a, ^b; ^a: ub.unreachable -> br ^b, and likewise for ^b."""
    for index, successor in enumerate(op.successors):
        if isinstance(successor.first, Unreachable):
            return Br.of(op.target(1 - index))
    return None


# Switches


def _branch_for(op: Switch, flag: Attribute) -> Br:
    return Br.of(next((target for value, target in op.cases if value is flag), op.target(0)))


def _with_cases(op: Switch, cases: Sequence[tuple[IntegerAttr, Target]]) -> Switch | None:
    """None unless they are fewer than the op's."""
    return Switch.of(op.flag, op.target(0), cases) if len(cases) < len(op.case_destinations) else None


def _earlier_switch(op: Switch) -> Switch | None:
    """The one on the same flag from which alone control comes."""
    earlier = _only_predecessor(op.block)
    return earlier if isinstance(earlier, Switch) and earlier.flag is op.flag else None


@canonicalization(Switch)
def switch_without_cases(op: Switch, rewriter: Rewriter) -> Outcome:
    """switch x, [default: ^a] -> br ^a"""
    return None if op.case_destinations else Br.of(op.target(0))


@canonicalization(Switch)
def drop_cases_like_default(op: Switch, rewriter: Rewriter) -> Outcome:
    """switch x, [default: ^a, 1: ^a, 2: ^b] -> switch x, [default: ^a, 2: ^b]"""
    default, cases = op.target(0), op.cases
    # Dropping a case must not uncover a later one of the same value.
    last_other = {value: index for index, (value, target) in enumerate(cases) if target != default}
    return _with_cases(
        op, [case for index, case in enumerate(cases) if case[1] != default or index < last_other.get(case[0], -1)]
    )


@canonicalization(Switch, fed_by=ConstantLike)
def switch_of_constant(op: Switch, rewriter: Rewriter) -> Outcome:
    """switch 1, [default: ^a, 1: ^b] -> br ^b"""
    flag = op.flag.constant
    return _branch_for(op, flag) if isinstance(flag, IntegerAttr) else None


@canonicalization(Switch)
def switch_through_empty_block(op: Switch, rewriter: Rewriter) -> Outcome:
    """switch x, [1: ^a]; ^a: br ^b -> switch x, [1: ^b], for each successor."""
    targets = _final_targets(op)
    if targets is None:
        return None
    return Switch.of(op.flag, targets[0], [(value, targets[index]) for index, (value, _) in enumerate(op.cases, 1)])


@canonicalization(Switch)
def switch_of_decided_flag(op: Switch, rewriter: Rewriter) -> Outcome:
    """switch x, [1: ^a]; ^a: switch x, [1: ^b] -> ^a: br ^b, where nothing else branches to ^a."""
    earlier = _earlier_switch(op)
    flags = [value for value, target in earlier.cases if target.block is op.block] if earlier else []
    return _branch_for(op, flags[0]) if flags else None


@canonicalization(Switch)
def drop_excluded_cases(op: Switch, rewriter: Rewriter) -> Outcome:
    """switch x, [default: ^a, 1: ^b]; ^a: switch x, [1: ^c, 2: ^d] -> ^a: switch x, [2: ^d]"""
    earlier = _earlier_switch(op)
    if earlier is None or earlier.default_destination is not op.block:
        return None
    excluded = {value for value, _ in earlier.cases}
    return _with_cases(op, [case for case in op.cases if case[0] not in excluded])
