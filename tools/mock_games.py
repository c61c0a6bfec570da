"""Records the published games in examples/mock/games. `make spec` runs it."""

import json
import logging
from itertools import count
from pathlib import Path
from unittest import mock

from service.app import create_app
from service.fairness import sealing
from service.fairness.keys import EXAMPLE_KEY
from service.fairness.seeds import sha256
from tests.support.games import RULES

FOLDER = Path(__file__).parents[1] / "examples/mock/games"
PLAYERS = [{"name": name} for name in ("Ana", "Ben", "Cy")]
SEED, GUARD = (
    "example-seed-of-ana-use-a-random-one",
    {"dealer_key": "example-dealer-key-" + "0" * 16},
)
SETUPS = {
    # Each is named after its house rule, or else its variant.
    **{[*rules.values()][-1]: {"rules": rules} for rules in RULES},
    "classic": {},
    "stakes": {"stakes": {"chip_value": 100, "currency": "USD", "fee_basis_points": 250}},
    "sealed": {
        "players": [PLAYERS[0] | {"seed_hash": sha256(SEED)}, *PLAYERS[1:]],
        "sealed": True,
        "receipts": True,
        **GUARD,
    },
}
# Each branches off another game at this step, so a client that never does still gets to an end.
BRANCH_STEP = 4
BRANCHES = {"leave": ("classic", {"seat": 2}), "void": ("stakes", {})}
MOST_MOVES = 18


def exchange(client, path, body=None):
    request = (
        {"method": "POST", "path": path, "body": body} if body else {"method": "GET", "path": path}
    )
    answer = client.open(path, method=request["method"], json=body)
    assert answer.status_code == 200, answer.text
    return {"request": request, "answer": answer.json}


def played_out(client, game):
    while due := game[-1]["answer"].get("next"):
        body = {"state": game[-1]["answer"]["state"]}
        body |= GUARD if "seal" in body["state"] else {}
        body |= {"seeds": [{"seat": 0, "seed": SEED}]} if due["action"] == "reveal" else {}
        game = [*game, exchange(client, f"/v1/games/{due['action']}", body)]
    return game


def short_game(client, name):
    """The first seeded game that is short, and shows what its rules are about."""
    wanted = {"wild": ['"take"'], "take_pot": ['"take"', '"cause": "three_wilds"']}.get(name, [])
    for number in count():
        setup = {"players": PLAYERS} | SETUPS[name]
        setup |= {} if name == "sealed" else {"seed": f"{name}-{number}"}
        with mock.patch.object(sealing.secrets, "token_hex", return_value=f"{number:032x}"):
            game = played_out(client, [exchange(client, "/v1/games", setup)])
        is_past_roll_off = game[BRANCH_STEP]["answer"]["state"]["phase"] == "rolling"
        shown = json.dumps(game)
        if len(game) <= MOST_MOVES and is_past_roll_off and all(each in shown for each in wanted):
            return game
    raise AssertionError


def recordings():
    """The text of each file, by its name."""
    client = create_app({"LCR_SECRET_KEYS": EXAMPLE_KEY}).test_client()
    games = {name: short_game(client, name) for name in SETUPS}
    for move, (trunk, fields) in BRANCHES.items():
        begun = games[trunk][: BRANCH_STEP + 1]
        body = {"state": begun[-1]["answer"]["state"], **fields}
        games[move] = played_out(client, [*begun, exchange(client, f"/v1/games/{move}", body)])
    start, end = (games["sealed"][place]["answer"]["state"] for place in (0, -1))
    games["sealed"].append(exchange(client, "/v1/games/verify", {"start": start, "end": end}))
    games["variants"] = [exchange(client, "/v1/variants")]
    return {
        f"{name}.json": "[\n" + ",\n".join(map(json.dumps, game)) + "\n]\n"
        for name, game in games.items()
    }


if __name__ == "__main__":
    # The warning about the example key is for a server.
    logging.disable(logging.WARNING)
    for name, text in recordings().items():
        (FOLDER / name).write_text(text)
