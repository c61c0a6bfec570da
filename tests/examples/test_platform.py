import json
import re
import runpy
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from tests.support.games import DEALER_KEY
from tests.support.links import unpack
from tests.support.server import ROOT

example = SimpleNamespace(**runpy.run_path(str(ROOT / "docs/examples/gaming_platform.py")))


@pytest.fixture
def platform(server, tmp_path):
    return example.Platform(server.url, str(tmp_path / "platform.db"), DEALER_KEY)


def test_the_ledger_is_what_the_players_links_prove(platform, keyless, capsys):
    example.demonstrate(platform)
    printed = capsys.readouterr().out
    paid, refunded = map(json.loads, re.findall("Ledger: (.*)", printed))
    won, void = (keyless.ok("verify", **unpack(link)) for link in re.findall("Link: (.*)", printed))
    assert f"The key to publish: {won['signed_by']}" in printed
    assert sorted(paid.values()) == [-300, -300, 22, 578]
    assert paid == {f"u{p['seat'] + 1}": p["net"] for p in won["payouts"]} | {"(house)": won["fee"]}
    assert (refunded, void["valid"], void["events"][-1]["reason"]) == ({}, True, "void")


def test_of_two_racing_moves_one_counts_and_the_game_is_paid_once(platform, monkeypatch):
    game, seeds = example.sit_down(platform)
    platform.reveal(game, seeds)
    both_asked, post = threading.Barrier(2, timeout=20), platform.post

    def slow_post(path, **body):
        answer = post(path, **body)
        # Both have read the same state and have an answer, so only the store can part them.
        both_asked.wait()
        return answer

    monkeypatch.setattr(platform, "post", slow_post)
    with ThreadPoolExecutor(2) as pool:
        while "next" in (update := platform.latest(game)):
            step = update["state"]["step"]
            tap = pool.submit(platform.move, game, example.whose_turn(update), step)
            timer = pool.submit(platform.move_for_absent, game, step)
            assert sorted([tap.result(), timer.result()]) == [False, True]
    assert sorted(platform.ledger(game).values()) == [-300, -300, 22, 578]
    assert [kept["state"]["step"] for kept in platform.updates(game)] == list(range(step + 2))


def test_a_move_that_is_late_or_out_of_turn_does_not_count(platform):
    game, seeds = example.sit_down(platform)
    assert not platform.move(game, "u1", 0)
    assert platform.reveal(game, seeds)
    assert not platform.reveal(game, {})
    assert not platform.move(game, "u2", 1)
    assert platform.move(game, "u1", 1)
    assert not platform.move_for_absent(game, 1)
