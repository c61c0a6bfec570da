"""The page and the command find the same record or key in a message."""

import json

import pytest
from click.testing import CliRunner

from service.cli import command
from tests.support.games import vectors
from tests.support.links import pack
from tests.support.tools import in_node

PASTED = vectors("pasted")
GAME = vectors("receipts")[0]["request"]
KEY = GAME["start"]["seal"]["public_key"]
RECORD, LINK = json.dumps(GAME), f"https://example.com/verify#{pack(GAME)}"
PRETTY = json.dumps(GAME, indent=2)

RECORDS = [
    *(message.replace("RECORD", RECORD) for message in PASTED["records"]),
    f'He said "here, game #4: {{"u1": 5}} and {RECORD}" :-}}',
    "You wrote:\n" + "".join(f"> {line}\r\n" for line in PRETTY.splitlines()),
    f"{RECORD}\nand again\n{RECORD}",
]
NO_RECORDS = {
    f"Your game: {RECORD[:-1]}": "JSON",
    f"{RECORD} and {json.dumps(GAME['start'])}": "several records",
    'x {"' + '\\"' * 200_000: "JSON",
}
KEYS = [
    *(message.replace("KEY", KEY) for message in PASTED["keys"]),
    f"_{KEY.upper()}_, I repeat: {KEY}",
    f"> Our key is {KEY[:40]}\r\n> {KEY[40:]} as ever",
    " ".join(KEY[place : place + 8] for place in range(0, 64, 8)),
    f"\ufeff{KEY[:9]}\u200b{KEY[9:]}",
    json.dumps({"keys": [{"key_id": "0" * 8, "public_key": KEY}]}),
]
NO_KEYS = {f"old {'0' * 64}, new {KEY}": "Which is the house", KEY + "0": "64", KEY[1:]: "64"}


def verified(game, key):
    arguments = ["verify", "-", "--json", "--public-key", key]
    return CliRunner().invoke(command, arguments, input=game.encode())


def on_the_page(call, texts):
    script = f"""async (texts) => {{
      const {{ readText }} = await import("./service/web/verify/input.js");
      const {{ readKey }} = await import("./service/web/verify/keys.js");
      const {{ holdsOnlyKeys }} = await import("./service/web/verify/pasted.js");
      return Promise.all(texts.map(async (text) => {call}).map((answer) => answer.catch(String)));
    }}"""
    return in_node(script, list(texts))


def test_the_page_finds_a_record_or_says_why_not():
    assert on_the_page('readText(text, "It")', RECORDS) == [GAME] * len(RECORDS)
    answers = on_the_page('readText(text, "It")', NO_RECORDS)
    for answer, cause in zip(answers, NO_RECORDS.values(), strict=True):
        assert cause in answer


def test_the_page_finds_a_key_or_asks_which():
    assert on_the_page("readKey(text)", KEYS) == [KEY] * len(KEYS)
    for answer, cause in zip(on_the_page("readKey(text)", NO_KEYS), NO_KEYS.values(), strict=True):
        assert cause in answer


def test_a_key_that_comes_with_a_game_is_not_taken_as_the_houses():
    with_games = [f"{LINK} key: {KEY}", RECORD, RECORD[:900], json.dumps(RECORD)]
    assert on_the_page("holdsOnlyKeys(text)", [*KEYS, *with_games]) == (
        [True] * len(KEYS) + [False] * len(with_games)
    )


def test_the_command_gives_the_same_verdict_for_each_message(tmp_path):
    (tmp_path / "key.txt").write_text(f"Here is the key {KEY}\r\n", encoding="utf-16")
    clean = verified(RECORD, KEY)
    results = [verified(message, KEY) for message in RECORDS]
    results += [verified(RECORD, message) for message in (*KEYS, str(tmp_path / "key.txt"))]
    assert {(result.exit_code, result.stdout) for result in results} == {(0, clean.stdout)}


@pytest.mark.parametrize(
    ("game", "key", "cause"),
    [
        *((game, KEY, cause) for game, cause in NO_RECORDS.items()),
        *((RECORD, key, cause) for key, cause in NO_KEYS.items()),
        (f"key: {KEY}", KEY, "This is a key"),
    ],
    ids=lambda value: value[:12],
)
def test_the_command_names_what_is_ambiguous(game, key, cause):
    result = verified(game, key)
    assert (result.exit_code > 0, result.stdout, cause in result.stderr) == (True, "", True)
