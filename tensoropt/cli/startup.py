"""Keeps a command's start short."""

from __future__ import annotations

import sys
from importlib.util import find_spec, module_from_spec


def defer_package(name: str) -> None:
    """Lets a package's modules be imported one by one. Its `__init__` runs when something in it is first asked for."""
    spec = None if name in sys.modules else find_spec(name)
    if spec is None or (loader := spec.loader) is None:
        return
    package = sys.modules[name] = module_from_spec(spec)

    def load(attribute: str) -> object:
        del package.__getattr__
        loader.exec_module(package)
        return getattr(package, attribute)

    vars(package)["__getattr__"] = load
