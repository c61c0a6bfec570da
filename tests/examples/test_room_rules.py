"""What may happen to a room, with no server, browser or real clock."""

import json
import sqlite3
from dataclasses import replace
from itertools import islice

import clock
import playing
import pytest
import seating
import stream
from presence import SILENT_SECONDS, Presence
from room import Person, Refusal, Room, for_phones
from store import KEEP_SECONDS, MAX_ROOMS, Store

from tests.support.games import table

ANA, BEN, CY = (Person(name.lower(), name, f"{name}'s token") for name in ("Ana", "Ben", "Cy"))
LOBBY = Room("r", {"variant": "classic"}, people=(ANA, BEN, CY))
FINISHED = {"state": table(phase="finished"), "events": []}


def turn_of(seat):
    return {"state": table(), "events": [], "next": {"action": "roll", "seat": seat}}


IN_PLAY = playing.begin(LOBBY, turn_of(1))


def status_of(action, *arguments):
    with pytest.raises(Refusal) as refusal:
        action(*arguments)
    return refusal.value.status


def test_the_host_is_whoever_has_sat_longest_and_only_the_host_removes():
    assert status_of(seating.remove, LOBBY, BEN, "cy") == 403
    assert seating.remove(LOBBY, ANA, "ben").people == (ANA, CY)
    back = seating.join(seating.leave(IN_PLAY, ANA), ANA)
    assert (back.host, back.seats) == (BEN, [ANA, BEN, CY])


def test_the_bet_of_someone_who_is_removed_stands_and_they_are_not_dealt_in_again():
    room = seating.remove(IN_PLAY, ANA, "ben")
    assert (room.update, room.mover.name, room.holder_of(BEN.token)) == (turn_of(1), "Ben", None)
    assert playing.seconds_for_the_move(room) == 2
    over = playing.after_computers_move(room, FINISHED, 5)
    line = {"kind": "game", "state": FINISHED["state"], "isPractice": False, "at": 5000}
    assert (over.people, over.evening) == ((ANA, CY), (line,))


def test_a_game_with_a_computer_is_practice_but_not_one_that_a_computer_waits_for():
    waiting = seating.add_computer(IN_PLAY, "bot")
    for room, is_practice in ((waiting, False), (playing.begin(waiting, turn_of(0)), True)):
        assert (
            playing.after_computers_move(room, FINISHED, 0).evening[0]["isPractice"] is is_practice
        )


def test_after_one_missed_countdown_the_computer_plays_at_its_own_pace_until_they_are_back():
    missed = playing.after_computers_move(IN_PLAY, turn_of(1), 0)
    back = seating.come_back(missed, missed.person("ben"))
    paces = [playing.seconds_for_the_move(room) for room in (IN_PLAY, missed, back)]
    assert (paces, missed.moved_for) == ([30, 2, 30], 1)


def test_a_game_leaves_out_only_those_who_are_away():
    assert playing.ready(LOBBY, BEN, ["ana", "ben", "cy"], ["ana", "ben"]).people == (BEN, CY)


def test_a_move_outlasts_an_arrival_but_not_another_move():
    room = replace(IN_PLAY, version=3)
    playing.require_turn(room, BEN, 1)
    assert [status_of(playing.require_turn, room, BEN, version) for version in (0, 4)] == [409] * 2


@pytest.mark.parametrize(
    ("name", "judge", "others"), [("ben ", ANA, [BEN, CY]), ("ANA", CY, [ANA])]
)
def test_a_seat_moves_only_when_the_right_person_agrees(name, judge, others):
    asked = seating.claim(IN_PLAY, name, "new token", "c")
    assert asked.holder_of("new token") is None
    assert {status_of(seating.answer_claim, asked, by, "c", True) for by in others} == {403}
    assert seating.answer_claim(asked, judge, "c", False) == IN_PLAY
    agreed = seating.answer_claim(asked, judge, "c", True)
    owner = IN_PLAY.person(name.strip().lower())
    assert (agreed.holder_of("new token").id, agreed.holder_of(owner.token)) == (owner.id, None)
    assert (agreed.host.id, "token" in json.dumps(for_phones(asked))) == ("ana", False)


