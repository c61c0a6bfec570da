import hashlib
import json

import pytest

from service.app import create_app
from service.fairness.seeds import sealed_dice
from service.game.dice import seeded_dice
from tests.support.client import Client
from tests.support.edits import SCHEMAS, STATES, edits, respelled
from tests.support.games import (
    DEALER_KEY,
    KEY,
    RULES,
    parsed,
    play_out,
    replaced,
    rules_id,
    sealed_setup,
    seed_of,
    table,
    vectors,
)
from tests.support.released import as_released
from tests.support.server import serve

RECORDED = vectors("sealed_game")
SEEDS = [{"seat": seat, "seed": seed_of(seat)} for seat in (0, 2)]
ROUTES = {"reveal": "seeding", "roll": "rolling", "take": "taking", "play": "opening"}
ROUTES |= {"void": "rolling"}


def move(route, state=None, **fields):
    seeds = {"seeds": SEEDS} if route == "reveal" else {}
    return {"state": state or STATES[ROUTES[route]], "dealer_key": DEALER_KEY, **seeds, **fields}


def test_the_edits_reach_every_field_that_a_state_can_have():
    parts = ("State", "Rules", "Player", "Stakes", "Opening", "Result", "Seal")
    fields = {field for part in parts for field in SCHEMAS[part]["properties"]}
    assert fields <= {path[-1] for state in STATES.values() for path, _ in edits(state)}


@pytest.mark.parametrize("phase", STATES)
def test_no_field_can_be_changed_added_or_removed(client, phase):
    state = STATES[phase]
    assert client.ok("play", **move("play", state, max_steps=0))["state"] == state
    for path, value in edits(state):
        code, _ = client.refused("play", **move("play", replaced(state, path, value)))
        if path == ("version",) or (value is ... and code == "invalid_request"):
            assert code == "invalid_request"
        else:
            assert code == ("unknown_key" if path[-1] == "key_id" else "bad_signature"), path


@pytest.mark.parametrize("route", ROUTES)
def test_every_move_needs_the_seal_and_the_dealer_key(client, keyless, route):
    stripped = replaced(STATES[ROUTES[route]], ("seal",), ...)
    assert client.refused(route, **move(route, stripped))[0] == "bad_signature"
    assert client.refused(route, **move(route, stripped, dealer_key=None))[0] == "impossible_state"
    assert client.refused(route, **move(route, dealer_key="x" * 32))[0] == "bad_dealer_key"
    assert client.refused(route, **move(route, dealer_key=None))[0] == "bad_dealer_key"
    assert keyless.refused(route, **move(route, dealer_key=None))[0] == "unknown_key"


@pytest.mark.parametrize("dice", [{"roll": [1, 1, 1]}, {"faces": ["dot"] * 3}])
def test_nobody_brings_their_own_dice(client, dice):
    assert client.refused("roll", **move("roll", STATES["opening"], **dice))[0] == "illegal_roll"


@pytest.mark.parametrize("route", ROUTES)
def test_sending_a_move_again_rolls_nothing_new(client, route):
    assert client.ok(route, **move(route)) == client.ok(route, **move(route))


@pytest.mark.parametrize(
    ("seeds", "pointer"),
    [
        ([SEEDS[0], {"seat": 2, "seed": seed_of(0)}], "/seeds/1/seed"),
        (SEEDS[:1], "/seeds"),
        ([], "/seeds"),
        ([*SEEDS, SEEDS[0]], "/seeds/2/seat"),
        ([*SEEDS, {"seat": 1, "seed": seed_of(1)}], "/seeds/2/seat"),
        ([*SEEDS, {"seat": 9, "seed": seed_of(9)}], "/seeds/2/seat"),
    ],
)
def test_reveal_takes_exactly_one_matching_seed_for_each_hash(client, seeds, pointer):
    assert client.refused("reveal", **move("reveal", seeds=seeds)) == ("wrong_seed", pointer)


