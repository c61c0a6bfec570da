"""When two names are the same. The rooms have the same rule, and each example stands alone."""

import re
from unicodedata import category, normalize

_APOSTROPHES = re.compile("[`\u00b4\u02bc\u2018\u2019\u2032]")
_UNSEEN = re.compile("[\\s\u115f\u1160\u2800\ufe0f]")


def tidy(name: str) -> str:
    return " ".join(normalize("NFC", name).split())


def name_key(name: str) -> str:
    """Names that look alike have the same key. It is empty for a blank."""
    plain = _APOSTROPHES.sub("'", normalize("NFKC", _APOSTROPHES.sub("'", name)))
    seen = "".join(char for char in _UNSEEN.sub("", plain) if category(char) not in ("Cc", "Cf"))
    return normalize("NFKC", seen.upper().lower())