def test_an_agreement_never_goes_to_a_later_claim_or_gives_one_browser_two_seats():
    first = seating.claim(LOBBY, "Ben", "new token", "first")
    second = seating.claim(first, "Ben", "a stranger", "second")
    assert status_of(seating.answer_claim, second, ANA, "first", True) == 409
    seated = seating.join(first, Person("di", "Di", "new token"))
    assert seating.answer_claim(seated, ANA, "first", True).person("ben") == BEN
    assert status_of(seating.claim, LOBBY, "Ben", CY.token, "c") == 409


def test_a_payment_counts_once_and_only_the_host_strikes_or_changes_the_game():
    paid = playing.pay(LOBBY, {"units": 5}, 0, 0)
    assert status_of(playing.pay, paid, {"units": 5}, 0, 0) == 409
    assert status_of(playing.strike, paid, BEN, 0, True) == 403
    assert playing.strike(paid, ANA, 0, True).evening[0]["isStruck"]
    assert status_of(playing.choose_game, LOBBY, BEN, {}, None) == 403
    assert status_of(playing.choose_game, IN_PLAY, ANA, {}, None) == 409


class Time:
    now = 1000.0

    def __call__(self):
        return self.now


@pytest.fixture
def store():
    kept = Store(":memory:", Time())
    kept.create(LOBBY)
    return kept


def test_an_arrival_does_not_start_the_countdown_again(store):
    store.change("r", lambda room: playing.begin(room, turn_of(1)))
    store.now.now += 10
    store.change("r", lambda room: seating.add_computer(room, "bot"))
    assert store.seconds_left("r", 2) == 20


def test_rooms_that_were_never_played_in_make_way_and_the_rest_expire(store):
    store.change("r", lambda room: seating.leave(room, CY))
    for number in range(2 * MAX_ROOMS):
        store.create(replace(LOBBY, id=str(number)))
    assert (store.latest("r").version, status_of(store.latest, "0")) == (1, 404)
    for id in ["r", *map(str, range(MAX_ROOMS + 1, 2 * MAX_ROOMS))]:
        store.change(id, lambda room: playing.begin(room, turn_of(0)))
    assert status_of(store.create, replace(LOBBY, id="more")) == 503
    store.now.now += KEEP_SECONDS + 1
    store.expire()
    assert store._rows("SELECT * FROM versions") == []


@pytest.mark.parametrize(("seconds", "last"), [(60, "again"), (0, "expired")])
def test_a_stream_ends_within_a_minute_or_with_its_room(store, monkeypatch, seconds, last):
    monkeypatch.setattr(stream, "HEARTBEAT_SECONDS", 0)
    events = stream.events(store, Presence(), "r", -1)
    assert [event.split(":")[0] for event in islice(events, 2)] == ["id", "event"]
    store.now.now += seconds
    if last == "expired":
        store._rows("DELETE FROM rooms")
    assert [event.split("\n")[0] for event in islice(events, 3)] == [f"event: {last}"]


def test_a_silent_phone_is_away_until_it_calls_in():
    presence = Presence(time := Time())
    assert presence.away(LOBBY) == []
    time.now += SILENT_SECONDS + 1
    presence.hear(LOBBY, BEN)
    assert presence.away(LOBBY) == ["ana", "cy"]


def test_the_clock_recovers_from_a_full_disk_at_start_up(store, monkeypatch):
    def full_disk(*_):
        raise sqlite3.OperationalError("database or disk is full")

    def sleep(_):
        store.now.now += 31
        if vars(store).pop("postpone", None) is None and store.latest("r").evening:
            raise KeyboardInterrupt

    store.change("r", lambda room: playing.begin(room, turn_of(1)))
    monkeypatch.setattr(clock.games, "move", lambda *_, **__: FINISHED)
    store.postpone = full_disk
    with pytest.raises(KeyboardInterrupt):
        clock.keep_time(store, sleep)


def test_no_game_starts_in_mid_game():
    assert status_of(playing.ready, IN_PLAY, ANA, [], []) == 409


def test_a_leavers_claims_are_dropped():
    assert seating.leave(seating.claim(LOBBY, "Ben", "new token", "c"), BEN).claims == ()
