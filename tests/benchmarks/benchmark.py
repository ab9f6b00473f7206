"""Times tensoropt, stage by stage and as a whole process, beside mlir-opt and xdsl-opt where they are installed.

With no arguments it runs every generated workload at two sizes ten times apart: a growth far above 10 is quadratic.
"""

import argparse
import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from workloads import CANONICALIZE, WORKLOADS

MLIR_OPT = shutil.which("mlir-opt-22") or shutil.which("mlir-opt")
XDSL_OPT = shutil.which("xdsl-opt")
TIME_LIMIT = 120


def measure(command, runs):
    """The least wall time in seconds and that run's standard error; no time if the command fails."""
    results = []
    for _ in range(runs):
        start = time.perf_counter()
        try:
            done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, timeout=TIME_LIMIT)
        except subprocess.TimeoutExpired:
            return None, ""
        if done.returncode:
            return None, ""
        results.append((time.perf_counter() - start, done.stderr.decode()))
    return min(results)


def row(name, path, flags, runs, smaller=None):
    seconds, report = measure(["tensoropt", path, *flags, "--mlir-timing"], runs)
    stages = {stage: float(time) for time, stage in re.findall(r"([\d.]+) \(.*%\)  (.*)", report)}
    read, write, rest, total = (stages.get(stage, 0) for stage in ("Parser", "Output", "Rest", "Total"))
    xdsl_flags = ["-p", "canonicalize"] if flags == CANONICALIZE else None
    peers = [
        measure([tool, path, *its_flags], runs)[0] if tool and its_flags else None
        for tool, its_flags in ((MLIR_OPT, flags), (XDSL_OPT, xdsl_flags))
    ]
    cells = [read, total - read - write - rest, write, seconds, *peers, seconds and smaller and seconds / smaller]
    print(f"{name:28}" + "".join(f"{'-':>10}" if cell is None else f"{cell:10.2f}" for cell in cells), flush=True)
    return seconds


def main():
    by_name = {workload.__name__: workload for workload in WORKLOADS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", nargs="*", help=f"files to canonicalize, or workloads: {', '.join(by_name)}")
    parser.add_argument("--runs", type=int, default=3, help="report the best of this many")
    parser.add_argument("--scale", type=float, default=1, help="multiply the workloads' sizes")
    options = parser.parse_args()
    columns = ("read", "passes", "print", "process", "mlir-opt", "xdsl-opt", "growth")
    print(f"{'seconds':28}" + "".join(f"{column:>10}" for column in columns))
    with tempfile.TemporaryDirectory() as folder:
        for name in options.inputs or by_name:
            if name not in by_name:
                row(Path(name).name, name, CANONICALIZE, options.runs)
                continue
            largest, flags = WORKLOADS[by_name[name]]
            path, seconds = Path(folder, f"{name}.mlir"), None
            for size in (int(largest * options.scale / 10), int(largest * options.scale)):
                path.write_text(by_name[name](size))
                seconds = row(f"{name} {size}", path, flags, options.runs, seconds)


if __name__ == "__main__":
    main()
