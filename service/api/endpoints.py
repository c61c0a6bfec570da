"""The route decorator: one declaration serves a route, checks its body and documents it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import orjson
from flask import Flask, Response, request
from marshmallow import Schema

from service.api.body import read_body
from service.api.reader import read_json
from service.api.schemas.fields import ObjectField, StrictSchema
from service.api.schemas.loading import load
from service.fairness.keys import SecretKey
from service.game.plain import Plain

Keys = Sequence[SecretKey]
# Takes the server's keys, then the body's fields by name. Its docstring is the spec's text.
Handler = Callable[..., Plain]

_BODY_ERRORS = ("malformed_json", "body_too_large", "unsupported_media_type", "invalid_request")


@dataclass(frozen=True)
class Endpoint:
    path: str
    id: str
    tag: str
    handler: Handler
    body: ObjectField | None
    answer: type[Schema]
    errors: tuple[str, ...]

    @property
    def method(self) -> str:
        return "POST" if self.body else "GET"

    def serve(self, app: Flask, keys: Keys) -> None:
        def view() -> Response:
            fields = load(self.body, read_json(read_body(request))) if self.body else {}
            answer = self.handler(keys, **fields)
            return Response(orjson.dumps(answer), content_type="application/json")

        app.add_url_rule(self.path, self.id, view, methods=[self.method])


def endpoint(
    path: str,
    id: str,
    tag: str,
    body: type[StrictSchema] | None,
    answer: type[Schema],
    errors: Sequence[str] = (),
) -> Callable[[Handler], Endpoint]:
    """Declare a POST, or without a `body` a GET. `errors` are those beyond what any route has."""
    codes = (*(_BODY_ERRORS if body else ()), *errors, "method_not_allowed", "internal_error")
    part = ObjectField(body) if body else None
    return lambda handler: Endpoint(path, id, tag, handler, part, answer, codes)
