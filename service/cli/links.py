"""Finding the record in a link that has come through mail or chat, as `web/verify/link.js` does."""

import base64
import binascii
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import unquote

import click

# Base64url, with any line breaks and escapes that mail or chat has added.
FRAGMENT = re.compile(r"(?:#|%23)\s*([\w\\%-][\w\s\\%-]*)", re.ASCII)

QUOTING = re.compile(r"^[ \t>]*>", re.MULTILINE)
_MOST_LINKS = 30


def unpack(message: str, most: int) -> bytes | None:
    """At most `most` bytes of the record in its link. None if it holds no whole link."""
    links = sorted(FRAGMENT.findall(QUOTING.sub("", message)), key=len, reverse=True)
    if not links or is_json(message):
        return None
    games = {next(_inflated(link.split(), most), None) for link in links[:_MOST_LINKS]} - {None}
    if len(games) > 1:
        raise click.ClickException("This holds the links of several games. Give one at a time.")
    return next(iter(games), None)


def _inflated(words: list[str], most: int) -> Iterator[bytes]:
    """DEFLATE and JSON mark their own ends, so no guess can make up for lost content."""
    # Mail may wrap a link. It then ends at, or just before, the first line of another length.
    odd = next((n for n, word in enumerate(words) if n > 1 and len(word) != len(words[1])), 1)
    for end in dict.fromkeys((1, 2, odd, odd + 1, len(words))):
        fragment = _unescaped("".join(words[:end]))
        # Chat takes a final `_` for the end of italics, and drops it.
        for dropped in ("", "_", "__"):
            inflater = zlib.decompressobj(wbits=-15)
            with suppress(binascii.Error, zlib.error):
                packed = base64.urlsafe_b64decode(f"{fragment}{dropped}==")
                record = inflater.decompress(packed, most)
                # By chance, a wrong guess may inflate too.
                if len(record) == most or (inflater.eof and is_json(record)):
                    yield record


def _unescaped(fragment: str) -> str:
    r"""An encoder may write `_` as `%5F`, and Markdown as `\_`. Text after the link is dropped."""
    plain = unquote(fragment).replace("\\_", "_").replace("\\-", "-")
    return re.split(r"[^\w-]", plain, maxsplit=1, flags=re.ASCII)[0]


def is_json(text: str | bytes) -> bool:
    with suppress(ValueError, RecursionError):
        json.loads(text)
        return True
    return False
