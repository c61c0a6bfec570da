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
