"""Marks classes for mypyc, which compiles the hot modules where a C compiler exists; see `.build/compile.py`."""

from typing import TYPE_CHECKING

__all__ = ["mypyc_attr"]

if TYPE_CHECKING:
    from mypy_extensions import mypyc_attr
else:

    def mypyc_attr(**options):
        return lambda cls: cls
