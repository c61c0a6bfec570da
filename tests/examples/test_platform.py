import csv
import json
import re
import runpy
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest
import requests
from cardroom import Cardroom

from tests.support.games import DEALER_KEY
from tests.support.links import unpack
from tests.support.released import FOLDER as RELEASED
from tests.support.server import ROOT

example = SimpleNamespace(**runpy.run_path(str(ROOT / "examples/house/gaming_platform.py")))


@pytest.fixture
def platform(server, tmp_path):
    return example.Platform(server.url, str(tmp_path / "platform.db"), DEALER_KEY)


def test_the_ledger_is_what_the_players_links_prove(platform, keyless, capsys):
    example.demonstrate(platform)
    printed = capsys.readouterr().out
    _, paid, refunded = map(json.loads, re.findall("Ledger: (.*)", printed))
    _, won, void = (
        keyless.ok("verify", **unpack(link)) for link in re.findall("Link: (.*)", printed)
    )
    assert f"The key to publish: {won['signed_by']}" in printed
    assert sorted(paid.values()) == [-300, -300, 22, 578]
    assert paid == {f"u{p['seat'] + 1}": p["net"] for p in won["payouts"]} | {"(house)": won["fee"]}
    nothing = dict.fromkeys(paid, 0)
    assert (refunded, void["valid"], void["events"][-1]["reason"]) == (nothing, True, "void")
    assert void["missing_seats"] == [1]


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


def test_the_books_keep_names_as_text_and_hold_each_games_terms(platform, tmp_path):
    names = {"=1+1": "@SUM(A1)", "u2": 'Zoë, "Z"', "007": " =cmd"}
    game, _ = example.sit_down(platform, names)
    platform.reveal(game, {})
    platform.export_books(tmp_path / "books.csv")
    with (tmp_path / "books.csv").open(encoding="utf-8-sig", newline="") as file:
        lines = list(csv.DictReader(file))
    assert {line["account"]: line["name"] for line in lines} == {
        "'=1+1": "'@SUM(A1)",
        "u2": 'Zoë, "Z"',
        "'007": "' =cmd",
        "(house)": "",
    }
    terms = {"game": game, "outcome": "void", "currency": "USD", "chip_value": "100"}
    assert lines[0].items() >= (terms | {"paid_in": "300", "paid_out": "300", "net": "0"}).items()
    assert all(re.fullmatch(r"\d{4}-.{14}\+00:00", lines[0][at]) for at in ("started", "ended"))


@pytest.mark.parametrize("ids", [("u1", "u1"), ("u1", "(house)")])
def test_two_players_cannot_share_an_account(platform, ids):
    with pytest.raises(ValueError, match="id of their own"):
        platform.create([{"id": id, "name": "Ana"} for id in ids])


def test_a_promised_seed_that_is_no_seed_still_ends_in_a_refund(platform):
    seeds = {"u1": "a" * 32, "u2": "short"}
    players = [{"id": id, "name": id, "seed_hash": example.sha256(seeds[id])} for id in seeds]
    game = platform.create(players)["seal"]["game_id"]
    assert platform.reveal(game, seeds)
    assert platform.latest(game)["state"]["no_winner"] == "void"


def page_of_a_proxy(status, **headers):
    answer = requests.Response()
    answer.status_code, answer.reason, answer._content = status, "Proxy says no", b"<h1>no</h1>"
    answer.headers.update(headers)
    return answer


def test_it_waits_out_busy_and_a_proxys_errors_and_then_names_the_cause(platform, monkeypatch):
    post, waits = requests.post, []
    fates = [
        page_of_a_proxy(429, **{"Retry-After": "2"}),
        page_of_a_proxy(502),
        page_of_a_proxy(200),
    ]
    monkeypatch.setattr(example.time, "sleep", waits.append)
    monkeypatch.setattr(requests, "post", lambda *a, **k: fates.pop(0) if fates else post(*a, **k))
    game, seeds = example.sit_down(platform)
    assert waits == [2, 1, 1]
    for fates[:] in ([page_of_a_proxy(403)], [page_of_a_proxy(503)] * 5):
        with pytest.raises(example.ServiceError, match="Proxy says no"):
            platform.reveal(game, seeds)
    assert (fates, platform.reveal(game, seeds)) == ([], True)


