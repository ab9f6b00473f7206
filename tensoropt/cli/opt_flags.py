"""The flags of the `tensoropt` command, other than passes."""

from __future__ import annotations

from typing import Any

import click

from tensoropt.cli.command import Flag
from tensoropt.syntax.releases import LATEST, OLDEST

SPLIT_MARKER = "// -----"

_SWITCH: dict[str, Any] = {"is_flag": True}
_COUNT: dict[str, Any] = {"type": int, "metavar": "N"}
_NAMES: dict[str, Any] = {"multiple": True, "metavar": "NAMES"}

# Heading, then flag, help and settings. A flag without help is accepted but not listed.
_GROUPS: dict[str, list[tuple[str, str, dict[str, Any]]]] = {
    "Pipelines": [
        ("--pass-pipeline", "As in 'builtin.module(func.func(canonicalize,cse))'.", {"metavar": "TEXT"}),
        (
            "--load-pass-plugin",
            "Add the pattern sets of a Python file as passes.",
            {"multiple": True, "metavar": "FILE"},
        ),
        ("--dump-pass-pipeline", "Show the pipeline before running it.", _SWITCH),
    ],
    "Input": [
        ("--allow-unregistered-dialect", "Pass generic ops of other dialects through.", _SWITCH),
        (
            "--split-input-file",
            f"Treat each part between '{SPLIT_MARKER}' alone.",
            {"bare": SPLIT_MARKER, "metavar": "MARKER"},
        ),
        (
            "--source-release",
            f"Read the input as LLVM {OLDEST} to {LATEST} does.",
            {"type": click.IntRange(OLDEST, LATEST), "metavar": "N"},
        ),
        ("--no-implicit-module", "Do not wrap the top-level op in a module.", _SWITCH),
        ("--mlir-disable-threading", "", _SWITCH),
    ],
    "Output": [
        ("-o", "Write here, if all goes well.", {"default": "-", "metavar": "FILE"}),
        (
            "--target-release",
            f"Print for LLVM {OLDEST} to {LATEST}, not for the input's release.",
            {"type": click.IntRange(OLDEST, LATEST), "metavar": "N"},
        ),
        ("--keep-names", "Keep the input's value names.", _SWITCH),
        ("--diff", "Print what the passes changed, not the IR.", _SWITCH),
        ("--output-split-marker", "Put this between the parts.", {"default": SPLIT_MARKER, "metavar": "MARKER"}),
        ("--mlir-print-op-generic", "Print the generic form.", _SWITCH),
        ("--mlir-print-local-scope", "Print no aliases.", _SWITCH),
        ("--mlir-print-debuginfo", "Print locations.", _SWITCH),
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
        ("--mlir-print-ir-after", "Dump the IR after them; also -after-all, -after-change.", _NAMES),
        ("--mlir-print-ir-before-all", "", _SWITCH),
        ("--mlir-print-ir-after-all", "", _SWITCH),
        ("--mlir-print-ir-after-change", "", _SWITCH),
        ("--mlir-timing", "Time each stage.", _SWITCH),
        ("--mlir-pass-statistics", "Count each pattern's hits.", _SWITCH),
    ],
    "Checking": [
        (
            "--verify-diagnostics",
            "Hold diagnostics to 'expected-error' comments.",
            {"bare": "all", "type": click.Choice(["all", "only-expected"]), "metavar": "only-expected"},
        ),
        ("--check-rewrites", "Run each function before and after each pass; blame a difference.", _SWITCH),
        ("--verify-roundtrip", "Check that printing and reading give the same IR.", _SWITCH),
        (
            "--verify-each",
            "If false, verify after the last pass only.",
            {"bare": "true", "default": True, "type": bool, "metavar": "BOOL"},
        ),
    ],
    "Information": [
        ("--list-passes", "List the passes with their options.", _SWITCH),
        ("--list-patterns", "List every rewrite with its equation.", _SWITCH),
        ("--show-dialects", "List the supported dialects.", _SWITCH),
        ("--version", "Show the version.", _SWITCH),
    ],
}

FLAGS = [
    Flag(name, group=group, help=text, **settings) for group, rows in _GROUPS.items() for name, text, settings in rows
]
