"""Reading what a phone sends."""

import hashlib
from typing import Any, TypeVar

from flask import request
from room import Json, Refusal

T = TypeVar("T")


def caller() -> str:
    """A hash of the phone's secret token, so that the database holds no secret."""
    token = request.authorization and request.authorization.token
    if not token or len(token) < 32:
        raise Refusal(401, "Send a secret of 32 characters or more as a Bearer token.")
    return hashlib.sha256(token.encode()).hexdigest()


def field(name: str, kind: type[T]) -> T:
    if (value := optional(name, kind)) is None:
        raise Refusal(422, f"Send a JSON object with `{name}`.")
    return value


def optional(name: str, kind: type[T]) -> T | None:
    body = request.get_json()
    value: Any = body.get(name) if isinstance(body, dict) else None
    if value is None or type(value) is kind:
        return value
    raise Refusal(422, f"`{name}` must be a {kind.__name__}.")


def stakes() -> Json | None:
    """The service judges these two. There is no fee, since the evening has no house."""
    sent = optional("stakes", dict)
    return None if sent is None else {name: sent.get(name) for name in ("chip_value", "currency")}


def payment() -> Json:
    texts = {name: field(name, str) for name in ("from", "to", "currency")}
    units = field("units", int)
    if not 0 < units < 2**53 or not all(0 < len(text) <= 64 for text in texts.values()):
        raise Refusal(422, "A payment has two names, a currency and an amount above 0.")
    return texts | {"units": units}
