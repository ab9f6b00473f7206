import os
import subprocess
import sysconfig

import pytest

os.environ["TENSOROPT_CHECK_FILTERS"] = "1"  # Before any test imports the matcher.


@pytest.fixture(scope="session", autouse=True)
def installed_commands_on_path():
    """So that the tests pass from a virtual environment that is not activated."""
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])


@pytest.fixture
def command(tmp_path):
    """Runs an installed command in a scratch folder. It must exit with `status`, and never with a traceback."""

    def run(*arguments, text="", status=0, env=None, **options):
        done = subprocess.run(
            list(map(str, arguments)),
            input=text if isinstance(text, bytes) else text.encode(),
            capture_output=True,
            cwd=tmp_path,
            env={**os.environ, **(env or {})},
            **options,
        )
        done.stdout, done.stderr = (stream.decode(errors="replace") for stream in (done.stdout, done.stderr))
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return run


@pytest.fixture
def opt(command):
    return lambda *arguments, **options: command("tensoropt", *arguments, **options)
