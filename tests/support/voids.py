"""A house rehearses each game, and calls it off if its own player would lose."""

from tests.support.games import DEALER_KEY, names, sealed_setup, seed_of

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
