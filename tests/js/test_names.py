from contextlib import suppress

from names import name_key
from room import Refusal
from seating import checked_name

from tests.support.tools import in_node

LOOKS = "async (names) => names.map((await import('./service/web/shared/names.js')).look)"


def test_names_look_to_the_relay_as_they_do_to_the_table():
    names = [
        "D'Arcy",
        "d\u2019arcy",
        "D\xb4A",
        " a\xa0\tb ",
        "ZOE\u0308",
        "Strau\xdf",
        "\uff21l\u200b",
    ]
    names += [
        "\u3164",
        "\u2800\ufe0f",
        "\u03a3\u0391\u03a3",
        "\u0130",
        "\U0001f3b2",
        "a\x85\x1c",
        "\uff40",
    ]
    assert in_node(LOOKS, names) == list(map(name_key, names))


def test_the_page_tells_apart_whatever_the_relay_does_with_any_character_that_it_takes():
    names = []
    # The planes in between are empty or for ideographs, and the rest are for private use.
    for code in [*range(0x20100), *range(0x2F800, 0x30000), *range(0xE0000, 0xE1000)]:
        with suppress(Refusal):
            names.append(checked_name(f"Ana{chr(code)}"))
    looks = zip(names, in_node(LOOKS, names), strict=True)
    assert [ascii(name) for name, seen in looks if seen != name_key(name)] == []
    # No version of Unicode has given either a meaning.
    assert ("Ana\U0001faff" in names, "Ana\u0378" in names) == (True, False)
