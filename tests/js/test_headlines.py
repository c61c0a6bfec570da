"""The first thing that the page at `/verify` says of a record."""

from collections import Counter

from tests.support.games import vectors
from tests.support.sealed import DEALER, first_game
from tests.support.tools import in_node
from tests.support.voids import VICTIM, cheat

HONEST = vectors("receipts")[0]["request"]
CASES = {case["name"]: case for case in vectors("records")}
KEY = HONEST["start"]["seal"]["public_key"]
SIGNED = first_game(bool, receipts=True)
UNFINISHED = SIGNED._replace(end=DEALER.sign(SIGNED.start._replace(step=1))).request()
WITHOUT_A_KEY = [
    (HONEST, "doubtful", "Who signed this is not checked yet"),
    (HONEST | {"public_key": KEY}, "doubtful", "Who signed this is not checked yet"),
    (vectors("verify")[0]["request"], "doubtful", "This game is not signed"),
    (HONEST["start"], "doubtful", "This is the start of a game"),
    (UNFINISHED, "doubtful", "This game is not finished"),
    (CASES["a void after the reveal"]["record"], "doubtful", "This game was called off"),
    (
        CASES["amounts raised, and the key cut out"]["record"],
        "invalid",
        "This game is not valid",
    ),
    (CASES["a key of small order"]["record"], "invalid", "This game is not valid"),
]
HEADLINES = """async (cases) => {
  const load = (name) => import(`./service/web/verify/${name}.js`);
  const modules = await Promise.all(["headline", "record", "verdict"].map(load));
  const [{ headline }, { readRecord }, { verify }] = modules;
  return Promise.all(cases.map(async ([given, own]) => {
    const record = readRecord(given);
    return headline(record, await verify(record), own, record.start.players.map((x) => x.name));
  }));
}"""


def test_without_the_players_key_nothing_is_green():
    said = in_node(HEADLINES, [(record, {}) for record, _, _ in WITHOUT_A_KEY])
    assert [tuple(each[:2]) for each in said] == [case[1:] for case in WITHOUT_A_KEY]


def test_each_cheating_void_shows_on_the_victims_page(client):
    cases, wanted = [], []
    for way in ["at once", "backdated", "a seed is said to be late", "every seed on record"] * 3:
        start, end, seen, winner = cheat(client, way)
        own = {
            "key": start["seal"]["public_key"],
            "seedHash": start["players"][VICTIM]["seed_hash"],
        }
        cases.append(({"start": start, "end": end, "seen": seen}, own))
        words = {
            "backdated": ["The house has contradicted itself", "they are the proof"],
            "a seed is said to be late": ["says that your seed never came", "no seed came from P1"],
        }
        usual = ["was called off", "the stakes come back", f"{winner} would have won"]
        wanted.append(words.get(way, usual))
    headlines = in_node(HEADLINES, cases)
    for said, words in zip(headlines, wanted, strict=True):
        assert [each for each in words if each not in " ".join(said)] == [], said
    assert Counter(outcome for outcome, _, _ in headlines) == {"doubtful": 9, "invalid": 3}
