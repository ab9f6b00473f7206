"""One run of the `tensoropt` command: each chunk of the input is read, optimized and printed."""

from __future__ import annotations

import re
import sys
from collections.abc import Collection, Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from itertools import chain
from types import SimpleNamespace
from typing import TYPE_CHECKING

import click

from tensoropt.cli import console
from tensoropt.cli.files import write_text
from tensoropt.cli.reporting import Reporter
from tensoropt.ir.diagnostics import Diagnostic, MlirError
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program
from tensoropt.ir.registry import SCRIPT_DIALECT, find_op_kind
from tensoropt.ir.source import Source
from tensoropt.ir.suggestions import did_you_mean
from tensoropt.passes.catalog import pattern_sets, rewrites_by_pass
from tensoropt.passes.info import PassInfo
from tensoropt.passes.manager import Instrumentation, PassManager
from tensoropt.passes.pipeline import Pipeline
from tensoropt.passes.run import PassRun, selected_flags
from tensoropt.syntax.printing.printer import PrintOptions
from tensoropt.syntax.printing.program import stream_program
from tensoropt.syntax.reading.loading import load
from tensoropt.syntax.reading.reader import ReadOptions
from tensoropt.syntax.releases import NATIVE

if TYPE_CHECKING:
    from tensoropt.debug.extraction import Selection
    from tensoropt.passes.instruments.check_rewrites import RewriteChecker
    from tensoropt.passes.instruments.statistics import Statistics
    from tensoropt.passes.instruments.timing import Timing

_MOST_HIGHLIGHTED_CHARACTERS = 200_000  # Highlighting more would keep the user waiting.


