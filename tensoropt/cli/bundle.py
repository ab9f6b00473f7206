"""One file with the bytecode of all the package's modules. A wheel has it, and the commands import from it.

Even a small run imports over a hundred modules. To find, check and open a `.pyc` for each takes an eighth of its time.
The file holds an index, then each module's code. The index gives their places from the end of the file.
"""

from __future__ import annotations

import marshal
import os
import sys
from contextlib import suppress
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from importlib.util import MAGIC_NUMBER
from mmap import ACCESS_READ, mmap
from types import ModuleType

_PACKAGE = os.path.dirname(os.path.dirname(__file__))
_ROOT = os.path.dirname(_PACKAGE)
_BUNDLE = os.path.join(_PACKAGE, f"bytecode-{MAGIC_NUMBER.hex()}")  # Another version of Python finds none.


def import_from_bundle() -> None:
    with suppress(FileNotFoundError), open(_BUNDLE, "rb") as file:
        sys.meta_path.insert(0, _BundleImporter(mmap(file.fileno(), 0, access=ACCESS_READ)))


class _BundleImporter:
    def __init__(self, data: mmap) -> None:
        self._data = data
        self._index: dict[str, tuple[str, int, int]] = marshal.loads(data)

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name not in self._index:
            return None
        source = _ROOT + os.sep + self._index[name][0].replace("/", os.sep)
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


def write_bundle() -> None:
    """It leaves out the modules that mypyc has compiled."""
    from pathlib import Path

    index, codes, from_end = {}, [], 0
    for path in sorted(Path(_PACKAGE).rglob("*.py")):
        if not any(path.with_suffix(suffix).exists() for suffix in EXTENSION_SUFFIXES):
            source = path.relative_to(_ROOT).as_posix()
            codes.append(code := marshal.dumps(compile(path.read_bytes(), source, "exec", dont_inherit=True)))
            from_end += len(code)
            name = source.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            index[name] = source, from_end, len(code)
    Path(_BUNDLE).write_bytes(b"".join([marshal.dumps(index), *reversed(codes)]))
