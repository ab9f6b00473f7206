"""Runs random programs through tensoropt and a real mlir-opt, and lists those on which they differ.

    python tests/property/compare_with_mlir_opt.py --count 2000 canonicalize cse
    python tests/property/compare_with_mlir_opt.py --first 1234 --count 1 --show canonicalize

Some differences are deliberate: see docs/differences.md.
"""

import difflib
import re
import resource
import subprocess
from collections import Counter

import click
from random_programs import random_program

from tensoropt import MlirError, optimize, parse, to_text
from tensoropt.passes.table import TEST_FUSION_PATTERNS, TEST_LINALG_PATTERNS, TEST_TENSOR_PATTERNS

BATCH = 50
# Each pass that both tools have, with mlir-opt's flag for it.
FLAGS = {
    name: f"--{name}"
    for name in (
        "canonicalize",
        "cse",
        "symbol-dce",
        "fold-tensor-subset-ops",
        "resolve-shaped-type-result-dims",
        "linalg-generalize-named-ops",
        "linalg-specialize-generic-ops",
        "linalg-fold-unit-extent-dims",
        "test-linalg-rank-reduce-contraction-ops",
        "simplify-depthwise-conv",
        "reify-result-shapes",
        "linalg-fuse-elementwise-ops",
        "test-linalg-pad-fusion",
        "linalg-fold-into-elementwise",
        "linalg-inline-scalar-operands",
        "convert-elementwise-to-linalg",
        "test-linalg-data-layout-propagation",
        "loop-invariant-code-motion",
        "loop-invariant-subset-hoisting",
        "scf-for-loop-peeling",
        "scf-for-loop-canonicalization",
        "inline",
        "sccp",
        "duplicate-function-elimination",
    )
} | {name: f"--test-tensor-transform-patterns={option}" for option, name in TEST_TENSOR_PATTERNS.items()}
FLAGS |= {name: f"--test-linalg-transform-patterns={option}" for option, name in TEST_LINALG_PATTERNS.items()}
FLAGS |= {
    name: f"--test-linalg-elementwise-fusion-patterns={option}"
    for option, name in TEST_FUSION_PATTERNS.items()
    if name != "linalg-collapse-dimensions"
}


def theirs(tool, flags, texts):
    """The output for each text: empty if mlir-opt reports an error, and None if it crashes or does not end."""
    try:
        done = subprocess.run(
            [tool, *flags, "--split-input-file", "--mlir-disable-threading"],
            input="// -----\n".join(texts),
            capture_output=True,
            text=True,
            timeout=10,
            env={"LLVM_DISABLE_SYMBOLIZATION": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (2**29, 2**29)),
        )
        if done.returncode in (0, 1):
            return [output.strip() for output in re.split(r"(?m)^// -----$", done.stdout)]
    except subprocess.TimeoutExpired:
        pass
    half = len(texts) // 2
    return theirs(tool, flags, texts[:half]) + theirs(tool, flags, texts[half:]) if half else [None]


def ours(passes, text):
    try:
        return to_text(optimize(parse(text), passes)).strip()
    except MlirError as error:
        return f"error: {error}"


def verdict(expected, actual):
    if actual.startswith("error"):
        return "tensoropt fails"
    if not expected:
        return "mlir-opt crashes" if expected is None else "mlir-opt fails"
    if expected == actual:
        return "same"
    try:
        parse(expected)
    except MlirError:
        return "mlir-opt's output is invalid"
    return "different"


@click.command(help=__doc__)
@click.argument("passes", nargs=-1, type=click.Choice(list(FLAGS)))
@click.option("--mlir-opt", "tool", default="/usr/bin/mlir-opt-22", type=click.Path(exists=True), show_default=True)
@click.option("--first", default=0, help="The first seed.")
@click.option("--count", default=500, help="Programs for each pass.")
@click.option("--show", is_flag=True, help="Print each such program, and how the outputs differ.")
def main(passes, tool, first, count, show):
    for name in passes or FLAGS:
        verdicts = Counter()
        for start in range(first, first + count, BATCH):
            seeds = range(start, min(start + BATCH, first + count))
            texts = [random_program(seed).text for seed in seeds]
            for seed, text, expected in zip(seeds, texts, theirs(tool, [FLAGS[name]], texts), strict=True):
                actual = ours(name, text)
                verdicts[outcome := verdict(expected, actual)] += 1
                if outcome != "same":
                    print(f"{name}: seed {seed}: {outcome}")
                if outcome != "same" and show:
                    lines = (expected or "").splitlines(), actual.splitlines()
                    print(text, *difflib.unified_diff(*lines, "mlir-opt", "tensoropt", lineterm=""), sep="\n")
        print(f"{name}: " + ", ".join(f"{number} {outcome}" for outcome, number in verdicts.most_common()))


if __name__ == "__main__":
    main()
