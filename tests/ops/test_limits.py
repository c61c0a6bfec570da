"""The largest legal requests, and ten times each limit, on a server with capped memory."""

import hashlib

import pytest

from tests.support.client import Client
from tests.support.games import DEALER_KEY, KEY, TAKE_POT, follow, names, replaced, table
from tests.support.server import CAPPED, serve


@pytest.fixture(scope="module")
def capped():
    with serve(wrapper=CAPPED, LCR_SECRET_KEYS=KEY) as server, Client(server.url) as client:
        workers = server.workers()
        yield client
        assert server.workers() == workers


def test_the_largest_game_is_served_by_every_route(capped):
    seed, key = "s" * 128, "k" * 128
    player = {"name": "🎲" * 64, "id": "🎲" * 128, "chips": 20}
    player["seed_hash"] = hashlib.sha256(seed.encode()).hexdigest()
    setup = {"stakes": {"chip_value": 10**12, "currency": "🎲" * 16}, "sealed": True}
    start = capped.ok("games", players=[player] * 100, dealer_key=key, **setup)["state"]
    seeds = [{"seat": seat, "seed": seed} for seat in range(100)]
    update = capped.ok("reveal", state=start, seeds=seeds, dealer_key=key)
    update, _ = follow(capped, update, dealer_key=key)
    assert capped.ok("odds", state=update["state"])["method"] == "simulated"
    while "next" in update:
        update = capped.ok("play", state=update["state"], seats=[*range(100)], dealer_key=key)
    assert max(payout["paid_out"] for payout in update["payouts"]) == 2 * 10**15

    game = {"start": start, "end": update["state"]}
    assert capped.ok("verify", **game)["valid"]
    takes = [{"step": step, "take": [1]} for step in range(15_000)]
    assert capped.ok("verify", **game, takes=takes)["reason"] == "illegal_take"

    taking = table([20] * 100, "wild", phase="taking", owed=2)
    assert capped.ok("take", state=taking, take=[99, 99])["state"]["players"][99]["chips"] == 18


def test_play_stops_at_5000_moves(capped):
    update = capped.ok("play", state=table([3] * 100, rules=TAKE_POT, seed="21"))
    assert (update["state"]["step"], "next" in update) == (5000, True)


@pytest.mark.parametrize(
    ("route", "path", "value"),
    [
        ("games", ("players",), names(1000)),
        ("games", ("players", 0, "chips"), 20_000),
        ("games", ("players", 0, "name"), "x" * 640),
        ("games", ("players", 0, "id"), "x" * 1280),
        ("games", ("seed",), "x" * 1280),
        ("games", ("dealer_key",), DEALER_KEY * 35),
        ("games", ("stakes", "currency"), "x" * 160),
        ("games", ("stakes", "chip_value"), 10**13),
        ("roll", ("state", "step"), 10 * 2**53),
        ("roll", ("state", "pot"), 20_000),
        ("roll", ("roll",), [1] * 30),
        ("roll", ("faces",), ["dot"] * 30),
        ("take", ("take",), [1] * 20),
        ("play", ("max_steps",), 50_000),
        ("play", ("seats",), [0] * 1000),
        ("reveal", ("seeds",), [{"seat": 0, "seed": "s" * 32}] * 1000),
    ],
    ids=lambda value: value[-1] if isinstance(value, tuple) else "",
)
def test_ten_times_a_limit_is_refused_at_that_field(capped, route, path, value):
    setup = {"players": names(2), "stakes": {"chip_value": 1, "currency": "USD"}}
    body = replaced(setup if route == "games" else {"state": table()}, path, value)
    assert capped.refused(route, **body) == ("invalid_request", "/" + "/".join(map(str, path)))


@pytest.mark.parametrize("value", ["1", "[]"])
def test_a_value_may_lie_inside_200_lists_and_no_more(capped, value):
    codes = [capped.raw("odds", "[" * n + value + "]" * n).json()["code"] for n in (200, 201)]
    assert codes == ["invalid_request", "malformed_json"]


def test_ten_times_the_size_or_the_depth_is_refused(capped):
    for body in (b" " * 10 * 2**20, iter([b" " * 2**20] * 10)):
        assert capped.raw("odds", body).json()["code"] == "body_too_large"
    assert capped.raw("odds", "[" * 320 + "]" * 320).json()["code"] == "malformed_json"
