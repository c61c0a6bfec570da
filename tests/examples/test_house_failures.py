"""The house takes no failure for an answer."""

import sqlite3
from contextlib import closing

import pytest
import records
from app import create_app
from dealer import ServiceRefused
from tables import hashes

from tests.support.games import DEALER_KEY, KEY
from tests.support.house import during_the_next_call, hash_of, nets, play_out
from tests.support.server import free_port, serve


@pytest.fixture(scope="module")
def rotated():
    with serve(LCR_SECRET_KEYS=KEY[::-1] + "new") as running:
        yield running.url


def outcomes(house):
    return {line["outcome"] for line in house.books()}


def test_a_rotation_needs_no_restart_and_a_dropped_keys_game_is_refunded(house, rotated):
    ana, _ = house.begin("Ana", "Ben")
    (old,), game = ana.ok("/terms")["publicKey"], ana.game()
    house.cardroom.dealer.service = rotated
    new = house.begin("Cy", "Di")[0].state()["seal"]["public_key"]
    assert ana.ok("/terms")["publicKey"] == [new, old]
    assert ana.send("/roll", {"game": game, "step": 1})[0] == 502
    assert [house.command("refund", game, *flags)[0] for flags in ([], [], ["--force"])] == [
        0,
        1,
        1,
    ]
    paid = [(line["outcome"], line["paid_out"]) for line in house.books()[:2]]
    assert paid == [("refunded", "300")] * 2
    view = ana.sit()
    assert (view["refunded"], "next" in view["update"]) == ([game], False)


@pytest.mark.parametrize("stage", ["deal", "begin"])
def test_no_other_answer_of_the_service_lets_a_game_be_refunded(house, stage, caplog):
    game, dealer = getattr(house, stage)("Ana", "Ben")[0].game(), house.cardroom.dealer
    for change, cause in (
        ({}, "still takes this game"),
        ({"dealer_key": DEALER_KEY[::-1]}, "not for lack of the game's key: 403"),
        ({"service": f"http://127.0.0.1:{free_port()}"}, "did not answer"),
    ):
        vars(dealer).update(change)
        status, said = house.command("refund", game)
        assert (status, cause in said, outcomes(house)) == (1, True, {"unfinished"})
    assert (house.command("refund", game, "--force")[0], outcomes(house)) == (0, {"refunded"})
    assert f"Game {game} was refunded with --force" in caplog.text


@pytest.mark.parametrize("moves", [1, 999])
def test_a_game_that_moves_while_the_service_is_asked_is_not_refunded(new_house, rotated, moves):
    house, staff = new_house(turn_seconds=1), new_house(rotated)
    phones = house.begin("Ana", "Ben")
    during_the_next_call(staff, lambda: house.run_for(1) if moves == 1 else play_out(phones))
    status, said = staff.command("refund", phones[0].game())
    assert (status, "has just moved" in said, "refunded" in outcomes(house)) == (1, True, False)


def test_someone_who_sits_again_in_mid_deal_is_not_dealt_with_their_old_hash(house):
    ana, ben = house.phone("Ana"), house.phone("Ben")
    for phone in (ana, ben):
        phone.sit()
    during_the_next_call(house, ben.sit)
    assert ana.send("/deal", {})[1]["code"] == "lobby_changed"
    assert ana.ok("/deal")["start"]["players"][1]["seed_hash"] == hash_of(ben.seed)
    assert (ben.give_seed()["awaited_seats"], ana.give_seed()["awaited_seats"]) == ([0], [])


def test_a_game_that_cannot_move_says_so_to_everyone_in_it_until_it_does(house, rotated, caplog):
    phones, dealer = house.begin("Ana", "Ben"), house.cardroom.dealer
    usual, dealer.service = dealer.service, rotated
    for seconds, is_stuck in ((15, False), (4, True)):
        house.run_for(seconds)
        assert [phone.view()["is_stuck"] for phone in phones] == [is_stuck] * 2
    assert caplog.text.count("cannot move") == 1
    dealer.service = usual
    house.run_for(1)
    assert (phones[1].view()["is_stuck"], phones[1].state()["step"]) == (False, 2)


def test_while_the_service_is_down_a_games_link_shows_a_sentence(house, caplog):
    house.cardroom.dealer.service = f"http://127.0.0.1:{free_port()}"
    page = house.app.test_client().get("/verify%23secret", follow_redirects=True)
    assert (page.status_code, page.mimetype, "is down" in page.text) == (502, "text/html", True)
    assert ("failed" in caplog.text, "secret" in caplog.text) == (True, False)


def test_a_move_that_was_under_way_cannot_follow_a_refund(house):
    ana, _ = house.begin("Ana", "Ben")
    during_the_next_call(house, lambda: house.cardroom.refund(ana.game(), force=True))
    assert ana.ok("/roll", game=ana.game(), step=1)["update"]["state"]["step"] == 1


def test_a_wallet_that_breaks_a_constraint_is_told_and_logged(house, monkeypatch, caplog):
    def end_game(db, *arguments):
        honest(db, *arguments)
        db.execute(hashes.insert(), [{"hash": "twice"}] * 2)

    phones, honest, status = house.begin("Ana", "Ben"), records.end_game, 200
    monkeypatch.setattr(records, "end_game", end_game)
    while status == 200:
        update = phones[0].view()["update"]
        move = {"game": phones[0].game(), "step": update["state"]["step"]}
        status, answer = phones[update["next"]["seat"]].send("/roll", move)
        assert status != 200 or answer["update"]["state"]["step"] > move["step"]
    assert (status, answer["code"], outcomes(house)) == (500, "internal_error", {"unfinished"})
    house.run_for(15)
    assert f"Game {move['game']} cannot move: IntegrityError" in caplog.text
    monkeypatch.undo()
    house.run_for(5)
    assert nets(house.books()) == [-300, 15, 285]


def test_a_reveal_that_the_service_refuses_is_told(house):
    def refuse(*_, **__):
        raise ServiceRefused("No.", "unknown_key")

    ana, ben = house.deal("Ana", "Ben")
    ana.give_seed()
    house.cardroom.dealer.post = refuse
    assert ben.send("/seed", {"game": ben.game(), "seed": ben.seed})[1]["code"] == "service_refused"


@pytest.mark.parametrize(
    "address",
    [
        "{folder}/no such folder/db",
        "{folder}/text",
        "sqlite://",
        "mysql://house:sesame@127.0.0.1/db",
        "postgres://house:sesame@127.0.0.1:{port}/db?password=sesame",
        "postgres://house:sesame@127.0.0.1:port/db",
        "://sesame",
    ],
)
def test_a_database_that_cannot_be_used_stops_it_with_one_line(address, tmp_path, monkeypatch):
    (tmp_path / "text").write_text("This is no database. " * 100)
    monkeypatch.setenv("PLATFORM_DEALER_KEY", DEALER_KEY)
    monkeypatch.setenv("PLATFORM_DATABASE", address.format(folder=tmp_path, port=free_port()))
    with pytest.raises(SystemExit, match=r"\APLATFORM_DATABASE cannot be used: .+\Z") as stop:
        create_app()
    assert "sesame" not in str(stop.value)


def test_health_follows_the_database_and_makes_no_account(house, tmp_path):
    answer = house.app.test_client().get("/healthz")
    assert (answer.json, "Set-Cookie" in answer.headers) == ({"status": "ok"}, False)
    with closing(sqlite3.connect(tmp_path / "db")) as db:
        db.execute("DROP TABLE clock")
    assert house.phone("").send("/healthz", None)[0] == 503
