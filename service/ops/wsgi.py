"""Between HTTP and WSGI: a request becomes an environ, and the app's answer becomes bytes."""

import io
import json
import sys
import time
from email.utils import formatdate
from functools import lru_cache
from http import HTTPStatus
from typing import Any, NamedTuple
from urllib.parse import unquote_to_bytes, urlsplit
from wsgiref.types import WSGIApplication, WSGIEnvironment

import h11

_SAME_FOR_ALL = {
    "wsgi.version": (1, 0),
    "wsgi.url_scheme": "http",
    "wsgi.errors": sys.stderr,
    "wsgi.multithread": True,
    "wsgi.multiprocess": True,
    "wsgi.run_once": False,
    "wsgi.input_terminated": True,
    "SCRIPT_NAME": "",
    "SERVER_NAME": "localhost",
    "SERVER_PORT": "80",
}


class Answer(NamedTuple):
    status: str
    headers: list[tuple[str, str]]
    body: bytes

    def as_bytes(self, keep_alive: bool) -> bytes:
        lines = "".join([f"{name}: {value}\r\n" for name, value in self.headers])
        head = (
            f"HTTP/1.1 {self.status}\r\nDate: {_date(int(time.time()))}\r\n"
            f"Connection: {'keep-alive' if keep_alive else 'close'}\r\n{lines}\r\n"
        )
        return head.encode("latin-1") + self.body


@lru_cache(maxsize=1)
def _date(second: int) -> str:
    return formatdate(second, usegmt=True)


class _BrokenBody(io.BytesIO):
    def read(self, size: int | None = None) -> bytes:
        raise OSError("the body is cut off or badly chunked")


def environ_of(request: h11.Request) -> WSGIEnvironment:
    path, _, query = request.target.decode("latin-1").partition("?")
    if not path.startswith("/"):
        # A proxy may send the whole URL.
        path = urlsplit(path).path
    environ: WSGIEnvironment = _SAME_FOR_ALL | {
        "REQUEST_METHOD": request.method.decode(),
        "PATH_INFO": unquote_to_bytes(path).decode("latin-1"),
        "QUERY_STRING": query,
        "SERVER_PROTOCOL": f"HTTP/{request.http_version.decode()}",
    }
    for name, value in request.headers.raw_items():
        # In an environ, a name with an underscore could pass for one with a hyphen.
        if b"_" not in name:
            key, text = name.decode().upper().replace("-", "_"), value.decode("latin-1")
            key = key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"
            environ[key] = f"{environ[key]},{text}" if key in environ else text
    return environ


def call(app: WSGIApplication, environ: WSGIEnvironment, body: bytes | None) -> Answer:
    """The whole of an answer. A `body` of None did not arrive whole, which the app reports."""
    started: list[Any] = []
    parts: list[bytes] = []

    def start_response(status: str, headers: list[tuple[str, str]], _: Any = None, /) -> Any:
        started[:] = status, headers
        return parts.append

    stream = _BrokenBody() if body is None else io.BytesIO(body)
    answer = app(environ | {"wsgi.input": stream}, start_response)
    try:
        parts += answer
    finally:
        if hasattr(answer, "close"):
            answer.close()
    return Answer(started[0], started[1], b"".join(parts))


def bad_http(status: int, detail: str) -> Answer:
    """The refusal of a request that never reaches the app, in the form of the app's own."""
    problem = {
        "type": "urn:left-center-right:problem:bad_http",
        "title": "The request cannot be read as HTTP",
        "status": status,
        "detail": detail,
        "code": "bad_http",
    }
    body = json.dumps(problem).encode()
    headers = [("Content-Type", "application/problem+json"), ("Content-Length", str(len(body)))]
    return Answer(f"{status} {HTTPStatus(status).phrase}", headers, body)
