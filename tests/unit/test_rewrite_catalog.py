"""What holds of every fold and pattern."""

from collections import Counter

from lit_inputs import FILES, rewriting_cases

from tensoropt import parse
from tensoropt.passes.catalog import rewrites_by_pass
from tensoropt.passes.manager import Instrumentation, PassManager
from tensoropt.passes.table import PASSES
from tensoropt.rewrite.listeners import RewriteListener

FUNCTIONS = {rewrite.function: rewrite for rewrites in rewrites_by_pass(PASSES).values() for rewrite in rewrites}


class Hits(Instrumentation, RewriteListener):
    def __init__(self):
        self.functions = set()

    def attempt(self, rewrite, op, run):
        fired = run()
        if fired is True:
            self.functions.add(rewrite.function)
        return fired


def test_names_are_unique():
    assert [name for name, count in Counter(it.name for it in FUNCTIONS.values()).items() if count > 1] == []


def test_each_has_an_equation():
    assert [it.name for it in FUNCTIONS.values() if "->" not in it.equation] == []


def test_each_fires_in_the_lit_suite():
    hits = Hits()
    for path in FILES:
        for text, pipeline in rewriting_cases(path):
            PassManager(pipeline, [hits], report=len).run(parse(text, allow_unregistered=True))
    assert [it.name for function, it in FUNCTIONS.items() if function not in hits.functions] == []
