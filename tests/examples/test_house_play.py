"""The lobby, the seeds, the moves and the clock."""

from pathlib import Path

import pytest
import seat_names
from dealer import ServiceDown
from house_settings import TERMS

from tests.support.games import KEY, vectors
from tests.support.house import hash_of, nets, play_out
from tests.support.server import ROOT, free_port, serve, static_host

NAMES = vectors("names")


def during_the_next_call(house, action):
    """`action` happens after the service has answered, and before the house stores that."""
    dealer, post = house.cardroom.dealer, house.cardroom.dealer.post

    def slow_post(path, **body):
        answer = post(path, **body)
        if path != "public-keys":
            dealer.post = post
            action()
        return answer

    dealer.post = slow_post


def test_a_game_is_paid_as_its_receipt_says_and_stays_on_the_table(house, keyless):
    ana, *_ = phones = house.begin("Ana", "Ben", "Cy")
    end = play_out(phones)["state"]
    (key,) = ana.ok("/terms")["publicKey"]
    verdict = keyless.ok("verify", start=ana.view()["start"], end=end, public_key=key)
    paid = [int(line["net"]) for line in house.books()]
    assert paid == [*(payout["net"] for payout in verdict["payouts"]), verdict["fee"]]
    assert (sorted(paid), ana.sit()["update"]["state"]) == ([-300, -300, 22, 578], end)


def test_a_restart_between_two_seeds_blames_nobody_and_costs_no_time(house, new_house):
    ana, ben = house.deal("Ana", "Ben")
    ana.give_seed()
    house.run_for(50)
    again = new_house(now=house.now + 2)
    again.run_for(9)
    ben.move_to(again)
    assert ben.view()["seconds"] == 1
    assert ben.give_seed()["update"]["state"]["phase"] == "opening"


def test_time_without_the_service_or_in_a_frozen_process_is_not_counted(house):
    ana, _ = house.deal("Ana", "Ben")
    house.run_for(5)
    dealer, up = house.cardroom.dealer, house.cardroom.dealer.service
    dealer.service = f"http://127.0.0.1:{free_port()}"
    for _ in range(3):
        house.now += 1
        with pytest.raises(ServiceDown):
            house.sweeper.sweep()
    assert (ana.give_seed()["is_service_up"], len(ana.ok("/terms")["publicKey"])) == (False, 1)
    dealer.service = up
    house.run_for(0)
    house.now += 500
    house.run_for(0)
    assert (ana.view()["seconds"], ana.view()["is_service_up"]) == (55, True)


def test_two_processes_count_each_second_once_even_if_the_date_is_set_back(house, new_house):
    ana, _ = house.deal("Ana", "Ben")
    other = new_house()
    for first in (1000, 100):
        for now in range(first, first + 11):
            house.now = other.now = now
            house.run_for(0)
            other.run_for(0)
    assert ana.view()["seconds"] == 40


def test_a_late_seed_is_the_only_one_that_a_void_names(house, keyless):
    ana, ben = house.deal("Ana", "Ben")
    ana.give_seed()
    house.run_for(60)
    verdict = keyless.ok("verify", start=ana.view()["start"], end=ana.state())
    assert (verdict["missing_seats"], nets(house.books())) == ([1], [0, 0, 0])
    assert ben.send("/seed", {"game": ben.game(), "seed": ben.seed})[0] == 409


def test_a_seed_that_comes_while_the_void_is_being_signed_counts(house):
    ana, ben, cy = house.deal("Ana", "Ben", "Cy")
    ana.give_seed()
    during_the_next_call(house, ben.give_seed)
    house.run_for(61)
    assert ["seed" in player for player in cy.state()["players"]] == [True, True, False]


def test_declining_frees_the_others_at_once_but_a_seed_once_given_stands(house):
    ana, ben = house.deal("Ana", "Ben")
    ana.give_seed()
    assert ana.ok("/stand")["update"]["state"]["phase"] == "seeding"
    assert ben.ok("/stand")["update"]["state"]["no_winner"] == "void"
    assert (ana.sit()["is_waiting"], ana.view()["declined"]) == (True, [1])


def test_games_end_with_nobody_looking_even_beside_one_that_cannot_move(new_house):
    house = new_house(turn_seconds=1)
    bad = house.begin("Ana", "Ben")[0].game()
    house.begin("Cy", "Di")
    post = house.cardroom.dealer.post
    house.cardroom.dealer.post = lambda path, **body: (
        1 / 0 if bad in str(body) else post(path, **body)
    )
    house.run_for(60)
    assert [line["outcome"] for line in house.books()] == ["unfinished"] * 3 + ["won"] * 3


def test_of_two_racing_moves_one_counts_and_the_game_is_paid_once(house):
    phones = house.begin("Ana", "Ben")
    while due := (update := phones[0].view()["update"]).get("next"):
        move = {"game": phones[0].game(), "step": update["state"]["step"]}
        roller = phones[due["seat"]]
        during_the_next_call(house, lambda roller=roller, move=move: roller.ok("/roll", **move))
        assert roller.ok("/roll", **move)["update"]["state"]["step"] == move["step"] + 1
    assert nets(house.books()) == [-300, 15, 285]


