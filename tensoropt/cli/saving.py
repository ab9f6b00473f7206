"""Gives a regular file new contents, whole or not at all, and changes nothing else about it."""

from __future__ import annotations

import errno
import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from typing import IO

from tensoropt.cli.signals import HeldSignals

_COPIED_AT_ONCE = 1 << 20


def save(path: str, pieces: Iterable[bytes]) -> None:
    """The pieces go to a draft first. It takes the file's place if it can pass for it, and is copied in if not."""
    old = writable_status(path)
    draft_path = os.path.join(os.path.dirname(path), f".tensoropt-{os.urandom(6).hex()}.tmp")
    with HeldSignals() as signals:
        try:
            with _open_draft(draft_path, old) as draft:
                with signals.interruptible():
                    draft.writelines(pieces)
                    draft.flush()
                if old is None:
                    os.replace(draft_path, path)
                elif not _replace(path, old, draft_path):
                    _overwrite(path, draft.fileno())
        finally:
            with suppress(OSError):
                os.unlink(draft_path)


def writable_status(path: str) -> os.stat_result | None:
    """None for a file that is yet to be made. A rename needs no leave to write, so this asks for it."""
    try:
        status = os.stat(path)
    except FileNotFoundError:
        return None
    if not status.st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH):  # Which would not stop root.
        raise PermissionError(errno.EACCES, "it is read-only")
    os.close(os.open(path, os.O_WRONLY))
    return status


def _open_draft(path: str, old: os.stat_result | None) -> IO[bytes]:
    mode = 0o600 if old else 0o666  # The old file may be private.
    try:
        return open(path, "xb+", opener=lambda name, flags: os.open(name, flags, mode))
    except OSError:
        if old is None:
            raise
    from tempfile import TemporaryFile  # The file can be written, though its folder cannot.

    return TemporaryFile()


def _replace(path: str, old: os.stat_result, draft_path: str) -> bool:
    """False if that would cut a hard link, or lose the owner, an access list or a mount."""
    if old.st_nlink > 1 or not hasattr(os, "listxattr"):
        return False
    try:
        os.chown(draft_path, old.st_uid, old.st_gid)
        os.chmod(draft_path, stat.S_IMODE(old.st_mode))
        if _extended_attributes(draft_path) != _extended_attributes(path):
            return False
        os.replace(draft_path, path)
    except OSError:
        return False
    return True


def _extended_attributes(path: str) -> dict[str, bytes]:
    return {name: os.getxattr(path, name) for name in os.listxattr(path)}


def _overwrite(path: str, draft: int) -> None:
    """The part beyond the old end goes first, so that a full disk shows before any old byte is lost."""
    target = os.open(path, os.O_WRONLY)
    try:
        old_size, new_size = os.fstat(target).st_size, os.fstat(draft).st_size
        try:
            _copy(draft, target, old_size, new_size)
            os.fsync(target)  # A network file system reports a full disk no sooner.
        except OSError:
            os.ftruncate(target, old_size)
            raise
        _copy(draft, target, 0, min(old_size, new_size))
        os.ftruncate(target, new_size)
    finally:
        os.close(target)


def _copy(source: int, target: int, start: int, end: int) -> None:
    while start < end:
        start += os.pwrite(target, os.pread(source, min(end - start, _COPIED_AT_ONCE), start), start)
