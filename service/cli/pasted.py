"""Finding a record or a key in the message that it came in, as `web/verify/pasted.js` does."""

import re
from collections.abc import Iterator
from unicodedata import category

import click

from service.cli.links import FRAGMENT, QUOTING, is_json

# Every state has this field, and other JSON in a message hardly does.
_SIGN_OF_A_GAME = '"phase"'
# A game's link is far longer, and a hashtag is shorter.
_SHORTEST_LINK = 200

_FIELD_OF_A_GAME = re.compile(r'"(phase|seal|players)\\*"')
_OPENING = re.compile(r'\{\s*"')
_STRING_OR_BRACE = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?|[{}]')
_KEY = re.compile(r"(?<![0-9a-z])[0-9a-f]{64}(?![0-9a-z])")


def record_in(message: str) -> str | None:
    """The JSON of the one game in a message. None if there is none, or the text is JSON already."""
    if is_json(message):
        return None
    records = _records(message)
    if len(records) > 1:
        raise click.ClickException("This holds several records or states. Give one at a time.")
    return next(iter(records), None)


def _records(message: str) -> set[str]:
    return {text for text in _outermost(QUOTING.sub("", message)) if _SIGN_OF_A_GAME in text}


def _outermost(text: str) -> Iterator[str]:
    """An object that is cut off gives nothing, not even the whole objects inside it."""
    end = 0
    while opening := _OPENING.search(text, end):
        depth = 0
        for token in _STRING_OR_BRACE.finditer(text, opening.start()):
            depth += {"{": 1, "}": -1}.get(token[0], 0)
            if not depth:
                break
        if depth:
            return
        end = token.end()
        yield text[opening.start() : end]


def keys_in(message: str) -> set[str]:
    """Each different key in a message."""
    invisible = {ord(char): None for char in set(message) if category(char) == "Cf"}
    text = QUOTING.sub("", message).translate(invisible).lower()
    # Mail may wrap a key, and people may write one in groups.
    readings = (text, "".join(map(str.strip, text.split("\n"))), "".join(text.split()))
    return next(filter(None, (set(_KEY.findall(reading)) for reading in readings)), set())


def holds_game(message: str) -> bool:
    links = ("".join(link.split()) for link in FRAGMENT.findall(QUOTING.sub("", message)))
    return bool(_FIELD_OF_A_GAME.search(message)) or any(len(x) >= _SHORTEST_LINK for x in links)


def holds_key_beside_game(message: str) -> bool:
    """Apart from the record, which is full of hex."""
    record = next(iter(_records(message)), "\0")
    return bool(keys_in(QUOTING.sub("", message).replace(record, " ")))
