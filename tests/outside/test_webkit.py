"""The main flow of each page, in the engine that most phones run."""

import time

import pytest

from tests.support.browser import OVER
from tests.support.games import vectors
from tests.support.links import pack
from tests.support.rooms import Phone, relay
from tests.support.server import wait_until
from tests.support.webkit import webkit

OFFERED = "#act[aria-disabled=false], [data-phase=finished] #act"
VERDICT = "[data-outcome]:not([data-outcome=waiting]) h2"
# Longer than a double tap.
BETWEEN_TAPS = 0.5


@pytest.fixture(scope="module")
def tab():
    with webkit() as opened:
        yield opened


def tap(tab, selector):
    time.sleep(BETWEEN_TAPS)
    tab.click(selector)


def test_the_table_plays_a_game_for_stakes_and_counts_it(tab, server):
    tab.open(f"{server.url}/")
    for selector in ("[name=staked]", "#start", "[data-option=fast]"):
        tap(tab, selector)
    while tab.text(OFFERED) != OVER:
        tab.click("#act")
    assert ("wins" in tab.text("#prompt"), "+$1.50" in tab.text("#payouts")) == (True, True)
    assert all(name in tab.text("#standings") for name in ("Ana", "Ben", "Cy"))


def test_the_players_page_checks_a_receipt_and_catches_a_forgery(tab, server):
    cases = {case["name"]: case.get("record") for case in vectors("records")}
    honest = vectors("receipts")[0]["request"]
    tab.open(f"{server.url}/verify/#{pack(cases['a key of small order'])}")
    assert tab.text(VERDICT) == "This game is not valid"
    tab.open(f"{server.url}/verify/#{pack(honest)}).")
    wait_until(lambda: tab.text(VERDICT) == "Who signed this is not checked yet")
    tab.type("#key", honest["start"]["seal"]["public_key"])
    tab.click("button.primary")
    assert tab.text(VERDICT) == "This game is valid, with warnings"
    assert "+$8.70" in tab.text("#money")


def test_a_room_is_made_joined_and_played_to_its_end(tab, server, tmp_path):
    with relay(server, tmp_path / "db") as running:
        tab.open(running.url)
        tab.type("#name", "Ana")
        tap(tab, "#enter")
        ben = Phone(running.url, tab.text("#link[href]").rpartition("=")[2])
        assert ben.post("join", name="Ben").ok
        assert tab.text("#seated li + li span") == "Ben"
        tap(tab, "#start")
        tab.text("#game[data-step]")
        while due := (update := ben.latest()["update"]).get("next"):
            if due["seat"] == 1:
                assert ben.act("move").ok
            else:
                step = update["state"]["step"]
                tap(tab, f"[data-step='{step}'] #act[aria-disabled=false]")
                tab.text(f"#game:not([data-step='{step}'])")
        winner = ["Ana", "Ben"][update["state"]["result"]["winner_seat"]]
        wait_until(lambda: tab.text("#prompt").startswith(f"{winner} wins"))
