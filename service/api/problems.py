"""Every error as an RFC 9457 problem."""

import logging
from functools import partial
from typing import NamedTuple

import orjson
from flask import Response, current_app, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from service.api.body import drain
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
    "busy": Kind(429, "Too many odds are being worked out"),
    "internal_error": Kind(500, "The server failed"),
}


def problem(refusal: Refusal) -> Plain:
    status, title = KINDS[refusal.code]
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


def _what_is_wrong_with_the_path() -> str:
    path = request.environ.get("PATH_INFO", "")
    tidy = "/" + "/".join(filter(None, path.split("/")))
    if not any(
        rule.rule == tidy and not rule.arguments for rule in current_app.url_map.iter_rules()
    ):
        return "Check the path: /docs lists the routes."
    fault = "a doubled slash" if "//" in path else "a trailing slash"
    return f"The path has {fault}: use {tidy}."


def answer_error(error: Exception) -> Response:
    """The application's only error handler."""
    headers = {}
    match error:
        case Refusal():
            body = problem(error)
            if error.code == "busy":
                headers["Retry-After"] = "1"
        case NotFound() if request.method == "OPTIONS" and request.access_control_request_method:
            # A failed preflight would hide the 404 that follows from the browser's developer.
            return Response(status=204)
        case NotFound():
            body = problem(Refusal("not_found", _what_is_wrong_with_the_path()))
        case MethodNotAllowed():
            allowed = headers["Allow"] = ", ".join(sorted(error.valid_methods or ()))
            body = problem(Refusal("method_not_allowed", f"Use one of: {allowed}."))
        case HTTPException():
            # Routing also fails on a request for a WebSocket, and on a host that is no name.
            body = problem(Refusal("not_found", "Send plain HTTP, with a valid `Host` header."))
        case _:
            request_id = request.environ["HTTP_X_REQUEST_ID"]
            log.error(
                "request failed", exc_info=error, extra={"fields": {"request_id": request_id}}
            )
            detail = f"The fault is the server's. Report the request id {request_id}."
            body = problem(Refusal("internal_error", detail)) | {"request_id": request_id}
    response = Response(orjson.dumps(body), body["status"], headers, content_type=MEDIA_TYPE)
    response.call_on_close(partial(drain, request.stream))
    return response
