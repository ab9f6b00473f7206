"""Lets a command clean up before a signal ends it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    import signal
else:
    import _signal as signal  # The same without enumerations, which take longer to make than a small file to save.

_ENDING = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT") if hasattr(signal, name)]


class HeldSignals:
    """A context in which a signal that would end the process is held back until the block is left."""

    def __enter__(self) -> Self:
        self._received: int | None = None
        self._is_interruptible = False
        numbers = [number for number in _ENDING if signal.getsignal(number) != signal.SIG_IGN]
        self._handlers = {number: signal.signal(number, self._receive) for number in numbers}
        return self

    def __exit__(self, *exception: object) -> None:
        for number, handler in self._handlers.items():
            signal.signal(number, handler)
        if self._received:
            signal.raise_signal(self._received)

    @contextmanager
    def interruptible(self) -> Iterator[None]:
        """For long work that may be abandoned: in here, the signal raises KeyboardInterrupt."""
        try:
            self._is_interruptible = True
            if self._received:
                raise KeyboardInterrupt
            yield
        finally:
            self._is_interruptible = False

    def _receive(self, number: int, frame: object) -> None:
        self._received = self._received or number
        if self._is_interruptible:
            self._is_interruptible = False
            raise KeyboardInterrupt
