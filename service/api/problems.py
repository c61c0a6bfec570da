"""Every error as an RFC 9457 problem."""

import logging
import re
from collections.abc import Iterable
from typing import NamedTuple

from flask import Response, current_app, request
from werkzeug import exceptions
from werkzeug.sansio.response import Response as BaseResponse

from service.api.body import as_ascii_json
from service.game.plain import Plain
from service.game.refusal import Refusal

MEDIA_TYPE = "application/problem+json"

log = logging.getLogger(__name__)


class Kind(NamedTuple):
    status: int
    title: str


KINDS = {
    "malformed_json": Kind(400, "The body is not JSON"),
    "unknown_key": Kind(403, "The server does not have the game's key"),
    "bad_signature": Kind(403, "The state is not as it was signed"),
    "bad_dealer_key": Kind(403, "The dealer key is wrong or missing"),
    "not_found": Kind(404, "There is no such route"),
    "method_not_allowed": Kind(405, "The route does not take this method"),
    "impossible_state": Kind(409, "The state contradicts the rules"),
    "wrong_phase": Kind(409, "The game is not waiting for this move"),
    "illegal_roll": Kind(409, "The dice do not fit this turn"),
    "illegal_take": Kind(409, "The take is against the rules"),
    "illegal_leave": Kind(409, "This player cannot leave"),
    "wrong_seed": Kind(409, "The seeds do not match the hashes"),
    "illegal_setup": Kind(409, "The set-up does not fit the game"),
    "sealing_disabled": Kind(409, "The server has no key to seal with"),
    "too_costly": Kind(409, "The answer would take too much work"),
    "body_too_large": Kind(413, "The body is too large"),
    "unsupported_media_type": Kind(415, "The body is not sent as JSON"),
    "invalid_request": Kind(422, "The body breaks the schema"),
    "busy": Kind(429, "The server is busy"),
    "internal_error": Kind(500, "The server failed"),
}


# An `HTTPException` of one of these statuses gets the API's own code. Any other is named after it.
_CODES = {
    404: "not_found",
    405: "method_not_allowed",
    408: "bad_http",
    413: "body_too_large",
    415: "unsupported_media_type",
    429: "busy",
    500: "internal_error",
}


def problem(refusal: Refusal, kind: Kind | None = None) -> Plain:
    status, title = kind or KINDS[refusal.code]
    body: Plain = {
        "type": f"urn:left-center-right:problem:{refusal.code}",
        "title": title,
        "status": status,
        "detail": refusal.detail,
        "code": refusal.code,
    }
    if refusal.faults:
        body["errors"] = [{"pointer": at, "detail": detail} for at, detail in refusal.faults]
    return body


def answer_refusal(refusal: Refusal) -> Response:
    return _answer(problem(refusal))


def answer_http_error(error: exceptions.HTTPException) -> BaseResponse:
    """Flask sends here whatever routing, a hook or an extension raises, and any other failure."""
    if error.response:
        return error.response
    status = error.code or 500
    if status == 404 and request.method == "OPTIONS" and request.access_control_request_method:
        # A failed preflight would hide the 404 that follows from the browser's developer.
        return Response(status=204)
    code = _CODES.get(status) or re.sub(r"\W+", "_", error.name.lower())
    body = problem(Refusal(code, _detail(error)), KINDS.get(code) or Kind(status, error.name))
    if isinstance(error, exceptions.InternalServerError):
        request_id = body["request_id"] = request.headers.get("X-Request-ID")
        extra = {"fields": {"message": "request failed", "request_id": request_id}}
        log.error("request %s failed", request_id, exc_info=error.original_exception, extra=extra)
    if isinstance(error, exceptions.MethodNotAllowed) and error.valid_methods:
        error.valid_methods = sorted(error.valid_methods)
    return _answer(body, error.get_headers())


def _answer(body: Plain, headers: Iterable[tuple[str, str]] = ()) -> Response:
    response = Response(as_ascii_json(body), body["status"], headers, content_type=MEDIA_TYPE)
    if body["code"] == "busy":
        response.headers.setdefault("Retry-After", "1")
    return response


def _detail(error: exceptions.HTTPException) -> str:
    """The words that it was raised with, or else better ones than Werkzeug's stock."""
    stock = exceptions.default_exceptions.get(error.code or 500)
    if not stock or error.description != stock.description:
        return str(error.description)
    match error:
        case exceptions.NotFound():
            return _what_is_wrong_with_the_path()
        case exceptions.MethodNotAllowed(valid_methods=[*methods]):
            return f"Use one of: {', '.join(sorted(methods))}."
        case exceptions.RequestTimeout():
            return "The body stalled before its end: send the request again."
        case exceptions.RequestEntityTooLarge() if request.max_content_length:
            return f"Send a body of at most {request.max_content_length:,} bytes."
        case exceptions.TooManyRequests():
            return "The server has no room for this request now: send it again shortly."
        case exceptions.InternalServerError():
            request_id = request.headers.get("X-Request-ID")
            return f"The fault is the server's. Report the request id {request_id}."
    return str(error.description)


def _what_is_wrong_with_the_path() -> str:
    path = request.environ.get("PATH_INFO", "")
    tidy = "/" + "/".join(filter(None, path.split("/")))
    routes = (rule.rule for rule in current_app.url_map.iter_rules() if not rule.arguments)
    if path == tidy or tidy not in routes:
        return "Check the path: /docs lists the routes."
    fault = "a doubled slash" if "//" in path else "a trailing slash"
    return f"The path has {fault}: use {tidy}."
