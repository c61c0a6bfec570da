"""Who may do what in a room: each row of the README's table, and each limit."""

import json
from dataclasses import replace

import door
import evening
import playing
import pytest
import seating
import stored_form
from room import Person, Refusal, for_phones
from stored_form import FORGOTTEN

from tests.support.room_values import (
    ANA,
    BEN,
    CY,
    FINISHED,
    IN_PLAY,
    LOBBY,
    PLAYED,
    STAKES,
    asking,
    begun,
    payment,
    status_of,
    turn_of,
)

# Ana is the host, and Ben and Cy each owe her 75. Di has a seat but has not played.
DI = Person("di", "Di", "Di's token")
ROOM = seating.seat(PLAYED, DI)
PAID = evening.pay(ROOM, ANA.token, payment("Ben", "Ana"), 1, 0)
CLAIMED = evening.pay(ROOM, BEN.token, payment("Ben", "Ana"), 1, 0)
NEW, DEARER = "claim of new token", STAKES | {"chip_value": 500}


def answer(room, by, claim=NEW):
    return door.answer(room, by, claim, True, 0)


def claim_of(name, room=ROOM, token="new token"):
    return door.claim(room, asking(name, token))


def seated(action):
    return lambda token: action(seating.seat_of(ROOM, token))


ALL = "Ana Ben Cy Di"
CELLS = {
    "let a newcomer in": (lambda by: answer(door.join(ROOM, asking("Eve")), by), ALL),
    "give away a seat whose owner is there": (lambda by: answer(claim_of("ben "), by), "Ben"),
    "give away the seat of someone who was removed": (
        lambda by: answer(claim_of("Ben", seating.remove(ROOM, ANA, "ben")), by),
        "Ben",
    ),
    "record a payment": (lambda by: evening.pay(ROOM, by, payment("ben", "ANA"), 1, 0), "Ana Ben"),
    "record the payment of someone who was removed": (
        lambda by: evening.pay(seating.remove(ROOM, ANA, "ben"), by, payment("Ben", "Ana"), 1, 0),
        "Ana",
    ),
    "record the payment of someone who left": (
        lambda by: evening.pay(seating.leave(ROOM, BEN), by, payment("Ben", "Ana"), 1, 0),
        "Ana Ben",
    ),
    "strike out a payer's record": (lambda by: evening.strike(CLAIMED, by, 1, True), "Ana Ben"),
    "put back a payer's record": (
        lambda by: evening.strike(evening.strike(CLAIMED, BEN.token, 1, True), by, 1, False),
        "Ana",
    ),
    "strike out a payee's record": (lambda by: evening.strike(PAID, by, 1, True), "Ana"),
    "strike out a game": (lambda by: evening.strike(replace(PAID, host="ben"), by, 0, True), "Ana"),
    "change the game": (seated(lambda by: playing.choose_game(ROOM, by, {}, None)), "Ana"),
    "remove someone": (seated(lambda by: seating.remove(ROOM, by, "cy")), "Ana"),
    "hand on the role": (seated(lambda by: seating.make_host(ROOM, by, "cy", [])), "Ana"),
    "take it while the host is away": (
        seated(lambda by: seating.make_host(ROOM, by, "di", ["ana"])),
        "Ana Di",
    ),
}


@pytest.mark.parametrize("token", ["Ana", "Ben", "Cy", "Di", "a stranger"])
@pytest.mark.parametrize("cell", CELLS)
def test_who_may_do_what(cell, token):
    action, allowed = CELLS[cell]
    try:
        status = action(f"{token}'s token") and 200
    except Refusal as refusal:
        status = refusal.status
    assert status == (200 if token in allowed.split() else 403)


def test_the_link_seats_anyone_only_until_the_first_game():
    rooms = [door.join(room, asking("Eve")) for room in (LOBBY, IN_PLAY, PLAYED)]
    assert [bool(room.holder_of("new token")) for room in rooms] == [True, False, False]


