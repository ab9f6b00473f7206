"""Every pass, by its flag. A pass's code is imported when it runs."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any

from tensoropt.rewrite.patterns import PatternSet

OptionValue = bool | int | str | tuple[str, ...]


class PassOption:
    """An option of a pass, of the same type as its default."""

    def __init__(self, default: OptionValue, summary: str, choices: tuple[str, ...] = ()) -> None:
        self.default = default
        self.summary = summary
        self.choices = choices


class PassInfo:
    """A row of the table of passes.

    `target` is a PatternSet to apply greedily, or `module:name` under `tensoropt` for one or for a function.

    The function takes the op to run on and a PassRun. One of mlir-opt's test passes has `plain_flags`: the flag that
    each of its options stands for, in the order in which it applies several. The option "" is always on.

    A function that applies patterns has `patterns`: `module:name` for a function from its options to a set of them all.
    """

    def __init__(
        self,
        name: str,
        title: str,
        summary: str,
        target: str | PatternSet,
        options: Mapping[str, PassOption] | None = None,
        plain_flags: Mapping[str, str] | None = None,
        patterns: str = "",
    ) -> None:
        self.name = name
        self.title = title  # As mlir-opt names it in IR dumps and timings.
        self.summary = summary
        self.target = target
        self.options = options or {}
        self.plain_flags = plain_flags or {}
        self._patterns = patterns

    def load(self) -> PatternSet | Callable[..., object]:
        return self.target if isinstance(self.target, PatternSet) else _imported(self.target)

    def pattern_set(self, options: Mapping[str, OptionValue]) -> PatternSet | None:
        """All the patterns that it applies under these options, and the defaults of the others."""
        values = {name: options.get(name, option.default) for name, option in self.options.items()}
        found = _imported(self._patterns)(values) if self._patterns else self.load()
        return found if isinstance(found, PatternSet) else None


def _imported(path: str) -> Any:
    module, _, name = path.partition(":")
    return getattr(import_module(f"tensoropt.{module}"), name)


def plugin_pass(patterns: PatternSet) -> PassInfo:
    return PassInfo(patterns.name, patterns.name, patterns.summary, patterns)


def _tensor_patterns(name: str, module: str, summary: str, title: str = "") -> PassInfo:
    title = title or name.title().replace("-", "")
    return PassInfo(name, title, summary, f"dialects.tensor.transforms.{module}:PATTERNS")


def _test_pass(name: str, title: str, plain_flags: Mapping[str, str]) -> PassInfo:
    options = {option: PassOption(False, f"As --{flag}.") for option, flag in sorted(plain_flags.items()) if option}
    summary = f"mlir-opt's spelling of {'the sets above' if options else '--' + plain_flags['']}."
    return PassInfo(name, f"(anonymous namespace)::{title}", summary, "passes.run:apply_selected", options, plain_flags)


TEST_TENSOR_PATTERNS = {
    "test-fold-constant-extract-slice": "fold-constant-extract-slice",
    "test-fold-consecutive-insert-extract-slice": "merge-consecutive-insert-extract",
    "test-drop-redundant-insert-slice-rank-expansion": "drop-redundant-insert-slice-rank-expansion",
    "test-reassociative-reshape-folding": "fold-reassociative-reshapes",
    "test-expand-shape-bubbling": "bubble-up-expand-shape",
    "test-fold-extract-from-collapse-shape": "fold-extract-from-collapse-shape",
}

_CANONICALIZATION = (
    PassInfo(
        "canonicalize",
        "Canonicalizer",
        "Fold, erase dead ops and simplify.",
        "passes.transforms.canonicalize:canonicalize",
        {
            "disable-patterns": PassOption((), "Patterns to leave out."),
            "enable-patterns": PassOption((), "The only patterns to apply."),
            "max-iterations": PassOption(10, "Most sweeps over the IR; -1 for no limit."),
            "max-num-rewrites": PassOption(-1, "Most pattern rewrites in one sweep; -1 for no limit."),
            "region-simplify": PassOption(
                "normal", "How far to simplify regions.", ("disabled", "normal", "aggressive")
            ),
            "test-convergence": PassOption(False, "Fail if the last sweep still changed the IR."),
            "top-down": PassOption(True, "Visit ops from first to last."),
        },
    ),
)

_SLICES = (
    _tensor_patterns("fold-reassociative-reshapes", "reassociative_reshapes", "Fold unit-dim reshapes into slices."),
    _tensor_patterns("merge-consecutive-insert-extract", "consecutive_slices", "Merge a slice of a slice."),
    _tensor_patterns(
        "drop-redundant-insert-slice-rank-expansion", "rank_expansion", "Drop unit dims that slices add and remove."
    ),
    _tensor_patterns(
        "fold-tensor-subset-ops", "subset_ops", "Fold an insert into an insert.", "FoldTensorSubsetOpsPass"
    ),
    _tensor_patterns("bubble-up-expand-shape", "bubble_reshapes", "Move an expand above a collapse."),
    _tensor_patterns("bubble-up-extract-slice", "bubble_slices", "Move a slice above a reshape."),
    _tensor_patterns("fold-constant-extract-slice", "constant_slices", "Fold a slice of a constant."),
    _tensor_patterns("fold-extract-from-collapse-shape", "extract_from_collapse", "Extract from a collapse's source."),
    _test_pass("test-tensor-transform-patterns", "TestTensorTransforms", TEST_TENSOR_PATTERNS),
)

_FORMS = (
    PassInfo(
        "resolve-shaped-type-result-dims",
        "ResolveShapedTypeResultDimsPass",
        "Compute a result's dims from operands.",
        "passes.transforms.result_dims:PATTERNS",
        {"error-on-pattern-iteration-limit": PassOption(True, "Fail if the last sweep still changed the IR.")},
    ),
    PassInfo(
        "linalg-generalize-named-ops",
        "LinalgGeneralizeNamedOpsPass",
        "Turn named ops into linalg.generic.",
        "dialects.linalg.transforms.generalize:PATTERNS",
    ),
)

_GENERAL = (
    PassInfo("cse", "CSE", "Eliminate common subexpressions.", "passes.transforms.cse:cse"),
    PassInfo("symbol-dce", "SymbolDCE", "Erase unused private symbols.", "passes.transforms.symbol_dce:symbol_dce"),
)

_INSPECTION = (
    PassInfo(
        "print-op-stats",
        "PrintOpStats",
        "Count the ops of each name.",
        "passes.instruments.op_stats:print_op_stats",
        {"json": PassOption(False, "Write JSON.")},
    ),
    PassInfo(
        "view-op-graph",
        "ViewOpGraph",
        "Write the data flow as Graphviz DOT.",
        "passes.instruments.op_graph:view_op_graph",
        {
            "max-label-len": PassOption(20, "Most characters of an attribute or type."),
            "print-attrs": PassOption(True, "Show attributes."),
            "print-control-flow-edges": PassOption(False, "Link each op to the next."),
            "print-data-flow-edges": PassOption(True, "Link each value to its uses."),
            "print-result-types": PassOption(True, "Show types."),
        },
    ),
)

# Each area has a page under docs/passes.
AREAS: dict[str, tuple[PassInfo, ...]] = {
    "canonicalization": _CANONICALIZATION,
    "slices": _SLICES,
    "forms": _FORMS,
    "general": _GENERAL,
    "inspection": _INSPECTION,
}
PASSES = {info.name: info for area in AREAS.values() for info in area}
