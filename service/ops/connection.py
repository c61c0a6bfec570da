"""One client's connection. Waiting for a client takes no thread, and every wait has an end.

Nothing is read until it is wanted, so a client that sends too much fills the kernel's buffer and
not this process. h11 does the parsing.
"""

import asyncio
import logging
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from time import monotonic, sleep
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

import h11

from service.lanes import Lane, NeedsThread, on_event_loop
from service.ops import wsgi
from service.ops.wsgi import Answer
from service.settings import MAX_BODY

# Longer than a load balancer's usual 60 seconds, so it never reuses a connection just closed.
KEEP_ALIVE_SECONDS = 75
# How long a client may send nothing, in a request or before its first one.
STALL_SECONDS = 10
# How long it may take over sending a whole request, or over reading a whole answer.
TRANSFER_SECONDS = 60
# Once the worker is stopping, how long an idle connection has to begin a last request.
LAST_CALL_SECONDS = 0.2

_MAX_HEAD = 64 * 1024
# The largest body that is parsed on the event loop. That takes a few milliseconds at most.
_SMALL_BODY = 32 * 1024
# Requests that hold a large body, a thread or a large answer. This bounds a worker's memory.
_COSTLY_AT_ONCE = 40

log = logging.getLogger(__name__)


class Shared:
    """What the connections of one worker have in common."""

    def __init__(self, app: WSGIApplication) -> None:
        self.app = app
        self.threads = {lane: ThreadPoolExecutor(lane.value, lane.name) for lane in Lane}
        self.costly_places = asyncio.Semaphore(_COSTLY_AT_ONCE)
        self.stopping = False