@pytest.mark.parametrize("room", [LOBBY, IN_PLAY, PLAYED], ids=["before", "during", "after"])
def test_who_left_comes_back_under_their_own_name_and_who_was_removed_asks(room):
    def is_seated(after, name):
        return bool(door.join(after, asking(name, CY.token)).holder_of(CY.token))

    left, removed = seating.leave(room, room.person("cy")), seating.remove(room, ANA, "cy")
    assert [is_seated(left, "cy"), is_seated(removed, "Cy")] == [True, False]
    assert is_seated(left, "Someone else") == (room is LOBBY)


def test_a_listed_name_keeps_its_browser_and_its_rights_whoever_comes_and_goes():
    room = seating.remove(replace(ROOM, host="ben"), BEN, "ana")
    for number in range(2 * seating.MAX_UNLISTED):
        room = seating.leave(seating.seat(room, guest := Person(*[f"g{number}"] * 3)), guest)
    assert len(room.people) <= seating.MAX_UNLISTED + 5
    assert status_of(door.join, room, asking("ANA")) == 422
    assert evening.pay(room, ANA.token, payment("Cy", "Ana"), 1, 0).evening[-1]["by"] == "Ana"


def test_a_name_that_never_played_is_free_again_and_gives_its_first_holder_nothing():
    room = answer(door.join(seating.leave(ROOM, DI), asking("di")), BEN.token)
    assert [each.token for each in room.people if each.name in ("Di", "di")] == ["new token"]


def test_of_two_who_ask_under_one_name_only_one_gets_it():
    room = door.join(door.join(ROOM, asking("Eve")), asking("eve", "other"))
    assert status_of(answer, answer(room, BEN.token), BEN.token, "claim of other") == 422


@pytest.mark.parametrize("room", [LOBBY, PLAYED], ids=["before", "after"])
def test_an_emptied_room_waits_for_its_own_people(room):
    for person in room.people:
        room = seating.leave(room, person)
    assert status_of(door.join, room, asking("Eve")) == 403
    back = door.join(room, asking("Ben", BEN.token))
    assert back.host == back.holder_of(BEN.token).id


def test_a_seat_that_its_owner_moves_keeps_its_role_and_is_gone_for_good():
    moved = answer(claim_of("Ana"), ANA.token)
    assert (moved.holder_of("new token").id, moved.host, moved.claims) == ("ana", "ana", ())
    assert (moved.evening, door.standing_of(moved, ANA.token, 0)["names"]) == (ROOM.evening, [])
    assert "token" not in json.dumps(for_phones(claim_of("Ben", moved, "x")))
    assert status_of(claim_of, "Ben", ROOM, CY.token) == 409
    asked_back = claim_of("Ana", moved, ANA.token)
    assert status_of(answer, asked_back, ANA.token, f"claim of {ANA.token}") == 403
    assert status_of(evening.strike, asked_back, ANA.token, 0, True) == 403


def test_if_the_winners_phone_dies_those_who_paid_can_square_the_list():
    room = evening.pay(CLAIMED, CY.token, payment("Cy", "Ana"), 2, 0)
    assert set(evening.balances(room.evening).values()) == {0}
    assert [line["by"] for line in room.evening[1:]] == ["Ben", "Cy"]


def test_no_payment_goes_to_a_computer_which_could_not_strike_it_out():
    room = seating.add_computer(ROOM, "bot")
    assert status_of(evening.pay, room, BEN.token, payment("Ben", "Bot 1"), 1, 0) == 422


def test_someone_who_is_let_back_in_under_a_new_name_can_record_their_old_debt():
    room = door.join(seating.remove(ROOM, ANA, "ben"), asking("Benny", BEN.token))
    room = answer(room, ANA.token, f"claim of {BEN.token}")
    assert evening.pay(room, BEN.token, payment("Ben", "Ana"), 1, 0).evening[-1]["by"] == "Ben"


