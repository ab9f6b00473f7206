"""One file with the bytecode of all the package's modules. A wheel has it, and the commands import from it.

Even a small run imports over a hundred modules. To find, check and open a `.pyc` for each takes an eighth of its time.
The file holds an index, then each module's code. The index gives their places from the end of the file, and the size 0
for a module that mypyc has compiled. `bundling.py` writes it.
"""

from __future__ import annotations

import marshal
import os
import sys
from contextlib import suppress
from importlib.machinery import ExtensionFileLoader, ModuleSpec
from importlib.util import MAGIC_NUMBER, spec_from_file_location
from mmap import ACCESS_READ, mmap
from types import ModuleType

PACKAGE = os.path.dirname(os.path.dirname(__file__))
ROOT = os.path.dirname(PACKAGE)
BUNDLE = os.path.join(PACKAGE, f"bytecode-{MAGIC_NUMBER.hex()}")  # Another version of Python finds none.


def import_from_bundle() -> None:
    with suppress(FileNotFoundError), open(BUNDLE, "rb") as file:
        sys.meta_path.insert(0, _BundleImporter(mmap(file.fileno(), 0, access=ACCESS_READ)))


class _BundleImporter:
    def __init__(self, data: mmap) -> None:
        self._data = data
        self._index: dict[str, tuple[str, int, int]] = marshal.loads(data)

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name not in self._index:
            return None
        relative, _, size = self._index[name]
        source = ROOT + os.sep + relative.replace("/", os.sep)
        if not size:
            return spec_from_file_location(name, source, loader=ExtensionFileLoader(name, source))
        spec = ModuleSpec(name, self, origin=source)  # type: ignore[arg-type]  # `importlib.abc` is slow to import.
        if source.endswith("__init__.py"):
            spec.submodule_search_locations = [os.path.dirname(source)]
        return spec

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        module = ModuleType(spec.name)
        module.__file__ = spec.origin
        return module

    def exec_module(self, module: ModuleType) -> None:
        _, from_end, size = self._index[module.__name__]
        start = len(self._data) - from_end
        exec(marshal.loads(self._data[start : start + size]), vars(module))
