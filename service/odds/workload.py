"""Bounding the costly work of one process."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from typing import Any, TypeVar

from service.game.refusal import Refusal

MAX_CALLERS = 16

T = TypeVar("T")


class Workload:
    """Runs one job at a time, on a thread of its own, which also keeps its memory in one arena.

    At most `max_callers` wait at once, so that they cannot take all of the server's threads, and a
    job that has not begun after `patience` seconds is dropped. Either way the caller hears `busy`.
    """

    def __init__(self, max_callers: int = MAX_CALLERS, patience: float = 1.0) -> None:
        self._places = threading.Semaphore(max_callers)
        self._patience = patience
        self._thread = ThreadPoolExecutor(1, "odds")
        self._lock = threading.Lock()
        self._jobs: dict[Hashable, tuple[int, Future[Any]]] = {}

    def run(self, job: Callable[[], T], key: Hashable, size: int = 0) -> T:
        """The result of `job`, or of a job under way with the same key and at least this size."""
        if not self._places.acquire(blocking=False):
            raise _busy()
        try:
            return self._wait(self._join(job, key, size))
        except CancelledError:
            raise _busy() from None
        finally:
            self._places.release()
            with self._lock:
                self._jobs = {key: job for key, job in self._jobs.items() if not job[1].done()}

    def _join(self, job: Callable[[], T], key: Hashable, size: int) -> Future[T]:
        with self._lock:
            known = self._jobs.get(key)
            if not known or known[0] < size or known[1].done():
                known = self._jobs[key] = size, self._thread.submit(job)
            return known[1]

    def _wait(self, future: Future[T]) -> T:
        try:
            return future.result(self._patience)
        except TimeoutError:
            # This does nothing to a job that has begun.
            future.cancel()
            return future.result()


def _busy() -> Refusal:
    return Refusal("busy", "Too many odds are being worked out: ask again in a second.")
