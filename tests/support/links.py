"""The links that the player's page reads."""

import base64
import json
import re
import zlib

# What may come before a link's fragment, once mail or chat has made it part of a path or a query.
MANGLED = ("/verify%23", "/verify/%23", "/verify/%2523", "/verify/", "/verify", "/verify/?a=1%23")
MANGLED += ("/games/lcr/verify/", "/other/%23%0A")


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
    markdown = re.sub(r"([_.#-])", r"\\\1", f"{link}.")
    yield from (markdown, markdown.replace("\\", "%5C").replace("%5C#", "#"), f"{link}\\nBye")
    encoded = link.replace("_", "%5F").replace("-", "%2d")
    yield from (encoded, encoded.replace("#", "%23"), f"{link}%E2%80%9D 100%")
    for escaped in (markdown, encoded):
        yield "\n".join([*re.findall(".{1,76}", escaped), "Thanks", "Al"])
    yield from (
        f"{before}{link}" for before in ("Game #42: ", "#results ", "# Games\n", '{"u1": 5}\n')
    )
    yield f'Ledger: {{"u1": 578, "u2": -300}}\nLink: {link}'
    yield f"{link}\nAnd once more: {link}"
    for width in (76, len(link) // 2, 400):
        lines = [link[place : place + width] for place in range(0, len(link), width)]
        yield "\n".join([*lines, "Thanks", "Al"])
        yield "\n".join(["On Friday, the house wrote:", *(f"> > {line}" for line in lines), "Ok"])