class Connection:
    def __init__(self, client: socket.socket, shared: Shared) -> None:
        self._client, self._shared = client, shared
        self._loop = asyncio.get_running_loop()
        # What came after the last request, from a client that does not wait for answers.
        self._unread = b""
        self._has_place = False
        self._wait: asyncio.Timeout | None = None
        # Whether it is between requests, and since when it has been silent.
        self.is_idle = True
        self.silent_since: float | None = None

    async def serve(self) -> None:
        on_event_loop.set(True)
        # A timeout is an OSError too. Either way the client is gone, or is treated so.
        with self._client, suppress(OSError):
            self._client.setblocking(False)
            self._client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            patience = STALL_SECONDS
            while await self._await_request(patience) and await self._exchange():
                patience = KEEP_ALIVE_SECONDS
                # A client whose next request is always ready must not keep the loop to itself.
                await asyncio.sleep(0)
            await self._hang_up()

    def cut_wait(self, seconds: float) -> None:
        """Give up on the client unless it sends something this soon."""
        if self._wait and not self._wait.expired():
            self._wait.reschedule(self._loop.time() + seconds)

    async def _await_request(self, patience: float) -> bool:
        self.is_idle, deadline = True, monotonic() + patience
        # Some clients send a stray line ending after a body.
        while not (begun := self._unread.lstrip(b"\r\n")):
            self._unread = await self._receive(deadline)
            if not self._unread:
                return False
        self.is_idle, self._unread = False, begun
        return True

    async def _exchange(self) -> bool:
        """Read a request and answer it. Returns whether another may follow."""
        try:
            answer, keep_alive = await self._answer()
            keep_alive = keep_alive and not self._shared.stopping
            await self._send(answer.as_bytes(keep_alive))
            return keep_alive
        finally:
            if self._has_place:
                self._has_place = False
                self._shared.costly_places.release()

    async def _answer(self) -> tuple[Answer, bool]:
        parser = h11.Connection(h11.SERVER, _MAX_HEAD)
        parser.receive_data(self._unread)
        deadline = monotonic() + TRANSFER_SECONDS
        try:
            environ = wsgi.environ_of(await self._next_event(parser, deadline))
            if "CONTENT_LENGTH" in environ and "HTTP_TRANSFER_ENCODING" in environ:
                raise ValueError("a proxy might see another end of the body")
            body = await self._read_body(parser, environ, deadline)
        except TimeoutError:
            return wsgi.bad_http(408, "The request stalled before its end: send it again."), False
        except (h11.RemoteProtocolError, ValueError) as error:
            # Not the error's own words, which quote the bytes. Those may be a body with a secret.
            log.warning("Invalid request")
            detail = "Send valid HTTP/1.1, with a `Host` and under 64 KiB of headers."
            return wsgi.bad_http(getattr(error, "error_status_hint", 400), detail), False
        self._unread = parser.trailing_data[0]
        # The body is not all read, or the client has asked to close.
        is_last = parser.their_state in (h11.SEND_BODY, h11.ERROR, h11.MUST_CLOSE)
        return await self._run(environ, body), not is_last

    async def _read_body(
        self, parser: h11.Connection, environ: WSGIEnvironment, deadline: float
    ) -> bytes | None:
        """None if it is broken. Of one that is too large, only enough for the app to refuse it."""
        if int(environ.get("CONTENT_LENGTH", 0)) > MAX_BODY:
            return b""
        if parser.they_are_waiting_for_100_continue:
            await self._send(b"HTTP/1.1 100 Continue\r\n\r\n")
        body = bytearray()
        try:
            while len(body) <= MAX_BODY:
                event = await self._next_event(parser, deadline)
                if not isinstance(event, h11.Data):
                    break
                body += event.data
                if len(body) > _SMALL_BODY:
                    await self._take_place()
                if event.chunk_end:
                    # A body may come in a million chunks.
                    await asyncio.sleep(0)
        except h11.RemoteProtocolError:
            return None
        return bytes(body)

    async def _run(self, environ: WSGIEnvironment, body: bytes | None) -> Answer:
        app, lane = self._shared.app, Lane.COMPUTING
        if len(body or b"") <= _SMALL_BODY:
            try:
                return wsgi.call(app, environ, body)
            except NeedsThread as slow:
                lane = slow.lane
        await self._take_place()
        threads = self._shared.threads[lane]
        return await self._loop.run_in_executor(threads, _call_on_thread, app, environ, body)

    async def _take_place(self) -> None:
        if not self._has_place:
            self._has_place = await self._shared.costly_places.acquire()

    async def _next_event(self, parser: h11.Connection, deadline: float) -> Any:
        while (event := parser.next_event()) is h11.NEED_DATA:
            parser.receive_data(await self._receive(min(deadline, monotonic() + STALL_SECONDS)))
        return event

    async def _receive(self, deadline: float) -> bytes:
        """Empty once the client has hung up."""
        now = monotonic()
        if now > deadline:
            raise TimeoutError
        # A busy client has usually sent more already, and then no timer is needed.
        with suppress(BlockingIOError):
            return self._client.recv(_SMALL_BODY)
        last_call = self.is_idle and self._shared.stopping
        try:
            async with asyncio.timeout(LAST_CALL_SECONDS if last_call else deadline - now) as wait:
                self._wait, self.silent_since = wait, now
                return await self._loop.sock_recv(self._client, _SMALL_BODY)
        finally:
            self._wait = self.silent_since = None

    async def _send(self, data: bytes) -> None:
        sent = 0
        with suppress(BlockingIOError):
            sent = self._client.send(data)
        if sent < len(data):
            async with asyncio.timeout(TRANSFER_SECONDS):
                await self._loop.sock_sendall(self._client, memoryview(data)[sent:])

    async def _hang_up(self) -> None:
        """Closing with bytes unread would reset the connection, and could destroy the answer."""
        self.is_idle, deadline = True, monotonic() + STALL_SECONDS
        self._client.shutdown(socket.SHUT_WR)
        while await self._receive(deadline):
            await asyncio.sleep(0)


def _call_on_thread(app: WSGIApplication, environ: WSGIEnvironment, body: bytes | None) -> Answer:
    # In some builds of Python, a thread inherits the context that started it.
    on_event_loop.set(False)
    if len(body or b"") > _SMALL_BODY:
        # Parsing may hold the interpreter from start to end, so the loop gets its turn first.
        sleep(0.003)
    return wsgi.call(app, environ, body)
