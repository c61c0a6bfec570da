"""Who may do what in a room: each cell of the README's table."""

import json
from dataclasses import replace

import door
import evening
import playing
import pytest
import rights
import seating
from room import Person, Refusal, for_phones

from tests.support.room_values import (
    ANA,
    BEN,
    CY,
    IN_PLAY,
    LOBBY,
    PLAYED,
    STAKES,
    asking,
    begun,
    payment,
    status_of,
)

# Ana is the host, Ben and Cy have played, and Di has a seat but has not played.
DI = Person("di", "Di", "Di's token", STAKES)
ROOM = seating.seat(PLAYED, DI)
PAID = evening.pay(ROOM, BEN, payment("Ben", "Ana"), 1, 0)
NEW, DEARER = "claim of new token", STAKES | {"chip_value": 500}


def answering(asked, away=()):
    return lambda by: door.answer(asked, by, NEW, True, away, 0)


def claim_of(name):
    return door.claim(ROOM, asking(name))


CELLS = {
    "start a game": (lambda by: playing.players(ROOM, by, [], []), "Ana Ben Cy Di"),
    "let a newcomer in": (answering(door.join(ROOM, asking("Eve"))), "Ana Ben Cy"),
    "give away a seat whose owner is there": (answering(claim_of("ben ")), "Ben"),
    "give away the seat of a host who is there": (answering(claim_of("Ana")), "Ana"),
    "give away an absent owner's seat": (answering(claim_of("Ben"), ["ben"]), "Ana Ben"),
    "and with the host away": (answering(claim_of("Ben"), ["ana", "ben"]), "Ana Ben Cy"),
    "give away an absent host's seat": (answering(claim_of("ANA"), ["ana"]), "Ana Ben Cy"),
    "record a payment": (
        lambda by: evening.pay(ROOM, by, payment("ben", "Di"), 1, 0),
        "Ana Ben Di",
    ),
    "strike out a payment": (lambda by: evening.strike(PAID, by, 1, True), "Ana Ben"),
    "strike out a game": (lambda by: evening.strike(PAID, by, 0, True), "Ana"),
    "change the game": (lambda by: playing.choose_game(ROOM, by, {}, None), "Ana"),
    "remove someone": (lambda by: seating.remove(ROOM, by, "cy"), "Ana"),
    "hand on the role": (lambda by: seating.hand_on(ROOM, by, "cy"), "Ana"),
}


@pytest.mark.parametrize("token", ["Ana", "Ben", "Cy", "Di", "a stranger"])
@pytest.mark.parametrize("cell", CELLS)
def test_who_may_do_what(cell, token):
    action, allowed = CELLS[cell]
    try:
        status = action(rights.seated(ROOM, f"{token}'s token")) and 200
    except Refusal as refusal:
        status = refusal.status
    assert status == (200 if token in allowed.split() else 403)


def test_the_link_seats_anyone_only_until_the_first_game():
    seated = [
        door.join(room, asking("Eve")).holder_of("new token") for room in (LOBBY, IN_PLAY, PLAYED)
    ]
    assert list(map(bool, seated)) == [True, False, False]
    assert answering(door.join(IN_PLAY, asking("Eve")))(CY).holder_of("new token").name == "Eve"


@pytest.mark.parametrize("room", [LOBBY, IN_PLAY, PLAYED], ids=["before", "during", "after"])
def test_who_left_comes_back_under_their_own_name_and_who_was_removed_asks(room):
    def is_seated(after, name):
        return bool(door.join(after, asking(name, CY.token)).holder_of(CY.token))

    left, removed = seating.leave(room, room.person("cy")), seating.remove(room, ANA, "cy")
    assert [is_seated(left, "cy"), is_seated(removed, "Cy")] == [True, False]
    assert is_seated(left, "Someone else") == (room is LOBBY)


def test_once_a_name_is_given_to_another_its_old_owner_must_ask():
    taken = answering(door.join(seating.leave(PLAYED, CY), asking("Cy")))(BEN)
    emptied = seating.leave(taken, taken.holder_of("new token"))
    assert not door.join(emptied, asking("Cy", CY.token)).holder_of(CY.token)


