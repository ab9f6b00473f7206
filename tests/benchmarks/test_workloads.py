"""The benchmark's inputs stay valid. Nothing here is timed."""

import sys
from pathlib import Path

import pytest
from workloads import WORKLOADS, dims_of_a_chain


@pytest.mark.parametrize("workload", WORKLOADS, ids=lambda workload: workload.__name__)
def test_workload_is_valid(opt, workload):
    assert "func.func @f" in opt(*WORKLOADS[workload][1], text=workload(30)).stdout


def test_benchmark_reports_two_sizes(command):
    script = Path(__file__).with_name("benchmark.py")
    rows = command(sys.executable, script, "casts", "--runs=1", "--scale=0.001").stdout.splitlines()[1:]
    assert [row.split()[:2] for row in rows] == [["casts", "10"], ["casts", "100"]]
    assert "-" not in rows[1].split()[2:6]


@pytest.mark.parametrize("flag", ["--canonicalize", "--resolve-shaped-type-result-dims"])
def test_every_dim_of_a_long_chain_reaches_its_start(opt, flag):
    assert opt(flag, text=dims_of_a_chain(300)).stdout.count("tensor.dim %arg0,") == 100
