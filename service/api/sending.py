"""Sending a page, a script or the spec: compressed once, and tagged by its content alone.

A file's date is no guide to its content, since some builds give every file the same one.
"""

import gzip
import mimetypes
import os
import re
from pathlib import Path
from threading import Condition
from typing import NamedTuple

from cachetools import LRUCache, cached
from flask import Response, abort, request
from werkzeug.http import generate_etag
from werkzeug.security import safe_join

_OWN_POLICY = re.compile(rb'<meta http-equiv="Content-Security-Policy" content="([^"]+)">')


class _Prepared(NamedTuple):
    # Every answer uses this one copy, so clients that never read add no memory.
    body: bytes
    compressed: bytes
    etag: str
    policy: str


def send_file(folder: str, name: str) -> Response:
    path = safe_join(folder, name)
    if not path or not os.path.isfile(path):
        abort(404)
    return send(Path(path).read_bytes(), mimetypes.guess_type(name)[0] or "text/plain")


def send(body: bytes, media_type: str) -> Response:
    prepared = _prepare(body)
    response = Response(prepared.body, mimetype=media_type)
    if request.accept_encodings["gzip"]:
        response.data, response.content_encoding = prepared.compressed, "gzip"
    # Weak, since it stands for both encodings.
    response.set_etag(prepared.etag, weak=True)
    response.vary = "Accept-Encoding"
    response.cache_control.no_cache = True
    response.headers["Content-Security-Policy"] = prepared.policy
    response.headers["X-Content-Type-Options"] = "nosniff"
    # `make_conditional` could also answer 412 or 416, which the contract does not have.
    if request.if_none_match.contains_weak(prepared.etag):
        response.status_code = 304
    return response


# The content is the key, so a page that is built again shows at once. Every file fits in the cache.
@cached(LRUCache(128), condition=Condition())
def _prepare(body: bytes) -> _Prepared:
    own = _OWN_POLICY.search(body)
    policy = own[1].decode() if own else "default-src 'none'"
    # A page cannot forbid frames by itself: only a header can.
    framed = f"{policy}; frame-ancestors 'none'"
    return _Prepared(body, gzip.compress(body, mtime=0), generate_etag(body), framed)
