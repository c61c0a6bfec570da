"""Games that released versions issued.

Those in `games.json` use the default take throughout. Those in `records.json` have chosen takes,
leaves and voids.

If a test here fails, the change would strand stored games. Never record a game again.
"""

import json
from pathlib import Path

import pytest

from tests.support.games import DEALER_KEY, RULES
from tests.support.released import as_released, digest, is_released, replayed


def recorded(name):
    return {
        f"{file.parent.name} {game['name']}": game
        for file in sorted(Path(__file__).parent.glob(f"*/{name}.json"))
        for game in json.loads(file.read_text(encoding="utf-8"))
    }


GAMES, RECORDS = recorded("games"), recorded("records")
SEALED = [name for name, game in GAMES.items() if "seal" in game["start"]]


@pytest.mark.parametrize("name", GAMES)
def test_a_recorded_game_opens_at_every_step_and_gets_the_same_answers(client, name):
    game = GAMES[name]
    guard = {"dealer_key": DEALER_KEY} if name in SEALED else {}
    updates = replayed(client, game["start"])
    assert client.ok("play", state=game["end"], **guard)["state"] == updates[-1]["state"]
    updates = [as_released(update, name.split()[0]) for update in updates]
    assert digest(updates) == game["updates_sha256"]


@pytest.mark.parametrize("name", SEALED)
def test_a_recorded_sealed_game_verifies_for_ever(keyless, name):
    assert keyless.ok("verify", start=GAMES[name]["start"], end=GAMES[name]["end"])["valid"]


@pytest.mark.parametrize("name", RECORDS)
def test_a_recorded_receipt_opens_and_gets_the_same_verdict_for_ever(client, keyless, name):
    request, verdict = RECORDS[name]["request"], RECORDS[name]["verdict"]
    assert verdict.items() <= as_released(keyless.ok("verify", **request), name.split()[0]).items()
    reopened = client.ok("play", state=request["end"], dealer_key=DEALER_KEY)
    assert (reopened["state"], reopened["payouts"]) == (request["end"], verdict["payouts"])


def test_every_released_rule_set_has_a_recorded_sealed_game():
    pinned = [GAMES[name]["start"]["rules"] for name in SEALED]
    released = [rules for rules in RULES if is_released(rules)]
    assert released
    assert [rules for rules in released if rules not in pinned] == []
