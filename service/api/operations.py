"""The decorator that checks a view's body, writes its answer, and tells the spec about both."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import NamedTuple

from flask import Response
from marshmallow import Schema

from service.api import gate
from service.api.body import as_ascii_json, read_body
from service.api.schemas.loading import load
from service.api.schemas.objects import ObjectField, StrictSchema
from service.game.plain import Plain

View = Callable[[], Response]
# Takes the body's fields by name. Its docstring is the spec's text.
Handler = Callable[..., Plain]

_BODY_ERRORS = (
    "malformed_json",
    "body_too_large",
    "unsupported_media_type",
    "invalid_request",
    "busy",
)


class Operation(NamedTuple):
    id: str
    tag: str
    body: ObjectField | None
    answer: type[Schema]
    errors: tuple[str, ...]


OPERATIONS: dict[object, Operation] = {}


def operation(
    id: str,
    tag: str,
    body: type[StrictSchema] | None,
    answer: type[Schema],
    errors: Sequence[str] = (),
) -> Callable[[Handler], View]:
    """It goes under a route's decorator. `errors` are those beyond what any route has."""
    codes = (*(_BODY_ERRORS if body else ()), *errors, "method_not_allowed", "internal_error")
    field = ObjectField(body) if body else None

    def decorate(handler: Handler) -> View:
        @wraps(handler)
        def view() -> Response:
            try:
                fields = load(field, read_body()) if field else {}
                return Response(as_ascii_json(handler(**fields)), content_type="application/json")
            finally:
                # Done here, since Flask would skip our teardown hook if an operator's failed.
                gate.end_turn()

        OPERATIONS[view] = Operation(id, tag, field, answer, codes)
        return view

    return decorate
