"""The layout that docs/architecture.md describes: layers, no import circles, one shape for every dialect."""

import ast
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

import tensoropt
from tensoropt.dialects import DIALECTS

LEVELS = dict(ir=0, shapes=1, syntax=2, rewrite=2, execute=2, dialects=3, passes=4, debug=4, api=5, cli=6)  # noqa: C408
DIALECT_PARTS = {"ops", "syntax", "canonicalize", "sizes", "tiling", "transforms", "semantics", "releases", "utils"}
PACKAGE = Path(tensoropt.__file__).parent
MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}


def names_imported(node, skips):
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Import):
            yield from (alias.name for alias in child.names)
        elif isinstance(child, ast.ImportFrom):
            assert not child.level, "imports are absolute"
            members = (f"{child.module}.{alias.name}" for alias in child.names)
            yield from (member if member in MODULES else child.module for member in members)
        elif isinstance(child, ast.stmt | ast.ExceptHandler | ast.match_case) and not skips(child):
            yield from names_imported(child, skips)


def is_for_annotations(node):
    return isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"


def is_deferred(node):
    return is_for_annotations(node) or isinstance(node, ast.FunctionDef)


@cache
def tree_of(module):
    return ast.parse(MODULES[module].read_text("utf-8"))


def imports_of(module, skips=lambda _: False):
    """With the packages above each imported module, which Python runs first, unless they are above this one too."""
    found = set()
    for name in names_imported(tree_of(module), skips):
        above = [name.rsplit(".", count)[0] for count in range(1, name.count(".") + 1)]
        found.update([name], (it for it in above if not f"{module}.".startswith(f"{it}.")))
    return found


def part_of(module, depth):
    return "".join(module.split(".")[depth : depth + 1]) if module in MODULES else ""


def test_imports_point_down():
    assert {part_of(module, 1) for module in MODULES} == {*LEVELS, "", "__main__", "ops"}
    wrong = [
        (module, other)
        for module in MODULES
        if (layer := part_of(module, 1)) in LEVELS
        for other in imports_of(module)
        if (below := part_of(other, 1)) in LEVELS and below != layer and LEVELS[below] >= LEVELS[layer]
    ]
    assert not wrong


def test_no_import_circles():
    """An import in a function counts. One for annotations alone does not: an op and its block name each other."""
    try:
        TopologicalSorter({module: imports_of(module, is_for_annotations) for module in MODULES}).prepare()
    except CycleError as error:
        pytest.fail(" imports ".join(reversed(error.args[1])))


def test_a_dialect_imports_only_those_before_it():
    order = list(DIALECTS)
    order.insert(order.index("arith") + 1, "utils")  # What the later dialects share may compute sizes.
    in_dialects = {module for module in MODULES if module.startswith("tensoropt.dialects.")}
    wrong = [
        (module, other)
        for module in in_dialects
        for other in imports_of(module) & in_dialects
        if order.index(part_of(other, 2)) > order.index(part_of(module, 2))
    ]
    assert not wrong


def test_every_dialect_has_the_same_shape():
    modules = [module for module in MODULES if module.startswith("tensoropt.dialects.")]
    assert {part_of(module, 2) for module in modules} == {*DIALECTS, "utils"}
    for dialect in DIALECTS:
        parts = {part_of(module, 3) for module in modules if part_of(module, 2) == dialect} - {""}
        assert "ops" in parts and parts <= DIALECT_PARTS, dialect
        assert {path.stem for path in (PACKAGE / "dialects" / dialect).rglob("*.lark")} <= parts & {
            "syntax",
            "releases",
        }


def test_only_running_ir_needs_numpy():
    graph = {module: imports_of(module, is_deferred) for module in MODULES}
    needing = {"numpy", "ml_dtypes"}
    for module in TopologicalSorter(graph).static_order():
        if graph.get(module, set()) & needing:
            needing.add(module)
    direct = {module for module in MODULES if imports_of(module, is_for_annotations) & {"numpy", "ml_dtypes"}}
    others = {
        it
        for it in (needing | direct) & MODULES.keys()
        if part_of(it, 1) != "execute" and part_of(it, 3) != "semantics"
    }
    assert others == {"tensoropt.cli.run_job", "tensoropt.passes.instruments.check_rewrites"}
    assert "tensoropt.execute" not in needing  # It says what to install.
