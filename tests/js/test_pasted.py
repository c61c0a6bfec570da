"""The page and the command find the same record or key in a message."""

import json

import pytest
from click.testing import CliRunner

from service.cli import command
from service.cli.findings import RULE_WORDS
from tests.support.games import RULES, vectors
from tests.support.links import pack
from tests.support.tools import in_node
from tests.support.voids import cheat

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
BOTH_KEYS, WITH_KEY = f"new {'0' * 64}, old {KEY}", [f"{LINK} key: {KEY}", f"{KEY}:\n{RECORD}"]
NO_KEYS = {BOTH_KEYS: "Which is the house", KEY + "0": "64", KEY[1:]: "64"}
NO_KEYS |= dict.fromkeys([*WITH_KEY, RECORD], "proves nothing")


def verified(game, key, *more):
    arguments = ["verify", "-", "--json", *(["--public-key", key] if key else []), *more]
    return CliRunner().invoke(command, arguments, input=game.encode())


def on_the_page(call, texts):
    script = f"""async (texts) => {{
      const {{ readText }} = await import("./service/web/verify/input.js");
      const {{ readOwnKeys }} = await import("./service/web/verify/own-keys.js");
      const {{ holdsKeyBesideGame, holdsOnlyKeys }} =
        await import("./service/web/verify/pasted.js");
      return Promise.all(texts.map(async (text) => {call}).map((answer) => answer.catch(String)));
    }}"""
    return in_node(script, list(texts))


def test_the_page_finds_a_record_or_says_why_not():
    assert on_the_page('readText(text, "It")', RECORDS) == [GAME] * len(RECORDS)
    answers = on_the_page('readText(text, "It")', NO_RECORDS)
    for answer, cause in zip(answers, NO_RECORDS.values(), strict=True):
        assert cause in answer


def test_the_page_finds_a_key_or_asks_which():
    assert on_the_page("readOwnKeys(text)", KEYS) == [[KEY]] * len(KEYS)
    answers = on_the_page("readOwnKeys(text)", NO_KEYS)
    for answer, cause in zip(answers, NO_KEYS.values(), strict=True):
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


def test_several_keys_count_once_the_player_says_that_all_are_the_houses():
    answers = on_the_page("readOwnKeys(text, text)", [BOTH_KEYS, RECORD])
    assert (answers[0], "proves nothing" in answers[1]) == (["0" * 64, KEY], True)
    ways = [(BOTH_KEYS, "--all-keys"), (KEY, "--public-key", "f" * 64)]
    ways += [(BOTH_KEYS.replace(KEY, "f" * 64), "--all-keys"), (RECORD, "--all-keys")]
    assert [verified(RECORD, *way).exit_code for way in ways] == [0, 0, 1, 2]


def test_both_say_why_a_key_beside_the_game_is_not_used():
    messages = [*WITH_KEY, LINK, RECORD, *RECORDS]
    wanted = [message in WITH_KEY for message in messages]
    assert on_the_page("holdsKeyBesideGame(text)", messages) == wanted
    results = [verified(message, None) for message in messages]
    assert ["proves nothing" in result.stderr for result in results] == wanted
    assert {result.exit_code for result in results} == {3}


def test_the_command_warns_of_a_start_that_is_not_the_players_own():
    starts = [GAME["start"], GAME["start"] | {"owed": None}, GAME["start"] | {"pot": 1}, {"a": 1}]
    own = "--start", json.dumps(GAME["start"])
    results = [verified(json.dumps(GAME | {"start": start}), KEY, *own) for start in starts]
    assert [(result.exit_code, "differs" in result.stderr) for result in results] == [
        *[(0, False)] * 2,
        *[(0, True)] * 2,
    ]


def test_the_command_checks_the_records_latest_state_beside_the_players_own(client):
    def verdict(game, its_seen):
        own = "--seen", json.dumps(game["start"])
        key = game["start"]["seal"]["public_key"]
        result = verified(json.dumps(game | {"seen": its_seen}), key, *own)
        return result.exit_code, "does not fit" in result.stderr

    assert [verdict(GAME, seen) for seen in (None, GAME["start"], GAME["end"])] == [(0, False)] * 3
    assert [verdict(GAME, seen) for seen in (GAME["end"] | {"pot": 1}, {"a": 1})] == [(0, True)] * 2
    start, end, seen, _ = cheat(client, "backdated")
    assert verdict({"start": start, "end": end}, seen) == (1, False)


def test_both_have_the_same_sentence_for_each_house_rule():
    script = """async (all) => {
      const { describeTerms } = await import("./service/web/verify/player.js");
      return all.map((rules) => describeTerms({ rules })[0].split(". ").slice(1).join(". "));
    }"""
    words = [
        [RULE_WORDS[name](rules[name]) for name in rules if name != "variant"] for rules in RULES
    ]
    assert in_node(script, RULES) == list(map(" ".join, words))
