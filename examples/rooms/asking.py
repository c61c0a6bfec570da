"""Reading what a phone sends. Each schema is the body of a route, and ignores any other field."""

import hashlib
from typing import Any

from flask import request
from marshmallow import EXCLUDE, Schema, ValidationError, fields, validate
from room import Json, Refusal


def caller() -> str:
    """A hash of the phone's secret token, so that the database holds no secret."""
    # The page uses a header of its own, since a proxy's password needs `Authorization`.
    bearer = request.authorization and request.authorization.token
    token = request.headers.get("X-Rooms-Token", bearer)
    if not token or len(token) < 32:
        raise Refusal(
            401, "Send a secret of 32 characters or more as a Bearer token or X-Rooms-Token."
        )
    return hashlib.sha256(token.encode()).hexdigest()


class Body(Schema):
    class Meta:
        unknown = EXCLUDE


def read(schema: type[Body]) -> Json:
    try:
        return dict(schema().load(request.get_json() if request.get_data() else {}))
    except ValidationError as error:
        faults = (f"`{name}`: {why}" for name, why in error.messages_dict.items())
        raise Refusal(422, " ".join(faults)) from None


def _whole(**options: Any) -> fields.Integer:
    return fields.Integer(required=True, strict=True, **options)


def _flag() -> fields.Boolean:
    return fields.Boolean(required=True, truthy={True}, falsy={False})


def _label(**options: Any) -> fields.String:
    return fields.String(required=True, validate=validate.Length(1, 64), **options)


class Stakes(Body):
    """The service judges the values. There is no fee, since the evening has no house."""

    chip_value = _whole()
    currency = fields.String(required=True)


class Game(Body):
    rules = fields.Dict(required=True)
    stakes = fields.Nested(Stakes, load_default=None)


class Seen(Body):
    """The version that the phone was showing, if it says."""

    version = fields.Integer(strict=True, load_default=None)


class Name(Seen):
    name = fields.String(required=True)


class NewRoom(Game, Name):
    pass


class Answer(Body):
    claim = _label()
    agree = _flag()


class Someone(Seen):
    person = _label()


class Version(Body):
    version = _whole()


class Start(Version):
    without = fields.List(fields.String(), load_default=None)


class Move(Version):
    take = fields.List(fields.Integer(strict=True), load_default=None)


class Payment(Body):
    payer = _label(data_key="from", attribute="from")
    to = _label()
    currency = _label()
    units = _whole(validate=validate.Range(1, 2**53 - 1))
    lines = _whole()


class Strike(Body):
    line = _whole()
    struck = _flag()
