"""Configures lit for `tests/lit`. RUN lines find `tensoropt` and `FileCheck` beside the Python that runs lit."""

import os
import sysconfig

import lit.formats

config = globals()["config"]  # lit provides it.

config.name = "tensoropt"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.test_source_root, ".lit")
config.substitutions.append((r"\bFileCheck\b", "filecheck"))
config.environment["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
config.environment["TENSOROPT_CHECK_FILTERS"] = "1"
config.environment.update(
    {name: os.environ[name] for name in ("HOME", "XDG_CACHE_HOME", "PYTHONPATH") if name in os.environ}
)