class Job:
    """One run of the command. `flags` has an attribute for each of `opt_flags.FLAGS`."""

    _source: Source

    def __init__(self, flags: SimpleNamespace, passes: Mapping[str, PassInfo], pipeline: Pipeline) -> None:
        self._flags = flags
        self._passes = passes
        self._pipeline = pipeline
        self._reporter = Reporter(flags)
        self._timing = _timing(flags, pipeline) if flags.mlir_timing else None
        self._statistics = _statistics(flags) if flags.mlir_pass_statistics else None
        self._checker = _rewrite_checker(flags) if flags.check_rewrites else None
        self._explained, self._missed = self._focus(flags.explain), self._focus(flags.explain_missed)
        self._read_options = ReadOptions(
            allow_unregistered=flags.allow_unregistered_dialect,
            source_release=flags.source_release,
            keep_names=any(
                [flags.keep_names, flags.diff, flags.explain, flags.check_rewrites, flags.extract, flags.bisect]
            ),
        )
        self._selection = None if flags.extract is None else _selection(flags.extract)
        if flags.bisect is not None:
            _require_bisectable(flags, pipeline)
        self._outputs: list[Iterable[str]] = []
        self._manager = PassManager(
            pipeline,
            self._instrumentations(),
            verify_each=flags.verify_each,
            report=console.write_plain,
            show=self._show,
        )

    def run(self, source: Source) -> int:
        flags, self._source = self._flags, source
        outputs = self._outputs = []
        failed = False
        for number, span in enumerate(_chunks(source.text, flags.split_input_file)):
            if number:
                outputs.append([f"{flags.output_split_marker}\n"])
            diagnostics: list[Diagnostic] = []
            try:
                outputs.append(self._process(span, diagnostics))
            except MlirError as error:
                diagnostics += error.diagnostics
            if flags.verify_diagnostics:
                from tensoropt.cli.expected_diagnostics import unmet_expectations

                only_expected = flags.verify_diagnostics == "only-expected"
                diagnostics = unmet_expectations(source, span, diagnostics, only_expected=only_expected)
            for diagnostic in diagnostics:
                self._reporter.report(diagnostic, source)
                failed |= diagnostic.severity == "error"
        if flags.o == "-" or not failed:
            with self._stage("Output"):
                self._write(chain.from_iterable(outputs))
        for instrument in (self._checker, self._statistics, self._timing):
            if instrument:
                console.write_plain(instrument.report())
        return 1 if failed else self._checker.exit_status if self._checker else 0

    def _process(self, span: tuple[int, int], diagnostics: list[Diagnostic]) -> Iterable[str]:
        flags = self._flags
        with self._stage("Parser"):
            program = load(
                self._source,
                self._read_options,
                span,
                target_release=flags.target_release,
                implicit_module=not flags.no_implicit_module,
                warnings=diagnostics,
            )
        if flags.target_release:
            program.retarget(flags.target_release)
        if self._pipeline.steps:
            program.require_meaning()
        if self._selection:
            from tensoropt.debug.extraction import extract

            extract(program, self._selection)
        if flags.verify_roundtrip:
            from tensoropt.syntax.roundtrip import verify_roundtrip

            verify_roundtrip(program)
        if flags.dump_pass_pipeline:
            console.write_plain(f"Pass Manager with {len(self._pipeline.steps)} passes:\n{self._pipeline.text()}\n\n")
        if flags.bisect is not None:
            return self._bisect(program)
        before = self._print(program) if flags.diff else []
        self._manager.run(program)
        if self._missed is not None:
            diagnostics += self._missed_rewrites(program, self._missed)
        with self._stage("Output"):
            after = self._print(program)
            return _diff(before, after, self._source.name) if flags.diff else after

    def _bisect(self, program: Program) -> Iterable[str]:
        """The last IR on which the command passes. On standard output, that would push the finding out of sight."""
        from tensoropt.cli.bisection import Bisection

        flags = self._flags
        bisection = Bisection(program, self._pipeline, flags.bisect, self._print)
        culprit = bisection.find(-1 if flags.max_rewrites is None else flags.max_rewrites)
        self._reporter.report(culprit.remark, self._source, culprit.diff)
        return [] if flags.o == "-" else self._print(culprit.last_good)

    def _stage(self, name: str) -> AbstractContextManager[None]:
        return self._timing.stage(name) if self._timing else nullcontext()

    # Printing.

    def _print(self, program: Program, local_scope: bool = False, generic: bool = False) -> Iterable[str]:
        flags = self._flags
        options = PrintOptions(
            generic=generic or flags.mlir_print_op_generic,
            # In a diff, renumbered aliases would be noise too.
            local_scope=local_scope or flags.mlir_print_local_scope or flags.diff,
            keep_names=flags.keep_names or flags.diff,
            debuginfo=flags.mlir_print_debuginfo,
            elide_elements_above=flags.mlir_elide_elementsattrs_if_larger,
            elide_resources_above=flags.mlir_elide_resource_strings_if_larger,
            hex_above=flags.mlir_print_elementsattrs_with_hex_if_larger,
            pretty_debuginfo=flags.mlir_pretty_debuginfo,
            skip_regions=flags.mlir_print_skip_regions,
            unique_ids=flags.mlir_print_unique_ssa_ids,
            names_from_locations=flags.mlir_use_nameloc_as_prefix,
            value_users=flags.mlir_print_value_users,
        )
        return stream_program(program, options)

    def _dump(self, run: PassRun, op: Operation, is_valid: bool) -> str:
        view = run.program.rooted_at(op)
        if not is_valid:
            view.release = NATIVE  # Only valid IR can be printed in custom form, or for another release.
        return "".join(self._print(view, local_scope=op is not run.program.root, generic=not is_valid))

    def _show(self, text: str) -> None:
        """What a script prints keeps its place among the chunks' IR."""
        if self._flags.o == "-":
            self._outputs.append([text])
        else:
            write_text("-", [text])

    def _write(self, pieces: Iterable[str]) -> None:
        if self._flags.o != "-" or not console.is_coloured(sys.stdout):
            write_text(self._flags.o, pieces)
        elif len(text := "".join(pieces)) > _MOST_HIGHLIGHTED_CHARACTERS:
            write_text("-", [text])
        else:
            console.write(
                console.diff_pieces(text.splitlines()) if self._flags.diff else [(text, console.MLIR)], sys.stdout
            )

    # Watching the passes.

    def _instrumentations(self) -> list[Instrumentation]:
        flags = self._flags
        found: list[Instrumentation | None] = []
        before = self._passes if flags.mlir_print_ir_before_all else _listed(flags.mlir_print_ir_before, self._passes)
        after = self._passes if flags.mlir_print_ir_after_all else _listed(flags.mlir_print_ir_after, self._passes)
        if flags.mlir_print_ir_after_failure or (flags.mlir_print_ir_after_change and not after):
            after = self._passes
        if before or after:
            found.append(self._dumps(before, after))
        if self._explained is not None:
            from tensoropt.passes.instruments.explain import Explainer, Focus

            found.append(
                Explainer(Focus(self._explained), lambda it, diff: self._reporter.report(it, self._source, diff))
            )
        if flags.keep_names or flags.diff:
            from tensoropt.passes.instruments.statistics import NameInheritance

            found.append(NameInheritance())
        if flags.max_rewrites is not None:
            from tensoropt.passes.instruments.rewrite_limit import RewriteLimit

            found.append(RewriteLimit(flags.max_rewrites))
        return [it for it in (self._checker, *found, self._statistics, self._timing) if it is not None]

    def _dumps(self, before: Collection[str], after: Collection[str]) -> Instrumentation:
        from tensoropt.cli.dump_tree import DumpTree
        from tensoropt.passes.instruments.dumps import IrDumps

        flags, folder = self._flags, self._flags.mlir_print_ir_tree_dir
        return IrDumps(
            self._dump,
            before,
            after,
            if_changed=flags.mlir_print_ir_after_change,
            if_failed=flags.mlir_print_ir_after_failure,
            module_scope=flags.mlir_print_ir_module_scope,
            write=DumpTree(folder).write if folder else lambda run, op, text: run.report(text),
        )

    def _focus(self, values: Collection[str]) -> list[str] | None:
        """The patterns and functions that `--explain` or `--explain-missed` names; None without the flag."""
        names = _split(values)
        if patterns := [name for name in names if not name.startswith("@") and not _is_script_op(name)]:
            _listed(
                patterns,
                {it.name for rewrites in rewrites_by_pass(self._passes).values() for it in rewrites},
                "pattern",
            )
        return names if values else None

    def _missed_rewrites(self, program: Program, focus: list[str]) -> list[Diagnostic]:
        from tensoropt.passes.instruments.explain import Focus
        from tensoropt.passes.instruments.missed import missed_rewrites

        selected = {flag for step in self._pipeline.passes() for flag in selected_flags(step)}
        return missed_rewrites(program, pattern_sets(self._passes, self._pipeline.passes()), selected, Focus(focus))


