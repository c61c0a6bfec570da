"""Each room's share of the relay's threads, so that no room can take them all."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from room import Refusal


class Shares:
    def __init__(self, each: int, in_all: int, refusal: str) -> None:
        self._each, self._in_all, self._refusal = each, in_all, refusal
        self._held: list[str] = []
        self._lock = threading.Lock()

    @contextmanager
    def held(self, id: str) -> Iterator[None]:
        with self._lock:
            if self._held.count(id) >= self._each or len(self._held) >= self._in_all:
                raise Refusal(503, self._refusal)
            self._held.append(id)
        try:
            yield
        finally:
            self._held.remove(id)
