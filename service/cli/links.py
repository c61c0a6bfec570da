"""Finding the record in a link that has come through mail or chat, as `web/verify/link.js` does."""

import base64
import binascii
import re
import zlib
from contextlib import suppress

import click

# Whatever follows the base64url, such as a full stop or `&utm_source=x`, is not part of it.
LINK = re.compile(r"[^{]*?(?:#|%23)([\w-][\w\s-]*)", re.ASCII)


def unpack(link: re.Match[str], most: int) -> bytes:
    """At most `most` bytes. DEFLATE marks its own end, so no guess can make up for lost content."""
    # Mail may wrap a long link over several lines.
    words = link[1].split()
    for fragment in (words[0], "".join(words)):
        # Chat takes a final `_` for the end of italics, and drops it.
        for dropped in ("", "_", "__"):
            inflater = zlib.decompressobj(wbits=-15)
            with suppress(binascii.Error, zlib.error):
                packed = base64.urlsafe_b64decode(f"{fragment}{dropped}==")
                record = inflater.decompress(packed, most)
                if inflater.eof or len(record) == most:
                    return record
    raise click.ClickException(
        "The link is cut off or damaged. Copy all of it, or ask for it again."
    )
