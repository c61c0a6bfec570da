"""A house rehearses each game, and calls it off if its own player would lose."""

import json
from collections import Counter

from tests.support.games import DEALER_KEY, names, sealed_setup, seed_of
from tests.support.links import pack
from tests.support.verify_page import check_with, opened, outcome

GUARD = {"dealer_key": DEALER_KEY}
HOUSE, VICTIM = 0, 1
SEEDS = [{"seat": seat, "seed": seed_of(seat)} for seat in range(3)]


def cheat(client, way):
    """The start, the void, the victim's latest state, and who would really have won."""
    stakes = {"chip_value": 100, "currency": "USD"}
    while True:
        start = client.ok("games", **sealed_setup(3, range(3), receipts=True, stakes=stakes))[
            "state"
        ]
        begun = client.ok("reveal", state=start, seeds=SEEDS, **GUARD)["state"]
        winner = client.ok("play", state=begun, **GUARD)["state"]["result"]["winner_seat"]
        if winner != HOUSE:
            break
    shown = client.ok("play", state=begun, max_steps=3, **GUARD)["state"]
    seen, void = {
        "at once": (shown, {"state": shown}),
        "backdated": (shown, {"state": begun}),
        "a seed is said to be late": (start, {"state": start, "seeds": SEEDS[::2]}),
        "every seed on record": (start, {"state": start, "seeds": SEEDS}),
    }[way]
    return start, client.ok("void", **void, **GUARD)["state"], seen, names(3)[winner]["name"]


def test_each_cheating_void_shows_on_the_victims_page(page, client):
    outcomes = Counter()
    for way in ["at once", "backdated", "a seed is said to be late", "every seed on record"] * 3:
        start, end, seen, winner = cheat(client, way)
        opened(page, f"/verify#{pack({'start': start, 'end': end})}")
        check_with(page, "has published", start["seal"]["public_key"])
        check_with(page, "Your seed", seed_of(VICTIM))
        check_with(page, "latest state", json.dumps({"state": seen, "events": []}))
        ended, said = outcome(page)
        wanted = {
            "backdated": ["The house has contradicted itself", "they are the proof"],
            "a seed is said to be late": ["says that your seed never came", "no seed came from P1"],
        }.get(way, ["was called off", "the stakes come back", f"{winner} would have won"])
        assert [words for words in wanted if words not in said] == [], said
        outcomes[ended] += 1
    assert outcomes == {"doubtful": 9, "invalid": 3}
