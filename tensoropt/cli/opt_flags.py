"""The flags of the `tensoropt` command, other than passes."""

from __future__ import annotations

from typing import Any

import click

from tensoropt.cli.command import Flag, Release
from tensoropt.syntax.releases import KNOWN_RELEASES

SPLIT_MARKER = "// -----"
HIDDEN_GROUP = "Debugging"  # Only `--help-hidden` lists it.

_SWITCH: dict[str, Any] = {"is_flag": True}
_COUNT: dict[str, Any] = {"type": int, "metavar": "N"}
_AMOUNT: dict[str, Any] = {"type": click.FloatRange(0), "metavar": "X"}
_NAMES: dict[str, Any] = {"multiple": True, "metavar": "NAMES"}
_BOOLEAN: dict[str, Any] = {"bare": "true", "type": bool, "metavar": "BOOL"}  # For a switch that is not off by default.


def _choice(*words: str) -> dict[str, Any]:
    """The first is the default."""
    return {"type": click.Choice(words), "default": words[0], "metavar": "|".join(words)}


# Heading, then flag, help and settings. A flag without help is accepted but not listed.
_GROUPS: dict[str, list[tuple[str, str, dict[str, Any]]]] = {
    "Pipelines": [
        ("--pass-pipeline", "As in 'builtin.module(func.func(canonicalize,cse))'; also -p.", {"metavar": "TEXT"}),
        (
            "--load-pass-plugin",
            "Add the pattern sets of a Python file as passes.",
            {"multiple": True, "metavar": "FILE"},
        ),
        ("--dump-pass-pipeline", "Show the pipeline before running it.", _SWITCH),
    ],
    "Input": [
        ("--allow-unregistered-dialect", "Pass through ops of dialects that mlir-opt lacks.", _SWITCH),
        (
            "--split-input-file",
            f"Treat each part between '{SPLIT_MARKER}' alone.",
            {"bare": SPLIT_MARKER, "metavar": "MARKER"},
        ),
        (
            "--source-release",
            f"Read the input as LLVM N does: {KNOWN_RELEASES}.",
            {"type": Release(), "metavar": "N"},
        ),
        ("--no-implicit-module", "Do not wrap the top-level op in a module.", _SWITCH),
        ("--mlir-disable-threading", "", _SWITCH),
    ],
    "Output": [
        ("-o --o", "Write here, if all goes well.", {"default": "-", "metavar": "FILE"}),
        (
            "--target-release",
            f"Print for LLVM {KNOWN_RELEASES}, not for the input's release.",
            {"type": Release(), "metavar": "N"},
        ),
        ("--keep-names", "Keep the input's value names.", _SWITCH),
        ("--diff", "Print what the passes changed, not the IR.", _SWITCH),
        ("--output-split-marker", "Put this between the parts.", {"default": SPLIT_MARKER, "metavar": "MARKER"}),
        ("--mlir-print-op-generic", "Print the generic form.", _SWITCH),
        ("--mlir-print-local-scope", "Print no aliases.", _SWITCH),
        ("--mlir-print-debuginfo", "Print locations.", _SWITCH),
        ("--mlir-print-assume-verified", "", _SWITCH),
        ("--mlir-elide-elementsattrs-if-larger", "Omit constants of more elements.", _COUNT),
        ("--mlir-elide-resource-strings-if-larger", "Omit resources of more characters.", _COUNT),
        (
            "--mlir-print-elementsattrs-with-hex-if-larger",
            "Use hex above N elements; -1: never.",
            {**_COUNT, "default": 100},
        ),
    ],
    "Explaining": [
        ("--explain", "Describe each rewrite; NAMES are patterns or @functions.", {**_NAMES, "bare": ""}),
        ("--explain-missed", "Say why rewrites did not fire.", {**_NAMES, "bare": ""}),
        ("--mlir-print-ir-before", "Dump the IR before these passes; also -before-all.", _NAMES),
        ("--mlir-print-ir-after", "Dump the IR after them; also -after-all, -after-change, -after-failure.", _NAMES),
        ("--mlir-print-ir-before-all", "", _SWITCH),
        ("--mlir-print-ir-after-all", "", _SWITCH),
        ("--mlir-print-ir-after-change", "", _SWITCH),
        ("--mlir-print-ir-after-failure", "", _SWITCH),
        ("--mlir-timing", "Time each stage.", _SWITCH),
        ("--mlir-pass-statistics", "Count each pattern's hits.", _SWITCH),
    ],
    "Finding a fault": [
        ("--extract", "Keep only a part, as a function: %3..%8, lines 10..20, or %8,depth=2.", {"metavar": "PART"}),
        ("--max-rewrites", "Let only the pipeline's first N rewrites fire.", {**_COUNT, "type": click.IntRange(0)}),
        ("--bisect", "Name the first rewrite after which this fails; {} is the output.", {"metavar": "COMMAND"}),
    ],
    HIDDEN_GROUP: [
        ("--mlir-pretty-debuginfo", "Print locations for people; they cannot be read back.", _SWITCH),
        ("--mlir-use-nameloc-as-prefix", "Name values after their locations.", _SWITCH),
        ("--mlir-print-unique-ssa-ids", "Use no value's number again in another region.", _SWITCH),
        ("--mlir-print-value-users", "List each value's users in a comment.", _SWITCH),
        ("--mlir-print-skip-regions", "Print each region as {...}.", _SWITCH),
        ("--mlir-print-ir-module-scope", "Dump the whole module, not the op that the pass runs on.", _SWITCH),
        ("--mlir-print-ir-tree-dir", "Write each dump to a file under this folder.", {"metavar": "FOLDER"}),
        ("--mlir-timing-display", "Show times by pipeline, or longest first.", _choice("tree", "list")),
        ("--mlir-output-format", "The format of the times.", _choice("text", "json")),
        ("--mlir-pass-statistics-display", "Show counts for each step, or by pass.", _choice("pipeline", "list")),
        ("--mlir-diagnostic-verbosity-level", "The least that is shown.", _choice("remarks", "warnings", "errors")),
        ("--mlir-disable-diagnostic-notes", "Show no notes.", _SWITCH),
        ("--mlir-print-op-on-diagnostic", "Show the op in a note.", _SWITCH),
        ("--color", "Colour diagnostics even in a pipe; if false, colour nothing.", _BOOLEAN),
    ],
    "Checking": [
        (
            "--verify-diagnostics",
            "Hold diagnostics to 'expected-error' comments.",
            {"bare": "all", "type": click.Choice(["all", "only-expected"]), "metavar": "only-expected"},
        ),
        ("--check-rewrites", "Run each function before and after each pass; blame a difference.", _SWITCH),
        ("--rtol", "Under --check-rewrites, let floats differ by this fraction.", _AMOUNT),
        ("--atol", "Under --check-rewrites, let floats differ by this much more.", _AMOUNT),
        ("--time-limit", "Under --check-rewrites, stop checking after so long.", {**_AMOUNT, "metavar": "SECONDS"}),
        ("--verify-roundtrip", "Check that printing and reading give the same IR.", _SWITCH),
        (
            "--verify-each",
            "If false, verify after the last pass only.",
            {**_BOOLEAN, "default": True},
        ),
    ],
    "Information": [
        ("--list-passes", "List the passes with their options.", _SWITCH),
        ("--list-patterns", "List every rewrite with its equation.", _SWITCH),
        ("--show-dialects", "List the supported dialects.", _SWITCH),
        ("--version", "Show the version.", _SWITCH),
    ],
}


