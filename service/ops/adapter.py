"""Runs a Flask app under gunicorn's `asgi` worker.

The stock adapters give a request its thread before its body has come, so a slow client holds one.
This one waits for the body on the event loop, and then makes a single hop to a thread.
"""

import asyncio
import re
import sys
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from wsgiref.types import WSGIEnvironment

from flask import Flask

from service.ops.uploads import Message, Receive, Upload

# More than can be waiting for costly work and for odds together, so that a roll always finds one.
THREADS = 96
# Set in a request's environ once its caller has gone.
HUNG_UP = "left_center_right.hung_up"

# A proxy may send the whole URL in place of the path.
_ORIGIN = re.compile(r"^https?://[^/]*")

Send = Callable[[Message], Awaitable[None]]


class Adapter:
    def __init__(self, app: Flask) -> None:
        self._app = app
        self._threads = ThreadPoolExecutor(THREADS, "request")

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await send({"type": "websocket.close"})
            return
        environ, upload = _environ(scope), Upload(receive)
        try:
            declared = int(environ.get("CONTENT_LENGTH", 0))
            limit = self._app.config["MAX_CONTENT_LENGTH"]
            environ["wsgi.input"] = await upload.read(declared, limit)
            loop = asyncio.get_running_loop()
            start, body = await loop.run_in_executor(self._threads, self._call, environ)
        except asyncio.CancelledError:
            environ[HUNG_UP] = True
            raise
        finally:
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
    root, path = scope["root_path"], _ORIGIN.sub("", scope["path"])
    name, port = scope["server"] or ("localhost", 80)
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": root.encode().decode("latin-1"),
        "PATH_INFO": path.removeprefix(root).encode().decode("latin-1"),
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
        environ[key] = f"{environ[key]},{text}" if key in environ else text
    if "CONTENT_LENGTH" not in environ:
        environ["wsgi.input_terminated"] = True
    return environ
