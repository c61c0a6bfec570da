"""A gunicorn worker that serves all of its clients from one event loop.

gunicorn's threaded worker gives each slow client a thread. Its ASGI worker has no limit on
connections, and on SIGTERM it drops requests that were sent but not yet accepted.
"""

import asyncio
import logging
import os
import resource
import signal
import socket
import sys
import tempfile
from contextlib import suppress
from time import monotonic
from typing import Any

from gunicorn.workers.base import Worker

from service.ops.connection import LAST_CALL_SECONDS, Connection, Shared

MAX_CONNECTIONS = 1_000
# For logs, metrics, pages and imports.
_OTHER_FILES = 64
# How many clients are let in, or dropped to make room, in one turn of the loop.
_BATCH = 32

log = logging.getLogger(__name__)


class LoopWorker(Worker):  # type: ignore[misc]
    def __init__(self, *args: Any) -> None:
        # This runs in the master, which would die if it could not make the heartbeat file.
        try:
            os.makedirs(tempfile.gettempdir(), exist_ok=True)
        except OSError:
            tempfile.tempdir = None
        super().__init__(*args)

    def run(self) -> None:
        # The loop waits this long after each system call while a thread computes.
        # Python's default of 5 ms would hold up every quick request.
        sys.setswitchinterval(0.0005)
        asyncio.run(self._serve())

    async def _serve(self) -> None:
        told_to_stop = asyncio.Event()
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, told_to_stop.set)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])
        door = _Door(self.sockets[0].sock, Shared(self.wsgi))
        while self.alive and not told_to_stop.is_set() and os.getppid() == self.ppid:
            self.notify()
            with suppress(TimeoutError):
                await asyncio.wait_for(told_to_stop.wait(), 1)
        await door.close(self.cfg.graceful_timeout)


def hold_sigterm_across_forks() -> None:
    """A new worker would miss a SIGTERM that came before it had a handler of its own."""
    os.register_at_fork(
        before=lambda: signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM]),
        after_in_parent=lambda: signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM]),
    )


def _connection_limit() -> int:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # Twice over, since a worker that is stopping also lets in all who wait.
    wanted = 2 * MAX_CONNECTIONS + _OTHER_FILES
    soft, most = (wanted if n == resource.RLIM_INFINITY else n for n in (soft, hard))
    files = max(soft, min(wanted, most))
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    limit = min(MAX_CONNECTIONS, max(1, files - _OTHER_FILES))
    if limit < MAX_CONNECTIONS:
        advice = f"Raise `ulimit -n` from {files} to {wanted}."
        log.warning("The limit on open files allows %d connections. %s", limit, advice)
    return limit


class _Door:
    """Lets clients in, as many as there is room for. The rest wait in the kernel's queue."""

    def __init__(self, listener: socket.socket, shared: Shared) -> None:
        self._listener, self._shared = listener, shared
        self._loop = asyncio.get_running_loop()
        self._limit = _connection_limit()
        self._inside: dict[asyncio.Task[None], Connection] = {}
        self._next_warning = 0.0
        self._open()

    async def close(self, seconds: float) -> None:
        """Answer every request that has been sent, for as long as `seconds` allow."""
        self._shared.stopping = True
        self._loop.remove_reader(self._listener)
        for connection in self._inside.values():
            if connection.is_idle:
                connection.cut_wait(LAST_CALL_SECONDS)
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._empty_the_queue()
                self._listener.close()
                if self._inside:
                    await asyncio.wait(self._inside)

    async def _empty_the_queue(self) -> None:
        while True:
            try:
                self._admit_one()
            except BlockingIOError:
                return
            except OSError:
                await asyncio.sleep(0.01)

    def _open(self) -> None:
        if not self._shared.stopping:
            self._loop.add_reader(self._listener, self._admit)

    def _admit(self) -> None:
        if len(self._inside) >= self._limit:
            self._make_room(f"all {self._limit} connections are in use")
            return
        try:
            for _ in range(min(_BATCH, self._limit - len(self._inside))):
                self._admit_one()
        except (BlockingIOError, ConnectionAbortedError):
            return
        except OSError as error:
            self._make_room(str(error.strerror))

    def _admit_one(self) -> None:
        connection = Connection(self._listener.accept()[0], self._shared)
        task = self._loop.create_task(connection.serve())
        self._inside[task] = connection
        task.add_done_callback(self._inside.pop)

    def _make_room(self, cause: str) -> None:
        """Drop those who have been silent for longest, if that is over a second."""
        now = monotonic()
        if now >= self._next_warning:
            self._next_warning = now + 60
            log.warning("New clients must wait, and silent ones are dropped: %s", cause)
        silences = {each: now - (each.silent_since or now) for each in self._inside.values()}
        for connection in sorted(silences, key=silences.__getitem__)[-_BATCH:]:
            if silences[connection] > 1:
                connection.cut_wait(0)
        self._loop.remove_reader(self._listener)
        self._loop.call_later(0.02, self._open)