class FlagRow:
    """All that a click option is made of, at no cost until it is needed."""

    def __init__(self, opts: list[str], group: str, help: str, settings: dict[str, Any]) -> None:
        self.opts = opts
        self.group = group
        self.help = help
        self.settings = settings

    def option(self) -> Flag:
        flag = Flag(*self.opts, group=self.group, **self.settings)
        flag.help = self.help  # As an argument, click would import `inspect` to dedent it.
        return flag

    @property
    def default(self) -> object:
        """What click would give if the flag is absent."""
        return (
            False if self.settings is _SWITCH else () if "multiple" in self.settings else self.settings.get("default")
        )


FLAGS = [FlagRow(opts.split(), group, text, kind) for group, rows in _GROUPS.items() for opts, text, kind in rows]
FLAGS_BY_NAME = {row.opts[0].lstrip("-"): row for row in FLAGS}  # Without dashes, as are the names below.
SYNONYMS = {"p": "pass-pipeline", **dict.fromkeys(("h", "help-hidden", "help-list", "help-list-hidden"), "help")}

# The general flags of mlir-opt that cannot work here, by the reason.
_REFUSALS = {
    "tensoropt writes text only; pipe it into 'mlir-opt --emit-bytecode'": (
        "emit-bytecode emit-bytecode-version elide-resource-data-from-bytecode"
    ),
    "no dialect can be added; --allow-unregistered-dialect passes generic ops through": "irdl-file load-dialect-plugin",
    "the passes and the printer rely on verified IR": "mlir-very-unsafe-disable-verifier-on-parsing",
    "there are no reproducer files; --mlir-print-ir-before and --dump-pass-pipeline give the IR and the pipeline": (
        "mlir-generate-reproducer mlir-pass-pipeline-crash-reproducer mlir-pass-pipeline-local-reproducer "
        "run-reproducer"
    ),
    "there are no MLIR actions; --explain shows each rewrite, and --max-rewrites=N stops early": (
        "log-actions-to log-mlir-actions-filter profile-actions-to mlir-enable-debugger-hook mlir-debug-counter "
        "mlir-print-debug-counter"
    ),
    "no pass emits optimization remarks; use --explain and --explain-missed": (
        "remark-format remark-policy remarks-filter remarks-filter-analyse remarks-filter-failed "
        "remarks-filter-missed remarks-filter-passed remarks-output-file"
    ),
    "there is no C++ stack; a diagnostic names the pass or the pattern instead": "mlir-print-stacktrace-on-diagnostic",
    "LLVM's own options do not exist here; --help lists the flags": "print-options print-all-options",
}


def refusal(name: str) -> str | None:
    return next((reason for reason, names in _REFUSALS.items() if name in names.split()), None)
