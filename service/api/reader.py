"""Reading JSON strictly: whatever two parsers might read differently is refused."""

import json
import re
from typing import Any, NoReturn

import jiter

from service.game.refusal import Refusal

# The densest valid body, a mebibyte of `takes`, has 95,000.
MAX_BRACKETS = 100_000

# Known mistakes, by how the text begins.
_WRONG_TEXTS = {
    r"\s*$": "The JSON is empty: send an object.",
    r".{0,3}\0": "The JSON looks like UTF-16: encode it as UTF-8.",
    r"\s*(%7[Bb]|%5[Bb]|\{%22|[\w%.\[\]-]{1,99}=)": (
        "This is URL-encoded, as a form is: send the JSON itself, with nothing escaped."
    ),
    r'\s*("\{"|\{\s*\\")': (
        "The JSON's own quotes are escaped, so it was encoded twice: encode it once."
    ),
    r"\s*\[object Object\]": (
        "This is an object that was turned into text: encode it with JSON.stringify."
    ),
}
# Plainer words for the parser's, by a part of them.
_CAUSES = {
    "EOF while": "it is cut off, so send all of it",
    "hex escape": "a string holds a lone surrogate, half of a character",
    "recursion limit": "it nests too deep",
    "InvalidOperation": "number out of range",
}
# And by the text where it stopped.
_STRAYS = {
    rb"[/#]": "JSON has no comments",
    rb"NaN|Infinity": "NaN and Infinity are not JSON, so send a number",
}


def read_json(raw: bytes, encoding: str = "utf-8") -> Any:
    """Parse a document. A number with a fraction becomes a Decimal, so that nothing is rounded."""
    try:
        text = raw.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        fault = f"Byte {error.start} is not {encoding.upper()}, and may be Windows-1252 (ANSI)"
        _refuse(f"{fault}: encode the JSON as UTF-8.")
    try:
        return jiter.from_json(
            text.encode(),
            allow_inf_nan=False,
            catch_duplicate_keys=True,
            float_mode="decimal",
            cache_mode="keys",
        )
    except ValueError as error:
        _refuse(_explain(text, str(error)))


def count_brackets(raw: bytes) -> int:
    return raw.count(b"{") + raw.count(b"[")


def check_brackets(raw: bytes) -> None:
    """Each list or object takes some fifty times its size in memory, so count them first."""
    if count_brackets(raw) > MAX_BRACKETS:
        _refuse(f"The JSON has over {MAX_BRACKETS:,} brackets, far more than any game needs.")


def quoted(name: str) -> str:
    """A caller's field name, made safe and short enough for a message."""
    return json.dumps(name[:24] + "..." if len(name) > 24 else name)


def _refuse(detail: str) -> NoReturn:
    raise Refusal("malformed_json", detail) from None


def _explain(text: str, error: str) -> str:
    for start, advice in _WRONG_TEXTS.items():
        if re.match(start, text):
            return advice
    cause, _, place = error.rpartition(" at line ")
    line, column = map(int, place.split(" column "))
    if repeated := re.fullmatch(r'Detected duplicate key "(.*)"', cause, re.DOTALL):
        cause = f"the key {quoted(repeated[1])} is repeated in one object, so keep one"
    elif known := [words for part, words in _CAUSES.items() if part in cause]:
        cause = known[0]
    else:
        # The parser counts a column in bytes.
        rest = text.split("\n", line)[line - 1].encode()[max(column - 1, 0) :]
        cause = next((words for stray, words in _STRAYS.items() if re.match(stray, rest)), cause)
    return f"This is not JSON. Fix line {line}, column {column}: {cause}."