def _timing(flags: SimpleNamespace, pipeline: Pipeline) -> Timing:
    from tensoropt.passes.instruments.timing import Timing

    return Timing(pipeline, as_list=flags.mlir_timing_display == "list", as_json=flags.mlir_output_format == "json")


def _statistics(flags: SimpleNamespace) -> Statistics:
    from tensoropt.passes.instruments.statistics import Statistics

    return Statistics(merges=flags.mlir_pass_statistics_display == "list")


def _rewrite_checker(flags: SimpleNamespace) -> RewriteChecker:
    from tensoropt.execute import require_run_extra

    require_run_extra()
    from tensoropt.cli.progress import showing_progress
    from tensoropt.execute.equivalence.comparison import CheckOptions
    from tensoropt.execute.equivalence.refinement import Tolerance
    from tensoropt.execute.equivalence.verdicts import deadline_in
    from tensoropt.passes.instruments.check_rewrites import RewriteChecker

    options = CheckOptions(
        tolerance=Tolerance(flags.rtol or 0, flags.atol or 0), deadline=deadline_in(flags.time_limit)
    )
    return RewriteChecker(options, showing_progress)


def _selection(text: str) -> Selection:
    from tensoropt.debug.extraction import Selection

    return Selection.parse(text)


def _require_bisectable(flags: SimpleNamespace, pipeline: Pipeline) -> None:
    if not pipeline.steps:
        raise click.UsageError("'--bisect' needs passes to run")
    for name in "split-input-file", "diff", "check-rewrites", "explain", "explain-missed":
        if getattr(flags, name.replace("-", "_")):
            raise click.UsageError(f"'--bisect' can't be used with '--{name}'")


def _is_script_op(name: str) -> bool:
    return name.startswith(f"{SCRIPT_DIALECT}.") and find_op_kind(name) is not None


def _split(values: Iterable[str]) -> list[str]:
    return [name for value in values for name in value.split(",") if name]


def _listed(values: Iterable[str], known: Collection[str], what: str = "pass") -> list[str]:
    for name in (names := _split(values)):
        if name not in known:
            raise click.UsageError(f"unknown {what} '{name}'{did_you_mean(name, known)}")
    return names


def _chunks(text: str, marker: str | None) -> list[tuple[int, int]]:
    markers = re.finditer(re.escape(marker), text) if marker else ()
    bounds = [0, *(bound for match in markers for bound in match.span()), len(text)]
    return list(zip(bounds[::2], bounds[1::2], strict=True))


def _diff(before: Iterable[str], after: Iterable[str], name: str) -> list[str]:
    from tensoropt.debug.line_diff import unified_diff

    old, new = ("".join(pieces).splitlines(keepends=True) for pieces in (before, after))
    return list(unified_diff(old, new, f"{name} (before)", f"{name} (after)"))
