import json
from pathlib import Path

import pytest
from lcr import Refused

# A sealed game's dice follow from its start, its seeds and the server's key. So under
# `--example-key`, a start that you have stored always ends in the same way.
START = json.loads(Path(__file__).with_name("start.json").read_text(encoding="utf-8"))
DEALER_KEY = "example-dealer-key-use-a-random-one"
SEEDS = [{"seat": 0, "seed": "example-seed-of-ana-use-a-random-one"}]


def test_a_stored_sealed_game_is_settled_with_a_known_winner(api):
    begun = api.post("games/reveal", state=START, seeds=SEEDS, dealer_key=DEALER_KEY)
    end = api.post("games/play", state=begun["state"], dealer_key=DEALER_KEY)

    assert end["state"]["result"]["winner_seat"] == 1
    assert ([payout["net"] for payout in end["payouts"]], end["fee"]) == ([-200, 190], 10)
    verdict = api.post("games/verify", start=START, end=end["state"])
    assert (verdict["valid"], verdict["payouts"]) == (True, end["payouts"])


def test_an_edited_state_is_refused(api):
    with pytest.raises(Refused) as refusal:
        api.post("games/reveal", state=START | {"pot": 5}, seeds=SEEDS, dealer_key=DEALER_KEY)

    assert refusal.value.code == "bad_signature"


def test_a_seeded_open_game_always_ends_in_the_same_way(api):
    players = [{"name": "Ana"}, {"name": "Ben"}, {"name": "Cy"}]
    update = api.post(
        "games", players=players, rules={"variant": "wild"}, first_seat=1, seed="demo"
    )
    while "next" in update:
        update = api.post(f"games/{update['next']['action']}", state=update["state"])

    assert (update["state"]["step"], update["state"]["result"]["winner_seat"]) == (32, 0)
