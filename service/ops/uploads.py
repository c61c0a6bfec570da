"""Waiting for bodies, within bounds on time and memory."""

import asyncio
import io
from collections.abc import Awaitable, Callable
from contextlib import suppress
from math import inf
from time import monotonic
from typing import Any

from werkzeug import exceptions

# How long a client may send nothing of its body, and how long it may take over all of it.
STALL_SECONDS = 10
UPLOAD_SECONDS = 60
# The bodies of one worker share this much memory. Past it, only small ones are taken.
MAX_HELD = 32 * 2**20
SMALL_BODY = 32 * 2**10
# Pieces that have come already are read with no pause, so a body in tiny ones must make way.
_PIECES_IN_A_TURN = 64

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]


class _Unread(io.RawIOBase):
    """In place of a body that was not read. Whoever asks for it gets the cause, inside Flask."""

    def __init__(self, cause: type[exceptions.HTTPException]) -> None:
        self._cause = cause

    def readinto(self, _: Any) -> int:
        raise self._cause


class Upload:
    """One request's body. It counts against `MAX_HELD` until it is released."""

    # Only the event loop's thread changes it.
    _held_by_all = 0

    def __init__(self, receive: Receive) -> None:
        self._receive = receive
        self._body = io.BytesIO()
        self._held = self._pieces = 0
        self.is_whole = False

    async def read(self, declared: int, limit: int | None) -> io.IOBase:
        most = inf if limit is None else limit
        body, deadline = self._body, monotonic() + UPLOAD_SECONDS
        while max(declared, self._held) <= most:
            if self.is_whole:
                body.seek(0)
                return body
            if self._held > SMALL_BODY and Upload._held_by_all > MAX_HELD:
                return self._give_up(exceptions.TooManyRequests)
            try:
                size = body.write(await self._next(min(STALL_SECONDS, deadline - monotonic())))
            except TimeoutError:
                return self._give_up(exceptions.RequestTimeout)
            self._held += size
            Upload._held_by_all += size
        return self._give_up(exceptions.RequestEntityTooLarge)

    def release(self) -> None:
        Upload._held_by_all -= self._held
        self._held = 0
        self._body.close()

    async def drain(self) -> None:
        """Closing with bytes unread would reset the connection, and could destroy the answer."""
        deadline = monotonic() + STALL_SECONDS
        with suppress(TimeoutError):
            while not self.is_whole and monotonic() < deadline:
                await self._next(deadline - monotonic())

    def _give_up(self, cause: type[exceptions.HTTPException]) -> _Unread:
        self.release()
        return _Unread(cause)

    async def _next(self, seconds: float) -> bytes:
        self._pieces += 1
        if self._pieces % _PIECES_IN_A_TURN == 0:
            await asyncio.sleep(0)
        async with asyncio.timeout(seconds):
            message = await self._receive()
        # gunicorn reports its own timeout as a disconnection.
        if message["type"] == "http.disconnect":
            raise TimeoutError
        self.is_whole = not message["more_body"]
        chunk: bytes = message["body"]
        return chunk
