"""A room's games, its store and its clock, with no server, browser or real clock."""

import json
import sqlite3
import threading
from dataclasses import replace
from itertools import islice

import clock
import door
import evening
import playing
import pytest
import seating
import stream
from presence import SILENT_SECONDS, Presence
from room import Refusal
from store import KEEP_DEBTS_SECONDS, KEEP_SECONDS, MAX_ROOMS, Store

from tests.support.room_values import (
    ANA,
    BEN,
    CY,
    FINISHED,
    IN_PLAY,
    LOBBY,
    PLAYED,
    Time,
    asking,
    begun,
    payment,
    status_of,
    tick,
    turn_of,
)


def test_the_bet_of_someone_who_is_removed_stands_and_they_are_not_dealt_in_again():
    room = seating.remove(IN_PLAY, ANA, "ben")
    assert (room.update, room.mover.name, room.holder_of(BEN.token)) == (turn_of(1), "Ben", None)
    assert playing.seconds_for_the_move(room) == 2
    over = playing.after_computers_move(room, FINISHED, 5)
    line = {"kind": "game", "state": FINISHED["state"], "isPractice": False, "at": 5000}
    assert (over.present, over.evening) == ([ANA, CY], (line | {"computers": []},))


def test_a_game_with_a_computer_is_practice_but_not_one_that_a_computer_waits_for():
    waiting = seating.add_computer(IN_PLAY, "bot")
    for room, is_practice in ((waiting, False), (begun(waiting), True)):
        over = playing.after_computers_move(room, FINISHED, 0)
        assert (over.evening[0]["isPractice"], any(evening.balances(over.evening).values())) == (
            is_practice,
            not is_practice,
        )


def test_after_one_missed_countdown_the_computer_plays_at_its_own_pace_until_they_are_back():
    missed = playing.after_computers_move(IN_PLAY, turn_of(1), 0)
    back = seating.come_back(missed, missed.person("ben"))
    paces = [playing.seconds_for_the_move(room) for room in (IN_PLAY, missed, back)]
    assert (paces, missed.moved_for) == ([30, 2, 30], 1)


def test_a_move_outlasts_an_arrival_but_not_another_move():
    room = replace(IN_PLAY, version=3)
    playing.require_turn(room, BEN, 1)
    assert [status_of(playing.require_turn, room, BEN, version) for version in (0, 4)] == [409] * 2


def test_no_game_starts_or_is_changed_in_mid_game():
    assert status_of(playing.players, IN_PLAY, ANA, []) == 409
    assert status_of(playing.choose_game, IN_PLAY, ANA, {}, None) == 409


@pytest.fixture
def store():
    kept = Store(":memory:", Time())
    kept.create(LOBBY)
    return kept


def finish(store, id="r"):
    store.change(id, begun)
    store.change(id, lambda room: playing.after_move(room, FINISHED, 0))


def test_no_coming_or_going_starts_the_countdown_again(store):
    store.change("r", begun)
    store.now.now += 10
    store.change("r", lambda room: seating.add_computer(room, "bot"))
    assert store.seconds_left("r", 2) == 20
    store.change("r", lambda room: seating.leave(room, BEN))
    assert store.due_by(store.now()) == ["r"]
    store.change("r", lambda room: door.join(room, asking("Ben", BEN.token)))
    assert store.seconds_left("r", 4) == 20


def test_rooms_that_were_never_played_in_make_way_and_the_rest_expire(store):
    store.change("r", lambda room: seating.leave(room, CY))
    for number in range(2 * MAX_ROOMS):
        store.create(replace(LOBBY, id=str(number)))
    assert (store.latest("r").version, status_of(store.latest, "0")) == (1, 404)
    for id in ["r", *map(str, range(MAX_ROOMS + 1, 2 * MAX_ROOMS))]:
        store.change(id, begun)
    assert status_of(store.create, replace(LOBBY, id="more")) == 503
    store.now.now += KEEP_SECONDS + 1
    store.expire()
    assert store._rows("SELECT id FROM versions UNION SELECT id FROM evenings") == []


def test_a_room_with_debts_is_kept_for_30_days_and_locks_out_no_other(store):
    finish(store)
    for id in map(str, range(MAX_ROOMS + 1)):
        store.create(replace(LOBBY, id=id))
        finish(store, id)
    assert store.latest("r").kept_until == store.now() + KEEP_DEBTS_SECONDS
    for name in ("ben", "CY"):
        store.change(
            "0", lambda room, name=name: evening.pay(room, ANA.token, payment(name, "Ana"), 9, 0)
        )
    store.change("1", lambda room: evening.strike(room, ANA.token, 0, True))
    for seconds, left in ((KEEP_DEBTS_SECONDS, MAX_ROOMS), (1, 0)):
        store.now.now += seconds
        store.expire()
        assert store._rows("SELECT count(*) FROM rooms") == [(left,)]


