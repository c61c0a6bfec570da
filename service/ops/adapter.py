"""Runs a Flask app under gunicorn's `asgi` worker.

The stock adapters give a request its thread before its body has come, so a slow client holds one.
This one waits for the body on the event loop, and then makes a single hop to a thread.
"""

import asyncio
import os
import re
import sys
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from wsgiref.types import WSGIEnvironment

from flask import Flask

from service.odds.workload import MAX_CALLERS
from service.ops.uploads import Message, Receive, Upload

# How many costly requests may wait at the gate, behind the one whose turn it is.
MAX_WAITING = 64
# A roll finds one of these even when the gate's queue and that for odds are both full.
_SPARE_THREADS = 15
THREADS = MAX_WAITING + 1 + MAX_CALLERS + _SPARE_THREADS
# Set in a request's environ once its caller has gone.
HUNG_UP = "left_center_right.hung_up"
# The id of the environ of each request that has a thread, unless it has turned out to be costly.
QUICK: set[int] = set()

# A proxy may send the whole URL in place of the path.
_ORIGIN = re.compile(r"^https?://[^/]*")

Send = Callable[[Message], Awaitable[None]]


class Adapter:
    def __init__(self, app: Flask) -> None:
        self._app = app
        self._threads = ThreadPoolExecutor(THREADS, "request")

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            for stage in ("startup", "shutdown"):
                await receive()
                await send({"type": f"lifespan.{stage}.complete"})
            return
        if scope["type"] != "http":
            await send({"type": "websocket.close"})
            return
        environ, upload, work = _environ(scope), Upload(receive), None
        try:
            declared = int(environ.get("CONTENT_LENGTH", 0))
            limit = self._app.config["MAX_CONTENT_LENGTH"]
            environ["wsgi.input"] = await upload.read(declared, limit)
            QUICK.add(id(environ))
            work = self._threads.submit(self._call, environ)
            start, body = await asyncio.wrap_future(work)
        except asyncio.CancelledError:
            environ[HUNG_UP] = True
            raise
        finally:
            QUICK.discard(id(environ))
            if work and not work.done():
                # Its caller has hung up, but its thread still holds the body.
                asyncio.wrap_future(work).add_done_callback(lambda _: upload.release())
            else:
                upload.release()
        if not upload.is_whole:
            start["headers"].append((b"connection", b"close"))
        await send(start)
        await send({"type": "http.response.body", "body": body})
        await upload.drain()

    def _call(self, environ: WSGIEnvironment) -> tuple[Message, bytes]:
        start: Message = {"type": "http.response.start"}
        parts: list[bytes] = []

        def start_response(status: str, headers: list[tuple[str, str]], _: Any = None, /) -> Any:
            start["status"] = int(status[:3])
            start["headers"] = [(n.encode("latin-1"), v.encode("latin-1")) for n, v in headers]
            return parts.append

        answer = self._app(environ, start_response)
        try:
            parts += answer
        finally:
            if hasattr(answer, "close"):
                answer.close()
        return start, b"".join(parts)


def _environ(scope: Message) -> WSGIEnvironment:
    """The mapping is the one in the ASGI specification's section on WSGI."""
    # gunicorn drops this header unless it comes from a proxy that it trusts.
    forwarded = dict(scope["headers"]).get(b"script_name", b"").decode(errors="replace")
    root = (forwarded or scope["root_path"] or os.environ.get("SCRIPT_NAME", "")).rstrip("/")
    path = _ORIGIN.sub("", scope["path"])
    if f"{path}/".startswith(f"{root}/"):
        path = path.removeprefix(root)
    name, port = scope["server"] or ("localhost", 80)
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": root.encode().decode("latin-1"),
        "PATH_INFO": path.encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": name,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    for header, value in scope["headers"]:
        key, text = header.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
        key = key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"
        between = "; " if key == "HTTP_COOKIE" else ","
        environ[key] = f"{environ[key]}{between}{text}" if key in environ else text
    if "CONTENT_LENGTH" not in environ:
        environ["wsgi.input_terminated"] = True
    return environ
