"""Reads and prints the `{-# ... #-}` section. A blob passes through as text, and is not decoded."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from tensoropt.ir.asm_printer import bare_or_quoted, quoted
from tensoropt.ir.builtin.resources import BLOB_HEADER, DIALECT_RESOURCES, EXTERNAL_RESOURCES, Excerpt, Resources
from tensoropt.ir.registry import DIALECT_PACKAGES
from tensoropt.syntax.lexer import Token, string_value


def add_resources(resources: Resources, sections: list[Any], text: str) -> None:
    """From what the rule `file_metadata` made of a part of `text`."""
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
                if not is_external or text.startswith('"0x', value.start):
                    known[name] = _blob(name, value, text)
                else:
                    known[name] = Excerpt(quoted(string_value(value)) if value.kind == "STRING" else value.text)


def _blob(key: str, value: Token, text: str) -> Excerpt:
    """Checked, and with upper-case digits."""
    blob, complaint = Excerpt(text, value.start, value.end), f"expected hex string blob for key '{key}'"
    header = text[value.start : value.start + BLOB_HEADER]
    others = b"".join([it.encode("ascii", "replace").translate(None, b"0123456789ABCDEF") for it in blob.chunks()])
    if not header.startswith('"0x') or len(blob) % 2 or others.translate(None, b"abcdef") != b'"x"':
        raise value.error(complaint)
    complaint += " to encode alignment in first 4 bytes"
    if len(blob) <= BLOB_HEADER:
        raise value.error(complaint)
    alignment = int.from_bytes(bytes.fromhex(header[3:]), "little")
    if alignment.bit_count() > 1:
        raise value.error(f"{complaint}, but got non-power-of-2 value: {alignment}")
    if len(blob) == BLOB_HEADER + 1:
        return Excerpt('"0x00000000"')  # MLIR keeps no alignment for no data.
    return blob if others == b'"x"' else Excerpt(f'"0x{str(blob)[3:].upper()}')


def print_resources(resources: Resources, used_keys: Iterable[str], longest: int | None) -> Iterator[str]:
    """In pieces. Blobs that nothing uses are left out, as are values of more than `longest` characters."""
    blobs = resources.get(DIALECT_RESOURCES, {}).get("builtin", {})
    sections = {
        DIALECT_RESOURCES: {"builtin": {key: blobs[key] for key in used_keys if key in blobs}},
        EXTERNAL_RESOURCES: resources.get(EXTERNAL_RESOURCES, {}),
    }
    if any(entries for groups in sections.values() for entries in groups.values()):
        for piece in ["\n{-#\n", *_entries(sections, "  ", longest), "\n#-}\n"]:
            yield from [piece] if isinstance(piece, str) else piece.chunks()


def _entries(entries: dict[str, Any], indent: str, longest: int | None) -> Iterator[str | Excerpt]:
    separator = ""
    for key, value in entries.items():
        pieces: list[str | Excerpt]
        if isinstance(value, Excerpt):
            pieces = [value] if longest is None or len(value) <= longest else []
        elif pieces := [*_entries(value, indent + "  ", longest)]:
            pieces = ["{\n", *pieces, f"\n{indent}}}"]
        if pieces:
            yield f"{separator}{indent}{bare_or_quoted(key)}: "
            yield from pieces
            separator = ",\n"
