"""`--inline`. It takes callees before their callers, and simplifies each function before it is inlined."""

from __future__ import annotations

from collections import deque

from tensoropt.ir.cloning import Cloner
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.interfaces import CallLike, FunctionLike
from tensoropt.ir.operation import Operation
from tensoropt.ir.source import Source
from tensoropt.ir.symbols import SymbolTable
from tensoropt.passes.pipeline import PassStep, Pipeline, parse_steps
from tensoropt.passes.run import PassRun
from tensoropt.passes.table import PASSES
from tensoropt.passes.transforms.inlining.bodies import inline_body, is_straight, obstacle_to_inlining
from tensoropt.passes.transforms.inlining.call_graph import CallGraph
from tensoropt.rewrite.driver import step_rewriter
from tensoropt.rewrite.patterns import CHANGED, Outcome, PatternSet, Skip
from tensoropt.rewrite.rewriter import Rewriter

PATTERNS = PatternSet(is_greedy=False)

_NO_THRESHOLD = 2**32 - 1


class _Inliner:
    """What the steps of one run share."""

    def __init__(self, root: Operation, source: Source | None = None, threshold: int = _NO_THRESHOLD) -> None:
        self.graph = CallGraph(root)
        self.source = source
        self.threshold = threshold
        self.calls: deque[CallLike] = deque()  # Those yet to try in this round.
        self.origins: dict[CallLike, frozenset[FunctionLike]] = {}  # The functions whose inlining brought each in.
        self.sizes: dict[Operation, int] = {}

    @staticmethod
    def of(op: Operation, rewriter: Rewriter) -> _Inliner:
        if _Inliner not in rewriter.notes:
            rewriter.notes[_Inliner] = _Inliner(op.root)
        inliner: _Inliner = rewriter.notes[_Inliner]
        return inliner

    def size(self, function: FunctionLike) -> int:
        if function not in self.sizes:
            self.sizes[function] = sum(1 for _ in function.walk()) - 1
        return self.sizes[function]

    def is_worthwhile(self, callee: FunctionLike, caller: FunctionLike) -> bool:
        if self.threshold in (0, _NO_THRESHOLD):
            return self.threshold != 0
        return self.size(callee) * 100 // self.size(caller) <= self.threshold


def inline(root: Operation, run: PassRun) -> None:
    if not isinstance(root, SymbolTable):
        raise root.error(" was scheduled to run under the inliner, but does not define a symbol table")
    for name in "inlining-threshold", "max-iterations":
        if not 0 <= run.option(name) <= _NO_THRESHOLD:
            raise MlirError(
                f"invalid value '{run.option(name)}' for pass option '{name}': expected an unsigned integer"
            )
    default, pipelines = parse_steps(run.option("default-pipeline"), PASSES), _op_pipelines(run.option("op-pipelines"))
    rewriter = step_rewriter(run.listeners)
    inliner = rewriter.notes[_Inliner] = _Inliner(root, run.program.source, run.option("inlining-threshold"))
    for functions in inliner.graph.components():
        for _ in range(run.option("max-iterations") or 1):
            for function in functions:
                if function.block is not None and function not in inliner.graph.hosts:
                    _simplify(function, pipelines.get(function.name, default), run)
                    inliner.graph.recount(function)
            if not _inline_calls(functions, inliner, rewriter):
                break


def _op_pipelines(texts: tuple[str, ...]) -> dict[str, list[PassStep | Pipeline]]:
    pipelines = {}
    for pipeline in parse_steps(",".join(texts), PASSES):
        if not isinstance(pipeline, Pipeline):
            raise MlirError("expected each of op-pipelines to be wrapped with an op's name, e.g. 'func.func(...)'")
        pipelines[pipeline.anchor] = pipeline.steps
    return pipelines


def _simplify(op: Operation, steps: list[PassStep | Pipeline], run: PassRun) -> None:
    for step in steps:
        if isinstance(step, PassStep):
            run._replace(step=step).execute(op)
        else:
            for child in step.anchors_in(op):
                _simplify(child, step.steps, run)


def _inline_calls(functions: list[FunctionLike], inliner: _Inliner, rewriter: Rewriter) -> bool:
    """One round. Returns whether it inlined any."""
    inliner.origins.clear()
    inliner.sizes.clear()
    for function in functions:
        if function.block is not None and not rewriter.apply_first(PATTERNS, function):
            inliner.calls += inliner.graph.calls_in(function.regions[0].blocks)
    changed: dict[Operation | None, None] = {}
    while inliner.calls:
        call = inliner.calls.popleft()
        caller = call.ancestor(FunctionLike)
        if call.block is not None and rewriter.apply_first(PATTERNS, call):
            changed[caller] = None
    # An argument that is now a constant, or an induction variable, may be more than a verifier takes.
    rewriter.repair([op for caller in changed if caller is not None for op in caller.walk()])
    return bool(changed)


@PATTERNS.pattern(FunctionLike)
def erase_unused_function(op: FunctionLike, rewriter: Rewriter) -> Outcome:
    """func private @f { body } -> nothing, if nothing refers to @f."""
    if _Inliner.of(op, rewriter).graph.use_count(op) != 0:
        return None
    rewriter.erase(op)
    return CHANGED


@PATTERNS.pattern(CallLike)
def inline_call(op: CallLike, rewriter: Rewriter) -> Outcome:
    """func @f(a) { return g(a) }; call @f(x) -> g(x). A private function goes with its last use."""
    inliner = _Inliner.of(op, rewriter)
    graph = inliner.graph
    callee, caller = graph.callee_of(op), op.ancestor(FunctionLike)
    if callee is None or caller is None or callee not in graph.callees or callee.parent is not op.ancestor(SymbolTable):
        return Skip("it names no function beside its caller that has a body")
    origins = inliner.origins.get(op, frozenset())
    if callee in origins or callee.encloses(op) or callee in graph.callees[callee] or caller in graph.callees[callee]:
        return Skip("the function on {} is recursive", callee)
    if not inliner.is_worthwhile(callee, caller):
        return Skip("the function on {} is too large for inlining-threshold", callee)
    if obstacle := obstacle_to_inlining(op, callee):
        return obstacle

    is_last_use = graph.use_count(callee) == 1
    body = callee.regions[0] if is_last_use else Cloner().region(callee.regions[0])
    calls = [*graph.calls_in(body.blocks)]
    inliner.calls += calls
    inliner.origins.update(dict.fromkeys(calls, origins | {callee}))
    graph.note_inlining(op, callee, caller)
    if caller in inliner.sizes:  # The call goes, and so does a lone return.
        inliner.sizes[caller] += inliner.size(callee) - 1 - is_straight(body)
    inline_body(body, op, inliner.source, rewriter)
    if is_last_use:
        graph.forget(callee)
        rewriter.erase(callee)
    return CHANGED
