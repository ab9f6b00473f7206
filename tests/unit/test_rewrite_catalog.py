"""What holds of every fold and pattern."""

import ast
import dis
import sys
from collections import Counter, defaultdict
from contextlib import contextmanager, nullcontext, suppress
from inspect import unwrap
from pathlib import Path

from lit_inputs import FILES, rewriting_cases

import tensoropt
from tensoropt import MlirError, parse
from tensoropt.passes.catalog import rewrites_by_pass
from tensoropt.passes.manager import Instrumentation, PassManager
from tensoropt.passes.table import PASSES
from tensoropt.rewrite.listeners import RewriteListener

FUNCTIONS = {unwrap(it.function): it for rewrites in rewrites_by_pass(PASSES).values() for it in rewrites}


class Hits(Instrumentation, RewriteListener):
    def __init__(self):
        self.functions = set()

    def attempt(self, rewrite, op, run):
        fired = run()
        if fired is True:
            self.functions.add(unwrap(rewrite.function))
        return fired


def run_lit_suite(instruments=(), around=nullcontext):
    for path in FILES:
        for text, pipeline in rewriting_cases(path):
            program = parse(text, allow_unregistered=True)
            with around():
                PassManager(pipeline, instruments, report=len).run(program)
        for text, pipeline in rewriting_cases(path, failing=True):  # A guard makes the step of a script fail.
            program = parse(text, allow_unregistered=True)
            with around(), suppress(MlirError):
                PassManager(pipeline, instruments, report=len).run(program)


def makes_skip(node):
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == "Skip"


def find_guards():
    """Each `Skip(...)` in the package, as a file and a span. One that is a module's constant counts at each use."""
    trees = {str(path): ast.parse(path.read_bytes()) for path in Path(tensoropt.__file__).parent.rglob("*.py")}
    shared = [it for tree in trees.values() for it in tree.body if isinstance(it, ast.Assign) and makes_skip(it.value)]
    names = {target.id for it in shared for target in it.targets}
    return {
        (file, node.lineno, node.end_lineno, node.col_offset, node.end_col_offset)
        for file, tree in trees.items()
        for state in tree.body
        if state not in shared
        for node in ast.walk(state)
        if makes_skip(node) or (isinstance(node, ast.Name) and node.id in names)
    }


class Coverage:
    """What ran in some files. It follows instructions, since a guard may be one arm of a conditional expression."""

    def __init__(self, files):
        self.files = files
        self.offsets = defaultdict(set)

    @contextmanager
    def tracing(self):
        previous = sys.gettrace()
        sys._getframe().f_trace_opcodes = True  # Python 3.12 reports none unless a frame has asked beforehand.
        sys.settrace(self._trace)
        try:
            yield
        finally:
            sys.settrace(previous)

    def _trace(self, frame, event, argument):
        code = frame.f_code
        if code.co_filename not in self.files:
            return None
        if event == "call":
            frame.f_trace = self._trace  # Python 3.13 wants this set first.
            frame.f_trace_opcodes = True
        elif event == "opcode":
            self.offsets[code.co_filename, code].add(frame.f_lasti)
        return self._trace

    def spans(self):
        return {
            (file, *instruction.positions)
            for (file, code), offsets in self.offsets.items()
            for instruction in dis.get_instructions(code)
            if instruction.offset in offsets
        }


def test_names_are_unique():
    assert [name for name, count in Counter(it.name for it in FUNCTIONS.values()).items() if count > 1] == []


def test_each_has_an_equation():
    assert [it.name for it in FUNCTIONS.values() if "->" not in it.equation] == []


def test_each_fires_in_the_lit_suite():
    hits = Hits()
    run_lit_suite([hits])
    assert [it.name for function, it in FUNCTIONS.items() if function not in hits.functions] == []


def test_each_guard_is_reached_in_the_lit_suite():
    guards = find_guards()
    coverage = Coverage({file for file, *_ in guards})
    run_lit_suite(around=coverage.tracing)
    unreached = [f"{file}:{line}" for file, line, *_ in sorted(guards - coverage.spans())]
    assert guards
    assert not unreached, "no lit case reaches the Skip at:\n" + "\n".join(unreached)
