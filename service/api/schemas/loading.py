"""Checking a whole body, and turning marshmallow's nested messages into JSON pointers."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from marshmallow import ValidationError

from service.api.schemas.fields import MAX_FAULTS
from service.api.schemas.objects import ObjectField
from service.game.refusal import Refusal


def load(body: ObjectField, value: Any) -> Any:
    try:
        return body.deserialize(value) if value is None else body.read(value)
    except ValidationError as error:
        faults = list(islice(_faults("", error.messages), MAX_FAULTS))
    pointer, detail = faults[0]
    # Raised directly: storing the error would keep the request's body alive.
    raise Refusal("invalid_request", f"{pointer or 'The body'}: {detail}").at(faults)


def _faults(pointer: str, messages: Any) -> Iterator[tuple[str, str]]:
    if isinstance(messages, list):
        yield from ((pointer, message) for message in messages)
        return
    for key, inner in messages.items():
        # An unknown field's name has a slash before it, so that none can pass for `_schema`.
        token = str(key).removeprefix("/").replace("~", "~0").replace("/", "~1")
        yield from _faults(pointer if key == "_schema" else f"{pointer}/{token}", inner)
