"""Getting a request's bytes, within the limits."""

from contextlib import suppress
from typing import IO

from flask import Request

from service.game.refusal import Refusal
from service.settings import MAX_BODY

_MAX_DRAINED = 16 * MAX_BODY


def read_body(request: Request) -> bytes:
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

    declared = request.content_length or 0
    try:
        # One byte too many, since a chunked body declares no length.
        body = _read(request.stream, MAX_BODY + 1) if declared <= MAX_BODY else b""
    except Exception:
        # Each server has exceptions of its own for a broken upload.
        raise Refusal("malformed_json", "The body is cut off or badly chunked: resend.") from None
    if max(declared, len(body)) > MAX_BODY:
        raise Refusal("body_too_large", f"Send a body of at most 1 MiB ({MAX_BODY} bytes).")
    if len(body) < declared:
        raise Refusal("malformed_json", "The body is shorter than its `Content-Length`: resend.")
    return body


def drain(stream: IO[bytes]) -> None:
    """Drop the rest of a refused body. Most clients read no answer until they have sent it all."""
    with suppress(Exception):
        for _ in range(_MAX_DRAINED // 2**16):
            if not stream.read(2**16):
                return


def _read(stream: IO[bytes], size: int) -> bytes:
    body = b""
    while len(body) < size and (part := stream.read(size - len(body))):
        body += part
    return body