def test_nobody_is_dealt_in_twice_or_after_standing_up(house):
    ana, ben, cy = phones = [house.phone(name) for name in ("Ana", "Ben", "Cy")]
    for phone in phones:
        phone.sit()
    during_the_next_call(house, lambda: cy.ok("/stand"))
    assert (ana.send("/deal", {})[0], house.books()) == (409, [])
    during_the_next_call(house, lambda: ben.ok("/deal"))
    ana.ok("/deal")
    assert [line["name"] for line in house.books()] == ["Ana", "Ben", ""]
    for phone, seed in ((ana, "another"), (cy, ana.seed)):
        assert phone.send("/sit", {"name": "Di", "seed_hash": hash_of(seed).upper()})[0] == 409


def test_a_waiting_seat_lapses_once_its_page_stops_asking(house):
    ana, ben = house.phone("Ana"), house.phone("Ben")
    ana.sit()
    ben.sit()
    for _ in range(3):
        house.now += 10
        ana.view()
    assert (ana.view()["waiting"], ana.send("/deal", {})[0]) == (["Ana"], 409)
    assert not ben.view()["is_waiting"]


def test_new_terms_leave_running_games_alone_and_unseat_those_who_wait(house, new_house):
    phones, cy = house.begin("Ana", "Ben"), house.phone("Cy")
    cy.sit()
    dearer = new_house(terms=TERMS | {"stakes": TERMS["stakes"] | {"fee_basis_points": 1000}})
    for phone in (*phones, cy):
        phone.move_to(dearer)
    assert (play_out(phones)["fee"], cy.view()["is_waiting"]) == (15, False)


def test_names_follow_the_rooms_rules(house):
    def sits(name, phone=None):
        body = {"name": name, "seed_hash": hash_of(name)}
        return (phone or house.phone("")).send("/sit", body)

    assert [sits(name)[1]["waiting"][-1] for name in NAMES["accepted"]] == NAMES["accepted"]
    assert {sits(name)[0] for name in (*NAMES["blank"], "a\0", "\ud800", "x" * 25)} == {422}
    assert [[sits(name)[0] for name in pair] for pair in NAMES["same"]] == [[200, 409]] * 2
    last = house.phone("")
    sits("Zed", last)
    dealt = last.ok("/deal")["start"]["players"]
    assert [player["name"] for player in dealt[:5]] == NAMES["accepted"]
    codes = [Path(seat_names.__file__), ROOT / "examples/rooms/names.py"]
    assert len({code.read_text().partition("\n")[2] for code in codes}) == 1


def test_bad_input_gets_a_sentence_and_changes_nothing(house):
    ana, ben = house.begin("Ana", "Ben")
    cy, _ = house.deal("Cy", "Di")
    played, seeding, before = ana.game(), cy.game(), (ana.view(), cy.view())
    for phone, path, body in [
        *((cy, "/seed", {"game": seeding, "seed": s}) for s in ("\ud800", "a" * 32, None, 7)),
        *((ana, "/roll", {"game": played, "step": s}) for s in (-1, 2, 10**30, 1.0, True, "1")),
        *((ana, "/roll", {"game": game, "step": 0}) for game in (seeding, "\0", "0" * 32)),
        *((ana, "/sit", body) for body in ([], {}, "x", {"name": "x" * 5000})),
        (ben, "/roll", {"game": played, "step": 1}),
        (cy, "/roll", {"game": seeding, "step": 0}),
        *((ana, path, None) for path in ("/books.csv", "/roll", "/verify/no.js")),
    ]:
        status, answer = phone.send(path, body)
        assert (status // 100, answer["detail"][-1]) == (4, "."), (path, body)
    nested = ana.client.post("/sit", data="[" * 800, content_type="application/json")
    assert (nested.status_code, (ana.view(), cy.view())) == (400, before)


def test_a_rotation_needs_no_restart_and_a_dropped_keys_game_is_refunded(house):
    ana, _ = house.begin("Ana", "Ben")
    (old,), game = ana.ok("/terms")["publicKey"], ana.game()

    def refund():
        result = house.app.test_cli_runner().invoke(args=["refund", game])
        return result.exit_code, result.output

    assert "still takes this game" in refund()[1]
    with serve(LCR_SECRET_KEYS=KEY[::-1] + "new") as rotated:
        house.cardroom.dealer.service = rotated.url
        new = house.begin("Cy", "Di")[0].state()["seal"]["public_key"]
        assert ana.ok("/terms")["publicKey"] == [new, old]
        assert ana.send("/roll", {"game": game, "step": 1})[0] == 502
        assert [refund()[0], refund()[0]] == [0, 1]
    assert [(line["outcome"], line["paid_out"]) for line in house.books()[:2]] == [
        ("refunded", "300")
    ] * 2
    view = ana.sit()
    assert (view["refunded"], "next" in view["update"]) == ([game], False)


def test_a_move_that_was_under_way_cannot_follow_a_refund(house, new_house):
    ana, _ = house.begin("Ana", "Ben")
    staff = new_house(f"http://127.0.0.1:{free_port()}").cardroom
    during_the_next_call(house, lambda: staff.refund(ana.game()))
    assert ana.ok("/roll", game=ana.game(), step=1)["update"]["state"]["step"] == 1


def test_the_dealer_key_does_not_go_to_a_proxy_from_the_environment(house, monkeypatch):
    with static_host() as proxy:
        for name, value in {"http_proxy": proxy.url, "no_proxy": "", "NO_PROXY": ""}.items():
            monkeypatch.setenv(name, value)
        house.begin("Ana", "Ben")
        assert "POST" not in proxy.err.read_text()
