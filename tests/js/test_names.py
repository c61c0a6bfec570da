from names import look

from tests.support.tools import in_node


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
    function = "async (names) => names.map((await import('./service/web/shared/names.js')).look)"
    assert in_node(function, names) == list(map(look, names))