def test_each_game_has_an_id_and_a_server_seed_of_its_own(client):
    first, second = (client.ok("games", **sealed_setup())["state"]["seal"] for _ in range(2))
    assert first["game_id"] != second["game_id"]
    assert first["commitment"] != second["commitment"]


def test_seeds_are_joined_in_seat_order():
    players = [{"name": "P", "chips": 3, "seed": letter * 32} for letter in "ba"]
    client_seed = hashlib.sha256(b"b" * 32 + b"\n" + b"a" * 32).hexdigest()
    dice = sealed_dice(parsed(table(players=players)), "server seed")
    assert dice(0, 30) == seeded_dice("server seed", client_seed)(0, 30)


def test_nothing_is_rolled_before_the_reveal(client):
    assert client.refused("roll", **move("roll", STATES["seeding"]))[0] == "wrong_phase"
    assert client.ok("play", **move("play", STATES["seeding"])) == RECORDED["updates"][0]


@pytest.mark.parametrize("route", ROUTES)
def test_the_signature_ignores_spelling(client, route):
    body = move(route, respelled(STATES[ROUTES[route]], SCHEMAS["State"]))
    text = json.dumps(body, indent=3).replace("/", "\\/").replace("wild", "\\u0077ild")
    assert client.raw(route, text).json() == client.ok(route, **move(route))


@pytest.mark.parametrize("rules", RULES, ids=rules_id)
@pytest.mark.parametrize("setup", [{}, {"hashed": (), "first_seat": 1}], ids=["seeds", "no seeds"])
def test_a_sealed_game_keeps_its_secrets_and_then_verifies(client, server, rules, setup):
    first = client.ok("games", **sealed_setup(rules=rules, **setup))
    updates, takes = play_out(client, first, dealer_key=DEALER_KEY)
    end = updates[-1]["state"]
    events = [event for update in updates for event in update["events"]]
    verdict = client.ok("verify", start=first["state"], end=end, takes=takes)
    seeded = list(setup.get("hashed", (0, 2)))
    assert verdict == {"valid": True, "seeded_seats": seeded, "events": events}

    server_seed = end["seal"]["server_seed"]
    client_seed = "\n".join(player["seed"] for player in end["players"] if "seed" in player)
    dice = seeded_dice(server_seed, hashlib.sha256(client_seed.encode()).hexdigest())
    rolls = [event for event in events if event["type"] == "rolled"]
    assert all(event["roll"] == dice(event["step"], len(event["roll"])) for event in rolls)

    seen = json.dumps(updates[:-1]) + server.err.read_text() + client.get("/metrics").text
    assert not any(secret in seen for secret in (server_seed, DEALER_KEY, KEY))


def test_a_recorded_game_goes_on_after_a_restart_and_a_rotation(client, keyless):
    """If this fails, the change strands games in progress. Never record the game again."""
    assert (RECORDED["key"], RECORDED["dealer_key"]) == (KEY, DEALER_KEY)
    with serve(LCR_SECRET_KEYS=f"{'n' * 32}, {KEY}") as server, Client(server.url) as rotated:
        for replica in (client, rotated):
            updates, takes = play_out(replica, RECORDED["updates"][0], dealer_key=DEALER_KEY)
            played = [as_released(update, "1.0.0") for update in updates], takes
            assert played == (RECORDED["updates"], RECORDED["takes"])
        under_new_key = rotated.ok("games", **sealed_setup())["state"]
    assert client.refused("reveal", **move("reveal", under_new_key))[0] == "unknown_key"


def test_without_a_key_sealing_says_how_to_make_one(keyless):
    problem = keyless.post("games", sealed_setup()).json()
    assert problem["code"] == "sealing_disabled"
    assert "left-center-right keygen" in problem["detail"]


def test_a_stock_server_never_seals_two_games_under_one_id():
    app = create_app({"LCR_SECRET_KEYS": KEY, "LCR_ACCESS_LOG": "off"}).test_client()
    seals = [app.post("/v1/games", json=sealed_setup()).json["state"]["seal"] for _ in range(20)]
    assert len({seal["game_id"] for seal in seals}) == len({s["commitment"] for s in seals}) == 20
