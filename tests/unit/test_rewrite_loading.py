"""Each dialect's table of modules agrees with what they register, and only those that an input needs are imported."""

import re
import sys
from itertools import product
from pathlib import Path

from tensoropt.ir.registry import DIALECT_PACKAGES, all_op_kinds
from tensoropt.passes.catalog import canonicalization_rewrites
from tensoropt.rewrite.loading import module_entries, names_of
from tensoropt.rewrite.patterns import FOLDS, Rewrite, RewriteSet

KINDS = list(all_op_kinds().values())
REWRITES = canonicalization_rewrites()
ENTRIES = [entry for dialect in DIALECT_PACKAGES for entry in module_entries(dialect)]
DECORATOR = re.compile(r"^@(fold|canonicalization|repair)\b", re.MULTILINE)


def kinds_of(classes):
    return [kind for kind in KINDS if issubclass(kind, classes)]


def test_tables_cover_each_rewrite():
    missing = set()
    for rewrite in REWRITES:
        module = rewrite.function.__module__
        if ".canonicalize." not in module:
            continue
        entries = [entry for entry in ENTRIES if entry.module == module]
        producer_lists = [[kind] for kind in kinds_of(rewrite.fed_by)] or [[]]
        for root, producers in product(kinds_of(rewrite.roots), producer_lists):
            producer_names = [name for kind in producers for name in names_of(kind)]
            if not any(entry.covers(names_of(root), producer_names) for entry in entries):
                missing.add((module, root.name, *[kind.name for kind in producers]))
    assert not missing


def test_each_word_of_a_table_is_needed():
    unused = []
    for entry in ENTRIES:
        own = [rewrite for rewrite in REWRITES if rewrite.function.__module__ == entry.module]
        roots = {name for rewrite in own for kind in kinds_of(rewrite.roots) for name in names_of(kind)}
        producers = {name for rewrite in own for kind in kinds_of(rewrite.fed_by) for name in names_of(kind)}
        unused += [(entry.module, word) for word in (entry.roots - roots) | (entry.producers - producers)]
    assert not unused


def test_each_module_with_rewrites_is_listed():
    folders = {Path(sys.modules[entry.module].__file__).parent for entry in ENTRIES}
    files = {path for folder in folders for path in folder.glob("*.py") if DECORATOR.search(path.read_text("utf-8"))}
    assert files == {Path(sys.modules[entry.module].__file__) for entry in ENTRIES}


def test_order_follows_the_table_and_not_the_imports():
    stated = list(dict.fromkeys(entry.module for entry in ENTRIES))
    backwards = RewriteSet(Rewrite(it.function, it.roots) for it in reversed(FOLDS.rewrites))
    tried = [it.function.__module__ for it in backwards.for_kind(all_op_kinds()["arith.trunci"])]
    assert len(set(tried)) > 1
    assert tried == sorted(tried, key=stated.index)


COLLAPSE_OF_CAST = """
func.func @f(%t: tensor<8x12xf32>) -> tensor<?xf32> {
  %0 = tensor.cast %t : tensor<8x12xf32> to tensor<?x?xf32>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  return %1 : tensor<?xf32>
}
"""


def test_only_needed_modules_are_imported(opt):
    done = opt("--canonicalize", text=COLLAPSE_OF_CAST, env={"PYTHONVERBOSE": "1"})
    assert "tensor<96xf32>" in done.stdout
    imported = re.findall(r"^import 'tensoropt\.dialects\.([\w.]+)'", done.stderr, re.MULTILINE)
    assert {name.partition(".")[0] for name in imported} == {"builtin", "func", "tensor", "utils"}
    rewrites = {name for name in imported if ".canonicalize." in name}
    assert rewrites == {"tensor.canonicalize.casts", "tensor.canonicalize.reshapes"}
