"""Letting browsers call the service from other origins."""

import re
from collections.abc import Collection
from wsgiref.types import WSGIEnvironment

Headers = list[tuple[str, str]]

_EXPOSED = ("Access-Control-Expose-Headers", "X-Request-ID, Retry-After, Allow")
_HEADER_NAMES = re.compile(r"[\w!#$%&'*+.^`|~, \t-]{1,8192}", re.ASCII)


def cors_headers(environ: WSGIEnvironment, origins: Collection[str] | None) -> Headers:
    """The CORS headers of any answer to this request. `origins` of None allows every origin."""
    if origins is None:
        headers = [("Access-Control-Allow-Origin", "*"), _EXPOSED]
    elif (origin := environ.get("HTTP_ORIGIN", "")) in origins:
        headers = [("Access-Control-Allow-Origin", origin), _EXPOSED, ("Vary", "Origin")]
    else:
        return [("Vary", "Origin")]
    if environ["REQUEST_METHOD"] == "OPTIONS":
        # The service has no cookies or credentials, so a gateway's or tracer's headers do no harm.
        asked = environ.get("HTTP_ACCESS_CONTROL_REQUEST_HEADERS", "")
        allowed = asked if _HEADER_NAMES.fullmatch(asked) else "Content-Type, X-Request-ID"
        headers += [
            ("Access-Control-Allow-Methods", "GET, POST"),
            ("Access-Control-Allow-Headers", allowed),
            ("Access-Control-Max-Age", "86400"),
        ]
    return headers
