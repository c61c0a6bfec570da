"""Words for a value that does not belong, and for what encoders and stores often do to one.

None of them quotes the value, which may be a secret.
"""

import re
from typing import Any

LEAVE_IT_OUT = (
    "This optional field is {came}, which is not a value for it. "
    "If it is not set, leave it out or send null."
)
_JSON_INSIDE = re.compile(r'\s*(\{\s*\\*["}]|\[\s*[\]\[{"\d]|"\{)')


def described(value: Any) -> str:
    match value:
        case bool():
            return "true" if value else "false"
        case str() if _JSON_INSIDE.match(value):
            return "a string that holds JSON"
        case str():
            return "a string" if value else "an empty string"
        case list():
            return "a list" if value else "an empty list"
        case dict() if value and is_blank(value):
            return "an object of empty values"
        case dict():
            return "an object" if value else "an empty object"
    return "a number" if value else "the number 0"


def advice(value: Any, wanted: str | None) -> str:
    """What to do about `value`, where the JSON type `wanted` belongs. It may be nothing."""
    match wanted, value:
        case "object" | "array", str() if _JSON_INSIDE.match(value):
            return "It was encoded twice: parse it first, and send the result."
        case "array", dict() if not value:
            return "Some encoders write an empty list as {}: send [] in its place."
        case "integer", str() if re.fullmatch(r"-?\d+(\.0+)?", value):
            return "Leave out the quotes."
        case "boolean", "true" | "false":
            return "Leave out the quotes."
        case "string", _ if not isinstance(value, str | list | dict):
            return "Put it in quotes."
    return ""


def is_blank(value: Any) -> bool:
    """Whether it is what an encoder writes for a field that was never set."""
    return not any(value.values()) if isinstance(value, dict) else not value