def test_requests_are_few_and_lapse_and_a_refused_one_must_wait():
    room = ROOM
    for number in range(door.MAX_CLAIMS):
        room = door.join(room, asking(f"Eve {number}", str(number)))
    assert door.join(room, asking("Eve 0", "0")) == room
    assert status_of(door.join, room, asking("Flo")) == 429
    assert status_of(door.answer, room, ANA.token, "claim of 0", True, door.CLAIM_SECONDS) == 409
    assert len(door.join(room, asking("Flo", at=door.CLAIM_SECONDS)).claims) == 1
    refused = door.answer(room, BEN.token, "claim of 0", False, 100)
    assert status_of(door.answer, refused, ANA.token, "claim of 0", True, 100) == 409
    for again in (asking("Flo", "0", 159), asking("eve 0", "new token", 159)):
        assert status_of(door.join, refused, again) == 429
        assert door.join(refused, replace(again, at=160)).claims[-1].name == again.name


def dealt(room, by=ANA, *absent):
    return [each.id for each in playing.players(room, room.person(by.id), absent)]


def test_one_tap_counts_for_one_game_at_one_price():
    room = replace(ROOM, version=5, game_began_in=2)
    assert (for_phones(room)["undecided"], status_of(dealt, room)) == (ALL.lower().split(), 409)
    assert [status_of(playing.agree, room, BEN, version) for version in (1, 6)] == [409] * 2
    room = playing.agree(room, BEN, 2)
    assert dealt(room) == ["ana", "ben"]
    assert status_of(dealt, playing.agree(room, BEN, 0, is_in=False)) == 409
    asked = door.join(room, asking("Eve"))
    assert dealt(answer(asked, BEN.token)) == ["ana", "ben", NEW]
    for stakes in (DEARER, STAKES):
        asked = replace(playing.choose_game(asked, ANA, {}, stakes), version=6)
        assert status_of(dealt, answer(asked, BEN.token)) == 409
        assert status_of(playing.agree, asked, BEN, 5) == 409


def test_a_game_without_money_needs_no_tap():
    assert dealt(seating.add_computer(ROOM, "bot")) == [*ALL.lower().split(), "bot"]


@pytest.mark.parametrize("stakes", [STAKES, None])
def test_nobody_who_is_away_is_dealt_in_though_they_said_that_they_are_in(stakes):
    room = replace(LOBBY, stakes=stakes)
    assert dealt(room, BEN, "ana", "ben") == ["ben", "cy"]
    assert status_of(dealt, room, BEN, "ana", "cy") == 409
    assert dealt(room, BEN) == ["ana", "ben", "cy"]


def test_a_game_knows_which_payments_came_before_it():
    assert [for_phones(begun(room))["lines_before_game"] for room in (LOBBY, PAID)] == [0, 2]


def won_by(room, seat):
    end = FINISHED["state"] | {"result": {"winner_seat": seat}}
    return playing.after_move(room, FINISHED | {"state": end}, 0)


@pytest.mark.parametrize(
    ("room", "paid"),
    [
        (ROOM, payment("Ben", "Ana", 150)),
        (ROOM, payment("Di", "Ana", 1)),
        (ROOM, payment("Ana", "Ben", 1)),
        (won_by(ROOM, 2), payment("Cy", "Ana")),
        (replace(IN_PLAY, update=turn_of(1) | {"state": FINISHED["state"]}), payment("Cy", "Ben")),
    ],
    ids=["too much", "from a bystander", "the wrong way", "after the next game", "in the first"],
)
def test_a_payees_word_is_taken(room, paid):
    before = evening.balances(room.evening)
    after = evening.balances(evening.pay(room, f"{paid['to']}'s token", paid, 9, 0).evening)
    after.subtract(before)
    changes = {name: units for (name, _), units in after.items() if units}
    assert changes == {paid["from"].lower(): paid["units"], paid["to"].lower(): -paid["units"]}


