"""Limits on uploads and downloads in flight. They use memory, so each process counts its own."""

from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Final

from rummy_service.access.caller import Caller
from rummy_service.access.limits import TooFast

_DOWNLOADS: Final = 2
_BYTES: Final = 16 * 2**20


class Transfers:
    def __init__(self, *, limited: bool) -> None:
        self._is_limited, self._held = limited, Counter[tuple[str, str]]()

    def download(self, caller: Caller) -> AbstractContextManager[None]:
        detail = f"You have {_DOWNLOADS} downloads open. Let one finish."
        return self._holding(("downloads", caller.account), 1, _DOWNLOADS, detail)

    def buffer(self, caller: Caller, size: int) -> AbstractContextManager[None]:
        """Reserve `size` bytes while a request's body arrives or a long reply is sent."""
        detail = "Too much is being sent to or from your address at once. Let some of it finish."
        return self._holding(("bytes", caller.payer), min(size, _BYTES), _BYTES, detail)

    @contextmanager
    def _holding(self, key: tuple[str, str], amount: int, most: int, detail: str) -> Iterator[None]:
        if self._is_limited and self._held[key] + amount > most:
            raise TooFast(detail, seconds=5)
        self._held[key] += amount
        try:
            yield
        finally:
            self._held[key] -= amount
            if not self._held[key]:
                del self._held[key]