@pytest.mark.parametrize("room", [LOBBY, PLAYED], ids=["before", "after"])
def test_an_emptied_room_waits_for_its_own_people(room):
    for person in room.people:
        room = seating.leave(room, person)
    assert status_of(door.join, room, asking("Eve")) == 403
    back = door.join(room, asking("Ben", BEN.token))
    assert back.host == back.holder_of(BEN.token).id


def test_the_role_goes_to_one_who_has_played_and_does_not_come_back_by_itself():
    room = seating.leave(replace(ROOM, people=(ANA, DI, BEN, CY)), ANA)
    assert (room.host, door.join(room, asking("Ana", ANA.token)).host) == ("ben", "ben")
    assert seating.hand_on(ROOM, ANA, "di").host == "di"
    assert status_of(seating.hand_on, seating.add_computer(ROOM, "bot"), ANA, "bot") == 422


def test_a_seat_that_moves_keeps_its_role_and_the_old_browser_is_told_why():
    moved = answering(claim_of("Ana"))(ANA)
    assert (moved.holder_of("new token").id, moved.host, moved.claims) == ("ana", "ana", ())
    assert (moved.holder_of(ANA.token), moved.departure_of(ANA.token).why) == (None, "moved")
    assert "token" not in json.dumps(for_phones(door.claim(moved, asking("Ben", "x")))).replace(
        NEW, ""
    )
    assert status_of(door.claim, ROOM, asking("Ben", CY.token)) == 409


def test_requests_are_few_and_lapse_and_only_a_no_is_a_refusal():
    room = ROOM
    for number in range(door.MAX_CLAIMS):
        room = door.join(room, asking(f"Eve {number}", str(number)))
    assert door.join(room, asking("Eve 0", "0")) == room
    assert status_of(door.join, room, asking("Flo")) == 429
    assert status_of(door.answer, room, ANA, "claim of 0", True, [], door.CLAIM_SECONDS) == 409
    assert len(door.join(room, asking("Flo", at=door.CLAIM_SECONDS)).claims) == 1
    refused = door.answer(room, BEN, "claim of 0", False, [], 0)
    assert [claim.is_refused for claim in refused.claims[:2]] == [True, False]
    assert status_of(door.answer, refused, ANA, "claim of 0", True, [], 0) == 409


def test_whoever_is_away_sits_out_and_keeps_their_place_and_their_role():
    dealt = playing.players(PLAYED, BEN, ["ana", "ben", "cy"], ["ana", "ben"])
    room = playing.begin(PLAYED, dealt, IN_PLAY.update)
    assert (room.playing, room.people, room.host) == (("ben", "cy"), PLAYED.people, "ana")
    assert room.mover == CY


def test_nobody_is_dealt_in_at_a_price_that_they_have_not_seen():
    room = replace(playing.choose_game(PLAYED, ANA, {}, DEARER), version=1)
    assert [status_of(playing.players, room, room.person(id), [], []) for id in ("ana", "ben")] == [
        409
    ] * 2
    assert (status_of(playing.agree, room, BEN, 0), playing.stakes_seen(room, 0)) == (409, None)
    room = playing.agree(room, BEN, 1)
    assert status_of(playing.players, room, CY, [], []) == 409
    assert [each.id for each in playing.players(room, room.person("ben"), [], [])] == ["ana", "ben"]
    assert for_phones(room)["undecided"] == ["cy"]


def test_what_was_asked_before_a_game_began_does_not_stand_for_it():
    room = begun(replace(PLAYED, version=7))
    assert status_of(playing.require_same_game, room, 7) == 409
    playing.require_same_game(room, 8)


def test_a_payment_counts_once_says_who_recorded_it_and_is_never_refused_for_the_limit():
    assert PAID.evening[-1]["by"] == "Ben"
    assert status_of(evening.pay, PAID, ANA, payment("Ben", "Ana"), 1, 0) == 409
    assert {
        status_of(evening.pay, PAID, ANA, payment("Ben", to), 2, 0) for to in ("ben", "Zed")
    } == {422}
    assert len(evening.pay(PAID, CY, payment("Cy", "Ana"), 1, 0).evening) == 3
    full = replace(ROOM, evening=ROOM.evening * playing.MAX_LINES)
    assert status_of(playing.players, full, ANA, [], []) == 409
    assert (
        evening.pay(full, CY, payment("Cy", "Ana"), playing.MAX_LINES, 0).evening[-1]["by"] == "Cy"
    )
