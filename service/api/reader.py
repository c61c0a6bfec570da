"""Reading JSON strictly: whatever two parsers might read differently is refused."""

import json
import re
from collections import Counter
from decimal import Decimal
from typing import Any, NoReturn

from service.game.refusal import Refusal

MAX_DEPTH = 32

_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_URL_ENCODED = re.compile(r"\s*(%7B|%5B|\{%22|[\w%.\[\]-]{1,99}=)", re.IGNORECASE)
_ESCAPED = re.compile(r'\s*("\{"|\{\s*\\")')
_TOO_DEEP = f"The JSON nests more than {MAX_DEPTH} deep: flatten it."


def read_json(raw: bytes, encoding: str = "utf-8") -> Any:
    """Parse a document. A number with a fraction becomes a Decimal, so that nothing is rounded."""
    try:
        text = raw.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        _refuse(f"Byte {error.start} is not {encoding.upper()}: encode the JSON as UTF-8.")
    try:
        value = _parse(text)
    except json.JSONDecodeError as error:
        _refuse(_syntax(text, error))
    except RecursionError:
        _refuse(_TOO_DEEP)
    if text.count("{") + text.count("[") > MAX_DEPTH:
        _check_depth(value)
    if _SURROGATE_ESCAPE.search(text):
        _check_surrogates(value)
    return value


def quoted(name: str) -> str:
    """A caller's field name, made safe and short enough for a message."""
    return json.dumps(name[:24] + "..." if len(name) > 24 else name)


def _refuse(detail: str) -> NoReturn:
    raise Refusal("malformed_json", detail)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        _refuse(f"The key {quoted(key)} is repeated in one object: keep one.")
    return found


def _constant(name: str) -> NoReturn:
    _refuse(f"{name} is not JSON: send a number.")


def _exact(number: str) -> Decimal:
    """A Python function, so that other threads get a turn while a long list is parsed."""
    return Decimal(number)


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_constant=_constant, parse_float=_exact)
_VAST_DECODER = json.JSONDecoder(
    object_pairs_hook=_object, parse_constant=_constant, parse_int=_exact
)


def _parse(text: str) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError:
        raise
    except (ValueError, ArithmeticError):
        # Thousands of digits, or a vast exponent. That is still JSON, so the schema refuses it.
        return _VAST_DECODER.decode(text)


def _syntax(text: str, error: json.JSONDecodeError) -> str:
    if not text.strip():
        return "The JSON is empty: send an object."
    if "\0" in text[:4]:
        return "The JSON looks like UTF-16: encode it as UTF-8."
    if _URL_ENCODED.match(text):
        return "This is URL-encoded, as a form is: send the JSON itself, with nothing escaped."
    if _ESCAPED.match(text):
        return "The JSON's own quotes are escaped, so it was encoded twice: encode it once."
    if text.strip() == "[object Object]":
        return "This is an object that was turned into text: encode it with JSON.stringify."
    if error.pos >= len(text.rstrip()):
        return f"The JSON is cut off at line {error.lineno}: send all of it."
    cause = error.msg.removesuffix(" at").removesuffix(" starting")
    if text[error.pos] in "/#":
        cause = "JSON has no comments"
    elif text[error.pos] in "]}" and text[: error.pos].rstrip().endswith(","):
        cause = "JSON has no trailing comma"
    place = f"line {error.lineno}, column {error.colno}, at {quoted(text[error.pos])}"
    return f"This is not JSON. Fix {place}: {cause}."


def _check_depth(value: Any) -> None:
    level = [value] if type(value) in (dict, list) else []
    for _ in range(MAX_DEPTH):
        level = [
            item
            for parent in level
            for item in (parent.values() if type(parent) is dict else parent)
            if type(item) is dict or type(item) is list
        ]
        if not level:
            return
    _refuse(_TOO_DEEP)


def _check_surrogates(value: Any) -> None:
    try:
        json.dumps(value, ensure_ascii=False, default=str).encode()
    except UnicodeEncodeError:
        _refuse("A string holds a lone surrogate, half of a character: send all of it.")
