"""The links that the player's page reads."""

import base64
import json
import zlib


def pack(data):
    """A fragment that holds these bytes, or this value as JSON."""
    raw = data if isinstance(data, bytes) else json.dumps(data).encode()
    return base64.urlsafe_b64encode(zlib.compress(raw, wbits=-15)).decode().rstrip("=")


def unpack(link):
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(link.partition("#")[2] + "=="), -15))


def as_forwarded(link):
    """The ways in which mail and chat pass a link on with nothing of it lost."""
    yield from (link + after for after in ("", ".", ").", ">", "&utm_source=x", "%3E", "=="))
    yield f"Your game: <{link}>. See you!"
    yield f"{link} is your game"
    yield link.replace("#", "%23")
    yield "\r\n".join(link[place : place + 72] for place in range(0, len(link), 72))
    yield link.removesuffix("_")
    yield from (
        f"{before}{link}" for before in ("Game #42: ", "#results ", "# Games\n", '{"u1": 5}\n')
    )
    yield f'Ledger: {{"u1": 578, "u2": -300}}\nLink: {link}'
    yield f"{link}\nAnd once more: {link}"
    for width in (76, len(link) // 2, 400):
        lines = [link[place : place + width] for place in range(0, len(link), width)]
        yield "\n".join([*lines, "Thanks", "Al"])
        yield "\n".join(["On Friday, the house wrote:", *(f"> > {line}" for line in lines), "Ok"])