def test_a_strangers_requests_add_nothing_and_hold_nobody_up(store):
    finish(store)
    before = store.latest("r")
    for number in range(50):
        store.now.now += 1
        store.change("r", lambda room, n=number: door.join(room, asking(f"Eve {n}")))
    after = store.latest("r")
    assert (len(store.between("r", -1, 99)), after.kept_until) == (3, before.kept_until)
    playing.require_seen(after, before.version, after.more_than_claims_changed_in)


def heard(store, after):
    events = stream.events(store, Presence(), "r", after)
    said = iter(lambda: next(events).partition("event: clock")[0], "")
    return [json.loads(event.partition("data: ")[2]) for event in said]


def test_the_evening_is_sent_only_when_it_changes_and_a_latecomer_gets_a_snapshot(store):
    finish(store)
    assert ["evening" in version for version in heard(store, 0)] == [False, True]
    began = store.change("r", begun).version + 1
    for step in range(20):
        move = turn_of(1) | {"events": [{"step": step}]}
        store.change("r", lambda room, move=move: playing.after_move(room, move, 0))
    assert ["evening" in version for version in heard(store, began + 17)] == [False] * 3
    (snapshot,) = heard(store, -1)
    moves = [*snapshot["story"], snapshot["update"]]
    assert [move["events"][0]["step"] for move in moves] == list(range(20))
    assert snapshot["evening"] == list(PLAYED.evening)


@pytest.mark.parametrize(("seconds", "last"), [(60, "again"), (0, "expired")])
def test_a_stream_ends_within_a_minute_or_with_its_room(store, monkeypatch, seconds, last):
    monkeypatch.setattr(stream, "HEARTBEAT_SECONDS", 0)
    events = stream.events(store, Presence(), "r", -1)
    assert [event.split(":")[0] for event in islice(events, 2)] == ["id", "event"]
    store.now.now += seconds
    if last == "expired":
        store._rows("DELETE FROM rooms")
    assert [event.split("\n")[0] for event in islice(events, 3)] == [f"event: {last}"]


def test_a_silent_phone_is_away_until_it_calls_in_and_a_restart_does_not_bring_it_back():
    presence = Presence(time := Time())
    presence.hear(LOBBY, ANA.token)
    time.now += SILENT_SECONDS
    assert (presence.away(LOBBY), presence.is_new) == (["ben", "cy"], True)
    time.now += 1
    presence.hear(LOBBY, BEN.token)
    assert (presence.away(LOBBY), presence.is_new) == (["ana", "cy"], False)


@pytest.mark.parametrize(("seat", "seconds"), [(1, 30), (3, 2)])
def test_after_a_restart_a_person_gets_a_whole_countdown_and_a_computer_none(store, seat, seconds):
    store.change("r", lambda room: begun(seating.add_computer(room, "bot"), seat))
    store.now.now += 500
    tick(clock.Clock(store, Presence()))
    assert store.seconds_left("r", 1) == seconds


def test_nobody_misses_a_countdown_because_the_service_was_down(store, monkeypatch):
    def down(*_, **__):
        raise Refusal(502, "Down.")

    ticking = clock.Clock(store, presence := Presence())
    tick(ticking)
    store.change("r", begun)
    monkeypatch.setattr(clock.games, "move", down)
    store.now.now += 31
    tick(ticking)
    assert store.seconds_left("r", 1) == 30
    presence.tapped["r"] = store.latest("r").last_moved_in
    monkeypatch.setattr(clock.games, "move", lambda *_, **__: turn_of(1))
    for has_missed in (False, True):
        store.now.now += 31
        tick(ticking)
        assert store.latest("r").person("ben").has_missed == has_missed


def test_the_clock_recovers_from_a_full_disk_at_start_up(store, monkeypatch):
    def full_disk(*_):
        raise sqlite3.OperationalError("database or disk is full")

    def sleep(_):
        for thread in ticking.moving.values():
            thread.join()
        store.now.now += 31
        if vars(store).pop("restart_countdown", None) is None and store.latest("r").evening:
            raise KeyboardInterrupt

    store.change("r", begun)
    monkeypatch.setattr(clock.games, "move", lambda *_, **__: FINISHED)
    store.restart_countdown, ticking = full_disk, clock.Clock(store, Presence())
    with pytest.raises(KeyboardInterrupt):
        ticking.run(sleep)


def test_a_room_that_waits_for_the_service_holds_up_no_other_and_is_asked_once(store, monkeypatch):
    def move(room, *_, **__):
        calls.append(room.id)
        assert room.id != "r" or answered.wait(30)
        return turn_of(1)

    calls, answered, ticking = [], threading.Event(), clock.Clock(store, Presence())
    store.create(replace(LOBBY, id="other"))
    monkeypatch.setattr(clock.games, "move", move)
    tick(ticking)
    for id in ("r", "other"):
        store.change(id, begun)
    for _ in range(3):
        store.now.now += 31
        ticking.tick()
        ticking.moving["other"].join()
    stranger = threading.Thread(
        target=store.change, args=["r", lambda x: door.join(x, asking("E"))]
    )
    stranger.start()
    answered.set()
    for thread in (stranger, ticking.moving["r"]):
        thread.join()
    assert (sorted(calls), store.latest("r").version) == (["other"] * 3 + ["r"], 3)