def test_no_payment_invents_a_currency():
    euros = payment("Ben", "Ana") | {"currency": "EUR"}
    dearer = playing.choose_game(ROOM, ANA, {}, STAKES | {"currency": "EUR"})
    assert status_of(evening.pay, dearer, ANA.token, euros, 1, 0) == 422
    practice = replace(ROOM, evening=(ROOM.evening[0] | {"isPractice": True},))
    assert status_of(evening.pay, practice, ANA.token, payment("Ben", "Ana"), 1, 0) == 422


def test_a_payment_counts_once_and_can_be_put_back():
    half = evening.pay(ROOM, ANA.token, payment("ben", "ana", 10), 1, 0)
    assert (half.evening[-1]["from"], half.evening[-1]["to"]) == ("Ben", "Ana")
    assert status_of(evening.pay, half, ANA.token, payment("Ben", "Ana", 10), 1, 0) == 409
    for payer in ("ana", "Zed"):
        assert status_of(evening.pay, PAID, ANA.token, payment(payer, "Ana"), 2, 0) == 422
    struck = evening.strike(PAID, ANA.token, 1, True)
    assert evening.balances(evening.strike(struck, ANA.token, 1, False).evening)["ben", "USD"] == 0


def test_each_person_has_a_limit_of_their_own_and_only_games_fill_the_list():
    struck = PAID.evening[1] | {"isStruck": True}
    long = replace(LOBBY, evening=(*ROOM.evening, *[struck] * (evening.MAX_PAYMENTS_EACH - 1)))
    full = evening.pay(long, ANA.token, payment("Cy", "Ana"), 999, 0)
    assert status_of(evening.pay, full, ANA.token, payment("Cy", "Ana"), 999, 0) == 409
    assert dealt(evening.pay(full, BEN.token, payment("Ben", "Ana"), 999, 0)) == [
        "ana",
        "ben",
        "cy",
    ]
    assert status_of(dealt, replace(LOBBY, evening=ROOM.evening * evening.MAX_GAMES)) == 409


def test_no_payments_can_add_up_to_more_than_a_browser_counts_exactly():
    most_people = seating.MAX_LISTED + seating.MAX_UNLISTED + seating.MAX_PEOPLE
    assert most_people * evening.MAX_UNITS_EACH < 2**53
    room = evening.pay(ROOM, ANA.token, payment("Ben", "Ana", evening.MAX_UNITS_EACH), 1, 0)
    assert status_of(evening.pay, room, ANA.token, payment("Cy", "Ana", 1), 2, 0) == 422
    room = evening.pay(room, CY.token, payment("Cy", "Ana", evening.MAX_UNITS_EACH), 2, 0)
    assert status_of(evening.pay, room, CY.token, payment("Cy", "Ben", 1), 3, 0) == 422


def test_a_computer_and_a_person_never_share_a_name():
    room = seating.add_computer(seating.seat(LOBBY, Person("x", "bot 1", "x")), "bot")
    room = playing.after_move(begun(room), FINISHED, 0)
    assert (room.person("bot").name, room.evening[0]["computers"]) == ("Bot 2", [4])
    assert status_of(door.join, room, asking("BOT 2")) == 422


def test_the_people_of_release_2_0_keep_their_names_and_a_forgotten_one_goes_to_nobody():
    kept = {"id": "r", "rules": {}, "playing": [], "version": 9, "evening": ROOM.evening}
    kept["people"] = [{"id": "ben", "name": "Ben", "token": BEN.token, "agreed": STAKES}]
    kept["departures"] = [
        {"token": ANA.token, "name": "ana", "has_played": True, "why": "removed"},
        {"token": "thief", "name": "Ben", "has_played": True, "why": "moved"},
    ]
    room = stored_form.with_every_name(stored_form.load(json.dumps(kept)))
    assert [(x.token, x.gone, x.is_in) for x in room.people] == [
        (BEN.token, None, False),
        (ANA.token, "removed", False),
        (FORGOTTEN, "left", False),
    ]
    assert status_of(door.join, room, asking("Cy")) == 422
    assert status_of(answer, claim_of("Cy", room), BEN.token) == 403
