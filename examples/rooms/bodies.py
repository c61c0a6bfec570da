"""Reading what a phone sends. Each schema is the body of a route, and ignores any other field."""

import hashlib
from functools import partial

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


def read(body: Schema) -> Json:
    try:
        sent = request.get_json() if request.get_data() else {}
        return dict(body.load(sent))
    except RecursionError:
        raise Refusal(400, "The body is nested too deeply.") from None
    except ValidationError as error:
        faults = (f"`{name}`: {why}" for name, why in error.messages_dict.items())
        raise Refusal(422, " ".join(faults)) from None


def _require_flat(rules: Json) -> None:
    if any(isinstance(value, list | dict) for value in rules.values()):
        raise ValidationError("A rule cannot be a list or an object.")


def _body(named: Json) -> Schema:
    return Schema.from_dict(named)(unknown=EXCLUDE)


_WHOLE = fields.Integer(required=True, strict=True)
_UNITS = fields.Integer(required=True, strict=True, validate=validate.Range(1, 2**53 - 1))
_flag = partial(fields.Boolean, truthy={True}, falsy={False})
_TEXT = fields.String(required=True)
# The version that the phone was showing, for the routes where it need not say.
_SEEN = fields.Integer(strict=True, load_default=None)
_RULES = fields.Dict(required=True, validate=_require_flat)
# The service judges the values. There is no fee, since the evening has no house.
_STAKES = fields.Nested(_body({"chip_value": _WHOLE, "currency": _TEXT}), load_default=None)

NEW_ROOM = _body({"name": _TEXT, "rules": _RULES, "stakes": _STAKES})
GAME = _body({"rules": _RULES, "stakes": _STAKES})
SEEN = _body({"version": _SEEN})
NAME = _body({"version": _SEEN, "name": _TEXT})
SOMEONE = _body({"version": _SEEN, "person": _TEXT})
VERSION = _body({"version": _WHOLE})
AGREEMENT = _body({"version": _WHOLE, "is_in": _flag(load_default=True)})
MOVE = _body({"version": _WHOLE, "take": fields.List(_WHOLE, load_default=None)})
ANSWER = _body({"claim": _TEXT, "agree": _flag(required=True)})
PAYMENT = _body({"from": _TEXT, "to": _TEXT, "currency": _TEXT, "units": _UNITS, "lines": _WHOLE})
STRIKE = _body({"line": _WHOLE, "struck": _flag(required=True)})
