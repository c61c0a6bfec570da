"""A cache that is bounded in bytes, and can be read without waiting for a miss to be worked out."""

import threading
from collections import OrderedDict
from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Recent(Generic[K, V]):
    """Past `max_bytes`, the least recently used value goes."""

    def __init__(self, max_bytes: int) -> None:
        self.nbytes = 0
        self._max_bytes = max_bytes
        self._lock = threading.Lock()
        self._kept: OrderedDict[K, tuple[V, int]] = OrderedDict()

    def get(self, key: K) -> V | None:
        with self._lock:
            if key not in self._kept:
                return None
            self._kept.move_to_end(key)
            return self._kept[key][0]

    def put(self, key: K, value: V, nbytes: int) -> None:
        with self._lock:
            if key in self._kept:
                self.nbytes -= self._kept.pop(key)[1]
            self._kept[key] = value, nbytes
            self.nbytes += nbytes
            while self.nbytes > self._max_bytes:
                self.nbytes -= self._kept.popitem(last=False)[1][1]
