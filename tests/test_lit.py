"""Runs the lit suite, one folder at a time."""

import subprocess
import sysconfig
from pathlib import Path

import pytest

FOLDERS = sorted(path for path in (Path(__file__).parent / "lit").iterdir() if path.is_dir())


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_lit(folder):
    lit = Path(sysconfig.get_path("scripts"), "lit")
    done = subprocess.run([lit, "-sv", "--skip-test-time-recording", folder], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
