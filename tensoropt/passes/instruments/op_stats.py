"""`--print-op-stats`."""

from __future__ import annotations

from collections import Counter

from tensoropt.ir.operation import Operation
from tensoropt.passes.run import PassRun


def print_op_stats(root: Operation, run: PassRun) -> None:
    counts = sorted(Counter(op.name for op in root.walk()).items())
    if run.option("json"):
        import json

        run.report(json.dumps(dict(counts), indent=2, separators=(",", " : ")) + "\n")
        return
    rows = [(*name.partition("."), count) if "." in name else ("", " ", name, count) for name, count in counts]
    dialect_width, name_width = (max(len(row[column]) for row in rows) for column in (0, 2))  # type: ignore[arg-type]
    lines = [f"  {dialect:>{dialect_width}}{dot}{name:<{name_width}} , {count}\n" for dialect, dot, name, count in rows]
    run.report("Operations encountered:\n-----------------------\n" + "".join(lines))
