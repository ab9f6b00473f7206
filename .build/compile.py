"""The wheel's build hook: adds the parser's tables, the hot modules as mypyc compiles them, and the others' bytecode.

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
    "ir": "blocks cloning dominance forms indices uniquer operation asm_printer values verifier",
    "ir/affine": "flattening ranges simplify",
    "ir/builtin": "sub_elements",
    "ir/declarations": "fields invariants type_inference",
    "syntax": "core_rules format format_elements format_parser grammar lexer limits state",
    "syntax/printing": "aliases naming printer",
    "syntax/reading": "parser reader recall scopes",
    "rewrite": "constants driver loading matching regions rewriter",
    "passes/transforms": "cse",
    "dialects/affine/utils": "composition operands validity",
    "dialects/scf/ops": "trip_counts",
}


def wants_compiling():
    compiler = (os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc").split()[0]
    return not os.environ.get("TENSOROPT_PURE_PYTHON") and shutil.which(compiler) is not None


class CompileHook(BuildHookInterface):
    def dependencies(self):
        # What mypyc accepts changes between its releases.
        compilers = ["mypy~=2.5.0", "setuptools"] if wants_compiling() else []
        return [*self.metadata.core.dependencies, *compilers]

    def initialize(self, version, build_data):
        # In an editable install, compiled modules would hide edits to their source.
        if version == "editable":
            return
        self._scratch = tempfile.TemporaryDirectory()
        self._folder = Path(self._scratch.name)
        shutil.copytree(Path(self.root, "tensoropt"), self._folder / "tensoropt")
        self._add_tables(build_data)
        if wants_compiling():
            self._add_compiled_modules(build_data)
        self._add_bundle(build_data)

    def _add_tables(self, build_data):
        cache = self._folder / "cache"
        self._python(Path(self.root, ".build/load_grammars.py"), XDG_CACHE_HOME=str(cache)).check_returncode()
        build_data["force_include"][str(cache / "tensoropt")] = "tensoropt/syntax/built_tables"

    def _add_compiled_modules(self, build_data):
        paths = [f"tensoropt/{package}/{name}.py" for package, names in HOT_MODULES.items() for name in names.split()]
        if self._python(Path(self.root, ".build/run_mypyc.py"), *paths).returncode:
            self.app.display_warning("mypyc failed, so tensoropt will run as plain Python")
            return
        self._include(f"*{sysconfig.get_config_var('EXT_SUFFIX')}", build_data)
        build_data.update(pure_python=False, infer_tag=True)

    def _add_bundle(self, build_data):
        self._python("-c", "from tensoropt.cli.bundling import write_bundle; write_bundle()").check_returncode()
        self._include("bytecode-*", build_data)

    def _include(self, pattern, build_data):
        for path in (self._folder / "tensoropt").rglob(pattern):
            build_data["force_include"][str(path)] = path.relative_to(self._folder).as_posix()

    def _python(self, *arguments, **variables):
        """Runs on the copy of the package."""
        search_path = os.pathsep.join([str(self._folder), os.environ.get("PYTHONPATH", "")])
        environment = {**os.environ, "PYTHONPATH": search_path, **variables}
        return subprocess.run([sys.executable, *arguments], cwd=self._folder, env=environment)
