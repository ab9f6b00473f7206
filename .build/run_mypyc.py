"""Compiles the modules named on the command line, in place, into one library and a small stub for each."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor

from mypyc.build import mypycify
from setuptools import setup
from setuptools.command.build_ext import build_ext


class ParallelBuild(build_ext):
    """setuptools compiles the C files of one library in turn, and those are nearly all of the work."""

    def build_extensions(self):
        compile_files = self.compiler.compile

        def compile_each(sources, **options):
            objects = pool.map(lambda source: compile_files([source], **options), sources)
            return [path for paths in objects for path in paths]

        self.compiler.compile = compile_each
        self.parallel = True
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            super().build_extensions()


modules = mypycify(
    ["--ignore-missing-imports", "--follow-imports=silent", *sys.argv[1:]],
    opt_level="1",
    debug_level="0",
    multi_file=True,
    group_name="tensoropt.native",
)
for module in modules:  # Calls within the library then need no indirection.
    module.extra_compile_args += ["-fvisibility=hidden"] if os.name == "posix" else []
# In one file for each module, mypyc's C does not find the header of a library that is inside a package.
arguments = ["build_ext", "--inplace", "--include-dirs=build/tensoropt"]
setup(packages=[], ext_modules=modules, cmdclass={"build_ext": ParallelBuild}, script_args=arguments)
