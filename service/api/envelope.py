"""What surrounds every request, errors too: its id, CORS, its metrics and its log line."""

import logging
import random
import re
from collections.abc import Callable, Collection, Iterable
from time import perf_counter
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from service.api.cors import Headers, cors_headers
from service.ops import metrics
from service.ops.logs import for_the_log
from service.settings import Settings

log = logging.getLogger("service.access")

# For a host's own formatter. That of `serve` writes the fields themselves.
_LINE = "%(method)s %(path)r %(status)d in %(ms).2f ms, request %(request_id)s"
# Behind a cache, a service that has stopped would go on looking healthy.
_NEVER_STORED = ("/healthz", "/metrics")
_REQUEST_ID = re.compile(r"[A-Za-z0-9._:=+/-]{1,128}")
# W3C Trace Context. Version ff and all-zero ids are invalid, and only a later version may go on.
_TRACEPARENT = re.compile(
    r"(?:(00)|(?!ff|00)[0-9a-f]{2})-(?!0{32})(?P<trace_id>[0-9a-f]{32})"
    r"-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}(?(1)|(?:-.*)?)"
)


def envelope(app: WSGIApplication, routes: Collection[str], settings: Settings) -> WSGIApplication:
    """Wrap `app`. A path outside `routes` is counted as `other`, so labels stay a fixed set."""

    def wrapped(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began = perf_counter()
        request_id = environ.get("HTTP_X_REQUEST_ID", "")
        if not _REQUEST_ID.fullmatch(request_id):
            # An id need only be unique, and this costs no system call.
            request_id = environ["HTTP_X_REQUEST_ID"] = random.randbytes(16).hex()

        def start(status: str, headers: Headers, error: Any = None, /) -> Callable[[bytes], object]:
            seconds, path = perf_counter() - began, environ.get("PATH_INFO") or "/"
            route = path if path in routes else "other"
            metrics.count_request(route, status[:3], seconds)
            if settings.access_log and log.isEnabledFor(logging.INFO):
                fields = {
                    "message": "request",
                    "request_id": request_id,
                    "method": environ["REQUEST_METHOD"],
                    "path": for_the_log(path),
                    "status": int(status[:3]),
                    "ms": round(seconds * 1000, 2),
                }
                if trace := _TRACEPARENT.fullmatch(environ.get("HTTP_TRACEPARENT", "")):
                    fields["trace_id"] = trace["trace_id"]
                # `log.info` would also search the stack for this line, which is always the same.
                record = log.makeRecord(log.name, logging.INFO, __file__, 0, _LINE, (fields,), None)
                record.fields = fields
                log.handle(record)
            headers += [("X-Request-ID", request_id), *cors_headers(environ, settings.cors_origins)]
            if route in _NEVER_STORED:
                headers.append(("Cache-Control", "no-store"))
            return start_response(status, headers, error)

        return app(environ, start)

    return wrapped
