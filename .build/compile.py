"""The wheel's build hook: compiles the hot modules with mypyc, if that can be done.

The wheel always holds the Python source, which runs as it is wherever there is no compiled module beside it.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

HOT_MODULES = {
    "ir": "blocks dominance forms operation asm_printer values verifier",
    "ir/declarations": "invariants",
    "syntax": "lexer state",
    "syntax/printing": "aliases naming printer",
    "syntax/reading": "parser reader recall scopes",
    "rewrite": "constants driver matching regions rewriter",
    "passes/transforms": "cse",
}
SETUP = """
import sys
from mypyc.build import mypycify
from setuptools import setup

flags = ["--ignore-missing-imports", "--follow-imports=silent"]
modules = mypycify(flags + sys.argv[1:], opt_level="1", debug_level="0", group_name="tensoropt.native")
setup(packages=[], ext_modules=modules, script_args=["build_ext", "--inplace"])
"""


def wants_compiling():
    compiler = (os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc").split()[0]
    return not os.environ.get("TENSOROPT_PURE_PYTHON") and shutil.which(compiler) is not None


class CompileHook(BuildHookInterface):
    def dependencies(self):
        # What mypyc accepts changes between its releases.
        return ["mypy~=2.5.0", "setuptools", *self.metadata.core.dependencies] if wants_compiling() else []

    def initialize(self, version, build_data):
        # In an editable install, compiled modules would hide edits to their source.
        if version == "editable" or not wants_compiling():
            return
        self._scratch = tempfile.TemporaryDirectory()
        folder = Path(self._scratch.name)
        shutil.copytree(Path(self.root, "tensoropt"), folder / "tensoropt")
        paths = [f"tensoropt/{package}/{name}.py" for package, names in HOT_MODULES.items() for name in names.split()]
        if subprocess.run([sys.executable, "-c", SETUP, *paths], cwd=folder).returncode:
            self.app.display_warning("mypyc failed, so tensoropt will run as plain Python")
            return
        for library in (folder / "tensoropt").rglob(f"*{sysconfig.get_config_var('EXT_SUFFIX')}"):
            build_data["force_include"][str(library)] = library.relative_to(folder).as_posix()
        build_data.update(pure_python=False, infer_tag=True)
