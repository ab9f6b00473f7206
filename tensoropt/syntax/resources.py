"""Reads and prints the `{-# ... #-}` section. A blob passes through as text, and is not decoded."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from tensoropt.ir.registry import DIALECT_PACKAGES
from tensoropt.ir.resources import DIALECT_RESOURCES, EXTERNAL_RESOURCES, Resources
from tensoropt.ir.spelling import bare_or_quoted, quoted
from tensoropt.syntax.lexer import Token, string_value

_ALIGNMENT_END = len('"0x00000000')
_CHUNK = 1 << 16  # Small enough to stay in the processor's cache.


def add_resources(resources: Resources, sections: list[Any]) -> None:
    """From what the rule `file_metadata` gives."""
    for section, *groups in sections:
        if section.text not in (DIALECT_RESOURCES, EXTERNAL_RESOURCES):
            raise section.error(f"unknown key '{section.text}' in file metadata dictionary")
        is_external = section.text == EXTERNAL_RESOURCES
        for group, *entries in groups:
            if not is_external and group.text not in DIALECT_PACKAGES:
                raise group.error(f"dialect '{group.text}' is unknown")
            if not is_external and group.text != "builtin":
                raise group.error(f"unexpected 'resource' section for dialect '{group.text}'")
            known = resources.setdefault(section.text, {}).setdefault(group.text, {})
            for key, value in entries:
                name = string_value(key)
                if not is_external or value.text.startswith('"0x'):
                    known[name] = _blob(name, value)
                else:
                    known[name] = quoted(string_value(value)) if value.kind == "STRING" else value.text


def _blob(key: str, value: Token) -> str:
    """Its text, with upper-case digits."""
    text, complaint = value.text, f"expected hex string blob for key '{key}'"
    others = b"".join(
        [
            text[start : start + _CHUNK].encode("ascii", "replace").translate(None, b"0123456789ABCDEF")
            for start in range(0, len(text), _CHUNK)
        ]
    )
    if not text.startswith('"0x') or len(text) % 2 or others.translate(None, b"abcdef") != b'"x"':
        raise value.error(complaint)
    complaint += " to encode alignment in first 4 bytes"
    if len(text) <= _ALIGNMENT_END:
        raise value.error(complaint)
    alignment = int.from_bytes(bytes.fromhex(text[3:_ALIGNMENT_END]), "little")
    if alignment.bit_count() > 1:
        raise value.error(f"{complaint}, but got non-power-of-2 value: {alignment}")
    if len(text) == _ALIGNMENT_END + 1:
        return '"0x00000000"'  # MLIR keeps no alignment for no data.
    return text if others == b'"x"' else f'"0x{text[3:].upper()}'


def spell_resources(resources: Resources, used_keys: Iterable[str], longest: int | None) -> list[str]:
    """In pieces. Blobs that nothing uses are left out, as are values of more than `longest` characters."""
    blobs = resources.get(DIALECT_RESOURCES, {}).get("builtin", {})
    sections = {
        DIALECT_RESOURCES: {"builtin": {key: blobs[key] for key in used_keys if key in blobs}},
        EXTERNAL_RESOURCES: resources.get(EXTERNAL_RESOURCES, {}),
    }
    if not any(entries for groups in sections.values() for entries in groups.values()):
        return []
    return ["\n{-#\n", *_entries(sections, "  ", longest), "\n#-}\n"]


def _entries(entries: dict[str, Any], indent: str, longest: int | None) -> Iterator[str]:
    separator = ""
    for key, value in entries.items():
        if isinstance(value, str):
            pieces = [value] if longest is None or len(value) <= longest else []
        elif pieces := [*_entries(value, indent + "  ", longest)]:
            pieces = ["{\n", *pieces, f"\n{indent}}}"]
        if pieces:
            yield f"{separator}{indent}{bare_or_quoted(key)}: "
            yield from pieces
            separator = ",\n"
