"""The lobby, the seeds, the moves and the clock."""

from pathlib import Path

import pytest
import records
import seat_names
from house_settings import TERMS

from tests.support.games import vectors
from tests.support.house import during_the_next_call, hash_of, nets, play_out
from tests.support.links import unpack
from tests.support.server import ROOT, free_port, static_host

NAMES = vectors("names")


def test_a_game_is_paid_as_its_receipt_says_and_stays_on_the_table(house, keyless):
    ana, *_ = phones = house.begin("Ana", "Ben", "Cy")
    end = play_out(phones)["state"]
    (key,) = ana.ok("/terms")["publicKey"]
    verdict = keyless.ok("verify", start=ana.view()["start"], end=end, public_key=key)
    paid = [int(line["net"]) for line in house.books()]
    assert paid == [*(payout["net"] for payout in verdict["payouts"]), verdict["fee"]]
    assert (sorted(paid), ana.sit()["update"]["state"]) == ([-300, -300, 22, 578], end)
    assert unpack(ana.view()["link"]) == {"start": ana.view()["start"], "end": end}
    assert [line["account"] for line in house.books() if line["account"] in str(end)] == []


def test_a_restart_between_two_seeds_blames_nobody_and_costs_no_time(house, new_house):
    ana, ben = house.deal("Ana", "Ben")
    ana.give_seed()
    house.run_for(50)
    again = new_house(now=house.now + 2)
    again.run_for(9)
    ben.move_to(again)
    assert ben.view()["seconds"] == 1
    assert ben.give_seed()["update"]["state"]["phase"] == "opening"


def test_time_without_the_service_or_in_a_frozen_process_is_not_counted(house, caplog):
    ana, _ = house.deal("Ana", "Ben")
    house.run_for(5)
    dealer, up = house.cardroom.dealer, house.cardroom.dealer.service
    dealer.service = f"http://127.0.0.1:{free_port()}"
    house.run_for(3)
    assert caplog.text.count("No service") == 1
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


def test_standing_up_after_the_deal_calls_nothing_off(house):
    ana, ben = house.deal("Ana", "Ben")
    ben.ok("/stand")
    house.run_for(59)
    assert ana.give_seed()["update"]["state"]["phase"] == "seeding"
    assert ben.give_seed()["update"]["state"]["phase"] == "opening"


def test_a_player_has_the_whole_turn_and_no_game_moves_before_its_time(house):
    ana, _ = house.begin("Ana", "Ben")
    house.run_for(14)
    house.cardroom.move_if_due(ana.game())
    assert (ana.state()["step"], ana.view()["seconds"]) == (1, 1)
    house.run_for(1)
    assert (ana.state()["step"], ana.view()["seconds"]) == (2, 15)


@pytest.mark.parametrize(("apart", "status"), [(3600, 409), (3601, 200)])
def test_who_is_named_twice_in_an_hour_sits_out_for_ten_minutes(new_house, apart, status):
    house = new_house(seed_seconds=1)
    ana, ben = house.phone("Ana"), house.phone("Ben")
    for later in (0, apart - 1):
        house.now += later
        ana.sit()
        ben.sit()
        ana.ok("/deal")
        ana.give_seed()
        house.run_for(1)
    house.now += 599
    assert (ana.sit()["is_waiting"], ana.state()["no_winner"]) == (True, "void")
    answer = ben.send("/sit", {"name": "Ben", "seed_hash": hash_of("new")})
    assert (answer[0], answer[1].get("code", "sitting_out")) == (status, "sitting_out")
    house.now += 1
    assert ben.sit()["is_waiting"]


def test_a_poll_has_only_the_last_few_moves(house):
    phones = house.begin("Ana", "Ben", "Cy")
    update = play_out(phones)
    last = update["state"]["step"]
    assert last > 2 * records.RECENT_MOVES
    steps = list(dict.fromkeys(event["step"] for event in update["events"]))
    assert steps == list(range(last - records.RECENT_MOVES, last))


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
        assert (status // 100, answer["detail"][-1], "code" in answer) == (4, ".", True), (
            path,
            body,
        )
    nested = ana.client.post("/sit", data="[" * 800, content_type="application/json")
    assert (nested.status_code, (ana.view(), cy.view())) == (400, before)


def test_the_dealer_key_does_not_go_to_a_proxy_from_the_environment(house, monkeypatch):
    with static_host() as proxy:
        for name, value in {"http_proxy": proxy.url, "no_proxy": "", "NO_PROXY": ""}.items():
            monkeypatch.setenv(name, value)
        house.begin("Ana", "Ben")
        assert "POST" not in proxy.err.read_text()
