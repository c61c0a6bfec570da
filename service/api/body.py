"""JSON into and out of a request."""

import json
import time
from typing import Any

import msgspec
from flask import request
from werkzeug.exceptions import ClientDisconnected, RequestEntityTooLarge

from service.api import gate
from service.api.reader import check_brackets, read_json
from service.game.refusal import Refusal

# At its slowest, on a list of fractions.
_PARSING_SECONDS_A_BYTE = 1e-7


def read_body() -> Any:
    _check_media_type()
    try:
        # Werkzeug keeps it, so a hook may read it too.
        body = request.get_data()
        # Werkzeug cuts a chunked body off at the limit, without a word.
        is_full = request.content_length is None and len(body) == request.max_content_length
        if is_full and request.input_stream.read(1):
            raise RequestEntityTooLarge
    except ClientDisconnected:
        raise Refusal("malformed_json", "The body is cut off or badly chunked: resend.") from None
    if gate.is_costly_to_read(body):
        check_brackets(body)
        gate.wait_for_turn()
        # The parser holds the interpreter from start to end, so quick requests get as long first.
        time.sleep(len(body) * _PARSING_SECONDS_A_BYTE)
    return read_json(body)


def _check_media_type() -> None:
    environ = request.environ
    media_type = environ.get("CONTENT_TYPE", "").partition(";")[0].strip().lower()
    if media_type != "application/json":
        detail = "Send JSON, with the header `Content-Type: application/json`."
        if media_type == "application/x-www-form-urlencoded":
            detail = f"The body is labelled as a URL-encoded form. {detail}"
        raise Refusal("unsupported_media_type", detail)
    if environ.get("HTTP_CONTENT_ENCODING", "identity").lower() != "identity":
        detail = "Send the body uncompressed, without a `Content-Encoding` header."
        raise Refusal("unsupported_media_type", detail)


def as_ascii_json(value: Any) -> bytes:
    """Some clients read `application/json` as Latin-1, which would change a signed name."""
    # msgspec is many times faster on a long game, but cannot write `\u` escapes.
    written = msgspec.json.encode(value)
    return written if written.isascii() else json.dumps(value, separators=(",", ":")).encode()
