"""The data that a file's `{-# ... #-}` section holds."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tensoropt.ir.program import Program

DIALECT_RESOURCES, EXTERNAL_RESOURCES = "dialect_resources", "external_resources"

# Section, then group, then key, to the value as it prints. A blob is `"0x`, four bytes of alignment, the data and `"`.
Resources = dict[str, dict[str, dict[str, str]]]


def resource_bytes(program: Program, key: str) -> bytes | None:
    """The data of `dense_resource<key>`, or None where the file omits it."""
    blob = program.resources.get(DIALECT_RESOURCES, {}).get("builtin", {}).get(key)
    return None if blob is None else bytes.fromhex(blob[len('"0x00000000') : -1])