def books_of(platform, tmp_path):
    platform.export_books(tmp_path / "books.csv")
    with (tmp_path / "books.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def players_with(*seeds):
    return [{"id": seed, "name": "Ana", "seed_hash": example.sha256(seed)} for seed in seeds]


def test_the_books_list_the_stakes_that_unfinished_games_hold_and_name_the_unit(platform, tmp_path):
    for currency in ("USD", "jpy", "coins"):
        platform.create(
            players_with(f"a{currency}", f"b{currency}"), {"chip_value": 100, "currency": currency}
        )
    head, *lines = books_of(platform, tmp_path)
    assert (
        ",".join(head)
        == "game,started,ended,outcome,currency,chip_value,account,name,paid_in,paid_out,net,unit"
    )
    assert {(line[2], line[3]) for line in lines} == {("", "unfinished")}
    assert [(line[6], line[10]) for line in lines[:3]] == [
        ("aUSD", "-300"),
        ("bUSD", "-300"),
        ("(held)", "600"),
    ]
    assert [line[-1] for line in lines[::3]] == ["USD 0.01", "JPY 1", "smallest unit of coins"]


def test_what_is_held_in_mid_game_is_the_buy_ins_wherever_the_chips_are(platform, tmp_path):
    seeds = [letter * 32 for letter in "abc"]
    game = platform.create(players_with(*seeds))["seal"]["game_id"]
    platform.reveal(game, {seed: seed for seed in seeds})
    while not (state := platform.latest(game)["state"])["pot"]:
        platform.move_for_absent(game, state["step"])
    assert [line[10] for line in books_of(platform, tmp_path)[1:]] == ["-300"] * 3 + ["900"]
    assert state["phase"] != "finished"


def test_a_hash_that_has_been_seen_is_refused(platform):
    platform.create(players_with("a", "b"))
    reopened = example.Platform(platform.server, platform.database, DEALER_KEY)
    upper = [
        player | {"seed_hash": player["seed_hash"].upper()} for player in players_with("c", "b")
    ]
    with pytest.raises(ValueError, match="seen before"):
        reopened.create(upper)
    with pytest.raises(ValueError, match="seen before"):
        Cardroom(reopened).sit("z", "Zoe", example.sha256("a"))
    assert reopened.create(players_with("c", "d"))["step"] == 0


@pytest.mark.parametrize(
    "file", sorted(RELEASED.glob("*/platform.json")), ids=lambda file: file.parent.name
)
def test_a_database_of_a_release_keeps_its_books_its_hashes_and_its_game(server, tmp_path, file):
    """Each was made by that release's own example. Never record one again."""
    recorded = json.loads(file.read_text(encoding="utf-8"))
    with closing(sqlite3.connect(tmp_path / "db")) as db:
        db.executescript("\n".join(recorded["dump"]))
    platform = example.Platform(server.url, str(tmp_path / "db"), DEALER_KEY)
    books, game = recorded["books"], recorded["unfinished"]
    assert [line[: len(books[0])] for line in books_of(platform, tmp_path)[: len(books)]] == books
    assert platform.has_seen(platform.latest(game)["state"]["players"][0]["seed_hash"])
    while "next" in (update := platform.latest(game)):
        assert platform.move(game, example.whose_turn(update), update["state"]["step"])
    assert sorted(platform.ledger(game).values()) == [-300, 15, 285]


def test_the_cardroom_calls_off_for_a_late_seed_and_rolls_for_a_late_player_after_a_restart(
    platform,
):
    clock = SimpleNamespace(now=0)
    for seeds, phase in ((["a" * 32], "finished"), (["c" * 32, "d" * 32], "opening")):
        cardroom = Cardroom(platform, lambda: clock.now)
        for account, seed in zip("xy", [*seeds, "b" * 32], strict=False):
            cardroom.sit(account, account, example.sha256(seed))
        cardroom.deal("x")
        cardroom = Cardroom(platform, lambda: clock.now)
        for account, seed in zip("xy", seeds, strict=False):
            cardroom.give_seed(account, cardroom.tables["x"].game, seed)
        before = cardroom.view("y")["update"]["state"]["step"]
        clock.now += 60
        state = cardroom.view("y")["update"]["state"]
        assert (state["phase"], state["step"]) == (phase, before + 1)
