import subprocess
import sys

import pytest

from service.app import create_app
from service.odds import chances
from service.odds.workload import Workload
from tests.support.client import check_answer
from tests.support.games import DOT_OUT, TAKE_POT, names, sealed_setup, table, vectors, without


@pytest.mark.parametrize("case", vectors("odds"))
def test_known_positions(keyless, case):
    assert keyless.ok("odds", state=case["state"]) | {"options": None} == {
        "method": "exact",
        "win": pytest.approx(case["win"], abs=1e-9),
        "expected_rolls": pytest.approx(case["expected_rolls"], abs=1e-9),
        "standard_error": 0,
        "options": None,
    } | ({"no_winner": pytest.approx(case["no_winner"], abs=1e-9)} if "no_winner" in case else {})


def test_options_rank_every_legal_take(client):
    state = table([1, 2, 3, 2], "wild", phase="taking", owed=2, current_seat=1)
    options = client.ok("odds", state=state)["options"]
    assert sorted(option["take"] for option in options) == [[0, 2], [0, 3], [2, 2], [2, 3], [3, 3]]
    assert options == sorted(options, key=lambda option: -option["win"])
    for option in options:
        after = client.ok("take", state=state, take=option["take"])["state"]
        assert client.ok("odds", state=after)["win"][1] == option["win"]


def test_stakes_give_each_seat_its_expected_gain(client):
    players = [{"name": "A", "chips": 5}, {"name": "B", "chips": 1}]
    game = client.ok("games", players=players, stakes={"chip_value": 100, "currency": "USD"})
    odds = client.ok("odds", state=game["state"])
    gain = odds["win"][0] * 600 - 500
    assert odds["expected_net"] == pytest.approx([gain, -gain])


def test_unequal_buy_ins_favor_the_small_one_as_the_docs_say(client):
    players = [{"name": "P", "chips": chips} for chips in (1, 3, 3, 3)]
    game = client.ok("games", players=players, stakes={"chip_value": 100, "currency": "USD"})
    assert round(client.ok("odds", state=game["state"])["expected_net"][0]) == 129


def test_expected_gain_counts_the_fee_the_carried_pot_and_a_void(client):
    stakes = {"chip_value": 100, "currency": "USD", "fee_basis_points": 1000}
    setup = {"players": names(2), "stakes": stakes, "carried_pot": 4, "rules": DOT_OUT}
    state = client.ok("games", **setup)["state"]
    odds = client.ok("odds", state=state)
    assert odds["expected_net"] == pytest.approx([win * 900 - 300 for win in odds["win"]])
    void = client.ok("odds", state=client.ok("void", state=state)["state"])
    assert (void["win"], void["no_winner"], void["expected_net"]) == ([0, 0], 1, [0, 0])


@pytest.mark.parametrize(("chips", "method"), [(3, "exact"), (30, "simulated")])
def test_with_a_seat_gone_the_rest_are_a_smaller_table(client, chips, method):
    taking = {"phase": "taking", "owed": 1}
    state = without(table([chips, 0, 2, chips, 1], "wild", current_seat=2, **taking), 1)
    odds = client.ok("odds", state=state)
    smaller = client.ok("odds", state=table([chips, 2, chips, 1], "wild", current_seat=1, **taking))
    assert (odds["method"], odds["win"].pop(1), odds["win"]) == (method, 0, smaller["win"])
    for option in odds.get("options", ()):
        after = client.ok("take", state=state, take=option["take"])["state"]
        assert client.ok("odds", state=after)["win"][2] == option["win"]


@pytest.mark.parametrize(("players", "method"), [(4, "exact"), (20, "simulated")])
def test_odds_depend_on_the_position_alone(client, keyless, players, method):
    odds = client.ok("odds", state=client.ok("games", players=names(players))["state"])
    assert odds["method"] == method
    assert odds["standard_error"] <= 0.0025
    for setup in (sealed_setup(players), {"players": names(players), "seed": "demo"}):
        assert keyless.ok("odds", state=client.ok("games", **setup)["state"]) == odds


def test_a_pending_take_is_simulated_without_options(client):
    state = table([3] * 9, "wild", phase="taking", owed=1)
    odds = client.ok("odds", state=state)
    assert (odds["method"], "options" in odds) == ("simulated", False)
    assert odds == client.ok("odds", state=client.ok("take", state=state)["state"])


def test_games_too_long_to_finish_are_too_costly(client):
    assert client.refused("odds", state=table([3] * 100, rules=TAKE_POT))[0] == "too_costly"


def test_a_full_worker_says_when_to_retry(monkeypatch):
    monkeypatch.setattr(chances, "_workload", Workload(max_callers=0))
    client = create_app({"LCR_ACCESS_LOG": "off"}).test_client()
    answer = client.post("/v1/odds", json={"state": table([5] * 21)})
    check_answer("POST", "/v1/odds", answer.status_code, answer.headers, answer.get_json)
    assert (answer.json["code"], answer.headers["Retry-After"]) == ("busy", "1")


def test_a_server_that_only_plays_never_loads_numpy():
    script = f"""
import sys, service.cli, service.app
client = service.app.create_app().test_client()
assert client.post("/v1/games/play", json={{"state": {table()}}}).status_code == 200
assert client.get("/openapi.json").status_code == 200
print("numpy" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
