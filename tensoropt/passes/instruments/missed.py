"""`--explain-missed`: the rewrites that nearly apply to the final IR, or would if their pass ran."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping

from tensoropt.ir.cloning import Cloner
from tensoropt.ir.diagnostics import Diagnostic
from tensoropt.ir.dominance import is_graph_region
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program
from tensoropt.passes.instruments.explain import Focus
from tensoropt.rewrite.matching import Matcher
from tensoropt.rewrite.patterns import PatternSet, Rewrite, Skip
from tensoropt.rewrite.rewriter import Rewriter


def missed_rewrites(
    program: Program, sets: Mapping[str, PatternSet], selected: Collection[str], focus: Focus
) -> list[Diagnostic]:
    """In the order of the source, each once, and one remark for all that a pattern would change.

    `sets` and `selected` go by flag.
    """
    found: dict[tuple[int, str], None] = {}
    scratch: Operation | None = None  # Trying a rewrite may fire it, so each set starts from a true copy.
    for flag, patterns in sets.items():
        if flag == "O" and flag not in selected:  # It would be advised for nearly every op.
            continue
        scratch = root = scratch or Cloner().op(program.root)
        with_folds = flag == "canonicalize" or (flag in selected and patterns.is_greedy)
        fired: dict[Rewrite, list[int]] = {}
        for rewrite, op, result in _attempts(program.rooted_at(root), patterns, with_folds, focus):
            if result is True:
                scratch = None
                fired.setdefault(rewrite, []).append(op.offset)
            elif isinstance(result, Skip) and flag in selected:
                found[op.offset, f"{rewrite.name} did not fire: {result.describe(program.source)}"] = None
        advice = "if it ran again" if flag in selected else "which was not selected"
        for rewrite, (first, *others) in fired.items():
            count = f" (here and at {len(others)} more ops)" if others else ""
            found[first, f"{rewrite.name} would fire under --{flag}, {advice}{count}"] = None
    places = sorted(found, key=lambda entry: entry[0])
    return [Diagnostic("remark", message, program.source.op_name_offset(offset)) for offset, message in places]


def _attempts(
    program: Program, patterns: PatternSet, with_folds: bool, focus: Focus
) -> Iterator[tuple[Rewrite, Operation, bool | Skip]]:
    rewriter = Rewriter(Matcher(patterns))
    rewriter.notes[Program] = program
    ops = [*program.root.walk()]
    for region in filter(is_graph_region, [region for op in ops for region in op.regions]):
        rewriter.matcher.guard_cycles(region.entry)
    for op in ops[1:]:
        folds, candidates = rewriter.matcher.candidates(op)
        for rewrite in (*folds, *candidates) if with_folds else candidates:
            if op.block is not None and focus.includes(rewrite, op):
                result = (rewriter.apply_fold if rewrite in folds else rewriter.apply_pattern)(rewrite, op)
                yield rewrite, op, result
                if result is True:
                    break
